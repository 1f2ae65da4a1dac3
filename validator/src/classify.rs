//! Recognizes what a directory contains besides complete objects.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde_json::Value;

use crate::options_file::is_options_file;
use crate::registry::KindRegistry;
use crate::report::SkipReason;

/// Returns whether a document is meant as a manifest or an options file, valid or not.
pub(crate) fn resembles_manifest(registry: &KindRegistry, document: &Value) -> bool {
    if is_options_file(document) {
        // Ansible variables such as `kube_version` have the same prefix.
        let has_metadata = |value: &Value| value.get("metadata").is_some();
        return document.as_object().into_iter().flatten().any(|(key, value)| {
            let is_collection = value.is_array() || value.is_object();
            key.starts_with("kube_") && (has_metadata(value) || has_metadata(&value[0]))
                || is_collection && registry.find_by_key(key, None).is_ok()
        });
    }
    match (document["apiVersion"].as_str(), document["kind"].as_str()) {
        // A kubeconfig.
        (Some("v1"), Some("Config")) => false,
        // The configuration files of kubeadm, kind and Talos have type keys, but no metadata.
        (Some(api_version), Some(kind)) => {
            ["metadata", "items"].iter().any(|key| document.get(key).is_some())
                || registry.is_builtin_type(api_version, kind)
                || registry.find_by_type(api_version, kind).is_ok()
        }
        _ => {
            ["apiVersion", "kind"].iter().any(|key| document.get(key).is_some())
                && ["metadata", "spec"].iter().any(|key| document[key].is_object())
        }
    }
}

/// Returns why an object is an instruction for Kustomize, which no cluster receives.
pub(crate) fn classify_object(object: &Value) -> Option<SkipReason> {
    let is_local = object["metadata"]["annotations"]["config.kubernetes.io/local-config"] == "true";
    if is_local || has_kustomize_version(object) {
        return Some(SkipReason::Kustomization);
    }
    object.get("$patch").map(|_| SkipReason::Patch)
}

pub(crate) fn has_kustomize_version(object: &Value) -> bool {
    let api_version = object["apiVersion"].as_str().unwrap_or_default();
    api_version == "builtin" || api_version.starts_with("kustomize.config.k8s.io/")
}

/// Returns whether text that cannot be parsed has the top-level keys of a manifest or options file.
pub(crate) fn resembles_manifest_text(text: &str) -> bool {
    let has_line = |prefix: &str| text.lines().any(|line| line.starts_with(prefix));
    let has_key =
        |key: &str| text.contains(&format!("{key}:")) || text.contains(&format!("\"{key}\""));
    has_key("apiVersion") && has_key("kind")
        || (has_line("apiVersion")
            || has_line("kind")
            || has_line("kube_")
            || text.contains("\"kube_"))
            && has_key("metadata")
}

/// Returns whether the syntax error at `error_line`, counted from 1, is due to a template action.
/// The parser fails on the line of the action or on the next one.
pub(crate) fn is_template_error(text: &str, error_line: usize) -> bool {
    let starts_with_action = |text: &str| {
        ["{{", "{%", "<%"]
            .iter()
            .any(|action| text.trim_start_matches([' ', '-']).starts_with(action))
    };
    let has_action = |line: &str| {
        starts_with_action(line)
            || line.split_once(": ").is_some_and(|(_, it)| starts_with_action(it))
    };
    text.lines().skip(error_line.saturating_sub(2)).take(error_line.min(2)).any(has_action)
}

/// Returns whether `file` is the metadata, the values or a template of a Helm chart. A file in
/// `templates` without an action is a complete manifest, and so is one in `crds`.
pub(crate) fn is_helm_file(file: &Path, text: &str) -> bool {
    let is_chart = |directory: &Path| directory.join("Chart.yaml").is_file();
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    if name == "Chart.yaml" || name.contains("values") && file.parent().is_some_and(is_chart) {
        return !text.lines().any(|line| line.starts_with("metadata:"));
    }
    let is_templates = |directory: &Path| {
        directory.ends_with("templates") && directory.parent().is_some_and(is_chart)
    };
    text.contains("{{")
        && std::path::absolute(file).is_ok_and(|it| it.ancestors().any(is_templates))
}

/// Returns whether `file`, which could not be read as text, has bytes that resemble no manifest.
pub(crate) fn is_other_data(file: &Path) -> bool {
    const PREFIX_BYTES: u64 = 1 << 20;
    let mut bytes = Vec::new();
    let result = File::open(file).and_then(|file| file.take(PREFIX_BYTES).read_to_end(&mut bytes));
    // This turns ASCII in UTF-16 and UTF-32 into ASCII.
    bytes.retain(|byte| *byte != 0);
    result.is_ok() && !resembles_manifest_text(&String::from_utf8_lossy(&bytes))
}
