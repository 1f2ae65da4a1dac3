//! Rules of admission webhooks and admission policies.

use super::selectors::validate_selector;
use super::support::SmallSet;
use crate::shape::Format;
use crate::validation::node::Node;

const PATCH_TYPES: &[(&str, &str)] =
    &[("ApplyConfiguration", "applyConfiguration"), ("JSONPatch", "jsonPatch")];

pub(super) fn validate_webhooks(configuration: Node<'_>) {
    for webhook in configuration.get("webhooks").items() {
        validate_selectors(webhook);
        validate_review_versions(webhook.get("admissionReviewVersions"));
        webhook.get("rules").items().for_each(validate_rule);
    }
}

pub(super) fn validate_review_versions(versions: Node<'_>) {
    versions.ensure(
        versions.is_empty() || versions.contains("v1") || versions.contains("v1beta1"),
        "must include `v1` or `v1beta1`",
    );
}

pub(super) fn validate_policy(policy: Node<'_>) {
    let spec = policy.get("spec");
    validate_match_resources(spec.get("matchConstraints"), policy);
    spec.get("paramKind").with_field("apiVersion", |api_version| {
        let text = api_version.as_text();
        let (group, version) = text.split_once('/').unwrap_or(("", text));
        if !group.is_empty() {
            api_version.with_str(group).check_format(Format::DnsSubdomain);
        }
        if !text.is_empty() {
            api_version.with_str(version).check_format(Format::Dns1035Label);
        }
    });
    for mutation in spec.get("mutations").items() {
        mutation.check_discriminated_union("patchType", PATCH_TYPES);
    }
}

pub(super) fn validate_policy_binding(binding: Node<'_>) {
    let spec = binding.get("spec");
    validate_match_resources(spec.get("matchResources"), binding);
    validate_selector(spec.get("paramRef").get("selector"));
    let actions = spec.get("validationActions");
    actions.ensure(
        !(actions.contains("Deny") && actions.contains("Warn")),
        "must not have both `Deny` and `Warn`",
    );
}

fn validate_selectors(owner: Node<'_>) {
    validate_selector(owner.get("namespaceSelector"));
    validate_selector(owner.get("objectSelector"));
}

/// Validates the match criteria `resources` of the policy or binding `object`.
fn validate_match_resources(resources: Node<'_>, object: Node<'_>) {
    validate_selectors(resources);
    let rules = resources.get("resourceRules").items();
    rules.clone().chain(resources.get("excludeResourceRules").items()).for_each(validate_rule);
    if object.get_shape().is_some_and(|shape| shape.name.starts_with("Mutating")) {
        for operation in rules.flat_map(|rule| rule.get("operations").items()) {
            operation.ensure(
                operation.as_text() != "DELETE",
                "must not be `DELETE` in a mutating policy",
            );
        }
    }
}

fn validate_rule(rule: Node<'_>) {
    for name in ["apiGroups", "apiVersions", "operations"] {
        rule.get(name).check_exclusive_wildcard();
    }
    let resources = rule.get("resources");
    resources.ensure(
        resources.len() < 2 || !resources.contains("*/*"),
        "must have no other item beside `*/*`",
    );
    // The server compares `*` only with the last resource, and a subresource with earlier items.
    let last_resource = resources
        .items()
        .map(Node::as_text)
        .filter(|text| !text.is_empty() && !text.contains('/'))
        .last();
    resources.ensure(
        !resources.contains("*") || last_resource == Some("*"),
        "must have no other resource beside `*`",
    );
    let mut earlier = SmallSet::new();
    for item in resources.items() {
        if let Some((resource, subresource)) = item.as_text().split_once('/') {
            let is_covered =
                earlier.contains((resource, "*")) || earlier.contains(("*", subresource));
            item.ensure(!is_covered, "is already matched by an earlier wildcard");
            earlier.insert((resource, subresource));
        }
    }
}
