//! The CPU's streams and events.

use std::alloc;
use std::hash::{BuildHasher, RandomState};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::{Cpu, pointer};
use crate::Result;
use crate::backend::{Callback, Queue, Signal, own_signal};
use crate::callback::LateFailure;
use crate::error::error;
use crate::ops::Operation;
use crate::ops::cells::CellStep;

const ALIGNMENT: usize = 64;
/// How far a caller can run ahead of a stream before it has to wait, as on a GPU.
const DEPTH: usize = 1024;

/// When a queue reached a point, once it has.
type Point = Arc<OnceLock<Instant>>;

/// Work that owns all it needs but memory, which is freed only by a later job.
#[allow(clippy::large_enum_variant, reason = "a box would allocate in every call")]
enum Job {
    Run(Operation),
    Call(Callback),
    Free { address: usize, bytes: usize },
    Reach(Point),
    Wait(Point),
}

impl Job {
    /// # Safety
    /// As for the method of [`Queue`] that made the job.
    unsafe fn run(self, cpu: &Cpu) -> Result<()> {
        match self {
            // SAFETY: the same contract.
            Self::Run(operation) => return unsafe { cpu.execute(&operation) },
            Self::Call(callback) => callback(),
            // SAFETY: `allocate` made this layout and got the address from it.
            Self::Free { address, bytes } => unsafe {
                alloc::dealloc(pointer(address), alloc::Layout::from_size_align_unchecked(bytes, ALIGNMENT));
            },
            Self::Reach(point) => _ = point.set(Instant::now()),
            Self::Wait(point) => _ = point.wait(),
        }
        Ok(())
    }
}

/// Runs each job on a thread of its own, or else on the thread that submits it.
pub(super) struct CpuQueue {
    cpu: Arc<Cpu>,
    worker: Option<Worker>,
}

struct Worker {
    jobs: SyncSender<Job>,
    failure: LateFailure,
    thread: JoinHandle<()>,
}

impl CpuQueue {
    pub(super) fn blocking(cpu: Arc<Cpu>) -> Self {
        Self { cpu, worker: None }
    }

    pub(super) fn asynchronous(cpu: Arc<Cpu>) -> Result<Self> {
        let ((jobs, queued), failure) = (mpsc::sync_channel(DEPTH), LateFailure::default());
        let (own_cpu, own_failure) = (cpu.clone(), failure.clone());
        let work = move || {
            for job in queued {
                if let (Some(longest), Job::Run(_) | Job::Call(_)) = (own_cpu.delay, &job) {
                    thread::sleep(longest.mul_f64(RandomState::new().hash_one(0) as f64 / u64::MAX as f64));
                }
                // SAFETY: whoever queued the job keeps its contract until it has run.
                own_failure.run("queued work", || unsafe { job.run(&own_cpu) });
            }
        };
        let thread = (thread::Builder::new().name("devblas-stream".into()).spawn(work))
            .map_err(|cause| error!(DeviceFailure, "cannot start a stream's thread: {cause}"))?;
        Ok(Self { cpu, worker: Some(Worker { jobs, failure, thread }) })
    }

    /// # Safety
    /// As for [`Job::run`].
    unsafe fn submit(&self, job: Job) -> Result<()> {
        match &self.worker {
            Some(worker) => worker.jobs.send(job).map_err(|_| error!(DeviceFailure, "the stream's thread has ended")),
            // SAFETY: the same contract.
            None => unsafe { job.run(&self.cpu) },
        }
    }

    /// The point at the end of the work queued so far.
    fn end(&self) -> Result<Point> {
        let point = Point::default();
        // SAFETY: the job touches no memory but its own.
        unsafe { self.submit(Job::Reach(point.clone()))? };
        Ok(point)
    }
}

impl Drop for CpuQueue {
    fn drop(&mut self) {
        if let Some(Worker { jobs, thread, .. }) = self.worker.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

impl Queue for CpuQueue {
    fn is_blocking(&self) -> bool {
        self.worker.is_none()
    }

    /// The reduced compute types need rounded copies of their inputs, which the plain product makes.
    fn fuses(&self, step: &CellStep) -> bool {
        step.precision.compute == crate::Compute::Full
    }

    unsafe fn run(&self, operation: &Operation) -> Result<()> {
        // SAFETY: the same contract.
        unsafe {
            if self.is_blocking() { self.cpu.execute(operation) } else { self.submit(Job::Run(operation.clone())) }
        }
    }

    fn call(&self, callback: Callback) -> Result<()> {
        // SAFETY: a callback is safe code.
        unsafe { self.submit(Job::Call(callback)) }
    }

    fn allocate(&self, bytes: usize) -> Result<usize> {
        alloc::Layout::from_size_align(bytes, ALIGNMENT)
            .ok()
            // SAFETY: an allocation has at least one byte.
            .map(|layout| unsafe { alloc::alloc(layout) }.expose_provenance())
            .filter(|&address| address != 0)
            .inspect(|&address| super::host::prefer_huge_pages(address, bytes))
            .ok_or_else(|| error!(OutOfMemory, "cpu has no room for {bytes} bytes"))
    }

    unsafe fn free(&self, address: usize, bytes: usize) {
        // SAFETY: the same contract.
        let _ = unsafe { self.submit(Job::Free { address, bytes }) };
    }

    fn create_signal(&self, _timed: bool) -> Result<Arc<dyn Signal>> {
        Ok(Arc::new(Moment(Mutex::new(Arc::new(Instant::now().into())))))
    }

    fn record(&self, signal: &dyn Signal) -> Result<()> {
        // The point is queued before anyone can wait for it, so waits never form a circle.
        let (signal, point) = (own_signal::<Moment>(signal)?, self.end()?);
        *signal.0.lock() = point;
        Ok(())
    }

    fn wait(&self, signal: &dyn Signal) -> Result<()> {
        let Ok(signal) = own_signal::<Moment>(signal) else { return signal.synchronize() };
        // SAFETY: the job touches no memory but its own.
        unsafe { self.submit(Job::Wait(signal.point())) }
    }

    fn synchronize(&self) -> Result<()> {
        let Some(worker) = &self.worker else { return Ok(()) };
        self.end()?.wait();
        worker.failure.report()
    }
}

/// The point that was recorded last.
struct Moment(Mutex<Point>);

impl Moment {
    fn point(&self) -> Point {
        self.0.lock().clone()
    }
}

impl Signal for Moment {
    fn is_complete(&self) -> Result<bool> {
        Ok(self.point().get().is_some())
    }

    fn synchronize(&self) -> Result<()> {
        self.point().wait();
        Ok(())
    }

    fn elapsed_since(&self, start: &dyn Signal) -> Result<Duration> {
        Ok(self.point().wait().saturating_duration_since(*own_signal::<Self>(start)?.point().wait()))
    }
}
