//! Types and traits that serve every kind.

pub(crate) mod any_resource;
pub(crate) mod conditions;
pub(crate) mod list;
pub(crate) mod pod_spec;
pub(crate) mod watch;
