//! The tile shapes that the engine offers.

use super::problem::{Class, Problem};
use crate::Triangle;

/// How a block's warps divide a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shape {
    /// Rows and columns of C in each warp: multiples of 8 and of 16.
    pub warp: [usize; 2],
    /// Warps down and across the tile.
    pub warps: [usize; 2],
    /// Values of k in a stage.
    pub depth: usize,
    /// Blocks on each multiprocessor, which sets how many registers each may use.
    pub blocks: usize,
    pub team: Team,
}

/// How the warps work together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Team {
    /// Each warp both copies and multiplies, as in `engine.cuh`.
    Equals,
    /// Four more warps find the tiles and copy them, as in `crew.cuh`.
    Crew,
    /// A crew whose one tile is a whole square C of up to this order, a multiple of 8.
    Whole(usize),
}

/// A shape's warp, warps and blocks, and its depth in each [`Class`], or 0 where it is not offered.
type Offer = ([usize; 2], [usize; 2], usize, [usize; 7]);

#[rustfmt::skip]
const FOR_EQUALS: &[Offer] = &[
    //                      f64 c64 f32 c32 tf32 ctf32 half
    ([8, 16],   [1, 1], 16, [16,  8, 32, 16, 32, 16,  32]),
    ([16, 16],  [1, 1], 12, [16,  8, 32, 16, 32, 16,  32]),
    ([8, 16],   [1, 4],  3, [32, 16, 64, 32, 64, 32, 128]),
    ([16, 16],  [2, 2],  4, [32, 16, 32, 32, 32, 32,  64]),
    ([32, 16],  [1, 4],  4, [16,  0, 32, 16, 32, 16,  64]),
    ([32, 16],  [4, 1],  3, [16,  8, 32, 16, 32, 16,  64]),
    ([32, 16],  [1, 2],  5, [ 0,  0,  0,  0,  0, 32,   0]),
    ([16, 32],  [2, 1],  4, [ 0, 16,  0,  0,  0,  0,   0]),
    ([16, 32],  [2, 1],  6, [ 0,  0,  0, 16,  0,  0,   0]),
    ([40, 16],  [1, 2],  4, [ 0, 16,  0,  0,  0,  0,   0]),
    ([40, 16],  [1, 2],  6, [ 0,  0,  0, 16,  0,  0,   0]),
    ([32, 32],  [1, 1],  8, [ 0,  0,  0,  0, 32,  0,   0]),
    ([32, 32],  [1, 1], 12, [ 0,  0,  0,  0,  0,  0,  32]),
    ([32, 32],  [1, 4],  3, [ 0,  0,  0,  0, 32,  0,  64]),
    ([32, 32],  [2, 2],  2, [ 0, 16,  0, 16,  0,  0,   0]),
    ([32, 32],  [2, 2],  3, [16,  0, 32,  0,  0,  0,   0]),
    ([32, 32],  [2, 2],  4, [ 0,  0,  0,  0, 32,  0,  64]),
    ([40, 32],  [1, 4],  3, [16,  0, 32,  0,  0, 16,   0]),
    ([104, 16], [2, 2],  2, [16,  0, 32,  0,  0, 16,   0]),
    ([104, 32], [2, 2],  2, [ 0,  0,  0,  0, 32,  0,  32]),
    ([104, 32], [2, 4],  1, [ 0,  0,  0,  0, 32,  0,  64]),
];

#[rustfmt::skip]
const FOR_CREWS: &[Offer] = &[
    //                      f64 c64 f32 c32 tf32 ctf32 half
    ([32, 16],  [1, 4],  3, [16,  8, 32, 16, 32, 16, 0]),
    ([32, 16],  [1, 8],  1, [32, 16, 64, 32, 64, 32, 0]),
    ([16, 32],  [4, 2],  1, [32, 16, 64, 32, 64, 32, 0]),
    ([32, 32],  [2, 4],  1, [16,  0, 32,  0, 32, 16, 0]),
    ([32, 32],  [4, 2],  1, [ 0, 16,  0, 16,  0,  0, 0]),
    ([56, 16],  [2, 4],  1, [ 0, 16,  0, 16,  0,  0, 0]),
    ([56, 16],  [4, 2],  1, [16, 16, 32, 16, 32, 16, 0]),
    ([56, 32],  [4, 2],  1, [16,  0, 32,  0,  0, 16, 0]),
    ([56, 48],  [4, 2],  1, [16,  0, 32,  0,  0, 16, 0]),
    ([32, 64],  [4, 2],  1, [16,  0, 32,  0, 32, 16, 0]),
    ([56, 64],  [4, 2],  1, [ 0,  0,  0,  0, 32,  0, 0]),
    ([104, 48], [2, 4],  1, [ 0,  0,  0,  0, 32,  0, 0]),
];

/// The largest C that is one tile.
const LARGEST_WHOLE: usize = 256;

impl Class {
    /// Values of k in one tensor-core instruction.
    pub(super) fn step(self) -> usize {
        if self == Self::Half { 16 } else { 8 }
    }

    /// A team's shapes for a sum of `k` terms. Among equals, a stage is never much deeper than that.
    pub(super) fn shapes(self, team: Team, k: usize) -> impl Iterator<Item = Shape> {
        let (offers, deepest) = match team {
            Team::Equals => (FOR_EQUALS, k.next_power_of_two().max(self.step())),
            _ => (FOR_CREWS, usize::MAX),
        };
        (offers.iter())
            .map(move |&(warp, warps, blocks, depths)| Shape {
                warp,
                warps,
                blocks,
                depth: depths[self as usize].min(deepest),
                team,
            })
            .filter(|shape| shape.depth > 0)
    }
}

impl Problem {
    /// Every shape on which a crew can run the product. Its stores would be too narrow for 16-bit data.
    pub(super) fn crew_shapes(&self) -> impl Iterator<Item = Shape> {
        (self.class.shapes(Team::Crew, self.sizes[2]))
            .filter(|shape| {
                self.triangle.is_none() || (shape.tile()[0] == shape.tile()[1] && shape.tile()[0] < self.sizes[0])
            })
            .chain(self.whole())
            .filter(|_| !self.has_halves)
    }

    fn whole(&self) -> Option<Shape> {
        let ([m, n, _], order) = (self.sizes, self.sizes[0].next_multiple_of(8));
        if m != n || m > LARGEST_WHOLE || self.planned {
            return None;
        }
        // A worker's sums take up to 184 registers, and a stage about 54 KiB.
        let (listed, most) = (listed(order, self.triangle), if self.class.real_products() > 1.0 { 9 } else { 23 });
        // Each block has its own code, which takes a while to compile.
        if listed as f64 * self.class.real_products() > 750.0 {
            return None;
        }
        let each = listed.div_ceil(8 * listed.div_ceil(8 * most));
        let line_bytes = order.next_multiple_of(16) * self.element_sizes[0] * if self.mirrored { 1 } else { 2 };
        let depth = (1 << ((54 << 10) / line_bytes).ilog2()).clamp(8, 256 / self.element_sizes[0].min(8));
        Some(Shape { warp: [8 * each, 16], warps: [8, 1], depth, blocks: 1, team: Team::Whole(order) })
    }
}

/// The blocks of 8 rows by 16 columns that cover a square C, or its triangle.
pub(super) fn listed(order: usize, triangle: Option<Triangle>) -> usize {
    let rows = |column: usize| match triangle {
        None => order,
        Some(Triangle::Lower) => order - column,
        Some(Triangle::Upper) => order.min(column + 16),
    };
    (0..order).step_by(16).map(rows).sum::<usize>() / 8
}

impl Shape {
    pub(super) fn tile(&self) -> [usize; 2] {
        match self.team {
            Team::Whole(order) => [order, order.next_multiple_of(16)],
            _ => [0, 1].map(|axis| self.warp[axis] * self.warps[axis]),
        }
    }

    pub(super) fn threads(&self) -> usize {
        32 * (self.warps[0] * self.warps[1] + if self.team == Team::Equals { 0 } else { 4 })
    }

    /// How the kernel counts the pieces of work in one m x n product, down and across.
    pub(super) fn pieces(&self, m: usize, n: usize, triangle: Option<Triangle>) -> [usize; 2] {
        let [down, across] = [m.div_ceil(self.tile()[0]), n.div_ceil(self.tile()[1])];
        match self.team {
            Team::Whole(order) => [listed(order, triangle).div_ceil(self.warp[0] / 8 * self.warps[0]), 1],
            // Only the tiles of the triangle, folded into a rectangle.
            Team::Crew if triangle.is_some() => [down | 1, down.div_ceil(2)],
            _ => [down, across],
        }
    }
}
