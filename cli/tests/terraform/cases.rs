//! The configurations in `tests/cases/terraform`.

use std::time::Duration;

use kubesmith_tests::{Server, get_case_path, kubectl, read, read_code_blocks, run, write};
use serde_json::json;

use crate::support::command::command;
use crate::support::configuration::{Configuration, get_object, lock_cluster_state};

/// Joins cases into one root, in which they share the variable `image`.
fn join_cases(names: &[&str]) -> String {
    let variable = "variable \"image\" { default = \"example.com/app:1\" }\n";
    let cases = names.iter().map(|name| {
        let text = read(get_case_path(&format!("terraform/{name}.tf")));
        text.replace(variable, "").replace("module \"this\"", &format!("module \"{name}\""))
    });
    variable.to_owned() + &String::from_iter(cases)
}

fn set_variable(configuration: &Configuration, name: &str, value: &str) {
    write(configuration.get_path(&format!("{name}.auto.tfvars")), format!("{name} = {value}\n"));
}

/// Removes the `orphan` finalizer, as the garbage collector would. The test server runs none.
fn finalize_deleted_jobs(server: &Server) {
    let url = "/apis/batch/v1/namespaces/default/jobs";
    let list = server.send_expecting_success(http::Request::get(url).body(Vec::new()).unwrap());
    for metadata in list["items"].as_array().unwrap().iter().map(|job| &job["metadata"]) {
        if metadata["deletionTimestamp"].is_string() {
            let request =
                http::Request::patch(format!("{url}/{}", metadata["name"].as_str().unwrap()))
                    .header("Content-Type", "application/merge-patch+json")
                    .body(br#"{"metadata":{"finalizers":null}}"#.to_vec());
            server.send(request.unwrap());
        }
    }
}

#[test]
#[ignore = "needs OpenTofu and a server"]
fn modules_create_and_update_objects_that_the_server_amends() {
    let _lock = lock_cluster_state();
    let configuration = Configuration::new(&join_cases(&[
        "job-image-change",
        "job-template-labels",
        "normalized-by-server",
        "pod-tolerations",
        "rollout-restart",
        "amended-on-update",
    ]));
    configuration.apply_and_plan();
    assert_eq!(
        get_object("default", "lease/tf-lease")["spec"]["renewTime"],
        "2020-01-01T00:00:00.000000Z"
    );
    let names = [
        "job/case-update",
        "pod/case-tolerations",
        "deployment/restart",
        "configmap/frozen",
        "configmap/mutable",
    ];
    let get_uids = || names.map(|name| get_object("default", name)["metadata"]["uid"].clone());
    let original_uids = get_uids();

    run(&mut kubectl(&["rollout", "restart", "deployment/restart", "daemonset/agent"]), "")
        .assert_exit_code(0);
    set_variable(&configuration, "image", "\"example.com/app:2\"");
    set_variable(&configuration, "revision", "2");
    let server = Server::with_namespace("default");
    std::thread::scope(|scope| {
        let apply = scope.spawn(|| configuration.apply_and_plan());
        while !apply.is_finished() {
            finalize_deleted_jobs(&server);
            std::thread::sleep(Duration::from_millis(300));
        }
    });

    let is_replaced =
        Vec::from_iter(get_uids().iter().zip(&original_uids).map(|(new, old)| new != old));
    assert_eq!(is_replaced, [true, false, false, true, false]);
    let get_template = |name| get_object("default", name)["spec"]["template"].take();
    for name in ["job/case-update", "deployment/restart", "daemonset/agent"] {
        assert_eq!(
            get_template(name)["spec"]["containers"][0]["image"],
            "example.com/app:2",
            "{name}"
        );
    }
    let template = get_template("daemonset/agent");
    let annotations = template["metadata"]["annotations"].as_object().unwrap();
    assert_eq!(
        Vec::from_iter(annotations.keys()),
        ["kubectl.kubernetes.io/restartedAt", "revision-2"]
    );
    assert_eq!(template["spec"]["serviceAccountName"], "agent-2");
    let annotations = &get_object("default", "daemonset/agent")["metadata"]["annotations"];
    assert_eq!(*annotations, json!({ "deprecated.daemonset.template.generation": "3" }));
    assert_eq!(get_object("default", "service/agent")["spec"]["ports"][0]["targetPort"], 82);
    let claim = get_object("default", "persistentvolumeclaim/finalized");
    assert!(
        claim["metadata"]["finalizers"]
            .as_array()
            .unwrap()
            .contains(&json!("example.com/revision-2"))
    );
}

#[test]
#[ignore = "needs OpenTofu and a server"]
fn plan_rejects_immutable_change_of_object_with_data() {
    let _lock = lock_cluster_state();
    let configuration = Configuration::new(&join_cases(&["protected"]));
    configuration.apply();
    set_variable(&configuration, "is_changed", "true");
    let plan = configuration.run_tofu(&["plan"]);
    for field in ["metadata.name", "spec.accessModes", "spec.podManagementPolicy, spec.serviceName"]
    {
        let message = format!("Cannot change the immutable field {field}.");
        assert!(
            plan.code == Some(1) && plan.stderr.replace('\n', " ").contains(&message),
            "{}",
            plan.stderr
        );
    }

    let replace = |address| format!("-replace=module.stateful_set.{address}");
    let [manifest, record] =
        ["kubernetes_manifest.this", "terraform_data.immutable_fields"].map(replace);
    configuration
        .run_tofu(&["apply", "-auto-approve", "-target=module.stateful_set", &manifest, &record])
        .assert_exit_code(0);
    assert_eq!(get_object("default", "statefulset/protected")["spec"]["serviceName"], "changed");
}

#[test]
#[ignore = "needs OpenTofu and a server"]
fn plan_reports_invalid_enum_and_quantity_with_paths() {
    let plan = Configuration::new(&join_cases(&["invalid-enum-and-quantity"])).run_tofu(&["plan"]);
    let message = plan.stderr.replace('\n', " ");
    for problem in
        ["image_pull_policy must be one of", "resources.limits[\"memory\"] must be a quantity"]
    {
        let expected = format!("Option spec.template.spec.containers[0].{problem}");
        assert!(plan.code == Some(1) && message.contains(&expected), "{}", plan.stderr);
    }
}

#[test]
#[ignore = "needs OpenTofu and a server"]
fn documented_options_recipe_keeps_octal_mode() {
    let recipe = read_code_blocks("docs/terraform.md", "hcl")
        .into_iter()
        .find(|it| it.contains("jsondecode"));
    let main =
        recipe.unwrap().replace("deployments", "pods").replace("apps/v1/deployment", "core/v1/pod");
    let configuration = Configuration::new(&main);
    let mut command = command(&["convert", "--to", "options", "--output", "json"]);
    let options = run(command.arg(get_case_path("terraform/octal-mode.options.yaml")), "");
    write(configuration.get_path("app.json"), options.assert_exit_code(0));
    configuration.apply();
    assert_eq!(
        get_object("default", "pod/octal")["spec"]["volumes"][0]["secret"]["defaultMode"],
        256
    );
}

#[test]
#[ignore = "needs OpenTofu and a server"]
fn converted_template_syntax_stays_text() {
    let data = json!({
        "inline": "${a} $${b} $$${c} %{if x} %%{y} \"\\ \u{1b}\u{e0001}",
        "script": "#!/bin/sh\n${HOME}/run \\\n\n    %{x} $1 ${b}\n  ${c}\n",
        "terminator": "a\nEOT\n",
        "indented": "  a\n  b\n",
        "crlf": "a\r\nb\r\n",
        "for": "",
    });
    let manifest = json!({ "apiVersion": "v1", "kind": "ConfigMap", "metadata": { "name": "1.text" }, "data": data });
    let calls = run(&mut command(&["convert", "--to=terraform", "-"]), &manifest.to_string());
    let configuration = Configuration::new(&calls.assert_exit_code(0));
    configuration.run_tofu(&["fmt", "-check", "-diff", "main.tf"]).assert_exit_code(0);
    configuration.apply();
    assert_eq!(get_object("default", "configmap/1.text")["data"], data);
}

#[test]
#[ignore = "needs OpenTofu and a server"]
fn plan_rejects_pod_whose_volumes_would_get_token_volume() {
    let server = Server::with_namespace("token");
    for (name, automount) in [("default", json!(null)), ("without-token", json!(false))] {
        let account =
            json!({ "metadata": { "name": name }, "automountServiceAccountToken": automount });
        assert_eq!(server.post("/api/v1/namespaces/token/serviceaccounts", &account).0, 201);
    }
    let configuration = Configuration::new("");
    let volumes = r#"volumes = [{ name = "a", config_map = { name = terraform_data.later.id } }]"#;
    for (options, exit_code, has_message) in [
        (volumes.to_owned(), 1, true),
        (format!("{volumes}, automount_service_account_token = false"), 0, false),
        (format!(r#"{volumes}, service_account_name = "without-token""#), 0, false),
        (format!(r#"{volumes}, service_account_name = "missing""#), 0, true),
        (volumes.replace(r#""a""#, r#""kube-api-access-a""#), 0, false),
        ("volumes = []".to_owned(), 0, false),
    ] {
        configuration.set_main(&format!(
            r#"resource "terraform_data" "later" {{}}
            module "pod" {{
              source   = "./terraform/core/v1/pod"
              metadata = {{ name = "a", namespace = "token" }}
              spec     = {{ containers = [{{ name = "a", image = "a" }}], {options} }}
            }}"#
        ));
        let plan = configuration.run_tofu(&["plan"]);
        let output = plan.stdout + &plan.stderr;
        let actual = (plan.code, output.contains("cannot apply a Pod with volumes"));
        assert_eq!(actual, (Some(exit_code), has_message), "{options}\n{output}");
    }
}
