//! Streams: where checked operations meet the back end.

use std::fmt;
use std::sync::Arc;

use crate::backend::{Backend, Queue};
use crate::callback::{LateFailure, Resource, release_set_aside};
use crate::error::routine;
use crate::memory::{Access, Owner, Timeline};
use crate::ops::Operation;
use crate::ops::workspace::Workspaces;
use crate::profile::{Track, Work};
use crate::{Device, Result};

/// A queue of work on one device, run in order. Clones refer to the same stream.
///
/// On a GPU or an asynchronous CPU stream, calls return once their work is queued. An operation waits
/// for earlier work on other streams that touches the same [`Buffer`](crate::Buffer), so safe code
/// needs no events. Dropping the last handle, which may be a buffer's, waits for the stream's work.
#[derive(Clone)]
pub struct Stream(Arc<Resource<(Arc<StreamState>, Device)>>);

/// The part of a stream that does not refer to its device, so that a device can own one.
pub(crate) struct StreamState {
    workspaces: Workspaces,
    queue: Arc<dyn Queue>,
    timeline: Arc<Timeline>,
    failure: LateFailure,
    track: Option<Arc<Track>>,
}

impl StreamState {
    pub(crate) fn new(backend: &dyn Backend, queue: Arc<dyn Queue>) -> Arc<Self> {
        let (workspaces, failure) = Default::default();
        let track = Track::new(backend, &*queue);
        Arc::new(Self { timeline: Timeline::new(queue.clone()), queue, workspaces, failure, track })
    }
}

impl Drop for StreamState {
    fn drop(&mut self) {
        self.workspaces.release(&*self.queue);
        self.timeline.close();
    }
}

impl Stream {
    pub(crate) fn from_state(device: &Device, state: Arc<StreamState>) -> Self {
        Self(Arc::new(Resource::new((state, device.clone()))))
    }

    /// The device that this stream belongs to.
    pub fn device(&self) -> &Device {
        &self.0.1
    }

    /// Whether each call has done its work when it returns, as on the CPU's ordinary streams.
    pub fn is_blocking(&self) -> bool {
        self.queue().is_blocking()
    }

    /// Waits for all the work queued so far, and reports any of it that failed.
    pub fn synchronize(&self) -> Result<()> {
        routine("synchronize", || {
            let outcome = self.finish();
            release_set_aside();
            outcome
        })
    }

    fn finish(&self) -> Result<()> {
        self.queue().synchronize()?;
        self.failure().report()
    }

    /// Where a callback leaves its failure.
    pub(crate) fn failure(&self) -> &LateFailure {
        &self.0.0.failure
    }

    pub(crate) fn queue(&self) -> &dyn Queue {
        &*self.0.0.queue
    }

    pub(crate) fn workspaces(&self) -> &Workspaces {
        &self.0.0.workspaces
    }

    pub(crate) fn timeline(&self) -> &Arc<Timeline> {
        &self.0.0.timeline
    }

    /// Where its calls are timed, if there is a profile.
    pub(crate) fn track(&self) -> Option<&Arc<Track>> {
        self.0.0.track.as_ref()
    }

    /// Queues an operation after any work that conflicts with it.
    ///
    /// # Safety
    /// The operation has passed its checks, and `accesses` lists all the memory that it touches.
    pub(crate) unsafe fn submit<'a>(
        &self,
        operation: &Operation,
        accesses: impl IntoIterator<Item = (Owner<'a>, Access)> + Clone,
    ) -> Result<()> {
        let work = || Work::of(operation, self.device().backend().path(operation));
        // SAFETY: the caller checked the operation, and `in_order` keeps its memory alive and unraced.
        self.in_order(accesses, || self.step(work, || unsafe { self.queue().run(operation) }))
    }

    /// Waits for conflicting work, lets `enqueue` add to the queue, then stamps the operands.
    pub(crate) fn in_order<'a>(
        &self,
        accesses: impl IntoIterator<Item = (Owner<'a>, Access)> + Clone,
        enqueue: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let mut borrows_host_memory = false;
        let mut crosses_streams = false;
        for (owner, access) in accesses.clone() {
            match owner {
                Owner::Allocation(allocation) => crosses_streams |= allocation.wait_for_conflicts(self, access)?,
                Owner::Host => borrows_host_memory = true,
                Owner::Caller => {}
            }
        }
        let outcome = enqueue();
        if self.queue().is_blocking() {
            return if borrows_host_memory { outcome.and_then(|()| self.failure().report()) } else { outcome };
        }
        // A failed operation may have queued some of its work, so what follows applies to it too.
        let position = self.timeline().advance();
        for (owner, access) in accesses {
            if let Owner::Allocation(allocation) = owner {
                allocation.stamp(self.timeline(), position, access);
            }
        }
        if borrows_host_memory {
            outcome.and(self.finish())
        } else if crosses_streams {
            // Another stream is likely to want this result, and should not wait for later work too.
            outcome.and(self.timeline().mark(position).map(drop))
        } else {
            outcome
        }
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a stream on {}", self.device())
    }
}
