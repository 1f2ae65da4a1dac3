//! The command on other projects' files.

mod agreement;
#[path = "../support/mod.rs"]
pub mod support;

use kubesmith_tests::{
    Server, TempCrate, get_corpus_path, kubectl, parse_objects, read, run, write,
};

use support::generated_code::generate;

#[test]
#[ignore = "needs a server and the corpus"]
fn generated_certificate_applies_through_kube() {
    let crd = get_corpus_path("crds/cert-manager/cert-manager.io_certificates.yaml");
    Server::install_crds(parse_objects(&read(&crd)));
    let temp_crate = TempCrate::with_compat_crate();
    generate(&temp_crate, "crds", &[crd]);
    write(
        temp_crate.path("src/main.rs"),
        &kubesmith_tests::read_code_blocks("docs/crds.md", "rust")[0],
    );
    temp_crate.cargo(&["run"]);
    let stored =
        run(&mut kubectl(&["get", "certificate", "web", "-o=jsonpath={.spec.dnsNames[0]}"]), "");
    assert_eq!(stored.assert_exit_code(0), "example.com");
}
