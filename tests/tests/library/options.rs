use kubesmith::apps::v1::StatefulSet;
use kubesmith::core::v1::{Pod, Secret};
use kubesmith::options::{from_options, rows, to_options};
use kubesmith_tests::{get_repository_root, read};
use serde_json::json;

use crate::{lines, to_json};

#[test]
fn rows_match_markdown_page() {
    let page = read(get_repository_root().join("generated/options/apps/v1/stateful_set.md"));
    let lines_of_rows =
        page.lines().filter(|line| line.starts_with("| ") && !line.starts_with("| Name |"));
    let mut actual =
        lines(lines_of_rows.map(|line| line.split(" | ").take(2).collect::<Vec<_>>().join(" | ")));
    let rows = rows::<StatefulSet>();
    let mut expected =
        lines(rows.iter().map(|row| format!("| {} | {}", row.name(), row.type_name)));
    actual.sort();
    expected.sort();
    assert_eq!(actual, expected);
    assert!(rows.len() > 1100 && rows.is_sorted_by_key(|row| row.path.clone()));
    assert!(!rows.iter().any(|row| row.path.contains(&"status")
        || row.path.contains(&"resource_version")
        || row.path == ["kind"]));

    let row = rows
        .iter()
        .find(|row| row.name() == "spec . template . spec . containers . ports . protocol")
        .unwrap();
    assert_eq!(
        (row.required, row.default, &row.allowed[..]),
        (false, Some("\"TCP\""), &["SCTP", "TCP", "UDP"][..])
    );
}

#[test]
fn rows_of_recursive_type_end_in_reference() {
    let rows = rows::<kubesmith::apiextensions::v1::CustomResourceDefinition>();
    let row =
        rows.iter().find(|row| row.path.ends_with(&["open_api_v3_schema", "properties"])).unwrap();
    assert_eq!(
        row.reference_path.as_deref(),
        Some(&["spec", "versions", "schema", "open_api_v3_schema"][..])
    );
}

#[test]
fn from_options_ignores_case_and_underscores() {
    let options = json!({ "metadata": { "labels": { "myKey": "a" } }, "spec": { "host_PID": true, "security_context": { "selinux_options": {} } } });
    let pod: Pod = from_options(&options).unwrap();
    assert_eq!(
        to_json(&pod)["spec"],
        json!({ "hostPID": true, "securityContext": { "seLinuxOptions": {} } })
    );
    assert_eq!(
        to_options(&pod),
        json!({ "metadata": options["metadata"], "spec": { "host_pid": true, "security_context": { "se_linux_options": {} } } })
    );
}

#[test]
fn from_options_reports_keys_as_written() {
    let problems = |options| lines(from_options::<Pod>(&options).unwrap_err());
    assert_eq!(
        problems(json!({ "spec": { "containers": [{ "imag": "a" }] } })),
        ["spec.containers[0].imag: unknown option; did you mean `image`?"]
    );
    assert_eq!(
        problems(json!({ "spec": { "host_PID": "yes" } })),
        ["spec.host_PID: expected a boolean, found a string"]
    );
    assert_eq!(
        problems(json!({ "spec": { "hostPID": true, "host_pid": false } })),
        ["spec.host_pid: duplicate option; another key selects the same field"]
    );
    let bare = from_options::<Secret>(&json!({ "data": { "a": "b" } })).unwrap_err().to_string();
    assert!(bare.contains("`string_data`") && bare.contains("`data_base64`"));
}
