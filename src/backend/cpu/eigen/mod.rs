//! The Hermitian eigensolver for large orders, and where faer's stalls. Blocked reflections make
//! A = Q T Qᴴ with T real and tridiagonal, T's pairs are found, and Q takes the wanted vectors back.
//!
//! Q = H₀ H₁ …, where Hⱼ = I − τⱼ vⱼ vⱼᴴ, and vⱼ replaces column j of A below the diagonal.

mod divide;
mod secular;

use devblas_lapack::with_stack;
use divide::Divider;
use faer::dyn_stack::{MemStack, StackReq};
use faer::linalg::{temp_mat_scratch, temp_mat_uninit, temp_mat_zeroed};
use faer::mat::AsMatMut;
use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{MatMut, MatRef};
use parking_lot::Mutex;

use super::dense::Standard;
use super::gemm::{add_hermitian_product, product};
use super::{Threads, triangular};
use crate::ops::arguments::Placement;
use crate::ops::triangular::{Action, Triangular};
use crate::{Diagonal, Element, Op, Result, Side, Triangle, c64};

/// Below this order, faer's own reduction is as fast.
pub(super) const SMALLEST_ORDER: usize = 96;
/// The reflections that are applied together: to A, and to the vectors.
const PANEL: usize = 16;
const BLOCK: usize = 64;
/// The bytes of a triangle that pay for one more thread.
const THREAD_BYTES: usize = 256 << 10;

/// As [`devblas_lapack::Routines::eigen`]: A's lower triangle is finite, with a norm near 1.
pub(super) fn pairs<T: Standard<Real: Standard<Real = T::Real>>>(
    threads: &Threads,
    mut a: MatMut<'_, T>,
    store: &dyn Fn(usize, T::Real),
    wanted: usize,
) -> Result<usize> {
    let (order, routines) = (a.nrows(), T::routines());
    let columns = if wanted > 0 { order } else { 0 };
    let lists = [StackReq::new::<T>(order), StackReq::new::<T::Real>(3 * order), StackReq::new::<usize>(order)];
    let stages = [
        temp_mat_scratch::<T>(order, 4 * PANEL).and(StackReq::new::<T>(2 * PANEL + (1 + threads.count()) * order)),
        if wanted > 0 { divide::scratch::<T::Real>(order) } else { (routines.tridiagonal_scratch)(order, false) },
        temp_mat_scratch::<T>(order, wanted + BLOCK).and(temp_mat_scratch::<T>(BLOCK, wanted.max(BLOCK))),
    ];
    let needed = StackReq::all_of(&lists).and(temp_mat_scratch::<T::Real>(order, columns));
    with_stack(needed.and(StackReq::any_of(&stages)), |stack| {
        let (mut scales, stack) = stack.make_with(order - 1, |_| T::zeroed());
        let (mut reals, stack) = stack.make_with(3 * order, |_| T::real_part_impl(&T::zeroed()));
        let (mut ascending, stack) = stack.make_with(order, |index| index);
        let (bands, values) = reals.split_at_mut(2 * order);
        let (diagonal, below) = bands.split_at_mut(order);
        reduce(threads, a.rb_mut(), [diagonal, below], &mut scales, stack)?;
        if wanted == 0 {
            let info = (routines.tridiagonal)([diagonal, below], values, None, stack);
            values.iter().enumerate().for_each(|(row, &value)| store(row, value));
            return Ok(info);
        }
        let (mut found, stack) = temp_mat_zeroed::<T::Real, _, _>(order, order, stack);
        if !Divider::new(threads, [diagonal, below]).solve(diagonal, below, found.as_mat_mut(), stack)? {
            return Ok(1);
        }
        ascending.sort_unstable_by(|&i, &j| diagonal[i].to_c64().re.total_cmp(&diagonal[j].to_c64().re));
        ascending.iter().enumerate().for_each(|(row, &index)| store(row, diagonal[index]));
        take_back(threads, a, &scales, (found.as_mat_mut().rb(), &ascending[..wanted]), stack).map(|()| 0)
    })?
}

fn column<T>(matrix: MatMut<'_, T>, index: usize) -> &mut [T] {
    matrix.col_mut(index).try_as_col_major_mut().map_or(&mut [], |column| column.as_slice_mut())
}

fn as_matrix<T>(vector: &[T]) -> MatRef<'_, T> {
    MatRef::from_column_major_slice(vector, vector.len(), 1)
}

fn as_matrix_mut<T>(vector: &mut [T]) -> MatMut<'_, T> {
    MatMut::from_column_major_slice_mut(vector, vector.len(), 1)
}

/// xᴴ y
fn dot<T: Standard>(threads: &Threads, x: &[T], y: &[T]) -> Result<c64> {
    let mut sum = [T::zeroed()];
    product(threads, None, 1.0, [(as_matrix(x), Op::C), (as_matrix(y), Op::N)], 0.0, as_matrix_mut(&mut sum))?;
    Ok(sum[0].to_c64())
}

/// Replaces x with v, and gives the real β and the τ for which Hᴴ x = (β, 0, …).
fn reflect<T: Standard>(threads: &Threads, x: &mut [T]) -> Result<(f64, c64)> {
    let (head, square) = (x[0].to_c64(), dot(threads, x, x)?.re);
    // Squares that underflow would spoil the norm, and such an x is nothing beside A.
    let (beta, scale, factor) = if square < if size_of::<T::Real>() == 8 { 1e-280 } else { 1e-28 } {
        (0.0, c64::from(2.0), c64::ZERO)
    } else {
        let beta = -square.sqrt().copysign(head.re);
        (beta, (beta - head) / beta, (head - beta).inv())
    };
    let factor = T::from_c64(factor);
    x.iter_mut().for_each(|element| *element *= factor);
    x[0] = T::from_c64(c64::ONE);
    Ok((beta, scale))
}

/// Gives T's diagonal and the one below it, and each τ. Hᴴ A H = A − v wᴴ − w vᴴ, and a panel's
/// updates are put off and made together, as A − P Rᴴ with P = (v, w, …) and R = (w, v, …).
fn reduce<T: Standard>(
    threads: &Threads,
    mut a: MatMut<'_, T>,
    [diagonal, below]: [&mut [T::Real]; 2],
    scales: &mut [T],
    stack: &mut MemStack,
) -> Result<()> {
    let order = a.nrows();
    // SAFETY: only the rows and columns that a panel has written are read.
    let (mut updates, stack) = unsafe { temp_mat_uninit::<T, _, _>(order, 4 * PANEL, stack) };
    let (mut p, mut r) = updates.as_mat_mut().split_at_col_mut(2 * PANEL);
    let (mut vectors, _) = stack.make_with(2 * PANEL + (1 + threads.count()) * order, |_| T::zeroed());
    let (weights, vectors) = vectors.split_at_mut(2 * PANEL);
    let (v, sums) = vectors.split_at_mut(order);
    let mut pending = 0;
    for j in 0..order {
        let length = order - j;
        // A full panel updates all the rest, and otherwise only the next column is needed.
        let (triangle, width) = if pending == 2 * PANEL { (Some(Triangle::Lower), length) } else { (None, 1) };
        let factors =
            [(p.rb().submatrix(j, 0, length, pending), Op::N), (r.rb().submatrix(j, 0, width, pending), Op::C)];
        product(threads, triangle, -1.0, factors, 1.0, a.rb_mut().submatrix_mut(j, j, length, width))?;
        pending %= 2 * PANEL;
        diagonal[j] = T::real_part_impl(&a[(j, j)]);
        if length == 1 {
            break;
        }

        let (next, length) = (j + 1, length - 1);
        let (beta, scale) = reflect(threads, &mut column(a.rb_mut(), j)[next..])?;
        (below[j], scales[j]) = (T::real_part_impl(&T::from_c64(beta.into())), T::from_c64(scale));
        let (v, weights) = (&mut v[..length], &mut weights[..pending]);
        v.copy_from_slice(&column(a.rb_mut(), j)[next..]);

        // y = (A − P Rᴴ) v, and w = τ y − ½ |τ|² (vᴴ y) v.
        let y = hermitian_product(threads, a.rb().submatrix(next, next, length, length), v, sums)?;
        let [earlier_p, earlier_r] = [p.rb(), r.rb()].map(|matrix| matrix.submatrix(next, 0, length, pending));
        product(threads, None, 1.0, [(earlier_r, Op::C), (as_matrix(v), Op::N)], 0.0, as_matrix_mut(weights))?;
        product(threads, None, -1.0, [(earlier_p, Op::N), (as_matrix(weights), Op::N)], 1.0, as_matrix_mut(y))?;
        let (scale, shift) =
            (T::from_c64(scale), T::from_c64((-0.5 * scale.norm_sqr() * dot(threads, v, y)?.re).into()));
        y.iter_mut().zip(&*v).for_each(|(y, &v)| *y = *y * scale + v.times(shift));
        for (offset, [first, second]) in [[&*v, &*y], [&*y, &*v]].into_iter().enumerate() {
            column(p.rb_mut(), pending + offset)[next..].copy_from_slice(first);
            column(r.rb_mut(), pending + offset)[next..].copy_from_slice(second);
        }
        pending += 2;
    }
    Ok(())
}

/// A x, at the start of `sums`. Each thread takes an equal area of the triangle, and its own sum there.
fn hermitian_product<'a, T: Standard>(
    threads: &Threads,
    a: MatRef<'_, T>,
    x: &[T],
    sums: &'a mut [T],
) -> Result<&'a mut [T]> {
    let order = x.len();
    let parts = (order * order / 2 * size_of::<T>() / THREAD_BYTES).clamp(1, threads.count());
    let boundary = |part: usize| {
        let rest = order as f64 * (1.0 - part as f64 / parts as f64).sqrt();
        (order - rest as usize).next_multiple_of(8).min(order)
    };
    let (waiting, outcome) = (Mutex::new(sums.chunks_mut(order).enumerate()), Mutex::new(Ok(())));
    let task = |_| {
        let Some((part, sum)) = waiting.lock().next() else { return };
        sum.fill(T::zeroed());
        if let Err(error) = add_hermitian_product(a, boundary(part)..boundary(part + 1), x, sum) {
            *outcome.lock() = Err(error);
        }
    };
    threads.for_each(parts, &task)?;
    let (total, others) = sums[..parts * order].split_at_mut(order);
    for (part, other) in others.chunks(order).enumerate() {
        total.iter_mut().zip(other).skip(boundary(part + 1)).for_each(|(total, &term)| *total += term);
    }
    outcome.into_inner().map(|()| total)
}

/// Puts Q Z in A's first columns, where Z is the chosen ones of those found. A block of reflections is
/// I − V S⁻¹ Vᴴ, where S is the upper triangle of VᴴV with each 1/τ on its diagonal.
fn take_back<T: Standard>(
    threads: &Threads,
    mut a: MatMut<'_, T>,
    scales: &[T],
    (found, chosen): (MatRef<'_, T::Real>, &[usize]),
    stack: &mut MemStack,
) -> Result<()> {
    let (order, wanted) = (found.nrows(), chosen.len());
    // SAFETY: each part of these is written before it is read.
    let (mut tall, stack) = unsafe { temp_mat_uninit::<T, _, _>(order, wanted + BLOCK, stack) };
    // SAFETY: as above.
    let (mut wide, _) = unsafe { temp_mat_uninit::<T, _, _>(BLOCK, wanted.max(BLOCK), stack) };
    let ((mut z, mut divided), mut wide) = (tall.as_mat_mut().split_at_col_mut(wanted), wide.as_mat_mut());
    for (z, &index) in z.rb_mut().col_iter_mut().zip(chosen) {
        faer::zip!(z, found.col(index)).for_each(|faer::unzip!(z, found)| *z = T::from_real_impl(found));
    }

    for first in (0..order - 1).step_by(BLOCK).rev() {
        // Starting a row early keeps Z's columns on cache lines.
        let (length, width) = (order - first, BLOCK.min(order - 1 - first));
        let mut v = a.rb_mut().submatrix_mut(first, first, length, width);
        (0..width).for_each(|j| column(v.rb_mut(), j)[..=j].fill(T::zeroed()));
        let (v, mut s) = (v.rb(), wide.rb_mut().submatrix_mut(0, 0, width, width));
        product(threads, Some(Triangle::Upper), 1.0, [(v, Op::C), (v, Op::N)], 0.0, s.rb_mut())?;
        (0..width).for_each(|j| s[(j, j)] = T::from_c64(scales[first + j].to_c64().inv()));
        let mut divided = divided.rb_mut().submatrix_mut(0, 0, length, width);
        divided.copy_from(v);
        divide_by(threads, divided.rb_mut(), s.rb())?;

        let (z, mut weights) =
            (z.rb_mut().subrows_mut(first, length), wide.rb_mut().submatrix_mut(0, 0, width, wanted));
        product(threads, None, 1.0, [(v, Op::C), (z.rb(), Op::N)], 0.0, weights.rb_mut())?;
        product(threads, None, -1.0, [(divided.rb(), Op::N), (weights.rb(), Op::N)], 1.0, z)?;
    }
    a.subcols_mut(0, wanted).copy_from(z);
    Ok(())
}

/// B ← B S⁻¹ for upper triangular S.
fn divide_by<T: Standard>(threads: &Threads, b: MatMut<'_, T>, s: MatRef<'_, T>) -> Result<()> {
    let place = |address, step: isize| Placement { address, leading_dimension: step as usize, stride: 0 };
    let in_place = place(b.as_ptr_mut().expose_provenance(), b.col_stride());
    let solve = Triangular {
        data_type: T::DATA_TYPE,
        sizes: [b.nrows(), b.ncols(), 1],
        action: Action { solves: true, side: Side::Right, triangle: Triangle::Upper, diagonal: Diagonal::NonUnit },
        orientation: Default::default(),
        alpha: c64::ONE,
        a: place(s.as_ptr().expose_provenance(), s.col_stride()),
        b: in_place,
        source: in_place,
    };
    // SAFETY: both matrices are borrowed and column-major, and S is as wide as B.
    unsafe { triangular::run(threads, &solve) }
}
