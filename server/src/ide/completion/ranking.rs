//! Which names fit what is typed, and in what order.

use super::Item;

/// With something typed, the best this many are sent, and the editor asks again as the typing goes on.
const MOST_ITEMS: usize = 100;

/// The best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// The name starts with what is typed.
    Start,
    /// It has those letters in order, from the start of one of its words.
    Scattered,
}

pub(super) fn fits(typed: &str, name: &str) -> bool {
    fit(typed.as_bytes(), name.as_bytes()).is_some()
}

fn fit(typed: &[u8], name: &[u8]) -> Option<Fit> {
    if name.get(..typed.len())?.eq_ignore_ascii_case(typed) {
        return Some(Fit::Start);
    }
    // One letter would match the middle of nearly everything.
    let [first, _, ..] = typed else {
        return None;
    };
    let may_start = |&at: &usize| name[at].eq_ignore_ascii_case(first) && starts_word(name, at);
    let start = (0..name.len()).find(may_start)?;
    let mut rest = name[start..].iter();
    let comes_next = |wanted: &u8| rest.any(|letter| letter.eq_ignore_ascii_case(wanted));
    typed.iter().all(comes_next).then_some(Fit::Scattered)
}

/// In `snake_case` or in `camelCase`.
fn starts_word(name: &[u8], at: usize) -> bool {
    match name[..at].last() {
        None | Some(b'_') => true,
        Some(previous) => previous.is_ascii_lowercase() && name[at].is_ascii_uppercase(),
    }
}

/// In order, and each label once.
pub(super) fn best(mut items: Vec<Item>, typed: &str) -> Vec<Item> {
    items.sort_by(|one, other| (&one.label, one.rank).cmp(&(&other.label, other.rank)));
    items.dedup_by(|later, kept| later.label == kept.label);
    items.sort_by_cached_key(|item| (fit(typed.as_bytes(), item.label.as_bytes()), item.rank));
    if !typed.is_empty() {
        items.truncate(MOST_ITEMS);
    }
    items
}
