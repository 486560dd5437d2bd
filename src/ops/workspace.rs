//! Device memory for the intermediate results of routines that are built from others.

use bytemuck::Pod;
use devblas_lapack::KEPT_BYTES;
use parking_lot::Mutex;
use smallvec::{Array, SmallVec};

use crate::backend::Queue;
use crate::error::error;
use crate::memory::{Operand, Owner};
use crate::{DataType, Layout, Result, Stream};

/// The (address, bytes) of a stream's idle blocks. Routines nest, so they come and go as on a stack.
#[derive(Default)]
pub(crate) struct Workspaces(Mutex<Vec<(usize, usize)>>);

impl Workspaces {
    /// Frees the blocks, after the work on the queue that they were lent to.
    pub(crate) fn release(&self, queue: &dyn Queue) {
        for (address, bytes) in self.0.lock().drain(..) {
            // SAFETY: only this queue has ever used the block.
            unsafe { queue.free(address, bytes) };
        }
    }
}

/// A block with unspecified contents, for work on one stream. Whoever takes it next queues their
/// work later, so it needs no tracking.
pub(super) struct Workspace<'a> {
    stream: &'a Stream,
    address: usize,
    bytes: usize,
}

impl<'a> Workspace<'a> {
    pub(super) fn new(stream: &'a Stream, bytes: usize) -> Result<Self> {
        let idle = stream.workspaces().0.lock().pop();
        let (address, bytes) = match idle {
            Some(block) if block.1 >= bytes => block,
            _ => {
                if let Some((address, bytes)) = idle {
                    // SAFETY: only this queue has ever used the block.
                    unsafe { stream.queue().free(address, bytes) };
                }
                let bytes = if bytes < KEPT_BYTES { bytes.next_power_of_two() } else { bytes };
                (stream.device().with_room(|| stream.queue().allocate(bytes))?, bytes)
            }
        };
        Ok(Self { stream, address, bytes })
    }

    /// A copy of `host`.
    pub(super) fn from_slice<T: Pod>(stream: &'a Stream, host: &[T]) -> Result<Self> {
        let workspace = Self::new(stream, size_of_val(host))?;
        // SAFETY: the block is large enough, and the slice has been read when the call returns.
        unsafe { stream.copy_bytes(host.as_ptr().cast(), workspace.pointer(), size_of_val(host))? };
        Ok(workspace)
    }

    /// Fills `host` from `offset` bytes in, once the work queued so far is done.
    ///
    /// # Safety
    /// The block has those bytes, and the queued work writes them.
    pub(super) unsafe fn download<T: Pod>(&self, offset: usize, host: &mut [T]) -> Result<()> {
        let first = self.pointer().wrapping_byte_add(offset);
        // SAFETY: the caller's contract, and the slice has been written when the call returns.
        unsafe { self.stream.copy_bytes(first, host.as_mut_ptr().cast(), size_of_val(host)) }
    }

    /// [`Self::download`] into `count` new elements, of which `INLINE` need no allocation.
    ///
    /// # Safety
    /// The same.
    pub(super) unsafe fn read<T: Pod, const INLINE: usize>(
        &self,
        offset: usize,
        count: usize,
    ) -> Result<SmallVec<[T; INLINE]>>
    where
        [T; INLINE]: Array<Item = T>,
    {
        let mut host = SmallVec::new();
        host.try_reserve(count).map_err(|_| error!(OutOfMemory, "the host has no room for {count} elements"))?;
        host.resize(count, T::zeroed());
        // SAFETY: the same contract.
        unsafe { self.download(offset, &mut host).map(|()| host) }
    }

    pub(super) fn address(&self) -> usize {
        self.address
    }

    fn pointer(&self) -> *mut std::ffi::c_void {
        std::ptr::with_exposed_provenance_mut(self.address)
    }
}

impl Drop for Workspace<'_> {
    fn drop(&mut self) {
        if self.bytes <= KEPT_BYTES {
            self.stream.workspaces().0.lock().push((self.address, self.bytes));
        } else {
            // SAFETY: only this queue has ever used the block.
            unsafe { self.stream.queue().free(self.address, self.bytes) };
        }
    }
}

/// A batch of matrices with no gaps, in a workspace.
pub(crate) struct Temporary<'a> {
    pub(super) workspace: Workspace<'a>,
    data_type: DataType,
    layout: Layout,
}

impl<'a> Temporary<'a> {
    pub(crate) fn new(stream: &'a Stream, data_type: DataType, shape: (usize, usize), batch: usize) -> Result<Self> {
        let layout = Layout::new(shape.0, shape.1).batched(batch);
        let bytes = layout.extent("the workspace", data_type.size())? * data_type.size();
        Ok(Self { workspace: Workspace::new(stream, bytes)?, data_type, layout })
    }

    /// With the type, the shape and the batch of `model`.
    pub(super) fn like(stream: &'a Stream, model: &Operand<'_>) -> Result<Self> {
        Self::new(stream, model.data_type, model.shape(), model.layout.batch)
    }

    pub(crate) fn operand(&self) -> Operand<'_> {
        Operand::new(self.workspace.address, self.data_type, self.layout, Owner::Caller)
    }
}

#[test]
fn a_workspace_with_no_room_waits_for_pending_frees() {
    let device = crate::Device::open("cpu").unwrap();
    let slow = device.create_async_stream().unwrap();
    let buffer = crate::Buffer::<u8>::zeros(&slow, 8).unwrap();
    let sleep = || {
        std::thread::sleep(std::time::Duration::from_millis(100));
        Ok(())
    };
    slow.call(sleep).unwrap();
    drop(buffer);
    assert!(Workspace::new(&device.default_stream(), 1 << 60).is_err());
    assert_eq!(device.memory_usage().unwrap().pending, 0);
}
