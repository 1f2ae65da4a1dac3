//! Replays the fuzz seeds through the checks of the fuzz targets.

#[path = "../../../fuzz/src/manifests.rs"]
mod manifests;
#[path = "../../../fuzz/src/schemas.rs"]
mod schemas;

use kubesmith_tests::replay_fuzz_seeds;

#[test]
fn manifests_target_accepts_seeds() {
    replay_fuzz_seeds(manifests::check_input);
}

#[test]
fn schemas_target_accepts_seeds() {
    replay_fuzz_seeds(schemas::check_input);
}
