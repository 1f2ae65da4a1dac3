//! The manual's examples of the generator as a library, in a user's crate.

use kubesmith_tests::{
    TempCrate, cargo, get_case_path, get_repository_root, path_dependency, read, read_code_blocks,
    run, write,
};

use super::assert_contains;

const PROGRAM: &str = r#"
use kubesmith::prelude::*;

fn main() {
    let included = scratch::crds::example_com::v1::Website::builder().name("a").spec(|s| s.admin(|a| a.name("b")));
    let committed = scratch::committed::example_com::v1::Backup::builder().name("c");
    println!("{:?} {:?}", included.build().unwrap(), committed.build().unwrap());

    let order: scratch::crds::shop::Order = serde_json::from_str("{\"bytes\":18446744073709551615}").unwrap();
    assert_eq!(order, scratch::crds::shop::Order::builder().bytes(u64::MAX).build().unwrap());
    assert_eq!(serde_json::to_value(&order).unwrap()["bytes"], u64::MAX);
    assert!(serde_json::from_str::<scratch::crds::shop::Order>("{\"bytes\":-1}").is_err());
}
"#;

#[test]
fn documented_xtask_drift_test_and_build_script_work() {
    let blocks = read_code_blocks("docs/crds.md", "rust");
    let [.., xtask, drift_test, build_script, module] = &blocks[..] else { panic!("{blocks:?}") };
    let codegen = format!("kubesmith-codegen.path = {:?}", get_repository_root().join("codegen"));
    let kubesmith = path_dependency(&["builders"]);
    let user_crate = TempCrate::new(&format!(
        "{kubesmith}\nserde_json = \"1\"\n{codegen}\n[build-dependencies]\n{codegen}"
    ));
    let crds = read(get_case_path("schemas/shared-shape-names.yaml"));
    for (path, text) in [
        ("crds/sites.yaml", &crds),
        ("crds/shop.json", &read(get_case_path("schemas/openapi-oneof-enum.json"))),
        ("src/bin/xtask.rs", xtask),
        ("tests/drift.rs", drift_test),
        ("build.rs", build_script),
        ("src/lib.rs", &format!("#![deny(warnings)]\n{module}")),
    ] {
        write(user_crate.path(path), text);
    }
    assert_contains(&user_crate.cargo(&["run", "--bin", "xtask"]), &[" written, 0 removed"]);
    assert_contains(&user_crate.cargo(&["test", "--test", "drift"]), &["1 passed"]);

    write(user_crate.path("crds/sites.yaml"), crds.replace("owner:", "admin:"));
    let library = read(user_crate.path("src/lib.rs"));
    write(
        user_crate.path("src/lib.rs"),
        library + "#[path = \"crds/mod.rs\"]\npub mod committed;\n",
    );
    write(user_crate.path("src/bin/program.rs"), PROGRAM);
    assert_contains(&user_crate.cargo(&["run", "--bin", "program"]), &["Admin {", "Backup {"]);
    let output = run(&mut cargo(&user_crate.path(""), &["test", "--test", "drift"]), "");
    let report = format!("{}{}", output.stdout, output.stderr);
    assert_contains(&report, &["src/crds are out of date", "changed: ", "1 failed"]);
}
