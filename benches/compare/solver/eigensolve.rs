//! A whole eigensolve from random vectors. The peer is the same algorithm in f64 on the four passes.

#[path = "../../../examples/ground_state/grid.rs"]
#[expect(dead_code, reason = "only the element is used")]
mod grid;

use std::time::Instant;

use devblas::dft::{Goal, Operator, Solver, Step};
use devblas::{Blas, Compute, DataType, Error, ErrorKind, Layout, Matrix, Points, Untyped, View, ViewMut};
use grid::{EDGE, Grid, ORDER, digits};
use rand::prelude::*;

use super::four_passes::{Boxes, FourPasses};
use super::{peak, weighed};
use crate::gemm::Peer;
use crate::gemm::cases::KINDS;
use crate::report::Row;
use crate::routines::arrays::Array;
use crate::{Bench, Result};

const TOLERANCE: f64 = 1e-8;

struct Unfused<'a>(&'a FourPasses, &'a dyn Peer);

impl Operator for Unfused<'_> {
    fn apply(&self, blas: &Blas, step: Step, x: View<'_, Untyped>, y: ViewMut<'_, Untyped>) -> devblas::Result<()> {
        self.0.apply(self.1, blas, step, x, y).map_err(|error| Error::new(ErrorKind::DeviceFailure, error))
    }
}

pub fn run(bench: &mut Bench, peer: &dyn Peer) -> Result<()> {
    let (side, vectors) = if bench.stream.device().is_gpu() { (16, 200) } else { (4, 48) };
    let mesh = Boxes { is_periodic: true, ..Boxes::new(ORDER, [side; 3]) };
    let case = format!("{mesh} block-{vectors}");
    let computes = Vec::from_iter(
        [Compute::Tf32, Compute::F32, Compute::F64]
            .into_iter()
            .filter(|compute| bench.wants("eigen", &case, &compute.to_string())),
    );
    if let Err(error) =
        if computes.is_empty() { Ok(()) } else { compare(bench, peer, mesh, (&case, vectors), &computes) }
    {
        bench.report.fail(&case, "f64", &*error);
    }
    Ok(())
}

/// −½ ∇² + V on periodic cells of side 2, scaled by the mass. V is random from 0 to 1, and constant in each cell.
fn hamiltonian(blas: &Blas, mesh: Boxes) -> Result<Array> {
    let (element, nodes) = (Grid::new(1.0, 1).element, mesh.nodes());
    // The cell's share of each node's mass, along one axis.
    let share = |node: usize| if node.is_multiple_of(ORDER) { 0.5 } else { 1.0 };
    let term = |index: usize, along: usize| -> f64 {
        let [i, j] = [index % nodes, index / nodes].map(|node| digits(node, EDGE));
        let factor = |(axis, (i, j)): (usize, (usize, usize))| match axis == along {
            true => {
                0.5 * element.stiffness[i][j] * (share(i) * share(j) / (element.weights[i] * element.weights[j])).sqrt()
            }
            false => share(i) * f64::from(i == j),
        };
        i.into_iter().zip(j).enumerate().map(factor).product()
    };
    let kinetic = (0..nodes * nodes).map(|index| (0..3).map(|axis| term(index, axis)).sum());
    let terms = Vec::from_iter(kinetic.chain((0..nodes * nodes).map(|index| term(index, 3))));
    let random = &mut StdRng::seed_from_u64(0);
    let factors = Vec::from_iter((0..mesh.cells()).flat_map(|_| [1.0, random.random::<f64>()]));
    let (terms, factors) = (
        Matrix::from_slice(blas.stream(), nodes * nodes, 2, &terms)?,
        Matrix::from_slice(blas.stream(), 2, mesh.cells(), &factors)?,
    );
    let matrices = Array::random(blas, DataType::F64, Layout::new(nodes, nodes).batched(mesh.cells()), 0)?;
    blas.gemm(1.0, terms.view(), factors.view(), 0.0, matrices.part(0, Layout::new(nodes * nodes, mesh.cells())))?;
    Ok(matrices)
}

/// A solver that has made one short pass, and so has compiled the kernels and taken the memory of a whole solve.
fn short_pass(blas: &Blas, operator: &dyn Operator, compute: Compute, x: &mut Matrix<f64>) -> Result<Solver<'static>> {
    let (solver, mut values) =
        (Solver::new(blas.stream(), Points::Columns), Matrix::<f64>::zeros(blas.stream(), x.rows(), 1)?);
    let goal = Goal { iterations: 1, degree: 4, compute, ..Goal::new(1, TOLERANCE) };
    solver.randomize(0, x.view_mut())?;
    match solver.lowest_eigenpairs(operator, &goal, x.view_mut(), values.view_mut(), |_| Ok(())) {
        Err(error) if error.kind() != ErrorKind::NoConvergence => Err(error.into()),
        _ => Ok(solver),
    }
}

fn compare(
    bench: &mut Bench,
    peer: &dyn Peer,
    mesh: Boxes,
    (case, vectors): (&str, usize),
    computes: &[Compute],
) -> Result<()> {
    let stream = &bench.stream.clone();
    let (blas, wanted) = (&Blas::new(stream), vectors * 5 / 6);
    let assemble =
        |blas: &Blas| FourPasses::new(blas, mesh, KINDS[0], hamiltonian(blas, mesh)?, (DataType::F64, vectors));
    let four_passes = assemble(blas)?;
    let (unfused, mut x) = (Unfused(&four_passes, peer), Matrix::<f64>::zeros(stream, vectors, mesh.points())?);
    // The seconds and the filter steps, and the values.
    let solve = |operator: &dyn Operator, compute, x: &mut Matrix<f64>| -> Result<([f64; 2], Vec<f64>)> {
        let (solver, goal) =
            (short_pass(blas, operator, compute, x)?, Goal { compute, ..Goal::new(wanted, TOLERANCE) });
        let (mut values, mut norms) =
            (Matrix::<f64>::zeros(stream, vectors, 1)?, Matrix::<f64>::zeros(stream, vectors, 1)?);
        solver.randomize(0, x.view_mut())?;
        stream.synchronize()?;
        let start = Instant::now();
        let end = solver.lowest_eigenpairs(operator, &goal, x.view_mut(), values.view_mut(), |_| Ok(()))?;
        let seconds = start.elapsed().as_secs_f64();
        println!("          {compute}: {} passes, {} steps, the last in {}", end.iterations, end.steps, end.compute);
        solver.residual_norms(&unfused, x.view(), values.view(), norms.view_mut())?;
        if !norms.to_vec(stream)?[..wanted].iter().all(|&norm| norm <= 1.001 * TOLERANCE) {
            return Err("a residual is above the tolerance".into());
        }
        Ok(([seconds, end.steps as f64], values.to_vec(stream)?))
    };
    let ([theirs, _], expected) = solve(&unfused, Compute::F64, &mut x)?;
    let their_size = weighed(stream.device(), |blas| {
        short_pass(blas, &Unfused(&assemble(blas)?, peer), Compute::F64, &mut x).map(drop)
    })?;
    for &compute in computes {
        let ([ours, steps], found) = solve(&four_passes.fused(blas)?, compute, &mut x)?;
        let our_size =
            weighed(stream.device(), |blas| short_pass(blas, &four_passes.fused(blas)?, compute, &mut x).map(drop))?;
        if !found.iter().zip(&expected).take(wanted).all(|(found, expected)| (found - expected).abs() <= TOLERANCE) {
            return Err("the two sides find different eigenvalues".into());
        }
        // The floor is that of the filter's products, on the whole block.
        let kind = KINDS.into_iter().find(|kind| kind.name == compute.to_string()).ok_or("no such type")?;
        let floor = steps * four_passes.product(vectors).multiply_adds() / peak(blas, peer, kind)?;
        let row = Row {
            group: "eigen",
            case: case.into(),
            data_type: compute.to_string(),
            ours,
            peer: theirs,
            tuned_peer: None,
            floor,
        };
        bench.report.add(row)?;
        println!("{:<62} {our_size:>11} {their_size:>11}", "          peak MB beside X");
    }
    Ok(())
}
