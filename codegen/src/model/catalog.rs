//! The built-in model as the text of `kubesmith-catalog`. A type is parsed when it is first needed,
//! so that a run on one small file starts quickly.

use std::collections::HashMap;
use std::sync::OnceLock;

use kubesmith_runtime::release::Releases;

use super::descriptions::DescriptionIndex;
use super::{Kind, Model, TypeDefinition, TypePath};
use crate::{Error, Result};

/// Every built-in type.
#[derive(Default)]
pub struct Catalog {
    releases: Releases,
    kinds: Vec<(TypePath, Kind)>,
    pub(super) descriptions: DescriptionIndex,
    lines: HashMap<&'static str, (&'static str, OnceLock<Option<TypeDefinition>>)>,
}

impl Catalog {
    /// Returns the catalog of the package `kubesmith-catalog`, which is indexed once per process.
    ///
    /// # Errors
    ///
    /// Fails if that package's text is malformed.
    #[cfg(feature = "catalog")]
    pub fn get_builtin() -> Result<&'static Self> {
        static CATALOG: OnceLock<Result<Catalog>> = OnceLock::new();
        let parse_builtin = || {
            let descriptions = DescriptionIndex::new(kubesmith_catalog::DESCRIPTIONS);
            Ok(Self { descriptions, ..Self::parse(kubesmith_catalog::TEXT)? })
        };
        CATALOG.get_or_init(parse_builtin).as_ref().map_err(Error::clone)
    }

    /// Renders `comment`, then the lines `releases JSON`, `kind PATH JSON` and `type PATH JSON`.
    pub(crate) fn render_text(model: &Model, comment: &str) -> serde_json::Result<String> {
        let minors = Vec::from_iter(model.releases.iter().map(|release| release.minor()));
        let mut text = format!("# {comment}\nreleases {}\n", serde_json::to_string(&minors)?);
        for (id, kind) in model.kinds() {
            text += &format!("kind {id} {}\n", serde_json::to_string(kind)?);
        }
        for (id, definition) in &model.types {
            text += &format!("type {id} {}\n", serde_json::to_string(definition)?);
        }
        Ok(text)
    }

    /// Indexes the text of a catalog.
    ///
    /// # Errors
    ///
    /// Fails if a line of `text` has an unknown form.
    pub fn parse(text: &'static str) -> Result<Self> {
        let mut catalog = Self::default();
        for (index, line) in text.lines().enumerate().skip(1) {
            catalog.add_line(line).ok_or_else(|| {
                Error::new(format!("line {} of the built-in catalog is malformed", index + 1))
            })?;
        }
        Ok(catalog)
    }

    fn add_line(&mut self, line: &'static str) -> Option<()> {
        let (tag, rest) = line.split_once(' ')?;
        match (tag, rest.split_once(' ')) {
            ("releases", _) => {
                self.releases = Releases::of(&serde_json::from_str::<Vec<u8>>(rest).ok()?);
            }
            ("kind", Some((id, json))) => {
                self.kinds.push((TypePath(id.to_owned()), serde_json::from_str(json).ok()?));
            }
            ("type", Some((id, json))) => drop(self.lines.insert(id, (json, OnceLock::new()))),
            _ => return None,
        }
        Some(())
    }

    /// The releases that the types were merged from.
    pub fn releases(&self) -> Releases {
        self.releases
    }

    /// Every kind.
    pub fn kinds(&self) -> &[(TypePath, Kind)] {
        &self.kinds
    }

    /// One type.
    pub fn get(&self, id: &TypePath) -> Option<&TypeDefinition> {
        let (json, parsed) = self.lines.get(id.0.as_str())?;
        parsed.get_or_init(|| serde_json::from_str(json).ok()).as_ref()
    }

    /// The path of every type, in no order.
    pub fn iter_paths(&self) -> impl Iterator<Item = TypePath> {
        self.lines.keys().map(|id| TypePath((*id).to_owned()))
    }

    /// A model with no types of its own.
    pub fn model(&'static self) -> Model {
        Model { releases: self.releases(), base: Some(self), ..Model::default() }
    }
}
