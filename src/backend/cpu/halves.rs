//! Between f32 and the 16-bit types. The general conversion passes through f64, and is far slower.

use std::mem::MaybeUninit;
use std::slice;

use super::pointer;
use super::simd::vectorised;
use crate::{DataType, f16};

/// Converts `count` real numbers, or returns false if the types are not such a pair.
///
/// # Safety
/// Both arrays have that many, and they do not overlap.
#[inline]
pub(super) unsafe fn convert(types: [DataType; 2], addresses: [usize; 2], count: usize) -> bool {
    use DataType::{Bf16, F16, F32};
    // SAFETY: the same contract.
    unsafe {
        match types {
            [Bf16, F32] => each(addresses, 0, count, |bits: u16| u32::from(bits) << 16),
            [F32, Bf16] => each(addresses, 0, count, nearest_bf16),
            [F16, F32] => each(addresses, in_hardware::<true>(addresses, count), count, f16::to_f32),
            [F32, F16] => each(addresses, in_hardware::<false>(addresses, count), count, f16::from_f32),
            _ => return false,
        }
    }
    true
}

/// Ties go to even, and a NaN stays one. Unlike `bf16::from_f32`, it has no branch to stop vectorising.
#[inline(always)]
fn nearest_bf16(value: f32) -> u16 {
    let bits = value.to_bits();
    let rounded = if value.is_nan() { bits | 1 << 22 } else { bits.wrapping_add(0x7fff + (bits >> 16 & 1)) };
    (rounded >> 16) as u16
}

/// Converts the elements from `first` on.
#[inline]
unsafe fn each<From: Copy, To>([from, to]: [usize; 2], first: usize, count: usize, convert: impl Fn(From) -> To) {
    // SAFETY: the contract of `convert`.
    let (from, to) = unsafe {
        (
            slice::from_raw_parts(pointer::<From>(from), count),
            slice::from_raw_parts_mut(pointer::<MaybeUninit<To>>(to), count),
        )
    };
    if first < count {
        vectorised(
            &mut to[first..],
            #[inline(always)]
            |to| to.iter_mut().zip(&from[first..]).for_each(|(to, &from)| _ = to.write(convert(from))),
        );
    }
}

/// Converts whole groups of f16 with the instructions that the compiler does not reach from a loop,
/// and returns how many elements that was.
#[inline]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
unsafe fn in_hardware<const WIDENS: bool>([from, to]: [usize; 2], count: usize) -> usize {
    #[cfg(target_arch = "x86_64")]
    if super::simd::allows(32) && is_x86_feature_detected!("f16c") {
        use std::arch::x86_64::*;

        #[target_feature(enable = "avx,f16c")]
        unsafe fn groups<const WIDENS: bool>(from: usize, to: usize, count: usize) {
            for group in 0..count {
                // SAFETY: the eight elements are within both arrays.
                unsafe {
                    if WIDENS {
                        _mm256_storeu_ps(
                            pointer(to + 32 * group),
                            _mm256_cvtph_ps(_mm_loadu_si128(pointer(from + 16 * group))),
                        );
                    } else {
                        let halves =
                            _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(_mm256_loadu_ps(pointer(from + 32 * group)));
                        _mm_storeu_si128(pointer(to + 16 * group), halves);
                    }
                }
            }
        }
        // SAFETY: the contract of `convert`, and the processor has the instructions.
        unsafe { groups::<WIDENS>(from, to, count / 8) };
        return count / 8 * 8;
    }
    0
}
