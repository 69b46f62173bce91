//! A function's heading as people read it, for messages, hovers and signature help.

use std::fmt;

use super::{Bindings, FunctionId, Model, Type};
use crate::dialect::{Language, Stem};
use crate::source::Name;
use crate::tables::builtins::Builtin;
use crate::tables::numeric::Shape;
use crate::tables::objects::Element;
use crate::tables::signature::{
    Passing, Pattern, ScalarPattern, ShapePattern, Signature, Size, TypePattern,
};
use crate::tables::words::Qualifiers;

#[derive(Clone, Debug)]
pub struct Heading {
    pub result: String,
    pub name: Name,
    pub parameters: Vec<HeadingParameter>,
    pub variadic: bool,
}

#[derive(Clone, Debug)]
pub struct HeadingParameter {
    pub name: &'static str,
    pub ty: Type,
    pub passing: Passing,
    pub optional: bool,
    /// `out float3 normal`
    pub text: String,
}

pub fn passing(qualifiers: Qualifiers) -> Passing {
    match (
        qualifiers.contains(Qualifiers::IN),
        qualifiers.contains(Qualifiers::OUT),
    ) {
        (true, true) => Passing::InOut,
        (false, true) => Passing::Out,
        _ => Passing::In,
    }
}

impl Heading {
    pub fn of_function(model: &Model, id: FunctionId, language: Language) -> Heading {
        let function = &model[id];
        let mut parameters = Vec::new();
        for (position, &parameter) in function.parameters.iter().enumerate() {
            let variable = &model[parameter];
            let passing = passing(variable.qualifiers);
            let declaration = variable.ty.declare(&variable.name, language);
            parameters.push(HeadingParameter {
                name: variable.name.as_str(),
                ty: variable.ty,
                passing,
                optional: position >= function.required,
                text: format!("{}{declaration}", passing.keyword()),
            });
        }
        Heading {
            result: function.result.spell(language),
            name: function.name,
            parameters,
            variadic: false,
        }
    }

    pub fn of_builtin(builtin: &Builtin, signature: &Signature, bindings: &Bindings) -> Heading {
        let language = builtin.language;
        let folds_arguments = language.description().habits.folds_arguments;
        let mut parameters = Vec::new();
        for parameter in signature.parameters_for(bindings.object.map(|object| object.kind)) {
            let keyword = match parameter.passing {
                Passing::Constant if folds_arguments => "",
                passing => passing.keyword(),
            };
            let declaration = declare(parameter.ty, parameter.name, bindings, language);
            parameters.push(HeadingParameter {
                name: parameter.name,
                ty: bindings.resolve(parameter.ty),
                passing: parameter.passing,
                optional: parameter.optional,
                text: format!("{keyword}{declaration}"),
            });
        }
        Heading {
            result: declare(signature.result, "", bindings, language),
            name: builtin.name,
            parameters,
            variadic: signature.variadic,
        }
    }

    /// How many parameters a call must give.
    pub fn required(&self) -> usize {
        self.parameters
            .iter()
            .filter(|parameter| !parameter.optional)
            .count()
    }

    /// Only the parameters that a call with this many arguments uses.
    pub fn called_with(mut self, arguments: usize) -> Heading {
        self.parameters.truncate(arguments.max(self.required()));
        for parameter in &mut self.parameters {
            parameter.optional = false;
        }
        self
    }

    /// `name(type a, [type b])`
    pub fn call(&self) -> String {
        let show = |parameter: &HeadingParameter| {
            if parameter.optional {
                format!("[{}]", parameter.text)
            } else {
                parameter.text.clone()
            }
        };
        let mut parameters: Vec<String> = self.parameters.iter().map(show).collect();
        if self.variadic {
            parameters.push("...".into());
        }
        format!("{}({})", self.name, parameters.join(", "))
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.result, self.call())
    }
}

/// Spells what is bound as a type, and the rest with the letters that specifications use.
fn declare(ty: TypePattern, name: &str, bindings: &Bindings, language: Language) -> String {
    let resolved = bindings.resolve(ty);
    let base = match ty.pattern {
        Pattern::Kind(kind) if kind.element != Element::Required => kind.name.to_string(),
        _ if resolved != Type::Unknown => return resolved.declare(name, language),
        Pattern::Struct(name) => name.to_string(),
        Pattern::Object => "Resource".into(),
        Pattern::Texel => "Element".into(),
        Pattern::Numeric(ScalarPattern::Of(scalar), ShapePattern::Of(shape)) if scalar == shape => {
            ["T", "U"][scalar].into()
        }
        Pattern::Numeric(scalar, shape) => spell_generic(scalar, shape, bindings, language),
        _ => "any".into(),
    };
    let brackets = if ty.array.is_some() { "[]" } else { "" };
    format!("{base} {name}{brackets}").trim_end().into()
}

fn spell_generic(
    scalar: ScalarPattern,
    shape: ShapePattern,
    bindings: &Bindings,
    language: Language,
) -> String {
    let stem = match bindings.scalar(scalar) {
        Some(scalar) => scalar.stem(language),
        None => Stem {
            scalar: "scalar",
            prefix: "g",
        },
    };
    let spelling = &language.description().spelling;
    match shape {
        _ if bindings.shape(shape) == Some(Shape::Scalar) => stem.scalar.into(),
        ShapePattern::Matrix(rows, columns) => {
            (spelling.matrix)(stem, &spell_size(rows), &spell_size(columns))
        }
        ShapePattern::Vector(size) => (spelling.vector)(stem, &spell_size(size)),
        _ => (spelling.vector)(stem, "N"),
    }
}

fn spell_size(size: Size) -> String {
    match size {
        Size::Fixed(size) => size.to_string(),
        Size::Variable(variable) => ["R", "C", "K"][variable].into(),
        Size::Extent { .. } => "N".into(),
    }
}
