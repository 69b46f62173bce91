//! Names from the workspace's headers that the shader does not include yet.

use super::{Completions, Item, Place, Rank};
use crate::ide::Sort;
use crate::ide::unincluded::Unincluded;
use crate::rules::include_fix;
use crate::source::Span;

/// The nearest headers' come first, and more typing brings the rest.
const MOST_ITEMS: usize = 100;
/// How many bytes of headers one request may read for the first time, since the user waits for it.
const MOST_NEW_BYTES: u64 = 2 << 20;

impl Place<'_> {
    pub fn names_in_other_headers(&self) -> Completions {
        let unit = self.reader.unit;
        let cursor = Span {
            file: unit.focus(),
            start: self.offset,
            end: self.offset,
        };
        let mut unincluded = Unincluded::new(self.view, unit, MOST_NEW_BYTES);
        let mut items: Vec<Item> = Vec::new();
        while items.len() < MOST_ITEMS
            && let Some(header) = unincluded.next_with(&|name| self.fits(name))
        {
            let fix = include_fix(unit, cursor, &header.path);
            for (name, sort) in header.names.into_iter().take(MOST_ITEMS) {
                items.push(Item {
                    rank: Rank::NeedsInclude,
                    fix: Some(fix.clone()),
                    call: (sort == Sort::Function && self.lacks_brackets()).then_some(true),
                    ..Item::plain(name.as_str(), sort)
                        .detailed(format!("#include \"{}\"", header.path))
                });
            }
        }
        Completions {
            is_incomplete: items.len() >= MOST_ITEMS || unincluded.has_skipped_some,
            ..Completions::whole(self.range(), items)
        }
    }
}
