//! The comparison of two whole matrices, on the device.

use devblas::{Blas, Layout, View, ViewMut, c64};

use crate::Result;
use crate::routines::arrays::Array;

/// Fails unless each column is within `tolerance` of the one expected, relative to its norm. It overwrites `expected`.
pub fn check_columns<T>(blas: &Blas, found: View<'_, T>, mut expected: ViewMut<'_, T>, tolerance: f64) -> Result<()> {
    let room = Array::random(blas, found.data_type().real(), Layout::new(1, found.cols()), 0)?;
    let norms = |matrix: View<'_, T>| -> Result<Vec<c64>> {
        blas.nrm2(matrix, room.view_mut())?;
        room.read(blas, 0, matrix.cols())
    };
    let lengths = norms(expected.view())?;
    blas.axpy(-1.0, found, expected.view_mut())?;
    let errors = norms(expected.view())?.into_iter().zip(lengths).map(|(error, length)| error.re / length.re);
    match errors.enumerate().find(|&(_, error)| error.is_nan() || error > tolerance) {
        Some((column, error)) => Err(format!("column {column} is off by {error:e} of its norm").into()),
        None => Ok(()),
    }
}
