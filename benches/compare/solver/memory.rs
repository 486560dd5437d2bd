//! The most memory that some work takes at once, with its workspaces.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

use devblas::{Blas, Device};

use crate::Result;

/// The system's allocator, which keeps a count only during [`weighed`], so that no timing pays for it.
struct Counting {
    is_on: AtomicBool,
    live: AtomicIsize,
    peak: AtomicIsize,
}

#[global_allocator]
static HOST: Counting =
    Counting { is_on: AtomicBool::new(false), live: AtomicIsize::new(0), peak: AtomicIsize::new(0) };

impl Counting {
    fn add(&self, bytes: isize) {
        if self.is_on.load(Relaxed) {
            self.peak.fetch_max(self.live.fetch_add(bytes, Relaxed) + bytes, Relaxed);
        }
    }
}

// SAFETY: each method passes its arguments, and so its contract, to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.add(layout.size().cast_signed());
        // SAFETY: the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.add(layout.size().cast_signed());
        // SAFETY: the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.add(size.cast_signed() - layout.size().cast_signed());
        // SAFETY: the same contract.
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        self.add(-layout.size().cast_signed());
        // SAFETY: the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The peak megabytes of `work`. It gets a new stream, which has no workspaces yet.
pub fn weighed(device: &Device, work: impl FnOnce(&Blas) -> Result<()>) -> Result<usize> {
    let blas = Blas::new(&device.create_stream()?);
    let run = || work(&blas).and_then(|()| Ok(device.synchronize()?));
    device.synchronize()?;
    let bytes = if device.is_gpu() {
        // The pool keeps whatever is freed, so it ends at its peak.
        device.trim()?;
        let before = device.memory_info()?.free;
        run()?;
        before.saturating_sub(device.memory_info()?.free)
    } else {
        [&HOST.live, &HOST.peak].into_iter().for_each(|count| count.store(0, Relaxed));
        HOST.is_on.store(true, Relaxed);
        let outcome = run();
        HOST.is_on.store(false, Relaxed);
        outcome.map(|()| HOST.peak.load(Relaxed).cast_unsigned())?
    };
    Ok(bytes / 1_000_000)
}
