//! Selects the type of a schema, and follows references.

use std::borrow::Cow;

use kubesmith_runtime::PathRef;

use super::classify::{allows_null, get_single_subschema, infer_type, is_enum, is_unsigned_64};
use super::enums::lower_enum;
use super::{Dialect, Lowerer, MAX_DEPTH, MAX_SCHEMA_COUNT};
use crate::load::Schema;
use crate::model::{ListType, Type};
use crate::{Error, Result};

impl<D: Dialect> Lowerer<'_, D> {
    pub(super) fn lower_type(&mut self, schema: &Schema, path: &PathRef<'_>) -> Result<Type> {
        self.schema_count += 1;
        if self.names.len() + self.inlining.len() > MAX_DEPTH
            || self.schema_count > MAX_SCHEMA_COUNT
        {
            let message = format!(
                "references nest deeper than {MAX_DEPTH} levels or expand to more than {MAX_SCHEMA_COUNT} schemas"
            );
            return Err(Error::with_path(path.path(), message));
        }
        let ty = self.lower_non_null(schema, path)?;
        let nullable = allows_null(schema) && !matches!(ty, Type::Nullable(_));
        Ok(if nullable { Type::Nullable(Box::new(ty)) } else { ty })
    }

    fn lower_non_null(&mut self, schema: &Schema, path: &PathRef<'_>) -> Result<Type> {
        if let Some(reference) = &schema.reference {
            return self.lower_reference(reference, path);
        }
        if let Some(subschema) = get_single_subschema(schema) {
            return self.lower_type(subschema, path);
        }
        if let Some(scalar) = self.find_external_scalar(schema) {
            return Ok(scalar);
        }
        if let Some(existing) = self.dialect.find_builtin_type(schema, &self.names) {
            return Ok(existing);
        }
        if schema.extensions.int_or_string || schema.format.as_deref() == Some("int-or-string") {
            return Ok(if D::BUILT_IN { Type::IntOrString } else { Type::Int64OrString });
        }
        let schema = self.merge_all_of(schema, path, 0)?;
        let schema = self.inline_enum_alternatives(schema);
        let format = schema.format.as_deref().filter(|_| D::BUILT_IN);
        Ok(match (infer_type(&schema), format) {
            _ if is_enum(&schema) => {
                Type::Enum(self.dialect.define_type(lower_enum(&schema), &self.names))
            }
            (Some("boolean"), _) => Type::Bool,
            (Some("integer"), Some("int32")) => Type::Int32,
            // The server stores no integer of a custom resource above `i64::MAX`.
            (Some("integer"), _) if self.api.is_some() && is_unsigned_64(&schema) => Type::UInt64,
            (Some("integer"), _) => Type::Int64,
            (Some("number"), _) => Type::Float,
            (Some("string"), Some("byte")) => Type::Bytes,
            (Some("string"), Some("date-time")) => Type::Time,
            (Some("string" | "file"), _) => Type::String,
            (Some("array"), _) => {
                let items = get_item_schema(&schema);
                let item = self.lower_element(items.as_deref(), &PathRef::Key(path, "items"))?;
                let list_type = select_list_type(&schema, &item, D::BUILT_IN);
                Type::List(item, list_type)
            }
            (Some("object"), _) => self.lower_object(&schema, path)?,
            (Some(other), _) => {
                return Err(Error::with_path(
                    path.path().key("type"),
                    format!("unknown type {other:?}"),
                ));
            }
            (None, _) if schema.extensions.preserve_unknown => Type::Any,
            (None, _) => self.dialect.report_untyped_schema(path).map(|()| Type::Any)?,
        })
    }

    fn lower_object(&mut self, schema: &Schema, path: &PathRef<'_>) -> Result<Type> {
        let is_free_form = schema.extensions.preserve_unknown
            || self.open_by_default && schema.additional_properties.is_none();
        match (schema.properties.is_empty(), schema.map_values()) {
            (true, Some(values)) => Ok(Type::Map(
                self.lower_element(Some(values), &PathRef::Key(path, "additionalProperties"))?,
            )),
            (true, None) if is_free_form => Ok(Type::Map(Box::new(Type::Any))),
            _ => {
                let definition = self.lower_struct(schema, None, path)?;
                Ok(Type::Object(self.dialect.define_type(definition, &self.names)))
            }
        }
    }

    fn lower_element(&mut self, schema: Option<&Schema>, path: &PathRef<'_>) -> Result<Box<Type>> {
        // A leading `*` marks a name to be singularized.
        if let Some(name) = self.names.last_mut().filter(|name| !name.starts_with('*')) {
            name.insert(0, '*');
        }
        self.lower_type(schema.unwrap_or(&Schema::default()), path).map(Box::new)
    }
}

/// The schema of the items. An array that preserves unknown fields preserves them in its items.
fn get_item_schema(array: &Schema) -> Option<Cow<'_, Schema>> {
    let mut items = Cow::Borrowed(array.items.as_deref()?);
    if array.extensions.preserve_unknown && matches!(infer_type(&items), Some("object" | "array")) {
        items.to_mut().extensions.preserve_unknown = true;
    }
    Some(items)
}

/// Before lists had a type, Kubernetes used a patch strategy for this, and apply reads both.
fn select_list_type(schema: &Schema, item: &Type, built_in: bool) -> ListType {
    let merges = built_in
        && schema
            .extensions
            .patch_strategy
            .as_ref()
            .is_some_and(|strategy| strategy.contains("merge"));
    let has_struct_items = matches!(item.non_null(), Type::Object(_));
    match (schema.extensions.list_type.as_deref(), &schema.extensions.patch_key) {
        (Some("map"), _) if has_struct_items && !schema.extensions.list_keys.is_empty() => {
            ListType::Keyed(schema.extensions.list_keys.clone())
        }
        (Some("set"), _) => ListType::Set,
        (Some(_), _) => ListType::Atomic,
        (None, Some(key)) if merges => ListType::Keyed(vec![key.clone()]),
        (None, None) if merges => ListType::Set,
        (None, _) => ListType::Unstated,
    }
}
