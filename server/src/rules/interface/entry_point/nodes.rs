//! What a node's records must hold.

use crate::dialect::Stage;
use crate::reflect::Reach;
use crate::rules::{Report, Shader};
use crate::sema::{Type, Variable};
use crate::tables::numeric::Class;
use crate::tables::objects::Traits;
use crate::tables::semantics::{self, Tags};

const MOST_SIZES: u32 = 3;

pub(super) fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    if reach.entry.stage != Some(Stage::Node) || !shader.dialect.target.is_validated() {
        return;
    }
    let model = shader.model;
    for &parameter in &model[reach.entry.function].parameters {
        let carrier = model[parameter].ty.as_object();
        let carrier = carrier.filter(|carrier| carrier.kind.is(Traits::Grid));
        let Some(record) = carrier.and_then(|carrier| carrier.element.as_struct()) else {
            continue;
        };
        for field in model.all_fields(record).into_iter().map(|id| &model[id]) {
            if is_grid(field) && !may_hold_grid(field.ty) {
                let message = format!(
                    "a grid is one to three unsigned integers, and this is {}",
                    shader.ty(field.ty)
                );
                report.at(field.span, message).help("declare it `uint3`");
            }
        }
    }
}

fn is_grid(field: &Variable) -> bool {
    let semantic = field.details().semantic;
    let known = semantic.and_then(|(_, name)| semantics::find(&name));
    known.is_some_and(|known| known.has(Tags::Grid))
}

fn may_hold_grid(ty: Type) -> bool {
    let Some(element) = ty.innermost().numeric() else {
        return ty.innermost().is_opaque_to_us();
    };
    let length = ty.element_count().known().unwrap_or(1);
    element.scalar.class() == Class::Unsigned
        && element.scalar.bits() <= 32
        && !element.shape.is_matrix()
        && length.saturating_mul(element.shape.components().into()) <= MOST_SIZES
}
