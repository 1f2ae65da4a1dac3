//! The conflicts of a rejected apply, as data.

use serde::Serialize;

/// A field that an apply would have taken from another manager.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Conflict {
    /// The field as the server names it, such as `.spec.replicas`.
    pub field: String,
    /// The manager that owns it.
    pub manager: String,
}

/// Returns the conflicts in a `Status` of any Rust type. Any other failure has none.
pub fn conflicts(status: &impl Serialize) -> Vec<Conflict> {
    let status = serde_json::to_value(status).unwrap_or_default();
    let causes = status["details"]["causes"].as_array().into_iter().flatten();
    let conflicts = causes.filter(|cause| cause["reason"] == "FieldManagerConflict").map(|cause| {
        let message = cause["message"].as_str().unwrap_or_default();
        Conflict {
            field: cause["field"].as_str().unwrap_or_default().to_owned(),
            manager: parse_manager_name(message).unwrap_or_else(|| message.to_owned()),
        }
    });
    conflicts.collect()
}

/// Parses the name in `conflict with "ops" using apps/v1`.
#[inline]
fn parse_manager_name(message: &str) -> Option<String> {
    let quoted = message.strip_prefix("conflict with ")?;
    serde_json::Deserializer::from_str(quoted).into_iter().next()?.ok()
}
