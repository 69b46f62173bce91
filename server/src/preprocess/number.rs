//! The value and suffix of a number literal.

const RADIX_PREFIXES: &[(&str, u32)] = &[("0x", 16), ("0X", 16), ("0b", 2), ("0B", 2)];
/// In a suffix, each of them makes a whole number a float.
const FLOAT_LETTERS: [char; 4] = ['f', 'F', 'h', 'H'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Integer(u64),
    Float(f64),
}

/// Returns the value and the suffix, or `None` if the digits are malformed.
pub fn parse_number(text: &str) -> Option<(Number, &str)> {
    for &(prefix, radix) in RADIX_PREFIXES {
        if let Some(rest) = text.strip_prefix(prefix) {
            return parse_after_prefix(rest, radix);
        }
    }
    parse_without_prefix(text)
}

fn parse_after_prefix(text: &str, radix: u32) -> Option<(Number, &str)> {
    let (digits, rest) = text.split_at(count_digits(text, radix));
    // The value of a hexadecimal float is never needed.
    if rest.starts_with(['.', 'p', 'P']) {
        let suffix = rest.rsplit(|last: char| last.is_ascii_digit()).next()?;
        return Some((Number::Float(f64::NAN), suffix));
    }
    Some((integer(digits, radix)?, rest))
}

fn parse_without_prefix(text: &str) -> Option<(Number, &str)> {
    let whole = count_digits(text, 10);
    let mut end = whole;
    if text[end..].starts_with('.') {
        end += 1 + count_digits(&text[end + 1..], 10);
    }
    if let Some(suffix) = text[end..].strip_prefix("#INF") {
        return Some((Number::Float(f64::INFINITY), suffix));
    }
    end += exponent_length(&text[end..]);
    let (digits, suffix) = text.split_at(end);
    if end > whole || suffix.contains(FLOAT_LETTERS) {
        return Some((Number::Float(digits.parse().ok()?), suffix));
    }
    let radix = if digits.starts_with('0') { 8 } else { 10 };
    Some((integer(digits, radix)?, suffix))
}

fn exponent_length(text: &str) -> usize {
    let Some(signed) = text.strip_prefix(['e', 'E']) else {
        return 0;
    };
    let digits = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    text.len() - digits.len() + count_digits(digits, 10)
}

fn count_digits(text: &str, radix: u32) -> usize {
    text.bytes()
        .take_while(|&digit| char::from(digit).is_digit(radix))
        .count()
}

/// A value that is too large wraps around.
fn integer(digits: &str, radix: u32) -> Option<Number> {
    if digits.is_empty() {
        return None;
    }
    let mut value: u64 = 0;
    for digit in digits.chars() {
        let digit = digit.to_digit(radix)?;
        value = value.wrapping_mul(radix.into()).wrapping_add(digit.into());
    }
    Some(Number::Integer(value))
}
