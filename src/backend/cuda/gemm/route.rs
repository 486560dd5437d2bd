//! Which code runs a product. The choice depends only on the call's arguments and the model of GPU,
//! never on a timing, so the same call gives the same bits.

use std::sync::LazyLock;

use super::arguments::{Alignment, LIMIT};
use super::cost::{LAUNCH, Machine};
use super::problem::Problem;
use super::repack::Repacking;
use super::thin::{self, Share};
use super::tiles::Tiling;
use super::{panels, sieve};
use crate::DataType;
use crate::backend::cuda::api::Nvrtc;
use crate::backend::cuda::cublas;
use crate::ops::gemm::{Gemm, Product};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Route {
    Cublas,
    Portable,
    Thin(Share),
    Tiles(Tiling),
    /// cuBLAS, on copies of the operands.
    Repacked,
    /// cuBLAS, on the panels of a triangle.
    Panels,
    /// Another route, once the pointers that it cannot take are set aside.
    Sieved,
}

/// The route that needs no scratch.
pub(super) fn plain(gemm: &Gemm) -> Route {
    if cublas::accepts(gemm) { Route::Cublas } else { Route::Portable }
}

pub(crate) fn has_compiler() -> bool {
    static FOUND: LazyLock<bool> = LazyLock::new(|| Nvrtc::get().is_ok());
    *FOUND
}

pub(super) fn choose(machine: &Machine, gemm: &Gemm, alignment: &Alignment) -> Route {
    let (Product { m, n, k, .. }, plain) = (gemm.product, plain(gemm));
    // cuBLAS refuses some sums of no terms.
    if m.max(n).max(k) > LIMIT || (plain == Route::Cublas && !machine.is_hopper && k > 0) || !has_compiler() {
        return plain;
    }
    if thin::accepts(gemm, alignment) {
        let size = gemm.precision.input.size();
        // So small that the launch is the whole cost.
        if k <= 32 && gemm.outputs() * k.max(8) * size.max(4) <= 1 << 21 {
            return Route::Thin(Share::Element);
        }
        // A tile would be mostly padding.
        if gemm.triangle.is_none() && (k == 0 || ((m <= 8 || n <= 4) && k <= if size <= 4 { 16 } else { 4 })) {
            let sieves = gemm.outputs() > 1 << 22 && sieve::accepts(gemm, alignment);
            return if sieves {
                Route::Sieved
            } else {
                Route::Thin(Share::Columns(if n == 3 || n > 8 { 4 } else { 2 }))
            };
        }
    }
    if k == 0 {
        return Route::Portable;
    }

    let (problem, aligned) = (Problem::of(gemm, alignment), alignment.suits_cublas(gemm));
    let tiled = |problem: &Problem| {
        machine.is_hopper.then(|| machine.best_tiling(problem, |tiling| tiling.accepts(gemm))).flatten()
    };
    let tiles = tiled(&problem).map(|(tiling, time)| (Route::Tiles(tiling), time));
    let vendor = (plain == Route::Cublas).then(|| (plain, machine.cublas(&problem, aligned)));
    let repacked = Repacking::of(gemm, alignment).map(|repacking| {
        let scratch = repacking.bytes([m, n, k, gemm.count()]);
        (Route::Repacked, machine.repacked(&problem, scratch, repacking.packed_type != DataType::F32))
    });
    let panels = panels::accepts(gemm).then(|| (Route::Panels, machine.panels(&problem, aligned, panels::WIDTH)));
    let sieved = sieve::accepts(gemm, alignment).then(|| {
        let problem = Problem { widths: alignment.shapes, ..problem };
        let ours = tiled(&problem).map_or(f64::MAX, |(_, time)| time);
        (Route::Sieved, LAUNCH + if aligned { ours.min(machine.cublas(&problem, true)) } else { ours })
    });
    let options = [vendor, tiles, repacked, panels, sieved].into_iter().flatten();
    options.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(plain, |(route, _)| route)
}
