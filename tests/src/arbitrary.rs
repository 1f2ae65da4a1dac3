//! Seeded values of any shape.

use fastrand::Rng;
use kubesmith_runtime::shape::{Shape, Ty};
use serde_json::{Map, Value, json};

/// Pieces that mean something in YAML, JSON, Rust, HCL or a URL.
const PIECES: [&str; 44] = [
    "a",
    "b c",
    "on",
    "No",
    "y",
    "null",
    "~",
    "1",
    "0644",
    "1e3",
    "1_0",
    "0x1F",
    ".5",
    "1:30",
    "2001-01-01",
    "-",
    "- ",
    ": ",
    " #",
    "\n",
    "\n\n",
    "\r\n",
    "\t",
    " ",
    "\"",
    "'",
    "\\",
    "${x}",
    "%{",
    "<<",
    "=",
    "---",
    "...",
    "*",
    "&",
    "!",
    "{",
    "[",
    "é",
    "😀",
    "\u{85}",
    "\u{2028}",
    "\u{7f}",
    "\u{feff}",
];

/// Text that a careless writer or reader gets wrong.
pub fn generate_edge_case_string(rng: &mut Rng) -> String {
    (0..rng.usize(0..4)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect()
}

/// A JSON object of this shape, spelled as the types write it. Required fields may be missing.
pub fn generate_arbitrary_value(shape: &'static Shape, rng: &mut Rng) -> Value {
    let mut object = generate_value(&shape.into(), rng, 0);
    if let Some(kind) = shape.kind {
        object["apiVersion"] = kind.api_version.into();
        object["kind"] = kind.kind.into();
    }
    object
}

fn generate_value(ty: &Ty, rng: &mut Rng, depth: usize) -> Value {
    let length = if depth > 8 { 0 } else { rng.usize(..3) };
    match ty {
        Ty::Bool => rng.bool().into(),
        Ty::Int32 => [0, 1, i32::MIN, i32::MAX][rng.usize(..4)].into(),
        Ty::Int64 => [0, -1, i64::MIN, i64::MAX][rng.usize(..4)].into(),
        Ty::UInt64 => rng.u64(..).into(),
        Ty::Float => (f64::from(rng.i16(..)) + 0.5).into(),
        Ty::Bytes => ["", "AA==", "/+8="][rng.usize(..3)].into(),
        Ty::Quantity => ["0", "1500m", "1.5Gi", "12e6"][rng.usize(..4)].into(),
        Ty::IntOrString | Ty::Int64OrString if rng.bool() => rng.i32(..).into(),
        Ty::Enum(variants) if rng.bool() => variants[rng.usize(..variants.len())].value.into(),
        Ty::String | Ty::Enum(_) | Ty::IntOrString | Ty::Int64OrString => {
            generate_edge_case_string(rng).into()
        }
        Ty::Time => format!("20{:02}-02-28T23:59:{:02}Z", rng.u8(..100), rng.u8(..60)).into(),
        Ty::MicroTime => format!("2024-02-29T23:59:59.{:06}Z", rng.u32(..1_000_000)).into(),
        Ty::FieldSet => json!({ "f:spec": { ".": {}, "k:{\"name\":\"a\"}": {} } }),
        Ty::Any => json!({ "camelKey": [generate_edge_case_string(rng), null, 1.5] }),
        Ty::Nullable(inner) => generate_value(inner, rng, depth),
        Ty::List(item, _) => (0..length).map(|_| generate_value(item, rng, depth + 1)).collect(),
        Ty::Map(entry) => (0..length)
            .map(|_| (generate_edge_case_string(rng), generate_value(entry, rng, depth + 1)))
            .collect(),
        Ty::Object(link) => {
            let mut members = Map::new();
            for field in link.get().fields.iter().filter(|_| depth <= 8) {
                if rng.usize(..2 + depth / 2) == 0 {
                    members
                        .insert(field.name.to_owned(), generate_value(&field.ty, rng, depth + 1));
                }
            }
            if rng.u8(..20) == 0 {
                members.insert(
                    ["futureField", "=odd", "Name_"][rng.usize(..3)].to_owned(),
                    json!({ "some_key": 1 }),
                );
            }
            members.into()
        }
    }
}
