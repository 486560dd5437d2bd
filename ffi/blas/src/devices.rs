//! The process's devices, opened on first use and again after a fork.

use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering};

use devblas::{Blas, Device, Error, ErrorKind, Result};

use crate::arguments::warn;

pub(crate) struct Devices {
    pub cpu: Blas,
    /// The device that `DEVBLAS_DEVICE` asks for, if products may move to it.
    pub other: Option<Blas>,
    /// Whether every product moves, even where the copies cost more than they save.
    pub always: bool,
}

/// Null, or a leaked box. A child must not use its parent's, whose threads it does not have.
static CURRENT: AtomicPtr<OnceLock<Result<Devices>>> = AtomicPtr::new(null_mut());
/// CUDA cannot be used in the child of a process that has started it.
static MAY_HAVE_STARTED_CUDA: AtomicBool = AtomicBool::new(false);

/// In the child of a fork, makes the next call open new devices.
pub(crate) fn forget() {
    CURRENT.store(null_mut(), Ordering::Release);
}

impl Devices {
    pub(crate) fn get() -> Result<&'static Self> {
        if CURRENT.load(Ordering::Acquire).is_null() {
            // Threads that race here each leak an empty cell, which is harmless.
            let _ = CURRENT.compare_exchange(
                null_mut(),
                Box::into_raw(Box::default()),
                Ordering::AcqRel,
                Ordering::Acquire,
            );
        }
        // SAFETY: it is a leaked box. Only a fork makes it null again, in a child that is not running this.
        unsafe { &*CURRENT.load(Ordering::Acquire) }.get_or_init(Self::open).as_ref().map_err(Clone::clone)
    }

    fn open() -> Result<Self> {
        let setting = |name| std::env::var(name).unwrap_or_default().trim().to_lowercase();
        let always = match setting("DEVBLAS_OFFLOAD").as_str() {
            "" | "auto" => false,
            "always" => true,
            other => {
                return Err(Error::new(
                    ErrorKind::InvalidArgument,
                    format_args!("DEVBLAS_OFFLOAD is {other:?}; use auto or always"),
                ));
            }
        };
        let cpu = Blas::new(&Device::open("cpu")?.default_stream());
        let other = match setting("DEVBLAS_DEVICE").as_str() {
            "" | "cpu" => always.then(|| cpu.clone()),
            _ if MAY_HAVE_STARTED_CUDA.swap(true, Ordering::AcqRel) => {
                warn("CUDA does not survive a fork, so this process multiplies on the CPU");
                None
            }
            _ => {
                let device = Device::from_env()?;
                MAY_HAVE_STARTED_CUDA.store(device.is_gpu(), Ordering::Release);
                (always || device.is_gpu()).then_some(Blas::new(&device.create_stream()?))
            }
        };
        Ok(Self { cpu, other, always })
    }
}
