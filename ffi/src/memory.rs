//! Device memory.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::mem::MaybeUninit;

use devblas::{Buffer, MemoryKind, Result, Stream};
use parking_lot::Mutex;

use crate::operands::host_array;
use crate::runtime::{devblas_stream, stream_of};
use crate::status::{boundary, devblas_status, invalid};
use crate::types::{given, size};

/// Where memory comes from. On the CPU the three are alike.
pub type devblas_memory_kind = i32;
/// The device's pool, which allocates and frees in a stream's order and never waits.
pub const DEVBLAS_MEMORY_POOLED: devblas_memory_kind = 90;
/// As from cudaMalloc, which CUDA-aware MPI may need. Freeing it waits for the GPU.
pub const DEVBLAS_MEMORY_PLAIN: devblas_memory_kind = 91;
/// Page-locked host memory, whose copies are only queued. Freeing it waits for the GPU.
pub const DEVBLAS_MEMORY_PINNED: devblas_memory_kind = 92;

/// What C holds, by address. It lets a stray or repeated free, or a copy past the end, be an error.
static ALLOCATIONS: Mutex<BTreeMap<usize, Buffer<u8>>> = Mutex::new(BTreeMap::new());

/// Whether `pointer` is in one of our allocations. If it is, `bytes` bytes from there must be too.
pub(crate) fn check_bounds(name: &str, pointer: *const c_void, bytes: usize) -> Result<bool> {
    let last = ALLOCATIONS.lock().range(..=pointer.addr()).next_back().map(|(&start, buffer)| (start, buffer.len()));
    let Some((start, length)) = last else { return Ok(false) };
    match (start + length).saturating_sub(pointer.addr()) {
        // An empty allocation owns its address too.
        0 if pointer.addr() != start => Ok(false),
        room if bytes <= room => Ok(true),
        room => Err(invalid(format_args!("{name} needs {bytes} bytes, but its allocation ends after {room}"))),
    }
}

/// Waits for an asynchronous CPU stream if one of the arrays is not ours. A GPU has refused such an array.
///
/// # Safety
/// `arrays` has `count` elements.
#[inline]
pub(crate) unsafe fn settle(stream: Option<&Stream>, arrays: *const *const c_void, count: i64) -> Result<()> {
    let Some(stream) = stream.filter(|stream| !stream.is_blocking() && !stream.device().is_gpu()) else {
        return Ok(());
    };
    // SAFETY: the same contract.
    let arrays = unsafe { host_array("arrays", arrays, size("count", count)?)? };
    let is_lasting = |&array: &*const c_void| array.is_null() || check_bounds("an array", array, 0) == Ok(true);
    // An event leaves a failure of earlier work for the caller's own synchronisation to report.
    if arrays.iter().all(is_lasting) { Ok(()) } else { stream.record()?.synchronize() }
}

/// For a wrapper whose arrays may be temporaries, as in Fortran. After it, the work queued so far needs none of `count`
/// arrays, unless they came from devblas_malloc or are in a GPU's reach. Only an asynchronous CPU stream has to wait.
/// Null is allowed, for the stream and for each array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn devblas_settle_stream(
    stream: Option<&devblas_stream>,
    arrays: *const *const c_void,
    count: i64,
) -> devblas_status {
    // SAFETY: the C caller passes that many.
    boundary("settle_stream", || unsafe { settle(stream.map(devblas_stream::get), arrays, count) })
}

fn allocate(
    stream: Option<&devblas_stream>,
    kind: devblas_memory_kind,
    bytes: usize,
    pointer: Option<&mut MaybeUninit<*mut c_void>>,
) -> Result<()> {
    let pointer = given("pointer", pointer)?.write(std::ptr::null_mut());
    let kind = match kind {
        DEVBLAS_MEMORY_POOLED => MemoryKind::Pooled,
        DEVBLAS_MEMORY_PLAIN => MemoryKind::Plain,
        DEVBLAS_MEMORY_PINNED => MemoryKind::Pinned,
        _ => return Err(invalid(format_args!("kind is {kind}, which is not a DEVBLAS_MEMORY_ constant"))),
    };
    // SAFETY: only the caller reads it, who knows what `malloc` gives.
    let mut buffer = unsafe { Buffer::<u8>::uninitialized_in(stream_of(stream)?, kind, bytes)? };
    *pointer = buffer.as_mut_ptr().cast();
    ALLOCATIONS.lock().insert(pointer.addr(), buffer);
    Ok(())
}

/// Allocates device memory, aligned to 64 bytes, for work queued on the stream from now on.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_malloc(
    stream: Option<&devblas_stream>,
    bytes: usize,
    pointer: Option<&mut MaybeUninit<*mut c_void>>,
) -> devblas_status {
    boundary("malloc", || allocate(stream, DEVBLAS_MEMORY_POOLED, bytes, pointer))
}

/// devblas_malloc in one kind of memory. devblas_free frees every kind.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_malloc_in(
    stream: Option<&devblas_stream>,
    kind: devblas_memory_kind,
    bytes: usize,
    pointer: Option<&mut MaybeUninit<*mut c_void>>,
) -> devblas_status {
    boundary("malloc_in", || allocate(stream, kind, bytes, pointer))
}

/// Frees memory from devblas_malloc after the work queued so far on the stream. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_free(stream: Option<&devblas_stream>, pointer: *mut c_void) -> devblas_status {
    boundary("free", || {
        let stream = stream_of(stream)?;
        if pointer.is_null() {
            return Ok(());
        }
        let mut buffer = (ALLOCATIONS.lock().remove(&pointer.addr()))
            .ok_or_else(|| invalid(format_args!("{pointer:p} did not come from devblas_malloc, or is already free")))?;
        buffer.free_on(stream).inspect_err(|_| drop(ALLOCATIONS.lock().insert(pointer.addr(), buffer)))
    })
}
