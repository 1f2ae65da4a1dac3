//! The position of a traversal in a document, with the schema and the comparison rules there.

use crate::path::{Path, PathSegment};
use crate::shape::{Field, Flags, Shape, Ty};

/// Which different values count as equal.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comparison {
    /// Quantities with the same numeric value.
    Exact,
    /// Values that the server stores identically after decoding them into Go types.
    BuiltIn,
    /// Values that the server stores identically in a custom resource, which it keeps as JSON.
    Custom,
}

/// A linked list on the stack, so that a path is allocated only for a change.
#[derive(Clone, Copy)]
pub(super) struct Location<'a> {
    pub parent: Option<&'a Location<'a>>,
    /// The member's name. For a list item, its key if the traversal needs it.
    pub key: &'a str,
    pub index: Option<usize>,
    pub ty: &'a Ty,
    pub field: Option<&'static Field>,
    pub comparison: Comparison,
}

impl<'a> Location<'a> {
    #[inline]
    pub fn at_root(ty: &'a Ty, comparison: Comparison) -> Self {
        Self { parent: None, key: "", index: None, ty, field: None, comparison }
    }

    /// Returns the location of the member `name`. Without `field`, it is looked up.
    #[inline]
    pub fn enter_member(&'a self, name: &'a str, field: Option<&'static Field>) -> Self {
        let (ty, field) = field.map_or_else(|| self.ty.member(name), |it| (&it.ty, Some(it)));
        let mut member = Self { parent: Some(self), key: name, index: None, ty, field, ..*self };
        // The server decodes the metadata of a custom resource into Go's `ObjectMeta`.
        if self.comparison == Comparison::Custom && member.is_root_member("metadata") {
            member.comparison = Comparison::BuiltIn;
        }
        member
    }

    #[inline]
    pub fn enter_item(&'a self, index: usize, key: &'a str) -> Self {
        let ty = self.ty.element().unwrap_or(&Ty::Any);
        Self { parent: Some(self), key, index: Some(index), ty, field: None, ..*self }
    }

    #[inline]
    pub fn is_root(&self) -> bool {
        self.parent.is_none()
    }

    #[inline]
    pub fn is_root_member(&self, name: &str) -> bool {
        self.parent.is_some_and(Location::is_root) && self.key == name
    }

    /// Whether this is the `apiVersion` or `kind` of a resource.
    #[inline]
    pub fn is_type_key(&self) -> bool {
        self.field.is_none() && self.get_parent_shape().is_some_and(|it| it.is_type_key(self.key))
    }

    #[inline]
    pub fn has_flag(&self, flag: Flags) -> bool {
        self.field.is_some_and(|field| field.flags.intersects(flag))
    }

    #[inline]
    pub fn get_parent_shape(&self) -> Option<&'static Shape> {
        self.parent?.ty.shape()
    }

    #[inline]
    pub fn to_path(self) -> Path {
        let Some(parent) = self.parent else { return Path::default() };
        let mut path = parent.to_path();
        path.0
            .push(self.index.map_or_else(|| PathSegment::Key(self.key.into()), PathSegment::Index));
        path
    }

    /// Whether a value here may be a secret.
    #[inline]
    pub fn is_sensitive(&self) -> bool {
        let Some(parent) = self.parent else { return false };
        // Without a table, nothing shows that a value is safe to print.
        let is_untyped = self.field.is_none() && matches!(self.ty, Ty::Any);
        // Tools copy a Secret into its annotations. An embedded resource may be a Secret.
        let may_be_secret = |shape: &Shape| {
            shape.field("kind").is_some()
                || shape.fields.iter().any(|field| field.flags.intersects(Flags::SENSITIVE))
        };
        is_untyped
            || self.has_flag(Flags::SENSITIVE)
            || self.key == "annotations" && parent.get_parent_shape().is_some_and(may_be_secret)
            || parent.is_sensitive()
    }
}
