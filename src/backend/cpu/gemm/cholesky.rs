//! The Cholesky factorisation of a small matrix, where it lies. Each column is summed in registers from those before it.

use std::marker::PhantomData;

use faer::MatMut;

use super::pointer;
use super::simd::{Real, Routine, Simd, compiled};
use super::tile::{alternate, load_column, store_column};
use crate::DataType;
use crate::backend::cpu::dense::Standard;

/// The most vectors that are summed together.
const STRIP: usize = 4;

/// L replaces its lower triangle, the upper one is not touched, and the result is LAPACK's `info`.
pub(in super::super) fn small_cholesky<T: Standard>(a: MatMut<'_, T>) -> usize {
    let (order, mut info) = (a.nrows(), 0);
    assert!(a.ncols() == order && a.row_stride() == 1);
    let kernel = match T::DATA_TYPE {
        DataType::F64 => compiled::<Factor<f64, 1>>(),
        DataType::F32 => compiled::<Factor<f32, 1>>(),
        DataType::C64 => compiled::<Factor<f64, 2>>(),
        _ => compiled::<Factor<f32, 2>>(),
    };
    // SAFETY: the matrix is borrowed, and has that type, order and leading dimension.
    unsafe { kernel(&mut info, a.as_ptr_mut().expose_provenance(), order, a.col_stride() as usize * size_of::<T>()) };
    info
}

/// It takes A's address, order and leading dimension in bytes, and sets `info` if it fails. An element has `PARTS` reals.
struct Factor<R, const PARTS: usize>(PhantomData<R>);

impl<R: Real, const PARTS: usize> Routine for Factor<R, PARTS> {
    type Setup = usize;

    #[inline(always)]
    unsafe fn run<S: Simd>(info: &mut usize, a: usize, order: usize, step: usize) {
        let size = size_of::<[R; PARTS]>();
        for j in 0..order {
            let (row, bytes, mut root) = (a + j * size, (order - j) * size, 0f64);
            for offset in (0..bytes).step_by(STRIP * S::BYTES) {
                let (column, rest) = (Column { row, offset, step, j }, (bytes - offset).min(STRIP * S::BYTES));
                // SAFETY: the routine's contract, and the strip is within the column, from the diagonal down.
                unsafe {
                    let mask = S::mask((rest - 1) % S::BYTES + 1);
                    match rest.div_ceil(S::BYTES) {
                        1 => Self::strip::<S, 1>(column, mask, &mut root),
                        2 => Self::strip::<S, 2>(column, mask, &mut root),
                        3 => Self::strip::<S, 3>(column, mask, &mut root),
                        _ => Self::strip::<S, STRIP>(column, mask, &mut root),
                    }
                }
            }
            if !(root > 0.0 && root.is_finite()) {
                return *info = j + 1;
            }
            let diagonal = std::array::from_fn(|part| R::from_c64(if part == 0 { root } else { 0.0 }.into()));
            // SAFETY: the routine's contract.
            unsafe { pointer::<[R; PARTS]>(row + j * step).write(diagonal) };
        }
    }
}

/// A strip of column j, which starts `offset` bytes below the diagonal. `row` is the address of A\[j, 0\].
#[derive(Clone, Copy)]
struct Column {
    row: usize,
    offset: usize,
    step: usize,
    j: usize,
}

impl<R: Real, const PARTS: usize> Factor<R, PARTS> {
    /// L\[i, j\] = (A\[i, j\] − Σ L\[i, k\] conj(L\[j, k\])) / L\[j, j\]. The first strip finds that root.
    #[inline(always)]
    unsafe fn strip<S: Simd, const HEIGHT: usize>(
        Column { row, offset, step, j }: Column,
        mask: S::Mask,
        root: &mut f64,
    ) {
        // SAFETY: the caller's contract.
        unsafe {
            let mut sums = [[S::splat(R::zeroed()); HEIGHT]; PARTS];
            for element in (0..j).map(|k| row + k * step) {
                let column = load_column::<S, HEIGHT>(element + offset, Some(mask));
                for (part, sums) in sums.iter_mut().enumerate() {
                    let factor = S::splat(*pointer::<R>(element).add(part));
                    for (sum, vector) in sums.iter_mut().zip(&column) {
                        *sum = S::multiply_add::<R>(*vector, factor, *sum);
                    }
                }
            }
            let mut column = load_column::<S, HEIGHT>(row + j * step + offset, Some(mask));
            for (index, vector) in column.iter_mut().enumerate() {
                *vector = S::subtract::<R>(*vector, sums[0][index]);
                if PARTS == 2 {
                    let crossed = S::swap_pairs::<R>(sums[PARTS - 1][index]);
                    *vector = S::multiply_add::<R>(crossed, alternate::<S, R>(-1.0, 1.0), *vector);
                }
            }
            if offset == 0 {
                *root = column.as_ptr().cast::<R>().read().to_c64().re.sqrt();
            }
            for vector in &mut column {
                *vector = S::multiply::<R>(*vector, S::splat(R::from_c64(root.recip().into())));
            }
            store_column::<S, HEIGHT>(row + j * step + offset, Some(mask), &column);
        }
    }
}
