//! Conversion between types through JSON.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Converts between two types that describe the same document, such as kubesmith's and k8s-openapi's.
///
/// A field that `B` does not have is dropped if `B` ignores unknown fields, as k8s-openapi's types do.
///
/// # Errors
///
/// Returns an error if `from` does not serialize to JSON, or `B` does not accept that JSON.
pub fn convert<A: Serialize + ?Sized, B: DeserializeOwned>(from: &A) -> serde_json::Result<B> {
    serde_json::from_slice(&serde_json::to_vec(from)?)
}
