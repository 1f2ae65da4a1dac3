//! Decides when two anonymous schemas share one type.

use crate::model::{TypeDefinition, TypeKind};

/// The purpose of a model.
#[derive(Clone, Copy, PartialEq)]
pub enum LoweringMode {
    /// Rust types. A copy of a built-in type becomes that type.
    Rust,
    /// Shape tables. Every field, default and description is the schema's own.
    Tables,
}

/// A key that is equal for two types if the name and the members of one are true for the other.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Signature {
    /// The serialized form has every property that affects behavior, and no description.
    body: Option<Vec<u8>>,
    /// The descriptions of the fields or variants, and the name.
    prose: Vec<String>,
}

impl Signature {
    /// Tables do not show the `name` of a type, so it counts only in [`LoweringMode::Rust`].
    pub fn new(name: &str, definition: &TypeDefinition, mode: LoweringMode) -> Self {
        let mut prose: Vec<String> = match &definition.body {
            TypeKind::Enum(variants) => {
                variants.iter().map(|variant| variant.description.clone()).collect()
            }
            TypeKind::Struct(structure) => {
                structure.fields.iter().map(|field| field.description.clone()).collect()
            }
        };
        if mode == LoweringMode::Rust {
            prose.push(name.to_owned());
        }
        Self { body: serde_json::to_vec(&definition.body).ok(), prose }
    }
}

/// Prepares `shared` for the use that `other` was lowered for. A type's own description is that of
/// one property, which its field has too, so it is removed if the two differ.
pub(super) fn merge_description(shared: &mut TypeDefinition, other: &TypeDefinition) {
    if shared.description != other.description {
        shared.description.clear();
    }
}
