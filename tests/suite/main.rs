//! One suite for both back ends. `DEVBLAS_DEVICE` chooses which one it runs on.
//!
//! Tests that need a GPU are ignored by default; `--include-ignored` runs them, and they fail where
//! there is none.

mod accounting;
mod callbacks;
mod cell_operator;
mod cpu_kernels;
mod device;
mod eigensolvers;
mod elementwise;
mod extremes;
mod factorisations;
mod far_strides;
mod gemm;
mod gemm_errors;
mod gemm_hazards;
mod indexed;
#[cfg(feature = "cuda")]
mod interop;
mod kernels;
mod memory;
mod profile;
mod ranks;
mod reductions;
mod routine_errors;
mod solver;
mod streams;
mod stress;
mod structured;
mod support;
mod threads;
