//! Lowers the document of one release.

use std::collections::BTreeMap;

use kubesmith_runtime::release::Release;
use kubesmith_runtime::{Path, PathRef};

use super::{enums, go_fields};
use crate::load::Api;
use crate::lower::{Dialect, Lowerer};
use crate::model::{Type, TypeDefinition, TypePath};
use crate::text::names;
use crate::{Error, Result};

pub(super) struct LoweredRelease {
    pub release: Release,
    /// Whether the document was imported from a server binary, and so has `x-go-field`.
    pub has_go_fields: bool,
    pub types: BTreeMap<TypePath, TypeDefinition>,
}

pub(super) fn lower_release(api: &Api) -> Result<LoweredRelease> {
    let create_version_error = || {
        Error::with_path(
            Path::default().key("info").key("version"),
            "expected a release such as v1.34.3",
        )
    };
    let release = Release::parse(&api.version).ok_or_else(create_version_error)?;
    let mut lowerer = Lowerer::new(BuiltIn::default(), Some(api));
    for (name, schema) in &api.schemas {
        let path = api.schemas_path.key(name);
        let id = match built_in_type(name) {
            Some(Type::Object(id)) if !Api::is_list(schema) && id.name() != "WatchEvent" => id,
            Some(_) => continue,
            None => {
                return Err(Error::with_path(
                    path,
                    "expected a name such as io.k8s.api.apps.v1.Deployment",
                ));
            }
        };
        if schema.single_type().is_some_and(|name| name != "object") {
            return Err(Error::with_path(
                path,
                "unsupported: a named schema must be an object, or a scalar that the runtime has",
            ));
        }
        let mut kind = api.find_kind(schema);
        // A kind that has no URL may still have a list, as `PartialObjectMetadata` does.
        if let Some(kind) = kind.as_mut().filter(|_| {
            api.schemas.get(&format!("{name}List")).is_some_and(|list| Api::is_list(list))
        }) {
            kind.list_kind = Some(format!("{}List", kind.kind));
        }
        lowerer.dialect.module = id.module().to_owned();
        let mut definition = lowerer
            .lower_definition(id.name(), schema, kind)
            .map_err(|error| error.prefix_path(&path))?;
        go_fields::assign_flags(&mut definition, schema);
        if lowerer.dialect.types.insert(id.clone(), definition).is_some() {
            return Err(Error::with_path(path, format!("another schema is also `{id}` in Rust")));
        }
    }
    let mut properties = api.schemas.values().flat_map(|schema| schema.properties.values());
    let has_go_fields = properties.any(|property| property.extensions.go_field.is_some());
    Ok(LoweredRelease { release, has_go_fields, types: lowerer.dialect.types })
}

/// The type of one of Kubernetes' schemas: one of the runtime's, or a struct at the path that
/// the last three parts of the name give.
pub(crate) fn built_in_type(name: &str) -> Option<Type> {
    let [kind, version, group] = *name.rsplit('.').collect::<Vec<_>>().first_chunk()?;
    Some(match (group, version, kind) {
        (_, "resource", "Quantity") => Type::Quantity,
        (_, "intstr", "IntOrString") => Type::IntOrString,
        ("meta", _, "Time") => Type::Time,
        ("meta", _, "MicroTime") => Type::MicroTime,
        ("meta", _, "FieldsV1") => Type::FieldSet,
        ("meta", _, "Patch") | (_, "runtime", "RawExtension") => Type::Any,
        // Each of these is one of several JSON types.
        ("apiextensions", ..) if kind == "JSON" || kind.starts_with("JSONSchemaPropsOr") => {
            Type::Any
        }
        _ => {
            let [group, version] =
                [group, version].map(|part| names::escape_identifier(&names::to_snake_case(part)));
            Type::Object(TypePath::new(&format!("{group}::{version}"), &names::to_type_name(kind)))
        }
    })
}

#[derive(Default)]
struct BuiltIn {
    module: String,
    types: BTreeMap<TypePath, TypeDefinition>,
}

impl Dialect for BuiltIn {
    const BUILT_IN: bool = true;

    fn resolve_named_type(&self, name: &str) -> Option<Type> {
        built_in_type(name)
    }

    fn define_type(&mut self, definition: TypeDefinition, path: &[String]) -> TypePath {
        let id = enums::derive_type_path(&self.module, path);
        match self.types.get_mut(&id) {
            Some(existing) => enums::merge_variants(existing, definition),
            None => drop(self.types.insert(id.clone(), definition)),
        }
        id
    }

    fn report_untyped_schema(&mut self, path: &PathRef<'_>) -> Result<()> {
        Err(Error::with_path(path.path(), "unsupported: the schema has no single type"))
    }
}
