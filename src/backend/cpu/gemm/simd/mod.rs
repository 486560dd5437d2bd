//! The few vector instructions that the kernels are written in.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{Add, Mul};

pub(super) use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub(super) use x86::{Avx2, Avx512, Avx512Bf16};

use crate::Element;

/// The type of a lane.
pub(super) trait Real: Element + Add<Output = Self> + Mul<Output = Self> {
    const IS_DOUBLE: bool = size_of::<Self>() == 8;

    fn fused_multiply_add(self, factor: Self, term: Self) -> Self;
}

impl Real for f32 {
    #[inline(always)]
    fn fused_multiply_add(self, factor: Self, term: Self) -> Self {
        self.mul_add(factor, term)
    }
}

impl Real for f64 {
    #[inline(always)]
    fn fused_multiply_add(self, factor: Self, term: Self) -> Self {
        self.mul_add(factor, term)
    }
}

/// Code that is written once, and compiled for each instruction set.
pub(super) trait Routine {
    /// What changes seldom. Three more arguments are passed in registers.
    type Setup;

    /// It must be inlined, to take on its caller's instruction set.
    ///
    /// # Safety
    /// The processor has `S`, and the memory that the arguments describe is valid.
    unsafe fn run<S: Simd>(setup: &mut Self::Setup, x: usize, y: usize, z: usize);
}

/// A [`Routine`] for one instruction set.
pub(super) type Compiled<Setup> = unsafe fn(&mut Setup, usize, usize, usize);

/// An instruction set. A vector is plain bytes, and each operation names the type of its lanes.
///
/// Every method needs a processor with the instruction set. Those that take an address also need
/// the bytes that they touch to be valid, at any alignment.
pub(super) trait Simd {
    type Vector: Copy;
    /// Selects the first bytes of a vector.
    type Mask: Copy;

    const BYTES: usize = size_of::<Self::Vector>();

    /// A routine with the instruction set enabled.
    unsafe fn compiled<F: Routine>(setup: &mut F::Setup, x: usize, y: usize, z: usize);

    /// `bytes` is a multiple of 4, from 4 to a whole vector.
    unsafe fn mask(bytes: usize) -> Self::Mask;

    /// Lanes outside the mask are zero, and their memory is not touched.
    unsafe fn load_masked(address: usize, mask: Self::Mask) -> Self::Vector;

    unsafe fn store_masked(address: usize, mask: Self::Mask, vector: Self::Vector);

    unsafe fn splat<R: Real>(value: R) -> Self::Vector;

    unsafe fn splat_pair<R: Real>(pair: [R; 2]) -> Self::Vector;

    unsafe fn add<R: Real>(a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// (a₀ + a₁, a₂ + a₃, …, b₀ + b₁, …)
    unsafe fn add_pairs<R: Real>(a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// a b
    unsafe fn multiply<R: Real>(a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// a b + c
    unsafe fn multiply_add<R: Real>(a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;

    /// (a₁, a₀, a₃, a₂, …)
    unsafe fn swap_pairs<R: Real>(a: Self::Vector) -> Self::Vector;

    /// (a₀, b₀, a₁, b₁, …), in elements of 4, 8 or 16 bytes.
    unsafe fn interleave(size: usize, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    /// The mask for `bytes`, unless they fill a vector.
    #[inline(always)]
    unsafe fn partial(bytes: usize) -> Option<Self::Mask> {
        // SAFETY: the trait's contract.
        if bytes < Self::BYTES { Some(unsafe { Self::mask(bytes) }) } else { None }
    }

    /// A store to an aligned address that nothing touches again before [`finish_bypassing`].
    #[inline(always)]
    unsafe fn store_bypassing(address: usize, vector: Self::Vector) {
        // SAFETY: the trait's contract.
        unsafe { Self::store(address, vector) }
    }

    /// One step of a product's sum.
    #[inline(always)]
    unsafe fn accumulate<R: Real>(a: Self::Vector, b: Self::Vector, sum: Self::Vector) -> Self::Vector {
        // SAFETY: the trait's contract.
        unsafe { Self::multiply_add::<R>(a, b, sum) }
    }

    #[inline(always)]
    unsafe fn load(address: usize) -> Self::Vector {
        // SAFETY: the trait's contract.
        unsafe { super::pointer::<Self::Vector>(address).read_unaligned() }
    }

    #[inline(always)]
    unsafe fn store(address: usize, vector: Self::Vector) {
        // SAFETY: the trait's contract.
        unsafe { super::pointer::<Self::Vector>(address).write_unaligned(vector) }
    }
}

/// Makes this thread's stores past the cache visible to all.
pub(super) fn finish_bypassing() {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction.
    unsafe {
        std::arch::x86_64::_mm_sfence();
    }
}

/// Asks for the cache line at any address, valid or not.
#[inline(always)]
pub(super) fn prefetch(address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::without_provenance(address));
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: the instruction never faults and changes nothing.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nomem, nostack, preserves_flags));
    }
    let _ = address;
}
