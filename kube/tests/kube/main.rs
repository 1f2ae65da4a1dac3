//! Tests of `kubesmith-kube` on k8s-openapi with its feature `latest`.

mod builders;
mod conditions;
mod generated_kind;
#[path = "../../../tests/programs/k8s_openapi_api.rs"]
mod k8s_openapi_api;
#[path = "../../../examples/operator/route-api/src/generated/mod.rs"]
mod route_api;
mod server;

use k8s_openapi::api::apps::v1::Deployment;
use kubesmith_kube::prelude::*;

/// The compatibility crate must pass the same assertions.
#[test]
fn k8s_openapi_passes_the_assertions_for_the_compat_crate() {
    k8s_openapi_api::main();
}

fn create_test_deployment(name: &str) -> Deployment {
    let deployment = Deployment::build_with(|d| {
        d.name(name).spec(|s| {
            s.replicas(3).selector(|s| s.add_match_label("app", "web")).template(|t| {
                t.add_label("app", "web")
                    .spec(|p| p.add_container(|c| c.name("web").image("nginx")))
            })
        })
    });
    deployment.unwrap()
}
