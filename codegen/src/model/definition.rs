//! Structs and enums.

use std::collections::BTreeSet;

use kubesmith_runtime::release::Releases;
use serde::{Deserialize, Serialize};

use super::serialization::{is_default, minors};
use super::{Constraint, Field, Flag, Kind, Storage, TargetCrate, Type, TypePath};

/// A named type.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TypeDefinition {
    /// The schema's description. It is empty in the catalog: use the getters of `Model`.
    #[serde(skip)]
    pub description: String,
    /// The releases that do not have it.
    #[serde(default, with = "minors", skip_serializing_if = "is_default")]
    pub unsupported_releases: Releases,
    /// The features of which one enables it. With none, it is always enabled.
    #[serde(skip)]
    pub features: BTreeSet<String>,
    /// What it needs besides.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gate: FeatureGate,
    /// The crate that defines it, if it is built in.
    #[serde(skip)]
    pub target_crate: TargetCrate,
    /// What it is.
    pub body: TypeKind,
}

/// The two forms of a named type.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TypeKind {
    /// A struct.
    Struct(Box<Struct>),
    /// An open enum.
    Enum(Vec<Variant>),
}

impl TypeDefinition {
    pub(crate) fn new(description: &str, body: TypeKind) -> Self {
        Self {
            description: description.to_owned(),
            unsupported_releases: Releases::NONE,
            features: BTreeSet::new(),
            gate: FeatureGate::Always,
            target_crate: TargetCrate::Base,
            body,
        }
    }

    /// The struct, if it is one.
    pub fn as_struct(&self) -> Option<&Struct> {
        match &self.body {
            TypeKind::Struct(structure) => Some(structure),
            TypeKind::Enum(_) => None,
        }
    }

    pub(crate) fn as_struct_mut(&mut self) -> Option<&mut Struct> {
        match &mut self.body {
            TypeKind::Struct(structure) => Some(structure),
            TypeKind::Enum(_) => None,
        }
    }

    /// The named types of its fields.
    pub fn iter_references(&self) -> impl Iterator<Item = &TypePath> {
        self.as_struct()
            .into_iter()
            .flat_map(|structure| &structure.fields)
            .filter_map(|field| field.ty.id())
    }

    pub(crate) fn rename_references(
        &mut self,
        names: &std::collections::HashMap<TypePath, TypePath>,
    ) {
        for field in self.as_struct_mut().into_iter().flat_map(|structure| &mut structure.fields) {
            if let Type::Enum(id) | Type::Object(id) = field.ty.innermost_mut()
                && let Some(new) = names.get(id)
            {
                *id = new.clone();
            }
        }
    }
}

/// Which features enable a built-in type, besides its group's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FeatureGate {
    /// No other.
    #[default]
    Always,
    /// `prerelease` or `legacy`.
    Either,
    /// `prerelease`.
    Prerelease,
    /// `legacy`.
    Legacy,
}

impl FeatureGate {
    /// The gate that is open whenever one of the two is.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        if self == other { self } else { self.min(other).min(Self::Either) }
    }
}

/// A struct, with its builder.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Struct {
    /// Set for a resource.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Option<Kind>,
    /// The flags of the struct.
    #[serde(skip_serializing_if = "is_default")]
    pub flags: BTreeSet<Flag>,
    /// Whether kube builds it with a struct literal, so that it has no `_extra` field in the compatibility crate.
    #[serde(skip_serializing_if = "is_default")]
    pub literal_in_kube: bool,
    /// Whether its builder has `name`, `add_label` and the other metadata setters.
    #[serde(skip_serializing_if = "is_default")]
    pub has_metadata_setters: bool,
    /// Whether it has a `type` and a `status`.
    #[serde(skip_serializing_if = "is_default")]
    pub is_condition: bool,
    /// The constraints on the struct as a whole.
    #[serde(skip_serializing_if = "is_default")]
    pub constraints: Vec<Constraint>,
    /// `metadata`, then the rest by name.
    pub fields: Vec<Field>,
}

impl Struct {
    /// The field of this wire name.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// Whether, with the compatibility crate, its builder must record which fields are set.
    pub fn needs_builder_presence(&self) -> bool {
        let is_required_boolean = |field: &Field| {
            field.ty == Type::Bool && matches!(field.storage, Storage::NonOptional(_))
        };
        self.literal_in_kube && self.fields.iter().any(is_required_boolean)
    }

    /// The field that holds its `ObjectMeta`.
    pub fn object_meta(&self) -> Option<&Field> {
        self.field("metadata").filter(|field| field.ty == Type::Object(TypePath::object_meta()))
    }
}

/// One value of an enum.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Variant {
    /// The value on the wire.
    pub value: String,
    /// The name in Rust.
    #[serde(skip)]
    pub ident: String,
    /// The releases that list the enum's values without it.
    #[serde(with = "minors", skip_serializing_if = "is_default")]
    pub unsupported_releases: Releases,
    /// What the schema says of it.
    #[serde(skip)]
    pub description: String,
}
