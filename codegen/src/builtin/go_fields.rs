//! Derives from a field's Go declaration how the server serializes its zero value.

use crate::load::{GoField, Schema};
use crate::model::{Flag, Type, TypeDefinition};

/// The flags that only a release with Go field data can set.
pub(super) const GO_FLAGS: [Flag; 2] = [Flag::OmitEmpty, Flag::AlwaysSerialized];

/// Sets the flags of each field of `definition` whose property in `schema` has `x-go-field`.
pub(super) fn assign_flags(definition: &mut TypeDefinition, schema: &Schema) {
    for field in definition.as_struct_mut().into_iter().flat_map(|it| &mut it.fields) {
        let go_field =
            schema.properties.get(&field.name).and_then(|property| property.extensions.go_field);
        field.flags.extend(go_field.and_then(|go_field| derive_flag(go_field, &field.ty)));
    }
}

/// A zero value that is written as `null`, as that of a pointer, slice or time is, gets no flag.
fn derive_flag(go_field: GoField, ty: &Type) -> Option<Flag> {
    match ty {
        _ if go_field.pointer => None,
        Type::Bool | Type::Int32 | Type::Int64 | Type::Float | Type::String | Type::Enum(_) => {
            let is_omitted = go_field.omitempty || go_field.omitzero;
            Some(if is_omitted { Flag::OmitEmpty } else { Flag::AlwaysSerialized })
        }
        // These are Go structs, on which `omitempty` has no effect.
        Type::Object(_) | Type::Quantity | Type::IntOrString => {
            (!go_field.omitzero).then_some(Flag::AlwaysSerialized)
        }
        _ => None,
    }
}
