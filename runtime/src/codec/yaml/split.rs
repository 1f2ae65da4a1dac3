//! Splits a stream into documents, before any of them is parsed.

use std::sync::Arc;

use serde::de::IgnoredAny;

use super::error::{Error, Position, SyntaxError, SyntaxResult, describe_size_limit};
use super::json::parse_json;
use super::limits::{AliasBudget, MAX_BYTES, MAX_DEPTH};
use super::node::Node;
use super::normalize::{DuplicateKeys, normalize_tree};
use super::parser::parse_yaml;

/// The text of one document. The documents of a stream can be parsed in any order, on any thread.
#[derive(Clone)]
pub struct RawDocument<'a> {
    text: &'a str,
    start: Position,
    syntax: Syntax,
    budget: Arc<AliasBudget>,
}

#[derive(Clone)]
enum Syntax {
    Yaml,
    Json,
    /// The rest of a stream that cannot be split, with the reason.
    Invalid(Error),
}

/// Splits a stream before each `---` line, after each `...` line, or after each JSON value.
///
/// This takes a small fraction of the time of parsing.
pub fn split_documents(text: &str) -> impl Iterator<Item = RawDocument<'_>> + Send {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    Splitter {
        rest: text,
        previous: "",
        position: Position::START,
        json_value_count: text.trim_start().starts_with('{').then_some(0),
        budget: Arc::new(AliasBudget::new(text.len())),
    }
}

struct Splitter<'a> {
    rest: &'a str,
    /// The last document returned, which starts at `position`.
    previous: &'a str,
    position: Position,
    /// `None` once the stream is known to be YAML.
    json_value_count: Option<usize>,
    budget: Arc<AliasBudget>,
}

impl<'a> Iterator for Splitter<'a> {
    type Item = RawDocument<'a>;

    fn next(&mut self) -> Option<RawDocument<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        self.position = self.position.advance(self.previous);
        let (length, syntax) = self.measure_next_document();
        (self.previous, self.rest) = self.rest.split_at(length);
        let budget = Arc::clone(&self.budget);
        Some(RawDocument { text: self.previous, start: self.position, syntax, budget })
    }
}

impl Splitter<'_> {
    fn measure_next_document(&mut self) -> (usize, Syntax) {
        if self.rest.len() > MAX_BYTES {
            return (
                self.rest.len(),
                Syntax::Invalid(Error::new(self.position, describe_size_limit())),
            );
        }
        if let Some(value_count) = self.json_value_count.take() {
            let mut values =
                serde_json::Deserializer::from_str(self.rest).into_iter::<IgnoredAny>();
            match values.next() {
                Some(Ok(_)) => {
                    self.json_value_count = Some(value_count + 1);
                    let after = &self.rest[values.byte_offset()..];
                    return (values.byte_offset() + measure_json_separator(after), Syntax::Json);
                }
                // After at most one JSON value, kubectl reads the rest as YAML.
                Some(Err(error)) if value_count > 1 => {
                    return (self.rest.len(), Syntax::Invalid(self.convert_json_error(&error)));
                }
                Some(Err(_)) => {}
                None => self.rest = "",
            }
        }
        (measure_yaml_document(self.rest), Syntax::Yaml)
    }

    fn convert_json_error(&self, error: &serde_json::Error) -> Error {
        let lines = self.rest.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let position = self.position.advance(&self.rest[..self.rest.floor_char_boundary(offset)]);
        let description = error.to_string();
        let cause = description.split(" at line ").next().unwrap_or_default();
        Error::new(position, format!("invalid JSON: {cause}; the rest of the input was not read"))
    }
}

/// Returns the length of `text` before the next `---` line, or through the next `...` line.
fn measure_yaml_document(text: &str) -> usize {
    for newline in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()) {
        let rest = &text[newline + 1..];
        if rest.starts_with("---") {
            return newline + 1;
        } else if rest.strip_prefix("...").is_some_and(|it| it.starts_with([' ', '\t', '\r', '\n']))
        {
            return rest.find('\n').map_or(text.len(), |length| newline + length + 2);
        }
    }
    text.len()
}

/// Returns the length of the whitespace at the start of `text`, up to and including one newline.
fn measure_json_separator(text: &str) -> usize {
    let rest = text.trim_start_matches([' ', '\t', '\r']);
    text.len() - rest.strip_prefix('\n').unwrap_or(rest).len()
}

impl<'a> RawDocument<'a> {
    /// The document's text, including the `---` line before it.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The position of [`text`](Self::text) in the stream.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Returns a copy with an alias budget of its own, for parsing a second time.
    pub(super) fn with_new_budget(&self) -> Self {
        Self { budget: Arc::new(AliasBudget::new(MAX_BYTES)), ..self.clone() }
    }

    pub(super) fn parse_tree(&self) -> Result<(Node<'a>, DuplicateKeys), Error> {
        let parsed: SyntaxResult<_> = match &self.syntax {
            Syntax::Yaml => parse_yaml(self.text, &self.budget),
            Syntax::Json => parse_json(self.text, MAX_DEPTH),
            Syntax::Invalid(error) => return Err(error.clone()),
        };
        parsed
            .and_then(|mut root| normalize_tree(&mut root).map(|duplicates| (root, duplicates)))
            .map_err(|error| self.convert_syntax_error(*error))
    }

    pub(super) fn get_position(&self, offset: usize) -> Position {
        self.start.advance(&self.text[..self.text.floor_char_boundary(offset)])
    }

    /// Converts `offsets` to positions in one pass over the text.
    pub(super) fn get_positions(&self, offsets: &[usize]) -> Vec<Position> {
        let mut indexes = Vec::from_iter(0..offsets.len());
        indexes.sort_by_key(|&index| offsets[index]);
        let mut positions = vec![self.start; offsets.len()];
        let (mut position, mut previous_offset) = (self.start, 0);
        for index in indexes {
            position = position
                .advance(self.text.get(previous_offset..offsets[index]).unwrap_or_default());
            (positions[index], previous_offset) = (position, offsets[index]);
        }
        positions
    }

    fn convert_syntax_error(&self, SyntaxError { offset, message }: SyntaxError) -> Error {
        let position = self.get_position(offset);
        let line_count = position.line - self.start.line + 1;
        let nearby_lines = self.text.lines().take(line_count).skip(line_count.saturating_sub(3));
        match nearby_lines.filter_map(get_syntax_hint).last() {
            Some(hint) => {
                let cause = message.split(';').next().unwrap_or_default();
                Error::new(position, format!("{cause}; {hint}"))
            }
            None => Error::new(position, message),
        }
    }
}

/// Recognizes what pasted or unrendered text often contains, in a line near a syntax error.
fn get_syntax_hint(line: &str) -> Option<&'static str> {
    match line.trim_start_matches([' ', '\t']) {
        line if line.contains('\u{a0}') => Some("replace U+00A0 (no-break space) with U+0020"),
        line if line.starts_with("```") => Some("remove the Markdown fence"),
        line if line.starts_with("//") => Some("a comment starts with `#`, not with `//`"),
        line if line.starts_with("{{") || line.contains(" {{") => {
            Some("if this is a template, render it first")
        }
        _ => None,
    }
}
