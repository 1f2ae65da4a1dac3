//! The fields that the server rejects updates to, and what a module does when one changes.

use super::Module;
use super::hcl::{format_object, quote_string};
use crate::model::{Scope, Struct};

/// What a change of an immutable field does.
#[derive(Clone, Copy, PartialEq)]
enum Policy {
    /// The object is deleted and created again.
    Replace,
    /// The plan fails, because deleting the object would delete data.
    Reject,
}

enum Selection {
    Paths(&'static [&'static str]),
    /// Every field of `spec` but these. `list.field` is that field of each item.
    SpecExcept(&'static [&'static str]),
    /// These paths, if the object has `immutable: true`.
    IfImmutable(&'static [&'static str]),
}

use Policy::{Reject, Replace};
use Selection::{IfImmutable, Paths, SpecExcept};

/// The immutable fields by kind, from the update validation of Kubernetes.
#[rustfmt::skip]
const IMMUTABLE_FIELDS: &[(&[&str], Policy, &[Selection])] = &[
    (&["CustomResourceDefinition"], Reject, &[Paths(&["spec.group", "spec.names.kind", "spec.names.plural", "spec.scope"])]),
    (&["Namespace"], Reject, &[]),
    (&["PersistentVolume"], Reject, &[SpecExcept(&[
        "accessModes", "capacity", "claimRef", "mountOptions", "persistentVolumeReclaimPolicy", "storageClassName",
        "volumeAttributesClassName",
    ])]),
    (&["PersistentVolumeClaim"], Reject, &[SpecExcept(&["resources", "volumeAttributesClassName"])]),
    (&["StatefulSet"], Reject, &[Paths(&["spec.podManagementPolicy", "spec.selector", "spec.serviceName", "spec.volumeClaimTemplates"])]),

    (&["CertificateSigningRequest", "IPAddress", "ResourceClaim", "ResourceClaimTemplate", "VolumeAttachment"], Replace, &[Paths(&["spec"])]),
    (&["ClusterRoleBinding", "RoleBinding"], Replace, &[Paths(&["roleRef"])]),
    (&["ClusterTrustBundle"], Replace, &[Paths(&["spec.signerName"])]),
    (&["ConfigMap"], Replace, &[IfImmutable(&["binaryData", "data"])]),
    (&["ControllerRevision"], Replace, &[Paths(&["data"])]),
    (&["CSIDriver"], Replace, &[Paths(&["spec.attachRequired", "spec.volumeLifecycleModes"])]),
    (&["CSIStorageCapacity"], Replace, &[Paths(&["nodeTopology", "storageClassName"])]),
    (&["DaemonSet", "Deployment", "ReplicaSet"], Replace, &[Paths(&["spec.selector"])]),
    (&["EndpointSlice"], Replace, &[Paths(&["addressType"])]),
    (&["IngressClass"], Replace, &[Paths(&["spec.controller"])]),
    (&["Job"], Replace, &[Paths(&[
        "spec.backoffLimitPerIndex", "spec.completionMode", "spec.completions", "spec.managedBy", "spec.podFailurePolicy",
        "spec.selector", "spec.successPolicy", "spec.template",
    ])]),
    (&["Pod"], Replace, &[SpecExcept(&["containers.image", "initContainers.image", "schedulingGates"])]),
    (&["PriorityClass"], Replace, &[Paths(&["preemptionPolicy", "value"])]),
    (&["ResourceQuota"], Replace, &[Paths(&["spec.scopes"])]),
    (&["ResourceSlice"], Replace, &[Paths(&["spec.driver", "spec.nodeName", "spec.pool.name"])]),
    (&["RuntimeClass"], Replace, &[Paths(&["handler"])]),
    (&["Secret"], Replace, &[Paths(&["type"]), IfImmutable(&["data"])]),
    (&["Service"], Replace, &[Paths(&["spec.clusterIP"])]),
    (&["StorageClass"], Replace, &[Paths(&["parameters", "provisioner", "reclaimPolicy", "volumeBindingMode"])]),
    (&["VolumeAttributesClass"], Replace, &[Paths(&["driverName", "parameters"])]),
];

/// The immutable fields of one module.
pub(super) struct ImmutableFields {
    policy: Policy,
    /// Each path, with the expression for its value.
    fields: Vec<(String, String)>,
}

impl ImmutableFields {
    /// Returns `None` if the module's kind has no known immutable field.
    pub fn find(module: &Module<'_>) -> Option<Self> {
        let (_, policy, selections) =
            IMMUTABLE_FIELDS.iter().find(|(kinds, ..)| module.is_builtin_kind(kinds))?;
        // The provider replaces an object whose name or namespace changes.
        let mut fields = match (policy, module.kind.scope) {
            (Replace, _) => Vec::new(),
            (Reject, Scope::Namespace) => {
                ["metadata.name", "metadata.namespace"].map(select_path).into()
            }
            (Reject, _) => vec![select_path("metadata.name")],
        };
        let spec =
            module.structure.field("spec").and_then(|it| module.model.get_struct(it.ty.id()?));
        for selection in *selections {
            match selection {
                Paths(paths) => fields.extend(paths.iter().copied().map(select_path)),
                SpecExcept(mutable) => fields.extend(select_spec_fields(spec?, mutable)),
                IfImmutable(paths) => fields.extend(paths.iter().copied().map(select_if_immutable)),
            }
        }
        Some(Self { policy: *policy, fields })
    }

    /// Returns the argument for the `lifecycle` block of the `kubernetes_manifest`.
    pub fn render_trigger(&self) -> &'static str {
        match self.policy {
            Replace => "    replace_triggered_by = [terraform_data.immutable_fields]\n\n",
            Reject => "",
        }
    }

    pub fn render_resource(&self) -> String {
        let configured =
            self.fields.iter().map(|(path, value)| (quote_string(path), value.clone()));
        let stored = self.fields.iter().map(|(path, _)| {
            let value =
                format!("jsonencode(try(tostring(kubernetes_manifest.this.object.{path}), null))");
            (quote_string(path), value)
        });
        let template = match self.policy {
            Replace => include_str!("replace.tf.in"),
            Reject => include_str!("reject.tf.in"),
        };
        template
            .replace("$CONFIGURED", &format_object(2, &Vec::from_iter(configured)))
            .replace("$STORED", &format_object(4, &Vec::from_iter(stored)))
    }
}

fn select_path(path: &str) -> (String, String) {
    (path.to_owned(), format!("try(local.manifest.{path}, null)"))
}

fn select_if_immutable(path: &str) -> (String, String) {
    let (path, value) = select_path(path);
    (path, format!("try(local.manifest.immutable, false) ? {value} : null"))
}

fn select_spec_fields(spec: &Struct, mutable: &[&str]) -> Vec<(String, String)> {
    let names = spec.fields.iter().map(|field| field.name.as_str());
    let fields = names.filter(|name| !mutable.contains(name)).map(|name| {
        let path = format!("spec.{name}");
        match mutable.iter().find_map(|it| it.strip_prefix(name)?.strip_prefix('.')) {
            Some(item_field) => {
                let item = format!("merge(item, {{ {item_field} = null }})");
                let value =
                    format!("[for item in lookup(local.manifest.spec, {name:?}, []) : {item}]");
                (path, value)
            }
            None => select_path(&path),
        }
    });
    fields.collect()
}
