//! The part of an object that a manager owns, according to `managedFields`.

use serde_json::{Map, Value, json};

use super::field_set::{ManagedFieldsEntry, OwnedFields};
use super::options::ApplyOptions;
use crate::list_key::{compute_item_key, is_atomic};
use crate::path::Path;
use crate::problem::Problem;
use crate::reflect::ValueRef;
use crate::shape::{Field, Flags, ListType, Shape, Ty};

/// Returns the body that the manager of `options` has applied to `live`, with its name and namespace.
#[inline]
pub(crate) fn extract_owned_fields(
    shape: &'static Shape,
    live: ValueRef<'_>,
    options: &ApplyOptions,
) -> Result<Value, Problem> {
    let create_problem = |message: &str| {
        Problem::invalid(Path::default().key("metadata").key("managedFields"), message)
    };
    let mut entries = ManagedFieldsEntry::list_all(live)
        .ok_or_else(|| create_problem("not set; read the object with its managed fields"))?;
    let mut body = json!({});
    if let Some(entry) = entries.find(|entry| entry.matches(options)) {
        let api_version = entry.get_api_version();
        if shape.kind.is_some_and(|kind| kind.api_version != api_version) {
            let manager = options.field_manager.as_deref().unwrap_or_default();
            let message = format!("{manager:?} applied {api_version:?}; extract from that version");
            return Err(create_problem(&message));
        }
        let set =
            entry.parse_field_set().ok_or_else(|| create_problem("`fieldsV1` is malformed"))?;
        body = extract_members(&shape.into(), live, set.get_root()).into();
    }
    for name in ["name", "namespace"] {
        body["metadata"][name] = live.get_member("metadata").get_member(name).to_json();
    }
    Ok(body)
}

#[inline]
fn extract_value(
    ty: &Ty,
    field: Option<&Field>,
    live: ValueRef<'_>,
    owned: OwnedFields<'_>,
) -> Value {
    match ty.non_null() {
        _ if owned.is_leaf() && is_atomic(ty, field) => live.to_json(),
        Ty::Any | Ty::List(..) if owned.is_leaf() => live.to_json(),
        Ty::List(_, ListType::Atomic) => live.to_json(),
        _ if live.has_members() => extract_members(ty, live, owned).into(),
        Ty::List(element, list_type) if live.as_list().is_some() => {
            extract_items(element, *list_type, live, owned).into()
        }
        _ => live.to_json(),
    }
}

#[inline]
fn extract_members(ty: &Ty, live: ValueRef<'_>, owned: OwnedFields<'_>) -> Map<String, Value> {
    let members = owned.iter().filter_map(|(name, owned)| {
        let (member_ty, field) = ty.member(name);
        let value = match live.get_member(name) {
            ValueRef::Absent => get_zero_value(field?)?,
            live => extract_value(member_ty, field, live, owned),
        };
        Some((name.to_owned(), value))
    });
    members.collect()
}

/// Returns what was sent for a field that is owned but absent from the object: Go's zero value.
#[inline]
fn get_zero_value(field: &Field) -> Option<Value> {
    match field.ty {
        // The server never returns `stringData`, and sending it empty would erase the Secret's data.
        _ if field.flags.intersects(Flags::SENSITIVE) => None,
        Ty::Bool => Some(json!(false)),
        Ty::Int32 | Ty::Int64 | Ty::UInt64 | Ty::Float => Some(json!(0)),
        Ty::String | Ty::Enum(_) | Ty::Bytes => Some(json!("")),
        Ty::Time | Ty::MicroTime => Some(json!(crate::scalar::Time::default().to_string())),
        Ty::List(..) => Some(json!([])),
        Ty::Map(_) => Some(json!({})),
        _ => None,
    }
}

#[inline]
fn extract_items(
    element: &Ty,
    list_type: ListType,
    live: ValueRef<'_>,
    owned: OwnedFields<'_>,
) -> Vec<Value> {
    let mut seen_keys = std::collections::HashSet::new();
    let items = live.iter_items().filter_map(|item| {
        let key = compute_item_key(element, list_type, item).text;
        let owned = owned.find_child(&key).filter(|_| seen_keys.insert(key))?;
        let ListType::Keyed(names) = list_type else { return Some(item.to_json()) };
        let mut extracted = extract_value(element, None, item, owned);
        // A key field that has its default and is not owned must stay omitted.
        for name in names {
            let value = item.get_member(name).to_json();
            let default = element.member(name).1.and_then(Field::default_value);
            if !value.is_null() && default.as_ref() != Some(&value) {
                extracted.as_object_mut()?.insert((*name).to_owned(), value);
            }
        }
        Some(extracted)
    });
    items.collect()
}
