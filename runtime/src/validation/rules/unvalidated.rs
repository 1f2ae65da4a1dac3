//! The fields that the server ignores or does not validate, although their types have rules.

use super::get_builtin_kind;
use super::support::NameIndex;
use crate::validation::node::Node;

/// Reports each field of `object` in which the server accepts any value that it can decode.
pub(in crate::validation) fn report_unvalidated_fields(object: Node<'_>) {
    let spec = object.get("spec");
    match get_builtin_kind(object).map_or("", |kind| kind.kind) {
        "Pod" => report_pod_spec_fields(spec),
        "PodTemplate" => report_template_fields(object.get("template")),
        "Deployment" | "Job" | "ReplicaSet" | "ReplicationController" => {
            report_template_fields(spec.get("template"));
        }
        "DaemonSet" => {
            report_template_fields(spec.get("template"));
            if spec.get("updateStrategy").get_text("type") == "OnDelete" {
                mark(spec.get("updateStrategy").get("rollingUpdate"));
            }
        }
        "StatefulSet" => report_stateful_set_fields(spec),
        "CronJob" => {
            mark(spec.get("jobTemplate").get("metadata"));
            report_template_fields(spec.get("jobTemplate").get("spec").get("template"));
        }
        "Service" if spec.get_text("sessionAffinity") == "None" => {
            mark(spec.get("sessionAffinityConfig"));
        }
        "Node" => mark(spec.get("configSource")),
        "HorizontalPodAutoscaler" => {
            for metric in spec.get("metrics").items() {
                for source in ["external", "object", "pods"] {
                    mark(metric.get(source).get("metric").get("selector"));
                }
            }
        }
        "LocalSubjectAccessReview" | "SelfSubjectAccessReview" | "SubjectAccessReview" => {
            for name in ["fieldSelector", "labelSelector"] {
                let requirements = spec.get("resourceAttributes").get(name).get("requirements");
                requirements.items().for_each(|requirement| mark(requirement.get("operator")));
            }
        }
        "SelfSubjectReview" | "SelfSubjectRulesReview" | "TokenReview" => {
            mark(object.get("metadata"))
        }
        _ => {}
    }
}

fn mark(field: Node<'_>) {
    field.report_not_checked("", "");
}

/// Marks every field of the struct `node` except those in `validated_names`.
fn mark_other_fields(node: Node<'_>, validated_names: &[&str]) {
    let fields = node.get_shape().map_or(&[][..], |shape| shape.fields);
    for field in fields.iter().filter(|field| !validated_names.contains(&field.name)) {
        mark(node.get(field.name));
    }
}

fn report_template_fields(template: Node<'_>) {
    mark_other_fields(template.get("metadata"), &["annotations", "labels"]);
    report_pod_spec_fields(template.get("spec"));
}

fn report_pod_spec_fields(spec: Node<'_>) {
    if !spec.is_since(27) {
        let constraints = spec.get("topologySpreadConstraints").items();
        constraints.for_each(|constraint| mark(constraint.get("labelSelector")));
    }
}

fn report_stateful_set_fields(spec: Node<'_>) {
    let (pod_spec, claims) = (spec.get("template").get("spec"), spec.get("volumeClaimTemplates"));
    report_template_fields(spec.get("template"));
    if !spec.is_since(34) {
        mark(claims);
        return match pod_spec.is_present() {
            true => mark_other_fields(pod_spec, &["activeDeadlineSeconds", "restartPolicy"]),
            false => mark(pod_spec),
        };
    }
    // The controller replaces these in each pod.
    mark(pod_spec.get("hostname"));
    mark(pod_spec.get("subdomain"));
    let claims_by_name = NameIndex::new(claims);
    let is_replaced = |volume: &Node<'_>| claims_by_name.find(volume.get_text("name")).is_some();
    pod_spec.get("volumes").items().filter(is_replaced).for_each(mark);
    claims.items().for_each(|claim| mark_other_fields(claim.get("metadata"), &["name"]));
}
