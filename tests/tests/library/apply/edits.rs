//! Seeded edits of an apply body. Each keeps the JSON types that the body's table declares.

use fastrand::Rng;
use kubesmith::shape::{Flags, Shape, Ty};
use kubesmith_tests::{list_pointers, without_nulls};
use serde_json::{Value, json};

/// Applies one edit to `body`. Some edits copy a value from one of `sources`.
pub fn edit_randomly(body: &mut Value, shape: &'static Shape, sources: [&Value; 2], rng: &mut Rng) {
    match rng.u8(..20) {
        0..5 => remove_random_value(body, rng),
        5..7 => copy_random_value(body, sources[0], rng),
        7..9 => copy_random_value(body, sources[1], rng),
        9..11 => edit_random_list(body, rng),
        11..14 => replace_random_value(body, shape, rng),
        _ => insert_random_member(body, shape, rng),
    }
}

/// Returns the pointer of a value that satisfies `filter`, does not identify the object and is not
/// set by the server.
fn choose_pointer(
    object: &Value,
    rng: &mut Rng,
    filter: fn(&str, &Value) -> bool,
) -> Option<String> {
    let mut pointers = list_pointers(object);
    pointers.retain(|(pointer, value)| {
        let is_editable = match *pointer.split('/').collect::<Vec<_>>() {
            [_, "apiVersion" | "kind"] => false,
            [_, "metadata", name, ..] => {
                matches!(name, "labels" | "annotations" | "finalizers" | "ownerReferences")
            }
            _ => true,
        };
        is_editable && filter(pointer, value)
    });
    rng.choice(pointers).map(|(pointer, _)| pointer)
}

fn is_replaceable(pointer: &str, _: &Value) -> bool {
    !matches!(pointer, "" | "/metadata")
}

fn split_pointer(pointer: &str) -> (&str, String) {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    (parent, key.replace("~1", "/").replace("~0", "~"))
}

fn find_type(shape: &'static Shape, pointer: &str) -> Ty {
    *pointer.split('/').skip(1).fold(Ty::from(shape), |ty, key| *ty.member(key).0).non_null()
}

/// Removes a field, a map entry or a list item.
pub fn remove_random_value(body: &mut Value, rng: &mut Rng) {
    let Some(pointer) = choose_pointer(body, rng, is_replaceable) else { return };
    let (parent, key) = split_pointer(&pointer);
    match body.pointer_mut(parent).unwrap() {
        Value::Array(items) => drop(items.remove(key.parse().unwrap())),
        object => drop(object.as_object_mut().unwrap().remove(&key)),
    }
}

/// Copies a member of `source` that differs in `body`, such as a default or a removed field.
fn copy_random_value(body: &mut Value, source: &Value, rng: &mut Rng) {
    for _ in 0..20 {
        let Some(pointer) = choose_pointer(source, rng, is_replaceable) else { return };
        let ((parent, key), value) = (split_pointer(&pointer), source.pointer(&pointer).unwrap());
        if let Some(Value::Object(members)) = body.pointer_mut(parent)
            && members.get(&key) != Some(value)
            && !value.is_null()
        {
            members.insert(key, without_nulls(value.clone()));
            return;
        }
    }
}

/// Reorders a list, or appends a renamed copy of an item.
fn edit_random_list(body: &mut Value, rng: &mut Rng) {
    let has_items = |_: &str, value: &Value| value.get(0).is_some();
    let Some(pointer) = choose_pointer(body, rng, has_items) else { return };
    let items = body.pointer_mut(&pointer).unwrap().as_array_mut().unwrap();
    if items.len() > 1 && rng.bool() {
        return rng.shuffle(items);
    }
    let mut item = items[rng.usize(..items.len())].clone();
    let name = if item.is_object() { item.get_mut("name") } else { Some(&mut item) };
    if let Some(Value::String(name)) = name {
        name.push(rng.lowercase());
    }
    items.push(item);
}

fn replace_random_value(body: &mut Value, shape: &'static Shape, rng: &mut Rng) {
    let is_scalar = |_: &str, value: &Value| !value.is_object() && !value.is_array();
    let Some(pointer) = choose_pointer(body, rng, is_scalar) else { return };
    if let Some(value) = generate_value(&find_type(shape, &pointer), rng) {
        *body.pointer_mut(&pointer).unwrap() = value;
    }
}

/// Sets a field or a map entry, often to its zero value or its default.
fn insert_random_member(body: &mut Value, shape: &'static Shape, rng: &mut Rng) {
    let Some(pointer) = choose_pointer(body, rng, |_, value| value.is_object()) else { return };
    let ty = find_type(shape, &pointer);
    let fields = ty.shape().map_or(&[][..], |shape| shape.fields).iter();
    let fields = fields.filter(|field| {
        let is_identity = pointer == "/metadata" && matches!(field.name, "name" | "namespace");
        !is_identity && field.name != "metadata" && !field.flags.intersects(Flags::READ_ONLY)
    });
    let (name, value) = match rng.choice(Vec::from_iter(fields)) {
        Some(field) => {
            let default = field.default_value().filter(|_| rng.bool());
            (field.name, default.or_else(|| generate_value(&field.ty, rng)))
        }
        None => (["a", "key"][rng.usize(..2)], generate_value(ty.member("").0, rng)),
    };
    if let Some(value) = value {
        body.pointer_mut(&pointer).unwrap()[name] = value;
    }
}

fn generate_value(ty: &Ty, rng: &mut Rng) -> Option<Value> {
    let candidates = match ty {
        Ty::Nullable(inner) if rng.bool() => return generate_value(inner, rng),
        Ty::Nullable(_) => json!([null]),
        Ty::Bool => json!([false, false, true]),
        Ty::Int32 | Ty::Int64 | Ty::Float => json!([0, 0, 1, 30]),
        Ty::IntOrString | Ty::Int64OrString => json!([0, 1, 80]),
        Ty::Enum(variants) if rng.u8(..3) != 0 => variants.iter().map(|it| it.value).collect(),
        Ty::String | Ty::Enum(_) => json!(["", "", "a", "b"]),
        Ty::Bytes => json!(["", "YQ=="]),
        Ty::Quantity => json!(["0", "1", "1000m", "1Gi", "1024Mi", "1073741824", "1500u"]),
        Ty::List(..) => json!([[]]),
        Ty::Map(Ty::String) => json!([{}, { "a": "b" }]),
        Ty::Map(_) | Ty::Object(_) => json!([{}]),
        Ty::Any => json!([0, "", {}, [], { "a": false }]),
        _ => return None,
    };
    rng.choice(candidates.as_array()?).cloned()
}
