//! Attaches source lines and Helm's `# Source:` comments to diagnostics, and keeps Secrets out.

use std::ops::Range;

use serde_json::Value;

use crate::diagnostic::{Diagnostic, DiagnosticCode, SourceLine};

/// Longer lines, such as minified JSON, are not shown.
const MAX_LINE_BYTES: usize = 1000;

/// Which source lines of an object cannot contain the value of a Secret.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Visibility {
    All,
    /// A flow collection may continue into a Secret on the same line.
    BlockLines,
    None,
}

/// Returns whether `value` is or contains a Secret, even one with a misspelled kind.
pub(crate) fn contains_secret(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(contains_secret),
        Value::Object(members) => {
            let is_secret_kind = |kind: &str| mentions_secret(kind) && members.contains_key("data");
            ["stringData", "string_data", "data_base64"]
                .iter()
                .any(|key| members.contains_key(*key))
                || value["kind"].as_str().is_some_and(is_secret_kind)
                || members.values().any(contains_secret)
        }
        _ => false,
    }
}

pub(crate) fn mentions_secret(text: &str) -> bool {
    text.as_bytes().windows(6).any(|window| window.eq_ignore_ascii_case(b"secret"))
}

/// Sets `template` and `source_line` of `diagnostics`, which are sorted by position in `text`.
pub(crate) fn attach_source_lines(text: &str, diagnostics: &mut [(Diagnostic, Visibility)]) {
    if diagnostics.is_empty() {
        return;
    }
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    // With these line breaks, a line number would select another line, perhaps one of a Secret.
    let has_other_breaks = text.contains(['\u{85}', '\u{2028}', '\u{2029}'])
        || text.split('\r').skip(1).any(|rest| !rest.starts_with('\n'));
    if has_other_breaks {
        return;
    }
    let mut remaining = diagnostics.iter_mut().peekable();
    let (mut template, mut is_in_header) = (None, true);
    for (line_number, line) in (1..).zip(text.lines()) {
        if line.starts_with("---") {
            (template, is_in_header) = (None, true);
        } else if is_in_header {
            template = template.or(line.strip_prefix("# Source: "));
            is_in_header = line.starts_with('#') || line.trim().is_empty();
        }
        while let Some((diagnostic, visibility)) =
            remaining.next_if(|(diagnostic, _)| diagnostic.position.line <= line_number)
        {
            diagnostic.template = template.map(|name| name.trim().to_owned());
            if line.len() <= MAX_LINE_BYTES && is_visible(line, *visibility) {
                let span = find_span(line, diagnostic);
                diagnostic.source_line =
                    span.map(|span| SourceLine { text: line.to_owned(), span });
            }
        }
    }
}

fn is_visible(line: &str, visibility: Visibility) -> bool {
    match visibility {
        // Several JSON documents may share a line.
        Visibility::All => !line.split('}').skip(1).any(|rest| rest.trim_start().starts_with('{')),
        Visibility::BlockLines => !line.contains(['{', '}', '[', ']']),
        Visibility::None => false,
    }
}

/// Returns the range of the value after the key at the diagnostic's position. Returns the key's
/// range if the key is at fault, or its value starts on another line.
fn find_span(line: &str, diagnostic: &Diagnostic) -> Option<Range<usize>> {
    let mut offsets = line.char_indices().map(|(offset, _)| offset).chain([line.len()]);
    let start = offsets.nth(diagnostic.position.column.checked_sub(1)?)?;
    let is_flow = line[..start].contains(['{', '[']) || line.ends_with(',');
    let key = start..start + measure_token(&line[start..], is_flow);
    let is_about_key = matches!(
        diagnostic.code,
        DiagnosticCode::UnknownField | DiagnosticCode::MissingField | DiagnosticCode::DuplicateKey
    );
    let value = line[key.end..].trim_start().strip_prefix(':').map(str::trim_start);
    Some(
        match value.filter(|value| !is_about_key && !value.is_empty() && !value.starts_with('#')) {
            Some(value) => {
                let start = line.len() - value.len();
                start..start + measure_token(value, is_flow)
            }
            None => key,
        },
    )
}

/// Returns the length in bytes of the scalar or flow collection that `text` starts with.
fn measure_token(text: &str, is_flow: bool) -> usize {
    let bytes = text.as_bytes();
    let end = match bytes.first() {
        Some(&quote @ (b'"' | b'\'')) => (1..bytes.len())
            .find(|&index| bytes[index] == quote && bytes[index - 1] != b'\\')
            .map(|index| index + 1),
        Some(b'{' | b'[') => {
            let mut depth = 0;
            let is_closed = |byte: &u8| {
                depth += i32::from(b"{[".contains(byte)) - i32::from(b"}]".contains(byte));
                depth == 0
            };
            bytes.iter().position(is_closed).map(|index| index + 1)
        }
        _ => (0..bytes.len()).find(|&index| match &bytes[index..] {
            [b':'] | [b':', b' ' | b'\t', ..] | [b' ', b'#', ..] => true,
            [b',' | b']' | b'}', ..] => is_flow,
            _ => false,
        }),
    };
    text[..end.unwrap_or(text.len())].trim_end().len()
}
