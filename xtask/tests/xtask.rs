//! The drift check and the import of schemas.

use std::path::Path;
use std::process::Command;

use kubesmith_codegen::emit::GENERATED_DIRECTORIES;
use kubesmith_tests::{
    CommandOutput, cargo, get_repository_root, list_files, read, read_json, run, write,
};
use serde_json::json;

fn xtask(root: &Path, arguments: &[&str]) -> CommandOutput {
    run(Command::new(env!("CARGO_BIN_EXE_xtask")).arg("--root").arg(root).args(arguments), "")
}

/// A directory with the generator's inputs, as git checks them out on Windows.
fn copy_generator_inputs() -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for file in list_files(get_repository_root().join("schemas"), ".json")
        .into_iter()
        .chain([get_repository_root().join("LICENSE")])
    {
        write(
            root.path().join(file.strip_prefix(get_repository_root()).unwrap()),
            read(&file).replace('\n', "\r\n"),
        );
    }
    root
}

#[test]
fn codegen_check_passes_on_checked_in_files() {
    xtask(&get_repository_root(), &["codegen", "--check"]).assert_exit_code(0);
}

#[test]
fn codegen_check_lists_drift_and_writes_nothing() {
    let root = copy_generator_inputs();
    let path = |path: &str| root.path().join("generated").join(path);
    xtask(root.path(), &["codegen"]).assert_exit_code(0);
    let library = read(path("src/lib.rs"));
    assert_eq!(
        read(path("workloads/src/core/v1/mod.rs")),
        read(get_repository_root().join("generated/workloads/src/core/v1/mod.rs"))
    );

    write(path("src/lib.rs"), library.replace("pub mod release;", "mod release;"));
    write(path("src/kinds.rs"), read(path("src/kinds.rs")).replace('\n', "\r\n"));
    write(path("src/old/mod.rs"), "");
    std::fs::remove_file(path("options/README.md")).unwrap();
    let report = xtask(root.path(), &["codegen", "--check"]).assert_exit_code(1);
    let listed = Vec::from_iter(report.lines().filter(|line| line.contains(": generated/")));
    assert_eq!(
        listed,
        [
            "missing: generated/options/README.md",
            "changed: generated/src/lib.rs",
            "leftover: generated/src/old/mod.rs"
        ]
    );
    assert!(
        report.contains("    +pub mod release;")
            && report.ends_with("Run `cargo xtask codegen`.\n")
    );
    assert!(path("src/old/mod.rs").exists() && !path("options/README.md").exists());

    assert!(
        xtask(root.path(), &["codegen"]).assert_exit_code(0).ends_with("2 written, 1 removed\n")
    );
    assert!(read(path("src/lib.rs")) == library && !path("src/old").exists());

    let schema = root.path().join("schemas/kubernetes/1.37.json");
    write(
        &schema,
        read(&schema)
            .replace("\"io.k8s.api.core.v1.PodSpec\": {", "\"io.k8s.api.core.v1.Gone\": {"),
    );
    let output = xtask(root.path(), &["codegen"]);
    assert!(
        output.stderr.contains(r#"components.schemas["io.k8s.api.core.v1.Pod"].properties.spec: "#)
            && output.stderr.contains("1.37.json:"),
        "{}",
        output.stderr
    );
    assert!(output.code == Some(2) && read(path("src/lib.rs")) == library);
}

#[test]
fn schemas_add_merges_directory_and_upgrades_swagger() {
    let root = tempfile::tempdir().unwrap();
    let kinds = |group: &str| json!({ "type": "object", "x-kubernetes-group-version-kind": [{ "group": group, "version": "v1", "kind": "Shared" }] });
    let swagger = json!({ "swagger": "2.0", "definitions": { "a.v1.A": { "properties": { "b": { "$ref": "#/definitions/a.v1.B", "description": "B." } } } } });
    write(root.path().join("in/a.json"), swagger.to_string());
    for group in ["y", "x"] {
        write(
            root.path().join(format!("in/{group}.yaml")),
            json!({ "openapi": "3.0.0", "components": { "schemas": { "a.v1.B": kinds(group) } } })
                .to_string(),
        );
    }
    xtask(root.path(), &["schemas", "add", "1.40.1", root.path().join("in").to_str().unwrap()])
        .assert_exit_code(0);
    let schemas =
        &read_json(root.path().join("schemas/kubernetes/1.40.json"))["components"]["schemas"];
    assert_eq!(
        schemas["a.v1.A"]["properties"]["b"],
        json!({ "allOf": [{ "$ref": "#/components/schemas/a.v1.B" }], "description": "B." })
    );
    assert_eq!(schemas["a.v1.B"]["x-kubernetes-group-version-kind"].as_array().unwrap().len(), 2);
}

#[cfg(unix)]
#[test]
#[ignore = "needs micromamba and pip"]
fn schemas_verify_reproduces_server_and_package_imports() {
    let root = copy_generator_inputs();
    std::os::unix::fs::symlink(get_repository_root().join("tools"), root.path().join("tools"))
        .unwrap();
    let path = root.path().join("schemas/kubernetes/1.28.json");
    write(&path, read(&path).replace("/resourceclasses", "/resourceklasses"));
    let report =
        xtask(root.path(), &["schemas", "verify", "1.28", "1.34", "1.37"]).assert_exit_code(1);
    assert!(report.contains("changed: schemas/kubernetes/1.28.json"), "{report}");
    assert!(report.ends_with("1.34 matches its origin\n1.37 matches its origin\n"), "{report}");
}

/// Cargo cannot load the root workspace in these states, so the alias must not need it.
#[test]
fn codegen_restores_deleted_and_conflicted_generated_files() {
    let (repository, copy) = (get_repository_root(), tempfile::tempdir().unwrap());
    let root = copy.path();
    let list = run(Command::new("git").arg("ls-files").current_dir(&repository), "");
    let list = list.assert_exit_code(0);
    let is_generated = |path: &&str| {
        GENERATED_DIRECTORIES.iter().any(|directory| Path::new(path).starts_with(directory))
    };
    let existing_files = list.lines().filter(|path| repository.join(path).is_file());
    let (generated_files, source_files): (Vec<_>, Vec<_>) = existing_files.partition(is_generated);
    for path in source_files {
        write(root.join(path), std::fs::read(repository.join(path)).unwrap());
    }
    let alias = read(root.join(".cargo/config.toml"));
    let manifest = alias.split_whitespace().find(|word| word.ends_with("Cargo.toml")).unwrap();
    let assert_only_launcher_loads = || {
        let run_tree = |manifest| {
            run(&mut cargo(root, &["tree", "--locked", "--manifest-path", manifest]), "")
        };
        assert_ne!(run_tree("Cargo.toml").code, Some(0));
        assert!(run_tree(manifest).assert_exit_code(0).contains("kubesmith-codegen"));
    };
    assert_only_launcher_loads();
    for path in ["generated/Cargo.toml", "generated/catalog/Cargo.toml", "kube/Cargo.toml"] {
        write(root.join(path), "<<<<<<< HEAD\n=======\n>>>>>>> main\n");
    }
    assert_only_launcher_loads();

    xtask(root, &["codegen"]).assert_exit_code(0);
    assert!(generated_files.len() > 1000);
    for path in generated_files.into_iter().chain(["kube/Cargo.toml"]) {
        assert!(read(root.join(path)) == read(repository.join(path)), "{path} differs");
    }
}
