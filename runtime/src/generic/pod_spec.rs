//! The pod spec of any kind that has one, and the resources that the scheduler reserves for it.

use std::collections::BTreeMap;

use crate::path::PathRef;
use crate::problem::{Problem, Problems};
use crate::reflect::{Reflect, ValueRef, erase};
use crate::scalar::Amount;

/// Amounts by resource name, such as `cpu`.
type ResourceList = BTreeMap<String, Amount>;

/// `PodSpec`, which is generated and so cannot be named here.
#[doc(hidden)]
pub trait IsPodSpec: Reflect {
    type Container;

    fn get_container_slice(&self) -> &[Self::Container];
}

/// A Pod, a kind with a pod template, a pod template or a pod spec.
pub trait HasPodSpec {
    /// `core::v1::PodSpec`.
    type PodSpec: IsPodSpec;

    /// Returns the pod spec, or `None` if it or a field on the path to it is unset.
    fn get_pod_spec(&self) -> Option<&Self::PodSpec>;

    /// Returns the containers, without init containers. It is empty if there is no pod spec.
    fn get_containers(&self) -> &[<Self::PodSpec as IsPodSpec>::Container] {
        self.get_pod_spec().map_or(&[], IsPodSpec::get_container_slice)
    }

    /// Returns the resources that the scheduler reserves for one pod, by name.
    ///
    /// That is the larger of the containers with all sidecars, and of each init container with the
    /// sidecars that start before it. Pod-level requests replace that, and the overhead is added.
    /// A missing request defaults to its limit, as it does when a pod is created from a template.
    ///
    /// # Errors
    ///
    /// Fails if a quantity is malformed. The path is relative to the pod spec.
    fn get_effective_requests(&self) -> Result<BTreeMap<String, Amount>, Problems> {
        Ok(compute_requests(self.get_pod_spec().map_or(ValueRef::Absent, erase))?)
    }

    /// Returns the limits of one pod, aggregated as the requests are.
    ///
    /// A container without a limit counts as zero, and the overhead is added to non-zero limits.
    ///
    /// # Errors
    ///
    /// Fails if a quantity is malformed. The path is relative to the pod spec.
    fn get_effective_limits(&self) -> Result<BTreeMap<String, Amount>, Problems> {
        Ok(compute_limits(self.get_pod_spec().map_or(ValueRef::Absent, erase))?)
    }
}

/// Reads one resource list of a container, given its path.
type ResourceReader = fn(ValueRef<'_>, &PathRef<'_>) -> Result<ResourceList, Problem>;

#[inline]
fn compute_requests(spec: ValueRef<'_>) -> Result<ResourceList, Problem> {
    let mut requests = aggregate_containers(spec, read_defaulted_requests)?;
    // A pod-level request defaults to that of the containers, or else to the pod-level limit. Huge
    // pages cannot be overcommitted, so their request is always the limit.
    for (name, limit) in read_limits(spec, &PathRef::Root)? {
        if is_huge_pages(&name) || is_pod_level_resource(&name) && !requests.contains_key(&name) {
            requests.insert(name, limit);
        }
    }
    let pod_requests = read_resources(spec, "requests", &PathRef::Root)?;
    requests.extend(pod_requests.into_iter().filter(|(name, _)| is_pod_level_resource(name)));
    add_resources(&mut requests, &read_overhead(spec)?);
    Ok(requests)
}

#[inline]
fn compute_limits(spec: ValueRef<'_>) -> Result<ResourceList, Problem> {
    let mut limits = aggregate_containers(spec, read_limits)?;
    let pod_limits = read_limits(spec, &PathRef::Root)?;
    limits.extend(pod_limits.into_iter().filter(|(name, _)| is_pod_level_resource(name)));
    let mut overhead = read_overhead(spec)?;
    overhead.retain(|name, _| limits.get(name).is_some_and(|limit| *limit != Amount::ZERO));
    add_resources(&mut limits, &overhead);
    Ok(limits)
}

/// Returns the peak of each resource over the lifetime of the pod.
#[inline]
fn aggregate_containers(spec: ValueRef<'_>, read: ResourceReader) -> Result<ResourceList, Problem> {
    let (mut running, mut peak) = (ResourceList::new(), ResourceList::new());
    for list_name in ["initContainers", "containers"] {
        let list_path = PathRef::Key(&PathRef::Root, list_name);
        for (index, container) in spec.get_member(list_name).iter_items().enumerate() {
            let keeps_running = list_name == "containers"
                || container.get_member("restartPolicy").as_str() == Some("Always");
            for (name, amount) in read(container, &PathRef::Index(&list_path, index))? {
                let total = running.get(&name).map_or(amount, |running| *running + amount);
                if keeps_running {
                    running.insert(name.clone(), total);
                }
                peak.entry(name).and_modify(|peak| *peak = total.max(*peak)).or_insert(total);
            }
        }
    }
    Ok(peak)
}

#[inline]
fn add_resources(total: &mut ResourceList, addend: &ResourceList) {
    for (name, amount) in addend {
        *total.entry(name.clone()).or_default() += *amount;
    }
}

#[inline]
fn is_pod_level_resource(name: &str) -> bool {
    matches!(name, "cpu" | "memory") || is_huge_pages(name)
}

#[inline]
fn is_huge_pages(name: &str) -> bool {
    name.starts_with("hugepages-")
}

#[inline]
fn read_defaulted_requests(
    container: ValueRef<'_>,
    path: &PathRef<'_>,
) -> Result<ResourceList, Problem> {
    let mut requests = read_limits(container, path)?;
    requests.extend(read_resources(container, "requests", path)?);
    Ok(requests)
}

#[inline]
fn read_limits(owner: ValueRef<'_>, path: &PathRef<'_>) -> Result<ResourceList, Problem> {
    read_resources(owner, "limits", path)
}

#[inline]
fn read_overhead(spec: ValueRef<'_>) -> Result<ResourceList, Problem> {
    parse_resource_list(spec.get_member("overhead"), &PathRef::Key(&PathRef::Root, "overhead"))
}

/// Reads `resources.NAME` of a container or a pod spec.
#[inline]
fn read_resources(
    owner: ValueRef<'_>,
    name: &str,
    path: &PathRef<'_>,
) -> Result<ResourceList, Problem> {
    let list = owner.get_member("resources").get_member(name);
    parse_resource_list(list, &PathRef::Key(&PathRef::Key(path, "resources"), name))
}

/// Parses the quantities of a map, and rounds them up to thousandths as the server does.
#[inline]
fn parse_resource_list(list: ValueRef<'_>, path: &PathRef<'_>) -> Result<ResourceList, Problem> {
    let entries = list.as_map().map(|map| map.collect_entries()).unwrap_or_default();
    let parse = |(name, quantity): (&str, ValueRef<'_>)| match quantity
        .as_str()
        .unwrap_or_default()
        .parse::<Amount>()
    {
        Ok(amount) => Ok((name.to_owned(), amount.round_up_to(-3))),
        Err(error) => Err(Problem::invalid(path.path().key(name), error.to_string())),
    };
    entries.into_iter().map(parse).collect()
}
