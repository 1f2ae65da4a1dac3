//! Rules of Deployments, ReplicaSets, DaemonSets, StatefulSets and ReplicationControllers.

use super::{claims, metadata, pod, selectors};
use crate::shape::{Constraint, Format};
use crate::validation::formats::values::parse_percent;
use crate::validation::node::Node;

pub(super) fn validate_deployment(deployment: Node<'_>) {
    validate_replica_set(deployment);
    let spec = deployment.get("spec");
    let deadline = spec.get("progressDeadlineSeconds");
    deadline.ensure(
        deadline
            .as_i64()
            .is_none_or(|seconds| seconds > spec.get("minReadySeconds").as_i64().unwrap_or(0)),
        "must be more than `minReadySeconds`",
    );
    spec.get("strategy").with_field("rollingUpdate", |update| {
        match spec.get("strategy").get_text("type") {
            "Recreate" => update.forbid_when("`type` is `Recreate`"),
            _ => validate_rollout_progress(update),
        }
    });
}

pub(super) fn validate_replica_set(set: Node<'_>) {
    metadata::warn_of_pod_name(set);
    validate_controller(set.get("spec"), None);
}

pub(super) fn validate_daemon_set(set: Node<'_>) {
    let spec = set.get("spec");
    validate_controller(spec, None);
    spec.get("updateStrategy").with_field("rollingUpdate", |update| {
        validate_rollout_progress(update);
        let surge = update.get("maxSurge");
        surge.ensure(
            is_zero(surge) || is_zero(update.get("maxUnavailable")),
            "must be 0 unless `maxUnavailable`, which defaults to 1, is 0",
        );
    });
}

pub(super) fn validate_stateful_set(set: Node<'_>) {
    let spec = set.get("spec");
    let claims = spec.get("volumeClaimTemplates");
    validate_controller(spec, Some(claims));
    for claim in claims.items() {
        // The name is also that of a volume in each pod.
        claim
            .get("metadata")
            .get("name")
            .check(&[Constraint::NonEmpty, Constraint::Format(Format::DnsLabel)]);
        claim.get("spec").check(&[Constraint::NonEmpty]);
        claim.with_field("spec", claims::validate_claim_spec);
    }
    spec.get("updateStrategy").with_field("rollingUpdate", |update| {
        if spec.get("updateStrategy").get_text("type") != "RollingUpdate" {
            update.forbid_when("`type` is not `RollingUpdate`");
        }
        update
            .get("maxUnavailable")
            .ensure(!is_zero(update.get("maxUnavailable")), "must not be 0");
    });
}

pub(super) fn validate_replication_controller(controller: Node<'_>) {
    metadata::warn_of_pod_name(controller);
    let spec = controller.get("spec");
    spec.with_field("template", |template| {
        let (selector, labels) = (spec.get("selector"), template.get("metadata").get("labels"));
        if labels.is_empty() {
            selector.require_when("the template has no labels");
        }
        if !selectors::has_labels(labels, selector) {
            selectors::report_selector_mismatch(labels);
        }
        validate_long_running_template(template, None);
    });
}

fn validate_controller<'a>(spec: Node<'a>, claim_templates: Option<Node<'a>>) {
    spec.with_field("template", |template| {
        spec.with_field("selector", |selector| {
            selectors::validate_selector(selector);
            selector.ensure(
                selector.has("matchLabels") || selector.has("matchExpressions"),
                "must set `matchLabels` or `matchExpressions`",
            );
            selectors::validate_template_labels(selector, template.get("metadata").get("labels"));
        });
        validate_long_running_template(template, claim_templates);
    });
}

fn validate_long_running_template<'a>(template: Node<'a>, claim_templates: Option<Node<'a>>) {
    let spec = template.get("spec");
    pod::validate_template(template, claim_templates);
    let policy = spec.get("restartPolicy");
    policy.ensure(policy.as_text() == "Always", "must be `Always` in this kind");
    spec.get("activeDeadlineSeconds").forbid_when("the pods are restarted indefinitely");
}

fn validate_rollout_progress(update: Node<'_>) {
    let unavailable = update.get("maxUnavailable");
    unavailable.ensure(
        !is_zero(unavailable) || !is_zero(update.get("maxSurge")),
        "must not be 0 when `maxSurge` is 0",
    );
}

/// Whether the integer or percentage `amount`, or its default, is zero.
fn is_zero(amount: Node<'_>) -> bool {
    amount.as_i64().or_else(|| parse_percent(amount.as_text())) == Some(0)
}
