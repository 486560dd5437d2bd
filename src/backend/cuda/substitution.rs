//! Triangular solves by halves: products off the diagonal, and a kernel for the small blocks on it.

use std::ops::Range;

use smallvec::smallvec;

use super::gemm;
use super::kernels::{Grid, Template, Variant};
use super::queue::{GpuQueue, Resources};
use crate::memory::Orientation;
use crate::ops::gemm::{Batch, Gemm, Precision, Product};
use crate::ops::triangular::Triangular;
use crate::{Diagonal, Result, Side, Triangle, c64};

static TEMPLATE: Template = Template {
    entry: c"substitute",
    sources: &[
        include_str!("kernels/types.cuh"),
        include_str!("kernels/number.cuh"),
        include_str!("kernels/substitute.cu"),
    ],
    parameters: &["ELEMENT", "ORDER", "GATHERED"],
};

/// The right-hand sides in one block of the kernel.
const THREADS: usize = 128;

/// `Work` in `substitute.cu`.
#[repr(C)]
struct Work {
    /// The triangle and the right-hand sides, each as an address and three steps.
    operands: [[isize; 4]; 2],
    sides: usize,
    alpha: c64,
    groups: u32,
    order: u32,
    flags: [u32; 2],
}

/// A's order, and the number of right-hand sides.
fn sizes(&Triangular { sizes: [rows, cols, _], action, .. }: &Triangular) -> [usize; 2] {
    if action.side == Side::Left { [rows, cols] } else { [cols, rows] }
}

/// The largest triangle that the kernel takes. A thread has registers for 64 real unknowns.
fn block_order(solve: &Triangular) -> usize {
    if sizes(solve)[0] <= 32 || solve.data_type.is_complex() { 32 } else { 64 }
}

/// Whether this is faster than cuBLAS.
pub(super) fn accepts(queue: &GpuQueue, solve: &Triangular) -> bool {
    let [order, sides] = sizes(solve);
    let is_faster = match solve.action.side {
        _ if solve.sizes[2] > 1 => order * sides >= 512,
        Side::Left => sides >= 16,
        Side::Right => true,
    };
    solve.action.solves
        && is_faster
        && queue.gpu.machine.is_hopper
        && sides.div_ceil(THREADS) * solve.sizes[2] < 1 << 31
        && gemm::has_compiler()
}

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run), with the context current, on a solve that this [`accepts`].
pub(super) unsafe fn run(queue: &GpuQueue, resources: &mut Resources, solve: &Triangular) -> Result<()> {
    // SAFETY: the same contract.
    unsafe { by_halves(queue, resources, solve, 0..sizes(solve)[0], solve.alpha)? };
    crate::profile::note_path(&format_args!("substitution"));
    Ok(())
}

/// Whether the first unknown depends on no other.
fn goes_forward(&Triangular { action, orientation, .. }: &Triangular) -> bool {
    (action.triangle.transposed_if(orientation.transposed) == Triangle::Lower) == (action.side == Side::Left)
}

/// Solves for some unknowns, from their own block of A and `alpha` times their part of B.
unsafe fn by_halves(
    queue: &GpuQueue,
    resources: &mut Resources,
    solve: &Triangular,
    unknowns: Range<usize>,
    alpha: c64,
) -> Result<()> {
    if unknowns.len() <= block_order(solve) {
        // SAFETY: the contract of `run`.
        return unsafe { substitute(queue, solve, unknowns, alpha) };
    }
    let middle = unknowns.start + (unknowns.len() / 2).next_multiple_of(block_order(solve));
    let (early, late) = (unknowns.start..middle, middle..unknowns.end);
    let (first, second) = if goes_forward(solve) { (early, late) } else { (late, early) };
    // SAFETY: the contract of `run`, and the product's output is a part of B that its inputs leave out.
    unsafe {
        by_halves(queue, resources, solve, first.clone(), alpha)?;
        gemm::run(queue, resources, &elimination(solve, first, second.clone(), alpha))?;
        by_halves(queue, resources, solve, second, c64::ONE)
    }
}

/// B₂ ← α B₂ − A₂₁ X₁, or on the right B₂ ← α B₂ − X₁ A₁₂.
fn elimination(solve: &Triangular, solved: Range<usize>, rest: Range<usize>, alpha: c64) -> Gemm {
    let (Triangular { data_type, sizes: [rows, cols, count], a, b, .. }, [order, sides]) = (*solve, sizes(solve));
    let (mut operands, mut orientations, mut ranges) =
        ([a, b, b], [solve.orientation, Orientation::default()], [rest, 0..sides]);
    if solve.action.side == Side::Right {
        operands.swap(0, 1);
        orientations.reverse();
        ranges.reverse();
    }
    let whole = Gemm {
        precision: Precision::full(data_type),
        orientations,
        alpha: -c64::ONE,
        beta: alpha,
        product: Product {
            m: rows,
            n: cols,
            k: order,
            addresses: operands.map(|operand| operand.address),
            leading_dimensions: operands.map(|operand| operand.leading_dimension),
        },
        batch: Batch::Strided { count, strides: operands.map(|operand| operand.stride) },
        triangle: None,
    };
    let [rows, cols] = ranges;
    Gemm { product: whole.block(&whole.product, rows, cols, solved), ..whole }
}

unsafe fn substitute(queue: &GpuQueue, solve: &Triangular, unknowns: Range<usize>, alpha: c64) -> Result<()> {
    let (Triangular { data_type, action, orientation, a, b, .. }, [_, sides]) = (*solve, sizes(solve));
    let (first, direction) = if goes_forward(solve) { (unknowns.start, 1) } else { (unknowns.end - 1, -1) };
    // B A = (Aᵀ Bᵀ)ᵀ
    let (on_left, size) = (action.side == Side::Left, data_type.size());
    let steps = |leading: usize, transposed: bool| if transposed { [leading, 1] } else { [1, leading] };
    let [a_down, a_across] = steps(a.leading_dimension, orientation.transposed == on_left);
    let [b_down, b_across] = steps(b.leading_dimension, !on_left);
    let directed =
        |values: [usize; 4], directions: [isize; 4]| std::array::from_fn(|at| values[at] as isize * directions[at]);
    let work = Work {
        operands: [
            directed(
                [a.address + first * (a_down + a_across) * size, a_down, a_across, a.stride],
                [1, direction, direction, 1],
            ),
            directed([b.address + first * b_down * size, b_down, b_across, b.stride], [1, direction, 1, 1]),
        ],
        sides,
        alpha,
        groups: sides.div_ceil(THREADS) as u32,
        order: unknowns.len() as u32,
        flags: [orientation.conjugated, action.diagonal == Diagonal::Unit].map(u32::from),
    };
    let order = block_order(solve);
    let variant = Variant { template: &TEMPLATE, values: smallvec![data_type as u32, order as u32, on_left.into()] };
    let shared_bytes = if on_left { THREADS * (order + 1) * size } else { 0 } as u32;
    let grid = Grid { blocks: [work.groups * solve.sizes[2] as u32, 1, 1], threads: THREADS as u32, shared_bytes };
    // SAFETY: the contract of `run`. Both operands suit the vendor, so their elements are aligned to their size.
    unsafe { queue.launch(queue.kernel(&variant)?, grid, &work) }
}

#[cfg(test)]
#[test]
#[ignore = "needs NVRTC"]
fn every_form_compiles() {
    let blocks = [[0, 32], [0, 64], [1, 32], [1, 64], [4, 32], [5, 32]];
    TEMPLATE.compile_all(blocks.into_iter().flat_map(|[element, order]| [[element, order, 0], [element, order, 1]]));
}
