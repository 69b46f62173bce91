//! Generic signatures of builtins: one row stands for many overloads.

mod constraint;
mod effects;
mod object_filter;
mod parameter;
mod pattern;

use std::sync::OnceLock;

pub use constraint::{Constraint, ShapeClass};
pub use effects::Effects;
pub use object_filter::ObjectFilter;
pub use parameter::{Parameter, Passing, Role};
pub use pattern::{Pattern, ScalarPattern, ShapePattern, Size, TypePattern, TypeVariable};

use super::builtins::Tags;
use super::maths::Math;
use super::objects::ObjectKind;
use super::spreads::Spread;
use super::table::{Columns, Row};
use crate::dialect::{Capabilities, Gate, Language};
use crate::tables::objects::Traits;

/// At the end of the parameters, it accepts any further arguments.
const ELLIPSIS: &str = "...";

#[derive(Debug)]
pub struct Signature {
    pub result: TypePattern,
    pub parameters: Vec<Parameter>,
    pub variadic: bool,
    /// By `TypeVariable`.
    pub constraints: [Option<Constraint>; 2],
    /// The constraint on `S`.
    pub object: Option<ObjectFilter>,
    pub gate: Gate,
    pub lowering: &'static str,
    pub effects: Effects,
    pub math: Option<Math>,
    spread: OnceLock<Option<Spread>>,
    pub capabilities: Capabilities,
}

impl Signature {
    pub fn admits(&self, kind: &ObjectKind) -> bool {
        self.object
            .as_ref()
            .is_some_and(|filter| filter.admits(kind))
    }

    /// The parameters that exist for this object: a cube has no offset.
    pub fn parameters_for(
        &self,
        kind: Option<&ObjectKind>,
    ) -> impl Iterator<Item = &Parameter> + Clone {
        self.parameters
            .iter()
            .filter(move |parameter| kind.is_none_or(|kind| parameter.exists_for(kind)))
    }

    /// Of its result, if that does not follow from its arguments.
    pub fn spread(&self) -> Option<Spread> {
        *self.spread.get_or_init(|| Spread::of(self.lowering))
    }

    /// It is for types that we do not model, such as long vectors.
    pub fn is_untyped(&self) -> bool {
        matches!(self.result.pattern, Pattern::Any | Pattern::Kind(_))
    }

    /// Such as long vectors.
    pub fn takes_unmodelled_types(&self) -> bool {
        let is_unmodelled = |parameter: &Parameter| matches!(parameter.ty.pattern, Pattern::Kind(kind) if kind.is(Traits::Arithmetic));
        self.parameters.iter().any(is_unmodelled)
    }

    /// Where `S` is among the parameters of a function.
    pub fn object_position(&self) -> Option<usize> {
        self.parameters
            .iter()
            .position(|parameter| parameter.ty.pattern == Pattern::Object)
    }

    /// Reads `T: floats gen; S: Combined 2D`.
    fn constrain(&mut self, column: &str, language: Language) {
        for constraint in column.split(';') {
            let Some((name, text)) = constraint.split_once(':') else {
                continue;
            };
            match pattern::type_variable(name.trim()) {
                Some(variable) => {
                    self.constraints[variable] = Some(Constraint::parse(text, language));
                }
                None => self.object = Some(ObjectFilter::parse(text, language)),
            }
        }
    }
}

impl Row for Signature {
    type Tags = Tags;

    fn parse(mut columns: Columns, language: Language) -> Signature {
        let heading = columns.take();
        let constraints = columns.take();
        let gate = Gate::parse(columns.take());
        let lowering = columns.take();
        let capabilities = Capabilities(columns.take());

        let Some((result, parameters)) = heading.split_once(" (") else {
            panic!("no parameters in `{heading}`");
        };
        let mut signature = Signature {
            result: TypePattern::parse(result, language),
            parameters: parse_parameters(parameters.trim_end_matches(')'), language),
            variadic: parameters.contains(ELLIPSIS),
            constraints: [None, None],
            object: None,
            gate,
            lowering,
            effects: Effects::of(lowering),
            math: Math::of(lowering),
            spread: OnceLock::new(),
            capabilities,
        };
        signature.constrain(constraints, language);
        signature
    }
}

fn parse_parameters(list: &'static str, language: Language) -> Vec<Parameter> {
    list.split(", ")
        .filter(|&text| !text.is_empty() && text != ELLIPSIS)
        .map(|text| Parameter::parse(text, language))
        .collect()
}
