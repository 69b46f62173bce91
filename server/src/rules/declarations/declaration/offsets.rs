//! A member's stated `offset` must suit its alignment, and leave room for the others.

use crate::reflect::layout::{self, Block, Member};
use crate::rules::support::neighbours::{Neighbours, overlap};
use crate::rules::{Report, Shader};

pub(super) fn check(shader: &Shader<'_>, report: &mut Report) {
    let model = shader.model;
    let mut fields = model.structs.iter().flat_map(|record| &record.fields);
    if shader.dialect.version().is_none()
        || !fields.any(|&field| model[field].details().has("offset"))
    {
        return;
    }
    for block in layout::blocks(shader.unit) {
        let mut placed: Neighbours<(), &Member> = Neighbours::new();
        for member in block.layout.members.iter() {
            check_member(shader, &block, member, &placed, report);
            placed.insert((), member.offset as i64, member);
        }
    }
}

fn check_member(
    shader: &Shader<'_>,
    block: &Block,
    member: &Member,
    earlier: &Neighbours<(), &Member>,
    report: &mut Report,
) {
    let variable = &shader.model[member.variable];
    let Some(attribute) = variable.details().attribute("offset") else {
        return;
    };
    let Some(offset) = attribute
        .int(0)
        .and_then(|offset| u64::try_from(offset).ok())
    else {
        return;
    };
    let alignment = match variable.ty.numeric() {
        Some(numeric) if block.frees_vectors && !numeric.shape.is_matrix() => {
            u64::from(numeric.scalar.bits()).div_ceil(8)
        }
        _ => member.layout.alignment,
    };
    if !offset.is_multiple_of(alignment) {
        report
            .at(
                attribute.span,
                format!(
                    "the offset of `{}` must be a multiple of {alignment}",
                    variable.name
                ),
            )
            .help(format!(
                "the next is {}",
                offset.next_multiple_of(alignment)
            ))
            // Where no rule is named, glslang moves it there and says nothing.
            .error_if(!block.frees_vectors);
        return;
    }
    if block.frees_vectors {
        return;
    }
    let own = offset..offset.saturating_add(member.layout.size);
    let mut below = earlier.below((), own.end as i64);
    if let Some(other) = below.find(|other| overlap(&(other.offset..other.end()), &own)) {
        let rival = &shader.model[other.variable];
        report
            .at(
                attribute.span,
                format!(
                    "at this offset `{}` overlaps `{}`, which ends at {}",
                    variable.name,
                    rival.name,
                    other.end()
                ),
            )
            .related(rival.span, "placed here");
    }
}
