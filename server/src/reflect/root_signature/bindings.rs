//! Which registers a root signature binds, and for which stages.

use std::ops::Range;

use super::{Clause, Mistake};
use crate::dialect::Stage;
use crate::tables::objects::RegisterClass;
use crate::tables::root_signature::{Role, Takes};

#[derive(Clone, Debug)]
pub struct Binding {
    pub class: RegisterClass,
    pub space: u32,
    pub registers: Range<u64>,
    /// `None` if all may use it.
    pub stage: Option<Stage>,
    pub role: Role,
    /// In the text.
    pub range: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Bindings {
    pub all: Vec<Binding>,
    /// Each with the flag that denies it.
    pub denied: Vec<(Stage, Range<usize>)>,
    /// The flag that makes it a local one.
    pub local: Option<Range<usize>>,
}

impl Binding {
    pub fn is_visible_to(&self, stage: Stage) -> bool {
        self.stage.is_none_or(|only| only == stage)
    }

    fn collides_with(&self, other: &Binding) -> bool {
        let shares_stage = other.stage.is_none_or(|stage| self.is_visible_to(stage));
        (self.class, self.space) == (other.class, other.space)
            && shares_stage
            && self.registers.start < other.registers.end
            && other.registers.start < self.registers.end
    }
}

fn visibility(clause: &Clause) -> Option<Stage> {
    clause.part(Role::Visibility)?.parts.first()?.word.stage()
}

fn is_unbounded(clause: &Clause) -> bool {
    clause
        .part(Role::Count)
        .is_some_and(|count| count.number.is_none())
}

impl Bindings {
    /// The mistakes are those that Direct3D finds in a signature that parses.
    pub fn of(clauses: &[Clause]) -> Result<Bindings, Mistake> {
        let mut bindings = Bindings::default();
        for clause in clauses {
            match clause.word.role {
                Role::RootFlags => {
                    bindings.local = clause.part(Role::Local).map(|flag| flag.range.clone());
                    let denials = clause
                        .parts
                        .iter()
                        .filter(|flag| flag.word.role == Role::Denial);
                    bindings.denied.extend(
                        denials.filter_map(|flag| Some((flag.word.stage()?, flag.range.clone()))),
                    );
                }
                Role::Table => bindings.add_table(clause)?,
                _ => bindings.add(clause, visibility(clause))?,
            }
        }
        Ok(bindings)
    }

    fn add_table(&mut self, table: &Clause) -> Result<(), Mistake> {
        let holds_samplers =
            |range: &Clause| range.word.takes == Takes::List(Some(RegisterClass::Sampler));
        let mut before: Option<&Clause> = None;
        for range in table
            .parts
            .iter()
            .filter(|part| part.word.role == Role::Range)
        {
            if before.is_some_and(|before| holds_samplers(before) != holds_samplers(range)) {
                return Err(Mistake::at(
                    &range.range,
                    "a table of samplers can hold nothing else",
                ));
            }
            let is_appended = range
                .part(Role::Offset)
                .is_none_or(|offset| offset.number.is_none());
            if is_appended && before.is_some_and(is_unbounded) {
                return Err(Mistake::at(
                    &range.range,
                    "a range that follows an unbounded one needs an `offset`",
                ));
            }
            self.add(range, visibility(table))?;
            before = Some(range);
        }
        Ok(())
    }

    fn add(&mut self, clause: &Clause, stage: Option<Stage>) -> Result<(), Mistake> {
        let (Takes::List(Some(class)), Some(first)) = (clause.word.takes, clause.number) else {
            return Ok(());
        };
        let count = clause
            .part(Role::Count)
            .map_or(1, |count| count.number.unwrap_or(u32::MAX));
        if count == 0 {
            return Err(Mistake::at(
                &clause.range,
                "a range needs at least one descriptor",
            ));
        }
        let new = Binding {
            class,
            space: clause
                .part(Role::Space)
                .and_then(|space| space.number)
                .unwrap_or(0),
            registers: first.into()..u64::from(first) + u64::from(count),
            stage,
            role: clause.word.role,
            range: clause.range.clone(),
        };
        if let Some(old) = self.all.iter().find(|old| old.collides_with(&new)) {
            let register = new.registers.start.max(old.registers.start);
            return Err(Mistake::at(
                &clause.range,
                format!(
                    "the root signature binds `{}{register}` twice",
                    class.letter()
                ),
            ));
        }
        self.all.push(new);
        Ok(())
    }
}
