//! What is known of one vector over some of its places.

use std::ops::Range;

use crate::backend::cpu::dense::for_type;
use crate::backend::cpu::pointer;
use crate::backend::cpu::runs::offset;
use crate::ops::reduce::{Reduce, Reduction};
use crate::{Element, c64};

/// Squares of parts outside [2⁻⁴⁸⁰, 2⁴⁸⁰] are summed apart, scaled by 2⁶⁰⁰ or 2⁻⁶⁰⁰.
const LARGE: f64 = f64::from_bits((1023 + 480) << 52);
const SCALE: f64 = f64::from_bits((1023 + 600) << 52);

/// A dot's two parts; a norm's sums of medium, large and small squares; or the largest and, for an index, its
/// place from 1.
#[derive(Clone, Copy, Default)]
pub(super) struct State([f64; 3]);

impl State {
    /// From the sums of a scan. Only a rare norm and an index read the elements again.
    ///
    /// # Safety
    /// The descriptor's X is valid, and has those places.
    #[inline]
    pub(super) unsafe fn new(
        reduce: &Reduce,
        [vector, member]: [usize; 2],
        places: Range<usize>,
        sums: [f64; 2],
    ) -> Self {
        unsafe fn element<T: Element>(reduce: &Reduce, position: [usize; 3]) -> c64 {
            // SAFETY: the same contract.
            unsafe { pointer::<T>(reduce.x.address).add(offset(position, reduce.x.steps)).read() }.to_c64()
        }
        // SAFETY: the same contract.
        let x = |place| unsafe { for_type!(reduce.data_type, element)(reduce, [place, vector, member]) };
        let [first, second] = sums;
        Self(match reduce.reduction {
            Reduction::Norm if !(1.0 / (LARGE * LARGE)..LARGE * LARGE).contains(&first) => {
                places.map(x).flat_map(|x| [x.re.abs(), x.im.abs()]).fold([0.0; 3], add_square)
            }
            Reduction::IndexOfLargest => {
                let place = places.into_iter().find(|&place| x(place).is_nan() || x(place).l1_norm() == first);
                [first, place.map_or(0.0, |place| (place + 1) as f64), 0.0]
            }
            Reduction::Dot | Reduction::WeightedDot => [first, second, 0.0],
            _ => [first, 0.0, 0.0],
        })
    }

    /// With the state of later places.
    pub(super) fn merged(self, reduction: Reduction, later: Self) -> Self {
        let (Self(own), Self(other)) = (self, later);
        if !matches!(reduction, Reduction::Largest | Reduction::IndexOfLargest) {
            return Self(std::array::from_fn(|index| own[index] + other[index]));
        }
        // NaN is the largest, and ties go to the first place that there is.
        let wins = !own[0].is_nan() && (other[0].is_nan() || other[0] > own[0]);
        if wins || own[..2] == [0.0; 2] { later } else { self }
    }

    /// Its real and imaginary parts.
    #[inline]
    pub(super) fn result(self, reduction: Reduction) -> [f64; 2] {
        let Self([first, second, third]) = self;
        match reduction {
            Reduction::Norm if first.is_nan() || second + third == 0.0 => [first.sqrt(), 0.0],
            Reduction::Norm => [first.sqrt().hypot(second.sqrt() * SCALE).hypot(third.sqrt() / SCALE), 0.0],
            Reduction::IndexOfLargest => [second, 0.0],
            _ => [first, second],
        }
    }
}

fn add_square(mut sums: [f64; 3], part: f64) -> [f64; 3] {
    let (sum, scale) = match () {
        _ if part > LARGE => (1, 1.0 / SCALE),
        _ if part < 1.0 / LARGE => (2, SCALE),
        _ => (0, 1.0),
    };
    sums[sum] += (part * scale) * (part * scale);
    sums
}
