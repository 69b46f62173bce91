//! Among how many threads a value is the same.

use std::sync::LazyLock;

use super::table::{Columns, data};

/// From the widest to the narrowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spread {
    /// Or the dispatch.
    #[default]
    Draw,
    Workgroup,
    Wave,
    /// It is the same within a quad, but a wave may hold several primitives.
    Primitive,
    /// It hides all but what surely differs from thread to thread.
    Unknown,
    Thread,
}

impl Spread {
    fn parse(word: &str) -> Spread {
        match word {
            "draw" => Spread::Draw,
            "workgroup" => Spread::Workgroup,
            "wave" => Spread::Wave,
            "primitive" => Spread::Primitive,
            "unknown" => Spread::Unknown,
            "thread" => Spread::Thread,
            _ => panic!("unknown spread `{word}`"),
        }
    }

    pub fn differs_in_wave(self) -> bool {
        matches!(self, Spread::Primitive | Spread::Thread)
    }

    /// Of a `BuiltIn`, or of a builtin's lowering. `None` if that only computes with its arguments.
    pub fn of(spirv: &str) -> Option<Spread> {
        let has = |pattern: &str| {
            let mut words = spirv.split([' ', '/']);
            match pattern.strip_suffix('*') {
                Some(start) => words.any(|word| word.starts_with(start)),
                None => words.any(|word| word == pattern),
            }
        };
        let may_have = |pattern: &str| pattern.len() <= spirv.len() + 1;
        let row = ROWS
            .iter()
            .find(|(pattern, _)| may_have(pattern) && has(pattern))?;
        Some(row.1)
    }
}

static ROWS: LazyLock<Vec<(&str, Spread)>> = LazyLock::new(|| {
    let mut rows: Vec<(&str, Spread)> = Vec::new();
    let lines = data!("spreads.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let mut columns = Columns::of(line);
        let spread = Spread::parse(columns.take());
        rows.extend(columns.take().split(' ').map(|pattern| (pattern, spread)));
    }
    rows
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_row_that_fits_counts() {
        assert_eq!(
            Spread::of("OpGroupNonUniformBallot + OpGroupNonUniformBallotBitCount ExclusiveScan"),
            Some(Spread::Thread)
        );
        assert_eq!(
            Spread::of("OpGroupNonUniformFAdd/OpGroupNonUniformIAdd Reduce"),
            Some(Spread::Wave)
        );
        assert_eq!(
            Spread::of("OpGroupNonUniformShuffle"),
            Some(Spread::Unknown)
        );
        assert_eq!(Spread::of("FAbs/SAbs"), None);
    }

    #[test]
    fn each_word_is_one_of_spirvs() {
        let names = include_str!("../../data/spirv/names.txt");
        let operands = include_str!("../../data/glsl/functions.txt");
        for (pattern, _) in ROWS.iter() {
            let start = pattern.trim_end_matches('*');
            assert!(
                names.contains(start) || operands.contains(start),
                "{pattern}"
            );
        }
    }
}
