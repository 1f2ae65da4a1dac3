//! Which empty values the server treats as absent and omits from its responses.

use crate::shape::Flags;

/// The Go zero value of a field's type.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EmptyValue {
    /// `false`, `0` or `""`.
    Scalar,
    /// An empty list, map or byte string.
    Collection,
}

/// Returns whether the server omits `value` from a field with `field_flags`, in a struct with
/// `struct_flags`.
///
/// A custom resource is stored as JSON, so it keeps every value. A built-in type is stored as
/// protobuf, which does not distinguish an empty collection from an absent one.
#[inline]
pub fn is_omitted_by_server(value: EmptyValue, field_flags: Flags, struct_flags: Flags) -> bool {
    match value {
        _ if struct_flags.intersects(Flags::CUSTOM) => false,
        EmptyValue::Scalar => field_flags.intersects(Flags::OMIT_EMPTY),
        EmptyValue::Collection => !field_flags.is_enforced(),
    }
}
