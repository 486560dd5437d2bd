//! Gather, scatter and constraints. The factors are real, so complex elements move as pairs of reals.

mod pieces;

use std::marker::PhantomData;
use std::ops::Range;

use pieces::{Pieces, Reach, Stretch, entry, with_pieces};

use super::dense::share;
use super::simd::{AHEAD, Writer, prefetch, vectorised};
use super::{Threads, pointer};
use crate::ops::indexed::Sparse;
use crate::{DataType, Element, Points, Result, bf16, f16};

/// The points of a task.
const POINTS: usize = 4096;
/// The vectors that share one reading of the lists, where points are contiguous.
const VECTORS: usize = 256;

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run).
pub(super) unsafe fn run(threads: &Threads, sparse: &Sparse) -> Result<()> {
    fn choose<From: Element>(to: DataType) -> unsafe fn(&Sparse, Range<usize>, Range<usize>) -> Result<()> {
        match to.real() {
            DataType::F64 => move_tile::<From, f64>,
            DataType::F32 => move_tile::<From, f32>,
            DataType::F16 => move_tile::<From, f16>,
            _ => move_tile::<From, bf16>,
        }
    }
    let (Sparse { vectors, types: [from, to], .. }, count) = (*sparse, sparse.lists.count);
    let move_tile = match from.real() {
        DataType::F64 => choose::<f64>(to),
        DataType::F32 => choose::<f32>(to),
        DataType::F16 => choose::<f16>(to),
        _ => choose::<bf16>(to),
    };
    let (parts, width) = (count.div_ceil(POINTS), if sparse.points == Points::Rows { VECTORS } else { vectors });
    let work = (4 * POINTS.min(count) * width.min(vectors) * to.size()) as f64;
    share(threads, parts * vectors.div_ceil(width), work, &|task, _| {
        let (row, vector) = (task % parts * POINTS, task / parts * width);
        // SAFETY: the caller's contract, and each tile is visited once.
        unsafe { move_tile(sparse, row..count.min(row + POINTS), vector..vectors.min(vector + width)) }
    })
}

/// # Safety
/// The descriptor's memory is valid for these types of parts, and nothing else touches the tile.
unsafe fn move_tile<From: Element, To: Element>(
    sparse: &Sparse,
    rows: Range<usize>,
    vectors: Range<usize>,
) -> Result<()> {
    let (size, in_rows) = (sparse.types[1].size(), sparse.points == Points::Rows);
    let bytes = if sparse.accumulates { 0 } else { sparse.lists.count * sparse.vectors * size };
    let (from_size, leading_dimension) = (sparse.types[0].size(), sparse.blocks[0].1);
    let reach = match in_rows {
        // Sorting pays only over many vectors.
        true => {
            Reach { widest: 8, ahead: (vectors.len() < 32).then_some(AHEAD / (8 * from_size)), lap: leading_dimension }
        }
        false => Reach { widest: 1, ahead: Some(AHEAD.div_ceil(sparse.vectors * from_size)), lap: 0 },
    };
    let body = |pieces: Pieces<'_>| {
        let is_dense = pieces.stretches.is_sorted_by(|own, next| own.target + own.count * own.width == next.target);
        let run = match (in_rows, is_dense) {
            (true, true) if size >= 4 => rows.len(),
            (true, _) => 1,
            (false, true) if sparse.blocks[1].1 == sparse.vectors && size >= 4 => rows.len() * sparse.vectors,
            (false, _) => sparse.vectors,
        };
        let mover =
            Mover::<From, To> { sparse: *sparse, pieces, writer: Writer::new(bytes, run * size), types: PhantomData };
        vectorised(
            &mut (),
            // SAFETY: the caller's contract, and the pieces are the tile's.
            #[inline(always)]
            |()| unsafe {
                match (in_rows, sparse.types[0].is_complex()) {
                    (false, _) => mover.by_points(),
                    (true, false) => mover.by_vectors::<1>(vectors),
                    (true, true) => mover.by_vectors::<2>(vectors),
                }
            },
        );
    };
    // SAFETY: the same contract.
    unsafe { with_pieces(sparse, rows.clone(), reach, body) }
}

/// A descriptor whose memory is valid for these types of parts. Nothing else touches the pieces' outputs.
struct Mover<'a, From, To> {
    sparse: Sparse,
    pieces: Pieces<'a>,
    writer: Writer,
    types: PhantomData<(From, To)>,
}

/// `N` elements of `PARTS` reals each.
type Sums<const N: usize, const PARTS: usize> = [[f64; PARTS]; N];

impl<From: Element, To: Element> Mover<'_, From, To> {
    /// Where a column starts in the source block (side 0) or the target block (side 1).
    #[inline(always)]
    fn locate(&self, side: usize, column: usize) -> usize {
        let (address, leading_dimension) = self.sparse.blocks[side];
        address.wrapping_add(column.wrapping_mul(leading_dimension).wrapping_mul(self.sparse.types[side].size()))
    }

    /// What a row's sum starts from. Adding to −0 changes nothing, not even a zero's sign.
    #[inline(always)]
    unsafe fn offset(&self, row: usize, terms: usize) -> [f64; 2] {
        let zero = if terms == 0 { 0.0 } else { -0.0 };
        // SAFETY: the row is listed.
        [unsafe { entry(self.sparse.lists.offsets, row) }.unwrap_or(zero), zero]
    }

    /// Writes the sums of a start and some terms at `to`. A term is an address and a weight for each element.
    /// Each address comes with one that will soon be wanted.
    #[inline(always)]
    unsafe fn combine<const N: usize, const PARTS: usize>(
        &self,
        [to, later]: [usize; 2],
        start: impl FnOnce() -> Sums<N, PARTS>,
        terms: impl Iterator<Item = ([usize; 2], [f64; N])>,
    ) {
        // SAFETY: the blocks have the elements at `to` and at each term's address.
        unsafe {
            let mut sums = if self.sparse.accumulates { read::<To, N, PARTS>([to, later]) } else { start() };
            for (addresses, weights) in terms {
                let values = read::<From, N, PARTS>(addresses);
                for index in 0..N {
                    (0..PARTS).for_each(|part| sums[index][part] += weights[index] * values[index][part]);
                }
            }
            let mut rounded = [[To::zeroed(); PARTS]; N];
            for (rounded, &sum) in rounded.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                *rounded = To::from_c64(sum.into());
            }
            self.writer.write(rounded, pointer(to));
        }
    }

    /// Moves whole points, each of which is contiguous.
    #[inline(always)]
    unsafe fn by_points(&self) {
        let (Pieces { stretches, sources, weights, is_uniform, .. }, is_complex) =
            (&self.pieces, self.sparse.types[0].is_complex());
        let (reals, mut first_term) = (self.sparse.vectors << usize::from(is_complex), 0);
        let ahead = self.pieces.ahead;
        for &Stretch { row, target, count, terms, .. } in *stretches {
            for point in 0..count {
                // SAFETY: the row is listed.
                let [re, im] = unsafe { self.offset(row + point, terms) };
                let (starts, mut real) = ([re, if is_complex { im } else { re }], 0);
                let to = [self.locate(1, target + point), self.locate(1, target + point + ahead)];
                macro_rules! in_chunks_of {
                    ($($length:literal),+) => {$(
                        for _ in 0..(reals - real) / $length {
                            let term = |term: usize| {
                                let weight = weights[if *is_uniform { 0 } else { term }];
                                let at = |source| self.locate(0, source).wrapping_add(real * size_of::<From>());
                                ([at(sources[term]), at(sources[term + ahead])], [weight; $length])
                            };
                            let to = [to[0] + real * size_of::<To>(), to[1].wrapping_add(real * size_of::<To>())];
                            let start = || std::array::from_fn(|index| [starts[(if $length == 1 { real } else { index }) % 2]]);
                            // SAFETY: the blocks have every point in the lists, with that many reals.
                            unsafe { self.combine::<$length, 1>(to, start, (first_term..first_term + terms).map(term)) };
                            real += $length;
                        }
                    )+};
                }
                in_chunks_of!(32, 8, 1);
                first_term += terms;
            }
        }
    }

    /// Moves a vector at a time.
    #[inline(always)]
    unsafe fn by_vectors<const PARTS: usize>(&self, vectors: Range<usize>) {
        for vector in vectors {
            let mut lists = (self.pieces.sources.as_ptr(), self.pieces.weights.as_ptr());
            for stretch in self.pieces.stretches {
                // SAFETY: the lists are at the stretch's first term.
                unsafe {
                    match stretch.width {
                        8 => self.move_stretch::<8, PARTS>(vector, stretch, &mut lists),
                        4 => self.move_stretch::<4, PARTS>(vector, stretch, &mut lists),
                        2 => self.move_stretch::<2, PARTS>(vector, stretch, &mut lists),
                        _ => self.move_stretch::<1, PARTS>(vector, stretch, &mut lists),
                    }
                }
            }
        }
    }

    /// It takes the stretch's terms off the front of the sources and the weights.
    #[inline(always)]
    unsafe fn move_stretch<const WIDTH: usize, const PARTS: usize>(
        &self,
        vector: usize,
        &Stretch { row, target, count, terms, .. }: &Stretch,
        (sources, weights): &mut (*const usize, *const f64),
    ) {
        let (from, to) = (self.locate(0, vector), self.locate(1, vector));
        let weights_step = if self.pieces.is_uniform { 0 } else { WIDTH };
        for point in (0..count).map(|piece| piece * WIDTH) {
            // SAFETY: the pieces have these terms, and the blocks have every point in the lists.
            unsafe {
                let term = |term: usize| {
                    let at =
                        |term: usize| from.wrapping_add((*sources.add(term)).wrapping_mul(size_of::<[From; PARTS]>()));
                    ([at(term), at(term + self.pieces.ahead)], *weights.add(term * weights_step).cast::<[f64; WIDTH]>())
                };
                let start = || {
                    let mut sums = [[0.0; PARTS]; WIDTH];
                    for (index, sum) in sums.iter_mut().enumerate() {
                        sum.copy_from_slice(&self.offset(row + point + index, terms)[..PARTS]);
                    }
                    sums
                };
                let to = to + (target + point) * size_of::<[To; PARTS]>();
                self.combine::<WIDTH, PARTS>([to, to + AHEAD / 2], start, (0..terms).map(term));
                (*sources, *weights) = (sources.add(terms), weights.add(terms * weights_step));
            }
        }
    }
}

/// Reads the elements at one address, and asks for as many at another.
#[inline(always)]
unsafe fn read<T: Element, const N: usize, const PARTS: usize>([address, later]: [usize; 2]) -> Sums<N, PARTS> {
    prefetch(later, N * PARTS * size_of::<T>());
    let mut values = [[0.0; PARTS]; N];
    for (index, value) in values.as_flattened_mut().iter_mut().enumerate() {
        // SAFETY: the caller's array has the element.
        *value = unsafe { pointer::<T>(address).add(index).read() }.to_c64().re;
    }
    values
}
