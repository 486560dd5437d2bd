//! Small square outputs as one tile.

use rand::prelude::*;
use rayon::prelude::*;

use super::super::arguments::Alignment;
use super::super::problem::Problem;
use super::super::route::Route;
use super::super::shapes::Team;
use super::super::tiles::Tiling;
use super::forced::{ROUTES, check, draw};
use super::support::product::{Form, Precision};
use super::support::{decode, encode, unit_roundoff};
use super::{engine_precisions, precision};
use crate::ops::gemm::{Batch, Gemm, Product};
use crate::{Blas, Buffer, Compute, Device, Layout, Op, Triangle, View, ViewMut, c64};

/// Each precision on orders that take one piece of work and several, in each triangle and in none.
fn cases(mirrored: bool) -> Vec<(Precision, usize, Option<Triangle>, Route)> {
    let mut cases = Vec::new();
    for (index, (types, _)) in engine_precisions().filter(|(types, _)| types.0.alignment() > 2).enumerate() {
        for (turn, order) in [7, 41, if types.0.is_complex() { 130 } else { 233 }].into_iter().enumerate() {
            let triangle =
                [None, Some(Triangle::Lower), Some(Triangle::Upper)][(index + turn + usize::from(mirrored)) % 3];
            let gemm = Gemm {
                precision: precision(types),
                orientations: Default::default(),
                alpha: c64::ONE,
                beta: c64::ZERO,
                product: Product { m: order, n: order, k: 64, addresses: [256; 3], leading_dimensions: [order; 3] },
                batch: Batch::Strided { count: 1, strides: [0; 3] },
                triangle,
            };
            let problem = Problem { mirrored, ..Problem::of(&gemm, &Alignment::of(&gemm)) };
            let shape = problem.crew_shapes().find(|shape| shape.team != Team::Crew).unwrap();
            cases.push((types, order, triangle, Route::Tiles(Tiling { shape, slices: 1 + 2 * (turn % 2), turns: 1 })));
        }
    }
    cases
}

#[test]
#[ignore = "needs a Hopper GPU"]
fn a_whole_output_from_two_inputs() {
    let random = &mut StdRng::seed_from_u64(0);
    let case = |(types, order, triangle, route)| {
        let mut case = draw(random, types, Form::Strided, [order, order, 301], 2, true);
        case.triangle = triangle;
        (case, vec![route])
    };
    check(cases(false).into_iter().map(case).collect());
}

#[test]
#[ignore = "needs a Hopper GPU"]
fn a_whole_output_from_one_input_and_its_adjoint() {
    let [gpu, cpu] = ["cuda", "cpu"].map(|name| Device::builder().name(name).threads(1).open().unwrap());
    cases(true).into_par_iter().enumerate().with_max_len(1).for_each(|(index, (types, order, triangle, route))| {
        let ((data_type, _, compute), k, is_tall) = (types, 300 + index % 2, index % 4 < 2);
        let run = |device: &Device| {
            let (stream, random) = (device.create_stream().unwrap(), &mut StdRng::seed_from_u64(index as u64));
            let [x, c] = [order * k, order * order].map(|length| {
                let mut part = || random.random_range(-1.0..1.0);
                let values: Vec<_> = (0..length).map(|_| c64::new(part(), part())).collect();
                Buffer::from_slice(&stream, &encode(data_type, &values)).unwrap()
            });
            let (layout, op) = if is_tall { (Layout::new(k, order), Op::C) } else { (Layout::new(order, k), Op::N) };
            // SAFETY: each layout is its buffer's, which only this stream uses.
            let (a, output) = unsafe {
                let output = ViewMut::from_raw(c.as_ptr().cast_mut().cast(), data_type, Layout::new(order, order));
                (View::from_raw(x.as_ptr().cast(), data_type, layout).op(op), output)
            };
            let blas = Blas::new(&stream).with_compute(compute);
            ROUTES.set(vec![route]);
            match triangle {
                Some(triangle) => blas.gemmt(triangle, 0.5, a, a.adjoint(), 2.0, output),
                None => blas.gemm(0.5, a, a.adjoint(), 2.0, output),
            }
            .unwrap();
            decode(data_type, &c.to_vec(&stream).unwrap())
        };
        let roundoff = if compute == Compute::Tf32 { 2e-4 } else { 8.0 * unit_roundoff(data_type) };
        for (found, expected) in run(&gpu).into_iter().zip(run(&cpu)) {
            assert!(
                (found - expected).norm() <= roundoff * k as f64,
                "{found} is not {expected} with {types:?} on {route:?}"
            );
        }
    });
}
