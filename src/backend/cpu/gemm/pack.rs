//! Copies that put a block of an operand in the order in which the kernels read it.

use std::marker::PhantomData;

use super::kernels::Kernels;
use super::simd::{Compiled, Real, Routine, Simd};
use super::tile::{Repeat, alternate, load_column, signs, store_column};

/// A copy to a column-major matrix. Its routine takes the source's address and the destination's.
pub(super) struct Lines {
    /// The first two steps are the source's and the destination's.
    pub repeat: Repeat,
    /// The leading dimensions, in bytes.
    from_step: usize,
    to_step: usize,
    /// The bytes in a column and in a row.
    column_bytes: usize,
    row_bytes: usize,
    columns: usize,
    /// Whether the destination's columns are whole vectors, whose rest may be filled with anything from the source.
    pub is_padded: bool,
    /// Whether a transpose conjugates, and for complex pairs whether B is conjugated too.
    pub conjugated: [bool; 2],
}

/// A copy and the routine for it.
pub(super) struct Copier {
    routine: Compiled<Lines>,
    pub lines: Lines,
}

impl Copier {
    /// # Safety
    /// The processor has the kernels, and the matrices are valid and apart.
    #[inline]
    pub(super) unsafe fn run(&mut self, from: usize, to: usize) {
        // SAFETY: the caller's contract.
        unsafe { (self.routine)(&mut self.lines, from, to, 0) }
    }
}

impl Kernels {
    /// For a source with steps down and across. If it is column-major too, a column fits the tallest tile.
    #[inline]
    pub(super) fn copier(&self, [rows, columns]: [usize; 2], [down, across]: [usize; 2], to_step: usize) -> Copier {
        let (routine, from_step) = match across == self.size {
            true => (self.transpose, down),
            false => (self.copies[self.vectors(rows) - 1], across),
        };
        let (column_bytes, row_bytes) = (rows * self.size, columns * self.size);
        let lines = Lines {
            repeat: Repeat::ONCE,
            from_step,
            to_step,
            column_bytes,
            row_bytes,
            columns,
            is_padded: false,
            conjugated: [false; 2],
        };
        Copier { routine, lines }
    }

    /// To a matrix of pairs, for [`super::pairs::Pairs`]. A complex source is column-major.
    #[inline]
    pub(super) fn pairer(&self, sizes @ [rows, _]: [usize; 2], steps: [usize; 2], conjugated: [bool; 2]) -> Copier {
        let Copier { lines, .. } = self.copier(sizes, steps, self.line(2 * rows));
        match steps[0] == self.size {
            true => Copier { routine: self.pair, lines: Lines { from_step: steps[1], conjugated, ..lines } },
            false => {
                Copier { routine: self.transpose_pairs, lines: Lines { column_bytes: 2 * rows * self.size, ..lines } }
            }
        }
    }

    /// Runs [`Self::copier`] once.
    ///
    /// # Safety
    /// As for [`Copier::run`].
    #[inline]
    pub(super) unsafe fn copy(&self, sizes: [usize; 2], (from, steps): (usize, [usize; 2]), to: (usize, usize)) {
        // SAFETY: the caller's contract.
        unsafe { self.copier(sizes, steps, to.1).run(from, to.0) }
    }
}

/// For a column-major source whose columns are `HEIGHT` vectors long.
pub(super) struct Straight<const HEIGHT: usize>;

impl<const HEIGHT: usize> Routine for Straight<HEIGHT> {
    type Setup = Lines;

    #[inline(always)]
    unsafe fn run<S: Simd>(lines: &mut Lines, from: usize, to: usize, _: usize) {
        let Lines { repeat, from_step, to_step, column_bytes, columns, is_padded, .. } = *lines;
        // SAFETY: the routine's contract.
        unsafe {
            let mask = S::partial(column_bytes - (HEIGHT - 1) * S::BYTES);
            for [from, to, _] in repeat.from([from, to, 0]) {
                for column in 0..columns {
                    let vectors = load_column::<S, HEIGHT>(from + column * from_step, mask);
                    store_column::<S, HEIGHT>(to + column * to_step, if is_padded { None } else { mask }, &vectors);
                }
            }
        }
    }
}

/// For a row-major source, a square at a time. A vector holds `LANES` elements. If a row ends within
/// an element, the rest of that is zero.
pub(super) struct Transposing<R, const LANES: usize>(PhantomData<R>);

impl<R: Real, const LANES: usize> Routine for Transposing<R, LANES> {
    type Setup = Lines;

    #[inline(always)]
    unsafe fn run<S: Simd>(lines: &mut Lines, from: usize, to: usize, _: usize) {
        let (whole, rest) = (lines.column_bytes / S::BYTES, lines.column_bytes % S::BYTES);
        for [from, to, _] in lines.repeat.from([from, to, 0]) {
            let at = |vector: usize| [from + vector * LANES * lines.from_step, to + vector * S::BYTES];
            // SAFETY: the routine's contract.
            unsafe {
                for vector in 0..whole {
                    Self::rows::<S>(lines, at(vector), LANES, None);
                }
                match rest / (S::BYTES / LANES) {
                    0 => {}
                    rows if lines.is_padded => Self::rows::<S>(lines, at(whole), rows, None),
                    rows => Self::rows::<S>(lines, at(whole), rows, Some(S::mask(rest))),
                }
            }
        }
    }
}

impl<R: Real, const LANES: usize> Transposing<R, LANES> {
    /// Takes up to `LANES` rows. Few columns need fewer shuffles, so a last square is compiled for several widths.
    #[inline(always)]
    unsafe fn rows<S: Simd>(lines: &Lines, [from, to]: [usize; 2], rows: usize, mask: Option<S::Mask>) {
        let (whole, rest) = (lines.row_bytes / S::BYTES, lines.row_bytes % S::BYTES);
        let at = |square: usize| [from + square * S::BYTES, to + square * LANES * lines.to_step];
        // SAFETY: the routine's contract. What is past either matrix is masked or skipped.
        unsafe {
            for square in 0..whole {
                Self::square::<S, LANES>(lines, at(square), [rows, LANES], [None, mask]);
            }
            if rest > 0 {
                let (sizes, masks) = ([rows, rest.div_ceil(S::BYTES / LANES)], [Some(S::mask(rest)), mask]);
                match sizes[1] {
                    1..=2 => Self::square::<S, 2>(lines, at(whole), sizes, masks),
                    3..=4 => Self::square::<S, 4>(lines, at(whole), sizes, masks),
                    5..=8 => Self::square::<S, 8>(lines, at(whole), sizes, masks),
                    _ => Self::square::<S, LANES>(lines, at(whole), sizes, masks),
                }
            }
        }
    }

    /// It has at most `MOST` columns. The masks are for loads and for stores.
    #[inline(always)]
    unsafe fn square<S: Simd, const MOST: usize>(
        lines: &Lines,
        [mut from, to]: [usize; 2],
        [rows, columns]: [usize; 2],
        masks: [Option<S::Mask>; 2],
    ) {
        // SAFETY: the contract of `rows`.
        unsafe {
            let mut square = [S::splat(0f32); LANES];
            for (row, vector) in square.iter_mut().enumerate() {
                if row == 0 || row < rows {
                    [*vector] = load_column::<S, 1>(from, masks[0]);
                    from = from.wrapping_add(lines.from_step);
                }
            }
            if lines.conjugated[0] {
                for vector in &mut square {
                    *vector = S::multiply::<R>(*vector, alternate::<S, R>(1.0, -1.0));
                }
            }
            // A perfect shuffle rotates the bits of an element's index by one place.
            for _ in 0..LANES.ilog2() {
                let old = square;
                for pair in 0..LANES / 2 {
                    [square[2 * pair], square[2 * pair + 1]] =
                        S::interleave(S::BYTES / LANES, old[pair], old[pair + LANES / 2]);
                }
            }
            for (index, column) in square.iter().enumerate().take(MOST) {
                if index < columns {
                    store_column::<S, 1>(to + index * lines.to_step, masks[1], &[*column]);
                }
            }
        }
    }
}

/// For a column-major source, to a matrix of pairs. Real columns are interleaved two by two. With signs
/// s and t for the conjugations, a complex a becomes the two rows (a′, −s t a″) and (s a″, t a′).
pub(super) struct Pairing<R, const PARTS: usize>(PhantomData<R>);

impl<R: Real, const PARTS: usize> Routine for Pairing<R, PARTS> {
    type Setup = Lines;

    #[inline(always)]
    unsafe fn run<S: Simd>(lines: &mut Lines, from: usize, to: usize, _: usize) {
        let Lines { repeat, from_step, to_step, column_bytes, columns, .. } = *lines;
        let (whole, rest) = (column_bytes / S::BYTES, column_bytes % S::BYTES);
        for [from, to, _] in repeat.from([from, to, 0]) {
            for pair in 0..(columns * PARTS).div_ceil(2) {
                let (from, to) = (from + pair * (2 / PARTS) * from_step, to + pair * to_step);
                let has_second = 2 * pair + 1 < columns;
                // SAFETY: the routine's contract. What is past either matrix is masked or skipped.
                unsafe {
                    for vector in 0..whole {
                        let pairs = Self::pairs::<S>(lines, from + vector * S::BYTES, has_second, None);
                        store_column::<S, 2>(to + 2 * vector * S::BYTES, None, &pairs);
                    }
                    if rest > 0 {
                        let [low, high] =
                            Self::pairs::<S>(lines, from + whole * S::BYTES, has_second, Some(S::mask(rest)));
                        S::store(to + 2 * whole * S::BYTES, low);
                        if 2 * rest > S::BYTES {
                            S::store(to + (2 * whole + 1) * S::BYTES, high);
                        }
                    }
                }
            }
        }
    }
}

impl<R: Real, const PARTS: usize> Pairing<R, PARTS> {
    /// The pairs of one vector of rows. Without a second real column, zeros stand in for it.
    #[inline(always)]
    unsafe fn pairs<S: Simd>(lines: &Lines, from: usize, has_second: bool, mask: Option<S::Mask>) -> [S::Vector; 2] {
        // SAFETY: the routine's contract.
        unsafe {
            let ([a], [s, t]) = (load_column::<S, 1>(from, mask), signs(lines.conjugated));
            let [first, second] = match PARTS {
                1 if has_second => [a, load_column::<S, 1>(from + lines.from_step, mask)[0]],
                1 => [a, S::splat(0f32)],
                _ => [
                    S::multiply::<R>(a, alternate::<S, R>(1.0, -s * t)),
                    S::multiply::<R>(S::swap_pairs::<R>(a), alternate::<S, R>(s, t)),
                ],
            };
            S::interleave(size_of::<[R; PARTS]>(), first, second)
        }
    }
}
