//! A cursor over the text of one YAML document, which scans whitespace, properties and scalars.
//!
//! It follows kubectl's Go library where that differs from the YAML specification.

mod block_scalar;
mod cursor;
mod flow_scalar;

pub(super) use cursor::{Scanner, is_printable};
