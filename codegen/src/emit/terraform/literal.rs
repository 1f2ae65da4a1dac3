//! Formats JSON values as HCL literals.

use serde_json::Value;

use super::hcl::{format_key, format_object, is_unprintable, quote_string};

/// The maximum length of a list of scalars that is written on one line.
const MAX_INLINE_LENGTH: usize = 60;

/// Returns `value` as an expression whose last line is indented by `indent` spaces.
fn format_value(indent: usize, value: &Value) -> String {
    match value {
        Value::String(text) => quote_string(text),
        Value::Array(items) => format_list(indent, items),
        Value::Object(members) => {
            let pairs = members
                .iter()
                .map(|(key, member)| (format_key(key), format_attribute_value(indent + 2, member)));
            format_object(indent, &Vec::from_iter(pairs))
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}

/// Like [`format_value`], but a string of several lines becomes a heredoc where that is exact.
pub fn format_attribute_value(indent: usize, value: &Value) -> String {
    let Some(text) = value.as_str().filter(|text| is_valid_heredoc(text)) else {
        return format_value(indent, value);
    };
    let escaped = text.replace("${", "$${").replace("%{", "%%{");
    let lines = escaped.lines().map(|line| match line {
        "" => "\n".to_owned(),
        line => format!("{:indent$}  {line}\n", ""),
    });
    format!("<<-EOT\n{}{:indent$}EOT", String::from_iter(lines), "")
}

/// A heredoc has no escapes, ends with a line break, and loses the indentation that its lines share.
fn is_valid_heredoc(text: &str) -> bool {
    let is_valid_line = |line: &str| {
        (line.is_empty() || !matches!(line.trim(), "" | "EOT")) && !line.contains(is_unprintable)
    };
    text.ends_with('\n')
        && text.starts_with(|first: char| first.is_ascii_alphanumeric() || "#{[<-".contains(first))
        && text.split('\n').all(is_valid_line)
        && !text.contains("$${")
        && !text.contains("%%{")
}

fn format_list(indent: usize, items: &[Value]) -> String {
    let items = Vec::from_iter(items.iter().map(|item| format_value(indent + 2, item)));
    let inline = items.join(", ");
    if inline.len() <= MAX_INLINE_LENGTH && !inline.contains('\n') {
        return format!("[{inline}]");
    }
    let lines = items.iter().map(|item| format!("{:indent$}  {item},\n", ""));
    format!("[\n{}{:indent$}]", String::from_iter(lines), "")
}
