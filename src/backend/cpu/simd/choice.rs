//! Wide instructions, chosen at run time.

use super::{Compiled, Portable, Routine, Simd};

/// Whether the chosen instruction set has vectors of this many bytes.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn allows(bytes: usize) -> bool {
    static WIDEST: std::sync::LazyLock<usize> =
        std::sync::LazyLock::new(|| match crate::backend::cpu::instruction_set() {
            Ok("portable") => 16,
            Ok("avx2") => 32,
            _ => 64,
        });
    bytes <= *WIDEST
}

/// Runs `body`, which must be inlined, compiled for AVX-512 or AVX2 if the processor has them.
/// Passing `output` apart tells the compiler that nothing else points into it.
#[inline(always)]
pub(crate) fn vectorised<T: ?Sized>(output: &mut T, body: impl FnOnce(&mut T)) {
    macro_rules! attempt {
        ($feature:tt, $bytes:literal) => {
            #[cfg(target_arch = "x86_64")]
            if allows($bytes) && is_x86_feature_detected!($feature) {
                #[target_feature(enable = $feature)]
                fn wide<T: ?Sized>(output: &mut T, body: impl FnOnce(&mut T)) {
                    body(output);
                }
                // SAFETY: the processor has the feature, and with it those that it implies.
                return unsafe { wide(output, body) };
            }
        };
    }
    attempt!("avx512bw", 64);
    attempt!("avx2", 32);
    body(output);
}

/// The size of the vectors that [`compiled`] routines have.
#[inline]
pub(crate) fn vector_bytes() -> usize {
    #[cfg(target_arch = "x86_64")]
    if allows(64) && is_x86_feature_detected!("avx512f") {
        return 64;
    } else if allows(32) && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        return 32;
    }
    Portable::BYTES
}

/// A routine for the chosen instruction set, which the processor has.
#[inline]
pub(crate) fn compiled<F: Routine>() -> Compiled<F::Setup> {
    match vector_bytes() {
        #[cfg(target_arch = "x86_64")]
        64 => super::Avx512::compiled::<F>,
        #[cfg(target_arch = "x86_64")]
        32 => super::Avx2::compiled::<F>,
        _ => Portable::compiled::<F>,
    }
}
