//! The other numbers that two globals cannot share.

use std::ops::Range;

use crate::rules::support::neighbours::{Neighbours, overlap};
use crate::rules::{Report, Shader};
use crate::sema::Variable;
use crate::tables::modes::Modes;

/// The storage in which a layout's number is unique, that layout, and whether each element of an array takes one.
const NUMBERED: &[(Modes, &str, bool)] = &[
    (Modes::UNIFORM, "location", true),
    (Modes::RAY_PAYLOAD, "location", false),
    (Modes::CALLABLE_DATA, "location", false),
    (Modes::PRIVATE, "constant_id", false),
];

pub(super) fn check(shader: &Shader<'_>, report: &mut Report) {
    if shader.dialect.version().is_none() {
        return;
    }
    let mut taken: Neighbours<usize, (Range<i64>, &Variable)> = Neighbours::new();
    for variable in shader.sure_globals() {
        let Some(row) = NUMBERED
            .iter()
            .position(|&(mode, ..)| variable.mode == mode)
        else {
            continue;
        };
        let (_, layout, counts_elements) = NUMBERED[row];
        let Some(first) = variable.details().int(layout) else {
            continue;
        };
        let count = variable
            .ty
            .element_count()
            .known()
            .filter(|_| counts_elements)
            .unwrap_or(1);
        let own = first..first.saturating_add(count.into());
        if let Some((theirs, other)) = taken
            .below(row, own.end)
            .find(|(theirs, _)| overlap(theirs, &own))
        {
            report
                .at(
                    variable.span,
                    format!(
                        "`{}` and `{}` both have the {layout} {}",
                        variable.name,
                        other.name,
                        first.max(theirs.start)
                    ),
                )
                .related(other.span, "first taken here");
        }
        taken.insert(row, first, (own, variable));
    }
}
