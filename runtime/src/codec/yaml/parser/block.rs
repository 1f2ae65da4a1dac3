//! Collections that are structured by indentation.
//!
//! An `indent` is the column of the enclosing collection's keys or dashes, and -1 at the root.

use super::state::{Leaf, Parser, Properties, create_token_error};
use crate::codec::yaml::error::SyntaxResult;
use crate::codec::yaml::node::{Content, Entry, Key, Node};
use crate::codec::yaml::resolve::resolve_key;

impl<'a> Parser<'a, '_> {
    /// Parses any node. In a mapping, a sequence may start at the column `indent` itself.
    pub(super) fn parse_block_node(
        &mut self,
        indent: isize,
        is_in_mapping: bool,
    ) -> SyntaxResult<Node<'a>> {
        let (start, mut properties) = (self.scanner.offset, Properties::default());
        loop {
            self.scanner.skip_to_token()?;
            if !self.is_at_child(indent, is_in_mapping) {
                return self.create_leaf_node(Leaf::EMPTY, &properties, start);
            }
            if self.scanner.is_block_allowed
                && let Some(collection) = self.parse_block_collection(&properties)?
            {
                return Ok(collection);
            }
            let offset = self.scanner.offset;
            match self.scanner.peek() {
                b'&' | b'!' => self.scan_property(&mut properties)?,
                b'|' | b'>' => {
                    let leaf = Leaf::Delimited(self.scanner.scan_block_scalar(indent)?.into());
                    return self.create_leaf_node(leaf, &properties, offset);
                }
                _ => return self.parse_flow_content(&properties, indent),
            }
        }
    }

    /// Returns whether the next token is part of a node inside the collection at `indent`.
    #[inline]
    fn is_at_child(&self, indent: isize, is_in_mapping: bool) -> bool {
        let (scanner, column) = (&self.scanner, self.scanner.get_column());
        let may_be_unindented = || {
            matches!(scanner.peek(), b'|' | b'>')
                || (is_in_mapping && scanner.is_at_indicator(b'-'))
        };
        (column > indent || (column == indent && may_be_unindented()))
            && !scanner.is_at_document_end()
    }

    /// Returns whether the next token starts a line at the column `indent`.
    #[inline]
    fn is_at_sibling(&mut self, indent: isize) -> SyntaxResult<bool> {
        self.scanner.skip_to_token()?;
        let column = self.scanner.get_column();
        if column < indent || self.scanner.is_at_document_end() {
            Ok(false)
        } else if !self.scanner.is_block_allowed {
            Err(create_token_error(&self.scanner, "unexpected text after a complete value"))
        } else if column > indent {
            let message = "the indentation of this line matches no enclosing list or map";
            Err(create_token_error(&self.scanner, message))
        } else {
            Ok(true)
        }
    }

    /// Parses a sequence or a mapping, if one starts at the cursor.
    fn parse_block_collection(
        &mut self,
        properties: &Properties<'a>,
    ) -> SyntaxResult<Option<Node<'a>>> {
        let (offset, indent) = (self.scanner.offset, self.scanner.get_column());
        if self.scanner.is_at_indicator(b'-') {
            let parse = |parser: &mut Self| parser.parse_block_sequence(indent);
            return self.parse_collection(properties, offset, parse).map(Some);
        }
        let first_key = self.parse_implicit_key()?;
        if first_key.is_none() && !self.scanner.is_at_indicator(b'?') {
            return Ok(None);
        }
        let parse = |parser: &mut Self| parser.parse_block_mapping(indent, first_key);
        self.parse_collection(properties, offset, parse).map(Some)
    }

    fn parse_block_sequence(&mut self, indent: isize) -> SyntaxResult<Content<'a>> {
        let mut items = Vec::new();
        loop {
            items.push(self.parse_after_indicator(indent, false)?);
            if !self.is_at_sibling(indent)? || !self.scanner.is_at_indicator(b'-') {
                return Ok(Content::Sequence(items));
            }
        }
    }

    /// Parses the entries of a mapping. `key` is the first key, unless that follows `?`.
    fn parse_block_mapping(
        &mut self,
        indent: isize,
        mut key: Option<Key<'a>>,
    ) -> SyntaxResult<Content<'a>> {
        let mut entries = Vec::new();
        loop {
            entries.push(match key {
                Some(key) => Entry { key, value: self.parse_block_node(indent, true)? },
                None => self.parse_explicit_entry(indent)?,
            });
            if !self.is_at_sibling(indent)? {
                return Ok(Content::Mapping(entries));
            }
            key = self.parse_implicit_key()?;
        }
    }

    /// Parses `? key`, and `: value` if that follows.
    fn parse_explicit_entry(&mut self, indent: isize) -> SyntaxResult<Entry<'a>> {
        if !self.scanner.is_at_indicator(b'?') {
            let message =
                "expected a key followed by `: `, like the lines with the same indentation";
            return Err(create_token_error(&self.scanner, message));
        }
        let key = resolve_key(self.parse_after_indicator(indent, true)?)?;
        let value = match self.is_at_sibling(indent)? && self.scanner.is_at_indicator(b':') {
            true => self.parse_after_indicator(indent, true)?,
            false => Node { offset: key.offset, content: Content::Null },
        };
        Ok(Entry { key, value })
    }

    /// Parses the node after `-`, `?` or an explicit `:`, where a collection may start mid-line.
    fn parse_after_indicator(
        &mut self,
        indent: isize,
        is_in_mapping: bool,
    ) -> SyntaxResult<Node<'a>> {
        self.scanner.offset += 1;
        self.scanner.is_block_allowed = true;
        self.parse_block_node(indent, is_in_mapping)
    }

    /// Parses `key:` on one line. If there is none, the cursor does not move.
    fn parse_implicit_key(&mut self) -> SyntaxResult<Option<Key<'a>>> {
        let (start, mut properties) = (self.scanner, Properties::default());
        while matches!(self.scanner.peek(), b'&' | b'!') {
            self.scan_property(&mut properties)?;
            self.scanner.skip_inline_whitespace();
        }
        let leaf = match self.scanner.is_at_plain_scalar() {
            true => Some(Leaf::Plain(self.scanner.scan_plain_line().into())),
            false => {
                self.scan_quoted_or_alias()?.or((!properties.is_empty()).then_some(Leaf::EMPTY))
            }
        };
        self.scanner.skip_inline_whitespace();
        let Some(leaf) = leaf.filter(|_| self.is_at_implicit_value(start.offset)) else {
            self.scanner = start;
            return Ok(None);
        };
        self.scanner.offset += 1;
        self.scanner.is_block_allowed = false;
        resolve_key(self.create_leaf_node(leaf, &properties, start.offset)?).map(Some)
    }
}
