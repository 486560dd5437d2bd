//! Hermitian eigenproblems, standard and generalised.

use smallvec::SmallVec;

use super::scaling::Scaling;
use super::{Member, OVERFLOWS, Task, require_finite};
use crate::error::{error, require, routine};
use crate::memory::{Operand, Orientation};
use crate::ops::geam::{Form, Source};
use crate::ops::symmetric::Mirror;
use crate::ops::workspace::Temporary;
use crate::{Blas, DataType, Diagonal, IndexMap, Layout, Op, Points, Result, Side, Triangle, View, ViewMut};

impl Blas {
    /// The lowest eigenpairs of each Hermitian member: A x = λ x.
    ///
    /// Only `triangle` is read. W is a real column for each member, and its length m says how many
    /// pairs are wanted. It gets the eigenvalues in ascending order, and orthonormal eigenvectors
    /// replace the first m columns of A. After an error, A and W are as they were.
    pub fn heevd<T, W>(&self, triangle: Triangle, a: ViewMut<'_, T>, w: ViewMut<'_, W>) -> Result<()> {
        routine("heevd", || self.eigenpairs(triangle, a.0, None, w.0, true))
    }

    /// The eigenvalues of [`Self::heevd`], without the vectors.
    pub fn heevd_values<T, W>(&self, triangle: Triangle, a: View<'_, T>, w: ViewMut<'_, W>) -> Result<()> {
        routine("heevd_values", || self.eigenpairs(triangle, a.0, None, w.0, false))
    }

    /// As [`Self::heevd`], for A x = λ B x with B positive definite. The vectors have Xᴴ B X = I.
    ///
    /// B is factored in place, as by [`Self::potrf`], even if no pair is wanted or the eigenvalues then overflow.
    pub fn hegvd<T, W>(
        &self,
        triangle: Triangle,
        a: ViewMut<'_, T>,
        b: ViewMut<'_, T>,
        w: ViewMut<'_, W>,
    ) -> Result<()> {
        routine("hegvd", || self.eigenpairs(triangle, a.0, Some(b.0), w.0, true))
    }

    /// The eigenvalues of [`Self::hegvd`], without the vectors.
    pub fn hegvd_values<T, W>(
        &self,
        triangle: Triangle,
        a: View<'_, T>,
        b: ViewMut<'_, T>,
        w: ViewMut<'_, W>,
    ) -> Result<()> {
        routine("hegvd_values", || self.eigenpairs(triangle, a.0, Some(b.0), w.0, false))
    }

    fn eigenpairs(
        &self,
        triangle: Triangle,
        a: Operand<'_>,
        b: Option<Operand<'_>>,
        w: Operand<'_>,
        vectors: bool,
    ) -> Result<()> {
        if !self.check_eigenproblem(&a, b.as_ref(), &w, vectors)? {
            return b.map_or(Ok(()), |b| self.cholesky("B", triangle, b));
        }
        let (wanted, lower) = (w.layout.rows, Some((Triangle::Lower, Diagonal::NonUnit)));
        let copy = Temporary::like(self.stream(), &a)?;
        let found = Temporary::new(self.stream(), w.data_type, (a.layout.rows, 1), a.layout.batch)?;
        let (work, values) = (copy.operand(), found.operand());
        // SAFETY: checked above, and `work` has A's shape.
        let mut surveys = unsafe {
            self.combine(Form::copy(Source::Mirrored(Mirror::hermitian(triangle))), a, work)?;
            self.check_finite("A", work, lower)?
        };
        if let Some(b) = b {
            // With B = L Lᴴ and y = Lᴴ x, the problem is L⁻¹ A L⁻ᴴ y = λ y.
            self.cholesky("B", triangle, b)?;
            self.divide_by_factor(Side::Left, triangle, b, Op::N, work)?;
            self.divide_by_factor(Side::Right, triangle, b, Op::C, work)?;
            // SAFETY: as above. Rounding leaves the diagonal not quite real.
            surveys = unsafe {
                self.make_diagonal_real(work)?;
                self.survey(work, lower)?
            };
            require_finite("A relative to B", &work, &surveys, OVERFLOWS)?;
        }

        // Solvers have absolute thresholds, and faer's gives wrong pairs when the norm is small.
        let scaling = Scaling::new(self.stream(), surveys.iter().map(|survey| survey.size(a.data_type)))?;
        // SAFETY: as above, and there is a factor and a column of values for each member.
        unsafe {
            self.overwrite(scaling.divide(), work)?;
            if let Some((index, _)) = self.solve(Task::Eigen { values: values.address, wanted, vectors }, work, None)? {
                return Err(error!(NoConvergence, "the eigenvalues of {} did not converge", Member("A", index, &a)));
            }
            self.sort_pairs(&found, wanted, vectors.then_some(work))?;
            self.combine(scaling.restore(Form::copy(Source::General(Orientation::default()))), values, w)?;
        }
        if vectors {
            let found = work.block(.., ..wanted)?;
            b.map_or(Ok(()), |b| self.divide_by_factor(Side::Left, triangle, b, Op::C, found))?;
            // SAFETY: as above.
            unsafe { self.assign(found, a.block(.., ..wanted)?)? };
        }
        Ok(())
    }

    /// Sorts each member's first `wanted` pairs. cuSOLVER's batched solver can leave close ones out of order.
    ///
    /// # Safety
    /// The solver has written those values, and those columns of `vectors`, which have no gaps.
    unsafe fn sort_pairs(&self, values: &Temporary<'_>, wanted: usize, vectors: Option<Operand<'_>>) -> Result<()> {
        let Operand { data_type, layout: Layout { rows: order, batch, .. }, .. } = values.operand();
        // SAFETY: the caller's contract. The CPU finds every value, and a GPU's copy writes every byte.
        let host: SmallVec<[f64; 256]> = unsafe {
            match data_type {
                DataType::F64 => values.workspace.read(0, order * batch)?,
                _ => values.workspace.read::<f32, 256>(0, order * batch)?.into_iter().map(f64::from).collect(),
            }
        };
        if host.chunks(order).all(|member| member[..wanted].is_sorted()) {
            return Ok(());
        }
        let mut places = Vec::from_iter(0..order * batch);
        places
            .chunks_mut(order)
            .for_each(|member| member[..wanted].sort_by(|&left, &right| host[left].total_cmp(&host[right])));
        let map = IndexMap::new(self.stream(), &places, places.len())?;
        [(values.operand(), 1)].into_iter().chain(vectors.map(|vectors| (vectors, order))).try_for_each(
            |(pairs, rows)| {
                let columns = Operand { layout: Layout::new(rows, order * batch), ..pairs };
                // SAFETY: these are the members' columns, side by side.
                let copy = unsafe { self.packed(columns)? };
                self.gather(Points::Columns, &map, 1.0, None, copy.operand().view(), columns.view_mut())
            },
        )
    }

    /// Returns whether any eigenvalue is wanted.
    fn check_eigenproblem(
        &self,
        a: &Operand<'_>,
        b: Option<&Operand<'_>>,
        w: &Operand<'_>,
        writes_a: bool,
    ) -> Result<bool> {
        let (order, (wanted, cols)) = (a.order("A")?, w.shape());
        a.check_standard_type("A")?;
        a.check_as_stored("A")?;
        w.check_type("W", a.data_type.real())?;
        require!(cols == 1 && wanted <= order, "W is {wanted}x{cols}; it must be one column of at most {order} rows");
        let (members, count) = (w.layout.batch, a.layout.batch);
        require!(members == count, "W has {members} batch members but A has {count}");
        let mut outputs = SmallVec::<[_; 3]>::from_slice(&[("W", w)]);
        if let Some(b) = b {
            b.check_type("B", a.data_type)?;
            b.check_shape("B", a.shape())?;
            outputs.push(("B", b));
        }
        if writes_a {
            outputs.push(("A", a));
            return self.check_operands(&outputs, &[], false);
        }
        self.check_operands(&outputs, &[("A", a)], true)
    }
}
