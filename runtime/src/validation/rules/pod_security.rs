//! Rules of security contexts, host namespaces and operating systems.

use super::support::{NameIndex, list_containers};
use crate::shape::Format;
use crate::validation::node::Node;

const SECCOMP_POD_ANNOTATION: &str = "seccomp.security.alpha.kubernetes.io/pod";
const SECCOMP_CONTAINER_PREFIX: &str = "container.seccomp.security.alpha.kubernetes.io/";
const APP_ARMOR_PREFIX: &str = "container.apparmor.security.beta.kubernetes.io/";

/// The fields of a pod spec, or of a pod's or container's security context, that need Linux.
const LINUX_FIELDS: &[&str] = &[
    "allowPrivilegeEscalation",
    "appArmorProfile",
    "capabilities",
    "fsGroup",
    "fsGroupChangePolicy",
    "hostIPC",
    "hostPID",
    "hostUsers",
    "privileged",
    "procMount",
    "readOnlyRootFilesystem",
    "resources",
    "runAsGroup",
    "runAsUser",
    "seLinuxChangePolicy",
    "seLinuxOptions",
    "seccompProfile",
    "shareProcessNamespace",
    "supplementalGroups",
    "supplementalGroupsPolicy",
    "sysctls",
];

pub(super) fn validate_pod_security(spec: Node<'_>) {
    spec.with_field("securityContext", |context| {
        validate_profiles(context);
        if spec.is_since(29) {
            context
                .get("sysctls")
                .items()
                .for_each(|sysctl| validate_sysctl(sysctl.get("name"), spec));
        }
    });
    validate_host_process(spec);
    if spec.is_true("hostPID") && spec.is_true("shareProcessNamespace") {
        spec.get("shareProcessNamespace")
            .report_error("must not be true when `hostPID` is true", "");
    }
    if spec.get("hostUsers").as_bool() == Some(false) {
        let is_forbidden = |name: &&str| *name != "hostNetwork" || !spec.is_since(35);
        for name in ["hostIPC", "hostNetwork", "hostPID"].into_iter().filter(is_forbidden) {
            spec.get(name)
                .ensure(!spec.is_true(name), "must not be true when `hostUsers` is false");
        }
    }
    spec.with_field("os", |os| validate_operating_system(os.get_text("name"), spec));
}

pub(super) fn validate_container_security(context: Node<'_>, spec: Node<'_>) {
    validate_profiles(context);
    let escalation = context.get("allowPrivilegeEscalation");
    if escalation.as_bool() == Some(false) {
        escalation
            .ensure(!context.is_true("privileged"), "must not be false when `privileged` is true");
        escalation.ensure(
            !context.get("capabilities").get("add").contains("CAP_SYS_ADMIN"),
            "must not be false when `CAP_SYS_ADMIN` is added",
        );
    }
    let proc_mount = context.get("procMount");
    if proc_mount.as_text() == "Unmasked" && spec.is_since(30) {
        proc_mount
            .ensure(!spec.is_true("hostUsers"), "can be `Unmasked` only when `hostUsers` is false");
    }
    context.get("windowsOptions").with_field("hostProcess", |is_host_process| {
        let pod_setting = get_host_process(spec).as_bool();
        is_host_process.ensure(
            pod_setting.is_none() || pod_setting == is_host_process.as_bool(),
            "must equal the pod's `hostProcess`",
        );
    });
}

fn get_host_process(pod_or_container: Node<'_>) -> Node<'_> {
    pod_or_container.get("securityContext").get("windowsOptions").get("hostProcess")
}

/// If one container is a host process, all must be, and the pod must use the host's network.
fn validate_host_process(spec: Node<'_>) {
    let pod_setting = get_host_process(spec).as_bool();
    let is_host_process =
        |container| get_host_process(container).as_bool().or(pod_setting) == Some(true);
    if list_containers(spec).any(is_host_process) {
        spec.ensure(
            list_containers(spec).all(is_host_process),
            "must set `hostProcess` in all containers or in none",
        );
        spec.get("hostNetwork")
            .ensure(spec.is_true("hostNetwork"), "must be true when a container is a host process");
    }
}

fn validate_profiles(context: Node<'_>) {
    for name in ["appArmorProfile", "seccompProfile"] {
        context.with_field(name, |profile| {
            profile.check_discriminated_union("type", &[("Localhost", "localhostProfile")]);
        });
    }
}

fn validate_sysctl(name: Node<'_>, spec: Node<'_>) {
    let (group, parameter) = name.as_text().split_once(['.', '/']).unwrap_or_default();
    let is_ipc_parameter =
        ["msgmax", "msgmnb", "msgmni", "sem", "shm_rmid_forced", "shmall", "shmmax", "shmmni"]
            .contains(&parameter);
    let host_field = match group {
        "net" => "hostNetwork",
        "kernel" if is_ipc_parameter => "hostIPC",
        "fs" if parameter.starts_with("mqueue.") => "hostIPC",
        _ => return,
    };
    name.ensure(
        !spec.is_true(host_field),
        format_args!("must not change the host's namespace when `{host_field}` is true"),
    );
}

fn validate_operating_system(os: &str, spec: Node<'_>) {
    let contexts = list_containers(spec).chain([spec]).map(|owner| owner.get("securityContext"));
    match os {
        "linux" => contexts
            .for_each(|context| context.get("windowsOptions").forbid_when("`os.name` is `linux`")),
        "windows" => {
            // Before 1.34, the server does not reject pod-level resources on Windows.
            let names =
                LINUX_FIELDS.iter().filter(|name| **name != "resources" || spec.is_since(34));
            for owner in contexts.chain([spec]) {
                let fields = names.clone().map(|name| owner.get(name));
                fields
                    .filter(|field| field.get_field().is_some())
                    .for_each(|field| field.forbid_when("`os.name` is `windows`"));
            }
        }
        _ => {}
    }
}

/// Validates the annotations that `seccompProfile` and `appArmorProfile` replace.
pub(super) fn validate_profile_annotations(annotations: Node<'_>, spec: Node<'_>, is_pod: bool) {
    let indexes = std::cell::LazyCell::new(|| {
        ["containers", "initContainers"].map(|name| NameIndex::new(spec.get(name)))
    });
    let find_container = |name: &str| indexes.iter().find_map(|index| index.find(name));
    let get_seccomp = |owner| Node::get(owner, "securityContext").get("seccompProfile");
    annotations.for_each_entry(|key, value| {
        if key == SECCOMP_POD_ANNOTATION {
            validate_seccomp_annotation(value, Some(get_seccomp(spec)));
        } else if let Some(name) = key.strip_prefix(SECCOMP_CONTAINER_PREFIX) {
            validate_seccomp_annotation(value, find_container(name).map(get_seccomp));
        } else if let Some(name) = key.strip_prefix(APP_ARMOR_PREFIX) {
            match find_container(name) {
                Some(container) => validate_app_armor_annotation(value, container, spec, is_pod),
                None => value.report_error("must end with the name of a container", ""),
            }
        }
    });
}

/// `profile` is the field that replaces `annotation`, or `None` if its container does not exist.
fn validate_seccomp_annotation(annotation: Node<'_>, profile: Option<Node<'_>>) {
    let text = annotation.as_text();
    match text.strip_prefix("localhost/") {
        Some(path) => annotation.with_str(path).check_format(Format::DescendingPath),
        None => annotation.ensure(
            matches!(text, "runtime/default" | "docker/default" | "unconfined"),
            "must be `runtime/default`, `unconfined` or `localhost/PATH`",
        ),
    }
    match profile {
        Some(profile) if profile.is_present() => validate_profile_agreement(annotation, profile),
        Some(_) => annotation.warn_deprecated(22, "use `securityContext.seccompProfile`"),
        None => {}
    }
}

fn validate_app_armor_annotation(
    annotation: Node<'_>,
    container: Node<'_>,
    spec: Node<'_>,
    is_pod: bool,
) {
    let text = annotation.as_text();
    annotation.ensure(
        matches!(text, "" | "runtime/default" | "unconfined") || text.starts_with("localhost/"),
        "must be `runtime/default`, `unconfined` or `localhost/NAME`",
    );
    let [own_profile, pod_profile] =
        [container, spec].map(|owner| owner.get("securityContext").get("appArmorProfile"));
    if own_profile.is_present() {
        validate_profile_agreement(annotation, own_profile);
    } else if !is_pod && pod_profile.is_present() {
        // In a Pod, the server copies the annotation to the container's field instead.
        validate_profile_agreement(annotation, pod_profile);
    } else if !is_pod {
        annotation.warn_deprecated(30, "use `securityContext.appArmorProfile`");
    }
}

fn validate_profile_agreement(annotation: Node<'_>, profile: Node<'_>) {
    let text = annotation.as_text();
    let is_equal = match profile.get_text("type") {
        "Localhost" => {
            text.strip_prefix("localhost/") == Some(profile.get_text("localhostProfile"))
        }
        "RuntimeDefault" => matches!(text, "runtime/default" | "docker/default"),
        "Unconfined" => text == "unconfined",
        _ => true,
    };
    profile.ensure(is_equal, "must name the same profile as the pod's annotation");
}
