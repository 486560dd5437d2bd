//! How an emulated product is cut to fit its workspace, and how long it then takes.

use std::ops::Range;

use super::super::cost::{LAUNCH, Machine};
use crate::Triangle;
use crate::ops::gemm::{Gemm, Product};

/// The longest sum of int8 products that cannot overflow int32.
pub(super) const LONGEST_SUM: usize = (1 << 17) - 128;

/// Lines in a plane are padded to a multiple of this.
pub(super) const LINES: usize = 32;
/// And their length to a multiple of this.
pub(super) const DEPTH: usize = 128;

/// A product's rows, columns and values of k in one block, each padded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blocks(pub [usize; 3]);

/// Whether the rows of op(A) are the columns of op(B), up to conjugation.
pub(super) fn has_same_lines(gemm: &Gemm) -> bool {
    let (Product { m, n, addresses, leading_dimensions, .. }, [a, b]) = (gemm.product, gemm.orientations);
    m == n
        && addresses[0] == addresses[1]
        && leading_dimensions[0] == leading_dimensions[1]
        && a.transposed != b.transposed
}

/// Whether the product is XᴴX or X Xᴴ, so that on the diagonal each second plane is the transpose of the first.
pub(super) fn is_hermitian(gemm: &Gemm) -> bool {
    has_same_lines(gemm) && gemm.orientations[0].conjugated != gemm.orientations[1].conjugated
}

pub(super) fn pieces(whole: Range<usize>, length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    whole.clone().step_by(length).map(move |start| start..whole.end.min(start + length))
}

/// The padded rows and columns of the integer products that cover a block, or one triangle of it.
pub(super) fn strips(sizes: [usize; 2], triangle: Option<Triangle>) -> impl Iterator<Item = [Range<usize>; 2]> {
    let [rows, columns] = sizes.map(|size| size.next_multiple_of(LINES));
    let width = if triangle.is_some() { (columns / 4).next_multiple_of(256) } else { columns };
    pieces(0..columns, width).map(move |columns| match triangle {
        Some(Triangle::Lower) => [columns.start..rows, columns],
        Some(Triangle::Upper) => [0..columns.end, columns],
        None => [0..rows, columns],
    })
}

impl Blocks {
    /// The fastest blocks whose `planes` planes fit in `room` bytes, and their time in microseconds.
    pub(super) fn best(machine: &Machine, gemm: &Gemm, planes: usize, room: usize) -> Option<(Self, f64)> {
        let Product { m, n, k, .. } = gemm.product;
        // Equal pieces, of at most about `most`.
        let even = |whole: usize, most: usize, unit: usize| whole.div_ceil(whole.div_ceil(most)).next_multiple_of(unit);
        let options = [16_384, 8192, 6144, 4096, 3072, 2048, 1024, 256].into_iter().filter_map(|side| {
            let [rows, columns] = [m, n].map(|whole| even(whole, side, if whole > side { 256 } else { LINES }));
            let deepest = (room / planes).checked_sub(4 * rows * columns)? / (rows + columns) / DEPTH * DEPTH;
            let blocks = Self([rows, columns, even(k.min(LONGEST_SUM), (deepest > 0).then_some(deepest)?, DEPTH)]);
            Some((blocks, blocks.time(machine, gemm, planes)))
        });
        options.min_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// The bytes in one plane of A, of B and of the product.
    pub(super) fn plane_bytes(&self) -> [usize; 3] {
        let [rows, columns, depth] = self.0;
        [rows * depth, columns * depth, 4 * rows * columns]
    }

    /// The rows and columns of each block that holds any of C, a row of blocks at a time. Rows go back and forth, so
    /// that each starts with the planes of B that the last one ended with.
    pub(super) fn outputs(&self, gemm: &Gemm) -> impl Iterator<Item = [Range<usize>; 2]> + use<> {
        let (n, width, triangle) = (gemm.product.n, self.0[1], gemm.triangle);
        let across = n.div_ceil(width);
        let all = pieces(0..gemm.product.m, self.0[0]).enumerate().flat_map(move |(turn, rows)| {
            let starts = (0..across).map(move |index| width * if turn % 2 == 0 { index } else { across - 1 - index });
            starts.map(move |start| [rows.clone(), start..n.min(start + width)])
        });
        all.filter(move |[rows, columns]| match triangle {
            Some(Triangle::Lower) => rows.start >= columns.start,
            Some(Triangle::Upper) => rows.start <= columns.start,
            None => true,
        })
    }

    fn time(&self, machine: &Machine, gemm: &Gemm, planes: usize) -> f64 {
        let (Product { m, n, k, .. }, [rows, columns, depth]) = (gemm.product, self.0);
        let [down, across, panels] =
            [m.div_ceil(rows), n.div_ceil(columns), k.div_ceil(depth)].map(|count| count as f64);
        let (planes, size) = (planes as f64, gemm.precision.input.size() as f64);
        let blocks = if gemm.triangle.is_some() { down * (down + 1.0) / 2.0 } else { down * across };
        let diagonal = if has_same_lines(gemm) { down } else { 0.0 };
        let (on_diagonal, mirrored) = (if gemm.triangle.is_some() { down } else { diagonal }, is_hermitian(gemm));
        // cuBLASLt's tiles are 128 × 128, and a multiprocessor does 5.3 million multiply-adds a microsecond.
        let tiles = |triangle: Option<Triangle>| {
            let each = strips([rows, columns], triangle).map(|strip| strip.map(|lines| lines.len().div_ceil(128)));
            each.map(|[down, across]| down * across).sum::<usize>() as f64
        };
        let spared = if mirrored { tiles(None) / 2.0 } else { tiles(None) - tiles(gemm.triangle) };
        let all_tiles = planes * (blocks * tiles(None) - on_diagonal * spared);
        let products = 4.0 * LAUNCH * blocks
            + all_tiles / machine.multiprocessors as f64 * 128.0 * 128.0 * (depth + 64) as f64 / 5.3e6;
        // A's planes serve a whole row of blocks if they hold all of k.
        let lines = rows as f64 * if panels > 1.0 { blocks } else { down } + columns as f64 * (blocks - diagonal);
        let sums = 4.0 * 128.0 * 128.0 * all_tiles * panels + (rows * columns) as f64 * size * blocks;
        products * panels + (lines * k as f64 * (size + planes) + sums) / (0.8 * machine.bandwidth)
    }
}
