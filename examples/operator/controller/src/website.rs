//! The operator's own kind, which kube derives from these structs.

use k8s_openapi::api::core::v1::ResourceRequirements;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition;
use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A web server to run.
#[derive(CustomResource, Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[kube(group = "hosting.example.com", version = "v1", kind = "Website")]
#[kube(namespaced, status = "WebsiteStatus")]
pub struct WebsiteSpec {
    pub host: String,
    pub image: String,
    pub replicas: Option<i32>,
    pub resources: Option<ResourceRequirements>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
pub struct WebsiteStatus {
    pub conditions: Vec<Condition>,
}
