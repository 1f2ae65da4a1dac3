//! Rules of label selectors and node selectors.

use crate::shape::Format;
use crate::validation::node::Node;

/// Each deprecated node label, with advice.
const DEPRECATED_NODE_LABELS: &[(&str, &str)] = &[
    ("app.kubernetes.io/created-by", "remove it"),
    ("beta.kubernetes.io/arch", "use `kubernetes.io/arch`"),
    ("beta.kubernetes.io/instance-type", "use `node.kubernetes.io/instance-type`"),
    ("beta.kubernetes.io/os", "use `kubernetes.io/os`"),
    ("failure-domain.beta.kubernetes.io/region", "use `topology.kubernetes.io/region`"),
    ("failure-domain.beta.kubernetes.io/zone", "use `topology.kubernetes.io/zone`"),
    ("node-role.kubernetes.io/master", "use `node-role.kubernetes.io/control-plane`"),
    ("scheduler.alpha.kubernetes.io/preferAvoidPods", "use taints and tolerations"),
];

pub(super) fn validate_selector(selector: Node<'_>) {
    selector.get("matchExpressions").items().for_each(validate_requirement);
}

/// The operator of a selector requirement determines the number of its values.
pub(super) fn validate_requirement(requirement: Node<'_>) {
    let (operator, values) = (requirement.get_text("operator"), requirement.get("values"));
    match operator {
        "In" | "NotIn" => values.require_when(format_args!("`operator` is `{operator}`")),
        "Exists" | "DoesNotExist" => values.forbid_when(format_args!("`operator` is `{operator}`")),
        _ => {}
    }
}

/// Whether the map `labels` has all entries of the map `expected`.
pub(super) fn has_labels(labels: Node<'_>, expected: Node<'_>) -> bool {
    let mut is_match = true;
    expected.for_each_entry(|key, value| {
        is_match &= get_label(labels, key) == Some(value.as_text());
    });
    is_match
}

/// The value of the label `key`. Go decodes null as the empty string.
pub(super) fn get_label<'a>(labels: Node<'a>, key: &str) -> Option<&'a str> {
    let label = labels.get(key);
    (!label.is_absent()).then(|| label.as_text())
}

/// Whether a label with the value `label` satisfies `requirement`. An unknown operator matches.
pub(super) fn matches_requirement(requirement: Node<'_>, label: Option<&str>) -> bool {
    let is_listed = || label.is_some_and(|value| requirement.get("values").contains(value));
    match requirement.get_text("operator") {
        "In" => is_listed(),
        "NotIn" => !is_listed(),
        "Exists" => label.is_some(),
        "DoesNotExist" => label.is_none(),
        _ => true,
    }
}

/// Reports the `labels` of a pod template if `selector` does not select them.
pub(super) fn validate_template_labels(selector: Node<'_>, labels: Node<'_>) {
    let is_satisfied = |requirement: Node<'_>| {
        matches_requirement(requirement, get_label(labels, requirement.get_text("key")))
    };
    if !has_labels(labels, selector.get("matchLabels"))
        || !selector.get("matchExpressions").items().all(is_satisfied)
    {
        report_selector_mismatch(labels);
    }
}

pub(super) fn report_selector_mismatch(labels: Node<'_>) {
    labels.report_error(
        "must match `spec.selector`",
        "give the template each label that the selector requires",
    );
}

/// Validates a node selector that a node must match.
pub(super) fn validate_node_selector(selector: Node<'_>) {
    for term in selector.get("nodeSelectorTerms").items() {
        validate_node_selector_term(term);
        if selector.is_since(32) {
            let values = term.get("matchExpressions").items().flat_map(|e| e.get("values").items());
            values.for_each(|value| value.check_format(Format::LabelValue));
        }
    }
}

pub(super) fn validate_node_selector_term(term: Node<'_>) {
    for requirement in term.get("matchExpressions").items() {
        validate_requirement(requirement);
        if let operator @ ("Gt" | "Lt") = requirement.get_text("operator") {
            let values = requirement.get("values");
            values.ensure(
                values.len() == 1,
                format_args!("must have one item when `operator` is `{operator}`"),
            );
        }
        warn_of_node_label(requirement.get("key"));
    }
}

/// Warns if the string `key` is a deprecated node label.
pub(super) fn warn_of_node_label(key: Node<'_>) {
    let text = key.as_text();
    if let Some((label, help)) = DEPRECATED_NODE_LABELS.iter().find(|(label, _)| *label == text)
        && key.is_since(22)
    {
        key.report_warning(format_args!("the node label `{label}` is deprecated"), help);
    }
}

/// Warns of each key of the map `labels` that is a deprecated node label.
pub(super) fn warn_of_node_labels(labels: Node<'_>) {
    labels.for_each_entry(|key, value| warn_of_node_label(value.with_str(key)));
}
