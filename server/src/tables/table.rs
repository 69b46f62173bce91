//! The format that all tables share: entries indexed by name, whose rows are parsed on first use.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::dialect::Language;
use crate::source::Name;

/// The columns of a line. One that is `-` or missing reads as empty.
pub struct Columns(&'static str);

impl Columns {
    pub fn of(line: &'static str) -> Columns {
        Columns(line.trim())
    }

    pub fn take(&mut self) -> &'static str {
        // Searching for one byte makes a start quicker than searching for all three.
        let is_spaced =
            |&bar: &usize| self.0[..bar].ends_with(' ') && self.0[bar + 1..].starts_with(' ');
        let end = memchr::memchr_iter(b'|', self.0.as_bytes()).find(is_spaced);
        let (column, rest) = end.map_or((self.0, ""), |bar| (&self.0[..bar], &self.0[bar + 2..]));
        self.0 = rest;
        Some(column.trim())
            .filter(|column| *column != "-")
            .unwrap_or("")
    }
}

/// Parsing panics on a malformed row: the files are compiled in, and a test parses them all.
pub trait Row {
    fn parse(columns: Columns, language: Language) -> Self;
}

#[derive(Debug)]
pub struct Head {
    pub name: Name,
    pub language: Language,
    /// The name in the other language, or empty.
    pub counterpart: &'static str,
    pub summary: &'static str,
}

pub struct Entry<R> {
    head: Head,
    body: &'static str,
    rows: OnceLock<Vec<R>>,
}

impl<R> std::ops::Deref for Entry<R> {
    type Target = Head;

    fn deref(&self) -> &Head {
        &self.head
    }
}

impl<R> std::fmt::Debug for Entry<R> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name.fmt(formatter)
    }
}

impl<R: Row> Entry<R> {
    pub fn rows(&self) -> &[R] {
        self.rows.get_or_init(|| {
            let lines = self
                .body
                .lines()
                .filter(|line| line.starts_with(' ') && !line.trim().starts_with('#'));
            lines
                .map(|line| R::parse(Columns::of(line), self.language))
                .collect()
        })
    }
}

pub struct Table<R> {
    entries: Vec<Entry<R>>,
    by_name: FxHashMap<Name, usize>,
}

impl<R> Table<R> {
    pub fn new(text: &'static str, language: Language) -> Table<R> {
        let mut entries: Vec<Entry<R>> = Vec::new();
        let (mut offset, mut body_start) = (0, 0);
        for line in text.split_inclusive('\n') {
            offset += line.len();
            if !line.starts_with([' ', '#', '\n', '\r']) {
                let mut columns = Columns::of(line);
                let name = Name::new(columns.take());
                let head = Head {
                    name,
                    language,
                    counterpart: columns.take(),
                    summary: columns.take(),
                };
                entries.push(Entry {
                    head,
                    body: "",
                    rows: OnceLock::new(),
                });
                body_start = offset;
            } else if let Some(entry) = entries.last_mut() {
                entry.body = &text[body_start..offset];
            }
        }
        let by_name = entries
            .iter()
            .enumerate()
            .map(|(index, entry)| (entry.name, index))
            .collect();
        Table { entries, by_name }
    }

    pub fn get(&self, name: Name) -> Option<&Entry<R>> {
        self.by_name.get(&name).map(|&index| &self.entries[index])
    }

    pub fn get_ignoring_case(&self, name: &str) -> Option<&Entry<R>> {
        self.entries
            .iter()
            .find(|entry| entry.name.eq_ignore_ascii_case(name))
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Entry<R>> {
        self.entries.iter()
    }
}

/// Defines a function that gives the table of that file name for a language.
macro_rules! table_for_each_language {
    ($visibility:vis fn $function:ident -> $row:ty = $file:literal) => {
        $visibility fn $function(language: crate::dialect::Language) -> &'static super::table::Table<$row> {
            use std::sync::LazyLock;
            use super::table::Table;
            use crate::dialect::Language::{Glsl, Hlsl};
            static HLSL: LazyLock<Table<$row>> = LazyLock::new(|| Table::new(include_str!(concat!("../../data/hlsl/", $file)), Hlsl));
            static GLSL: LazyLock<Table<$row>> = LazyLock::new(|| Table::new(include_str!(concat!("../../data/glsl/", $file)), Glsl));
            match language {
                Hlsl => &HLSL,
                Glsl => &GLSL,
            }
        }
    };
}
pub(super) use table_for_each_language;
