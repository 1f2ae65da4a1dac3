//! Rules of dynamic resource allocation.

use super::support::{NameIndex, SmallSet};
use super::{metadata, selectors};
use crate::shape::Constraint::ExactlyOneOf;
use crate::shape::Format;
use crate::validation::node::Node;

const NODE_SELECTION_FIELDS: &[&str] = &["nodeName", "nodeSelector", "allNodes"];
const MAX_PARAMETER_BYTES: usize = 10 * 1024;

pub(super) fn validate_device_class(class: Node<'_>) {
    class.get("spec").get("config").items().for_each(validate_parameter_size);
}

fn validate_parameter_size(config: Node<'_>) {
    let parameters = config.get("opaque").get("parameters");
    let byte_count = serde_json::to_vec(&parameters.value).map_or(0, |json| json.len());
    parameters.ensure(
        byte_count <= MAX_PARAMETER_BYTES,
        format_args!("must have at most {MAX_PARAMETER_BYTES} bytes as JSON"),
    );
}

pub(super) fn validate_claim_template(template: Node<'_>) {
    metadata::validate_template_metadata(template.get("spec").get("metadata"));
    validate_claim_spec(template.get("spec").get("spec"));
}

pub(super) fn validate_claim_spec(spec: Node<'_>) {
    let devices = spec.get("devices");
    let mut request_names = SmallSet::new();
    for request in devices.get("requests").items() {
        request_names.insert((request.get_text("name"), None));
        request.with_field("exactly", validate_request);
        for alternative in request.get("firstAvailable").items() {
            request_names.insert((request.get_text("name"), Some(alternative.get_text("name"))));
            validate_request(alternative);
        }
    }
    let (constraints, configs) =
        (devices.get("constraints").items(), devices.get("config").items());
    for reference in
        constraints.clone().chain(configs.clone()).flat_map(|user| user.get("requests").items())
    {
        let (request, alternative) = reference.as_text().split_once('/').unzip();
        let exists = request_names.contains((request.unwrap_or(reference.as_text()), alternative));
        reference.ensure(exists, "must be the name of a request, or `REQUEST/SUBREQUEST`");
    }
    configs.for_each(validate_parameter_size);
    for constraint in constraints {
        let attribute = constraint.get(if constraint.has("matchAttribute") {
            "matchAttribute"
        } else {
            "distinctAttribute"
        });
        attribute.check_format(Format::AttributeName);
        attribute.ensure(
            !attribute.is_set() || attribute.as_text().contains('/'),
            "must have a domain prefix",
        );
    }
}

fn validate_request(request: Node<'_>) {
    if request.get_text("allocationMode") == "All" {
        request.get("count").forbid_when("`allocationMode` is `All`");
    }
    for toleration in request.get("tolerations").items() {
        if toleration.get_text("operator") == "Exists" {
            toleration.get("value").forbid_when("`operator` is `Exists`");
        }
    }
}

pub(super) fn validate_resource_slice(slice: Node<'_>) {
    let spec = slice.get("spec");
    validate_node_selection(spec);
    let counter_sets = NameIndex::new(spec.get("sharedCounters"));
    for device in spec.get("devices").items() {
        validate_node_selection(device);
        if spec.is_true("perDeviceNodeSelection") {
            device.check(&[ExactlyOneOf(NODE_SELECTION_FIELDS)]);
        } else {
            for name in NODE_SELECTION_FIELDS {
                device.get(name).forbid_when("`perDeviceNodeSelection` is not true");
            }
        }
        validate_device(device);
        // Since 1.35, the counter sets are in another slice of the pool.
        for consumption in device.get("consumesCounters").items().filter(|_| !spec.is_since(35)) {
            let counter_set = counter_sets.find(consumption.get_text("counterSet"));
            consumption
                .get("counterSet")
                .ensure(counter_set.is_some(), "must name an item of `sharedCounters`");
            consumption.get("counters").for_each_entry(|name, counter| {
                let exists =
                    counter_set.is_none_or(|set| !set.get("counters").get(name).is_absent());
                counter.ensure(exists, "must be a counter of the counter set");
            });
        }
    }
}

fn validate_node_selection(owner: Node<'_>) {
    selectors::validate_node_selector(owner.get("nodeSelector"));
    for flag in ["allNodes", "perDeviceNodeSelection"].map(|name| owner.get(name)) {
        flag.ensure(flag.as_bool() != Some(false), "must be true or unset");
    }
}

fn validate_device(device: Node<'_>) {
    let capacities = device.get("capacity");
    device.ensure(
        device.get("attributes").len() + capacities.len() <= 32,
        "must have at most 32 attributes and capacities",
    );
    capacities.for_each_entry(|_, capacity| {
        capacity.with_field("requestPolicy", |policy| {
            if !device.is_true("allowMultipleAllocations") {
                policy.forbid_when("`allowMultipleAllocations` is not true");
            }
            validate_request_policy(policy, capacity.get("value").as_millis().unwrap_or(0));
        });
    });
    let (conditions, failures) =
        (device.get("bindingConditions"), device.get("bindingFailureConditions"));
    if conditions.is_set() || failures.is_set() {
        conditions.require_when("`bindingFailureConditions` is set");
        failures.require_when("`bindingConditions` is set");
    }
    let conditions = SmallSet::from_iter(conditions.items().map(Node::as_text));
    for failure in failures.items() {
        failure.ensure(!conditions.contains(failure.as_text()), "is also in `bindingConditions`");
    }
}

/// `capacity` is in thousandths.
fn validate_request_policy(policy: Node<'_>, capacity: i128) {
    let (default, values, range) =
        (policy.get("default"), policy.get("validValues"), policy.get("validRange"));
    if values.is_set() || range.is_set() {
        default.require_when("`validValues` or `validRange` is set");
    }
    let Some(default_millis) = default.as_millis() else { return };
    if values.is_set() {
        let amounts = || values.items().filter_map(Node::as_millis);
        values.ensure(
            amounts().is_sorted() && amounts().all(|amount| amount <= capacity),
            "must increase, up to the capacity's `value`",
        );
        default.ensure(
            amounts().any(|amount| amount == default_millis),
            "must be one of `validValues`",
        );
    }
    let [Some(minimum), maximum, step] =
        ["min", "max", "step"].map(|name| range.get(name).as_millis())
    else {
        return;
    };
    default.ensure(
        minimum <= default_millis && maximum.is_none_or(|maximum| default_millis <= maximum),
        "must be in `validRange`",
    );
    range.ensure(
        minimum + step.unwrap_or(0).max(0) <= capacity && maximum <= Some(capacity),
        "must not exceed the capacity's `value` with `max` or with one step",
    );
    // The server rounds fractions here, so only integers are checked.
    if let Some(step) = step.filter(|step| *step != 0 && step % 1000 == 0 && minimum % 1000 == 0) {
        let is_on_step = |millis: i128| millis % 1000 != 0 || (millis - minimum) % step == 0;
        range.get("step").ensure(
            is_on_step(default_millis) && maximum.is_none_or(is_on_step),
            "must divide the distances from `min` to `default` and to `max`",
        );
    }
}
