//! Rules of HorizontalPodAutoscalers.

use crate::validation::node::Node;

const METRIC_SOURCES: &[(&str, &str)] = &[
    ("ContainerResource", "containerResource"),
    ("External", "external"),
    ("Object", "object"),
    ("Pods", "pods"),
    ("Resource", "resource"),
];

pub(super) fn validate_autoscaler(autoscaler: Node<'_>) {
    let spec = autoscaler.get("spec");
    let (minimum, maximum) = (spec.get("minReplicas"), spec.get("maxReplicas"));
    maximum.ensure(
        maximum.as_i64().is_none() || maximum.as_i64() >= minimum.as_i64(),
        "must be at least `minReplicas`",
    );
    let metrics = spec.get("metrics");
    if minimum.as_i64() == Some(0) {
        // Version 1 has the metrics of version 2 in an annotation.
        let annotations = autoscaler.get("metadata").get("annotations");
        minimum.ensure(
            metrics.items().any(|metric| matches!(metric.get_text("type"), "External" | "Object"))
                || annotations.has("autoscaling.alpha.kubernetes.io/metrics"),
            "can be 0 only with an `Object` or `External` metric",
        );
    }
    for metric in metrics.items() {
        metric.check_discriminated_union("type", METRIC_SOURCES);
        validate_api_version(metric.get("object").get("describedObject"), false);
    }
    for direction in ["scaleDown", "scaleUp"] {
        spec.get("behavior").get(direction).with_field("policies", |policies| {
            policies.ensure(
                !policies.is_empty(),
                "must have a policy, or be left out for the default ones",
            );
        });
    }
    let target = spec.get("scaleTargetRef");
    validate_api_version(target, target.get_text("kind") != "ReplicationController");
}

fn validate_api_version(reference: Node<'_>, needs_group: bool) {
    let api_version = reference.get("apiVersion");
    let text = api_version.as_text();
    let has_group = text.find('/').is_some_and(|index| index > 0);
    api_version.ensure(
        !reference.is_present()
            || !reference.is_since(34)
            || text.matches('/').count() <= 1 && (has_group || !needs_group),
        "must be a group and a version, such as `apps/v1`",
    );
}
