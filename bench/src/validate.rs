//! `validate()` on a typed value, compared with decoding it.

use anyhow::Result;
use kubesmith::apps::v1::Deployment;
use kubesmith::prelude::*;

use crate::inputs::generate_deployment;
use crate::report::{Report, Unit};
use crate::timing::compare;

pub fn run(report: &Report) -> Result<()> {
    let json = generate_deployment(0).to_string();
    let deployment: Deployment = serde_json::from_str(&json)?;
    deployment.validate()?;
    let samples = compare(|| serde_json::from_str::<Deployment>(&json), || deployment.validate());
    report.add_row("`validate()` on one Deployment", "decoding it", Unit::Seconds, samples);
    Ok(())
}
