//! Writes a buffer as a struct of the host's language, with explicit padding and an assertion for each offset.

mod records;
mod text;

use self::records::Records;
use super::View;
use crate::project::Analysis;
use crate::reflect::layout::{self, Block};
use crate::reflect::{Reach, entry_points};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostLanguage {
    Cpp,
    Rust,
}

impl HostLanguage {
    pub const BOTH: [HostLanguage; 2] = [HostLanguage::Cpp, HostLanguage::Rust];

    fn pick<T>(self, cpp: T, rust: T) -> T {
        if self == HostLanguage::Cpp { cpp } else { rust }
    }

    pub fn name(self) -> &'static str {
        self.pick("C++", "Rust")
    }

    pub fn suffix(self) -> &'static str {
        self.pick("hpp", "rs")
    }
}

/// The file's own buffers, and those of its headers that it uses. A comment stands for one that cannot be known.
pub fn of_file(analysis: &Analysis, language: HostLanguage) -> String {
    let mut records = Records::default();
    let mut notes: Vec<String> = Vec::new();
    for unit in analysis.units() {
        let reaches: Vec<Reach<'_>> = entry_points(unit)
            .into_iter()
            .map(|entry| Reach::of(unit, entry))
            .collect();
        let is_used = |block: &Block| {
            block
                .variable
                .is_none_or(|id| reaches.iter().any(|reach| reach.globals.contains_key(&id)))
        };
        for attempt in layout::attempts(unit) {
            match attempt {
                Ok(block) if block.span.file == unit.focus() || is_used(&block) => {
                    records.add_buffer(unit, &block)
                }
                Err(unplaced) if unplaced.span.file == unit.focus() => notes.push(format!(
                    "{} is left out. {}",
                    unplaced.name, unplaced.reason
                )),
                _ => {}
            }
        }
    }
    text::write(&records, &notes, language)
}

/// The buffer whose name, or whose struct's name, is under the cursor.
pub struct Buffer {
    pub name: String,
    records: Records,
}

impl Buffer {
    pub fn at(view: View<'_>, offset: u32) -> Option<Buffer> {
        let unit = view.analysis.unit_at(offset)?;
        let model = unit.model();
        let is_at = |span: Span| span.touches(unit.focus(), offset);
        let is_any_at = model.structs.iter().any(|record| is_at(record.span))
            || model
                .global_variables()
                .any(|(_, variable)| is_at(variable.span));
        if !is_any_at {
            return None;
        }

        let is_meant = |block: &Block| {
            is_at(block.span)
                || block.variable.is_some_and(|id| is_at(model[id].span))
                || block
                    .content
                    .as_struct()
                    .is_some_and(|id| is_at(model[id].span))
        };
        let block = layout::blocks(unit).into_iter().find(is_meant)?;
        let mut records = Records::default();
        records.add_buffer(unit, &block);
        Some(Buffer {
            name: records.all.last()?.name.clone(),
            records,
        })
    }

    pub fn text(&self, language: HostLanguage) -> String {
        text::write(&self.records, &[], language)
    }
}
