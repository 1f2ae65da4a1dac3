//! Reads OpenAPI v3, Swagger 2 and CRDs.

mod crd;
pub mod import;
mod openapi;
mod schema;
mod schema_parser;

use kubesmith_runtime::yaml;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Error, Result};

pub use crd::{CrdVersion, is_crd, parse_crd_versions};
pub(crate) use openapi::Api;
pub use openapi::is_openapi;
pub use schema::GoField;
pub(crate) use schema::{Bound, Nested, Schema};

/// Deserializes `value`. An error has the path of the invalid part.
fn decode<T: DeserializeOwned>(value: &Value) -> Result<T> {
    yaml::decode(value).map_err(|(path, message)| Error::with_path(path, message))
}
