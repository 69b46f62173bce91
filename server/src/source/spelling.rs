//! Finds the name that a misspelled one was meant to be.

/// The closest candidates, best first. Case counts for less than any other difference.
pub fn nearest_few<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    most: usize,
) -> Vec<&'a str> {
    const LONGEST_NAME: usize = 128;
    if typed.len() > LONGEST_NAME {
        return Vec::new();
    }
    let allowed = (typed.len() / 3).min(3);
    let (lower, letters) = (typed.to_ascii_lowercase(), letter_set(typed));
    let mut close: Vec<(usize, usize, &str)> = candidates
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= allowed && *name != typed)
        .filter(|name| (letter_set(name) ^ letters).count_ones() as usize <= 2 * allowed)
        .map(|name| {
            (
                strsim::osa_distance(&lower, &name.to_ascii_lowercase()),
                name,
            )
        })
        .filter(|&(distance, _)| distance <= allowed)
        .map(|(distance, name)| (distance, strsim::osa_distance(typed, name), name))
        .collect();
    close.sort_unstable();
    close.dedup();
    close
        .into_iter()
        .take(most)
        .map(|(_, _, name)| name)
        .collect()
}

pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_few(typed, candidates, 1).pop()
}

/// One edit changes at most two bits of this, which rules out most of an engine's names cheaply.
fn letter_set(name: &str) -> u32 {
    name.bytes().fold(0, |set, byte| set | 1 << (byte % 32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_swaps_and_case_but_not_strangers() {
        let names = ["normal", "normalize", "Color", "uv"];
        assert_eq!(nearest("nromal", names), Some("normal"));
        assert_eq!(nearest("color", names), Some("Color"));
        assert_eq!(nearest("tangent", names), None);
        assert_eq!(nearest("u", names), None);
    }
}
