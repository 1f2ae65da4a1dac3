//! What generated code imports as `rt`, and what the macros expand to. It changes without notice.

#[cfg(feature = "schemars")]
pub use schemars;
pub use serde;

#[cfg(feature = "builders")]
pub use crate::builder::*;
pub use crate::codec::decode::{deserialize, deserialize_as_literal};
pub use crate::codec::encode::serialize;
pub use crate::generic::pod_spec::{HasPodSpec, IsPodSpec};
#[cfg(feature = "builders")]
pub use crate::patch::Patchable;
pub use crate::reflect::debug::format_debug;
pub use crate::reflect::equal::{is_extra_equal, is_nested_equal, is_str_equal, is_unset_in_both};
pub use crate::reflect::{
    EnumMut, FieldMutVisitor, FieldReader, FieldValue, FieldVisitor, Header, List as ListValue,
    Object, OpenEnum, ValueMut, ValueRef, create_unset,
};
pub use crate::release::Releases;
pub use crate::shape::*;
pub use crate::{
    ByteString, ClusterResourceScope, Extra, FieldsV1, IntOrString, IsCondition, Json,
    ListableResource, Metadata, MicroTime, NamespaceResourceScope, Nullable, Path, Problems,
    Quantity, Reflect, Resource, SubResourceScope, Time, gate_constraints, impl_builder_traits,
    impl_enum_traits, impl_struct_traits,
};
