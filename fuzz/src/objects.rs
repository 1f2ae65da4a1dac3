//! YAML, options and `fieldsV1`, through a Pod.

use kubesmith::core::v1::{Pod, PodPatch};
use kubesmith::{options, yaml};
use serde_json::Value;

pub fn check_input(text: &str) {
    let _ = yaml::from_str_all::<Pod>(text);
    // A field set that is read from JSON text is stored without being parsed.
    let as_field_set = format!(r#"{{"metadata":{{"managedFields":[{{"fieldsV1":{text}}}]}}}}"#);
    for pod in [text, &as_field_set].map(serde_json::from_str::<Pod>).into_iter().flatten() {
        let encoded = serde_json::to_string(&pod).unwrap();
        assert!(!encoded.contains('\n') && serde_json::from_str::<Pod>(&encoded).is_ok());
        serde_json::to_value(&pod).unwrap();
    }
    let Ok(value) = yaml::from_str::<Value>(text) else { return };
    assert_eq!(
        yaml::from_str::<Value>(&yaml::to_string(&[&value]).unwrap())
            .map(|list| list[0].to_string())
            .ok(),
        Some(value.to_string())
    );
    let _ = options::from_options::<Pod>(&value);
    let Ok(pod) = serde_json::from_value::<Pod>(value) else { return };
    let decoded: Pod = options::from_options(&options::to_options(&pod)).unwrap();
    assert!(
        kubesmith::apply::diff(&pod, &decoded)
            .iter()
            .all(|change| change.before == Some(Value::Null))
    );
    if let Ok(patch) = PodPatch::extract(&pod, "me") {
        let _ = (patch.check(), patch.changes(&pod));
    }
}
