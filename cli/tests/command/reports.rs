//! The output formats of `kubesmith validate`.

use std::path::PathBuf;

use indoc::indoc;
use kubesmith_tests::{cargo, get_repository_root, read, read_code_blocks, run};
use quick_xml::events::Event;
use serde_json::{Value, json};

use crate::kubesmith;
use crate::workspace::{CONFIG_MAP, INVALID_CONFIG_MAP, Workspace, format_items};

const FORMATS: [&str; 5] = ["text", "json", "sarif", "junit", "github"];

const HELM_OUTPUT: &str = indoc! {"
    ---
    # Source: web/templates/config.yaml
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: web
      namespace: shop
    data:
      port: 8080
"};

/// Has an error, a warning, a syntax error, a valid object and a skipped file.
fn create_mixed_workspace() -> Workspace {
    let removed_kind = "apiVersion: extensions/v1beta1\nkind: Ingress\nmetadata: {name: a}\nspec: {backend: {serviceName: a, servicePort: 80}}";
    Workspace::new(&[
        ("a, <b> & 100%.yaml", &format!("{INVALID_CONFIG_MAP}---\n{CONFIG_MAP}")),
        ("ingress.yaml", removed_kind),
        ("syntax.yaml", "apiVersion: v1\nkind: [\n"),
        ("values.yaml", "replicas: 1"),
    ])
}

#[test]
fn text_report_matches_documented_example() {
    let report = Workspace::new(&[("web.yaml", HELM_OUTPUT)]).run(&["validate", "web.yaml"]);
    assert_eq!(report.assert_exit_code(1), read_code_blocks("docs/validate.md", "text")[0]);
}

#[test]
fn text_report_underlines_the_offending_token() {
    for (line, expected) in [
        ("immutable: 'a: b' # comment", "'a: b'"),
        ("immutable: [1, 2]", "[1, 2]"),
        ("data: {a: é, b: 12, c: d}", "12"),
        ("dta: a\r", "dta"),
    ] {
        let report =
            kubesmith(&["validate", "-"], &format!("{CONFIG_MAP}{line}\n")).assert_exit_code(1);
        let lines = Vec::from_iter(report.lines());
        let index = lines.iter().position(|line| line.contains('^')).unwrap();
        let pairs = lines[index - 1].chars().zip(lines[index].chars());
        let underlined = pairs.filter(|(_, mark)| *mark == '^').map(|(character, _)| character);
        assert_eq!(String::from_iter(underlined), expected);
    }
}

#[test]
fn json_finding_names_object_and_helm_template() {
    let stream = format!("{HELM_OUTPUT}---\n{INVALID_CONFIG_MAP}");
    let report = Workspace::new(&[("web.yaml", &stream)]).validate(&["web.yaml"], 1);
    assert_eq!(
        format_items(&report["findings"], &["kind", "namespace", "name", "source"]),
        ["ConfigMap shop web web/templates/config.yaml", "ConfigMap null web null"]
    );
}

#[test]
fn reports_omit_lines_with_secret_values() {
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {a: hunter2!}}";
    let invalid = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, dta: 1}";
    let inputs = [
        secret.to_owned(),
        secret.replace("Secret", "Secrte"),
        secret.replace("kind: Secret, ", ""),
        format!("{{apiVersion: v1, kind: List, items: [{invalid}, {secret}]}}"),
        format!("{INVALID_CONFIG_MAP}extra: [{secret}]"),
        "kube_secrets: [{metadata: {name: a}, strng_data: {a: hunter2}}]".to_owned(),
        "kube_configmaps:\n- dta: &a hunter2\nkube_secrets:\n- string_data: {a: *a}".to_owned(),
        r#"{"apiVersion": "v1", "kind": "Pod"} {"kind": "Secret", "data": {"a": "hunter2"}}"#
            .to_owned(),
        "apiVersion: v1\nkind: Secret\ndata:\n  a: hunter2: b".to_owned(),
        "apiVersion: v1\nkind: Secret\n---\ndata:\n  a: hunter2: b".to_owned(),
    ];
    for input in inputs {
        let report = kubesmith(&["validate", "-"], &input).assert_exit_code(1);
        let errors = kubesmith(&["render", "-"], &input).stderr;
        assert!(!report.contains("hunter2") && !errors.contains("hunter2"), "{report}{errors}");
    }
}

#[cfg(unix)]
#[test]
fn control_characters_are_escaped_in_every_output() {
    let name = "a\x1b]0;b\x07\u{9b}\r.yaml";
    let manifest = "# Source: \u{202e}\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: \"\\e[2J\\x9b\"}\n\"\\e[2J\": 1\n";
    let skipped_name = format!("skipped{name}");
    let workspace = Workspace::new(&[(name, manifest), (&skipped_name, "a: b")]);
    let (flag, absent) = (format!("--{name}"), format!("absent{name}"));
    let mut commands =
        Vec::from(FORMATS.map(|format| vec!["validate", ".", "--verbose", "-o", format]));
    commands.extend([
        vec!["render", name],
        vec!["convert", "--to=rust", name],
        vec!["validate", &absent],
        vec!["validate", &flag],
        vec!["explain", "--crds", name],
        vec!["generate", &absent, "--out=out"],
    ]);
    for arguments in commands {
        let output = workspace.run(&arguments);
        let text = output.stdout + &output.stderr;
        assert!(
            !text.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'),
            "{text:?}"
        );
        assert!(text.contains("\\u001b"), "{arguments:?}: {text}");
    }
}

#[test]
fn escaping_preserves_rendered_values() {
    let data = json!({ "a": "\u{1b}\u{7f}\u{85}\u{9b}\r\n\u{202e}\\", "b": "x\r\ny\n" });
    let manifest = json!({ "apiVersion": "v1", "kind": "ConfigMap", "metadata": { "name": "a" }, "data": data });
    for format in ["-o=yaml", "-o=json"] {
        let text = kubesmith(&["render", format, "-"], &manifest.to_string()).assert_exit_code(0);
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
        assert_eq!(kubesmith_tests::parse_objects(&text)[0], manifest);
    }
}

/// Reads the schema from the source of serde-sarif, which is a dependency only for this purpose.
fn read_sarif_schema() -> Value {
    let output = run(
        &mut cargo(&get_repository_root(), &["metadata", "--format-version=1", "--locked"]),
        "",
    );
    let metadata: Value = serde_json::from_str(&output.assert_exit_code(0)).unwrap();
    let package =
        metadata["packages"].as_array().unwrap().iter().find(|it| it["name"] == "serde-sarif");
    let manifest_path = PathBuf::from(package.unwrap()["manifest_path"].as_str().unwrap());
    // One pattern of the published schema has a stray bracket, which the regex engine rejects.
    let text = read(manifest_path.with_file_name("src/schema.json"));
    serde_json::from_str(&text.replace("{2}]?$", "{2}$")).unwrap()
}

#[test]
fn sarif_report_matches_its_schema() {
    let output =
        create_mixed_workspace().run(&["validate", ".", "absent", "-o=sarif", "--verbose"]);
    let mut log: Value = serde_json::from_str(&output.assert_exit_code(2)).unwrap();
    let validator =
        jsonschema::options().should_validate_formats(true).build(&read_sarif_schema()).unwrap();
    validator.validate(&log).unwrap();
    let results = &mut log["runs"][0]["results"];
    assert_eq!(
        format_items(results, &["level", "ruleId"]),
        ["error unknown-field", "warning not-in-release", "error syntax"]
    );
    let location = &results[0]["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "a%2C%20%3Cb%3E%20%26%20100%25.yaml");
    assert_eq!(location["region"]["startLine"], 4);
    results[0]["level"] = "fatal".into();
    assert!(!validator.is_valid(&log));
}

#[test]
fn junit_report_has_one_case_per_object() {
    let workspace = create_mixed_workspace();
    for (flag, expected_failure_count) in [("--verbose", 2), ("--strict", 3)] {
        let xml = workspace.run(&["validate", ".", "-o=junit", flag]).assert_exit_code(1);
        let (mut reader, mut tags) = (quick_xml::Reader::from_str(&xml), Vec::new());
        loop {
            match reader.read_event().unwrap() {
                Event::Start(tag) | Event::Empty(tag) => tags.push(tag),
                Event::Eof => break,
                _ => {}
            }
        }
        let count_tags = |name: &str| tags.iter().filter(|tag| tag.name().as_ref() == name).count();
        let counts = ["testsuite", "testcase", "failure", "skipped"].map(count_tags);
        assert_eq!(counts, [4, 5, expected_failure_count, 1]);
        assert!(xml.contains(r#"name="ConfigMap `web`" classname="a, &lt;b&gt; &amp; 100%.yaml""#));
    }
}

#[test]
fn github_report_has_escaped_workflow_commands() {
    let report = create_mixed_workspace().run(&["validate", ".", "-o=github"]).assert_exit_code(1);
    let expected = "::error file=a%2C <b> & 100%25.yaml,line=4,col=1,title=kubesmith unknown-field::\
                    unknown field `dta`%0Anote: in ConfigMap `web`%0Ahelp: did you mean `data`?\n\
                    ::warning file=ingress.yaml,line=1,";
    assert!(report.starts_with(expected), "{report}");
}

#[test]
fn pre_commit_hook_fails_on_an_invalid_manifest() {
    let hooks = read(get_repository_root().join(".pre-commit-hooks.yaml"));
    let hook = &kubesmith_runtime::yaml::from_str::<Value>(&hooks).unwrap()[0];
    let entry = hook["entry"].as_str().unwrap().split(' ').skip(1);
    let hook_arguments = hook["args"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    let arguments = Vec::from_iter(entry.chain(hook_arguments));
    create_mixed_workspace().run(&arguments).assert_exit_code(1);
    Workspace::new(&[("web.yaml", CONFIG_MAP), ("values.yaml", "a: b")])
        .run(&arguments)
        .assert_exit_code(0);
}
