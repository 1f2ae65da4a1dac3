//! Selects what a validation reports.

use crate::release::Release;

/// The kinds of problem to report.
#[derive(Debug, Clone, Copy, Default)]
pub struct ValidationOptions {
    /// Values of the wrong type, malformed quantities, and edits that a builder could not make.
    pub values: bool,
    /// Required fields that are not set.
    pub required: bool,
    /// Items of keyed lists whose key is missing or duplicated.
    pub keys: bool,
    /// Fields and enum values that the tables do not have.
    pub unknown: bool,
    /// Kinds, fields and enum values that this release does not support.
    pub release: Option<Release>,
    /// Violations of constraints and of the server's rules. They need the feature `validate`.
    pub rules: bool,
}

impl ValidationOptions {
    /// The options that report every kind of problem, for `release` or else the newest release.
    #[inline]
    pub fn all(release: Option<Release>) -> Self {
        Self { values: true, required: true, keys: true, unknown: true, release, rules: true }
    }

    /// The options that report only what `release` does not support.
    #[inline]
    pub(crate) fn unknown_to(release: Release) -> Self {
        Self { unknown: true, release: Some(release), ..Self::default() }
    }
}
