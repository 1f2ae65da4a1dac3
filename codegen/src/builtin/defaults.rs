//! The defaults of built-in fields, as Kubernetes' `defaults.go` files and `+default` tags set them.
//!
//! A default that is only stated in a description is implied: the server does not store it.

use super::target::edit_fields;
use crate::Result;
use crate::model::{Flag, Model};

/// A default as JSON, and the fields that have it.
type Row = (&'static str, &'static [&'static str]);

/// Defaults that the server stores wherever the struct occurs.
#[rustfmt::skip]
const STORED: &[Row] = &[
    ("{}", &[
        "PodSpec.securityContext", "apps::v1::StatefulSetSpec.persistentVolumeClaimRetentionPolicy",
        "MutatingWebhook.namespaceSelector", "MutatingWebhook.objectSelector", "ValidatingWebhook.namespaceSelector",
        "ValidatingWebhook.objectSelector", "MatchResources.namespaceSelector", "MatchResources.objectSelector",
    ]),
    ("true", &["CSIDriverSpec.attachRequired"]),
    ("false", &[
        "CronJobSpec.suspend", "AzureDiskVolumeSource.readOnly", "FileKeySelector.optional", "CSIDriverSpec.podInfoOnMount",
        "CSIDriverSpec.requiresRepublish", "CSIDriverSpec.seLinuxMount", "CSIDriverSpec.storageCapacity",
    ]),
    (r#""""#, &["HostPathVolumeSource.type", "GRPCAction.service", "discovery::v1::EndpointPort.name"]),

    (r#""ClusterFirst""#, &["PodSpec.dnsPolicy"]),
    (r#""Always""#, &["PodSpec.restartPolicy"]),
    (r#""default-scheduler""#, &["PodSpec.schedulerName"]),
    ("30", &["PodSpec.terminationGracePeriodSeconds"]),
    (r#""/dev/termination-log""#, &["Container.terminationMessagePath", "EphemeralContainer.terminationMessagePath"]),
    (r#""File""#, &["Container.terminationMessagePolicy", "EphemeralContainer.terminationMessagePolicy"]),
    (r#""TCP""#, &["ContainerPort.protocol", "ServicePort.protocol", "EndpointPort.protocol", "NetworkPolicyPort.protocol"]),
    ("1", &["Probe.timeoutSeconds", "Probe.successThreshold"]),
    ("10", &["Probe.periodSeconds"]),
    ("3", &["Probe.failureThreshold"]),
    (r#""/""#, &["HTTPGetAction.path"]),
    (r#""HTTP""#, &["HTTPGetAction.scheme"]),
    (r#""v1""#, &["ObjectFieldSelector.apiVersion"]),

    ("420", &[
        "SecretVolumeSource.defaultMode", "ConfigMapVolumeSource.defaultMode", "DownwardAPIVolumeSource.defaultMode",
        "ProjectedVolumeSource.defaultMode",
    ]),
    ("3600", &["ServiceAccountTokenProjection.expirationSeconds", "TokenRequestSpec.expirationSeconds"]),
    (r#""Filesystem""#, &["PersistentVolumeClaimSpec.volumeMode"]),
    (r#""ReadWrite""#, &["AzureDiskVolumeSource.cachingMode"]),
    (r#""ext4""#, &["AzureDiskVolumeSource.fsType"]),
    (r#""Shared""#, &["AzureDiskVolumeSource.kind"]),
    (r#""default""#, &["ISCSIVolumeSource.iscsiInterface", "ISCSIPersistentVolumeSource.iscsiInterface"]),
    (r#""/etc/ceph/keyring""#, &["RBDVolumeSource.keyring", "RBDPersistentVolumeSource.keyring"]),
    (r#""rbd""#, &["RBDVolumeSource.pool", "RBDPersistentVolumeSource.pool"]),
    (r#""admin""#, &["RBDVolumeSource.user", "RBDPersistentVolumeSource.user"]),
    (r#""xfs""#, &["ScaleIOVolumeSource.fsType", "ScaleIOPersistentVolumeSource.fsType"]),
    (r#""ThinProvisioned""#, &["ScaleIOVolumeSource.storageMode", "ScaleIOPersistentVolumeSource.storageMode"]),

    (r#""Opaque""#, &["Secret.type"]),
    (r#""ClusterIP""#, &["ServiceSpec.type"]),
    (r#""None""#, &["ServiceSpec.sessionAffinity"]),
    ("10800", &["ClientIPConfig.timeoutSeconds"]),
    (r#""Cluster""#, &["IngressClassParametersReference.scope"]),

    ("1", &[
        "DeploymentSpec.replicas", "ReplicaSetSpec.replicas", "StatefulSetSpec.replicas", "ReplicationControllerSpec.replicas",
        "apps::v1::RollingUpdateDaemonSet.maxUnavailable", "HorizontalPodAutoscalerSpec.minReplicas", "CronJobSpec.failedJobsHistoryLimit",
    ]),
    ("10", &["apps::v1::DeploymentSpec.revisionHistoryLimit", "DaemonSetSpec.revisionHistoryLimit", "StatefulSetSpec.revisionHistoryLimit"]),
    ("600", &["apps::v1::DeploymentSpec.progressDeadlineSeconds"]),
    (r#""RollingUpdate""#, &["DeploymentStrategy.type", "apps::v1::DaemonSetUpdateStrategy.type", "apps::v1::StatefulSetUpdateStrategy.type"]),
    (r#""25%""#, &["apps::v1::RollingUpdateDeployment.maxSurge", "apps::v1::RollingUpdateDeployment.maxUnavailable"]),
    ("0", &["apps::v1::RollingUpdateDaemonSet.maxSurge", "RollingUpdateStatefulSetStrategy.partition", "StatefulSetOrdinals.start"]),
    (r#""OrderedReady""#, &["StatefulSetSpec.podManagementPolicy"]),
    (r#""Retain""#, &[
        "StatefulSetPersistentVolumeClaimRetentionPolicy.whenDeleted", "StatefulSetPersistentVolumeClaimRetentionPolicy.whenScaled",
    ]),
    (r#""Allow""#, &["CronJobSpec.concurrencyPolicy"]),
    ("3", &["CronJobSpec.successfulJobsHistoryLimit"]),
    (r#""True""#, &["PodFailurePolicyOnPodConditionsPattern.status"]),
    (r#"[{"resource":{"name":"cpu","target":{"averageUtilization":80,"type":"Utilization"}},"type":"Resource"}]"#, &[
        "autoscaling::v2::HorizontalPodAutoscalerSpec.metrics",
    ]),
    (r#"{"policies":[{"periodSeconds":15,"type":"Pods","value":4},{"periodSeconds":15,"type":"Percent","value":100}],"selectPolicy":"Max","stabilizationWindowSeconds":0}"#, &[
        "HorizontalPodAutoscalerBehavior.scaleUp",
    ]),
    (r#"{"policies":[{"periodSeconds":15,"type":"Percent","value":100}],"selectPolicy":"Max"}"#, &["HorizontalPodAutoscalerBehavior.scaleDown"]),
    (r#""Max""#, &["HPAScalingRules.selectPolicy"]),

    (r#""Fail""#, &[
        "v1::MutatingWebhook.failurePolicy", "v1::ValidatingWebhook.failurePolicy", "ValidatingAdmissionPolicySpec.failurePolicy",
        "MutatingAdmissionPolicySpec.failurePolicy",
    ]),
    (r#""Equivalent""#, &["v1::MutatingWebhook.matchPolicy", "v1::ValidatingWebhook.matchPolicy", "MatchResources.matchPolicy"]),
    ("10", &["v1::MutatingWebhook.timeoutSeconds", "v1::ValidatingWebhook.timeoutSeconds"]),
    (r#""Never""#, &["MutatingWebhook.reinvocationPolicy"]),
    (r#""*""#, &["RuleWithOperations.scope", "NamedRuleWithOperations.scope"]),
    ("443", &["ServiceReference.port"]),
    (r#"{"strategy":"None"}"#, &["CustomResourceDefinitionSpec.conversion"]),

    (r#""rbac.authorization.k8s.io""#, &["RoleRef.apiGroup"]),
    (r#""PreemptLowerPriority""#, &["PriorityClass.preemptionPolicy"]),
    (r#""Delete""#, &["StorageClass.reclaimPolicy"]),
    (r#""Immediate""#, &["StorageClass.volumeBindingMode"]),
    (r#""ReadWriteOnceWithFSType""#, &["CSIDriverSpec.fsGroupPolicy"]),
    (r#"["Persistent"]"#, &["CSIDriverSpec.volumeLifecycleModes"]),
    (r#""ExactCount""#, &["ExactDeviceRequest.allocationMode", "DeviceSubRequest.allocationMode"]),
    (r#""Equal""#, &["DeviceToleration.operator"]),
    ("1000", &["FlowSchemaSpec.matchingPrecedence"]),
    ("30", &["LimitedPriorityLevelConfiguration.nominalConcurrencyShares"]),
    ("0", &[
        "LimitedPriorityLevelConfiguration.lendablePercent", "ExemptPriorityLevelConfiguration.lendablePercent",
        "ExemptPriorityLevelConfiguration.nominalConcurrencyShares",
    ]),
    ("64", &["QueuingConfiguration.queues"]),
    ("8", &["QueuingConfiguration.handSize"]),
    ("50", &["QueuingConfiguration.queueLengthLimit"]),
];

/// Defaults that the server stores only under a condition, which the runtime's `defaulting`
/// evaluates, or only with a feature gate.
#[rustfmt::skip]
const CONDITIONAL: &[Row] = &[
    ("true", &["PodSpec.enableServiceLinks", "ServiceSpec.allocateLoadBalancerNodePorts"]),
    (r#""Cluster""#, &["ServiceSpec.externalTrafficPolicy", "ServiceSpec.internalTrafficPolicy"]),
    (r#""Retain""#, &["PersistentVolumeSpec.persistentVolumeReclaimPolicy"]),
    (r#""Filesystem""#, &["PersistentVolumeSpec.volumeMode"]),
    (r#""HTTP1""#, &["HTTPGetAction.protocol"]),
    ("1", &["JobSpec.completions", "JobSpec.parallelism", "ExactDeviceRequest.count", "DeviceSubRequest.count"]),
    ("6", &["JobSpec.backoffLimit"]),
    (r#""NonIndexed""#, &["JobSpec.completionMode"]),
    (r#""TerminatingOrFailed""#, &["JobSpec.podReplacementPolicy"]),
    ("false", &["JobSpec.manualSelector", "JobSpec.suspend"]),
];

pub(super) fn apply(model: &mut Model) -> Result<()> {
    let structs = model.types.values_mut().filter_map(|definition| definition.as_struct_mut());
    for field in structs.flat_map(|structure| &mut structure.fields) {
        if !field.default.is_empty() {
            field.flags.insert(Flag::ImpliedDefault);
        }
    }
    for (rows, is_implied) in [(STORED, false), (CONDITIONAL, true)] {
        for (json, targets) in rows {
            for target in *targets {
                edit_fields(model, target, |field| {
                    (*json).clone_into(&mut field.default);
                    field.flags.retain(|flag| *flag != Flag::ImpliedDefault);
                    field.flags.extend(is_implied.then_some(Flag::ImpliedDefault));
                })?;
            }
        }
    }
    Ok(())
}
