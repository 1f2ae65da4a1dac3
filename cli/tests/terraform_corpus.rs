//! The Terraform modules on other projects' files.

pub mod support;

use kubesmith_tests::{
    Server, assert_same, get_corpus_path, kubectl, list_files, parse_objects, read,
    read_code_blocks, run, write,
};
use serde_json::{Value, json};

use support::command::command;
use support::configuration::{Configuration, get_object};
use support::sweep::run_sweep;

fn render_lifecycle_modules(revision: u32) -> String {
    let module = |name: &str, source: &str, arguments: &str| {
        let namespace =
            if matches!(name, "class" | "role") { "" } else { r#", namespace = "life""# };
        format!(
            "module \"{name}\" {{\nsource = \"./{source}\"\nmetadata = {{ name = \"life\"{namespace} }}\n{arguments}\n}}\n"
        )
    };
    let pod = format!(
        r#"{{ host_network = false, host_PID = false, node_name = null, tolerations = [], containers = [{{
            name = "a", image = "a:{revision}", args = [], env = [{{ name = "EMPTY", value = "" }}], stdin = false
            resources = {{ limits = {{ cpu = "{revision}000m", memory = "1.5Gi" }}, requests = {{ cpu = 0.5, memory = "12e6" }} }}
        }}] RESTART }}"#
    );
    let workload = format!(
        r#"selector = {{ match_labels = {{ a = "b" }} }}, template = {{ metadata = {{ labels = {{ a = "b" }} }}, spec = {} }}"#,
        pod.replace("RESTART", "")
    );
    [
        module("class", "terraform/scheduling/v1/priority_class", &format!("value = 7\nglobal_default = false\ndescription = \"$${{literal}} {revision}\"")),
        module("map", "terraform/core/v1/config_map", &format!("data = {{ camelKey = \"{revision}\", empty = \"\" }}")),
        module("secret", "terraform/core/v1/secret", &format!("string_data = {{ a = \"hunter{revision}\" }}\ndata_base64 = {{ b = \"YQ==\" }}")),
        module("service", "terraform/core/v1/service", &format!(r#"spec = {{ ports = [{{ name = "a", port = 80, target_port = 8{revision} }}, {{ name = "b", port = 81, target_port = "http" }}] }}"#)),
        module("deployment", "terraform/apps/v1/deployment", &format!("spec = {{ {workload} }}")),
        module("set", "terraform/apps/v1/stateful_set", &format!(r#"spec = {{ service_name = "a", {workload} }}"#)),
        module("cron", "terraform/batch/v1/cron_job", &format!(r#"spec = {{ schedule = "* * * * *", job_template = {{ spec = {{ template = {{ spec = {} }} }} }} }}"#, pod.replace("RESTART", r#", restart_policy = "Never""#))),
        module("role", "terraform/rbac/v1/cluster_role", &format!(r#"rules = [{{ non_resource_urls = ["/v{revision}"], verbs = ["get"] }}]"#)),
        module("certificate", "crds/terraform/cert_manager_io/v1/certificate", &format!(r#"spec = {{ secret_name = "a", dns_names = ["{revision}.example.com"], is_ca = false, issuer_ref = {{ name = "a" }} }}"#)),
    ]
    .concat()
}

#[test]
#[ignore = "needs OpenTofu, a server and the corpus"]
fn modules_create_update_and_destroy_objects() {
    Server::with_namespace("life");
    let crd = get_corpus_path("crds/cert-manager/cert-manager.io_certificates.yaml");
    Server::install_crds(parse_objects(&read(&crd)));
    let configuration = Configuration::new("");
    run(
        command(&["generate", "--emit=terraform", "--out"])
            .arg(configuration.get_path("crds"))
            .arg(crd),
        "",
    )
    .assert_exit_code(0);

    for revision in [1, 2] {
        configuration.set_main(&render_lifecycle_modules(revision));
        let log = configuration.apply_and_plan();
        assert!(
            log.contains(if revision == 1 { "16 added, 0 changed" } else { "0 added, 9 changed" }),
            "{log}"
        );
        assert!(!log.contains("hunter") && !log.contains("aHVudGVy"), "{log}");
        let resources = json!({ "limits": { "cpu": revision.to_string(), "memory": "1536Mi" }, "requests": { "cpu": "500m", "memory": "12e6" } });
        assert_eq!(
            get_object("life", "deployment/life")["spec"]["template"]["spec"]["containers"][0]["resources"],
            resources
        );
        let ports = &get_object("life", "service/life")["spec"]["ports"];
        assert_eq!(
            [&ports[0]["targetPort"], &ports[1]["targetPort"]],
            [&json!(80 + revision), &json!("http")]
        );
    }
    configuration.set_main(&render_lifecycle_modules(2).replace("2000m", "2500m"));
    assert!(
        configuration
            .run_tofu(&["plan", "-detailed-exitcode"])
            .assert_exit_code(2)
            .contains(r#""2" -> "2500m""#)
    );
    let log = configuration.run_tofu(&["destroy", "-auto-approve"]).assert_exit_code(0);
    assert!(log.contains("16 destroyed") && !log.contains("aHVudGVy"), "{log}");
}

#[test]
#[ignore = "needs OpenTofu, a server and the corpus"]
fn options_file_gives_same_objects_as_kubectl() {
    let demo = get_corpus_path("manifests/microservices-demo");
    let mut manifests = list_files(&demo, ".yaml");
    manifests.retain(|path| !path.to_string_lossy().contains("/kubernetes-manifests-"));
    let _servers = ["by-kubectl", "by-tofu"].map(Server::with_namespace);
    let all = Vec::from_iter(manifests.iter().flat_map(|path| parse_objects(&read(path))));
    let render_in_namespace = |namespace: &str| {
        String::from_iter(all.iter().cloned().map(|mut object| {
            object["metadata"]["namespace"] = namespace.into();
            object.to_string()
        }))
    };
    run(&mut kubectl(&["apply", "--server-side", "-f", "-"]), &render_in_namespace("by-kubectl"))
        .assert_exit_code(0);

    // The manual shows the block for one kind, and the others follow its pattern.
    let example = read_code_blocks("docs/terraform.md", "hcl").pop().unwrap();
    let (locals, deployments) = example.split_at(example.find("module ").unwrap());
    let adapt_block = |key: &str, source: &str| {
        deployments.replace("deployments", key).replace("apps/v1/deployment", source)
    };
    let accounts = adapt_block("serviceaccounts", "core/v1/service_account")
        .replace("spec     = each.value.spec", "");
    let configuration = Configuration::new(
        &[
            &example,
            &adapt_block("services", "core/v1/service"),
            &adapt_block("networkpolicies", "networking/v1/network_policy"),
            &accounts,
        ]
        .map(String::as_str)
        .concat(),
    );
    assert!(locals.contains("jsondecode"));
    write(
        configuration.get_path("app.json"),
        run(
            &mut command(&["convert", "--to=options", "--output=json", "-"]),
            &render_in_namespace("by-tofu"),
        )
        .assert_exit_code(0),
    );
    configuration.apply_and_plan();

    for object in &all {
        let resource = format!(
            "{}/{}",
            object["kind"].as_str().unwrap(),
            object["metadata"]["name"].as_str().unwrap()
        );
        let [actual, expected] = ["by-tofu", "by-kubectl"].map(|namespace| {
            let mut stored = get_object(namespace, &resource);
            for allocated in ["/spec/clusterIP", "/spec/clusterIPs", "/spec/ports/0/nodePort"] {
                stored.pointer_mut(allocated).map(Value::take);
            }
            json!([stored["spec"], stored["metadata"]["labels"], stored["metadata"]["annotations"]])
        });
        assert_same(&actual, &expected, resource);
    }
}

#[test]
#[ignore = "needs OpenTofu, a server and the corpus"]
fn converted_manifests_apply_like_server_side_apply() {
    let mut files = list_files(get_corpus_path("manifests"), "");
    files.retain(|file| {
        file.extension().is_some_and(|it| it == "yaml" || it == "yml" || it == "json")
    });
    run_sweep("corpus", files, 30);
}
