//! A kernel with its type erased: a loop for the CPU, and a printer of C for a GPU.

use std::mem::MaybeUninit;
use std::ptr::{with_exposed_provenance, with_exposed_provenance_mut};

use super::symbol::{Symbol, print};
use super::value::Pair;
use super::{Kernel, MAX_OPERANDS, Value};
use crate::DataType;
use crate::backend::cpu::{Writer, prefetch, vectorised};

/// The elements that a loop computes between its stores. Loads and stores that take turns keep the
/// memory busy, where a burst of either would wait.
const CHUNK: usize = 32;

/// The arrays of a [`Loop`].
#[derive(Default)]
pub(crate) struct Arrays {
    /// Of the inputs, then the outputs.
    pub addresses: [usize; MAX_OPERANDS],
    /// For each input, memory to fetch at the same pace, or 0.
    pub wanted: [usize; MAX_OPERANDS],
}

/// Applies a kernel to `count` elements.
///
/// # Safety
/// Each array has `count` elements of the compute type, or of its real part for a real input. An output
/// overlaps nothing but an input that is the very same array, and suits the writer.
pub(crate) type Loop = unsafe fn(arrays: &Arrays, count: usize, writer: &Writer);

/// A kernel for one compute type.
#[derive(Clone, Copy)]
pub(crate) struct Program {
    pub run: Loop,
    #[cfg_attr(not(feature = "cuda"), expect(dead_code))]
    pub print: fn() -> String,
    /// How many inputs are real whatever the compute type. They come first.
    pub reals: usize,
}

impl Program {
    #[inline]
    pub(crate) fn new<K: Kernel<R, N, O>, const R: usize, const N: usize, const O: usize>(compute: DataType) -> Self {
        let run = match compute {
            DataType::F64 => run::<K, f64, R, N, O>,
            DataType::C64 => run::<K, Pair<f64>, R, N, O>,
            DataType::C32 => run::<K, Pair<f32>, R, N, O>,
            _ => run::<K, f32, R, N, O>,
        };
        let print = if compute.is_complex() { print::<K, Pair<Symbol>, R, N, O> } else { print::<K, Symbol, R, N, O> };
        Self { run, print, reals: R }
    }
}

/// A [`Loop`] that computes in `V`.
unsafe fn run<K: Kernel<R, N, O>, V: Value, const R: usize, const N: usize, const O: usize>(
    arrays: &Arrays,
    count: usize,
    writer: &Writer,
) {
    vectorised(
        &mut (),
        #[inline(always)]
        move |()| {
            let Arrays { addresses, wanted } = *arrays;
            let reals: [*const V::Real; R] = std::array::from_fn(|input| with_exposed_provenance(addresses[input]));
            let values: [*const V; N] = std::array::from_fn(|input| with_exposed_provenance(addresses[R + input]));
            let outputs: [*mut V; O] =
                std::array::from_fn(|output| with_exposed_provenance_mut(addresses[R + N + output]));
            let compute = std::convert::identity(
                #[inline(always)]
                |first: usize, length: usize, chunks: &mut [[MaybeUninit<V>; CHUNK]; O]| {
                    for (input, &address) in wanted[..R + N].iter().enumerate() {
                        let size = if input < R { size_of::<V::Real>() } else { size_of::<V>() };
                        if address != 0 {
                            prefetch(address + first * size, length * size);
                        }
                    }
                    for index in 0..length.min(CHUNK) {
                        // SAFETY: the loop's contract.
                        let results = unsafe { K::apply(read(reals, first + index), read(values, first + index)) };
                        for (chunk, result) in chunks.iter_mut().zip(&results) {
                            chunk[index].write(*result);
                        }
                    }
                },
            );
            let head = (writer.bytes_to_line(addresses[R + N]) / size_of::<V>()).min(count);
            let tail = (count - head) % CHUNK;
            for first in (0..(count - head) / CHUNK).map(|chunk| head + chunk * CHUNK) {
                let mut chunks = [[MaybeUninit::uninit(); CHUNK]; O];
                compute(first, CHUNK, &mut chunks);
                for output in 0..O {
                    // SAFETY: the loop's contract, and the chunk is full.
                    unsafe { writer.write(chunks[output], outputs[output].add(first).cast()) };
                }
            }
            for (first, length) in [(count - tail, tail), (0, head)].into_iter().filter(|&(_, length)| length > 0) {
                let mut chunks = [[MaybeUninit::uninit(); CHUNK]; O];
                compute(first, length, &mut chunks);
                for (chunk, output) in chunks.iter().zip(outputs) {
                    // SAFETY: the loop's contract, and the chunk has that many.
                    unsafe { writer.copy(chunk.as_ptr().cast(), output.add(first).cast(), length * size_of::<V>()) };
                }
            }
        },
    );
}

/// The element at `index` of each array. `array::map` would do, but is not always inlined.
///
/// # Safety
/// Each array has that element.
#[inline(always)]
unsafe fn read<V: Value, const N: usize>(arrays: [*const V; N], index: usize) -> [V; N] {
    let mut elements = [V::constant(0.0); N];
    for input in 0..N {
        // SAFETY: the caller's contract.
        elements[input] = unsafe { *arrays[input].add(index) };
    }
    elements
}
