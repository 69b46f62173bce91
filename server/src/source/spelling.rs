//! Finds the name that a misspelled one was meant to be.

const LONGEST_NAME: usize = 128;
const SHORTEST_WITH_SLIPS: usize = 5;
const MOST_EDITS: usize = 3;
const LETTERS_PER_EDIT: usize = 3;

/// The best sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NearMiss<'a> {
    edits_ignoring_case: usize,
    edits: usize,
    name: &'a str,
}

/// The closest candidates, best first. Case counts for less than any other difference.
pub fn nearest_few<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    most: usize,
) -> Vec<&'a str> {
    if typed.len() > LONGEST_NAME {
        return Vec::new();
    }
    let allowed = (typed.len() / LETTERS_PER_EDIT).min(MOST_EDITS);
    let lowercase = typed.to_ascii_lowercase();
    let letters = letter_set(typed);
    let may_be_near = |name: &str| {
        name.len().abs_diff(typed.len()) <= allowed
            && (letter_set(name) ^ letters).count_ones() as usize <= 2 * allowed
    };
    let mut near = Vec::new();
    for name in candidates {
        if !may_be_near(name) || name == typed {
            continue;
        }
        let edits_ignoring_case = strsim::osa_distance(&lowercase, &name.to_ascii_lowercase());
        if edits_ignoring_case <= allowed {
            near.push(NearMiss {
                edits_ignoring_case,
                edits: strsim::osa_distance(typed, name),
                name,
            });
        }
    }
    near.sort_unstable();
    near.dedup();
    near.iter().take(most).map(|miss| miss.name).collect()
}

pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_few(typed, candidates, 1).pop()
}

pub fn is_identifier(text: &str) -> bool {
    let is_part = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_part)
}

/// Whether one name is the other with a slip of the fingers: two letters swapped, or one too many or too few
/// inside it. Names that differ in a digit, in case or at an end are often two names.
pub fn is_slip(typed: &str, meant: &str) -> bool {
    let (typed, meant) = (typed.as_bytes(), meant.as_bytes());
    let (short, long) = if typed.len() <= meant.len() {
        (typed, meant)
    } else {
        (meant, typed)
    };
    if long.len() - short.len() > 1 || long.len() < SHORTEST_WITH_SLIPS {
        return false;
    }
    let same = short
        .iter()
        .zip(long)
        .take_while(|(one, other)| one == other)
        .count();
    match (&short[same..], &long[same..]) {
        ([a, b, rest @ ..], [c, d, other_rest @ ..]) if short.len() == long.len() => {
            // `toXY` and `toYX` are two names, and so are `m01` and `m10`.
            let may_be_meant = [a, b].iter().all(|letter| letter.is_ascii_uppercase())
                || [a, b].iter().all(|letter| letter.is_ascii_digit());
            a == d && b == c && rest == other_rest && !may_be_meant
        }
        (rest, [extra, other_rest @ ..]) => {
            let is_inside = same > 0 && !rest.is_empty() && short.len() >= SHORTEST_WITH_SLIPS;
            rest == other_rest
                && is_inside
                && extra.is_ascii_lowercase()
                && rest[0].is_ascii_lowercase()
        }
        _ => false,
    }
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

    #[test]
    fn a_slip_is_no_other_plausible_name() {
        for (typed, meant) in [
            ("strenght", "strength"),
            ("coolr", "color"),
            ("postion", "position"),
            ("albbedo", "albedo"),
        ] {
            assert!(is_slip(typed, meant), "{typed}");
        }
        for (typed, meant) in [
            ("lights", "light"),
            ("posWS", "posSW"),
            ("color1", "color2"),
            ("ViewDir", "viewDir"),
            ("uvs", "usv"),
            ("_color", "color"),
            ("lightsDir", "lightDir"),
        ] {
            assert!(!is_slip(typed, meant), "{typed}");
        }
    }
}
