//! The body of a patch request.

use kubesmith::Json;
use serde::Serialize;

/// The body of a patch request, by content type.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Patch {
    /// The operations of a JSON patch.
    Json(Vec<Json>),
    /// A JSON merge patch.
    Merge(Json),
    /// A strategic merge patch.
    StrategicMerge(Json),
}
