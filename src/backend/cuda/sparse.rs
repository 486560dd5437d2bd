//! Gather, scatter and constraints.

use super::kernels::{Grid, Template, Variant};
use super::queue::GpuQueue;
use crate::ops::indexed::{Lists, Sparse};
use crate::{DataType, Points, Result};

pub(super) static TEMPLATE: Template = Template {
    entry: c"sparse",
    sources: &[include_str!("kernels/types.cuh"), include_str!("kernels/sparse.cu")],
    parameters: &["FROM", "TO", "WIDTH", "ALIGNED", "ACCUMULATES", "SINGLE", "UNROLL", "ROUNDS"],
};

/// Enough to fill the GPU at twenty to a thread.
const MANY_PACKETS: usize = 1 << 22;

/// `Sparse` in `sparse.cu`.
#[repr(C)]
struct Arguments {
    lists: Lists,
    blocks: [[usize; 3]; 2],
    packets: usize,
    alpha: f64,
    factors: usize,
    flags: [u32; 3],
}

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run), with the context current.
pub(super) unsafe fn run(queue: &GpuQueue, sparse: &Sparse) -> Result<()> {
    let Sparse { lists, points, vectors, types, blocks, alpha, .. } = *sparse;
    let (parts, by_rows) = (1 + usize::from(types[0].is_complex()), points == Points::Rows);
    // A packet of `count` elements must be aligned to its size in both blocks.
    let fits = |count: usize| {
        let block_fits =
            |side: usize| blocks[side].0 % (count * types[side].size()) == 0 && blocks[side].1 % count == 0;
        vectors % count == 0 && block_fits(0) && block_fits(1)
    };
    let widest = 16 / types[0].size().max(types[1].size());
    let count = if !by_rows && fits(widest) { widest } else { 1 };
    let (factors, factors_are_double) = sparse.factors.unwrap_or_default();
    let arguments = Arguments {
        lists,
        blocks: blocks.map(|(address, leading_dimension)| {
            let (point_step, packet_step) = points.arrange((count * parts, leading_dimension * parts));
            [address, point_step, packet_step]
        }),
        packets: vectors / count,
        alpha,
        factors,
        flags: [factors_are_double, sparse.scales_sources, by_rows].map(u32::from),
    };
    // A thread needs about 64 bytes in flight, but a loop over terms leaves too few registers for them.
    // With points in rows, each packet is in another page of memory, and the best numbers are as measured. Rounds spread the
    // wait for a point's lists over more packets.
    let has_long_lists = lists.starts != 0 && (lists.weights != 0 || types[0] == DataType::C64);
    let (unroll, rounds) = match count * types[0].size() {
        _ if by_rows && has_long_lists && lists.count * vectors >= MANY_PACKETS => (4, 5),
        16 if by_rows => (8, 1),
        8 if by_rows => (2, 1),
        4 if by_rows => (if lists.starts == 0 { 4 } else { 3 }, 1),
        ..16 if lists.starts == 0 && count * parts <= 2 => (8, 1),
        _ => (4, 1),
    };
    let flags = [fits(count), sparse.accumulates, lists.starts == 0].map(usize::from);
    let values = [types[0] as usize, types[1] as usize, count * parts].into_iter().chain(flags).chain([unroll, rounds]);
    let kernel = queue.kernel(&Variant { template: &TEMPLATE, values: values.map(|value| value as u32).collect() })?;
    // Each thread has its own output, so no GPU's memory holds enough of them to overflow this.
    let blocks = (arguments.packets.div_ceil(unroll * rounds) * lists.count).div_ceil(128) as u32;
    // SAFETY: the caller's contract. The grid covers the points, and the packets fit.
    unsafe { queue.launch(kernel, Grid { blocks: [blocks, 1, 1], threads: 128, shared_bytes: 0 }, &arguments) }
}

#[cfg(test)]
#[test]
#[ignore = "needs NVRTC"]
fn every_form_compiles() {
    TEMPLATE.compile_all([[0, 2, 2, 1, 0, 1, 4, 1], [7, 4, 2, 0, 1, 0, 8, 4], [3, 3, 8, 1, 1, 1, 4, 1]]);
}
