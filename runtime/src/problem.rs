//! What a check found, and where.

use std::fmt;

use crate::path::Path;
use crate::shape::{Shape, Variant};

/// The advice for a number or a boolean where a string is expected.
pub(crate) const QUOTING_HELP: &str = "put it in quotes";

/// One thing that is wrong with a value.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Problem {
    /// Where it is.
    pub path: Path,
    /// What it is.
    pub kind: ProblemKind,
    /// Advice on how to correct it, or an empty string.
    pub help: String,
    /// Whether the server accepts the value regardless, which makes the problem a warning.
    pub is_accepted_by_server: bool,
}

impl Problem {
    /// A problem that the server rejects.
    pub fn new(path: Path, kind: ProblemKind) -> Self {
        Self { path, kind, help: String::new(), is_accepted_by_server: false }
    }

    /// Replaces the advice.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Whether the server rejects the value, accepts it, or may do either.
    pub fn get_severity(&self) -> Severity {
        match self.kind {
            ProblemKind::NotChecked(_) => Severity::NotChecked,
            _ if self.is_accepted_by_server => Severity::Warning,
            _ => Severity::Error,
        }
    }

    /// A problem that only a message describes.
    pub fn invalid(path: Path, message: impl Into<String>) -> Self {
        Self::new(path, ProblemKind::Invalid(message.into()))
    }

    /// serde's errors have only a message, to which the decoder may append [`QUOTING_HELP`].
    pub(crate) fn from_decode_error(path: Path, error: &serde_json::Error) -> Self {
        let text = error.to_string();
        match text.strip_suffix(QUOTING_HELP).and_then(|message| message.strip_suffix("; ")) {
            Some(message) => Self::invalid(path, message).with_help(QUOTING_HELP),
            None => Self::invalid(path, text),
        }
    }

    #[cfg(feature = "builders")]
    pub(crate) fn from_builder(path: Path, message: impl Into<String>) -> Self {
        Self::new(path, ProblemKind::BuilderError(message.into()))
    }
}

/// What a [`Problem`] means for the server's response.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The server rejects the value.
    Error,
    /// The server accepts the value.
    Warning,
    /// A rule could not be evaluated, so the response is unknown.
    NotChecked,
}

/// The kinds of [`Problem`]. None contains the value of a sensitive field.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum ProblemKind {
    /// A required field is not set.
    Missing,
    /// The struct has no such field.
    UnknownField(&'static Shape),
    /// The enum has no such value.
    UnknownValue(String, &'static [Variant]),
    /// The release does not support the kind, the field or the enum value.
    NotInRelease(String),
    /// An item of a keyed list does not set this field of its key.
    MissingKey,
    /// An item of a keyed list or a set has the same key as the item at this index.
    DuplicateKey(usize),
    /// A builder was asked for something that it could not do, such as to edit a missing item.
    BuilderError(String),
    /// The value violates a rule that is in the server's code or in CEL, not in a schema keyword.
    ServerRule(String),
    /// A rule could not be evaluated, for example because it exceeds a cost budget.
    NotChecked(String),
    /// Anything else, such as a value of the wrong type.
    Invalid(String),
}

impl fmt::Display for ProblemKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ProblemKind::Missing => f.write_str("required field is not set"),
            ProblemKind::UnknownField(_) => f.write_str("unknown field"),
            ProblemKind::UnknownValue(value, _) => write!(f, "unknown value {value:?}"),
            ProblemKind::MissingKey => {
                f.write_str("the list is keyed by this field, so it must be set")
            }
            ProblemKind::DuplicateKey(first) => write!(f, "has the same key as item {first}"),
            ProblemKind::NotInRelease(text)
            | ProblemKind::BuilderError(text)
            | ProblemKind::ServerRule(text)
            | ProblemKind::NotChecked(text)
            | ProblemKind::Invalid(text) => f.write_str(text),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.0.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        self.kind.fmt(f)?;
        // The message of `Invalid` alone does not say what to change.
        let shows_help = !self.help.is_empty() && matches!(self.kind, ProblemKind::Invalid(_));
        if shows_help { write!(f, "; {}", self.help) } else { Ok(()) }
    }
}

impl std::error::Error for Problem {}

/// Every problem of a value, one to a line when printed. It is never empty.
#[derive(Clone)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// An error if there is any problem.
    #[doc(hidden)]
    pub fn into_result(problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self(problems)) }
    }
}

impl From<Problem> for Problems {
    #[inline]
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl From<serde_json::Error> for Problems {
    #[inline]
    fn from(error: serde_json::Error) -> Self {
        Problem::invalid(Path::default(), error.to_string()).into()
    }
}

impl std::ops::Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl IntoIterator for Problems {
    type Item = Problem;
    type IntoIter = std::vec::IntoIter<Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Problems {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

// `main` and `unwrap` print errors with Debug, where the messages read better than the structs.
impl fmt::Debug for Problems {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Problems {}
