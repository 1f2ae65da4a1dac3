//! Rules of PersistentVolumeClaims and their templates.

use super::{resources, selectors};
use crate::shape::{Constraint, Format};
use crate::validation::node::Node;

pub(super) const STORAGE_CLASS_ANNOTATION: &str = "volume.beta.kubernetes.io/storage-class";

pub(super) fn validate_access_modes(modes: Node<'_>) {
    modes.ensure(
        !modes.contains("ReadWriteOncePod")
            || modes.items().all(|mode| mode.as_text() == "ReadWriteOncePod"),
        "must have no other mode beside `ReadWriteOncePod`",
    );
}

pub(super) fn validate_claim(claim: Node<'_>) {
    let spec = claim.get("spec");
    spec.check(&[Constraint::NonEmpty]);
    let source = spec.get("dataSource");
    // The server drops any other `dataSource` of a claim that has no `dataSourceRef`.
    let is_source_kept = spec.has("dataSourceRef")
        || matches!(
            (source.get_text("apiGroup"), source.get_text("kind")),
            ("", "PersistentVolumeClaim") | ("snapshot.storage.k8s.io", "VolumeSnapshot")
        );
    if spec.is_present() {
        validate_request(spec);
    }
    if is_source_kept {
        validate_data_sources(spec);
    }
    let annotation = claim.get("metadata").get("annotations").get(STORAGE_CLASS_ANNOTATION);
    annotation.warn_deprecated(28, "use `spec.storageClassName`");
}

/// Validates the spec of a claim template.
pub(super) fn validate_claim_spec(spec: Node<'_>) {
    validate_request(spec);
    validate_data_sources(spec);
}

fn validate_request(spec: Node<'_>) {
    validate_access_modes(spec.get("accessModes"));
    selectors::validate_selector(spec.get("selector"));
    let size = spec.get("resources").get("requests").get("storage");
    size.check(&[Constraint::NonEmpty, Constraint::ExclusiveMinimum(0.0)]);
    resources::warn_of_fractional_bytes(size);
    // The empty string selects no class.
    for class in ["storageClassName", "volumeAttributesClassName"].map(|name| spec.get(name)) {
        if !class.is_empty() {
            class.check_format(Format::DnsSubdomain);
        }
    }
}

fn validate_data_sources(spec: Node<'_>) {
    let (source, reference) = (spec.get("dataSource"), spec.get("dataSourceRef"));
    for source in [source, reference].into_iter().filter(|source| source.is_present()) {
        source.check(&[Constraint::Required(&["kind", "name"])]);
        let (group, kind) = (source.get("apiGroup"), source.get("kind"));
        if group.is_empty() {
            let is_claim = matches!(kind.as_text(), "" | "PersistentVolumeClaim");
            kind.ensure(is_claim, "must be `PersistentVolumeClaim` when `apiGroup` is empty");
        } else if spec.is_since(29) {
            group.check_format(Format::DnsSubdomain);
        }
    }
    if !reference.get("namespace").is_empty() {
        reference.get("namespace").check_format(Format::DnsLabel);
        source.forbid_when("`dataSourceRef.namespace` is set");
    } else if source.is_present() && reference.is_present() {
        let is_equal = |name: &&str| source.get(name).as_str() == reference.get(name).as_str();
        source.ensure(
            ["apiGroup", "kind", "name"].iter().all(is_equal),
            "must equal `dataSourceRef`",
        );
    }
}
