//! Server-side apply: its options and conflicts, and merge, diff and preview by its rules.
//!
//! Each operation is one traversal of type-erased values with their shape tables.

mod conflict;
mod diff;
#[cfg(feature = "builders")]
pub(crate) mod extract;
mod field_set;
mod location;
pub(crate) mod merge;
mod options;
pub(crate) mod preview;
mod stored;
mod strategic;

pub use conflict::{Conflict, conflicts};
pub use diff::{Change, diff};
pub use merge::merge;
pub use options::ApplyOptions;
pub use preview::{preview_json, would_change};
pub use strategic::strategic_merge;
