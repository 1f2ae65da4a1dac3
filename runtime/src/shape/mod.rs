//! Shape tables: what the runtime knows about a type.
//!
//! Generated crates hold them as statics. The generator also builds them in memory, to walk
//! plain JSON values for which no struct exists.

mod constrained_type;
mod constraint;
mod constructors;
pub(crate) mod field_index;
mod format;
#[cfg(feature = "options")]
pub(crate) mod option_index;
pub(crate) mod presence;

use std::sync::OnceLock;

use crate::release::Releases;
use crate::resource::{Resource, ResourceScope};
pub use crate::shape::constrained_type::ConstrainedType;
pub use crate::shape::constraint::{Constraint, describe_constraints, find_property_constraints};
pub use crate::shape::field_index::Index;
pub use crate::shape::format::Format;

/// The fields of a struct.
pub struct Shape {
    /// The struct's name.
    pub name: &'static str,
    /// The fields, in the order in which they are written.
    pub fields: &'static [Field],
    /// One entry per field with the feature `options`, and none without.
    pub field_docs: &'static [FieldDoc],
    /// The constraints on the struct, with those of each field in a [`Constraint::Property`].
    /// A generated type has them with the feature `validate` or `options`.
    pub constraints: &'static [Constraint],
    /// Set if the struct writes `apiVersion` and `kind`.
    pub kind: Option<&'static Kind>,
    /// [`Flags::ATOMIC`], [`Flags::PRESERVE_UNKNOWN_FIELDS`], [`Flags::CUSTOM`] and [`Flags::DENY_UNKNOWN_FIELDS`].
    pub flags: Flags,
    /// Finds fields by name.
    pub index: Index,
}

impl Shape {
    /// Returns the index of the field that has this name on the wire.
    #[inline]
    pub fn find_field_index(&self, name: &str) -> Option<usize> {
        let table = self.get_name_table();
        let (index, _) = table.find_in_first_bucket(name).or_else(|| table.find(name))?;
        (index < self.fields.len()).then_some(index)
    }

    /// The field that has this name on the wire.
    pub fn field(&self, name: &str) -> Option<&'static Field> {
        self.fields.get(self.find_field_index(name)?)
    }

    /// Whether `key` is the `apiVersion` or `kind` of a resource, which are not fields.
    pub fn is_type_key(&self, key: &str) -> bool {
        self.kind.is_some() && matches!(key, "apiVersion" | "kind")
    }
}

impl std::fmt::Debug for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// One field of a struct.
#[derive(Debug, Clone, Copy)]
pub struct Field {
    /// The name on the wire.
    pub name: &'static str,
    /// The type.
    pub ty: Ty,
    /// What the server takes it to be when it is left out, as JSON, or `""` if that is unknown.
    pub default: &'static str,
    /// The releases that do not have this field. It is empty if every release with the struct has it.
    pub unsupported_releases: Releases,
    /// What else is known of it.
    pub flags: Flags,
    /// For a field that is not an `Option`, its bit among the struct's unset fields.
    pub presence_bit: Option<u8>,
    /// How a strategic merge patch changes it.
    pub patch_strategy: PatchStrategy,
}

impl Field {
    /// Whether a scalar field of a built-in type is a pointer in Go, so that the server tells its
    /// zero value from an absent one.
    #[inline]
    pub(crate) fn is_go_pointer(&self) -> bool {
        !self.flags.intersects(Flags::OMIT_EMPTY.with(Flags::ALWAYS_SERIALIZED))
    }

    /// The default as a value.
    #[inline]
    pub fn default_value(&self) -> Option<serde_json::Value> {
        serde_json::from_str(self.default).ok()
    }
}

/// What only option tables and schemas need to know of a field.
#[derive(Debug, Clone, Copy)]
pub struct FieldDoc {
    /// The field's snake_case name.
    pub option: &'static str,
    /// The first sentence of its description.
    pub summary: &'static str,
}

/// The type of a field, an item or a map's value.
#[derive(Debug, Clone, Copy)]
pub enum Ty {
    /// Any JSON value.
    Any,
    /// `true` or `false`.
    Bool,
    /// A 32-bit integer.
    Int32,
    /// A 64-bit integer.
    Int64,
    /// An unsigned 64-bit integer.
    UInt64,
    /// Any number.
    Float,
    /// Text.
    String,
    /// Bytes, as base64.
    Bytes,
    /// A [`Quantity`](crate::Quantity).
    Quantity,
    /// A 32-bit integer or text.
    IntOrString,
    /// A 64-bit integer or text.
    Int64OrString,
    /// A time, to the second.
    Time,
    /// A time, to the microsecond.
    MicroTime,
    /// A [`FieldsV1`](crate::FieldsV1).
    FieldSet,
    /// Text with known values.
    Enum(&'static [Variant]),
    /// A struct.
    Object(ShapeRef),
    /// A list, and how apply merges it.
    List(&'static Ty, ListType),
    /// A map with text keys.
    Map(&'static Ty),
    /// A type for which null differs from absent.
    Nullable(&'static Ty),
}

impl Ty {
    /// The type itself, whether or not it is nullable.
    pub fn non_null(&self) -> &Ty {
        match self {
            Ty::Nullable(inner) => inner,
            other => other,
        }
    }

    /// The shape, if this is a struct.
    pub fn shape(&self) -> Option<&'static Shape> {
        match self.non_null() {
            Ty::Object(link) => Some(link.get()),
            _ => None,
        }
    }

    /// The type of a list's items or a map's values.
    pub fn element(&self) -> Option<&'static Ty> {
        match self.non_null() {
            Ty::List(element, _) | Ty::Map(element) => Some(element),
            _ => None,
        }
    }

    /// What is left when all lists and maps are taken off.
    pub fn innermost(&self) -> &Ty {
        self.element().map_or(self.non_null(), Ty::innermost)
    }

    /// The type under `key` of a struct or a map, with the field if there is one.
    #[inline]
    pub fn member(&self, key: &str) -> (&'static Ty, Option<&'static Field>) {
        match self.shape().and_then(|shape| shape.field(key)) {
            Some(field) => (&field.ty, Some(field)),
            None => (self.element().unwrap_or(&Ty::Any), None),
        }
    }
}

impl From<&'static Shape> for Ty {
    fn from(shape: &'static Shape) -> Self {
        Ty::Object(ShapeRef::Static(shape))
    }
}

/// A reference to a shape. Shapes form cycles, which statics can and plain values cannot.
#[derive(Debug, Clone, Copy)]
pub enum ShapeRef {
    /// A shape that exists already.
    Static(&'static Shape),
    /// A shape that is filled in once all its neighbors have an address.
    Lazy(&'static OnceLock<Shape>),
}

impl ShapeRef {
    /// The shape. One that was never filled in has no fields.
    pub fn get(self) -> &'static Shape {
        static EMPTY: Shape = Shape::new("", &[]);
        match self {
            ShapeRef::Static(shape) => shape,
            ShapeRef::Lazy(cell) => cell.get().unwrap_or(&EMPTY),
        }
    }
}

/// How server-side apply merges a list.
#[derive(Debug, Clone, Copy)]
pub enum ListType {
    /// The list is replaced whole.
    Atomic,
    /// Items are told apart by value.
    Set,
    /// Items are told apart by these fields.
    Keyed(&'static [&'static str]),
}

/// How a strategic merge patch changes a field. It is independent of how apply merges the field.
#[derive(Debug, Clone, Copy)]
pub enum PatchStrategy {
    /// An object is merged and a list is replaced.
    Default,
    /// The object is replaced.
    Replace,
    /// The list is merged by this key, or by value.
    Merge(ListType),
}

/// One known value of an enum.
#[derive(Debug, Clone, Copy)]
pub struct Variant {
    /// The value on the wire.
    pub value: &'static str,
    /// The releases that list the enum's values without this one.
    pub unsupported_releases: Releases,
}

/// The identity of a resource.
#[derive(Debug, Clone, Copy)]
pub struct Kind {
    /// Such as `apps/v1`.
    pub api_version: &'static str,
    /// Such as `Deployment`.
    pub kind: &'static str,
    /// Such as `deployments`.
    pub plural: &'static str,
    /// Whether its objects live in a namespace.
    pub namespaced: bool,
    /// The releases that do not serve it.
    pub unsupported_releases: Releases,
    /// The API version and kind that took over from a removed kind, or `""`.
    pub replacement: &'static str,
}

impl Kind {
    /// The identity that `T` declares, in every release.
    pub const fn of<T: Resource>() -> Self {
        Self {
            api_version: T::API_VERSION,
            kind: T::KIND,
            plural: T::URL_PATH_SEGMENT,
            namespaced: T::Scope::NAMESPACED,
            unsupported_releases: Releases::NONE,
            replacement: "",
        }
    }
}

/// A set of flags of a field or a struct.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Flags(u32);

impl Flags {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// The struct is `List<T>`.
    pub const LIST: Self = Self(1 << 31);
    /// Aggregated API servers send the kind with their own `apiVersion`.
    pub const ANY_API_VERSION: Self = Self(1 << 30);
    /// The field must be set.
    pub const REQUIRED: Self = Self(1);
    /// Apply replaces the struct or map whole.
    pub const ATOMIC: Self = Self(1 << 1);
    /// The field's value is never printed.
    pub const SENSITIVE: Self = Self(1 << 2);
    /// Only the server sets the field.
    pub const READ_ONLY: Self = Self(1 << 3);
    /// The server accepts an object without the field, and anything in it if it sets it itself.
    pub const NOT_ENFORCED: Self = Self(1 << 4);
    /// The server keeps keys that the struct does not declare.
    pub const PRESERVE_UNKNOWN_FIELDS: Self = Self(1 << 5);
    /// The struct comes from a CRD, so the server stores empty values as they are.
    pub const CUSTOM: Self = Self(1 << 6);
    /// The struct has nowhere to keep an unknown key, and losing one would do harm.
    pub const DENY_UNKNOWN_FIELDS: Self = Self(1 << 7);
    /// When the field is left out, the server responds with its zero value.
    pub const ALWAYS_SERIALIZED: Self = Self(1 << 8);
    /// When the field is left out, the server computes a value from other fields.
    pub const COMPUTED_DEFAULT: Self = Self(1 << 9);
    /// To the server, `false` or `0` in the field is the same as none, and it omits the field.
    pub const OMIT_EMPTY: Self = Self(1 << 11);
    /// The server does not store the field's default, or stores it only under a condition.
    pub const IMPLIED_DEFAULT: Self = Self(1 << 15);

    /// Returns the union of both sets.
    #[must_use]
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether this set has any flag of `other`.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether the server rejects an object that does not set a field with these flags.
    #[inline]
    pub const fn is_enforced(self) -> bool {
        self.intersects(Self::REQUIRED) && !self.intersects(Self::NOT_ENFORCED)
    }
}
