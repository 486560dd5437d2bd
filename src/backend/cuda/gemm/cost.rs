//! Estimates of a product's time on Hopper, in microseconds.
//!
//! Each is the time on the busiest resource. The constants are fitted to timings of random shapes.

use super::crew_cost::FINDING;
use super::problem::{Class, Problem};
use super::shapes::{Shape, Team};
use super::tiles::{Tiling, access_width};
use crate::Triangle;

/// What starting one more kernel adds.
pub(super) const LAUNCH: f64 = 3.5;

/// The most scratch that the partial sums of a split product take.
const SLICE_BYTES: f64 = (256 << 20) as f64;

/// What the choice of a route needs to know of a GPU.
#[derive(Clone, Copy, Default)]
pub(crate) struct Machine {
    /// The only architecture that the engine and these estimates have been measured on.
    pub is_hopper: bool,
    pub multiprocessors: usize,
    /// Bytes of memory moved in a microsecond.
    pub bandwidth: f64,
}

/// A smooth maximum, since resources that are nearly as busy as the busiest also get in its way.
fn busiest<const N: usize>(times: [f64; N]) -> f64 {
    times.iter().map(|time| time.powi(4)).sum::<f64>().sqrt().sqrt()
}

impl Machine {
    /// The time of real multiply-adds at a rate that 132 multiprocessors reach, in TFLOP/s.
    pub(super) fn arithmetic(&self, multiply_adds: f64, rate: f64) -> f64 {
        2e-6 * multiply_adds / rate * 132.0 / self.multiprocessors as f64
    }

    /// The time that memory takes to give the old C, if that is read.
    fn reading_output(&self, problem: &Problem) -> f64 {
        if problem.accumulates { problem.bytes()[2] / self.bandwidth } else { 0.0 }
    }

    /// A time that cuBLAS seldom beats. Ours is chosen only below it, so it errs on the low side.
    pub(super) fn cublas(&self, problem: &Problem, aligned: bool) -> f64 {
        let ([m, n, k], count) = (problem.sizes, problem.count as f64);
        if problem.planned {
            return count * self.cublas(&Problem { count: 1, planned: false, ..*problem }, aligned);
        }
        // Its kernels for one c32 vector keep up with the memory at any alignment.
        if problem.class == Class::C32 && m.min(n) == 1 && problem.count == 1 {
            return (LAUNCH + problem.bytes().iter().sum::<f64>() / self.bandwidth).max(7.8);
        }
        // Rates on aligned and other operands, the side of its least tile, a tile's fixed cost in
        // values of k, and how much longer than the bandwidth allows it takes to read each kind.
        let (rates, least_side, overhead, slowdowns) = match problem.class {
            Class::F64 => ([65.4, 48.0], 33, 58.0, [1.08, 1.2]),
            Class::C64 => ([66.3, 66.3], 22, 38.0, [1.08, 1.08]),
            Class::F32 => ([40.0, 47.0], 37, 20.0, [1.12, 1.62]),
            Class::C32 => ([53.0, 54.0], 37, 9.0, [1.08, 1.56]),
            Class::Tf32 => ([if m.min(n) > 256 { 400.0 } else { 194.0 }, 107.0], 72, 35.0, [1.04, 1.7]),
            Class::ComplexTf32 => ([196.0, 196.0], 37, 45.0, [1.06, 1.06]),
            Class::Half => ([775.0, 152.0], 37, 87.0, [1.04, 2.3]),
        };
        let padded = |side: usize| match side {
            ..4 if problem.class.real_products() == 1.0 => 8.0,
            ..=32 => side.next_multiple_of(8).max(least_side) as f64,
            _ => side.next_multiple_of(64) as f64,
        };
        let multiply_adds = padded(m) * padded(n) * (k as f64 + overhead) * count * problem.class.real_products();
        let memory = problem.bytes().iter().sum::<f64>() / self.bandwidth * slowdowns[usize::from(!aligned)];
        // Its call takes longer than ours on the host, and longer still when it splits the sum.
        let call = if k >= 256 && count == 1.0 { 10.2 } else { 7.8 };
        // It gives each member a block at least, and splits the sum only of a single product, in few slices.
        let (members, sum) =
            (0.0023 * count, (0.0046 * k as f64).min(if count > 1.0 { f64::MAX } else { (3e-5 * k as f64).max(12.0) }));
        let arithmetic = self.arithmetic(multiply_adds, rates[usize::from(!aligned)]);
        (LAUNCH + busiest([arithmetic, memory, members, sum]) + self.reading_output(problem)).max(call)
    }

    /// cuBLAS on a triangle, by panels of `width` columns that are each computed down from the diagonal.
    pub(super) fn panels(&self, problem: &Problem, aligned: bool, width: usize) -> f64 {
        let panels = problem.sizes[0].div_ceil(width) as f64;
        1.3 * self.cublas(problem, aligned) * (panels + 1.0) / (2.0 * panels) + 3.0 * panels * LAUNCH
    }

    /// cuBLAS at its best, on operands that have taken `scratch` bytes each. `halves` says that it multiplies 16-bit data.
    pub(super) fn repacked(&self, problem: &Problem, scratch: [usize; 3], halves: bool) -> f64 {
        let (mut copies, mut bytes) = (0.0, 0.0);
        for (own, packed) in problem.bytes().into_iter().zip(scratch.map(|bytes| bytes as f64)) {
            copies += if packed > 0.0 { LAUNCH + (own + packed) / (0.8 * self.bandwidth) } else { 0.0 };
            bytes += own.max(packed);
        }
        let [m, n, k] = problem.sizes.map(|size| size.next_multiple_of(64) as f64);
        let multiply_adds = m * n * (k + 64.0) * problem.count as f64 * problem.class.real_products();
        7.0 + copies
            + self.reading_output(problem)
            + busiest([self.arithmetic(multiply_adds, if halves { 600.0 } else { 340.0 }), bytes / self.bandwidth])
    }

    /// The engine's fastest way to run the product, if it has one, and its time.
    pub(super) fn best_tiling(&self, problem: &Problem, accepts: impl Fn(&Tiling) -> bool) -> Option<(Tiling, f64)> {
        let equals = self.fastest(problem, problem.class.shapes(Team::Equals, problem.sizes[2]), &accepts)?;
        // A crew starts more slowly, and takes longer to compile.
        let crew = (equals.1 > 25.0).then(|| self.fastest(problem, problem.crew_shapes(), &accepts)).flatten();
        Some(crew.filter(|crew| crew.1 < equals.1).unwrap_or(equals))
    }

    fn fastest(
        &self,
        problem: &Problem,
        shapes: impl Iterator<Item = Shape>,
        accepts: impl Fn(&Tiling) -> bool,
    ) -> Option<(Tiling, f64)> {
        let ([m, n, k], count) = (problem.sizes, problem.count as f64);
        let slice_bytes = m.next_multiple_of(8) as f64 * n as f64 * count * problem.element_sizes[2].max(8) as f64;
        let options = shapes.flat_map(|shape| {
            let (tiles, resident) = (tiles_used(problem, &shape) * count, (self.multiprocessors * shape.blocks) as f64);
            let most =
                if problem.planned { 1.0 } else { (SLICE_BYTES / slice_bytes).min((k / shape.depth / 2) as f64) };
            let is_short = shape.team == Team::Equals && k <= 64.min(2 * shape.depth);
            // Slices that fill the GPU a whole number of times.
            [0.0, 1.0, 2.0, 4.0, 8.0].map(|waves| {
                let slices = (waves * resident / tiles).min(most).max(1.0) as usize;
                (Tiling { shape, slices, turns: if is_short && tiles >= 16.0 * resident { 4 } else { 1 } }, tiles)
            })
        });
        // Equals wait for the old C. A crew copies it ahead, but its workers then pass over their sums twice.
        let (reading, odd) = (self.reading_output(problem), f64::from(problem.widths[2] < 16));
        let twice = if problem.accumulates { 1.2 } else { 1.0 };
        let mut previous = None;
        (options.filter(|(tiling, _)| previous.replace(*tiling) != Some(*tiling) && accepts(tiling)))
            .map(|(tiling, tiles)| match tiling.shape.team {
                Team::Equals => (tiling, self.tiled(problem, &tiling, tiles) + (1.3 + odd) * reading),
                _ if tiling.slices > 1 => (tiling, self.crewed(problem, &tiling, FINDING) + reading),
                _ => (tiling, twice * self.crewed(problem, &tiling, FINDING) + (0.2 + odd) * reading),
            })
            .min_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// Equals on `tiles` tiles.
    fn tiled(&self, problem: &Problem, tiling: &Tiling, tiles: f64) -> f64 {
        let (Problem { class, sizes: [m, n, k], .. }, shape, tile) = (*problem, tiling.shape, tiling.shape.tile());
        let (depth, is_sliced) = (tiling.slice_depth(k).min(k), tiling.slices > 1);
        let (stages, slices) = (depth.div_ceil(shape.depth) as f64, k.div_ceil(depth) as f64);
        let ([size, _, output_size], [warp_rows, warp_columns]) =
            (problem.element_sizes, shape.warp.map(|side| side as f64));
        // What an average tile holds, and how many of its warps have work.
        let grid = [m.div_ceil(tile[0]) as f64, n.div_ceil(tile[1]) as f64];
        let (lines, warps) = ([m as f64 / grid[0], n as f64 / grid[1]], (shape.warps[0] * shape.warps[1]) as f64);
        let working = (m.div_ceil(shape.warp[0]) * n.div_ceil(shape.warp[1])) as f64 / grid[0] / grid[1];

        // A multiprocessor's time for one warp's arithmetic, and for the tile's other instructions.
        let multiply_add =
            [4.0e-6, if shape.warp[0] >= 32 { 17.5e-6 } else { 20e-6 }, 3.7e-6, 15.3e-6, 1.24e-6, 6.9e-6, 0.45e-6]
                [class as usize];
        let arithmetic = depth.next_multiple_of(class.step()) as f64
            * (warp_rows * warp_columns * multiply_add + (warp_rows + warp_columns) * 8e-6);
        let copies = [0, 1].map(|input| {
            let width = access_width(problem.widths[input], size);
            (tile[input] * shape.depth * size) as f64 * stages * if width == 2 { 3.5e-5 } else { 4e-5 / width as f64 }
        });
        let stores =
            if is_sliced { 1.0 } else { output_size as f64 / access_width(problem.widths[2], output_size) as f64 };
        let rest = copies[0]
            + copies[1]
            + working * warp_rows * warp_columns * stores * 1.9e-4
            + warps * if tiling.turns > 1 { 0.027 } else { 0.068 };

        // Each break in a contiguous run of memory wastes some bytes. These are breaks per byte.
        let breaks = |run: usize, whole: usize| if run < whole { 1.0 / (run * size) as f64 } else { 0.0 };
        let [a, b] = [0, 1].map(|input| {
            if problem.along_k[input] { breaks(shape.depth, k) } else { breaks(tile[input], problem.sizes[input]) }
        });
        let weighed = |bytes: [f64; 3], waste: f64| -> f64 {
            bytes
                .iter()
                .zip([a, b, breaks(shape.warp[0], m)])
                .map(|(bytes, breaks)| bytes * (1.0 + waste * breaks))
                .sum()
        };
        let tile_bytes =
            [lines[0] * depth as f64, lines[1] * depth as f64, lines[0] * lines[1]].map(|count| count * size as f64);

        let each = (tiles * slices / self.multiprocessors as f64).ceil();
        let instructions = each * ((0.3 * working + 0.7 * warps) * arithmetic + rest);
        let latency = (each / shape.blocks as f64).ceil() * (0.34 + 0.034 * stages + 6.9 * (arithmetic + rest / warps));
        let cache = each * weighed(tile_bytes, 65.0) * 1.34e-5;
        let memory = 1.04 * weighed(problem.bytes(), 11.0) / self.bandwidth;
        let partial_bytes = problem.bytes()[2] * slices * if output_size == 2 { 2.0 } else { 1.0 };
        2.8 + busiest([instructions, latency, cache, memory])
            + if is_sliced { 4.7 + partial_bytes / self.bandwidth } else { 0.0 }
    }
}

/// The tiles of one member that hold any of C.
fn tiles_used(problem: &Problem, shape: &Shape) -> f64 {
    let ([m, n, _], [rows, columns]) = (problem.sizes, shape.tile());
    let (down, starts) = (m.div_ceil(rows), (0..n).step_by(columns));
    (match problem.triangle.filter(|_| shape.team == Team::Equals) {
        None => shape.pieces(m, n, problem.triangle).iter().product(),
        Some(Triangle::Lower) => starts.map(|start| down - start / rows).sum::<usize>(),
        Some(Triangle::Upper) => starts.map(|start| down.min((start + columns).div_ceil(rows))).sum(),
    }) as f64
}
