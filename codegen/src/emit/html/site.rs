//! The kinds of a site, and their order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::emit::kind_path;
use crate::emit::reference::{KindEntry, is_current, list_kinds};
use crate::model::{Kind, Model, TypePath, rank_maturity};

/// The kinds that the index features, and that search results list first.
pub(super) const COMMON_KINDS: [&str; 10] = [
    "Deployment",
    "Pod",
    "Service",
    "ConfigMap",
    "Secret",
    "Ingress",
    "StatefulSet",
    "DaemonSet",
    "Job",
    "CronJob",
];

pub(super) struct Site<'a> {
    pub model: &'a Model,
    /// In order of relevance. The index in this list identifies a kind in `data.js`.
    pub kinds: Vec<KindEntry<'a>>,
    /// Whether the site has built-in kinds, and thus a release selector and a comparison page.
    pub has_releases: bool,
}

impl<'a> Site<'a> {
    pub fn new(
        model: &'a Model,
        kinds: impl Iterator<Item = (&'a TypePath, &'a Kind)>,
        has_releases: bool,
    ) -> Self {
        // A custom kind replaces a built-in one with the same page.
        let kinds_by_page =
            BTreeMap::from_iter(kinds.map(|(id, kind)| (kind_path(id), (id, kind))));
        let mut kinds = list_kinds(model, kinds_by_page.into_values());
        kinds.sort_by_key(|KindEntry { id, kind, .. }| {
            let common_index = COMMON_KINDS.iter().position(|name| *name == kind.kind);
            let stability = rank_maturity(&kind.version).map(|(stability, ..)| stability);
            (
                !is_current(model, kind),
                !id.is_custom(),
                common_index.unwrap_or(usize::MAX),
                Reverse(stability),
            )
        });
        Self { model, kinds, has_releases }
    }

    /// Returns the versions of the kind `name` in `group`, with the one to recommend first.
    pub fn list_versions(&self, group: &str, name: &str) -> Vec<&KindEntry<'a>> {
        let is_version =
            |entry: &&KindEntry<'a>| entry.kind.kind == name && entry.kind.group == group;
        let mut versions = Vec::from_iter(self.kinds.iter().filter(is_version));
        versions.sort_by_key(|entry| {
            (!is_current(self.model, entry.kind), Reverse(rank_maturity(&entry.kind.version)))
        });
        versions
    }
}

pub(super) fn get_page_path(entry: &KindEntry<'_>) -> String {
    format!("{}.html", kind_path(entry.id))
}
