//! Where in a shared variable an access lies, as a sum of terms, so that two can be compared.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::flow::cells::{Place, visit_indices};
use crate::flow::uniformity::Outcome;
use crate::preprocess::Kind;
use crate::sema::{Body, CallId, ExprId, ExprKind, Model, VariableId};
use crate::tables::modes::Modes;
use crate::tables::spreads::Spread;

/// How many variables and operators an index is followed through.
const MOST_STEPS: usize = 48;

/// Something that is not taken apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    /// A variable, or one of its members or components, that tells the threads apart and is never written.
    Thread(VariableId, u32),
    /// One that is the same for all threads, and that a loop may step.
    Counter(VariableId, u32),
    /// A thread's partner, as in `lane ^ step`.
    Partner,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Sum {
    terms: BTreeMap<Term, i64>,
    constant: i64,
}

impl Sum {
    fn of(term: Term) -> Sum {
        Sum {
            terms: BTreeMap::from([(term, 1)]),
            constant: 0,
        }
    }

    fn plus(mut self, other: &Sum, factor: i64) -> Option<Sum> {
        for (&term, &scale) in &other.terms {
            let own = self.terms.entry(term).or_default();
            *own = own.checked_add(scale.checked_mul(factor)?)?;
        }
        self.terms.retain(|_, scale| *scale != 0);
        self.constant = self
            .constant
            .checked_add(other.constant.checked_mul(factor)?)?;
        Some(self)
    }

    fn of_threads(&self) -> impl Iterator<Item = (Term, i64)> {
        let terms = self.terms.iter().map(|(&term, &scale)| (term, scale));
        terms.filter(|(term, _)| matches!(term, Term::Thread(..)))
    }

    /// Whether adding it to a thread's number gives that of a thread nearby.
    fn is_short(&self, threads: i64) -> bool {
        let parts = self.terms.values().chain([&self.constant]);
        parts
            .into_iter()
            .all(|part| part.unsigned_abs() < threads.unsigned_abs())
    }
}

/// The default is one of which nothing is known.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Address {
    indices: Option<Vec<Sum>>,
    cells: Range<usize>,
    components: Vec<u8>,
}

impl Address {
    fn sums(&self) -> &[Sum] {
        self.indices.as_deref().unwrap_or_default()
    }

    /// It is the same for all threads, at all times.
    pub fn is_fixed(&self) -> bool {
        self.indices.is_some() && self.sums().iter().all(|sum| sum.terms.is_empty())
    }

    pub fn is_per_thread(&self) -> bool {
        self.sums()
            .iter()
            .any(|sum| sum.of_threads().next().is_some())
    }

    fn overlaps(&self, other: &Address) -> bool {
        let shares_component = self
            .components
            .iter()
            .any(|component| other.components.contains(component));
        self.cells.start < other.cells.end
            && other.cells.start < self.cells.end
            && (shares_component || self.components.is_empty() || other.components.is_empty())
    }

    /// Whether the other lies at least so far beyond it, in some dimension.
    pub fn is_apart(&self, other: &Address, distance: &Sum) -> bool {
        self.sums().iter().zip(other.sums()).any(|(own, theirs)| {
            let rest = theirs
                .clone()
                .plus(own, -1)
                .and_then(|apart| apart.plus(distance, -1));
            rest.is_some_and(|rest| rest.terms.is_empty() && rest.constant >= 0)
        })
    }

    /// For a write: whether the read plainly takes an element that another thread has written in the same way.
    pub fn is_neighbour(&self, read: &Address, threads: i64, all_read: bool) -> bool {
        let is_dense = self
            .sums()
            .iter()
            .flat_map(Sum::of_threads)
            .any(|(_, scale)| scale.abs() == 1);
        if !is_dense || self.sums().len() != read.sums().len() || !self.overlaps(read) {
            return false;
        }
        let threads_of = |address: &Address| -> FxHashSet<(VariableId, u32)> {
            let terms = address.sums().iter().flat_map(Sum::of_threads);
            terms
                .filter_map(|(term, _)| {
                    if let Term::Thread(id, part) = term {
                        Some((id, part))
                    } else {
                        None
                    }
                })
                .collect()
        };
        // Two ways to number the threads may agree.
        if read.is_per_thread() && threads_of(self) != threads_of(read) {
            return false;
        }
        // Where only some threads read one element, they may be those that wrote it.
        if read.is_fixed() && !all_read {
            return false;
        }
        let mut differs = false;
        for (written, taken) in self.sums().iter().zip(read.sums()) {
            let Some(distance) = taken.clone().plus(written, -1) else {
                return false;
            };
            let is_layer = written.of_threads().next().is_none();
            if distance != Sum::default() && is_layer || !distance.is_short(threads) {
                return false;
            }
            differs |= distance != Sum::default();
        }
        differs
    }
}

/// One call of a function.
pub(super) struct Frame<'f> {
    model: &'f Model,
    body: &'f Body,
    pub outcome: &'f Outcome,
    caller: Option<(Rc<Frame<'f>>, CallId)>,
    variables: OnceCell<Variables>,
}

struct Variables {
    written: FxHashSet<VariableId>,
    initializers: FxHashMap<VariableId, ExprId>,
}

impl<'f> Frame<'f> {
    pub fn new(
        model: &'f Model,
        body: &'f Body,
        outcome: &'f Outcome,
        caller: Option<(Rc<Frame<'f>>, CallId)>,
    ) -> Frame<'f> {
        Frame {
            model,
            body,
            outcome,
            caller,
            variables: OnceCell::new(),
        }
    }

    pub fn address(&self, expr: ExprId, place: &Place) -> Address {
        let mut indices: Vec<Option<Sum>> = Vec::new();
        let mut steps = MOST_STEPS;
        visit_indices(self.body, expr, &mut |index| {
            indices.push(self.sum(index, 0, self.outcome.spread_of(index), &mut steps));
        });
        Address {
            indices: indices.into_iter().collect(),
            cells: place.cells.clone(),
            components: place
                .picked
                .map(|picked| picked.as_slice().to_vec())
                .unwrap_or_default(),
        }
    }

    /// How many threads meet a condition such as `lane < half`.
    pub fn bound(&self, condition: ExprId) -> Option<Sum> {
        let ExprKind::Binary {
            operator: Kind::Less,
            left,
            right,
        } = self.body[condition].kind
        else {
            return None;
        };
        if self.outcome.spread_of(left) != Spread::Thread {
            return None;
        }
        self.sum(right, 0, self.outcome.spread_of(right), &mut { MOST_STEPS })
    }

    fn variables(&self) -> &Variables {
        let body = self.body;
        self.variables.get_or_init(|| Variables {
            written: body
                .writes
                .iter()
                .filter_map(|write| body.root_variable(write.target))
                .collect(),
            initializers: body
                .definitions
                .iter()
                .filter_map(|defined| Some((defined.variable, defined.initializer?)))
                .collect(),
        })
    }

    /// Of one component. `spread` is that of the whole place, for a part of one that has none of its own.
    fn sum(&self, id: ExprId, component: u8, spread: Spread, steps: &mut usize) -> Option<Sum> {
        let body = self.body;
        *steps = steps.checked_sub(1)?;
        let component = if body[id].ty.width() == Some(1) {
            0
        } else {
            component
        };
        if let Some(mut values) = body[id].value.ints(4) {
            return Some(Sum {
                constant: values.nth(component.into())?,
                ..Sum::default()
            });
        }
        let mut part =
            |part: ExprId| self.sum(part, component, self.outcome.spread_of(part), steps);
        match body[id].kind {
            ExprKind::Convert(operand) | ExprKind::Cast { operand, .. } => part(operand),
            ExprKind::Construct(arguments) if body[arguments].len() == 1 => {
                part(body[arguments][0])
            }
            ExprKind::Construct(arguments)
                if body[id].ty.width() == u16::try_from(body[arguments].len()).ok() =>
            {
                part(*body[arguments].get(usize::from(component))?)
            }
            ExprKind::Binary {
                operator,
                left,
                right,
            } => combined(operator, part(left)?, part(right)),
            ExprKind::Swizzle { base, components } => self.sum(
                base,
                *components.as_slice().get(usize::from(component))?,
                spread,
                steps,
            ),
            ExprKind::Variable(variable) => self.of_variable(variable, component, spread, steps),
            ExprKind::Field { base, field } => {
                let is_input = matches!(body[base].kind, ExprKind::Variable(whole) if self.is_entry_parameter(whole));
                (is_input && spread == Spread::Thread)
                    .then(|| Sum::of(Term::Thread(field, component.into())))
            }
            _ => None,
        }
    }

    fn is_entry_parameter(&self, id: VariableId) -> bool {
        self.caller.is_none()
            && self.model[id].mode == Modes::PARAMETER
            && !self.variables().written.contains(&id)
    }

    fn of_variable(
        &self,
        id: VariableId,
        component: u8,
        spread: Spread,
        steps: &mut usize,
    ) -> Option<Sum> {
        let Variables {
            written,
            initializers,
        } = self.variables();
        if written.contains(&id) {
            return (spread <= Spread::Workgroup)
                .then(|| Sum::of(Term::Counter(id, component.into())));
        }
        if let Some(&initializer) = initializers.get(&id) {
            return self.sum(
                initializer,
                component,
                self.outcome.spread_of(initializer),
                steps,
            );
        }
        if let Some((caller, call)) = &self.caller
            && let Some(position) = self.model[self.body.function?]
                .parameters
                .iter()
                .position(|&parameter| parameter == id)
        {
            let argument = *caller.body[caller.body[*call].arguments].get(position)?;
            return caller.sum(
                argument,
                component,
                caller.outcome.spread_of(argument),
                steps,
            );
        }
        let is_input = self.is_entry_parameter(id) || self.model[id].mode == Modes::SYSTEM_VALUE;
        (is_input && spread == Spread::Thread).then(|| Sum::of(Term::Thread(id, component.into())))
    }
}

fn combined(operator: Kind, left: Sum, right: Option<Sum>) -> Option<Sum> {
    let right = right?;
    match operator {
        Kind::Plus => left.plus(&right, 1),
        Kind::Minus => left.plus(&right, -1),
        Kind::Star if right.terms.is_empty() => Sum::default().plus(&left, right.constant),
        Kind::Star if left.terms.is_empty() => Sum::default().plus(&right, left.constant),
        Kind::ShiftLeft if right.terms.is_empty() => {
            Sum::default().plus(&left, 1i64.checked_shl(right.constant.try_into().ok()?)?)
        }
        // It only wraps the number around.
        Kind::Percent if right.terms.is_empty() && left.of_threads().next().is_some() => Some(left),
        Kind::Caret if right != Sum::default() => left.plus(&Sum::of(Term::Partner), 1),
        _ => None,
    }
}
