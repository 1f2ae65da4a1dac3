//! The scalars of the API that Rust has no type for.

mod amount;
mod bytes;
mod fields_v1;
mod int_or_string;
mod nullable;
mod quantity;
mod time;

pub use amount::Amount;
pub use bytes::ByteString;
pub use fields_v1::FieldsV1;
pub use int_or_string::IntOrString;
pub use nullable::Nullable;
pub use quantity::{Quantity, QuantityError};
pub use time::{MicroTime, Time, TimeError};
