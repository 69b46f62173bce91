//! The declarations that a language refuses: what is allowed where.

mod condition;

use rustc_hash::FxHashMap;

pub use self::condition::{Condition, Fact, Measure, TypeClass, TypeTest, Values, WordPattern};
use super::per_language::PerLanguage;
use super::table::{Columns, data, parse_flags};
use super::words::{self, Qualifiers};
use crate::dialect::{Gate, Language};

bitflags::bitflags! {
    /// What a declaration declares.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Places: u16 {
        const Global = 1;
        const Local = 1 << 1;
        const Parameter = 1 << 2;
        /// Of a struct.
        const Field = 1 << 3;
        /// Of an interface block.
        const Member = 1 << 4;
        const Block = 1 << 5;
        const Function = 1 << 6;
        const Struct = 1 << 7;
        /// Nothing, as in `layout(triangles) in;`
        const Alone = 1 << 8;
        const Typedef = 1 << 9;
/// A builtin variable that is declared again.
const Builtin = 1 << 10;
const Any = !0;
    }
}

pub struct Refusal {
    /// It is about any one of these. With none, it is about the declared name.
    pub words: Vec<WordPattern>,
    pub message: &'static str,
    pub help: Option<&'static str>,
    pub rows: Vec<RefusalRow>,
    /// Those of all its rows.
    pub places: Places,
}

pub struct RefusalRow {
    pub places: Places,
    pub conditions: Vec<Condition>,
    /// Where it is allowed after all.
    pub unless: Option<Gate>,
    #[cfg(test)]
    pub example: &'static str,
}

/// The named lists at the top of a file, each with its `$`.
type Sets = FxHashMap<&'static str, &'static str>;

/// In the order in which they are tried.
pub fn all(language: Language) -> &'static [&'static Refusal] {
    static ALL: PerLanguage<Vec<&Refusal>> = PerLanguage::new(|language| {
        let text = language.pick(data!("hlsl/refusals.txt"), data!("glsl/refusals.txt"));
        parse(text, language).leak().iter().collect()
    });
    ALL.get(language)
}

/// Those that may apply to a declaration with no attribute, and no qualifier but the plain ones.
pub fn of_plain(language: Language) -> &'static [&'static Refusal] {
    static PLAIN: PerLanguage<Vec<&Refusal>> = PerLanguage::new(|language| {
        let is_plain = |pattern: &WordPattern| matches!(*pattern, WordPattern::Qualifier(name) if words::table(language).get(name).is_some_and(|word| word.has(Qualifiers::PLAIN)));
        let applies =
            |refusal: &&Refusal| refusal.words.is_empty() || refusal.words.iter().any(is_plain);
        all(language).iter().copied().filter(applies).collect()
    });
    PLAIN.get(language)
}

/// Panics at a malformed line: the files are compiled in, and tests try every row.
fn parse(text: &'static str, language: Language) -> Vec<Refusal> {
    let mut sets = Sets::default();
    let mut refusals: Vec<Refusal> = Vec::new();
    for line in text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        if line.starts_with(' ') {
            let row = parse_row(line, &sets, language);
            let refusal = refusals.last_mut().expect("a head above each row");
            refusal.places |= row.places;
            refusal.rows.push(row);
        } else if line.contains(" | ") {
            refusals.push(parse_head(line, &sets));
        } else {
            let (name, members) = line.split_once(" = ").expect("a set");
            sets.insert(name, members);
        }
    }
    refusals
}

fn parse_head(line: &'static str, sets: &Sets) -> Refusal {
    let mut columns = Columns::of(line);
    let mut words = Vec::new();
    add_words(columns.take(), sets, &mut words);
    Refusal {
        words,
        message: columns.take(),
        help: columns.take_optional(),
        rows: Vec::new(),
        places: Places::empty(),
    }
}

fn add_words(list: &'static str, sets: &Sets, words: &mut Vec<WordPattern>) {
    for word in list.split_whitespace() {
        match sets.get(word) {
            Some(members) => add_words(members, sets, words),
            None => words.push(WordPattern::parse(word)),
        }
    }
}

fn parse_row(line: &'static str, sets: &Sets, language: Language) -> RefusalRow {
    let mut columns = Columns::of(line);
    let places = parse_flags(columns.take());
    let conditions = columns.take().split_whitespace();
    RefusalRow {
        places,
        conditions: conditions
            .map(|text| Condition::parse(text, sets, language))
            .collect(),
        unless: columns.take_optional().map(Gate::parse),
        #[cfg(test)]
        example: columns.take(),
    }
}
