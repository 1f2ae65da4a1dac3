//! The hand-written half of [kubesmith](https://docs.rs/kubesmith). Depend on that crate: it
//! re-exports what programs need from this one.
//!
//! A generated type is a struct, a [`shape::Shape`] that lists its fields, and accessors that return
//! the fields with their types erased. Every operation is written once, here, over those.
//!
//! Many functions are `#[inline]` to shorten builds, not for run-time speed: such a function gets
//! machine code only in a program that calls it.

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
pub mod apply;
#[cfg(feature = "builders")]
pub mod builder;
mod codec;
pub mod defaulting;
mod generic;
#[cfg(feature = "options")]
pub mod json_schema;
mod list_key;
mod macros;
#[cfg(feature = "options")]
pub mod options;
#[cfg(feature = "builders")]
pub mod patch;
mod path;
mod problem;
mod reflect;
pub mod release;
#[cfg(feature = "http")]
pub mod request;
mod resource;
mod scalar;
pub mod shape;
pub mod validation;

#[cfg(feature = "builders")]
pub use builder::{Arg, Edit, Many, Value};
pub use codec::convert::convert;
#[cfg(feature = "yaml")]
pub use codec::yaml;
pub use generic::any_resource::{AnyResource, Catalog};
pub use generic::conditions::{Conditions, IsCondition};
pub use generic::list::List;
pub use generic::pod_spec::HasPodSpec;
pub use generic::watch::WatchEvent;
#[doc(hidden)]
pub use path::PathRef;
pub use path::{Path, PathSegment};
pub use problem::{Problem, ProblemKind, Problems, Severity};
pub use reflect::{Extra, Reflect};
pub use resource::{
    ClusterResourceScope, ListableResource, Metadata, NamespaceResourceScope, Resource,
    ResourceScope, SubResourceScope,
};
pub use scalar::{
    Amount, ByteString, FieldsV1, IntOrString, MicroTime, Nullable, Quantity, QuantityError, Time,
    TimeError,
};
pub use serde_json::Value as Json;
pub use {jiff, serde_json};
