//! The served versions of a CustomResourceDefinition.

use kubesmith_runtime::{Path, PathRef};
use serde::Deserialize;
use serde_json::{Value, json};

use super::schema_parser::parse_schema;
use super::{Schema, decode};
use crate::model::{Kind, Scope};
use crate::{Error, Result};

/// Returns whether `object` is a CRD.
pub fn is_crd(object: &Value) -> bool {
    let api_version = object["apiVersion"].as_str().unwrap_or_default();
    object["kind"] == "CustomResourceDefinition" && api_version.starts_with("apiextensions.k8s.io/")
}

/// One served version of a CRD.
pub struct CrdVersion {
    /// The group, version, names and scope.
    pub kind: Kind,
    /// Its `openAPIV3Schema`.
    pub schema: Value,
    /// The path of `schema` in the CRD.
    pub path: Path,
}

impl CrdVersion {
    pub(crate) fn parse_schema(&self) -> Result<Schema> {
        let schema = parse_schema(&self.schema, &PathRef::Root);
        schema.map(|schema| *schema.0).map_err(|error| error.prefix_path(&self.path))
    }
}

#[derive(Deserialize)]
struct Crd {
    spec: Spec,
}

#[derive(Deserialize)]
struct Spec {
    group: String,
    names: Names,
    scope: Option<CrdScope>,
    versions: Option<Vec<Version>>,
    /// `v1beta1` could name a single version.
    version: Option<String>,
}

#[derive(Deserialize, PartialEq)]
enum CrdScope {
    Namespaced,
    Cluster,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Names {
    kind: String,
    plural: String,
    list_kind: Option<String>,
    short_names: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Version {
    name: String,
    served: bool,
}

/// Splits a CRD of `v1` or `v1beta1` into its served versions.
///
/// # Errors
///
/// Fails if the group, the names or the versions are missing or have the wrong type.
pub fn parse_crd_versions(mut crd: Value) -> Result<Vec<CrdVersion>> {
    let Crd { spec } = decode(&crd)?;
    let spec_path = Path::default().key("spec");
    let mut versions = spec.versions.unwrap_or_default();
    if versions.is_empty() {
        let name = spec
            .version
            .ok_or_else(|| Error::with_path(spec_path.key("versions"), "a CRD needs a version"))?;
        versions.push(Version { name, served: true });
    }
    let served = versions.into_iter().enumerate().filter(|(_, version)| version.served);
    let versions = served.map(|(index, version)| {
        let own = crd
            .pointer_mut(&format!("/spec/versions/{index}/schema/openAPIV3Schema"))
            .map(Value::take)
            .filter(|schema| !schema.is_null());
        let shared = crd.pointer("/spec/validation/openAPIV3Schema").filter(|it| !it.is_null());
        let (schema, path) = match (own, shared) {
            (Some(own), _) => (own, spec_path.key("versions").index(index).key("schema")),
            (None, Some(shared)) => (shared.clone(), spec_path.key("validation")),
            (None, None) => {
                (json!({ "x-kubernetes-preserve-unknown-fields": true }), spec_path.clone())
            }
        };
        let has_status = |owner: &Value| owner["subresources"]["status"].is_object();
        let kind = Kind {
            group: spec.group.clone(),
            version: version.name,
            kind: spec.names.kind.clone(),
            plural: spec.names.plural.clone(),
            short_names: spec.names.short_names.clone().unwrap_or_default(),
            scope: if spec.scope == Some(CrdScope::Cluster) {
                Scope::Cluster
            } else {
                Scope::Namespace
            },
            list_kind: spec
                .names
                .list_kind
                .clone()
                .or_else(|| Some(format!("{}List", spec.names.kind))),
            creatable: true,
            patchable: true,
            has_status: has_status(&crd["spec"]) || has_status(&crd["spec"]["versions"][index]),
            ..Kind::default()
        };
        CrdVersion { kind, schema, path: path.key("openAPIV3Schema") }
    });
    Ok(versions.collect())
}
