//! Files, directories and text in memory.

use std::path::PathBuf;
use std::sync::Arc;

use kubesmith_codegen::{Result, Source};

/// A source of manifests or schemas.
#[derive(Clone)]
pub enum Input {
    /// A file, or a directory to search for YAML and JSON files.
    Path(PathBuf),
    /// Text in memory, such as standard input.
    Text(Arc<Source>),
}

impl Input {
    /// Creates an input from `text`, which diagnostics call `name`.
    pub fn from_text(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::Text(Arc::new(Source { name: name.into(), text: text.into() }))
    }

    /// Reads an input that is not a directory.
    pub(crate) fn read(&self) -> Result<Arc<Source>> {
        match self {
            Self::Path(path) => Source::read(path).map(Arc::new),
            Self::Text(source) => Ok(source.clone()),
        }
    }

    pub(crate) fn get_name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::Text(source) => source.name.clone(),
        }
    }
}
