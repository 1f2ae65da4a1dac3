//! The operations that every type has, on a baseline's type and on kubesmith's.

use std::hint::black_box;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::report::{Report, Unit};
use crate::timing::{Samples, compare};

pub trait Object: DeserializeOwned + Serialize + Clone + PartialEq {}

impl<T: DeserializeOwned + Serialize + Clone + PartialEq> Object for T {}

/// The same objects as the baseline's type `B` and as kubesmith's type `K`.
pub struct Comparison<'a, B, K> {
    report: &'a Report,
    baseline_name: &'a str,
    input_name: &'a str,
    json: &'a [u8],
    pub baseline: Vec<B>,
    pub kubesmith: Vec<K>,
    /// The ratio of each row so far.
    pub ratios: Vec<f64>,
}

impl<'a, B: Object, K: Object> Comparison<'a, B, K> {
    /// `json` is an array of objects.
    pub fn new(
        report: &'a Report,
        [baseline_name, input_name]: [&'a str; 2],
        json: &'a [u8],
    ) -> Result<Self> {
        let (baseline, kubesmith) = (serde_json::from_slice(json)?, serde_json::from_slice(json)?);
        let comparison = Self {
            report,
            baseline_name,
            input_name,
            json,
            baseline,
            kubesmith,
            ratios: Vec::new(),
        };
        ensure!(!comparison.baseline.is_empty(), "no objects in {input_name}");
        Ok(comparison)
    }

    pub fn add_row(&mut self, operation: &str, samples: [Samples; 2]) {
        let measure = format!("{operation} {}", self.input_name);
        self.ratios.push(self.report.add_row(&measure, self.baseline_name, Unit::Seconds, samples));
    }

    /// Measures decoding, encoding, `to_value`, `clone` and `==`.
    pub fn measure_standard_traits(&mut self) {
        let Self { json, baseline, kubesmith, .. } = &*self;
        let copies = (baseline.clone(), kubesmith.clone());
        let rows = [
            (
                "decode",
                compare(
                    || serde_json::from_slice::<Vec<B>>(json),
                    || serde_json::from_slice::<Vec<K>>(json),
                ),
            ),
            ("encode", compare(|| serde_json::to_vec(baseline), || serde_json::to_vec(kubesmith))),
            (
                "`to_value`",
                compare(|| serde_json::to_value(baseline), || serde_json::to_value(kubesmith)),
            ),
            ("clone", compare(|| baseline.clone(), || kubesmith.clone())),
            (
                "`==`",
                compare(
                    || assert!(black_box(baseline) == &copies.0),
                    || assert!(black_box(kubesmith) == &copies.1),
                ),
            ),
        ];
        for (operation, samples) in rows {
            self.add_row(operation, samples);
        }
    }
}
