//! The parameters of an apply request.

/// The query parameters and the subresource of an apply request.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ApplyOptions {
    /// The owner of the applied fields. It has no default, because clients that share a name
    /// remove each other's fields.
    pub field_manager: Option<String>,
    /// Takes conflicting fields from other managers, instead of failing.
    pub force: bool,
    /// Stores nothing.
    pub dry_run: bool,
    /// Applies to the `status` subresource.
    pub status: bool,
}
