//! Field rules of volumes, claims and the storage API.

use kubesmith_runtime::shape::Constraint::*;
use kubesmith_runtime::shape::Format as F;

use super::*;

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    (&[AtMostOneOf(&[
        "emptyDir", "hostPath", "gitRepo", "gcePersistentDisk", "awsElasticBlockStore", "secret", "nfs", "iscsi", "glusterfs", "flocker",
        "persistentVolumeClaim", "rbd", "cinder", "cephfs", "quobyte", "downwardAPI", "fc", "flexVolume", "configMap", "azureFile",
        "vsphereVolume", "photonPersistentDisk", "portworxVolume", "azureDisk", "storageos", "projected", "scaleIO", "csi", "ephemeral", "image",
    ])], "core::v1::Volume"),
    // The server does not count `flexVolume` against the sources that precede it here.
    (&[AtMostOneOf(&[
        "hostPath", "gcePersistentDisk", "awsElasticBlockStore", "glusterfs", "flocker", "nfs", "rbd", "quobyte", "cephfs", "iscsi", "cinder",
        "fc", "azureFile", "vsphereVolume", "photonPersistentDisk", "portworxVolume", "azureDisk", "scaleIO", "local", "storageos", "csi",
    ])], "PersistentVolumeSpec"),
    (&[NonEmpty], "
        SecretVolumeSource.secretName ConfigMapVolumeSource.name SecretProjection.name ConfigMapProjection.name KeyToPath.key
        PersistentVolumeClaimVolumeSource.claimName EphemeralVolumeSource.volumeClaimTemplate PersistentVolumeClaimTemplate.spec
        ServiceAccountTokenProjection.path GitRepoVolumeSource.repository NFSVolumeSource.server QuobyteVolumeSource.volume
        ISCSIVolumeSource.targetPortal ISCSIPersistentVolumeSource.targetPortal GCEPersistentDiskVolumeSource.pdName
        AWSElasticBlockStoreVolumeSource.volumeID GlusterfsVolumeSource.{endpoints,path} GlusterfsPersistentVolumeSource.{endpoints,path}
        RBDVolumeSource.{monitors,image} RBDPersistentVolumeSource.{monitors,image} CinderVolumeSource.volumeID
        CinderPersistentVolumeSource.volumeID CephFSVolumeSource.monitors CephFSPersistentVolumeSource.monitors FlexVolumeSource.driver
        FlexPersistentVolumeSource.driver AzureFileVolumeSource.{secretName,shareName} AzureFilePersistentVolumeSource.{secretName,shareName}
        AzureDiskVolumeSource.{diskName,diskURI} VsphereVirtualDiskVolumeSource.volumePath PhotonPersistentDiskVolumeSource.pdID
        PortworxVolumeSource.volumeID ScaleIOVolumeSource.{gateway,system,volumeName} ScaleIOPersistentVolumeSource.{gateway,system,volumeName}
        CSIPersistentVolumeSource.volumeHandle VolumeNodeAffinity.required PersistentVolume.spec"),
    (&[NOT_EMPTY_IF_SET], "
        AzureDiskVolumeSource.{cachingMode,kind} AzureFilePersistentVolumeSource.secretNamespace PersistentVolumeSpec.volumeMode
        PersistentVolumeClaimSpec.volumeMode StorageClass.volumeBindingMode"),
    (&[NON_NEGATIVE, Maximum(511.0)], "
        SecretVolumeSource.defaultMode ConfigMapVolumeSource.defaultMode DownwardAPIVolumeSource.defaultMode
        ProjectedVolumeSource.defaultMode KeyToPath.mode DownwardAPIVolumeFile.mode"),
    (&[NON_NEGATIVE, Maximum(2_147_483_647.0)], "
        SecretVolumeSource.defaultUser ConfigMapVolumeSource.defaultUser DownwardAPIVolumeSource.defaultUser
        ProjectedVolumeSource.defaultUser KeyToPath.user DownwardAPIVolumeFile.user"),
    (&[NON_NEGATIVE, Maximum(255.0)], "
        ISCSIVolumeSource.lun ISCSIPersistentVolumeSource.lun GCEPersistentDiskVolumeSource.partition AWSElasticBlockStoreVolumeSource.partition"),
    (&[NON_NEGATIVE], "EmptyDirVolumeSource.{sizeLimit,mode} VolumeNodeResources.count CSIStorageCapacity.capacity"),
    (&[NonEmpty, Format(F::ProjectedPath)], "KeyToPath.path DownwardAPIVolumeFile.path ClusterTrustBundleProjection.path"),
    (&[Since(29, &[Format(F::ProjectedPath)])], "ServiceAccountTokenProjection.path"),
    (&[Format(F::ProjectedPath)], "PodCertificateProjection.{credentialBundlePath,keyPath,certificateChainPath}"),
    (&[NonEmpty, Format(F::PathWithoutParent)], "HostPathVolumeSource.path LocalVolumeSource.path"),
    (&[NonEmpty, Format(F::AbsolutePath)], "NFSVolumeSource.path"),
    (&[Format(F::DescendingPath)], "GitRepoVolumeSource.directory"),
    (&[ExactlyOneOf(&["fieldRef", "resourceFieldRef"])], "DownwardAPIVolumeFile"),
    (&[Required(&["containerName"])], "DownwardAPIVolumeFile.resourceFieldRef"),
    (&[AtMostOneOf(&["secret", "configMap", "downwardAPI", "serviceAccountToken", "clusterTrustBundle", "podCertificate"])], "VolumeProjection"),
    (&[Minimum(600.0), Maximum(4_294_967_296.0)], "
        ServiceAccountTokenProjection.expirationSeconds storage::v1::TokenRequest.expirationSeconds TokenRequestSpec.expirationSeconds"),
    (&[ExactlyOneOf(&["name", "signerName"]), AtMostOneOf(&["name", "labelSelector"])], "ClusterTrustBundleProjection"),
    (&[Format(F::SignerName)], "ClusterTrustBundleProjection.signerName"),
    (&[NonEmpty, Format(F::SignerName)], "
        PodCertificateProjection.signerName CertificateSigningRequestSpec.signerName PodCertificateRequestSpec.signerName"),
    (&[NonEmpty, Allowed(&["RSA3072", "RSA4096", "ECDSAP256", "ECDSAP384", "ECDSAP521", "ED25519"])], "PodCertificateProjection.keyType"),
    (&[Minimum(3600.0), Maximum(7_862_400.0)], "PodCertificateProjection.maxExpirationSeconds PodCertificateRequestSpec.maxExpirationSeconds"),
    (&[AtLeastOneOf(&["credentialBundlePath", "keyPath", "certificateChainPath"])], "PodCertificateProjection"),

    (&[NonEmpty, Format(F::IscsiName)], "ISCSIVolumeSource.iqn ISCSIPersistentVolumeSource.iqn"),
    (&[Format(F::IscsiName)], "ISCSIVolumeSource.initiatorName ISCSIPersistentVolumeSource.initiatorName"),
    (&[ExactlyOneOf(&["targetWWNs", "wwids"])], "FCVolumeSource"),
    (&[ExactlyOneOf(&["datasetName", "datasetUUID"])], "FlockerVolumeSource"),
    (&[NonEmpty, Format(F::HostPortList)], "QuobyteVolumeSource.registry"),
    (&[MaxBytes(64)], "QuobyteVolumeSource.tenant"),
    (&[NonEmpty, DNS_LABEL], "StorageOSVolumeSource.volumeName StorageOSPersistentVolumeSource.volumeName"),
    (&[DNS_LABEL], "
        StorageOSVolumeSource.volumeNamespace StorageOSPersistentVolumeSource.volumeNamespace GlusterfsPersistentVolumeSource.endpointsNamespace"),
    (&[Required(&["name"])], "ISCSIPersistentVolumeSource.secretRef CinderVolumeSource.secretRef StorageOSVolumeSource.secretRef"),
    (&[Required(&["name", "namespace"])], "CinderPersistentVolumeSource.secretRef StorageOSPersistentVolumeSource.secretRef"),
    (&[Property("name", &[NonEmpty, DNS_SUBDOMAIN])], "CSIVolumeSource.nodePublishSecretRef"),
    (&[Property("name", &[NonEmpty, DNS_SUBDOMAIN]), Property("namespace", &[NonEmpty, DNS_LABEL])], "
        CSIPersistentVolumeSource.{controllerPublishSecretRef,controllerExpandSecretRef,nodePublishSecretRef,nodeExpandSecretRef}"),
    (&[NonEmpty, Format(F::DriverName)], "
        CSIVolumeSource.driver CSIPersistentVolumeSource.driver CSINodeDriver.name VolumeAttachmentSpec.attacher"),

    (&[Since(22, &[Deprecated("clone the repository in an init container instead")])], "Volume.gitRepo"),
    (&[Since(22, &[Deprecated("use a CSI driver instead")])], "
        Volume.{photonPersistentDisk,scaleIO,flocker,storageos,quobyte} PersistentVolumeSpec.{photonPersistentDisk,scaleIO,storageos}"),
    (&[Since(25, &[Deprecated("use a CSI driver instead")])], "Volume.glusterfs PersistentVolumeSpec.glusterfs"),
    (&[Since(28, &[Deprecated("use a CSI driver instead")])], "Volume.{cephfs,rbd} PersistentVolumeSpec.{cephfs,rbd}"),

    // Persistent volumes and claims
    (&[NonEmpty, Items(&[NonEmpty])], "PersistentVolumeSpec.accessModes PersistentVolumeClaimSpec.accessModes"),
    (&[Keys(&[Allowed(&["storage"])]), Values(&[ExclusiveMinimum(0.0)])], "PersistentVolumeSpec.capacity"),
    (&[DNS_SUBDOMAIN], "PersistentVolumeSpec.{storageClassName,volumeAttributesClassName} VolumeAttachmentSource.persistentVolumeName"),

    // The storage API
    (&[NonEmpty, Format(F::AnnotationKey)], "StorageClass.provisioner VolumeAttributesClass.driverName"),
    (&[NonEmpty], "VolumeAttributesClass.parameters"),
    (&[MaxProperties(512), Keys(&[NonEmpty])], "StorageClass.parameters VolumeAttributesClass.parameters"),
    (&[UniqueBy(&["key"])], "TopologySelectorTerm.matchLabelExpressions"),
    (&[NonEmpty, Unique], "TopologySelectorLabelRequirement.values"),
    (&[NonEmpty, DNS_SUBDOMAIN], "VolumeAttachmentSpec.nodeName CSIStorageCapacity.storageClassName"),
    (&[ExactlyOneOf(&["persistentVolumeName", "inlineVolumeSpec"])], "VolumeAttachmentSource"),
    (&[
        Required(&["csi"]), Property("claimRef", &[Forbidden]), Property("capacity", &[Forbidden]), Property("nodeAffinity", &[Forbidden]),
        Property("storageClassName", &[Forbidden]), Property("persistentVolumeReclaimPolicy", &[Allowed(&["Retain"])]),
        Property("volumeMode", &[Allowed(&["Filesystem"])]),
    ], "VolumeAttachmentSource.inlineVolumeSpec"),
    (&[UniqueBy(&["name"])], "CSINodeSpec.drivers"),
    (&[NonEmpty, MaxBytes(256)], "CSINodeDriver.nodeID"),
    (&[Unique, Items(&[QUALIFIED_NAME])], "CSINodeDriver.topologyKeys"),
    (&[Allowed(&["ReadWriteOnceWithFSType", "File", "None"])], "CSIDriverSpec.fsGroupPolicy"),
    (&[Items(&[Allowed(&["Persistent", "Ephemeral"])])], "CSIDriverSpec.volumeLifecycleModes"),
    (&[UniqueBy(&["audience"])], "CSIDriverSpec.tokenRequests"),
    (&[Minimum(10.0)], "CSIDriverSpec.nodeAllocatableUpdatePeriodSeconds"),
];
