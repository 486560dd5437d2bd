//! One stream's steps, from when they are queued until their times are read.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use parking_lot::Mutex;

use super::trace::Lane;
use super::{Output, Profile, Tally, Work};
use crate::backend::{Backend, Queue, Signal};

/// One piece of queued work.
pub(super) struct Step {
    pub call: Arc<Tally>,
    pub work: Work,
    pub path: String,
    pub start: Arc<dyn Signal>,
    pub end: Arc<dyn Signal>,
}

/// A stream owns its track, so no signal outlives the stream or a borrowed context.
pub(crate) struct Track {
    pub(super) device: String,
    state: Mutex<State>,
}

struct State {
    pending: VecDeque<Step>,
    lane: Option<Lane>,
}

impl Track {
    /// A new stream's track, if there is a profile.
    pub(crate) fn new(backend: &dyn Backend, queue: &dyn Queue) -> Option<Arc<Self>> {
        let (profile, device) = (Profile::own()?, backend.location().to_string());
        let origin = if let Output::Trace(trace) = &*profile.output.lock() { Some(trace.origin) } else { None };
        let name = format!("{device} ({})", backend.description());
        let lane = origin.and_then(|origin| Lane::new(name, queue, origin).ok());
        let track = Arc::new(Self { device, state: Mutex::new(State { pending: VecDeque::new(), lane }) });
        let mut tracks = profile.tracks.lock();
        tracks.retain(|other| other.strong_count() > 0);
        tracks.push(Arc::downgrade(&track));
        Some(track)
    }

    pub(super) fn push(&self, step: Step) {
        self.state.lock().pending.push_back(step);
        self.collect();
    }

    /// Passes on the steps that have finished.
    pub(super) fn collect(&self) {
        let State { pending, lane } = &mut *self.state.lock();
        let Some(profile) = Profile::own() else { return pending.clear() };
        while let Some(step) = pending.pop_front_if(|step| step.end.is_complete() != Ok(false)) {
            // A device that has failed gives no times.
            let Ok(time) = step.end.elapsed_since(&*step.start) else { continue };
            if let Some(lane) = lane
                && let Output::Trace(trace) = &mut *profile.output.lock()
            {
                trace.add(lane, &step, time);
            }
            step.call.add(step.work, step.path, time);
        }
    }

    pub(super) fn unfinished_calls(&self) -> usize {
        HashSet::<_>::from_iter(self.state.lock().pending.iter().map(|step| Arc::as_ptr(&step.call))).len()
    }
}

impl Drop for Track {
    fn drop(&mut self) {
        self.collect();
    }
}
