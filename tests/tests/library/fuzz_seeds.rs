//! Replays the fuzz seeds through the checks of the fuzz targets.

#[path = "../../../fuzz/src/objects.rs"]
mod objects;
#[path = "../../../fuzz/src/patterns.rs"]
mod patterns;
#[path = "../../../fuzz/src/scalars.rs"]
mod scalars;

use kubesmith_tests::replay_fuzz_seeds;

#[test]
fn objects_target_accepts_seeds() {
    replay_fuzz_seeds(objects::check_input);
}

#[test]
fn patterns_target_accepts_seeds() {
    replay_fuzz_seeds(patterns::check_input);
}

#[test]
fn scalars_target_accepts_seeds() {
    replay_fuzz_seeds(scalars::check_input);
}
