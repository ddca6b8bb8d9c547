//! Prints each figure as it is measured, as a row of a Markdown table.

use std::{fs, process::ExitCode};

use crate::Result;

pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

pub struct Report {
    missed: u32,
}

impl Report {
    pub fn begin() -> Result<Self> {
        let processor = fs::read_to_string("/proc/cpuinfo")?;
        let model =
            processor.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
        println!(
            "{} cores, {}\n",
            std::thread::available_parallelism()?,
            model.map_or("unknown model", |(_, name)| name)
        );
        println!("| What | Measured | Target | Alongside |\n|---|---|---|---|");
        Ok(Self { missed: 0 })
    }

    pub fn row(&mut self, what: &str, (value, unit): (f64, &str), target: Target, alongside: &str) {
        let (target, is_met) = match target {
            Target::AtMost(most) => (format!("at most {most} {unit}"), value <= most),
            Target::AtLeast(least) => (format!("at least {least} {unit}"), value >= least),
        };
        self.missed += u32::from(!is_met);
        println!(
            "| {what} | {} {unit} | {target}{} | {alongside} |",
            rounded(value),
            if is_met { "" } else { " **missed**" }
        );
    }

    /// For a figure that has no target.
    pub fn note(&self, what: &str, (value, unit): (f64, &str), alongside: &str) {
        println!("| {what} | {} {unit} | | {alongside} |", rounded(value));
    }

    pub fn finish(self) -> ExitCode {
        println!("\nTargets missed: {}", self.missed);
        ExitCode::from(u8::from(self.missed > 0))
    }
}

fn rounded(value: f64) -> String {
    let decimals = if value < 10.0 { 2 } else { usize::from(value < 100.0) };
    format!("{value:.decimals$}")
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
