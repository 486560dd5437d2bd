//! The handle that the filter and the subspace steps are called on, and what they share.

use std::cell::RefCell;
use std::hash::Hash;
use std::ops::Range;

use super::ranks::{Next, Team};
use super::storage::{bytes_of, elements, in_precision};
use super::{Forcing, Operator, Ranks, Step};
use crate::error::{error, require};
use crate::memory::Operand;
use crate::ops::indexed::check_block;
use crate::ops::workspace::Temporary;
use crate::{Blas, Buffer, Compute, DataType, Error, Layout, Points, Result, Stream, View, ViewMut};

/// The most elements in one sum over ranks.
const SUM_ELEMENTS: usize = 1 << 22;

/// The Chebyshev filter, the subspace steps and the eigensolver, on blocks of vectors in one layout.
///
/// It keeps its scratch from call to call: about one and a half panels of vectors, or three for the
/// residual filter in full precision, or eight for an emulated subspace step. With ranks, every method is collective.
pub struct Solver<'a> {
    pub(super) blas: Blas,
    pub(super) points: Points,
    pub(super) team: Team<'a>,
    pub(super) metric: Option<&'a dyn Operator>,
    pub(super) panel: usize,
    /// Calls nest, so these come and go as on a stack.
    idle: RefCell<Vec<Buffer<u8>>>,
}

/// Memory that a solver has lent. Its work is tracked, so an operator may be given views of it.
pub(super) struct Scratch<'a> {
    buffer: Option<Buffer<u8>>,
    home: &'a RefCell<Vec<Buffer<u8>>>,
}

impl Scratch<'_> {
    /// A matrix with no gaps, at an offset in elements.
    pub(super) fn matrix(
        &self,
        data_type: DataType,
        offset: usize,
        (rows, cols): (usize, usize),
    ) -> Result<Operand<'_>> {
        let buffer = self.buffer.as_ref().ok_or_else(|| error!(OutOfMemory, "the scratch is gone"))?;
        elements(buffer, data_type).place(offset, Layout::new(rows, cols))
    }
}

impl Drop for Scratch<'_> {
    fn drop(&mut self) {
        self.home.borrow_mut().extend(self.buffer.take());
    }
}

impl<'a> Solver<'a> {
    /// A solver on one rank, for blocks with this layout.
    pub fn new(stream: &Stream, points: Points) -> Self {
        let (team, idle) = Default::default();
        Self { blas: Blas::new(stream), points, team, metric: None, panel: 256, idle }
    }

    /// The points are split over these ranks. A rank may have none.
    #[must_use]
    pub fn with_ranks(self, ranks: &'a dyn Ranks) -> Self {
        Self { team: Team::new(ranks), ..self }
    }

    /// The problem is H x = λ S x, and inner products are xᴴ S y.
    ///
    /// The filter takes the identity for S⁻¹, so first scale H and S by the lumped mass to bring S near it.
    #[must_use]
    pub fn with_metric(self, metric: &'a dyn Operator) -> Self {
        Self { metric: Some(metric), ..self }
    }

    /// The most vectors that an operator is given at once, which bounds the scratch. The default is 256.
    #[must_use]
    pub fn with_panel(self, vectors: usize) -> Self {
        Self { panel: vectors.max(1), ..self }
    }

    /// For a rank that cannot make a call which the others are making: ends theirs with this error.
    pub fn abandon(&self, error: Error) -> Error {
        self.team.end::<()>(Err(error.clone())).err().unwrap_or(error)
    }

    /// Runs the body of a public routine on X. Every rank must have the same `settings`, the same kind of solver, and
    /// the same type and number of vectors.
    pub(super) fn call<T>(
        &self,
        name: &str,
        x: &Operand<'_>,
        settings: impl Hash,
        body: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let (own, vectors) = ((self.points, self.panel, self.metric.is_some()), self.points.arrange(x.shape()).1);
        self.team.call(name, (own, x.data_type, vectors, settings), body)
    }

    /// Checks a block that may be written, and returns its numbers of points and vectors.
    pub(super) fn check_block(&self, x: &Operand<'_>) -> Result<(usize, usize)> {
        let (count, vectors) = self.points.arrange(x.shape());
        check_block("X", x, self.points, count)?;
        x.check_standard_type("X")?;
        x.check("X", self.blas.stream()).map(|()| (count, vectors))
    }

    /// Checks X and a small operand apart from it: a real column, or else a square matrix of X's type.
    pub(super) fn check_beside(
        &self,
        x: &Operand<'_>,
        name: &str,
        small: &Operand<'_>,
        is_column: bool,
    ) -> Result<usize> {
        let (vectors, members) = (self.check_block(x)?.1, small.layout.batch);
        require!(members == 1, "{name} has {members} batch members; it must be one matrix");
        small.check_shape(name, (vectors, if is_column { 1 } else { vectors }))?;
        small.check_type(name, if is_column { x.data_type.real() } else { x.data_type })?;
        small.check(name, self.blas.stream())?;
        x.check_apart_from("X", small, name).map(|()| vectors)
    }

    /// The handle and the type for the part of a step that `compute` applies to, on `data_type`.
    pub(super) fn reduced(&self, compute: Compute, data_type: DataType) -> Result<(Blas, DataType)> {
        match compute {
            Compute::Full | Compute::Emulated => Ok((self.blas.with_compute(compute), data_type)),
            Compute::F64 if data_type.real() == DataType::F64 => Ok((self.blas.clone(), data_type)),
            Compute::F32 | Compute::Tf32 => {
                Ok((self.blas.with_compute(compute), in_precision(data_type, DataType::F32)))
            }
            _ => Err(error!(
                Unsupported,
                "the compute type is {compute}; on {data_type} it must be full, f32 or tf32, or emulated"
            )),
        }
    }

    /// Even panels of the vectors, in multiples of 8 where they can be.
    pub(super) fn panels(&self, vectors: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        even_ranges(vectors, self.panel)
    }

    pub(super) fn scratch(&self, data_type: DataType, length: usize) -> Result<Scratch<'_>> {
        let bytes = bytes_of(data_type, length);
        let kept = self.idle.borrow_mut().pop().filter(|buffer| buffer.len() >= bytes);
        let buffer = kept.map_or_else(|| Buffer::zeros(self.blas.stream(), bytes), Ok)?;
        Ok(Scratch { buffer: Some(buffer), home: &self.idle })
    }

    /// Room for a matrix that no operator sees.
    pub(super) fn temporary(&self, data_type: DataType, shape: (usize, usize)) -> Result<Temporary<'_>> {
        Temporary::new(self.blas.stream(), data_type, shape, 1)
    }

    /// Y ← a H X + b X + c Y, plus the forcing term, once every rank is ready for it.
    pub(super) fn apply(
        &self,
        (operator, blas): (&dyn Operator, &Blas),
        [a, b, c]: [f64; 3],
        forcing: Option<[Operand<'_>; 2]>,
        [x, y]: [Operand<'_>; 2],
    ) -> Result<()> {
        self.team.meet(Next::Apply(self.points.arrange(x.shape()).1))?;
        let step = Step { points: self.points, a, b, c };
        match forcing.map(|[z, weights]| Forcing { z: z.view(), weights: weights.view() }) {
            Some(forcing) => operator.apply_forced(blas, step, forcing, x.view(), y.view_mut()),
            None => operator.apply(blas, step, x.view(), y.view_mut()),
        }
    }

    /// The real numbers of a small matrix, once the work queued so far is done.
    pub(super) fn download(&self, from: Operand<'_>) -> Result<Vec<f64>> {
        let wide = self.temporary(in_precision(from.data_type, DataType::F64), from.shape())?;
        let reals = reals_of(wide.operand());
        let mut host = vec![0.0; reals.layout.rows];
        self.blas.copy(from.view(), wide.operand().view_mut())?;
        self.blas.stream().copy(reals.view(), ViewMut::from_slice(&mut host, reals.layout)?.untyped())?;
        Ok(host)
    }

    pub(super) fn upload(&self, host: &[f64], to: Operand<'_>) -> Result<()> {
        let wide = self.temporary(in_precision(to.data_type, DataType::F64), to.shape())?;
        let reals = reals_of(wide.operand());
        self.blas.stream().copy(View::from_slice(host, reals.layout)?.untyped(), reals.view_mut())?;
        self.blas.copy(wide.operand().view(), to.view_mut())
    }

    /// Sums a small matrix over the ranks.
    pub(super) fn sum(&self, matrix: Operand<'_>) -> Result<()> {
        let (rows, cols) = matrix.shape();
        for columns in ranges(if self.team.is_alone() { 0 } else { cols }, SUM_ELEMENTS.div_ceil(rows.max(1))) {
            let part = matrix.block(.., columns)?;
            let mut host = self.download(part)?;
            self.team.sum(&mut host)?;
            self.upload(&host, part)?;
        }
        Ok(())
    }

    /// Runs `body` on the first rank alone, and gives its `results` to all. Ranks that each solved a small
    /// problem for themselves could round differently, and so choose different signs or branches.
    pub(super) fn on_first_rank(&self, results: &[Operand<'_>], body: impl FnOnce() -> Result<()>) -> Result<()> {
        match self.team.index() {
            0 => body()?,
            _ => results.iter().try_for_each(|result| self.blas.stream().memset(0, result.view_mut()))?,
        }
        results.iter().try_for_each(|&result| self.sum(result))
    }
}

impl std::fmt::Debug for Solver<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "a solver on {:?}, with points in {:?}", self.blas.stream(), self.points)
    }
}

/// A 64-bit matrix with no gaps, as one real column.
fn reals_of(matrix: Operand<'_>) -> Operand<'_> {
    let length = matrix.layout.span() << u32::from(matrix.data_type.is_complex());
    Operand { data_type: DataType::F64, layout: Layout::new(length, 1), ..matrix }
}

/// The compute type for work that must keep the data's own precision, in a step that was asked for in `compute`.
pub(super) fn unreduced(compute: Compute) -> Compute {
    if matches!(compute, Compute::F32 | Compute::Tf32) { Compute::Full } else { compute }
}

/// `0..length`, in even parts of at most `most`, which are multiples of 8 where they can be.
pub(super) fn even_ranges(length: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    ranges(length, length.div_ceil(length.div_ceil(most).max(1)).next_multiple_of(8).clamp(1, most))
}

/// `0..length`, in parts of `width`.
pub(super) fn ranges(length: usize, width: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(width).map(move |first| first..length.min(first.saturating_add(width)))
}
