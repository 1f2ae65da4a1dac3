//! Uses every path through serde_json, and prints a value that shows which of its features are on.

use kubesmith::apps::v1::{Deployment, DeploymentPatch};
use kubesmith::{AnyResource, WatchEvent, apply, options, yaml};
use serde_json::{Value, json};

const MANIFEST: &str = r#"apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:replicas": {}
        "f:template":
          "f:spec":
            "f:containers":
              "k:{\"name\":\"web\"}":
                "f:name": {}
                "f:ports":
                  "k:{\"containerPort\":80,\"protocol\":\"TCP\"}":
                    "f:containerPort": {}
    manager: owner
    operation: Apply
spec:
  replicas: 3
  strategy:
    rollingUpdate:
      maxSurge: 1
  template:
    spec:
      containers:
      - name: web
        ports:
        - containerPort: 80
        resources:
          limits:
            cpu: "0.5"
  unknown:
    a: 0.9993004896572399
    b: 18446744073709551615
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let deployment: Deployment = yaml::from_str(MANIFEST)?;
    let (text, value) = (serde_json::to_string(&deployment)?, serde_json::to_value(&deployment)?);
    let any: AnyResource = serde_json::from_str(&text)?;
    let event = format!(r#"{{"object": {text}, "type": "ADDED"}}"#);
    let WatchEvent::Added(watched) = serde_json::from_str(&event)? else { panic!("{event}") };
    for copy in [
        serde_json::from_str(&text.replace("\"0.5\"", "0.5").replace(":3,", ":3.0,"))?,
        serde_json::from_value(value.clone())?,
        yaml::from_str(&text)?,
        any.to()?,
        watched,
        kubesmith::convert(&deployment)?,
        options::from_options(&options::to_options(&deployment))?,
        apply::merge(&deployment, &deployment)?,
    ] {
        assert_eq!(deployment, copy);
        assert_eq!(yaml::to_string(&copy)?, MANIFEST);
    }
    assert_eq!(yaml::to_string(&value)?, MANIFEST);
    assert_eq!(yaml::to_string(&any)?, MANIFEST);
    assert_eq!(yaml::from_str::<Value>(MANIFEST)?, value);

    let extracted = DeploymentPatch::extract(&deployment, "owner")?;
    let containers = json!([{ "name": "web", "ports": [{ "containerPort": 80 }] }]);
    let expected = json!({ "replicas": 3, "template": { "spec": { "containers": containers } } });
    assert_eq!(serde_json::to_value(&extracted)?["spec"], expected);

    println!("{}", serde_json::from_str::<Value>(r#"{"b": 1, "a": 1.50}"#)?);
    Ok(())
}
