//! Rules of RBAC, access reviews and certificates.

use super::selectors;
use crate::scalar::ByteString;
use crate::shape::Constraint::{Allowed, NonEmpty};
use crate::shape::Format;
use crate::validation::node::Node;

pub(super) fn validate_role(role: Node<'_>) {
    for rule in role.get("rules").items() {
        if rule.has("nonResourceURLs") {
            for name in ["apiGroups", "resources", "resourceNames"] {
                rule.get(name).forbid_when("`nonResourceURLs` is set");
            }
        } else {
            if !rule.has("apiGroups") {
                rule.get("apiGroups").report_error(
                    "must name at least one API group",
                    "use `[\"\"]` for the core group",
                );
            }
            rule.get("resources").check(&[NonEmpty]);
        }
    }
    role.get("aggregationRule")
        .get("clusterRoleSelectors")
        .items()
        .for_each(selectors::validate_selector);
}

pub(super) fn validate_role_binding(binding: Node<'_>) {
    let is_namespaced =
        binding.get_shape().and_then(|shape| shape.kind).is_some_and(|kind| kind.namespaced);
    for subject in binding.get("subjects").items() {
        let group = subject.get("apiGroup");
        if subject.get_text("kind") != "ServiceAccount" {
            group.check(&[Allowed(&["rbac.authorization.k8s.io"])]);
            continue;
        }
        subject.get("name").check_format(Format::DnsSubdomain);
        group.forbid_when("`kind` is `ServiceAccount`");
        if !is_namespaced {
            subject.get("namespace").require_when("a ClusterRoleBinding names a ServiceAccount");
        }
    }
}

pub(super) fn validate_access_review(review: Node<'_>) {
    let (metadata, attributes) =
        (review.get("metadata"), review.get("spec").get("resourceAttributes"));
    for name in ["annotations", "finalizers", "generateName", "labels", "name", "ownerReferences"] {
        metadata.get(name).forbid_when("the object is an access review");
    }
    let is_local =
        review.get_shape().and_then(|shape| shape.kind).is_some_and(|kind| kind.namespaced);
    if is_local && attributes.is_present() {
        let (namespace, expected) = (attributes.get("namespace"), metadata.get_text("namespace"));
        let is_match =
            namespace.is_set() && (expected.is_empty() || namespace.as_text() == expected);
        namespace.ensure(is_match, "must equal `metadata.namespace`");
    }
    for name in ["fieldSelector", "labelSelector"] {
        attributes.get(name).get("requirements").items().for_each(selectors::validate_requirement);
    }
}

pub(super) fn validate_signing_request(request: Node<'_>) {
    let spec = request.get("spec");
    let signer = spec.get("signerName");
    signer.ensure(
        signer.as_text() != "kubernetes.io/legacy-unknown",
        "must not be the legacy signer",
    );
    let pem = spec.get("request");
    let is_valid = |bytes: &[u8]| {
        bytes.is_empty() || has_pem_block(&String::from_utf8_lossy(bytes), "CERTIFICATE REQUEST")
    };
    pem.ensure(
        pem.as_bytes().is_none_or(|bytes| is_valid(&bytes)),
        "must contain a PEM block of type `CERTIFICATE REQUEST`",
    );
}

pub(super) fn validate_trust_bundle(bundle: Node<'_>) {
    let (spec, name) = (bundle.get("spec"), bundle.get("metadata").get("name"));
    let (prefix, suffix) = name.as_text().rsplit_once(':').unwrap_or(("", name.as_text()));
    if name.is_set() {
        let expected_prefix = spec.get_text("signerName").replace('/', ":");
        name.ensure(
            prefix == expected_prefix,
            "must have the signer name as its prefix, with `:` for `/` and after it",
        );
        name.with_str(suffix).check_format(Format::DnsSubdomain);
    }
    if !spec.get("signerName").is_empty() {
        spec.get("signerName").check_format(Format::SignerName);
    }
    spec.with_field("trustBundle", |pem| {
        pem.ensure(
            has_pem_block(pem.as_text(), "CERTIFICATE"),
            "must contain a PEM block of type `CERTIFICATE`",
        );
    });
}

/// Whether `text` has a PEM block with the label `label` and a body that is base64 or has headers.
fn has_pem_block(text: &str, label: &str) -> bool {
    let block = text.split_once(&format!("-----BEGIN {label}-----"));
    let body = block.and_then(|(_, rest)| rest.split_once(&format!("-----END {label}-----")));
    body.is_some_and(|(body, _)| {
        body.contains(':') || ByteString::from_base64(&body.replace([' ', '\t'], "")).is_some()
    })
}
