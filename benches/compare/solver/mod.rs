//! The cell operator and the eigensolver, beside gather + vendor GEMM + update + scatter.

mod columns;
mod eigensolve;
mod four_passes;
mod memory;
mod subspace;

pub use columns::check_columns;
use devblas::dft::{Operator, Step};
use devblas::{Blas, Layout, Matrix, Op, Points};
use four_passes::{Boxes, FourPasses};
use memory::weighed;

use crate::gemm::cases::{Case, KINDS, Kind};
use crate::gemm::{Addresses, Peer};
use crate::report::Row;
use crate::routines::arrays::Array;
use crate::timing::{Side, interleaved};
use crate::{Bench, Result};

/// The mesh, the width of the block, and the types of the matrices and of the vectors.
fn cases(on_gpu: bool) -> Vec<(Boxes, usize, [Kind; 2])> {
    let [f64, c64, f32, _, tf32, ..] = KINDS;
    let cube = |order, gpu, cpu| Boxes::new(order, [if on_gpu { gpu } else { cpu }; 3]);
    let (usual, mut cases) = (cube(6, 16, 8), Vec::new());
    for mesh in [cube(4, 24, 12), usual, cube(7, 6, 6)] {
        cases.extend([200, 32].map(|width| (mesh, width, [f64; 2])));
    }
    cases.extend([[c64; 2], [f64, c64], [f32; 2]].map(|kinds| (usual, 200, kinds)));
    cases.extend(on_gpu.then_some((usual, 200, [tf32; 2])));
    cases.extend([1, 8, 37, 100].map(|width| (usual, width, [f64; 2])));
    // The last two differ tenfold in size.
    let (small, large) = if on_gpu { ([8; 3], [16, 16, 20]) } else { ([4; 3], [8, 8, 10]) };
    let others =
        [cube(2, 48, 24), cube(3, 32, 16), cube(5, 16, 8), cube(8, 8, 4), Boxes { is_shuffled: true, ..usual }];
    cases.extend(
        others.into_iter().chain([small, large].map(|counts| Boxes::new(6, counts))).map(|mesh| (mesh, 200, [f64; 2])),
    );
    cases
}

pub fn run(bench: &mut Bench, peers: &[Box<dyn Peer>]) -> Result<()> {
    for (mesh, width, kinds) in cases(bench.stream.device().is_gpu()) {
        let mixed = if kinds[0] == kinds[1] { "" } else { " real-H" };
        let (case, data_type) = (format!("{mesh} block-{width}{mixed}"), kinds[1].name);
        if bench.wants("cells", &case, data_type) {
            match step(bench, peers, mesh, width, kinds) {
                Ok(([ours, peer, floor], megabytes)) => {
                    bench.report.add(Row {
                        group: "cells",
                        case,
                        data_type: data_type.into(),
                        ours,
                        peer,
                        tuned_peer: None,
                        floor,
                    })?;
                    println!("{:<62} {:>11} {:>11}", "          peak MB beside X and Y", megabytes[0], megabytes[1]);
                }
                Err(error) => bench.report.fail(&case, data_type, &*error),
            }
        }
    }
    subspace::run(bench)?;
    eigensolve::run(bench, &*peers[0])
}

/// Our time, the fastest peer's and the floor, and each side's peak megabytes.
fn step(
    bench: &Bench,
    peers: &[Box<dyn Peer>],
    mesh: Boxes,
    width: usize,
    [kind, vectors]: [Kind; 2],
) -> Result<([f64; 3], [usize; 2])> {
    let (plain, nodes) = (Blas::new(&bench.stream), mesh.nodes());
    let (blas, step) = (plain.with_compute(kind.compute), Step { points: Points::Columns, a: 0.7, b: 0.3, c: -0.5 });
    let block = |seed| Array::random(&plain, vectors.data_type, Layout::new(width, mesh.points()), seed);
    let (x, ours, theirs) = (block(1)?, block(2)?, block(2)?);
    let unfused = |blas: &Blas| {
        let transposed = Array::random(blas, kind.data_type, Layout::new(nodes, nodes).batched(mesh.cells()), 3)?;
        FourPasses::new(blas, mesh, kind, transposed, (vectors.data_type, width))
    };
    let four_passes = unfused(&plain)?;
    let operator = four_passes.fused(&plain)?;

    let mut calls: Vec<Box<dyn FnMut() -> Result<()>>> =
        vec![Box::new(|| Ok(operator.apply(&blas, step, x.view(), ours.view_mut())?))];
    for peer in peers {
        calls.push(Box::new(|| four_passes.apply(&**peer, &plain, step, x.view(), theirs.view_mut())));
    }
    calls[..2].iter_mut().try_for_each(|call| call())?;
    let norm = |array: &Array| -> Result<f64> {
        let (norms, mut wide) = (
            Array::random(&plain, array.data_type.real(), Layout::new(width, 1), 0)?,
            Matrix::<f64>::zeros(&bench.stream, width, 1)?,
        );
        plain.nrm2(array.view(), norms.view_mut())?;
        plain.copy(norms.view(), wide.view_mut())?;
        Ok(wide.to_vec(&bench.stream)?.iter().sum())
    };
    plain.axpy(-1.0, theirs.view(), ours.view_mut())?;
    let error = norm(&ours)? / norm(&theirs)?;
    let allowed = match kind.name {
        "tf32" => 2e-3,
        "f32" => 2e-6,
        _ => 1e-14,
    };
    if error.is_nan() || error > allowed {
        return Err(format!("the result is off by {error:e} of its norm").into());
    }

    let seconds =
        interleaved(&bench.stream, &mut Vec::from_iter(calls.iter_mut().map(|call| &mut **call as Side<'_>)))?;
    let device = bench.stream.device();
    let our_size = weighed(device, |blas| {
        Ok(four_passes.fused(blas)?.apply(&blas.with_compute(kind.compute), step, x.view(), ours.view_mut())?)
    })?;
    let their_size = weighed(device, |blas| unfused(blas)?.apply(&*peers[0], blas, step, x.view(), theirs.view_mut()))?;
    let bytes = (four_passes.transposed.bytes() + 3 * x.bytes()) as f64;
    let floor =
        (bytes / bench.bandwidth).max(four_passes.product(width).multiply_adds() / peak(&plain, &*peers[0], kind)?);
    Ok(([seconds[0], seconds[1..].iter().copied().fold(f64::INFINITY, f64::min), floor], [our_size, their_size]))
}

/// The peer's multiply-adds each second, on a large square.
fn peak(blas: &Blas, peer: &dyn Peer, kind: Kind) -> Result<f64> {
    let order = if blas.stream().device().is_gpu() { 8192 } else { 1024 };
    let array = |seed| Array::random(blas, kind.data_type, Layout::new(order, order), seed);
    let (square, arrays) = (Case::new("peak", [Op::T, Op::N], [order; 3], 1), [array(0)?, array(1)?, array(2)?]);
    let mut call =
        peer.call(kind, &square, Addresses { arrays: arrays.each_ref().map(Array::address), tables: [0; 3] })?;
    Ok(square.multiply_adds() / interleaved(blas.stream(), &mut [&mut *call])?[0])
}
