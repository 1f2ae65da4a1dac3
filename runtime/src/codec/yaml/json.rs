//! Builds the syntax tree of JSON that serde_json has already validated or written.
//!
//! Unlike a `serde_json::Value`, the tree has offsets and repeated keys, and borrows its strings.

use std::borrow::Cow;

use super::error::{SyntaxError, SyntaxResult};
use super::node::{Content, Entry, Key, Node};

/// Parses one JSON value. If `text` is not valid JSON, the result is unspecified.
pub(super) fn parse_json(text: &str, max_depth: usize) -> SyntaxResult<Node<'_>> {
    JsonParser { text, offset: 0 }.parse_value(max_depth)
}

/// Returns the number at the start of `text`.
pub(super) fn get_number_prefix(text: &str) -> &str {
    let is_in_number = |byte: &u8| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E');
    &text[..text.bytes().take_while(is_in_number).count()]
}

struct JsonParser<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> JsonParser<'a> {
    /// Skips whitespace, commas and colons, and returns the next byte.
    #[inline]
    fn skip_to_token(&mut self) -> Option<u8> {
        let bytes = self.text.as_bytes();
        while self.offset < bytes.len() {
            match bytes[self.offset] {
                b' ' | b'\n' | b'\r' | b'\t' | b',' | b':' => self.offset += 1,
                byte => return Some(byte),
            }
        }
        None
    }

    fn parse_value(&mut self, remaining_depth: usize) -> SyntaxResult<Node<'a>> {
        let (first_byte, offset) = (self.skip_to_token(), self.offset);
        let content = match first_byte {
            Some(b'"') => Content::String(self.parse_string()),
            Some(b'[' | b'{') if remaining_depth == 0 => {
                return Err(SyntaxError::from_depth_limit(offset));
            }
            Some(b'[') => Content::Sequence(
                self.parse_items(|parser| parser.parse_value(remaining_depth - 1))?,
            ),
            Some(b'{') => Content::Mapping(self.parse_items(|parser| {
                let key =
                    Key { offset: parser.offset, text: parser.parse_string(), is_merge: false };
                Ok(Entry { key, value: parser.parse_value(remaining_depth - 1)? })
            })?),
            Some(b't') => self.skip_keyword("true", Content::Bool(true)),
            Some(b'f') => self.skip_keyword("false", Content::Bool(false)),
            Some(b'n') => self.skip_keyword("null", Content::Null),
            _ => self
                .parse_number()
                .ok_or_else(|| SyntaxError::new(offset, "the number is out of range"))?,
        };
        Ok(Node { offset, content })
    }

    #[inline]
    fn parse_items<T>(
        &mut self,
        parse_item: impl Fn(&mut Self) -> SyntaxResult<T>,
    ) -> SyntaxResult<Vec<T>> {
        let mut items = Vec::new();
        self.offset += 1;
        while !matches!(self.skip_to_token(), Some(b']' | b'}') | None) {
            items.push(parse_item(self)?);
        }
        self.offset += 1;
        Ok(items)
    }

    fn skip_keyword(&mut self, keyword: &str, content: Content<'a>) -> Content<'a> {
        self.offset += keyword.len();
        content
    }

    fn parse_number(&mut self) -> Option<Content<'a>> {
        let number = get_number_prefix(self.text.get(self.offset..)?);
        self.offset += number.len();
        let integer = number
            .parse()
            .map(Content::Integer)
            .or_else(|_| number.parse().map(Content::LargeInteger));
        integer.ok().or_else(|| {
            number.parse().ok().filter(|value: &f64| value.is_finite()).map(Content::Float)
        })
    }

    #[inline]
    fn parse_string(&mut self) -> Cow<'a, str> {
        let mut unescaped = String::new();
        self.offset += 1;
        loop {
            let rest = self.text.get(self.offset..).unwrap_or_default();
            let length = memchr::memchr2(b'"', b'\\', rest.as_bytes()).unwrap_or(rest.len());
            let (run, rest) = rest.split_at(length);
            self.offset += length + 1;
            if !rest.starts_with('\\') {
                return if unescaped.is_empty() { run.into() } else { (unescaped + run).into() };
            }
            let (character, escape_length) = decode_escape(rest);
            unescaped.push_str(run);
            unescaped.push(character);
            self.offset += escape_length - 1;
        }
    }
}

/// Decodes the escape at the start of `text`, and returns its length in bytes too.
fn decode_escape(text: &str) -> (char, usize) {
    const UNIT_LENGTH: usize = "\\u0000".len();
    let character = match text.as_bytes().get(1) {
        Some(b'n') => '\n',
        Some(b't') => '\t',
        Some(b'r') => '\r',
        Some(b'b') => '\u{8}',
        Some(b'f') => '\u{c}',
        Some(b'u') | None => {
            let units = [0, UNIT_LENGTH].into_iter().map_while(|start| {
                u16::from_str_radix(text.get(start..start + UNIT_LENGTH)?.strip_prefix("\\u")?, 16)
                    .ok()
            });
            // Go replaces an unpaired surrogate.
            let decoded = char::decode_utf16(units).next().and_then(Result::ok);
            let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
            return (character, character.len_utf16() * UNIT_LENGTH);
        }
        Some(&other) => other.into(),
    };
    (character, 2)
}
