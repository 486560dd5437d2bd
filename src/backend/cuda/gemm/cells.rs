//! The cell operator in one pass, on the tile engine.

use super::arguments::{Alignment, Divisor, LIMIT};
use super::cost::Machine;
use super::crew_cost::FINDING;
use super::problem::Problem;
use super::route;
use super::shapes::Team;
use super::tiles::{self, Tiling};
use crate::backend::cuda::Gpu;
use crate::backend::cuda::kernels::{Template, Variant};
use crate::backend::cuda::queue::{GpuQueue, Resources};
use crate::error::error;
use crate::ops::cells::{Cell, CellStep, CellTables};
use crate::ops::gemm::{Batch, Gemm, Product};
use crate::{Result, c64};

static TEMPLATE: Template = Template {
    entry: c"cell_step",
    sources: sources!("panel.cuh", "fragment.cuh", "tile.cuh", "crew.cuh", "grid_share.cuh", "cell_step.cu"),
    parameters: tiles::PARAMETERS,
};

/// Colours in one launch.
const MOST_COLOURS: usize = 64;
/// A cell's nodes must fit in shared memory beside the stages.
pub(super) const MOST_NODES: usize = 2048;

/// `Work` in `cell_step.cu`.
#[repr(C)]
struct Work {
    /// The address and the leading dimension of X, Z and Y.
    blocks: [[usize; 2]; 3],
    weights: usize,
    matrices: usize,
    cells: usize,
    nodes: usize,
    idle: usize,
    counters: usize,
    /// a, b / a and c.
    factors: [f64; 3],
    vectors: u32,
    weight_shift: u32,
    most_nodes: u32,
    tile_rows: Divisor,
    tile_columns: Divisor,
    cell_tiles: u32,
    count: u32,
    idle_count: u32,
    colour_ends: [u32; MOST_COLOURS],
}

/// A batch of products that loads and stores as the step does, for its largest cell.
fn stand_in(step: &CellStep) -> (Gemm, Alignment) {
    let ([x, y], size) = (step.blocks, Cell::leading_dimension(step.tables.largest));
    let z = step.forcing.map_or(y, |forcing| forcing.block);
    let gemm = Gemm {
        precision: step.precision,
        orientations: Default::default(),
        alpha: c64::ONE,
        beta: c64::ZERO,
        // The stores read all three blocks at one width.
        product: Product {
            m: step.vectors,
            n: step.tables.largest,
            k: size,
            addresses: [x.0, step.matrices, x.0 | y.0 | z.0],
            leading_dimensions: [x.1, size, x.1 | y.1 | z.1],
        },
        batch: Batch::Strided { count: step.tables.colours.last().copied().unwrap_or(0), strides: [4; 3] },
        triangle: None,
    };
    let alignment = Alignment::of(&gemm);
    (gemm, alignment)
}

/// Whether the kernel can run the step, and is faster than separate passes.
pub(in super::super) fn accepts(gpu: &Gpu, step: &CellStep) -> bool {
    let (&CellTables { largest, idle, .. }, [a, b, _]) = (&step.tables, step.factors);
    let cells = step.tables.colours.last().copied().unwrap_or(0);
    // No tile is smaller than 32 by 32.
    let tiles =
        step.vectors.div_ceil(32).saturating_mul(largest.div_ceil(32).saturating_mul(cells) + idle.1.div_ceil(32));
    let fits = cells > 0 && tiles <= LIMIT && step.vectors <= LIMIT / 2 && largest <= MOST_NODES;
    // It sums H X + (b / a) X.
    let has_ratio = b == 0.0 || (-30.0..30.0).contains(&(b / a).abs().log2());
    // Finding a cell takes as long as moving this many bytes in passes.
    let pays = || cells < 2000 || largest * (largest + 5 * step.vectors) * step.precision.input.size() >= 20_000;
    gpu.machine.is_hopper && fits && has_ratio && pays() && route::has_compiler()
}

fn best_tiling(machine: &Machine, problem: &Problem) -> Option<Tiling> {
    (problem.class.shapes(Team::Crew, problem.sizes[2]).map(|shape| Tiling { shape, slices: 1, turns: 1 }))
        .map(|tiling| (tiling, machine.crewed(problem, &tiling, 2.0 * FINDING)))
        .min_by(|one, other| one.1.total_cmp(&other.1))
        .map(|(tiling, _)| tiling)
}

/// The nodes that each of a block's two lists has room for.
fn listed_nodes(gemm: &Gemm) -> usize {
    gemm.product.n.next_power_of_two().max(512)
}

pub(super) fn variant(gemm: &Gemm, alignment: &Alignment, tiling: &Tiling, forced: bool) -> (Variant, usize) {
    let (Variant { mut values, .. }, shared_bytes) = tiles::variant(gemm, alignment, tiling, 8 * listed_nodes(gemm));
    values.push(forced.into());
    (Variant { template: &TEMPLATE, values }, shared_bytes)
}

/// # Safety
/// As for [`super::run`], on a step that the kernel [`accepts`].
pub(in super::super) unsafe fn run(queue: &GpuQueue, resources: &mut Resources, step: &CellStep) -> Result<()> {
    let ((gemm, alignment), tables) = (stand_in(step), &step.tables);
    let (problem, known) = (Problem::of(&gemm, &alignment), &mut resources.routes.cells);
    if known.is_none_or(|(known, _)| known != problem) {
        *known = best_tiling(&queue.gpu.machine, &problem).map(|tiling| (problem, tiling));
    }
    let (_, tiling) = known.ok_or_else(|| error!(Unsupported, "no tile fits the cells"))?;
    #[cfg(test)]
    let tiling = super::tests::forced_tiling().unwrap_or(tiling);
    let (variant, shared_bytes) = variant(&gemm, &alignment, &tiling, step.forcing.is_some());
    let (kernel, counters) = (queue.kernel(&variant)?, resources.counters(queue)?);
    let [rows, columns] = tiling.shape.tile();
    let [tile_rows, tile_columns] = [step.vectors.div_ceil(rows), tables.largest.div_ceil(columns)];

    for first in (0..tables.colours.len() - 1).step_by(MOST_COLOURS) {
        let (start, ends) = (tables.colours[first], &tables.colours[first + 1..]);
        let end = |colour: usize| (ends[colour] - start) * tile_rows * tile_columns;
        // The idle points count as part of the last colour.
        let last = ends.len().min(MOST_COLOURS) - 1;
        let (cell_tiles, colour_ends) =
            (end(last), std::array::from_fn(|colour| if colour < last { end(colour) as u32 } else { u32::MAX }));
        let (idle_count, z) =
            (if first == 0 { tables.idle.1 } else { 0 }, step.forcing.map_or((0, 0), |forcing| forcing.block));
        let count = cell_tiles + tile_rows * idle_count.div_ceil(columns);
        let work = Work {
            blocks: [step.blocks[0], z, step.blocks[1]].map(Into::into),
            weights: step.forcing.map_or(0, |forcing| forcing.weights),
            matrices: step.matrices,
            cells: tables.cells + start * size_of::<Cell>(),
            nodes: tables.nodes,
            idle: tables.idle.0,
            counters,
            factors: [step.factors[0], step.factors[1] / step.factors[0], step.factors[2]],
            vectors: step.vectors as u32,
            weight_shift: step.forcing.map_or(0, |forcing| forcing.parts.ilog2()),
            most_nodes: listed_nodes(&gemm) as u32,
            tile_rows: Divisor::new(tile_rows),
            tile_columns: Divisor::new(tile_columns),
            cell_tiles: cell_tiles as u32,
            count: count as u32,
            idle_count: idle_count as u32,
            colour_ends,
        };
        // SAFETY: the caller's contract. The counters are this stream's, and no access is wider than the alignment.
        unsafe { queue.launch(kernel, tiling.grid(&queue.gpu.machine, count, shared_bytes), &work)? };
    }
    Ok(())
}
