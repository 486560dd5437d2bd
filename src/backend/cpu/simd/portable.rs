//! 16-byte vectors in plain Rust, which the compiler turns into NEON or SSE2.

use bytemuck::{cast_slice, cast_slice_mut};

use super::{Real, Routine, Simd};
use crate::backend::cpu::pointer;

pub(crate) struct Portable;

type Vector = [u64; 2];

#[inline(always)]
fn from_lanes<R: Real>(lane: impl Fn(usize) -> R) -> Vector {
    let mut vector = Vector::default();
    cast_slice_mut(&mut vector).iter_mut().enumerate().for_each(|(index, value)| *value = lane(index));
    vector
}

#[inline(always)]
fn lane<R: Real>(vector: Vector, index: usize) -> R {
    cast_slice(&vector)[index]
}

impl Simd for Portable {
    type Vector = Vector;
    type Half = [f32; 2];
    /// The number of bytes.
    type Mask = usize;

    unsafe fn compiled<F: Routine>(setup: &mut F::Setup, x: usize, y: usize, z: usize) {
        // SAFETY: the same contract.
        unsafe { F::run::<Self>(setup, x, y, z) }
    }

    #[inline(always)]
    unsafe fn mask(bytes: usize) -> usize {
        bytes
    }

    #[inline(always)]
    unsafe fn load_masked(address: usize, bytes: usize) -> Vector {
        // SAFETY: only the bytes within the mask are read.
        let word = |index| unsafe {
            if 4 * index < bytes { pointer::<f32>(address).add(index).read_unaligned() } else { 0.0 }
        };
        from_lanes(word)
    }

    #[inline(always)]
    unsafe fn store_masked(address: usize, bytes: usize, vector: Vector) {
        for index in (0..4).filter(|index| 4 * index < bytes) {
            // SAFETY: the word is within the mask.
            unsafe { pointer::<f32>(address).add(index).write_unaligned(lane(vector, index)) };
        }
    }

    #[inline(always)]
    unsafe fn splat<R: Real>(value: R) -> Vector {
        from_lanes(|_| value)
    }

    #[inline(always)]
    unsafe fn splat_pair<R: Real>(pair: [R; 2]) -> Vector {
        from_lanes(|index| pair[index % 2])
    }

    #[inline(always)]
    unsafe fn add<R: Real>(a: Vector, b: Vector) -> Vector {
        from_lanes(|index| lane::<R>(a, index) + lane(b, index))
    }

    #[inline(always)]
    unsafe fn multiply<R: Real>(a: Vector, b: Vector) -> Vector {
        from_lanes(|index| lane::<R>(a, index) * lane(b, index))
    }

    #[inline(always)]
    unsafe fn multiply_add<R: Real>(a: Vector, b: Vector, c: Vector) -> Vector {
        from_lanes(|index| {
            let (a, b, c) = (lane::<R>(a, index), lane(b, index), lane(c, index));
            // Without the instruction, a fused operation is a slow call.
            if cfg!(target_arch = "aarch64") { a.fused_multiply_add(b, c) } else { a * b + c }
        })
    }

    #[inline(always)]
    unsafe fn swap_pairs<R: Real>(a: Vector) -> Vector {
        from_lanes(|index| lane::<R>(a, index ^ 1))
    }

    #[inline(always)]
    unsafe fn interleave(size: usize, a: Vector, b: Vector) -> [Vector; 2] {
        match size {
            4 => [0, 2].map(|first| from_lanes(|index| lane::<f32>([a, b][index % 2], first + index / 2))),
            8 => [[a[0], b[0]], [a[1], b[1]]],
            _ => [a, b],
        }
    }

    #[inline(always)]
    unsafe fn separate<R: Real>(a: Vector, b: Vector) -> [Vector; 2] {
        let both = [a, b];
        let lanes: &[R] = cast_slice(&both);
        [from_lanes(|index| lanes[2 * index]), from_lanes(|index| lanes[2 * index + 1])]
    }

    #[inline(always)]
    unsafe fn widen(a: [f32; 2]) -> Vector {
        from_lanes(|index| f64::from(a[index]))
    }

    #[inline(always)]
    unsafe fn narrow(a: Vector) -> [f32; 2] {
        [lane::<f64>(a, 0) as f32, lane::<f64>(a, 1) as f32]
    }

    #[inline(always)]
    unsafe fn subtract<R: Real>(a: Vector, b: Vector) -> Vector {
        from_lanes(|index| lane::<R>(a, index) - lane(b, index))
    }

    #[inline(always)]
    unsafe fn divide<R: Real>(a: Vector, b: Vector) -> Vector {
        from_lanes(|index| lane::<R>(a, index) / lane(b, index))
    }

    #[inline(always)]
    unsafe fn choose<R: Real>(a: Vector, b: Vector, c: Vector, d: Vector) -> Vector {
        from_lanes(|index| if lane::<R>(a, index) < lane(b, index) { lane::<R>(c, index) } else { lane(d, index) })
    }

    #[inline(always)]
    unsafe fn abs<R: Real>(a: Vector) -> Vector {
        let [sign, _] = from_lanes(|_| R::from_c64((-0.0).into()));
        [a[0] & !sign, a[1] & !sign]
    }

    #[inline(always)]
    unsafe fn larger(a: Vector, b: Vector) -> Vector {
        [a[0].max(b[0]), a[1].max(b[1])]
    }

    #[inline(always)]
    unsafe fn flip(a: Vector, b: Vector) -> Vector {
        [a[0] ^ b[0], a[1] ^ b[1]]
    }
}
