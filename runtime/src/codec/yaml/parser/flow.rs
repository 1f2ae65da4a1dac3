//! Collections in brackets, and the scalars that are allowed inside them.
//!
//! Indentation has no meaning in brackets. `indent` is that of the enclosing block collection,
//! which still decides where a tab is allowed.

use super::state::{Leaf, Parser, Properties, create_token_error};
use crate::codec::yaml::error::{SyntaxError, SyntaxResult};
use crate::codec::yaml::node::{Content, Entry, Node};
use crate::codec::yaml::resolve::resolve_key;

impl<'a> Parser<'a, '_> {
    /// Parses a scalar, an alias or a collection in brackets, whose properties have been scanned.
    #[inline]
    pub(super) fn parse_flow_content(
        &mut self,
        properties: &Properties<'a>,
        indent: isize,
    ) -> SyntaxResult<Node<'a>> {
        let offset = self.scanner.offset;
        let leaf = match self.scanner.peek() {
            b'[' | b'{' => return self.parse_flow_collection(properties, indent),
            _ if self.scanner.is_at_plain_scalar() => {
                Leaf::Plain(self.scanner.scan_plain_scalar(indent)?)
            }
            b'-' => {
                let message =
                    "a list item cannot start here; put it on a new line, or put `-` in quotes";
                return Err(self.scanner.create_error(message));
            }
            _ => match self.scan_quoted_or_alias()? {
                Some(leaf) => leaf,
                None if self.scanner.is_in_flow && !properties.is_empty() => Leaf::EMPTY,
                None => return Err(create_token_error(&self.scanner, "expected a value")),
            },
        };
        self.create_leaf_node(leaf, properties, offset)
    }

    fn parse_flow_collection(
        &mut self,
        properties: &Properties<'a>,
        indent: isize,
    ) -> SyntaxResult<Node<'a>> {
        self.parse_collection(properties, self.scanner.offset, |parser| {
            match parser.scanner.peek() {
                b'[' => parser
                    .parse_flow_items(b']', indent, Self::parse_sequence_item)
                    .map(Content::Sequence),
                _ => parser
                    .parse_flow_items(b'}', indent, Self::parse_mapping_entry)
                    .map(Content::Mapping),
            }
        })
    }

    /// Parses from an opening bracket to `closing_bracket`.
    fn parse_flow_items<T>(
        &mut self,
        closing_bracket: u8,
        indent: isize,
        parse_item: fn(&mut Self, isize) -> SyntaxResult<T>,
    ) -> SyntaxResult<Vec<T>> {
        let (start, mut items) = (self.scanner.offset, Vec::new());
        let was_in_flow = std::mem::replace(&mut self.scanner.is_in_flow, true);
        loop {
            // This skips the opening bracket or a comma.
            self.scanner.offset += 1;
            self.scanner.skip_to_token()?;
            if self.scanner.peek() != closing_bracket && !self.scanner.is_at_document_end() {
                items.push(parse_item(self, indent)?);
            }
            match self.scanner.peek() {
                b',' => {}
                byte if byte == closing_bracket => break,
                _ if self.scanner.is_at_document_end() => {
                    return Err(SyntaxError::new(start, "this bracket is not closed"));
                }
                _ => {
                    let message = format!("expected `,` or `{}`", char::from(closing_bracket));
                    return Err(self.scanner.create_error(&message));
                }
            }
        }
        self.scanner.offset += 1;
        self.scanner.is_in_flow = was_in_flow;
        self.scanner.is_block_allowed = false;
        Ok(items)
    }

    /// Parses a node with its properties, and skips the whitespace after it.
    fn parse_flow_node(&mut self, indent: isize) -> SyntaxResult<Node<'a>> {
        let mut properties = Properties::default();
        while matches!(self.scanner.peek(), b'&' | b'!') {
            self.scan_property(&mut properties)?;
            self.scanner.skip_to_token()?;
        }
        if self.scanner.is_at_document_end() {
            return Err(self.scanner.create_error("the document ends inside brackets"));
        }
        let node = self.parse_flow_content(&properties, indent)?;
        self.scanner.skip_to_token()?;
        Ok(node)
    }

    /// Parses an item, which may be a mapping of one entry without braces.
    fn parse_sequence_item(&mut self, indent: isize) -> SyntaxResult<Node<'a>> {
        let offset = self.scanner.offset;
        let entry = if self.scanner.peek() == b'?' {
            self.parse_nested(|parser| parser.parse_mapping_entry(indent))?
        } else {
            let node = self.parse_flow_node(indent)?;
            if !self.is_at_implicit_value(offset) {
                return Ok(node);
            }
            let key = resolve_key(node)?;
            Entry { key, value: self.parse_nested(|parser| parser.parse_flow_value(indent))? }
        };
        Ok(Node { offset, content: Content::Mapping(vec![entry]) })
    }

    fn parse_mapping_entry(&mut self, indent: isize) -> SyntaxResult<Entry<'a>> {
        let (start, is_explicit) = (self.scanner.offset, self.scanner.peek() == b'?');
        if is_explicit {
            self.scanner.offset += 1;
            self.scanner.skip_to_token()?;
        }
        let key = resolve_key(self.parse_flow_node(indent)?)?;
        let value =
            if self.is_at_implicit_value(start) || (is_explicit && self.scanner.peek() == b':') {
                self.parse_flow_value(indent)?
            } else {
                Node { offset: start, content: Content::Null }
            };
        Ok(Entry { key, value })
    }

    /// Parses the `:` at the cursor and the value after it, which may be empty.
    fn parse_flow_value(&mut self, indent: isize) -> SyntaxResult<Node<'a>> {
        let offset = self.scanner.offset;
        self.scanner.offset += 1;
        self.scanner.skip_to_token()?;
        match self.scanner.peek() {
            b',' | b']' | b'}' => Ok(Node { offset, content: Content::Null }),
            _ => self.parse_flow_node(indent),
        }
    }
}
