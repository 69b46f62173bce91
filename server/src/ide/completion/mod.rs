//! Completion: the place decides what is offered, however it was asked for.

mod builtins;
mod declarations;
mod directives;
mod headers;
mod item;
mod members;
mod names;
mod place;
mod ranking;
mod spirv;
mod varyings;

use std::ops::Range;

use item::About;
pub use item::{Item, Rank};
use place::Place;
use rustc_hash::FxHashSet;

use super::doc::Doc;
use super::meaning::Reader;
use super::shader_lab::{self, Expected};
use super::{Sort, View, knowledge, root_signature};
use crate::preprocess::LexedFile;
use crate::source::{FileId, Span};
use crate::tables::root_signature::{RootWord, within};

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
    fn whole(range: Range<u32>, mut items: Vec<Item>) -> Completions {
        let mut labels: FxHashSet<String> = FxHashSet::default();
        items.retain(|item| labels.insert(item.label.clone()));
        Completions {
            range,
            items,
            is_incomplete: false,
            is_general: false,
        }
    }

    /// The best of a long list.
    fn narrowed(range: Range<u32>, items: Vec<Item>, typed: &str) -> Completions {
        Completions {
            range,
            items: ranking::best(items, typed),
            is_incomplete: !typed.is_empty(),
            is_general: true,
        }
    }
}

pub fn complete(view: View<'_>, offset: u32) -> Option<Completions> {
    let above = view.analysis.file.text.get(..offset as usize)?;
    let before_word = above.trim_end_matches(is_word_letter);
    let typed = &above[before_word.len()..];
    if view.analysis.is_assembly {
        let items = spirv::in_assembly(before_word, typed)?;
        let range = before_word.len() as u32..offset;
        return Some(Completions::narrowed(range, items, typed));
    }
    if is_in_comment(&view.analysis.file, offset) {
        return None;
    }
    let Some(reader) = Reader::at(view, offset) else {
        return around_programs(view, before_word.len() as u32..offset);
    };
    if let Some(spot) = root_signature::spot_at(reader.file, offset) {
        let item = |word: &'static RootWord| {
            Item::builtin(word.name, Sort::Keyword, About::RootWord(word))
        };
        return Some(Completions::whole(
            spot.range.start..offset,
            within(spot.role).map(item).collect(),
        ));
    }
    let mut completions = Place::new(view, reader, offset, typed).complete();
    completions
        .items
        .retain(|item| item.fix.as_ref().is_none_or(|fix| fix.fits_in(reader.file)));
    Some(completions)
}

fn around_programs(view: View<'_>, typed: Range<u32>) -> Option<Completions> {
    let items = match shader_lab::expected_at(view, typed.start)? {
        Expected::Words(words) => words
            .into_iter()
            .map(|word| Item::builtin(word.name, Sort::Keyword, About::StateWord(word)))
            .collect(),
        Expected::Properties(all) => all
            .iter()
            .map(|property| Item::plain(property.name.as_str(), Sort::Variable))
            .collect(),
    };
    Some(Completions::whole(typed, items))
}

fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn is_in_comment(file: &LexedFile, offset: u32) -> bool {
    // What is typed at the end of a `//` comment is still part of it.
    let follows_block = file.text[..offset as usize].ends_with("*/");
    file.comments.iter().any(|comment| {
        let is_before_end = offset < comment.end || (offset == comment.end && !follows_block);
        comment.start < offset && is_before_end
    })
}

/// The documentation of the item with this label.
pub fn document(view: View<'_>, offset: u32, label: &str) -> Option<Doc> {
    let mut items = complete(view, offset)?.items.into_iter();
    let doc = match items.find(|item| item.label == label)?.about {
        About::Nothing => return None,
        About::Meaning(meaning) => {
            let cursor = Span {
                file: FileId::ROOT,
                start: offset,
                end: offset,
            };
            let reader = Reader::at(view, offset)?;
            reader.describe(&meaning, cursor, &|path| view.project.display(path))
        }
        About::Method(method, receiver) => {
            let dialect = view.unit_at(offset)?.dialect();
            knowledge::builtin(method, Some(receiver), dialect)
        }
        About::Semantic(semantic) => {
            knowledge::semantic(semantic, None, view.unit_at(offset)?.dialect())
        }
        About::Extension(extension) => knowledge::extension(extension),
        About::Spirv(known) => knowledge::spirv_name(&known),
        About::RootWord(word) => root_signature::describe(word),
        About::StateWord(word) => shader_lab::describe(word),
    };
    Some(doc)
}
