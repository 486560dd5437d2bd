//! Matrices on the device, whose elements the host knows.

use std::sync::LazyLock;

use devblas::{Blas, Buffer, DataType, Layout, Matrix, Untyped, View, ViewMut, c64};
use rand::prelude::*;

use crate::Result;

/// Random data repeats after this many elements. It is prime, so that no wrong index lands on the right value.
const PERIOD: usize = 100_003;

/// Exact in f32.
static VALUES: LazyLock<Vec<c64>> = LazyLock::new(|| {
    let random = &mut StdRng::seed_from_u64(0);
    let mut part = || f64::from(random.random_range(-0.5f32..0.5));
    (0..PERIOD).map(|_| c64::new(part(), part())).collect()
});

pub struct Array {
    buffer: Buffer<u8>,
    pub data_type: DataType,
    pub layout: Layout,
    /// Where in the period the data starts.
    phase: usize,
}

impl Array {
    /// Each seed gives other values.
    pub fn random(blas: &Blas, data_type: DataType, layout: Layout, seed: usize) -> Result<Self> {
        let (stream, length, phase) =
            (blas.stream(), layout.leading_dimension * layout.cols * layout.batch, seed * 7919);
        let array = Self { buffer: Buffer::zeros(stream, length * data_type.size())?, data_type, layout, phase };
        let period: Vec<_> = (0..PERIOD.min(length)).map(|index| array.at_first(index)).collect();
        let period = Buffer::from_slice(stream, &period)?;
        // As rows with a step of 2, the real parts alone.
        let (from_type, step) = if data_type.is_complex() { (DataType::C64, 1) } else { (DataType::F64, 2) };
        let whole = length / PERIOD;
        for (first, count, copies) in [(0, PERIOD, whole), (whole * PERIOD, length % PERIOD, 1)] {
            let row = Layout::new(1, count);
            // SAFETY: the layout lies within the period, which is freed on this stream.
            let from = unsafe { View::from_raw(period.as_ptr().cast(), from_type, row.with_leading_dimension(step)) };
            blas.copy(from, array.part(first, row.batched(copies)))?;
        }
        Ok(array)
    }

    /// What [`Self::random`] put at an index.
    pub fn at_first(&self, index: usize) -> c64 {
        let value = VALUES[(index + self.phase) % PERIOD];
        if self.data_type.is_complex() { value } else { value.re.into() }
    }

    /// What it put in a row and a column.
    pub fn at(&self, (row, col): (usize, usize)) -> c64 {
        self.at_first(row + col * self.layout.leading_dimension)
    }

    pub fn address(&self) -> usize {
        self.buffer.as_ptr().expose_provenance()
    }

    /// Without the gaps.
    pub fn bytes(&self) -> usize {
        self.layout.rows * self.layout.cols * self.layout.batch * self.data_type.size()
    }

    pub fn part(&self, first: usize, layout: Layout) -> ViewMut<'_, Untyped> {
        let start = self.buffer.as_ptr().wrapping_add(first * self.data_type.size());
        // SAFETY: callers stay within the array, and one stream runs all the work.
        unsafe { ViewMut::from_raw(start.cast_mut().cast(), self.data_type, layout) }
    }

    pub fn view_mut(&self) -> ViewMut<'_, Untyped> {
        self.part(0, self.layout)
    }

    pub fn view(&self) -> View<'_, Untyped> {
        // SAFETY: as for `part`.
        unsafe { View::from_raw(self.buffer.as_ptr().cast(), self.data_type, self.layout) }
    }

    /// `length` elements as they are now.
    pub fn read(&self, blas: &Blas, first: usize, length: usize) -> Result<Vec<c64>> {
        let mut wide = Matrix::zeros(blas.stream(), length, 1)?;
        blas.copy(self.part(first, Layout::new(length, 1)).view(), wide.view_mut())?;
        Ok(wide.to_vec(blas.stream())?)
    }
}

/// Fails unless each value is within `tolerance` of the one expected, relative to the largest, and all are finite.
pub fn check(found: &[c64], expected: &[c64], tolerance: f64) -> Result<()> {
    let allowed = tolerance * expected.iter().map(|value| value.norm()).fold(0.0, f64::max);
    let agree = |found: &c64, expected: &c64| allowed.is_finite() && (found - expected).norm() <= allowed;
    match found.iter().zip(expected).find(|(found, expected)| !agree(found, expected)) {
        Some((found, expected)) => Err(format!("a result is {found}, not {expected} ± {allowed:e}").into()),
        None => Ok(()),
    }
}
