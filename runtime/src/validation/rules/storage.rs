//! Rules of PersistentVolumes and the storage API.

use super::claims::{STORAGE_CLASS_ANNOTATION, validate_access_modes};
use super::{selectors, volumes};
use crate::shape::Constraint;
use crate::validation::node::Node;

pub(super) fn validate_persistent_volume(volume: Node<'_>) {
    let (metadata, spec) = (volume.get("metadata"), volume.get("spec"));
    if !spec.is_present() {
        return;
    }
    spec.get("capacity").check(&[Constraint::NonEmpty]);
    spec.ensure(volumes::has_source(spec), "must set a volume source, such as `csi` or `nfs`");
    spec.for_each_field(|name, source| {
        volumes::validate_source(name, source, metadata.get("name"))
    });
    validate_access_modes(spec.get("accessModes"));
    selectors::validate_node_selector(spec.get("nodeAffinity").get("required"));
    if spec.has("local") {
        spec.get("nodeAffinity").require_when("the volume is `local`");
    }
    if spec.has("volumeAttributesClassName") {
        spec.get("csi").require_when("`volumeAttributesClassName` is set");
    }
    let policy = spec.get("persistentVolumeReclaimPolicy");
    if policy.as_text() == "Recycle" {
        policy.ensure(
            spec.get("hostPath").get_text("path") != "/",
            "must not be `Recycle` for the host path `/`",
        );
        policy.warn_deprecated(28, "use dynamic provisioning instead of `Recycle`");
    }
    let annotations = metadata.get("annotations");
    annotations.get(STORAGE_CLASS_ANNOTATION).warn_deprecated(32, "use `spec.storageClassName`");
    annotations
        .get("volume.beta.kubernetes.io/mount-options")
        .warn_deprecated(32, "use `spec.mountOptions`");
}

pub(super) fn validate_storage_class(class: Node<'_>) {
    let policy = class.get("reclaimPolicy");
    policy.ensure(policy.as_text() != "Recycle", "must be `Delete` or `Retain`");
    let mut terms = std::collections::HashSet::new();
    for term in class.get("allowedTopologies").items() {
        let expressions = term.get("matchLabelExpressions");
        expressions
            .items()
            .for_each(|expression| selectors::warn_of_node_label(expression.get("key")));
        let labels = expressions.items().flat_map(|expression| {
            expression
                .get("values")
                .items()
                .map(move |value| (expression.get_text("key"), value.as_text()))
        });
        let is_new = terms.insert(std::collections::BTreeSet::from_iter(labels));
        expressions.ensure(
            is_new && !expressions.is_empty(),
            "must be non-empty and differ from the earlier terms",
        );
    }
}

pub(super) fn validate_storage_capacity(capacity: Node<'_>) {
    let topology = capacity.get("nodeTopology");
    selectors::validate_selector(topology);
    selectors::warn_of_node_labels(topology.get("matchLabels"));
}

pub(super) fn validate_csi_driver(driver: Node<'_>) {
    let spec = driver.get("spec");
    if spec.has("serviceAccountTokenInSecrets") {
        spec.get("tokenRequests").require_when("`serviceAccountTokenInSecrets` is set");
    }
}
