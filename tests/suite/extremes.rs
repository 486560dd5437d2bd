//! Factorisations at the ends of the range: subnormal pivots and columns, and results that overflow.

use devblas::Diagonal::{NonUnit, Unit};
use devblas::ErrorKind::{NotFinite, Singular};
use devblas::Triangle::{Lower, Upper};
use devblas::{Op, Side, c64};

use crate::factorisations::overlap;
use crate::support::assert_error;
use crate::support::dense::Dense;
use crate::support::trial::{Block, Trial, cpu_trials, trials};

#[test]
fn subnormal_pivots_are_divided_by_on_the_cpu() {
    cpu_trials(32, |trial| {
        let (n, subnormal, columns) = (trial.pick(&[3, 20, 70]), trial.subnormal(), trial.pick(&[1, 40]));
        // Scaled by the subnormal, an element has 6 bits fewer. Either one column is, or all are.
        let (every, tolerance) = (trial.pick(&[true, false]), 64.0 * trial.tolerance(n));
        let size = |j: usize| if every || j == 1 { subnormal } else { 1.0 };
        let (matrix, x) = (overlap(trial, n), trial.dense(n, columns));
        let exchanged = matrix.map(|i, j, _| matrix[(n - 1 - i, j)] * size(j));
        let a = trial.made(|_| exchanged.clone());
        let mut pivots = vec![0; n * trial.batch];
        trial.blas.getrf(a.view_mut(), &mut pivots).unwrap();
        let (factors, mut rows) = (a.read().remove(0), Vec::from_iter(0..n));
        (0..n).for_each(|row| rows.swap(row, pivots[row] as usize - 1));
        let upper = factors.triangular(Upper, NonUnit).map(|_, j, value| value / size(j));
        (&factors.triangular(Lower, Unit) * &upper)
            .assert_near(&matrix.map(|i, j, _| matrix[(n - 1 - rows[i], j)]), tolerance);

        // Here it is one row of the system, or all of them.
        let [a, b] = [&matrix, &(&matrix * &x)].map(|given| trial.made(|_| given.map(|i, _, value| value * size(i))));
        trial.blas.gesv(a.view_mut(), b.view_mut()).unwrap();
        b.expect(tolerance, |_| x.clone());
    });
}

fn divides_by_a_subnormal_diagonal(trial: &mut Trial, n: usize, other: usize) {
    let ((side, triangle, _), op, subnormal) = (trial.shape(), trial.pick(&[Op::N, Op::T, Op::C]), trial.subnormal());
    let phase = c64::new(1.0, f64::from(trial.data_type.is_complex()));
    let matrix = overlap(trial, n).times(phase).triangular(triangle, NonUnit);
    let x = if side == Side::Left { trial.dense(n, other) } else { trial.dense(other, n) };
    let product = if side == Side::Left { &matrix.op(op) * &x } else { &x * &matrix.op(op) };
    // Only the last member is tiny.
    let [a, b] = [matrix.only(triangle), product].map(|given| trial.upload(&[given.clone(), given.times(subnormal)]));
    trial.blas.trsm(side, triangle, NonUnit, 1.0, a.view().op(op), b.view_mut()).unwrap();
    b.expect(64.0 * trial.tolerance(n), |_| x.clone());
}

fn divides_by_a_huge_diagonal(trial: &mut Trial, other: usize) {
    let huge = trial.huge();
    let divisor = c64::new(huge, huge * trial.pick(&[0.0, f64::from(trial.data_type.is_complex())]));
    let [a, b] = [(1, divisor), (other, divisor / 2.0)]
        .map(|(cols, value)| trial.upload(&[Dense::from_fn(1, cols, |_, _| value)]));
    trial.blas.trsm(Side::Left, Lower, NonUnit, 1.0, a.view(), b.view_mut()).unwrap();
    b.expect(trial.tolerance(1), |_| Dense::from_fn(1, other, |_, _| 0.5));
}

#[test]
fn trsm_divides_by_an_extreme_diagonal_on_the_cpu() {
    cpu_trials(64, |trial| {
        let (n, other) = (trial.pick(&[1, 2, 19]), trial.pick(&[1, 70]));
        divides_by_a_subnormal_diagonal(trial, n, other);
        divides_by_a_huge_diagonal(trial, other);
    });
}

#[test]
#[ignore = "needs a Hopper GPU"]
fn trsm_divides_many_sides_by_an_extreme_diagonal() {
    trials(16, |trial| {
        divides_by_a_subnormal_diagonal(trial, 19, 70);
        divides_by_a_huge_diagonal(trial, 1030);
    });
}

#[test]
fn a_subnormal_pivot_hides_neither_a_zero_nor_an_inverse_on_the_cpu() {
    cpu_trials(4, |trial| {
        let (subnormal, huge) = (trial.subnormal(), trial.huge());
        let a = trial.upload(&[Dense::diagonal(4, |i| [1.0, subnormal, 1.0, 0.0][i])]);
        assert_error(trial.blas.getrf(a.view_mut(), &mut [0; 4]), Singular, "pivot 4 is zero");
        let a = trial.upload(&[Dense::diagonal(3, |i| [1.0, 1.0 / huge, 1.0][i])]);
        trial.blas.inverse(a.view_mut()).unwrap();
        a.expect(0.0, |_| Dense::diagonal(3, |i| [1.0, huge, 1.0][i]));
    });
}

#[test]
fn results_that_overflow_are_errors() {
    trials(8, |trial| {
        let (huge, n, blas) = (trial.huge(), trial.pick(&[3, 70]), trial.blas.clone());
        let mut upload = |corner: [[f64; 2]; 2]| {
            let identity = Dense::identity(n);
            let spoiled = identity.map(|i, j, value| if i < 2 && j < 2 { corner[i][j].into() } else { value });
            trial.upload(&[identity, spoiled])
        };
        let overflows = |outcome, name: &str| {
            assert_error(outcome, NotFinite, &format!("member 1 of {name} is not finite: it overflows"));
        };
        let growing = upload([[1.0, huge], [-1.0, huge]]);
        overflows(blas.getrf(growing.view_mut(), &mut vec![0; 2 * n]), "the factorisation of A");

        let [a, triangle, b] = [(); 3].map(|()| upload([[0.25, huge], [0.0, 1.0]]));
        overflows(blas.inverse(a.view_mut()), "the inverse of A");
        a.expect_unchanged();
        overflows(blas.trtri(Upper, NonUnit, triangle.view_mut()), "the inverse of A");
        let identity = upload([[1.0, 0.0], [0.0, 1.0]]);
        overflows(blas.gesv(a.view_mut(), identity.view_mut()), "the solution");

        let long = upload([[1.5 * huge, 0.0], [1.5 * huge, 1.0]]);
        overflows(blas.qr(long.view_mut(), b.view_mut()), "R");
    });
}

/// Holds the magnitudes in Q and R to those of [1 0; 1 1] with its columns scaled.
fn check_qr(q: &Block, r: &Block, sizes: [f64; 2], tolerance: f64) {
    let root = 0.5f64.sqrt();
    for (q, r) in q.read().iter().zip(r.read()) {
        q.map(|_, _, value| value.norm().into()).assert_near(&Dense::from_rows(&[[root; 2]; 2]), tolerance);
        let r = r.map(|_, j, value| (value / sizes[j]).norm().into());
        r.assert_near(&Dense::from_rows(&[[2.0 * root, root], [0.0, root]]), tolerance);
    }
}

#[test]
fn qr_of_subnormal_and_huge_matrices() {
    trials(8, |trial| {
        for (size, lost) in [(trial.subnormal(), 64.0), (trial.huge(), 1.0)] {
            let (a, r) = (trial.made(|_| Dense::from_rows(&[[size, 0.0], [size, size]])), trial.block(2, 2));
            trial.blas.qr(a.view_mut(), r.view_mut()).unwrap();
            check_qr(&a, &r, [size; 2], lost * trial.tolerance(2));
        }
    });
}

#[test]
fn qr_keeps_a_subnormal_column_on_the_cpu() {
    cpu_trials(4, |trial| {
        for sizes in [[trial.subnormal(), 1.0], [1.0, trial.subnormal()]] {
            let (a, r) = (trial.made(|_| Dense::from_rows(&[[sizes[0], 0.0], sizes])), trial.block(2, 2));
            trial.blas.qr(a.view_mut(), r.view_mut()).unwrap();
            check_qr(&a, &r, sizes, 64.0 * trial.tolerance(2));
        }
    });
}
