//! Colours for every token, so that an editor needs no grammar of its own.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::meaning::{Meaning, Reader};
use super::{Sort, View};
use crate::assembly;
use crate::preprocess::{Kind, LexedFile, RawToken, is_include};
use crate::sema::{Model, Occurrence, Referent, Symbol, why_read_only};
use crate::source::{FileId, Name, Span};
use crate::tables::spirv;
use crate::tables::words::Qualifiers;

bitflags::bitflags! {
    /// In the order of the protocol's legend.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u32 {
        const DECLARATION = 1;
        const READ_ONLY = 1 << 1;
        const STATIC = 1 << 2;
        const BUILTIN = 1 << 3;
        const INACTIVE = 1 << 4;
    }
}

#[derive(Clone, Debug)]
pub struct Coloured {
    /// Within one line.
    pub range: Range<u32>,
    pub sort: Sort,
    pub modifiers: Modifiers,
}

#[derive(Clone, Copy)]
struct Colour {
    sort: Sort,
    modifiers: Modifiers,
}

impl Colour {
    fn plain(sort: Sort) -> Colour {
        let modifiers = Modifiers::empty();
        Colour { sort, modifiers }
    }

    fn at(self, range: Range<u32>) -> Coloured {
        Coloured {
            range,
            sort: self.sort,
            modifiers: self.modifiers,
        }
    }
}

/// In order, and without overlaps.
pub fn colours(view: View<'_>, within: Range<u32>) -> Vec<Coloured> {
    let analysis = view.analysis;
    let mut found: Vec<Coloured> = Vec::new();
    if analysis.is_assembly {
        found.extend(assembly::words(&analysis.file.text).iter().map(|word| {
            let sort = sort_in_assembly(&analysis.file, word);
            Colour::plain(sort).at(word.span.start..word.span.end)
        }));
    } else if analysis.units().next().is_some() {
        for unit in analysis.units() {
            found.extend(Painter::new(Reader::of(unit), within.clone()).paint());
        }
        found.extend(comments(&analysis.file, &within));
    }
    found.sort_by_key(|coloured| coloured.range.start);
    found.dedup_by(|later, kept| later.range.start < kept.range.end);
    dim(&mut found, &analysis.inactive());
    split_at_lines(&analysis.file, found)
}

/// Colours the tokens of one program.
struct Painter<'a> {
    reader: Reader<'a>,
    within: Range<u32>,
    /// The names that were compiled, by their offsets.
    compiled: FxHashMap<u32, Colour>,
    /// By name, and whether it follows a `.`. Guessing is slow, and hardly differs within a file.
    guessed: FxHashMap<(Name, bool), Colour>,
}

impl<'a> Painter<'a> {
    fn new(reader: Reader<'a>, within: Range<u32>) -> Painter<'a> {
        let unit = reader.unit;
        let mut compiled: FxHashMap<u32, Colour> = FxHashMap::default();
        for occurrence in unit.occurrences() {
            let Span { file, start, .. } = occurrence.span;
            if file == unit.focus() && !occurrence.synthetic && within.contains(&start) {
                let first = compiled.entry(start);
                first.or_insert_with(|| colour_of_occurrence(reader, occurrence));
            }
        }
        for used in unit.notes().flat_map(|notes| &notes.macros) {
            compiled.insert(used.name.start, Colour::plain(Sort::Macro));
        }
        Painter {
            reader,
            within,
            compiled,
            guessed: FxHashMap::default(),
        }
    }

    fn paint(mut self) -> Vec<Coloured> {
        let mut found: Vec<Coloured> = Vec::new();
        let mut directive: &str = "";
        for (index, token) in self.reader.file.tokens.iter().enumerate() {
            if token.starts_line() {
                directive = "";
            } else if self.names_directive(index) {
                directive = token.name.as_str();
            }
            if self.within.contains(&token.start)
                && let Some(colour) = self.colour(index, directive)
            {
                found.push(colour.at(token.start..token.end));
            }
        }
        found
    }

    fn names_directive(&self, index: usize) -> bool {
        let previous = self.reader.before(index, 1);
        previous.is_some_and(RawToken::starts_directive)
            && !self.reader.file.tokens[index].starts_line()
    }

    /// `directive` is the name of the one that holds the token, or empty.
    fn colour(&mut self, index: usize, directive: &str) -> Option<Colour> {
        let token: &RawToken = &self.reader.file.tokens[index];
        if token.starts_directive() || self.names_directive(index) {
            return Some(Colour::plain(Sort::Keyword));
        }
        if token.kind == Kind::Word
            && let Some(&colour) = self.compiled.get(&token.start)
        {
            return Some(colour);
        }
        if is_include(directive) {
            return Some(Colour::plain(Sort::String));
        }
        let sort = match token.kind {
            Kind::Word if matches!(directive, "" | "define") => return Some(self.guess(index)),
            Kind::Word => Sort::Macro,
            Kind::Number => Sort::Number,
            Kind::String | Kind::Character => Sort::String,
            kind if is_operator(kind) => Sort::Operator,
            _ => return None,
        };
        Some(Colour::plain(sort))
    }

    fn guess(&mut self, index: usize) -> Colour {
        let reader = self.reader;
        let name = reader.file.tokens[index].name;
        let known = self.guessed.entry((name, reader.follows(index, Kind::Dot)));
        *known.or_insert_with(|| match reader.guess(index) {
            None | Some(Meaning::MacroParameter(_)) => Colour::plain(reader.guess_sort(index)),
            Some(meaning) => colour_of_meaning(reader, &meaning),
        })
    }
}

fn colour_of_occurrence(reader: Reader<'_>, occurrence: &Occurrence) -> Colour {
    let mut colour = colour_of_meaning(reader, &Meaning::Code(occurrence.referent.clone()));
    if occurrence.declares {
        colour.modifiers |= Modifiers::DECLARATION;
    }
    colour
}

fn colour_of_meaning(reader: Reader<'_>, meaning: &Meaning) -> Colour {
    let model = reader.model;
    let sort = meaning.sort(model);
    let mut modifiers = Modifiers::empty();
    if has_builtin_colour(sort) && is_builtin(model, meaning) {
        modifiers |= Modifiers::BUILTIN;
    }
    if let Some(Symbol::Variable(id)) = meaning.symbol() {
        let is_read_only = why_read_only(model, id, reader.unit.dialect()).is_some();
        modifiers.set(Modifiers::READ_ONLY, is_read_only);
        modifiers.set(Modifiers::STATIC, model[id].is(Qualifiers::STATIC));
    }
    Colour { sort, modifiers }
}

fn has_builtin_colour(sort: Sort) -> bool {
    use Sort::{Attribute, Constant, Field, Function, Method, Struct, Type, Variable};
    matches!(
        sort,
        Type | Struct | Function | Method | Variable | Constant | Field | Attribute
    )
}

fn is_builtin(model: &Model, meaning: &Meaning) -> bool {
    if let Meaning::Code(Referent::Unknown | Referent::Swizzle { .. }) = meaning {
        return false;
    }
    let declaration = meaning.declaration(model);
    declaration.is_none_or(|span| span.file == FileId::GENERATED)
}

fn is_operator(kind: Kind) -> bool {
    use Kind::{Assign, Bang, Decrement, Increment, Question, Tilde};
    kind.precedence().is_some()
        || kind.compounded().is_some()
        || matches!(
            kind,
            Assign | Bang | Tilde | Question | Increment | Decrement
        )
}

fn sort_in_assembly(file: &LexedFile, word: &assembly::Word<'_>) -> Sort {
    use spirv::Kind::{ExtendedInstruction, Opcode};
    match file.text.as_bytes()[word.span.start as usize] {
        b'"' => Sort::String,
        b'%' => Sort::Variable,
        b'=' => Sort::Operator,
        b'0'..=b'9' | b'-' => Sort::Number,
        _ if matches!(word.kind, Some(Opcode | ExtendedInstruction)) => Sort::Function,
        _ => Sort::EnumMember,
    }
}

fn comments(file: &LexedFile, within: &Range<u32>) -> impl Iterator<Item = Coloured> {
    (file.comments.iter())
        .filter(|comment| comment.end > within.start && comment.start < within.end)
        .map(|comment| Colour::plain(Sort::Comment).at(comment.clone()))
}

/// `inactive` is in order.
fn dim(all: &mut [Coloured], inactive: &[Span]) {
    for coloured in all {
        let start = coloured.range.start;
        let next = inactive.partition_point(|branch| branch.end <= start);
        if inactive
            .get(next)
            .is_some_and(|branch| branch.start <= start)
        {
            coloured.modifiers |= Modifiers::INACTIVE;
        }
    }
}

fn split_at_lines(file: &LexedFile, all: Vec<Coloured>) -> Vec<Coloured> {
    let mut parts: Vec<Coloured> = Vec::with_capacity(all.len());
    for coloured in all {
        let Range { start, end } = coloured.range;
        for line in file.line_of(start)..=file.line_of(end) {
            let line_start = file.line_start(line);
            let line_end = line_start + file.line(line).len() as u32;
            let range = start.max(line_start)..end.min(line_end);
            if !range.is_empty() {
                parts.push(Coloured { range, ..coloured });
            }
        }
    }
    parts
}
