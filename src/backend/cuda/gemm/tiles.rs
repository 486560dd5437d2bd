//! The tile engine's host side: from a tile shape to a kernel and its launch.

use super::arguments::{self, Alignment, Divisor, KernelBatch, LIMIT};
use super::cost::Machine;
use super::problem::Problem;
use super::shapes::{Shape, Team};
use super::slices::{Partials, sum_type};
use crate::backend::cuda::kernels::{Grid, Template, Variant};
use crate::backend::cuda::queue::{GpuQueue, Resources};
use crate::ops::gemm::{Gemm, Precision, Product};
use crate::{Compute, Result, Triangle, c64};

static EQUALS: Template = Template {
    entry: c"tile_gemm",
    sources: sources!("panel.cuh", "fragment.cuh", "tile.cuh", "engine.cuh", "tile_gemm.cu"),
    parameters: PARAMETERS,
};

static CREW: Template = Template {
    entry: c"crew_gemm",
    sources: sources!("panel.cuh", "fragment.cuh", "tile.cuh", "crew.cuh", "grid_share.cuh", "crew_gemm.cu"),
    parameters: PARAMETERS,
};

static WHOLE: Template = Template {
    sources: sources!("panel.cuh", "fragment.cuh", "tile.cuh", "crew.cuh", "list_share.cuh", "crew_gemm.cu"),
    ..CREW
};

/// Of the engine's kernels. Only the cell operator's has the last.
#[rustfmt::skip]
pub(super) const PARAMETERS: &[&str] = &[
    "INPUT", "OUTPUT", "TRIANGLE", "REDUCED", "TRANSPOSED_A", "TRANSPOSED_B", "CONJUGATED_A", "CONJUGATED_B", "ACCUMULATE",
    "MIRRORED", "HOT_A", "HOT_B", "TILE_M", "TILE_N", "WARP_M", "WARP_N", "WARPS_M", "WARPS_N", "DEPTH", "BLOCKS", "STAGES",
    "STAGE_SIZE", "WIDTH_A", "WIDTH_B", "WIDTH_C", "PITCH_A", "PITCH_B", "COPIERS", "FORCED",
];

/// Shared memory in one Hopper multiprocessor. Each resident block uses 1 KiB more than it asks for.
pub(super) const SHARED_BYTES: usize = 228 << 10;

/// A way to run a product on the engine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tiling {
    pub shape: Shape,
    /// Parts that the sum is split into, so that few tiles can still fill the GPU. A plan has one.
    pub slices: usize,
    /// Tiles that each block takes. With a short sum, the next tile's copies then overlap the stores.
    pub turns: usize,
}

impl Tiling {
    /// Whether the kernel can count the pieces of work.
    pub(super) fn accepts(&self, gemm: &Gemm) -> bool {
        let [down, across] = self.shape.pieces(gemm.product.m, gemm.product.n, gemm.triangle);
        [across, gemm.count(), self.slices].into_iter().fold(down, usize::saturating_mul) <= LIMIT
    }

    /// The launch for `count` pieces of work.
    pub(super) fn grid(&self, machine: &Machine, count: usize, shared_bytes: usize) -> Grid {
        let most = if self.shape.team == Team::Equals { 1 << 19 } else { machine.multiprocessors * self.shape.blocks };
        let blocks = [count.div_ceil(self.turns).min(most) as u32, 1, 1];
        Grid { blocks, threads: self.shape.threads() as u32, shared_bytes: shared_bytes as u32 }
    }

    /// The values of k in each slice but the last.
    pub(super) fn slice_depth(&self, k: usize) -> usize {
        k.div_ceil(self.slices).max(1).next_multiple_of(self.shape.depth)
    }
}

/// The bytes in each access to an operand. Widths between an element's and 16 would add variants for little gain.
pub(super) fn access_width(width: usize, element_size: usize) -> usize {
    if width == 16 { width } else { width.min(element_size) }
}

/// `Work` in `crew_gemm.cu`. That of `tile_gemm.cu` ends before the counters.
#[repr(C)]
struct Work {
    batch: KernelBatch,
    tile_rows: Divisor,
    tile_columns: Divisor,
    slices: Divisor,
    count: u32,
    slice_depth: u32,
    slice_bytes: usize,
    partials: usize,
    counters: usize,
}

/// The kernel for a product, and the shared memory that it needs, which ends with `extra_bytes` for the caller.
pub(super) fn variant(gemm: &Gemm, alignment: &Alignment, tiling: &Tiling, extra_bytes: usize) -> (Variant, usize) {
    let (Precision { input, compute, .. }, [a, b], shape) = (gemm.precision, gemm.orientations, tiling.shape);
    let Problem { sizes, count, shared, mirrored, .. } = Problem::of(gemm, alignment);
    let (is_sliced, has_crew) = (tiling.slices > 1, shape.team != Team::Equals);
    let mirrored = mirrored && matches!(shape.team, Team::Whole(_));
    let output = if is_sliced { sum_type(gemm.precision) } else { gemm.precision.output };
    let widths = [0, 1].map(|operand| access_width(alignment.widths[operand], input.size()));
    let output_width = match (is_sliced, gemm.triangle) {
        (true, _) => output.size(),
        (false, Some(_)) => alignment.widths[2].min(output.size()),
        (false, None) => access_width(alignment.widths[2], output.size()),
    };

    // Each run is padded so that the lanes that read a fragment meet no bank twice.
    let panels = [(0, a.transposed), (1, !b.transposed)].map(|(operand, along_k)| {
        let lines = shape.tile()[if mirrored { 1 } else { operand }];
        let (runs, run) = if along_k { (lines, shape.depth) } else { (shape.depth, lines) };
        let odd_multiple_of = match input.size() {
            2 => 16,
            size if along_k => 4 * size,
            _ => 32,
        };
        let bytes = run * input.size() + if widths[operand] == 2 { 16 } else { 0 };
        (runs, (bytes.div_ceil(odd_multiple_of) | 1) * odd_multiple_of)
    });
    let stage = panels[usize::from(mirrored)..].iter().map(|(runs, pitch)| runs * pitch).sum::<usize>();
    let epilogue = shape.warps[0] * shape.warps[1] * 8 * (shape.warp[0] + 8) * sum_type(gemm.precision).size();
    // A crew has barriers after each stage, and a few fixed bytes.
    let (stage, kept, most) = if has_crew { (stage + 128, 1536, 8) } else { (stage.max(epilogue), 1024, 4) };
    // Narrow copies wait in the first-level cache, which has what shared memory leaves.
    let narrow = widths.iter().filter(|width| matches!(width, 4 | 8)).count();
    let for_cache = (32 << 10) * if has_crew && shape.blocks == 1 { narrow } else { narrow.min(1) };
    let stages = (((SHARED_BYTES - for_cache) / shape.blocks - kept - extra_bytes) / stage).clamp(2, most);

    let triangle = gemm.triangle.map_or(0, |triangle| if has_crew && triangle == Triangle::Upper { 2 } else { 1 });
    let flags = [
        compute != Compute::Full,
        a.transposed,
        b.transposed,
        a.conjugated,
        b.conjugated,
        !is_sliced && gemm.beta != c64::ZERO,
        mirrored,
    ];
    // A thin input that many blocks share. Narrow copies pass through L1 in any case.
    let hot = [0, 1].map(|operand| {
        let readers = sizes[1 - operand].saturating_mul(if shared[operand] { count } else { 1 });
        usize::from(sizes[operand] <= 32 && readers >= 4096 && matches!(widths[operand], 2 | 16))
    });
    let sizes = [hot, shape.tile(), shape.warp, shape.warps, [shape.depth, shape.blocks], [stages, stage], widths];
    let values = [
        &[input as usize, output as usize, triangle],
        &flags.map(usize::from)[..],
        sizes.as_flattened(),
        &[output_width, panels[0].1, panels[1].1, if has_crew { 96 } else { shape.threads() }],
    ];
    let template = match shape.team {
        Team::Equals => &EQUALS,
        Team::Crew => &CREW,
        Team::Whole(_) => &WHOLE,
    };
    (arguments::variant(template, values), stages * stage + extra_bytes)
}

/// # Safety
/// As for [`super::run`], on a batch that is not listed, on a Hopper GPU, with sizes and a number
/// of tiles within [`LIMIT`].
pub(super) unsafe fn run(
    queue: &GpuQueue,
    resources: &mut Resources,
    gemm: &Gemm,
    alignment: &Alignment,
    tiling: &Tiling,
) -> Result<()> {
    let (Product { m, n, k, .. }, shape) = (gemm.product, tiling.shape);
    let slice_depth = tiling.slice_depth(k);
    let partials = Partials::new(gemm, k.div_ceil(slice_depth).max(1));
    let (variant, shared_bytes) = variant(gemm, alignment, tiling, 0);
    let kernel = queue.kernel(&variant)?;

    let mut first_pass = gemm.clone();
    let mut address = 0;
    if tiling.slices > 1 {
        address = resources.products.reserve(queue, partials.slices * partials.slice_bytes())?;
        first_pass.alpha = c64::ONE;
        first_pass.product.leading_dimensions[2] = partials.leading_dimension;
    }
    let [tile_rows, tile_columns] = shape.pieces(m, n, gemm.triangle);
    let count = tile_rows * tile_columns * partials.slices * gemm.count();
    let work = Work {
        batch: KernelBatch::new(&first_pass),
        tile_rows: Divisor::new(tile_rows),
        tile_columns: Divisor::new(tile_columns),
        slices: Divisor::new(partials.slices),
        count: count as u32,
        slice_depth: slice_depth as u32,
        slice_bytes: partials.slice_bytes(),
        partials: address,
        counters: if shape.team == Team::Equals { 0 } else { resources.counters(queue)? },
    };
    let grid = tiling.grid(&queue.gpu.machine, count, shared_bytes);
    // SAFETY: the caller's contract. The variant's accesses are no wider than the alignment, and the
    // scratch holds every slice.
    unsafe {
        queue.launch(kernel, grid, &work)?;
        if tiling.slices > 1 { partials.add(queue, gemm, address) } else { Ok(()) }
    }
}
