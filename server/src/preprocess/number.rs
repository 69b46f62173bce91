//! The value and suffix of a number literal.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Integer(u64),
    Float(f64),
}

/// Returns the value and the suffix, or `None` if the digits are malformed.
pub fn parse_number(text: &str) -> Option<(Number, &str)> {
    let digits_of = |text: &str, radix: u32| {
        text.bytes()
            .take_while(|&digit| char::from(digit).is_digit(radix))
            .count()
    };
    let integer = |digits: &str, radix: u32| {
        let step = |value: u64, digit: char| {
            Some(
                value
                    .wrapping_mul(radix.into())
                    .wrapping_add(digit.to_digit(radix)?.into()),
            )
        };
        digits
            .chars()
            .try_fold(0, step)
            .filter(|_| !digits.is_empty())
            .map(Number::Integer)
    };
    for (marks, radix) in [(["0x", "0X"], 16), (["0b", "0B"], 2)] {
        if let Some(rest) = marks.iter().find_map(|mark| text.strip_prefix(mark)) {
            let (digits, suffix) = rest.split_at(digits_of(rest, radix));
            // The value of a hexadecimal float is never needed.
            if suffix.starts_with(['.', 'p', 'P']) {
                return Some((
                    Number::Float(f64::NAN),
                    suffix.rsplit(|last: char| last.is_ascii_digit()).next()?,
                ));
            }
            return Some((integer(digits, radix)?, suffix));
        }
    }
    let whole = digits_of(text, 10);
    let mut end = whole;
    if text[end..].starts_with('.') {
        end += 1 + digits_of(&text[end + 1..], 10);
    }
    if let Some(suffix) = text[end..].strip_prefix("#INF") {
        return Some((Number::Float(f64::INFINITY), suffix));
    }
    if text[end..].starts_with(['e', 'E']) {
        end += 1 + usize::from(text[end + 1..].starts_with(['+', '-']));
        end += digits_of(&text[end..], 10);
    }
    let (digits, suffix) = text.split_at(end);
    let is_float = end > whole || suffix.contains(['f', 'F', 'h', 'H']);
    let number = match is_float {
        true => Number::Float(digits.parse().ok()?),
        false => integer(digits, if digits.starts_with('0') { 8 } else { 10 })?,
    };
    Some((number, suffix))
}
