//! The format that all tables share: entries indexed by name, whose rows are parsed on first use.

use std::sync::OnceLock;

use bitflags::Flags;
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
        let (column, rest) = match memchr::memchr_iter(b'|', self.0.as_bytes()).find(is_spaced) {
            Some(bar) => (&self.0[..bar], &self.0[bar + 2..]),
            None => (self.0, ""),
        };
        self.0 = rest;
        match column.trim() {
            "-" => "",
            column => column,
        }
    }

    pub fn take_optional(&mut self) -> Option<&'static str> {
        Some(self.take()).filter(|column| !column.is_empty())
    }
}

/// The lines of a table that has no heads.
pub fn rows_of(text: &'static str) -> impl Iterator<Item = Columns> {
    let lines = text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(Columns::of)
}

/// Panics at a word that names none of the flags.
pub fn parse_flags<F: Flags>(text: &str) -> F {
    let mut flags = F::empty();
    for word in text.split_whitespace() {
        flags.insert(
            F::from_name(word).unwrap_or_else(|| panic!("unknown word `{word}` in `{text}`")),
        );
    }
    flags
}

/// Parsing panics on a malformed row: the files are compiled in, and a test parses them all.
pub trait Row {
    /// What the head of an entry may say of all its rows.
    type Tags: Flags + Copy;

    fn parse(columns: Columns, language: Language) -> Self;
}

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub struct NoTags: u8 {}
}

#[derive(Debug)]
pub struct Head {
    pub name: Name,
    pub language: Language,
    /// The name in the other language, or empty.
    pub counterpart: &'static str,
    pub summary: &'static str,
    /// What to use where it was removed or the API lacks it, as a phrase, or empty.
    pub successor: &'static str,
}

pub struct Entry<R: Row> {
    head: Head,
    pub tags: R::Tags,
    body: &'static str,
    rows: OnceLock<Vec<R>>,
}

impl<R: Row> std::ops::Deref for Entry<R> {
    type Target = Head;

    fn deref(&self) -> &Head {
        &self.head
    }
}

impl<R: Row> std::fmt::Debug for Entry<R> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name.fmt(formatter)
    }
}

impl<R: Row> Entry<R> {
    fn new(line: &'static str, language: Language) -> Entry<R> {
        let mut columns = Columns::of(line);
        let name = Name::new(columns.take());
        let counterpart = columns.take();
        let summary = columns.take();
        let tags: R::Tags = parse_flags(columns.take());
        Entry {
            head: Head {
                name,
                language,
                counterpart,
                summary,
                successor: columns.take(),
            },
            tags,
            body: "",
            rows: OnceLock::new(),
        }
    }

    /// Whether it has any of these tags.
    pub fn has(&self, tags: R::Tags) -> bool {
        self.tags.intersects(tags)
    }

    pub fn rows(&self) -> &[R] {
        let parse = |line: &'static str| R::parse(Columns::of(line), self.language);
        self.rows.get_or_init(|| self.lines().map(parse).collect())
    }

    fn lines(&self) -> impl Iterator<Item = &'static str> + use<R> {
        let is_row = |line: &&str| line.starts_with(' ') && !line.trim().starts_with('#');
        self.body.lines().filter(is_row)
    }
}

pub struct Table<R: Row> {
    entries: Vec<Entry<R>>,
    by_name: FxHashMap<Name, usize>,
}

impl<R: Row> Table<R> {
    pub fn new(text: &'static str, language: Language) -> Table<R> {
        let mut entries: Vec<Entry<R>> = Vec::new();
        let mut offset = 0;
        let mut body_start = 0;
        for line in text.split_inclusive('\n') {
            offset += line.len();
            if !line.starts_with([' ', '#', '\n', '\r']) {
                entries.push(Entry::new(line, language));
                body_start = offset;
            } else if let Some(entry) = entries.last_mut() {
                entry.body = &text[body_start..offset];
            }
        }
        let names = entries.iter().map(|entry| entry.name);
        let by_name = names.zip(0..).collect();
        Table { entries, by_name }
    }

    pub fn get(&self, name: Name) -> Option<&Entry<R>> {
        let index = *self.by_name.get(&name)?;
        Some(&self.entries[index])
    }

    pub fn get_ignoring_case(&self, name: &str) -> Option<&Entry<R>> {
        self.iter()
            .find(|entry| entry.name.eq_ignore_ascii_case(name))
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Entry<R>> {
        self.entries.iter()
    }
}

/// The text of a file under `server/data`, given in pieces.
macro_rules! data {
    ($($piece:literal),*) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/", $($piece),*))
    };
}
pub(super) use data;

/// Defines a function that gives the table of that file name for a language.
macro_rules! table_for_each_language {
    ($visibility:vis fn $function:ident -> $row:ty = $file:literal) => {
        $visibility fn $function(language: crate::dialect::Language) -> &'static crate::tables::table::Table<$row> {
            use crate::tables::per_language::PerLanguage;
            use crate::tables::table::{Table, data};

            static TABLES: PerLanguage<Table<$row>> = PerLanguage::new(|language| {
                let text = language.pick(data!("hlsl/", $file), data!("glsl/", $file));
                Table::new(text, language)
            });
            TABLES.get(language)
        }
    };
}
pub(super) use table_for_each_language;

/// An enum that the table names by its variants.
macro_rules! named {
    ($name:ident { $($variant:ident)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant,)* }

        impl $name {
            fn named(word: &str) -> Option<$name> {
                match word {
                    $(stringify!($variant) => Some($name::$variant),)*
                    _ => None,
                }
            }
        }
    };
}
pub(super) use named;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::{builtins, extensions, objects, rewrites, semantics, variables, words};

    fn malformed<R: Row>(table: &Table<R>) -> Vec<String> {
        let mut found = Vec::new();
        for entry in table.iter() {
            let language = entry.language;
            for line in entry.lines() {
                let parse = || drop(R::parse(Columns::of(line), language));
                if std::panic::catch_unwind(parse).is_err() {
                    found.push(format!("{language} {}: {}", entry.name, line.trim()));
                }
            }
        }
        found
    }

    #[test]
    fn no_row_is_malformed() {
        let mut found = malformed(builtins::methods());
        found.extend(malformed(extensions::table()));
        found.extend(malformed(semantics::table()));
        for language in Language::BOTH {
            found.extend(malformed(builtins::functions(language)));
            found.extend(malformed(objects::table(language)));
            found.extend(malformed(rewrites::table(language)));
            found.extend(malformed(variables::table(language)));
            found.extend(malformed(words::table(language)));
        }
        assert_eq!(found, [""; 0]);
    }

    #[test]
    fn a_malformed_row_is_shown() {
        let text = "flat | - | Fine.\n  qualifier\nsmooth | - | Not fine.\n  quantifier\n";
        let table = Table::<words::WordRow>::new(text, Language::Glsl);
        assert_eq!(malformed(&table), ["GLSL smooth: quantifier"]);
    }
}
