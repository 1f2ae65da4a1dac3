//! Serialization: serde's traits for every generated type, and YAML streams.

pub(crate) mod convert;
pub(crate) mod decode;
pub(crate) mod encode;
mod field_set;
mod json_writer;
pub(crate) mod map_key;
mod raw_json;
mod scalars;
#[cfg(feature = "yaml")]
pub mod yaml;
