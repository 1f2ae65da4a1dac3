//! Formats HCL as `tofu fmt` does.

use crate::text::markdown::sanitize_line;

/// Returns a string literal in which `${` and `%{` are escaped.
pub fn quote_string(text: &str) -> String {
    let mut quoted = String::from('"');
    for (offset, character) in text.char_indices() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted += "\\n",
            '\r' => quoted += "\\r",
            '\t' => quoted += "\\t",
            // After another sign, a doubled sign is ambiguous, so a Unicode escape is used there.
            '$' | '%'
                if text[offset + 1..].starts_with('{') && !text[..offset].ends_with(character) =>
            {
                quoted.extend([character; 2])
            }
            '$' | '%' if text[offset + 1..].starts_with('{') => {
                quoted += &escape_character(character)
            }
            _ if is_unprintable(character) => quoted += &escape_character(character),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// Returns an object key, unquoted where HCL allows.
pub fn format_key(name: &str) -> String {
    let is_identifier = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_identifier && !matches!(name, "for" | "null" | "true" | "false") {
        name.to_owned()
    } else {
        quote_string(name)
    }
}

/// Returns one attribute per line. Adjacent single-line values and heredocs have their `=` aligned.
pub fn format_attributes(indent: usize, pairs: &[(String, String)]) -> String {
    let is_aligned =
        |(_, value): &(String, String)| !value.contains('\n') || value.starts_with("<<");
    let mut out = String::new();
    for run in pairs.chunk_by(|a, b| is_aligned(a) && is_aligned(b)) {
        let width = run.iter().map(|(key, _)| key.chars().count()).max().unwrap_or(0);
        out.extend(
            run.iter().map(|(key, value)| format!("{:indent$}{key:width$} = {value}\n", "")),
        );
    }
    out
}

/// Returns an object whose closing brace is indented by `indent` spaces.
pub fn format_object(indent: usize, pairs: &[(String, String)]) -> String {
    if pairs.is_empty() {
        "{}".to_owned()
    } else {
        format!("{{\n{}{:indent$}}}", format_attributes(indent + 2, pairs), "")
    }
}

pub fn is_unprintable(character: char) -> bool {
    character != ' '
        && !character.is_ascii_graphic()
        && sanitize_line(&character.to_string()).is_empty()
}

fn escape_character(character: char) -> String {
    match u32::from(character) {
        code @ ..=0xffff => format!("\\u{code:04x}"),
        code => format!("\\U{code:08x}"),
    }
}
