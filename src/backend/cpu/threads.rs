//! A device's own threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::{fmt, io};

use faer::Par;
use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::workers::Board;
use crate::error::error;
use crate::{Error, Result};

/// Workers, and a pool for faer's solvers. Each starts with the first job large enough to need it.
pub(super) struct Threads {
    count: usize,
    board: OnceLock<Result<Arc<Board>>>,
    pool: OnceLock<Result<ThreadPool>>,
    started: Mutex<Vec<JoinHandle<()>>>,
}

/// Waiting for the threads to end lets a program unload the library afterwards.
impl Drop for Threads {
    fn drop(&mut self) {
        self.pool.take();
        self.board.take().into_iter().flatten().for_each(|board| board.close());
        for started in self.started.get_mut().drain(..).filter(|other| other.thread().id() != thread::current().id()) {
            let _ = started.join();
        }
    }
}

impl Threads {
    pub(super) const fn new(count: usize) -> Self {
        Self { count, board: OnceLock::new(), pool: OnceLock::new(), started: Mutex::new(Vec::new()) }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// These threads for a task that they share, and otherwise only the caller.
    pub(super) fn if_parallel(&self, parallelism: Par) -> &Self {
        static ALONE: Threads = Threads::new(1);
        if matches!(parallelism, Par::Seq) { &ALONE } else { self }
    }

    fn spawn(&self, index: usize, life: impl FnOnce() + Send + 'static) -> io::Result<()> {
        let started = thread::Builder::new().name(format!("devblas-{index}")).spawn(life)?;
        self.started.lock().push(started);
        Ok(())
    }

    fn cannot_start(&self, cause: impl fmt::Display) -> Error {
        error!(DeviceFailure, "cannot start {} threads: {cause}", self.count)
    }

    /// Runs `job` with the pool as rayon's current one.
    pub(super) fn install(&self, job: impl FnOnce() + Send) -> Result<()> {
        let pool = self.pool.get_or_init(|| {
            let builder = ThreadPoolBuilder::new().num_threads(self.count);
            let builder = builder.spawn_handler(|worker| self.spawn(worker.index(), || worker.run()));
            // Every thread finishes starting within this call, so that a later fork finds nothing half done.
            builder.build().inspect(|pool| drop(pool.broadcast(|_| ()))).map_err(|cause| self.cannot_start(cause))
        });
        pool.as_ref().map_err(Clone::clone)?.install(job);
        Ok(())
    }

    /// Runs `task` on each index below `tasks`. The caller starts at once, and workers join in as they wake.
    pub(super) fn for_each(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) -> Result<()> {
        if self.count.min(tasks) <= 1 {
            (0..tasks).for_each(task);
            return Ok(());
        }
        let board = self.board.get_or_init(|| {
            let board = Arc::<Board>::default();
            for (index, own) in (1..self.count).zip(std::iter::repeat(board.clone())) {
                self.spawn(index, move || own.serve())
                    .inspect_err(|_| board.close())
                    .map_err(|cause| self.cannot_start(cause))?;
            }
            Ok(board)
        });
        let (next, run) = (AtomicUsize::new(0), tasks.div_ceil(16 * self.count).max(1));
        board.as_ref().map_err(Clone::clone)?.share(self.count.min(tasks) - 1, &|| {
            let starts = std::iter::repeat_with(|| next.fetch_add(run, Relaxed)).take_while(|&start| start < tasks);
            starts.flat_map(|start| start..tasks.min(start + run)).for_each(task);
        });
        Ok(())
    }
}
