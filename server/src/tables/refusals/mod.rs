//! The declarations that a language refuses: what is allowed where.

mod condition;

use rustc_hash::FxHashMap;

pub use self::condition::{Condition, Fact, Measure, TypeClass, TypeTest, Values, WordPattern};
use super::per_language::PerLanguage;
use super::table::{Columns, data, parse_flags};
use super::words::{self, Qualifiers, Word};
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

/// One language's, with their positions by what they are about.
pub struct Refusals {
    /// In the order in which they are tried.
    pub all: Vec<Refusal>,
    by_word: FxHashMap<WordPattern, Vec<usize>>,
    of_names: Vec<usize>,
    /// The qualifiers that a declaration's details leave out.
    plain_words: Vec<&'static Word>,
}

pub fn of(language: Language) -> &'static Refusals {
    static ALL: PerLanguage<Refusals> = PerLanguage::new(Refusals::new);
    ALL.get(language)
}

impl Refusals {
    fn new(language: Language) -> Refusals {
        let text = language.pick(data!("hlsl/refusals.txt"), data!("glsl/refusals.txt"));
        let all = parse(text, language);
        let mut by_word: FxHashMap<WordPattern, Vec<usize>> = FxHashMap::default();
        let mut of_names: Vec<usize> = Vec::new();
        for (position, refusal) in all.iter().enumerate() {
            if refusal.words.is_empty() {
                of_names.push(position);
            }
            for &word in &refusal.words {
                by_word.entry(word).or_default().push(position);
            }
        }
        let words = words::table(language).iter();
        Refusals {
            all,
            by_word,
            of_names,
            plain_words: words.filter(|word| word.has(Qualifiers::PLAIN)).collect(),
        }
    }

    /// Those that may apply to a declaration with these qualifiers and other words, in order.
    pub fn about(
        &self,
        place: Places,
        qualifiers: Qualifiers,
        words: impl Iterator<Item = WordPattern>,
    ) -> impl Iterator<Item = &Refusal> {
        let plain = self.plain_words.iter();
        let plain = plain.filter(|word| qualifiers.contains(word.tags));
        let mut positions = self.of_names.clone();
        for word in words.chain(plain.map(|word| WordPattern::Qualifier(word.name))) {
            positions.extend(self.by_word.get(&word).into_iter().flatten());
        }
        positions.retain(|&position| self.all[position].places.intersects(place));
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().map(|position| &self.all[position])
    }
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
