//! Validation of custom objects against their CRD.

mod cel;

use kubesmith_runtime::shape::{Flags, Shape};
use kubesmith_runtime::validation::{ValidationOptions, validate_new_object};
use kubesmith_runtime::{Problem, ProblemKind, Severity};
use serde_json::Value;

/// The server appends five random characters like these to `generateName`.
const GENERATED_NAME_SUFFIX: &str = "bcdfg";
/// The server shortens `generateName` to this many bytes.
const MAX_NAME_PREFIX_LENGTH: usize = 58;

/// The problems of `manifest`, a new object of the custom kind with this `shape`.
pub(crate) fn validate_custom_object(
    manifest: &Value,
    shape: &'static Shape,
    options: ValidationOptions,
) -> Vec<Problem> {
    let mut object = manifest.clone();
    let mut problems = validate_new_object(&mut object, shape, options);
    if !problems.iter().any(blocks_cel_rules) {
        prepare_for_creation(&mut object, shape);
        problems.extend(cel::validate_rules(&object, shape));
    }
    problems
}

/// The server runs no CEL rule on an object that violates its schema.
fn blocks_cel_rules(problem: &Problem) -> bool {
    problem.get_severity() == Severity::Error && !matches!(problem.kind, ProblemKind::ServerRule(_))
}

/// Drops a status that has its own subresource, and generates a missing name.
fn prepare_for_creation(object: &mut Value, shape: &Shape) {
    let Some(members) = object.as_object_mut() else { return };
    members
        .retain(|name, _| shape.field(name).is_none_or(|f| !f.flags.intersects(Flags::READ_ONLY)));
    if let Some(Value::Object(metadata)) = members.get_mut("metadata")
        && metadata.get("name").and_then(Value::as_str).is_none_or(str::is_empty)
        && let Some(Value::String(prefix)) = metadata.get("generateName")
    {
        let prefix = &prefix[..prefix.floor_char_boundary(MAX_NAME_PREFIX_LENGTH)];
        metadata.insert("name".to_owned(), format!("{prefix}{GENERATED_NAME_SUFFIX}").into());
    }
}
