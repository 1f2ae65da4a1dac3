//! Reads, writes and prints five kinds. The benchmark builds it once on each library.

#[cfg(feature = "baseline")]
use k8s_openapi::api::{apps::v1 as apps, core::v1 as core};
#[cfg(not(feature = "baseline"))]
use kubesmith::{apps::v1 as apps, core::v1 as core};

macro_rules! round_trip {
    ($kind:ty, $text:expr) => {{
        let object: $kind = serde_json::from_str($text)?;
        println!("{}\n{object:?}", serde_json::to_string(&object)?);
    }};
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    match std::env::args().nth(1).as_deref() {
        Some("pod") => round_trip!(core::Pod, &text),
        Some("service") => round_trip!(core::Service, &text),
        Some("configmap") => round_trip!(core::ConfigMap, &text),
        Some("deployment") => round_trip!(apps::Deployment, &text),
        Some("statefulset") => round_trip!(apps::StatefulSet, &text),
        _ => return Err("name a kind".into()),
    }
    Ok(())
}
