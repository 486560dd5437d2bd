//! Element-wise kernels, a tile at a time. An operand that is not a plain array of the loop's type
//! passes through a tile in the first-level cache, so a kernel needs only one loop per compute type.

use std::cell::Cell;
use std::ops::Range;

use super::convert::{Array, convert};
use super::runs::{Runs, offset, share};
use super::scratch::{Scratch, with_scratch};
use super::simd::{CACHE_LINE, CACHED_BYTES, NEAR, Writer};
use super::{Threads, pointer};
use crate::kernel::program::{Arrays, CHUNK, Form};
use crate::kernel::{MAX_OPERANDS, Map, Slot};
use crate::{DataType, Result};

/// The most bytes that the loop takes of one tile.
const TILE: usize = 8 << 10;
/// A column of this many bytes pays for a call of the loop, and need not be copied to close the gap after it.
const LONG_COLUMN: usize = 1 << 10;
/// The bytes of a factor for each row that stay in the second-level cache while the columns go past.
const FACTORS: usize = 128 << 10;

thread_local! {
    static TILES: Scratch = const { Cell::new(Vec::new()) };
}

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run).
pub(super) unsafe fn run(threads: &Threads, map: &Map) -> Result<()> {
    let [rows, cols, batch] = map.shape;
    let bytes = map.slots.iter().filter(|slot| slot.steps[0] > 0).map(|slot| slot.data_type.size()).sum();
    let height = FACTORS / map.compute.real().size();
    if rows <= 2 * height || cols == 1 || !map.slots.iter().any(|slot| slot.steps[..2] == [1, 0]) {
        // SAFETY: the caller's contract, and no two tasks have the same position.
        return share(threads, map.shape, bytes, &|runs| unsafe { run_share(map, 0..rows, runs) });
    }
    share(threads, [rows, 1, 1], (cols * batch).saturating_mul(bytes), &|runs| {
        for ([first, ..], length) in runs.no_longer_than(height) {
            // SAFETY: as above.
            unsafe { run_share(map, first..first + length, Runs::all([length, cols, batch])) };
        }
    })
}

/// An operand, and the tile for its elements in the loop's type.
#[derive(Clone, Copy)]
struct Port<'a> {
    slot: &'a Slot,
    tile: usize,
    data_type: DataType,
    /// Whether its columns are contiguous, and need no conversion.
    is_plain: bool,
}

impl Port<'_> {
    #[inline]
    fn at(&self, position: [usize; 3]) -> Array {
        let Slot { scalar, address, steps, data_type, .. } = self.slot;
        let address = match scalar {
            Some(value) => std::ptr::from_ref(value).expose_provenance(),
            None => address + offset(position, *steps) * data_type.size(),
        };
        Array { address, steps: [steps[0], steps[1]], data_type: *data_type }
    }

    #[inline]
    fn tile(&self, rows: usize) -> Array {
        Array { address: self.tile, steps: [1, rows], data_type: self.data_type }
    }

    /// Whether the loop can take these columns where they lie.
    #[inline]
    fn is_ready(&self, [rows, columns]: [usize; 2]) -> bool {
        self.is_plain && (columns == 1 || self.slot.steps[1] == rows)
    }

    /// If these columns repeat within a chunk, the sizes that serve for them all, and the mask of an index.
    #[inline]
    fn pattern(&self, [rows, columns]: [usize; 2]) -> Option<([usize; 2], usize)> {
        match self.slot.steps {
            [0, across, _] if across == 0 || columns == 1 => Some(([1, 1], 0)),
            [_, 0, _] if rows.is_power_of_two() && rows <= CHUNK => {
                Some(([rows, (2 * CHUNK) >> rows.ilog2()], CHUNK - 1))
            }
            _ => None,
        }
    }
}

/// The runs are of the box that has these rows of the map's.
unsafe fn run_share(map: &Map, rows: Range<usize>, runs: Runs) {
    // The gaps keep the tiles' elements out of each other's sets of the cache.
    let pitch = TILE + 5 * CACHE_LINE;
    with_scratch(&TILES, (MAX_OPERANDS + 1) * pitch, |room| {
        let start = room.as_mut_ptr().expose_provenance();
        let ports = std::array::from_fn::<_, MAX_OPERANDS, _>(|index| {
            let slot = &map.slots[index.min(map.slots.len() - 1)];
            let is_real = index < map.program.reals || (index >= map.inputs && map.program.form == Form::RealOutputs);
            let data_type = if is_real { map.compute.real() } else { map.compute };
            let is_plain = slot.steps[0] == 1 && slot.data_type == data_type;
            Port { slot, tile: start + (index + 1) * pitch, data_type, is_plain }
        });
        // SAFETY: the caller's contract, and each port has its own tile.
        unsafe { run_ports(map, &ports[..map.slots.len()], start, rows, runs) }
    });
}

unsafe fn run_ports(map: &Map, ports: &[Port<'_>], spare_tile: usize, block: Range<usize>, runs: Runs) {
    let ((inputs, outputs), [height, width, _]) = (ports.split_at(map.inputs), map.shape);
    // An output that is also read is in the cache already.
    let in_place = inputs.iter().any(|input| outputs.iter().any(|output| input.slot.coincides_with(output.slot)));
    let size = outputs[0].slot.data_type.size();
    let is_dense = outputs.iter().all(|output| output.slot.steps[1] == height);
    let run_bytes = height * if is_dense { width } else { 1 } * size;
    let output_bytes = map.shape.iter().product::<usize>() * size;
    let writer = &Writer::new(if in_place { 0 } else { output_bytes }, run_bytes);
    let is_standard = |port: &Port<'_>| port.slot.data_type.alignment() >= 4 && port.slot.steps[0] == 1;
    let only_converts = map.program.form == Form::Copy && !in_place && ports.iter().all(is_standard);

    let mut runs = runs.no_longer_than(longest_piece(map, ports, block.len(), only_converts));

    // What each input's tile holds, so that a repeated operand is converted only once.
    let (mut arrays, mut held) = (Arrays::default(), [(0, [0; 2]); MAX_OPERANDS]);
    arrays.wanted = (output_bytes > CACHED_BYTES).then_some([0; MAX_OPERANDS]);
    while let Some(([row, col, member], sizes @ [rows, columns])) = runs.next_columns() {
        let position = [block.start + row, col, member];
        if only_converts {
            // SAFETY: the columns lie within both operands, which are apart.
            unsafe {
                convert(inputs[0].at(position), outputs[0].at(position), sizes, inputs[0].slot.conjugated, writer)
            };
            continue;
        }
        for (index, input) in inputs.iter().enumerate() {
            let from = input.at(position);
            let is_ready = input.is_ready(sizes);
            arrays.conjugated[index] = is_ready && input.slot.conjugated;
            if let Some(wanted) = &mut arrays.wanted {
                // Columns with gaps have been copied by the time that the loop runs, so it fetches the next ones.
                let is_streamed = from.steps[0] == 1 && (from.steps[1] > 0 || width == 1);
                let lead = if from.is_contiguous(sizes) {
                    NEAR
                } else {
                    from.steps[1].wrapping_mul(sizes[1] * from.data_type.size())
                };
                wanted[index] = if is_streamed { from.address.wrapping_add(lead) } else { 0 };
            }
            if is_ready {
                (arrays.addresses[index], arrays.masks[index]) = (from.address, usize::MAX);
                continue;
            }
            let (sizes @ [rows, columns], mask) = input.pattern(sizes).unwrap_or((sizes, usize::MAX));
            (arrays.addresses[index], arrays.masks[index]) = (input.tile, mask);
            let (address, [held_rows, held_columns]) = held[index];
            let is_held = address == from.address
                && if columns == 1 { held_rows >= rows } else { held_rows == rows && held_columns >= columns };
            if !is_held {
                held[index] = (from.address, sizes);
                // SAFETY: the columns lie within the input or repeat it, and fit the tile.
                unsafe { convert(from, input.tile(rows), sizes, input.slot.conjugated, Writer::CACHED) };
            }
        }
        let is_direct = outputs.iter().all(|output| output.is_ready(sizes));
        for (output, address) in outputs.iter().zip(&mut arrays.addresses[inputs.len()..]) {
            *address = if is_direct { output.at(position).address } else { output.tile };
        }
        // SAFETY: each array now has the elements that the loop reads or writes.
        unsafe { (map.program.run)(&mut arrays, rows * columns, if is_direct { writer } else { Writer::CACHED }) };
        for output in outputs.iter().filter(|_| !is_direct) {
            let (from, to) = (output.tile(rows), output.at(position));
            // SAFETY: the columns lie within the output, and the loop has written the tile.
            unsafe {
                if !writer.bypasses_cache() || !to.is_contiguous(sizes) || is_standard(output) {
                    convert(from, to, sizes, false, writer);
                    continue;
                }
                // A conversion to 16 bits does not use the writer.
                convert(from, Array { address: spare_tile, ..to }, sizes, false, Writer::CACHED);
                writer.copy(pointer(spare_tile), pointer(to.address), rows * columns * to.data_type.size());
            }
        }
    }
}

/// The most positions that the loop takes at once. Short columns go several at a time, in whole chunks if they can.
fn longest_piece(map: &Map, ports: &[Port<'_>], rows: usize, only_converts: bool) -> usize {
    let ((inputs, outputs), fits) = (ports.split_at(map.inputs), TILE / map.compute.size());
    let has_gaps = ports.iter().any(|port| port.slot.steps[0] == 1 && port.slot.steps[1] > rows);
    let is_long = 2 * rows > fits || (has_gaps && rows * map.compute.size() >= LONG_COLUMN);
    let sizes @ [_, columns] = [rows, if is_long { 1 } else { map.shape[1] }];
    let fills_no_tile = (only_converts && (columns == 1 || !has_gaps))
        || (inputs.iter().all(|input| input.is_ready(sizes) || input.pattern(sizes).is_some())
            && outputs.iter().all(|output| output.is_ready(sizes)));
    if fills_no_tile || columns == 1 {
        return if fills_no_tile { rows * columns } else { rows.min(fits) };
    }
    let mut periods =
        (0..=CHUNK.ilog2().saturating_sub(rows.trailing_zeros())).rev().map(|doublings| rows << doublings);
    periods.find(|&period| period <= fits).map_or(fits, |period| fits / period * period)
}
