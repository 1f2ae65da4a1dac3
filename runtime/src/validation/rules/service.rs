//! Rules of Services, Endpoints and EndpointSlices.

use super::networking::validate_dual_stack;
use super::support::SmallSet;
use crate::shape::{Constraint, Format};
use crate::validation::formats::names::is_fully_qualified_domain;
use crate::validation::formats::network::parse_ip;
use crate::validation::node::Node;

const TOPOLOGY_HINTS_ANNOTATION: &str = "service.kubernetes.io/topology-aware-hints";

pub(super) fn validate_service(service: Node<'_>) {
    let spec = service.get("spec");
    if !spec.is_present() {
        return;
    }
    let service_type = spec.get_text("type");
    if service_type == "ExternalName" {
        validate_external_name(spec);
    } else {
        validate_cluster_ips(spec, service_type);
        if spec.has("externalName") && spec.is_since(28) {
            spec.get("externalName")
                .report_warning("is ignored unless `type` is `ExternalName`", "");
        }
    }
    validate_ports(spec.get("ports"), service_type);
    validate_traffic_fields(spec, service_type);
    for range in spec.get("loadBalancerSourceRanges").items() {
        range.with_str(range.as_text().trim()).check_format(Format::Cidr);
    }
    service
        .get("metadata")
        .with_field("annotations", |annotations| validate_annotations(annotations, spec));
}

fn validate_external_name(spec: Node<'_>) {
    let name = spec.get("externalName");
    name.require_when("`type` is `ExternalName`");
    if name.is_set() {
        let text = name.as_text();
        name.with_str(text.strip_suffix('.').unwrap_or(text)).check_format(Format::DnsSubdomain);
    }
    for name in ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"] {
        spec.get(name).forbid_when("`type` is `ExternalName`");
    }
}

fn validate_cluster_ips(spec: Node<'_>, service_type: &str) {
    let (address, addresses) = (spec.get("clusterIP"), spec.get("clusterIPs"));
    if address.as_text() == "None" {
        address.ensure(
            !matches!(service_type, "LoadBalancer" | "NodePort"),
            "must not be `None` when `type` is `LoadBalancer` or `NodePort`",
        );
        addresses.ensure(addresses.len() < 2, "must have no other item beside `None`");
        for field in ["externalIPs", "loadBalancerIP"].map(|name| spec.get(name)) {
            if field.is_set() && spec.is_since(34) {
                field.report_warning("is ignored in a headless Service", "remove it");
            }
        }
    } else {
        spec.get("ports")
            .require_when("the Service is neither headless nor of type `ExternalName`");
        address.check_format(Format::IpAddress);
        addresses.check(&[Constraint::Items(&[Constraint::Format(Format::IpAddress)])]);
        validate_dual_stack(addresses);
    }
    addresses.ensure(
        addresses.is_empty()
            || address.is_set() && addresses.get_item(0).as_text() == address.as_text(),
        "must start with the value of `clusterIP`",
    );
    let families = spec.get("ipFamilies");
    for (index, family) in families.items().enumerate().take(2) {
        let address = if index == 0 { address } else { addresses.get_item(index) };
        let is_match = get_ip_family(address).is_none_or(|name| name == family.as_text());
        family.ensure(is_match, "must be the family of the cluster IP at the same index");
    }
    let policy = spec.get("ipFamilyPolicy");
    if families.len() > 1 || addresses.len() > 1 {
        policy.ensure(
            policy.as_text() != "SingleStack",
            "must not be `SingleStack` with two IP families",
        );
    }
}

fn get_ip_family(address: Node<'_>) -> Option<&'static str> {
    parse_ip(address.as_text()).map(|ip| if ip.to_canonical().is_ipv4() { "IPv4" } else { "IPv6" })
}

fn validate_ports(ports: Node<'_>, service_type: &str) {
    require_port_names(ports);
    let mut node_ports = SmallSet::new();
    for port in ports.items() {
        let node_port = port.get("nodePort");
        let Some(number) = node_port.as_i64().filter(|number| *number != 0) else { continue };
        match service_type {
            "ClusterIP" => node_port.forbid_when("`type` is `ClusterIP`"),
            "LoadBalancer" | "NodePort" if !(30000..=32767).contains(&number) => {
                let help = "a server with the default range of node ports rejects it";
                node_port.report_warning("is outside 30000 to 32767", help);
            }
            _ => {}
        }
        node_port.ensure(
            node_ports.insert((port.get_text("protocol"), number)),
            "is already used by another port with this protocol",
        );
    }
}

fn require_port_names(ports: Node<'_>) {
    if ports.get_item(1).is_present() {
        ports.items().for_each(|port| port.get("name").require_when("there are several ports"));
    }
}

fn validate_traffic_fields(spec: Node<'_>, service_type: &str) {
    let is_load_balancer = service_type == "LoadBalancer";
    let policy = spec.get("externalTrafficPolicy");
    if !is_load_balancer {
        for name in
            ["allocateLoadBalancerNodePorts", "loadBalancerClass", "loadBalancerSourceRanges"]
        {
            spec.get(name).forbid_when("`type` is not `LoadBalancer`");
        }
        let has_external_ips = service_type == "ClusterIP" && spec.has("externalIPs");
        if service_type != "NodePort" && !has_external_ips {
            policy.forbid_when("the Service has no node port, load balancer or external IP");
        }
    }
    if !is_load_balancer || policy.as_text() != "Local" {
        spec.get("healthCheckNodePort")
            .forbid_when("the Service is not a `LoadBalancer` with `externalTrafficPolicy: Local`");
    }
}

fn validate_annotations(annotations: Node<'_>, spec: Node<'_>) {
    annotations.with_field(TOPOLOGY_HINTS_ANNOTATION, |hints| {
        hints.warn_deprecated(27, "use `service.kubernetes.io/topology-mode`");
        let mode = annotations.get("service.kubernetes.io/topology-mode");
        mode.ensure(
            !mode.is_since(27) || !mode.is_present() || mode.as_text() == hints.as_text(),
            format_args!("must equal the annotation `{TOPOLOGY_HINTS_ANNOTATION}`"),
        );
    });
    let ranges = annotations.get("service.beta.kubernetes.io/load-balancer-source-ranges");
    if ranges.is_present() && !spec.has("loadBalancerSourceRanges") {
        if spec.get_text("type") != "LoadBalancer" {
            ranges.forbid_when("`type` is not `LoadBalancer`");
        }
        let text = ranges.as_text().trim();
        for range in text.split(',').filter(|_| !text.is_empty()) {
            ranges.with_str(range.trim()).check_format(Format::Cidr);
        }
    }
}

pub(super) fn validate_endpoints(endpoints: Node<'_>) {
    if endpoints.is_since(33) {
        endpoints
            .get("kind")
            .report_warning("Endpoints is deprecated", "use discovery.k8s.io/v1 EndpointSlice");
    }
    endpoints.get("subsets").items().for_each(|subset| require_port_names(subset.get("ports")));
}

pub(super) fn validate_endpoint_slice(slice: Node<'_>) {
    let address_type = slice.get_text("addressType");
    if address_type == "FQDN" {
        slice.get("addressType").warn_deprecated(27, "use `IPv4` or `IPv6`");
    }
    let addresses =
        slice.get("endpoints").items().flat_map(|endpoint| endpoint.get("addresses").items());
    for address in addresses {
        let text = address.as_text();
        match address_type {
            "FQDN" => address.ensure(
                is_fully_qualified_domain(text.strip_suffix('.').unwrap_or(text)),
                "must be a domain name of two or more labels",
            ),
            "IPv4" | "IPv6" if get_ip_family(address) != Some(address_type) => {
                address.report_error(format_args!("must be an {address_type} address"), "");
            }
            "IPv6" if address.is_since(33) => {
                address.check(&[Format::CanonicalIp, Format::EndpointIp].map(Constraint::Format))
            }
            _ => address.check_format(Format::EndpointIp),
        }
    }
    let mut names = SmallSet::new();
    for name in slice.get("ports").items().map(|port| port.get("name")) {
        name.ensure(names.insert(name.as_text()), "must differ from the names of the other ports");
        if !name.is_empty() {
            name.check_format(Format::DnsLabel);
        }
    }
}
