//! Finds the items whose span a cursor touches, without looking at them all.

use super::Span;

/// The spans are of one file, and may nest.
#[derive(Debug)]
pub struct Intervals<T> {
    /// By start, and otherwise in the order given.
    items: Vec<(Span, T)>,
    /// The highest end among the items up to each.
    furthest: Vec<u32>,
}

impl<T> FromIterator<(Span, T)> for Intervals<T> {
    fn from_iter<I: IntoIterator<Item = (Span, T)>>(items: I) -> Intervals<T> {
        let mut items: Vec<(Span, T)> = items.into_iter().collect();
        items.sort_by_key(|(span, _)| span.start);
        let mut furthest = Vec::with_capacity(items.len());
        let mut end = 0;
        for (span, _) in &items {
            end = span.end.max(end);
            furthest.push(end);
        }
        Intervals { items, furthest }
    }
}

impl<T: Copy> Intervals<T> {
    pub fn touching(&self, offset: u32) -> impl Iterator<Item = (Span, T)> + use<'_, T> {
        let later = &self.items[self.furthest.partition_point(|&end| end < offset)..];
        later
            .iter()
            .copied()
            .take_while(move |(span, _)| span.start <= offset)
            .filter(move |(span, _)| offset <= span.end)
    }

    pub fn spans(&self) -> impl Iterator<Item = Span> + use<'_, T> {
        self.items.iter().map(|(span, _)| *span)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_what_a_pass_over_all_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut span = || {
            let start = random.u32(..500);
            Span {
                start,
                end: start + random.u32(..4).pow(3),
                ..Span::default()
            }
        };
        let items: Vec<(Span, usize)> = (0..100).map(|number| (span(), number)).collect();
        let intervals: Intervals<usize> = items.iter().copied().collect();
        for offset in 0..540 {
            let mut found: Vec<usize> = intervals
                .touching(offset)
                .map(|(_, number)| number)
                .collect();
            found.sort_unstable();
            let wanted = items
                .iter()
                .filter(|(span, _)| span.touches(span.file, offset));
            assert!(wanted.map(|&(_, number)| number).eq(found), "at {offset}");
        }
    }
}
