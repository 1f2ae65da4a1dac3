//! The imported schemas, compared with an official document.

use std::process::Command;

use kubesmith_tests::{assert_same, get_corpus_path, get_repository_root, run};
use serde_json::{Value, json};

#[test]
#[ignore = "needs the corpus"]
fn package_import_matches_official_1_36_document() {
    let root = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.arg("--root").arg(root.path()).args(["schemas", "add", "1.36.0"]);
    run(command.arg(get_corpus_path("specs/kubernetes-1.36.0.swagger.json")), "")
        .assert_exit_code(0);
    let [actual, official] = [&get_repository_root(), root.path()].map(|root| {
        let source =
            kubesmith_codegen::Source::read(&root.join("schemas/kubernetes/1.36.json")).unwrap();
        let model = kubesmith_codegen::builtin::model(&[source], &[], &[]).unwrap();
        assert!(model.kinds().count() > 100);
        Value::from_iter(
            model.types.iter().map(|(id, definition)| {
                (id.0.clone(), json!([definition, definition.description]))
            }),
        )
    });
    assert_same(&actual, &official, "1.36");
}
