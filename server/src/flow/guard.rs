//! Whether an optimizer keeps the code under a condition.

use crate::sema::Value;

/// How sure it is that an optimizer keeps the code, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guard {
    Kept,
    /// Under a condition on a parameter: kept in an entry point, unsure elsewhere.
    Parameter,
    Unsure,
    Dead,
}

impl Guard {
    /// For code that runs when a condition is `when`.
    pub(super) fn under(condition: Value, when: bool) -> Guard {
        match (condition.truth(), condition) {
            (Some(holds), _) if holds != when => Guard::Dead,
            (Some(_), _) | (_, Value::Varying) => Guard::Kept,
            (_, Value::Parameter) => Guard::Parameter,
            _ => Guard::Unsure,
        }
    }
}
