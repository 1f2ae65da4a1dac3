//! The traversal that finds the problems of a typed value, or of a JSON value with its shape.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::ValidationOptions;
use super::keys::has_distinct_keys;
#[cfg(feature = "validate")]
use super::rule_runner::RuleRunner;
use super::scope::Scope;
use super::support::{create_field_problem, validate_kind_support};
use crate::codec::decode::from_json;
use crate::list_key::compute_item_key;
use crate::path::PathRef;
use crate::problem::{Problem, ProblemKind};
use crate::reflect::{
    FieldValue, FieldVisitor, Header, List, Map, Object, Reflect, ValueRef, erase,
};
use crate::scalar::{ByteString, FieldsV1, IntOrString, Quantity, Time};
use crate::shape::{Field, Flags, Kind, ListType, Shape, Ty, Variant};

/// The problems of a struct.
#[inline]
pub(crate) fn validate_typed<T: Reflect>(value: &T, options: ValidationOptions) -> Vec<Problem> {
    let mut validator = Validator::new(T::SHAPE, options);
    validator.validate_value(&Ty::Any, erase(value), &PathRef::Root);
    validator.problems
}

/// The problems of a JSON `value` that is expected to have `shape`.
#[inline]
pub fn validate_json(
    value: &Value,
    shape: &'static Shape,
    options: ValidationOptions,
) -> Vec<Problem> {
    let mut validator = Validator::new(shape, options);
    validator.validate_json_value(&shape.into(), value, &PathRef::Root);
    validator.problems
}

struct Validator {
    problems: Vec<Problem>,
    /// What applies at the current path.
    scope: Scope,
    #[cfg(feature = "validate")]
    rule_runner: RuleRunner,
}

impl Validator {
    #[inline]
    fn new(_root_shape: &'static Shape, options: ValidationOptions) -> Self {
        Self {
            problems: Vec::new(),
            scope: Scope::new(options),
            #[cfg(feature = "validate")]
            rule_runner: RuleRunner::new(_root_shape, options.release),
        }
    }

    #[cold]
    #[inline]
    fn report(&mut self, path: &PathRef<'_>, kind: ProblemKind) {
        self.push_problem(Problem::new(path.path(), kind));
    }

    #[cold]
    #[inline]
    fn push_problem(&mut self, problem: Problem) {
        let is_accepted_by_server = self.scope.is_accepted_by_server(&problem.kind);
        self.problems.push(Problem { is_accepted_by_server, ..problem });
    }

    #[cold]
    #[inline]
    fn report_invalid(&mut self, path: &PathRef<'_>, message: &str) {
        self.report(path, ProblemKind::Invalid(message.to_owned()));
    }

    #[inline]
    fn validate_value(&mut self, ty: &Ty, value: ValueRef<'_>, path: &PathRef<'_>) {
        match value {
            ValueRef::Str(text) => {
                if let Ty::Enum(variants) = ty.non_null() {
                    self.validate_variant(variants, text, path);
                }
            }
            ValueRef::Object(object) => self.validate_struct(object, path),
            ValueRef::List(list) => self.validate_list(ty, list, path),
            ValueRef::Map(map) => self.validate_map(ty, map, path),
            ValueRef::Json(json) => self.validate_json_value(ty, json, path),
            ValueRef::Quantity(quantity) => self.validate_quantity(&quantity.0, path),
            ValueRef::Float(number) if self.scope.options.values && !number.is_finite() => {
                self.report_invalid(path, "a number must be finite");
            }
            _ => {}
        }
    }

    #[inline]
    fn validate_struct(&mut self, object: &dyn Object, path: &PathRef<'_>) {
        let Header { shape, kind, extra } = object.get_header();
        for deferred in extra.get_deferred_problems().iter().filter(|_| self.scope.options.values) {
            self.problems
                .push(Problem { path: path.path().join(&deferred.path), ..deferred.clone() });
        }
        self.validate_fields(shape, kind, &|visit| object.visit_fields(visit), path);
        for key in extra.get_unknown_fields().into_iter().flat_map(|unknown| unknown.keys()) {
            self.validate_unknown_key(shape, key, path);
        }
        #[cfg(feature = "validate")]
        self.run_rules(ValueRef::Object(object), Some(shape), path);
    }

    /// `visit_fields` passes the fields that are set, in table order.
    #[inline]
    fn validate_fields<'a>(
        &mut self,
        shape: &'static Shape,
        kind: Option<&Kind>,
        visit_fields: &dyn Fn(&mut FieldVisitor<'a, '_>),
        path: &PathRef<'_>,
    ) {
        let (outer_scope, mut next_index) = (self.scope, 0);
        if let (Some(kind), Some(release)) = (kind, outer_scope.options.release) {
            self.problems.extend(validate_kind_support(kind, release, path));
        }
        let struct_scope = outer_scope.enter_struct(shape);
        visit_fields(&mut |index, value| {
            if next_index < index {
                self.validate_unset_fields(&shape.fields[next_index..index], &struct_scope, path);
            }
            next_index = index + 1;
            let field = &shape.fields[index];
            if struct_scope.options.release.is_some() || needs_validation(field, value) {
                self.scope = struct_scope.enter_field(shape, field);
                self.validate_field(field, value, &PathRef::Key(path, field.name));
            }
        });
        self.validate_unset_fields(&shape.fields[next_index..], &struct_scope, path);
        self.scope = outer_scope;
    }

    #[inline]
    fn validate_unset_fields(&mut self, fields: &[Field], scope: &Scope, path: &PathRef<'_>) {
        for field in fields.iter().filter(|field| field.flags.intersects(Flags::REQUIRED)) {
            if scope.options.required && scope.find_unsupporting_release(field).is_none() {
                self.scope = scope.enter_unset_field(field);
                self.report(&PathRef::Key(path, field.name), ProblemKind::Missing);
            }
        }
    }

    #[inline]
    fn validate_field(&mut self, field: &Field, value: ValueRef<'_>, path: &PathRef<'_>) {
        match self.scope.find_unsupporting_release(field) {
            None => self.validate_value(&field.ty, value, path),
            Some(release) => self.push_problem(create_field_problem(field, release, path)),
        }
    }

    #[inline]
    fn validate_unknown_key(&mut self, shape: &'static Shape, key: &str, path: &PathRef<'_>) {
        if self.scope.options.unknown
            && !shape.flags.intersects(Flags::PRESERVE_UNKNOWN_FIELDS)
            && !shape.is_type_key(key)
        {
            self.report(&PathRef::Key(path, key), ProblemKind::UnknownField(shape));
        }
    }

    #[inline]
    fn validate_variant(&mut self, variants: &'static [Variant], text: &str, path: &PathRef<'_>) {
        if !self.scope.options.unknown || self.scope.is_in_reused_type {
            return;
        }
        match (variants.iter().find(|variant| variant.value == text), self.scope.options.release) {
            (Some(variant), Some(release)) if variant.unsupported_releases.contains(release) => {
                let message = format!("value {text:?} is absent from {release}");
                self.report(path, ProblemKind::NotInRelease(message));
            }
            // In a built-in kind, an empty string is Go's zero value and so is unset.
            (None, _) if self.scope.is_custom || !text.is_empty() => {
                self.report(path, ProblemKind::UnknownValue(text.to_owned(), variants));
            }
            _ => {}
        }
    }

    #[inline]
    fn validate_quantity(&mut self, text: &str, path: &PathRef<'_>) {
        if self.scope.options.values
            && let Err(error) = Quantity::check(text)
        {
            self.report_invalid(path, &error.to_string());
        }
    }

    #[inline]
    fn validate_list(&mut self, ty: &Ty, list: &dyn List, path: &PathRef<'_>) {
        let element = ty.element().unwrap_or(&Ty::Any);
        for (index, item) in list.iter().enumerate() {
            let path = PathRef::Index(path, index);
            let is_null = matches!(item, ValueRef::Json(Value::Null));
            if is_null && self.scope.is_custom && !matches!(element, Ty::Nullable(_) | Ty::Any) {
                self.report_invalid(&path, "an item of this list cannot be null");
            }
            self.validate_value(element, item, &path);
        }
        if let Ty::List(_, list_type @ (ListType::Set | ListType::Keyed(_))) = ty.non_null()
            && self.scope.options.keys
            && !has_distinct_keys(element, *list_type, list)
        {
            self.validate_keys(element, *list_type, list, path);
        }
    }

    #[inline]
    fn validate_keys(
        &mut self,
        element: &Ty,
        list_type: ListType,
        list: &dyn List,
        path: &PathRef<'_>,
    ) {
        let mut first_indexes = HashMap::new();
        for (index, item) in list.iter().enumerate() {
            let path = PathRef::Index(path, index);
            let key = compute_item_key(element, list_type, item);
            if let Some(missing) = key.missing {
                let field = element.member(missing).1;
                let is_required = field.is_some_and(|f| f.flags.intersects(Flags::REQUIRED));
                if !(is_required && self.scope.options.required) {
                    self.report(&PathRef::Key(&path, missing), ProblemKind::MissingKey);
                }
                continue;
            }
            let first_index = *first_indexes.entry(key.text).or_insert(index);
            if first_index != index {
                self.report(&path, ProblemKind::DuplicateKey(first_index));
            }
        }
    }

    #[inline]
    fn validate_map(&mut self, ty: &Ty, map: &dyn Map, path: &PathRef<'_>) {
        let element = ty.element().unwrap_or(&Ty::Any);
        map.for_each_entry(&mut |key, value| {
            self.validate_value(element, value, &PathRef::Key(path, key));
        });
    }

    #[inline]
    fn validate_json_value(&mut self, ty: &Ty, json: &Value, path: &PathRef<'_>) {
        match (ty.non_null(), json) {
            (Ty::Enum(_), Value::Null) if self.scope.is_custom && self.scope.options.rules => {
                if matches!(ty, Ty::Nullable(_)) {
                    self.report_invalid(path, "the server rejects null where there is an `enum`");
                }
            }
            (Ty::Any, _) | (_, Value::Null) | (Ty::String, Value::String(_)) => {}
            (Ty::Object(shape), Value::Object(members)) => {
                self.validate_members(shape.get(), members, path);
                #[cfg(feature = "validate")]
                self.run_rules(ValueRef::Json(json), Some(shape.get()), path);
            }
            #[cfg(feature = "validate")]
            (Ty::Map(Ty::Any), Value::Object(_)) if self.scope.is_embedded => {
                self.validate_untyped_resource(json, path);
            }
            (Ty::List(..), Value::Array(items)) => self.validate_list(ty, items, path),
            (Ty::Map(_), Value::Object(entries)) => self.validate_map(ty, entries, path),
            (Ty::Enum(variants), Value::String(text)) => {
                self.validate_variant(variants, text, path)
            }
            (Ty::Quantity, Value::String(text)) => self.validate_quantity(text, path),
            (ty, json) if self.scope.options.values => {
                if let Err(error) = check_decodes_as(ty, json) {
                    self.push_problem(Problem::from_decode_error(path.path(), &error));
                }
            }
            _ => {}
        }
    }

    #[inline]
    fn validate_members<'a>(
        &mut self,
        shape: &'static Shape,
        members: &'a serde_json::Map<String, Value>,
        path: &PathRef<'_>,
    ) {
        let mut values = Vec::with_capacity(members.len());
        for (key, value) in members {
            match shape.find_field_index(key) {
                Some(i) if value.is_null() && !matches!(shape.fields[i].ty, Ty::Nullable(_)) => {}
                Some(index) => values.push((index, value)),
                None if shape.is_type_key(key) => {
                    self.validate_json_value(&Ty::String, value, &PathRef::Key(path, key));
                }
                None => self.validate_unknown_key(shape, key, path),
            }
        }
        values.sort_unstable_by_key(|(index, _)| *index);
        let visit_fields = |visit: &mut FieldVisitor<'a, '_>| {
            values.iter().for_each(|(index, value)| visit(*index, ValueRef::Json(value)));
        };
        self.validate_fields(shape, shape.kind, &visit_fields, path);
    }
}

#[cfg(feature = "validate")]
impl Validator {
    /// Runs the constraints of `shape` on the object `value`, and the rules of a resource.
    #[inline]
    fn run_rules(
        &mut self,
        value: ValueRef<'_>,
        shape: Option<&'static Shape>,
        path: &PathRef<'_>,
    ) {
        if !self.scope.options.rules {
            return;
        }
        if let Some(shape) = shape {
            self.rule_runner.validate_struct(value, shape, path, &mut self.problems);
        }
        if self.scope.is_embedded {
            self.rule_runner.validate_embedded_resource(value, path, &mut self.problems);
        }
    }

    /// Validates an embedded resource whose schema declares no property.
    fn validate_untyped_resource(&mut self, resource: &Value, path: &PathRef<'_>) {
        let outer_scope = self.scope;
        self.scope.is_embedded = false;
        let (ty, path_of_metadata) =
            (self.rule_runner.get_metadata_type(), PathRef::Key(path, "metadata"));
        self.validate_json_value(ty, &resource["metadata"], &path_of_metadata);
        self.scope = outer_scope;
        self.run_rules(ValueRef::Json(resource), None, path);
    }
}

/// Whether a field that is set can have a problem that its Rust type does not exclude.
#[inline]
fn needs_validation(field: &Field, value: ValueRef<'_>) -> bool {
    !matches!(
        (value, &field.ty),
        (ValueRef::Bool(_) | ValueRef::Int(_), _)
            | (ValueRef::Str(_) | ValueRef::Json(Value::String(_)), Ty::String)
            | (ValueRef::Map(_), Ty::Map(Ty::String))
            | (ValueRef::List(_), Ty::List(Ty::String, ListType::Atomic))
    )
}

/// Decodes `json` as `ty`, so that validation and decoding cannot disagree.
#[inline]
fn check_decodes_as(ty: &Ty, json: &Value) -> serde_json::Result<()> {
    fn decode<T: FieldValue>(json: &Value) -> serde_json::Result<()> {
        from_json::<T>(json).map(drop)
    }
    let decode = match ty {
        Ty::Any | Ty::Nullable(_) => decode::<Value>,
        Ty::Bool => decode::<bool>,
        Ty::Int32 => decode::<i32>,
        Ty::Int64 => decode::<i64>,
        Ty::UInt64 => decode::<u64>,
        Ty::Float => decode::<f64>,
        Ty::String | Ty::Enum(_) => decode::<String>,
        Ty::Bytes => decode::<ByteString>,
        Ty::Quantity => decode::<Quantity>,
        Ty::IntOrString => decode::<IntOrString>,
        Ty::Int64OrString => decode::<IntOrString<i64>>,
        Ty::Time | Ty::MicroTime => decode::<Time>,
        Ty::FieldSet => decode::<FieldsV1>,
        Ty::Object(_) | Ty::Map(_) => decode::<BTreeMap<String, Value>>,
        Ty::List(..) => decode::<Vec<Value>>,
    };
    decode(json)
}
