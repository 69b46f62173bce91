//! Any declaration, in the one form that the table of refusals asks about.

use crate::dialect::{Feature, Language, Stage};
use crate::reflect::marked_stage;
use crate::rules::Context;
use crate::sema::{
    Attribute, Details, Function, Model, StageLayout, Struct, Type, Variable, VariableId,
    VariableKind,
};
use crate::source::{Name, Span};
use crate::syntax::AttributeStyle;
use crate::tables::modes::Modes;
use crate::tables::refusals::{Places, WordPattern};
use crate::tables::words::{self, Qualifiers, WordKind};

#[derive(Clone, Copy)]
pub(super) struct Declared<'a> {
    pub place: Places,
    pub name: Name,
    pub span: Span,
    pub ty: Type,
    pub qualifiers: Qualifiers,
    pub mode: Modes,
    pub details: &'a Details,
    pub has_initializer: bool,
    /// It is a member of a `cbuffer`.
    pub is_in_buffer: bool,
    /// It stands in a struct, a block or a function.
    pub is_nested: bool,
    /// That of the text, or of the entry point that it is or belongs to.
    pub stage: Option<Stage>,
    /// Its parameters or members.
    pub parts: &'a [VariableId],
    pub owner: Option<&'a Declared<'a>>,
    /// Among its owner's parts, or among the statements that stand alone.
    pub position: usize,
}

/// A qualifier or an attribute of a declaration.
#[derive(Clone, Copy)]
pub(super) struct Mention<'a> {
    pub name: Name,
    pub span: Span,
    pub attribute: Option<&'a Attribute>,
}

fn fields_of(model: &Model, ty: Type) -> &[VariableId] {
    ty.innermost()
        .as_struct()
        .map_or(&[], |id| &model[id].fields)
}

impl<'a> Declared<'a> {
    fn new(
        context: &Context<'a>,
        place: Places,
        span: Span,
        qualifiers: Qualifiers,
        details: &'a Details,
    ) -> Declared<'a> {
        let mode = match (
            qualifiers.contains(Qualifiers::IN),
            qualifiers.contains(Qualifiers::OUT),
        ) {
            (true, false) => Modes::INPUT,
            (false, true) => Modes::OUTPUT,
            _ => Modes::empty(),
        };
        Declared {
            place,
            name: Name::empty(),
            span,
            ty: Type::Void,
            qualifiers,
            mode,
            details,
            has_initializer: false,
            is_in_buffer: false,
            is_nested: false,
            stage: context.dialect.stage_of_text(),
            parts: &[],
            owner: None,
            position: 0,
        }
    }

    pub fn variable(context: &Context<'a>, variable: &'a Variable) -> Declared<'a> {
        let place = match variable.kind {
            VariableKind::Local => Places::Local,
            VariableKind::Parameter => Places::Parameter,
            VariableKind::Field(_) => Places::Field,
            _ => Places::Global,
        };
        Declared {
            name: variable.name,
            ty: variable.ty,
            mode: variable.mode,
            has_initializer: variable.has_initializer,
            is_in_buffer: variable.block.is_some(),
            parts: fields_of(context.model, variable.ty),
            ..Declared::new(
                context,
                place,
                variable.span,
                variable.qualifiers,
                variable.details(),
            )
        }
    }

    pub fn function(context: &Context<'a>, function: &'a Function, span: Span) -> Declared<'a> {
        let mut declared = Declared {
            name: function.name,
            ty: function.result,
            parts: &function.parameters,
            ..Declared::new(
                context,
                Places::Function,
                span,
                function.qualifiers,
                function.details(),
            )
        };
        if context.allows(Feature::NamedEntryPoints) && function.owner.is_none() {
            declared.stage = marked_stage(function).or(stage_of_profile(context, function.name));
        }
        declared
    }

    /// A struct, or a block of this type.
    pub fn record(
        context: &Context<'a>,
        place: Places,
        record: &'a Struct,
        ty: Type,
    ) -> Declared<'a> {
        Declared {
            name: record.name,
            ty,
            parts: &record.fields,
            ..Declared::new(
                context,
                place,
                record.span,
                record.qualifiers,
                &record.details,
            )
        }
    }

    pub fn alone(context: &Context<'a>, position: usize) -> Declared<'a> {
        let layout: &StageLayout = &context.model.stage_layouts[position];
        Declared {
            position,
            ..Declared::new(
                context,
                Places::Alone,
                layout.span,
                layout.qualifiers,
                &layout.details,
            )
        }
    }

    pub fn part(&'a self, context: &Context<'a>, position: usize) -> Declared<'a> {
        let mut part = Declared::variable(context, &context.model[self.parts[position]]);
        if self.place == Places::Block {
            part.place = Places::Member;
        }
        Declared {
            stage: self.stage,
            owner: Some(self),
            position,
            ..part
        }
    }

    /// As if it declared its object's template argument.
    pub fn element(&self, model: &'a Model) -> Option<Declared<'a>> {
        let ty = self.ty.innermost().as_object()?.element;
        Some(Declared {
            ty,
            parts: fields_of(model, ty),
            ..*self
        })
    }

    /// Those that the words in its details match.
    pub fn patterns(&self) -> impl Iterator<Item = WordPattern> + use<'a> {
        let words = self.details.words.iter();
        let of_attribute = |attribute: &'a Attribute| {
            let own = WordPattern::Attribute(attribute.name);
            [own, WordPattern::AnyLayout, WordPattern::AnyFormat]
                .into_iter()
                .filter(|&pattern| is_attribute(pattern, attribute))
        };
        words
            .map(|(_, word)| WordPattern::Qualifier(word.name))
            .chain(self.details.attributes.iter().flat_map(of_attribute))
    }

    /// Each time that it has the word.
    pub fn mentions(
        &self,
        pattern: WordPattern,
        language: Language,
    ) -> impl Iterator<Item = Mention<'a>> + use<'a> {
        let qualifiers = self
            .details
            .words
            .iter()
            .filter(move |(_, word)| pattern == WordPattern::Qualifier(word.name));
        let qualifiers = qualifiers.map(|&(span, word)| Mention {
            name: word.name,
            span,
            attribute: None,
        });
        let attributes = self
            .details
            .attributes
            .iter()
            .filter(move |attribute| is_attribute(pattern, attribute));
        let attributes = attributes.map(|attribute| Mention {
            name: attribute.name,
            span: attribute.span,
            attribute: Some(attribute),
        });
        qualifiers
            .chain(attributes)
            .chain(self.plain_mention(pattern, language))
    }

    /// The details leave the most common words out, so the name stands for them.
    fn plain_mention(&self, pattern: WordPattern, language: Language) -> Option<Mention<'a>> {
        let WordPattern::Qualifier(name) = pattern else {
            return None;
        };
        if !self.qualifiers.contains(Qualifiers::PLAIN) {
            return None;
        }
        let word = words::table(language).get(name)?;
        let is_there = word.has(Qualifiers::PLAIN) && self.qualifiers.contains(word.tags);
        is_there.then_some(Mention {
            name,
            span: self.span,
            attribute: None,
        })
    }
}

/// The stage that the flags give the function of this name.
pub(super) fn stage_of_profile(context: &Context<'_>, name: Name) -> Option<Stage> {
    let stated = context.stated();
    let usual = context.dialect.spelling().entry_points[0];
    let is_entry = name == stated.entry.map_or(usual, Name::as_str);
    stated.stage.filter(|_| is_entry)
}

fn is_attribute(pattern: WordPattern, attribute: &Attribute) -> bool {
    match pattern {
        WordPattern::Qualifier(_) => false,
        WordPattern::Attribute(name) => attribute.name == name,
        WordPattern::AnyLayout => attribute.style == AttributeStyle::Layout,
        WordPattern::AnyFormat => attribute
            .word
            .is_some_and(|word| word.is(&[WordKind::Format])),
    }
}
