//! The crates that built-in types are compiled in. The compiler checks a crate on one core, so
//! `kubesmith` re-exports its types from two that are built side by side, over a small third.

use super::{TypeDefinition, TypePath};

/// The groups that need much of a Pod, and others that balance the size of the two crates.
const WORKLOAD_GROUPS: [&str; 8] =
    ["apps", "autoscaling", "batch", "extensions", "policy", "resource", "scheduling", "settings"];

/// A crate of built-in types.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum TargetCrate {
    /// `meta`, and whatever else both of the others need.
    #[default]
    Base,
    /// Pods and the groups around them.
    Workloads,
    /// The rest of `core`, and all other groups.
    Cluster,
}

impl TargetCrate {
    pub(crate) const ALL: [Self; 3] = [Self::Base, Self::Workloads, Self::Cluster];

    /// The crates that together have the whole of a type's module. `core` is the largest group,
    /// and nearly every program needs it, so it is in two.
    pub(crate) fn list_for_group(id: &TypePath) -> &'static [Self] {
        match id.feature() {
            None => &[Self::Base],
            Some("core") => &[Self::Workloads, Self::Cluster],
            Some(group) if WORKLOAD_GROUPS.contains(&group) => &[Self::Workloads],
            Some(_) => &[Self::Cluster],
        }
    }

    /// Whether the crate defines a type, or re-exports it from the base crate.
    pub(crate) fn exports_type(self, id: &TypePath, definition: &TypeDefinition) -> bool {
        self == definition.target_crate
            || definition.target_crate == Self::Base && Self::list_for_group(id).contains(&self)
    }

    /// Its directory, beside the `src` of `kubesmith`.
    pub(crate) fn directory(self) -> &'static str {
        match self {
            Self::Base => "base",
            Self::Workloads => "workloads",
            Self::Cluster => "cluster",
        }
    }

    /// Its name in a manifest.
    pub(crate) fn package(self) -> String {
        format!("kubesmith-{}", self.directory())
    }

    /// Its name in Rust.
    pub(crate) fn ident(self) -> String {
        format!("kubesmith_{}", self.directory())
    }
}
