//! The eigenpairs of a real tridiagonal matrix, by divide and conquer.
//!
//! T is two halves and a matrix of rank one, so in the halves' eigenvectors it is D + ρ z zᵀ. The
//! vectors of that come from the z for which the computed roots are exact, so they are orthogonal.

use faer::MatMut;
use faer::dyn_stack::{MemStack, StackReq};
use faer::linalg::{temp_mat_scratch, temp_mat_uninit};
use faer::mat::AsMatMut;
use faer::reborrow::{Reborrow, ReborrowMut};

use super::column;
use super::secular::Root;
use crate::backend::cpu::Threads;
use crate::backend::cpu::dense::Standard;
use crate::backend::cpu::gemm::product;
use crate::backend::cpu::simd::vectorised;
use crate::{Op, Result};

/// Up to this order, QR steps are faster.
const LEAF: usize = 24;

/// Which rows of a vector may be other than zero. Products skip the rest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rows {
    Upper,
    All,
    Lower,
    /// It is an eigenvector of the whole already.
    Deflated,
}

/// An eigenpair of one half, and its element of z.
#[derive(Clone, Copy)]
struct Pole {
    value: f64,
    z: f64,
    column: usize,
    rows: Rows,
    /// Its place among those that are not deflated, in ascending order.
    rank: usize,
}

pub(super) struct Divider<'a> {
    threads: &'a Threads,
    epsilon: f64,
    /// A change to T that is no more than rounding.
    tolerance: f64,
}

pub(super) fn scratch<R: Standard>(order: usize) -> StackReq {
    let lists = [StackReq::new::<Pole>(order), StackReq::new::<Root>(order), StackReq::new::<f64>(4 * order)];
    let merging = StackReq::all_of(&lists).and(temp_mat_scratch::<R>(order, 2 * order));
    merging.or(StackReq::new::<R>(LEAF).and((R::routines().tridiagonal_scratch)(LEAF, true)))
}

fn wide<R: Standard>(value: R) -> f64 {
    value.to_c64().re
}

fn narrow<R: Standard>(value: f64) -> R {
    R::from_c64(value.into())
}

impl<'a> Divider<'a> {
    pub(super) fn new<R: Standard>(threads: &'a Threads, bands: [&[R]; 2]) -> Self {
        let epsilon = if size_of::<R>() == 8 { f64::EPSILON } else { f32::EPSILON.into() } / 2.0;
        let largest = bands.iter().copied().flatten().fold(0.0, |largest, &value| wide(value).abs().max(largest));
        Self { threads, epsilon, tolerance: 4.0 * epsilon * largest }
    }

    /// The eigenvalues replace the diagonal, in no order, and the vectors replace the zeros in `q`.
    /// Returns whether they converged.
    pub(super) fn solve<R: Standard<Real = R>>(
        &self,
        diagonal: &mut [R],
        below: &[R],
        mut q: MatMut<'_, R>,
        stack: &mut MemStack,
    ) -> Result<bool> {
        let (order, half) = (diagonal.len(), diagonal.len() / 2);
        // faer divides a leaf by its largest element. Links are zero or far from subnormal, so only
        // a diagonal leaf could overflow that.
        if below[..order - 1].iter().all(|&link| wide(link) == 0.0) {
            q.diagonal_mut().fill(narrow(1.0));
            return Ok(true);
        }
        if order <= LEAF {
            let (given, stack) = stack.make_with(order, |index| diagonal[index]);
            return Ok((R::routines().tridiagonal)([&given, below], diagonal, Some(q), stack) == 0);
        }
        let link = wide(below[half - 1]);
        diagonal[half - 1..=half].iter_mut().for_each(|value| *value = narrow(wide(*value) - link.abs()));
        let ((first, second), (upper, _, _, lower)) =
            (diagonal.split_at_mut(half), q.rb_mut().split_at_mut(half, half));
        if !self.solve(first, &below[..half], upper, stack)? || !self.solve(second, &below[half..], lower, stack)? {
            return Ok(false);
        }
        let (mut poles, stack) = stack.make_with(order, |column| {
            let (rows, row, sign) =
                if column < half { (Rows::Upper, half - 1, 1.0) } else { (Rows::Lower, half, link.signum()) };
            Pole {
                value: wide(diagonal[column]),
                z: sign * wide(q[(row, column)]) * 0.5f64.sqrt(),
                column,
                rows,
                rank: 0,
            }
        });
        self.deflate(&mut poles, 2.0 * link.abs(), q.rb_mut());
        self.merge(&mut poles, 2.0 * link.abs(), diagonal, q, stack)
    }

    /// Sets aside each pole whose z is negligible, or becomes so by a rotation with its neighbour.
    /// The others are left first, in ascending order.
    fn deflate<R: Standard>(&self, poles: &mut [Pole], rho: f64, mut q: MatMut<'_, R>) {
        poles.sort_unstable_by(|a, b| a.value.total_cmp(&b.value));
        let mut kept: usize = 0;
        for index in 0..poles.len() {
            if rho * poles[index].z.abs() <= self.tolerance {
                poles[index].rows = Rows::Deflated;
                continue;
            }
            if let Some(previous) = kept.checked_sub(1) {
                let (a, b) = (poles[previous], poles[index]);
                let z = (a.z * a.z + b.z * b.z).sqrt();
                let (cosine, sine, gap) = (b.z / z, a.z / z, b.value - a.value);
                if (gap * cosine * sine).abs() <= self.tolerance {
                    let ((x, y), (c, s)) =
                        (q.rb_mut().two_cols_mut(a.column, b.column), (narrow::<R>(cosine), narrow::<R>(sine)));
                    faer::zip!(x, y).for_each(|faer::unzip!(x, y)| (*x, *y) = (c * *x - s * *y, s * *x + c * *y));
                    let (shift, rows) = (gap * sine * sine, if a.rows == b.rows { a.rows } else { Rows::All });
                    poles[previous] = Pole { value: a.value + shift, rows: Rows::Deflated, ..a };
                    poles[index] = Pole { value: b.value - shift, z, rows, ..b };
                    kept = previous;
                }
            }
            poles[index].rank = kept;
            poles.swap(kept, index);
            kept += 1;
        }
    }

    fn merge<R: Standard>(
        &self,
        poles: &mut [Pole],
        rho: f64,
        values: &mut [R],
        mut q: MatMut<'_, R>,
        stack: &mut MemStack,
    ) -> Result<bool> {
        let (order, half) = (poles.len(), poles.len() / 2);
        let kept = poles.partition_point(|pole| pole.rows != Rows::Deflated);
        let (mut roots, stack) = stack.make_with(kept, |_| Root::default());
        let (mut lists, stack) = stack.make_with(4 * kept, |_| 1.0);
        let ((d, z), (weights, vector)) = {
            let (given, found) = lists.split_at_mut(2 * kept);
            (given.split_at_mut(kept), found.split_at_mut(kept))
        };
        (0..kept).for_each(|index| (d[index], z[index]) = (poles[index].value, poles[index].z));
        for (index, slot) in roots.iter_mut().enumerate() {
            let Some(root) = Root::find(d, z, rho, index, self.epsilon) else { return Ok(false) };
            // ρ zⱼ² = −Π (dⱼ − λᵢ) / Π (dⱼ − dᵢ), without the divisor that is zero.
            let pole = d[index];
            vectorised(
                weights,
                #[inline(always)]
                |weights| {
                    for (weight, &d) in weights.iter_mut().zip(&*d) {
                        *weight *= root.below(d) / if d == pole { -1.0 } else { d - pole };
                    }
                },
            );
            *slot = root;
        }

        poles.sort_unstable_by_key(|pole| (pole.rows, pole.column));
        for (index, pole) in poles[..kept].iter().enumerate() {
            (d[index], z[index]) = (pole.value, weights[pole.rank].abs().sqrt().copysign(pole.z));
        }
        // SAFETY: what is read of these is written first.
        let (mut both, _) = unsafe { temp_mat_uninit::<R, _, _>(order, order + kept, stack) };
        let (mut old, rotation) = both.as_mat_mut().split_at_col_mut(order);
        let mut rotation = rotation.subrows_mut(0, kept);
        for (index, root) in roots.iter().enumerate() {
            vectorised(
                vector,
                #[inline(always)]
                |vector| {
                    vector
                        .iter_mut()
                        .zip(d.iter().zip(&*z))
                        .for_each(|(element, (&d, z))| *element = z / root.below(d));
                },
            );
            let scale = faer::ColRef::from_slice(vector).squared_norm_l2().sqrt().recip();
            column(rotation.rb_mut(), index).iter_mut().zip(&*vector).for_each(|(to, from)| *to = narrow(from * scale));
        }
        for (index, pole) in poles.iter().enumerate() {
            column(old.rb_mut(), index).copy_from_slice(column(q.rb_mut(), pole.column));
            values[index] = narrow(roots.get(index).map_or(pole.value, |root| root.value()));
        }
        let first = |rows| poles.partition_point(|pole| pole.rows < rows);
        for (top, height, used) in [(0, half, 0..first(Rows::Lower)), (half, order - half, first(Rows::All)..kept)] {
            let (old, rotation) = (
                old.rb().submatrix(top, used.start, height, used.len()),
                rotation.rb().subrows(used.start, used.len()),
            );
            product(
                self.threads,
                None,
                1.0,
                [(old, Op::N), (rotation, Op::N)],
                0.0,
                q.rb_mut().submatrix_mut(top, 0, height, kept),
            )?;
        }
        q.subcols_mut(kept, order - kept).copy_from(old.rb().subcols(kept, order - kept));
        Ok(true)
    }
}
