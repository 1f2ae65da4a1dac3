//! The configuration file, `kubesmith.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use kubesmith_validator::Source;
use serde::Deserialize;

const FILE_NAME: &str = "kubesmith.toml";

/// Each key has the name of the flag that it represents.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    pub release: Option<String>,
    pub crds: Vec<PathBuf>,
    pub exclude: Vec<String>,
    #[serde(alias = "skip-kinds")]
    pub skip_kind: Vec<String>,
    pub skip_unknown_kinds: bool,
    pub strict: bool,
    pub allow_empty: bool,
    /// The directory of the file, to which its paths and patterns are relative.
    #[serde(skip)]
    pub directory: PathBuf,
}

impl Config {
    /// Reads `file`. Without one, searches from the current directory, then from the first of
    /// `inputs`, and returns the defaults if there is no configuration.
    pub fn load(file: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let first_input = inputs.first().map(PathBuf::as_path).filter(|input| *input != "-");
        let search = || find_file(Path::new(".")).or_else(|| find_file(first_input?));
        file.map(Path::to_owned)
            .or_else(search)
            .map_or(Ok(Self::default()), |file| Self::read(&file))
    }

    fn read(file: &Path) -> Result<Self> {
        let Source { name, text } = Source::read(file)?;
        let mut config: Self = toml::from_str(&text).map_err(|error| {
            let prefix =
                &text[..text.floor_char_boundary(error.span().map_or(0, |span| span.start))];
            let line = prefix.matches('\n').count() + 1;
            anyhow!("{}\n  --> {name}:{line}", error.message())
        })?;
        let file = std::path::absolute(file).with_context(|| name)?;
        config.directory = file.parent().unwrap_or(&file).to_owned();
        config.crds.iter_mut().for_each(|path| *path = config.directory.join(&path));
        Ok(config)
    }
}

/// Searches `start` and its ancestors, up to the root of a Git repository.
fn find_file(start: &Path) -> Option<PathBuf> {
    let start = start.canonicalize().ok()?;
    let is_last =
        |directory: &&Path| directory.join(FILE_NAME).is_file() || directory.join(".git").exists();
    Some(start.ancestors().find(is_last)?.join(FILE_NAME)).filter(|file| file.is_file())
}
