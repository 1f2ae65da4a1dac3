//! Prints a document with one line per property and per operation, so that diffs are readable.

use std::fmt::Write;

use serde_json::Value;

/// Returns `document` as JSON with sorted keys.
pub fn format_document(mut document: Value) -> String {
    document.sort_all_objects();
    let mut text = String::new();
    write_value(&mut text, &document, &mut Vec::new());
    text + "\n"
}

fn write_value<'a>(text: &mut String, value: &'a Value, path: &mut Vec<&'a str>) {
    let is_expanded = matches!(
        path[..],
        [] | [_] | ["paths" | "components", _] | ["components", _, _] | [_, _, _, "properties"]
    );
    let Some(members) = value.as_object().filter(|members| is_expanded && !members.is_empty())
    else {
        return text.push_str(&value.to_string());
    };
    let indent = " ".repeat(path.len());
    for (index, (key, member)) in members.iter().enumerate() {
        let separator = if index == 0 { '{' } else { ',' };
        let _ = write!(text, "{separator}\n{indent} {}: ", Value::from(key.as_str()));
        path.push(key);
        write_value(text, member, path);
        path.pop();
    }
    let _ = write!(text, "\n{indent}}}");
}
