//! Lines, columns, whitespace, comments, anchor names and tags.

use crate::codec::yaml::error::{SyntaxError, SyntaxResult};

/// What [`Scanner::peek`] returns after the last byte. [`Scanner::new`] rejects it in the input.
pub(super) const END: u8 = 0;

/// The state is small, so the parser looks ahead by copying it.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub text: &'a str,
    pub offset: usize,
    pub line_offset: usize,
    /// Whether a block collection may start here. A tab is an error wherever one may.
    pub is_block_allowed: bool,
    pub is_in_flow: bool,
}

/// Returns whether YAML allows `character` without an escape.
pub fn is_printable(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='~' | '\u{85}' | '\u{a0}'..='\u{fffd}' | '\u{10000}'..)
}

fn check_characters(text: &str) -> SyntaxResult<()> {
    // This loop has no branch, so it compiles to vector code.
    let is_suspect = |byte: u8| {
        (byte < b' ') & (byte != b'\n') & (byte != b'\r') & (byte != b'\t')
            | (byte == 0x7F)
            | (byte == 0xC2)
            | (byte == 0xEF)
    };
    if text.bytes().fold(0, |found, byte| found | u8::from(is_suspect(byte))) == 0 {
        return Ok(());
    }
    match text.char_indices().find(|&(_, character)| !is_printable(character)) {
        None => Ok(()),
        Some((offset, '\0')) => Err(SyntaxError::new(
            offset,
            "the control character U+0000 is not allowed; if the input is UTF-16, save it as UTF-8",
        )),
        Some((offset, character)) => {
            let code = u32::from(character);
            let message = format!("the control character U+{code:04X} is not allowed");
            Err(SyntaxError::new(offset, &message))
        }
    }
}

impl<'a> Scanner<'a> {
    /// Fails if `text` contains a control character.
    pub fn new(text: &'a str) -> SyntaxResult<Self> {
        check_characters(text)?;
        Ok(Self { text, offset: 0, line_offset: 0, is_block_allowed: true, is_in_flow: false })
    }

    #[inline(always)]
    pub(super) fn get_byte(&self, offset: usize) -> u8 {
        let bytes = self.text.as_bytes();
        if offset < bytes.len() { bytes[offset] } else { END }
    }

    #[inline(always)]
    pub fn peek(&self) -> u8 {
        self.get_byte(self.offset)
    }

    /// The column from 0, in bytes. Only ASCII can precede a token whose column matters.
    #[inline(always)]
    pub fn get_column(&self) -> isize {
        (self.offset - self.line_offset) as isize
    }

    pub fn create_error(&self, message: &str) -> Box<SyntaxError> {
        SyntaxError::new(self.offset, message)
    }

    /// Returns the character that a line break at `offset` reads as, and its length in bytes.
    #[inline]
    pub(super) fn find_line_break(&self, offset: usize) -> Option<(char, usize)> {
        match self.get_byte(offset) {
            b'\n' => Some(('\n', 1)),
            b'\r' | 0xC2 | 0xE2 => match self.text.as_bytes()[offset..] {
                [b'\r', b'\n', ..] | [0xC2, 0x85, ..] => Some(('\n', 2)),
                // kubectl removes one CR from each line before it parses the document.
                [b'\r', b'\r', b'\n', ..] => Some(('\n', 3)),
                [b'\r', ..] => Some(('\n', 1)),
                [0xE2, 0x80, 0xA8, ..] => Some(('\u{2028}', 3)),
                [0xE2, 0x80, 0xA9, ..] => Some(('\u{2029}', 3)),
                _ => None,
            },
            _ => None,
        }
    }

    #[inline]
    pub(super) fn scan_line_break(&mut self) -> Option<char> {
        let (character, length) = self.find_line_break(self.offset)?;
        self.offset += length;
        self.line_offset = self.offset;
        Some(character)
    }

    /// Returns whether `offset` is at a space, a tab, a line break or the end.
    #[inline]
    pub(super) fn is_separator(&self, offset: usize) -> bool {
        matches!(self.get_byte(offset), b' ' | b'\t' | END)
            || self.find_line_break(offset).is_some()
    }

    /// Returns whether the next token is `-`, `?` or `:` as an indicator, not as part of a scalar.
    #[inline]
    pub fn is_at_indicator(&self, indicator: u8) -> bool {
        self.peek() == indicator
            && ((self.is_in_flow && indicator != b'-') || self.is_separator(self.offset + 1))
    }

    pub fn is_at_marker(&self, marker: &str) -> bool {
        self.offset == self.line_offset
            && self.text[self.offset..].starts_with(marker)
            && self.is_separator(self.offset + marker.len())
    }

    pub fn is_at_end(&self) -> bool {
        self.offset == self.text.len()
    }

    pub(super) fn is_at_document_marker(&self) -> bool {
        self.is_at_marker("---") || self.is_at_marker("...")
    }

    /// Returns whether the next token is the end, a document marker or a directive.
    #[inline]
    pub fn is_at_document_end(&self) -> bool {
        match self.peek() {
            END => true,
            b'%' => self.offset == self.line_offset,
            b'-' | b'.' => self.offset == self.line_offset && self.is_at_document_marker(),
            _ => false,
        }
    }

    #[inline]
    pub(super) fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) -> &'a str {
        let (start, bytes) = (self.offset, self.text.as_bytes());
        let mut end = start;
        while end < bytes.len() && is_skipped(bytes[end]) {
            end += 1;
        }
        self.offset = end;
        self.text.get(start..end).unwrap_or_default()
    }

    #[inline]
    pub(super) fn skip_spaces(&mut self) {
        while self.peek() == b' ' {
            self.offset += 1;
        }
    }

    #[inline]
    pub fn skip_inline_whitespace(&mut self) {
        while matches!(self.peek(), b' ' | b'\t') {
            self.offset += 1;
        }
    }

    /// Advances to the next line break, and returns the text before it.
    pub fn scan_rest_of_line(&mut self) -> &'a str {
        let rest = &self.text[self.offset..];
        let mut line =
            &rest[..memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len())];
        if !line.is_ascii() {
            line = line.split(['\u{85}', '\u{2028}', '\u{2029}']).next().unwrap_or(line);
        }
        self.offset += line.len();
        line
    }

    /// Skips whitespace and comments.
    #[inline]
    pub fn skip_to_token(&mut self) -> SyntaxResult<()> {
        loop {
            self.skip_spaces();
            match self.peek() {
                b'#' => drop(self.scan_rest_of_line()),
                b'\t' if self.is_block_allowed && !self.is_in_flow => {
                    return Err(self.create_tab_error());
                }
                b'\t' => self.offset += 1,
                _ if self.scan_line_break().is_some() => self.is_block_allowed = true,
                _ => return Ok(()),
            }
        }
    }

    pub(super) fn create_tab_error(&self) -> Box<SyntaxError> {
        self.create_error("a tab cannot be used as indentation; replace it with spaces")
    }

    /// Scans the name after `&` or `*`.
    pub fn scan_anchor_name(&mut self) -> SyntaxResult<&'a str> {
        self.offset += 1;
        let name = self.skip_while(is_name_byte);
        if name.is_empty()
            || !(self.is_separator(self.offset) || b"?:,]}%@`".contains(&self.peek()))
        {
            return Err(self.create_error(
                "an anchor name consists of letters, digits, `_` and `-`; \
                 put a string that starts with `*` or `&` in quotes",
            ));
        }
        Ok(name)
    }

    /// Scans a tag, and returns it with its leading `!`.
    pub fn scan_tag(&mut self) -> SyntaxResult<&'a str> {
        let start = self.offset;
        let is_verbatim = self.get_byte(start + 1) == b'<';
        self.offset += 1 + usize::from(is_verbatim);
        let name =
            self.skip_while(|byte| is_name_byte(byte) || b";/?:@&=+$,.!~*'()[]%".contains(&byte));
        let is_valid = match name.split_once('!') {
            _ if is_verbatim => !name.is_empty() && self.peek() == b'>',
            Some(("", suffix)) => !suffix.is_empty(),
            // A named handle would need a `%TAG` directive.
            Some((handle, _)) => !handle.bytes().all(is_name_byte),
            None => true,
        };
        self.offset += usize::from(is_verbatim && is_valid);
        if !is_valid || !self.is_separator(self.offset) {
            let message = "invalid tag; put a string that starts with `!` in quotes";
            return Err(SyntaxError::new(start, message));
        }
        Ok(&self.text[start..self.offset])
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}
