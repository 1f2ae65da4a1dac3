//! serde's traits for the scalars.

use crate::reflect::FieldValue;
use crate::scalar::{ByteString, IntOrString, MicroTime, Nullable, Quantity, Time};

crate::impl_serde!([] ByteString);
crate::impl_serde!([] IntOrString);
crate::impl_serde!([] IntOrString<i64>);
crate::impl_serde!([] MicroTime);
crate::impl_serde!([T: FieldValue] Nullable<T>);
crate::impl_serde!([] Quantity);
crate::impl_serde!([] Time);
