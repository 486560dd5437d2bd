//! The few vector instructions that the kernels are written in.

mod choice;
mod doubles;
mod portable;
mod writer;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{Add, Div, Mul, Sub};

#[cfg(target_arch = "x86_64")]
pub(crate) use choice::allows;
pub(crate) use choice::vectorised;
pub(crate) use choice::{compiled, vector_bytes};
pub(crate) use doubles::{Doubles, Stored, load_weights};
pub(crate) use portable::Portable;
pub(crate) use writer::Writer;
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{Avx2, Avx512, Avx512Bf16};

use crate::Element;

pub(crate) const CACHE_LINE: usize = 64;
/// How many bytes ahead of its use memory is fetched.
pub(crate) const AHEAD: usize = 8192;
/// The same for [`prefetch_once`].
pub(crate) const NEAR: usize = 4096;
/// A smaller block is taken to be in the cache.
pub(crate) const CACHED_BYTES: usize = 4 << 20;

/// The type of a lane.
pub(crate) trait Real:
    Element + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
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
pub(crate) trait Routine {
    /// What changes seldom. Three more arguments are passed in registers.
    type Setup;

    /// It must be inlined, to take on its caller's instruction set.
    ///
    /// # Safety
    /// The processor has `S`, and the memory that the arguments describe is valid.
    unsafe fn run<S: Simd>(setup: &mut Self::Setup, x: usize, y: usize, z: usize);
}

/// A [`Routine`] for one instruction set.
pub(crate) type Compiled<Setup> = unsafe fn(&mut Setup, usize, usize, usize);

/// An instruction set. A vector is plain bytes, and each operation names the type of its lanes.
///
/// Every method needs a processor with the instruction set. Those that take an address also need
/// the bytes that they touch to be valid, at any alignment.
pub(crate) trait Simd {
    type Vector: Copy;
    /// The f32 lanes that widen to a vector of f64.
    type Half: Copy;
    /// Selects the first bytes of a vector.
    type Mask: Copy;

    const BYTES: usize = size_of::<Self::Vector>();

    /// A routine with the instruction set enabled.
    unsafe fn compiled<F: Routine>(setup: &mut F::Setup, x: usize, y: usize, z: usize);

    /// `bytes` is a multiple of 4, up to a whole vector.
    unsafe fn mask(bytes: usize) -> Self::Mask;

    /// Lanes outside the mask are zero, and their memory is not touched.
    unsafe fn load_masked(address: usize, mask: Self::Mask) -> Self::Vector;

    unsafe fn store_masked(address: usize, mask: Self::Mask, vector: Self::Vector);

    unsafe fn splat<R: Real>(value: R) -> Self::Vector;

    unsafe fn splat_pair<R: Real>(pair: [R; 2]) -> Self::Vector;

    unsafe fn add<R: Real>(a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// (a₀ + a₁, a₂ + a₃, …, b₀ + b₁, …)
    #[inline(always)]
    unsafe fn add_pairs<R: Real>(a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: the trait's contract.
        unsafe {
            let [even, odd] = Self::separate::<R>(a, b);
            Self::add::<R>(even, odd)
        }
    }

    /// a b
    unsafe fn multiply<R: Real>(a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// a b + c
    unsafe fn multiply_add<R: Real>(a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;

    /// (a₁, a₀, a₃, a₂, …)
    unsafe fn swap_pairs<R: Real>(a: Self::Vector) -> Self::Vector;

    /// (a₀, b₀, a₁, b₁, …), in elements of 4, 8 or 16 bytes.
    unsafe fn interleave(size: usize, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    /// (a₀, a₂, …, b₀, b₂, …) and (a₁, a₃, …, b₁, b₃, …)
    unsafe fn separate<R: Real>(a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    unsafe fn widen(a: Self::Half) -> Self::Vector;

    unsafe fn narrow(a: Self::Vector) -> Self::Half;

    /// Lanes of f64 from the first of these f16 or bf16.
    #[inline(always)]
    unsafe fn widen_halves(bits: [u16; 8], is_f16: bool) -> Self::Vector {
        // SAFETY: a vector is at most eight lanes.
        unsafe { std::mem::transmute_copy(&doubles::widen_each(bits, is_f16, Self::BYTES / 8)) }
    }

    /// Lanes of f64 as f16 or bf16, each rounded once.
    #[inline(always)]
    unsafe fn narrow_halves(a: Self::Vector, is_f16: bool) -> [u16; 8] {
        // SAFETY: a vector is lanes.
        doubles::narrow_each(unsafe { std::slice::from_raw_parts((&raw const a).cast(), Self::BYTES / 8) }, is_f16)
    }

    unsafe fn subtract<R: Real>(a: Self::Vector, b: Self::Vector) -> Self::Vector;

    unsafe fn divide<R: Real>(a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// c where a < b, and d elsewhere.
    unsafe fn choose<R: Real>(a: Self::Vector, b: Self::Vector, c: Self::Vector, d: Self::Vector) -> Self::Vector;

    unsafe fn abs<R: Real>(a: Self::Vector) -> Self::Vector;

    /// Of f64 lanes whose sign bits are clear. They order as their bits do, so NaN is the largest.
    unsafe fn larger(a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The exclusive or of the bits.
    unsafe fn flip(a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// [`Self::separate`] within each 16 bytes of a and b, which is faster but leaves the lanes out of order.
    #[inline(always)]
    unsafe fn separate_locally<R: Real>(a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        // SAFETY: the trait's contract.
        unsafe { Self::separate::<R>(a, b) }
    }

    /// Its inverse.
    #[inline(always)]
    unsafe fn interleave_locally<R: Real>(a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        // SAFETY: the trait's contract.
        unsafe { Self::interleave(size_of::<R>(), a, b) }
    }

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
pub(crate) fn finish_bypassing() {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction.
    unsafe {
        std::arch::x86_64::_mm_sfence();
    }
}

/// Asks for the cache line at any address, valid or not.
#[inline(always)]
pub(crate) fn prefetch(address: usize) {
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

/// [`prefetch`] of a line that is read once, and within [`NEAR`] bytes.
#[inline(always)]
pub(crate) fn prefetch_once(address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_NTA }>(std::ptr::without_provenance(address));
    }
    #[cfg(not(target_arch = "x86_64"))]
    prefetch(address);
}

/// Asks for the lines of a range.
#[inline(always)]
pub(crate) fn prefetch_range(address: usize, bytes: usize) {
    (0..bytes.div_ceil(CACHE_LINE)).for_each(|line| prefetch(address.wrapping_add(line * CACHE_LINE)));
}
