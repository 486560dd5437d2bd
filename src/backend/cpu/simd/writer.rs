//! Stores that bypass the cache.

#[cfg(target_arch = "x86_64")]
use super::allows;
use super::finish_bypassing;

/// Writes one thread's share of an output. An output too large for the cache goes straight to
/// memory, which saves reading each line before it is overwritten.
pub(crate) struct Writer {
    /// The bytes in the widest store that goes straight to memory, or 0 if none should.
    widest: usize,
}

impl Writer {
    /// For an output of `bytes` bytes, in contiguous runs of `run` bytes.
    pub(crate) fn new(bytes: usize, run: usize) -> Self {
        let widest = match bytes >= 32 << 20 && run >= 1024 {
            #[cfg(target_arch = "x86_64")]
            true if allows(64) && is_x86_feature_detected!("avx512f") => 64,
            #[cfg(target_arch = "x86_64")]
            true if allows(32) && is_x86_feature_detected!("avx") => 32,
            _ => 0,
        };
        Self { widest }
    }

    /// For an output that stays in the cache.
    pub(crate) const CACHED: &Self = &Self { widest: 0 };

    #[inline(always)]
    pub(crate) fn bypasses_cache(&self) -> bool {
        self.widest > 0
    }

    /// # Safety
    /// As for [`std::ptr::copy_nonoverlapping`]. Nothing touches `to` again until this writer drops.
    #[inline]
    pub(crate) unsafe fn copy(&self, from: *const u8, to: *mut u8, bytes: usize) {
        #[cfg(target_arch = "x86_64")]
        if self.widest > 0 && (to.addr() | bytes).is_multiple_of(4) {
            // SAFETY: the same contract, and the drop fences the stores.
            return unsafe { copy_past_cache(from, to, bytes) };
        }
        // SAFETY: the same contract.
        unsafe { to.copy_from_nonoverlapping(from, bytes) };
    }

    /// How many bytes from an address are best written apart, so that wide stores can take the rest.
    #[inline]
    pub(crate) fn bytes_to_line(&self, address: usize) -> usize {
        if self.widest > 0 { address.wrapping_neg() % 64 } else { 0 }
    }

    /// [`Self::copy`] of a value that may be in registers.
    ///
    /// # Safety
    /// `T` has no padding, and `to` is valid for one at any alignment. Nothing touches it again until this
    /// writer drops.
    #[inline(always)]
    pub(crate) unsafe fn write<T: Copy>(&self, value: T, to: *mut T) {
        #[cfg(target_arch = "x86_64")]
        if self.widest > 0 && size_of::<T>().is_multiple_of(4) {
            use std::arch::x86_64::*;
            macro_rules! attempt {
                ($store:ident, $word:ty, $suits:expr) => {
                    if size_of::<T>().is_multiple_of(size_of::<$word>()) && $suits {
                        for index in 0..size_of::<T>() / size_of::<$word>() {
                            // SAFETY: the word is within both, the store suits the processor and the address,
                            // and the drop fences it.
                            unsafe {
                                let word = (&raw const value).cast::<$word>().add(index).read_unaligned();
                                $store(to.cast::<$word>().add(index).cast(), word);
                            }
                        }
                        return;
                    }
                };
            }
            attempt!(_mm512_stream_si512, __m512i, self.widest == 64 && to.addr().is_multiple_of(64));
            attempt!(_mm256_stream_si256, __m256i, to.addr().is_multiple_of(32));
            attempt!(_mm_stream_si128, __m128i, to.addr().is_multiple_of(16));
            attempt!(_mm_stream_si64, i64, true);
            attempt!(_mm_stream_si32, i32, true);
        }
        // SAFETY: the caller's contract.
        unsafe { to.write_unaligned(value) };
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if self.bypasses_cache() {
            finish_bypassing();
        }
    }
}

/// # Safety
/// As for [`Writer::copy`], and `to` and `bytes` are multiples of 4.
#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx")]
unsafe fn copy_past_cache(from: *const u8, to: *mut u8, bytes: usize) {
    use std::arch::x86_64::{_mm_stream_si32, _mm256_loadu_si256, _mm256_stream_si256};
    let head = (to.addr().wrapping_neg() % 32).min(bytes);
    let tail = bytes - (bytes - head) % 32;
    // SAFETY: each store is aligned and within the range.
    unsafe {
        let word = |at| _mm_stream_si32(to.add(at).cast(), from.add(at).cast::<i32>().read_unaligned());
        (0..head).step_by(4).for_each(word);
        for at in (head..tail).step_by(32) {
            _mm256_stream_si256(to.add(at).cast(), _mm256_loadu_si256(from.add(at).cast()));
        }
        (tail..bytes).step_by(4).for_each(word);
    }
}
