//! Products forced down one route, against the reference.

use std::cell::{Cell, RefCell};

use rand::prelude::*;
use rayon::prelude::*;

use super::super::arguments::Alignment;
use super::super::problem::Class;
use super::super::repack::Repacking;
use super::super::route::Route;
use super::super::shapes::Team;
use super::super::thin::{self, Share};
use super::super::tiles::Tiling;
use super::super::{panels, sieve};
use super::support::product::{Case, FORMS, Form, Gaps, OPS, PRECISIONS, Precision};
use super::support::{is_second_run, run_again};
use super::{engine_precisions, precision, shapes};
use crate::backend::cuda::cublas;
use crate::ops::gemm::Gemm;
use crate::{Compute, Device, Op, Triangle, c64};

thread_local! {
    pub(super) static ROUTES: RefCell<Vec<Route>> = const { RefCell::new(Vec::new()) };
    /// Bit i says that route i has been taken.
    static TAKEN: Cell<u32> = const { Cell::new(0) };
}

/// The first of this thread's routes that can run the product.
pub(in super::super) fn forced(gemm: &Gemm, alignment: &Alignment) -> Option<Route> {
    let accepts = |route: &Route| match route {
        Route::Cublas => cublas::accepts(gemm),
        Route::Portable | Route::Tiles(_) => true,
        Route::Thin(_) => thin::accepts(gemm, alignment),
        Route::Repacked => Repacking::of(gemm, alignment).is_some(),
        Route::Panels => panels::accepts(gemm),
        Route::Sieved => sieve::accepts(gemm, alignment),
    };
    ROUTES.with_borrow(|routes| {
        let index = routes.iter().position(accepts)?;
        TAKEN.set(TAKEN.get() | 1 << index);
        Some(routes[index])
    })
}

/// Checks each case on its routes, all of which it must take.
pub(super) fn check(cases: Vec<(Case, Vec<Route>)>) {
    let device = Device::open("cuda").unwrap();
    cases.into_par_iter().with_max_len(1).for_each(|(case, routes)| {
        ROUTES.set(routes.clone());
        TAKEN.set(0);
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| case.check(&device.create_stream().unwrap())));
        assert!(outcome.is_ok(), "on {routes:?}");
        assert_eq!(TAKEN.get(), (1 << routes.len()) - 1, "{case} did not take {routes:?}");
    });
}

/// A case with random ops, scalars and gaps. Unless `odd`, its sizes and gaps are multiples of 8.
pub(super) fn draw(
    random: &mut StdRng,
    types: Precision,
    form: Form,
    sizes: [usize; 3],
    count: usize,
    odd: bool,
) -> Case {
    let unit = if odd { 1 } else { 8 };
    let ops = [(); 2].map(|()| *OPS.choose(random).unwrap());
    let shapes: Vec<_> = (0..count)
        .map(|index| {
            (
                ops,
                sizes.map(|size| {
                    (if form == Form::Planned { size - size * index / count } else { size }).next_multiple_of(unit)
                }),
            )
        })
        .collect();
    let [before, after_column, after_member] = [(); 3].map(|()| [(); 3].map(|()| unit * random.random_range(0..4)));
    let shared = [(); 2].map(|()| form != Form::Planned && random.random_bool(0.2));
    let case = Case::new(types, form, &shapes, Gaps { before, after_column, after_member, shared });
    Case { beta: if random.random() { case.beta } else { c64::ZERO }, seed: random.random(), ..case }
}

/// A test for each class, so that slow tools such as racecheck can take them in parallel.
macro_rules! each_class {
    ($($name:ident: $class:ident),*) => {$(
        #[test]
        #[ignore = "needs a Hopper GPU"]
        fn $name() {
            every_tile_shape_at_its_edges(Class::$class);
        }
    )*};
}

each_class!(tiles_f64: F64, tiles_c64: C64, tiles_f32: F32, tiles_c32: C32, tiles_tf32: Tf32, tiles_complex_tf32: ComplexTf32, tiles_half: Half);

fn every_tile_shape_at_its_edges(wanted: Class) {
    let (random, mut cases) = (&mut StdRng::seed_from_u64(0), Vec::new());
    for (types, _) in engine_precisions() {
        for trial in 0..3 {
            let k = [200, random.random_range(65..260), random.random_range(1..40)][trial];
            for shape in shapes(types, k) {
                let mut edge =
                    |tile: usize| tile * (1 + usize::from(tile < 64)) + [0, 1, 8, 9].choose(random).unwrap() - 1;
                let [m, n] = shape.tile().map(&mut edge);
                let triangle =
                    [None, None, None, Some(Triangle::Lower), Some(Triangle::Upper)][random.random_range(0..5)];
                let is_square = shape.tile()[0] == shape.tile()[1];
                let triangle = match (shape.team, is_square, trial) {
                    (Team::Equals, ..) => triangle,
                    (_, true, 1..) => Some([Triangle::Lower, Triangle::Upper][trial - 1]),
                    _ => None,
                };
                // Three and four tiles along a side fold differently.
                let n = if triangle.is_some() && shape.team == Team::Crew { n + trial * shape.tile()[1] } else { n };
                let form = if triangle.is_some() { Form::Strided } else { *FORMS.choose(random).unwrap() };
                let odd = trial == 1 || (trial == 2 && random.random());
                let case = draw(random, types, form, [if triangle.is_some() { n } else { m }, n, k], 2, odd);
                let half_aligned = odd && form != Form::Indirect && random.random_bool(0.3);
                let slices = if form == Form::Planned { 1 } else { *[1, 1, 3].choose(random).unwrap() };
                let tiling = Tiling { shape, slices, turns: *[1, 4].choose(random).unwrap() };
                cases.push((Case { triangle, half_aligned, ..case }, vec![Route::Tiles(tiling)]));
            }
        }
    }
    cases.retain(|(case, _)| Class::of(precision(case.precision)) == wanted);
    check(cases);
}

#[test]
#[ignore = "needs a Hopper GPU"]
fn many_slices_and_inputs_that_every_block_shares() {
    let (random, mut cases) = (&mut StdRng::seed_from_u64(1), Vec::new());
    for (types, _) in engine_precisions() {
        for (sizes, slices) in [([9, 10, 3001], 20), ([5, 3, 40_001], 300), ([23, 4100, 19], 1), ([4100, 7, 33], 1)] {
            let (shape, odd) = (shapes(types, sizes[2]).choose(random).unwrap(), random.random());
            cases.push((
                draw(random, types, Form::Strided, sizes, 1, odd),
                vec![Route::Tiles(Tiling { shape, slices, turns: 1 })],
            ));
        }
    }
    check(cases);
}

#[test]
#[ignore = "needs a Hopper GPU"]
fn a_plan_with_an_empty_sum_scales_its_output() {
    let shapes = [[70, 90, 50], [230, 40, 0], [9, 130, 33]].map(|sizes| ([Op::N; 2], sizes));
    let types = PRECISIONS[0];
    let tiled = |shape| vec![Route::Tiles(Tiling { shape, slices: 1, turns: 1 })];
    let case = || Case::new(types, Form::Planned, &shapes, Gaps::default());
    check(super::shapes(types, 50).step_by(3).map(|shape| (case(), tiled(shape))).collect());
}

#[test]
#[ignore = "needs a GPU"]
fn the_thin_and_portable_kernels() {
    let (random, mut cases) = (&mut StdRng::seed_from_u64(2), Vec::new());
    for (types, _) in engine_precisions() {
        for form in FORMS {
            for route in [
                Route::Thin(Share::Columns(2)),
                Route::Thin(Share::Columns(4)),
                Route::Thin(Share::Element),
                Route::Portable,
            ] {
                let (sizes, odd) = ([70, 70, 20].map(|most| random.random_range(1..most)), random.random());
                cases.push((draw(random, types, form, sizes, 5, odd), vec![route]));
            }
        }
    }
    check(cases);
}

#[test]
#[ignore = "needs a GPU"]
fn the_vendor_at_odd_alignments_on_long_sums_and_in_any_environment() {
    let (random, mut cases) = (&mut StdRng::seed_from_u64(5), Vec::new());
    for types in PRECISIONS.into_iter().filter(|types| !types.0.is_complex() || types.0.alignment() > 2) {
        for (sizes, count) in
            [([1, 70, 90], 1), ([130, 1, 90], 3), ([65, 130, 200], 1), ([33, 17, 40], 9), ([9, 24, 9001], 1)]
        {
            for odd in [false, true] {
                cases.push((draw(random, types, Form::Strided, sizes, count, odd), vec![Route::Cublas]));
            }
        }
        for operand in 0..3 {
            let mut gaps = Gaps::default();
            gaps.after_member[operand] = 1;
            cases.push((Case::new(types, Form::Strided, &[([Op::T, Op::N], [64; 3]); 3], gaps), vec![Route::Cublas]));
        }
    }
    check(cases);
    if !is_second_run() {
        let names = ["NVIDIA_TF32_OVERRIDE", "CUBLAS_EMULATE_SINGLE_PRECISION", "CUBLAS_EMULATE_DOUBLE_PRECISION"];
        run_again(&names.map(|name| (name, Some("1"))));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn repacking_in_one_block_and_in_many() {
    let (random, mut cases) = (&mut StdRng::seed_from_u64(3), Vec::new());
    for types in PRECISIONS.into_iter().filter(|types| types.2 != Compute::Full || types.0.alignment() == 2) {
        // Test builds have little scratch, so the last four take several blocks along each axis in turn.
        for (sizes, count) in [
            ([65, 63, 67], 1),
            ([9, 130, 31], 3),
            ([4001, 17, 601], 1),
            ([17, 4001, 601], 1),
            ([33, 31, 40_001], 1),
            ([61, 67, 201], 100),
        ] {
            cases.push((draw(random, types, Form::Strided, sizes, count, true), vec![Route::Repacked]));
        }
        if types.0.is_complex() {
            let case = Case::uniform(types, Form::Strided, [Op::N; 2], [72, 33, 40], 2);
            cases.push((Case { alpha: 0.5.into(), beta: 2.0.into(), ..case }, vec![Route::Repacked]));
        }
    }
    check(cases);
}

#[test]
#[ignore = "needs a GPU"]
fn triangles_in_panels() {
    let (random, mut cases) = (&mut StdRng::seed_from_u64(4), Vec::new());
    for (types, _) in engine_precisions().filter(|(types, _)| !types.0.is_complex() || types.0.alignment() > 2) {
        for (triangle, n, count) in
            [(Triangle::Lower, panels::WIDTH + 9, 1), (Triangle::Upper, panels::WIDTH + 1, 1), (Triangle::Lower, 33, 3)]
        {
            let case = draw(random, types, Form::Strided, [n, n, 3], count, true);
            cases.push((Case { triangle: Some(triangle), ..case }, vec![Route::Panels]));
        }
    }
    check(cases);
}

#[test]
#[ignore = "needs a Hopper GPU"]
fn odd_pointers_among_aligned_ones() {
    let mut cases = Vec::new();
    for (types, class) in engine_precisions().filter(|(types, _)| types.2 != Compute::Full || types.0.alignment() == 2)
    {
        let tiles = Route::Tiles(Tiling { shape: class.shapes(Team::Equals, 40).last().unwrap(), slices: 1, turns: 1 });
        let vendor = (!precision(types).input.is_complex() || types.0.alignment() > 2).then_some(Route::Cublas);
        for (operand, route) in
            (0..3).flat_map(|operand| vendor.into_iter().chain([tiles]).map(move |route| (operand, route)))
        {
            let mut gaps = Gaps::default();
            gaps.after_member[operand] = 1;
            let case = Case::new(types, Form::Indirect, &[([Op::N; 2], [72, 24, 40]); 19], gaps);
            cases.push((case, vec![Route::Sieved, route]));
        }
    }
    check(cases);
}
