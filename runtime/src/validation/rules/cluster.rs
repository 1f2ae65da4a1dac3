//! Rules of Nodes, RuntimeClasses, PriorityClasses, Leases, Events and Bindings.

use super::networking::validate_dual_stack;
use super::support::SmallSet;
use super::{resources, scheduling, selectors};
use crate::shape::Constraint::{self, Allowed, Items, MaxBytes, NonEmpty};
use crate::shape::Format;
use crate::validation::node::Node;

pub(super) fn validate_node(node: Node<'_>) {
    let spec = node.get("spec");
    let (block, blocks) = (spec.get("podCIDR"), spec.get("podCIDRs"));
    // The server ignores `podCIDRs` if it does not start with `podCIDR`.
    if block.is_set() && block.as_text() != blocks.get_item(0).as_text() {
        block.check_format(Format::Cidr);
    } else {
        blocks.check(&[Items(&[Constraint::Format(Format::Cidr)])]);
        validate_dual_stack(blocks);
    }
}

pub(super) fn validate_runtime_class(class: Node<'_>) {
    resources::validate_overhead(class.get("overhead").get("podFixed"));
    let placement = class.get("scheduling");
    selectors::warn_of_node_labels(placement.get("nodeSelector"));
    let mut keys = SmallSet::new();
    for toleration in placement.get("tolerations").items() {
        scheduling::validate_toleration(toleration);
        let key = ["key", "operator", "value", "effect"].map(|name| toleration.get_text(name));
        toleration.ensure(
            keys.insert((key, toleration.has("operator"))),
            "is the same as an earlier toleration",
        );
    }
}

pub(super) fn validate_priority_class(class: Node<'_>) {
    let (name, value) = (class.get("metadata").get("name"), class.get("value"));
    if name.as_text().starts_with("system-") {
        let is_system_class = matches!(
            (name.as_text(), value.as_i64()),
            ("system-cluster-critical", Some(2_000_000_000))
                | ("system-node-critical", Some(2_000_001_000))
        );
        name.ensure(is_system_class, "must not start with `system-`, which is reserved");
    } else {
        value.check(&[Constraint::Maximum(1e9)]);
    }
}

pub(super) fn validate_lease(lease: Node<'_>) {
    let spec = lease.get("spec");
    let strategy = spec.get("strategy");
    if !strategy.as_text().contains('/') {
        strategy.check(&[Allowed(&["OldestEmulationVersion"])]);
    }
    if !spec.get("preferredHolder").is_empty() {
        strategy.require_when("`preferredHolder` is set");
    }
}

pub(super) fn validate_binding(binding: Node<'_>) {
    binding.get("target").get("kind").check(&[Allowed(&["Node"])]);
    binding.get("target").get("name").check(&[NonEmpty]);
}

/// Validates an Event of the core group or of `events.k8s.io`, whose fields have other names.
pub(super) fn validate_event(event: Node<'_>) {
    let is_core = event.get("involvedObject").get_field().is_some();
    let [subject, controller, message] = match is_core {
        true => ["involvedObject", "reportingComponent", "message"],
        false => ["regarding", "reportingController", "note"],
    }
    .map(|name| event.get(name));
    let (namespace, subject_namespace) =
        (event.get("metadata").get_text("namespace"), subject.get("namespace"));
    let has_event_time = event.has("eventTime");
    let is_namespace_valid = match subject_namespace.as_text() {
        _ if namespace.is_empty() => true,
        "" => namespace == "default" || has_event_time && namespace == "kube-system",
        other => has_event_time || other == namespace,
    };
    subject_namespace.ensure(is_namespace_valid, "must be the namespace of the Event");
    if has_event_time {
        controller.check(&[NonEmpty, Constraint::Format(Format::QualifiedName)]);
        message.check(&[MaxBytes(1024)]);
        for name in ["action", "reason", "reportingInstance"] {
            event.get(name).check(&[NonEmpty, MaxBytes(128)]);
        }
    }
    if !is_core {
        let source = event.get("deprecatedSource");
        let fields = ["deprecatedCount", "deprecatedFirstTimestamp", "deprecatedLastTimestamp"]
            .map(|name| event.get(name));
        for field in fields.into_iter().chain([source.get("component"), source.get("host")]) {
            field.forbid_when("the Event is created through `events.k8s.io/v1`");
        }
    }
}
