//! Prints the bytes that a list of pods occupies on k8s-openapi and on kubesmith.

use anyhow::{Context, Result};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn measure_heap<T: serde::de::DeserializeOwned>(text: &str) -> Result<usize> {
    let before = HEAP.current_usage();
    let _pods: T = std::hint::black_box(serde_json::from_str(text)?);
    Ok(HEAP.current_usage() - before)
}

fn main() -> Result<()> {
    let text = std::fs::read_to_string(std::env::args().nth(1).context("name a file")?)?;
    let baseline = measure_heap::<k8s_openapi::List<k8s_openapi::api::core::v1::Pod>>(&text)?;
    let kubesmith = measure_heap::<kubesmith::core::v1::PodList>(&text)?;
    println!("[{baseline}, {kubesmith}]");
    Ok(())
}
