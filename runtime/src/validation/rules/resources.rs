//! Rules of resource requirements, LimitRanges and ResourceQuotas.

use super::selectors::validate_requirement;
use super::support::{NameIndex, SmallSet};
use crate::scalar::Quantity;
use crate::shape::Format;
use crate::validation::formats::names;
use crate::validation::node::Node;

/// The pairs of a LimitRange item's fields in which the first is at most the second.
const LIMIT_ORDER: [(&str, &str); 6] = [
    ("min", "max"),
    ("min", "defaultRequest"),
    ("min", "default"),
    ("defaultRequest", "default"),
    ("defaultRequest", "max"),
    ("default", "max"),
];

const CONFLICTING_SCOPES: [[&str; 2]; 2] =
    [["BestEffort", "NotBestEffort"], ["Terminating", "NotTerminating"]];

fn is_huge_page(name: &str) -> bool {
    name.starts_with("hugepages-")
}

/// Whether a request for the resource `name` can be less than its limit.
fn can_overcommit(name: &str) -> bool {
    names::is_native_resource_name(name) && !is_huge_page(name)
}

pub(super) fn validate_requirements(requirements: Node<'_>) {
    let (limits, requests) = (requirements.get("limits"), requirements.get("requests"));
    let mut has_huge_pages = false;
    limits.for_each_entry(|name, limit| {
        has_huge_pages |= is_huge_page(name);
        validate_quantity(name, limit);
    });
    requests.for_each_entry(|name, request| {
        validate_quantity(name, request);
        let limit = limits.get(name);
        if !can_overcommit(name) && limit.is_absent() {
            limit.require_when("the resource is requested and cannot be overcommitted");
        }
        let Some((limit, request)) =
            limit.as_millis().and_then(|l| Some((l, request.as_millis()?)))
        else {
            return;
        };
        match can_overcommit(name) {
            true => requests.ensure(
                request <= limit,
                format_args!("the request for {name:?} must be at most its limit"),
            ),
            false => requests.ensure(
                request == limit,
                format_args!("the request for {name:?} must equal its limit"),
            ),
        }
    });
    if has_huge_pages {
        let has_compute =
            |list: Node<'_>| !list.get("cpu").is_absent() || !list.get("memory").is_absent();
        requirements.ensure(
            has_compute(limits) || has_compute(requests),
            "must have `cpu` or `memory` beside huge pages",
        );
    }
}

pub(super) fn validate_overhead(overhead: Node<'_>) {
    overhead.for_each_entry(validate_quantity);
}

/// Validates the granularity of a `quantity` of the resource `name`.
fn validate_quantity(name: &str, quantity: Node<'_>) {
    if matches!(name, "memory" | "ephemeral-storage") {
        warn_of_fractional_bytes(quantity);
    } else if let Some(size) = name.strip_prefix("hugepages-").filter(|_| quantity.is_since(21)) {
        let page_size = Quantity(size.to_owned()).amount().ok().and_then(|size| size.to_i64());
        let is_multiple = |bytes: i64| page_size.is_some_and(|size| size > 0 && bytes % size == 0);
        let bytes = quantity.as_amount().and_then(|amount| amount.to_i64());
        quantity.ensure(bytes.is_none_or(is_multiple), "must be a multiple of the page size");
    } else if names::is_extended_resource_name(name) {
        quantity.ensure(!is_fractional(quantity), "must be an integer");
    }
}

fn is_fractional(quantity: Node<'_>) -> bool {
    quantity.as_millis().is_some_and(|millis| millis % 1000 != 0)
}

pub(super) fn warn_of_fractional_bytes(quantity: Node<'_>) {
    if is_fractional(quantity) && quantity.is_since(22) {
        quantity.report_warning(
            "is a fractional number of bytes",
            "use a unit such as `Mi`; `m` means thousandths",
        );
    }
}

/// Validates a container's `claims` against the `resourceClaims` of its pod.
pub(super) fn validate_claim_references(claims: Node<'_>, pod_claims: &NameIndex<'_>) {
    if !claims.is_present() {
        return;
    }
    let (mut names, mut requests) = (SmallSet::new(), SmallSet::new());
    for claim in claims.items() {
        let (name, request) = (claim.get_text("name"), claim.get_text("request"));
        claim.ensure(
            name.is_empty() || pod_claims.find(name).is_some(),
            "must name an item of the pod's `resourceClaims`",
        );
        let is_whole_claim_used = requests.contains((name, ""));
        let is_new_name = names.insert(name);
        let is_new = requests.insert((name, request)) && !is_whole_claim_used;
        claim.ensure(is_new && (is_new_name || !request.is_empty()), "overlaps an earlier claim");
    }
}

/// Validates the pod-level `resources` against those of the containers in `spec`.
pub(super) fn validate_pod_resources(resources: Node<'_>, spec: Node<'_>) {
    resources.get("claims").forbid_when("the resources belong to a pod");
    for list_name in ["limits", "requests"] {
        resources.get(list_name).for_each_entry(|name, quantity| {
            let is_supported = matches!(name, "cpu" | "memory") || is_huge_page(name);
            quantity.ensure(
                is_supported,
                "must be `cpu`, `memory` or `hugepages-SIZE` at the pod level",
            );
        });
    }
    for name in ["cpu", "memory"] {
        let get_millis =
            |owner: Node<'_>, list: &str| owner.get("resources").get(list).get(name).as_millis();
        let containers = spec.get("containers").items();
        let (pod_request, pod_limit) = (get_millis(spec, "requests"), get_millis(spec, "limits"));
        let total_request: i128 =
            containers.clone().filter_map(|c| get_millis(c, "requests")).sum();
        let request = resources.get("requests").get(name);
        request.ensure(
            pod_request.is_none_or(|millis| millis >= total_request),
            "must be at least the sum of the containers' requests",
        );
        request
            .ensure(pod_limit.is_none() || pod_request <= pod_limit, "must be at most its limit");
        for container in containers.filter(|_| pod_limit.is_some()) {
            let limit = container.get("resources").get("limits").get(name);
            limit.ensure(limit.as_millis() <= pod_limit, "must be at most the pod's limit");
        }
    }
}

pub(super) fn validate_limit_range(range: Node<'_>) {
    for item in range.get("spec").get("limits").items() {
        let limit_type = item.get_text("type");
        match limit_type {
            "Pod" => {
                item.get("default").forbid_when("`type` is `Pod`");
                item.get("defaultRequest").forbid_when("`type` is `Pod`");
            }
            "PersistentVolumeClaim" => item.ensure(
                ["min", "max"].iter().any(|name| !item.get(name).get("storage").is_absent()),
                "must set `min.storage` or `max.storage`",
            ),
            _ => item.get("type").ensure(
                matches!(limit_type, "" | "Container") || limit_type.contains('/'),
                "must be `Container`, `Pod`, `PersistentVolumeClaim` or a name with a domain prefix",
            ),
        }
        for list_name in ["min", "max", "default", "defaultRequest", "maxLimitRequestRatio"] {
            item.get(list_name).for_each_entry(|name, quantity| match limit_type {
                "Container" | "Pod" => {
                    quantity.with_str(name).check_format(Format::ContainerResourceName)
                }
                _ if name == "storage" => {}
                _ => quantity.with_str(name).check_format(Format::QuotaResourceName),
            });
        }
        validate_limit_order(item);
    }
}

fn validate_limit_order(item: Node<'_>) {
    let get_millis = |list_name: &str, name: &str| item.get(list_name).get(name).as_millis();
    for (lower_name, upper_name) in LIMIT_ORDER {
        item.get(lower_name).for_each_entry(|name, lower| {
            let upper = get_millis(upper_name, name);
            lower.ensure(
                upper.is_none() || lower.as_millis() <= upper,
                format_args!("must be at most `{upper_name}`"),
            );
        });
    }
    item.get("defaultRequest").for_each_entry(|name, request| {
        let limit = get_millis("default", name);
        let is_valid = can_overcommit(name) || limit.is_none() || request.as_millis() == limit;
        request
            .ensure(is_valid, "must equal `default`, because the resource cannot be overcommitted");
    });
    item.get("maxLimitRequestRatio").for_each_entry(|name, ratio| {
        if let (Some(ratio_millis), Some(min), Some(max)) =
            (ratio.as_millis(), get_millis("min", name), get_millis("max", name))
        {
            let is_above = ratio_millis as f64 / 1000.0 > max as f64 / min as f64;
            ratio.ensure(!is_above, "must be at most `max` divided by `min`");
        }
    });
}

pub(super) fn validate_quota(quota: Node<'_>) {
    let spec = quota.get("spec");
    let hard = spec.get("hard");
    hard.for_each_entry(|name, quantity| {
        let is_count = names::is_extended_resource_name(name)
            || names::is_standard_quota_resource(name)
                && !["cpu", "memory", "storage", "hugepages"]
                    .iter()
                    .any(|unit| name.contains(unit));
        quantity.ensure(!is_count || !is_fractional(quantity), "must be an integer");
    });
    let requirements = spec.get("scopeSelector").get("matchExpressions");
    validate_scopes(spec.get("scopes").items(), hard);
    validate_scopes(requirements.items().map(|requirement| requirement.get("scopeName")), hard);
    for requirement in requirements.items() {
        validate_requirement(requirement);
        let operator = requirement.get("operator");
        let has_values =
            matches!(requirement.get_text("scopeName"), "PriorityClass" | "VolumeAttributesClass");
        operator.ensure(
            has_values || operator.as_text() == "Exists",
            "must be `Exists` for this scope",
        );
    }
}

fn validate_scopes<'a>(scopes: impl Iterator<Item = Node<'a>>, hard: Node<'_>) {
    let mut seen = SmallSet::new();
    for scope in scopes {
        let text = scope.as_text();
        if !seen.insert(text) {
            continue;
        }
        let is_conflict =
            |pair: &[&'a str; 2]| pair.contains(&text) && pair.iter().all(|s| seen.contains(*s));
        scope.ensure(!CONFLICTING_SCOPES.iter().any(is_conflict), "contradicts an earlier scope");
        hard.for_each_entry(|name, _| {
            let is_valid = !names::is_standard_quota_resource(name) || is_in_scope(name, text);
            scope.ensure(is_valid, format_args!("does not apply to the resource {name:?}"));
        });
    }
}

fn is_in_scope(resource: &str, scope: &str) -> bool {
    match scope {
        "BestEffort" => resource == "pods",
        "VolumeAttributesClass" => {
            matches!(resource, "persistentvolumeclaims" | "requests.storage")
        }
        "CrossNamespacePodAffinity"
        | "NotBestEffort"
        | "NotTerminating"
        | "PriorityClass"
        | "Terminating" => {
            resource == "pods" || matches!(resource.rsplit('.').next(), Some("cpu" | "memory"))
        }
        _ => true,
    }
}
