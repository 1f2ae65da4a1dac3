//! Escapes text from a schema for HTML.

use crate::text::markdown::sanitize_line;

/// Escapes `text` for an element's content or a quoted attribute. Line breaks are kept.
pub(super) fn escape_text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            other => escaped.push(other),
        }
    }
    escaped
}

/// Escapes `text` as one line, without control and direction characters.
pub(super) fn escape_line(text: &str) -> String {
    escape_text(&sanitize_line(text))
}
