//! The type-erased values and the traits that produce them. They refer to each other, so they share
//! this file.

#![allow(missing_docs, reason = "only generated code and macros name these items")]

use jiff::Timestamp;
use serde_json::Value;

use super::extra::Extra;
use crate::scalar::{ByteString, FieldsV1, IntOrString, MicroTime, Quantity, Time};
use crate::shape::{FieldDoc, Kind, Shape, Variant};

/// A borrowed value.
///
/// The tag is a whole word, because the unaligned copies after a one-byte tag stall the processor.
#[derive(Clone, Copy)]
#[repr(usize)]
pub enum ValueRef<'a> {
    Absent,
    Null,
    Bool(bool),
    Int(i64),
    /// An integer above `i64::MAX`. A smaller `u64` is an `Int`.
    LargeInt(u64),
    Float(f64),
    Str(&'a str),
    Bytes(&'a ByteString),
    Quantity(&'a Quantity),
    Time(Time),
    MicroTime(&'a MicroTime),
    FieldSet(&'a FieldsV1),
    Json(&'a Value),
    Object(&'a dyn Object),
    List(&'a dyn List),
    Map(&'a dyn Map),
}

/// A mutably borrowed value.
pub enum ValueMut<'a> {
    /// The result of clearing an optional field.
    Cleared,
    Nullable(&'a mut dyn NullableMut),
    Bool(&'a mut bool),
    Int32(&'a mut i32),
    Int64(&'a mut i64),
    UInt64(&'a mut u64),
    Float(&'a mut f64),
    String(&'a mut String),
    Bytes(&'a mut Vec<u8>),
    Quantity(&'a mut String),
    IntOrString(&'a mut IntOrString),
    Int64OrString(&'a mut IntOrString<i64>),
    Time(&'a mut Timestamp),
    FieldSet(&'a mut FieldsV1),
    Json(&'a mut Value),
    Enum(&'a mut dyn EnumMut),
    Object(&'a mut dyn Object, &'static Shape),
    List(&'a mut dyn List),
    Map(&'a mut dyn MapMut),
}

/// A generated struct.
pub trait Reflect: Object + Default + 'static {
    /// The table of its fields.
    const SHAPE: &'static Shape;

    /// The option name and summary of each field. [`Shape::field_docs`] has them with the feature
    /// `options`.
    #[doc(hidden)]
    const FIELD_DOCS: &'static [FieldDoc] = &[];

    /// Returns the value with every field at zero. With `is_unset`, the non-optional fields count
    /// as unset, at every depth.
    #[doc(hidden)]
    fn create_empty(is_unset: bool) -> Self;

    /// `Box<T>` overrides this and the next method, which saves one dynamic call for each access.
    #[doc(hidden)]
    #[inline(always)]
    fn as_object(&self) -> &dyn Object {
        self
    }

    #[doc(hidden)]
    #[inline(always)]
    fn as_object_mut(&mut self) -> &mut dyn Object {
        self
    }
}

/// The fields of a struct, in the order of its [`Shape`].
pub trait Object {
    /// Returns the struct's table and its `_extra` field.
    fn get_header(&self) -> Header<'_>;

    /// Calls `visit` with the index and the value of each field that is serialized.
    fn visit_fields<'a>(&'a self, visit: &mut FieldVisitor<'a, '_>);

    /// Calls `visit` once, with all fields and the `_extra` field.
    fn visit_fields_mut(&mut self, visit: &mut FieldMutVisitor<'_>);
}

/// The callback of [`Object::visit_fields`].
pub type FieldVisitor<'a, 'f> = dyn FnMut(usize, ValueRef<'a>) + 'f;

/// The callback of [`Object::visit_fields_mut`].
pub type FieldMutVisitor<'f> = dyn FnMut(&mut [&mut dyn FieldMut], Option<&mut Extra>) + 'f;

/// What a struct has besides its fields.
#[derive(Clone, Copy)]
pub struct Header<'a> {
    pub(crate) shape: &'static Shape,
    /// The shape's kind, except in a `List<T>`, whose shape serves every `T`.
    pub(crate) kind: Option<&'static Kind>,
    pub(crate) extra: &'a Extra,
}

impl<'a> Header<'a> {
    #[inline]
    pub fn new(shape: &'static Shape, extra: &'a Extra) -> Self {
        Self { shape, kind: shape.kind, extra }
    }
}

/// A field of a struct, optional or not.
pub trait FieldMut {
    /// One method serves all three operations, because a program compiles it for each field type.
    fn access(&mut self, access: FieldAccess) -> ValueMut<'_>;
}

/// What [`FieldMut::access`] does before it returns the field's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldAccess {
    /// Inserts an unset value if the field is `None`.
    GetOrInsert,
    /// Replaces the value with an unset one.
    Reset,
    /// Sets an optional field to `None`, and resets any other.
    Clear,
}

/// A type that a field, a list or a map can contain.
pub trait FieldValue: Sized {
    /// See [`Reflect::create_empty`].
    fn create_empty(is_unset: bool) -> Self;
    fn as_value_ref(&self) -> ValueRef<'_>;
    fn as_value_mut(&mut self) -> ValueMut<'_>;
}

/// A [`Nullable`](crate::Nullable).
pub trait NullableMut {
    /// Returns the value, after it replaces null with an unset one.
    fn get_or_insert(&mut self) -> ValueMut<'_>;
}

/// An enum whose value is set from a string.
pub trait EnumMut {
    fn set_str(&mut self, value: &str);
}

/// A generated enum.
pub trait OpenEnum {
    /// The values that have a variant.
    const VARIANTS: &'static [Variant];
}

pub trait List {
    /// Returns the item at `index`, or [`ValueRef::Absent`] past the end.
    fn get_item(&self, index: usize) -> ValueRef<'_>;
    fn push_unset(&mut self) -> ValueMut<'_>;
}

pub trait Map {
    fn len(&self) -> usize;
    /// Returns the value of `key`, or [`ValueRef::Absent`].
    fn get_value(&self, key: &str) -> ValueRef<'_>;
    fn for_each_entry<'a>(&'a self, visit: &mut dyn FnMut(&'a str, ValueRef<'a>));
}

pub trait MapMut {
    fn insert_unset(&mut self, key: String) -> ValueMut<'_>;
}

impl<'a> dyn List + 'a {
    pub(crate) fn iter(&self) -> impl Iterator<Item = ValueRef<'_>> {
        (0..).map(|index| self.get_item(index)).take_while(|item| !matches!(item, ValueRef::Absent))
    }
}

impl<'a> dyn Map + 'a {
    pub(crate) fn collect_entries(&self) -> Vec<(&str, ValueRef<'_>)> {
        let mut entries = Vec::with_capacity(self.len());
        self.for_each_entry(&mut |key, value| entries.push((key, value)));
        entries
    }
}
