//! Names for enums, which are anonymous in the schemas.

use crate::model::{TypeDefinition, TypeKind, TypePath};
use crate::text::names;

/// Each name with the fields that have it, mostly as Go names them. A name with a path is shared
/// by all modules. A field that is not listed gets its struct's name and its own, as in `AppArmorProfileType`.
const NAMES: &[(&str, &[&str])] = &[
    (
        "core::v1::Protocol",
        &[
            "ContainerPort.protocol",
            "EndpointPort.protocol",
            "IngressPortStatus.protocol",
            "NetworkPolicyPort.protocol",
            "PortStatus.protocol",
            "ServicePort.protocol",
        ],
    ),
    (
        "core::v1::PersistentVolumeReclaimPolicy",
        &["PersistentVolumeSpec.persistentVolumeReclaimPolicy", "StorageClass.reclaimPolicy"],
    ),
    ("core::v1::PreemptionPolicy", &["PodSpec.preemptionPolicy", "PriorityClass.preemptionPolicy"]),
    (
        "admissionregistration::v1::FailurePolicy",
        &[
            "MutatingAdmissionPolicySpec.failurePolicy",
            "MutatingWebhook.failurePolicy",
            "ValidatingAdmissionPolicySpec.failurePolicy",
            "ValidatingWebhook.failurePolicy",
        ],
    ),
    (
        "admissionregistration::v1::MatchPolicy",
        &[
            "MatchResources.matchPolicy",
            "MutatingWebhook.matchPolicy",
            "ValidatingWebhook.matchPolicy",
        ],
    ),
    (
        "admissionregistration::v1::OperationType",
        &["NamedRuleWithOperations.operations", "RuleWithOperations.operations"],
    ),
    ("resource::v1::DeviceTaintEffect", &["DeviceTaint.effect", "DeviceToleration.effect"]),
    ("resource::v1::DeviceTolerationOperator", &["DeviceToleration.operator"]),
    ("AddressType", &["EndpointSlice.addressType"]),
    ("AzureDataDiskCachingMode", &["AzureDiskVolumeSource.cachingMode"]),
    ("AzureDataDiskKind", &["AzureDiskVolumeSource.kind"]),
    ("ClaimResourceStatus", &["PersistentVolumeClaimStatus.allocatedResourceStatuses"]),
    ("CompletionMode", &["JobSpec.completionMode"]),
    ("ConcurrencyPolicy", &["CronJobSpec.concurrencyPolicy"]),
    ("DnsPolicy", &["PodSpec.dnsPolicy"]),
    ("FieldValueErrorReason", &["ValidationRule.reason"]),
    ("HostPathType", &["HostPathVolumeSource.type"]),
    ("IpFamily", &["ServiceSpec.ipFamilies"]),
    ("IpFamilyPolicy", &["ServiceSpec.ipFamilyPolicy"]),
    ("KeyUsage", &["CertificateSigningRequestSpec.usages"]),
    ("MountPropagationMode", &["VolumeMount.mountPropagation"]),
    ("NamespacePhase", &["NamespaceStatus.phase"]),
    (
        "NodeInclusionPolicy",
        &[
            "TopologySpreadConstraint.nodeAffinityPolicy",
            "TopologySpreadConstraint.nodeTaintsPolicy",
        ],
    ),
    ("NodePhase", &["NodeStatus.phase"]),
    ("NodeSelectorOperator", &["NodeSelectorRequirement.operator"]),
    ("ParameterNotFoundAction", &["ParamRef.parameterNotFoundAction"]),
    ("PatchType", &["Mutation.patchType"]),
    ("PathType", &["HTTPIngressPath.pathType"]),
    (
        "PersistentVolumeAccessMode",
        &[
            "PersistentVolumeClaimSpec.accessModes",
            "PersistentVolumeClaimStatus.accessModes",
            "PersistentVolumeSpec.accessModes",
        ],
    ),
    ("PersistentVolumeClaimModifyVolumeStatus", &["ModifyVolumeStatus.status"]),
    ("PersistentVolumeClaimPhase", &["PersistentVolumeClaimStatus.phase"]),
    (
        "PersistentVolumeMode",
        &["PersistentVolumeClaimSpec.volumeMode", "PersistentVolumeSpec.volumeMode"],
    ),
    ("PersistentVolumePhase", &["PersistentVolumeStatus.phase"]),
    ("PodFailurePolicyAction", &["PodFailurePolicyRule.action"]),
    ("PodFailurePolicyOnExitCodesOperator", &["PodFailurePolicyOnExitCodesRequirement.operator"]),
    ("PodFsGroupChangePolicy", &["PodSecurityContext.fsGroupChangePolicy"]),
    ("PodManagementPolicy", &["StatefulSetSpec.podManagementPolicy"]),
    ("PodPhase", &["PodStatus.phase"]),
    ("PodQosClass", &["PodStatus.qosClass"]),
    ("PodReplacementPolicy", &["JobSpec.podReplacementPolicy"]),
    ("PolicyType", &["NetworkPolicySpec.policyTypes"]),
    ("ProcMountType", &["SecurityContext.procMount"]),
    (
        "PullPolicy",
        &[
            "Container.imagePullPolicy",
            "EphemeralContainer.imagePullPolicy",
            "ImageVolumeSource.pullPolicy",
        ],
    ),
    (
        "ResourceQuotaScope",
        &["ResourceQuotaSpec.scopes", "ScopedResourceSelectorRequirement.scopeName"],
    ),
    ("RestartPolicy", &["PodSpec.restartPolicy"]),
    ("ScopeSelectorOperator", &["ScopedResourceSelectorRequirement.operator"]),
    ("ServiceAffinity", &["ServiceSpec.sessionAffinity"]),
    (
        "ServiceTrafficPolicy",
        &["ServiceSpec.externalTrafficPolicy", "ServiceSpec.internalTrafficPolicy"],
    ),
    ("SideEffectClass", &["MutatingWebhook.sideEffects", "ValidatingWebhook.sideEffects"]),
    ("Signal", &["ContainerStatus.stopSignal", "Lifecycle.stopSignal"]),
    ("SupplementalGroupsPolicy", &["PodSecurityContext.supplementalGroupsPolicy"]),
    ("TaintEffect", &["Taint.effect", "Toleration.effect"]),
    (
        "TerminationMessagePolicy",
        &["Container.terminationMessagePolicy", "EphemeralContainer.terminationMessagePolicy"],
    ),
    ("UnhealthyPodEvictionPolicy", &["PodDisruptionBudgetSpec.unhealthyPodEvictionPolicy"]),
    ("UnsatisfiableConstraintAction", &["TopologySpreadConstraint.whenUnsatisfiable"]),
    ("UriScheme", &["HTTPGetAction.scheme"]),
    ("ValidationAction", &["ValidatingAdmissionPolicyBindingSpec.validationActions"]),
    ("VolumeBindingMode", &["StorageClass.volumeBindingMode"]),
];

/// Returns the path of an anonymous type, from the struct and the fields that lead to it.
pub(super) fn derive_type_path(module: &str, path: &[String]) -> TypePath {
    let field = path.join(".").replace('*', "");
    match NAMES.iter().find(|(_, fields)| fields.contains(&field.as_str())) {
        Some((name, _)) if name.contains("::") => TypePath((*name).to_owned()),
        Some((name, _)) => TypePath::new(module, name),
        None => {
            let fields: String = path[1..].iter().map(|name| names::to_pascal_case(name)).collect();
            TypePath::new(module, &format!("{}{fields}", path[0]))
        }
    }
}

/// Adds the values of another field with the same enum.
pub(super) fn merge_variants(existing: &mut TypeDefinition, other: TypeDefinition) {
    if let (TypeKind::Enum(variants), TypeKind::Enum(other_variants)) =
        (&mut existing.body, other.body)
    {
        for variant in other_variants {
            if !variants.iter().any(|known| known.value == variant.value) {
                variants.push(variant);
            }
        }
    }
}
