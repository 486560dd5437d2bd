//! A cell operator in one pass. Gathering a cell's points is the packing that its product needs anyway,
//! and each few columns of the product are added to Y while they are in the first-level cache.

use std::ops::Range;
use std::slice;

use super::job::Stored;
use super::kernels::{InstructionSet, Kernels};
use super::prefetch::Prefetch;
use super::scratch::{Scratch, with_scratch};
use super::simd::{Real, prefetch_range, vectorised};
use super::split::Split;
use super::tile::{Tiles, WIDEST};
use super::{THREAD_WORK, Threads, pointer};
use crate::ops::cells::{Cell, CellStep, FIRST_TOUCH};
use crate::{DataType, Result, c64};

thread_local! {
    static GATHERED: Scratch = const { std::cell::Cell::new(Vec::new()) };
}

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run).
pub(in crate::backend::cpu) unsafe fn run(threads: &Threads, step: &CellStep) -> Result<()> {
    let (kernels, tables) = (InstructionSet::chosen()?.kernels(step.precision.input), &step.tables);
    // A pass takes as many vectors as keep a cell's points in the second-level cache.
    let most = kernels.block_bytes * 4 / 3 / (tables.largest.max(1) * kernels.vector_bytes);
    let passes = Split::at_most(kernels.vectors(step.vectors), most.max(kernels.strip));
    let finish = if step.precision.input.real() == DataType::F64 { finish::<f64> } else { finish::<f32> };
    let sweep = Sweep { step, kernels, passes, finish };
    let work = (tables.largest.pow(2) * kernels.line(step.vectors) / 4 / passes.count()) as f64;
    for colour in tables.colours.windows(2) {
        // SAFETY: the table has every colour's cells.
        let cells = unsafe { list::<Cell>(tables.cells, colour[0], colour[1] - colour[0]) };
        // SAFETY: the caller's contract. Cells of one colour share no point, and passes no vector.
        in_runs(threads, cells.len() * passes.count(), work, &|tasks| unsafe { sweep.multiply(cells, tasks) })?;
    }
    let bytes = step.vectors * kernels.size;
    // SAFETY: the caller's contract, and each idle point is listed once.
    in_runs(threads, tables.idle.1, 4.0 * bytes as f64, &|points| unsafe {
        with_scratch(&GATHERED, bytes, |zeros| {
            for &point in list::<u32>(tables.idle.0, points.start, points.len()) {
                zeros.fill(0);
                finish(step, point | FIRST_TOUCH, 0, zeros);
            }
        });
    })
}

/// Shares `count` tasks of about `work` multiply-adds each among as many threads as pay.
fn in_runs(threads: &Threads, count: usize, work: f64, run: &(dyn Fn(Range<usize>) + Sync)) -> Result<()> {
    let useful = ((work * count as f64 / THREAD_WORK) as usize).min(threads.count());
    if useful <= 1 {
        run(0..count);
        return Ok(());
    }
    let runs = Split::into_parts(count, count.min(4 * useful));
    threads.for_each(runs.count(), &|index| {
        let (first, length) = runs.part(index);
        run(first..first + length);
    })
}

/// # Safety
/// The array has these elements, and nothing writes them during `'a`.
unsafe fn list<'a, T>(address: usize, first: usize, length: usize) -> &'a [T] {
    // SAFETY: the caller's contract. An empty array may have no address.
    if length == 0 { &[] } else { unsafe { slice::from_raw_parts(pointer::<T>(address).add(first), length) } }
}

/// The address of a node's point in a block.
fn locate(step: &CellStep, (address, leading_dimension): (usize, usize), node: u32) -> usize {
    address + (node & !FIRST_TOUCH) as usize * leading_dimension * step.precision.input.size()
}

/// Its unsafe methods have the contract of [`run`], and nothing else touches their part of Y.
struct Sweep<'a> {
    step: &'a CellStep,
    kernels: &'a Kernels,
    /// Counted in the kernels' vectors.
    passes: Split,
    finish: unsafe fn(&CellStep, u32, usize, &mut [u8]),
}

impl Sweep<'_> {
    /// A task is one pass over one cell.
    unsafe fn multiply(&self, cells: &[Cell], tasks: Range<usize>) {
        let Self { step, kernels, passes, .. } = *self;
        let tiles = &mut Tiles::new(Default::default(), [false; 2], step.factors[0].into(), c64::ZERO);
        tiles.last_bytes = kernels.vector_bytes;
        with_scratch(&GATHERED, (step.tables.largest + WIDEST) * passes.longest() * kernels.vector_bytes, |room| {
            for task in tasks {
                let (index, pass) = (task / passes.count(), passes.part(task % passes.count()));
                let next = cells.get((task + 1) / passes.count()).unwrap_or(&cells[index]);
                let next_offset = passes.part((task + 1) % passes.count()).0 * kernels.vector_bytes;
                // SAFETY: the same contract.
                unsafe { self.pass(tiles, &cells[index], (next, next_offset), pass, room) };
            }
        });
    }

    /// Takes `height` of the kernels' vectors from `first` on. The `next` cell is fetched meanwhile.
    unsafe fn pass(
        &self,
        tiles: &mut Tiles,
        cell: &Cell,
        (next, next_offset): (&Cell, usize),
        (first, height): (usize, usize),
        room: &mut [u8],
    ) {
        let (&Self { step, kernels, .. }, [x, y]) = (self, self.step.blocks);
        let Kernels { vector_bytes, size, .. } = *kernels;
        let (offset, line) = (first * vector_bytes, height * vector_bytes);
        let (bytes, strips) = (line.min(step.vectors * size - offset), Split::at_most(height, kernels.strip));
        // SAFETY: the table has each cell's nodes.
        let [nodes, next_nodes] =
            [cell, next].map(|cell| unsafe { list::<u32>(step.tables.nodes, cell.nodes, cell.size) });
        let (packed, sums) = room.split_at_mut(cell.size * line);
        for (index, &node) in nodes.iter().enumerate() {
            // SAFETY: X has the point, and these vectors.
            let point = unsafe { list::<u8>(locate(step, x, node), offset, bytes) };
            for (start, length) in strips.parts().map(|(start, length)| (start * vector_bytes, length * vector_bytes)) {
                let (to, from) = (&mut packed[start * cell.size + index * length..][..length], &point[start..]);
                match from.get(..length) {
                    Some(whole) => to.copy_from_slice(whole),
                    None => {
                        to[..from.len()].copy_from_slice(from);
                        to[from.len()..].fill(0);
                    }
                }
            }
        }

        let column = Cell::leading_dimension(cell.size) * size;
        (tiles.depth, tiles.steps[2]) = (cell.size, [size, line]);
        tiles.set_b_steps([size, column]);
        for (j, width) in Split::at_most(cell.size, kernels.tiles[strips.longest() - 1].len()).parts() {
            let (panel, outputs) = (step.matrices + cell.matrix * size + j * column, &nodes[j..j + width]);
            let ahead = if j + width < cell.size { panel + width * column } else { step.matrices + next.matrix * size };
            // What this panel's points need, and the next cell's. Any two runs are the columns of one matrix.
            let wanted = |index: usize| {
                let two = |[first, second]: [usize; 2]| Stored {
                    address: first,
                    column_bytes: bytes,
                    columns: 1 + usize::from(first != second),
                    step: second.wrapping_sub(first),
                };
                let Some(&node) = outputs.get(index) else { return [Stored::default(); 2] };
                let z = step.forcing.filter(|_| node & FIRST_TOUCH != 0).map_or(y, |term| term.block);
                let gathered = locate(step, x, *next_nodes.get(j + index).unwrap_or(&node)) + next_offset;
                [two([y, z].map(|block| locate(step, block, node) + offset)), two([gathered; 2])]
            };
            // Each tile fetches for one point as it goes, since a burst would stall it. Only the points left
            // over come in one, with both ends of the others, so that their pages are looked up together.
            for index in 0..width {
                for Stored { address, columns, step, .. } in wanted(index) {
                    let lead = if index < strips.count() { 1 } else { bytes };
                    for run in [address, address.wrapping_add(step)].into_iter().take(columns) {
                        prefetch_range(run, lead);
                        prefetch_range(run + bytes - 1, 1);
                    }
                }
            }
            let share = (width * column).div_ceil(strips.count());
            for (index, (start, height)) in strips.parts().enumerate() {
                let (start, length, [outputs, inputs]) = (start * vector_bytes, height * vector_bytes, wanted(index));
                let weights = Stored { address: ahead + index * share, column_bytes: share, columns: 1, step: 0 };
                tiles.prefetch = Prefetch::new([outputs, weights, inputs], cell.size);
                tiles.steps[0] = [size, length];
                let (a, c) = (packed[start * cell.size..].as_ptr(), sums[start..].as_mut_ptr());
                // SAFETY: the room has the strip and the tile, and the cell's matrix has the panel.
                unsafe {
                    kernels.tiles[height - 1][width - 1](tiles, a.expose_provenance(), panel, c.expose_provenance())
                };
            }
            for (&node, sum) in outputs.iter().zip(sums.chunks_mut(line)) {
                // SAFETY: the blocks have the point, and these vectors.
                unsafe { (self.finish)(step, node, offset, &mut sum[..bytes]) };
            }
        }
    }
}

/// Adds a node's `sum` to its point, from the byte `offset` on. The first touch brings the other terms.
///
/// # Safety
/// The blocks have those bytes, and nothing else touches Y's.
unsafe fn finish<R: Real>(step: &CellStep, node: u32, offset: usize, sum: &mut [u8]) {
    let (sum, first): (&mut [R], _) = (bytemuck::cast_slice_mut(sum), offset / size_of::<R>());
    let ([x, y], [_, b, c], length) = (step.blocks, step.factors, sum.len());
    // SAFETY: the caller's contract.
    let read = |block| unsafe { list::<R>(locate(step, block, node), first, length) };
    vectorised(
        sum,
        #[inline(always)]
        |sum| {
            let is_first = node & FIRST_TOUCH != 0;
            if is_first && b != 0.0 {
                let b = R::from_c64(b.into());
                sum.iter_mut().zip(read(x)).for_each(|(sum, &x)| *sum = *sum + b * x);
            }
            if let Some(term) = step.forcing.filter(|_| is_first) {
                // SAFETY: there is a weight for each vector.
                let weights = unsafe { list::<R>(term.weights, first / term.parts, length / term.parts) };
                if term.parts == 1 {
                    sum.iter_mut().zip(read(term.block)).zip(weights).for_each(|((sum, &z), &d)| *sum = *sum + d * z);
                } else {
                    let pairs = sum.as_chunks_mut::<2>().0.iter_mut().zip(read(term.block).as_chunks::<2>().0);
                    pairs.zip(weights).for_each(|((sum, z), &d)| *sum = [sum[0] + d * z[0], sum[1] + d * z[1]]);
                }
            }
            let (output, kept) = (pointer::<R>(locate(step, y, node) + offset), if is_first { c } else { 1.0 });
            if kept == 0.0 {
                // SAFETY: the caller's contract.
                return unsafe { output.copy_from_nonoverlapping(sum.as_ptr(), length) };
            }
            // SAFETY: the caller's contract.
            let (output, kept) = (unsafe { slice::from_raw_parts_mut(output, length) }, R::from_c64(kept.into()));
            output.iter_mut().zip(&*sum).for_each(|(y, &sum)| *y = kept * *y + sum);
        },
    );
}
