//! Levels 2 and 3, against the naive reference.

use devblas::{Blas, Compute, DataType, Diagonal, Matrix, Op, Side, Triangle, c64};

use crate::support::dense::{Dense, NAN};
use crate::support::stream;
use crate::support::trial::{Block, Trial, trials};

fn product(side: Side, a: &Dense, b: &Dense) -> Dense {
    if side == Side::Left { a * b } else { b * a }
}

/// An operand that is one column or one row.
fn vector(trial: &mut Trial, length: usize, make: impl Fn(&mut Trial, usize, usize) -> Block) -> Block {
    if trial.pick(&[true, false]) { make(trial, length, 1) } else { make(trial, 1, length) }
}

fn column(vector: Dense) -> Dense {
    Dense { rows: vector.values.len(), cols: 1, ..vector }
}

/// y = α A x + β y, in y's own shape.
fn matrix_vector(alpha: c64, a: &Dense, x: Dense, beta: c64, y: Dense) -> Dense {
    Dense { values: ((a * &column(x)).times(alpha) + column(y.times(beta))).values, ..y }
}

/// The compute types that round f32, each with its error in an input.
const REDUCED: [(Compute, f64); 3] =
    [(Compute::Tf32, 1.0 / 1024.0), (Compute::F16, 1.0 / 1024.0), (Compute::Bf16, 1.0 / 256.0)];

/// The error allowed in a sum of products, with what the compute type adds.
fn allowed(trial: &Trial, terms: usize) -> f64 {
    let rounding =
        REDUCED.iter().find(|(compute, _)| *compute == trial.blas.compute()).map_or(0.0, |(_, error)| *error);
    trial.tolerance(terms) + 2.0 * rounding * terms as f64
}

/// Runs trials in f32 and c32 with each reduced compute type.
fn reduced_trials(count: u64, body: impl Fn(&mut Trial)) {
    for (compute, _) in REDUCED {
        trials(count, |trial| {
            trial.data_type = if trial.data_type.is_complex() { DataType::C32 } else { DataType::F32 };
            trial.blas = trial.blas.with_compute(compute);
            body(trial);
        });
    }
}

#[test]
fn gemv_and_ger_run_in_full_precision() {
    trials(80, |trial| general_level_2(trial, 1));
    // Long columns have kernels of their own on the CPU.
    trials(80, |trial| general_level_2(trial, 19));
    reduced_trials(8, |trial| general_level_2(trial, 1));
}

fn general_level_2(trial: &mut Trial, height: usize) {
    let (m, n, alpha, beta) = (height * trial.size(), trial.size(), trial.scalar(), trial.scalar());
    let (a, x) = (trial.input(m, n, alpha), vector(trial, n, |trial, rows, cols| trial.input(rows, cols, alpha)));
    let y = vector(trial, m, |trial, rows, cols| trial.output(rows, cols, beta));
    trial.blas.gemv(alpha, a.view(), x.view(), beta, y.view_mut()).unwrap();
    y.expect(trial.tolerance(n), |member| matrix_vector(alpha, &a.at(member), x.at(member), beta, y.at(member)));

    let (a, y) = (trial.block(m, n), vector(trial, m, |trial, rows, cols| trial.input(rows, cols, alpha)));
    trial.blas.ger(alpha, y.view(), x.view(), a.view_mut()).unwrap();
    let outer = |member| &column(y.at(member)) * &column(x.at(member)).op(Op::T);
    a.expect(trial.tolerance(1), |member| outer(member).times(alpha) + a.at(member));
}

#[test]
fn hemv_and_symv() {
    trials(80, |trial| {
        let (n, alpha, beta, triangle) = (trial.size(), trial.scalar(), trial.scalar(), trial.triangle());
        let a = trial.made(|trial| trial.dense(n, n).only(triangle));
        let x = vector(trial, n, |trial, rows, cols| trial.input(rows, cols, alpha));
        let y = vector(trial, n, |trial, rows, cols| trial.output(rows, cols, beta));
        let op = trial.pick(&[Op::T, Op::C]);
        let routine = if op == Op::C { Blas::hemv } else { Blas::symv };
        routine(&trial.blas, triangle, alpha, a.view(), x.view(), beta, y.view_mut()).unwrap();
        y.expect(trial.tolerance(n), |member| {
            matrix_vector(alpha, &a.at(member).mirrored(triangle, op), x.at(member), beta, y.at(member))
        });
    });
}

#[test]
fn geam_transposes_and_adds() {
    trials(160, |trial| {
        let (m, n, alpha, beta) = (5 * trial.size(), trial.size(), trial.scalar(), trial.scalar());
        let (m, n) = trial.pick(&[(m, n), (m, n), (n, m), (2100, 1 + n % 9), (1 + n % 9, 530)]);
        let (a, c) = (trial.input(m, n, alpha), trial.output(m, n, beta));
        trial.blas.geam(alpha, a.view(), beta, c.view_mut()).unwrap();
        c.expect(trial.tolerance(0), |member| a.at(member).times(alpha) + c.at(member).times(beta));
    });
}

fn mirrored_product(trial: &mut Trial, order: usize, other: usize) {
    let ((side, triangle, _), alpha, beta) = (trial.shape(), trial.scalar(), trial.scalar());
    let (m, n) = if side == Side::Left { (order, other) } else { (other, order) };
    let a = trial.made(|trial| trial.dense(order, order).only(triangle));
    let (b, c, op) = (trial.input(m, n, alpha), trial.output(m, n, beta), trial.pick(&[Op::T, Op::C]));
    let routine = if op == Op::C { Blas::hemm } else { Blas::symm };
    routine(&trial.blas, side, triangle, alpha, a.view(), b.view(), beta, c.view_mut()).unwrap();
    c.expect(allowed(trial, order), |member| {
        product(side, &a.at(member).mirrored(triangle, op), &b.at(member)).times(alpha) + c.at(member).times(beta)
    });
}

#[test]
fn hemm_and_symm() {
    trials(80, |trial| {
        let (order, other) = (trial.size(), trial.size());
        mirrored_product(trial, order, other);
    });
    trials(24, |trial| mirrored_product(trial, 530, 3));
    reduced_trials(8, |trial| mirrored_product(trial, 33, 70));
    reduced_trials(4, |trial| mirrored_product(trial, 300, 5));
}

#[test]
fn rank_updates() {
    let small = |trial: &mut Trial| {
        let (n, k) = (trial.size(), trial.size());
        rank_update(trial, n, k);
    };
    trials(160, small);
    reduced_trials(24, small);
    // On a GPU, these go to the vendor's own routines where their operands suit it.
    trials(40, |trial| rank_update(trial, 257, 3));
    if stream().device().is_gpu() {
        trials(8, |trial| rank_update(trial, 1901, 2));
    }
}

fn rank_update(trial: &mut Trial, n: usize, k: usize) {
    let (triangle, op) = (trial.triangle(), trial.pick(&[Op::T, Op::C]));
    let (mut alpha, mut beta, is_double) = (trial.scalar(), trial.scalar(), trial.pick(&[true, false]));
    if op == Op::C {
        (alpha.im, beta.im) = (if is_double { alpha.im } else { 0.0 }, 0.0);
    }
    let (a, b, c) = (trial.input(n, k, alpha), trial.input(n, k, alpha), trial.output(n, n, beta));
    let (blas, x, y, z) = (&trial.blas, a.view(), b.view(), c.view_mut());
    match (op, is_double) {
        (Op::C, false) => blas.herk(triangle, alpha, x, beta, z),
        (Op::C, true) => blas.her2k(triangle, alpha, x, y, beta, z),
        (_, false) => blas.syrk(triangle, alpha, x, beta, z),
        (_, true) => blas.syr2k(triangle, alpha, x, y, beta, z),
    }
    .unwrap();
    if (alpha == c64::ZERO || k == 0) && beta == c64::ONE {
        return c.expect_unchanged();
    }
    c.expect(allowed(trial, 2 * k), |member| {
        let half = (&a.at(member) * &if is_double { &b } else { &a }.at(member).op(op)).times(alpha);
        let sum = if is_double { half.op(op) + half } else { half } + c.at(member).times(beta);
        sum.mirrored(triangle, op).over(triangle, &c.at(member))
    });
    assert!(op == Op::T || c.read().iter().all(|member| (0..n).all(|i| member[(i, i)].im == 0.0)));
}

pub fn triangular(trial: &mut Trial, order: usize, other: usize) {
    let ((side, triangle, diagonal), alpha, ops) = (trial.shape(), trial.scalar(), trial.ops());
    let (m, n) = if side == Side::Left { (order, other) } else { (other, order) };
    // A dominant diagonal keeps the inverse small.
    let element = |i, j, value: c64| match diagonal {
        _ if i != j => value / order as f64,
        Diagonal::NonUnit => value + 3.0,
        Diagonal::Unit => NAN,
    };
    let a = trial.made(|trial| trial.dense(order, order).map(element).only(triangle)).with_ops(ops);
    let full = |member| a.stored(member).triangular(triangle, diagonal).op(ops[0]).op(ops[1]);

    let b = trial.output(m, n, alpha);
    trial.blas.trmm(side, triangle, diagonal, alpha, a.view(), b.view_mut()).unwrap();
    b.expect(trial.tolerance(order), |member| product(side, &full(member), &b.at(member)).times(alpha));

    let b = trial.output(m, n, alpha);
    trial.blas.trsm(side, triangle, diagonal, alpha, a.view(), b.view_mut()).unwrap();
    for (member, x) in b.read().iter().enumerate() {
        product(side, &full(member), x).assert_near(&b.at(member).times(alpha), trial.tolerance(order));
    }
}

#[test]
fn trmm_and_trsm() {
    trials(160, |trial| {
        let (order, other) = (trial.size(), trial.size());
        triangular(trial, order, other);
    });
    trials(8, |trial| triangular(trial, 21, 7001));
    trials(8, |trial| triangular(trial, 270, 9));
    trials(16, |trial| triangular(trial, 97, 1031));
}

#[test]
fn real_times_complex() {
    trials(160, mixed_product);
    reduced_trials(24, mixed_product);
}

fn mixed_product(trial: &mut Trial) {
    let data_type = trial.data_type;
    if !data_type.is_complex() {
        return;
    }
    let (m, n, k, alpha, beta) = (trial.size(), trial.size(), trial.size(), trial.scalar(), trial.scalar());
    let (c, real) = (trial.output(m, n, beta), trial.pick(&[0, 1]));
    let [a, b] = [(0, m, k), (1, k, n)].map(|(operand, rows, cols)| {
        trial.data_type = if operand == real { data_type.real() } else { data_type };
        trial.input(rows, cols, alpha)
    });
    trial.blas.gemm_mixed(alpha, a.view(), b.view(), beta, c.view_mut()).unwrap();
    c.expect(allowed(trial, k), |member| (&a.at(member) * &b.at(member)).times(alpha) + c.at(member).times(beta));
}

/// A GPU may keep more bits.
#[test]
fn level_3_rounds_to_the_compute_type_on_the_cpu() {
    for ((compute, _), n) in REDUCED.into_iter().zip([3, 40, 300]) {
        let blas = Blas::new(&devblas::Device::open("cpu").unwrap().default_stream()).with_compute(compute);
        let (trial, lower) = (&mut Trial::new(&blas, DataType::F32, 0), Triangle::Lower);
        let nearly_one = [Dense::diagonal(n, |_| 1.0 + 0.5f64.powi(14))];
        let real = trial.upload(&nearly_one);
        trial.data_type = DataType::C32;
        let (a, c) = (trial.upload(&nearly_one), [(); 7].map(|()| trial.upload(&[Dense::diagonal(n, |_| 0.0)])));
        let a = a.view();
        blas.hemm(Side::Left, lower, 1.0, a, a, 0.0, c[0].view_mut()).unwrap();
        blas.symm(Side::Right, lower, 1.0, a, a, 0.0, c[1].view_mut()).unwrap();
        blas.herk(lower, 1.0, a, 0.0, c[2].view_mut()).unwrap();
        blas.syrk(lower, 1.0, a, 0.0, c[3].view_mut()).unwrap();
        blas.her2k(lower, 0.5, a, a, 0.0, c[4].view_mut()).unwrap();
        blas.syr2k(lower, 0.5, a, a, 0.0, c[5].view_mut()).unwrap();
        blas.gemm_mixed(1.0, a, real.view(), 0.0, c[6].view_mut()).unwrap();
        c.iter().for_each(|c| c.expect(0.0, |_| Dense::identity(n)));
    }
}

#[test]
fn trmm_on_a_block_of_several_panels() {
    let (stream, points) = (stream(), 17_000_000);
    let blas = Blas::new(&stream);
    let a = Matrix::from_slice(&stream, 2, 2, &[2f32, 3.0, f32::NAN, 4.0]).unwrap();
    let mut b = Matrix::from_slice(&stream, points, 2, &vec![1f32; 2 * points]).unwrap();
    blas.trmm(Side::Right, Triangle::Lower, Diagonal::NonUnit, 1.0, a.view(), b.view_mut()).unwrap();
    let values = b.to_vec(&stream).unwrap();
    assert!(values.chunks(points).zip([5.0, 4.0]).all(|(column, sum)| column.iter().all(|&value| value == sum)));
}
