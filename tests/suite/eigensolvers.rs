//! Hermitian eigenproblems, held to their residuals, to known spectra and to PySCF.

use std::f64::consts::PI;

use devblas::DataType::{C64, F64};
use devblas::ErrorKind::{NotFinite, NotPositiveDefinite};
use devblas::Triangle::Lower;
use devblas::{Blas, Matrix, Op, c64};
use npyz::{Deserialize, NpyFile};

use crate::factorisations::{order, overlap, scale};
use crate::support::dense::Dense;
use crate::support::trial::{Block, Trial, cpu_trials, trials};
use crate::support::{assert_error, stream};

/// A Hermitian matrix with this spectrum, in a basis of two random reflections.
fn with_spectrum(trial: &mut Trial, spectrum: &[f64]) -> Dense {
    (0..2).fold(Dense::diagonal(spectrum.len(), |i| spectrum[i]), |a, _| {
        let v = trial.dense(spectrum.len(), 1);
        let twice_projector = |a: &Dense| (&v * &(&v.op(Op::C) * a)).times(2.0 / (&v.op(Op::C) * &v)[(0, 0)]);
        let half = (a.clone() - twice_projector(&a)).op(Op::C);
        half.clone() - twice_projector(&half)
    })
}

fn values_like(trial: &mut Trial, count: usize) -> Block {
    trial.block_of(trial.data_type.real(), count, 1)
}

/// Checks that the values ascend, that A X = B X Λ and that Xᴴ B X = I.
#[track_caller]
fn check_pairs(a: &Dense, b: &Dense, vectors: &Dense, values: &Dense, scale: f64, tolerance: f64) {
    assert!(values.values.is_sorted_by(|low, high| low.re <= high.re));
    let x = Dense::from_fn(a.rows, values.rows, |i, j| vectors[(i, j)]);
    let bx = b * &x;
    (a * &x).assert_near(&bx.map(|_, j, value| value * values[(j, 0)]), scale * tolerance);
    (&x.op(Op::C) * &bx).assert_near(&Dense::identity(values.rows), tolerance);
}

/// Solves a matrix of order n with one of five hard spectra.
pub fn known_spectrum(trial: &mut Trial, n: usize) {
    let (triangle, scale, kind) = (trial.triangle(), scale(trial), trial.pick(&[0, 1, 2, 3, 4]));
    let eigenvalue = |index: usize| {
        let x = index as f64 / n as f64;
        scale
            * [2.0 * x - 1.0, (3.0 * x).floor() / 3.0 + 1e-11 * x, (x - 0.7).max(0.0), 1e-18f64.powf(1.0 - x), 0.0]
                [kind]
    };
    let (spectrum, wanted) = (Vec::from_iter((0..n).map(eigenvalue)), trial.pick(&[n, n, n / 3, n.min(1)]));
    let a = trial.made(|trial| with_spectrum(trial, &spectrum).only(triangle));
    let (w, alone, tolerance) = (values_like(trial, wanted), values_like(trial, wanted), trial.tolerance(n + 8));
    trial.blas.heevd_values(triangle, a.view(), alone.view_mut()).unwrap();
    a.expect_unchanged();
    trial.blas.heevd(triangle, a.view_mut(), w.view_mut()).unwrap();
    for values in [&w, &alone] {
        values.expect(scale * tolerance, |_| Dense::from_fn(wanted, 1, |i, _| spectrum[i]));
    }
    for (member, (vectors, values)) in a.read().iter().zip(w.read()).enumerate() {
        check_pairs(&a.at(member).mirrored(triangle, Op::C), &Dense::identity(n), vectors, &values, scale, tolerance);
    }
}

#[test]
fn clustered_deficient_graded_and_badly_scaled_spectra() {
    trials(64, |trial| {
        let n = order(trial);
        known_spectrum(trial, n);
    });
}

#[test]
fn tridiagonal_matrices_with_close_pairs_weak_links_and_grading() {
    for kind in 0..5 {
        trials(4, |trial| {
            let n = 126;
            // Wilkinson's matrices, glued and whole; Clement's; a graded one; and a perturbed identity.
            let bands = |i: usize| {
                let x = i as f64;
                [
                    (((x % 21.0) - 10.0).abs() / 10.0, if i % 21 == 20 { 1e-7 } else { 0.1 }),
                    ((x - 62.0).abs() / 62.0, 1.0 / 62.0),
                    (0.0, ((x + 1.0) * (125.0 - x)).sqrt() / 125.0),
                    (0.5f64.powf(x), 0.5f64.powf(x + 1.0)),
                    (1.0, 0.75f64.powf(x + 20.0)),
                ][kind]
            };
            let element = |i: usize, j| [bands(j).0, bands(j.min(i)).1, 0.0][i.abs_diff(j).min(2)];
            let matrix = Dense::from_fn(n, n, element);
            let (a, w) = (trial.made(|_| matrix.clone()), values_like(trial, n));
            trial.blas.heevd(Lower, a.view_mut(), w.view_mut()).unwrap();
            for (vectors, values) in a.read().iter().zip(w.read()) {
                check_pairs(&matrix, &Dense::identity(n), vectors, &values, 1.0, trial.tolerance(n));
            }
        });
    }
}

#[test]
fn matrices_graded_past_underflow_on_the_cpu() {
    for (n, kind) in [3, 7, 20, 40, 96, 128].into_iter().flat_map(|n| (0..8).map(move |kind| (n, kind))) {
        cpu_trials(4, |trial| {
            println!("order {n}, kind {kind}");
            trial.batch = 1;
            let (subnormal, noise) = (trial.subnormal(), trial.dense(n, n).mirrored(Lower, Op::C));
            // Square roots of sizes that fall to zero, downward or upward, or to a subnormal at once.
            let root = |i: usize| subnormal.powf(0.75 * [i, n - 1 - i][kind % 2] as f64 / n as f64);
            let matrix = noise.map(|i, j, value| match kind / 2 {
                0 => f64::from(i == j) * root(i) * root(j) * c64::ONE,
                1 => f64::from(i.abs_diff(j) < 2) * root(i) * root(j) * value,
                2 => root(i) * root(j) * value,
                _ if i + j == 0 => c64::ONE,
                _ => subnormal * [f64::from(i == j).into(), value][kind % 2],
            });
            let (identity, tolerance) = (Dense::identity(n), trial.tolerance(n + 8));
            let [a, second_a, b] = [&matrix, &matrix, &identity].map(|given| trial.made(|_| given.clone()));
            let [w, second_w, alone] = [(); 3].map(|()| values_like(trial, n));
            trial.blas.heevd_values(Lower, a.view(), alone.view_mut()).unwrap();
            trial.blas.heevd(Lower, a.view_mut(), w.view_mut()).unwrap();
            trial.blas.hegvd(Lower, second_a.view_mut(), b.view_mut(), second_w.view_mut()).unwrap();
            for (a, w) in [(a, w), (second_a, second_w)] {
                check_pairs(&matrix, &identity, &a.read()[0], &w.read()[0], matrix.largest(), tolerance);
                alone.expect(matrix.largest() * tolerance, |_| w.read().remove(0));
            }
        });
    }
}

#[test]
fn the_overlap_is_factored_when_no_pair_is_wanted_or_they_overflow() {
    trials(8, |trial| {
        let (huge, root, triangle) = (trial.huge(), 0.5f64.powi(20), trial.triangle());
        for wanted in [0, 1] {
            let [a, b] = [huge, root * root].map(|value| trial.made(|_| Dense::from_rows(&[[value]])));
            let w = values_like(trial, wanted);
            let outcome = trial.blas.hegvd(triangle, a.view_mut(), b.view_mut(), w.view_mut());
            match wanted {
                0 => outcome.unwrap(),
                _ => assert_error(outcome, NotFinite, "A relative to B is not finite: it overflows"),
            }
            b.expect(root * trial.tolerance(0), |_| Dense::from_rows(&[[root]]));
            [a, w].iter().for_each(Block::expect_unchanged);
        }
    });
}

#[test]
fn generalised_problems() {
    trials(40, |trial| {
        let (n, triangle, scale) = (order(trial), trial.triangle(), scale(trial));
        let (wanted, tolerance) = (trial.pick(&[n, n, n / 3]), trial.tolerance(n + 8));
        let a = trial.made(|trial| (overlap(trial, n) - Dense::identity(n)).times(scale).only(triangle));
        let b = trial.made(|trial| overlap(trial, n).only(triangle));
        let (second_b, w, alone) = (trial.upload(&b.read()), values_like(trial, wanted), values_like(trial, wanted));
        trial.blas.hegvd_values(triangle, a.view(), second_b.view_mut(), alone.view_mut()).unwrap();
        trial.blas.hegvd(triangle, a.view_mut(), b.view_mut(), w.view_mut()).unwrap();
        for (member, (vectors, values)) in a.read().iter().zip(w.read()).enumerate() {
            let [a, b] = [&a, &b].map(|block| block.at(member).mirrored(triangle, Op::C));
            check_pairs(&a, &b, vectors, &values, scale, tolerance);
            alone.read()[member].assert_near(&values, scale * tolerance);
        }
    });
}

#[test]
fn a_small_norm_gives_the_right_eigenvalues() {
    trials(4, |trial| {
        let (n, scale) = (256, 0.5f64.powi(if trial.data_type.real() == F64 { 60 } else { 24 }));
        trial.batch = 1;
        let a = trial.upload(&[Dense::from_fn(n, n, |i, j| scale * [2.0, -1.0, 0.0][i.abs_diff(j).min(2)])]);
        let w = values_like(trial, n);
        trial.blas.heevd(Lower, a.view_mut(), w.view_mut()).unwrap();
        let exact = Dense::from_fn(n, 1, |i, _| scale * (2.0 - 2.0 * ((i + 1) as f64 * PI / 257.0).cos()));
        w.expect(scale * trial.tolerance(n), |_| exact.clone());
    });
}

#[test]
fn vectors_follow_their_values_when_sorted() {
    for n in [33, 129] {
        trials(4, |trial| {
            let (a, w) = (trial.made(|_| Dense::diagonal(n, |i| (n - i) as f64)), values_like(trial, n));
            trial.blas.heevd(Lower, a.view_mut(), w.view_mut()).unwrap();
            check_pairs(&a.at(0), &Dense::identity(n), &a.read()[0], &w.read()[0], n as f64, trial.tolerance(8));
        });
    }
}

#[test]
fn two_million_small_problems() {
    let (stream, count) = (stream(), 2_000_000);
    let mut a = Matrix::from_slice_batched(&stream, 2, 2, count, &[2f32, 1.0, 1.0, 2.0].repeat(count)).unwrap();
    let mut w = Matrix::<f32>::zeros_batched(&stream, 2, 1, count).unwrap();
    Blas::new(&stream).heevd(Lower, a.view_mut(), w.view_mut()).unwrap();
    let values = w.to_vec(&stream).unwrap();
    assert!(values.chunks(2).all(|pair| (pair[0] - 1.0).abs() + (pair[1] - 3.0).abs() < 1e-5));
}

#[test]
fn an_indefinite_overlap_names_its_minor() {
    trials(4, |trial| {
        trial.batch = 1;
        let (a, b) =
            (trial.upload(&[Dense::identity(2)]), trial.upload(&[Dense::from_rows(&[[1.0, 2.0], [2.0, 1.0]])]));
        let w = values_like(trial, 2);
        let outcome = trial.blas.hegvd(Lower, a.view_mut(), b.view_mut(), w.view_mut());
        assert_error(outcome, NotPositiveDefinite, "hegvd: B is not positive definite: its leading minor 2");
        a.expect_unchanged();
    });
}

/// The matrices in a NumPy file in C order.
fn read<T: Deserialize + Copy + Into<c64>>(bytes: &[u8], rows: usize, cols: usize) -> Vec<Dense> {
    let values = NpyFile::new(bytes).unwrap().into_vec::<T>().unwrap();
    values.chunks(rows * cols).map(|member| Dense::from_fn(rows, cols, |i, j| member[i * cols + j])).collect()
}

#[test]
fn kohn_sham_eigenvalues_match_pyscf() {
    macro_rules! system {
        ($name:literal, $T:ty, $order:literal) => {
            [
                read::<$T>(include_bytes!(concat!("../../examples/data/", $name, "/fock.npy")), $order, $order),
                read::<$T>(include_bytes!(concat!("../../examples/data/", $name, "/overlap.npy")), $order, $order),
                read::<f64>(include_bytes!(concat!("../../examples/data/", $name, "/eigenvalues.npy")), $order, 1),
            ]
        };
    }
    let blas = Blas::new(&stream());
    for (data_type, [fock, overlap, expected]) in
        [(F64, system!("benzene", f64, 114)), (C64, system!("silicon", c64, 26))]
    {
        let trial = &mut Trial { batch: fock.len(), ..Trial::new(&blas, data_type, 0) };
        let (a, b, w) = (trial.upload(&fock), trial.upload(&overlap), values_like(trial, fock[0].rows));
        blas.hegvd(Lower, a.view_mut(), b.view_mut(), w.view_mut()).unwrap();
        w.expect(1e-9, |member| expected[member].clone());
    }
}
