//! Rules of FlowSchemas and PriorityLevelConfigurations.

use crate::shape::Format;
use crate::validation::node::Node;

const SUBJECT_KINDS: &[(&str, &str)] =
    &[("Group", "group"), ("ServiceAccount", "serviceAccount"), ("User", "user")];

/// The number of hash bits from which shuffle sharding picks the queues of a flow.
const HASH_BIT_COUNT: f64 = 60.0;

pub(super) fn validate_flow_schema(schema: Node<'_>) {
    let spec = schema.get("spec");
    let precedence = spec.get("matchingPrecedence");
    precedence.ensure(
        precedence.as_i64() != Some(1) || schema.get("metadata").get_text("name") == "exempt",
        "can be 1 only in the FlowSchema `exempt`",
    );
    for rule in spec.get("rules").items() {
        for subject in rule.get("subjects").items() {
            subject.check_discriminated_union("kind", SUBJECT_KINDS);
            check_name_or_wildcard(subject.get("serviceAccount").get("name"), Format::DnsSubdomain);
        }
        for policy in rule.get("resourceRules").items().chain(rule.get("nonResourceRules").items())
        {
            for name in ["apiGroups", "namespaces", "nonResourceURLs", "resources", "verbs"] {
                policy.get(name).check_exclusive_wildcard();
            }
        }
        for policy in rule.get("resourceRules").items() {
            let namespaces = policy.get("namespaces");
            if !policy.is_true("clusterScope") {
                namespaces.require_when("`clusterScope` is not true");
            }
            namespaces.items().for_each(|name| check_name_or_wildcard(name, Format::DnsLabel));
        }
    }
}

fn check_name_or_wildcard(name: Node<'_>, format: Format) {
    if name.as_text() != "*" {
        name.check_format(format);
    }
}

pub(super) fn validate_priority_level(level: Node<'_>) {
    let spec = level.get("spec");
    let level_type = spec.get("type");
    let is_exempt = level_type.as_text() == "Exempt";
    level_type.ensure(
        is_exempt == (level.get("metadata").get_text("name") == "exempt"),
        "must be `Exempt` if and only if the name is `exempt`",
    );
    spec.check_discriminated_union("type", &[("Limited", "limited")]);
    if !is_exempt {
        spec.get("exempt").forbid_when("`type` is not `Exempt`");
    }
    let response = spec.get("limited").get("limitResponse");
    response.check_discriminated_union("type", &[("Queue", "queuing")]);
    response.with_field("queuing", |queuing| {
        let hand_size = queuing.get("handSize");
        let Some((size, queue_count)) = hand_size.as_i64().zip(queuing.get("queues").as_i64())
        else {
            return;
        };
        hand_size.ensure(size <= queue_count, "must be at most `queues`");
        let is_too_large = (queue_count as f64).log2() * size as f64 > HASH_BIT_COUNT;
        hand_size.ensure(!is_too_large, "times log2(`queues`) must be at most 60");
    });
}
