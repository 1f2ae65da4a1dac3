//! Field rules of object metadata and label selectors.

use kubesmith_runtime::shape::Constraint::*;
use kubesmith_runtime::shape::Format as F;

use super::*;

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    (LABELS, "ObjectMeta.labels LabelSelector.matchLabels"),
    (&[Keys(&[Format(F::AnnotationKey)])], "ObjectMeta.annotations"),
    (&[Items(&[QUALIFIED_NAME])], "ObjectMeta.finalizers"),
    (&[NonEmpty], "OwnerReference.{apiVersion,kind,name,uid} FieldSelectorRequirement.key"),
    (&[NonEmpty, QUALIFIED_NAME], "LabelSelectorRequirement.key"),
    (&[NonEmpty, Allowed(&["In", "NotIn", "Exists", "DoesNotExist"])], "LabelSelectorRequirement.operator"),
    (&[Since(27, &[Items(&[LABEL_VALUE])])], "LabelSelectorRequirement.values"),

    // `generateName` has the constraints of `name`.
    (&[Property("name", &[DNS_SUBDOMAIN])], "
        ConfigMap.metadata Endpoints.metadata LimitRange.metadata Node.metadata PersistentVolume.metadata
        PersistentVolumeClaim.metadata Pod.metadata PodTemplate.metadata ReplicationController.metadata ResourceQuota.metadata
        Secret.metadata ServiceAccount.metadata ControllerRevision.metadata DaemonSet.metadata Deployment.metadata
        ReplicaSet.metadata Job.metadata CronJob.metadata HorizontalPodAutoscaler.metadata EndpointSlice.metadata
        Ingress.metadata IngressClass.metadata NetworkPolicy.metadata ServiceCIDR.metadata events::v1::Event.metadata
        Lease.metadata RuntimeClass.metadata PriorityClass.metadata FlowSchema.metadata PriorityLevelConfiguration.metadata
        CSINode.metadata CSIStorageCapacity.metadata StorageClass.metadata VolumeAttachment.metadata VolumeAttributesClass.metadata
        DeviceClass.metadata DeviceTaintRule.metadata resource::v1::ResourceClaim.metadata ResourceClaimTemplate.metadata
        ResourceSlice.metadata PodCertificateRequest.metadata StorageVersionMigration.metadata CustomResourceDefinition.metadata
        MutatingWebhookConfiguration.metadata ValidatingWebhookConfiguration.metadata MutatingAdmissionPolicy.metadata
        MutatingAdmissionPolicyBinding.metadata ValidatingAdmissionPolicy.metadata ValidatingAdmissionPolicyBinding.metadata"),
    (&[Property("name", &[DNS_LABEL])], "Namespace.metadata"),
    (&[Property("name", &[Since(34, &[DNS_LABEL]), Before(34, &[Format(F::Dns1035Label)])])], "Service.metadata"),
    (&[Property("name", &[Since(27, &[DNS_LABEL]), Before(27, &[DNS_SUBDOMAIN])])], "StatefulSet.metadata"),
    (&[Property("name", &[Since(25, &[DNS_SUBDOMAIN])])], "CSIDriver.metadata"),
    (&[Property("name", &[Format(F::CanonicalIp)])], "IPAddress.metadata"),
    (&[Items(&[Format(F::FinalizerName)])], "NamespaceSpec.finalizers"),
];
