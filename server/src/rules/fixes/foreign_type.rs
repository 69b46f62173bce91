//! Rewrites the other language's name of a scalar, a vector or a matrix.

use super::call::WrittenCall;
use super::{Binding, Code, Fix};
use crate::dialect::Feature;
use crate::rules::Shader;
use crate::sema::Site;
use crate::source::Name;
use crate::tables::numeric::{self, Numeric, Shape};

/// `None` if this shader has no such type.
pub(in crate::rules) fn rewritten_type(
    shader: &Shader<'_>,
    site: Site<'_>,
    ty: Numeric,
) -> Option<Fix> {
    let own = shader.spell(ty);
    let named = numeric::named(shader.language(), Name::new(&own))?;
    let exists = named.gate.is_open(shader.dialect);
    exists.then(|| Fix::new(format!("Change to `{own}`"), site.span(), own))
}

/// `None` where the same arguments would make another value, as those of a matrix do.
pub(in crate::rules) fn rewritten_constructor(
    shader: &Shader<'_>,
    site: Site<'_>,
    ty: Numeric,
) -> Option<Fix> {
    let renamed = rewritten_type(shader, site, ty)?;
    let call = WrittenCall::at(shader, site)?;
    let [only] = &call.arguments[..] else {
        let given: Option<u16> = call
            .arguments
            .iter()
            .map(|argument| argument.ty.width())
            .sum();
        let fills_it = given.is_none_or(|given| given == ty.shape.components());
        return (fills_it && !ty.shape.is_matrix()).then_some(renamed);
    };
    if ty.shape.is_matrix() && !is_corner_of(ty.shape, only.ty.shape()?) {
        return None;
    }
    if only.ty.shape() == Some(ty.shape) || shader.allows(Feature::SpreadingConstructors) {
        return Some(renamed);
    }
    let own = shader.spell(ty);
    let cast = Code {
        text: format!("({own}){}", only.code.at(Binding::Primary)),
        binding: Binding::Operand,
    };
    let (span, text) = call.replaced_by(&cast)?;
    Some(Fix::new(format!("Change to a cast to `{own}`"), span, text))
}

fn is_corner_of(part: Shape, whole: Shape) -> bool {
    match (part, whole) {
        (
            Shape::Matrix { rows, columns },
            Shape::Matrix {
                rows: all_rows,
                columns: all_columns,
            },
        ) => rows <= all_rows && columns <= all_columns,
        _ => false,
    }
}
