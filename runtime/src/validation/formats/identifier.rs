//! Encodings, colors and identification numbers.

use super::is_decimal;

/// The characters of `\s` in Go's regular expressions.
const WHITESPACE: [char; 5] = [' ', '\t', '\n', '\x0c', '\r'];

pub(super) fn is_hexadecimal(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Padded base64 in the standard alphabet. The server rejects the empty string.
pub(super) fn is_base64(text: &str) -> bool {
    let digits = text.strip_suffix("==").or(text.strip_suffix('=')).unwrap_or(text);
    let is_digit = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/');
    !text.is_empty() && text.len().is_multiple_of(4) && digits.bytes().all(is_digit)
}

pub(super) fn is_hex_color(text: &str) -> bool {
    let digits = text.strip_prefix('#').unwrap_or(text);
    matches!(digits.len(), 3 | 6) && is_hexadecimal(digits)
}

pub(super) fn is_rgb_color(text: &str) -> bool {
    let is_channel = |channel: &str| {
        let digits = channel.trim_matches(WHITESPACE);
        digits.parse::<u8>().is_ok() && (digits == "0" || !digits.starts_with(['0', '+']))
    };
    let channels = text.strip_prefix("rgb(").and_then(|rest| rest.strip_suffix(')'));
    channels.is_some_and(|list| list.split(',').count() == 3 && list.split(',').all(is_channel))
}

/// Each hyphen is optional. Versions 4 and 5 also fix the variant.
pub(super) fn is_uuid(text: &str, version: Option<u8>) -> bool {
    let (mut rest, mut first_digits) = (text, [0; 5]);
    for (index, length) in [8, 4, 4, 4, 12].into_iter().enumerate() {
        rest = rest.strip_prefix('-').filter(|_| index > 0).unwrap_or(rest);
        match rest.split_at_checked(length) {
            Some((group, tail)) if is_hexadecimal(group) => {
                (first_digits[index], rest) = (group.as_bytes()[0], tail);
            }
            _ => return false,
        }
    }
    let is_variant_valid = b"89abAB".contains(&first_digits[3]);
    let has_version = |version| first_digits[2] == version && (version == b'3' || is_variant_valid);
    rest.is_empty() && version.is_none_or(has_version)
}

pub(super) fn is_social_security_number(text: &str) -> bool {
    let mut groups = text.split(['-', ' ']);
    let has_length = |length| groups.next().is_some_and(|g| g.len() == length && is_decimal(g));
    text.len() == 11 && [3, 2, 4].into_iter().all(has_length)
}

/// The digits of an ISBN, where a final `X` is 10.
fn parse_isbn_digits(text: &str) -> Option<Vec<u32>> {
    let symbols = Vec::from_iter(text.chars().filter(|c| *c != '-' && !WHITESPACE.contains(c)));
    let parse_digit = |(index, symbol): (usize, &char)| match symbol {
        'X' if index == 9 && symbols.len() == 10 => Some(10),
        _ => symbol.to_digit(10),
    };
    symbols.iter().enumerate().map(parse_digit).collect()
}

fn compute_weighted_sum(digits: &[u32], weights: impl Iterator<Item = u32>) -> u32 {
    digits.iter().zip(weights).map(|(digit, weight)| digit * weight).sum()
}

pub(super) fn is_isbn10(text: &str) -> bool {
    parse_isbn_digits(text).is_some_and(|digits| {
        digits.len() == 10 && compute_weighted_sum(&digits, 1..).is_multiple_of(11)
    })
}

pub(super) fn is_isbn13(text: &str) -> bool {
    parse_isbn_digits(text).is_some_and(|digits| {
        let weights = [1, 3].into_iter().cycle();
        digits.len() == 13 && compute_weighted_sum(&digits, weights).is_multiple_of(10)
    })
}

/// Checks the issuer prefix, the length and the Luhn digit. Other characters are ignored.
pub(super) fn is_credit_card(text: &str) -> bool {
    let digits = Vec::from_iter(text.chars().filter_map(|symbol| symbol.to_digit(10)));
    let has_known_issuer = matches!(
        (&digits[..], digits.len()),
        ([4, ..], 13 | 16)
            | ([5, 1..=5, ..] | [6, 0, 1, 1, ..] | [6, 5, ..] | [3, 5, ..], 16)
            | ([3, 4 | 7, ..] | [2, 1, 3, 1, ..] | [1, 8, 0, 0, ..], 15)
            | ([3, 0, 0..=5, ..] | [3, 6 | 8, ..], 14)
    );
    let products = digits.iter().rev().zip([1, 2].iter().cycle()).map(|(d, weight)| d * weight);
    has_known_issuer && products.map(|p| p / 10 + p % 10).sum::<u32>().is_multiple_of(10)
}
