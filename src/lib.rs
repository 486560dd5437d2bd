//! Portable device BLAS for density-functional-theory solvers.
//!
//! One binary runs on an NVIDIA GPU or on the CPU, chosen when a [`Device`] opens. Work is queued
//! on a [`Stream`], and operations that touch the same memory are ordered for you across streams.
//!
//! ```
//! use devblas::{Blas, Device, Matrix};
//!
//! let device = Device::from_env()?;
//! let stream = device.default_stream();
//! let x = Matrix::from_slice(&stream, 3, 2, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0])?;
//! let mut overlap = Matrix::<f64>::zeros(&stream, 2, 2)?;
//! Blas::new(&stream).gemm(1.0, x.adjoint(), x.view(), 0.0, overlap.view_mut())?;
//! assert_eq!(overlap.to_vec(&stream)?, [14.0, 32.0, 32.0, 77.0]);
//! # Ok::<(), devblas::Error>(())
//! ```

// The kernels' own tests share the suite's reference, which names this crate.
#[cfg(test)]
extern crate self as devblas;

mod backend;
mod blas;
mod callback;
mod device;
pub mod dft;
mod error;
mod event;
#[cfg(feature = "cuda")]
pub mod interop;
pub mod kernel;
mod memory;
mod ops;
mod profile;
mod properties;
mod report;
mod scalar;
mod stream;

pub use blas::{Blas, Compute, Op, Triangle};
pub use device::{Device, DeviceBuilder};
pub use error::{Error, ErrorKind, Result};
pub use event::Event;
pub use half::{bf16, f16};
pub use memory::{Buffer, Layout, Matrix, MemoryKind, MemoryUsage, View, ViewMut};
pub use ops::elementwise::Update;
pub use ops::gemm::{GemmMember, GemmPlan, PointerArray};
pub use ops::indexed::{Constraint, Constraints, IndexMap, Points};
pub use ops::triangular::{Diagonal, Side};
pub use properties::{MemoryInfo, Properties};
pub use report::report;
pub use scalar::{DataType, Element, Scalar, Untyped, c16, c32, c64, cbf16};
pub use stream::Stream;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/streams-and-memory.md")]
#[doc = include_str!("../docs/kernels.md")]
#[doc = include_str!("../docs/interop.md")]
struct RuntimeManual;

#[cfg(doctest)]
#[doc = include_str!("../docs/solver.md")]
struct SolverManual;

#[cfg(all(doctest, feature = "mpi"))]
#[doc = include_str!("../docs/mpi.md")]
struct MpiManual;

#[cfg(doctest)]
#[doc = include_str!("../docs/routines.md")]
#[doc = include_str!("../docs/solvers.md")]
struct RoutineManual;

#[cfg(doctest)]
#[doc = include_str!("../docs/emulation.md")]
struct EmulationManual;
