//! C ← f (α A + β C), in tiles that a transpose can read from the cache.

use std::mem::MaybeUninit;
use std::ops::Range;

use super::dense::{Standard, for_type, share};
use super::gemm::transpose;
use super::simd::{prefetch_range, vectorised};
use super::{Threads, pointer};
use crate::ops::geam::{Geam, Source};
use crate::{Result, Triangle, c64};

/// The columns of a tile, which a task takes from top to bottom.
const TILE: usize = 32;
/// The rows of a tile.
const HEIGHT: usize = 64;
/// The elements after each column of a transposed tile, which keep a row out of one set of the cache.
const PADDING: usize = 8;

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run).
pub(super) unsafe fn run(threads: &Threads, geam: &Geam) -> Result<()> {
    let ([rows, cols, batch], strip) = (geam.sizes, for_type!(geam.data_type, strip));
    // A tile keeps its area in a matrix with few rows or few columns.
    let width = TILE * ((HEIGHT + PADDING) / (rows + PADDING)).max(1);
    let strips = cols.div_ceil(width);
    // Moving a byte takes about as long as two multiply-adds.
    share(threads, strips * batch, (2 * rows * cols.min(width) * geam.data_type.size()) as f64, &|task, _| {
        let first = task % strips * width;
        // SAFETY: the caller's contract, and each strip is visited once.
        unsafe { strip(geam, task / strips, first..cols.min(first + width)) }
    })
}

/// The rows of column `col` that lie in a triangle, with or without the diagonal.
pub(super) fn rows_in(triangle: Triangle, with_diagonal: bool, col: usize, rows: Range<usize>) -> Range<usize> {
    match triangle {
        Triangle::Lower => rows.start.max(col + usize::from(!with_diagonal)).min(rows.end)..rows.end,
        Triangle::Upper => rows.start..rows.end.min(col + usize::from(with_diagonal)).max(rows.start),
    }
}

/// # Safety
/// The descriptor's memory is valid for `T`, and nothing else touches these columns of C.
unsafe fn strip<T: Standard>(geam: &Geam, member: usize, cols: Range<usize>) -> Result<()> {
    let (form, rows) = (geam.form, geam.sizes[0]);
    // SAFETY: there is a factor for each member.
    let factor = form.factors.map_or(1.0, |factors| unsafe { *pointer::<f64>(factors).add(member) });
    let (alpha, beta) =
        (T::from_c64(form.alpha * factor), (form.beta != c64::ZERO).then(|| T::from_c64(form.beta * factor)));
    let height = match form.source {
        Source::General(orientation) if !orientation.transposed => rows,
        Source::Ones => rows,
        _ => (HEIGHT * (TILE / cols.len()).max(1)).min(rows),
    };
    let (first, step) = (geam.a.member(member, T::DATA_TYPE), geam.a.leading_dimension);
    let place = move |i: usize, j: usize| pointer::<T>(first).wrapping_add(i).wrapping_add(j.wrapping_mul(step));
    // SAFETY: callers stay within A, and only a source other than `Ones` has any.
    let a = move |i: usize, j: usize| unsafe { *place(i, j) };
    let conjugated = move |value: T, conjugate: bool| if conjugate { T::conj_impl(&value) } else { value };
    let (size, column_of_c) = (size_of::<T>(), |j: usize| {
        pointer::<T>(geam.c.member(member, T::DATA_TYPE)).wrapping_add(j * geam.c.leading_dimension)
    });
    let is_large = rows * geam.sizes[1] * size > 4 << 20;
    // A transpose reads whole lines of A into this tile.
    let mut aside = [[MaybeUninit::<T>::uninit(); HEIGHT + PADDING]; TILE];
    for top in (0..rows).step_by(height) {
        let tile = top..rows.min(top + height);
        // Where all of C's tile is overwritten, the transpose goes straight there.
        let is_in_place = beta.is_none() && form.triangle.is_none();
        let conjugates = match form.source {
            Source::General(orientation) if orientation.transposed => Some(orientation.conjugated),
            Source::Mirrored(mirror) => {
                let is_mirrored = |j| rows_in(mirror.stored, true, j, tile.clone()).is_empty();
                (is_mirrored(cols.start) && is_mirrored(cols.end - 1)).then_some(mirror.hermitian)
            }
            _ => None,
        };
        let (turned, turned_step) = match is_in_place {
            true => (column_of_c(cols.start).wrapping_add(top), geam.c.leading_dimension),
            false => (aside.as_mut_ptr().cast(), height + PADDING),
        };
        if let Some(conjugates) = conjugates {
            for i in tile.clone().filter(|_| is_large) {
                let later = if i + height < rows { place(cols.start, i + height) } else { place(cols.end, i - top) };
                prefetch_range(later.addr(), cols.len() * size);
            }
            let [from, to] = [(place(cols.start, top), step), (turned, turned_step)]
                .map(|(start, step)| (start.expose_provenance(), step * size));
            // SAFETY: A has the tile's transpose, and there is room for the tile.
            unsafe { transpose(T::DATA_TYPE, [tile.len(), cols.len()], conjugates, from, to) }?;
            if is_in_place && alpha == T::one_impl() {
                continue;
            }
        }
        vectorised(
            &mut (),
            #[inline(always)]
            |()| {
                if conjugates.is_some() && is_in_place && tile.len() == turned_step {
                    // SAFETY: the tile has no gaps, so it is as one column.
                    return unsafe {
                        Column { start: turned, alpha, beta }
                            .update(0..tile.len() * cols.len(), move |i| *turned.add(i))
                    };
                }
                for j in cols.clone() {
                    let part = form.triangle.map_or(tile.clone(), |triangle| rows_in(triangle, true, j, tile.clone()));
                    let column = Column { start: column_of_c(j), alpha, beta };
                    // SAFETY: each range is part of this column of C, and a transpose has filled its tile.
                    unsafe {
                        match form.source {
                            // The compiler must see that the source is the column itself.
                            _ if conjugates.is_some() && is_in_place => column.update(part, |i| *column.start.add(i)),
                            _ if conjugates.is_some() => {
                                let own = turned.add((j - cols.start) * turned_step);
                                column.update(part, move |i| *own.add(i - top));
                            }
                            Source::Ones => column.update(part, |_| T::one_impl()),
                            Source::General(orientation) => {
                                column.update(part, move |i| conjugated(a(i, j), orientation.conjugated))
                            }
                            Source::Mirrored(mirror) => {
                                column.update(rows_in(mirror.stored, false, j, part.clone()), move |i| a(i, j));
                                let other = rows_in(mirror.stored.transposed_if(true), false, j, part.clone());
                                column.update(other, move |i| conjugated(a(j, i), mirror.hermitian));
                                let diagonal = part.start.max(j)..part.end.min(j + 1);
                                column
                                    .update(diagonal, |i| if mirror.hermitian { a(i, i).real_part() } else { a(i, i) });
                            }
                        }
                    }
                }
            },
        );
    }
    Ok(())
}

struct Column<T> {
    start: *mut T,
    alpha: T,
    beta: Option<T>,
}

impl<T: Standard> Column<T> {
    /// # Safety
    /// The rows are within the column, and nothing else touches them.
    #[inline(always)]
    unsafe fn update(&self, rows: Range<usize>, source: impl Fn(usize) -> T) {
        let Self { start, alpha, beta } = *self;
        // SAFETY: the caller's contract.
        unsafe {
            match beta {
                None if alpha == T::one_impl() => rows.for_each(|i| start.add(i).write(source(i))),
                None => rows.for_each(|i| start.add(i).write(source(i).times(alpha))),
                Some(beta) => rows.for_each(|i| *start.add(i) = source(i).times(alpha) + (*start.add(i)).times(beta)),
            }
        }
    }
}
