//! Products that touch only one triangle of C.

use std::mem::MaybeUninit;
use std::ops::Range;

use super::job::advance;
use super::kernels::Kernels;
use super::simd::{CACHE_LINE, Compiled, Routine, Simd, compiled};
use super::split::Split;
use super::tile::{Repeat, Tiles, WIDEST};
use crate::Triangle;

/// What a block of C has of a triangle.
#[derive(Clone, Copy)]
pub(in super::super) struct Band {
    triangle: Triangle,
    /// The diagonal has the elements (j + offset, j).
    offset: isize,
    /// Whether the rest of C may be overwritten with anything.
    pub is_loose: bool,
}

impl Band {
    pub(in super::super) fn new(triangle: Triangle) -> Self {
        Self { triangle, offset: 0, is_loose: false }
    }

    pub(super) fn loosened(self) -> Self {
        Self { is_loose: true, ..self }
    }

    /// The same elements, counted from (i, j).
    #[inline]
    pub(in super::super) fn seen_from(self, i: usize, j: usize) -> Self {
        Self { offset: self.offset + j as isize - i as isize, ..self }
    }

    /// The rows of column `j` that are in the band, out of `rows`.
    #[inline]
    pub(super) fn rows(self, j: usize, rows: usize) -> Range<usize> {
        let diagonal = |j: usize| j.saturating_add_signed(self.offset).min(rows);
        if self.triangle == Triangle::Lower { diagonal(j)..rows } else { 0..diagonal(j + 1) }
    }

    /// Copies the band between two matrices, each an address and a leading dimension in bytes.
    ///
    /// # Safety
    /// Both are valid and apart, with `rows` by `cols` elements of `size` bytes.
    pub(in super::super) unsafe fn copy(
        self,
        [rows, cols]: [usize; 2],
        size: usize,
        from: (usize, usize),
        to: (usize, usize),
    ) {
        // SAFETY: the caller's contract.
        unsafe { compiled::<CopyBand>()(&mut (self, [rows, cols], [from.1, to.1]), from.0, to.0, size) }
    }

    /// Runs what one strip has of the band. Each tile is only as tall as its part.
    ///
    /// # Safety
    /// As for [`super::blocks::multiply`], on the strip that `tiles` is ready for.
    pub(super) unsafe fn multiply_strip(
        self,
        kernels: &Kernels,
        tiles: &mut Tiles,
        strip: [usize; 3],
        [rows, cols]: [usize; 2],
    ) {
        let (&Kernels { size, vector_bytes, .. }, lanes) = (kernels, kernels.lanes());
        tiles.repeat = Repeat::ONCE;
        let mut j = 0;
        while j < cols {
            // Columns need the same vectors until the diagonal enters another.
            let run = match j.checked_add_signed(self.offset) {
                None => self.offset.unsigned_abs() - j,
                Some(diagonal) if diagonal < rows => lanes - (diagonal & (lanes - 1)),
                Some(_) => cols,
            }
            .min(cols - j);
            let needed = self.rows(j, rows);
            if !needed.is_empty() {
                let (top, bottom) = (needed.start & !(lanes - 1), rows.min(kernels.vectors(needed.end) * lanes));
                let widths = kernels.tiles[kernels.vectors(bottom - top) - 1];
                tiles.last_bytes = ((bottom * size - 1) & (vector_bytes - 1)) + 1;
                let corner = advance(strip, [size, 0, size], top);
                for (first, width) in Split::at_most(run, widths.len()).parts() {
                    let addresses = advance(corner, [0, tiles.steps[1][1], tiles.steps[2][1]], j + first);
                    let band = self.seen_from(top, j + first);
                    // SAFETY: the tile is within the strip.
                    unsafe { band.multiply_tile(widths[width - 1], tiles, addresses, [bottom - top, width], size) };
                }
            }
            j += run;
        }
    }

    /// The same for a strip of dot products.
    ///
    /// # Safety
    /// As for [`Self::multiply_strip`].
    pub(super) unsafe fn multiply_dots(
        self,
        kernels: &Kernels,
        tiles: &mut Tiles,
        strip: [usize; 3],
        [rows, cols]: [usize; 2],
    ) {
        let (widths, meets) = (kernels.dots[rows - 1], |row: usize| row.saturating_add_signed(-self.offset).min(cols));
        let needed = if self.triangle == Triangle::Lower { 0..meets(rows) } else { meets(0)..cols };
        tiles.repeat = Repeat::ONCE;
        for (first, width) in Split::at_most(needed.len(), widths.len()).parts().filter(|&(_, width)| width > 0) {
            let j = needed.start + first;
            let addresses = advance(strip, [0, tiles.steps[1][1], tiles.steps[2][1]], j);
            // SAFETY: the tile is within the strip.
            unsafe {
                self.seen_from(0, j).multiply_tile(widths[width - 1], tiles, addresses, [rows, width], kernels.size)
            };
        }
    }

    /// Runs one tile, through a copy if it crosses an edge that it must keep to.
    unsafe fn multiply_tile(
        self,
        kernel: Compiled<Tiles>,
        tiles: &mut Tiles,
        [a, b, c]: [usize; 3],
        [rows, cols]: [usize; 2],
        size: usize,
    ) {
        if self.is_loose || self.rows(0, rows).end == rows && self.rows(cols - 1, rows).start == 0 {
            // SAFETY: the caller's contract.
            return unsafe { kernel(tiles, a, b, c) };
        }
        let mut copy = [const { MaybeUninit::<[u8; 4 * CACHE_LINE]>::uninit() }; WIDEST];
        let (aside, in_place) =
            ((copy.as_mut_ptr().expose_provenance(), size_of_val(&copy[0])), (c, tiles.steps[2][1]));
        // SAFETY: as above, and the copy holds the largest tile.
        unsafe {
            if tiles.reads_c {
                copy.fill(MaybeUninit::zeroed());
                self.copy([rows, cols], size, in_place, aside);
            }
            tiles.steps[2][1] = aside.1;
            kernel(tiles, a, b, aside.0);
            tiles.steps[2][1] = in_place.1;
            self.copy([rows, cols], size, aside, in_place);
        }
    }
}

/// [`Band::copy`], whose columns are mostly too short to pay for a call each. It takes the two addresses and the size.
struct CopyBand;

impl Routine for CopyBand {
    /// With the sizes, and the two leading dimensions.
    type Setup = (Band, [usize; 2], [usize; 2]);

    #[inline(always)]
    unsafe fn run<S: Simd>(&mut (band, [rows, cols], steps): &mut Self::Setup, from: usize, to: usize, size: usize) {
        for j in 0..cols {
            let (rows, [from, to]) = (band.rows(j, rows), [from + j * steps[0], to + j * steps[1]]);
            for offset in (rows.start * size..rows.end * size).step_by(S::BYTES) {
                // SAFETY: the routine's contract. What is past the band is masked.
                unsafe {
                    let mask = S::mask(S::BYTES.min(rows.end * size - offset));
                    S::store_masked(to + offset, mask, S::load_masked(from + offset, mask));
                }
            }
        }
    }
}
