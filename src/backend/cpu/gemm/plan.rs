//! The size of a product's blocks, and which of them are copied before the kernels read them.

use super::job::Job;
use super::kernels::{Family, Kernels};
use super::shape::{Method, Shape};
use super::split::Split;

/// A call that touches less than this is taken to be in the cache already.
const CACHED_BYTES: f64 = 8e6;
/// What fits the first-level cache.
const NEAR_BYTES: usize = 32 << 10;
/// A product of this size is one block, even while the next is fetched.
const WHOLE_BYTES: usize = 160 << 10;
/// What a block of B and C takes: enough to pay for setting it up.
const PASSING_BYTES: usize = 64 << 10;

/// How products of one shape are run.
pub(super) struct Plan<'a> {
    pub kernels: &'a Kernels,
    pub shape: Shape,
    /// The largest block, along m, n and k.
    pub block: [usize; 3],
    /// Whether the kernels work on copies of A, B and C.
    pub packs: [bool; 3],
    /// Whether B is A's transpose, and a block has all of A's rows. Then one copy serves as both.
    pub b_is_a: bool,
    /// Whether the kernels fetch the next block as they go.
    pub prefetches: bool,
    /// Whether a strip of A meets every panel of B before the next strip starts.
    pub keeps_strip: bool,
    /// The most vectors in a strip of tiles.
    tallest: usize,
}

impl<'a> Plan<'a> {
    #[inline]
    pub(super) fn new(kernels: &'a Kernels, job: &Job) -> Self {
        let shape = Shape::new(kernels, job);
        let (Shape { sizes: [m, n, k], steps: [a, b, _], .. }, addresses) = (shape, job.product.addresses);
        let packs = if k > 0 { shape.needs_copy(kernels.size) } else { [false; 3] };
        let prefetches = k > 0 && job.footprint > CACHED_BYTES;
        // Another height than the best serves if one tile then takes all the columns, or all the rows.
        let tallest = match kernels.tiles.len() {
            _ if job.band.is_some() => kernels.strip,
            most if kernels.vectors(m) <= most => most,
            most => ((kernels.strip - 1).max(2)..=most)
                .rfind(|height| n <= kernels.tiles[height - 1].len())
                .unwrap_or(kernels.strip),
        };
        let mut plan =
            Self { kernels, shape, block: shape.sizes, packs, b_is_a: false, prefetches, keeps_strip: false, tallest };
        // A masked load holds back a tile of one vector.
        plan.packs[0] |= shape.method == Method::Tiles && m < kernels.lanes() && k > 0 && n >= 64;
        let bytes = kernels.line(m) * (n + k) + n * k * kernels.size;
        // What fits the second-level cache gains nothing by blocks, and what is contiguous nothing by a copy.
        let is_whole = bytes <= WHOLE_BYTES
            || !prefetches
                && job.band.is_none()
                && bytes + plan.copy_bytes().iter().sum::<usize>() <= 2 * kernels.block_bytes;
        // Where A is too large for the first-level cache, a strip of it may fit.
        plan.keeps_strip = is_whole && kernels.line(m) * k > NEAR_BYTES / 2;
        if k > 0 && !is_whole {
            plan.b_is_a = job.band.is_some() && (addresses[0], a, m) == (addresses[1], [b[1], b[0]], n);
            match shape.method {
                Method::Dots => plan.cut_for_dots(),
                _ => plan.cut_for_tiles(addresses[usize::from(shape.is_flipped)]),
            }
            plan.b_is_a &= plan.block[0] == m;
        }
        plan
    }

    #[inline]
    pub(super) fn tiles(&self) -> Family {
        match self.shape.method {
            Method::Tiles => self.kernels.tiles,
            Method::Pairs => self.kernels.pairs,
            Method::Dots => self.kernels.dots,
        }
    }

    /// The heights of the tiles that take a block's rows.
    #[inline]
    pub(super) fn strips(&self, rows: usize) -> Split {
        let kernels = self.kernels;
        match self.shape.method {
            Method::Tiles if self.b_is_a => Split::exactly(kernels.vectors(rows), self.tallest),
            Method::Tiles => Split::at_most(kernels.vectors(rows), self.tallest),
            Method::Pairs => Split::whole(kernels.vectors(2 * rows)),
            Method::Dots => Split::at_most(rows, kernels.dots.len()),
        }
    }

    /// A block of A stays in the cache while a few long columns of B go past it.
    fn cut_for_dots(&mut self) {
        let (kernels, [m, n, _]) = (self.kernels, self.shape.sizes);
        let depth = self.depth(kernels.elements((4 * NEAR_BYTES / m).min(NEAR_BYTES / 8)).max(256));
        let rows = Split::at_most(m, kernels.elements(kernels.block_bytes / depth)).longest();
        let unit = kernels.dots[0].len() * if self.packs[1] { kernels.lanes().div_ceil(2) } else { 1 };
        let cols = kernels.elements(NEAR_BYTES / (depth + rows)).max(1).next_multiple_of(unit);
        self.block = [rows, if self.b_is_a && rows == m { n } else { n.min(cols) }, depth];
    }

    /// A block of A stays in the second-level cache while narrow blocks of B and C go past it.
    fn cut_for_tiles(&mut self, a_address: usize) {
        let (kernels, Shape { sizes: [m, n, k], steps: [a, b, _], .. }) = (self.kernels, self.shape);
        let (column_bytes, strip_bytes, block_bytes) = (kernels.line(m), kernels.strip_bytes(), kernels.block_bytes);

        // A copy pays when it is read often, and its source is scattered or straddles cache lines.
        let is_compact = a[1] <= self.tallest * kernels.vector_bytes || a[1].saturating_mul(k) <= NEAR_BYTES;
        let is_aligned = (a_address | a[1]) & (kernels.vector_bytes - 1) == 0 || column_bytes == kernels.vector_bytes;
        let is_streamed = !is_compact && n <= 64 && !self.packs[0];
        self.keeps_strip = is_streamed;
        // The processor follows a single pass by itself.
        self.prefetches &= !is_streamed || n > 2;
        self.packs[0] |= !is_streamed && (!is_compact || !is_aligned && n > 96);
        let b_is_scattered = b[0] > strip_bytes;

        let depth = self.depth(match () {
            _ if self.b_is_a && column_bytes <= 2 * strip_bytes => NEAR_BYTES / column_bytes,
            _ if self.b_is_a && 64 * column_bytes <= block_bytes => block_bytes / column_bytes,
            // A is read once, a few columns at a time, while C stays in the cache.
            _ if is_streamed => {
                let depth = if self.prefetches || (5..=16).contains(&n) { 48 } else { 96 };
                depth << usize::from(self.packs[2])
            }
            // Rows of B that are far apart may all compete for the same few places in the cache.
            _ if b_is_scattered => {
                if column_bytes < strip_bytes {
                    64
                } else {
                    128
                }
            }
            _ => (block_bytes / column_bytes).clamp(if self.prefetches { 256 } else { 512 }, 1024),
        });
        let tallest = match is_streamed {
            // The next block must fit beside this one.
            true if self.prefetches => (PASSING_BYTES / n).min(block_bytes / 2 / depth),
            true => PASSING_BYTES / n,
            false => block_bytes / depth.saturating_sub(kernels.lanes()).max(64),
        };
        let strips = Split::at_most(column_bytes.div_ceil(strip_bytes), tallest.div_ceil(strip_bytes)).longest();
        let is_one_strip = self.strips(m).count() == 1;
        let strip = kernels.elements(strip_bytes);
        let rows = if is_one_strip { m } else { m.min(strips * strip) };
        let width = self.tiles()[self.strips(rows).longest() - 1].len();

        let cols = match self.b_is_a && rows == m {
            true if self.packs[0] => strip,
            true => n,
            false if is_streamed || is_one_strip && !(self.prefetches || self.packs[2]) => n,
            false => {
                let fewest = if b_is_scattered || self.packs[2] { strip } else { 1 };
                kernels
                    .elements(if self.prefetches { PASSING_BYTES } else { 4 * PASSING_BYTES } / (rows + depth))
                    .max(fewest)
                    .next_multiple_of(width)
            }
        };
        self.block = [rows, n.min(cols), depth];
    }

    /// Even blocks along k of about `most` elements, in whole vectors.
    fn depth(&self, most: usize) -> usize {
        let k = self.shape.sizes[2];
        k.min(Split::at_most(k, most).longest().next_multiple_of(self.kernels.lanes()))
    }

    /// The bytes in the copies of a block's A, B and C.
    #[inline]
    pub(super) fn copy_bytes(&self) -> [usize; 3] {
        let ([rows, cols, depth], kernels, [a, b, c]) = (self.block, self.kernels, self.packs);
        let input = |length: usize| match self.shape.method {
            Method::Tiles => depth * kernels.line(length),
            Method::Pairs => (depth * kernels.parts).div_ceil(2) * kernels.line(2 * length),
            Method::Dots => length * kernels.line(depth),
        };
        [
            if a { input(rows) } else { 0 },
            if b { input(cols) } else { 0 },
            if c { cols * kernels.line(rows) } else { 0 },
        ]
    }
}
