//! Lowers object schemas to structs, and their properties to fields.

use std::collections::BTreeSet;

use kubesmith_runtime::PathRef;
use serde_json::Value;

use super::{Dialect, Lowerer};
use crate::Result;
use crate::load::Schema;
use crate::model::{
    Field, Flag, Kind, PatchStrategy, Storage, Struct, Type, TypeDefinition, TypeKind, TypePath,
};
use crate::text::description;

impl<D: Dialect> Lowerer<'_, D> {
    pub(super) fn lower_struct(
        &mut self,
        schema: &Schema,
        kind: Option<Kind>,
        path: &PathRef<'_>,
    ) -> Result<TypeDefinition> {
        let required: BTreeSet<&str> = schema.required.iter().map(String::as_str).collect();
        let is_resource = kind.is_some() || schema.extensions.embedded;
        let mut fields = Vec::with_capacity(schema.properties.len());
        for (name, property) in &schema.properties {
            let is_implied = match name.as_str() {
                "apiVersion" | "kind" => is_resource,
                "metadata" => is_resource && !D::BUILT_IN,
                _ => false,
            };
            if !is_implied {
                let required =
                    required.contains(name.as_str()) && (D::BUILT_IN || property.default.is_null());
                fields.push(self.lower_field(
                    name,
                    property,
                    required,
                    &PathRef::Key(&PathRef::Key(path, "properties"), name),
                )?);
            }
        }
        if is_resource && !D::BUILT_IN {
            fields.extend(create_implied_fields(kind.is_none()));
        }
        for field in fields.iter_mut().filter(|_| kind.is_some()) {
            match field.name.as_str() {
                "metadata" => field.storage = Storage::NonOptional(0),
                "status"
                    if D::BUILT_IN && matches!(field.ty, Type::Object(_))
                        || kind.as_ref().is_some_and(|k| k.has_status) =>
                {
                    field.flags.insert(Flag::ReadOnly);
                    field.flags.remove(&Flag::Required);
                }
                _ => {}
            }
        }
        let preserves_unknown = schema.extensions.preserve_unknown
            || schema
                .additional_properties
                .as_ref()
                .map_or(self.open_by_default, |additional| !additional.forbidden);
        let flags = collect_flags([
            (Flag::Atomic, schema.is_atomic()),
            (Flag::PreserveUnknownFields, preserves_unknown),
            (Flag::Custom, !D::BUILT_IN),
        ]);
        let constraints = self.lower_constraints(|c| c.lower_struct(schema, is_resource));
        let structure = Struct { kind, flags, constraints, fields, ..Struct::default() };
        Ok(TypeDefinition::new(schema.description(), TypeKind::Struct(Box::new(structure))))
    }

    fn lower_field(
        &mut self,
        name: &str,
        schema: &Schema,
        required: bool,
        path: &PathRef<'_>,
    ) -> Result<Field> {
        self.names.push(name.to_owned());
        let ty = self.lower_type(schema, path);
        self.names.pop();
        let ty = ty?;

        let has_zero_default = D::BUILT_IN && is_go_zero(&schema.default);
        let description = description::strip_enum_values(schema.description());
        let default = match &schema.default {
            default if !default.is_null() && !has_zero_default => Some(default.clone()),
            _ if D::BUILT_IN && !required => {
                let values = Vec::from_iter(schema.values.iter().filter_map(Value::as_str));
                super::documented_default::parse_documented_default(description, &ty, &values)
            }
            _ => None,
        };
        let atomic = schema.is_atomic() || D::BUILT_IN && ty == Type::Any;
        Ok(Field {
            name: name.to_owned(),
            storage: select_storage(name, &ty, required),
            constraints: self.lower_constraints(|c| c.lower_field(schema, &ty)),
            ty,
            flags: collect_flags([(Flag::Required, required), (Flag::Atomic, atomic)]),
            default: default.map(|default| default.to_string()).unwrap_or_default(),
            patch_strategy: select_patch_strategy(schema),
            summary: description::extract_summary(description),
            description: description.to_owned(),
            ..Field::default()
        })
    }
}

fn select_patch_strategy(schema: &Schema) -> PatchStrategy {
    let has_strategy = |name| {
        schema
            .extensions
            .patch_strategy
            .iter()
            .flat_map(|list| list.split(','))
            .any(|it| it == name)
    };
    match &schema.extensions.patch_key {
        _ if has_strategy("replace") => PatchStrategy::Replace,
        _ if !has_strategy("merge") => PatchStrategy::Default,
        Some(key) => PatchStrategy::MergeByKey(key.clone()),
        None => PatchStrategy::MergeByValue,
    }
}

pub(crate) fn select_storage(name: &str, ty: &Type, required: bool) -> Storage {
    match ty.non_null() {
        _ if required => Storage::NonOptional(0),
        Type::Object(_) if !matches!(name, "metadata" | "spec" | "status") => Storage::Boxed,
        _ => Storage::Optional,
    }
}

/// Returns the fields that the server adds to the schema of a custom resource, or of one embedded in it.
fn create_implied_fields(embedded: bool) -> Vec<Field> {
    let field = |name: &str, ty: Type, required: bool, description: &str| Field {
        name: name.to_owned(),
        storage: select_storage(name, &ty, required),
        ty,
        flags: collect_flags([(Flag::Required, required)]),
        summary: description.to_owned(),
        description: description.to_owned(),
        ..Field::default()
    };
    let mut fields = vec![field(
        "metadata",
        Type::Object(TypePath::object_meta()),
        false,
        "The object's name, labels and other metadata.",
    )];
    if embedded {
        fields.push(field(
            "apiVersion",
            Type::String,
            true,
            "The group and version of the embedded object.",
        ));
        fields.push(field("kind", Type::String, true, "The kind of the embedded object."));
    }
    fields
}

/// In Kubernetes' v3 documents such a `default` only means that Go always writes the field.
fn is_go_zero(default: &Value) -> bool {
    *default == ""
        || *default == 0
        || *default == false
        || default.as_object().is_some_and(|members| members.is_empty())
}

fn collect_flags<const N: usize>(candidates: [(Flag, bool); N]) -> BTreeSet<Flag> {
    candidates.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).collect()
}
