//! Literal (`|`) and folded (`>`) scalars.

use super::cursor::Scanner;
use crate::codec::yaml::error::SyntaxResult;

/// Which of the line breaks after the last line belong to the value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Chomping {
    Strip,
    Clip,
    Keep,
}

impl Scanner<'_> {
    /// Scans a block scalar of a collection that is indented by `parent_indent`.
    pub fn scan_block_scalar(&mut self, parent_indent: isize) -> SyntaxResult<String> {
        let is_folded = self.peek() == b'>';
        let (chomping, increment) = self.scan_block_header()?;
        let mut scalar = String::new();
        let explicit_indent = increment.map(|increment| parent_indent.max(0) + increment);
        let widest_column = self.scan_empty_lines(explicit_indent, &mut scalar)?;
        let indent = explicit_indent.unwrap_or(widest_column.max(parent_indent + 1).max(1));

        // The lengths of `scalar` before and after the line break of its last line of content.
        let (mut content_length, mut clipped_length) = (0, 0);
        let mut can_fold = false;
        while self.get_column() == indent && !self.is_at_end() {
            let is_foldable = is_folded && !matches!(self.peek(), b' ' | b'\t');
            if can_fold && is_foldable {
                let replacement = if scalar.len() == clipped_length { " " } else { "" };
                scalar.replace_range(content_length..clipped_length, replacement);
            }
            scalar.push_str(self.scan_rest_of_line());
            content_length = scalar.len();
            let line_break = self.scan_line_end();
            scalar.extend(line_break);
            clipped_length = scalar.len();
            can_fold = is_foldable && line_break == Some('\n');
            self.scan_empty_lines(Some(indent), &mut scalar)?;
        }
        match chomping {
            Chomping::Strip => scalar.truncate(content_length),
            Chomping::Clip => scalar.truncate(clipped_length),
            Chomping::Keep => {}
        }
        self.is_block_allowed = true;
        Ok(scalar)
    }

    /// Scans the first line. Returns the chomping and the indentation indicator.
    fn scan_block_header(&mut self) -> SyntaxResult<(Chomping, Option<isize>)> {
        let (mut chomping, mut increment) = (Chomping::Clip, None);
        loop {
            self.offset += 1;
            match self.peek() {
                b'-' if chomping == Chomping::Clip => chomping = Chomping::Strip,
                b'+' if chomping == Chomping::Clip => chomping = Chomping::Keep,
                digit @ b'1'..=b'9' if increment.is_none() => {
                    increment = Some((digit - b'0').into())
                }
                _ => break,
            }
        }
        self.skip_inline_whitespace();
        if self.peek() == b'#' {
            self.scan_rest_of_line();
        }
        match self.scan_line_end() {
            Some(_) => Ok((chomping, increment)),
            None => Err(self.create_error(
                "expected a line break after `|` or `>`; put a string that starts with either in quotes",
            )),
        }
    }

    /// Scans a line break. kubectl adds one to a last line that has none.
    fn scan_line_end(&mut self) -> Option<char> {
        if self.is_at_end() && self.offset > self.line_offset {
            self.line_offset = self.offset;
            return Some('\n');
        }
        self.scan_line_break()
    }

    /// Scans empty lines and the indentation of the next line. Returns the greatest column reached.
    fn scan_empty_lines(
        &mut self,
        indent: Option<isize>,
        output: &mut String,
    ) -> SyntaxResult<isize> {
        let (indent, mut widest_column) = (indent.unwrap_or(isize::MAX), 0);
        loop {
            while self.peek() == b' ' && self.get_column() < indent {
                self.offset += 1;
            }
            widest_column = widest_column.max(self.get_column());
            if self.peek() == b'\t' && self.get_column() < indent {
                return Err(self.create_tab_error());
            }
            match self.scan_line_end() {
                Some(line_break) => output.push(line_break),
                None => return Ok(widest_column),
            }
        }
    }
}
