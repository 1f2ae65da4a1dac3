//! Derives the `paths` of a release whose source has only schemas.

use anyhow::{Context, Result};
use kubesmith_codegen::load::import::{GVK_EXTENSION, create_operation};
use serde_json::{Map, Value, json};

/// The group, kind and collection path of each kind that no available server has in any version.
#[rustfmt::skip]
const COLLECTIONS: [(&str, &str, &str); 7] = [
    ("lifecycle.k8s.io", "Eviction", "namespaces/{namespace}/evictions"),
    ("lifecycle.k8s.io", "EvictionRequest", "namespaces/{namespace}/evictionrequests"),
    ("resource.k8s.io", "PodScheduling", "namespaces/{namespace}/podschedulings"),
    ("resource.k8s.io", "ResourcePoolStatusRequest", "resourcepoolstatusrequests"),
    ("scheduling.k8s.io", "CompositePodGroup", "namespaces/{namespace}/compositepodgroups"),
    ("scheduling.k8s.io", "PodGroup", "namespaces/{namespace}/podgroups"),
    ("scheduling.k8s.io", "Workload", "namespaces/{namespace}/workloads"),
];

/// One operation of a kind.
struct Operation {
    path: String,
    method: String,
    action: Value,
}

impl Operation {
    fn new(path: &str, method: &str, action: impl Into<Value>) -> Self {
        Self { path: path.to_owned(), method: method.to_owned(), action: action.into() }
    }
}

/// Returns the paths of every kind in `schemas`. `server_documents` are sorted nearest first.
pub fn derive_paths(schemas: &Value, server_documents: &[Value]) -> Result<Value> {
    let mut paths = Map::new();
    for schema in schemas.as_object().into_iter().flat_map(Map::values) {
        let Some([gvk]) = schema[GVK_EXTENSION].as_array().map(Vec::as_slice) else { continue };
        if get_string(gvk, "kind").ends_with("List") {
            continue;
        }
        let mut operations = find_operations(gvk, server_documents).with_context(|| {
            format!("no server has the kind {gvk}: add it to `COLLECTIONS` in {}", file!())
        })?;
        set_status_operations(&mut operations, schema["properties"].get("status").is_some());
        for Operation { path, method, action } in operations {
            paths.entry(path).or_insert(json!({}))[method] = create_operation(&action, gvk);
        }
    }
    Ok(paths.into())
}

/// Prefers a server with this version of the kind, then one with another version, then the table.
fn find_operations(gvk: &Value, server_documents: &[Value]) -> Option<Vec<Operation>> {
    let [group, version, kind] = ["group", "version", "kind"].map(|key| get_string(gvk, key));
    let all_kinds = || {
        let kinds = server_documents.iter().flat_map(|document| {
            list_kinds(document).map(move |server_gvk| (document, server_gvk))
        });
        kinds.filter(|(_, server_gvk)| server_gvk["group"] == group && server_gvk["kind"] == kind)
    };
    let prefix = format!("/apis/{group}/{version}/");
    let exact_match = all_kinds().find(|(_, server_gvk)| *server_gvk == gvk);
    if let Some((document, server_gvk)) = exact_match.or_else(|| all_kinds().next()) {
        let server_prefix = format!("/apis/{group}/{}/", get_string(server_gvk, "version"));
        let mut operations = list_operations(document, server_gvk);
        for operation in &mut operations {
            operation.path = operation.path.replace(&server_prefix, &prefix);
        }
        return Some(operations);
    }
    let (.., collection) = COLLECTIONS.iter().find(|row| (row.0, row.1) == (group, kind))?;
    let collection = format!("{prefix}{collection}");
    let object = format!("{collection}/{{name}}");
    let mut operations = vec![
        Operation::new(&collection, "get", "list"),
        Operation::new(&collection, "post", "post"),
    ];
    operations
        .extend(["get", "put", "patch", "delete"].map(|verb| Operation::new(&object, verb, verb)));
    Some(operations)
}

/// A kind that can be patched has the `status` subresource exactly if it has that property.
fn set_status_operations(operations: &mut Vec<Operation>, has_status_property: bool) {
    operations.retain(|operation| !operation.path.ends_with("/{name}/status"));
    let patch = operations.iter().find(|it| it.method == "patch" && it.path.ends_with("/{name}"));
    if let Some(path) = patch.filter(|_| has_status_property).map(|it| it.path.clone() + "/status")
    {
        operations.extend(["get", "put", "patch"].map(|verb| Operation::new(&path, verb, verb)));
    }
}

fn list_kinds(document: &Value) -> impl Iterator<Item = &Value> {
    let schemas = document["components"]["schemas"].as_object().into_iter().flat_map(Map::values);
    schemas.filter_map(|schema| schema[GVK_EXTENSION].as_array()).flatten()
}

fn list_operations(document: &Value, gvk: &Value) -> Vec<Operation> {
    let paths = document["paths"].as_object().into_iter().flatten();
    let operations = paths.flat_map(|(path, methods)| {
        let methods = methods.as_object().into_iter().flatten();
        methods.filter(|(_, operation)| operation[GVK_EXTENSION] == *gvk).map(
            |(method, operation)| {
                Operation::new(path, method, operation["x-kubernetes-action"].clone())
            },
        )
    });
    operations.collect()
}

fn get_string<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap_or_default()
}
