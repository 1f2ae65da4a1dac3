//! Plain, single-quoted and double-quoted scalars.

use std::borrow::Cow;

use super::cursor::{END, Scanner};
use crate::codec::yaml::error::{SyntaxError, SyntaxResult};

/// The bytes at which a line of a plain scalar might end.
static MAY_END_PLAIN: [bool; 256] = {
    let (mut table, bytes, mut index) = ([false; 256], b"\0\n\r:#,?[]{}\xC2\xE2", 0);
    while index < bytes.len() {
        table[bytes[index] as usize] = true;
        index += 1;
    }
    table
};

/// The number of bytes that are scanned one by one before whole chunks of this size are skipped.
const CHUNK_SIZE: usize = 64;

/// Returns the length of the leading chunks that have only base64 digits, as most long plain
/// scalars do. The test of a chunk has no branch, so it compiles to vector code.
#[inline(never)]
fn measure_base64_chunks(bytes: &[u8]) -> usize {
    // The ranges are the letters in either case, and `/` to `9`. `MAY_END_PLAIN` has none of them.
    let is_non_digit = |byte: u8| {
        ((byte | 0x20).wrapping_sub(b'a') >= 26) & (byte.wrapping_sub(b'/') >= 11) & (byte != b'+')
    };
    let has_only_digits = |chunk: &&[u8]| {
        chunk.iter().fold(0, |found, byte| found | u8::from(is_non_digit(*byte))) == 0
    };
    bytes.chunks(CHUNK_SIZE).take_while(has_only_digits).map(<[u8]>::len).sum()
}

impl<'a> Scanner<'a> {
    #[inline]
    pub fn is_at_plain_scalar(&self) -> bool {
        match self.peek() {
            indicator @ (b'-' | b'?' | b':') => !self.is_at_indicator(indicator),
            END | b',' | b'[' | b']' | b'{' | b'}' | b'#' | b'&' | b'*' | b'!' | b'|' | b'>'
            | b'\'' | b'"' | b'%' | b'@' | b'`' => false,
            _ => true,
        }
    }

    /// Scans what the current line has of a plain scalar, and returns it without trailing spaces.
    #[inline]
    pub fn scan_plain_line(&mut self) -> &'a str {
        let (bytes, start) = (self.text.as_bytes(), self.offset);
        let mut end = start;
        loop {
            let limit = bytes.len().min(end + CHUNK_SIZE);
            while end < limit && !MAY_END_PLAIN[bytes[end] as usize] {
                end += 1;
            }
            if end == limit && end < bytes.len() {
                end += measure_base64_chunks(&bytes[end..]);
                continue;
            }
            let is_end = match self.get_byte(end) {
                END | b'\n' | b'\r' => true,
                b':' => self.is_separator(end + 1),
                b'#' => end == start || matches!(bytes[end - 1], b' ' | b'\t'),
                0xC2 | 0xE2 => self.find_line_break(end).is_some(),
                _ => self.is_in_flow,
            };
            if is_end {
                break;
            }
            end += 1;
        }
        self.offset = end;
        while end > start && matches!(bytes[end - 1], b' ' | b'\t') {
            end -= 1;
        }
        &self.text[start..end]
    }

    /// Scans a plain scalar, which continues on lines that are indented by more than `indent`.
    #[inline]
    pub fn scan_plain_scalar(&mut self, indent: isize) -> SyntaxResult<Cow<'a, str>> {
        let mut scalar = Cow::Borrowed(self.scan_plain_line());
        loop {
            let before_breaks = *self;
            self.is_block_allowed = false;
            while self.scan_line_break().is_some() {
                self.is_block_allowed = true;
                self.skip_spaces();
                if self.peek() == b'\t' && self.get_column() <= indent {
                    return Err(self.create_tab_error());
                }
                self.skip_inline_whitespace();
            }
            let is_indented = self.is_in_flow || self.get_column() > indent;
            if !self.is_block_allowed || !is_indented || self.is_at_document_marker() {
                return Ok(scalar);
            }
            let line = self.scan_plain_line();
            if line.is_empty() {
                return Ok(scalar);
            }
            { before_breaks }.fold_line_breaks(scalar.to_mut());
            scalar.to_mut().push_str(line);
        }
    }

    /// Scans consecutive line breaks. A single one becomes a space; of several, the first is dropped.
    fn fold_line_breaks(&mut self, output: &mut String) {
        let original_length = output.len();
        output.extend(self.scan_line_break().filter(|&first| first != '\n'));
        self.copy_empty_lines(output);
        if output.len() == original_length {
            output.push(' ');
        }
    }

    fn copy_empty_lines(&mut self, output: &mut String) {
        self.skip_inline_whitespace();
        while let Some(line_break) = self.scan_line_break() {
            output.push(line_break);
            self.skip_inline_whitespace();
        }
    }

    pub fn scan_quoted_scalar(&mut self) -> SyntaxResult<Cow<'a, str>> {
        let (start, quote) = (self.offset, self.peek());
        let escape = if quote == b'"' { b'\\' } else { quote };
        self.offset += 1;
        self.is_block_allowed = false;
        let mut scalar = String::new();
        loop {
            let run = self.skip_while(|byte| {
                byte != quote && byte != escape && !matches!(byte, b'\n' | b'\r' | 0xC2 | 0xE2)
            });
            let byte = self.peek();
            if byte == b'\'' && self.get_byte(self.offset + 1) == b'\'' {
                scalar.extend([run, "'"]);
                self.offset += 2;
            } else if byte == quote {
                self.offset += 1;
                return Ok(if scalar.is_empty() { run.into() } else { (scalar + run).into() });
            } else if byte == escape {
                scalar.push_str(run);
                self.scan_escape(&mut scalar)?;
            } else if self.find_line_break(self.offset).is_some() {
                scalar.push_str(run.trim_end_matches([' ', '\t']));
                self.fold_line_breaks(&mut scalar);
            } else if let Some(character) = self.text[self.offset..].chars().next() {
                scalar.push_str(run);
                scalar.push(character);
                self.offset += character.len_utf8();
            }
            if self.is_at_end() || self.is_at_document_marker() {
                return Err(SyntaxError::new(start, "this quote is not closed"));
            }
        }
    }

    fn scan_escape(&mut self, output: &mut String) -> SyntaxResult<()> {
        let start = self.offset;
        self.offset += 1;
        if self.scan_line_break().is_some() {
            self.copy_empty_lines(output);
            return Ok(());
        }
        let character = match self.peek() {
            b'x' => self.scan_hex_escape(2),
            b'u' => self.scan_hex_escape(4),
            b'U' => self.scan_hex_escape(8),
            letter => decode_escape(letter),
        };
        let message = "invalid escape sequence; write a backslash as `\\\\`, or use single quotes";
        output.push(character.ok_or_else(|| SyntaxError::new(start, message))?);
        self.offset += 1;
        Ok(())
    }

    /// Advances to the last of the digits after the current byte.
    fn scan_hex_escape(&mut self, digit_count: usize) -> Option<char> {
        let digits = self.text.get(self.offset + 1..=self.offset + digit_count)?;
        self.offset += digit_count;
        char::from_u32(u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?)
    }
}

fn decode_escape(letter: u8) -> Option<char> {
    Some(match letter {
        b'0' => '\0',
        b'a' => '\u{7}',
        b'b' => '\u{8}',
        b't' => '\t',
        b'n' => '\n',
        b'v' => '\u{b}',
        b'f' => '\u{c}',
        b'r' => '\r',
        b'e' => '\u{1b}',
        b'N' => '\u{85}',
        b'_' => '\u{a0}',
        b'L' => '\u{2028}',
        b'P' => '\u{2029}',
        b'\t' | b' ' | b'"' | b'\'' | b'\\' | b'/' => letter.into(),
        _ => return None,
    })
}
