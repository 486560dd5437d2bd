//! The templates compile, and the rule holds up on any sizes. None of this needs a GPU.

use rand::prelude::*;
use rayon::prelude::*;

use super::super::arguments::{Alignment, LIMIT};
use super::super::cells;
use super::super::cost::Machine;
use super::super::memo::Routes;
use super::super::portable;
use super::super::problem::Problem;
use super::super::repack::Repacking;
use super::super::route;
use super::super::shapes::Team;
use super::super::slices::Partials;
use super::super::thin::Share;
use super::super::tiles::{self, SHARED_BYTES, Tiling};
use super::support::product::{OPS, PRECISIONS};
use super::{engine_precisions, precision, shapes};
use crate::backend::cuda::compile::compile;
use crate::backend::cuda::kernels::Variant;
use crate::memory::Orientation;
use crate::ops::gemm::{Batch, Gemm, Precision, Product};
use crate::{Triangle, c64};

/// A product that sets each of a kernel's switches at random.
fn draw(random: &mut StdRng, precision: Precision, [m, n, k]: [usize; 3]) -> (Gemm, Alignment) {
    let addresses =
        [(); 3].map(|()| *[256, 256, precision.output.size(), precision.output.alignment()].choose(random).unwrap());
    let gemm = Gemm {
        precision,
        orientations: [(); 2]
            .map(|()| Orientation::default().then(*OPS.choose(random).unwrap()).for_data(precision.input)),
        alpha: c64::ONE,
        beta: if random.random() { c64::ONE } else { c64::ZERO },
        product: Product { m, n, k, addresses, leading_dimensions: [m.max(n).max(k).next_multiple_of(8); 3] },
        batch: Batch::Strided { count: *[1, 1000].choose(random).unwrap(), strides: [0; 3] },
        triangle: (m == n && random.random()).then(|| *[Triangle::Lower, Triangle::Upper].choose(random).unwrap()),
    };
    let alignment = Alignment::of(&gemm);
    (gemm, alignment)
}

/// Every tile shape at every depth, and whole tiles of a small order and of `orders`, in every precision, with the
/// launch's shared memory.
fn tile_variants(random: &mut StdRng, orders: impl Iterator<Item = usize> + Clone) -> Vec<(Variant, usize)> {
    let mut variants = Vec::new();
    for (types, _) in engine_precisions() {
        let mut seen = Vec::new();
        for shape in [8, 16, 32, 64, 128].into_iter().flat_map(|k| shapes(types, k)) {
            if !seen.contains(&shape) {
                seen.push(shape);
                let sizes = [*[32, 64].choose(random).unwrap(), *[32, 64].choose(random).unwrap(), 64];
                let (gemm, alignment) = draw(random, precision(types), sizes);
                let (variant, bytes) = tiles::variant(
                    &gemm,
                    &alignment,
                    &Tiling { shape, slices: random.random_range(1..3), turns: 1 },
                    0,
                );
                variants.push((variant, shape.blocks * (bytes + if shape.team == Team::Equals { 1024 } else { 1536 })));
            }
        }
        for order in [random.random_range(1..=100)].into_iter().chain(orders.clone()) {
            let (gemm, alignment) = draw(random, precision(types), [order, order, 64]);
            if let Some(shape) = Problem::of(&gemm, &alignment).crew_shapes().find(|shape| shape.team != Team::Crew) {
                let (variant, bytes) = tiles::variant(&gemm, &alignment, &Tiling { shape, slices: 1, turns: 1 }, 0);
                variants.push((variant, bytes + 1536));
            }
        }
    }
    variants
}

#[test]
#[ignore = "needs NVRTC"]
fn every_kernel_compiles() {
    let random = &mut StdRng::seed_from_u64(0);
    let mut sources: Vec<_> =
        tile_variants(random, 136..137).iter().map(|(variant, _)| (variant.source(), 90)).collect();
    for (index, types) in PRECISIONS.into_iter().enumerate() {
        // These also serve the oldest and the newest GPUs that CUDA 13 knows.
        let mut add = |variant: Variant| sources.push((variant.source(), [90, 75, 100][index % 3]));
        for (share, k, slices) in [(Share::Element, 8, 1), (Share::Columns(2), 4, 16), (Share::Columns(4), 16, 256)] {
            let (gemm, alignment) = draw(random, precision(types), [8, 16, k]);
            add(share.variant(&gemm, &Alignment { widths: [16; 3], ..alignment }));
            add(Partials::new(&gemm, slices).variant(&gemm));
            add(portable::variant(&gemm));
            if let Some(repacking) = Repacking::of(&gemm, &alignment) {
                (0..2).for_each(|input| add(repacking.variant(&gemm, input)));
            }
        }
    }
    for (types, class) in engine_precisions().filter(|(types, _)| types.0.alignment() > 2) {
        for shape in class.shapes(Team::Crew, 128) {
            let (gemm, alignment) = draw(random, precision(types), [64, 32, 64]);
            let (gemm, widths) =
                (Gemm { orientations: Default::default(), ..gemm }, [alignment.widths[0], 16, alignment.widths[2]]);
            let tiling = Tiling { shape, slices: 1, turns: 1 };
            sources.push((
                cells::variant(&gemm, &Alignment { widths, ..alignment }, &tiling, random.random()).0.source(),
                90,
            ));
        }
    }
    sources.sort();
    sources.dedup();
    sources.par_iter().for_each(|(source, architecture)| drop(compile(source, *architecture).unwrap()));
}

#[test]
fn every_shape_fits_in_shared_memory() {
    for seed in 0..50 {
        for (variant, bytes) in tile_variants(&mut StdRng::seed_from_u64(seed), (8..=256).step_by(8)) {
            assert!(bytes <= SHARED_BYTES, "{:?} takes {bytes} bytes", variant.values);
        }
    }
}

#[test]
fn the_largest_cell_fits_in_shared_memory() {
    for (types, class) in engine_precisions().filter(|(types, _)| types.0.alignment() > 2) {
        for shape in class.shapes(Team::Crew, 128) {
            let (gemm, alignment) = draw(&mut StdRng::seed_from_u64(0), precision(types), [64, cells::MOST_NODES, 64]);
            let (gemm, tiling) =
                (Gemm { orientations: Default::default(), ..gemm }, Tiling { shape, slices: 1, turns: 1 });
            let (_, bytes) = cells::variant(&gemm, &alignment, &tiling, true);
            assert!(shape.blocks * (bytes + 1536) <= SHARED_BYTES, "{shape:?} takes {bytes} bytes");
            assert!(shape.tile().iter().all(|side| (32..=512).contains(side)));
        }
    }
}

#[test]
fn a_tiling_stays_within_the_kernels_limits() {
    let (random, machine) =
        (&mut StdRng::seed_from_u64(0), Machine { is_hopper: true, multiprocessors: 132, bandwidth: 3e6 });
    for _ in 0..2000 {
        let sizes @ [m, n, k] = [(); 3].map(|()| (random.random_range(0.0..31f64).exp2() as usize).min(LIMIT));
        let types = *PRECISIONS.choose(random).unwrap();
        let (gemm, alignment) = draw(random, precision(types), sizes);
        let Some((tiling, time)) = machine.best_tiling(&Problem::of(&gemm, &alignment), |tiling| tiling.accepts(&gemm))
        else {
            continue;
        };
        let [down, across] = tiling.shape.pieces(m, n, gemm.triangle);
        assert!(time.is_finite() && down * across * gemm.count() * tiling.slices <= LIMIT, "{sizes:?}");
        assert!(tiling.slice_depth(k) * tiling.slices >= k);
        assert!(tiling.slices == 1 || Partials::new(&gemm, tiling.slices).slice_bytes() * tiling.slices <= 256 << 20);
    }
}

#[test]
#[ignore = "needs NVRTC"]
fn a_remembered_route_is_the_one_that_the_rule_gives() {
    let (random, machine) =
        (&mut StdRng::seed_from_u64(0), Machine { is_hopper: true, multiprocessors: 132, bandwidth: 3e6 });
    let (mut routes, mut seen) = (Routes::default(), std::collections::HashSet::new());
    for _ in 0..100 {
        let (sizes, types) =
            ([(); 3].map(|()| *[8, 200, 4097].choose(random).unwrap()), *PRECISIONS.choose(random).unwrap());
        // These differ in everything but their sizes and types, so they meet in one slot.
        for _ in 0..100 {
            let (gemm, alignment) = draw(random, precision(types), sizes);
            let route = route::choose(&machine, &gemm, &alignment);
            assert_eq!(routes.find(&machine, &gemm), (alignment, route));
            seen.insert(std::mem::discriminant(&route));
            // Where nothing has been measured, only what cuBLAS cannot do goes elsewhere.
            let elsewhere = route::choose(&Machine { is_hopper: false, ..machine }, &gemm, &alignment);
            assert_eq!(elsewhere == route::Route::Cublas, crate::backend::cuda::cublas::accepts(&gemm));
        }
    }
    // cuBLAS, the thin kernel, tiles, repacking and panels.
    assert!(seen.len() >= 5);
}
