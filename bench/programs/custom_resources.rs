//! Compares generated CRD types with kopium's. The benchmark writes the modules and the inputs.

#![allow(dead_code, unused_imports)]

mod certificate;
mod crds;
mod operations;
mod report;
mod servicemonitor;
mod timing;

use operations::Comparison;

fn main() -> anyhow::Result<()> {
    Comparison::<certificate::Certificate, crds::cert_manager_io::v1::Certificate>::new(
        &report::Report,
        ["kopium", "Certificates"],
        include_bytes!("Certificate.json"),
    )?
    .measure_standard_traits();
    Comparison::<servicemonitor::ServiceMonitor, crds::monitoring_coreos_com::v1::ServiceMonitor>::new(
        &report::Report,
        ["kopium", "ServiceMonitors"],
        include_bytes!("ServiceMonitor.json"),
    )?
    .measure_standard_traits();
    Ok(())
}
