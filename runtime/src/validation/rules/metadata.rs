//! Rules of object metadata, in built-in and custom kinds.

use super::get_builtin_kind;
use crate::problem::ProblemKind;
use crate::shape::{Constraint, Format, Kind, find_property_constraints};
use crate::validation::formats::names::complete_name_prefix;
use crate::validation::node::Node;

const MAX_ANNOTATION_BYTES: usize = 256 * 1024;

/// The kinds whose finalizers need neither a standard name nor a domain.
const KINDS_WITH_ANY_FINALIZER: &[&str] = &[
    "APIService",
    "CustomResourceDefinition",
    "Event",
    "Lease",
    "PodDisruptionBudget",
    "RuntimeClass",
    "StorageVersionMigration",
];

/// The built-in kinds that are requests, so the server stores nothing under their name.
const REQUEST_KINDS: &[&str] =
    &["Binding", "DeploymentRollback", "Eviction", "Scale", "TokenRequest"];

pub(super) fn validate_metadata(object: Node<'_>) {
    let (metadata, builtin_kind) = (object.get("metadata"), get_builtin_kind(object));
    let kind = object.get_shape().and_then(|shape| shape.kind);
    let is_request = |kind: &Kind| {
        kind.plural.is_empty()
            || kind.kind.ends_with("Review")
            || REQUEST_KINDS.contains(&kind.kind)
    };
    if builtin_kind.is_some_and(is_request) || kind.is_none() && !object.is_embedded() {
        return;
    }
    validate_name(object, metadata, builtin_kind);
    // The server ignores the namespace of a cluster-scoped object.
    if object.is_embedded() || kind.is_some_and(|kind| kind.namespaced) {
        metadata.get("namespace").check_format(Format::DnsLabel);
    }
    validate_annotation_size(metadata.get("annotations"));
    metadata.with_field("ownerReferences", validate_owners);
    metadata.with_field("finalizers", |finalizers| validate_finalizers(finalizers, builtin_kind));
}

fn validate_name(object: Node<'_>, metadata: Node<'_>, builtin_kind: Option<&Kind>) {
    let (name, prefix) = (metadata.get("name"), metadata.get("generateName"));
    let constraints = match (builtin_kind, object.get_shape()) {
        (Some(_), Some(shape)) => {
            find_property_constraints(shape.get_field_constraints("metadata"), "name")
        }
        _ if object.is_embedded() => &[],
        _ => {
            name.check_format(Format::DnsSubdomain);
            &[Constraint::Format(Format::DnsSubdomain)]
        }
    };
    if constraints.is_empty() {
        name.check_format(Format::PathSegment);
    }
    if prefix.is_set() {
        prefix.ensure(!prefix.as_text().contains(['/', '%']), "must not contain `/` or `%`");
        prefix.with_str(&complete_name_prefix(prefix.as_text())).check(constraints);
    } else if !name.is_set()
        && !object.is_embedded()
        // The server generates the name of a LimitRange.
        && builtin_kind.is_none_or(|kind| kind.kind != "LimitRange")
    {
        name.report(|| ProblemKind::Missing, &"add it", false);
    }
}

pub(super) fn validate_annotation_size(annotations: Node<'_>) {
    let mut byte_count = 0;
    annotations.for_each_entry(|key, value| byte_count += key.len() + value.as_text().len());
    annotations.ensure(
        byte_count <= MAX_ANNOTATION_BYTES,
        format_args!("must have at most {MAX_ANNOTATION_BYTES} bytes, and has {byte_count}"),
    );
}

fn validate_owners(owners: Node<'_>) {
    let mut controller_uid = None;
    for owner in owners.items() {
        let api_version = owner.get_text("apiVersion");
        owner.get("apiVersion").ensure(
            !api_version.ends_with('/') && api_version.matches('/').count() <= 1,
            "must be `VERSION` or `GROUP/VERSION`",
        );
        owner.ensure(
            (api_version, owner.get_text("kind")) != ("v1", "Event"),
            "must not be an Event",
        );
        // The server removes repeated references before it validates them.
        if owner.is_true("controller") {
            let uid = owner.get_text("uid");
            let is_only_controller = *controller_uid.get_or_insert(uid) == uid;
            owner.get("controller").ensure(is_only_controller, "must be true in at most one owner");
        }
    }
}

fn validate_finalizers(finalizers: Node<'_>, builtin_kind: Option<&Kind>) {
    finalizers.ensure(
        !(finalizers.contains("orphan") && finalizers.contains("foregroundDeletion")),
        "must not have both `orphan` and `foregroundDeletion`",
    );
    let is_restricted = |kind: &Kind| {
        !KINDS_WITH_ANY_FINALIZER.contains(&kind.kind)
            && !kind.api_version.starts_with("admissionregistration.")
            || kind.api_version == "events.k8s.io/v1"
    };
    if builtin_kind.filter(super::is_stable).is_some_and(is_restricted) {
        let is_unqualified = |finalizer: &Node<'_>| !finalizer.as_text().contains('/');
        finalizers
            .items()
            .filter(is_unqualified)
            .for_each(|f| f.check_format(Format::FinalizerName));
    }
}

/// The metadata of a claim template can have only labels and annotations.
pub(super) fn validate_template_metadata(metadata: Node<'_>) {
    for name in ["finalizers", "generateName", "name", "namespace", "ownerReferences", "uid"] {
        metadata.get(name).forbid_when("the metadata belongs to a claim template");
    }
    validate_annotation_size(metadata.get("annotations"));
}

/// Warns if the name of `object`, from which its pods get their host names, is not a DNS label.
pub(super) fn warn_of_pod_name(object: Node<'_>) {
    let name = object.get("metadata").get("name");
    let text = name.as_text();
    if (text.contains('.') || text.len() > 63) && name.is_since(27) {
        name.report_warning(
            "is not a DNS label, but becomes part of a host name",
            Format::DnsLabel.get_help(),
        );
    }
}
