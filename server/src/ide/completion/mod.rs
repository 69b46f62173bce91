//! Completion: the place decides what is offered, however it was asked for.

mod directives;
mod names;
mod places;

use std::ops::Range;

use super::doc::Doc;
use super::meaning::{Meaning, Reader};
use super::{Sort, View, knowledge};
use crate::assembly;
use crate::preprocess::Kind;
use crate::rules::Fix;
use crate::sema::Type;
use crate::source::{FileId, Span};
use crate::tables::builtins::Builtin;
use crate::tables::extensions::Extension;
use crate::tables::semantics::Semantic;
use crate::tables::spirv::{self, SpirvName};

/// With something typed, the best this many are sent, and the editor asks again as the typing goes on.
const MOST_ITEMS: usize = 100;

/// From first to last in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Local,
    OwnFile,
    Builtin,
    Header,
    Rare,
    NeedsExtension,
}

/// What an item's documentation is made from, when the editor asks for it.
#[derive(Clone)]
enum About {
    Nothing,
    Meaning(Meaning),
    Method(&'static Builtin, Type),
    Semantic(&'static Semantic),
    Extension(&'static Extension),
    Spirv(SpirvName),
}

pub struct Item {
    pub label: String,
    pub sort: Sort,
    pub rank: Rank,
    pub detail: Option<String>,
    /// What to write, if that is not the label.
    pub text: Option<String>,
    /// For a function: whether it takes arguments.
    pub call: Option<bool>,
    /// The `#extension` line that it needs.
    pub fix: Option<Fix>,
    about: About,
}

impl Item {
    fn new(label: impl Into<String>, sort: Sort, rank: Rank, about: About) -> Item {
        Item {
            label: label.into(),
            sort,
            rank,
            detail: None,
            text: None,
            call: None,
            fix: None,
            about,
        }
    }

    fn detailed(self, detail: impl Into<String>) -> Item {
        Item {
            detail: Some(detail.into()),
            ..self
        }
    }

    fn of_spirv(known: &SpirvName) -> Item {
        Item {
            detail: known.number.map(|number| number.to_string()),
            ..Item::new(
                known.name,
                Sort::Constant,
                Rank::Builtin,
                About::Spirv(*known),
            )
        }
    }
}

pub struct Completions {
    /// What an item replaces.
    pub range: Range<u32>,
    pub items: Vec<Item>,
    /// More typing may bring items that are not here.
    pub is_incomplete: bool,
    /// Any name may stand here.
    pub is_general: bool,
}

impl Completions {
    /// A list that is short enough to send whole.
    fn whole(range: Range<u32>, items: Vec<Item>) -> Completions {
        Completions {
            range,
            items,
            is_incomplete: false,
            is_general: false,
        }
    }
}

/// The cursor, and the part of a word that is typed before it.
#[derive(Clone, Copy)]
struct Place<'a> {
    view: View<'a>,
    reader: Reader<'a>,
    offset: u32,
    typed: &'a str,
    /// The index that the word being typed has, or would have.
    index: usize,
}

/// How well a name fits what is typed: it starts with it, or has its letters in order from the start of a word.
fn closeness(typed: &str, name: &str) -> Option<u8> {
    let (typed, name) = (typed.as_bytes(), name.as_bytes());
    if name
        .get(..typed.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(typed))
    {
        return Some(0);
    }
    let starts_word = |at: usize| {
        at == 0
            || name[at - 1] == b'_'
            || name[at].is_ascii_uppercase() && name[at - 1].is_ascii_lowercase()
    };
    // One letter would match the middle of nearly everything.
    let start = (0..name.len()).find(|&at| {
        typed.len() > 1 && name[at].eq_ignore_ascii_case(&typed[0]) && starts_word(at)
    })?;
    let mut rest = name[start..].iter();
    typed
        .iter()
        .all(|letter| rest.any(|other| other.eq_ignore_ascii_case(letter)))
        .then_some(1)
}

fn narrowed(mut items: Vec<Item>, typed: &str, range: Range<u32>) -> Completions {
    items.sort_by(|one, other| (&one.label, one.rank).cmp(&(&other.label, other.rank)));
    items.dedup_by(|later, first| later.label == first.label);
    items.sort_by_cached_key(|item| (closeness(typed, &item.label), item.rank));
    if !typed.is_empty() {
        items.truncate(MOST_ITEMS);
    }
    Completions {
        range,
        items,
        is_incomplete: !typed.is_empty(),
        is_general: true,
    }
}

pub fn complete(view: View<'_>, offset: u32) -> Option<Completions> {
    let text = &view.analysis.file.text;
    let typed = text
        .get(..offset as usize)?
        .rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .next()?;
    let range = offset - typed.len() as u32..offset;
    if view.analysis.is_assembly {
        return in_assembly(text, typed, range);
    }
    let reader = Reader::of(view.analysis.unit_at(offset)?);
    let is_in = |comment: &Range<u32>| {
        comment.start < offset
            && (offset < comment.end
                || offset == comment.end && !text[..offset as usize].ends_with("*/"))
    };
    if reader.file.comments.iter().any(is_in) {
        return None;
    }
    let place = Place {
        view,
        reader,
        offset,
        typed,
        index: reader
            .file
            .tokens
            .partition_point(|token| token.end <= range.start),
    };
    if let Some(completions) = place
        .in_directive(range.clone())
        .or_else(|| place.in_string(range.clone()))
    {
        return Some(completions);
    }
    let is_literal = reader.file.tokens.get(place.index).is_some_and(|token| {
        token.start < offset && matches!(token.kind, Kind::Number | Kind::String)
    });
    let items = if is_literal {
        Some(Vec::new())
    } else {
        place.special()
    };
    Some(items.map_or_else(
        || narrowed(place.names(), typed, range.clone()),
        |items| Completions::whole(range.clone(), items),
    ))
}

fn in_assembly(text: &str, typed: &str, range: Range<u32>) -> Option<Completions> {
    // A stand-in word shows what belongs here.
    let probe = format!("{}x", &text[..range.start as usize]);
    let last = assembly::words(&probe)
        .pop()
        .filter(|word| word.span.end as usize == probe.len())?;
    let known = spirv::of_kind(last.kind.unwrap_or(spirv::Kind::Opcode))
        .filter(|known| known.successor.is_none() && closeness(typed, known.name).is_some());
    Some(narrowed(known.map(Item::of_spirv).collect(), typed, range))
}

/// The documentation of the item with this label.
pub fn document(view: View<'_>, offset: u32, label: &str) -> Option<Doc> {
    let item = complete(view, offset)?
        .items
        .into_iter()
        .find(|item| item.label == label)?;
    let reader = || view.analysis.unit_at(offset).map(Reader::of);
    Some(match item.about {
        About::Nothing => return None,
        About::Meaning(meaning) => reader()?.describe(
            &meaning,
            Span {
                file: FileId::ROOT,
                start: offset,
                end: offset,
            },
            &|path| view.project.display(path),
        ),
        About::Method(method, receiver) => {
            knowledge::builtin(method, Some(receiver), reader()?.unit.dialect())
        }
        About::Semantic(semantic) => knowledge::semantic(semantic, None),
        About::Extension(extension) => knowledge::extension(extension),
        About::Spirv(known) => knowledge::spirv_name(&known),
    })
}
