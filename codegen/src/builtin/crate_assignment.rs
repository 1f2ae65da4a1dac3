//! Which crate defines each type.

use std::collections::BTreeSet;

use crate::model::{Model, TargetCrate, TypePath};

/// The kinds of `core` that have containers.
const CORE_WORKLOAD_KINDS: [&str; 4] =
    ["EphemeralContainers", "Pod", "PodTemplate", "ReplicationController"];

/// Assigns each type to a crate of its group, or to the base crate if another crate refers to it.
pub(super) fn assign_crates(model: &mut Model) {
    let workload_roots = model.types.keys().filter(|id| match TargetCrate::list_for_group(id) {
        [only] => *only == TargetCrate::Workloads,
        _ => CORE_WORKLOAD_KINDS.contains(&id.name()),
    });
    let workload_types = model.collect_reachable_types(workload_roots);
    let select_crate = |id: &TypePath| match TargetCrate::list_for_group(id) {
        [only] => *only,
        _ if workload_types.contains(id) => TargetCrate::Workloads,
        _ => TargetCrate::Cluster,
    };
    let cross_crate_references = model.types.iter().flat_map(|(id, definition)| {
        definition.iter_references().filter(|other| select_crate(other) != select_crate(id))
    });
    let shared: BTreeSet<_> = model.collect_reachable_types(cross_crate_references);
    let assigned_crates = Vec::from_iter(
        model
            .types
            .keys()
            .map(|id| if shared.contains(id) { TargetCrate::Base } else { select_crate(id) }),
    );
    for (definition, target_crate) in model.types.values_mut().zip(assigned_crates) {
        definition.target_crate = target_crate;
    }
}
