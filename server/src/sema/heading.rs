//! A function's heading as people read it, for messages, hovers and signature help.

use std::fmt;

use super::matching::Bindings;
use super::model::{FunctionId, Model};
use super::types::Type;
use crate::dialect::Language;
use crate::source::Name;
use crate::tables::builtins::Builtin;
use crate::tables::numeric::Shape;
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
        let parameters = function
            .parameters
            .iter()
            .enumerate()
            .map(|(position, &parameter)| {
                let (variable, passing) = (&model[parameter], passing(model[parameter].qualifiers));
                let text = format!(
                    "{}{}",
                    passing.keyword(),
                    variable.ty.declare(&variable.name, language)
                );
                HeadingParameter {
                    name: variable.name.as_str(),
                    ty: variable.ty,
                    passing,
                    optional: position >= function.required,
                    text,
                }
            });
        Heading {
            result: function.result.spell(language),
            name: function.name,
            parameters: parameters.collect(),
            variadic: false,
        }
    }

    pub fn of_builtin(builtin: &Builtin, signature: &Signature, bindings: &Bindings) -> Heading {
        let language = builtin.language;
        let parameters = signature
            .parameters_for(bindings.object.map(|object| object.kind))
            .map(|parameter| {
                // In HLSL the value need only be known after inlining.
                let keyword =
                    if language == Language::Hlsl && parameter.passing == Passing::Constant {
                        ""
                    } else {
                        parameter.passing.keyword()
                    };
                let text = format!(
                    "{keyword}{}",
                    declare(parameter.ty, parameter.name, bindings, language)
                );
                HeadingParameter {
                    name: parameter.name,
                    ty: bindings.resolve(parameter.ty),
                    passing: parameter.passing,
                    optional: parameter.optional,
                    text,
                }
            });
        let result = declare(signature.result, "", bindings, language);
        Heading {
            result,
            name: builtin.name,
            parameters: parameters.collect(),
            variadic: signature.variadic,
        }
    }

    /// Only the parameters that a call with this many arguments uses.
    pub fn called_with(mut self, arguments: usize) -> Heading {
        let required = self
            .parameters
            .iter()
            .filter(|parameter| !parameter.optional)
            .count();
        self.parameters.truncate(arguments.max(required));
        self.parameters
            .iter_mut()
            .for_each(|parameter| parameter.optional = false);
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
        let parameters: Vec<String> = self
            .parameters
            .iter()
            .map(show)
            .chain(self.variadic.then(|| "...".into()))
            .collect();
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
        Pattern::Kind(kind) if kind.element != crate::tables::objects::Element::Required => {
            kind.name.to_string()
        }
        _ if resolved != Type::Unknown => return resolved.declare(name, language),
        Pattern::Struct(name) => name.to_string(),
        Pattern::Object => "Resource".into(),
        Pattern::Texel => "Element".into(),
        Pattern::Numeric(ScalarPattern::Of(scalar), ShapePattern::Of(shape)) if scalar == shape => {
            ["T", "U"][scalar].into()
        }
        Pattern::Numeric(scalar, shape) => {
            let size = |size: Size| match size {
                Size::Fixed(size) => size.to_string(),
                Size::Variable(variable) => ["R", "C", "K"][variable].into(),
                Size::Extent { .. } => "N".into(),
            };
            let scalar = bindings.scalar(scalar);
            let (element, prefix) = scalar.map_or(("scalar", "g"), |scalar| {
                (scalar.name(language), scalar.row().glsl_prefix)
            });
            match (language, shape) {
                _ if bindings.shape(shape) == Some(Shape::Scalar) => element.into(),
                (Language::Hlsl, ShapePattern::Matrix(rows, columns)) => {
                    format!("{element}{}x{}", size(rows), size(columns))
                }
                (Language::Glsl, ShapePattern::Matrix(rows, columns)) => {
                    format!("{prefix}mat{}x{}", size(columns), size(rows))
                }
                (Language::Hlsl, ShapePattern::Vector(length)) => {
                    format!("{element}{}", size(length))
                }
                (Language::Glsl, ShapePattern::Vector(length)) => {
                    format!("{prefix}vec{}", size(length))
                }
                (Language::Hlsl, _) => format!("{element}N"),
                (Language::Glsl, _) => format!("{prefix}vecN"),
            }
        }
        _ => "any".into(),
    };
    format!(
        "{base} {name}{}",
        if ty.array.is_some() { "[]" } else { "" }
    )
    .trim_end()
    .into()
}
