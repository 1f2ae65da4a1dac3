use kubesmith_tests::{kubectl, parse_objects, read_code_blocks, run};
use serde_json::{Value, json};

use crate::kubesmith;

fn render_objects(options: &str) -> Vec<Value> {
    parse_objects(&kubesmith(&["render", "-"], options).assert_exit_code(0))
}

fn get_render_errors(options: &str) -> String {
    let output = kubesmith(&["render", "-"], options);
    let errors = output.stderr.clone();
    assert_eq!(output.assert_exit_code(1), "");
    errors
}

#[test]
fn render_matches_documented_example() {
    let blocks = read_code_blocks("docs/options.md", "yaml");
    assert_eq!(kubesmith(&["render", "-"], &blocks[0]).assert_exit_code(0), blocks[1]);
    assert_eq!(
        kubesmith(&["convert", "--to=options", "-"], &blocks[1]).assert_exit_code(0),
        blocks[0]
    );
}

/// A stored options file must render the same in every later release.
#[test]
fn render_reads_format_1() {
    assert_eq!(
        kubesmith(&["render", "options/format-1.yaml"], "").assert_exit_code(0),
        kubesmith_tests::read(kubesmith_tests::get_case_path("options/format-1.rendered.yaml"))
    );
    assert!(get_render_errors("version: 2\nkube_secrets: []").contains("upgrade kubesmith"));
}

#[test]
fn render_keeps_input_order() {
    let options = r#"{"kube_services": [{"metadata": {"name": "b"}}, {"metadata": {"name": "a"}}], "kube_configmaps": {"metadata": {"name": "c"}}}"#;
    for text in [options, &format!("# not JSON\n{options}")] {
        assert_eq!(
            Vec::from_iter(
                render_objects(text).iter().map(|object| object["metadata"]["name"].clone())
            ),
            ["b", "a", "c"]
        );
    }
    let list: Value =
        serde_json::from_str(&kubesmith(&["render", "-o=json", "-"], options).assert_exit_code(0))
            .unwrap();
    assert_eq!(
        list,
        json!({ "apiVersion": "v1", "kind": "List", "items": render_objects(options) })
    );
}

#[test]
fn api_version_selects_version_or_group() {
    let autoscaler =
        "metadata: {name: a}, spec: {max_replicas: 1, scale_target_ref: {kind: A, name: a}}";
    let both = render_objects(&format!(
        "kube_horizontalpodautoscalers: [{{{autoscaler}}}, {{api_version: autoscaling/v1, {autoscaler}}}]"
    ));
    assert_eq!(
        [&both[0]["apiVersion"], &both[1]["apiVersion"]],
        ["autoscaling/v2", "autoscaling/v1"]
    );
    assert!(
        get_render_errors("kube_events: {metadata: {name: a}}")
            .contains("give the API version: `v1`, `events.k8s.io/v1`")
    );
    let custom = kubesmith(
        &["render", "--crds=crd/multi-version.yaml", "-"],
        &kubesmith(
            &[
                "convert",
                "--to=options",
                "--crds=crd/multi-version.yaml",
                "crd/multi-version.cr.yaml",
            ],
            "",
        )
        .assert_exit_code(0),
    );
    assert_eq!(parse_objects(&custom.assert_exit_code(0))[0]["apiVersion"], "example.com/v2beta1");
}

#[test]
fn render_prints_no_manifest_on_error() {
    let options = "kube_configmaps:\n- metadata: {name: fine}\nkube_pods:\n- metadata: {name: a}\n  spec:\n    host_PID: 1\n    containers:\n    - imag: a\nkube_servcies: {}\n";
    let expected = [
        "error: `spec.host_PID`: expected a boolean, found a number",
        "--> <stdin>:6:15",
        "error: unknown option `spec.containers[0].imag`",
        "--> <stdin>:8:7",
        "= help: did you mean `image`?",
        "error: `spec.containers[0].name`: required field is not set",
        "error: no kind is called \"kube_servcies\"",
        "--> <stdin>:9:1",
        "= help: did you mean `kube_services`?",
    ];
    let errors = get_render_errors(options);
    let mut lines = errors.lines().map(str::trim);
    assert!(expected.iter().all(|expected| lines.any(|line| line == *expected)), "{errors}");
    assert!(
        get_render_errors("kube_secrets: {metadata: {name: a}, data: {a: b}}")
            .contains("`string_data` or `data_base64`")
    );
}

#[test]
fn render_reports_server_rules_as_warnings() {
    let options = "kube_configmaps: {metadata: {name: Not_Valid}}";
    let output = kubesmith(&["render", "-"], options);
    assert!(output.stderr.starts_with("warning: `metadata.name`"), "{}", output.stderr);
    assert!(output.assert_exit_code(0).contains("name: Not_Valid"));
    assert_eq!(kubesmith(&["render", "--strict", "-"], options).assert_exit_code(1), "");
    kubesmith(&["validate", "-"], options).assert_exit_code(1);
}

#[test]
#[ignore = "needs a server"]
fn server_accepts_rendered_stateful_set() {
    let manifests = kubesmith(&["render", "options/format-1.yaml"], "").assert_exit_code(0);
    let created = run(
        &mut kubectl(&["create", "--dry-run=server", "--validate=strict", "-o=name", "-f", "-"]),
        &manifests,
    );
    assert!(created.assert_exit_code(0).starts_with("statefulset.apps/db\n"));
}
