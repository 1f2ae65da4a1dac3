//! Errors with a location in an input.

use std::fmt;

use kubesmith_runtime::Path;
use kubesmith_runtime::yaml::Position;

/// The result of any step of the generator.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An error, with its file, line and path in the document where those are known.
///
/// `Debug` prints the same text as `Display`, so `main` and tests can return it.
#[derive(Clone)]
pub struct Error {
    /// The description, without the location.
    pub message: String,
    /// The path in the document.
    #[doc(hidden)]
    pub path: Path,
    /// The name of the file.
    pub file: Option<String>,
    /// The line and column in the file.
    #[doc(hidden)]
    pub position: Option<Position>,
}

#[doc(hidden)]
impl Error {
    /// Creates an error without a location.
    pub fn new(message: impl Into<String>) -> Self {
        Self::with_path(Path::default(), message)
    }

    /// Creates an error at `path` in a document.
    pub fn with_path(path: Path, message: impl Into<String>) -> Self {
        Self { message: message.into(), path, file: None, position: None }
    }

    /// Creates an error about the whole of `file`, such as an I/O error.
    pub fn with_file(file: impl fmt::Display, error: &dyn fmt::Display) -> Self {
        Self { file: Some(file.to_string()), ..Self::new(error.to_string()) }
    }

    /// Prepends `parent`, the path of the enclosing value, to the error's path.
    #[must_use]
    pub fn prefix_path(self, parent: &Path) -> Self {
        Self { path: parent.join(&self.path), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.0.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.message)?;
        if let Some(file) = &self.file {
            write!(f, "\n  --> {file}")?;
        }
        self.position.map_or(Ok(()), |position| write!(f, ":{}:{}", position.line, position.column))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
