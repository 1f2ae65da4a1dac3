//! Rules of a pod's volumes, and of the volume sources that PersistentVolumes share.

use super::support::{NameIndex, SmallSet};
use super::{claims, metadata, selectors};
use crate::shape::Format;
use crate::validation::formats::names::is_dns_subdomain;
use crate::validation::node::Node;

/// The fields of a pod that `fieldRef` can put in a file.
const FILE_FIELD_PATHS: &[&str] = &[
    "metadata.annotations",
    "metadata.labels",
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
];

pub(super) fn validate_volume(volume: Node<'_>) {
    volume.for_each_field(|name, source| match name {
        "downwardAPI" => source.get("items").items().for_each(validate_downward_file),
        "projected" => validate_projections(source.get("sources")),
        "ephemeral" => source.with_field("volumeClaimTemplate", |template| {
            metadata::validate_template_metadata(template.get("metadata"));
            template.with_field("spec", claims::validate_claim_spec);
        }),
        _ => validate_source(name, source, volume.get("name")),
    });
}

/// Whether the volume or PersistentVolume spec `owner` sets a volume source.
pub(super) fn has_source(owner: Node<'_>) -> bool {
    let mut has_source = false;
    owner.for_each_field(|name, field| {
        has_source |= field.get_shape().is_some() && !matches!(name, "claimRef" | "nodeAffinity");
    });
    has_source
}

/// The rules that need the pod's name, or hold only in a Pod.
pub(super) fn validate_pod_volumes(pod_name: &str, volumes: Node<'_>) {
    let volumes_by_name = NameIndex::new(volumes);
    for volume in volumes.items() {
        volume.with_field("image", |image| {
            image.get("reference").require_when("the volume belongs to a Pod");
        });
        volume.get("persistentVolumeClaim").with_field("claimName", |claim_name| {
            let suffix =
                claim_name.as_text().strip_prefix(pod_name).and_then(|rest| rest.strip_prefix('-'));
            let origin =
                suffix.filter(|_| !pod_name.is_empty()).and_then(|name| volumes_by_name.find(name));
            claim_name.ensure(
                !origin.is_some_and(|origin| origin.has("ephemeral")),
                "must not be the claim of an `ephemeral` volume",
            );
        });
    }
}

/// Validates the volume source in the field `name`. `volume_name` is the name of its owner.
pub(super) fn validate_source(name: &str, source: Node<'_>, volume_name: Node<'_>) {
    match name {
        "azureDisk" => {
            let prefix =
                if source.get_text("kind") == "Managed" { "/subscriptions/" } else { "https://" };
            let uri = source.get("diskURI");
            uri.ensure(
                uri.is_empty() || uri.as_text().starts_with(prefix),
                format_args!("must start with `{prefix}` for this `kind`"),
            );
        }
        "fc" if source.has("targetWWNs") => {
            let lun = source.get("lun");
            lun.require_when("`targetWWNs` is set");
            lun.ensure(
                lun.as_i64().is_none_or(|lun| (0..=255).contains(&lun)),
                "must be from 0 to 255",
            );
        }
        "flexVolume" => source.get("options").for_each_entry(|key, option| {
            let domain = format!(".{}", key.split('/').next().unwrap_or_default().to_lowercase());
            let is_reserved = domain.ends_with(".kubernetes.io") || domain.ends_with(".k8s.io");
            option.ensure(!is_reserved, "must not use the domain `kubernetes.io` or `k8s.io`");
        }),
        "flocker" => {
            source
                .get("datasetName")
                .ensure(!source.get_text("datasetName").contains('/'), "must not contain `/`");
        }
        "iscsi" => {
            if source.is_true("chapAuthDiscovery") || source.is_true("chapAuthSession") {
                source.get("secretRef").require_when("CHAP authentication is enabled");
            }
            let portal = source.get("targetPortal");
            portal.ensure(
                !source.has("initiatorName") || volume_name.as_text().len() + portal.as_text().len() < 64,
                "must have at most 63 bytes together with the volume's name when `initiatorName` is set",
            );
        }
        _ => {}
    }
}

fn validate_projections(sources: Node<'_>) {
    let mut paths = SmallSet::new();
    for source in sources.items() {
        let (bundle, certificate) =
            (source.get("clusterTrustBundle"), source.get("podCertificate"));
        source.get("downwardAPI").get("items").items().for_each(validate_downward_file);
        selectors::validate_selector(bundle.get("labelSelector"));
        bundle.with_field("name", |name| {
            let last_part = name.as_text().rsplit(':').next().unwrap_or_default();
            name.ensure(
                is_dns_subdomain(last_part),
                "must be a DNS subdomain after an optional signer prefix",
            );
        });
        let files = ["secret", "configMap", "downwardAPI"]
            .into_iter()
            .flat_map(|name| source.get(name).get("items").items());
        let certificate_paths = ["credentialBundlePath", "keyPath", "certificateChainPath"]
            .map(|name| certificate.get(name));
        for path in files.chain([bundle]).map(|file| file.get("path")).chain(certificate_paths) {
            path.ensure(
                path.is_empty() || paths.insert(path.as_text()),
                "is already a path in this volume",
            );
        }
    }
}

fn validate_downward_file(file: Node<'_>) {
    file.with_field("fieldRef", |selector| validate_field_path(selector, FILE_FIELD_PATHS));
    file.with_field("resourceFieldRef", validate_resource_field);
}

/// The `fieldPath` of `selector` is one of `allowed_paths`, or selects one label or annotation.
pub(super) fn validate_field_path(selector: Node<'_>, allowed_paths: &[&str]) {
    let path = selector.get("fieldPath");
    let text = path.as_text();
    match text.strip_suffix("']").and_then(|rest| rest.split_once("['")) {
        Some(("metadata.labels", key)) => path.with_str(key).check_format(Format::QualifiedName),
        Some(("metadata.annotations", key)) => {
            path.with_str(key).check_format(Format::AnnotationKey)
        }
        _ if text.is_empty() || allowed_paths.contains(&text) => {}
        _ => path.report_error(
            "is not a field that can be selected here",
            format_args!(
                "use one of {}, or `metadata.labels['KEY']` or `metadata.annotations['KEY']`",
                allowed_paths.join(", ")
            ),
        ),
    }
}

pub(super) fn validate_resource_field(selector: Node<'_>) {
    let (resource, divisor) = (selector.get("resource"), selector.get("divisor"));
    let text = resource.as_text();
    let name =
        text.strip_prefix("limits.").or_else(|| text.strip_prefix("requests.")).unwrap_or_default();
    resource.ensure(
        text.is_empty() || matches!(name, "cpu" | "memory" | "ephemeral-storage") || name.starts_with("hugepages-"),
        "must be `limits.` or `requests.` followed by `cpu`, `memory`, `ephemeral-storage` or `hugepages-SIZE`",
    );
    let Some(millis) = divisor.as_millis().filter(|millis| *millis != 0) else { return };
    let is_unit = |base: i128| (0..=6).any(|exponent| millis == 1000 * base.pow(exponent));
    match name {
        "cpu" => divisor.ensure(matches!(millis, 1 | 1000), "must be `1m` or `1` for CPU"),
        _ => divisor
            .ensure(is_unit(1000) || is_unit(1024), "must be 1 or one unit, such as `1k` or `1Mi`"),
    }
}
