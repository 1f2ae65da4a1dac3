//! The full descriptions of types, fields and variants.
//!
//! Those of the built-in types are a separate text of `kubesmith-catalog`, which only the commands
//! that show them read.

use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use super::{Field, Model, TypeKind, TypePath, Variant};

/// A type's description, and its members' descriptions by name.
type TypeDescriptions = (String, BTreeMap<String, String>);

/// The lines `PATH JSON`, each of which is parsed when it is first needed.
#[derive(Default)]
pub(super) struct DescriptionIndex {
    text: &'static str,
    lines: OnceLock<HashMap<&'static str, (&'static str, OnceLock<TypeDescriptions>)>>,
}

impl DescriptionIndex {
    #[cfg(feature = "catalog")]
    pub(super) fn new(text: &'static str) -> Self {
        Self { text, lines: OnceLock::new() }
    }

    fn get(&self, id: &TypePath) -> Option<&TypeDescriptions> {
        let lines = self.lines.get_or_init(|| {
            let pairs = self.text.lines().filter_map(|line| line.split_once(' '));
            pairs.map(|(path, json)| (path, (json, OnceLock::new()))).collect()
        });
        let (json, parsed) = lines.get(id.0.as_str())?;
        Some(parsed.get_or_init(|| serde_json::from_str(json).unwrap_or_default()))
    }
}

impl Model {
    /// Returns the description of a type of this model or of its base.
    pub fn get_type_description(&self, id: &TypePath) -> &str {
        match self.types.get(id) {
            Some(definition) => &definition.description,
            None => self.find_base_descriptions(id).map_or("", |(description, _)| description),
        }
    }

    /// Returns the full description of `field`, which the struct `owner` declares.
    pub fn get_field_description<'a>(&'a self, owner: &TypePath, field: &'a Field) -> &'a str {
        match field.description.as_str() {
            "" => self.find_base_member(owner, &field.name).unwrap_or(&field.summary),
            description => description,
        }
    }

    /// Returns the description of `variant`, which the enum `owner` declares.
    pub fn get_variant_description<'a>(
        &'a self,
        owner: &TypePath,
        variant: &'a Variant,
    ) -> &'a str {
        self.find_base_member(owner, &variant.value).unwrap_or(&variant.description)
    }

    fn find_base_descriptions(&self, id: &TypePath) -> Option<&TypeDescriptions> {
        self.base?.descriptions.get(id)
    }

    fn find_base_member(&self, owner: &TypePath, name: &str) -> Option<&str> {
        self.find_base_descriptions(owner)?.1.get(name).map(String::as_str)
    }

    /// Renders `comment`, then the lines of a [`DescriptionIndex`]. A field's description is
    /// omitted if it equals its summary.
    pub(crate) fn render_descriptions(&self, comment: &str) -> serde_json::Result<String> {
        let mut text = format!("# {comment}\n");
        for (id, definition) in &self.types {
            let mut members: BTreeMap<&str, &str> = match &definition.body {
                TypeKind::Struct(structure) => {
                    let fields =
                        structure.fields.iter().filter(|field| field.description != field.summary);
                    fields.map(|field| (&*field.name, &*field.description)).collect()
                }
                TypeKind::Enum(variants) => variants
                    .iter()
                    .map(|variant| (&*variant.value, &*variant.description))
                    .collect(),
            };
            members.retain(|_, description| !description.is_empty());
            text +=
                &format!("{id} {}\n", serde_json::to_string(&(&definition.description, members))?);
        }
        Ok(text)
    }
}
