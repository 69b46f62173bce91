//! Which places in the text reached the compiler, and how often.

use super::Unit;
use crate::preprocess::Flags;
use crate::source::Span;

/// The places of the tokens that were parsed, and of the includes that were followed.
pub struct Compiled(Vec<Span>);

impl Compiled {
    pub fn of(unit: &Unit) -> Compiled {
        let mut places: Vec<Span> = Vec::new();
        let mut last_call: Option<Span> = None;
        for (token, _) in unit.tokens_with_text() {
            // All that a macro's body gives stands at the call, which counts once.
            if !token.flags.contains(Flags::FROM_MACRO)
                || last_call.replace(token.span) != Some(token.span)
            {
                places.push(token.span);
            }
        }
        places.extend(
            unit.notes()
                .flat_map(|notes| &notes.includes)
                .map(|&(path, _)| path),
        );
        places.sort_unstable();
        Compiled(places)
    }

    /// For the first of its tokens that was.
    pub fn times(&self, span: Span) -> usize {
        let from_there = &self.0[self.0.partition_point(|place| *place < span.at_start())..];
        let Some(first) = from_there
            .first()
            .filter(|first| first.file == span.file && first.start < span.end)
        else {
            return 0;
        };
        from_there
            .iter()
            .take_while(|place| *place == first)
            .count()
    }
}
