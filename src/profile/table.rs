//! Totals by routine, shape and type.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use super::tally::Sum;

/// Past this many rows, new shapes share one, so that a run whose shapes keep changing does not fill the memory.
const ROWS: usize = 10_000;

const HEADINGS: [&str; 10] =
    ["routine", "shape", "type", "device", "path", "calls", "total ms", "least us", "GFLOP/s", "GB/s"];

/// The first five columns, and their totals.
#[derive(Default)]
pub(super) struct Table(BTreeMap<[String; 5], Totals>);

#[derive(Default)]
struct Totals {
    calls: u64,
    time: Duration,
    least: Option<Duration>,
    flops: f64,
    bytes: f64,
}

impl Table {
    /// Adds a call under the shape, type and path of the step that has the most to do.
    pub(super) fn add(&mut self, routine: &str, device: &str, sum: &Sum) {
        let Sum { largest: Some((ref work, ref path)), time, flops, bytes } = *sum else { return };
        let mut words = [routine, &work.shape, &work.types, device, path].map(String::from);
        if self.0.len() >= ROWS && !self.0.contains_key(&words) {
            words[1] = "others".into();
        }
        let totals = self.0.entry(words).or_default();
        totals.calls += 1;
        totals.time += time;
        totals.least = Some(totals.least.map_or(time, |least| least.min(time)));
        totals.flops += flops;
        totals.bytes += bytes;
    }
}

impl Totals {
    fn cells(&self) -> [String; 5] {
        let (seconds, least) = (self.time.as_secs_f64(), self.least.unwrap_or_default().as_secs_f64());
        let rate =
            |amount: f64| if amount * seconds > 0.0 { format!("{:.2}", amount / seconds / 1e9) } else { "-".into() };
        let (total, least) = (format!("{:.3}", seconds * 1e3), format!("{:.1}", least * 1e6));
        [self.calls.to_string(), total, least, rate(self.flops), rate(self.bytes)]
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut entries = Vec::from_iter(&self.0);
        entries.sort_by_key(|(_, totals)| Reverse(totals.time));
        let mut rows = vec![HEADINGS.map(String::from).to_vec()];
        rows.extend(entries.iter().map(|&(words, totals)| [words.clone(), totals.cells()].concat()));
        let widths: [usize; 10] =
            std::array::from_fn(|column| rows.iter().fold(0, |most, row| row[column].len().max(most)));
        for row in &rows {
            let cells = row.iter().zip(widths).enumerate();
            let cells = cells.map(|(column, (cell, width))| match column {
                ..5 => format!("{cell:<width$}"),
                _ => format!("{cell:>width$}"),
            });
            writeln!(formatter, "{}", Vec::from_iter(cells).join("  "))?;
        }
        Ok(())
    }
}
