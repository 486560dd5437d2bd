//! The kernel that moves pieces. A piece is a few lines of contiguous reals: its points, or its part of some vectors.

use std::marker::PhantomData;
use std::ops::Range;

use crate::backend::cpu::pointer;
use crate::backend::cpu::simd::{
    CACHE_LINE, Doubles, NEAR, Real, Routine, Simd, Stored, Writer, load_weights, prefetch, prefetch_once,
};
use crate::ops::indexed::{Sparse, Stretch};

/// The processor's vectors that share one reading of the lists.
const TOGETHER: usize = 4;
/// The vectors in a line that pays for starting a loop of its own, if it is in the cache.
const LONG_LINE: usize = 16;
/// The pieces with shorter lines that go together.
const BLOCK: usize = 32;

/// Some stretches of a descriptor whose memory is valid. Nothing else touches their outputs.
pub(super) struct Tile {
    pub sparse: *const Sparse,
    pub stretches: *const [Stretch],
    pub writer: *const Writer,
    /// Whether the source is too large to be in the cache.
    pub is_large: bool,
}

/// Runs a tile. With points in rows, it takes the first vector and the one after the last.
pub(super) struct Mover<From, To, const IN_ROWS: bool>(PhantomData<(From, To)>);

impl<From: Stored, To: Stored, const IN_ROWS: bool> Routine for Mover<From, To, IN_ROWS> {
    type Setup = Tile;

    #[inline(always)]
    unsafe fn run<S: Simd>(tile: &mut Tile, first: usize, end: usize, _: usize) {
        // SAFETY: the routine's contract.
        let (sparse, stretches, writer) = unsafe { (*tile.sparse, &*tile.stretches, &*tile.writer) };
        let (from, to) = (From::new(sparse.types[0]), To::new(sparse.types[1]));
        let parts = 1 + usize::from(sparse.types[0].is_complex());
        let sizes = [parts * from.size(), parts * to.size()];
        let columns = [sparse.blocks[0].1.wrapping_mul(sizes[0]), sparse.blocks[1].1.wrapping_mul(sizes[1])];
        let points = if IN_ROWS { sizes } else { columns };
        // Over many vectors, the next few are fetched in the order of memory.
        let sorts = IN_ROWS && end - first >= 4 * TOGETHER;
        let Stretch { width, terms, .. } = stretches[0];
        let span = width.wrapping_mul(points[0]).max(1);
        let fetches = tile.is_large.then(|| match sorts {
            true => Fetches { sources: sparse.pieces.sorted, ahead: 0, lap: TOGETHER.wrapping_mul(columns[0]), span },
            false => Fetches {
                sources: sparse.pieces.sources,
                ahead: NEAR / span * terms,
                lap: if span > NEAR { NEAR } else { 0 },
                span,
            },
        });
        let writer = writer.bypasses_cache().then_some(writer);
        let walk = Walk::<From, To, IN_ROWS> { sparse, from, to, parts, points, columns, writer, fetches };
        for vector in (first..if IN_ROWS { end } else { first + 1 }).step_by(TOGETHER) {
            for stretch in stretches {
                // SAFETY: the routine's contract.
                unsafe { walk.stretch::<S>(*stretch, vector..end.min(vector + TOGETHER)) };
            }
        }
    }
}

/// While a source is read, the one `ahead` of it in a list is asked for, `lap` bytes on. With points in
/// columns, that carries over into the next piece after `span` bytes.
#[derive(Clone, Copy)]
struct Fetches {
    sources: usize,
    ahead: usize,
    lap: usize,
    span: usize,
}

/// Its unsafe methods have the routine's contract. Each pair is for the source block and the target block.
struct Walk<'a, From, To, const IN_ROWS: bool> {
    sparse: Sparse,
    from: From,
    to: To,
    /// Reals in an element.
    parts: usize,
    /// Bytes to the next point, and to the next column.
    points: [usize; 2],
    columns: [usize; 2],
    writer: Option<&'a Writer>,
    fetches: Option<Fetches>,
}

impl<From: Stored, To: Stored, const IN_ROWS: bool> Walk<'_, From, To, IN_ROWS> {
    #[inline(always)]
    unsafe fn stretch<S: Simd>(&self, mut stretch: Stretch, vectors: Range<usize>) {
        let (Sparse { blocks, factors, vectors: all, .. }, width) = (self.sparse, stretch.width);
        let (lines, reals) = match IN_ROWS {
            true => (vectors, width * self.parts),
            false if factors.is_none() && [blocks[0].1, blocks[1].1] == [all; 2] => (0..1, width * all * self.parts),
            false => (0..width, all * self.parts),
        };
        if self.sparse.alpha == 0.0 {
            stretch.terms = 0;
        }
        // Long lines go in order. Short ones would spend their time on starting loops, so the same place is visited
        // in a block of pieces. That may bypass the cache only if it leaves no line of the cache half written.
        let (vectors, bytes) = (reals / S::LANES, S::LANES * self.to.size());
        let is_long = !IN_ROWS && vectors >= if self.fetches.is_some() { TOGETHER } else { LONG_LINE };
        let fills_lines = (IN_ROWS && vectors <= 2) || (bytes == CACHE_LINE && blocks[1].0.is_multiple_of(bytes));
        let writer = self.writer.filter(|_| is_long || (fills_lines && reals % S::LANES == 0));
        let block = if is_long {
            1
        } else if reals <= S::LANES && lines.len() <= 1 {
            stretch.count
        } else {
            BLOCK
        };
        let along = if is_long { vectors / TOGETHER * TOGETHER * S::LANES } else { 0 };
        while stretch.count > 0 {
            let pieces = Stretch { count: block.min(stretch.count), ..stretch };
            let mut line = lines.start;
            // SAFETY: the blocks have every line of the pieces.
            unsafe {
                while (vectors < 2 || (IN_ROWS && writer.is_none())) && line + TOGETHER <= lines.end {
                    self.ends::<S, TOGETHER>(pieces, line, 0..reals, writer);
                    line += TOGETHER;
                }
                for line in line..lines.end {
                    for real in (0..along).step_by(TOGETHER * S::LANES) {
                        self.combine::<S, TOGETHER>(&pieces, [line, real], true, None, writer);
                    }
                    let mut real = along;
                    while real + TOGETHER * S::LANES <= reals {
                        self.sweep::<S, TOGETHER>(pieces, [line, real], true, None, writer);
                        real += TOGETHER * S::LANES;
                    }
                    if real + 2 * S::LANES <= reals {
                        self.sweep::<S, 2>(pieces, [line, real], true, None, writer);
                        real += 2 * S::LANES;
                    }
                    self.ends::<S, 1>(pieces, line, real..reals, writer);
                }
            }
            stretch = stretch.after(pieces.count);
        }
    }

    /// Moves the last reals of `N` lines, a vector of each at a time.
    #[inline(always)]
    unsafe fn ends<S: Simd, const N: usize>(
        &self,
        pieces: Stretch,
        line: usize,
        reals: Range<usize>,
        writer: Option<&Writer>,
    ) {
        // SAFETY: the caller's contract.
        unsafe {
            for vector in 0..reals.len() / S::LANES {
                self.sweep::<S, N>(pieces, [line, reals.start + vector * S::LANES], false, None, writer);
            }
            if let rest @ 1.. = reals.len() % S::LANES {
                self.sweep::<S, N>(pieces, [line, reals.end - rest], false, Some(rest), writer);
            }
        }
    }

    /// [`Self::combine`] on each piece.
    #[inline(always)]
    unsafe fn sweep<S: Simd, const N: usize>(
        &self,
        mut pieces: Stretch,
        place: [usize; 2],
        is_along: bool,
        lanes: Option<usize>,
        writer: Option<&Writer>,
    ) {
        while pieces.count > 0 {
            // SAFETY: the caller's contract.
            unsafe { self.combine::<S, N>(&pieces, place, is_along, lanes, writer) };
            pieces = pieces.after(1);
        }
    }

    /// Writes `N` vectors of the first piece's sums, from one real of one line on: along it, or across the lines.
    #[inline(always)]
    unsafe fn combine<S: Simd, const N: usize>(
        &self,
        piece: &Stretch,
        [line, real]: [usize; 2],
        is_along: bool,
        lanes: Option<usize>,
        writer: Option<&Writer>,
    ) {
        let Sparse { lists, pieces, blocks, alpha, .. } = self.sparse;
        let sizes = [self.from.size(), self.to.size()];
        let apart = if is_along { [S::LANES * sizes[0], S::LANES * sizes[1]] } else { self.columns };
        let locate = std::convert::identity(
            #[inline(always)]
            |side: usize, point: usize, index: usize| {
                blocks[side].0
                    + line * self.columns[side]
                    + real * sizes[side]
                    + point * self.points[side]
                    + index * apart[side]
            },
        );
        // SAFETY: the lists have the piece, and the blocks have every point in the lists.
        unsafe {
            // Adding to −0 changes nothing, not even a zero's sign.
            let zero = if piece.terms == 0 { 0.0 } else { -0.0 };
            let mut sums = [S::splat(zero); N];
            if self.sparse.accumulates {
                for (index, sum) in sums.iter_mut().enumerate() {
                    *sum = self.to.load_loosely::<S>(locate(1, piece.target, index), lanes);
                }
            } else if lists.offsets != 0 {
                let offset = entry(lists.offsets, piece.row);
                sums = [S::splat_pair::<f64>([offset, if self.parts == 2 { zero } else { offset }]); N];
            }
            for term in 0..piece.terms {
                if let Some(Fetches { sources, ahead, lap, span }) = self.fetches {
                    let carries = !IN_ROWS && locate(0, 0, 0) - blocks[0].0 + lap >= span;
                    let (ahead, lap) =
                        if carries { (ahead + piece.terms, lap.wrapping_sub(span)) } else { (ahead, lap) };
                    let later = entry(sources, (piece.source + term + ahead).min(pieces.counts[1] - 1));
                    let fetch = if IN_ROWS { prefetch } else { prefetch_once };
                    (0..N).for_each(|index| fetch(locate(0, later, index).wrapping_add(lap)));
                }
                let source = entry(pieces.sources, piece.source + term);
                let weight =
                    if lists.weights == 0 { alpha } else { alpha * entry::<f64>(lists.weights, piece.term + term) };
                let mut weights = [S::splat(weight); N];
                if let Some((list, is_double)) = self.sparse.factors {
                    let point = if self.sparse.scales_sources { source } else { piece.target };
                    let point = point + if IN_ROWS { real >> (self.parts - 1) } else { line };
                    match is_double {
                        true => self.scale::<S, f64, N>(&mut weights, list + 8 * point, is_along, lanes),
                        false => self.scale::<S, f32, N>(&mut weights, list + 4 * point, is_along, lanes),
                    }
                }
                for (index, sum) in sums.iter_mut().enumerate() {
                    *sum = S::multiply_add::<f64>(
                        weights[index],
                        self.from.load_loosely::<S>(locate(0, source, index), lanes),
                        *sum,
                    );
                }
            }
            // Each loop is compiled apart, so that the usual one has no tests.
            match writer {
                None => {
                    for (index, sum) in sums.iter().enumerate() {
                        self.to.store::<S>(*sum, locate(1, piece.target, index), lanes, None);
                    }
                }
                writer => {
                    for (index, sum) in sums.iter().enumerate() {
                        self.to.store::<S>(*sum, locate(1, piece.target, index), lanes, writer);
                    }
                }
            }
        }
    }

    /// Multiplies each lane's weight by the factor of its point.
    #[inline(always)]
    unsafe fn scale<S: Simd, R: Real, const N: usize>(
        &self,
        weights: &mut [S::Vector; N],
        factors: usize,
        is_along: bool,
        lanes: Option<usize>,
    ) {
        for (index, weight) in weights.iter_mut().enumerate() {
            // SAFETY: there is a factor for each point of the piece.
            unsafe {
                let factors = match IN_ROWS {
                    true => {
                        let points = if is_along { (index * S::LANES) >> (self.parts - 1) } else { 0 };
                        load_weights::<S, R>(factors + points * size_of::<R>(), lanes, self.parts == 2)
                    }
                    false => S::splat(entry::<R>(factors, if is_along { 0 } else { index }).to_c64().re),
                };
                *weight = S::multiply::<f64>(*weight, factors);
            }
        }
    }
}

/// # Safety
/// The list has the entry.
#[inline(always)]
unsafe fn entry<T>(list: usize, index: usize) -> T {
    // SAFETY: the caller's contract.
    unsafe { pointer::<T>(list).add(index).read() }
}
