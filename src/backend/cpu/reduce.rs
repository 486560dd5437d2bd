//! Reductions, in lanes that the compiler vectorises. The result does not depend on the threads.

use std::convert::identity;
use std::ops::{Add, Range};

use devblas_lapack::with_stack;
use faer::dyn_stack::StackReq;

use super::dense::{Standard, for_type, share};
use super::runs::offset;
use super::simd::{AHEAD, prefetch, vectorised};
use super::{Threads, pointer};
use crate::ops::reduce::{Reduce, Reduction, Vectors};
use crate::{Element, Result, c64};

/// The lanes along one vector, which fit in registers.
const ALONG: usize = 16;
/// The most vectors that a task takes. If they are interleaved, each is a lane.
const ACROSS: usize = 2048;
/// The lanes across vectors that share one prefetch.
const GROUP: usize = 32;
/// Long vectors are cut into slices until there are this many tasks.
const TASKS: usize = 64;

/// Squares of parts outside [2⁻⁴⁸⁰, 2⁴⁸⁰] are summed apart, scaled by 2⁶⁰⁰ or 2⁻⁶⁰⁰.
const LARGE: f64 = f64::from_bits((1023 + 480) << 52);
const SCALE: f64 = f64::from_bits((1023 + 600) << 52);

/// A dot's two parts; a norm's sums of medium, large and small squares; or the largest and its
/// place from 1.
type State = [f64; 3];

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run).
pub(super) unsafe fn run(threads: &Threads, reduce: &Reduce) -> Result<()> {
    // SAFETY: the same contract.
    unsafe { for_type!(reduce.data_type, run_typed)(threads, reduce) }
}

unsafe fn run_typed<T: Standard>(threads: &Threads, reduce: &Reduce) -> Result<()> {
    let [length, count, batch] = reduce.sizes;
    let scan = match reduce.reduction {
        Reduction::Dot => scan::<T, { Reduction::Dot as u8 }>,
        Reduction::WeightedDot => scan::<T, { Reduction::WeightedDot as u8 }>,
        Reduction::Norm => scan::<T, { Reduction::Norm as u8 }>,
        Reduction::AbsoluteSum => scan::<T, { Reduction::AbsoluteSum as u8 }>,
        Reduction::Largest | Reduction::IndexOfLargest => scan::<T, { Reduction::Largest as u8 }>,
    };
    let width = count.min(if reduce.is_interleaved() { ACROSS } else { (1 << 15) / length.clamp(64, 1 << 15) });
    let groups = count.div_ceil(width);
    let slices = (TASKS / (groups * batch)).min((length * width) >> 16).max(1);
    let slice_length = length.div_ceil(slices).next_multiple_of(ALONG);
    let kept = if slices > 1 { slices * count * batch } else { 0 };
    with_stack(StackReq::new::<State>(kept), |stack| {
        let (mut states, _) = stack.make_with(kept, |_| State::default());
        let address = states.as_mut_ptr().expose_provenance();
        share(threads, groups * slices * batch, (2 * slice_length * width * size_of::<T>()) as f64, &|task, _| {
            let (first, slice, member) = (task % groups * width, task / groups % slices, task / groups / slices);
            let places = length.min(slice * slice_length)..length.min((slice + 1) * slice_length);
            // SAFETY: the caller's contract, and each slice of each vector is visited once.
            unsafe {
                scan(reduce, member, first..count.min(first + width), places, &|vector, state| match slices {
                    1 => finish::<T>(reduce, vector, member, state),
                    _ => pointer::<State>(address).add((member * count + vector) * slices + slice).write(state),
                });
            }
            Ok(())
        })?;
        for (index, slices) in states.chunks(slices).enumerate() {
            let state =
                slices.iter().fold(State::default(), |state, &other| merged(reduce.reduction as u8, state, other));
            // SAFETY: the caller's contract.
            unsafe { finish::<T>(reduce, index % count, index / count, state) };
        }
        Ok(())
    })?
}

#[inline(always)]
fn merged(reduction: u8, own: State, other: State) -> State {
    if reduction < Reduction::Largest as u8 {
        return std::array::from_fn(|index| own[index] + other[index]);
    }
    // NaN is the largest, and the place 0 marks an empty state.
    let ties = other[0] == own[0] || (other[0].is_nan() && own[0].is_nan());
    let wins = if ties { other[1] < own[1] } else { other[0] > own[0] || other[0].is_nan() };
    if other[1] > 0.0 && (own[1] == 0.0 || wins) { other } else { own }
}

unsafe fn finish<T: Standard>(reduce: &Reduce, vector: usize, member: usize, [first, second, third]: State) {
    let Vectors { address, steps, .. } = reduce.result;
    let offset = vector * steps[1] + member * steps[2];
    let value = T::from_c64(match reduce.reduction {
        Reduction::Dot | Reduction::WeightedDot => c64::new(first, second),
        Reduction::Norm if first.is_nan() || second + third == 0.0 => first.sqrt().into(),
        Reduction::Norm => first.sqrt().hypot(second.sqrt() * SCALE).hypot(third.sqrt() / SCALE).into(),
        _ => first.into(),
    });
    // SAFETY: the result has this position, in one of these types.
    unsafe {
        match reduce.reduction {
            Reduction::IndexOfLargest => pointer::<i64>(address).add(offset).write(second as i64),
            _ if reduce.result_is_complex => pointer::<T>(address).add(offset).write(value),
            _ => pointer::<T::Real>(address).add(offset).write(T::real_part_impl(&value)),
        }
    }
}

/// Two running values for each of `N` lanes, stored so that a loop over lanes vectorises: a dot's
/// parts, one sum, or the largest size and the sum of the sizes, which keeps a NaN.
struct Lanes<const N: usize>([[f64; N]; 2]);

/// X, Y and the weight at one place.
type Term = (c64, c64, f64);

impl<const N: usize> Lanes<N> {
    #[inline(always)]
    fn add<T: Element, const REDUCTION: u8>(&mut self, lane: usize, (x, y, weight): Term) {
        let ([first, second], complex) = (&mut self.0, T::DATA_TYPE.is_complex());
        let (first, second) = (&mut first[lane], &mut second[lane]);
        let size = if complex { x.l1_norm() } else { x.re.abs() };
        if REDUCTION <= Reduction::WeightedDot as u8 {
            *first += weight * if complex { (x * y).re } else { x.re * y.re };
            if complex {
                *second += weight * (x * y).im;
            }
        } else if REDUCTION == Reduction::Norm as u8 {
            *first += if complex { x.norm_sqr() } else { x.re * x.re };
        } else if REDUCTION == Reduction::AbsoluteSum as u8 {
            *first += size;
        } else {
            (*first, *second) = (if size > *first { size } else { *first }, *second + size);
        }
    }
}

/// Joins lanes half against half, which keeps the chain of operations short.
#[inline(always)]
fn folded(mut lanes: [f64; ALONG], join: impl Fn(f64, f64) -> f64) -> f64 {
    for half in [8, 4, 2, 1] {
        (0..half).for_each(|lane| lanes[lane] = join(lanes[lane], lanes[lane + half]));
    }
    lanes[0]
}

/// The state of some places, from their running values. Only a rare norm and an index read them again.
fn settled(reduction: Reduction, [first, second]: [f64; 2], places: Range<usize>, x: &dyn Fn(usize) -> c64) -> State {
    match reduction {
        Reduction::Norm if !(1.0 / (LARGE * LARGE)..LARGE * LARGE).contains(&first) => {
            places.map(x).flat_map(|x| [x.re.abs(), x.im.abs()]).fold(State::default(), |mut sums, part| {
                let (sum, scale) = if part > LARGE {
                    (1, 1.0 / SCALE)
                } else if part < 1.0 / LARGE {
                    (2, SCALE)
                } else {
                    (0, 1.0)
                };
                sums[sum] += (part * scale) * (part * scale);
                sums
            })
        }
        Reduction::Largest | Reduction::IndexOfLargest => {
            let is_largest = |place| x(place).is_nan() || (x(place).l1_norm() == first && !second.is_nan());
            let place = places.into_iter().find(|&place| reduction == Reduction::Largest || is_largest(place));
            [if second.is_nan() { second } else { first }, place.map_or(0.0, |place| (place + 1) as f64), 0.0]
        }
        _ => [first, second, 0.0],
    }
}

/// Gives `deliver` the state of each vector over some places.
///
/// # Safety
/// The descriptor's inputs are valid for `T`, and the ranges are within its sizes.
unsafe fn scan<T: Standard, const REDUCTION: u8>(
    reduce: &Reduce,
    member: usize,
    vectors: Range<usize>,
    places: Range<usize>,
    deliver: &dyn Fn(usize, State),
) {
    let (operands, weighted) = ([reduce.x, reduce.y, reduce.weights], REDUCTION == Reduction::WeightedDot as u8);
    let steps = |dimension: usize| operands.map(|operand| operand.steps[dimension]);
    let offsets = identity(
        #[inline(always)]
        |place: usize, vector: usize| {
            let offset = |operand: usize| offset([place, vector, member], operands[operand].steps);
            [offset(0), offset(1), offset(2)]
        },
    );
    let term = identity(
        #[inline(always)]
        |offsets: [usize; 3], lane: usize, steps: [usize; 3]| -> Term {
            let at = |operand: usize| offsets[operand] + lane * steps[operand];
            // SAFETY: the caller's contract. Only a weighted dot has weights, which are real.
            unsafe {
                let value = |operand: usize| {
                    let value = pointer::<T>(operands[operand].address).add(at(operand)).read().to_c64();
                    c64::new(value.re, value.im * operands[operand].imaginary_sign)
                };
                let weight = || T::from_real_impl(&*pointer::<T::Real>(operands[2].address).add(at(2))).to_c64().re;
                (value(0), value(1), if weighted { weight() } else { 1.0 })
            }
        },
    );
    let fetch = identity(
        #[inline(always)]
        |offsets: [usize; 3], count: usize| {
            for operand in 0..if REDUCTION <= Reduction::WeightedDot as u8 { 2 } else { 1 } {
                let address = offsets[operand].wrapping_mul(size_of::<T>()).wrapping_add(operands[operand].address);
                prefetch(address, count * size_of::<T>());
            }
        },
    );
    let finish = |vector: usize, values: [f64; 2]| {
        let x = |place| term(offsets(place, vector), 0, [0; 3]).0;
        deliver(vector, settled(reduce.reduction, values, places.clone(), &x));
    };
    let along = identity(
        #[inline(always)]
        |steps: [usize; 3]| {
            for vector in vectors.clone() {
                let (mut lanes, mut rest) = (Lanes([[0.0; ALONG]; 2]), Lanes([[0.0; 1]; 2]));
                let whole = places.start + places.len() / ALONG * ALONG;
                for first in (places.start..whole).step_by(ALONG) {
                    fetch(offsets(first + AHEAD / size_of::<T>(), vector), ALONG);
                    let offsets = offsets(first, vector);
                    for lane in 0..ALONG {
                        lanes.add::<T, REDUCTION>(lane, term(offsets, lane, steps));
                    }
                }
                for place in whole..places.end {
                    rest.add::<T, REDUCTION>(0, term(offsets(place, vector), 0, steps));
                }
                let join = if REDUCTION == Reduction::Largest as u8 { f64::max } else { f64::add };
                finish(
                    vector,
                    [join(folded(lanes.0[0], join), rest.0[0][0]), folded(lanes.0[1], f64::add) + rest.0[1][0]],
                );
            }
        },
    );
    vectorised(
        &mut (),
        #[inline(always)]
        |()| {
            if reduce.is_interleaved() && steps(1) == [1, 1, 0] {
                let (mut lanes, count) = (Lanes([[0.0; ACROSS]; 2]), vectors.len().min(ACROSS));
                // What is fetched is some places and some vectors on, and past the last vector one place more.
                let (places_on, vectors_on) = (AHEAD / size_of::<T>() / count, AHEAD / size_of::<T>() % count);
                for place in places.clone() {
                    let later =
                        [offsets(place + places_on, vectors.start), offsets(place + places_on + 1, vectors.start)];
                    let offsets = offsets(place, vectors.start);
                    let mut add = identity(
                        #[inline(always)]
                        |first: usize, length: usize| {
                            let (later, lane) = match first + vectors_on {
                                lane if lane < count => (later[0], lane),
                                lane => (later[1], lane - count),
                            };
                            fetch([later[0] + lane, later[1] + lane, 0], length);
                            for lane in first..first + length {
                                lanes.add::<T, REDUCTION>(lane, term(offsets, lane, [1, 1, 0]));
                            }
                        },
                    );
                    for group in 0..count / GROUP {
                        add(group * GROUP, GROUP);
                    }
                    add(count / GROUP * GROUP, count % GROUP);
                }
                vectors
                    .clone()
                    .enumerate()
                    .for_each(|(lane, vector)| finish(vector, [lanes.0[0][lane], lanes.0[1][lane]]));
            } else if steps(0) == [1, 1, weighted.into()] {
                along([1, 1, 1]);
            } else {
                along(steps(0));
            }
        },
    );
}
