//! Rules of containers: ports, environment, mounts, probes and restarts.

use super::support::{NameIndex, SmallSet};
use super::{pod_security, resources, volumes};
use crate::validation::node::Node;

const PROBES: [&str; 3] = ["livenessProbe", "readinessProbe", "startupProbe"];

/// The fields of a pod that `fieldRef` can put in an environment variable.
const ENV_FIELD_PATHS: &[&str] = &[
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.host",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];

/// The parts of a pod that its containers refer to.
pub(super) struct PodContext<'a> {
    pub spec: Node<'a>,
    /// False in a pod template, which does not get the defaults of a Pod.
    pub is_pod: bool,
    pub volumes: NameIndex<'a>,
    pub claim_templates: Option<NameIndex<'a>>,
    pub resource_claims: NameIndex<'a>,
}

impl PodContext<'_> {
    fn has_claim_template(&self, name: &str) -> bool {
        self.claim_templates.as_ref().is_some_and(|templates| templates.find(name).is_some())
    }

    /// Reports the volume name `reference` if the pod has no such volume.
    fn check_volume_exists(&self, reference: Node<'_>) {
        let name = reference.as_text();
        if !name.is_empty() && self.volumes.find(name).is_none() && !self.has_claim_template(name) {
            reference.report_error("must be the name of a volume", "add the volume to `volumes`");
        }
    }
}

/// A protocol, a host IP and a host port.
type HostPorts<'a> = SmallSet<(&'a str, &'a str, i64)>;

pub(super) fn validate_containers(pod: &PodContext<'_>) {
    let containers = pod.spec.get("containers");
    let (mut host_ports, mut port_names) = (HostPorts::new(), SmallSet::new());
    for container in containers.items() {
        validate_container(container, pod);
        container.with_field("ports", |ports| {
            validate_host_ports(ports, pod, &mut host_ports, true);
            warn_of_shared_port_names(ports, &mut port_names);
        });
        if !container.is_since(34) {
            container.get("restartPolicy").forbid_when("the container is not an init container");
        } else if container.has("restartPolicyRules") {
            container.get("restartPolicy").require_when("`restartPolicyRules` is set");
        }
    }
    pod.spec.with_field("initContainers", |init_containers| {
        let containers_by_name = NameIndex::new(containers);
        for container in init_containers.items() {
            let name = container.get("name");
            name.ensure(
                containers_by_name.find(name.as_text()).is_none(),
                "is also the name of a container",
            );
            validate_container(container, pod);
            // Init containers run in sequence, so they can share a host port.
            validate_host_ports(container.get("ports"), pod, &mut HostPorts::new(), false);
            validate_init_container(container);
        }
    });
}

fn validate_container(container: Node<'_>, pod: &PodContext<'_>) {
    container.with_field("env", |variables| validate_env(variables, pod));
    container.with_field("volumeMounts", |mounts| {
        mounts.items().for_each(|mount| validate_mount(mount, container, pod));
    });
    container.with_field("volumeDevices", |devices| validate_devices(devices, container, pod));
    container.with_field("resources", |requirements| {
        resources::validate_requirements(requirements);
        resources::validate_claim_references(requirements.get("claims"), &pod.resource_claims);
    });
    container.with_field("securityContext", |context| {
        pod_security::validate_container_security(context, pod.spec);
    });
    container.with_field("lifecycle", |lifecycle| validate_lifecycle(lifecycle, pod.spec));
    for policy in container.get("resizePolicy").items().map(|policy| policy.get("restartPolicy")) {
        policy.ensure(
            policy.as_text() != "RestartContainer" || pod.spec.get_text("restartPolicy") != "Never",
            "must be `NotRequired` when the pod's `restartPolicy` is `Never`",
        );
    }
}

fn validate_init_container(container: Node<'_>) {
    if container.get_text("restartPolicy") != "Always" {
        for name in PROBES.into_iter().chain(["lifecycle"]) {
            container.get(name).forbid_when("an init container's `restartPolicy` is not `Always`");
        }
    } else if !container.is_since(35) {
        container
            .get("restartPolicyRules")
            .forbid_when("an init container's `restartPolicy` is `Always`");
    }
}

fn validate_host_ports<'a>(
    ports: Node<'a>,
    pod: &PodContext<'_>,
    host_ports: &mut HostPorts<'a>,
    is_regular_container: bool,
) {
    let has_host_network = pod.spec.is_true("hostNetwork");
    for port in ports.items() {
        let host_port = port.get("hostPort");
        let mut number = host_port.as_i64().unwrap_or(0);
        if has_host_network {
            let container_port = port.get("containerPort").as_i64().unwrap_or(0);
            host_port.ensure(
                number == 0 || number == container_port || !is_regular_container,
                "must equal `containerPort` when `hostNetwork` is true",
            );
            if number == 0 && pod.is_pod {
                number = container_port;
            }
        }
        if number != 0 {
            let is_new =
                host_ports.insert((port.get_text("protocol"), port.get_text("hostIP"), number));
            host_port
                .ensure(is_new, "is already used by another port with this protocol and host IP");
        }
    }
}

fn warn_of_shared_port_names<'a>(ports: Node<'a>, earlier_names: &mut SmallSet<&'a str>) {
    let names = || ports.items().map(|port| port.get("name")).filter(|name| name.is_set());
    for name in names().filter(|name| earlier_names.contains(name.as_text())) {
        if name.is_since(33) {
            name.report_warning(
                "is also a port name in an earlier container",
                "Services select the first",
            );
        }
    }
    for name in names() {
        earlier_names.insert(name.as_text());
    }
}

fn validate_env(variables: Node<'_>, pod: &PodContext<'_>) {
    for variable in variables.items() {
        variable.with_field("valueFrom", |source| {
            if !variable.get("value").is_empty() {
                source.forbid_when("`value` is not empty");
            }
            source.with_field("fieldRef", |field| {
                volumes::validate_field_path(field, ENV_FIELD_PATHS)
            });
            source.with_field("resourceFieldRef", volumes::validate_resource_field);
            source.get("fileKeyRef").with_field("volumeName", |reference| {
                pod.check_volume_exists(reference);
                // A volume without a source defaults to `emptyDir`.
                let is_other_type =
                    |volume: Node<'_>| !volume.has("emptyDir") && volumes::has_source(volume);
                let is_valid = !pod.volumes.find(reference.as_text()).is_some_and(is_other_type);
                reference.ensure(is_valid, "must be the name of an `emptyDir` volume");
            });
        });
    }
}

fn validate_mount(mount: Node<'_>, container: Node<'_>, pod: &PodContext<'_>) {
    pod.check_volume_exists(mount.get("name"));
    let propagation = mount.get("mountPropagation");
    propagation.ensure(
        propagation.as_text() != "Bidirectional"
            || container.get("securityContext").is_true("privileged"),
        "can be `Bidirectional` only in a privileged container",
    );
    let recursion = mount.get("recursiveReadOnly");
    if matches!(recursion.as_text(), "Enabled" | "IfPossible") {
        recursion.ensure(mount.is_true("readOnly"), "requires `readOnly: true`");
        recursion.ensure(
            matches!(propagation.as_text(), "" | "None"),
            "requires `mountPropagation: None`",
        );
    }
}

fn validate_devices(devices: Node<'_>, container: Node<'_>, pod: &PodContext<'_>) {
    let mounts = container.get("volumeMounts");
    let mounts_by_name = NameIndex::new(mounts);
    let mount_paths = SmallSet::from_iter(mounts.items().map(|mount| mount.get_text("mountPath")));
    if pod.spec.is_since(34) && !pod.spec.is_true("hostUsers") {
        devices.forbid_when("`hostUsers` is false");
    }
    for device in devices.items() {
        let (name, path) = (device.get("name"), device.get("devicePath"));
        pod.check_volume_exists(name);
        let is_claim =
            |volume: Node<'_>| volume.has("persistentVolumeClaim") || volume.has("ephemeral");
        name.ensure(
            pod.volumes.find(name.as_text()).is_none_or(is_claim)
                || pod.has_claim_template(name.as_text()),
            "must be the name of a `persistentVolumeClaim` or `ephemeral` volume",
        );
        name.ensure(mounts_by_name.find(name.as_text()).is_none(), "is also in `volumeMounts`");
        path.ensure(!mount_paths.contains(path.as_text()), "is also a path in `volumeMounts`");
    }
}

fn validate_lifecycle(lifecycle: Node<'_>, spec: Node<'_>) {
    for name in ["postStart", "preStop"] {
        lifecycle.get(name).get("sleep").with_field("seconds", |seconds| {
            // The server treats a negative grace period as 1.
            let grace_period = spec.get("terminationGracePeriodSeconds").as_i64();
            let grace_period = grace_period.map(|period| if period < 0 { 1 } else { period });
            seconds.ensure(
                seconds.as_i64() <= grace_period,
                "must be at most `terminationGracePeriodSeconds`",
            );
        });
    }
    lifecycle.with_field("stopSignal", |signal| match spec.get("os").get_text("name") {
        "" => signal.report_error("requires `spec.os.name`", "set the pod's operating system"),
        "windows" => signal.ensure(
            matches!(signal.as_text(), "SIGKILL" | "SIGTERM"),
            "must be `SIGKILL` or `SIGTERM` in a Windows pod",
        ),
        _ => {}
    });
}
