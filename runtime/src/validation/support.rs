//! The problems of a kind or a field that the target release does not support.

use crate::path::PathRef;
use crate::problem::{Problem, ProblemKind};
use crate::release::Release;
use crate::shape::{Field, Kind};

/// The problem of the object at `path`, if `release` does not serve its `kind`.
#[inline]
pub fn validate_kind_support(kind: &Kind, release: Release, path: &PathRef<'_>) -> Option<Problem> {
    kind.unsupported_releases.contains(release).then(|| {
        let mut message = format!("{} {} is absent from {release}", kind.api_version, kind.kind);
        if !kind.replacement.is_empty() {
            message = format!("{message}; use {}", kind.replacement);
        }
        Problem::new(path.path().key("kind"), ProblemKind::NotInRelease(message)).with_help(
            format!(
                "this version of the kind was {}",
                kind.unsupported_releases.describe_lifecycle()
            ),
        )
    })
}

/// The problem of a value at `path` in a `field` that `release` does not support.
#[inline]
pub(super) fn create_field_problem(field: &Field, release: Release, path: &PathRef<'_>) -> Problem {
    Problem::new(path.path(), ProblemKind::NotInRelease(format!("field is absent from {release}")))
        .with_help(format!("the field was {}", field.unsupported_releases.describe_lifecycle()))
}
