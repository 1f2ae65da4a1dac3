//! Type erasure of values and fields.
//!
//! A program compiles these functions once for every field type. They share one module because each
//! module is a codegen unit, into which a release build copies the `#[inline]` code that it reaches.

use super::extra::Extra;
use super::value::{
    FieldAccess, FieldMut, FieldValue, FieldVisitor, Object, Reflect, ValueMut, ValueRef,
};

#[inline(never)]
pub(crate) fn erase<T: FieldValue>(value: &T) -> ValueRef<'_> {
    value.as_value_ref()
}

#[inline(never)]
pub(crate) fn erase_mut<T: FieldValue>(value: &mut T) -> ValueMut<'_> {
    value.as_value_mut()
}

#[inline(never)]
pub(super) fn erase_struct<T: Reflect>(value: &T) -> &dyn Object {
    value.as_object()
}

/// Returns the value in which nothing is set.
#[inline]
pub fn create_unset<T: FieldValue>() -> T {
    T::create_empty(true)
}

/// Implements [`Object::visit_fields`]: a struct calls one method for each field, in table order.
///
/// The generator selects the method from the field's storage. A trait could do that too, but its
/// additional functions would lengthen debug builds.
pub struct FieldReader<'a, 'v, 'f> {
    visit: &'v mut FieldVisitor<'a, 'f>,
    extra: &'a Extra,
    index: usize,
    presence_bit: u8,
}

impl<'a, 'v, 'f> FieldReader<'a, 'v, 'f> {
    /// Starts at the first field.
    #[inline]
    pub fn new(visit: &'v mut FieldVisitor<'a, 'f>, extra: &'a Extra) -> Self {
        Self { visit, extra, index: 0, presence_bit: 0 }
    }

    /// Visits a field that is not an `Option`, unless it is unset.
    #[inline]
    pub fn visit_non_optional<T: FieldValue>(&mut self, field: &'a T) {
        let value = field.as_value_ref();
        if !self.extra.is_unset(self.presence_bit) || is_assigned(&value, self.extra) {
            (self.visit)(self.index, value);
        }
        self.index += 1;
        self.presence_bit += 1;
    }

    /// Visits an optional struct in a box.
    #[inline]
    pub fn visit_boxed<T: Reflect>(&mut self, field: &'a Option<Box<T>>) {
        if let Some(value) = field {
            (self.visit)(self.index, ValueRef::Object(&**value));
        }
        self.index += 1;
    }

    /// Visits an optional list.
    #[inline]
    pub fn visit_list<T: FieldValue>(&mut self, field: &'a Option<Vec<T>>) {
        if let Some(items) = field {
            (self.visit)(self.index, ValueRef::List(items));
        }
        self.index += 1;
    }

    /// Visits any other optional field.
    #[inline]
    pub fn visit_optional<T: FieldValue>(&mut self, field: &'a Option<T>) {
        if let Some(value) = field {
            (self.visit)(self.index, value.as_value_ref());
        }
        self.index += 1;
    }
}

/// Whether a non-optional field that is marked as unset has been assigned directly.
#[inline(never)]
fn is_assigned(value: &ValueRef<'_>, extra: &Extra) -> bool {
    matches!(value, ValueRef::Bool(_)) && extra.is_placeholder() || !value.is_zero()
}

impl<T: FieldValue> FieldMut for T {
    #[inline]
    fn access(&mut self, access: FieldAccess) -> ValueMut<'_> {
        if !matches!(access, FieldAccess::GetOrInsert) {
            *self = T::create_empty(true);
        }
        self.as_value_mut()
    }
}

impl<T: FieldValue> FieldMut for Option<T> {
    #[inline]
    fn access(&mut self, access: FieldAccess) -> ValueMut<'_> {
        match (access, &*self) {
            (FieldAccess::GetOrInsert, Some(_)) => {}
            (FieldAccess::Clear, _) => *self = None,
            _ => *self = Some(T::create_empty(true)),
        }
        match self {
            Some(value) => value.as_value_mut(),
            None => ValueMut::Cleared,
        }
    }
}
