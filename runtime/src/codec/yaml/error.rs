//! Errors and their positions.

use std::fmt;

use super::limits::{MAX_BYTES, MAX_DEPTH};

/// A location in the input. Both numbers start at 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column, in characters.
    pub column: usize,
}

impl Position {
    /// The start of the input.
    pub const START: Self = Self { line: 1, column: 1 };

    /// Returns the position after `text`, which starts at `self`. LF, CRLF and CR end a line.
    pub(super) fn advance(self, text: &str) -> Self {
        let bytes = text.as_bytes();
        let Some(last_break) = memchr::memrchr2(b'\n', b'\r', bytes) else {
            return Self { column: self.column + text.chars().count(), ..self };
        };
        let lone_return_count = memchr::memchr_iter(b'\r', bytes)
            .filter(|index| !matches!(bytes[index + 1..], [b'\n', ..] | [b'\r', b'\n', ..]))
            .count();
        Self {
            line: self.line + memchr::memchr_iter(b'\n', bytes).count() + lone_return_count,
            column: 1 + text[last_break + 1..].chars().count(),
        }
    }
}

/// The reason that YAML could not be read.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The location of the error.
    pub position: Position,
    /// The description. It starts with a path if the syntax was valid.
    pub message: String,
}

impl Error {
    pub(super) fn new(position: Position, message: impl Into<String>) -> Self {
        Self { position, message: message.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.position.line, self.position.column, self.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// An error at a byte offset in the text of one document.
pub(super) struct SyntaxError {
    pub(super) offset: usize,
    pub(super) message: String,
}

pub(super) type SyntaxResult<T> = Result<T, Box<SyntaxError>>;

impl SyntaxError {
    #[cold]
    pub(super) fn new(offset: usize, message: &str) -> Box<Self> {
        Box::new(Self { offset, message: message.to_owned() })
    }

    pub(super) fn from_depth_limit(offset: usize) -> Box<Self> {
        Self::new(offset, &format!("nested deeper than {MAX_DEPTH} levels"))
    }
}

pub(super) fn describe_size_limit() -> String {
    format!("the input is longer than {} MiB", MAX_BYTES >> 20)
}
