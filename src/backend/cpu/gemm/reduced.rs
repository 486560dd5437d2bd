//! Products in tf32, bf16 and f16: inputs are rounded as tensor cores take them, a block at a time,
//! then multiplied and summed in f32.

use std::cell::Cell;
use std::slice;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use half::slice::HalfFloatSliceExt;

use super::job::{Job, Members, Stored};
use super::kernels::InstructionSet;
use super::scratch::{Scratch, with_scratch};
use super::simd::CACHE_LINE;
use super::split::Split;
use super::{blocks, pointer, run_alone};
use crate::backend::cpu::simd::vectorised;
use crate::ops::gemm::{Precision, Product};
use crate::{Compute, DataType, bf16, c64, f16};

/// The longest side of a block.
const BLOCK: usize = 1024;

thread_local! {
    static CONVERTED: Scratch = const { Cell::new(Vec::new()) };
}

impl Stored {
    /// # Safety
    /// The column is valid, and nothing writes it during `'a`.
    unsafe fn column<'a>(self, index: usize) -> &'a [u8] {
        // SAFETY: the caller's contract.
        unsafe { slice::from_raw_parts(pointer(self.address + index * self.step), self.column_bytes) }
    }

    /// # Safety
    /// The column is valid, and nothing else touches it during `'a`.
    unsafe fn column_mut<'a>(self, index: usize) -> &'a mut [u8] {
        // SAFETY: the caller's contract.
        unsafe { slice::from_raw_parts_mut(pointer(self.address + index * self.step), self.column_bytes) }
    }
}

/// # Safety
/// As for [`super::multiply`], and the processor has `set`.
pub(super) unsafe fn multiply(set: &InstructionSet, job: &Job) {
    let Precision { input, output, compute, .. } = job.precision;
    let sum = if input.is_complex() { DataType::C32 } else { DataType::F32 };
    let pairs = set
        .bf16_pairs
        .as_ref()
        .filter(|_| input == DataType::Bf16 || (input, compute) == (DataType::F32, Compute::Bf16));
    let [rows, cols, depths] = job.sizes().map(|size| Split::at_most(size, BLOCK));
    let [m, n, k] = [rows, cols, depths].map(Split::longest);
    let rooms = [m * k, k * n, m * n].map(|elements| (elements * sum.size()).next_multiple_of(CACHE_LINE));

    with_scratch(&CONVERTED, rooms.iter().sum(), |room| {
        let room = room.as_mut_ptr().expose_provenance();
        for ((i, m), (j, n)) in cols.parts().flat_map(|cols| rows.parts().map(move |rows| (rows, cols))) {
            for (l, k) in depths.parts() {
                let narrow = job.part([i, j, l], [m, n, k]);
                let depth = if pairs.is_some() { k.div_ceil(2) } else { k };
                let mut product = Product {
                    k: depth,
                    addresses: [room, room + rooms[0], room + rooms[0] + rooms[1]],
                    leading_dimensions: [
                        job.orientations[0].apply((m, depth)).0,
                        job.orientations[1].apply((depth, n)).0,
                        m,
                    ],
                    ..narrow.product
                };
                if output == sum {
                    product.addresses[2] = narrow.product.addresses[2];
                    product.leading_dimensions[2] = narrow.product.leading_dimensions[2];
                }
                let precision = Precision { input: sum, output: sum, compute: Compute::Full, emulated: false };
                let wide = Job {
                    precision,
                    product,
                    beta: if l == 0 { job.beta } else { c64::ONE },
                    footprint: rooms.iter().sum::<usize>() as f64,
                    ..narrow
                };
                let sides = |operand| (narrow.stored(operand), wide.stored(operand));
                // SAFETY: the narrow block is part of the job, and the wide one fits the room. Only
                // what the product reads is converted.
                unsafe {
                    for operand in (0..2).filter(|_| k > 0) {
                        let (sides, is_along_columns) =
                            (sides(operand), job.orientations[operand].transposed == (operand == 0));
                        match pairs {
                            None => convert(sides, |from, to| widen(input, compute, from, to)),
                            Some(_) if input == DataType::Bf16 => pair(sides, is_along_columns, |bits: u16| bits),
                            Some(_) => pair(sides, is_along_columns, |value| bf16::from_f32(value).to_bits()),
                        }
                    }
                    if output != sum && l == 0 && job.beta != c64::ZERO {
                        convert_band(sides(2), &narrow, |from, to| widen(output, Compute::Full, from, to));
                    }
                    match pairs {
                        Some(kernels) => blocks::multiply(kernels, &wide, Members::only(&wide)),
                        None => run_alone(set, &wide),
                    }
                    if output != sum && l + k == job.product.k {
                        convert_band((sides(2).1, sides(2).0), &narrow, |from, to| round(output, from, to));
                    }
                }
            }
        }
    });
}

/// Applies `function` to each column of a matrix and of another that is apart from it.
unsafe fn convert((from, to): (Stored, Stored), function: impl Fn(&[u8], &mut [u8])) {
    // SAFETY: both matrices are valid.
    (0..from.columns).for_each(|index| unsafe { function(from.column(index), to.column_mut(index)) });
}

/// [`convert`] on the part of C that `job` may touch.
unsafe fn convert_band((from, to): (Stored, Stored), job: &Job, function: impl Fn(&[u8], &mut [u8])) {
    let m = job.product.m;
    for j in 0..from.columns {
        let rows = job.band.map_or(0..m, |band| band.rows(j, m));
        let [from, to] = [from, to].map(|side| {
            let size = side.column_bytes / m;
            Stored { address: side.address + rows.start * size, column_bytes: rows.len() * size, ..side }
        });
        // SAFETY: both matrices are valid and apart, and have these rows.
        unsafe { function(from.column(j), to.column_mut(j)) };
    }
}

/// To f32, rounded for `compute`.
fn widen(data_type: DataType, compute: Compute, from: &[u8], to: &mut [u8]) {
    let to: &mut [f32] = cast_slice_mut(to);
    match (data_type.real(), compute) {
        (DataType::F16, _) => cast_slice::<u8, f16>(from).convert_to_f32_slice(to),
        (DataType::Bf16, _) => map(cast_slice(from), to, |bits: u16| f32::from_bits(u32::from(bits) << 16)),
        (_, Compute::Tf32) => map(cast_slice(from), to, round_to_tf32),
        (_, Compute::Bf16) => map(cast_slice(from), to, |value| bf16::from_f32(value).to_f32()),
        _ => map(cast_slice(from), to, |value| f16::from_f32(value).to_f32()),
    }
}

/// From f32 to 16 bits.
fn round(data_type: DataType, from: &[u8], to: &mut [u8]) {
    match data_type.real() {
        DataType::F16 => cast_slice_mut::<u8, f16>(to).convert_from_f32_slice(cast_slice(from)),
        _ => map(cast_slice(from), cast_slice_mut(to), bf16::from_f32),
    }
}

/// Puts each two bf16 values that follow each other along k in one word. An odd end is paired with zero.
unsafe fn pair<T: Pod>((from, to): (Stored, Stored), is_along_columns: bool, bits: impl Fn(T) -> u16 + Copy) {
    for index in 0..to.columns {
        // SAFETY: both matrices are valid and apart, and the source has the column.
        let column = |index| cast_slice::<u8, T>(unsafe { from.column(index) });
        // SAFETY: as above.
        let pairs: &mut [u32] = cast_slice_mut(unsafe { to.column_mut(index) });
        if is_along_columns {
            let (values, padding) = cast_slice_mut(pairs).split_at_mut(column(index).len());
            map(column(index), values, bits);
            padding.fill(0);
        } else if 2 * index + 1 == from.columns {
            map(column(2 * index), pairs, |first| bits(first).into());
        } else {
            let sources = column(2 * index).iter().zip(column(2 * index + 1));
            let join = |(&first, &second)| u32::from(bits(first)) | u32::from(bits(second)) << 16;
            fill(pairs, sources.map(join));
        }
    }
}

fn map<From: Copy, To>(from: &[From], to: &mut [To], function: impl Fn(From) -> To) {
    fill(to, from.iter().map(|&from| function(from)));
}

#[inline(always)]
fn fill<T>(to: &mut [T], values: impl Iterator<Item = T>) {
    vectorised(
        to,
        #[inline(always)]
        |to| to.iter_mut().zip(values).for_each(|(to, value)| *to = value),
    );
}

/// To 11 significant bits, with ties away from zero, as the GPU's `cvt.rna.tf32.f32` does.
fn round_to_tf32(value: f32) -> f32 {
    if value.is_nan() { value } else { f32::from_bits((value.to_bits() + 0x1000) & !0x1fff) }
}
