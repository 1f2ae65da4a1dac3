//! Samples both sides in turns, so that a change in the machine's speed affects both.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;

const TOTAL_SECONDS: f64 = 1.0;
const BATCH_SECONDS: f64 = 0.005;
const MIN_ROUND_COUNT: usize = 5;

/// The measurements of one side.
#[derive(Clone, Default)]
pub struct Samples(pub Vec<f64>);

impl Samples {
    pub fn get_median(&self) -> f64 {
        self.get_quantile(0.5)
    }

    /// Returns half the interquartile range, as a fraction of the median.
    pub fn get_spread(&self) -> f64 {
        (self.get_quantile(0.75) - self.get_quantile(0.25)) / 2.0 / self.get_median()
    }

    pub fn scale(&self, factor: f64) -> Self {
        Self(self.0.iter().map(|value| value * factor).collect())
    }

    fn get_quantile(&self, fraction: f64) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let rank = fraction * (sorted.len() - 1) as f64;
        let (lower, upper) = (sorted[rank.floor() as usize], sorted[rank.ceil() as usize]);
        lower + (upper - lower) * rank.fract()
    }
}

/// A measurement that does not vary, such as a size.
impl From<f64> for Samples {
    fn from(value: f64) -> Self {
        Self(vec![value])
    }
}

/// Returns the seconds per call of each closure, which includes dropping the result.
pub fn compare<A, B>(
    mut baseline: impl FnMut() -> A,
    mut kubesmith: impl FnMut() -> B,
) -> [Samples; 2] {
    let mut sides: [&mut dyn FnMut(); 2] =
        [&mut || drop(black_box(baseline())), &mut || drop(black_box(kubesmith()))];
    let first_call = sides.each_mut().map(measure_seconds);
    let round_seconds = (first_call[0] + first_call[1]).max(2.0 * BATCH_SECONDS);
    let mut samples = [Samples::default(), Samples::default()];
    for _ in 0..((TOTAL_SECONDS / round_seconds) as usize).max(MIN_ROUND_COUNT) {
        for (side, samples) in sides.iter_mut().zip(&mut samples) {
            // This call also warms the caches after the other side.
            let call_count = (BATCH_SECONDS / measure_seconds(&mut *side)).clamp(1.0, 2e4) as u32;
            let seconds = measure_seconds(|| (0..call_count).for_each(|_| side()));
            samples.0.push(seconds / f64::from(call_count));
        }
    }
    samples
}

fn measure_seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Calls `measure` with the index of each side in turn, `round_count` times.
pub fn sample_in_turns<const SIDE_COUNT: usize>(
    round_count: usize,
    mut measure: impl FnMut(usize) -> Result<f64>,
) -> Result<[Samples; SIDE_COUNT]> {
    let mut samples = std::array::from_fn(|_| Samples::default());
    for _ in 0..round_count {
        for (side, samples) in samples.iter_mut().enumerate() {
            samples.0.push(measure(side)?);
        }
    }
    Ok(samples)
}
