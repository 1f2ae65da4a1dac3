//! What the server does to an object between decoding and validation.

mod computed;
mod custom;
mod fill;
mod object;
pub mod omit_empty;

pub use fill::apply_defaults;
pub(crate) use fill::fill_value;
