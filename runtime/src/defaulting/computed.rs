//! The defaults of built-in types that depend on other fields or on the enclosing kind.

use serde_json::{Map, Value, json};

use super::object::ObjectMut;
use crate::shape::Field;

const RBAC_GROUP: &str = "rbac.authorization.k8s.io";

/// Runs before the static defaults of `object`, and before any default of its fields.
#[inline]
pub(super) fn apply_computed_defaults(object: &mut ObjectMut<'_>) {
    match object.shape.name {
        "Pod" => object.edit("spec", &mut default_pod),
        "PodSpec" => default_service_account(object),
        "Container" | "EphemeralContainer" => {
            default_pull_policy(object, "image", "imagePullPolicy")
        }
        "ImageVolumeSource" => default_pull_policy(object, "reference", "pullPolicy"),
        "Volume" => default_volume(object),
        // The inline spec of a VolumeAttachment does not get these.
        "PersistentVolume" => object.edit("spec", &mut |spec| {
            spec.fill_default("persistentVolumeReclaimPolicy");
            spec.fill_default("volumeMode");
        }),
        "ServiceSpec" => default_service(object),
        "ServicePort" => default_target_port(object),
        "Namespace" => default_namespace(object),
        "LimitRangeItem" => default_limit_range_item(object),
        "ReplicationController" => default_replication_controller(object),
        "DeploymentStrategy" | "DaemonSetUpdateStrategy"
            if object.is_unset("type") || object.get("type") == "RollingUpdate" =>
        {
            object.fill("rollingUpdate", Map::new());
        }
        "StatefulSetUpdateStrategy" if object.is_unset("type") => {
            object.fill("rollingUpdate", Map::new());
        }
        "Job" => default_job(object),
        "HorizontalPodAutoscalerBehavior" => default_scaling_behavior(object),
        "NetworkPolicySpec" => {
            let type_count = if object.is_unset("egress") { 1 } else { 2 };
            object.fill("policyTypes", &["Ingress", "Egress"][..type_count]);
        }
        "Subject" if object.get("kind") == "User" || object.get("kind") == "Group" => {
            object.fill("apiGroup", RBAC_GROUP);
        }
        "ExactDeviceRequest" | "DeviceSubRequest" if object.get("allocationMode") != "All" => {
            object.fill_default("count");
        }
        "CustomResourceDefinitionNames" => {
            if let Some(kind) = object.get("kind").as_str().map(str::to_owned) {
                object.fill("singular", kind.to_lowercase());
                object.fill("listKind", kind + "List");
            }
        }
        _ => {}
    }
}

/// A pod template does not get these.
#[inline]
fn default_pod(spec: &mut ObjectMut<'_>) {
    spec.fill_default("enableServiceLinks");
    let has_host_network = *spec.get("hostNetwork") == true;
    for list_name in ["containers", "initContainers"] {
        spec.edit(list_name, &mut |container| {
            container.edit("resources", &mut |resources| {
                resources.fill_entries("requests", &resources.get("limits").clone());
            });
            if has_host_network {
                container.edit("ports", &mut |port| {
                    port.fill("hostPort", port.get("containerPort").clone());
                });
            }
        });
    }
}

/// `serviceAccount` is an alias of `serviceAccountName`, which takes precedence.
#[inline]
fn default_service_account(spec: &mut ObjectMut<'_>) {
    if !spec.is_unset("serviceAccount") {
        spec.fill("serviceAccountName", spec.get("serviceAccount").clone());
    }
    if !spec.is_unset("serviceAccountName") {
        let name = spec.get("serviceAccountName").clone();
        spec.members.insert("serviceAccount".to_owned(), name);
    }
}

#[inline]
fn default_pull_policy(object: &mut ObjectMut<'_>, image_field: &str, policy_field: &str) {
    let image = object.get(image_field).as_str().unwrap_or_default();
    object.fill(policy_field, if has_latest_tag(image) { "Always" } else { "IfNotPresent" });
}

/// Whether `image` is a well-formed reference with the tag `latest`, or with no tag or digest.
#[inline]
fn has_latest_tag(image: &str) -> bool {
    let (name, digest) = image.split_once('@').unzip();
    let name = name.unwrap_or(image);
    let last_component = name.rsplit('/').next().unwrap_or_default();
    let (repository, tag) = last_component.split_once(':').unzip();
    let repository = repository.unwrap_or(last_component);
    let is_well_formed = !repository.is_empty()
        && repository
            .bytes()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'_' | b'-'))
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-/:[]".contains(&byte));
    is_well_formed && tag.map_or(digest.is_none(), |tag| tag == "latest")
}

#[inline]
fn default_volume(volume: &mut ObjectMut<'_>) {
    if volume.members.iter().all(|(key, value)| key == "name" || value.is_null()) {
        volume.fill("emptyDir", Map::new());
    }
}

#[inline]
fn default_service(spec: &mut ObjectMut<'_>) {
    spec.fill_default("type");
    if spec.get("sessionAffinity") == "ClientIP" {
        spec.fill("sessionAffinityConfig", Map::new());
        spec.edit("sessionAffinityConfig", &mut |config| config.fill("clientIP", Map::new()));
    } else {
        spec.members.remove("sessionAffinityConfig");
    }
    if spec.get("type") == "ExternalName" {
        return;
    }
    spec.fill_default("internalTrafficPolicy");
    if spec.get("type") != "ClusterIP" || !spec.is_unset("externalIPs") {
        spec.fill_default("externalTrafficPolicy");
    }
    if spec.get("type") == "LoadBalancer" {
        spec.fill_default("allocateLoadBalancerNodePorts");
    }
}

#[inline]
fn default_target_port(port: &mut ObjectMut<'_>) {
    if *port.get("targetPort") == 0 {
        port.members.remove("targetPort");
    }
    port.fill("targetPort", port.get("port").clone());
}

#[inline]
fn default_namespace(namespace: &mut ObjectMut<'_>) {
    namespace.edit("metadata", &mut |metadata| {
        if !metadata.is_unset("name") {
            let label = json!({ "kubernetes.io/metadata.name": metadata.get("name") });
            metadata.fill_entries("labels", &label);
        }
    });
}

#[inline]
fn default_limit_range_item(item: &mut ObjectMut<'_>) {
    if item.get("type") == "Container" {
        for (target, source) in
            [("default", "max"), ("defaultRequest", "default"), ("defaultRequest", "min")]
        {
            item.fill_entries(target, &item.get(source).clone());
        }
    }
}

#[inline]
fn default_replication_controller(controller: &mut ObjectMut<'_>) {
    let labels = inherit_template_labels(controller);
    controller.edit("spec", &mut |spec| spec.fill("selector", labels.clone()));
}

/// Gives an object without labels those of its pod template, and returns the latter.
#[inline]
fn inherit_template_labels(object: &mut ObjectMut<'_>) -> Value {
    let labels = object.get("spec")["template"]["metadata"]["labels"].clone();
    object.edit("metadata", &mut |metadata| metadata.fill("labels", labels.clone()));
    labels
}

/// The job template of a CronJob does not get these.
#[inline]
fn default_job(job: &mut ObjectMut<'_>) {
    inherit_template_labels(job);
    job.edit("spec", &mut |spec| {
        if spec.is_unset("parallelism") {
            spec.fill_default("completions");
        }
        if !spec.is_unset("backoffLimitPerIndex") {
            spec.fill("backoffLimit", i32::MAX);
        }
        if !spec.is_unset("podFailurePolicy") {
            spec.fill("podReplacementPolicy", "Failed");
        }
        for name in [
            "backoffLimit",
            "completionMode",
            "manualSelector",
            "parallelism",
            "podReplacementPolicy",
            "suspend",
        ] {
            spec.fill_default(name);
        }
    });
}

/// The default of each direction is merged with what is set, field by field.
#[inline]
fn default_scaling_behavior(behavior: &mut ObjectMut<'_>) {
    for direction in ["scaleUp", "scaleDown"] {
        if let Some(default) = behavior.shape.field(direction).and_then(Field::default_value) {
            behavior.fill_entries(direction, &default);
        }
    }
}
