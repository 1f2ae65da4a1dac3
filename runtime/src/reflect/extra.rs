//! The `_extra` field of every struct.

use std::mem::ManuallyDrop;

use serde_json::{Map, Value};

use crate::problem::Problem;
use crate::shape::presence::{FIELD_BITS, FROM_DEFAULT, MAX_FIELD_COUNT};

/// The `_extra` field of every struct: its unknown fields, and which non-optional fields are unset.
pub struct Extra {
    /// See [`presence`](crate::shape::presence).
    bits: u64,
    data: ManuallyDrop<Option<Box<ExtraData>>>,
}

/// What few values have, and so is allocated on demand.
#[derive(Clone, Default)]
struct ExtraData {
    unknown_fields: Map<String, Value>,
    deferred_problems: Vec<Problem>,
    /// The presence bits of the fields that were set to zero after `Default` created the struct.
    explicit_zero_bits: u64,
    #[cfg(feature = "builders")]
    owner_records: Vec<OwnerRecord>,
}

/// What `controlled_by` knows of an owner beyond its reference, for `build()` to check.
#[cfg(feature = "builders")]
#[derive(Clone)]
pub(crate) struct OwnerRecord {
    pub(crate) uid: String,
    /// Empty for a cluster-scoped owner.
    pub(crate) namespace: String,
}

/// Represents the `_extra` field of a struct that has none. A non-optional field is then serialized
/// unless it is zero, and a boolean always.
static EMPTY_EXTRA: Extra = Extra::new(true);

impl Extra {
    /// How many fields of a struct can be non-optional. The generator makes any more an `Option`.
    pub const MAX_PRESENCE_BITS: u8 = MAX_FIELD_COUNT;

    #[doc(hidden)]
    #[inline]
    pub const fn new(is_unset: bool) -> Self {
        Self {
            bits: if is_unset { FIELD_BITS } else { FROM_DEFAULT },
            data: ManuallyDrop::new(None),
        }
    }

    /// Returns the value that represents a missing `_extra` field.
    #[doc(hidden)]
    #[inline]
    pub fn get_placeholder() -> &'static Self {
        &EMPTY_EXTRA
    }

    #[inline]
    pub(crate) fn is_placeholder(&self) -> bool {
        std::ptr::eq(self, &EMPTY_EXTRA)
    }

    /// Whether any bit of `mask` is set.
    #[inline]
    pub(crate) fn intersects(&self, mask: u64) -> bool {
        self.bits & mask != 0
    }

    #[inline]
    pub(crate) fn is_unset(&self, bit: u8) -> bool {
        self.bits >> bit & 1 != 0
    }

    #[inline]
    pub(crate) fn set_presence(&mut self, bit: u8, is_set: bool) {
        self.bits = self.bits & !(1 << bit) | u64::from(!is_set) << bit;
    }

    /// Records that the zero value of a field was assigned, and does not come from `Default`.
    #[cfg(feature = "builders")]
    #[inline]
    pub(crate) fn mark_explicit_zero(&mut self, bit: u8) {
        if self.intersects(FROM_DEFAULT) {
            self.data.get_or_insert_default().explicit_zero_bits |= 1 << bit;
        }
    }

    /// Whether a zero value in the field with this presence bit comes from `Default`.
    #[inline]
    pub(crate) fn is_default_zero(&self, bit: u8) -> bool {
        let explicit_bits = self.data.as_ref().map_or(0, |data| data.explicit_zero_bits);
        self.intersects(FROM_DEFAULT) && explicit_bits >> bit & 1 == 0
    }

    /// Records that the zero values of exactly the fields in `presence_bits` come from `Default`.
    #[inline]
    pub(crate) fn mark_default_zeros(&mut self, presence_bits: u64) {
        if presence_bits != 0 {
            self.bits |= FROM_DEFAULT;
            self.data.get_or_insert_default().explicit_zero_bits = !presence_bits;
        }
    }

    /// Adds the decoded type keys of `other`, and what `build()` must check in it.
    #[inline]
    pub(crate) fn extend_from(&mut self, other: &Self) {
        self.bits |= other.bits & !(FIELD_BITS | FROM_DEFAULT);
        #[cfg(feature = "builders")]
        if let Some(other) = other.data.as_deref() {
            other.deferred_problems.iter().for_each(|problem| self.defer_problem(problem.clone()));
            other.owner_records.iter().for_each(|record| self.record_owner(record.clone()));
        }
    }

    /// Records the bits of the fields and type keys that were decoded into an unset struct.
    #[inline]
    pub(crate) fn mark_decoded_fields(&mut self, decoded_bits: u64) {
        self.bits = self.bits & !decoded_bits | decoded_bits & !FIELD_BITS;
    }

    /// Whether both have the same presence bits and no unknown field.
    #[inline]
    pub(crate) fn is_trivially_equal(&self, other: &Self) -> bool {
        (self.bits ^ other.bits) & FIELD_BITS == 0 && self.data.is_none() && other.data.is_none()
    }

    /// Returns the keys that the struct has no field for, if there are any.
    #[inline]
    pub fn get_unknown_fields(&self) -> Option<&Map<String, Value>> {
        self.data.as_ref().map(|data| &data.unknown_fields).filter(|fields| !fields.is_empty())
    }

    #[inline]
    pub(crate) fn insert_unknown_field(&mut self, key: String, value: Value) {
        self.data.get_or_insert_default().unknown_fields.insert(key, value);
    }

    #[inline]
    pub(crate) fn get_unknown_fields_mut(&mut self) -> &mut Map<String, Value> {
        &mut self.data.get_or_insert_default().unknown_fields
    }

    #[cfg(feature = "builders")]
    #[inline]
    pub(crate) fn get_owner_records(&self) -> &[OwnerRecord] {
        self.data.as_ref().map_or(&[], |data| &data.owner_records)
    }

    #[cfg(feature = "builders")]
    #[inline]
    pub(crate) fn record_owner(&mut self, record: OwnerRecord) {
        let records = &mut self.data.get_or_insert_default().owner_records;
        records.retain(|other| other.uid != record.uid);
        records.push(record);
    }

    /// Returns the errors of builder calls, which `build()` reports.
    #[inline]
    pub(crate) fn get_deferred_problems(&self) -> &[Problem] {
        self.data.as_ref().map_or(&[], |data| &data.deferred_problems)
    }

    #[cfg(feature = "builders")]
    #[inline]
    pub(crate) fn defer_problem(&mut self, problem: Problem) {
        self.data.get_or_insert_default().deferred_problems.push(problem);
    }
}

impl Default for Extra {
    #[inline]
    fn default() -> Self {
        Self::new(false)
    }
}

impl Clone for Extra {
    #[inline]
    fn clone(&self) -> Self {
        #[cold]
        #[inline]
        fn clone_data(data: &ExtraData) -> Box<ExtraData> {
            Box::new(data.clone())
        }

        Self { bits: self.bits, data: ManuallyDrop::new(self.data.as_deref().map(clone_data)) }
    }
}

impl Drop for Extra {
    #[inline]
    fn drop(&mut self) {
        // An `extern "C"` function cannot unwind, so no struct needs cleanup code for this call.
        // That shortens a release build by about a tenth.
        #[inline(never)]
        extern "C" fn drop_data(_: Box<ExtraData>) {}

        if let Some(data) = self.data.take() {
            drop_data(data);
        }
    }
}
