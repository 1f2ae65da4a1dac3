//! Generated inputs of any size, and objects from the corpus.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};

/// A Deployment of typical size, with only what deploy-config-generator knows too.
pub fn generate_deployment(index: usize) -> Value {
    let (name, labels) =
        (format!("app-{index}"), json!({ "app": format!("app-{index}"), "tier": "backend" }));
    let container = json!({
        "name": "app",
        "image": format!("example.com/app:{index}"),
        "args": ["--port=8080", "--verbose"],
        "env": Vec::from_iter((0..4).map(|index| json!({ "name": format!("SETTING_{index}"), "value": format!("value {index}") }))),
        "ports": [{ "name": "http", "containerPort": 8080 }],
        "resources": { "limits": { "cpu": "500m", "memory": "256Mi" } },
        "securityContext": { "runAsNonRoot": true },
    });
    let template = json!({ "metadata": { "labels": labels }, "spec": { "serviceAccountName": name, "containers": [container] } });
    let spec =
        json!({ "replicas": 2, "selector": { "matchLabels": labels }, "template": template });
    json!({ "apiVersion": "apps/v1", "kind": "Deployment", "metadata": { "name": name, "labels": labels }, "spec": spec })
}

/// A YAML stream of Deployments.
pub fn generate_manifests(count: usize) -> Result<String> {
    Ok(kubesmith::yaml::to_string_all((0..count).map(generate_deployment))?)
}

/// A CRD with this many fields, half at the top of its spec and half in structs of ten.
pub fn generate_crd(fields: usize) -> Value {
    let strings = |prefix: &str, count: usize| {
        Value::from_iter(
            (0..count).map(|index| (format!("{prefix}Field{index}"), json!({ "type": "string" }))),
        )
    };
    let mut properties = strings("top", fields / 2);
    for group in 0..fields / 20 {
        properties[format!("group{group}")] =
            json!({ "type": "object", "properties": strings(&format!("g{group}"), 10) });
    }
    let schema = json!({ "openAPIV3Schema": { "type": "object", "properties": { "spec": { "type": "object", "properties": properties } } } });
    let versions = json!([{ "name": "v1", "served": true, "storage": true, "schema": schema }]);
    let spec = json!({ "group": "example.com", "scope": "Cluster", "names": { "kind": "Wide", "plural": "wides" }, "versions": versions });
    json!({ "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": spec })
}

/// The YAML files of a directory, sorted.
pub fn list_yaml_files(directory: &Path) -> Result<Vec<PathBuf>> {
    let mut files =
        fs::read_dir(directory)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|path| path.extension().is_some_and(|extension| extension == "yaml"));
    files.sort();
    Ok(files)
}

/// Returns the objects of all YAML files below a directory of the corpus that can be parsed.
pub fn read_corpus_objects(directory: &str) -> Result<Vec<Value>> {
    let mut objects = Vec::new();
    for entry in
        walkdir::WalkDir::new(crate::get_corpus_path()?.join(directory)).sort_by_file_name()
    {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "yaml") {
            let parsed = kubesmith::yaml::from_str_all::<Value>(&fs::read_to_string(path)?);
            objects.extend(parsed.unwrap_or_default());
        }
    }
    Ok(objects)
}

const TIMESTAMP: &str = "2026-03-01T10:00:00Z";

fn generate_metadata(prefix: &str, index: usize) -> Value {
    json!({
        "name": format!("{prefix}-{index}"),
        "uid": format!("6f1c2a34-0000-4000-8000-{index:012}"),
        "resourceVersion": (100_000 + index).to_string(),
        "creationTimestamp": TIMESTAMP,
    })
}

/// A Node as a kubelet reports it.
pub fn generate_node(index: usize) -> Value {
    let mut metadata = generate_metadata("node", index);
    let label_names = ["arch", "hostname", "os", "region", "zone", "instance-type"];
    metadata["labels"] = label_names
        .iter()
        .map(|name| (format!("kubernetes.io/{name}"), format!("{name}-{index}")))
        .collect();
    let resources = json!({ "cpu": "8", "memory": "32863312Ki", "pods": "110", "ephemeral-storage": "98831908Ki" });
    let conditions = ["MemoryPressure", "DiskPressure", "PIDPressure", "Ready"].map(|name| json!({
        "type": name, "status": "False", "reason": format!("KubeletHasNo{name}"), "message": format!("kubelet has no {name}"),
        "lastHeartbeatTime": TIMESTAMP, "lastTransitionTime": TIMESTAMP,
    }));
    let images = Vec::from_iter((0..25).map(|image| json!({
        "names": [format!("example.com/app-{image}@sha256:{image:064}"), format!("example.com/app-{image}:1.{index}")],
        "sizeBytes": 50_000_000 + image,
    })));
    let info_keys = [
        "architecture",
        "bootID",
        "containerRuntimeVersion",
        "kernelVersion",
        "kubeProxyVersion",
        "kubeletVersion",
        "machineID",
        "operatingSystem",
        "osImage",
        "systemUUID",
    ];
    json!({
        "apiVersion": "v1", "kind": "Node", "metadata": metadata,
        "spec": { "podCIDR": format!("10.244.{index}.0/24"), "providerID": format!("example://node-{index}") },
        "status": {
            "addresses": [{ "type": "InternalIP", "address": format!("10.0.0.{index}") }],
            "allocatable": resources, "capacity": resources, "conditions": conditions, "images": images,
            "nodeInfo": Value::from_iter(info_keys.map(|key| (key, format!("{key}-1.34")))),
        },
    })
}

pub fn generate_event(index: usize) -> Value {
    json!({
        "apiVersion": "v1", "kind": "Event", "metadata": generate_metadata("app.17f3", index),
        "involvedObject": { "apiVersion": "v1", "kind": "Pod", "name": format!("app-{index}"), "namespace": "default", "fieldPath": "spec.containers{app}" },
        "reason": "Pulled", "message": format!("Container image \"example.com/app:{index}\" is present on the node"),
        "source": { "component": "kubelet", "host": "node-1" }, "type": "Normal", "count": 1 + index % 7,
        "firstTimestamp": TIMESTAMP, "lastTimestamp": TIMESTAMP, "reportingComponent": "kubelet", "reportingInstance": "node-1",
    })
}

pub fn generate_endpoint_slice(index: usize) -> Value {
    let endpoints = Vec::from_iter((0..20).map(|endpoint| json!({
        "addresses": [format!("10.244.{index}.{endpoint}")],
        "conditions": { "ready": true, "serving": true, "terminating": false },
        "nodeName": format!("node-{endpoint}"), "zone": "zone-a",
        "targetRef": { "kind": "Pod", "name": format!("app-{index}-{endpoint}"), "namespace": "default" },
    })));
    json!({
        "apiVersion": "discovery.k8s.io/v1", "kind": "EndpointSlice", "metadata": generate_metadata("app", index),
        "addressType": "IPv4", "endpoints": endpoints, "ports": [{ "name": "http", "port": 8080, "protocol": "TCP" }],
    })
}

/// A Secret of 256 KiB, as large as a Helm release.
pub fn generate_large_secret(index: usize) -> Value {
    let bytes = (0..256u32 << 10).map(|offset| (offset.wrapping_mul(2_654_435_761) >> 24) as u8);
    json!({
        "apiVersion": "v1", "kind": "Secret", "metadata": generate_metadata("release", index), "type": "Opaque",
        "data": { "release": kubesmith::ByteString(bytes.collect()) },
    })
}
