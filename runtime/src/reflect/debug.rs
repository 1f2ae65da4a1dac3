//! `Debug` for every generated type. It prints the fields that are set, and redacts secrets.
//!
//! A Secret is recognized by its table or by its `kind` key, so that a struct from a CRD, a map and
//! raw JSON are redacted too.

use std::fmt::{self, Debug, Formatter};

use serde_json::Value;

use super::access::erase;
use super::value::{Map, Object, Reflect, ValueRef};
use crate::shape::Flags;

/// kubectl copies the whole object into this annotation, a Secret's data included.
pub(crate) const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// Annotations in which tools store a copy of the object.
const COPY_ANNOTATIONS: [&str; 4] = [
    LAST_APPLIED,
    "banzaicloud.com/last-applied",
    "kapp.k14s.io/original",
    "objectset.rio.cattle.io/applied",
];

/// The kinds that contain secrets.
const SENSITIVE_KINDS: [&str; 3] = ["Secret", "TokenRequest", "TokenReview"];

/// Whether an annotation may contain a copy of a Secret, on an object of any kind.
#[inline]
pub(crate) fn is_sensitive_annotation(key: &str, value: &str) -> bool {
    COPY_ANNOTATIONS.contains(&key)
        || value.contains("\"Secret\"")
        || value.contains("kind: Secret")
}

/// Implements `Debug` for a struct.
///
/// # Errors
///
/// Returns the formatter's error.
#[inline(always)]
pub fn format_debug<T: Reflect>(value: &T, f: &mut Formatter<'_>) -> fmt::Result {
    erase(value).fmt(f)
}

impl Debug for ValueRef<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Printer(*self, Context::Public).fmt(f)
    }
}

/// What is known of a value from its ancestors.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    Public,
    /// The annotations of an object that is not sensitive.
    Annotations,
    /// A list of a sensitive kind, such as a `SecretList`.
    SensitiveList,
    /// An object of a sensitive kind, or a list of them.
    SensitiveObject,
    /// The metadata of such an object.
    SensitiveMetadata,
    /// A secret. Of a map, only the keys are printed.
    Secret,
}

impl Context {
    /// Refines the context of an object by its `kind`.
    fn with_kind(self, kind: Option<&str>) -> Self {
        let is_sensitive = |kind: Option<&str>| kind.is_some_and(|k| SENSITIVE_KINDS.contains(&k));
        match self {
            _ if is_sensitive(kind) => Self::SensitiveObject,
            _ if is_sensitive(kind.and_then(|kind| kind.strip_suffix("List"))) => {
                Self::SensitiveList
            }
            context => context,
        }
    }

    /// Returns the context of the member `key`. `is_declared` is true for a field of a struct.
    fn enter(self, key: &str, value: ValueRef<'_>, is_declared: bool) -> Self {
        match (self, key) {
            (Self::Secret, _) | (Self::SensitiveMetadata, "annotations") => Self::Secret,
            (Self::Annotations, _)
                if is_sensitive_annotation(key, get_str(value).unwrap_or("")) =>
            {
                Self::Secret
            }
            (_, "stringData" | LAST_APPLIED) => Self::Secret,
            (Self::SensitiveList, "items") => Self::SensitiveObject,
            (Self::SensitiveObject, "metadata") => Self::SensitiveMetadata,
            (Self::SensitiveObject, "apiVersion" | "kind") => Self::Public,
            // A reference to a Secret has the same `kind`, and other fields.
            (Self::SensitiveObject, _) if !is_declared || key == "data" => Self::Secret,
            (_, "annotations") => Self::Annotations,
            _ => Self::Public,
        }
    }
}

fn get_str(value: ValueRef<'_>) -> Option<&str> {
    match value {
        ValueRef::Str(string) => Some(string),
        ValueRef::Json(value) => value.as_str(),
        _ => None,
    }
}

struct Printer<'a>(ValueRef<'a>, Context);

impl Debug for Printer<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(value, context) = *self;
        match value {
            ValueRef::Map(map) => format_map(map, context, f),
            ValueRef::Json(Value::Object(map)) => format_map(map, context, f),
            _ if context == Context::Secret => f.write_str("<redacted>"),
            ValueRef::Absent | ValueRef::Null => f.write_str("null"),
            ValueRef::Bool(value) => value.fmt(f),
            ValueRef::Int(value) => value.fmt(f),
            ValueRef::LargeInt(value) => value.fmt(f),
            ValueRef::Float(value) => value.fmt(f),
            ValueRef::Str(value) => value.fmt(f),
            ValueRef::Bytes(bytes) => bytes.fmt(f),
            ValueRef::Quantity(quantity) => quantity.0.fmt(f),
            ValueRef::Time(time) => time.fmt(f),
            ValueRef::MicroTime(time) => time.fmt(f),
            ValueRef::FieldSet(set) => set.fmt(f),
            ValueRef::Object(object) => format_struct(object, context, f),
            ValueRef::List(list) => {
                f.debug_list().entries(list.iter().map(|item| Printer(item, context))).finish()
            }
            ValueRef::Json(Value::Array(items)) => Printer(ValueRef::List(items), context).fmt(f),
            ValueRef::Json(scalar) => write!(f, "{scalar}"),
        }
    }
}

fn format_struct(object: &dyn Object, context: Context, f: &mut Formatter<'_>) -> fmt::Result {
    let header = object.get_header();
    let unknown_fields = header.extra.get_unknown_fields();
    let kind = (header.kind.map(|kind| kind.kind))
        .or_else(|| get_str(object.get_field("kind")?))
        .or_else(|| unknown_fields?.get("kind")?.as_str());
    let context = context.with_kind(kind);
    let mut output = f.debug_struct(header.shape.name);
    object.for_each_field(|field, value| {
        let context = match field.flags.intersects(Flags::SENSITIVE) {
            true => Context::Secret,
            // A CRD can declare an embedded object's members as raw JSON.
            false => context.enter(field.name, value, !matches!(value, ValueRef::Json(_))),
        };
        output.field(field.name, &Printer(value, context));
    });
    for (key, value) in unknown_fields.into_iter().flatten() {
        let value = ValueRef::Json(value);
        // Next to a sensitive field, an unknown key is probably that field's name misspelled.
        let fields = header.shape.fields;
        let context = match fields.iter().any(|field| field.flags.intersects(Flags::SENSITIVE)) {
            true => Context::Secret,
            false => context.enter(key, value, false),
        };
        output.field(key, &Printer(value, context));
    }
    output.finish()
}

fn format_map(map: &dyn Map, context: Context, f: &mut Formatter<'_>) -> fmt::Result {
    let mut output = f.debug_map();
    if context == Context::Secret {
        map.for_each_entry(&mut |key, _| {
            output.entry(&key, &Printer(ValueRef::Absent, context));
        });
    } else {
        let context = context.with_kind(get_str(map.get_value("kind")));
        map.for_each_entry(&mut |key, value| {
            output.entry(&key, &Printer(value, context.enter(key, value, false)));
        });
    }
    output.finish()
}
