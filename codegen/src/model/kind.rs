//! The identity of a resource, and which of its versions to prefer.

use std::cmp::Reverse;

use kubesmith_runtime::release::Releases;
use serde::{Deserialize, Serialize};

use super::serialization::{is_default, minors};

/// A group, version and kind.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Gvk {
    #[serde(default)]
    pub group: String,
    pub version: String,
    pub kind: String,
}

/// A kind in one version.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Kind {
    /// Empty for the core group.
    pub group: String,
    /// Such as `v1`.
    pub version: String,
    /// Such as `Deployment`.
    pub kind: String,
    /// The segment of its URL, or empty if it has none.
    pub plural: String,
    /// The abbreviations that kubectl accepts, such as `deploy`.
    #[serde(skip_serializing_if = "is_default")]
    pub short_names: Vec<String>,
    /// Where its objects live.
    pub scope: Scope,
    /// Set if it can be listed.
    pub list_kind: Option<String>,
    /// Whether users create it.
    pub creatable: bool,
    /// Whether it can be patched.
    pub patchable: bool,
    /// Whether it has a `status` subresource.
    pub has_status: bool,
    /// The releases that do not have it.
    #[serde(with = "minors", skip_serializing_if = "is_default")]
    pub unsupported_releases: Releases,
    /// The API version and kind that replace it, if the newest release does not serve it.
    #[serde(skip_serializing_if = "is_default")]
    pub replacement: String,
}

/// Where the objects of a kind live.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// It has no collection: it is a subresource, or only ever the body of a request.
    #[default]
    None,
    /// In the cluster.
    Cluster,
    /// In a namespace.
    Namespace,
}

impl Kind {
    pub(crate) fn from_gvk(gvk: &Gvk) -> Self {
        Self {
            group: gvk.group.clone(),
            version: gvk.version.clone(),
            kind: gvk.kind.clone(),
            ..Self::default()
        }
    }

    /// Such as `apps/v1`.
    pub fn api_version(&self) -> String {
        match self.group.as_str() {
            "" => self.version.clone(),
            group => format!("{group}/{}", self.version),
        }
    }

    /// The key of its objects in an options file.
    pub fn options_key(&self) -> String {
        format!("kube_{}", self.plural.replace('-', "_"))
    }

    /// What to use in place of this kind, among `kinds`.
    pub fn find_successor<'a>(
        &self,
        kinds: impl IntoIterator<Item = &'a Kind>,
    ) -> Option<&'a Kind> {
        // Only `extensions` handed its kinds to other groups.
        let related = |other: &&Kind| {
            other.kind == self.kind && (other.group == self.group || self.group == "extensions")
        };
        select_preferred(kinds.into_iter().filter(related), |kind| kind)
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.api_version(), self.kind)
    }
}

/// The item whose version the server prefers: stable before beta before alpha, and higher numbers
/// first. Among equals, the core group wins.
pub fn select_preferred<T>(
    items: impl IntoIterator<Item = T>,
    kind: impl Fn(&T) -> &Kind,
) -> Option<T> {
    items.into_iter().min_by_key(|item| {
        let kind = kind(item);
        (
            Reverse(rank_maturity(&kind.version)),
            kind.version.clone(),
            kind.group == "extensions",
            kind.group.clone(),
        )
    })
}

/// `None` for a version that does not follow Kubernetes' pattern, which ranks last.
pub(crate) fn rank_maturity(version: &str) -> Option<(u8, u64, u64)> {
    let numbers = version.strip_prefix('v')?;
    let staged = |stage: &str, rank: u8| {
        numbers.split_once(stage).map(|(major, minor)| (rank, major, minor))
    };
    let (rank, major, minor) =
        staged("alpha", 0).or(staged("beta", 1)).unwrap_or((2, numbers, "0"));
    Some((rank, major.parse().ok()?, minor.parse().ok()?))
}
