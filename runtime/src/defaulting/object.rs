//! A JSON object with its shape table, as defaulting edits it.

use serde_json::{Map, Value};

use crate::release::Release;
use crate::shape::{Field, Flags, Shape, Ty};

pub(super) struct ObjectMut<'a> {
    pub members: &'a mut Map<String, Value>,
    pub shape: &'static Shape,
    pub release: Option<Release>,
}

impl ObjectMut<'_> {
    /// The value of the field `name`, or null.
    #[inline]
    pub fn get(&self, name: &str) -> &Value {
        self.members.get(name).unwrap_or(&Value::Null)
    }

    /// Whether the server treats the field `name` as unset.
    #[inline]
    pub fn is_unset(&self, name: &str) -> bool {
        self.shape.field(name).is_none_or(|field| self.is_field_unset(field))
    }

    #[inline]
    fn is_field_unset(&self, field: &Field) -> bool {
        match self.members.get(field.name) {
            None => true,
            Some(Value::Null) => !matches!(field.ty, Ty::Nullable(_)),
            Some(_) if self.shape.flags.intersects(Flags::CUSTOM) => false,
            Some(Value::String(text)) => text.is_empty() && !field.is_go_pointer(),
            Some(Value::Array(items)) => items.is_empty(),
            Some(Value::Object(entries)) => entries.is_empty() && matches!(field.ty, Ty::Map(_)),
            Some(value) => *value == 0 && field.flags.intersects(Flags::OMIT_EMPTY),
        }
    }

    /// Sets the field `name` to `value` if it is unset and the release supports it.
    #[inline]
    pub fn fill(&mut self, name: &str, value: impl Into<Value>) {
        let Some(field) = self.shape.field(name) else { return };
        let is_supported =
            self.release.is_none_or(|release| !field.unsupported_releases.contains(release));
        let value = value.into();
        if is_supported && !value.is_null() && self.is_field_unset(field) {
            self.members.insert(name.to_owned(), value);
        }
    }

    /// Sets the field `name` to the default in its shape table if it is unset.
    #[inline]
    pub fn fill_default(&mut self, name: &str) {
        if self.is_unset(name) {
            self.fill(name, self.shape.field(name).and_then(Field::default_value));
        }
    }

    /// Copies each entry of `source` that the map or struct `name` does not have.
    #[inline]
    pub fn fill_entries(&mut self, name: &str, source: &Value) {
        let Some(source) = source.as_object().filter(|source| !source.is_empty()) else { return };
        self.fill(name, Map::new());
        if let Some(Value::Object(entries)) = self.members.get_mut(name) {
            for (key, value) in source {
                entries.entry(key).or_insert_with(|| value.clone());
            }
        }
    }

    /// Calls `edit` with the struct in the field `name`, or with each struct of a list.
    #[inline]
    pub fn edit(&mut self, name: &str, edit: &mut dyn FnMut(&mut ObjectMut<'_>)) {
        let shape = self.shape.field(name).and_then(|field| field.ty.innermost().shape());
        let (Some(shape), Some(value)) = (shape, self.members.get_mut(name)) else { return };
        let items = match value {
            Value::Array(items) => items.as_mut_slice(),
            other => std::slice::from_mut(other),
        };
        for members in items.iter_mut().filter_map(Value::as_object_mut) {
            edit(&mut ObjectMut { members, shape, release: self.release });
        }
    }
}
