//! The layout of the 64 bits in a struct's `_extra` field.

/// How many non-optional fields a struct can have.
pub(crate) const MAX_FIELD_COUNT: u8 = 61;

/// One bit for each non-optional field, in table order. It is 1 while the field is unset.
pub(crate) const FIELD_BITS: u64 = (1 << MAX_FIELD_COUNT) - 1;

/// The struct was created by `Default`, and not by a builder or by decoding.
pub(crate) const FROM_DEFAULT: u64 = 1 << 61;

/// The struct was decoded with its `apiVersion`.
pub(crate) const DECODED_API_VERSION: u64 = 1 << 62;

/// The struct was decoded with its `kind`.
pub(crate) const DECODED_KIND: u64 = 1 << 63;
