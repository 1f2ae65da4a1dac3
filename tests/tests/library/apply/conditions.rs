//! Setting conditions by type.

use kubesmith::Time;
use kubesmith::core::v1::{PodCondition, PodStatus, ServicePatch};
use kubesmith::meta::v1::Condition;
use kubesmith::prelude::*;

use crate::{lines, to_json};

#[test]
fn set_condition_keeps_the_time_until_the_status_changes() {
    let start: Time = "2020-01-01T00:00:00Z".parse().unwrap();
    let ready = |status: &str| PodCondition::builder().type_("Ready").status(status);
    let mut conditions = PodStatus::default().conditions;
    assert!(conditions.set_condition(ready("False").last_transition_time(start)));
    assert!(!conditions.set_condition(ready("False")));
    assert!(conditions.set_condition(ready("False").reason("Waiting")));
    assert_eq!(conditions.condition("Ready").unwrap().last_transition_time, Some(start));
    assert!(conditions.set_condition(ready("True")) && conditions.is_condition_true("Ready"));
    assert!(conditions.condition("Ready").unwrap().last_transition_time > Some(start));
    assert!(conditions.remove_condition("Ready") && conditions == Some(Vec::new()));
}

#[test]
fn set_condition_defaults_a_required_message() {
    let ready = Condition::builder().type_("Ready").status("True").reason("Up");
    let mut conditions: Vec<Condition> = Vec::new();
    assert!(conditions.set_condition(ready.clone()));
    assert_eq!(to_json(&conditions)[0]["message"], "");
    assert!(!conditions.try_set_condition(ready).unwrap());
}

#[test]
fn set_condition_reports_other_missing_fields() {
    let incomplete = Condition::builder().type_("Ready").status("True");
    let mut conditions: Vec<Condition> = Vec::new();
    let error = conditions.try_set_condition(incomplete.clone()).unwrap_err();
    assert_eq!(lines(error), ["reason: required field is not set"]);
    assert!(conditions.is_empty());

    let check_patch = |conditions: &[Condition]| {
        ServicePatch::new("a", |s| s.status(|s| s.conditions(conditions.to_vec()))).check()
    };
    conditions.set_condition(incomplete.clone());
    assert_eq!(
        lines(check_patch(&conditions).unwrap_err()),
        [
            "status.conditions[0]: `set_condition` got an invalid condition: reason: required field is not set"
        ]
    );
    conditions.set_condition(incomplete.reason("Up"));
    assert!(check_patch(&conditions).is_ok());
}
