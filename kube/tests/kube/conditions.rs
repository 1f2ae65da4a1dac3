//! The condition methods on k8s-openapi's structs.

use k8s_openapi::api::apps::v1::{DeploymentCondition, DeploymentStatus};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::Timestamp;
use kubesmith_kube::prelude::*;

fn create_condition(type_: &str, status: &str, second: i64) -> DeploymentCondition {
    DeploymentCondition {
        type_: Some(type_.into()),
        status: Some(status.into()),
        last_transition_time: Some(Time(Timestamp::from_second(second).unwrap())),
        ..Default::default()
    }
}

#[test]
fn set_condition_updates_the_time_only_with_the_status() {
    let mut conditions = DeploymentStatus::default().conditions;
    assert!(conditions.set_condition(create_condition("Progressing", "True", 1)));
    assert!(conditions.set_condition(create_condition("Available", "False", 2)));
    assert!(!conditions.set_condition(create_condition("Available", "False", 3)));

    let reason = Some("Updated".to_owned());
    let with_reason = |condition| DeploymentCondition { reason: reason.clone(), ..condition };
    assert!(conditions.set_condition(with_reason(create_condition("Progressing", "True", 4))));
    assert!(!conditions.is_condition_true("Available"));
    assert!(conditions.set_condition(create_condition("Available", "True", 5)));
    assert!(conditions.is_condition_true("Available"));
    let expected = [
        with_reason(create_condition("Progressing", "True", 1)),
        create_condition("Available", "True", 5),
    ];
    assert_eq!(conditions.as_deref().unwrap(), expected);

    assert!(conditions.remove_condition("Progressing"));
    assert_eq!(conditions.condition("Progressing"), None);
    assert_eq!(conditions.condition("Available"), Some(&expected[1]));
}
