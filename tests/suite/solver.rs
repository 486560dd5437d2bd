//! The filter, the subspace steps and the eigensolver, on operators whose spectra are known.

use std::cell::Cell;
use std::f64::consts::TAU;

use devblas::DataType::{C32, C64, F32, F64};
use devblas::dft::{CellOperator, DenseOperator, Filter, Goal, Mesh, Operator, Solver, Step};
use devblas::{Blas, Compute, Error, ErrorKind, Matrix, Op, Points, Untyped, Update, View, ViewMut, c64};

use crate::support::dense::{Dense, NAN};
use crate::support::trial::{Block, Trial, trials};
use crate::support::{assert_error, is_second_run, run_again, stream, unit_roundoff};

const ORDER: usize = 96;

/// A solver in either layout, with panels narrower than the blocks.
struct Setting<'a> {
    solver: Solver<'a>,
    /// Puts points in rows, and back.
    op: Op,
}

impl Setting<'_> {
    fn new(trial: &mut Trial) -> Self {
        trial.batch = 1;
        let (points, op) = trial.pick(&[(Points::Rows, Op::N), (Points::Columns, Op::T)]);
        Self { solver: Solver::new(trial.blas.stream(), points).with_panel(trial.pick(&[8, 256])), op }
    }

    fn upload(&self, trial: &mut Trial, x: &Dense) -> Block {
        trial.upload(&[x.op(self.op)])
    }

    fn read(&self, x: &Block) -> Dense {
        x.read()[0].op(self.op)
    }
}

/// Q diag(f) Qᴴ for the reflection Q in `normal`.
fn with_spectrum(normal: &Dense, f: impl Fn(usize) -> f64) -> Dense {
    let reflection =
        Dense::identity(normal.rows) - (normal * &normal.op(Op::C)).times(2.0 / gram(normal, normal)[(0, 0)]);
    &(&reflection * &Dense::diagonal(normal.rows, f)) * &reflection
}

fn gram(x: &Dense, y: &Dense) -> Dense {
    &x.op(Op::C) * y
}

fn dense_operator(trial: &mut Trial, h: &Dense) -> DenseOperator {
    DenseOperator::new(&trial.blas.clone(), trial.upload(std::slice::from_ref(h)).view()).unwrap()
}

fn column(trial: &mut Trial, length: usize) -> Block {
    trial.block_of(trial.data_type.real(), length, 1)
}

fn residuals(h: &Dense, s: &Dense, x: &Dense, values: &Dense) -> Dense {
    h * x - (s * x).map(|_, j, value| value * values[(j, 0)])
}

#[test]
fn both_filters_apply_the_scaled_chebyshev_polynomial() {
    trials(24, |trial| {
        let (setting, normal, degree) = (Setting::new(trial), trial.dense(ORDER, 1), trial.pick(&[0, 1, 2, 3, 4, 9]));
        let filter = Filter { lowest: -1.0, cut: 10.0, highest: 100.0, degree, compute: Compute::Full };
        let chebyshev = |t: f64| (degree as f64 * c64::from((t - 55.0) / 45.0).acos()).cos().re;
        let operator = dense_operator(trial, &with_spectrum(&normal, |i| i as f64));
        let start = trial.dense(ORDER, 20);
        let expected = &with_spectrum(&normal, |i| chebyshev(i as f64) / chebyshev(-1.0)) * &start;

        let x = setting.upload(trial, &start);
        setting.solver.filter(&operator, &filter, x.view_mut()).unwrap();
        setting.read(&x).assert_near(&expected, trial.tolerance(100));
        // The residual form is the same polynomial whatever the values are.
        for (compute, allowed) in [(Compute::Full, trial.tolerance(100)), (Compute::F32, 1e-4), (Compute::Tf32, 0.05)] {
            let (x, values) = (setting.upload(trial, &start), column(trial, 20));
            setting
                .solver
                .residual_filter(&operator, &Filter { compute, ..filter }, x.view_mut(), values.view())
                .unwrap();
            setting.read(&x).assert_near(&expected, allowed);
        }
    });
}

#[test]
fn lanczos_bounds_enclose_the_top_of_the_spectrum() {
    trials(12, |trial| {
        let (setting, order) = (Setting::new(trial), trial.pick(&[1, 5, ORDER, ORDER]));
        let h = with_spectrum(&trial.dense(order, 1), |i| i as f64 - 7.0);
        let bounds = setting.solver.bounds(&dense_operator(trial, &h), trial.data_type, order, 20).unwrap();
        let (top, width) = (order as f64 - 8.0, order as f64);
        assert!((-7.001..-6.0).contains(&bounds.lowest), "{bounds:?}");
        assert!((top - 1e-3..top + width / 2.0).contains(&bounds.highest), "{bounds:?}");
    });
}

#[test]
fn overlap_and_rotation_in_full_and_mixed_precision() {
    trials(16, |trial| {
        let (setting, (count, vectors)) =
            (Setting::new(trial), trial.pick(&[(0, 3), (5, 0), (ORDER, 20), (ORDER, 20)]));
        let (start, h) =
            (trial.dense(count, vectors), trial.dense(count, count).mirrored(devblas::Triangle::Lower, Op::C));
        let operator = dense_operator(trial, &h);
        for (compute, roundoff) in
            [(Compute::Full, 0.0), (Compute::Emulated, 0.0), (Compute::F32, 1e-7), (Compute::Tf32, 1e-3)]
        {
            let (x, s) = (setting.upload(trial, &start), trial.output(vectors, vectors, c64::ZERO));
            let (start, full) = (setting.read(&x), trial.tolerance(count));
            setting.solver.overlap(compute, x.view(), s.view_mut()).unwrap();
            let (found, expected) = (s.read().remove(0), gram(&start, &start));
            found.assert_near(&expected, full + 40.0 * roundoff);
            found.assert_near(&found.op(Op::C), 0.0);
            (0..vectors).for_each(|j| assert!((found[(j, j)] - expected[(j, j)]).norm() <= full));
            setting.solver.subspace_matrix(&operator, compute, x.view(), s.view_mut()).unwrap();
            s.expect(10.0 * (full + 40.0 * roundoff), |_| gram(&start, &(&h * &start)));

            // The error of the mixed form scales with what is off the diagonal.
            let u = trial.made(|trial| {
                trial.dense(vectors, vectors).map(|i, j, value| if i == j { value } else { 1e-5 * value })
            });
            let u = u.with_ops(trial.ops());
            setting.solver.rotate(compute, x.view_mut(), u.view()).unwrap();
            setting.read(&x).assert_near(&(&start * &u.at(0)), trial.tolerance(vectors) + 2e-4 * roundoff);
        }
    });
}

#[test]
fn long_blocks_go_a_stretch_at_a_time() {
    let trial = &mut Trial::new(&Blas::new(&stream()), F64, 1);
    let (start, u) = (trial.dense(40_000, 16), trial.block(16, 16));
    for (points, op) in [(Points::Rows, Op::N), (Points::Columns, Op::T)] {
        let setting = Setting { solver: Solver::new(trial.blas.stream(), points).with_panel(8), op };
        let (x, s) = (setting.upload(trial, &start), trial.block(16, 16));
        setting.solver.overlap(Compute::F32, x.view(), s.view_mut()).unwrap();
        s.expect(0.01, |_| gram(&start, &start));
        setting.solver.rotate(Compute::Full, x.view_mut(), u.view()).unwrap();
        setting.read(&x).assert_near(&(&start * u.stored(0)), 1e-13);
    }
}

#[test]
fn ill_conditioned_blocks_come_out_orthonormal_with_the_same_spans() {
    trials(24, |trial| {
        let (setting, compute) = (Setting::new(trial), trial.pick(&[Compute::Full, Compute::Full, Compute::F32]));
        let condition = trial
            .pick(&[1.0, 1e-3, 1e-2 / unit_roundoff(trial.data_type), 1e-3 / unit_roundoff(trial.data_type)])
            .max(1.0);
        let mixing = with_spectrum(&trial.dense(20, 1), |i| condition.powf(-(i as f64) / 19.0));
        let start = (&trial.dense(ORDER, 20) * &mixing).map(|_, j, value| value * 10f64.powi(j as i32 % 7 - 3));
        let x = setting.upload(trial, &start);
        setting.solver.orthonormalize(compute, x.view_mut()).unwrap();
        let (q, allowed) = (
            setting.read(&x),
            trial.tolerance(40) + if compute == Compute::F32 && condition == 1.0 { 1e-5 } else { 0.0 },
        );
        gram(&q, &q).assert_near(&Dense::identity(20), allowed);
        // X = Q R for a triangular R. Multiplying by an inverse factor loses up to half the digits of that.
        let r = gram(&q, &start).triangular(devblas::Triangle::Upper, devblas::Diagonal::NonUnit);
        let relative = |x: Dense| x.map(|_, j, value| value / 10f64.powi(j as i32 % 7 - 3));
        relative(&q * &r).assert_near(&relative(start), allowed * condition.sqrt());
    });
}

#[test]
fn vectors_of_any_length_come_out_orthonormal() {
    trials(8, |trial| {
        let (mut setting, h) = (Setting::new(trial), with_spectrum(&trial.dense(ORDER, 1), |i| i as f64 / 50.0));
        let (operator, start, values) = (dense_operator(trial, &h), trial.dense(ORDER, 20), column(trial, 20));
        setting.solver = setting.solver.with_panel(8);
        let wide = if trial.data_type.real() == F64 { &[1e-300, 1e-160, 1e160, 1e300][..] } else { &[] };
        for (&scale, (compute, roundoff)) in [1e-35, 1e-23, 1e-22, 1e19, 1e37]
            .iter()
            .chain(wide)
            .flat_map(|scale| [(Compute::Full, 0.0), (Compute::F32, 1e-5)].map(|compute| (scale, compute)))
        {
            let allowed = trial.tolerance(40) + roundoff;
            let [x, y] = [start.times(scale), start.map(|_, j, value| if j % 2 == 1 { scale * value } else { value })]
                .map(|block| setting.upload(trial, &block));
            setting.solver.orthonormalize(compute, x.view_mut()).unwrap();
            setting.solver.rayleigh_ritz(&operator, compute, y.view_mut(), values.view_mut()).unwrap();
            for q in [setting.read(&x), setting.read(&y)] {
                gram(&q, &q).assert_near(&Dense::identity(20), allowed);
                (&q * &gram(&q, &start)).assert_near(&start, allowed);
            }
        }
    });
}

#[test]
fn residual_norms_have_the_range_of_f64() {
    let trial = &mut Trial::new(&Blas::new(&stream()), F64, 0);
    let (solver, identity) =
        (Solver::new(trial.blas.stream(), Points::Rows), dense_operator(trial, &Dense::identity(2)));
    let scales = [0.0, 1e-300, 1e-160, 1.0, 1e160, 1e300];
    let (x, norms) = (trial.upload(&[Dense::from_fn(2, 6, |i, j| [3.0, 4.0][i] * scales[j])]), column(trial, 6));
    let zeros = trial.upload(&[Dense::from_fn(6, 1, |_, _| 0.0)]);
    solver.residual_norms(&identity, x.view(), zeros.view(), norms.view_mut()).unwrap();
    for (norm, scale) in norms.read()[0].values.iter().zip(scales) {
        assert!((norm.re - 5.0 * scale).abs() <= 1e-14 * scale, "{norm:e} at {scale:e}");
    }
}

#[test]
fn rank_deficient_and_infinite_blocks_are_reported() {
    trials(8, |trial| {
        let (setting, start) = (Setting::new(trial), trial.dense(ORDER, 20));
        let with_vector =
            |vector: &dyn Fn(usize) -> c64| start.map(|i, j, value| if j == 11 { vector(i) } else { value });
        for (block, kind, message) in [
            (with_vector(&|_| c64::ZERO), ErrorKind::Singular, "rank-deficient: vector 11"),
            (with_vector(&|i| start[(i, 2)]), ErrorKind::Singular, "rank-deficient: vector 11"),
            (with_vector(&|i| 0.3 * start[(i, 2)] - start[(i, 9)]), ErrorKind::Singular, "rank-deficient: vector 11"),
            (trial.dense(5, 20), ErrorKind::Singular, "rank-deficient: vector"),
            (with_vector(&|_| NAN), ErrorKind::NotFinite, "vector 11 is NaN"),
        ] {
            assert_error(
                setting.solver.orthonormalize(Compute::Full, setting.upload(trial, &block).view_mut()),
                kind,
                message,
            );
        }
    });
}

#[test]
fn rayleigh_ritz_and_residual_norms() {
    trials(8, |trial| {
        let (setting, h) = (Setting::new(trial), with_spectrum(&trial.dense(ORDER, 1), |i| i as f64 / 50.0));
        let (operator, start) = (dense_operator(trial, &h), trial.dense(ORDER, 20));
        let (x, values, norms) = (setting.upload(trial, &start), column(trial, 20), column(trial, 20));
        setting.solver.rayleigh_ritz(&operator, Compute::Full, x.view_mut(), values.view_mut()).unwrap();
        setting.solver.residual_norms(&operator, x.view(), values.view(), norms.view_mut()).unwrap();
        let (q, values, allowed) = (setting.read(&x), values.read().remove(0), trial.tolerance(40));
        assert!(values.values.is_sorted_by_key(|value| value.re));
        gram(&q, &q).assert_near(&Dense::identity(20), allowed);
        gram(&q, &(&h * &q)).assert_near(&Dense::diagonal(20, |j| values[(j, 0)].re), allowed);
        (&q * &gram(&q, &start)).assert_near(&start, allowed);
        let r = residuals(&h, &Dense::identity(ORDER), &q, &values);
        let squares = gram(&r, &r);
        norms.expect(allowed, |_| Dense::from_fn(20, 1, |j, _| squares[(j, j)].re.sqrt()));
    });
}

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

#[test]
fn scratch_is_bounded_by_the_panel_and_kept() {
    let device = devblas::Device::from_env().unwrap();
    let trial = &mut Trial::new(&Blas::new(&device.default_stream()), F64, 0);
    let (count, indices) = (4096, Vec::from_iter(0..4096));
    let mesh = Mesh { points: count, sizes: &[2; 2048], indices: &indices, ..Mesh::default() };
    let operator = CellOperator::new(trial.blas.stream(), &mesh, F64).unwrap();
    let (solver, x, values) =
        (Solver::new(trial.blas.stream(), Points::Columns).with_panel(32), trial.block(256, count), column(trial, 256));
    let filter = Filter { lowest: 0.0, cut: 1.0, highest: 2.0, degree: 4, compute: Compute::F32 };
    let before = device.memory_usage().unwrap().live;
    let [cold, warm] = [(); 2].map(|()| {
        solver.residual_filter(&operator, &filter, x.view_mut(), values.view()).unwrap();
        device.memory_usage().unwrap()
    });
    assert!(cold.peak - before < 2 * 32 * count * 8, "{cold:?}");
    assert_eq!((cold.live, cold.peak), (warm.live, warm.peak));
}
