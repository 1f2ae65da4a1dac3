//! Defaulting of custom resources, which follows only the CRD's schema.

use serde_json::{Map, Value};

use crate::shape::{ConstrainedType, Constraint, Flags, Ty};

/// Removes the nulls that the schema does not allow, and sets its defaults, from the top down.
#[inline]
pub(super) fn apply_custom_defaults(value: &mut Value, schema: ConstrainedType) {
    if value.is_null() && !matches!(schema.ty, Ty::Nullable(_)) {
        *value = find_default(schema.constraints).unwrap_or_default();
    }
    match value {
        Value::Array(items) => {
            let element = schema.get_element();
            items.iter_mut().for_each(|item| apply_custom_defaults(item, element));
        }
        Value::Object(members) => {
            insert_defaults(members, schema);
            members.retain(|name, member| {
                let member_schema = schema.get_member(name);
                apply_custom_defaults(member, member_schema);
                !member.is_null() || is_null_kept(schema, name)
            });
        }
        _ => {}
    }
}

#[inline]
fn insert_defaults(members: &mut Map<String, Value>, schema: ConstrainedType) {
    let fields = schema.get_custom_shape().map_or(&[][..], |shape| shape.fields);
    for field in fields.iter().filter(|field| !field.default.is_empty()) {
        let is_replaced = |value: &Value| value.is_null() && !matches!(field.ty, Ty::Nullable(_));
        if members.get(field.name).is_none_or(is_replaced)
            && !field.flags.intersects(Flags::READ_ONLY)
        {
            members.insert(field.name.to_owned(), field.default_value().unwrap_or_default());
        }
    }
    for constraint in schema.constraints {
        if let Constraint::Property(name, nested) = constraint
            && !members.contains_key(*name)
        {
            members.extend(find_default(nested).map(|default| ((*name).to_owned(), default)));
        }
    }
}

/// Null stays where the schema allows it, and where there is no schema.
#[inline]
fn is_null_kept(parent: ConstrainedType, name: &str) -> bool {
    matches!(parent.ty.member(name), (Ty::Nullable(_), _) | (Ty::Any, None))
}

#[inline]
fn find_default(constraints: &[Constraint]) -> Option<Value> {
    constraints.iter().find_map(|constraint| match constraint {
        Constraint::Default(json) => serde_json::from_str(json).ok(),
        _ => None,
    })
}
