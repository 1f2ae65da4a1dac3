//! JSON Schemas from shape tables: a structural one for a CRD, and one of options for an editor.

mod common;
mod options;
mod structural;

#[cfg(feature = "schemars")]
use crate::shape::Ty;

pub use options::{OptionSchemas, require_option};
pub use structural::{QUANTITY_PATTERN, create_structural_schema};

crate::impl_json_schema!(crate::ByteString, Ty::Bytes);
crate::impl_json_schema!(crate::IntOrString, Ty::IntOrString);
crate::impl_json_schema!(crate::IntOrString<i64>, Ty::Int64OrString);
crate::impl_json_schema!(crate::MicroTime, Ty::MicroTime);
crate::impl_json_schema!(crate::Quantity, Ty::Quantity);
crate::impl_json_schema!(crate::Time, Ty::Time);
