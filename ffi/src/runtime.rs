//! Devices, streams and events.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use devblas::{Blas, Compute, Device, DeviceBuilder, Event, Result, Stream};

use crate::status::{boundary, devblas_status};
use crate::types::{answer, compute_type, create, destroy, devblas_compute_type, given, size, text};

/// A GPU or the CPU.
pub struct devblas_device {
    device: Device,
    name: CString,
    default_stream: devblas_stream,
}

/// A queue of work on one device, run in order.
pub struct devblas_stream {
    /// One for each compute type, so that a call need not touch a reference count.
    handles: [Blas; 7],
    is_default: bool,
}

/// A point in a stream's work.
pub struct devblas_event(pub(crate) Event);

impl devblas_device {
    pub(crate) fn new(device: Device) -> Self {
        let default_stream = devblas_stream { is_default: true, ..devblas_stream::new(&device.default_stream()) };
        Self { name: CString::new(device.to_string()).unwrap_or_default(), device, default_stream }
    }
}

impl devblas_stream {
    pub(crate) fn new(stream: &Stream) -> Self {
        let computes =
            [Compute::Full, Compute::F64, Compute::F32, Compute::Tf32, Compute::Bf16, Compute::F16, Compute::Emulated];
        Self { handles: computes.map(|compute| Blas::new(stream).with_compute(compute)), is_default: false }
    }

    #[inline]
    pub(crate) fn get(&self) -> &Stream {
        self.handles[0].stream()
    }
}

/// The device behind a handle.
pub(crate) fn device_of(device: Option<&devblas_device>) -> Result<&Device> {
    Ok(&given("device", device)?.device)
}

/// The stream behind a handle.
#[inline]
pub(crate) fn stream_of(stream: Option<&devblas_stream>) -> Result<&Stream> {
    Ok(given("stream", stream)?.get())
}

/// A stream's BLAS handle for a compute type.
#[inline]
pub(crate) fn blas_of(stream: Option<&devblas_stream>, compute: devblas_compute_type) -> Result<&Blas> {
    Ok(&given("stream", stream)?.handles[compute_type(compute)? as usize])
}

/// Opens "auto", "cpu", "cuda", "cuda:N" or "cuda:local". A null name reads DEVBLAS_DEVICE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn devblas_device_open(
    name: *const c_char,
    device: Option<&mut MaybeUninit<*mut devblas_device>>,
) -> devblas_status {
    // SAFETY: the caller passes null or a C string.
    boundary("device_open", || create("device", device, || unsafe { open(Device::builder(), name) }))
}

/// devblas_device_open for an MPI process: a name with no number takes GPU `local_rank % count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn devblas_device_open_for_rank(
    name: *const c_char,
    local_rank: i64,
    device: Option<&mut MaybeUninit<*mut devblas_device>>,
) -> devblas_status {
    // SAFETY: the caller passes null or a C string.
    let open = || unsafe { open(Device::builder().local_rank(size("local_rank", local_rank)?), name) };
    boundary("device_open_for_rank", || create("device", device, open))
}

/// # Safety
/// The name is null or a C string.
unsafe fn open(builder: DeviceBuilder, name: *const c_char) -> Result<devblas_device> {
    // SAFETY: the same contract.
    let builder = if let Some(name) = unsafe { text(name) } { builder.name(&name) } else { builder };
    builder.open().map(devblas_device::new)
}

/// Waits for the work queued so far on all of the device's streams, and reports the first failure.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_device_synchronize(device: Option<&devblas_device>) -> devblas_status {
    boundary("device_synchronize", || device_of(device)?.synchronize())
}

/// Lets go of a device and its default stream. Other streams and memory on it stay good.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_device_close(device: Option<Box<devblas_device>>) -> devblas_status {
    destroy("device_close", device)
}

/// Describes a device, as "cuda:0 (NVIDIA H100 80GB HBM3)". The text lives as long as the device.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_device_name(
    device: Option<&devblas_device>,
    name: Option<&mut MaybeUninit<*const c_char>>,
) -> devblas_status {
    boundary("device_name", || answer("name", name, || Ok(given("device", device)?.name.as_ptr())))
}

/// The stream that a device starts with and owns. On a GPU it is CUDA's stream 0.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_device_default_stream(
    device: Option<&devblas_device>,
    stream: Option<&mut MaybeUninit<*mut devblas_stream>>,
) -> devblas_status {
    boundary("device_default_stream", || {
        answer("stream", stream, || Ok((&raw const given("device", device)?.default_stream).cast_mut()))
    })
}

/// Makes a stream. As from cudaStreamCreate, a GPU stream is ordered against stream 0. A CPU
/// stream runs its work before each call returns.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_stream_create(
    device: Option<&devblas_device>,
    stream: Option<&mut MaybeUninit<*mut devblas_stream>>,
) -> devblas_status {
    boundary("stream_create", || {
        create("stream", stream, || Ok(devblas_stream::new(&device_of(device)?.create_stream()?)))
    })
}

/// Makes a stream whose calls only queue their work, on the CPU too.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_stream_create_async(
    device: Option<&devblas_device>,
    stream: Option<&mut MaybeUninit<*mut devblas_stream>>,
) -> devblas_status {
    boundary("stream_create_async", || {
        create("stream", stream, || Ok(devblas_stream::new(&device_of(device)?.create_async_stream()?)))
    })
}

/// Lets go of a stream. Work already queued still runs. A default stream is left as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn devblas_stream_destroy(stream: *mut devblas_stream) -> devblas_status {
    // SAFETY: the caller passes null or a live handle, and all but default streams came from a box.
    let owned = unsafe { stream.as_ref().is_some_and(|stream| !stream.is_default).then(|| Box::from_raw(stream)) };
    destroy("stream_destroy", owned)
}

/// Waits for all the work queued so far, and reports any of it that failed.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_stream_synchronize(stream: Option<&devblas_stream>) -> devblas_status {
    boundary("stream_synchronize", || stream_of(stream)?.synchronize())
}

/// Makes an event that completes with the work queued so far.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_stream_record(
    stream: Option<&devblas_stream>,
    event: Option<&mut MaybeUninit<*mut devblas_event>>,
) -> devblas_status {
    boundary("stream_record", || create("event", event, || stream_of(stream)?.record().map(devblas_event)))
}

/// Holds back the work queued from now on until the event completes.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_stream_wait(
    stream: Option<&devblas_stream>,
    event: Option<&devblas_event>,
) -> devblas_status {
    boundary("stream_wait", || stream_of(stream)?.wait(&given("event", event)?.0))
}

/// Waits until the event completes.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_event_synchronize(event: Option<&devblas_event>) -> devblas_status {
    boundary("event_synchronize", || given("event", event)?.0.synchronize())
}

/// Sets `complete` to 1 if the event has completed, else to 0.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_event_query(
    event: Option<&devblas_event>,
    complete: Option<&mut MaybeUninit<i32>>,
) -> devblas_status {
    boundary("event_query", || answer("complete", complete, || Ok(given("event", event)?.0.is_complete()?.into())))
}

/// The time on the device from `start` to `end`. It waits for both.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_event_elapsed(
    start: Option<&devblas_event>,
    end: Option<&devblas_event>,
    seconds: Option<&mut MaybeUninit<f64>>,
) -> devblas_status {
    boundary("event_elapsed", || {
        answer("seconds", seconds, || Ok(given("end", end)?.0.elapsed_since(&given("start", start)?.0)?.as_secs_f64()))
    })
}

/// Lets go of an event. Waits already queued still hold.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_event_destroy(event: Option<Box<devblas_event>>) -> devblas_status {
    destroy("event_destroy", event)
}
