//! The fields of structs.

use std::collections::BTreeSet;

use kubesmith_runtime::release::Releases;
use kubesmith_runtime::shape::Flags;
use serde::{Deserialize, Serialize};

use super::serialization::{is_default, minors};
use super::{Constraint, Type};

/// A field of a struct.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Field {
    /// The name on the wire.
    pub name: String,
    /// The name in Rust.
    pub ident: String,
    /// The name as an option.
    pub option: String,
    /// The type.
    pub ty: Type,
    /// How the struct stores it.
    #[serde(skip_serializing_if = "is_default")]
    pub storage: Storage,
    /// Its flags.
    #[serde(skip_serializing_if = "is_default")]
    pub flags: BTreeSet<Flag>,
    /// What it is when left out, as JSON.
    #[serde(skip_serializing_if = "is_default")]
    pub default: String,
    /// The releases that do not have the field. It is empty if every release with the struct has it.
    #[serde(with = "minors", skip_serializing_if = "is_default")]
    pub unsupported_releases: Releases,
    /// The releases whose schema requires it.
    #[serde(with = "minors", skip_serializing_if = "is_default")]
    pub required_in: Releases,
    /// The constraints on its value.
    #[serde(skip_serializing_if = "is_default")]
    pub constraints: Vec<Constraint>,
    /// How a strategic merge patch changes it.
    #[serde(skip_serializing_if = "is_default")]
    pub patch_strategy: PatchStrategy,
    /// Its builder methods.
    pub methods: Methods,
    /// The first sentence of its description.
    pub summary: String,
    /// The schema's description. It is empty in the catalog: use the getters of `Model`.
    #[serde(skip)]
    pub description: String,
}

impl Field {
    /// Whether the field has `flag`.
    pub fn has_flag(&self, flag: Flag) -> bool {
        self.flags.contains(&flag)
    }

    /// Its flags as a shape table has them.
    pub(crate) fn collect_flags(&self) -> Flags {
        self.flags.iter().fold(Flags::NONE, |all, flag| all.with(flag.to_runtime_flag().0))
    }
}

/// How a struct stores a field.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Storage {
    /// `Option<T>`.
    #[default]
    Optional,
    /// `Option<Box<T>>`.
    Boxed,
    /// `T`, with the bit that records whether it is set.
    NonOptional(u8),
}

/// The names of a field's builder methods. An empty name means no such method.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Methods {
    /// Sets it to a whole value.
    pub set: String,
    /// Edits a struct, an item of a keyed list or a struct in a map.
    #[serde(skip_serializing_if = "is_default")]
    pub edit: String,
    /// Adds an item or an entry.
    #[serde(skip_serializing_if = "is_default")]
    pub add: String,
    /// Removes an item of a keyed list, or an entry.
    #[serde(skip)]
    pub remove: String,
    /// Sets it to null.
    #[serde(skip_serializing_if = "is_default")]
    pub null: String,
    /// The field by which `edit` and `remove` find an item, with its type.
    #[serde(skip)]
    pub key: Option<(String, Type)>,
}

/// How a strategic merge patch changes a field.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PatchStrategy {
    /// An object is merged and a list is replaced.
    #[default]
    Default,
    /// The object is replaced.
    Replace,
    /// The list is merged by value.
    MergeByValue,
    /// The list is merged by this field of its items.
    MergeByKey(String),
}

macro_rules! flags {
    ($($variant:ident = $flag:ident),*) => {
        /// A property of a field or a struct.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Flag {
            $(#[doc = concat!("See [`Flags::", stringify!($flag), "`].")] $variant),*
        }

        impl Flag {
            /// The flag in a shape table, and its name.
            pub fn to_runtime_flag(self) -> (Flags, &'static str) {
                match self {
                    $(Self::$variant => (Flags::$flag, stringify!($flag))),*
                }
            }
        }
    };
}

flags!(
    AnyApiVersion = ANY_API_VERSION,
    Required = REQUIRED,
    Atomic = ATOMIC,
    Sensitive = SENSITIVE,
    ReadOnly = READ_ONLY,
    NotEnforced = NOT_ENFORCED,
    PreserveUnknownFields = PRESERVE_UNKNOWN_FIELDS,
    Custom = CUSTOM,
    DenyUnknownFields = DENY_UNKNOWN_FIELDS,
    AlwaysSerialized = ALWAYS_SERIALIZED,
    ComputedDefault = COMPUTED_DEFAULT,
    ImpliedDefault = IMPLIED_DEFAULT,
    OmitEmpty = OMIT_EMPTY
);
