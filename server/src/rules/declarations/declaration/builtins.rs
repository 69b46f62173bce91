//! A builtin variable may be declared again to give it a size or a layout, but stays what it is.

use crate::rules::{Context, Report};
use crate::sema::{Bindings, Site, Type, Variable};
use crate::tables::modes::Modes;
use crate::tables::variables::{self, Declaration, Direction};
use crate::tables::words::Qualifiers;

pub(super) fn check(
    context: &Context<'_>,
    site: Site<'_>,
    variable: &Variable,
    report: &mut Report,
) {
    let Some(entry) = variables::table(context.language()).get(variable.name) else {
        return;
    };
    let declarations = entry.rows().iter().filter_map(|row| match row.declaration {
        Declaration::Variable(direction, ty) => {
            Some((direction, Bindings::default().resolve(ty).innermost()))
        }
        Declaration::Struct(_) => None,
    });
    let declarations: Vec<(Direction, Type)> = declarations.collect();
    let Some(&(_, own_type)) = declarations.first() else {
        return;
    };
    let name = variable.name;
    let given = variable.ty.innermost();
    let is_only = |direction: Direction| declarations.iter().all(|&(own, _)| own == direction);
    let message = if given.numeric().is_some()
        && declarations
            .iter()
            .all(|(_, ty)| ty.numeric().is_some() && *ty != given)
    {
        format!(
            "`{name}` holds {}, and cannot be declared with another type",
            context.ty(own_type)
        )
    } else if variable.mode == Modes::OUTPUT
        && is_only(Direction::In)
        && !variable.is(Qualifiers::VARYING)
    {
        format!("`{name}` is an input, and cannot be declared `out`")
    } else if variable.mode == Modes::INPUT
        && is_only(Direction::Out)
        && !variable.is(Qualifiers::VARYING)
    {
        format!("`{name}` is an output, and cannot be declared `in`")
    } else {
        return;
    };
    report.at(site, message);
}
