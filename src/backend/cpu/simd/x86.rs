//! AVX2 and AVX-512.

#![expect(unsafe_op_in_unsafe_fn, reason = "each method is the instruction that the trait's contract allows")]

use std::arch::x86_64::*;
use std::mem::transmute;

use bytemuck::cast;

use super::{Real, Routine, Simd};
use crate::backend::cpu::pointer;

/// Applies the f32 or the f64 form of an instruction to vectors of `$double`'s width.
macro_rules! by_lane {
    ($for_single:expr, $for_double:expr, $double:ty, $($vector:ident),+) => {
        if R::IS_DOUBLE {
            transmute::<$double, Self::Vector>($for_double($(transmute::<Self::Vector, $double>($vector)),+))
        } else {
            $for_single($($vector),+)
        }
    };
}

pub(crate) struct Avx2;

impl Simd for Avx2 {
    type Vector = __m256;
    type Half = __m128;
    type Mask = __m256i;

    #[target_feature(enable = "avx2,fma")]
    unsafe fn compiled<F: Routine>(setup: &mut F::Setup, x: usize, y: usize, z: usize) {
        F::run::<Self>(setup, x, y, z);
    }

    #[inline(always)]
    unsafe fn mask(bytes: usize) -> __m256i {
        _mm256_cmpgt_epi32(_mm256_set1_epi32(bytes as i32), _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28))
    }

    #[inline(always)]
    unsafe fn load_masked(address: usize, mask: __m256i) -> __m256 {
        _mm256_maskload_ps(pointer(address), mask)
    }

    #[inline(always)]
    unsafe fn store_masked(address: usize, mask: __m256i, vector: __m256) {
        _mm256_maskstore_ps(pointer(address), mask, vector);
    }

    #[inline(always)]
    unsafe fn splat<R: Real>(value: R) -> __m256 {
        if R::IS_DOUBLE { _mm256_castpd_ps(_mm256_set1_pd(cast(value))) } else { _mm256_set1_ps(cast(value)) }
    }

    #[inline(always)]
    unsafe fn store_bypassing(address: usize, vector: __m256) {
        _mm256_stream_ps(pointer(address), vector);
    }

    #[inline(always)]
    unsafe fn splat_pair<R: Real>(pair: [R; 2]) -> __m256 {
        if R::IS_DOUBLE { _mm256_set_m128(cast(pair), cast(pair)) } else { Self::splat::<f64>(cast(pair)) }
    }

    #[inline(always)]
    unsafe fn add_pairs<R: Real>(a: __m256, b: __m256) -> __m256 {
        // The sums come half by half, so the middle quarters are then exchanged.
        let sums = by_lane!(_mm256_hadd_ps, _mm256_hadd_pd, __m256d, a, b);
        _mm256_castpd_ps(_mm256_permute4x64_pd::<0b11_01_10_00>(_mm256_castps_pd(sums)))
    }

    #[inline(always)]
    unsafe fn add<R: Real>(a: __m256, b: __m256) -> __m256 {
        by_lane!(_mm256_add_ps, _mm256_add_pd, __m256d, a, b)
    }

    #[inline(always)]
    unsafe fn multiply<R: Real>(a: __m256, b: __m256) -> __m256 {
        by_lane!(_mm256_mul_ps, _mm256_mul_pd, __m256d, a, b)
    }

    #[inline(always)]
    unsafe fn multiply_add<R: Real>(a: __m256, b: __m256, c: __m256) -> __m256 {
        by_lane!(_mm256_fmadd_ps, _mm256_fmadd_pd, __m256d, a, b, c)
    }

    #[inline(always)]
    unsafe fn swap_pairs<R: Real>(a: __m256) -> __m256 {
        by_lane!(_mm256_permute_ps::<0b10_11_00_01>, _mm256_permute_pd::<0b0101>, __m256d, a)
    }

    #[inline(always)]
    unsafe fn interleave(size: usize, a: __m256, b: __m256) -> [__m256; 2] {
        // Unpacking works within each half of a vector, so the halves are then put in order.
        let (low, high) = match size {
            4 => (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b)),
            8 => (_mm256_shuffle_ps::<0b01_00_01_00>(a, b), _mm256_shuffle_ps::<0b11_10_11_10>(a, b)),
            _ => (a, b),
        };
        [_mm256_permute2f128_ps::<0x20>(low, high), _mm256_permute2f128_ps::<0x31>(low, high)]
    }

    #[inline(always)]
    unsafe fn separate<R: Real>(a: __m256, b: __m256) -> [__m256; 2] {
        let [low, high] = Self::interleave(16, a, b);
        Self::separate_locally::<R>(low, high)
    }

    #[inline(always)]
    unsafe fn separate_locally<R: Real>(a: __m256, b: __m256) -> [__m256; 2] {
        [
            by_lane!(_mm256_shuffle_ps::<0b10_00_10_00>, _mm256_unpacklo_pd, __m256d, a, b),
            by_lane!(_mm256_shuffle_ps::<0b11_01_11_01>, _mm256_unpackhi_pd, __m256d, a, b),
        ]
    }

    #[inline(always)]
    unsafe fn interleave_locally<R: Real>(a: __m256, b: __m256) -> [__m256; 2] {
        [
            by_lane!(_mm256_unpacklo_ps, _mm256_unpacklo_pd, __m256d, a, b),
            by_lane!(_mm256_unpackhi_ps, _mm256_unpackhi_pd, __m256d, a, b),
        ]
    }

    #[inline(always)]
    unsafe fn widen(a: __m128) -> __m256 {
        _mm256_castpd_ps(_mm256_cvtps_pd(a))
    }

    #[inline(always)]
    unsafe fn narrow(a: __m256) -> __m128 {
        _mm256_cvtpd_ps(_mm256_castps_pd(a))
    }

    #[inline(always)]
    unsafe fn subtract<R: Real>(a: __m256, b: __m256) -> __m256 {
        by_lane!(_mm256_sub_ps, _mm256_sub_pd, __m256d, a, b)
    }

    #[inline(always)]
    unsafe fn divide<R: Real>(a: __m256, b: __m256) -> __m256 {
        by_lane!(_mm256_div_ps, _mm256_div_pd, __m256d, a, b)
    }

    #[inline(always)]
    unsafe fn choose<R: Real>(a: __m256, b: __m256, c: __m256, d: __m256) -> __m256 {
        _mm256_blendv_ps(d, c, by_lane!(_mm256_cmp_ps::<_CMP_LT_OQ>, _mm256_cmp_pd::<_CMP_LT_OQ>, __m256d, a, b))
    }

    #[inline(always)]
    unsafe fn abs<R: Real>(a: __m256) -> __m256 {
        _mm256_andnot_ps(Self::splat(R::from_c64((-0.0).into())), a)
    }

    #[inline(always)]
    unsafe fn larger(a: __m256, b: __m256) -> __m256 {
        let is_less = _mm256_cmpgt_epi64(_mm256_castps_si256(b), _mm256_castps_si256(a));
        _mm256_blendv_ps(a, b, _mm256_castsi256_ps(is_less))
    }

    #[inline(always)]
    unsafe fn flip(a: __m256, b: __m256) -> __m256 {
        _mm256_xor_ps(a, b)
    }
}

macro_rules! avx512 {
    ($(#[$documentation:meta])* $name:ident, $features:literal, $($extra:item)?) => {
        $(#[$documentation])*
        pub(crate) struct $name;

        impl Simd for $name {
            type Vector = __m512;
            type Half = __m256;
            type Mask = __mmask16;

            #[target_feature(enable = $features)]
            unsafe fn compiled<F: Routine>(setup: &mut F::Setup, x: usize, y: usize, z: usize) {
                F::run::<Self>(setup, x, y, z);
            }

            #[inline(always)]
            unsafe fn mask(bytes: usize) -> __mmask16 {
                ((1u32 << (bytes / 4)) - 1) as u16
            }

            #[inline(always)]
            unsafe fn load_masked(address: usize, mask: __mmask16) -> __m512 {
                _mm512_maskz_loadu_ps(mask, pointer(address))
            }

            #[inline(always)]
            unsafe fn store_masked(address: usize, mask: __mmask16, vector: __m512) {
                _mm512_mask_storeu_ps(pointer(address), mask, vector);
            }

            #[inline(always)]
            unsafe fn splat<R: Real>(value: R) -> __m512 {
                if R::IS_DOUBLE { _mm512_castpd_ps(_mm512_set1_pd(cast(value))) } else { _mm512_set1_ps(cast(value)) }
            }

            #[inline(always)]
            unsafe fn store_bypassing(address: usize, vector: __m512) {
                _mm512_stream_ps(pointer(address), vector);
            }

            #[inline(always)]
            unsafe fn splat_pair<R: Real>(pair: [R; 2]) -> __m512 {
                if R::IS_DOUBLE { _mm512_broadcast_f32x4(cast(pair)) } else { Self::splat::<f64>(cast(pair)) }
            }

            #[inline(always)]
            unsafe fn add<R: Real>(a: __m512, b: __m512) -> __m512 {
                by_lane!(_mm512_add_ps, _mm512_add_pd, __m512d, a, b)
            }

            #[inline(always)]
            unsafe fn multiply<R: Real>(a: __m512, b: __m512) -> __m512 {
                by_lane!(_mm512_mul_ps, _mm512_mul_pd, __m512d, a, b)
            }

            #[inline(always)]
            unsafe fn multiply_add<R: Real>(a: __m512, b: __m512, c: __m512) -> __m512 {
                by_lane!(_mm512_fmadd_ps, _mm512_fmadd_pd, __m512d, a, b, c)
            }

            #[inline(always)]
            unsafe fn swap_pairs<R: Real>(a: __m512) -> __m512 {
                by_lane!(_mm512_permute_ps::<0b10_11_00_01>, _mm512_permute_pd::<0b0101_0101>, __m512d, a)
            }

            #[inline(always)]
            unsafe fn interleave(size: usize, a: __m512, b: __m512) -> [__m512; 2] {
                let [low, high] = INTERLEAVINGS[size / 8];
                [_mm512_permutex2var_ps(a, low, b), _mm512_permutex2var_ps(a, high, b)]
            }

            #[inline(always)]
            unsafe fn separate<R: Real>(a: __m512, b: __m512) -> [__m512; 2] {
                let [even, odd] = PAIRS[usize::from(R::IS_DOUBLE)];
                [_mm512_permutex2var_ps(a, even, b), _mm512_permutex2var_ps(a, odd, b)]
            }

            #[inline(always)]
            unsafe fn separate_locally<R: Real>(a: __m512, b: __m512) -> [__m512; 2] {
                [
                    by_lane!(_mm512_shuffle_ps::<0b10_00_10_00>, _mm512_unpacklo_pd, __m512d, a, b),
                    by_lane!(_mm512_shuffle_ps::<0b11_01_11_01>, _mm512_unpackhi_pd, __m512d, a, b),
                ]
            }

            #[inline(always)]
            unsafe fn interleave_locally<R: Real>(a: __m512, b: __m512) -> [__m512; 2] {
                [
                    by_lane!(_mm512_unpacklo_ps, _mm512_unpacklo_pd, __m512d, a, b),
                    by_lane!(_mm512_unpackhi_ps, _mm512_unpackhi_pd, __m512d, a, b),
                ]
            }

            #[inline(always)]
            unsafe fn widen(a: __m256) -> __m512 {
                _mm512_castpd_ps(_mm512_cvtps_pd(a))
            }

            #[inline(always)]
            unsafe fn narrow(a: __m512) -> __m256 {
                _mm512_cvtpd_ps(_mm512_castps_pd(a))
            }

            #[inline(always)]
            unsafe fn widen_halves(bits: [u16; 8], is_f16: bool) -> __m512 {
                // A bf16 is the upper half of an f32.
                let shifted = _mm256_slli_epi32::<16>(_mm256_cvtepu16_epi32(cast(bits)));
                Self::widen(if is_f16 { _mm256_cvtph_ps(cast(bits)) } else { _mm256_castsi256_ps(shifted) })
            }

            #[inline(always)]
            unsafe fn narrow_halves(a: __m512, is_f16: bool) -> [u16; 8] {
                // Rounding to odd first makes the two roundings act as one.
                let (a, one) = (_mm512_castps_pd(a), _mm512_set1_epi32(1));
                let cut = _mm512_cvt_roundpd_ps::<{ _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC }>(a);
                let inexact = _mm512_cmp_pd_mask::<_CMP_NEQ_UQ>(_mm512_cvtps_pd(cut), a);
                let cut = _mm512_zextsi256_si512(_mm256_castps_si256(cut));
                let odd = _mm512_mask_or_epi32(cut, inexact.into(), cut, one);
                if is_f16 {
                    let odd = _mm256_castsi256_ps(_mm512_castsi512_si256(odd));
                    return cast(_mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(odd));
                }
                // Ties go to even. A NaN is quiet by now, and is only cut short.
                let bias = _mm512_add_epi32(_mm512_set1_epi32(0x7fff), _mm512_and_si512(_mm512_srli_epi32::<16>(odd), one));
                let rounded = _mm512_mask_add_epi32(odd, _mm512_cmp_pd_mask::<_CMP_ORD_Q>(a, a).into(), odd, bias);
                cast(_mm256_castsi256_si128(_mm512_cvtepi32_epi16(_mm512_srli_epi32::<16>(rounded))))
            }

            #[inline(always)]
            unsafe fn subtract<R: Real>(a: __m512, b: __m512) -> __m512 {
                by_lane!(_mm512_sub_ps, _mm512_sub_pd, __m512d, a, b)
            }

            #[inline(always)]
            unsafe fn divide<R: Real>(a: __m512, b: __m512) -> __m512 {
                by_lane!(_mm512_div_ps, _mm512_div_pd, __m512d, a, b)
            }

            #[inline(always)]
            unsafe fn choose<R: Real>(a: __m512, b: __m512, c: __m512, d: __m512) -> __m512 {
                if !R::IS_DOUBLE {
                    return _mm512_mask_blend_ps(_mm512_cmplt_ps_mask(a, b), d, c);
                }
                let [a, b, c, d] = transmute::<[__m512; 4], [__m512d; 4]>([a, b, c, d]);
                _mm512_castpd_ps(_mm512_mask_blend_pd(_mm512_cmplt_pd_mask(a, b), d, c))
            }

            #[inline(always)]
            unsafe fn abs<R: Real>(a: __m512) -> __m512 {
                by_lane!(_mm512_abs_ps, _mm512_abs_pd, __m512d, a)
            }

            #[inline(always)]
            unsafe fn larger(a: __m512, b: __m512) -> __m512 {
                _mm512_castsi512_ps(_mm512_max_epi64(_mm512_castps_si512(a), _mm512_castps_si512(b)))
            }

            #[inline(always)]
            unsafe fn flip(a: __m512, b: __m512) -> __m512 {
                _mm512_castsi512_ps(_mm512_xor_si512(_mm512_castps_si512(a), _mm512_castps_si512(b)))
            }

            $($extra)?
        }
    };
}

avx512!(Avx512, "avx512f",);
avx512!(
    /// Each 4-byte lane of A and B is two bf16 values that follow each other along k.
    Avx512Bf16,
    "avx512f,avx512bf16",
    #[inline(always)]
    unsafe fn accumulate<R: Real>(a: __m512, b: __m512, sum: __m512) -> __m512 {
        _mm512_dpbf16_ps(sum, transmute::<__m512, __m512bh>(a), transmute::<__m512, __m512bh>(b))
    }
);

/// For elements of one, two and four lanes: which of two vectors' 32 lanes goes where.
const INTERLEAVINGS: [[__m512i; 2]; 3] = {
    let (mut sources, mut index) = ([0u32; 96], 0);
    while index < 96 {
        let (lanes, lane) = (1 << (index / 32), index % 32);
        let element = lane / lanes;
        sources[index] = (element % 2 * 16 + element / 2 * lanes + lane % lanes) as u32;
        index += 1;
    }
    // SAFETY: both types are 384 plain bytes.
    unsafe { transmute(sources) }
};

/// For elements of one and two lanes: the lanes of two vectors' even elements, and of their odd ones.
const PAIRS: [[__m512i; 2]; 2] = {
    let (mut sources, mut index) = ([0u32; 64], 0);
    while index < 64 {
        let (lanes, is_odd, lane) = (1 + index / 32, index / 16 % 2, index % 16);
        sources[index] = ((lane / lanes * 2 + is_odd) * lanes + lane % lanes) as u32;
        index += 1;
    }
    // SAFETY: both types are 256 plain bytes.
    unsafe { transmute(sources) }
};
