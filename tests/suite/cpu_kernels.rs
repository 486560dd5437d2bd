//! The CPU's own kernels, on each instruction set that this machine has.

use devblas::ErrorKind::InvalidArgument;
use devblas::{Blas, Buffer, Device, Element, Layout, Matrix, Op, Stream, Triangle, View, c32, c64};
use rand::prelude::*;

use crate::eigensolvers::known_spectrum;
use crate::factorisations::invert_triangle;
use crate::structured::triangular;
use crate::support::product::{Case, Form, Gaps, OPS, PRECISIONS, Precision};
use crate::support::trial::{Trial, trials};
use crate::support::{assert_error, in_environment, unit_roundoff};

/// The four full types, and bf16 as storage and as a compute type, which may have kernels of its own.
const SUMMED: [Precision; 6] =
    [PRECISIONS[0], PRECISIONS[1], PRECISIONS[2], PRECISIONS[3], PRECISIONS[13], PRECISIONS[5]];

fn cpu(threads: usize) -> Stream {
    Device::builder().name("cpu").threads(threads).open().unwrap().default_stream()
}

/// Runs `body` in a process for each instruction set, where the device is three CPU threads.
fn on_each_instruction_set(body: impl Fn()) {
    let sets = [
        ("portable", true),
        #[cfg(target_arch = "x86_64")]
        ("avx2", is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")),
        #[cfg(target_arch = "x86_64")]
        ("avx512", is_x86_feature_detected!("avx512f")),
        #[cfg(target_arch = "x86_64")]
        ("avx512-bf16", is_x86_feature_detected!("avx512bf16")),
    ];
    for (name, is_available) in sets {
        if is_available
            && in_environment(&[
                ("DEVBLAS_SIMD", Some(name)),
                ("DEVBLAS_DEVICE", Some("cpu")),
                ("DEVBLAS_NUM_THREADS", Some("3")),
            ])
        {
            body();
        }
    }
}

#[test]
fn tiles_of_every_height_and_width() {
    on_each_instruction_set(|| {
        let stream = cpu(1);
        for precision in SUMMED {
            for (m, n) in (1..=98).flat_map(|m| (1..=9).map(move |n| (m, n))) {
                let ops = [OPS[(m + n) % 3], OPS[(m / 3 + n) % 3]];
                Case::uniform(precision, Form::Strided, ops, [m, n, 1 + (m + n) % 7], 1).check(&stream);
            }
        }
    });
}

/// Few rows with a long sum run as pairs, or with few columns as dot products.
#[test]
fn pairs_and_dots_of_every_height_and_width() {
    on_each_instruction_set(|| {
        let stream = cpu(1);
        let random = &mut StdRng::seed_from_u64(5);
        for (precision, m) in SUMMED[..4].iter().flat_map(|&precision| (1..=42).map(move |m| (precision, m))) {
            for n in (1..=8).chain([29 + m % 8, 70]) {
                let ops = [
                    OPS[if n > 8 { m % 2 * (n % 3) } else { random.random_range(0..3) }],
                    *[Op::N, Op::N, Op::C].choose(random).unwrap(),
                ];
                let case = Case::uniform(precision, Form::Strided, ops, [m, n, random.random_range(20..100)], 1);
                let (alpha, beta) = *[(case.alpha, case.beta), (c64::ONE, c64::ZERO)].choose(random).unwrap();
                Case { alpha, beta, ..case }.check(&stream);
            }
        }
    });
}

#[test]
fn tiny_members_are_packed_in_groups() {
    on_each_instruction_set(|| {
        let stream = cpu(1);
        let random = &mut StdRng::seed_from_u64(6);
        for trial in 0..400 {
            let mut sizes = [10, 20, 110].map(|most| random.random_range(1..most));
            sizes.shuffle(random);
            let ops = [(); 2].map(|()| *OPS.choose(random).unwrap());
            let gaps = Gaps { shared: [(); 2].map(|()| random.random_bool(0.2)), ..Gaps::default() };
            let case =
                Case::new(SUMMED[trial % 4], Form::Strided, &vec![(ops, sizes); random.random_range(2..20)], gaps);
            let (alpha, beta) = *[(case.alpha, case.beta), (c64::ONE, c64::ZERO)].choose(random).unwrap();
            Case { alpha, beta, ..case }.check(&stream);
        }
    });
}

#[test]
fn outer_products() {
    on_each_instruction_set(|| {
        let stream = cpu(1);
        for trial in 0..108 {
            let ops = [OPS[trial / 4 % 3], OPS[trial / 12 % 3]];
            let case = Case::uniform(SUMMED[trial % 4], Form::Strided, ops, [256 + trial % 19, 3, 1], 2);
            Case { beta: [case.beta, c64::ZERO, c64::ONE][trial / 36], ..case }.check(&stream);
        }
    });
}

fn transposed_sum(trial: &mut Trial) {
    let (m, n, alpha, beta) = (trial.pick(&[1, 67, 130]), trial.size(), trial.scalar(), trial.scalar());
    let (op, beta) = (trial.pick(&[Op::T, Op::C]), trial.pick(&[beta, c64::ZERO]));
    let (a, c) = (trial.block(n, m).with_ops([op, Op::N]), trial.output(m, n, beta));
    trial.blas.geam(alpha, a.view(), beta, c.view_mut()).unwrap();
    c.expect(trial.tolerance(0), |member| a.at(member).times(alpha) + c.at(member).times(beta));
}

#[test]
fn transposes_of_several_tiles() {
    on_each_instruction_set(|| trials(40, transposed_sum));
}

#[test]
fn triangles_invert_by_halves() {
    on_each_instruction_set(|| {
        trials(16, |trial| {
            let order = trial.pick(&[33, 65, 100]);
            invert_triangle(trial, order);
        });
    });
}

#[test]
fn products_of_several_blocks() {
    on_each_instruction_set(|| {
        let stream = cpu(1);
        let random = &mut StdRng::seed_from_u64(1);
        let shapes =
            [[2300, 30, 110], [20, 2300, 110], [10, 11, 21_000], [270, 130, 600], [2100, 3, 120], [3, 2100, 120]];
        for (precision, sizes) in SUMMED.into_iter().flat_map(|precision| shapes.map(|sizes| (precision, sizes))) {
            let ops = [(); 2].map(|()| *OPS.choose(random).unwrap());
            let gaps = Gaps { after_column: [(); 3].map(|()| random.random_range(0..3)), ..Gaps::default() };
            // A batch of these is too large for the cache, and is fetched ahead.
            let count = if sizes.contains(&2100) { 1 + 8 * random.random_range(0..2) } else { 1 };
            Case::new(precision, Form::Strided, &vec![(ops, sizes); count], gaps).check(&stream);
        }
    });
}

#[test]
fn triangles_of_random_orders() {
    on_each_instruction_set(|| {
        let stream = cpu(1);
        let random = &mut StdRng::seed_from_u64(2);
        for trial in 0..80 {
            let (n, k) = (random.random_range(1..100), random.random_range(0..30));
            let ops = [(); 2].map(|()| *OPS.choose(random).unwrap());
            let case = Case::uniform(SUMMED[trial % 4], Form::Strided, ops, [n, n, k], 1);
            let triangle = [Triangle::Lower, Triangle::Upper].choose(random).copied();
            Case { triangle, beta: *[case.beta, c64::ZERO].choose(random).unwrap(), ..case }.check(&stream);
        }
    });
}

#[test]
fn threads_share_long_sums_and_triangles_with_repeatable_bits() {
    for stream in [cpu(2), cpu(5)] {
        for (precision, triangle, sizes) in [
            (SUMMED[1], None, [20, 9, 20_000]),
            (SUMMED[0], Some(Triangle::Upper), [40, 40, 9000]),
            (SUMMED[1], Some(Triangle::Lower), [300, 300, 40]),
            (SUMMED[2], None, [3, 40_000, 90]),
        ] {
            let case = Case { triangle, ..Case::uniform(precision, Form::Strided, [Op::C, Op::N], sizes, 1) };
            case.check(&stream);
            assert!(case.run(&stream) == case.run(&stream), "{case}");
        }
    }
}

/// XᴴX is computed as one triangle, so it is held to the product of X with a copy of itself.
fn check_gram<T: Element>(stream: &Stream, [rows, cols]: [usize; 2], ops: [Op; 2]) {
    let random = &mut StdRng::seed_from_u64(3);
    let mut value = || T::from_c64(c64::new(random.random_range(-1.0..1.0), random.random_range(-1.0..1.0)));
    let values: Vec<_> = (0..rows * cols).map(|_| value()).collect();
    let [x, copy] = [(); 2].map(|()| Matrix::from_slice(stream, rows, cols, &values).unwrap());
    let (n, k) = if ops[0] == Op::N { (rows, cols) } else { (cols, rows) };
    let [gram, product] = [&x, &copy].map(|other| {
        let mut c = Matrix::from_slice(stream, n, n, &vec![T::from_c64(f64::NAN.into()); n * n]).unwrap();
        Blas::new(stream).gemm(-0.5, x.view().op(ops[0]), other.view().op(ops[1]), 0.0, c.view_mut()).unwrap();
        c.to_vec(stream).unwrap()
    });
    // Each of k terms is at most 2, and both sums are rounded.
    let allowed = 4.0 * (k * k) as f64 * unit_roundoff(T::DATA_TYPE);
    for (found, expected) in gram.iter().zip(product) {
        assert!((found.to_c64() - expected.to_c64()).norm() <= allowed, "{rows}x{cols} of {}", T::DATA_TYPE);
    }
}

#[test]
fn a_matrix_times_its_own_adjoint() {
    on_each_instruction_set(|| {
        for stream in [cpu(1), cpu(3)] {
            for check in [check_gram::<f64>, check_gram::<f32>, check_gram::<c64>, check_gram::<c32>] {
                check(&stream, [1100, 32], [Op::C, Op::N]);
                check(&stream, [700, 131], [Op::C, Op::N]);
                check(&stream, [45, 1300], [Op::N, Op::C]);
                check(&stream, [300, 21], [Op::T, Op::N]);
            }
        }
    });
}

#[test]
fn triangular_solves_of_several_strips_and_panels() {
    on_each_instruction_set(|| {
        trials(48, |trial| {
            let (order, sides) = (trial.pick(&[1, 2, 7, 40]), trial.pick(&[33, 64, 131]));
            triangular(trial, order, sides);
        });
        trials(4, |trial| triangular(trial, 130, 700));
        trials(32, |trial| triangular(trial, 150, 5));
    });
}

#[test]
fn eigenproblems_of_several_panels_and_blocks() {
    on_each_instruction_set(|| {
        trials(12, |trial| {
            let order = trial.pick(&[96, 97, 100, 113, 130]);
            known_spectrum(trial, order);
        });
    });
}

#[test]
fn threads_share_one_eigenproblem() {
    // A full matrix with the eigenvalues n + j: a diagonal one, reflected in a plane of no special direction.
    let (n, stream) = (450, cpu(3));
    let v: Vec<_> = (0..n).map(|i| c64::from_polar((2.0 / n as f64).sqrt(), (i * i) as f64)).collect();
    let (diagonal, mean) = (|i: usize| (n + i) as f64, (3 * n - 1) as f64);
    let a = faer::Mat::from_fn(n, n, |i, j| {
        v[i] * v[j].conj() * (mean - diagonal(i) - diagonal(j)) + if i == j { diagonal(i) } else { 0.0 }
    });
    let (mut x, mut w) = (a.clone(), Matrix::<f64>::zeros(&stream, n, 1).unwrap());
    Blas::new(&stream).heevd(Triangle::Lower, x.as_mut().try_into().unwrap(), w.view_mut()).unwrap();
    for (j, value) in w.to_vec(&stream).unwrap().into_iter().enumerate() {
        // Eigenvector j is column j of the reflection, up to a phase.
        let overlap: c64 = (0..n).map(|i| (f64::from(i == j) - v[i] * v[j].conj()).conj() * x[(i, j)]).sum();
        assert!((value - diagonal(j)).abs() < 1e-10 && (overlap.norm() - 1.0).abs() < 1e-12, "pair {j}");
    }
}

#[test]
fn outputs_too_large_for_the_cache() {
    // Member b is (b I) B.
    let (count, stream) = (50_000, cpu(2));
    let layout = Layout::new(8, 8).batched(count);
    let a: Vec<_> = (0..64 * count).map(|index| if index % 64 % 9 == 0 { (index / 64) as f64 } else { 0.0 }).collect();
    let b: Vec<_> = (0..64 * count).map(|index| (index % 1009) as f64).collect();
    let (inputs, mut c) = (
        [&a, &b].map(|values| View::from_slice(values, layout).unwrap()),
        Buffer::<f64>::zeros(&stream, 64 * count).unwrap(),
    );
    Blas::new(&stream).gemm(1.0, inputs[0], inputs[1], 0.0, c.view_mut(0, layout).unwrap()).unwrap();
    assert!(
        c.to_vec(&stream).unwrap().iter().enumerate().all(|(index, &value)| value == (index / 64) as f64 * b[index])
    );
}

#[test]
fn thin_products_in_every_direction() {
    on_each_instruction_set(|| {
        let stream = cpu(1);
        let random = &mut StdRng::seed_from_u64(4);
        for trial in 0..200 {
            let mut sizes = [random.random_range(1..11), random.random_range(1..70), random.random_range(1..1500)];
            sizes.shuffle(random);
            let ops = [(); 2].map(|()| *OPS.choose(random).unwrap());
            let gaps = Gaps { after_column: [(); 3].map(|()| random.random_range(0..2)), ..Gaps::default() };
            let case = Case::new(SUMMED[trial % 4], Form::Strided, &vec![(ops, sizes); 1 + trial % 3 / 2], gaps);
            Case { beta: *[case.beta, c64::ZERO].choose(random).unwrap(), ..case }.check(&stream);
        }
    });
}

#[test]
fn an_unknown_instruction_set_is_an_error() {
    if in_environment(&[("DEVBLAS_SIMD", Some("mmx"))]) {
        let stream = cpu(1);
        let [a, mut c] = [(); 2].map(|()| Matrix::<f64>::zeros(&stream, 2, 2).unwrap());
        let outcome = Blas::new(&stream).gemm(1.0, a.view(), a.view(), 0.0, c.view_mut());
        assert_error(outcome, InvalidArgument, "DEVBLAS_SIMD is \"mmx\"; this processor has");
    }
}
