//! Reflection for k8s-openapi's `ObjectMeta`, with the shape table of kubesmith's.
//!
//! The orphan rule forbids the runtime's traits on k8s-openapi's structs, so they are implemented
//! on a transparent wrapper. Reads borrow the fields. Writes move the fields into kubesmith's
//! struct and back.

use std::collections::BTreeMap;
use std::mem;

use k8s_openapi::apimachinery::pkg::apis::meta::v1 as foreign;
use kubesmith::__runtime::__private as rt;
use kubesmith::meta::v1 as native;
use ref_cast::RefCast;

/// A value of k8s-openapi, as the runtime sees it.
#[derive(Clone, Default, RefCast)]
#[repr(transparent)]
pub struct View<T>(T);

/// The type under which a generated kind passes its `metadata` to the runtime.
pub type MetadataView = View<foreign::ObjectMeta>;

/// Borrows `metadata` for the runtime.
pub fn view_metadata(metadata: &foreign::ObjectMeta) -> &MetadataView {
    View::ref_cast(metadata)
}

/// Mutably borrows `metadata` for the runtime.
pub fn view_metadata_mut(metadata: &mut foreign::ObjectMeta) -> &mut MetadataView {
    View::ref_cast_mut(metadata)
}

/// The type of a field within k8s-openapi's `ObjectMeta`.
pub trait ForeignValue: Sized {
    /// The type of the same field in kubesmith.
    type Native;

    fn as_value_ref(&self) -> rt::ValueRef<'_>;
    fn into_native(self) -> Self::Native;
    fn from_native(value: Self::Native) -> Self;
}

/// `ObjectMeta`, or a struct within it.
pub trait ForeignStruct: ForeignValue<Native: rt::Reflect> + Default + 'static {
    /// Calls `visit` with the wire name and the value of each field, in table order.
    fn for_each_field<'a>(&'a self, visit: &mut dyn FnMut(&str, rt::ValueRef<'a>));
}

impl<T: ForeignStruct> rt::Reflect for View<T> {
    const SHAPE: &'static rt::Shape = T::Native::SHAPE;

    fn create_empty(_: bool) -> Self {
        Self::default()
    }
}

impl<T: ForeignStruct> rt::Object for View<T> {
    fn get_header(&self) -> rt::Header<'_> {
        rt::Header::new(<Self as rt::Reflect>::SHAPE, rt::Extra::get_placeholder())
    }

    fn visit_fields<'a>(&'a self, visit: &mut rt::FieldVisitor<'a, '_>) {
        self.0.for_each_field(&mut |name, value| {
            if !matches!(value, rt::ValueRef::Absent)
                && let Some(index) = <Self as rt::Reflect>::SHAPE.find_field_index(name)
            {
                visit(index, value);
            }
        });
    }

    fn visit_fields_mut(&mut self, visit: &mut rt::FieldMutVisitor<'_>) {
        let mut native = mem::take(&mut self.0).into_native();
        native.visit_fields_mut(visit);
        self.0 = T::from_native(native);
    }
}

impl<T: ForeignStruct> rt::ListValue for View<Vec<T>> {
    fn get_item(&self, index: usize) -> rt::ValueRef<'_> {
        self.0.get(index).map_or(rt::ValueRef::Absent, T::as_value_ref)
    }

    fn push_unset(&mut self) -> rt::ValueMut<'_> {
        rt::FieldValue::as_value_mut(View::ref_cast_mut(self.0.push_mut(T::default())))
    }
}

impl rt::ObjectMetadata for MetadataView {
    fn fields(&mut self) -> rt::MetadataFields<'_> {
        rt::MetadataFields {
            name: &mut self.0.name,
            generate_name: &mut self.0.generate_name,
            namespace: &mut self.0.namespace,
            labels: &mut self.0.labels,
            annotations: &mut self.0.annotations,
            finalizers: &mut self.0.finalizers,
        }
    }
}

macro_rules! impl_foreign_value {
    ($([$($generics:tt)*] $ty:ty => $native:ty: |$value:ident| $as_ref:expr, $into:expr, $from:expr;)*) => {$(
        impl<$($generics)*> ForeignValue for $ty {
            type Native = $native;

            fn as_value_ref(&self) -> rt::ValueRef<'_> {
                let $value = self;
                $as_ref
            }

            fn into_native(self) -> $native {
                let $value = self;
                $into
            }

            fn from_native($value: $native) -> Self {
                $from
            }
        }
    )*};
}

impl_foreign_value! {
    [] bool => Self: |value| rt::ValueRef::Bool(*value), value, value;
    [] i64 => Self: |value| rt::ValueRef::Int(*value), value, value;
    [] String => Self: |value| rt::ValueRef::Str(value), value, value;
    [] Vec<String> => Self: |value| rt::ValueRef::List(value), value, value;
    [] BTreeMap<String, String> => Self: |value| rt::ValueRef::Map(value), value, value;
    [] foreign::Time => native::Time: |time| rt::ValueRef::Time(native::Time(time.0)),
        native::Time(time.0), Self(time.0);
    // `to_value` fails only beyond the nesting limit of the decoder.
    [] foreign::FieldsV1 => native::FieldsV1: |fields| rt::ValueRef::Json(&fields.0),
        native::FieldsV1::from(&fields.0), Self(fields.to_value().unwrap_or_default());
    [T: ForeignValue] Option<T> => Option<T::Native>: |option|
        option.as_ref().map_or(rt::ValueRef::Absent, T::as_value_ref),
        option.map(T::into_native), option.map(T::from_native);
    [T: ForeignStruct] Vec<T> => Vec<T::Native>: |items| rt::ValueRef::List(View::ref_cast(items)),
        items.into_iter().map(T::into_native).collect(),
        items.into_iter().map(T::from_native).collect();
}

/// `from_native` names every field, so a field that k8s-openapi adds is a compile error.
macro_rules! impl_foreign_struct {
    ($($name:ident { $($field:ident: $wire_name:literal),* })*) => {$(
        impl_foreign_value! {
            [] foreign::$name => native::$name: |value| rt::ValueRef::Object(View::ref_cast(value)),
                native::$name { $($field: value.$field.into_native(),)* ..Default::default() },
                Self { $($field: ForeignValue::from_native(value.$field)),* };
        }

        impl ForeignStruct for foreign::$name {
            fn for_each_field<'a>(&'a self, visit: &mut dyn FnMut(&str, rt::ValueRef<'a>)) {
                $(visit($wire_name, self.$field.as_value_ref());)*
            }
        }
    )*};
}

impl_foreign_struct! {
    ManagedFieldsEntry {
        api_version: "apiVersion", fields_type: "fieldsType", fields_v1: "fieldsV1",
        manager: "manager", operation: "operation", subresource: "subresource", time: "time"
    }
    ObjectMeta {
        annotations: "annotations", creation_timestamp: "creationTimestamp",
        deletion_grace_period_seconds: "deletionGracePeriodSeconds",
        deletion_timestamp: "deletionTimestamp", finalizers: "finalizers",
        generate_name: "generateName", generation: "generation", labels: "labels",
        managed_fields: "managedFields", name: "name", namespace: "namespace",
        owner_references: "ownerReferences", resource_version: "resourceVersion",
        self_link: "selfLink", uid: "uid"
    }
    OwnerReference {
        api_version: "apiVersion", block_owner_deletion: "blockOwnerDeletion",
        controller: "controller", kind: "kind", name: "name", uid: "uid"
    }
}
