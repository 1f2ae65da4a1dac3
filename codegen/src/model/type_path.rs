//! The identifier of a named type.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The Rust path of a type: `apps::v1::Deployment` in the `kubesmith` crate, or one that starts
/// with `self::` in a user's generated module.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TypePath(pub String);

impl TypePath {
    pub(crate) fn new(module: &str, name: &str) -> Self {
        Self(format!("{module}::{name}"))
    }

    pub(crate) fn object_meta() -> Self {
        Self::new("meta::v1", "ObjectMeta")
    }

    /// The last part.
    pub fn name(&self) -> &str {
        self.0.rsplit_once("::").map_or(&self.0, |(_, name)| name)
    }

    /// All but the last part.
    pub fn module(&self) -> &str {
        self.0.rsplit_once("::").map_or("", |(module, _)| module)
    }

    /// The first part, which for a built-in type names its feature.
    pub fn group(&self) -> &str {
        self.0.split_once("::").map_or("", |(group, _)| group)
    }

    /// The feature of a built-in type's group. Every kind needs `meta`, and `pkg` is one struct.
    pub fn feature(&self) -> Option<&str> {
        Some(self.group()).filter(|group| !matches!(*group, "meta" | "pkg" | "self"))
    }

    /// The feature that a built-in kind has if it has its own, such as `core-pod`.
    pub(crate) fn kind_feature(&self) -> String {
        format!("{}-{}", self.group(), self.name().to_lowercase())
    }

    /// Whether the type is in the `kubesmith` crate. A provisional path has no module.
    pub fn is_builtin(&self) -> bool {
        !matches!(self.group(), "" | "self")
    }

    /// Whether the type is in a user's generated module.
    pub fn is_custom(&self) -> bool {
        self.group() == "self"
    }
}

impl fmt::Display for TypePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
