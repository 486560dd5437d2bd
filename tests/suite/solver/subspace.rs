//! Overlap, rotation, orthonormalisation, Rayleigh-Ritz and residual norms.

use devblas::DataType::F64;
use devblas::dft::Solver;
use devblas::{Blas, Compute, ErrorKind, Op, Points, c64};

use super::{ORDER, Setting, column, dense_operator, gram, residuals, with_spectrum};
use crate::support::dense::{Dense, NAN};
use crate::support::trial::{Trial, trials};
use crate::support::{assert_error, stream, unit_roundoff};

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
