//! Element-wise kernels, a tile at a time. An operand that is not a plain array of the compute type
//! passes through a tile in the first-level cache, so a kernel needs only one loop per compute type.

use std::mem::MaybeUninit;
use std::slice;

use super::runs::{Runs, offset, share};
use super::simd::{AHEAD, Writer, vectorised};
use super::{Threads, halves, pointer};
use crate::kernel::program::Arrays;
use crate::kernel::{MAX_OPERANDS, Map, Slot};
use crate::scalar::with_type;
use crate::{DataType, Element, Result, c64};

/// Room for elements of any type.
#[repr(C, align(64))]
struct Tile(MaybeUninit<[u8; 4096]>);

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run).
pub(super) unsafe fn run(threads: &Threads, map: &Map) -> Result<()> {
    let bytes = map.slots.iter().filter(|slot| slot.steps[0] > 0).map(|slot| slot.data_type.size()).sum();
    // SAFETY: the caller's contract, and no two tasks have the same position.
    share(threads, map.shape, bytes, &|runs| unsafe { run_share(map, runs) })
}

unsafe fn run_share(map: &Map, runs: Runs) {
    let (inputs, outputs) = map.slots.split_at(map.inputs);
    let mut tiles = [const { Tile(MaybeUninit::uninit()) }; MAX_OPERANDS + 1];
    let [narrowed, tiles @ ..] = &mut tiles;
    let (input_tiles, output_tiles) = tiles.split_at_mut(inputs.len());
    // An output that is also read is in the cache already.
    let in_place = inputs.iter().any(|input| outputs.iter().any(|output| input.coincides_with(output)));
    let size = outputs[0].data_type.size();
    let output_bytes = map.shape.iter().product::<usize>() * size;
    let is_dense = outputs.iter().all(|output| output.steps[1] == map.shape[0]);
    let run_bytes = map.shape[0] * if is_dense { map.shape[1] } else { 1 } * size;
    let [writer, to_tiles] = [if in_place { 0 } else { output_bytes }, 0].map(|bytes| Writer::new(bytes, run_bytes));
    // What each input's tile holds, so that a repeated operand is converted only once.
    let mut held = [(0, [0; 2]); MAX_OPERANDS];
    let mut arrays = Arrays::default();

    let (is_large, longest) = (output_bytes >= 4 << 20, size_of::<Tile>() / map.compute.size());
    let mut runs = runs.no_longer_than(size_of::<Tile>() / map.compute.size());
    while let Some((position, sizes @ [rows, columns])) = runs.next_columns() {
        let count = rows * columns;
        for (index, (slot, tile)) in inputs.iter().zip(&mut *input_tiles).enumerate() {
            let from = Array::at(slot, position);
            let to = Array::of(tile, if index < map.program.reals { map.compute.real() } else { map.compute }, rows);
            let is_contiguous = from.is_contiguous(sizes);
            let is_streamed = is_large && is_contiguous && (from.steps[1] > 0 || map.shape[0] > longest);
            arrays.wanted[index] = if is_streamed { from.address + AHEAD } else { 0 };
            let is_ready = is_contiguous && from.data_type == to.data_type && !slot.conjugated;
            arrays.addresses[index] = if is_ready { from.address } else { to.address };
            let (address, [held_rows, held_columns]) = held[index];
            let is_held = address == from.address
                && if columns == 1 { held_rows >= rows } else { held_rows == rows && held_columns >= columns };
            if !is_ready && !is_held {
                held[index] = (from.address, sizes);
                // SAFETY: the columns lie within the input, and fit the tile.
                unsafe { convert(from, to, sizes, slot.conjugated) };
            }
        }
        let is_direct =
            outputs.iter().all(|slot| slot.data_type == map.compute && Array::at(slot, position).is_contiguous(sizes));
        for ((slot, tile), address) in outputs.iter().zip(&mut *output_tiles).zip(&mut arrays.addresses[inputs.len()..])
        {
            *address = if is_direct { Array::at(slot, position) } else { Array::of(tile, map.compute, rows) }.address;
        }
        // SAFETY: each address now has `count` elements of the type that the loop reads or writes.
        unsafe { (map.program.run)(&arrays, count, if is_direct { &writer } else { &to_tiles }) };
        for (slot, tile) in outputs.iter().zip(&mut *output_tiles).filter(|_| !is_direct) {
            let (mut from, to) = (Array::of(tile, map.compute, rows), Array::at(slot, position));
            // SAFETY: the columns lie within the output, and the loop has written the tile.
            unsafe {
                if !to.is_contiguous(sizes) {
                    convert(from, to, sizes, false);
                    continue;
                }
                if from.data_type != to.data_type {
                    let narrowed = Array::of(narrowed, to.data_type, rows);
                    convert(std::mem::replace(&mut from, narrowed), narrowed, sizes, false);
                }
                writer.copy(pointer(from.address), pointer(to.address), count * to.data_type.size());
            }
        }
    }
}

/// A matrix with steps down and across.
#[derive(Clone, Copy)]
struct Array {
    address: usize,
    steps: [usize; 2],
    data_type: DataType,
}

impl Array {
    #[inline]
    fn at(slot: &Slot, position: [usize; 3]) -> Self {
        let address = match &slot.scalar {
            Some(value) => std::ptr::from_ref(value).expose_provenance(),
            None => slot.address + offset(position, slot.steps) * slot.data_type.size(),
        };
        Self { address, steps: [slot.steps[0], slot.steps[1]], data_type: slot.data_type }
    }

    #[inline]
    fn of(tile: &mut Tile, data_type: DataType, rows: usize) -> Self {
        Self { address: tile.0.as_mut_ptr().expose_provenance(), steps: [1, rows], data_type }
    }

    #[inline]
    fn is_contiguous(&self, [rows, columns]: [usize; 2]) -> bool {
        self.steps[0] == 1 && (columns == 1 || self.steps[1] == rows)
    }

    #[inline]
    fn column(&self, index: usize) -> usize {
        self.address + index * self.steps[1] * self.data_type.size()
    }
}

/// Copies rows by columns of elements, each rounded once.
///
/// # Safety
/// Both arrays have those elements, and they do not overlap.
unsafe fn convert(from: Array, to: Array, sizes @ [rows, columns]: [usize; 2], conjugated: bool) {
    let is_joined = [from, to].iter().all(|array| array.steps[1] == array.steps[0] * rows);
    let sizes @ [rows, columns] = if is_joined { [rows * columns, 1] } else { sizes };
    let is_complex = from.data_type.is_complex();
    if (from.steps[0], to.steps[0], conjugated, is_complex) == (1, 1, false, to.data_type.is_complex()) {
        let (types, reals) = ([from.data_type.real(), to.data_type.real()], rows << u32::from(is_complex));
        // SAFETY: the same contract.
        if (0..columns).all(|j| unsafe { halves::convert(types, [from.column(j), to.column(j)], reals) }) {
            return;
        }
    }
    let convert: unsafe fn(Array, Array, [usize; 2], bool) =
        with_type!(from.data_type, From => with_type!(to.data_type, To => convert_typed::<From, To>));
    // SAFETY: the same contract.
    unsafe { convert(from, to, sizes, conjugated) };
}

unsafe fn convert_typed<From: Element, To: Element>(
    from: Array,
    to: Array,
    [rows, columns]: [usize; 2],
    conjugated: bool,
) {
    // Flipping the sign bit needs no test in the loop.
    let flip = u64::from(conjugated) << 63;
    let converted = move |value: From| {
        let c64 { re, im } = value.to_c64();
        MaybeUninit::new(To::from_c64(c64::new(re, f64::from_bits(im.to_bits() ^ flip))))
    };
    vectorised(
        &mut (),
        #[inline(always)]
        |()| {
            for j in 0..columns {
                let (source, destination) = (pointer::<From>(from.column(j)), pointer::<MaybeUninit<To>>(to.column(j)));
                // SAFETY: the caller's contract. A repeated source has only one element.
                unsafe {
                    match (from.steps[0], to.steps[0]) {
                        (0, 1) => slice::from_raw_parts_mut(destination, rows).fill(converted(*source)),
                        (1, 1) => (0..rows).for_each(|i| *destination.add(i) = converted(*source.add(i))),
                        (down, to_down) => {
                            (0..rows).for_each(|i| *destination.add(i * to_down) = converted(*source.add(i * down)))
                        }
                    }
                }
            }
        },
    );
}
