//! Rules of Ingresses, IngressClasses and NetworkPolicies.

use std::net::IpAddr;

use super::selectors::validate_selector;
use crate::validation::formats::network::{parse_cidr, parse_ip};
use crate::validation::formats::values::get_left_aligned_bits;
use crate::validation::node::Node;

pub(super) fn validate_ingress(ingress: Node<'_>) {
    let spec = ingress.get("spec");
    let annotations = ingress.get("metadata").get("annotations");
    annotations.with_field("kubernetes.io/ingress.class", |annotation| {
        match spec.get("ingressClassName").as_str() {
            Some(class) => annotation
                .ensure(annotation.as_text() == class, "must equal `spec.ingressClassName`"),
            None => annotation.warn_deprecated(27, "use `spec.ingressClassName`"),
        }
    });
    for rule in spec.get("rules").items() {
        let host = rule.get("host");
        host.ensure(parse_ip(host.as_text()).is_none(), "must be a DNS name, not an IP address");
        rule.get("http").get("paths").items().for_each(validate_ingress_path);
    }
}

fn validate_ingress_path(entry: Node<'_>) {
    if let path_type @ ("Exact" | "Prefix") = entry.get_text("pathType") {
        let path = entry.get("path");
        let text = path.as_text();
        path.require_when(format_args!("`pathType` is `{path_type}`"));
        path.ensure(
            !["//", "%2f", "%2F"].iter().any(|sequence| text.contains(sequence))
                && !text.split('/').any(|component| matches!(component, "." | "..")),
            "must not contain `//`, `%2F`, or a `.` or `..` component",
        );
    }
}

pub(super) fn validate_ingress_class(class: Node<'_>) {
    class.get("spec").with_field("parameters", |parameters| {
        parameters.check_discriminated_union("scope", &[("Namespace", "namespace")]);
    });
}

pub(super) fn validate_network_policy(policy: Node<'_>) {
    let spec = policy.get("spec");
    validate_selector(spec.get("podSelector"));
    for (direction, peers_name) in [("ingress", "from"), ("egress", "to")] {
        for rule in spec.get(direction).items() {
            rule.get("ports").items().for_each(validate_port_range);
            for peer in rule.get(peers_name).items() {
                validate_selector(peer.get("podSelector"));
                validate_selector(peer.get("namespaceSelector"));
                peer.with_field("ipBlock", validate_exceptions);
            }
        }
    }
}

fn validate_port_range(port: Node<'_>) {
    port.with_field("endPort", |end| match port.get("port").as_i64() {
        Some(start) => end.ensure(end.as_i64() >= Some(start), "must be at least `port`"),
        None => end.forbid_when("`port` is not a number"),
    });
}

fn validate_exceptions(block: Node<'_>) {
    let Some((network, length)) = parse_cidr(block.get_text("cidr")) else { return };
    let get_prefix =
        |address| get_left_aligned_bits(address).unbounded_shr(128 - u32::from(length));
    // The server compares IPv4-mapped blocks differently, so they are not checked.
    let is_mapped = |address: IpAddr| address.to_canonical() != address;
    for exception in block.get("except").items() {
        let is_inside = |(address, exception_length): (IpAddr, u8)| {
            is_mapped(address)
                || is_mapped(network)
                || address.is_ipv4() == network.is_ipv4()
                    && exception_length > length
                    && get_prefix(address) == get_prefix(network)
        };
        exception.ensure(
            parse_cidr(exception.as_text()).is_none_or(is_inside),
            "must be a strict subset of `cidr`",
        );
    }
}

/// A list of IP addresses or CIDR blocks has at most one of each family.
pub(super) fn validate_dual_stack(list: Node<'_>) {
    let is_ipv4 = |item: Node<'_>| {
        parse_ip(item.as_text().split('/').next()?).map(|ip| ip.to_canonical().is_ipv4())
    };
    let families = || list.items().filter_map(is_ipv4);
    list.ensure(
        [true, false].iter().all(|family| families().filter(|other| other == family).count() <= 1),
        "must have at most one item of each IP family",
    );
}
