//! The seam between the portable library and a kind of device.

pub(crate) mod cpu;
#[cfg(feature = "cuda")]
pub(crate) mod cuda;

use std::any::Any;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

#[cfg(feature = "cuda")]
pub(crate) use cuda::{gpu_count, libraries, locate, locate_expecting, open as open_gpu};
#[cfg(not(feature = "cuda"))]
pub(crate) use without_cuda::{gpu_count, libraries, locate, locate_expecting, open_gpu};

use crate::ops::Operation;
use crate::ops::cells::CellStep;
use crate::ops::squarish::Squarish;
use crate::{MemoryInfo, MemoryKind, Properties, Result};

/// Whose memory something is in. Two handles to one physical device share a location.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Host,
    #[cfg_attr(not(feature = "cuda"), expect(dead_code))]
    Cuda(u32),
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Host => write!(formatter, "cpu"),
            Self::Cuda(index) => write!(formatter, "cuda:{index}"),
        }
    }
}

/// An open device.
pub(crate) trait Backend: Any + Send + Sync {
    fn location(&self) -> Location;

    /// The hardware, in words.
    fn description(&self) -> String;

    /// The code that runs an operation, in a word, for the profile.
    fn path(&self, operation: &Operation) -> &'static str;

    fn properties(&self) -> Result<Properties>;

    fn memory_info(&self) -> Result<MemoryInfo>;

    /// Gives back any memory that is kept for reuse.
    fn trim(&self) -> Result<()> {
        Ok(())
    }

    fn default_queue(self: Arc<Self>) -> Arc<dyn Queue>;

    /// Unless it must be `asynchronous`, the queue may be a blocking one.
    fn create_queue(self: Arc<Self>, asynchronous: bool) -> Result<Arc<dyn Queue>>;
}

/// Host code for a queue to run. It does not panic, and does not call the back end.
pub(crate) type Callback = Box<dyn FnOnce() + Send>;

/// Runs work in the order that it is given. Any thread may call it.
pub(crate) trait Queue: Any + Send + Sync {
    /// Whether work has always finished when the call that queued it returns.
    fn is_blocking(&self) -> bool;

    /// Whether it runs this step as one operation. Otherwise it is given gathers, products and scatters.
    fn fuses(&self, _step: &CellStep) -> bool {
        false
    }

    /// Whether it runs this call as one operation. Otherwise it is given products.
    fn takes(&self, _call: &Squarish) -> bool {
        false
    }

    /// Queues an operation.
    ///
    /// # Safety
    /// The memory that the operation names is valid on this device, and free of conflicting work
    /// from other queues, until it has finished.
    unsafe fn run(&self, operation: &Operation) -> Result<()>;

    /// Queues host code.
    fn call(&self, callback: Callback) -> Result<()>;

    /// At least one byte, aligned to 64, for work queued from now on.
    fn allocate(&self, bytes: usize) -> Result<usize>;

    /// Frees memory after the work queued so far.
    ///
    /// # Safety
    /// The arguments describe an allocation on this device, and only this queue still has work on it.
    unsafe fn free(&self, address: usize, bytes: usize);

    /// [`Self::allocate`], on a device whose kinds of memory may differ.
    fn allocate_as(&self, _kind: MemoryKind, bytes: usize) -> Result<usize> {
        self.allocate(bytes)
    }

    /// # Safety
    /// As for [`Self::free`], for memory from [`Self::allocate_as`].
    unsafe fn free_as(&self, _kind: MemoryKind, address: usize, bytes: usize) {
        // SAFETY: the same contract.
        unsafe { self.free(address, bytes) }
    }

    /// A signal that this queue can record. Only a timed one can measure elapsed time.
    fn create_signal(&self, timed: bool) -> Result<Arc<dyn Signal>>;

    /// Moves a signal to the end of the work queued so far.
    fn record(&self, signal: &dyn Signal) -> Result<()>;

    /// A new signal at the end of the work queued so far.
    fn record_new(&self, timed: bool) -> Result<Arc<dyn Signal>> {
        let signal = self.create_signal(timed)?;
        self.record(&*signal).map(|()| signal)
    }

    /// Holds back later work until the signal, from any device, reaches the point last recorded.
    fn wait(&self, signal: &dyn Signal) -> Result<()>;

    /// Waits for the work queued so far, and reports a late failure.
    fn synchronize(&self) -> Result<()>;
}

/// A point in a queue's work. Recording it again does not affect the waits already queued.
pub(crate) trait Signal: Any + Send + Sync {
    fn is_complete(&self) -> Result<bool>;

    fn synchronize(&self) -> Result<()>;

    /// The time between two completed signals, or zero if `start` came later.
    fn elapsed_since(&self, start: &dyn Signal) -> Result<Duration>;
}

/// A signal as the type that its own back end knows.
pub(crate) fn own_signal<T: Signal>(signal: &dyn Signal) -> Result<&T> {
    (signal as &dyn Any)
        .downcast_ref()
        .ok_or_else(|| crate::error::error!(InvalidArgument, "the event is from another device"))
}

#[cfg(not(feature = "cuda"))]
mod without_cuda {
    use super::{Arc, Backend, Location, Result};

    pub(crate) fn gpu_count() -> Result<u32> {
        Ok(0)
    }

    pub(crate) fn libraries() -> Vec<(&'static str, Result<String>)> {
        Vec::new()
    }

    pub(crate) fn locate(_address: usize) -> Option<Location> {
        Some(Location::Host)
    }

    pub(crate) fn locate_expecting(address: usize, _expected: Location) -> Option<Location> {
        locate(address)
    }

    pub(crate) fn open_gpu(_index: u32) -> Result<Arc<dyn Backend>> {
        Err(crate::error::error!(DeviceUnavailable, "devblas was built without its cuda feature"))
    }
}
