//! `validate` compared with dry-run creates on a kube-apiserver. See `docs/validation.md`.

mod cases;
mod mutation;
mod seeds;

use kubesmith_runtime::defaulting::apply_defaults;
use kubesmith_tests::list_pointers;

use crate::support::agreement::{
    Cluster, MIN_DETECTION_PERCENT, Sample, Summary, Verdict, create_rng, read_env_number,
    remove_pointer,
};
use mutation::Mutator;
use seeds::Seed;

/// The seeds that `cluster` accepts. Release 1.34 must accept all.
fn load_accepted_seeds(cluster: &Cluster) -> Vec<Seed> {
    let mut seeds = seeds::load_seeds(&cluster.release);
    seeds.retain(|seed| match cluster.create_dry_run(&seed.object).0 {
        Verdict::Accepted => true,
        verdict => {
            assert_ne!(cluster.release, "1.34", "{}: {verdict:?}", seed.name);
            false
        }
    });
    assert!(seeds.len() >= 70, "the server accepts only {} seeds", seeds.len());
    seeds
}

#[test]
#[ignore = "needs a server"]
fn validate_agrees_with_server_on_mutated_seeds() {
    let cluster = Cluster::connect();
    let seeds = load_accepted_seeds(&cluster);
    let sample_count = read_env_number("KUBESMITH_SAMPLES", 2000) as usize;
    let samples = Mutator::new(&seeds, create_rng()).create_samples(sample_count);
    assert_eq!(samples.len(), sample_count, "the seeds have too few mutations");

    let summary = Summary::compare(&cluster, &samples, &[]);
    summary.assert_no_false_rejection();
    let (found_count, rejected_count) = summary.count_rejections();
    assert!(rejected_count * 4 >= sample_count, "the server rejects only {rejected_count} samples");
    assert!(summary.count_acceptances() * 4 >= sample_count, "the server accepts too few samples");
    if cluster.release == "1.34" {
        assert!(found_count * 100 >= rejected_count * MIN_DETECTION_PERCENT, "{summary}");
    }
}

/// Finds the fields that the schema requires and the server does not.
#[test]
#[ignore = "needs a server"]
fn validate_agrees_with_server_without_each_required_field() {
    let cluster = Cluster::connect();
    let mut samples = Vec::new();
    for seed in load_accepted_seeds(&cluster) {
        for location in seed.list_locations().into_iter().filter(|location| location.is_required())
        {
            let mut object = seed.object.clone();
            remove_pointer(&mut object, &location.pointer);
            let origin = format!("{} {}", seed.name, location.pointer);
            samples.push(Sample { mutation: "removed", origin, object });
        }
    }
    assert!(samples.len() >= 400, "the seeds have only {} required fields", samples.len());
    Summary::compare(&cluster, &samples, &[]).assert_no_false_rejection();
}

/// Removes all fields that have a default from each seed, and compares what is filled in.
#[test]
#[ignore = "needs a server"]
fn apply_defaults_agrees_with_server() {
    let cluster = Cluster::connect();
    let (mut default_count, mut differences) = (0, Vec::new());
    for seed in load_accepted_seeds(&cluster) {
        let mut object = seed.object.clone();
        for location in seed.list_locations().iter().rev().filter(|location| location.has_default())
        {
            remove_pointer(&mut object, &location.pointer);
        }
        let (Verdict::Accepted, stored) = cluster.create_dry_run(&object) else { continue };
        let mut defaulted = object.clone();
        apply_defaults(&mut defaulted, seed.shape, seed.release);
        let is_added = |pointer: &str| object.pointer(pointer).is_none();
        for (pointer, value) in list_pointers(&defaulted).into_iter().filter(|(p, _)| is_added(p)) {
            default_count += 1;
            let is_leaf = !value.is_object() && !value.is_array();
            if stored.pointer(&pointer).is_none_or(|actual| is_leaf && actual != value) {
                differences
                    .push(format!("{} {pointer}: the server does not store {value}", seed.name));
            }
        }
        let stored = Seed { object: stored, ..seed };
        for location in stored.list_locations().iter().filter(|location| location.has_default()) {
            let is_from_admission = ["/spec/preemptionPolicy", "/spec/tolerations"]
                .iter()
                .any(|prefix| location.pointer.starts_with(prefix));
            // A feature gate that is off by default sets this one.
            let is_gated =
                location.pointer.ends_with("/maxUnavailable") && stored.shape.name == "StatefulSet";
            if defaulted.pointer(&location.pointer).is_none() && !is_from_admission && !is_gated {
                differences
                    .push(format!("{} {}: only the server sets it", stored.name, location.pointer));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(default_count >= 300, "only {default_count} defaults were compared");
}
