//! A naive matrix on the host, for references.

use std::ops::{Add, Index, Mul, Sub};

use devblas::{Diagonal, Op, Triangle, c64};

#[derive(Clone, Debug, PartialEq)]
pub struct Dense {
    pub rows: usize,
    pub cols: usize,
    pub values: Vec<c64>,
}

pub const NAN: c64 = c64::new(f64::NAN, f64::NAN);

pub fn within(triangle: Triangle, i: usize, j: usize) -> bool {
    if triangle == Triangle::Lower { i >= j } else { i <= j }
}

impl Dense {
    pub fn from_fn<V: Into<c64>>(rows: usize, cols: usize, mut element: impl FnMut(usize, usize) -> V) -> Self {
        Self { rows, cols, values: (0..rows * cols).map(|index| element(index % rows, index / rows).into()).collect() }
    }

    pub fn from_rows<const N: usize>(rows: &[[f64; N]]) -> Self {
        Self::from_fn(rows.len(), N, |i, j| rows[i][j])
    }

    pub fn diagonal(order: usize, element: impl Fn(usize) -> f64) -> Self {
        Self::from_fn(order, order, |i, j| if i == j { element(i) } else { 0.0 })
    }

    pub fn identity(order: usize) -> Self {
        Self::diagonal(order, |_| 1.0)
    }

    pub fn map(&self, mut change: impl FnMut(usize, usize, c64) -> c64) -> Self {
        Self::from_fn(self.rows, self.cols, |i, j| change(i, j, self[(i, j)]))
    }

    /// As in BLAS, a factor of zero does not read the matrix.
    pub fn times(&self, factor: impl Into<c64>) -> Self {
        let factor = factor.into();
        self.map(|_, _, value| if factor == c64::ZERO { factor } else { factor * value })
    }

    pub fn op(&self, op: Op) -> Self {
        match op {
            Op::N => self.clone(),
            Op::T => Self::from_fn(self.cols, self.rows, |i, j| self[(j, i)]),
            Op::C => Self::from_fn(self.cols, self.rows, |i, j| self[(j, i)].conj()),
        }
    }

    /// One triangle of this matrix, and the rest from `other`.
    pub fn over(&self, triangle: Triangle, other: &Self) -> Self {
        self.map(|i, j, value| if within(triangle, i, j) { value } else { other[(i, j)] })
    }

    /// One triangle, with NaN in the rest.
    pub fn only(&self, triangle: Triangle) -> Self {
        self.over(triangle, &self.map(|_, _, _| NAN))
    }

    /// The triangular matrix that this one stands for.
    pub fn triangular(&self, triangle: Triangle, diagonal: Diagonal) -> Self {
        let is_unit = |i, j| i == j && diagonal == Diagonal::Unit;
        self.over(triangle, &self.times(0.0)).map(|i, j, value| if is_unit(i, j) { c64::ONE } else { value })
    }

    /// The symmetric (`Op::T`) or Hermitian (`Op::C`) matrix that one triangle stands for.
    pub fn mirrored(&self, triangle: Triangle, op: Op) -> Self {
        self.over(triangle, &self.op(op)).map(|i, j, value| if i == j && op == Op::C { value.re.into() } else { value })
    }

    /// The largest magnitude, or NaN if there is one.
    pub fn largest(&self) -> f64 {
        // A NaN may have either sign, and a negative one sorts first.
        self.values.iter().map(|value| value.norm().abs()).max_by(f64::total_cmp).unwrap_or(0.0)
    }

    /// Holds each element to another matrix's. NaN matches only NaN.
    #[track_caller]
    pub fn assert_near(&self, expected: &Self, allowed: f64) {
        assert_eq!((self.rows, self.cols), (expected.rows, expected.cols));
        for (index, (found, expected)) in self.values.iter().zip(&expected.values).enumerate() {
            let agree =
                found == expected || (found - expected).norm() <= allowed || (found.is_nan() && expected.is_nan());
            let (i, j) = (index % self.rows, index / self.rows);
            assert!(agree, "[{i}, {j}] of {}x{} is {found:e}, not {expected:e} ± {allowed:e}", self.rows, self.cols);
        }
    }
}

impl Index<(usize, usize)> for Dense {
    type Output = c64;

    fn index(&self, (i, j): (usize, usize)) -> &c64 {
        &self.values[i + j * self.rows]
    }
}

impl Add for Dense {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.map(|i, j, value| value + other[(i, j)])
    }
}

impl Sub for Dense {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other.times(-1.0)
    }
}

impl Mul for &Dense {
    type Output = Dense;

    fn mul(self, other: Self) -> Dense {
        assert_eq!(self.cols, other.rows);
        let (rows, depth) = (self.op(Op::T), self.cols);
        Dense::from_fn(self.rows, other.cols, |i, j| {
            rows.values[i * depth..][..depth].iter().zip(&other.values[j * depth..]).map(|(x, y)| x * y).sum::<c64>()
        })
    }
}
