//! What one call has done on one stream.

use std::time::Duration;

use parking_lot::Mutex;

use super::{Output, Profile, Work};

/// The call and its unfinished steps share it. It goes to the table when the last of them lets go.
pub(super) struct Tally {
    pub routine: String,
    device: String,
    sum: Mutex<Sum>,
}

/// The totals of the finished steps.
#[derive(Default)]
pub(super) struct Sum {
    /// The step that had the most to do, and its path.
    pub largest: Option<(Work, String)>,
    pub time: Duration,
    pub flops: f64,
    pub bytes: f64,
}

impl Tally {
    pub(super) fn new(routine: String, device: String) -> Self {
        Self { routine, device, sum: Mutex::default() }
    }

    pub(super) fn add(&self, work: Work, path: String, time: Duration) {
        let sum = &mut *self.sum.lock();
        sum.time += time;
        sum.flops += work.flops;
        sum.bytes += work.bytes;
        if sum.largest.as_ref().is_none_or(|(largest, _)| (work.flops, work.bytes) >= (largest.flops, largest.bytes)) {
            sum.largest = Some((work, path));
        }
    }
}

impl Drop for Tally {
    fn drop(&mut self) {
        if let Some(profile) = Profile::own()
            && let Output::Table(table) = &mut *profile.output.lock()
        {
            table.add(&self.routine, &self.device, self.sum.get_mut());
        }
    }
}
