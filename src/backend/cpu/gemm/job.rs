//! One product, the parts that it is cut into, and where its matrices lie.

use super::band::Band;
use super::simd::CACHE_LINE;
use crate::c64;
use crate::memory::Orientation;
use crate::ops::gemm::{Batch, Gemm, Precision, Product};

/// C ← α op(A) op(B) + β C, with the fields of [`Gemm`].
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub precision: Precision,
    pub orientations: [Orientation; 2],
    pub alpha: c64,
    pub beta: c64,
    pub product: Product,
    /// The only elements of C that are touched.
    pub band: Option<Band>,
    /// The bytes that the whole call touches, of which this product may be a part.
    pub footprint: f64,
}

/// Bytes from one row, and from one column, to the next in op(A), op(B) and C.
pub(super) type Steps = [[usize; 2]; 3];

/// Which of m, n and k count the rows and the columns of op(A), op(B) and C.
pub(super) const AXES: [[usize; 2]; 3] = [[0, 2], [2, 1], [0, 1]];

impl Job {
    #[inline]
    pub(super) fn new(gemm: &Gemm, product: Product) -> Self {
        let Gemm { precision, orientations, alpha, beta, triangle, .. } = *gemm;
        let (m, n, k) = (product.m as f64, product.n as f64, product.k as f64);
        let footprint = (m * k + k * n + m * n) * precision.input.size() as f64 * gemm.count() as f64;
        Self { precision, orientations, alpha, beta, product, band: triangle.map(Band::new), footprint }
    }

    #[inline]
    pub(super) fn sizes(&self) -> [usize; 3] {
        [self.product.m, self.product.n, self.product.k]
    }

    /// A step that is never taken is one element, so that a vector is contiguous both ways.
    #[inline]
    pub(super) fn steps(&self) -> Steps {
        let ([m, n, k], leading) = (self.sizes(), self.product.leading_dimensions);
        let steps = |orientation: Orientation, size: usize, leading: usize, rows: usize, cols: usize| {
            let (down, across) = orientation.apply((size, size * if k == 0 && cols * rows == 0 { 1 } else { leading }));
            [if rows == 1 { size } else { down }, if cols == 1 { size } else { across }]
        };
        let ([a, b], input, output) = (self.orientations, self.precision.input.size(), self.precision.output.size());
        [
            steps(a, input, leading[0], m, k),
            steps(b, input, leading[1], k, n),
            steps(Orientation::default(), output, leading[2], m, n),
        ]
    }

    /// How A, B or C lies in memory.
    pub(super) fn stored(&self, operand: usize) -> Stored {
        let size = if operand == 2 { self.precision.output } else { self.precision.input }.size();
        let orientation = self.orientations.get(operand).copied().unwrap_or_default();
        let (rows, columns) = orientation.apply(AXES[operand].map(|axis| self.sizes()[axis]).into());
        let Product { addresses, leading_dimensions, .. } = self.product;
        Stored {
            address: addresses[operand],
            column_bytes: rows * size,
            columns,
            step: leading_dimensions[operand] * size,
        }
    }

    /// The product of `sizes` that starts at (i, j, l) along m, n and k.
    pub(super) fn part(&self, [i, j, l]: [usize; 3], [m, n, k]: [usize; 3]) -> Self {
        let Self { precision, orientations, alpha, beta, product, .. } = *self;
        let batch = Batch::Strided { count: 1, strides: [0; 3] };
        let whole = Gemm { precision, orientations, alpha, beta, product, batch, triangle: None };
        let product = whole.block(&product, i..i + m, j..j + n, l..l + k);
        Self { product, band: self.band.map(|band| band.seen_from(i, j)), ..*self }
    }
}

/// The addresses of op(A)\[i, l\], op(B)\[l, j\] and C\[i, j\].
#[inline]
pub(super) fn locate(addresses: [usize; 3], steps: &Steps, [i, j, l]: [usize; 3]) -> [usize; 3] {
    let offset = |operand: usize, row: usize, col: usize| row * steps[operand][0] + col * steps[operand][1];
    advance(addresses, [offset(0, i, l), offset(1, l, j), offset(2, i, j)], 1)
}

/// The addresses of A, B and C after `count` steps. An input that is not read may have any address.
#[inline]
pub(in super::super) fn advance([a, b, c]: [usize; 3], steps: [usize; 3], count: usize) -> [usize; 3] {
    let moved = |address: usize, step: usize| address.wrapping_add(step.wrapping_mul(count));
    [moved(a, steps[0]), moved(b, steps[1]), moved(c, steps[2])]
}

/// Products that differ from a job only in their addresses.
#[derive(Clone, Copy)]
pub(super) enum Members<'a> {
    /// The first member's addresses, and the bytes from each to the next.
    Strided {
        first: [usize; 3],
        count: usize,
        strides: [usize; 3],
    },
    Listed([&'a [usize]; 3]),
}

impl Members<'_> {
    #[inline]
    pub(super) fn only(job: &Job) -> Self {
        Self::Strided { first: job.product.addresses, count: 1, strides: [0; 3] }
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        match self {
            Self::Strided { count, .. } => *count,
            Self::Listed(lists) => lists[0].len(),
        }
    }

    #[inline]
    pub(super) fn addresses(&self, index: usize) -> [usize; 3] {
        match *self {
            Self::Strided { first, strides, .. } => advance(first, strides, index),
            Self::Listed([a, b, c]) => [a[index], b[index], c[index]],
        }
    }

    /// With A and B exchanged.
    #[inline]
    pub(super) fn flipped(self) -> Self {
        match self {
            Self::Strided { first: [a, b, c], count, strides } => {
                Self::Strided { first: [b, a, c], count, strides: [strides[1], strides[0], strides[2]] }
            }
            Self::Listed([a, b, c]) => Self::Listed([b, a, c]),
        }
    }
}

/// The bytes of a matrix.
#[derive(Clone, Copy, Default)]
pub(super) struct Stored {
    pub address: usize,
    pub column_bytes: usize,
    pub columns: usize,
    pub step: usize,
}

impl Stored {
    /// Of a matrix whose steps down and across are in bytes. The smaller is one element.
    #[inline]
    pub(super) fn new(address: usize, [rows, cols]: [usize; 2], [down, across]: [usize; 2]) -> Self {
        let (column_bytes, columns, step) =
            if down <= across { (rows * down, cols, across) } else { (cols * across, rows, down) };
        Self { address, column_bytes, columns: if column_bytes == 0 { 0 } else { columns }, step }
    }

    /// As one column, if the gaps are less than a cache line.
    #[inline]
    pub(super) fn joined(self) -> Self {
        if self.columns == 0 || self.step >= self.column_bytes + CACHE_LINE {
            return self;
        }
        Self { column_bytes: self.column_bytes + (self.columns - 1) * self.step, columns: 1, ..self }
    }

    /// Takes up to `count` columns off the front.
    #[inline]
    pub(super) fn take(&mut self, count: usize) -> Self {
        let front = Self { columns: count.min(self.columns), ..*self };
        self.address = self.address.wrapping_add(front.columns * self.step);
        self.columns -= front.columns;
        front
    }
}
