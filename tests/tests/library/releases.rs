use kubesmith::core::v1::Pod;
use kubesmith::release::{self, V1_21, V1_25, V1_27, V1_29, V1_34, V1_37, unknown_to};
use kubesmith::{AnyResource, extensions};
use serde_json::json;

use crate::{from_json, lines};

#[test]
fn unknown_to_reports_unsupported_fields_and_values() {
    let pod: Pod = from_json(json!({
        "metadata": { "clusterName": "a" },
        "spec": { "schedulingGates": [{}], "tolerations": [{ "operator": "Lt" }], "dnsPolicy": "Maybe", "typo": 1 },
    }));
    let expected = [
        "metadata.clusterName: field is absent from 1.25",
        "spec.dnsPolicy: unknown value \"Maybe\"",
        "spec.schedulingGates: field is absent from 1.25",
        "spec.tolerations[0].operator: value \"Lt\" is absent from 1.25",
        "spec.typo: unknown field",
    ];
    assert_eq!(lines(unknown_to(&pod, V1_25)), expected);
    let mut untyped = lines(AnyResource::new(&pod).unwrap().unknown_to(V1_25));
    untyped.sort();
    assert_eq!(untyped, expected);

    let in_any_release = [expected[1], expected[4]];
    for (release, has_operator) in [(V1_27, false), (V1_34, false), (V1_37, true)] {
        let mut expected = Vec::from(in_any_release.map(str::to_owned));
        expected.push(format!("metadata.clusterName: field is absent from {release}"));
        if !has_operator {
            expected.push(format!(
                "spec.tolerations[0].operator: value \"Lt\" is absent from {release}"
            ));
        }
        expected.sort();
        assert_eq!(lines(unknown_to(&pod, release)), expected);
    }
}

#[test]
fn unknown_to_help_names_first_and_last_release() {
    let pod: Pod = from_json(json!({
        "metadata": { "clusterName": "a" },
        "spec": { "containers": [{ "resizePolicy": [] }], "schedulingGates": [] },
    }));
    let help = Vec::from_iter(unknown_to(&pod, V1_25).into_iter().map(|problem| problem.help));
    let expected = ["removed in 1.25", "added in 1.27", "added in 1.26"];
    assert_eq!(help, expected.map(|lifecycle| format!("the field was {lifecycle}")));

    let problems = unknown_to(&extensions::v1beta1::Ingress::default(), V1_29);
    assert_eq!(problems[0].help, "this version of the kind was removed in 1.22");
}

#[test]
fn unknown_to_names_replacement_of_removed_kind() {
    let ingress = extensions::v1beta1::Ingress::default();
    assert!(unknown_to(&ingress, V1_21).is_empty());
    assert_eq!(
        lines(unknown_to(&ingress, V1_29)),
        ["kind: extensions/v1beta1 Ingress is absent from 1.29; use networking.k8s.io/v1 Ingress"]
    );
}

#[test]
fn all_contains_every_release_from_1_17_to_1_37() {
    assert_eq!(release::ALL.to_string(), "1.17 to 1.37");
    assert_eq!(release::ALL, release::Releases::KNOWN, "update `Releases::KNOWN`");
    assert_eq!(
        ["v1.29.4-eks-1", "1.27", "1.16", "2.29"].map(|text| release::ALL.find(text)),
        [Some(V1_29), Some(V1_27), None, None]
    );
}
