//! The result table, printed one row at a time as Markdown.

use crate::timing::Samples;

pub struct Report;

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Bytes,
}

impl Report {
    pub fn start(suite: &str) -> Self {
        println!("\n## {suite}\n");
        println!(
            "| measure | compared with | baseline | kubesmith | ratio |\n|---|---|--:|--:|--:|"
        );
        Self
    }

    /// Prints the medians of the baseline and of kubesmith, and returns their ratio. A higher ratio
    /// is better.
    pub fn add_row(
        &self,
        measure: &str,
        baseline_name: &str,
        unit: Unit,
        samples: [impl Into<Samples>; 2],
    ) -> f64 {
        let [baseline, kubesmith] = samples.map(Into::into);
        let ratio = baseline.get_median() / kubesmith.get_median();
        let (baseline, kubesmith) = (unit.format(&baseline), unit.format(&kubesmith));
        println!("| {measure} | {baseline_name} | {baseline} | {kubesmith} | {ratio:.2}× |");
        ratio
    }

    /// Prints a row for a job on ten times the input, compared with ten runs on the small input. A
    /// ratio near 1 means linear growth, and 0.1 quadratic growth.
    pub fn add_growth_row(&self, measure: &str, [small, large]: [Samples; 2]) {
        self.add_row(measure, "10 × a tenth of it", Unit::Seconds, [small.scale(10.0), large]);
    }
}

impl Unit {
    fn format(self, samples: &Samples) -> String {
        let scales: &[(f64, &str)] = match self {
            Unit::Seconds => &[(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")],
            Unit::Bytes => &[(1e9, "GB"), (1e6, "MB"), (1e3, "KB"), (1.0, "B")],
        };
        let median = samples.get_median();
        let (scale, name) =
            scales.iter().find(|(scale, _)| median >= *scale).unwrap_or(&scales[scales.len() - 1]);
        let scaled = median / scale;
        let decimals = if scaled >= 100.0 { 0 } else { 1 + usize::from(scaled < 10.0) };
        match samples.0.len() {
            1 => format!("{scaled:.decimals$} {name}"),
            _ => format!("{scaled:.decimals$} {name} ±{:.0}%", samples.get_spread() * 100.0),
        }
    }
}
