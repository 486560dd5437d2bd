//! Emulation forced on small products, against a reference in twice f64's precision.

use rand::prelude::*;
use rayon::prelude::*;

use super::super::tests::support::product::dot;
use super::super::tests::support::{decode, encode, is_second_run, run_again, unit_roundoff};
use super::blocks::LINES;
use super::*;
use crate::backend::cuda::Gpu;
use crate::backend::cuda::compile::compile;
use crate::{Blas, Buffer, Compute, Device, Element, Matrix, Op, Stream, Triangle, c32};

const TYPES: [DataType; 4] = [DataType::F64, DataType::C64, DataType::F32, DataType::C32];

/// The value at position l of k in a line of `count`, given a normal number.
type Data = fn(normal: c64, input: usize, line: [usize; 2], l: [usize; 2]) -> c64;

#[derive(Clone, Copy)]
struct Trial {
    ops: [Op; 2],
    sizes: [usize; 3],
    data: Data,
    /// Whether B is the array A.
    gram: bool,
    triangle: Option<Triangle>,
    workspace: usize,
}

const NORMAL: Trial = Trial {
    ops: [Op::N; 2],
    sizes: [70, 45, 700],
    data: |normal, _, _, _| normal,
    gram: false,
    triangle: None,
    workspace: 64 << 20,
};

fn describe(data_type: DataType, ops: [Op; 2], product: Product) -> Gemm {
    Gemm {
        precision: Precision::full(data_type),
        orientations: ops.map(|op| Orientation::default().then(op).for_data(data_type)),
        alpha: c64::new(0.5, 0.0),
        beta: c64::new(-2.0, 0.0),
        product,
        batch: Batch::Strided { count: 1, strides: [0; 3] },
        triangle: None,
    }
}

impl Trial {
    /// Holds the product to the bound k u |A| |B|, and returns how many moduli it took, if it was emulated.
    fn check(&self, data_type: DataType) -> Option<usize> {
        let (Self { ops, sizes: [m, n, k], .. }, random) = (*self, &mut StdRng::seed_from_u64(0));
        let mut normal = || {
            c64::from_polar(
                (-2.0 * random.random::<f64>().ln()).sqrt(),
                random.random_range(0.0..std::f64::consts::TAU),
            )
        };
        let mut lines = [0, 1].map(|input| {
            let count = [m, n][input];
            let values: Vec<_> =
                (0..count * k).map(|index| (self.data)(normal(), input, [index / k, count], [index % k, k])).collect();
            decode(data_type, &encode(data_type, &values))
        });
        if self.gram {
            lines[1] = lines[0].iter().map(|value| if ops.contains(&Op::C) { value.conj() } else { *value }).collect();
        }
        // Each array has a gap of NaN after each column.
        let along_k = [ops[0] != Op::N, ops[1] == Op::N];
        let leading_dimensions =
            [0, 1, 2].map(|operand| 1 + if operand < 2 && along_k[operand] { k } else { [m, n, m][operand] });
        let [a, b] = [0, 1].map(|input| {
            let (leading, count) = (leading_dimensions[input], [m, n][input]);
            let mut stored = vec![c64::new(f64::NAN, f64::NAN); leading * if along_k[input] { count } else { k }];
            for (index, value) in lines[input].iter().enumerate() {
                let at = if along_k[input] { index % k + index / k * leading } else { index / k + index % k * leading };
                stored[at] = if ops[input] == Op::C { value.conj() } else { *value };
            }
            stored
        });
        // β C is small beside the sum, so that its rounding hides nothing.
        let sums: Vec<_> = (0..(m + 1) * n)
            .into_par_iter()
            .map(|at| dot(&lines[0][at % (m + 1) % m * k..][..k], &lines[1][at / (m + 1) * k..][..k], true))
            .collect();
        let c: Vec<_> = sums
            .iter()
            .map(|(_, magnitude)| c64::from(if magnitude.is_finite() { magnitude / 64.0 } else { 1.0 }))
            .collect();
        let c = decode(data_type, &encode(data_type, &c));

        let stream = Device::open("cuda").unwrap().default_stream();
        let run = || {
            let buffers = [&a, &b, &c].map(|values| Buffer::from_slice(&stream, &encode(data_type, values)).unwrap());
            let addresses =
                [0, usize::from(!self.gram), 2].map(|operand| buffers[operand].as_ptr().expose_provenance());
            let gemm = Gemm {
                triangle: self.triangle,
                ..describe(data_type, ops, Product { m, n, k, addresses, leading_dimensions })
            };
            let queue = GpuQueue::borrowing(Gpu::open(0, None).unwrap(), std::ptr::null_mut());
            let _current = queue.gpu.enter().unwrap();
            let policy = Policy { workspace: self.workspace, gain: 0.0 };
            // SAFETY: the buffers hold the product, and both queues are on stream 0.
            let moduli = unsafe { policy.emulate(&queue, &mut queue.resources.lock(), &gemm) }.unwrap();
            (moduli, buffers[2].to_vec(&stream).unwrap())
        };
        let (moduli, bytes) = run();
        assert!((moduli, &bytes) == (run().0, &run().1), "the bits differ between runs");
        for (at, found) in decode(data_type, &bytes).into_iter().enumerate() {
            let ((i, j), (sum, magnitude)) = ((at % (m + 1), at / (m + 1)), sums[at]);
            let outside =
                i == m || (i != j && self.triangle == Some(if i < j { Triangle::Lower } else { Triangle::Upper }));
            let (expected, allowed) = if outside || moduli.is_none() {
                (c[at], 0.0)
            } else {
                (0.5 * sum - 2.0 * c[at], 0.5 * k as f64 * unit_roundoff(data_type) * magnitude)
            };
            assert!(
                (found - expected).norm() <= allowed,
                "{data_type} {ops:?} [{i}, {j}] is {found}, not {expected} ± {allowed:e}"
            );
            // On normal data the error is far below the bound.
            let typical = 4.0 * unit_roundoff(data_type) * magnitude;
            assert!(
                !std::ptr::fn_addr_eq(self.data, NORMAL.data) || (found - expected).norm() <= typical,
                "{data_type} [{i}, {j}] is {found}, not {expected}"
            );
        }
        moduli.map(|moduli| moduli.count())
    }
}

#[test]
#[ignore = "needs a Hopper GPU"]
fn every_op_block_and_triangle() {
    let small = Trial { sizes: [300, 300, 600], workspace: 16 << 20, ..NORMAL };
    let trials = [
        NORMAL,
        Trial { ops: [Op::C, Op::T], ..NORMAL },
        Trial { ops: [Op::T, Op::C], sizes: [290, 270, 1100], ..small },
        Trial { ops: [Op::C, Op::N], gram: true, sizes: [70, 70, 700], ..NORMAL },
        Trial { ops: [Op::N, Op::C], gram: true, triangle: Some(Triangle::Lower), ..small },
        Trial { ops: [Op::T, Op::N], gram: true, triangle: Some(Triangle::Upper), ..small },
        // One block, in two strips.
        Trial { triangle: Some(Triangle::Lower), workspace: NORMAL.workspace, ..small },
        Trial {
            ops: [Op::T, Op::N],
            gram: true,
            triangle: Some(Triangle::Upper),
            workspace: NORMAL.workspace,
            ..small
        },
    ];
    TYPES
        .into_par_iter()
        .for_each(|data_type| trials.iter().for_each(|trial| assert!(trial.check(data_type).is_some())));
}

#[test]
#[ignore = "needs a Hopper GPU"]
fn sums_too_long_for_int32() {
    // A constant gives every term the same residue, so nothing cancels.
    let constant =
        Trial { sizes: [3, 2, (1 << 18) + 5], data: |_, _, [line, _], _| c64::new(1.1 + line as f64, 0.7), ..NORMAL };
    TYPES.into_par_iter().for_each(|data_type| assert!(constant.check(data_type).is_some()));
}

#[test]
#[ignore = "needs a Hopper GPU"]
fn awkward_data_is_emulated_within_the_bound_or_declined() {
    #[rustfmt::skip]
    let kinds: [(&str, bool, Data); 9] = [
        ("lines that span 2^±40", true, |x, _, [line, count], _| x * (80.0 * line as f64 / count as f64 - 40.0).exp2()),
        ("zero lines", true, |x, _, [line, _], _| x * f64::from(line % 3 > 0)),
        ("a sum that cancels", true, |x, input, [line, _], [l, _]| {
            (x * 1e-6 + c64::cis((l / 2 * (line + 1)) as f64)) * if input == 1 && l % 2 == 1 { -1.0 } else { 1.0 }
        }),
        ("graded alike along k", true, |x, _, _, [l, k]| x * (-20.0 * l as f64 / k as f64).exp2()),
        ("graded against each other", false, |x, input, _, [l, k]| x * ((40.0 * l as f64 / k as f64 - 20.0) * [1.0, -1.0][input]).exp2()),
        ("wide orbitals", true, |x, _, [line, count], [l, k]| x * (-2.0 * (l as f64 / k as f64 - line as f64 / count as f64).abs()).exp()),
        ("narrow orbitals", false, |x, _, [line, count], [l, k]| x * (-30.0 * (l as f64 / k as f64 - line as f64 / count as f64).abs()).exp()),
        ("a NaN", false, |x, input, [line, _], [l, _]| if (input, line, l) == (1, 7, 699) { f64::NAN.into() } else { x }),
        ("an infinity", false, |x, input, [line, _], [l, _]| if (input, line, l) == (0, 69, 3) { f64::INFINITY.into() } else { x }),
    ];
    TYPES.into_par_iter().for_each(|data_type| {
        for (name, emulated, data) in kinds {
            let moduli = Trial { data, ..NORMAL }.check(data_type);
            assert_eq!(moduli.is_some(), emulated, "{name} in {data_type} took {moduli:?}");
        }
    });
    // [1 2⁻⁸⁰]·[2⁻⁸⁰; 1], and [2⁻¹⁰⁶⁰]·[2¹⁰⁰⁰], each repeated along k.
    let small_terms: Data = |_, input, _, [l, _]| if l % 2 == input { c64::ONE } else { (-80f64).exp2().into() };
    let far_apart: Data = |_, input, _, _| [-1060.0, 1000f64][input].exp2().into();
    for data in [small_terms, far_apart] {
        assert_eq!(Trial { data, ..NORMAL }.check(DataType::F64), None);
    }
}

/// The sizes of a c32 product that is well worth emulating.
const LARGE: [usize; 3] = [2048, 2048, 4096];

/// C ← A B / 2 − 2 C on some members of a batch of two, whose second A has a NaN, against the product in c64.
fn check_members(stream: &Stream, members: Range<usize>) {
    let [m, n, k] = LARGE;
    let (blas, random, batch) = (Blas::new(stream), &mut fastrand::Rng::with_seed(0), members.len());
    let mut draw = |length| Vec::from_iter((0..length).map(|_| c32::new(random.f32() - 0.5, random.f32() - 0.5)));
    let (mut a, b, c) = (draw(2 * m * k), draw(k * n), draw(batch * m * n));
    a[m * k + 7 + (k - 1) * m].re = f32::NAN;
    let a = Matrix::from_slice_batched(stream, m, k, batch, &a[members.start * m * k..members.end * m * k]).unwrap();
    let b = Matrix::from_slice(stream, k, n, &b).unwrap();
    let mut c = Matrix::from_slice_batched(stream, m, n, batch, &c).unwrap();
    let [wide_a, wide_b, mut expected] = [&a, &b, &c].map(|narrow| {
        let mut wide = Matrix::<c64>::zeros_batched(stream, narrow.rows(), narrow.cols(), narrow.batch()).unwrap();
        blas.copy(narrow.view(), wide.view_mut()).unwrap();
        wide
    });
    blas.gemm(0.5, wide_a.view(), wide_b.view(), -2.0, expected.view_mut()).unwrap();
    blas.with_compute(Compute::Emulated).gemm(0.5, a.view(), b.view(), -2.0, c.view_mut()).unwrap();
    for (at, (found, expected)) in
        c.to_vec(stream).unwrap().into_iter().zip(expected.to_vec(stream).unwrap()).enumerate()
    {
        let (member, error) = (members.start + at / (m * n), (found.to_c64() - expected).norm_sqr());
        // Elements are about 5. One long sum in f32 errs by 1e-5 on average, so only an emulated one is always within that.
        let holds = match (member, at % m) {
            (0, _) => error.sqrt() < 1e-5,
            (_, 7) => found.is_nan(),
            _ => error.sqrt() < 1e-3,
        };
        assert!(holds, "element {} of member {member} is {found}, not {expected}", at % (m * n));
    }
}

#[test]
#[ignore = "needs a Hopper GPU"]
fn each_member_takes_its_own_path_and_the_profile_names_it() {
    if is_second_run() {
        let stream = Device::open("cuda").unwrap().default_stream();
        return [0..2, 0..1, 1..2].into_iter().for_each(|members| check_members(&stream, members));
    }
    let table = run_again(&[("DEVBLAS_PROFILE", Some("1"))]);
    let rows = table.lines().map(|row| Vec::from_iter(row.split_whitespace()));
    let mut paths = Vec::from_iter(
        rows.filter(|row| row.len() > 5 && row[0] == "gemm" && row[2] == "c32")
            .map(|row| (row[1].starts_with("2*"), if row[4].contains("emulated") { row[4] } else { "native" })),
    );
    paths.sort_unstable();
    assert_eq!(paths, [(false, "emulated"), (false, "native"), (true, "partly-emulated")], "{table}");
}

#[test]
fn a_small_output_takes_moduli_enough_to_match_a_split_sum() {
    let machine = Machine { is_hopper: true, multiprocessors: 132, bandwidth: 3e6 };
    let count = |(data_type, [m, n, k]): (DataType, [usize; 3])| {
        let gemm = describe(data_type, [Op::N; 2], Product { m, n, k, ..Product::default() });
        Policy { workspace: 4 << 30, gain: 1.1 }.plan(&machine, &gemm, 0.0).map(|(moduli, _)| moduli.count())
    };
    let (c32, c64) = (DataType::C32, DataType::C64);
    let small = [(c32, [868, 2021, 16_385]), (c32, [2973, 582, 9846]), (c32, LARGE), (c64, [2048, 2048, 1 << 20])];
    assert_eq!(small.map(count), [8, 8, 8, 16].map(Some));
    assert_eq!(TYPES.map(|data_type| count((data_type, [8192; 3]))), [14, 15, 7, 7].map(Some));
}

#[test]
fn blocks_fit_their_workspace_and_cover_the_product() {
    let (random, machine) =
        (&mut StdRng::seed_from_u64(0), Machine { is_hopper: true, multiprocessors: 132, bandwidth: 3e6 });
    let mut planned = 0;
    for _ in 0..500 {
        let [m, n, k] = [(); 3].map(|()| random.random_range(9.0..16f64).exp2() as usize);
        let gemm = describe(*TYPES.choose(random).unwrap(), [Op::N; 2], Product { m, n, k, ..Product::default() });
        let policy = Policy { workspace: 1 << random.random_range(20..33), gain: 1.1 };
        let Some((moduli, blocks)) = policy.plan(&machine, &gemm, 0.0) else { continue };
        assert!(
            heading_bytes(&gemm) + moduli.planes() * blocks.plane_bytes().iter().sum::<usize>() <= policy.workspace
        );
        assert_eq!(blocks.outputs(&gemm).map(|[rows, columns]| rows.len() * columns.len()).sum::<usize>(), m * n);
        assert!(
            blocks.0[0] % LINES == 0
                && blocks.0[1] % LINES == 0
                && blocks.0[2] % DEPTH == 0
                && blocks.0[2] <= LONGEST_SUM
        );
        planned += 1;
    }
    assert!(planned > 50);
}

#[test]
fn wider_data_takes_more_moduli_until_none_suffice() {
    let machine = Machine { is_hopper: true, multiprocessors: 132, bandwidth: 3e6 };
    let gemm = describe(DataType::C32, [Op::N; 2], Product { m: 8192, n: 8192, k: 8192, ..Product::default() });
    let count = |ratio: f64| {
        Policy { workspace: 4 << 30, gain: 1.1 }.plan(&machine, &gemm, ratio).map(|(moduli, _)| moduli.count())
    };
    assert_eq!([300.0, 1e5, 1e9, 1e15, f64::INFINITY].map(count), [Some(7), Some(8), Some(12), None, None]);
}

#[test]
fn an_overlap_matrix_is_emulated_in_every_type() {
    let product = Product { m: 3600, n: 3600, k: 72_000, ..Product::default() };
    for bandwidth in [3e6, 4.4e6] {
        let (machine, policy) = (Machine { is_hopper: true, multiprocessors: 132, bandwidth }, POLICY.clone().unwrap());
        let overlap =
            |data_type| Gemm { triangle: Some(Triangle::Lower), ..describe(data_type, [Op::C, Op::N], product) };
        assert_eq!(TYPES.map(|data_type| policy.plan(&machine, &overlap(data_type), 0.0).is_some()), [true; 4]);
    }
}

#[test]
#[ignore = "needs NVRTC"]
fn every_kernel_compiles() {
    TYPES.into_par_iter().for_each(|data_type| {
        let gemm = describe(data_type, [Op::N; 2], Product::default());
        for (template, along_k, magnitudes) in [&launch::NORMS, &launch::RESIDUES, &launch::REBUILD]
            .into_iter()
            .flat_map(|template| [(template, false, false), (template, true, true)])
        {
            compile(&launch::variant(template, &gemm, along_k, magnitudes).source(), 90).unwrap();
        }
    });
}
