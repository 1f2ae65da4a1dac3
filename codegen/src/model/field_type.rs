//! The types of fields.

use serde::{Deserialize, Serialize};

use super::TypePath;

/// The type of a field. See [`kubesmith_runtime::shape::Ty`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the runtime's `Ty` explains each variant")]
pub enum Type {
    #[default]
    Any,
    Bool,
    Int32,
    Int64,
    UInt64,
    Float,
    String,
    Bytes,
    Quantity,
    IntOrString,
    Int64OrString,
    Time,
    MicroTime,
    FieldSet,
    Enum(TypePath),
    Object(TypePath),
    List(Box<Type>, ListType),
    Map(Box<Type>),
    Nullable(Box<Type>),
}

impl Type {
    /// The type itself, whether or not it is nullable.
    pub fn non_null(&self) -> &Type {
        match self {
            Type::Nullable(inner) => inner,
            other => other,
        }
    }

    /// What is left when lists, maps and null are taken off.
    pub fn innermost(&self) -> &Type {
        match self {
            Type::List(inner, _) | Type::Map(inner) | Type::Nullable(inner) => inner.innermost(),
            other => other,
        }
    }

    pub(crate) fn innermost_mut(&mut self) -> &mut Type {
        match self {
            Type::List(inner, _) | Type::Map(inner) | Type::Nullable(inner) => {
                inner.innermost_mut()
            }
            other => other,
        }
    }

    /// The named type that this is or holds.
    pub fn id(&self) -> Option<&TypePath> {
        match self.innermost() {
            Type::Enum(id) | Type::Object(id) => Some(id),
            _ => None,
        }
    }
}

/// How apply merges a list.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ListType {
    /// The schema does not say, which apply takes as atomic.
    Unstated,
    /// It is replaced whole.
    Atomic,
    /// By value.
    Set,
    /// By these fields.
    Keyed(Vec<String>),
}
