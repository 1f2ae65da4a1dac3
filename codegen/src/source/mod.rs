//! Finds and reads input files.

mod walk;

use std::io::Read;
use std::path::Path;

use kubesmith_runtime::yaml;

use crate::{Error, Result};

pub use walk::{DirectoryListing, WalkMode, find_data_files, walk_data_files};

/// The text of one input.
pub struct Source {
    /// The name that messages show.
    pub name: String,
    /// The text.
    pub text: String,
}

impl Source {
    /// Reads the file at `path`.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be opened, and as [`Self::from_reader`] does.
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        Self::from_reader(
            &name,
            std::fs::File::open(path).map_err(|error| Error::with_file(&name, &error))?,
        )
    }

    /// Reads the file at `path`, or every YAML and JSON file under that directory.
    ///
    /// # Errors
    ///
    /// Fails as [`find_data_files`] and [`Self::read`] do.
    pub fn read_all(path: &Path) -> Result<Vec<Self>> {
        find_data_files(path, WalkMode::Schemas)?.iter().map(|file| Self::read(file)).collect()
    }

    /// Reads UTF-8 or UTF-16 text, and stops at the first byte past the size limit.
    ///
    /// # Errors
    ///
    /// Fails on an I/O error, an invalid encoding, or text that exceeds the limit.
    pub fn from_reader(name: &str, reader: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        let result = reader.take(yaml::MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        result.map_err(|error| Error::with_file(name, &error))?;
        let mut source = Self { name: name.to_owned(), text: String::new() };
        source.text = yaml::decode_text(bytes).map_err(|error| source.syntax_error(error))?;
        Ok(source)
    }

    /// Adds this file's name to `error`, and the position of its path in the given document.
    pub fn locate(&self, document_index: usize, error: Error) -> Error {
        let document = yaml::documents(&self.text).nth(document_index).and_then(Result::ok);
        let position =
            document.map(|document| document.locate(std::slice::from_ref(&error.path))[0]);
        Error { file: Some(self.name.clone()), position, ..error }
    }

    /// Converts a syntax error, and adds this file's name.
    pub fn syntax_error(&self, error: yaml::Error) -> Error {
        Error {
            file: Some(self.name.clone()),
            position: Some(error.position),
            ..Error::new(error.message)
        }
    }
}
