//! The kernel: a tile of C summed in registers, from columns of A and single elements of B.

use std::marker::PhantomData;

use super::job::{Steps, advance};
use super::pointer;
use super::prefetch::{Cursor, Prefetch};
use super::simd::{Real, Routine, Simd};
use crate::c64;

/// The most columns in a tile.
pub(super) const WIDEST: usize = 8;

/// A loop over tiles or members, with the bytes by which A, B and C move each time.
#[derive(Clone, Copy)]
pub(in super::super) struct Repeat {
    pub count: usize,
    pub steps: [usize; 3],
}

impl Repeat {
    pub(super) const ONCE: Self = Self { count: 1, steps: [0; 3] };

    #[inline(always)]
    pub(in super::super) fn from(self, addresses: [usize; 3]) -> impl Iterator<Item = [usize; 3]> {
        (0..self.count).map(move |index| advance(addresses, self.steps, index))
    }
}

/// What a kernel is told of C ← α A B + β C.
pub(super) struct Tiles {
    pub repeat: Repeat,
    pub depth: usize,
    pub steps: Steps,
    /// Where each column of B starts. The compiler would turn a step into a chain of additions.
    b_columns: [usize; WIDEST],
    /// How much of a column's last vector belongs to the tile.
    pub last_bytes: usize,
    /// Whether A has whole vectors, even where C has not.
    pub is_padded: bool,
    /// Of A and B.
    conjugated: [bool; 2],
    pub alpha: c64,
    pub beta: c64,
    /// Whether α is not 1, and whether β is not 0. Small tiles notice the comparisons.
    scales: bool,
    pub reads_c: bool,
    /// It needs a C of whole, aligned vectors.
    pub bypasses_cache: bool,
    pub prefetch: Prefetch,
}

impl Tiles {
    #[inline]
    pub(super) fn new(steps: Steps, conjugated: [bool; 2], alpha: c64, beta: c64) -> Self {
        Self {
            repeat: Repeat::ONCE,
            depth: 0,
            steps,
            b_columns: std::array::from_fn(|j| j.wrapping_mul(steps[1][1])),
            last_bytes: 0,
            is_padded: false,
            conjugated,
            alpha,
            beta,
            scales: alpha != c64::ONE,
            reads_c: beta != c64::ZERO,
            bypasses_cache: false,
            prefetch: Prefetch::default(),
        }
    }

    #[inline]
    pub(super) fn set_beta(&mut self, beta: c64) {
        (self.beta, self.reads_c) = (beta, beta != c64::ZERO);
    }

    #[inline]
    pub(super) fn set_b_steps(&mut self, steps: [usize; 2]) {
        if self.steps[1] != steps {
            (self.steps[1], self.b_columns) = (steps, std::array::from_fn(|j| j.wrapping_mul(steps[1])));
        }
    }

    /// The bytes from a tile's first column of B to another.
    #[inline(always)]
    pub(super) fn b_column(&self, j: usize) -> usize {
        if j == 0 { 0 } else { self.b_columns[j] }
    }

    /// Whether there is nothing to do but C ← A B.
    #[inline(always)]
    fn is_plain(&self) -> bool {
        !(self.scales || self.reads_c || self.bypasses_cache || self.prefetch.cursor.is_moving())
    }

    /// Of the imaginary parts of A and B.
    #[inline(always)]
    pub(super) fn signs(&self) -> [f64; 2] {
        signs(self.conjugated)
    }
}

/// −1 for an operand that is conjugated, and otherwise 1.
#[inline(always)]
pub(super) fn signs(conjugated: [bool; 2]) -> [f64; 2] {
    [if conjugated[0] { -1.0 } else { 1.0 }, if conjugated[1] { -1.0 } else { 1.0 }]
}

/// Tiles of `HEIGHT` vectors by `WIDTH` columns, at the addresses of A, B and C. An element has
/// `PARTS` reals, and each part of B has its own sums, so the loop is the same for real and complex data.
pub(super) struct Multiply<R, const PARTS: usize, const HEIGHT: usize, const WIDTH: usize>(PhantomData<R>);

impl<R: Real, const PARTS: usize, const HEIGHT: usize, const WIDTH: usize> Routine
    for Multiply<R, PARTS, HEIGHT, WIDTH>
{
    type Setup = Tiles;

    #[inline(always)]
    unsafe fn run<S: Simd>(tiles: &mut Tiles, a: usize, b: usize, c: usize) {
        // SAFETY: the routine's contract.
        unsafe {
            // Masked accesses are slow when they miss the cache, so whole vectors have their own loop.
            let mask = S::partial(tiles.last_bytes);
            let a_mask = if tiles.is_padded { None } else { mask };
            // Each call is compiled apart, because a short sum notices every test.
            match mask {
                _ if !tiles.is_plain() => Self::repeat::<S>(tiles, [a, b, c], [a_mask, mask], false),
                None => Self::repeat::<S>(tiles, [a, b, c], [None; 2], true),
                _ if tiles.is_padded => Self::repeat::<S>(tiles, [a, b, c], [None, mask], true),
                _ => Self::repeat::<S>(tiles, [a, b, c], [mask; 2], true),
            }
        }
    }
}

impl<R: Real, const PARTS: usize, const HEIGHT: usize, const WIDTH: usize> Multiply<R, PARTS, HEIGHT, WIDTH> {
    /// The masks are A's and C's.
    #[inline(always)]
    unsafe fn repeat<S: Simd>(tiles: &mut Tiles, addresses: [usize; 3], masks: [Option<S::Mask>; 2], is_plain: bool) {
        for [a, b, c] in tiles.repeat.from(addresses) {
            // SAFETY: the routine's contract.
            unsafe {
                let sums = match is_plain {
                    true => sum_along::<S, R, PARTS, HEIGHT, WIDTH>(tiles, a, b, masks[0], None),
                    false => sum::<S, R, PARTS, HEIGHT, WIDTH>(tiles, a, b, masks[0]),
                };
                let products = join_parts::<S, R, PARTS, HEIGHT, WIDTH>(tiles, sums);
                update::<S, R, PARTS, HEIGHT, WIDTH>(tiles, c, masks[1], products, is_plain);
            }
        }
    }
}

pub(super) type Columns<S, const HEIGHT: usize, const WIDTH: usize> = [[<S as Simd>::Vector; HEIGHT]; WIDTH];

/// A Re B, and for complex data A Im B.
#[inline(always)]
unsafe fn sum<S: Simd, R: Real, const PARTS: usize, const HEIGHT: usize, const WIDTH: usize>(
    tiles: &mut Tiles,
    a: usize,
    b: usize,
    mask: Option<S::Mask>,
) -> [Columns<S, HEIGHT, WIDTH>; PARTS] {
    let mut cursor = tiles.prefetch.cursor;
    // SAFETY: the routine's contract.
    unsafe {
        // Each call is compiled apart, so that no test is left in the loop.
        let sums = match mask {
            None if !cursor.is_moving() => return sum_along::<S, R, PARTS, HEIGHT, WIDTH>(tiles, a, b, None, None),
            None => sum_along::<S, R, PARTS, HEIGHT, WIDTH>(tiles, a, b, None, Some(&mut cursor)),
            _ if !cursor.is_moving() => return sum_along::<S, R, PARTS, HEIGHT, WIDTH>(tiles, a, b, mask, None),
            _ => sum_along::<S, R, PARTS, HEIGHT, WIDTH>(tiles, a, b, mask, Some(&mut cursor)),
        };
        tiles.prefetch.cursor = cursor;
        sums
    }
}

#[inline(always)]
unsafe fn sum_along<S: Simd, R: Real, const PARTS: usize, const HEIGHT: usize, const WIDTH: usize>(
    tiles: &mut Tiles,
    a: usize,
    b: usize,
    mask: Option<S::Mask>,
    mut cursor: Option<&mut Cursor>,
) -> [Columns<S, HEIGHT, WIDTH>; PARTS] {
    let Tiles { depth, steps: [[_, a_step], [b_step, _], _], .. } = *tiles;
    // SAFETY: the routine's contract.
    let mut sums = [[[unsafe { S::splat(R::zeroed()) }; HEIGHT]; WIDTH]; PARTS];
    for l in 0..depth {
        if let Some(cursor) = &mut cursor {
            cursor.step(&mut tiles.prefetch.queue);
        }
        // SAFETY: this column of A and this row of B are within the depth.
        unsafe {
            let (column, row) = (load_column::<S, HEIGHT>(a + l * a_step, mask), pointer::<R>(b + l * b_step));
            for j in 0..WIDTH {
                for (part, sums) in sums.iter_mut().enumerate() {
                    let factor = S::splat(row.byte_add(tiles.b_column(j)).add(part).read());
                    for (sum, vector) in sums[j].iter_mut().zip(&column) {
                        *sum = S::accumulate::<R>(*vector, factor, *sum);
                    }
                }
            }
        }
    }
    sums
}

/// With signs s and t for the conjugations, a b = (a′ b′ − s t a″ b″) + i (s a″ b′ + t a′ b″).
#[inline(always)]
unsafe fn join_parts<S: Simd, R: Real, const PARTS: usize, const HEIGHT: usize, const WIDTH: usize>(
    tiles: &Tiles,
    sums: [Columns<S, HEIGHT, WIDTH>; PARTS],
) -> Columns<S, HEIGHT, WIDTH> {
    let mut products = sums[0];
    if PARTS == 2 {
        let [s, t] = tiles.signs();
        // SAFETY: the routine's contract.
        unsafe {
            if tiles.conjugated[0] {
                for product in products.as_flattened_mut() {
                    *product = S::multiply::<R>(*product, alternate::<S, R>(1.0, s));
                }
            }
            let signs = alternate::<S, R>(-s * t, t);
            for (product, second) in products.as_flattened_mut().iter_mut().zip(sums[PARTS - 1].as_flattened()) {
                *product = S::multiply_add::<R>(S::swap_pairs::<R>(*second), signs, *product);
            }
        }
    }
    products
}

/// C ← α products + β C. A caller may know that [`Tiles::is_plain`] holds.
#[inline(always)]
pub(super) unsafe fn update<S: Simd, R: Real, const PARTS: usize, const HEIGHT: usize, const WIDTH: usize>(
    tiles: &Tiles,
    c: usize,
    mask: Option<S::Mask>,
    mut products: Columns<S, HEIGHT, WIDTH>,
    is_plain: bool,
) {
    // SAFETY: the routine's contract.
    unsafe {
        if !is_plain && tiles.scales {
            for product in products.as_flattened_mut() {
                *product = scale::<S, R, PARTS>(tiles.alpha, *product);
            }
        }
        // Each call is compiled apart, so that no test is left between the accesses.
        match mask {
            Some(_) => add_and_store::<S, R, PARTS, HEIGHT, WIDTH>(tiles, c, mask, products, is_plain),
            None if is_plain || !tiles.bypasses_cache => {
                add_and_store::<S, R, PARTS, HEIGHT, WIDTH>(tiles, c, None, products, is_plain)
            }
            None => {
                for (j, column) in products.iter().enumerate() {
                    for (i, vector) in column.iter().enumerate() {
                        S::store_bypassing(c + j * tiles.steps[2][1] + i * S::BYTES, *vector);
                    }
                }
            }
        }
    }
}

/// C ← terms + β C
#[inline(always)]
unsafe fn add_and_store<S: Simd, R: Real, const PARTS: usize, const HEIGHT: usize, const WIDTH: usize>(
    tiles: &Tiles,
    c: usize,
    mask: Option<S::Mask>,
    mut terms: Columns<S, HEIGHT, WIDTH>,
    is_plain: bool,
) {
    let Tiles { steps: [_, _, [_, c_step]], beta, .. } = *tiles;
    // SAFETY: the routine's contract. Only the tile's own columns are touched.
    unsafe {
        if !is_plain && tiles.reads_c {
            for (j, column) in terms.iter_mut().enumerate() {
                for (term, old) in column.iter_mut().zip(&load_column::<S, HEIGHT>(c + j * c_step, mask)) {
                    *term = scale_add::<S, R, PARTS>(beta, *old, *term);
                }
            }
        }
        for (j, column) in terms.iter().enumerate() {
            store_column::<S, HEIGHT>(c + j * c_step, mask, column);
        }
    }
}

/// factor x
#[inline(always)]
pub(super) unsafe fn scale<S: Simd, R: Real, const PARTS: usize>(factor: c64, x: S::Vector) -> S::Vector {
    // SAFETY: the routine's contract. Adding −0 changes nothing, not even a zero's sign.
    unsafe { scale_add::<S, R, PARTS>(factor, x, S::splat(R::from_c64(-c64::ZERO))) }
}

/// factor x + y. A real factor never meets the other part of x, which may be infinite.
#[inline(always)]
pub(super) unsafe fn scale_add<S: Simd, R: Real, const PARTS: usize>(
    factor: c64,
    x: S::Vector,
    y: S::Vector,
) -> S::Vector {
    // SAFETY: the routine's contract.
    unsafe {
        let sum = S::multiply_add::<R>(S::splat(R::from_c64(factor)), x, y);
        if PARTS == 1 || factor.im == 0.0 {
            return sum;
        }
        S::multiply_add::<R>(alternate::<S, R>(-factor.im, factor.im), S::swap_pairs::<R>(x), sum)
    }
}

/// (even, odd, even, odd, …)
#[inline(always)]
pub(super) unsafe fn alternate<S: Simd, R: Real>(even: f64, odd: f64) -> S::Vector {
    // SAFETY: the routine's contract.
    unsafe { S::interleave(size_of::<R>(), S::splat(R::from_c64(even.into())), S::splat(R::from_c64(odd.into())))[0] }
}

/// # Safety
/// The processor has `S`, and `HEIGHT` vectors are valid, of which the last may be masked.
#[inline(always)]
pub(super) unsafe fn load_column<S: Simd, const HEIGHT: usize>(
    address: usize,
    mask: Option<S::Mask>,
) -> [S::Vector; HEIGHT] {
    let last = address + (HEIGHT - 1) * S::BYTES;
    // SAFETY: the caller's contract.
    let mut column =
        [unsafe { if let Some(mask) = mask { S::load_masked(last, mask) } else { S::load(last) } }; HEIGHT];
    for (i, vector) in column[..HEIGHT - 1].iter_mut().enumerate() {
        // SAFETY: as above.
        *vector = unsafe { S::load(address + i * S::BYTES) };
    }
    column
}

/// # Safety
/// As for [`load_column`].
#[inline(always)]
pub(super) unsafe fn store_column<S: Simd, const HEIGHT: usize>(
    address: usize,
    mask: Option<S::Mask>,
    column: &[S::Vector; HEIGHT],
) {
    for (i, vector) in column.iter().enumerate() {
        // SAFETY: the caller's contract.
        unsafe {
            match mask {
                Some(mask) if i + 1 == HEIGHT => S::store_masked(address + i * S::BYTES, mask, *vector),
                _ => S::store(address + i * S::BYTES, *vector),
            }
        }
    }
}
