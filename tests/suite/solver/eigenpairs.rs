//! The whole eigensolver.

use std::f64::consts::TAU;

use devblas::DataType::{C32, C64, F32, F64};
use devblas::dft::{CellOperator, Filter, Goal, Mesh, Solver};
use devblas::{Blas, Compute, Error, ErrorKind, Matrix, Points, c64};

use super::{ORDER, Setting, column, dense_operator, gram, residuals, with_spectrum};
use crate::support::dense::{Dense, NAN};
use crate::support::trial::{Trial, trials};
use crate::support::{assert_error, stream};

#[test]
fn the_lowest_states_of_a_ring_in_every_precision() {
    // A link between neighbours, with a twist φ, gives the eigenvalues 2 − 2 cos(2π j / n + φ).
    let (count, blas) = (400, Blas::new(&stream()));
    let indices: Vec<_> = (0..count).flat_map(|point| [point, (point + 1) % count]).collect();
    let mesh = Mesh { points: count, sizes: &vec![2; count], indices: &indices, ..Mesh::default() };
    for (data_type, compute, tolerance) in [
        (F64, Compute::Full, 1e-11),
        (F64, Compute::Emulated, 1e-11),
        (F64, Compute::F32, 1e-11),
        (F64, Compute::Tf32, 1e-11),
        (C64, Compute::F32, 1e-11),
        (F32, Compute::Full, 2e-5),
        (C32, Compute::Tf32, 2e-5),
    ] {
        let (trial, twist) = (&mut Trial::new(&blas, data_type, 3), if data_type.is_complex() { 0.004 } else { 0.0 });
        let link = Dense { rows: 2, cols: 2, values: vec![c64::ONE, -c64::cis(-twist), -c64::cis(twist), c64::ONE] };
        let mut operator = CellOperator::new(blas.stream(), &mesh, data_type).unwrap();
        operator.set_matrices(&blas, 0, trial.upload(&vec![link; count]).view()).unwrap();
        let mut exact: Vec<_> = (0..count).map(|j| 2.0 - 2.0 * (TAU * j as f64 / count as f64 + twist).cos()).collect();
        exact.sort_by(f64::total_cmp);

        let (solver, x, values) =
            (Solver::new(blas.stream(), Points::Columns), trial.block(32, count), column(trial, 32));
        solver.randomize(1, x.view_mut()).unwrap();
        let (goal, mut reports) = (Goal { compute, ..Goal::new(24, tolerance) }, Vec::new());
        let solve = |reports: &mut Vec<_>| {
            solver.lowest_eigenpairs(&operator, &goal, x.view_mut(), values.view_mut(), |progress| {
                reports.push(*progress);
                Ok(())
            })
        };
        let end = solve(&mut reports).unwrap();
        println!("{data_type} {end:?}");
        assert!(
            end.converged >= 24 && end.residual <= tolerance && end.iterations < 30 && end.compute == compute,
            "{end:?}"
        );
        assert_eq!((reports.len(), reports.last()), (end.iterations + 1, Some(&end)));
        let found = values.read().remove(0);
        (0..24).for_each(|j| assert!((found[(j, 0)].re - exact[j]).abs() <= tolerance, "{j}: {}", found[(j, 0)]));
        assert!(solve(&mut reports).unwrap().iterations <= 1);
    }
}

#[test]
fn clusters_metrics_and_blocks_with_no_spare_vectors() {
    trials(12, |trial| {
        let (mut setting, normal, (wanted, vectors)) =
            (Setting::new(trial), trial.dense(ORDER, 1), trial.pick(&[(10, 20), (20, 20), (1, 20)]));
        // Threefold eigenvalues, above one deep state.
        let level = |i: usize| if i == 0 { -30.0 } else { (i / 3) as f64 };
        let has_metric = trial.pick(&[true, false]);
        let mass = |i: usize| if has_metric { 1.0 + 0.01 * (i as f64).sin() } else { 1.0 };
        let (h, s) = (with_spectrum(&normal, |i| level(i) * mass(i)), with_spectrum(&normal, mass));
        let (operator, metric, start) =
            (dense_operator(trial, &h), dense_operator(trial, &s), trial.dense(ORDER, vectors));
        let (x, values, op) = (setting.upload(trial, &start), column(trial, vectors), setting.op);
        if has_metric {
            setting.solver = setting.solver.with_metric(&metric);
        }
        let goal =
            Goal { compute: trial.pick(&[Compute::Full, Compute::F32]), ..Goal::new(wanted, trial.tolerance(2000)) };
        setting.solver.lowest_eigenpairs(&operator, &goal, x.view_mut(), values.view_mut(), |_| Ok(())).unwrap();
        let (q, values) = (x.read()[0].op(op), values.read().remove(0));
        gram(&q, &(&s * &q)).assert_near(&Dense::identity(vectors), trial.tolerance(100));
        assert!(residuals(&h, &s, &q, &values).values[..ORDER * wanted].iter().all(|r| r.norm() <= goal.tolerance));
        (0..wanted).for_each(|j| assert!((values[(j, 0)].re - level(j)).abs() <= goal.tolerance));
    });
}

#[test]
fn deep_states_do_not_slow_the_others() {
    trials(16, |trial| {
        let (mut setting, normal, start) = (Setting::new(trial), trial.dense(200, 1), trial.dense(200, 20));
        let deep = trial.pick(&[&[-100.0][..], &[-300.0], &[-3000.0, -300.0, -300.0, -40.0]]);
        // As in an all-electron spectrum: core levels, close valence levels, and a long tail.
        let level = |i: usize| {
            deep.get(i).copied().unwrap_or(0.02 * i as f64 + 1e3 * (i.saturating_sub(39) as f64 / 160.0).powi(2))
        };
        let has_metric = trial.pick(&[true, false]);
        let mass = |i: usize| if has_metric { 1.0 + 0.01 * (i as f64).cos() } else { 1.0 };
        let operator = dense_operator(trial, &with_spectrum(&normal, |i| level(i) * mass(i)));
        let metric = dense_operator(trial, &with_spectrum(&normal, mass));
        let (x, values) = (setting.upload(trial, &start), column(trial, 20));
        if has_metric {
            setting.solver = setting.solver.with_metric(&metric);
        }
        let tolerance = if trial.data_type.real() == F64 { 1e-8 } else { 5e-3 };
        let goal =
            Goal { compute: trial.pick(&[Compute::Full, Compute::F32]), iterations: 40, ..Goal::new(16, tolerance) };
        let end = setting.solver.lowest_eigenpairs(&operator, &goal, x.view_mut(), values.view_mut(), |_| Ok(()));
        println!("{deep:?} {has_metric} {:?}", end.unwrap());
        let values = values.read().remove(0);
        (0..16).for_each(|j| assert!((values[(j, 0)].re - level(j)).abs() <= tolerance, "{j}: {}", values[(j, 0)]));
    });
}

#[test]
fn a_deep_state_that_the_guess_lacks_is_found() {
    let trial = &mut Trial::new(&Blas::new(&stream()), F64, 0);
    let level = |i: usize| [-3000.0, -1000.0].get(i).copied().unwrap_or((i * i) as f64 / 40.0);
    let (solver, operator) =
        (Solver::new(trial.blas.stream(), Points::Rows), dense_operator(trial, &Dense::diagonal(200, level)));
    let start = trial.dense(200, 20).map(|i, j, value| match (i, j) {
        (_, 0) | (0, _) => f64::from(i == j).into(),
        (1, _) => 1e-15 * value,
        _ => value,
    });
    let (x, values, goal) =
        (trial.upload(&[start]), column(trial, 20), Goal { compute: Compute::F32, ..Goal::new(16, 1e-8) });
    solver.lowest_eigenpairs(&operator, &goal, x.view_mut(), values.view_mut(), |_| Ok(())).unwrap();
    (0..16).for_each(|j| assert!((values.read()[0][(j, 0)].re - level(j)).abs() <= 1e-8));
}

#[test]
fn a_solve_that_stops_says_why() {
    let trial = &mut Trial::new(&Blas::new(&stream()), F64, 0);
    let (solver, h) =
        (Solver::new(trial.blas.stream(), Points::Rows), with_spectrum(&trial.dense(ORDER, 1), |i| i as f64));
    let (operator, x, values) = (dense_operator(trial, &h), trial.block(ORDER, 20), column(trial, 20));
    let (goal, invalid) = (Goal::new(10, 1e-9), ErrorKind::InvalidArgument);
    let solve = |goal: Goal| solver.lowest_eigenpairs(&operator, &goal, x.view_mut(), values.view_mut(), |_| Ok(()));
    assert_error(solve(Goal { wanted: 21, ..goal }), invalid, "21 pairs are wanted, but X has only 20");
    assert_error(solve(Goal { tolerance: f64::NAN, ..goal }), invalid, "the tolerance is NaN");
    assert_error(solve(Goal { compute: Compute::Bf16, ..goal }), ErrorKind::Unsupported, "must be full, f32 or tf32");
    let filter = Filter { lowest: 0.0, cut: 2.0, highest: 1.0, degree: 3, compute: Compute::Full };
    assert_error(solver.filter(&operator, &filter, x.view_mut()), invalid, "bounds are 0, 2 and 1");
    let short = Matrix::<f64>::zeros(trial.blas.stream(), 3, 3).unwrap();
    assert_error(
        solver.rotate(Compute::Full, x.view_mut(), short.view().untyped()),
        invalid,
        "U is 3x3 but must be 20x20",
    );
    x.expect_unchanged();

    let stop = |_: &_| Err(Error::new(invalid, "enough"));
    assert_error(solver.lowest_eigenpairs(&operator, &goal, x.view_mut(), values.view_mut(), stop), invalid, "enough");
    assert_error(
        solve(Goal { iterations: 2, degree: 2, ..goal }),
        ErrorKind::NoConvergence,
        "after 2 passes 0 of 10 pairs",
    );
    // No precision reaches this tolerance, and the pairs are still the best that there are.
    let hopeless = Goal { tolerance: 1e-30, iterations: 20, compute: Compute::Tf32, ..goal };
    assert_error(solve(hopeless), ErrorKind::NoConvergence, "after 20 passes");
    (0..10).for_each(|j| assert!((values.read()[0][(j, 0)].re - j as f64).abs() < 1e-11));
    let broken = dense_operator(trial, &h.map(|i, j, value| if i + j == 0 { NAN } else { value }));
    let outcome = solver.lowest_eigenpairs(&broken, &goal, x.view_mut(), values.view_mut(), |_| Ok(()));
    assert_error(outcome, ErrorKind::NotFinite, "the operator gave a NaN");
}
