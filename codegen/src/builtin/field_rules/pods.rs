//! Field rules of pods and their containers.

use kubesmith_runtime::shape::Constraint::*;
use kubesmith_runtime::shape::Format as F;

use super::*;

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    (&[NonEmpty], "
        Pod.spec PodTemplate.template PodTemplateSpec.spec PodSpec.containers Container.image ExecAction.command
        PodDNSConfigOption.name TopologySpreadConstraint.{topologyKey,whenUnsatisfiable} NodeSelector.nodeSelectorTerms
        NodeSelectorRequirement.operator SeccompProfile.type AppArmorProfile.type ContainerRestartRule.exitCodes
        ObjectFieldSelector.fieldPath ResourceFieldSelector.resource core::v1::ResourceClaim.name"),
    (&[NOT_EMPTY_IF_SET], "
        PodSpec.preemptionPolicy PodSecurityContext.{fsGroupChangePolicy,supplementalGroupsPolicy} SecurityContext.procMount
        TopologySpreadConstraint.{nodeAffinityPolicy,nodeTaintsPolicy} VolumeMount.mountPropagation Lifecycle.stopSignal"),
    (&[Forbidden], "PodSpec.ephemeralContainers"),
    (&[UniqueBy(&["name"])], "
        PodSpec.{containers,initContainers,volumes,resourceClaims,schedulingGates} Container.ports PodSecurityContext.sysctls"),
    (&[NonEmpty, DNS_LABEL], "Container.name Volume.name PodResourceClaim.name FileKeySelector.volumeName"),
    (&[DNS_LABEL], "PodSpec.{hostname,subdomain} core::v1::ResourceClaim.request"),
    (&[DNS_SUBDOMAIN], "
        PodSpec.{serviceAccountName,nodeName,priorityClassName,runtimeClassName} WindowsSecurityContextOptions.gmsaCredentialSpecName
        PodResourceClaim.{resourceClaimName,resourceClaimTemplateName} ClaimSource.{resourceClaimName,resourceClaimTemplateName}
        PodSchedulingGroup.podGroupName"),
    (&[DNS_SUBDOMAIN, MaxBytes(64)], "PodSpec.hostnameOverride"),
    (&[Since(31, &[ExactlyOneOf(&["resourceClaimName", "resourceClaimTemplateName"])])], "PodResourceClaim"),
    (&[ExactlyOneOf(&["resourceClaimName", "resourceClaimTemplateName"])], "ClaimSource"),
    (&[POSITIVE, Maximum(2_147_483_647.0)], "PodSpec.activeDeadlineSeconds"),
    (&[Warn(&[NON_NEGATIVE])], "PodSpec.terminationGracePeriodSeconds"),
    (&[NonEmpty, Allowed(&["linux", "windows"])], "PodOS.name"),
    (&[NonEmpty, QUALIFIED_NAME], "
        PodReadinessGate.conditionType PodSchedulingGate.name PodAffinityTerm.topologyKey TopologySelectorLabelRequirement.key"),
    (&[NonEmpty, Format(F::IpAddress)], "HostAlias.ip"),
    (&[Items(&[DNS_SUBDOMAIN])], "HostAlias.hostnames"),
    (&[MaxItems(3), Items(&[Format(F::IpAddress)])], "PodDNSConfig.nameservers"),
    (&[MaxItems(32)], "PodDNSConfig.searches"),

    // Scheduling
    (LABELS, "PodSpec.nodeSelector Scheduling.nodeSelector"),
    (&[QUALIFIED_NAME], "core::v1::Toleration.key"),
    (&[POSITIVE, Maximum(100.0)], "PreferredSchedulingTerm.weight WeightedPodAffinityTerm.weight"),
    (&[Items(&[DNS_LABEL])], "PodAffinityTerm.namespaces"),
    (&[Since(27, &[Items(&[QUALIFIED_NAME])])], "PodAffinityTerm.{matchLabelKeys,mismatchLabelKeys} TopologySpreadConstraint.matchLabelKeys"),
    (&[Items(&[Property("key", &[NonEmpty, QUALIFIED_NAME])])], "NodeSelectorTerm.matchExpressions"),
    (&[Items(&[
        Property("key", &[NonEmpty, Allowed(&["metadata.name"])]),
        Property("operator", &[Allowed(&["In", "NotIn"])]),
        Property("values", &[NonEmpty, MaxItems(1), Items(&[DNS_SUBDOMAIN])]),
    ])], "NodeSelectorTerm.matchFields"),
    (&[POSITIVE], "TopologySpreadConstraint.{maxSkew,minDomains} Probe.terminationGracePeriodSeconds"),
    (&[UniqueBy(&["topologyKey", "whenUnsatisfiable"])], "PodSpec.topologySpreadConstraints"),

    // Ports and probes
    (&[Format(F::PortName)], "ContainerPort.name"),
    (&[NonEmpty, POSITIVE, MAX_PORT], "ContainerPort.containerPort GRPCAction.port"),
    (&[NON_NEGATIVE, MAX_PORT], "ContainerPort.hostPort"),
    (&[NonEmpty, POSITIVE, MAX_PORT, Format(F::PortName)], "HTTPGetAction.port TCPSocketAction.port"),
    (&[NonEmpty, Format(F::HttpHeaderName)], "HTTPHeader.name"),
    (&[Allowed(&["HTTP1", "HTTP2"])], "HTTPGetAction.protocol"),
    (&[Allowed(&["Plaintext", "TLS"])], "GRPCAction.mode"),
    (&[ExactlyOneOf(&["exec", "httpGet", "tcpSocket", "grpc"])], "Probe"),
    (&[ExactlyOneOf(&["exec", "httpGet", "tcpSocket", "sleep"])], "LifecycleHandler"),
    (&[NON_NEGATIVE], "Probe.{initialDelaySeconds,timeoutSeconds,periodSeconds,successThreshold,failureThreshold} SleepAction.seconds"),
    (&[Before(32, &[NonEmpty, POSITIVE])], "SleepAction.seconds"),
    (&[Property("successThreshold", &[Maximum(1.0)])], "Container.{livenessProbe,startupProbe}"),
    (&[Since(25, &[Property("terminationGracePeriodSeconds", &[Forbidden])])], "Container.readinessProbe"),

    // Environment
    (&[NonEmpty], "EnvVar.name"),
    (&[Since(30, &[Format(F::PrintableName)]), Before(30, &[Format(F::EnvVarName)])], "EnvVar.name EnvFromSource.prefix"),
    (&[ExactlyOneOf(&["fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef", "fileKeyRef"])], "EnvVarSource"),
    (&[ExactlyOneOf(&["configMapRef", "secretRef"])], "EnvFromSource"),
    (&[NonEmpty, Format(F::NamePrefix)], "ConfigMapEnvSource.name SecretEnvSource.name"),
    (&[NonEmpty, DNS_SUBDOMAIN], "ConfigMapKeySelector.name SecretKeySelector.name"),
    (&[NonEmpty, Format(F::ConfigMapKey)], "ConfigMapKeySelector.key SecretKeySelector.key"),
    (&[NonEmpty, Format(F::PrintableName)], "FileKeySelector.key"),
    (&[NonEmpty, Format(F::PathWithoutParent)], "FileKeySelector.path VolumeDevice.devicePath"),
    (&[Allowed(&["v1"])], "ObjectFieldSelector.apiVersion"),

    // Resources and restarts
    (&[Keys(&[Format(F::ContainerResourceName)]), Values(&[NON_NEGATIVE])], "
        ResourceRequirements.{limits,requests} PodSpec.overhead Overhead.podFixed"),
    (&[UniqueBy(&["resourceName"])], "Container.resizePolicy"),
    (&[NonEmpty, Allowed(&["cpu", "memory"])], "ContainerResizePolicy.resourceName"),
    (&[NonEmpty, Allowed(&["NotRequired", "RestartContainer"])], "ContainerResizePolicy.restartPolicy"),
    (&[Since(34, &[Allowed(&["Always", "Never", "OnFailure"])]), Before(34, &[Allowed(&["Always"])])], "Container.restartPolicy"),
    (&[MaxItems(20)], "Container.restartPolicyRules"),
    (&[NonEmpty, Since(35, &[Allowed(&["Restart", "RestartAllContainers"])]), Before(35, &[Allowed(&["Restart"])])], "ContainerRestartRule.action"),
    (&[NonEmpty, Allowed(&["In", "NotIn"])], "ContainerRestartRuleOnExitCodes.operator"),
    (&[MaxItems(255)], "ContainerRestartRuleOnExitCodes.values"),

    // Mounts
    (&[NonEmpty], "VolumeMount.{name,mountPath} VolumeDevice.name"),
    (&[UniqueBy(&["mountPath"])], "Container.volumeMounts"),
    (&[UniqueBy(&["name"]), UniqueBy(&["devicePath"])], "Container.volumeDevices"),
    (&[Format(F::DescendingPath)], "VolumeMount.{subPath,subPathExpr} SeccompProfile.localhostProfile"),
    (&[AtMostOneOf(&["subPath", "subPathExpr"])], "VolumeMount"),
    (&[Allowed(&["Disabled", "IfPossible", "Enabled"])], "VolumeMount.recursiveReadOnly"),
    (&[Unique], "VolumeMount.bindMountOptions"),

    // Security contexts
    (&[NON_NEGATIVE, Maximum(2_147_483_647.0)], "PodSecurityContext.{runAsUser,runAsGroup,fsGroup} SecurityContext.{runAsUser,runAsGroup}"),
    (&[Items(&[NON_NEGATIVE, Maximum(2_147_483_647.0)])], "PodSecurityContext.supplementalGroups"),
    (&[Allowed(&["Recursive", "MountOption"])], "PodSecurityContext.seLinuxChangePolicy"),
    (&[NonEmpty, Format(F::SysctlName)], "Sysctl.name"),
    (&[Format(F::NonWhitespace), MaxBytes(4095)], "AppArmorProfile.localhostProfile"),
    (&[NOT_EMPTY_IF_SET, MaxBytes(65536)], "WindowsSecurityContextOptions.gmsaCredentialSpec"),
    (&[Format(F::WindowsUserName)], "WindowsSecurityContextOptions.runAsUserName"),
];
