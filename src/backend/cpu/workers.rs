//! Threads that join in a caller's work. rayon would allocate for each one that it wakes.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};

/// How long a thread waits awake. Waking takes longer than most last tasks, and most gaps between calls.
const SPIN: Duration = Duration::from_micros(100);

/// Where callers post work, and workers find it.
#[derive(Default)]
pub(super) struct Board {
    state: Mutex<State>,
    posted: Condvar,
    left: Condvar,
}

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
        let mut state = self.state.lock();
        let place = state.jobs.iter().position(Option::is_none).unwrap_or_else(|| {
            state.jobs.push(None);
            state.jobs.len() - 1
        });
        state.jobs[place] = Some(Job { work: lent, seats, inside: 0, panic: None });
        let outcome = self.run(&mut state, work, seats);
        state.jobs[place].iter_mut().for_each(|job| job.seats = 0);
        wait(&mut state, &self.left, |state| state.jobs[place].iter().all(|job| job.inside == 0));
        let job = state.jobs[place].take();
        drop(state);
        if let Some(panic) = outcome.or(job.and_then(|job| job.panic)) {
            resume_unwind(panic);
        }
    }

    /// A worker's life, which lasts until [`Self::close`].
    pub(super) fn serve(&self) {
        let open = |state: &State| state.jobs.iter().position(|job| job.as_ref().is_some_and(|job| job.seats > 0));
        let mut state = self.state.lock();
        loop {
            wait(&mut state, &self.posted, |state| state.is_closed || open(state).is_some());
            let Some((place, Some(job))) = open(&state).map(|place| (place, &mut state.jobs[place])) else { return };
            (job.seats, job.inside) = (job.seats - 1, job.inside + 1);
            let (work, seats) = (job.work, job.seats);
            let panic = self.run(&mut state, work, seats);
            if let Some(job) = &mut state.jobs[place] {
                (job.inside, job.panic) = (job.inside - 1, job.panic.take().or(panic));
            }
            self.left.notify_all();
        }
    }

    pub(super) fn close(&self) {
        self.state.lock().is_closed = true;
        self.posted.notify_all();
    }

    /// Wakes up to two workers, who will wake others, then runs `work` without the lock. It gives any panic.
    fn run(
        &self,
        state: &mut MutexGuard<'_, State>,
        work: &(dyn Fn() + Sync),
        seats: usize,
    ) -> Option<Box<dyn Any + Send>> {
        MutexGuard::unlocked(state, || {
            (0..seats.min(2)).for_each(|_| _ = self.posted.notify_one());
            catch_unwind(AssertUnwindSafe(work)).err()
        })
    }
}

/// Waits for a condition, at first awake.
fn wait(state: &mut MutexGuard<'_, State>, signal: &Condvar, holds: impl Fn(&State) -> bool) {
    let start = Instant::now();
    while !holds(state) {
        if start.elapsed() < SPIN { MutexGuard::unlocked(state, thread::yield_now) } else { signal.wait(state) }
    }
}
