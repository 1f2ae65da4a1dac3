//! Writes block-style YAML that kubectl reads back as the same value.
//!
//! A value is serialized to JSON text first. That is faster than building a `serde_json::Value`,
//! and leaves serde's data model and serde_json's features to serde_json.

use std::fmt::Write;

use serde::ser::{Error, Serialize};

use super::json::{get_number_prefix, parse_json};
use super::limits::MAX_IMPLICIT_KEY_LENGTH;
use super::node::{Content, Entry, Node};
use super::quote::{Style, needs_escape, select_style};

/// Writes one object.
///
/// # Errors
///
/// Fails if `object` cannot be serialized as JSON.
pub fn to_string<T: Serialize + ?Sized>(object: &T) -> serde_json::Result<String> {
    to_string_all([object])
}

/// Writes objects as one stream, with `---` between them.
///
/// # Errors
///
/// Fails if an object cannot be serialized as JSON.
pub fn to_string_all<T: Serialize>(
    objects: impl IntoIterator<Item = T>,
) -> serde_json::Result<String> {
    let mut output = String::new();
    for object in objects {
        append_document(&serde_json::to_string(&object)?, &mut output)?;
    }
    Ok(output)
}

fn append_document(json: &str, output: &mut String) -> serde_json::Result<()> {
    let mut root = parse_json(json, usize::MAX).map_err(|error| Error::custom(error.message))?;
    output.reserve(json.len() + json.len() / 2);
    if !output.is_empty() {
        output.push_str("---\n");
    }
    Writer { json, output }.write_node(&mut root, Parent::Document, 0);
    output.push('\n');
    Ok(())
}

/// What precedes a node on its line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Parent {
    Document,
    /// `key:`
    Key,
    /// `- `
    Dash,
}

const INDENT_WIDTH: usize = 2;

struct Writer<'a> {
    json: &'a str,
    output: &'a mut String,
}

impl Writer<'_> {
    /// Writes `node` without a final newline. `indent` is the column of the parent's key or dash.
    fn write_node(&mut self, node: &mut Node<'_>, parent: Parent, indent: usize) {
        let child_indent = if parent == Parent::Document { 0 } else { indent + INDENT_WIDTH };
        let token = match &mut node.content {
            Content::Mapping(entries) if !entries.is_empty() => {
                return self.write_mapping(entries, parent, child_indent);
            }
            Content::Sequence(items) if !items.is_empty() => {
                let indent = if parent == Parent::Key { indent } else { child_indent };
                return self.write_sequence(items, parent, indent);
            }
            Content::String(text) => return self.write_string(text, parent, child_indent),
            Content::Mapping(_) => "{}",
            Content::Sequence(_) => "[]",
            Content::Null => "null",
            Content::Bool(true) => "true",
            Content::Bool(false) => "false",
            _ => get_number_prefix(&self.json[node.offset..]),
        };
        self.start_scalar(parent);
        self.output.push_str(token);
    }

    fn write_mapping(&mut self, entries: &mut Vec<Entry<'_>>, parent: Parent, indent: usize) {
        sort_entries(entries);
        for (index, Entry { key, value }) in entries.iter_mut().enumerate() {
            if index > 0 || parent == Parent::Key {
                self.start_line(indent);
            }
            let start = self.output.len();
            self.write_inline_string(&key.text, select_style(&key.text, true));
            if self.output.len() - start > MAX_IMPLICIT_KEY_LENGTH {
                self.output.insert_str(start, "? ");
                self.start_line(indent);
            }
            self.output.push(':');
            self.write_node(value, Parent::Key, indent);
        }
    }

    fn write_sequence(&mut self, items: &mut [Node<'_>], parent: Parent, indent: usize) {
        for (index, item) in items.iter_mut().enumerate() {
            if index > 0 || parent == Parent::Key {
                self.start_line(indent);
            }
            self.output.push_str("- ");
            self.write_node(item, Parent::Dash, indent);
        }
    }

    #[inline]
    fn start_line(&mut self, indent: usize) {
        const NEW_LINE: &str = "\n                                ";
        let (prefix, _) = NEW_LINE.split_at(NEW_LINE.len().min(1 + indent));
        self.output.push_str(prefix);
        for _ in prefix.len()..1 + indent {
            self.output.push(' ');
        }
    }

    #[inline]
    fn start_scalar(&mut self, parent: Parent) {
        if parent == Parent::Key {
            self.output.push(' ');
        }
    }

    fn write_string(&mut self, text: &str, parent: Parent, indent: usize) {
        self.start_scalar(parent);
        match select_style(text, false) {
            Style::Literal => self.write_literal(text, indent.max(INDENT_WIDTH)),
            _ if parent == Parent::Document && text.starts_with("---") => self.write_quoted(text),
            style => self.write_inline_string(text, style),
        }
    }

    #[inline]
    fn write_inline_string(&mut self, text: &str, style: Style) {
        match style {
            Style::Plain => self.output.push_str(text),
            _ => self.write_quoted(text),
        }
    }

    fn write_literal(&mut self, text: &str, indent: usize) {
        let needs_indent_indicator = text.trim_start_matches('\n').starts_with([' ', '\t']);
        self.output.push_str(if needs_indent_indicator { "|2" } else { "|" });
        let (lines, chomping_indicator) = match text.strip_suffix('\n') {
            None => (text, "-"),
            Some(lines) if lines.is_empty() || lines.ends_with('\n') => (lines, "+"),
            Some(lines) => (lines, ""),
        };
        self.output.push_str(chomping_indicator);
        for line in lines.split('\n') {
            self.start_line(if line.is_empty() { 0 } else { indent });
            self.output.push_str(line);
        }
    }

    fn write_quoted(&mut self, text: &str) {
        self.output.push('"');
        let mut run_start = 0;
        for (index, character) in text.char_indices() {
            if matches!(character, '"' | '\\' | '\n' | '\t') || needs_escape(character) {
                self.output.push_str(&text[run_start..index]);
                self.write_escape(character);
                run_start = index + character.len_utf8();
            }
        }
        self.output.push_str(&text[run_start..]);
        self.output.push('"');
    }

    fn write_escape(&mut self, character: char) {
        self.output.push('\\');
        match character {
            '"' | '\\' => self.output.push(character),
            '\n' => self.output.push('n'),
            '\t' => self.output.push('t'),
            '\r' => self.output.push('r'),
            // Writing to a `String` cannot fail, and every escaped character is below U+10000.
            _ => drop(write!(self.output, "u{:04X}", u32::from(character))),
        }
    }
}

/// Puts the identifying keys first and sorts the rest. Of a repeated key, the last value is kept.
fn sort_entries(entries: &mut Vec<Entry<'_>>) {
    fn get_sort_key<'a>(entry: &'a Entry<'_>) -> (u8, &'a str) {
        let rank = match &*entry.key.text {
            "apiVersion" => 0,
            "api_version" => 1,
            "kind" => 2,
            "metadata" => 3,
            "name" => 4,
            "namespace" => 5,
            _ => 6,
        };
        (rank, &entry.key.text)
    }
    entries.sort_by(|left, right| get_sort_key(left).cmp(&get_sort_key(right)));
    entries.dedup_by(|later, earlier| {
        let is_repeated = later.key.text == earlier.key.text;
        if is_repeated {
            std::mem::swap(later, earlier);
        }
        is_repeated
    });
}
