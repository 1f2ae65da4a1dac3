//! The provider's `computed_fields`: the paths whose stored value may differ from the manifest.

use std::collections::BTreeSet;

use indoc::formatdoc;

use super::Module;
use super::defaults::ServerDefaults;

/// Controllers and admission plugins add entries to these in any kind.
const METADATA_PATHS: [&str; 3] =
    ["metadata.annotations", "metadata.finalizers", "metadata.labels"];

/// The collections that are amended after defaulting, by kind. `[*]` is every index of a list.
#[rustfmt::skip]
const AMENDED_AFTER_DEFAULTING: &[(&[&str], &[&str])] = &[
    // `kubectl rollout restart`.
    (&["DaemonSet", "Deployment", "StatefulSet"], &["spec.template.metadata.annotations"]),
    // The registry's create strategies.
    (&["Job"], &["spec.template.metadata.labels"]),
    (&["Namespace"], &["spec.finalizers"]),
    (&["Service"], &["spec.clusterIPs", "spec.ipFamilies"]),
    (&["Pod"], &["spec.affinity", "spec.resources", "spec.topologySpreadConstraints"]),
    // The admission plugins DefaultTolerationSeconds, RuntimeClass, ServiceAccount and LimitRanger.
    (&["Pod"], &[
        "spec.tolerations", "spec.nodeSelector", "spec.volumes",
        "spec.containers[*].volumeMounts", "spec.initContainers[*].volumeMounts",
        "spec.containers[*].resources.limits", "spec.initContainers[*].resources.limits",
    ]),
    // The admission plugin TaintNodesByCondition, and the node lifecycle controller.
    (&["Node"], &["spec.taints"]),
    // The server accepts these deprecated fields and discards them.
    (&["EndpointSlice"], &["endpoints[*].deprecatedTopology"]),
    (&["Node"], &["spec.configSource"]),
];

/// An update of the `spec` of these kinds changes a revision number in their annotations.
const KINDS_WITH_REVISION_ANNOTATION: [&str; 2] = ["DaemonSet", "Deployment"];

/// Returns the expression for the resource's `manifest` argument.
pub(super) fn select_manifest_local(module: &Module<'_>) -> &'static str {
    match module.is_builtin_kind(&KINDS_WITH_REVISION_ANNOTATION) {
        true => "local.marked_manifest",
        false => "local.manifest",
    }
}

const TOKEN_VOLUME_PRECONDITION: &str = "
    precondition {
      condition     = !local.gets_token_volume
      error_message = local.token_volume_message
    }
";

/// Returns the resource's precondition for an amendment that the provider cannot accept.
pub(super) fn select_precondition(module: &Module<'_>) -> &'static str {
    if module.is_builtin_kind(&["Pod"]) { TOKEN_VOLUME_PRECONDITION } else { "" }
}

pub(super) fn render_locals(module: &Module<'_>, defaults: &ServerDefaults) -> String {
    let rows = AMENDED_AFTER_DEFAULTING.iter().filter(|(kinds, _)| module.is_builtin_kind(kinds));
    let mut paths = BTreeSet::from(METADATA_PATHS);
    paths.extend(rows.flat_map(|(_, paths)| paths.iter()));
    paths.extend(defaults.get_amended_paths(module.id).iter().map(String::as_str));
    let items = String::from_iter(paths.iter().map(|path| format!("    {},\n", expand_path(path))));
    let workaround = match module.is_builtin_kind(&KINDS_WITH_REVISION_ANNOTATION) {
        true => include_str!("revision_marker.tf.in"),
        false if module.is_builtin_kind(&["Pod"]) => include_str!("token_volume.tf.in"),
        false => "",
    };
    formatdoc! {"
        # The server or a controller amends these fields, which the provider would report as a failed
        # apply. It still applies every change that the configuration makes to them.
        locals {{
          computed_fields = flatten([
        {items}    var.computed_fields,
          ])
        }}
        {workaround}"}
}

/// Returns an expression for the concrete paths that match `pattern`, since the provider has no
/// wildcards.
///
/// It selects each field with `for`, because `try` and `lookup` return an unknown value if any
/// descendant is unknown, and the list must be the same in the plan and in the apply.
fn expand_path(pattern: &str) -> String {
    let Some((collections, suffix)) = pattern.rsplit_once("[*]") else {
        return format!("\"{pattern}\"");
    };
    let collections = format!("{collections}[*]").replace("[*]", ".*");
    let segments = Vec::from_iter(collections.split('.'));
    let path = segments.iter().enumerate().map(|(depth, segment)| match *segment {
        "*" => format!("[${{key_{depth}}}]"),
        name if depth == 0 => name.to_owned(),
        name => format!(".{name}"),
    });
    let path = format!("\"{}{suffix}\"", String::from_iter(path));
    segments.iter().enumerate().rfold(path, |body, (depth, segment)| {
        let parent = match depth.checked_sub(1) {
            Some(parent_depth) => format!("value_{parent_depth}"),
            None => "local.manifest".to_owned(),
        };
        let name_filter = match *segment {
            "*" => String::new(),
            name => format!("key_{depth} == \"{name}\" && "),
        };
        format!("[for key_{depth}, value_{depth} in {parent} : {body} if {name_filter}value_{depth} != null]")
    })
}
