//! The limits on input.

use std::sync::atomic::{AtomicUsize, Ordering};

/// The maximum size of one input: 256 MiB.
pub const MAX_BYTES: usize = 256 << 20;

/// The maximum nesting depth of lists and maps, which is also serde_json's.
pub const MAX_DEPTH: usize = 127;

/// The memory that the aliases of one input may expand to, beyond ten times the input's size.
pub const MAX_ALIAS_BYTES: usize = 256 << 20;

/// The maximum distance in characters from the start of a key to its `:`, unless it follows `?`.
pub(super) const MAX_IMPLICIT_KEY_LENGTH: usize = 1024;

/// The bytes that anchors and aliases may still copy. All documents of a stream share one budget.
pub(super) struct AliasBudget(AtomicUsize);

impl AliasBudget {
    pub(super) fn new(input_size: usize) -> Self {
        Self(AtomicUsize::new(input_size.saturating_mul(10).saturating_add(MAX_ALIAS_BYTES)))
    }

    /// Subtracts `byte_count` and returns `true`, unless fewer bytes remain.
    pub(super) fn try_consume(&self, byte_count: usize) -> bool {
        let subtract = |remaining: usize| remaining.checked_sub(byte_count);
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, subtract).is_ok()
    }
}
