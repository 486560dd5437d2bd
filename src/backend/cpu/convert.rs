//! Copies between matrices of any types and steps.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::slice;

use super::gemm::{Repeat, advance};
use super::simd::{Doubles, Real, Routine, Simd, Stored, Writer, compiled, vectorised};
use super::{halves, pointer};
use crate::scalar::with_type;
use crate::{DataType, Element, c64};

/// A matrix with steps down and across.
#[derive(Clone, Copy)]
pub(super) struct Array {
    pub address: usize,
    pub steps: [usize; 2],
    pub data_type: DataType,
}

impl Array {
    #[inline]
    pub(super) fn is_contiguous(&self, [rows, columns]: [usize; 2]) -> bool {
        self.steps[0] == 1 && (columns == 1 || self.steps[1] == rows)
    }

    #[inline]
    fn column(&self, index: usize) -> usize {
        self.address + index * self.steps[1] * self.data_type.size()
    }
}

/// Copies rows by columns of elements, each rounded once. The writer may be left unused.
///
/// # Safety
/// Both arrays have those elements, and they do not overlap. The destination suits the writer.
pub(super) unsafe fn convert(
    from: Array,
    to: Array,
    sizes @ [rows, columns]: [usize; 2],
    conjugated: bool,
    writer: &Writer,
) {
    use DataType::{F32, F64};
    let is_joined = [from, to].iter().all(|array| array.steps[1] == array.steps[0] * rows);
    let sizes @ [rows, columns] = if is_joined { [rows * columns, 1] } else { sizes };
    let (is_complex, types) = (from.data_type.is_complex(), [from.data_type.real(), to.data_type.real()]);
    if to.steps[0] == 1 && is_complex == to.data_type.is_complex() {
        let kernel = match (from.steps[0], types, is_complex) {
            (1, [F64, F64], _) => Some(compiled::<Columns<f64, f64, 0>>()),
            (1, [F64, F32], _) => Some(compiled::<Columns<f64, f32, 0>>()),
            (1, [F32, F64], _) => Some(compiled::<Columns<f32, f64, 0>>()),
            (1, [F32, F32], _) => Some(compiled::<Columns<f32, f32, 0>>()),
            (0, [F64, F64], false) => Some(compiled::<Columns<f64, f64, 1>>()),
            (0, [F64, F64], true) => Some(compiled::<Columns<f64, f64, 2>>()),
            (0, [F32, F32], false) => Some(compiled::<Columns<f32, f32, 1>>()),
            (0, [F32, F32], true) => Some(compiled::<Columns<f32, f32, 2>>()),
            _ => None,
        };
        let reals = rows << u32::from(is_complex);
        if let Some(kernel) = kernel {
            let steps = [from.steps[1] * from.data_type.size(), to.steps[1] * to.data_type.size(), 0];
            let mut lines = Lines { columns: Repeat { count: columns, steps }, conjugated, writer };
            // SAFETY: the same contract.
            return unsafe { kernel(&mut lines, from.address, to.address, reals) };
        }
        // SAFETY: the same contract.
        let halves = |j| unsafe { halves::convert(types, [from.column(j), to.column(j)], reals) };
        if from.steps[0] == 1 && !conjugated && (0..columns).all(halves) {
            return;
        }
    }
    let convert: unsafe fn(Array, Array, [usize; 2], bool) =
        with_type!(from.data_type, From => with_type!(to.data_type, To => convert_typed::<From, To>));
    // SAFETY: the same contract.
    unsafe { convert(from, to, sizes, conjugated) };
}

struct Lines {
    /// The first two steps are the source's and the destination's.
    columns: Repeat,
    conjugated: bool,
    writer: *const Writer,
}

/// For contiguous columns. It takes the two addresses and the reals in a column. Unless `REPEATED` is 0, the source
/// of a column is that many reals, of the destination's type.
struct Columns<From, To, const REPEATED: usize>(PhantomData<(From, To)>);

impl<From: Real, To: Real, const REPEATED: usize> Routine for Columns<From, To, REPEATED> {
    type Setup = Lines;

    #[inline(always)]
    unsafe fn run<S: Simd>(
        &mut Lines { columns, conjugated, writer }: &mut Lines,
        from: usize,
        to: usize,
        reals: usize,
    ) {
        let lanes = if From::IS_DOUBLE || To::IS_DOUBLE { S::LANES } else { 2 * S::LANES };
        let steps = [if REPEATED > 0 { 0 } else { size_of::<From>() }, size_of::<To>(), 0];
        let down = Repeat { count: reals / lanes, steps: advance([0; 3], steps, lanes) };
        // SAFETY: the routine's contract.
        unsafe {
            let sign = if conjugated { -0.0f64 } else { 0.0 };
            let signs = if lanes == S::LANES { S::splat_pair([0.0, sign]) } else { S::splat_pair([0.0, sign as f32]) };
            if REPEATED == 0 && (*writer).bypasses_cache() {
                // Columns start with whole elements up to the next line, so that wide stores can take the rest.
                for start in columns.from([from, to, 0]) {
                    let head =
                        ((*writer).bytes_to_line(start[1]) / size_of::<To>()).min(reals) & !usize::from(conjugated);
                    for (start, reals) in [(start, head), (advance(start, steps, head), reals - head)] {
                        let (down, rest) = (Repeat { count: reals / lanes, ..down }, reals % lanes);
                        Self::strip::<S>(start, down, None, signs, Some(&*writer));
                        let last = Repeat { count: usize::from(rest > 0), ..down };
                        Self::strip::<S>(
                            advance(start, down.steps, down.count),
                            last,
                            Some(rest),
                            signs,
                            Some(&*writer),
                        );
                    }
                }
                return;
            }
            // Short columns would spend their time on starting loops, so the inner loop goes across them.
            let (outer, inner) = if down.count < columns.count.min(4) { (down, columns) } else { (columns, down) };
            for start in outer.from([from, to, 0]) {
                Self::strip::<S>(start, inner, None, signs, None);
            }
            if let rest @ 1.. = reals % lanes {
                Self::strip::<S>(advance([from, to, 0], down.steps, down.count), columns, Some(rest), signs, None);
            }
        }
    }
}

impl<From: Real, To: Real, const REPEATED: usize> Columns<From, To, REPEATED> {
    /// Moves vectors, or the first lanes of each.
    #[inline(always)]
    unsafe fn strip<S: Simd>(
        start: [usize; 3],
        vectors: Repeat,
        lanes: Option<usize>,
        signs: S::Vector,
        writer: Option<&Writer>,
    ) {
        for [from, to, _] in vectors.from(start) {
            // SAFETY: the routine's contract.
            unsafe {
                if From::IS_DOUBLE != To::IS_DOUBLE {
                    To::zeroed().store::<S>(S::flip(From::zeroed().load::<S>(from, lanes), signs), to, lanes, writer);
                    continue;
                }
                let bytes = lanes.map(|lanes| lanes * size_of::<To>());
                let vector = match REPEATED {
                    0 => S::read(from, bytes),
                    1 => S::splat(pointer::<To>(from).read()),
                    _ => S::splat_pair(pointer::<[To; 2]>(from).read()),
                };
                S::write(if REPEATED == 1 { vector } else { S::flip(vector, signs) }, to, bytes, writer);
            }
        }
    }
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
