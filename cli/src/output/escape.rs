//! Keeps text from inputs from controlling a terminal.

use std::borrow::Cow;
use std::fmt::Write;

/// Escapes the control characters and invisible formatting characters of a one-line `text`.
pub fn escape_line(text: &str) -> Cow<'_, str> {
    escape_matching(text, |c| c.is_control() && c != '\t' || is_invisible(c))
}

/// Escapes the control characters of `text`, except for line feeds and tabs.
///
/// JSON and YAML output has them only in double-quoted strings, where the escape has the same value.
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    // U+0080 to U+009F start with 0xC2.
    let is_candidate = |byte: u8| matches!(byte, 0..=8 | 0x0b..=0x1f | 0x7f | 0xc2);
    match text.bytes().fold(false, |found, byte| found | is_candidate(byte)) {
        true => escape_matching(text, |c| c.is_control() && c != '\t' && c != '\n'),
        false => Cow::Borrowed(text),
    }
}

/// Direction overrides, line separators, and the two code points that XML forbids.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Writes each matching character as JSON does, such as `\u001b`.
fn escape_matching(text: &str, needs_escape: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&needs_escape) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        // Writing to a `String` cannot fail.
        let _ = match needs_escape(c) {
            true => write!(escaped, "\\u{:04x}", u32::from(c)),
            false => escaped.write_char(c),
        };
    }
    Cow::Owned(escaped)
}
