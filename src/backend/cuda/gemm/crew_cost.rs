//! An estimate of a crew's time on Hopper, in microseconds. The constants are fitted to timings of many shapes.

use super::cost::Machine;
use super::problem::{Class, Problem};
use super::shapes::{Shape, Team, listed};
use super::tiles::{Tiling, access_width};

/// What a steward takes to find a tile of a product.
pub(super) const FINDING: f64 = 1.2;

/// What one step of k costs a tile: the blocks of 8 by 16 on its busiest tensor core, and the fragments that it loads.
#[derive(Clone, Copy, Default)]
struct Load {
    blocks: f64,
    fragments: f64,
}

/// For a tile that has `rows` by `columns` of C, shared as in `grid_share.cuh`.
fn grid_load(class: Class, shape: &Shape, rows: usize, columns: usize) -> Load {
    let ([down, across], most) = (shape.warps, shape.warp[0] / 8);
    let stride = if matches!(class, Class::Tf32 | Class::ComplexTf32) { most.div_ceil(2) } else { 1 };
    let (mut cores, mut fragments) = ([0; 4], 0);
    for worker in 0..down * across {
        let height = rows.saturating_sub((worker + worker / 4) % down * 8).div_ceil(8 * down);
        let width = columns.saturating_sub(worker / down * 16).div_ceil(16 * across);
        if height * width > 0 {
            let height = most - (most - height) / stride * stride;
            cores[worker % 4] += height * width;
            fragments += height + 2 * width;
        }
    }
    Load { blocks: cores.into_iter().fold(0, usize::max) as f64, fragments: fragments as f64 }
}

/// The load of an average piece of work, and the blocks of the largest.
fn loads(problem: &Problem, shape: &Shape, pieces: f64) -> (Load, f64) {
    let ([m, n, _], [rows, columns]) = (problem.sizes, shape.tile());
    if let Team::Whole(order) = shape.team {
        let each = listed(order, problem.triangle) as f64 / pieces;
        let blocks = (each / 4.0).ceil();
        return (Load { blocks, fragments: each + 16.0 + 32.0 * each / order.max(16) as f64 }, blocks);
    }
    // The share of the tiles that are whole along an axis, and of those at its end.
    let kinds = |size: usize, tile: usize| {
        let count = size.div_ceil(tile).max(1);
        [(1.0 - 1.0 / count as f64, tile), (1.0 / count as f64, size - (count - 1) * tile)]
    };
    let spared = if problem.triangle.is_some() { 0.3 * m.div_ceil(rows) as f64 / pieces } else { 0.0 };
    let mut mean = Load::default();
    for (row_share, rows) in kinds(m, rows) {
        for (column_share, columns) in kinds(n, columns) {
            let (load, share) =
                (grid_load(problem.class, shape, rows, columns), row_share * column_share * (1.0 - spared));
            mean =
                Load { blocks: mean.blocks + share * load.blocks, fragments: mean.fragments + share * load.fragments };
        }
    }
    (mean, grid_load(problem.class, shape, m.min(rows), n.min(columns)).blocks)
}

impl Machine {
    /// `finding` is the least time from one of a block's tiles to its next.
    pub(super) fn crewed(&self, problem: &Problem, tiling: &Tiling, finding: f64) -> f64 {
        let (Problem { class, sizes: [m, n, k], .. }, shape, tile) = (*problem, tiling.shape, tiling.shape.tile());
        let (depth, [size, _, output_size]) = (tiling.slice_depth(k).min(k), problem.element_sizes);
        let (stages, slices) = (depth.div_ceil(shape.depth) as f64, k.div_ceil(depth) as f64);
        let pieces: f64 = shape.pieces(m, n, problem.triangle).iter().map(|&count| count as f64).product();
        let each = (pieces * slices * problem.count as f64 / self.multiprocessors as f64).ceil();
        let (Load { blocks, fragments }, most_blocks) = loads(problem, &shape, pieces);

        let (outputs, is_sliced) = (512.0 * blocks, tiling.slices > 1);
        let stores = match is_sliced || problem.triangle.is_some() {
            true => outputs,
            false => outputs * output_size as f64 / access_width(problem.widths[2], output_size) as f64,
        };
        let block = [16.3e-3, 73e-3, 14.8e-3, 62e-3, 4.15e-3, 25.7e-3, f64::NAN][class as usize];
        let fragment = [0.84e-3, 2.15e-3, 1.17e-3, 1.64e-3, 1.17e-3, 1.23e-3, f64::NAN][class as usize];
        let store = if class == Class::Tf32 && stores >= outputs { 4.7e-4 } else { 2.55e-4 };
        let work = depth.div_ceil(8) as f64 * (blocks * block + fragments * fragment) + 0.047 * stages + stores * store;
        // The last tile to end may be one of the largest.
        let arithmetic = (each + 0.86 * (most_blocks / blocks - 1.0)) * work;

        let (mut copies, mut bytes) = (0.0, outputs * size as f64);
        let inputs = if problem.mirrored && shape.team != Team::Crew { 1 } else { 2 };
        for ((lines, tile), width) in [m, n].into_iter().zip(tile).zip(problem.widths).take(inputs) {
            copies += stages * (shape.depth * tile * size / access_width(width, size)) as f64;
            bytes += lines as f64 * (depth * size) as f64 / lines.div_ceil(tile) as f64;
        }
        let memory = 1.155 * problem.bytes().iter().sum::<f64>() / self.bandwidth;
        let latency = (each / shape.blocks as f64).ceil() * finding;
        // Its roles overlap well, so the busiest resource counts almost alone.
        let times = [arithmetic, each * copies * 1.47e-4, each * bytes * 2.3e-5, latency, memory];
        6.4 + times.iter().map(|time| time.powi(8)).sum::<f64>().powf(0.125)
            + if is_sliced { 3.1 + problem.bytes()[2] * slices / self.bandwidth } else { 0.0 }
    }
}
