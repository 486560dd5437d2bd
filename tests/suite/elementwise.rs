//! Level 1 and the element-wise block operations, against the naive reference.

use devblas::kernel::Input;
use devblas::{Blas, Buffer, DataType, Layout, Matrix, Op, Points, Update, ViewMut, c64};

use crate::support::dense::Dense;
use crate::support::trial::{ALL_TYPES, Block, Trial, trials};
use crate::support::{decode, encode, stream};

/// A member with its one row or one column repeated to the size of `model`, times `model`.
fn scaled(factor: &Block, member: usize, model: Dense) -> Dense {
    let factor = factor.at(member);
    model.map(|i, j, value| value * factor[(i % factor.rows, j % factor.cols)])
}

#[test]
fn level_one() {
    trials(24, |trial| {
        let (m, n, alpha, beta) = (trial.size(), trial.size(), trial.scalar(), trial.scalar());
        let (x, y, tolerance) = (trial.input(m, n, alpha), trial.output(m, n, beta), trial.tolerance(0));
        trial.blas.axpby(alpha, x.view(), beta, y.view_mut()).unwrap();
        y.expect(tolerance, |member| x.at(member).times(alpha) + y.at(member).times(beta));

        let (y, z) = (trial.block(m, n), trial.block(m, n));
        trial.blas.swap(y.view_mut(), z.view_mut()).unwrap();
        trial.blas.axpy(alpha, x.view(), y.view_mut()).unwrap();
        trial.blas.scal(beta, z.view_mut()).unwrap();
        y.expect(tolerance, |member| x.at(member).times(alpha) + z.at(member));
        z.expect(tolerance, |member| y.at(member).times(beta));
    });
}

#[test]
fn copy_converts_between_all_types_with_one_rounding() {
    let blas = Blas::new(&stream());
    for from in ALL_TYPES {
        let trial = &mut Trial::new(&blas, from, 0);
        // Rounding to f32 first would take the last value to 1 in f16.
        let halfway = c64::from(1.0 + 0.5f64.powi(11) + 0.5f64.powi(30));
        let x = trial.made(|trial| trial.dense(40, 3).map(|i, _, value| if i == 39 { halfway } else { value }));
        for to in ALL_TYPES.into_iter().filter(|to| to.is_complex() || !from.is_complex()) {
            let y = trial.block_of(to, 40, 3);
            blas.copy(x.view(), y.view_mut()).unwrap();
            y.expect(0.0, |_| Dense { values: decode(to, &encode(to, &x.at(0).values)), ..x.at(0) });
        }
    }
}

fn update(trial: &mut Trial, m: usize, n: usize) {
    let (alpha, beta) = (trial.scalar(), trial.scalar());
    let (by_point, by_vector) = trial.pick(&[((m, 1), (1, n)), ((1, n), (m, 1))]);
    let [r, u, v] = [by_point, by_vector, by_vector].map(|(m, n)| trial.block_of(trial.data_type.real(), m, n));
    let (x, y, in_place) = (trial.input(m, n, alpha), trial.output(m, n, beta), trial.pick(&[true, false]));
    if !in_place {
        trial.data_type = if trial.data_type.is_complex() { DataType::C32 } else { DataType::F16 };
    }
    let apart = trial.output(m, n, c64::ZERO);
    let (z, old) = if in_place { (&y, Input::Output(0)) } else { (&apart, y.view().into()) };
    let [r_input, u_input, v_input] = [&r, &u, &v].map(|factor| factor.view().into());
    let terms = Update { r: r_input, u: u_input, v: v_input, y: old, ..Update::new(x.view()) };
    trial.blas.update(Update { alpha: alpha.into(), beta: beta.into(), ..terms }, z.view_mut()).unwrap();
    z.expect(trial.tolerance(0), |member| {
        scaled(&r, member, scaled(&u, member, x.at(member))).times(alpha) + scaled(&v, member, y.at(member)).times(beta)
    });
}

#[test]
fn update_in_both_layouts_and_in_place() {
    trials(24, |trial| {
        let (m, n) = (trial.size().max(1), trial.size().max(1));
        update(trial, m, n);
    });
}

#[test]
fn update_of_narrow_and_of_tall_blocks() {
    // Short columns fill several tiles, and the factors of the tallest are taken a block at a time.
    for (m, n) in [(1, 2500), (3, 1100), (8, 530), (13, 170), (32, 70), (64, 40), (200, 13), (66_001, 2)] {
        trials(8, |trial| {
            trial.batch = trial.batch.min(if m > 200 { 1 } else { 3 });
            update(trial, m, n);
        });
    }
}

#[test]
fn narrow_blocks_are_scaled_and_converted() {
    trials(48, |trial| {
        let (m, n) = (trial.pick(&[1, 2, 3, 4, 8, 13, 64]), 301);
        let (shape, complex) = (trial.pick(&[(m, 1), (1, n), (1, 1)]), 4 * usize::from(trial.data_type.is_complex()));
        let (factors, x) = (trial.input(shape.0, shape.1, c64::ONE), trial.block(m, n));
        trial.blas.scal(factors.view(), x.view_mut()).unwrap();
        x.expect(trial.tolerance(0), |member| scaled(&factors, member, x.at(member)));

        let to = trial.pick(&ALL_TYPES[complex..][..2]);
        let (x, y) = (trial.input(m, n, c64::ONE), trial.block_of(to, m, n));
        trial.blas.copy(x.view(), y.view_mut()).unwrap();
        y.expect(0.0, |member| Dense { values: decode(to, &encode(to, &x.at(member).values)), ..x.at(member) });
    });
}

#[test]
fn hadamard_with_conjugates_and_real_factors() {
    trials(16, |trial| {
        let (m, n, data_type) = (trial.size(), trial.size(), trial.data_type);
        let (x, y_type) = (trial.input(m, n, c64::ONE), trial.pick(&[data_type, data_type.real()]));
        let (y, z) = (trial.block_of(y_type, m, n), trial.output(m, n, c64::ZERO));
        trial.blas.hadamard(x.view(), y.view(), z.view_mut()).unwrap();
        z.expect(trial.tolerance(0), |member| scaled(&y, member, x.at(member)));
    });
}

#[test]
fn khatri_rao_in_both_layouts() {
    trials(16, |trial| {
        trial.batch = 1;
        let (p, q, vectors) = (trial.size(), trial.size(), trial.size());
        let (points, op) = trial.pick(&[(Points::Rows, Op::N), (Points::Columns, Op::T)]);
        let [x, y, z] = [p, q, p * q].map(|count| trial.made(|trial| trial.dense(count, vectors).op(op)));
        trial.blas.khatri_rao(points, x.view(), y.view(), z.view_mut()).unwrap();
        let (x, y) = (x.at(0).op(op), y.at(0).op(op));
        z.expect(trial.tolerance(0), |_| Dense::from_fn(p * q, vectors, |i, j| x[(i / q, j)] * y[(i % q, j)]).op(op));
    });
}

#[test]
fn reciprocal_split_and_join() {
    trials(8, |trial| {
        let (m, n, real) = (trial.size(), trial.size(), trial.data_type.real());
        let z = trial.made(|trial| trial.dense(m, n).map(|_, _, value| value + 2.0));
        if trial.data_type.is_complex() {
            let (re, im, turned) = (trial.block_of(real, m, n), trial.block_of(real, m, n), trial.block(m, n));
            trial.blas.split(z.view(), re.view_mut(), im.view_mut()).unwrap();
            re.expect(0.0, |member| z.at(member).map(|_, _, value| value.re.into()));
            trial.blas.join(im.view(), re.view(), turned.view_mut()).unwrap();
            turned.expect(0.0, |member| z.at(member).map(|_, _, value| c64::new(value.im, value.re)));
        }
        trial.blas.reciprocal(z.view_mut()).unwrap();
        z.expect(trial.tolerance(0), |member| z.at(member).map(|_, _, value| value.inv()));
    });
}

#[test]
fn a_product_larger_than_the_cache() {
    // The odd sizes and the offset give the stores every alignment, and short columns go several at a time.
    let (stream, rows, cols) = (stream(), 43, 200_003);
    let values: Vec<_> = (0..rows * cols).map(|index| (index % 1009) as f32).collect();
    let x = Matrix::from_slice(&stream, rows, cols, &values).unwrap();
    let y = Matrix::from_slice(&stream, 1, cols, &values[..cols]).unwrap();
    let mut z = Buffer::<f32>::zeros(&stream, 1 + rows * cols).unwrap();
    Blas::new(&stream).hadamard(x.view(), y.view(), z.view_mut(1, Layout::new(rows, cols)).unwrap()).unwrap();
    let expected = values.iter().enumerate().map(|(index, value)| value * values[index / rows]);
    assert!(z.to_vec(&stream).unwrap().into_iter().eq([0.0].into_iter().chain(expected)));
}

#[test]
fn complex_results_larger_than_the_cache() {
    // The offset puts the lines of the cache between the parts of an element.
    let (stream, count) = (stream(), 4_200_003);
    let values: Vec<_> = (0..count).map(|index| c64::new(f64::from(index % 1009), f64::from(index % 13))).collect();
    let (blas, layout) = (Blas::new(&stream), Layout::new(values.len(), 1));
    let x = Matrix::from_slice(&stream, values.len(), 1, &values).unwrap();
    let z = Buffer::<f32>::zeros(&stream, 2 + 2 * values.len()).unwrap();
    // SAFETY: the layout lies within the buffer, and one stream does all the work on it.
    let output = || unsafe { ViewMut::from_raw(z.as_ptr().add(1).cast_mut().cast(), DataType::C32, layout) };
    let expect = |result: fn(&c64) -> c64| {
        let parts = values.iter().map(result).flat_map(|value| [value.re as f32, value.im as f32]);
        assert!(z.to_vec(&stream).unwrap().into_iter().eq([0.0].into_iter().chain(parts).chain([0.0])));
    };
    blas.copy(x.view().adjoint().transpose(), output()).unwrap();
    expect(c64::conj);
    blas.hadamard(x.view(), x.view(), output()).unwrap();
    expect(|value| value * value);
}
