//! Rules of Pods and pod templates.

use super::container::{self, PodContext};
use super::support::NameIndex;
use super::support::list_containers;
use super::{metadata, pod_security, resources, scheduling, selectors, volumes};
use crate::shape::Format;
use crate::validation::formats::names::is_dns_subdomain;
use crate::validation::node::Node;

const MAX_DNS_SEARCH_BYTES: usize = 2048;

pub(super) fn validate_pod(pod: Node<'_>) {
    let spec = pod.get("spec");
    validate_spec(pod.get("metadata"), spec, None, true);
    metadata::warn_of_pod_name(pod);
    for image in list_containers(spec).map(|container| container.get("image")) {
        image.ensure(
            image.as_text().trim() == image.as_text(),
            "must not start or end with whitespace",
        );
    }
    if spec.has("schedulingGates") {
        spec.get("nodeName").forbid_when("the pod has scheduling gates");
    }
    volumes::validate_pod_volumes(pod.get("metadata").get_text("name"), spec.get("volumes"));
}

/// Validates a pod template. Each of a StatefulSet's `claim_templates` supplies a volume.
pub(super) fn validate_template<'a>(template: Node<'a>, claim_templates: Option<Node<'a>>) {
    let template_metadata = template.get("metadata");
    metadata::validate_annotation_size(template_metadata.get("annotations"));
    validate_spec(template_metadata, template.get("spec"), claim_templates, false);
}

fn validate_spec<'a>(
    metadata: Node<'a>,
    spec: Node<'a>,
    claim_templates: Option<Node<'a>>,
    is_pod: bool,
) {
    let context = PodContext {
        spec,
        is_pod,
        volumes: NameIndex::new(spec.get("volumes")),
        claim_templates: claim_templates.map(NameIndex::new),
        resource_claims: NameIndex::new(spec.get("resourceClaims")),
    };
    container::validate_containers(&context);
    spec.get("volumes").items().for_each(volumes::validate_volume);
    pod_security::validate_pod_security(spec);
    metadata.with_field("annotations", |annotations| {
        validate_annotations(annotations, spec);
        pod_security::validate_profile_annotations(annotations, spec, is_pod);
    });
    selectors::warn_of_node_labels(spec.get("nodeSelector"));
    spec.with_field("affinity", scheduling::validate_affinity);
    spec.get("tolerations").items().for_each(scheduling::validate_toleration);
    spec.get("topologySpreadConstraints").items().for_each(scheduling::validate_spread_constraint);
    spec.with_field("resources", |pod_resources| {
        resources::validate_pod_resources(pod_resources, spec)
    });
    spec.with_field("overhead", resources::validate_overhead);
    validate_dns(spec);
    spec.with_field("serviceAccount", |alias| {
        if !spec.has("serviceAccountName") {
            alias.check_format(Format::DnsSubdomain);
        }
    });
    spec.with_field("imagePullSecrets", |secrets| {
        for name in secrets.items().map(|secret| secret.get("name")).filter(|name| name.is_empty())
        {
            name.report_warning("is empty", "name a Secret, or remove the item");
        }
    });
}

fn validate_annotations(annotations: Node<'_>, spec: Node<'_>) {
    annotations.for_each_entry(|key, value| match key {
        "controller.kubernetes.io/pod-deletion-cost" if value.is_since(21) => {
            let text = value.as_text();
            let is_valid =
                text.parse::<i32>().is_ok() && (text == "0" || !text.starts_with(['0', '+']));
            value.ensure(is_valid, "must be a 32-bit integer without `+` or leading zeros");
        }
        "kubernetes.io/config.mirror" => {
            value.ensure(spec.has("nodeName"), "requires `spec.nodeName`")
        }
        "scheduler.alpha.kubernetes.io/critical-pod" => {
            value.warn_deprecated(22, "use `priorityClassName`")
        }
        "security.alpha.kubernetes.io/sysctls" | "security.alpha.kubernetes.io/unsafe-sysctls" => {
            value.warn_deprecated(22, "use `securityContext.sysctls`");
        }
        _ => {}
    });
}

fn validate_dns(spec: Node<'_>) {
    let config = spec.get("dnsConfig");
    if spec.get_text("dnsPolicy") == "None" {
        let missing = if config.is_present() { config.get("nameservers") } else { config };
        missing.require_when("`dnsPolicy` is `None`");
    }
    spec.with_field("hostnameOverride", |hostname| {
        for name in
            ["hostNetwork", "setHostnameAsFQDN"].into_iter().filter(|name| spec.is_true(name))
        {
            hostname.forbid_when(format_args!("`{name}` is true"));
        }
    });
    config.with_field("searches", |searches| {
        let byte_count: usize = searches.items().map(|search| search.as_text().len() + 1).sum();
        searches.ensure(
            byte_count <= MAX_DNS_SEARCH_BYTES + 1,
            format_args!("must have at most {MAX_DNS_SEARCH_BYTES} bytes when joined by spaces"),
        );
        searches.items().for_each(validate_search_domain);
    });
}

fn validate_search_domain(search: Node<'_>) {
    let text = search.as_text();
    let domain = text.strip_suffix('.').unwrap_or(text);
    // The relaxed syntax allows `_` at the start of a label and inside it.
    let is_relaxed_domain = || {
        let is_label = |label: &str| {
            is_dns_subdomain(&label.strip_prefix('_').unwrap_or(label).replace('_', "-"))
        };
        text == "." || domain.len() <= 253 && domain.split('.').all(is_label)
    };
    if !(is_dns_subdomain(domain) || search.is_since(32) && is_relaxed_domain()) {
        search.report_error("must be a DNS search domain", Format::DnsSubdomain.get_help());
    }
}
