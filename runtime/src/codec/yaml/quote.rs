//! Selects the style in which a string is written.

use super::resolve::{resolve_plain, strip_sign};
use super::scanner::is_printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Plain,
    DoubleQuoted,
    Literal,
}

const HAS_NEWLINE: u8 = 1;
const HAS_TAB: u8 = 2;
const HAS_COLON: u8 = 4;
const HAS_HASH: u8 = 8;
/// A control character, or a byte of a character that is not ASCII.
const MAY_NEED_ESCAPE: u8 = 16;

static BYTE_FLAGS: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < table.len() {
        table[byte] = match byte as u8 {
            b'\n' => HAS_NEWLINE,
            b'\t' => HAS_TAB,
            b':' => HAS_COLON,
            b'#' => HAS_HASH,
            b' '..=b'~' => 0,
            _ => MAY_NEED_ESCAPE,
        };
        byte += 1;
    }
    table
};

/// Returns whether `character` survives only as an escape in double quotes.
pub(super) fn needs_escape(character: char) -> bool {
    !is_printable(character)
        || matches!(character, '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' | '\u{feff}')
}

/// Selects the style of a value, or of a key if `is_key`.
#[inline]
pub(super) fn select_style(text: &str, is_key: bool) -> Style {
    let flags = text.bytes().fold(0, |flags, byte| flags | BYTE_FLAGS[usize::from(byte)]);
    if flags & MAY_NEED_ESCAPE != 0 && text.chars().any(needs_escape) {
        return Style::DoubleQuoted;
    }
    if flags & HAS_NEWLINE != 0 && !is_key {
        return Style::Literal;
    }
    let needs_quotes = flags & (HAS_NEWLINE | HAS_TAB) != 0
        || (flags & HAS_COLON != 0 && (is_key || text.ends_with(':') || text.contains(": ")))
        || (flags & HAS_HASH != 0 && text.contains(" #"))
        || (is_key && text.starts_with("---"))
        || text.ends_with(' ')
        || has_special_start(text);
    if needs_quotes { Style::DoubleQuoted } else { Style::Plain }
}

/// Returns whether `text` starts with an indicator, or reads as another type than string.
///
/// This includes what only other YAML 1.1 readers take for a number, a date or a keyword.
#[inline]
fn has_special_start(text: &str) -> bool {
    match text.as_bytes() {
        [] | [b'-' | b'?'] | [b'-' | b'?', b' ', ..] => true,
        [b'-', b'-', b'-'] | [b'-', b'-', b'-', b' ', ..] | [b'.', b'.', b'.', b' ', ..] => true,
        [
            b' ' | b',' | b':' | b'[' | b']' | b'{' | b'}' | b'#' | b'&' | b'*' | b'!' | b'|'
            | b'>',
            ..,
        ]
        | [b'\'' | b'"' | b'%' | b'@' | b'`', ..] => true,
        [b'0'..=b'9' | b'+' | b'-' | b'.' | b'_', ..] => {
            resolve_plain(text).is_some()
                || resembles_number(strip_sign(text))
                || resembles_date(text)
        }
        _ => text.len() <= "false".len() && is_keyword(text),
    }
}

fn is_keyword(text: &str) -> bool {
    const KEYWORDS: [&str; 14] =
        ["~", "=", "<<", "y", "n", "no", "on", "off", "yes", "inf", "nan", "null", "true", "false"];
    KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(text))
}

/// Matches numbers of any size, dotted ones such as `1.2.3`, and base 60 such as `12:30`.
fn resembles_number(text: &str) -> bool {
    let consists_of = |text: &str, radix: u32, others: &str| {
        !text.is_empty()
            && text.chars().all(|digit| digit.is_digit(radix) || others.contains(digit))
    };
    if let Some((first, rest)) = text.split_once(':') {
        let (groups, fraction) = rest.split_once('.').unwrap_or((rest, "0"));
        let is_base_60 =
            |group: &str| matches!(group.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'5', b'0'..=b'9']);
        return consists_of(first, 10, "_")
            && groups.split(':').all(is_base_60)
            && consists_of(fraction, 10, "_");
    }
    match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => consists_of(digits, 16, "_"),
        Some(("0o" | "0O" | "0b" | "0B", digits)) => consists_of(digits, 8, "_"),
        _ if [".inf", ".nan", "inf"].iter().any(|name| name.eq_ignore_ascii_case(text)) => true,
        _ => {
            let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
            consists_of(mantissa, 10, "._") && consists_of(strip_sign(exponent), 10, "_")
        }
    }
}

/// Matches `2024-1-31`, alone or followed by a time.
fn resembles_date(text: &str) -> bool {
    let (date, time) = text.split_once(['T', 't', ' ']).unwrap_or((text, ":"));
    let mut parts = date.split('-');
    let mut has_digits = |lengths: [usize; 2]| {
        parts.next().is_some_and(|part| {
            lengths.contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
        })
    };
    has_digits([4, 4])
        && has_digits([1, 2])
        && has_digits([1, 2])
        && parts.next().is_none()
        && time.contains(':')
}
