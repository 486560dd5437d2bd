//! Threads that join in a caller's work. rayon would allocate for each one that it wakes.
//!
//! The locks are the standard library's. An idle worker on parking_lot's may hold a global lock, which a fork would
//! leave held in the child.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How long a thread waits awake. Waking takes longer than most last tasks, and most gaps between calls.
const SPIN: Duration = Duration::from_micros(100);

/// Where callers post work, and workers find it.
#[derive(Default)]
pub(super) struct Board {
    state: Mutex<State>,
    posted: Condvar,
    left: Condvar,
}

type Locked<'a> = MutexGuard<'a, State>;

#[derive(Default)]
struct State {
    /// A place that is free again is used again, so a warm call does not allocate.
    jobs: Vec<Option<Job>>,
    is_closed: bool,
}

struct Job {
    /// It is only borrowed, until no worker is inside.
    work: &'static (dyn Fn() + Sync),
    /// How many more workers may enter.
    seats: usize,
    inside: usize,
    panic: Option<Box<dyn Any + Send>>,
}

impl Board {
    /// Runs `work` here, and on up to `seats` workers that come before it has ended here.
    pub(super) fn share(&self, seats: usize, work: &(dyn Fn() + Sync)) {
        // SAFETY: workers find the reference only in the job, and this call neither returns nor unwinds
        // before it has closed the job and the last of them has left.
        let lent = unsafe { std::mem::transmute::<&(dyn Fn() + Sync), &'static (dyn Fn() + Sync)>(work) };
        let mut state = self.lock();
        let place = state.jobs.iter().position(Option::is_none).unwrap_or_else(|| {
            state.jobs.push(None);
            state.jobs.len() - 1
        });
        state.jobs[place] = Some(Job { work: lent, seats, inside: 0, panic: None });
        let (mut state, outcome) = self.run(state, work, seats);
        state.jobs[place].iter_mut().for_each(|job| job.seats = 0);
        let job = self.wait(state, &self.left, |state| state.jobs[place].iter().all(|job| job.inside == 0)).jobs[place]
            .take();
        if let Some(panic) = outcome.or(job.and_then(|job| job.panic)) {
            resume_unwind(panic);
        }
    }

    /// A worker's life, which lasts until [`Self::close`].
    pub(super) fn serve(&self) {
        let open = |state: &State| state.jobs.iter().position(|job| job.as_ref().is_some_and(|job| job.seats > 0));
        let mut state = self.lock();
        loop {
            state = self.wait(state, &self.posted, |state| state.is_closed || open(state).is_some());
            let Some((place, Some(job))) = open(&state).map(|place| (place, &mut state.jobs[place])) else { return };
            (job.seats, job.inside) = (job.seats - 1, job.inside + 1);
            let (work, seats) = (job.work, job.seats);
            let panic;
            (state, panic) = self.run(state, work, seats);
            if let Some(job) = &mut state.jobs[place] {
                (job.inside, job.panic) = (job.inside - 1, job.panic.take().or(panic));
            }
            self.left.notify_all();
        }
    }

    pub(super) fn close(&self) {
        self.lock().is_closed = true;
        self.posted.notify_all();
    }

    fn lock(&self) -> Locked<'_> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Wakes up to two workers, who will wake others, then runs `work` without the lock. It gives any panic.
    fn run(
        &self,
        state: Locked<'_>,
        work: &(dyn Fn() + Sync),
        seats: usize,
    ) -> (Locked<'_>, Option<Box<dyn Any + Send>>) {
        drop(state);
        (0..seats.min(2)).for_each(|_| self.posted.notify_one());
        let panic = catch_unwind(AssertUnwindSafe(work)).err();
        (self.lock(), panic)
    }

    /// Waits for a condition, at first awake.
    fn wait<'a>(&'a self, mut state: Locked<'a>, signal: &Condvar, holds: impl Fn(&State) -> bool) -> Locked<'a> {
        let start = Instant::now();
        while !holds(&state) && start.elapsed() < SPIN {
            drop(state);
            thread::yield_now();
            state = self.lock();
        }
        signal.wait_while(state, |state| !holds(state)).unwrap_or_else(PoisonError::into_inner)
    }
}
