//! The kernels of reductions. They see only reals, so a complex element is two lanes.

use std::marker::PhantomData;

use crate::backend::cpu::gemm::{Repeat, advance};
use crate::backend::cpu::pointer;
use crate::backend::cpu::simd::{Doubles, Real, Routine, Simd, Stored, load_weights};

/// The sums that run side by side, to hide the latency of each.
pub(super) const CHAINS: usize = 8;

/// What a lane adds up. A complex product has the second sum Σ x′ y″ or Σ x″ y′.
pub(super) const PRODUCT: u8 = 0;
pub(super) const COMPLEX_PRODUCT: u8 = 1;
pub(super) const SQUARE: u8 = 2;
pub(super) const SIZE: u8 = 3;
pub(super) const LARGEST: u8 = 4;
pub(super) const COMPLEX_LARGEST: u8 = 5;

/// Which lanes a weight has.
pub(super) const UNWEIGHTED: u8 = 0;
pub(super) const ALL_LANES: u8 = 1;
pub(super) const ONE_LANE: u8 = 2;
pub(super) const TWO_LANES: u8 = 3;

/// Slots, each of which is a vector of sums over as many terms. Addresses and steps are of X, Y and the weights.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub addresses: [usize; 3],
    /// They share the weights.
    pub slots: Repeat,
    pub terms: Repeat,
    /// How many reals a term has, unless they fill a vector.
    pub lanes: Option<usize>,
    /// Of the even and the odd lanes, in each of a product's two sums.
    pub signs: [[f64; 2]; 2],
    /// Whether the slots have sums already.
    pub continues: bool,
}

/// Runs a grid. It takes the addresses of the first slot's two sums.
pub(super) struct Terms<R, const TERM: u8, const WEIGHTS: u8>(PhantomData<R>);

type Sums<S> = [<S as Simd>::Vector; 2];

impl<R: Real, const TERM: u8, const WEIGHTS: u8> Routine for Terms<R, TERM, WEIGHTS> {
    type Setup = Grid;

    #[inline(always)]
    unsafe fn run<S: Simd>(grid: &mut Grid, first: usize, second: usize, _: usize) {
        // SAFETY: the routine's contract. Each call is compiled apart, so that no test is left in the loops.
        unsafe {
            match grid.lanes {
                None => Self::slots::<S>(*grid, [first, second], None),
                lanes => Self::slots::<S>(*grid, [first, second], lanes),
            }
        }
    }
}

impl<R: Real, const TERM: u8, const WEIGHTS: u8> Terms<R, TERM, WEIGHTS> {
    const SUMS: usize = if TERM == COMPLEX_PRODUCT { 2 } else { 1 };

    /// The chains take slots or terms, whichever are nearer in memory.
    #[inline(always)]
    unsafe fn slots<S: Simd>(grid: Grid, sums: [usize; 2], lanes: Option<usize>) {
        let Grid { addresses, slots, terms, .. } = grid;
        let apart = [slots.steps[0], slots.steps[1], 0];
        let groups = if terms.count < CHAINS || apart[0] < terms.steps[0] { slots.count / CHAINS } else { 0 };
        // SAFETY: the routine's contract.
        unsafe {
            for first in (0..groups).map(|group| group * CHAINS) {
                let totals = Self::sum::<S, CHAINS>(advance(addresses, apart, first), apart, terms, lanes);
                for (chain, total) in totals.iter().enumerate() {
                    Self::deposit::<S>(&grid, sums, first + chain, *total);
                }
            }
            let rounds = Repeat { count: terms.count / CHAINS, steps: advance([0; 3], terms.steps, CHAINS) };
            for slot in groups * CHAINS..slots.count {
                let (start, rest) = (advance(addresses, apart, slot), Repeat { count: terms.count % CHAINS, ..terms });
                let totals = Self::sum::<S, CHAINS>(start, terms.steps, rounds, lanes);
                let [mut total] = Self::sum::<S, 1>(advance(start, rounds.steps, rounds.count), [0; 3], rest, lanes);
                for chain in &totals {
                    total = [join::<S, TERM>(total[0], chain[0]), join::<S, TERM>(total[1], chain[1])];
                }
                Self::deposit::<S>(&grid, sums, slot, total);
            }
        }
    }

    #[inline(always)]
    unsafe fn sum<S: Simd, const N: usize>(
        mut addresses: [usize; 3],
        apart: [usize; 3],
        terms: Repeat,
        lanes: Option<usize>,
    ) -> [Sums<S>; N] {
        // SAFETY: the routine's contract.
        unsafe {
            let mut totals = [[S::splat(0f64); 2]; N];
            for _ in 0..terms.count {
                for (chain, total) in totals.iter_mut().enumerate() {
                    Self::add_term::<S>(total, advance(addresses, apart, chain), lanes);
                }
                addresses = advance(addresses, terms.steps, 1);
            }
            totals
        }
    }

    #[inline(always)]
    unsafe fn add_term<S: Simd>([first, second]: &mut Sums<S>, [x, y, weights]: [usize; 3], lanes: Option<usize>) {
        // SAFETY: the routine's contract. Only a product has Y.
        unsafe {
            let x = R::zeroed().load::<S>(x, lanes);
            match TERM {
                SQUARE => *first = S::multiply_add::<f64>(x, x, *first),
                SIZE | LARGEST => *first = join::<S, TERM>(*first, S::abs::<f64>(x)),
                COMPLEX_LARGEST => {
                    *first = S::larger(*first, S::add::<f64>(S::abs::<f64>(x), S::swap_pairs::<f64>(S::abs::<f64>(x))))
                }
                _ => {
                    let y = R::zeroed().load::<S>(y, lanes);
                    let weights = match WEIGHTS {
                        UNWEIGHTED => None,
                        ALL_LANES => Some(S::splat(pointer::<R>(weights).read().to_c64().re)),
                        _ => Some(load_weights::<S, R>(weights, lanes, WEIGHTS == TWO_LANES)),
                    };
                    for (sum, y) in [(first, y), (second, S::swap_pairs::<f64>(y))] {
                        *sum = match weights {
                            None => S::multiply_add::<f64>(x, y, *sum),
                            Some(weights) => S::multiply_add::<f64>(weights, S::multiply::<f64>(x, y), *sum),
                        };
                    }
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn deposit<S: Simd>(grid: &Grid, sums: [usize; 2], slot: usize, totals: Sums<S>) {
        for part in 0..Self::SUMS {
            let (address, mut total) = (sums[part] + slot * S::BYTES, totals[part]);
            // SAFETY: the routine's contract.
            unsafe {
                if TERM <= COMPLEX_PRODUCT {
                    total = S::multiply::<f64>(total, S::splat_pair(grid.signs[part]));
                }
                S::store(address, if grid.continues { join::<S, TERM>(S::load(address), total) } else { total });
            }
        }
    }
}

#[inline(always)]
unsafe fn join<S: Simd, const TERM: u8>(a: S::Vector, b: S::Vector) -> S::Vector {
    // SAFETY: the routine's contract.
    unsafe { if TERM >= LARGEST { S::larger(a, b) } else { S::add::<f64>(a, b) } }
}

/// Joins neighbouring sums in place, until each group of them is one. It takes their address, how many there are
/// and how many are in a group, which is a power of two. It touches whole vectors, in pairs.
pub(super) struct Neighbours<const TERM: u8>;

impl<const TERM: u8> Routine for Neighbours<TERM> {
    type Setup = ();

    #[inline(always)]
    unsafe fn run<S: Simd>((): &mut (), sums: usize, count: usize, group: usize) {
        for round in 1..=group.trailing_zeros() {
            for at in (0..(count >> round).div_ceil(S::LANES)).map(|vector| vector * S::BYTES) {
                // SAFETY: the routine's contract.
                unsafe {
                    let [even, odd] = S::separate::<f64>(S::load(sums + 2 * at), S::load(sums + 2 * at + S::BYTES));
                    S::store(sums + at, join::<S, TERM>(even, odd));
                }
            }
        }
    }
}
