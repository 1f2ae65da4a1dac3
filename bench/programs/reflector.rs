//! Prints the heap of a reflector's store that holds 10,000 pods. It builds on either library.

use k8s_openapi::api::core::v1::Pod;
use kube::runtime::{reflector, watcher};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::fs::read_to_string(std::env::args().nth(1).ok_or("name a file")?)?;
    let pods: k8s_openapi::List<Pod> = serde_json::from_str(&text)?;
    let before = HEAP.current_usage();
    let (store, mut writer) = reflector::store();
    for (number, pod) in (0..10_000).zip(pods.items.iter().cycle()) {
        let mut pod = pod.clone();
        pod.metadata.name = Some(format!("pod-{number}"));
        writer.apply_watcher_event(&watcher::Event::Apply(pod));
    }
    assert_eq!(store.len(), 10_000);
    println!("{}", HEAP.current_usage() - before);
    Ok(())
}
