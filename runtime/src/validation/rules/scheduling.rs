//! Rules of affinities, tolerations and topology spread constraints.

use super::selectors;
use super::support::SmallSet;
use crate::shape::Format;
use crate::validation::node::Node;

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

pub(super) fn validate_affinity(affinity: Node<'_>) {
    affinity.with_field("nodeAffinity", |node_affinity| {
        selectors::validate_node_selector(node_affinity.get(REQUIRED));
        for term in node_affinity.get(PREFERRED).items() {
            selectors::validate_node_selector_term(term.get("preference"));
        }
    });
    for name in ["podAffinity", "podAntiAffinity"] {
        affinity.with_field(name, |pod_affinity| {
            let preferred =
                pod_affinity.get(PREFERRED).items().map(|term| term.get("podAffinityTerm"));
            pod_affinity.get(REQUIRED).items().chain(preferred).for_each(validate_affinity_term);
        });
    }
}

fn validate_affinity_term(term: Node<'_>) {
    validate_pod_selection(term);
    selectors::validate_selector(term.get("namespaceSelector"));
    term.with_field("mismatchLabelKeys", |mismatched| {
        let mismatched = SmallSet::from_iter(mismatched.items().map(Node::as_text));
        for key in term.get("matchLabelKeys").items() {
            key.ensure(!mismatched.contains(key.as_text()), "is also in `mismatchLabelKeys`");
        }
    });
}

/// Validates the `labelSelector` of `term`, and the label keys that are added to it.
fn validate_pod_selection(term: Node<'_>) {
    let selector = term.get("labelSelector");
    if selector.is_present() {
        return selectors::validate_selector(selector);
    }
    if term.is_present() && term.is_since(27) {
        selector.report_warning("is not set, so no pod matches", "use `{}` to match all pods");
        term.get("matchLabelKeys").forbid_when("`labelSelector` is not set");
        term.get("mismatchLabelKeys").forbid_when("`labelSelector` is not set");
    }
}

pub(super) fn validate_spread_constraint(constraint: Node<'_>) {
    validate_pod_selection(constraint);
    selectors::warn_of_node_label(constraint.get("topologyKey"));
    if constraint.get_text("whenUnsatisfiable") == "ScheduleAnyway" {
        constraint.get("minDomains").forbid_when("`whenUnsatisfiable` is `ScheduleAnyway`");
    }
}

pub(super) fn validate_toleration(toleration: Node<'_>) {
    let (operator, value) = (toleration.get("operator"), toleration.get("value"));
    operator.ensure(
        toleration.has("key") || operator.as_text() == "Exists",
        "must be `Exists` when `key` is empty",
    );
    if toleration.has("tolerationSeconds") {
        let effect = toleration.get("effect");
        effect.ensure(
            effect.as_text() == "NoExecute",
            "must be `NoExecute` when `tolerationSeconds` is set",
        );
    }
    match operator.as_text() {
        "Exists" => value.forbid_when("`operator` is `Exists`"),
        "Gt" | "Lt" => value.ensure(
            value.as_text().parse::<i64>().is_ok(),
            "must be an integer when `operator` is `Gt` or `Lt`",
        ),
        _ => value.check_format(Format::LabelValue),
    }
}
