//! Validation of one object.

use kubesmith_runtime::shape::{Flags, Kind};
use kubesmith_runtime::validation::{ValidationOptions, validate_json, validate_kind_support};
use kubesmith_runtime::{Path, PathRef, ProblemKind};
use serde_json::Value;

use crate::crd::validate_custom_object;
use crate::diagnostic::Diagnostic;
use crate::registry::KindRegistry;
use crate::schema::KindEntry;

/// Selects the checks that run on each object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValidationLevel {
    /// All checks.
    Full,
    /// All checks, but a failed rule of the server's code or of CEL is a warning.
    ServerRulesAsWarnings,
    /// Only unknown fields and wrong types, which a conversion would lose or misread.
    StructureOnly,
}

/// Returns the diagnostics of `manifest`, an object of the kind `entry`.
pub(crate) fn validate_object(
    registry: &KindRegistry,
    entry: &KindEntry,
    manifest: &Value,
    level: ValidationLevel,
) -> Vec<Diagnostic> {
    let shape = entry.get_shape();
    if level == ValidationLevel::StructureOnly {
        let problems = validate_json(
            manifest,
            shape,
            ValidationOptions { values: true, unknown: true, ..ValidationOptions::default() },
        );
        return problems
            .into_iter()
            .filter(|problem| !matches!(problem.kind, ProblemKind::UnknownValue(..)))
            .map(Diagnostic::from)
            .collect();
    }
    let mut diagnostics = Vec::from_iter(check_kind_support(registry, entry));
    // If the release does not support the kind, every field would be reported too.
    let checks = ValidationOptions {
        values: true,
        required: true,
        keys: true,
        unknown: true,
        rules: true,
        release: registry.release.filter(|_| diagnostics.is_empty()),
    };
    let problems = match shape.flags.intersects(Flags::CUSTOM) {
        true => validate_custom_object(manifest, shape, checks),
        false => validate_json(manifest, shape, checks),
    };
    diagnostics.extend(problems.into_iter().map(Diagnostic::from));
    diagnostics
}

/// An unsupported kind is an error if the user selected the release, and otherwise a warning.
fn check_kind_support(registry: &KindRegistry, entry: &KindEntry) -> Option<Diagnostic> {
    let release = registry.get_target_release()?;
    // The kind's own `replacement` is that of the newest release, which `release` may lack.
    let kind = Kind { replacement: "", ..*entry.get_shape().kind? };
    let mut problem = validate_kind_support(&kind, release, &PathRef::Root)?;
    if let Some(successor) = registry.find_successor(&entry.kind) {
        problem.help = format!("use {successor}; {}", problem.help);
    }
    problem.path = Path::default().key("apiVersion");
    problem.is_accepted_by_server = registry.release.is_none();
    Some(problem.into())
}
