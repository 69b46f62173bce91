//! What a rule may look at.

use std::cell::{Cell, OnceCell};

use super::RuleSettings;
use crate::dialect::{Dialect, Feature, Language, Stated};
use crate::flow::uniformity::Uniformity;
use crate::flow::{Flow, Traits};
use crate::preprocess::LexedFile;
use crate::reflect::{self, Mention, Reach, entry_points};
use crate::sema::{Body, Model, Type, Variable};
use crate::source::{FileId, Premise, Span};
use crate::unit::Unit;

/// How many declarations all suggestions together may look at, so that many errors in a large shader stay quick.
const HELP_BUDGET: usize = 1_000_000;
const MOST_SEARCHES: usize = 200;

/// What is needed to judge one item or one body.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub model: &'a Model,
    pub dialect: &'a Dialect,
    unit: &'a Unit,
}

impl<'a> Context<'a> {
    pub fn new(unit: &'a Unit, dialect: &'a Dialect) -> Context<'a> {
        Context {
            model: unit.model(),
            dialect,
            unit,
        }
    }

    pub fn allows(&self, feature: Feature) -> bool {
        self.dialect.allows(feature)
    }

    pub fn language(&self) -> Language {
        self.dialect.language()
    }

    pub fn stated(&self) -> &'a Stated {
        &self.dialect.target.stated
    }

    pub fn file(&self, id: FileId) -> &'a LexedFile {
        self.unit.file(id)
    }

    pub fn text(&self, span: Span) -> &'a str {
        self.unit.text(span)
    }

    /// The branches in this text that are not compiled.
    pub fn skipped_within(&self, text: Span) -> impl Iterator<Item = Span> + use<'a> {
        self.unit
            .skipped_branches()
            .filter(move |&branch| text.contains(branch))
    }

    pub fn spell(&self, ty: impl Into<Type>) -> String {
        ty.into().spell(self.language())
    }

    /// In backticks.
    pub fn ty(&self, ty: impl Into<Type>) -> String {
        format!("`{}`", self.spell(ty))
    }
}

/// The whole shader, with what several rules need of it.
pub(super) struct Shader<'a> {
    context: Context<'a>,
    pub unit: &'a Unit,
    pub settings: &'a RuleSettings,
    pub flow: Flow<'a>,
    reaches: OnceCell<Vec<Reach<'a>>>,
    mentions: OnceCell<Vec<Mention>>,
    /// What is left of `HELP_BUDGET`.
    budget: Cell<usize>,
}

impl<'a> std::ops::Deref for Shader<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}

impl<'a> Shader<'a> {
    pub fn new(unit: &'a Unit, settings: &'a RuleSettings) -> Shader<'a> {
        Shader {
            context: Context::new(unit, unit.dialect()),
            unit,
            settings,
            flow: Flow::new(unit.model(), unit.dialect()),
            reaches: OnceCell::new(),
            mentions: OnceCell::new(),
            budget: Cell::new(HELP_BUDGET),
        }
    }

    /// Whether no doubt about the shader hides what rests on this.
    pub fn may_rest_on(&self, premise: Premise) -> bool {
        !self.unit.doubts().hide(premise)
    }

    /// The globals whose declarations surely mean what we read.
    pub fn sure_globals(&self) -> impl Iterator<Item = &'a Variable> + use<'a> {
        let all = self
            .context
            .model
            .global_variables()
            .map(|(_, variable)| variable);
        all.filter(|variable| !variable.is_doubtful())
    }

    /// One for each entry point.
    pub fn reaches(&self) -> &[Reach<'a>] {
        self.reaches.get_or_init(|| {
            let entries = entry_points(self.unit).into_iter();
            entries.map(|entry| Reach::of(self.unit, entry)).collect()
        })
    }

    /// `None` if the entry point lacks these traits, and so is not worth the analysis.
    pub fn uniformity(&self, reach: &Reach<'_>, traits: Traits) -> Option<Uniformity<'a>> {
        let body = self
            .entry_body(reach)
            .filter(|body| self.flow.traits(body).contains(traits))?;
        let mut found = self
            .flow
            .uniformity(body, reflect::launch(self.unit, reach.entry))?;
        found.concerns = traits;
        Some(found)
    }

    pub fn entry_body(&self, reach: &Reach<'_>) -> Option<&'a Body> {
        self.context.model[reach.entry.function].body.as_deref()
    }

    pub fn spirv_mentions(&self) -> &[Mention] {
        self.mentions.get_or_init(|| reflect::mentions(self.unit))
    }

    /// Whether one more diagnostic may search all declarations for its help.
    pub fn can_afford_search(&self) -> bool {
        let size =
            self.model.variables.len() + self.model.functions.len() + self.model.structs.len();
        let left = self.budget.get();
        self.budget
            .set(left.saturating_sub(size.max(HELP_BUDGET / MOST_SEARCHES)));
        left > 0
    }
}
