//! Which features enable each type, and what replaces a removed kind.

use std::collections::BTreeMap;

use crate::model::{FeatureGate, Kind, Model, TypePath};

/// Most programs need only some kinds of these groups, so each kind also has a feature, such as
/// `core-pod`.
const GROUPS_BY_KIND: [&str; 2] = ["apps", "core"];

pub(super) fn assign_gates_and_features(model: &mut Model) {
    assign_gates(model);
    assign_features(model);
}

fn assign_features(model: &mut Model) {
    let is_stable = |id: &TypePath| {
        model.get(id).is_some_and(|definition| definition.gate == FeatureGate::Always)
    };
    let kinds = model.kinds().filter(|(id, kind)| {
        GROUPS_BY_KIND.contains(&id.group()) && kind.creatable && is_stable(id)
    });
    let by_kind = kinds.flat_map(|(id, _)| {
        let feature = id.kind_feature();
        model
            .collect_reachable_types([id])
            .into_iter()
            .map(move |needed| (needed.clone(), feature.clone()))
    });
    let by_group = model.types.keys().filter_map(|id| Some((id.clone(), id.feature()?.to_owned())));
    for (id, feature) in Vec::from_iter(by_kind.chain(by_group)) {
        if let Some(definition) = model.types.get_mut(&id).filter(|_| id.feature().is_some()) {
            definition.features.insert(feature);
        }
    }
}

fn assign_gates(model: &mut Model) {
    let Some(newest) = model.releases.iter().next_back() else { return };
    let get_own_gate = |id: &TypePath, is_removed: bool| match ["alpha", "beta"]
        .iter()
        .any(|stage| id.module().contains(stage))
    {
        _ if is_removed => FeatureGate::Legacy,
        true => FeatureGate::Prerelease,
        false => FeatureGate::Always,
    };
    // A type is enabled whenever a type that refers to it is. An enum that no field uses is removed.
    let mut gates = BTreeMap::<TypePath, FeatureGate>::new();
    for gate in [FeatureGate::Always, FeatureGate::Prerelease, FeatureGate::Legacy] {
        let roots = model.types.iter().filter(|(id, definition)| {
            let has_no_gate = gate != FeatureGate::Legacy
                || definition.as_struct().is_some_and(|s| s.kind.is_some())
                || !gates.contains_key(*id);
            definition.as_struct().is_some()
                && get_own_gate(id, definition.unsupported_releases.contains(newest)) == gate
                && has_no_gate
        });
        for id in model.collect_reachable_types(Vec::from_iter(roots.map(|(id, _)| id))) {
            gates
                .entry(id.clone())
                .and_modify(|existing| *existing = existing.or(gate))
                .or_insert(gate);
        }
    }
    model
        .types
        .retain(|id, definition| gates.get(id).inspect(|gate| definition.gate = **gate).is_some());

    let served: Vec<Kind> = model
        .kinds()
        .map(|(_, kind)| kind.clone())
        .filter(|kind| !kind.unsupported_releases.contains(newest))
        .collect();
    let kinds =
        model.types.values_mut().filter_map(|definition| definition.as_struct_mut()?.kind.as_mut());
    for kind in kinds.filter(|kind| kind.unsupported_releases.contains(newest)) {
        kind.replacement = kind.find_successor(&served).map(Kind::to_string).unwrap_or_default();
    }
}
