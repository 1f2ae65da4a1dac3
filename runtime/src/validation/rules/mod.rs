//! The server's rules that relate several fields, as functions over [`Node`].
//!
//! The specification is Kubernetes' `pkg/apis/*/validation` and the warnings of its strategies.
//! A rule on one field is a row of the generator's `builtin/field_rules` instead. Where a feature
//! gate relaxes a rule, the relaxed rule applies from the release that added the gate.

mod access;
mod admission;
mod autoscaling;
mod batch;
mod claims;
mod cluster;
mod configuration;
mod container;
mod definition_schema;
mod definitions;
mod devices;
mod flow_control;
mod metadata;
mod networking;
mod pod;
mod pod_security;
mod reconcile;
mod resources;
mod scheduling;
mod selectors;
mod service;
mod storage;
mod support;
mod unvalidated;
mod volumes;
mod workloads;

pub(super) use reconcile::{downgrade_problems, remove_redundant_problems};
pub(super) use unvalidated::report_unvalidated_fields;

use super::node::Node;
use crate::shape::{Flags, Kind};

/// Validates a root object or an embedded resource, of a built-in or a custom kind.
pub(super) fn validate_object(object: Node<'_>) {
    metadata::validate_metadata(object);
    let Some(kind) = get_builtin_kind(object) else { return };
    if !is_stable(&kind) {
        warn_of_removal(object, kind);
    } else if let Some(validate_kind) = find_kind_rule(kind) {
        validate_kind(object);
    }
}

/// Kubernetes deprecates an alpha or beta API at least three releases before it removes it.
fn warn_of_removal(object: Node<'_>, kind: &Kind) {
    let removal =
        kind.unsupported_releases.iter().find(|release| !object.is_since(release.minor()));
    if let Some(release) =
        removal.filter(|release| object.is_since(release.minor().saturating_sub(3)))
    {
        let help = if kind.replacement.is_empty() {
            String::new()
        } else {
            format!("use {}", kind.replacement)
        };
        let message = format_args!(
            "{} {} is deprecated, and removed in {release}",
            kind.api_version, kind.kind
        );
        object.get("apiVersion").report_warning(message, help);
    }
}

/// The kind of `object`, if it is built in.
fn get_builtin_kind(object: Node<'_>) -> Option<&'static Kind> {
    object.get_shape().filter(|shape| !shape.flags.intersects(Flags::CUSTOM))?.kind
}

fn is_stable(kind: &&Kind) -> bool {
    matches!(kind.api_version.as_bytes(), [.., b'v', b'1' | b'2'])
}

fn find_kind_rule(kind: &Kind) -> Option<fn(Node<'_>)> {
    Some(match kind.kind {
        "APIService" => definitions::validate_api_service,
        "Binding" => cluster::validate_binding,
        "CSIDriver" => storage::validate_csi_driver,
        "CSIStorageCapacity" => storage::validate_storage_capacity,
        "CertificateSigningRequest" => access::validate_signing_request,
        "ClusterRole" | "Role" => access::validate_role,
        "ClusterRoleBinding" | "RoleBinding" => access::validate_role_binding,
        "ClusterTrustBundle" => access::validate_trust_bundle,
        "ConfigMap" => configuration::validate_config_map,
        "CronJob" => batch::validate_cron_job,
        "CustomResourceDefinition" => definitions::validate_definition,
        "DaemonSet" => workloads::validate_daemon_set,
        "Deployment" => workloads::validate_deployment,
        "DeviceClass" => devices::validate_device_class,
        "EndpointSlice" => service::validate_endpoint_slice,
        "Endpoints" => service::validate_endpoints,
        "Event" => cluster::validate_event,
        "FlowSchema" => flow_control::validate_flow_schema,
        "HorizontalPodAutoscaler" => autoscaling::validate_autoscaler,
        "Ingress" => networking::validate_ingress,
        "IngressClass" => networking::validate_ingress_class,
        "Job" => batch::validate_job,
        "Lease" => cluster::validate_lease,
        "LimitRange" => resources::validate_limit_range,
        "LocalSubjectAccessReview" | "SelfSubjectAccessReview" | "SubjectAccessReview" => {
            access::validate_access_review
        }
        "MutatingAdmissionPolicy" | "ValidatingAdmissionPolicy" => admission::validate_policy,
        "MutatingAdmissionPolicyBinding" | "ValidatingAdmissionPolicyBinding" => {
            admission::validate_policy_binding
        }
        "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration" => {
            admission::validate_webhooks
        }
        "NetworkPolicy" => networking::validate_network_policy,
        "Node" => cluster::validate_node,
        "PersistentVolume" => storage::validate_persistent_volume,
        "PersistentVolumeClaim" => claims::validate_claim,
        "Pod" => pod::validate_pod,
        "PodDisruptionBudget" => {
            |budget| selectors::validate_selector(budget.get("spec").get("selector"))
        }
        "PodTemplate" => |object| pod::validate_template(object.get("template"), None),
        "PriorityClass" => cluster::validate_priority_class,
        "PriorityLevelConfiguration" => flow_control::validate_priority_level,
        "ReplicaSet" => workloads::validate_replica_set,
        "ReplicationController" => workloads::validate_replication_controller,
        "ResourceClaim" => |claim| devices::validate_claim_spec(claim.get("spec")),
        "ResourceClaimTemplate" => devices::validate_claim_template,
        "ResourceQuota" => resources::validate_quota,
        "ResourceSlice" => devices::validate_resource_slice,
        "RuntimeClass" => cluster::validate_runtime_class,
        "Secret" => configuration::validate_secret,
        "Service" => service::validate_service,
        "ServiceAccount" => configuration::validate_service_account,
        "ServiceCIDR" => |range| networking::validate_dual_stack(range.get("spec").get("cidrs")),
        "StatefulSet" => workloads::validate_stateful_set,
        "StorageClass" => storage::validate_storage_class,
        _ => return None,
    })
}
