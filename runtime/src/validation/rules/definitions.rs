//! Rules of CustomResourceDefinitions and APIServices.

use super::admission::validate_review_versions;
use super::definition_schema::{find_property, validate_root_schema};
use crate::validation::formats::url::Url;
use crate::validation::node::Node;

pub(super) fn validate_api_service(service: Node<'_>) {
    let spec = service.get("spec");
    validate_composed_name(
        service,
        spec.get_text("version"),
        spec.get_text("group"),
        "`spec.version`",
    );
    if spec.get_text("version") != "v1" {
        spec.get("group").require_when("`version` is not `v1`");
    }
    if !spec.has("service") {
        spec.get("caBundle").forbid_when("`service` is not set");
    }
    spec.get("insecureSkipTLSVerify").ensure(
        !spec.is_true("insecureSkipTLSVerify") || spec.has("service") && !spec.has("caBundle"),
        "can be true only with `service` and without `caBundle`",
    );
}

/// The name of `object` is `first`, a dot and `group`.
fn validate_composed_name(object: Node<'_>, first: &str, group: &str, first_path: &str) {
    for name in ["name", "generateName"].map(|name| object.get("metadata").get(name)) {
        let rest = name.as_text().strip_prefix(first).and_then(|rest| rest.strip_prefix('.'));
        name.ensure(
            !name.is_set() || rest == Some(group),
            format_args!("must be {first_path}, a dot and `spec.group`"),
        );
    }
}

pub(super) fn validate_definition(definition: Node<'_>) {
    let spec = definition.get("spec");
    if !spec.is_present() {
        return;
    }
    let (names, group, versions) = (spec.get("names"), spec.get("group"), spec.get("versions"));
    validate_composed_name(
        definition,
        names.get_text("plural"),
        group.as_text(),
        "`spec.names.plural`",
    );
    group.ensure(group.is_empty() || group.as_text().contains('.'), "must contain a dot");
    validate_approval(definition, group.as_text());
    names.get("listKind").ensure(
        !names.has("listKind") || names.get_text("listKind") != names.get_text("kind"),
        "must differ from `kind`",
    );
    names.get("kind").ensure(
        names.has("listKind") || names.get_text("kind").len() + "List".len() <= 63,
        "must have at most 59 characters, because `listKind` defaults to it followed by `List`",
    );
    if spec.is_true("preserveUnknownFields") {
        let help = "use `x-kubernetes-preserve-unknown-fields` in the schema";
        spec.get("preserveUnknownFields").report_error("must not be true", help);
    }
    let storage_count = versions.items().filter(|version| version.is_true("storage")).count();
    versions.ensure(
        versions.is_empty() || storage_count == 1,
        "must have exactly one version with `storage: true`",
    );
    versions.items().for_each(validate_version);
    spec.with_field("conversion", validate_conversion);
}

/// A group of the Kubernetes project needs a record of its API review.
fn validate_approval(definition: Node<'_>, group: &str) {
    let is_in = |domain: &str| {
        group.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    };
    if is_in("k8s.io") || is_in("kubernetes.io") {
        let approval =
            definition.get("metadata").get("annotations").get("api-approved.kubernetes.io");
        let text = approval.as_text();
        let is_url = Url::parse_request_uri(text)
            .is_some_and(|url| !url.scheme.is_empty() && !url.host.is_empty());
        approval.ensure(is_url || text.starts_with("unapproved"), "must be a URL or start with `unapproved` for a group under `k8s.io` or `kubernetes.io`");
    }
}

fn validate_conversion(conversion: Node<'_>) {
    let webhook = conversion.get("webhook");
    for field in ["clientConfig", "conversionReviewVersions"].map(|name| webhook.get(name)) {
        match conversion.get_text("strategy") {
            "Webhook" => field.require_when("`strategy` is `Webhook`"),
            _ => field.forbid_when("`strategy` is not `Webhook`"),
        }
    }
    validate_review_versions(webhook.get("conversionReviewVersions"));
}

fn validate_version(version: Node<'_>) {
    let (schema, subresources) =
        (version.get("schema").get("openAPIV3Schema"), version.get("subresources"));
    if !version.is_true("deprecated") {
        version.get("deprecationWarning").forbid_when("`deprecated` is not true");
    }
    if schema.is_present() {
        validate_root_schema(schema, subresources.has("status"));
    }
    for (name, prefixes) in [
        ("specReplicasPath", &[".spec."][..]),
        ("statusReplicasPath", &[".status."]),
        ("labelSelectorPath", &[".spec.", ".status."]),
    ] {
        let path = subresources.get("scale").get(name);
        if !path.is_empty() && !prefixes.iter().any(|prefix| path.as_text().starts_with(prefix)) {
            path.report_error(format_args!("must start with `{}`", prefixes.join("` or `")), "");
        }
    }
    for path in version.get("selectableFields").items().map(|field| field.get("jsonPath")) {
        let is_scalar = |property: Node<'_>| {
            matches!(property.get_text("type"), "boolean" | "integer" | "string")
        };
        path.ensure(
            !path.as_text().starts_with('.')
                || find_property(schema, path.as_text()).is_some_and(is_scalar)
                    && !path.as_text().starts_with(".metadata."),
            "must be the path of a string, integer or boolean property outside `metadata`",
        );
    }
}
