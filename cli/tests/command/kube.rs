//! `generate --kube`, in a user's crate that installs `kubesmith-kube` from `cargo package` output.

use std::path::Path;
use std::process::Command;

use kubesmith_tests::{
    TempCrate, cargo, get_case_path, get_repository_root, list_files, parse_objects, read, run,
    write,
};

use crate::command;
use crate::support::generated_code::list_generated_kinds;

const LIBRARY_PACKAGES: [&str; 5] = [
    "kubesmith-runtime",
    "kubesmith-base",
    "kubesmith-workloads",
    "kubesmith-cluster",
    "kubesmith",
];

/// Accepts only a kube resource that has builders and patches.
const ROUND_TRIP_FUNCTION: &str = r#"
fn round_trip<K>(json: &str)
where
    K: kube::Resource<DynamicType = ()> + serde::Serialize + serde::de::DeserializeOwned,
    K: kubesmith_kube::HasBuilder<Kubesmith: kubesmith::Patchable + From<K::Builder>>,
{
    let value: K = serde_json::from_str(json).unwrap();
    let value = value.edit_with(|builder| builder).unwrap();
    assert!(value.meta().name.is_some());
    println!("{}", serde_json::to_string(&value).unwrap());
}
"#;

/// Packages the libraries into `directory`, and returns the `[patch]` table that selects them.
fn package_libraries(directory: &Path) -> String {
    let mut patch_table = "[patch.crates-io]\n".to_owned();
    for (workspace, names) in [(".", &LIBRARY_PACKAGES[..]), ("kube", &["kubesmith-kube"])] {
        let arguments = ["package", "--allow-dirty", "--no-verify", "--exclude-lockfile"];
        let mut package = cargo(&get_repository_root().join(workspace), &arguments);
        package.arg("--target-dir").arg(directory);
        run(package.args(names.iter().map(|name| format!("--package={name}"))), "")
            .assert_exit_code(0);
        for name in names {
            let stem = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
            let mut tar = Command::new("tar");
            tar.args(["-xmf", &format!("package/{stem}.crate")]).current_dir(directory);
            run(&mut tar, "").assert_exit_code(0);
            patch_table += &format!("{name} = {{ path = {:?} }}\n", directory.join(stem));
        }
    }
    patch_table
}

#[test]
#[ignore = "builds kube"]
fn crd_cases_are_kube_resources_with_the_printed_dependencies() {
    let directory = tempfile::tempdir().unwrap();
    let module = directory.path().join("crds");
    let mut generate = command(&["generate", "crd", "--kube", "--emit=rust", "--out"]);
    let output = run(generate.arg(&module), "").assert_exit_code(0);
    let dependencies =
        Vec::from_iter(output.lines().filter(|line| line.starts_with("  kubesmith")));
    let manifest = format!("{}\n{}", dependencies.join("\n"), package_libraries(directory.path()));
    let temp_crate = TempCrate::with_example_dependencies("operator/controller", &manifest);
    let library =
        format!("#![deny(warnings)]\n#[path = {:?}]\npub mod crds;", module.join("mod.rs"));
    write(temp_crate.path("src/lib.rs"), library);

    let kinds = list_generated_kinds(&[get_case_path("crd")], "crds");
    let files = list_files(get_case_path("crd"), ".cr.yaml");
    let instances = Vec::from_iter(files.iter().flat_map(|path| parse_objects(&read(path))));
    let calls = instances.iter().map(|instance| {
        let [api_version, kind] = ["apiVersion", "kind"].map(|key| instance[key].as_str().unwrap());
        let (_, path) =
            kinds.iter().find(|(key, _)| *key == format!("{api_version} {kind}")).unwrap();
        format!("round_trip::<scratch::{path}>({:?});\n", instance.to_string())
    });
    let program = format!("{ROUND_TRIP_FUNCTION}fn main() {{\n{}}}", String::from_iter(calls));
    write(temp_crate.path("src/main.rs"), program);
    assert_eq!(parse_objects(&temp_crate.cargo(&["run"])), instances);
}
