//! Operations on a type-erased struct.

use super::extra::Extra;
use super::value::{FieldAccess, FieldMut, Header, Object, ValueMut, ValueRef};
use crate::shape::presence::{DECODED_API_VERSION, DECODED_KIND};
use crate::shape::{Field, Shape};

impl dyn Object + '_ {
    #[inline]
    pub(crate) fn get_shape(&self) -> &'static Shape {
        self.get_header().shape
    }

    #[inline]
    pub(crate) fn get_extra(&self) -> &Extra {
        self.get_header().extra
    }

    /// Returns the field with this wire name, if it is serialized.
    #[inline]
    pub(crate) fn get_field(&self, name: &str) -> Option<ValueRef<'_>> {
        self.get_field_by_index(self.get_shape().find_field_index(name)?)
    }

    /// Returns the field at `index` of the shape, if it is serialized.
    #[inline]
    pub(crate) fn get_field_by_index(&self, index: usize) -> Option<ValueRef<'_>> {
        let mut found = None;
        self.visit_fields(&mut |field_index, value| {
            if field_index == index {
                found = Some(value);
            }
        });
        found
    }

    /// Calls `visit` for each field that is serialized.
    #[inline]
    pub(crate) fn for_each_field<'a>(
        &'a self,
        mut visit: impl FnMut(&'static Field, ValueRef<'a>),
    ) {
        let fields = self.get_shape().fields;
        self.visit_fields(&mut |index, value| visit(&fields[index], value));
    }

    /// Whether `value` of `field` is a zero that a struct literal left to `Default`, as opposed to
    /// one that was decoded or passed to a setter.
    #[inline]
    pub(crate) fn is_left_to_default(&self, field: &Field, value: ValueRef<'_>) -> bool {
        field.presence_bit.is_some_and(|bit| self.get_extra().is_default_zero(bit))
            && value.is_zero()
    }

    /// Calls `edit` with all fields. The result is `None` only if the implementation of
    /// [`Object::visit_fields_mut`] does not call its visitor.
    #[inline]
    pub(crate) fn with_fields_mut<R>(
        &mut self,
        edit: impl FnOnce(&mut FieldsMut<'_, '_>) -> R,
    ) -> Option<R> {
        let (shape, mut edit, mut result) = (self.get_shape(), Some(edit), None);
        self.visit_fields_mut(&mut |fields, extra| {
            result = edit.take().map(|edit| edit(&mut FieldsMut { shape, fields, extra }));
        });
        result
    }

    /// Stores a problem for `build()` to report.
    #[cfg(feature = "builders")]
    #[inline]
    pub(crate) fn defer_problem(&mut self, problem: crate::problem::Problem) {
        self.with_fields_mut(|fields| {
            if let Some(extra) = &mut fields.extra {
                extra.defer_problem(problem);
            }
        });
    }

    /// Whether no field differs from what `Default` returns.
    fn is_zero(&self) -> bool {
        let extra = self.get_extra();
        let mut is_zero =
            extra.get_unknown_fields().is_none() && extra.get_deferred_problems().is_empty();
        self.for_each_field(|field, value| {
            is_zero = is_zero && field.presence_bit.is_some() && value.is_zero();
        });
        is_zero
    }
}

impl Header<'_> {
    /// Returns the `apiVersion` and `kind` that the struct serializes: always at the root of a
    /// document, and otherwise only if it was decoded with them.
    #[inline]
    pub(crate) fn get_type_keys(&self, is_root: bool) -> [Option<(&'static str, &'static str)>; 2] {
        let Some(kind) = self.kind else { return [None, None] };
        let get_entry = |key, value, mask| {
            let is_overridden =
                self.extra.get_unknown_fields().is_some_and(|fields| fields.contains_key(key));
            ((is_root || self.extra.intersects(mask)) && !is_overridden).then_some((key, value))
        };
        [
            get_entry("apiVersion", kind.api_version, DECODED_API_VERSION),
            get_entry("kind", kind.kind, DECODED_KIND),
        ]
    }
}

/// The mutably borrowed fields of a struct. An index is one of [`Shape::fields`].
pub(crate) struct FieldsMut<'a, 'b> {
    pub(crate) shape: &'static Shape,
    fields: &'a mut [&'b mut dyn FieldMut],
    pub(crate) extra: Option<&'a mut Extra>,
}

impl FieldsMut<'_, '_> {
    /// Marks the field as set and returns its value, which is an unset one if it was `None`.
    #[inline]
    pub(crate) fn get_or_insert_field(&mut self, index: usize) -> ValueMut<'_> {
        self.access_field(index, FieldAccess::GetOrInsert)
    }

    /// Unsets the field.
    #[cfg(feature = "builders")]
    #[inline]
    pub(crate) fn clear_field(&mut self, index: usize) {
        self.access_field(index, FieldAccess::Clear);
    }

    #[inline]
    fn access_field(&mut self, index: usize, access: FieldAccess) -> ValueMut<'_> {
        if let (Some(extra), Some(bit)) = (&mut self.extra, self.shape.fields[index].presence_bit) {
            extra.set_presence(bit, access != FieldAccess::Clear);
        }
        self.fields[index].access(access)
    }
}

impl ValueRef<'_> {
    /// Whether this is what `Default` returns for its type.
    pub(crate) fn is_zero(self) -> bool {
        match self {
            ValueRef::Absent | ValueRef::Null => true,
            ValueRef::Bool(value) => !value,
            ValueRef::Int(value) => value == 0,
            ValueRef::LargeInt(_) => false,
            ValueRef::Float(value) => value == 0.0,
            ValueRef::Str(value) => value.is_empty(),
            ValueRef::Bytes(bytes) => bytes.0.is_empty(),
            ValueRef::Quantity(quantity) => quantity.0.is_empty(),
            ValueRef::Time(time) => time.is_zero(),
            ValueRef::MicroTime(time) => time.is_zero(),
            ValueRef::FieldSet(set) => set.as_str() == "{}",
            ValueRef::Json(value) => value.is_null(),
            ValueRef::Object(object) => object.is_zero(),
            ValueRef::List(list) => matches!(list.get_item(0), ValueRef::Absent),
            ValueRef::Map(map) => map.len() == 0,
        }
    }
}
