//! A kernel with its type erased: a loop for the CPU, and a printer of C for a GPU.

use super::lanes::{Apply, Number};
use super::symbol::{Symbol, print};
use super::value::Pair;
use super::{Kernel, MAX_OPERANDS};
use crate::DataType;
use crate::backend::cpu::simd::{Writer, compiled};

/// The most elements that a loop reads at once.
pub(crate) const CHUNK: usize = 64;

/// The arrays of a [`Loop`].
#[derive(Default)]
pub(crate) struct Arrays {
    /// Of the inputs, then the outputs.
    pub addresses: [usize; MAX_OPERANDS],
    /// The bits of an element's index that count in each input. With none it is one element, and with those below
    /// [`CHUNK`] it is two chunks that are alike.
    pub masks: [usize; MAX_OPERANDS],
    /// Whether the loop conjugates an input that is more than one element.
    pub conjugated: [bool; MAX_OPERANDS],
    /// For each input, memory to fetch at the same pace, or 0.
    pub wanted: Option<[usize; MAX_OPERANDS]>,
}

/// What the CPU may assume of a kernel. Users cannot name it, so their kernels are general.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    General,
    /// Its one output is its one input.
    Copy,
    /// Its outputs have real types.
    RealOutputs,
}

/// Applies a kernel to `count` elements.
///
/// # Safety
/// Each array has `count` elements, or as many as its mask says, of the compute type, or of its real part for a real input or output. An output
/// overlaps nothing but an input that is the very same array, and suits the writer.
pub(crate) type Loop = unsafe fn(arrays: &mut Arrays, count: usize, writer: &Writer);

/// A kernel for one compute type.
#[derive(Clone, Copy)]
pub(crate) struct Program {
    pub run: Loop,
    #[cfg_attr(not(feature = "cuda"), expect(dead_code))]
    pub print: fn() -> String,
    /// How many inputs are real whatever the compute type. They come first.
    pub reals: usize,
    pub form: Form,
}

impl Program {
    #[inline]
    pub(crate) fn new<K: Kernel<R, N, O>, const R: usize, const N: usize, const O: usize>(compute: DataType) -> Self {
        let run = match compute {
            DataType::F64 => run::<K, f64, false, R, N, O>,
            DataType::C64 => run::<K, f64, true, R, N, O>,
            DataType::C32 => run::<K, f32, true, R, N, O>,
            _ => run::<K, f32, false, R, N, O>,
        };
        let print = if compute.is_complex() { print::<K, Pair<Symbol>, R, N, O> } else { print::<K, Symbol, R, N, O> };
        Self { run, print, reals: R, form: K::FORM }
    }
}

/// A [`Loop`] that computes in `T`, or in pairs of it.
unsafe fn run<K: Kernel<R, N, O>, T: Number, const IS_COMPLEX: bool, const R: usize, const N: usize, const O: usize>(
    arrays: &mut Arrays,
    count: usize,
    writer: &Writer,
) {
    let apply = compiled::<Apply<K, T, IS_COMPLEX, R, N, O>>();
    // SAFETY: the same contract.
    unsafe { apply(arrays, count, std::ptr::from_ref(writer).expose_provenance(), 0) }
}
