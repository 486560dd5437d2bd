//! Large reduced-precision products that cuBLAS runs slowly for a reason we can remove.
//!
//! Its fastest kernels want real, aligned operands that are already in the compute type. So inputs
//! are copied to that form block by block, and a complex product becomes a real one of 2m × n × 2k.

use super::arguments::{self, Alignment};
use super::slices::Partials;
use crate::backend::cuda::kernels::{Grid, Template, Variant};
use crate::backend::cuda::queue::{GpuQueue, Resources};
use crate::memory::Orientation;
use crate::ops::gemm::{Batch, Gemm, Precision, Product};
use crate::{Compute, DataType, Result, c64};

static TEMPLATE: Template = Template {
    entry: c"pack",
    sources: &[include_str!("../kernels/types.cuh"), include_str!("../kernels/pack.cu")],
    parameters: &["INPUT", "PACKED", "DEEP", "EXPAND"],
};

/// The most scratch that a product uses. Tests have less, so that small products take several blocks.
const SCRATCH_BYTES: usize = if cfg!(test) { 4 << 20 } else { 1 << 30 };

/// `Work` in `pack.cu`.
#[repr(C)]
struct Work {
    from: usize,
    line_step: usize,
    depth_step: usize,
    from_stride: usize,
    to: usize,
    leading_dimension: usize,
    to_stride: usize,
    lines: u32,
    depth: u32,
    conjugated: u32,
    line_tiles: u32,
    depth_tiles: u32,
}

/// What must be done to a product before cuBLAS sees it.
pub(super) struct Repacking {
    pub packed_type: DataType,
    /// Reals in an element.
    parts: usize,
    /// Whether A and B are copied, and whether C is summed in scratch.
    pub in_scratch: [bool; 3],
    strides: [usize; 3],
}

impl Repacking {
    /// `None` unless the batch is strided, has no triangle, is multiplied in reduced precision, and needs any copy.
    pub(super) fn of(gemm: &Gemm, alignment: &Alignment) -> Option<Self> {
        let Precision { input, compute, .. } = gemm.precision;
        let packed_type = match (input.real(), compute) {
            (DataType::F16, _) | (_, Compute::F16) => DataType::F16,
            (DataType::Bf16, _) | (_, Compute::Bf16) => DataType::Bf16,
            (_, Compute::Tf32) => DataType::F32,
            _ => return None,
        };
        let (&Batch::Strided { strides, .. }, None) = (&gemm.batch, gemm.triangle) else { return None };
        let usable =
            |operand: usize| alignment.widths[operand] == 16 && gemm.product.leading_dimensions[operand] < 1 << 27;
        let (converts, complex) = (input.real() != packed_type, input.is_complex());
        let mut in_scratch = [
            converts || !usable(0) || complex,
            converts || !usable(1) || (complex && gemm.orientations[1] != Orientation::default()),
            !usable(2) || gemm.alpha.im != 0.0 || gemm.beta.im != 0.0,
        ];
        // Odd sizes are padded, in every operand that has them.
        let (Product { m, k, .. }, parts) = (gemm.product, 1 + usize::from(complex));
        in_scratch[0] |= in_scratch[2] && m % 8 != 0;
        if (in_scratch[0] || in_scratch[1]) && (k * parts * packed_type.size()) % 16 != 0 {
            in_scratch[..2].fill(true);
        }
        in_scratch.contains(&true).then_some(Self { packed_type, parts, in_scratch, strides })
    }

    /// Reals from one packed line to the next: a whole number of 128-byte cache lines.
    fn leading_dimension(&self, k: usize) -> usize {
        (k * self.parts).next_multiple_of(128 / self.packed_type.size())
    }

    /// The scratch that A, B and C need for a block of [m, n, k, members].
    pub(super) fn bytes(&self, [m, n, k, count]: [usize; 4]) -> [usize; 3] {
        let line = self.leading_dimension(k) * self.packed_type.size();
        let rows = m.next_multiple_of(8) * self.parts;
        let each = [rows.saturating_mul(line), n.saturating_mul(line), rows.saturating_mul(4 * n)];
        std::array::from_fn(|operand| match (self.in_scratch[operand], self.strides[operand]) {
            (false, _) => 0,
            (true, 0) => each[operand],
            (true, _) => each[operand].saturating_mul(count),
        })
    }

    /// The largest block that fits in scratch, found by halving the batch and then the longest side.
    fn block(&mut self, gemm: &Gemm) -> [usize; 4] {
        let Product { m, n, k, .. } = gemm.product;
        let mut block = [m, n, k, gemm.count()];
        loop {
            let bytes = self.bytes(block);
            if bytes.into_iter().fold(0, usize::saturating_add) <= SCRATCH_BYTES {
                return block;
            }
            let sides = [[0, 2], [1, 2], [0, 1]][(0..3).max_by_key(|&operand| bytes[operand]).unwrap_or(0)];
            match if block[3] > 1 { 3 } else { sides[usize::from(block[sides[1]] > block[sides[0]])] } {
                3 => block[3] = block[3].div_ceil(2),
                side => block[side] = block[side].div_ceil(2).next_multiple_of(256),
            }
            // Parts of a sum must not be rounded to 16 bits.
            self.in_scratch[2] |= block[2] < k && gemm.precision.output.alignment() == 2;
        }
    }

    pub(super) fn variant(&self, gemm: &Gemm, operand: usize) -> Variant {
        let along_k = gemm.orientations[operand].transposed == (operand == 0);
        let expands = operand == 0 && self.parts == 2;
        arguments::variant(
            &TEMPLATE,
            [&[gemm.precision.input as usize, self.packed_type as usize, along_k.into(), expands.into()]],
        )
    }

    /// The real product that cuBLAS runs for a block, given where each operand's scratch is.
    fn real_product(&self, block: &Gemm, scratch: [usize; 3]) -> Gemm {
        let (Product { m, n, k, .. }, parts) = (block.product, self.parts);
        let compute = if self.packed_type == DataType::F32 { Compute::Tf32 } else { Compute::Full };
        let output = if self.in_scratch[2] { DataType::F32 } else { block.precision.output.real() };
        // The copies end in zeros along k. Rows past m hold anything, and reach only the scratch's padding.
        let rows = parts * if self.in_scratch[2] { m.next_multiple_of(8) } else { m };
        let depth = (k * parts).next_multiple_of(if self.in_scratch[0] || self.in_scratch[1] {
            16 / self.packed_type.size()
        } else {
            1
        });
        let mut real = Gemm {
            precision: Precision { input: self.packed_type, output, compute, emulated: false },
            product: Product {
                m: rows,
                n,
                k: depth,
                leading_dimensions: block.product.leading_dimensions.map(|size| size * parts),
                ..block.product
            },
            ..block.clone()
        };
        let mut strides = self.strides.map(|stride| stride * parts);
        let line = self.leading_dimension(k);
        for (operand, (leading_dimension, columns)) in [(line, rows), (line, n), (rows, n)].into_iter().enumerate() {
            if self.in_scratch[operand] {
                (real.product.addresses[operand], real.product.leading_dimensions[operand]) =
                    (scratch[operand], leading_dimension);
                strides[operand] = strides[operand].min(1) * leading_dimension * columns;
                if let Some(orientation) = real.orientations.get_mut(operand) {
                    *orientation = Orientation { transposed: operand == 0, conjugated: false };
                }
            }
        }
        Gemm { batch: Batch::Strided { count: block.count(), strides }, ..real }
    }

    /// Copies one input of `block` to where `real` expects it.
    ///
    /// # Safety
    /// As for [`super::run`] on `block`, and `real` is its [`Self::real_product`].
    unsafe fn pack(&self, queue: &GpuQueue, block: &Gemm, real: &Gemm, operand: usize) -> Result<()> {
        let Product { m, n, k, addresses, leading_dimensions } = block.product;
        let (lines, orientation) = ([m, n][operand], block.orientations[operand]);
        let steps = orientation.apply((1, leading_dimensions[operand]));
        let (line_step, depth_step) = if operand == 0 { steps } else { (steps.1, steps.0) };
        let leading_dimension = real.product.leading_dimensions[operand];
        let work = Work {
            from: addresses[operand],
            line_step,
            depth_step,
            from_stride: self.strides[operand],
            to: real.product.addresses[operand],
            leading_dimension,
            to_stride: leading_dimension * [real.product.m, n][operand],
            lines: lines as u32,
            depth: k as u32,
            conjugated: orientation.conjugated.into(),
            line_tiles: lines.div_ceil(64) as u32,
            depth_tiles: k.div_ceil(64) as u32,
        };
        let members = if work.from_stride == 0 { 1 } else { block.count() as u32 };
        let grid = Grid { blocks: [work.line_tiles * work.depth_tiles * members, 1, 1], threads: 256, shared_bytes: 0 };
        // SAFETY: the caller's contract.
        unsafe { queue.launch(queue.kernel(&self.variant(block, operand))?, grid, &work) }
    }
}

/// # Safety
/// As for [`super::run`], with k > 0 and sizes within [`LIMIT`](super::arguments::LIMIT).
pub(super) unsafe fn run(
    queue: &GpuQueue,
    resources: &mut Resources,
    gemm: &Gemm,
    alignment: &Alignment,
) -> Result<()> {
    let mut repacking = Repacking::of(gemm, alignment)
        .ok_or_else(|| crate::error::error!(Unsupported, "the product cannot be repacked"))?;
    let sizes = repacking.block(gemm);
    let [a_bytes, b_bytes, c_bytes] = repacking.bytes(sizes);
    let start = resources.products.reserve(queue, a_bytes + b_bytes + c_bytes)?;
    let scratch = [start, start + a_bytes, start + a_bytes + b_bytes];
    let cublas = resources.cublas(queue)?;

    let whole = [gemm.product.m, gemm.product.n, gemm.product.k, gemm.count()];
    let ranges = |axis: usize| {
        (0..whole[axis]).step_by(sizes[axis]).map(move |start| start..whole[axis].min(start + sizes[axis]))
    };
    let outputs = ranges(3).flat_map(|members| {
        ranges(0).flat_map(move |rows| {
            let members = members.clone();
            ranges(1).map(move |cols| (members.clone(), rows.clone(), cols))
        })
    });
    // Where each input's scratch was last filled from.
    let mut packed = [(0, 0, 0); 2];
    for (members, rows, cols) in outputs {
        let first = gemm.member(members.start).unwrap_or(gemm.product);
        let mut block =
            Gemm { batch: Batch::Strided { count: members.len(), strides: repacking.strides }, ..gemm.clone() };
        for depths in ranges(2) {
            block.product = gemm.block(&first, rows.clone(), cols.clone(), depths.clone());
            let mut real = repacking.real_product(&block, scratch);
            if repacking.in_scratch[2] {
                (real.alpha, real.beta) = (c64::ONE, c64::ZERO);
            }
            if depths.start > 0 {
                real.beta = c64::ONE;
            }
            for operand in (0..2).filter(|&operand| repacking.in_scratch[operand]) {
                let source = (block.product.addresses[operand], [rows.len(), cols.len()][operand], depths.len());
                if std::mem::replace(&mut packed[operand], source) != source {
                    // SAFETY: the block is part of the product, and the scratch has room for it.
                    unsafe { repacking.pack(queue, &block, &real, operand)? };
                }
            }
            // SAFETY: each operand is aligned scratch or an aligned part of the product.
            unsafe { cublas.gemm(queue, &real)? };
        }
        if repacking.in_scratch[2] {
            // SAFETY: the scratch holds the block's sums, in this layout.
            unsafe { Partials::new(&block, 1).add(queue, &block, scratch[2])? };
        }
    }
    Ok(())
}
