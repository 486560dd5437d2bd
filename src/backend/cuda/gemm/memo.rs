//! The routes of a stream's recent products, because choosing one takes as long as a launch.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::arguments::Alignment;
use super::cost::Machine;
use super::problem::{Problem, is_mirrored, typical_sizes};
use super::route::{self, Route};
use super::tiles::Tiling;
use crate::memory::Orientation;
use crate::ops::gemm::{Batch, Gemm, Precision, Product};
use crate::{Triangle, c64};

/// All that [`Alignment::of`] and [`route::choose`] read of a product that is not listed.
#[derive(Clone, Copy, PartialEq)]
struct Key {
    /// Sizes, typical sizes, leading dimensions, and strides or what stands for them.
    numbers: [[usize; 3]; 4],
    count: usize,
    form: u8,
    addresses: [u8; 3],
    precision: Precision,
    orientations: [Orientation; 2],
    triangle: Option<Triangle>,
    has_complex_scalar: bool,
    is_mirrored: bool,
    accumulates: bool,
}

impl Key {
    #[inline]
    fn of(gemm: &Gemm) -> Self {
        let Product { m, n, k, addresses, leading_dimensions } = gemm.product;
        let (form, strides) = match gemm.batch {
            Batch::Strided { strides, .. } => (0, strides),
            Batch::Planned { multiples, .. } => (1, multiples),
            Batch::Indirect { multiples: Some(multiples), .. } => (2, multiples.map(|multiple| multiple % 16)),
            Batch::Indirect { multiples: None, .. } | Batch::Listed(_) => (3, [0; 3]),
        };
        Self {
            numbers: [[m, n, k], typical_sizes(gemm), leading_dimensions, strides],
            count: gemm.count(),
            form,
            addresses: addresses.map(|address| (address % 16) as u8),
            precision: gemm.precision,
            orientations: gemm.orientations,
            triangle: gemm.triangle,
            has_complex_scalar: gemm.alpha.im != 0.0 || gemm.beta.im != 0.0,
            is_mirrored: is_mirrored(gemm),
            accumulates: gemm.beta != c64::ZERO,
        }
    }
}

#[derive(Default)]
pub(crate) struct Routes {
    products: [Option<(Key, Alignment, Route)>; 32],
    /// The last step of a cell operator.
    pub(super) cells: Option<(Problem, Tiling)>,
}

impl Routes {
    #[inline]
    pub(super) fn find(&mut self, machine: &Machine, gemm: &Gemm) -> (Alignment, Route) {
        let key = Key::of(gemm);
        let hash =
            FxBuildHasher.hash_one((key.numbers[0], key.count, key.precision.input, key.orientations[0].transposed));
        let slot = &mut self.products[hash as usize % 32];
        slot.take_if(|(known, ..)| *known != key);
        let &mut (_, alignment, route) = slot.get_or_insert_with(|| {
            let alignment = Alignment::of(gemm);
            (key, alignment, route::choose(machine, gemm, &alignment))
        });
        (alignment, route)
    }
}
