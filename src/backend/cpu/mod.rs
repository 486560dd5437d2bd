//! The CPU back end.

mod convert;
mod dense;
mod eigen;
mod geam;
mod gemm;
mod halves;
mod hemv;
mod host;
mod inverse;
mod map;
mod queue;
mod reduce;
mod runs;
mod scratch;
pub(crate) mod simd;
mod solvers;
mod sparse;
mod survey;
mod threads;
mod transfer;
mod triangular;
mod workers;

use std::sync::Arc;
use std::time::Duration;

use super::{Backend, Location, Queue};
use crate::ops::Operation;
use crate::{MemoryInfo, Properties, Result};
pub(crate) use gemm::instruction_set;
use queue::CpuQueue;
use threads::Threads;

pub(crate) struct Cpu {
    threads: Threads,
    /// The longest that a stream sleeps before an operation, to bring out ordering faults.
    delay: Option<Duration>,
}

impl Cpu {
    pub(crate) fn new(threads: usize, delay: Option<Duration>) -> Self {
        Self { threads: Threads::new(threads), delay }
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.count()
    }

    /// Runs `task` on each index below `count`, across the threads.
    pub(crate) fn for_each(&self, count: usize, task: &(dyn Fn(usize) + Sync)) -> Result<()> {
        self.threads.for_each(count, task)
    }

    /// Runs an operation to its end.
    ///
    /// # Safety
    /// As for [`Queue::run`].
    unsafe fn execute(&self, operation: &Operation) -> Result<()> {
        // SAFETY: each of these has this function's contract.
        unsafe {
            match operation {
                Operation::Map(operation) => map::run(&self.threads, operation)?,
                Operation::Copy(operation) => transfer::copy(&self.threads, operation)?,
                Operation::Fill(operation) => transfer::fill(&self.threads, operation)?,
                Operation::Gemm(operation) => gemm::run(&self.threads, operation)?,
                Operation::Geam(operation) => geam::run(&self.threads, operation)?,
                Operation::Hemv(operation) => hemv::run(&self.threads, operation)?,
                Operation::Squarish(_) => {
                    return Err(crate::error::error!(Unsupported, "only a GPU is offered this call"));
                }
                Operation::Triangular(operation) => triangular::run(&self.threads, operation)?,
                Operation::Reduce(operation) => reduce::run(&self.threads, operation)?,
                Operation::Sparse(operation) => sparse::run(&self.threads, operation)?,
                Operation::Cells(operation) => gemm::cells::run(&self.threads, operation)?,
                Operation::Solve(operation) => solvers::run(&self.threads, operation)?,
            }
        }
        Ok(())
    }
}

impl Backend for Cpu {
    fn location(&self) -> Location {
        Location::Host
    }

    fn description(&self) -> String {
        let count = self.threads.count();
        format!("{count} thread{}", if count == 1 { "" } else { "s" })
    }

    fn path(&self, operation: &Operation) -> &'static str {
        match operation {
            Operation::Copy(_) | Operation::Fill(_) => "memory",
            Operation::Gemm(product) => gemm::path(product),
            Operation::Solve(_) | Operation::Triangular(_) => "solver",
            _ => "loop",
        }
    }

    fn properties(&self) -> Result<Properties> {
        Ok(Properties {
            name: host::processor_name(),
            processors: self.threads.count(),
            compute_capability: (0, 0),
            warp_size: 1,
            threads_per_block: 1,
            shared_bytes_per_block: 0,
        })
    }

    fn memory_info(&self) -> Result<MemoryInfo> {
        host::memory_info()
    }

    fn default_queue(self: Arc<Self>) -> Arc<dyn Queue> {
        Arc::new(CpuQueue::blocking(self))
    }

    fn create_queue(self: Arc<Self>, asynchronous: bool) -> Result<Arc<dyn Queue>> {
        Ok(if asynchronous || self.delay.is_some() {
            Arc::new(CpuQueue::asynchronous(self)?)
        } else {
            self.default_queue()
        })
    }
}

fn pointer<T>(address: usize) -> *mut T {
    std::ptr::with_exposed_provenance_mut(address)
}

/// Copies host memory on the calling thread.
///
/// # Safety
/// As for [`Queue::run`].
#[cfg(feature = "cuda")]
pub(super) unsafe fn copy_here(copy: &crate::ops::transfer::Copy) -> Result<()> {
    // SAFETY: the same contract.
    unsafe { transfer::copy(&Threads::new(1), copy) }
}
