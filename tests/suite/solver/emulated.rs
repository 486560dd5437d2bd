//! The subspace steps in the emulated compute type.

use std::cell::Cell;

use devblas::dft::{Operator, Solver, Step};
use devblas::{Blas, Compute, Matrix, Points, Untyped, Update, View, ViewMut, c64};

use crate::support::{is_second_run, run_again, stream};

/// A diagonal operator, which notes the most vectors that it is given.
struct Potential {
    values: Matrix<f64>,
    widest: Cell<usize>,
}

impl Operator for Potential {
    fn apply(&self, blas: &Blas, step: Step, x: View<'_, Untyped>, y: ViewMut<'_, Untyped>) -> devblas::Result<()> {
        assert_eq!((step.b, step.c), (0.0, 0.0));
        self.widest.set(self.widest.get().max(step.points.arrange((x.rows(), x.cols())).1));
        blas.update(Update { alpha: step.a.into(), r: self.values.view().into(), ..Update::new(x) }, y)
    }
}

/// Holds each emulated subspace step on a c64 block to the native products.
fn check_emulated_steps(points: Points, [count, vectors, panel]: [usize; 3]) {
    let (stream, computes) = (&stream(), [Compute::Emulated, Compute::Full]);
    let (blas, solver) = (Blas::new(stream), Solver::new(stream, points).with_panel(panel));
    let random = |seed: u64, count: usize| {
        let (rows, cols) = points.arrange((count, vectors));
        let mut block = Matrix::<c64>::zeros(stream, rows, cols).unwrap();
        solver.randomize(seed, block.view_mut()).unwrap();
        block
    };
    let norm = |matrix: &Matrix<c64>| {
        let mut norms = Matrix::<f64>::zeros(stream, 1, matrix.cols()).unwrap();
        blas.nrm2(matrix.view(), norms.view_mut()).unwrap();
        norms.to_vec(stream).unwrap().iter().sum::<f64>()
    };
    let assert_near = |name: &str, [mut found, expected]: [Matrix<c64>; 2]| {
        blas.axpy(-1.0, expected.view(), found.view_mut()).unwrap();
        let error = norm(&found) / norm(&expected);
        assert!(error < 1e-12, "{name} is off by {error:e}");
    };
    let ((rows, cols), levels) =
        (points.arrange((count, 1)), (0..count).map(|point| 1.0 + point as f64 / count as f64));
    let values = Matrix::from_slice(stream, rows, cols, &Vec::from_iter(levels)).unwrap();
    let operator = Potential { values, widest: Cell::new(0) };
    let products = |x: &Matrix<c64>, operator: Option<&Potential>, compute| {
        let mut result = random(1, vectors);
        match operator {
            Some(operator) => solver.subspace_matrix(operator, compute, x.view(), result.view_mut()).unwrap(),
            None => solver.overlap(compute, x.view(), result.view_mut()).unwrap(),
        }
        result
    };
    let rotated = |compute| {
        let mut x = random(0, count);
        solver.rotate(compute, x.view_mut(), random(2, vectors).view()).unwrap();
        x
    };
    let diagonal = |values: &[f64]| {
        let mut elements = vec![c64::ZERO; vectors * vectors];
        elements.iter_mut().step_by(vectors + 1).zip(values).for_each(|(element, value)| *element = value.into());
        Matrix::from_slice(stream, vectors, vectors, &elements).unwrap()
    };

    let (mut x, mut values) = (random(0, count), Matrix::<f64>::zeros(stream, vectors, 1).unwrap());
    assert_near("the overlap", computes.map(|compute| products(&x, None, compute)));
    assert_near("the subspace matrix", computes.map(|compute| products(&x, Some(&operator), compute)));
    assert_near("the rotation", computes.map(rotated));
    solver.orthonormalize(Compute::Emulated, x.view_mut()).unwrap();
    assert_near("the orthonormal block", [products(&x, None, Compute::Full), diagonal(&vec![1.0; vectors])]);
    solver.rayleigh_ritz(&operator, Compute::Emulated, x.view_mut(), values.view_mut()).unwrap();
    let values = diagonal(&values.to_vec(stream).unwrap());
    assert_near("the Ritz block", [products(&x, Some(&operator), Compute::Full), values]);
    assert_eq!(operator.widest.get(), panel);
}

#[test]
fn the_subspace_steps_accept_the_emulated_type() {
    [Points::Rows, Points::Columns].into_iter().for_each(|points| check_emulated_steps(points, [500, 150, 8]));
}

#[test]
#[ignore = "needs a Hopper GPU"]
fn large_subspace_steps_are_emulated() {
    if is_second_run() {
        return check_emulated_steps(Points::Columns, [24_576, 4096, 256]);
    }
    let table = run_again(&[("DEVBLAS_PROFILE", Some("1")), ("DEVBLAS_DEVICE", Some("cuda"))]);
    for routine in ["overlap", "subspace_matrix", "rotate", "orthonormalize", "rayleigh_ritz"] {
        assert!(
            table.lines().any(|row| row.starts_with(routine) && row.contains(" emulated ")),
            "{routine} in\n{table}"
        );
    }
}
