//! Cholesky, LU and QR, held to their residuals.

use devblas::ErrorKind::{NotFinite, NotPositiveDefinite, Singular};
use devblas::Triangle::{Lower, Upper};
use devblas::{Blas, DataType, Device, Diagonal, Op, c64};

use crate::support::assert_error;
use crate::support::dense::{Dense, NAN};
use crate::support::trial::{Trial, trials};

/// Well conditioned, and positive definite.
pub fn overlap(trial: &mut Trial, order: usize) -> Dense {
    let noise = trial.dense(order, order).mirrored(Lower, Op::C);
    noise.times(0.25 / (order as f64).sqrt()) + Dense::identity(order)
}

/// Mostly small, but past each library's first block size at times.
pub fn order(trial: &mut Trial) -> usize {
    let small = trial.size();
    trial.pick(&[small, small, small, small, small, 150])
}

/// 1, or far from it in the trial's type.
pub fn scale(trial: &mut Trial) -> f64 {
    let far = if trial.data_type.alignment() == 8 { 1e60 } else { 1e9 };
    trial.pick(&[1.0, 1.0, far, 1.0 / far])
}

#[test]
fn cholesky_reads_and_writes_one_triangle() {
    trials(48, |trial| {
        let (n, triangle, scale, columns) = (order(trial), trial.triangle(), scale(trial), trial.size());
        let other = trial.pick(&[NAN, c64::from(777.0)]);
        let a = trial.made(|trial| overlap(trial, n).times(scale).over(triangle, &Dense::from_fn(n, n, |_, _| other)));
        let b = trial.block(n, columns);
        trial.blas.potrf(triangle, a.view_mut()).unwrap();
        trial.blas.potrs(triangle, a.view(), b.view_mut()).unwrap();
        for (member, (found, x)) in a.read().iter().zip(b.read()).enumerate() {
            found.assert_near(&found.over(triangle, a.stored(member)), 0.0);
            let lower = found.triangular(triangle, Diagonal::NonUnit).op(if triangle == Lower { Op::N } else { Op::C });
            let full = a.at(member).mirrored(triangle, Op::C);
            (&lower * &lower.op(Op::C)).assert_near(&full, scale * trial.tolerance(n));
            (&full * &x).assert_near(&b.at(member), trial.tolerance(n));
        }
    });
}

#[test]
fn cholesky_ignores_the_imaginary_part_of_the_diagonal() {
    for (triangle, imaginary) in
        [(Lower, 1.0), (Upper, 1.0), (Lower, f64::NAN), (Upper, f64::NAN), (Lower, f64::INFINITY)]
    {
        trials(8, |trial| {
            let spoiled = |i, j, value: c64| if i == j { c64::new(value.re, imaginary) } else { value };
            let a = trial.made(|_| Dense::from_rows(&[[4.0, 2.0], [2.0, 5.0]]).map(spoiled));
            trial.blas.potrf(triangle, a.view_mut()).unwrap();
            a.expect(trial.tolerance(0), |_| Dense::from_rows(&[[2.0, 1.0], [1.0, 2.0]]).over(triangle, a.stored(0)));
        });
    }
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn the_other_triangle_may_be_unreadable_on_the_cpu() {
    use devblas::{Layout, ViewMut};

    use crate::support::trial::cpu_trials;
    use crate::support::{decode, encode};

    const PAGE: usize = 4096;
    unsafe extern "C" {
        fn mprotect(address: *mut u8, length: usize, protection: i32) -> i32;
    }
    for (n, triangle) in [2, 61, 250].into_iter().flat_map(|n| [(n, Lower), (n, Upper)]) {
        cpu_trials(4, |trial| {
            // A column's part of the triangle has its own page, with the diagonal at the edge of a forbidden one.
            let (data_type, size, matrix) = (trial.data_type, trial.data_type.size(), overlap(trial, n));
            let (layout, mut bytes) =
                (Layout::new(n, n).with_leading_dimension(2 * PAGE / size - 1), vec![0u8; (2 * n + 2) * PAGE]);
            let first_page = bytes.as_ptr().align_offset(PAGE);
            let start = first_page + if triangle == Lower { PAGE } else { 2 * PAGE - size };
            let place = |i: usize, j: usize| start + (i + j * layout.leading_dimension) * size;
            for j in 0..n {
                bytes[place(0, j)..place(n, j)].copy_from_slice(&encode(data_type, &matrix.values[j * n..][..n]));
            }
            let base = bytes.as_mut_ptr();
            let protect = |protection| {
                // SAFETY: the pages lie within the vector, and are given back before it is used again.
                (0..=n).all(|j| unsafe { mprotect(base.add(first_page + 2 * j * PAGE), PAGE, protection) } == 0)
            };
            // SAFETY: the layout lies within the vector, which outlives the work.
            let a = || unsafe { ViewMut::from_raw(base.add(start).cast(), data_type, layout) };
            assert!(protect(0));
            let outcomes = [
                trial.blas.potrf(triangle, a()),
                trial.blas.trtri(triangle, Diagonal::NonUnit, a()),
                trial.blas.stream().synchronize(),
            ];
            assert!(protect(3));
            outcomes.into_iter().for_each(Result::unwrap);
            let found = Dense::from_fn(n, n, |i, j| decode(data_type, &bytes[place(i, j)..][..size])[0]);
            let inverse =
                found.triangular(triangle, Diagonal::NonUnit).op(if triangle == Lower { Op::N } else { Op::C });
            (&(&inverse * &matrix) * &inverse.op(Op::C)).assert_near(&Dense::identity(n), trial.tolerance(n));
        });
    }
}

#[test]
fn cholesky_names_the_member_and_the_minor() {
    trials(16, |trial| {
        let (triangle, (n, minor)) = (trial.triangle(), trial.pick(&[(2, 2), (9, 1), (40, 23), (200, 171)]));
        let bad = Dense::diagonal(n, |i| if i + 1 < minor { 1.0 } else { -1.0 });
        let a = trial.upload(&[Dense::identity(n), bad.clone(), bad.clone()]);
        let message = format!("A is not positive definite: its leading minor {minor} is");
        assert_error(trial.blas.potrf(triangle, a.view_mut()), NotPositiveDefinite, &format!("member 1 of {message}"));
        let a = trial.upload(&[bad]);
        assert_error(trial.blas.potrf(triangle, a.view_mut()), NotPositiveDefinite, &format!("potrf: {message}"));

        let a = trial.upload(&[Dense::identity(2), Dense::from_rows(&[[1.0, 1.0], [1.0, 1.0]])]);
        let message = "member 1 of A is not positive definite: its leading minor 2";
        assert_error(trial.blas.potrf(triangle, a.view_mut()), NotPositiveDefinite, message);
    });
}

pub fn invert_triangle(trial: &mut Trial, n: usize) {
    let (_, triangle, diagonal) = trial.shape();
    let spoiled = |i, j, value: c64| if i == j && diagonal == Diagonal::Unit { c64::ZERO } else { value };
    let a = trial.made(|trial| overlap(trial, n).map(spoiled).only(triangle));
    trial.blas.trtri(triangle, diagonal, a.view_mut()).unwrap();
    for (member, found) in a.read().iter().enumerate() {
        found.assert_near(&found.map(spoiled).only(triangle), 0.0);
        let product = &found.triangular(triangle, diagonal) * &a.at(member).triangular(triangle, diagonal);
        product.assert_near(&Dense::identity(n), trial.tolerance(n));
    }
}

#[test]
fn triangles_invert_in_place() {
    trials(48, |trial| {
        let n = order(trial);
        invert_triangle(trial, n);
    });
}

fn lu(trial: &mut Trial, n: usize) {
    let (scale, columns) = (scale(trial), trial.size());
    let (a, b, blas) =
        (trial.made(|trial| trial.dense(n, n).times(scale)), trial.block(n, columns), trial.blas.clone());
    let [second_a, inverse] = [(); 2].map(|()| trial.upload(&a.read()));
    let (second_b, mut pivots) = (trial.upload(&b.read()), vec![0; n * trial.batch]);
    blas.getrf(a.view_mut(), &mut pivots).unwrap();
    blas.getrs(a.view(), &pivots, b.view_mut()).unwrap();
    blas.gesv(second_a.view_mut(), second_b.view_mut()).unwrap();
    blas.inverse(inverse.view_mut()).unwrap();
    for (member, factors) in a.read().iter().enumerate() {
        let (full, mut rows) = (a.at(member), Vec::from_iter(0..n));
        (0..n).for_each(|row| rows.swap(row, pivots[member * n + row] as usize - 1));
        let product = &factors.triangular(Lower, Diagonal::Unit) * &factors.triangular(Upper, Diagonal::NonUnit);
        product.assert_near(&full.map(|i, j, _| full[(rows[i], j)]), scale * trial.tolerance(n));
        for (x, right) in [(&b, b.at(member)), (&second_b, b.at(member)), (&inverse, Dense::identity(n))] {
            let x = &x.read()[member];
            (&full * x).assert_near(&right, (1.0 + scale * x.largest()) * trial.tolerance(2 * n));
        }
    }
}

#[test]
fn lu_solves_and_inverts() {
    trials(48, |trial| {
        let n = order(trial);
        lu(trial, n);
    });
}

#[test]
fn lu_shares_one_matrix_among_threads() {
    let stream = Device::builder().name("cpu").threads(3).open().unwrap().default_stream();
    lu(&mut Trial::new(&Blas::new(&stream), DataType::F64, 0), 300);
}

#[test]
fn singular_matrices_name_the_pivot() {
    trials(8, |trial| {
        let (n, blas) = (trial.pick(&[3, 90]), trial.blas.clone());
        let members = [Dense::identity(n), Dense::diagonal(n, |i| f64::from(i != 1))];
        let (a, b) = (trial.upload(&members), trial.upload(&members));
        let message = "member 1 of A is singular: pivot 2 is zero";
        assert_error(blas.trtri(Upper, Diagonal::NonUnit, a.view_mut()), Singular, message);
        assert_error(blas.inverse(a.view_mut()), Singular, message);
        a.expect_unchanged();
        assert_error(blas.gesv(a.view_mut(), b.view_mut()), Singular, message);
        b.expect_unchanged();
        assert_error(blas.getrf(b.view_mut(), &mut vec![0; 2 * n]), Singular, message);
    });
}

#[test]
fn qr_is_orthonormal_at_any_rank_and_scale() {
    trials(48, |trial| {
        let (n, scale, extra) = (order(trial), scale(trial), trial.pick(&[0, 1, 40]));
        let (m, rank) = (n + extra, trial.pick(&[n, n, n / 2, 0]));
        let a = trial.made(|trial| {
            let columns = trial.dense(m, n).times(scale);
            columns.map(|i, j, _| if rank == 0 { c64::ZERO } else { columns[(i, j % rank)] })
        });
        let r = trial.output(n, n, c64::ZERO);
        trial.blas.qr(a.view_mut(), r.view_mut()).unwrap();
        for (member, (q, r)) in a.read().iter().zip(r.read()).enumerate() {
            r.assert_near(&r.triangular(Upper, Diagonal::NonUnit), 0.0);
            (&q.op(Op::C) * q).assert_near(&Dense::identity(n), trial.tolerance(m));
            (q * &r).assert_near(&a.at(member), scale * trial.tolerance(m));
        }
    });
}

#[test]
fn qr_keeps_what_is_left_of_a_long_column() {
    trials(4, |trial| {
        trial.batch = 1;
        let noise = trial.dense(50_000, 2);
        let (a, r) = (trial.upload(&[noise.map(|i, _, value| noise[(i, 0)] + 0.01 * value)]), trial.block(2, 2));
        trial.blas.qr(a.view_mut(), r.view_mut()).unwrap();
        (&a.read()[0] * &r.read()[0]).assert_near(&a.at(0), trial.tolerance(2000));
    });
}

#[test]
fn one_matrix_with_a_nan_or_an_infinity_anywhere_is_not_factored() {
    trials(96, |trial| {
        let (n, parts) = (trial.pick(&[1, 5, 130]), trial.pick(&[f64::NAN, f64::INFINITY, f64::NEG_INFINITY]));
        let row = trial.pick(&[0, n / 2, n - 1]);
        let place = (row, trial.pick(&[0, row / 2, row]));
        let is_imaginary = trial.data_type.is_complex() && place.0 != place.1 && trial.pick(&[false, true]);
        let bad = if is_imaginary { c64::new(0.0, parts) } else { parts.into() };
        let a = trial.upload(&[Dense::identity(n).map(|i, j, value| if (i, j) == place { bad } else { value })]);
        assert_error(trial.blas.potrf(Lower, a.view_mut()), NotFinite, "A is not finite");
        a.expect_unchanged();
    });
}

#[test]
fn every_solver_refuses_nan_and_infinity_untouched() {
    trials(8, |trial| {
        let (n, bad, blas) = (trial.pick(&[3, 300]), trial.pick(&[NAN, f64::NEG_INFINITY.into()]), trial.blas.clone());
        let spoiled = Dense::identity(n).map(|i, j, value| if (i, j) == (n - 1, 1) { bad } else { value });
        let (a, good) = (trial.upload(&[Dense::identity(n), spoiled]), trial.upload(&vec![Dense::identity(n); 2]));
        trial.batch = 2;
        let w = trial.block_of(trial.data_type.real(), n, 1);
        let outcomes = [
            ("A", blas.potrf(Lower, a.view_mut())),
            ("A", blas.trtri(Lower, Diagonal::Unit, a.view_mut())),
            ("A", blas.getrf(a.view_mut(), &mut vec![0; 2 * n])),
            ("A", blas.inverse(a.view_mut())),
            ("A", blas.qr(a.view_mut(), good.view_mut())),
            ("B", blas.gesv(good.view_mut(), a.view_mut())),
            ("A", blas.heevd(Lower, a.view_mut(), w.view_mut())),
            ("A", blas.hegvd(Lower, a.view_mut(), good.view_mut(), w.view_mut())),
            ("B", blas.hegvd(Lower, good.view_mut(), a.view_mut(), w.view_mut())),
        ];
        for (name, outcome) in outcomes {
            assert_error(outcome, NotFinite, &format!("member 1 of {name} is not finite"));
        }
        [a, good, w].iter().for_each(|block| block.expect_unchanged());
    });
}
