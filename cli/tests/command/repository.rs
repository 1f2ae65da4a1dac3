//! `kubesmith validate` on directories, and with schemas among its inputs.

use indoc::indoc;
use kubesmith_tests::{get_case_path, read, read_code_blocks, write};
use serde_json::json;

use crate::workspace::{CONFIG_MAP, INVALID_CONFIG_MAP, Workspace, format_items};
use crate::{crd, kubesmith};

const THING: &str = "apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\nspec: large\n";

#[test]
fn repository_cases_have_expected_exit_codes() {
    for (arguments, expected_code, expected_text) in [
        ("non-manifest-files", 0, "skipped 3 files: 2 not-manifest, 1 kustomization\n1 object in"),
        ("overlay", 0, "skipped 4 files: 2 kustomization, 2 patch\n5 objects in 1 file"),
        ("overlay/prod/replicas.yaml", 1, "`spec.selector`"),
        ("grafana-dashboard.json", 1, "not a manifest"),
        (". --verbose", 1, "grafana-dashboard.json (not-manifest)"),
        ("sops-secret.yaml", 0, "1 object in 1 file: 0 errors, 0 warnings"),
        ("crd-and-instance.yaml", 1, "`spec.size`"),
        ("skip-kind-typo.yaml --skip-unknown-kinds", 1, "did you mean `Deployment`?"),
        ("skip-wrong-group.yaml --skip-unknown-kinds", 1, "`apiVersion: apps/v1`"),
    ] {
        let arguments = format!("validate repository/{arguments}");
        let output = kubesmith(&Vec::from_iter(arguments.split(' ')), "");
        let report = output.assert_exit_code(expected_code);
        assert!(report.contains(expected_text), "{arguments}: {report}");
    }
}

#[test]
fn directory_skips_files_by_reason() {
    let workspace = Workspace::new(&[
        (".git/object.yaml", INVALID_CONFIG_MAP),
        (".gitignore", "build/\n*.local.yaml\n"),
        (".k8s/web.yaml", CONFIG_MAP),
        ("ansible.yaml", "kube_version: v1.30.0\nkube_feature_gates: [A=true]\n"),
        ("build/web.yaml", INVALID_CONFIG_MAP),
        ("chart/Chart.yaml", "apiVersion: v2\nname: web\nversion: 1.0.0\n"),
        ("chart/crds/web.yaml", CONFIG_MAP),
        ("chart/templates/static.yaml", CONFIG_MAP),
        ("chart/templates/web.yaml", &format!("{INVALID_CONFIG_MAP}x: '{{{{ .Values.x }}}}'")),
        ("chart/values.yaml", "apiVersion: apps/v1\nkind: DaemonSet\n"),
        ("comments.json", "{\n  // A comment.\n  \"a\": [1,\n}"),
        ("empty.yaml", ""),
        ("jinja.yaml", "apiVersion: v1\nkind: Pod\nmetadata:\n  name: {{ name }}\n"),
        ("kind.yaml", "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\nnodes: []\n"),
        ("kubeconfig.yaml", "apiVersion: v1\nkind: Config\nclusters: []\n"),
        ("options.yaml", "kube_configmaps:\n- metadata: {name: web}\n"),
        ("version.yaml", "version: 3\n"),
        ("web.local.yaml", INVALID_CONFIG_MAP),
    ]);
    write(workspace.get_path("latin-1.json"), b"{\"title\": \"caf\xe9\"}");
    let report = workspace.validate(&["."], 0);
    let expected = [
        "./ansible.yaml not-manifest",
        "./chart/Chart.yaml helm-chart",
        "./chart/templates/web.yaml helm-chart",
        "./chart/values.yaml helm-chart",
        "./comments.json not-manifest",
        "./empty.yaml not-manifest",
        "./jinja.yaml template",
        "./kind.yaml not-manifest",
        "./kubeconfig.yaml not-manifest",
        "./latin-1.json not-manifest",
        "./version.yaml not-manifest",
        "./build gitignore",
        "./web.local.yaml gitignore",
    ];
    assert_eq!(format_items(&report["skipped"], &["file", "reason"]), expected);
    assert_eq!(report["summary"]["checked"], 4);
    for file in ["ansible.yaml", "chart/templates/web.yaml", "jinja.yaml", "web.local.yaml"] {
        workspace.validate(&[file, "--exclude=*.yaml"], 1);
    }
}

#[test]
fn directory_reports_malformed_manifests() {
    for text in [
        "apiversion: v1\nkind: ConfigMap\nmetadata: {name: a}\n",
        "apiVersion: v1\nmetadata: {name: a}\n",
        "apiVersion: v1\nkind: ConfigMap\n",
        "apiVersion: v1\nkind: ConfigMap\ndata:\n  a: '{{ b }}'\n\n  c: d\nmetadata: {name: a\n",
        "kube_confgmaps:\n- metadata: {name: a}\n",
        &format!("{CONFIG_MAP}---\ndata: {{a: b}}\n"),
    ] {
        let report =
            Workspace::new(&[("web.yaml", text)]).validate(&[".", "--skip-unknown-kinds"], 1);
        assert_eq!(report["skipped"], json!([]), "{text}");
    }
}

#[test]
fn kustomize_patches_are_skipped_in_every_form() {
    let kustomization = indoc! {"
        resources: [web.yaml]
        patches: [{path: patches/a.yaml}, {path: web.yaml}]
        patchesStrategicMerge: [patches/b.yaml]
        transformers: [transformer.yaml]
    "};
    let transformer =
        "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: a}\npath: c.yaml";
    let workspace = Workspace::new(&[
        ("kustomization.yml", kustomization),
        ("transformer.yaml", transformer),
        ("web.yaml", CONFIG_MAP),
        ("patches/a.yaml", INVALID_CONFIG_MAP),
        ("patches/b.yaml", INVALID_CONFIG_MAP),
        ("c.yaml", INVALID_CONFIG_MAP),
        ("delete.yaml", &format!("{CONFIG_MAP}$patch: delete\n")),
    ]);
    let summary = &workspace.validate(&["."], 0)["summary"];
    assert_eq!(summary["skipped_files"], json!({ "kustomization": 2, "patch": 4 }));
    assert_eq!(summary["checked"], 1);
    assert_eq!(workspace.validate(&["patches"], 2)["summary"]["skipped_files"]["patch"], 2);
}

#[test]
fn namespace_that_kustomize_renames_is_not_checked() {
    for (setting, expected_code) in [("namespace: web", 0), ("", 1)] {
        let workspace = Workspace::new(&[
            ("namespace.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: _}}"),
            ("kustomization.yaml", &format!("resources: [namespace.yaml]\n{setting}")),
        ]);
        workspace.validate(&["."], expected_code);
    }
}

#[test]
fn fields_that_kustomize_sets_are_not_checked() {
    let base = indoc! {"
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          template:
            spec:
              containers: [{name: web, image: nginx}]
    "};
    let patch = "[{op: add, path: /spec/selector, value: {matchLabels: {app: web}}}, {op: add, path: /spec/template/metadata, value: {labels: {app: web}}}]";
    for (transformer, expected_code) in [
        ("commonLabels: {app: web}".to_owned(), 0),
        (format!("patches: [{{target: {{kind: Deployment}}, patch: '{patch}'}}]"), 0),
        (format!("patches: [{{target: {{kind: StatefulSet}}, patch: '{patch}'}}]"), 1),
        ("namespace: web".to_owned(), 1),
    ] {
        let workspace = Workspace::new(&[
            ("base/web.yaml", base),
            ("base/kustomization.yaml", "resources: [web.yaml]"),
            ("prod/kustomization.yaml", &format!("resources: [../base]\n{transformer}")),
        ]);
        let findings = &workspace.validate(&["."], expected_code)["findings"];
        assert!(format_items(findings, &["path"]).contains(&"spec.selector".to_owned()));
    }
}

#[test]
fn patches_replace_placeholders_but_do_not_hide_other_errors() {
    let quota =
        "{apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {hard: {cpu: VALUE}}}";
    let kustomization = "{resources: [quota.yaml], patches: [{path: large.yaml}]}";
    for (value, expected_code) in [("FROM_OVERLAY", 0), ("2 cores", 1)] {
        let workspace = Workspace::new(&[
            ("kustomization.yaml", kustomization),
            ("quota.yaml", &quota.replace("VALUE", value)),
            ("large.yaml", &quota.replace("VALUE", "2")),
        ]);
        workspace.validate(&["."], expected_code);
    }
}

#[test]
fn unlisted_patch_is_skipped_only_if_incomplete() {
    let report = Workspace::new(&[
        ("kustomization.yaml", "resources: []"),
        ("patches/a.yaml", &read(get_case_path("repository/overlay/prod/replicas.yaml"))),
        ("patches/b.yaml", INVALID_CONFIG_MAP),
    ])
    .validate(&["patches"], 1);
    assert_eq!(format_items(&report["skipped"], &["file", "reason"]), ["patches/a.yaml patch"]);
}

#[test]
fn variables_are_not_checked_in_directories() {
    let quota = "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: a}\nspec:\n  hard:\n    cpu: ${CPU}\n";
    let workspace = Workspace::new(&[("quota.yaml", quota)]);
    let findings = &workspace.validate(&["."], 0)["findings"];
    assert_eq!(format_items(findings, &["severity", "code"]), ["not checked unrendered"]);
    workspace.validate(&["quota.yaml"], 1);
}

#[test]
fn sops_file_is_checked_except_for_encrypted_values() {
    let secret = read(get_case_path("repository/sops-secret.yaml"));
    let ciphertext = "ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]";
    let workspace = Workspace::new(&[
        ("a.yaml", &secret.replace("\ndata:", "\ndta:")),
        ("b.yaml", &secret.replace("\ndata:", "\ndata:\n  plain: '!'")),
        ("c.yaml", &secret.replace("Secret", ciphertext)),
    ]);
    let report = workspace.validate(&["."], 1);
    assert_eq!(format_items(&report["findings"], &["path"]), ["dta", "data.plain"]);
    assert_eq!(format_items(&report["skipped"], &["file", "reason"]), ["./c.yaml encrypted"]);
    kubesmith(&["render", "-"], &secret).assert_exit_code(1);
}

#[test]
fn exclude_and_skip_kind_select_files_and_objects() {
    let workspace = Workspace::new(&[
        ("apps/a/test/web.yaml", INVALID_CONFIG_MAP),
        ("apps/b.yaml", CONFIG_MAP),
    ]);
    for pattern in ["test", "test/", "web.*", "apps/a", "./apps/a", "a/test/*.yaml", "**/test/**"] {
        let report = workspace.validate(&["apps", "--exclude", pattern], 0);
        assert_eq!(report["summary"]["skipped_files"], json!({ "excluded": 1 }), "{pattern}");
    }
    workspace.validate(&["apps", "--exclude=/test"], 1);
    workspace.run(&["validate", "apps", "--exclude=[a"]).assert_exit_code(2);
    for kind in ["ConfigMap", "v1/ConfigMap", "Secret,configmap"] {
        let report = workspace.validate(&["apps", "--skip-kind", kind], 2);
        assert_eq!(report["summary"]["skipped_objects"], json!({ "skip-kind": 2 }), "{kind}");
    }
    workspace.validate(&["apps", "--skip-kind=ConfigMap", "--allow-empty"], 0);
    workspace.validate(&["apps", "--skip-kind=apps/ConfigMap"], 1);
}

#[test]
fn documented_config_applies_from_a_subdirectory() {
    let config = &read_code_blocks("docs/validate.md", "toml")[0];
    let pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers: [{name: a, image: a}]\n  resources: {}\n";
    let workspace = Workspace::new(&[
        ("kubesmith.toml", config),
        ("crds/thing.json", &crd(json!({ "type": "integer" })).to_string()),
        ("apps/testdata/web.yaml", INVALID_CONFIG_MAP),
        ("apps/pod.yaml", pod),
        (
            "apps/sealed.yaml",
            "{apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {}}",
        ),
        ("apps/thing.yaml", THING),
    ]);
    let mut command = crate::command(&["validate", "-o=json", "."]);
    let output = kubesmith_tests::run(command.current_dir(workspace.get_path("apps")), "");
    let report: serde_json::Value = serde_json::from_str(&output.assert_exit_code(1)).unwrap();
    assert_eq!(format_items(&report["findings"], &["code"]), ["not-in-release", "invalid-value"]);
    assert_eq!(format_items(&report["skipped"], &["reason"]), ["skip-kind", "excluded"]);
    workspace.validate(&["apps/pod.yaml", "--release=1.34"], 0);
}

#[test]
fn config_rejects_unknown_keys_and_wrong_types() {
    for (config, expected) in
        [("\nexlude = []", "unknown field `exlude`"), ("\nrelease = 1.30", "expected a string")]
    {
        let output = Workspace::new(&[("kubesmith.toml", config)]).run(&["validate", "."]);
        assert!(output.stderr.contains(expected) && output.stderr.contains("kubesmith.toml:2"));
        output.assert_exit_code(2);
    }
}

#[test]
fn input_crds_apply_in_any_order() {
    let integer_crd = crd(json!({ "type": "integer" })).to_string();
    let workspace = Workspace::new(&[("a.yaml", THING), ("b.json", &integer_crd)]);
    let findings = &workspace.validate(&[".", "--skip-unknown-kinds"], 1)["findings"];
    assert_eq!(format_items(findings, &["kind", "path"]), ["Thing spec"]);
    let stream = format!("{THING}---\n{integer_crd}");
    for arguments in [&["validate", "-"][..], &["validate", "-", "--crds", "-"]] {
        assert!(kubesmith(arguments, &stream).assert_exit_code(1).contains("`spec`: expected"));
    }
    write(workspace.get_path("c.json"), crd(json!({ "type": "string" })).to_string());
    workspace.validate(&["."], 0);
    workspace.validate(&[".", "--crds=b.json"], 1);
}

#[test]
fn catalog_schemas_validate_custom_kinds() {
    let arguments = ["validate", "--crds=repository/catalog", "-"];
    let site = "apiVersion: example.com/v1\nkind: Site\nmetadata: {name: blog}\nspec: {size: 3}";
    kubesmith(&arguments, site).assert_exit_code(0);
    assert!(
        kubesmith(&arguments, &site.replace('3', "large"))
            .assert_exit_code(1)
            .contains("`spec.size`")
    );
    assert!(
        kubesmith(&["explain", "site", "--recursive", arguments[1]], "")
            .assert_exit_code(0)
            .contains("size")
    );
    for path in ["repository/overlay", "repository/grafana-dashboard.json"] {
        let output = kubesmith(&[&arguments[..], &["--crds", path]].concat(), site);
        assert!(output.stderr.contains("found no CRD") && output.stderr.contains(path));
        output.assert_exit_code(2);
    }
}

#[test]
fn skip_unknown_kinds_reports_mistakes_in_builtin_groups() {
    for (api_version, kind, expected_code) in [
        ("apps/v2", "Deployment", 1),
        ("apps", "Deployment", 1),
        ("app/v1", "Deployment", 1),
        ("networking.k8s.io/v1", "Ingres", 1),
        ("v1", "configmap", 1),
        ("serving.knative.dev/v1", "Service", 0),
        ("snapshot.storage.k8s.io/v1", "VolumeSnapshot", 0),
        ("skaffold/v4beta6", "Config", 0),
    ] {
        let manifest =
            format!("{{apiVersion: {api_version}, kind: {kind}, metadata: {{name: a}}}}");
        kubesmith(&["validate", "--skip-unknown-kinds", "--allow-empty", "-"], &manifest)
            .assert_exit_code(expected_code);
    }
}

#[cfg(unix)]
#[test]
fn dangling_link_fails_after_other_files_are_checked() {
    let workspace = Workspace::new(&[("web.yaml", CONFIG_MAP)]);
    std::os::unix::fs::symlink("absent", workspace.get_path("link.yaml")).unwrap();
    let report = workspace.validate(&["."], 2);
    assert_eq!((&report["valid"], &report["summary"]["checked"]), (&json!(false), &json!(1)));
    workspace.validate(&[".", "--exclude=link.yaml"], 0);
}

#[test]
fn parallel_validation_keeps_input_order() {
    let stream = format!("{INVALID_CONFIG_MAP}---\n").repeat(40);
    let names = Vec::from_iter((0..70).map(|index| format!("{index:02}.yaml")));
    let files = Vec::from_iter(names.iter().map(|name| (name.as_str(), stream.as_str())));
    let findings = &Workspace::new(&files).validate(&["."], 1)["findings"];
    let expected = names
        .iter()
        .flat_map(|name| (0..40).map(move |index| format!("./{name} {}", index * 5 + 4)));
    assert_eq!(format_items(findings, &["file", "line"]), Vec::from_iter(expected));
}
