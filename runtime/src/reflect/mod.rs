//! Type-erased access to generated values, so that one traversal serves every type.
//!
//! Nearly all of this is generic or `#[inline]`, so a type gets machine code only in a program that
//! uses it.

mod access;
pub(crate) mod debug;
pub(crate) mod equal;
mod extra;
mod impls;
mod object;
mod value;
pub(crate) mod view;

pub use access::{FieldReader, create_unset};
pub(crate) use access::{erase, erase_mut};
pub use extra::Extra;
#[cfg(feature = "builders")]
pub(crate) use extra::OwnerRecord;
#[cfg(feature = "builders")]
pub(crate) use impls::reserve_initial_capacity;
pub(crate) use object::FieldsMut;
pub use value::*;
