//! `kubesmith explain`, and the Markdown pages.

use kubesmith_tests::{
    Server, get_case_path, get_repository_root, kubectl, list_files, parse_objects, read,
    read_code_blocks, run,
};
use serde_json::{Value, json};

use crate::{crd, kubesmith};

fn explain_as_text(arguments: &[&str]) -> String {
    kubesmith(&[&["explain"], arguments].concat(), "").assert_exit_code(0)
}

fn explain_as_json(arguments: &[&str]) -> Vec<Value> {
    serde_json::from_str(&explain_as_text(&[&["-o=json"], arguments].concat())).unwrap()
}

fn list_names(arguments: &[&str]) -> Vec<String> {
    explain_as_json(arguments).iter().map(|row| row["name"].as_str().unwrap().to_owned()).collect()
}

fn read_page(path: &str) -> String {
    read(get_repository_root().join("generated/options").join(path))
}

#[test]
fn markdown_of_whole_kind_equals_its_page() {
    let tables = explain_as_text(&["StatefulSet", "-o=markdown"]);
    assert!(tables.len() > 100_000 && read_page("apps/v1/stateful_set.md").ends_with(&tables));
}

#[test]
fn page_orders_sections_and_keeps_essential_sentences() {
    let page = read_page("apps/v1/deployment.md");
    let find_heading =
        |name: &str| page.find(&format!("</a>spec . template . spec . {name}\n")).unwrap();
    assert!(["containers", "init_containers", "affinity", "volumes"].map(find_heading).is_sorted());
    for link in page.split("](#").skip(1).map(|rest| rest.split(')').next().unwrap()) {
        assert_eq!(page.matches(&format!("<a id=\"{link}\">")).count(), 1, "{link}");
    }
    for (name, expected) in [
        ("containers . command", "Not executed within a shell."),
        ("containers . command", "Cannot be updated."),
        ("containers . resize_policy", "Added in 1.27."),
        ("volumes . git_repo", "GitRepo is deprecated. To provision"),
    ] {
        let row = page
            .lines()
            .find(|line| line.starts_with(&format!("| spec . template . spec . {name} |")))
            .unwrap();
        assert!(row.contains(expected), "{row}");
    }
}

/// Returns the path and the example of each built-in page.
fn list_examples() -> Vec<(String, String)> {
    let pages = list_files(get_repository_root().join("generated/options"), ".md");
    let kind_pages = pages.iter().filter(|page| !page.ends_with("README.md"));
    kind_pages
        .map(|page| (page.display().to_string(), read_code_blocks(page, "yaml").remove(0)))
        .collect()
}

#[test]
fn page_examples_are_short_and_valid() {
    let examples = list_examples();
    assert!(examples.len() > 150);
    for (page, example) in &examples {
        assert!(example.lines().count() <= 36, "{page}");
    }
    let stream = Vec::from_iter(examples.into_iter().map(|(_, example)| example)).join("---\n");
    let report: Value =
        serde_json::from_str(&kubesmith(&["validate", "-", "-o=json"], &stream).stdout).unwrap();
    let findings = report["findings"].as_array().unwrap().iter();
    let errors = Vec::from_iter(findings.filter(|finding| finding["severity"] == "error"));
    assert!(errors.is_empty(), "{errors:#?}");
}

#[test]
#[ignore = "needs a server"]
fn server_accepts_page_examples() {
    Server::with_namespace("default");
    let stream =
        Vec::from_iter(list_examples().into_iter().map(|(_, example)| example)).join("---\n");
    let manifests = kubesmith(&["render", "-"], &stream).assert_exit_code(0);
    let output = run(
        &mut kubectl(&["create", "--validate=strict", "--dry-run=server", "-o=name", "-f", "-"]),
        &manifests,
    );
    // The server has neither the removed and future versions, nor the pod that a Binding names.
    // A PodCertificateRequest needs a real key pair.
    let expected_messages = [
        "Warning:",
        "resource mapping not found",
        "ensure CRDs",
        "pods \"web\" not found",
        "valid PKIX-serialized public key",
    ];
    let errors = output
        .stderr
        .lines()
        .filter(|line| !expected_messages.iter().any(|message| line.contains(message)));
    assert_eq!(Vec::from_iter(errors), [""; 0]);
    assert!(output.stdout.lines().count() >= 75, "{}", output.stdout);
}

#[test]
fn example_of_custom_kind_satisfies_constraints() {
    let properties = json!({
        "count": { "type": "integer", "minimum": 5, "multipleOf": 4 },
        "mode": { "type": "string", "enum": ["```", "````"] },
        "names": { "type": "array", "minItems": 2, "items": { "type": "string", "minLength": 9 } },
        "timeout": { "type": "string", "pattern": "^([0-9]{2,}(ms|s))+$" },
        "url": { "type": "string", "format": "uri" },
    });
    let required = Vec::from_iter(properties.as_object().unwrap().keys());
    let definition =
        crd(json!({ "type": "object", "required": required, "properties": properties }))
            .to_string();
    let directory = tempfile::tempdir().unwrap();
    let output = directory.path().to_str().unwrap();
    kubesmith(&["generate", "-", "--emit=options", "--out", output], &definition)
        .assert_exit_code(0);
    let page = read(directory.path().join("options/example_com/v1/thing.md"));
    assert!(page.contains("Constraints: at least 5, a multiple of 4."), "{page}");
    let example = page.split("\n`````").nth(1).unwrap().strip_prefix("yaml\n").unwrap();
    kubesmith_tests::write(directory.path().join("example.yaml"), example);
    kubesmith(
        &["validate", "--strict", "--crds=-", &format!("{output}/example.yaml")],
        &definition,
    )
    .assert_exit_code(0);
}

#[test]
fn path_matches_any_case_and_release_filters_options() {
    assert_eq!(list_names(&["pvcs.spec.Selector.matchLabels"]), ["spec . selector . match_labels"]);
    let has_gates = |release| {
        list_names(&["statefulset.spec.template", "--release", release])
            .iter()
            .any(|name| name.ends_with("scheduling_gates . name"))
    };
    assert_eq!(["1.25", "1.29"].map(has_gates), [false, true]);
    assert!(
        kubesmith(&["explain", "pod.spec.contaners"], "")
            .stderr
            .contains("did you mean `containers`?")
    );
    let kind = &parse_objects(&read(get_case_path("crd/punctuated-fields.cr.yaml")))[0]["kind"];
    let names = list_names(&[
        "--crds=crd/punctuated-fields.yaml",
        &format!("{}.spec", kind.as_str().unwrap()),
    ]);
    for expected in ["spec . log_level", "spec . log . level", "spec . grosse", "spec . star"] {
        assert!(names.contains(&expected.to_owned()), "{names:?}");
    }
}

#[test]
fn short_names_select_kinds() {
    for (name, expected) in [
        ("deploy", "Deployment"),
        ("svc", "Service"),
        ("sts", "StatefulSet"),
        ("hpa", "HorizontalPodAutoscaler"),
    ] {
        assert_eq!(explain_as_json(&[&format!("{name}.metadata.name")])[0]["kind"], expected);
    }
    let mut definition = crd(json!({ "type": "object" }));
    definition["spec"]["names"]["shortNames"] = json!(["th", "service"]);
    for (name, expected) in [("th", "example.com/v1 Thing"), ("service", "v1 Service")] {
        let text =
            kubesmith(&["explain", name, "--crds=-"], &definition.to_string()).assert_exit_code(0);
        assert!(text.starts_with(expected), "{text}");
    }
}

#[test]
fn text_shows_full_description_and_requested_depth() {
    assert!(explain_as_text(&["deployment"]).lines().count() <= 31);
    let text = explain_as_text(&["pod.spec.containers.command"]);
    assert!(
        text.split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .contains("Double $$ are reduced to a single $")
    );
    let find_options = |arguments: &[&str]| {
        let text = explain_as_text(&[&["deployment"], arguments].concat());
        assert!(!text.contains('\u{1b}'));
        assert_eq!(
            text.lines().find(|line| line.chars().count() > 80 && line.trim().contains(' ')),
            None
        );
        ["  spec  dict", "    replicas  int, default 1\n", " image  str"]
            .map(|line| text.contains(line))
    };
    assert_eq!(find_options(&[]), [true, false, false]);
    assert_eq!(find_options(&["--depth=2"]), [true, true, false]);
    assert_eq!(find_options(&["--recursive"]), [true, true, true]);
}

#[test]
fn search_finds_names_before_descriptions() {
    assert_eq!(
        list_names(&["pod.spec.containers", "--search=imagePull"]),
        ["spec . containers . image_pull_policy"]
    );
    assert_eq!(
        list_names(&["pod.spec.containers", "--search=entrypoint ARRAY"]),
        ["spec . containers . command"]
    );
    let names = list_names(&["job", "--search=parallelism"]);
    assert!(names.len() > 1 && names[0] == "spec . parallelism", "{names:?}");
    let text = explain_as_text(&["--search=image_pull_policy"]);
    assert!(
        text.contains("\ndeployment.spec.template.spec.containers.image_pull_policy  str"),
        "{text}"
    );
    assert_eq!(list_names(&["pod", "--search=scheduling_gates", "--release=1.25"]), [""; 0]);
}

#[test]
fn job_has_no_default_restart_policy() {
    let get_default = |path: &str| {
        explain_as_json(&[&format!("{path}.spec.restart_policy")])[0]["default"].take()
    };
    let defaults =
        ["pod", "job.spec.template", "cronjob.spec.job_template.spec.template"].map(get_default);
    assert_eq!(defaults, [json!("Always"), Value::Null, Value::Null]);
}

#[test]
fn json_schema_accepts_documented_names_and_no_typo() {
    let schema: Value = serde_json::from_str(&explain_as_text(&["--json-schema"])).unwrap();
    let validator = jsonschema::validator_for(&schema).unwrap();
    let options = &read_code_blocks("docs/options.md", "yaml")[0];
    for (original, replacement, expected) in [
        ("image:", "image:", true),
        ("image:", "imag:", false),
        ("image_pull_policy: Always", "imagePull_Policy: Always", true),
        ("image_pull_policy: Always", "imagePull_Policy: 1", false),
        ("containers:", "host_PID: true\n        Containers:", true),
        ("containers:", "init_containers:", false),
        ("image:", "=newField:", true),
        ("- metadata:", "- apiVersion: apps/v1\n  metadata:", true),
    ] {
        let document = &parse_objects(&options.replacen(original, replacement, 1))[0];
        assert_eq!(validator.is_valid(document), expected, "{replacement}");
    }
}

#[test]
fn explain_names_release_that_added_or_removed_selection() {
    for (path, release, expected) in [
        ("pod.spec.scheduling_gates", "1.25", "it was added in 1.26"),
        ("podsecuritypolicy", "1.30", "it was removed in 1.25"),
    ] {
        let output = kubesmith(&["explain", path, "--release", release], "");
        assert!(output.code == Some(2) && output.stderr.contains(expected), "{}", output.stderr);
    }
}
