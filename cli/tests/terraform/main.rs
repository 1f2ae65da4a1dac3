//! The Terraform modules, run by OpenTofu against kube-apiserver.

mod cases;
#[path = "../support/mod.rs"]
pub mod support;

use std::process::Command;

use kubesmith_tests::{
    get_case_path, get_repository_root, kubectl, list_files, parse_objects, read, read_code_blocks,
    run, write,
};
use serde_json::json;

use support::command::command;
use support::configuration::{Configuration, lock_cluster_state};
use support::sweep::run_sweep;

/// The example of every module's page under a directory, with the page.
fn read_examples(directory: &std::path::Path) -> Vec<(String, String)> {
    let pages = list_files(directory, "README.md")
        .into_iter()
        .filter(|page| page.parent() != Some(directory));
    let named = pages.enumerate().map(|(number, page)| {
        (
            read_code_blocks(&page, "hcl")[1].replacen("\" {", &format!("_{number}\" {{"), 1),
            read(page),
        )
    });
    named.collect()
}

fn check_style(configuration: &Configuration) {
    run(
        Command::new("tofu")
            .args(["fmt", "-check", "-diff", "-recursive"])
            .arg(configuration.get_path("terraform/")),
        "",
    )
    .assert_exit_code(0);
    run(
        Command::new("tflint").arg("--recursive").current_dir(configuration.get_path("terraform/")),
        "",
    )
    .assert_exit_code(0);
    configuration.run_tofu(&["validate"]).assert_exit_code(0);
}

#[test]
#[ignore = "needs OpenTofu, tflint and a server"]
fn builtin_modules_are_valid_and_examples_apply() {
    let _lock = lock_cluster_state();
    let examples = read_examples(&get_repository_root().join("generated/terraform"));
    let configuration = Configuration::new(&String::from_iter(
        examples.iter().map(|(example, _)| example.as_str()),
    ));
    check_style(&configuration);
    assert_eq!(
        run(Command::new("tofu").args(["fmt", "-"]), &read(configuration.get_path("main.tf")))
            .assert_exit_code(0),
        read(configuration.get_path("main.tf"))
    );

    let resources = run(&mut kubectl(&["api-resources", "--no-headers"]), "").assert_exit_code(0);
    let is_served = |page: &str| {
        resources.lines().any(|line| match Vec::from_iter(line.split_whitespace())[..] {
            [.., api_version, _, kind] => page.contains(&format!("one {kind} of `{api_version}`")),
            _ => false,
        })
    };
    let served = Vec::from_iter(
        examples.iter().filter(|(_, page)| is_served(page)).map(|(example, _)| example),
    );
    assert!(served.len() > 50, "{}", served.len());
    configuration.set_main(&String::from_iter(served.into_iter().map(String::as_str)));
    configuration.apply_and_plan();
}

#[test]
#[ignore = "needs OpenTofu and tflint"]
fn crd_modules_are_valid() {
    let configuration = Configuration::without_modules();
    run(
        command(&["generate", "--emit=terraform", "--out"])
            .arg(configuration.get_path(""))
            .arg(get_case_path("crd")),
        "",
    )
    .assert_exit_code(0);
    configuration.set_main(&String::from_iter(
        read_examples(&configuration.get_path("terraform")).into_iter().map(|(example, _)| example),
    ));
    check_style(&configuration);
}

#[test]
#[ignore = "needs OpenTofu and a server"]
fn plan_reports_invalid_options_despite_unknown_value() {
    let pod = |container: &str| {
        let spec =
            format!("{{ containers = [{{ image = terraform_data.later.output, {container} }}] }}");
        format!(
            "resource \"terraform_data\" \"later\" {{\ninput = \"a:1\"\n}}\nmodule \"pod\" {{\nsource = \"./terraform/core/v1/pod\"\nmetadata = {{ name = \"unknowns\" }}\nspec = {spec}\n}}\n"
        )
    };
    let configuration = Configuration::new(&pod(
        r#"securty_context = {}, image_pull_policy = "always", ports = { container_port = 1 }, args = [sensitive("x")]"#,
    ));
    let plan = configuration.run_tofu(&["plan"]);
    for problem in [
        "Unknown option spec.containers[0].securty_context.",
        "Option spec.containers[0].image_pull_policy must be one of",
        "Missing option spec.containers[0].name.",
        "Option spec.containers[0].ports must be a list.",
    ] {
        assert!(
            plan.code == Some(1) && plan.stderr.contains(problem),
            "{problem}\n{}",
            plan.stderr
        );
    }
    configuration.set_main(&pod(r#"name = "a", resources = { limits = { cpu = terraform_data.later.id == "" ? "1" : "2000m" } }"#));
    configuration.apply_and_plan();
}

#[test]
#[ignore = "needs OpenTofu"]
fn quantities_are_canonicalized_as_in_rust() {
    let inputs = [
        "0",
        "-0.0",
        "1000m",
        ".5",
        "1024Mi",
        "1.2Gi",
        "0.5Ki",
        "1023.5Ki",
        "0.0001Ki",
        "7Ei",
        "12e6",
        "1.5e3",
        "15e-4",
        "1000000",
        "999999999999999999",
        "-1.5G",
        "100n",
        "0.1n",
        "1.1",
    ];
    let volumes = Vec::from_iter(
        inputs.map(|size| json!({ "name": "a", "empty_dir": { "size_limit": size } })),
    );
    let variables =
        json!({ "metadata": { "name": "a" }, "spec": { "containers": [], "volumes": volumes } });
    let configuration = Configuration::without_modules();
    for file in ["conversion.tf", "schema.tf", "variables.tf"] {
        write(
            configuration.get_path(file),
            read(get_repository_root().join("generated/terraform/core/v1/pod").join(file)),
        );
    }
    write(configuration.get_path("terraform.tfvars.json"), variables.to_string());
    configuration.set_main(
        "output \"sizes\" {\nvalue = local.manifest.spec.volumes[*].emptyDir.sizeLimit\n}",
    );
    configuration.run_tofu(&["apply", "-auto-approve"]).assert_exit_code(0);
    let expected =
        inputs.map(|text| text.parse::<kubesmith_runtime::Amount>().unwrap().to_string());
    assert_eq!(
        parse_objects(&configuration.run_tofu(&["output", "-json", "sizes"]).assert_exit_code(0))
            [0],
        json!(expected)
    );
}

#[test]
#[ignore = "needs OpenTofu and a server"]
fn converted_seeds_apply_like_server_side_apply() {
    run_sweep("seed", list_files(get_case_path("seeds"), ".yaml"), 9);
}
