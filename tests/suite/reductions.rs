//! Dots, norms and maxima, against the naive reference.

use devblas::DataType::{F32, F64};
use devblas::{Blas, Buffer, Device, Layout, Matrix, Op, c64};

use crate::support::dense::Dense;
use crate::support::trial::{Trial, trials};
use crate::support::{stream, unit_roundoff};

fn sums(terms: &Dense) -> Dense {
    &Dense::from_fn(1, terms.rows, |_, _| 1.0) * terms
}

/// Reduces `count` vectors, which are the columns after `op`.
fn all_reductions(trial: &mut Trial, length: usize, count: usize, op: Op) {
    let arranged = |rows, cols| if op == Op::N { (rows, cols) } else { (cols, rows) };
    let ((m, n), (result_rows, result_cols), real) =
        (arranged(length, count), arranged(1, count), trial.data_type.real());
    let (x, y, f) = (trial.input(m, n, c64::ONE), trial.input(m, n, c64::ONE), trial.block_of(real, length, 1));
    let (complex, result) = (trial.block(result_rows, result_cols), trial.block_of(real, result_rows, result_cols));
    // Sums run in f64, and are then rounded once.
    let size = length as f64 + 2.0;
    let (blas, tolerance) = (&trial.blas, 4.0 * size * (unit_roundoff(real) + size.sqrt() * unit_roundoff(F64)));
    let reduced = |member: usize, term: &dyn Fn(c64, c64, f64) -> c64| {
        let (y, f) = (y.at(member).op(op), f.at(member));
        sums(&x.at(member).op(op).map(|i, j, x| term(x, y[(i, j)], f[(i, 0)].re))).op(op)
    };
    blas.dot(x.view(), y.view(), complex.view_mut()).unwrap();
    complex.expect(tolerance, |member| reduced(member, &|x, y, _| x * y));
    blas.dotc(x.view(), y.view(), complex.view_mut()).unwrap();
    complex.expect(tolerance, |member| reduced(member, &|x, y, _| x.conj() * y));
    blas.density(f.view(), x.view(), y.view(), result.view_mut()).unwrap();
    result.expect(tolerance, |member| reduced(member, &|x, y, f| (f * x.conj() * y).re.into()));
    blas.asum(x.view(), result.view_mut()).unwrap();
    result.expect(tolerance, |member| reduced(member, &|x, _, _| x.l1_norm().into()));
    blas.nrm2(x.view(), result.view_mut()).unwrap();
    result.expect(tolerance / size.sqrt(), |member| {
        reduced(member, &|x, _, _| x.norm_sqr().into()).map(|_, _, sum| sum.sqrt())
    });

    let largest = |member: usize| -> Vec<(f64, i64)> {
        let x = x.at(member).op(op);
        let first_largest =
            |best: (f64, i64), next: (f64, i64)| if next.0 > best.0 || best.1 == 0 { next } else { best };
        (0..count)
            .map(|j| (0..length).map(|i| (x[(i, j)].l1_norm(), i as i64 + 1)).fold((0.0, 0), first_largest))
            .collect()
    };
    blas.amax(x.view(), result.view_mut()).unwrap();
    result.expect(trial.tolerance(0), |member| {
        let largest = largest(member);
        Dense::from_fn(1, count, |_, j| largest[j].0).op(op)
    });
    let members = x.view().layout().batch;
    let mut indices = Buffer::zeros(blas.stream(), count * members).unwrap();
    blas.iamax(x.view().op(op), &mut indices).unwrap();
    let expected: Vec<_> = (0..members).flat_map(largest).map(|(_, index)| index).collect();
    assert_eq!(indices.to_vec(blas.stream()).unwrap(), expected);
}

#[test]
fn small_blocks_in_both_layouts() {
    trials(64, |trial| {
        let (length, count, op) = (trial.size(), trial.size(), trial.pick(&[Op::N, Op::T]));
        all_reductions(trial, length, count, op);
    });
}

#[test]
fn long_and_many_vectors() {
    for (length, count) in [(140_001, 1), (20_011, 7), (37, 1100), (500, 300)] {
        trials(4, |trial| {
            let op = trial.pick(&[Op::N, Op::T]);
            trial.batch = 1;
            all_reductions(trial, length, count, op);
        });
    }
}

#[test]
fn narrow_blocks_in_both_layouts() {
    // Rows are folded with some left over, and short vectors fill several batches.
    for (length, count) in [(1031, 3), (700, 5), (515, 8), (300, 13), (131, 32), (3, 300), (8, 2100), (13, 129)] {
        trials(8, |trial| {
            let op = trial.pick(&[Op::N, Op::T]);
            trial.batch = 1;
            all_reductions(trial, length, count, op);
        });
    }
}

#[test]
fn extremes_stay_with_their_own_vector_in_a_narrow_block() {
    let stream = stream();
    let blas = Blas::new(&stream);
    // The longest is cut into slices and is too large for the cache, and each has a last row that is not folded.
    for (length, op) in [(1001, Op::N), (1001, Op::T), (140_001, Op::N), (140_001, Op::T)] {
        let element = |place: usize, vector: usize| match (vector, length - place) {
            (0, 1) => f64::NAN,
            (1, 1 | 300) => -3e200,
            (2, _) => 1e-200,
            (3, 500) => f64::INFINITY,
            (4, _) => 0.0,
            _ => 1.0,
        };
        let Dense { rows, cols, values } = Dense::from_fn(length, 5, element).op(op);
        let x = Matrix::from_slice(&stream, rows, cols, &Vec::from_iter(values.iter().map(|value| value.re))).unwrap();
        let (x, mut found) = (x.view().op(op), Matrix::<f64>::zeros(&stream, 1, 5).unwrap());
        blas.amax(x, found.view_mut()).unwrap();
        assert_eq!(format!("{:?}", found.to_vec(&stream).unwrap()), "[NaN, 3e200, 1e-200, inf, 0.0]");
        blas.nrm2(x, found.view_mut()).unwrap();
        let norms = found.to_vec(&stream).unwrap();
        assert!(norms[0].is_nan() && norms[3..] == [f64::INFINITY, 0.0]);
        approx::assert_relative_eq!(norms[1], 3e200 * 2f64.sqrt(), max_relative = 1e-12);
        approx::assert_relative_eq!(norms[2] * 1e200, (length as f64).sqrt(), max_relative = 1e-10);
        let mut indices = Buffer::zeros(&stream, 5).unwrap();
        blas.iamax(x, &mut indices).unwrap();
        assert_eq!(indices.to_vec(&stream).unwrap(), [length, length - 299, 1, length - 499, 1].map(|at| at as i64));
    }
}

#[test]
fn norms_neither_overflow_nor_underflow() {
    let blas = Blas::new(&stream());
    let cases = [(F32, 2e20), (F32, 2e-28), (F64, 1e200), (F64, 1e-200), (F64, 3e307), (F64, 1e-310), (F64, 1e144)];
    for (seed, (data_type, scale)) in (0..).zip(cases) {
        for op in [Op::N, Op::T] {
            let trial = &mut Trial::new(&blas, data_type, seed);
            let (x, norm) =
                (trial.upload(&[Dense::from_rows(&[[3.0], [0.0], [4.0]]).times(scale).op(op)]), trial.block(1, 1));
            blas.nrm2(x.view(), norm.view_mut()).unwrap();
            norm.expect(scale * trial.tolerance(2) + 1e-322, |_| Dense::from_rows(&[[5.0 * scale]]));
        }
    }
}

#[test]
fn nan_reaches_the_result_and_ties_go_to_the_first() {
    let stream = stream();
    let (blas, infinity) = (Blas::new(&stream), f64::INFINITY);
    let x = Matrix::from_slice(&stream, 3, 3, &[1.0, -2.0, 2.0, infinity, f64::NAN, f64::NAN, 1.0, 1.0, -infinity])
        .unwrap();
    let (mut norms, mut indices) = (Matrix::<f64>::zeros(&stream, 1, 3).unwrap(), Buffer::zeros(&stream, 3).unwrap());
    blas.nrm2(x.view(), norms.view_mut()).unwrap();
    blas.iamax(x.view(), &mut indices).unwrap();
    assert_eq!(format!("{:?}", norms.to_vec(&stream).unwrap()), "[3.0, NaN, inf]");
    assert_eq!(indices.to_vec(&stream).unwrap(), [2, 2, 3]);
}

#[test]
fn a_block_is_normalised_without_the_host() {
    trials(8, |trial| {
        let (real, (m, n)) = (trial.data_type.real(), trial.pick(&[(1, 9), (40, 1)]));
        let (x, norms) = (trial.block(40, 9), trial.block_of(real, m, n));
        trial.blas.nrm2(x.view(), norms.view_mut()).unwrap();
        trial.blas.reciprocal(norms.view_mut()).unwrap();
        trial.blas.scal(norms.view(), x.view_mut()).unwrap();
        for member in x.read() {
            let squares = sums(&member.op(if m == 1 { Op::N } else { Op::T }).map(|_, _, x| x.norm_sqr().into()));
            squares.assert_near(&squares.map(|_, _, _| c64::ONE), trial.tolerance(2));
        }
    });
}

#[test]
fn the_thread_count_does_not_change_the_bits() {
    let values: Vec<f64> = (0..1_000_003).map(|index| f64::from(index).sin()).collect();
    let [one, three] = [1, 3].map(|threads| {
        let stream = Device::builder().name("cpu").threads(threads).open().unwrap().default_stream();
        let x = devblas::View::from_slice(&values, Layout::new(values.len(), 1)).unwrap();
        let mut sum = Matrix::<f64>::zeros(&stream, 1, 1).unwrap();
        Blas::new(&stream).dot(x, x, sum.view_mut()).unwrap();
        sum.to_vec(&stream).unwrap()
    });
    assert_eq!(one, three);
}

#[test]
fn an_empty_block_may_have_any_steps() {
    let stream = stream();
    let x = Buffer::<f64>::zeros(&stream, 0).unwrap();
    let mut norms = Matrix::from_slice(&stream, 1, 3, &[7.0; 3]).unwrap();
    let empty = x.view(0, Layout::new(0, 3).with_leading_dimension(1 << 61)).unwrap();
    Blas::new(&stream).nrm2(empty, norms.view_mut()).unwrap();
    assert_eq!(norms.to_vec(&stream).unwrap(), [0.0; 3]);
}
