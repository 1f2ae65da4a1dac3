//! Validation of typed values and JSON values against their shape tables.

#[cfg(feature = "validate")]
mod constraints;
#[cfg(feature = "validate")]
mod embedded;
#[cfg(feature = "validate")]
pub mod formats;
mod keys;
#[cfg(feature = "validate")]
mod node;
mod options;
#[cfg(feature = "builders")]
mod owners;
#[cfg(feature = "validate")]
pub mod pattern;
mod release;
#[cfg(feature = "validate")]
mod rule_runner;
#[cfg(feature = "validate")]
mod rules;
mod scope;
mod support;
#[cfg(feature = "validate")]
mod validate;
mod validator;

pub use options::ValidationOptions;
#[cfg(feature = "builders")]
pub(crate) use owners::validate_owners;
pub use release::unknown_to;
pub use support::validate_kind_support;
#[cfg(feature = "validate")]
pub use validate::{Validate, validate_new_object, validate_serializable};
pub use validator::validate_json;
pub(crate) use validator::validate_typed;
