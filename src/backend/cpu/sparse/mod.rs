//! Gather, scatter and constraints. The factors are real, so complex elements move as pairs of reals.

mod mover;

use std::ops::Range;
use std::slice;

use mover::{Mover, Tile};

use super::dense::share;
use super::simd::{CACHED_BYTES, Compiled, Writer, compiled};
use super::{Threads, pointer};
use crate::ops::indexed::{SECTION, Sparse, Stretch};
use crate::{DataType, Points, Result};

/// The vectors of a task, where points are contiguous.
const VECTORS: usize = 256;

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run).
pub(super) unsafe fn run(threads: &Threads, sparse: &Sparse) -> Result<()> {
    let (Sparse { vectors, types: [_, to], .. }, count) = (*sparse, sparse.lists.count);
    let (parts, width) = (count.div_ceil(SECTION), if sparse.points == Points::Rows { VECTORS } else { vectors });
    let work = (2 * SECTION.min(count) * width.min(vectors) * to.size()) as f64;
    share(threads, parts * vectors.div_ceil(width), work, &|task, _| {
        let (row, vector) = (task % parts * SECTION, task / parts * width);
        // SAFETY: the caller's contract, and each tile is visited once.
        unsafe { move_tile(sparse, row..count.min(row + SECTION), vector..vectors.min(vector + width)) };
        Ok(())
    })
}

/// # Safety
/// The descriptor's memory is valid, the rows are a section, and nothing else touches the tile.
unsafe fn move_tile(sparse: &Sparse, rows: Range<usize>, vectors: Range<usize>) {
    let Sparse { pieces, types: [from, to], blocks, .. } = *sparse;
    // One vector with no gaps is in both layouts.
    let in_rows = sparse.points == Points::Rows || [sparse.vectors, blocks[0].1, blocks[1].1] == [1; 3];
    // SAFETY: a table that has rows has stretches.
    let all = unsafe { slice::from_raw_parts(pointer::<Stretch>(pieces.stretches), pieces.counts[0]) };
    let [first, end] = [rows.start, rows.end].map(|row| all.partition_point(|stretch| stretch.row < row));
    let stretches = &all[first..end];

    let bytes = sparse.lists.count * sparse.vectors * to.size();
    let is_dense = stretches[stretches.len() - 1].end().wrapping_sub(stretches[0].target) == rows.len();
    let run = match (in_rows, is_dense) {
        (true, true) => rows.len(),
        (true, false) => 1,
        (false, true) if blocks[1].1 == sparse.vectors => rows.len() * sparse.vectors,
        (false, _) => sparse.vectors,
    };
    let writer = Writer::new(if sparse.accumulates { 0 } else { bytes }, run * to.size());
    let kernel = if in_rows { kernel::<true> } else { kernel::<false> }([from.real(), to.real()]);
    let mut tile = Tile { sparse, stretches, writer: &raw const writer, is_large: bytes > CACHED_BYTES };
    // SAFETY: the caller's contract.
    unsafe { kernel(&mut tile, vectors.start, vectors.end, 0) };
}

fn kernel<const IN_ROWS: bool>(types: [DataType; 2]) -> Compiled<Tile> {
    use DataType::{F32, F64};
    match types {
        [F64, F64] => compiled::<Mover<f64, f64, IN_ROWS>>(),
        [F64, F32] => compiled::<Mover<f64, f32, IN_ROWS>>(),
        [F32, F64] => compiled::<Mover<f32, f64, IN_ROWS>>(),
        [F32, F32] => compiled::<Mover<f32, f32, IN_ROWS>>(),
        _ => compiled::<Mover<DataType, DataType, IN_ROWS>>(),
    }
}
