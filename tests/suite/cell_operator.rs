//! The cell operator, against its assembled matrix.

use devblas::dft::{Atom, CellOperator, DenseOperator, Forcing, Mesh, Operator, Step};
use devblas::{Blas, Compute, DataType, Device, ErrorKind, Matrix, Op, Points, c64};
use rand::prelude::*;

use crate::support::assert_error;
use crate::support::dense::{Dense, NAN};
use crate::support::trial::{Block, Trial, trials};

/// A random mesh with random matrices, and L and R.
struct Sample {
    operator: CellOperator,
    cells: Vec<(Vec<usize>, Dense)>,
    scalings: [Vec<f64>; 2],
    /// Of the matrices.
    data_type: DataType,
}

impl Sample {
    /// The operator may be real for complex vectors, and wider than they are.
    fn new(trial: &mut Trial, points: usize, sizes: &[usize], repeats: bool) -> Self {
        trial.batch = 1;
        let own = trial.data_type;
        let data_type =
            trial.pick(&[own, own, own.real(), if own.is_complex() { DataType::C64 } else { DataType::F64 }]);
        let nodes = |size: &usize| match repeats {
            true => (0..*size).map(|_| trial.random.random_range(0..points)).collect(),
            false => rand::seq::index::sample(&mut trial.random, points, *size).into_vec(),
        };
        let cells: Vec<_> = sizes.iter().map(nodes).map(|nodes| (nodes, Dense::identity(0))).collect();
        let indices: Vec<_> = cells.iter().flat_map(|cell| cell.0.clone()).collect();
        let factors = [(); 2].map(|()| {
            let factors: Vec<f64> = (0..points).map(|_| trial.random.random_range(0.5..1.0)).collect();
            trial.pick(&[true, false]).then_some(factors)
        });
        let mesh = Mesh { points, sizes, indices: &indices, left: factors[0].as_deref(), right: factors[1].as_deref() };
        let operator = CellOperator::new(trial.blas.stream(), &mesh, data_type).unwrap();
        let mut sample =
            Self { operator, cells, scalings: factors.map(|factors| factors.unwrap_or(vec![1.0; points])), data_type };
        sample.refresh(trial);
        sample
    }

    /// New matrices, in one batch for each run of equal sizes.
    fn refresh(&mut self, trial: &mut Trial) {
        let mut first = 0;
        for run in self.cells.chunk_by_mut(|one, other| one.0.len() == other.0.len()) {
            trial.batch = run.len();
            let matrices = trial.block_of(self.data_type, run[0].0.len(), run[0].0.len()).with_ops(trial.ops());
            self.operator.set_matrices(&trial.blas, first, matrices.view()).unwrap();
            run.iter_mut().enumerate().for_each(|(index, cell)| cell.1 = matrices.at(index));
            (first, trial.batch) = (first + run.len(), 1);
        }
    }

    fn assembled<'a>(&self, cells: impl IntoIterator<Item = &'a (Vec<usize>, Dense)>) -> Dense {
        let ([left, right], points) = (&self.scalings, self.operator.points());
        let mut sum = Dense::from_fn(points, points, |_, _| 0.0);
        for (nodes, matrix) in cells {
            for (index, value) in matrix.values.iter().enumerate() {
                let (i, j) = (nodes[index % nodes.len()], nodes[index / nodes.len()]);
                sum.values[i + j * points] += left[i] * right[j] * value;
            }
        }
        sum
    }
}

/// A random step, with its blocks.
struct Application {
    step: Step,
    op: Op,
    x: Block,
    y: Block,
}

impl Application {
    fn new(trial: &mut Trial, count: usize, vectors: usize) -> Self {
        let (points, op) = trial.pick(&[(Points::Columns, Op::T), (Points::Columns, Op::T), (Points::Rows, Op::N)]);
        let (b, c) = trial.pick(&[(0.5, -0.75), (0.5, -0.75), (0.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]);
        let step = Step { points, a: trial.pick(&[1.0, -0.25, -0.25, -0.25, 0.0]), b, c };
        let (rows, cols) = points.arrange((count, vectors));
        Self { step, op, x: trial.block(rows, cols), y: trial.output(rows, cols, c.into()) }
    }

    /// As stored.
    fn expected(&self, h: &Dense) -> Dense {
        let (Step { a, b, c, .. }, x) = (self.step, self.x.at(0));
        (h * &x.op(self.op)).op(self.op).times(a) + x.times(b) + self.y.at(0).times(c)
    }

    #[track_caller]
    fn check(&self, blas: &Blas, operator: &dyn Operator, h: &Dense, allowed: f64) {
        operator.apply(blas, self.step, self.x.view(), self.y.view_mut()).unwrap();
        self.y.expect(allowed, |_| self.expected(h));
    }
}

#[test]
fn any_mesh_and_width_with_new_matrices() {
    trials(64, |trial| {
        let (points, sizes): (_, &[usize]) =
            trial.pick(&[(0, &[][..]), (5, &[]), (40, &[8; 9]), (70, &[27, 1, 0, 8, 8, 27, 5]), (3, &[2; 150])]);
        let (repeats, vectors) = (trial.pick(&[false, false, true]), trial.pick(&[0, 1, 7, 32, 45]));
        let mut sample = Sample::new(trial, points, sizes, repeats);
        for _ in 0..2 {
            let h = sample.assembled(&sample.cells);
            Application::new(trial, points, vectors).check(&trial.blas, &sample.operator, &h, trial.tolerance(200));
            sample.refresh(trial);
        }
    });
}

#[test]
fn blocks_wider_than_one_pass_and_reduced_precision() {
    trials(8, |trial| {
        let sample = Sample::new(trial, 150, &[125; 2], false);
        let (h, vectors) = (sample.assembled(&sample.cells), 9000 / trial.data_type.size());
        Application::new(trial, 150, vectors).check(&trial.blas, &sample.operator, &h, trial.tolerance(200));
        if trial.data_type.real() == DataType::F32 {
            Application::new(trial, 150, 32).check(&trial.blas.with_compute(Compute::Tf32), &sample.operator, &h, 0.05);
        }
    });
}

#[test]
fn a_forcing_term_on_cells_and_on_a_dense_matrix() {
    trials(24, |trial| {
        let sample = Sample::new(trial, 40, &[8; 6], false);
        let h = sample.assembled(&sample.cells);
        let own = std::mem::replace(&mut trial.data_type, sample.data_type);
        let dense = DenseOperator::new(&trial.blas.clone(), trial.upload(std::slice::from_ref(&h)).view()).unwrap();
        trial.data_type = own;
        for operator in [&sample.operator as &dyn Operator, &dense] {
            let case = Application::new(trial, 40, 45);
            let (z, d) = (trial.block(case.x.at(0).rows, case.x.at(0).cols), trial.block_of(own.real(), 45, 1));
            let forcing = Forcing { z: z.view(), weights: d.view() };
            operator.apply_forced(&trial.blas, case.step, forcing, case.x.view(), case.y.view_mut()).unwrap();
            let term = z.at(0).op(case.op).map(|_, j, value| value * d.stored(0)[(j, 0)]).op(case.op);
            case.y.expect(trial.tolerance(40), |_| case.expected(&h) + term.clone());
        }
    });
}

#[test]
fn a_subset_reads_only_its_own_points() {
    trials(16, |trial| {
        let sample = Sample::new(trial, 40, &[8; 9], false);
        let [inner, outer] = [&[7, 1, 2][..], &[0, 3, 4, 5, 6, 8]]
            .map(|cells| (cells, sample.operator.subset(trial.blas.stream(), cells).unwrap()));
        let case = Application::new(trial, 40, 7);
        let is_inner = |point| inner.0.iter().any(|&cell| sample.cells[cell].0.contains(&point));
        let early = case.x.at(0).op(case.op).map(|point, _, value| if is_inner(point) { value } else { NAN });
        let early = trial.upload(&[early.op(case.op)]);
        let apply = |subset, step, x: &Block| {
            sample.operator.apply_subset(&trial.blas, subset, step, x.view(), case.y.view_mut())
        };
        apply(&inner.1, Step { b: 0.0, ..case.step }, &early).unwrap();
        apply(&outer.1, Step { c: 1.0, ..case.step }, &case.x).unwrap();
        case.y.expect(trial.tolerance(40), |_| case.expected(&sample.assembled(&sample.cells)));
    });
}

#[test]
fn projectors_add_their_term() {
    trials(12, |trial| {
        let mut sample = Sample::new(trial, 40, &[8; 9], false);
        let is_complex = trial.data_type.is_complex() && trial.pick(&[true, true, false]);
        let arrays = [(300, 3), (7, 5), (0, 2), (9, 3), (4, 0)].map(|(count, projectors)| {
            let points: Vec<_> = (0..count).map(|_| trial.random.random_range(0..40)).collect();
            let mut made =
                |rows| trial.dense(rows, projectors).map(|_, _, z| c64::new(z.re, z.im * f64::from(is_complex)));
            (points, made(count), made(projectors))
        });
        let terms = arrays.each_ref().map(|(points, p, d)| (points.clone(), &(p * d) * &p.op(Op::C)));
        let atoms = arrays.each_ref().map(|(points, p, d)| Atom {
            projectors: d.rows,
            points,
            values: &p.values,
            coupling: &d.values,
        });
        let reals =
            atoms.map(|atom| [atom.values, atom.coupling].map(|array| Vec::from_iter(array.iter().map(|z| z.re))));
        let real_atoms: Vec<_> = (atoms.iter().zip(&reals))
            .map(|(atom, [values, coupling])| Atom {
                projectors: atom.projectors,
                points: atom.points,
                values,
                coupling,
            })
            .collect();
        match is_complex {
            true => sample.operator.set_projectors(&trial.blas, &atoms).unwrap(),
            false => sample.operator.set_projectors(&trial.blas, &real_atoms).unwrap(),
        }
        let (h, allowed) = (sample.assembled(sample.cells.iter().chain(&terms)), trial.tolerance(1000));
        Application::new(trial, 40, 7).check(&trial.blas, &sample.operator, &h, allowed);

        let (mut case, operator) = (Application::new(trial, 40, 7), &sample.operator);
        (case.step.b, case.step.c, case.y) = (0.0, 1.0, trial.upload(&[case.x.at(0)]));
        let (points, (rows, cols)) = (case.step.points, case.step.points.arrange((operator.projectors(), 7)));
        let coefficients = trial.output(rows, cols, c64::ZERO);
        operator.project(&trial.blas, points, case.x.view(), coefficients.view_mut()).unwrap();
        operator.add_projected(&trial.blas, points, case.step.a, coefficients.view(), case.y.view_mut()).unwrap();
        case.y.expect(allowed, |_| case.expected(&sample.assembled(&terms)));
    });
}

#[test]
fn every_run_and_number_of_threads_gives_the_same_bits() {
    let run = |device: Device| {
        let trial = &mut Trial::new(&Blas::new(&device.default_stream()), DataType::F64, 5);
        let sample = Sample::new(trial, 20_000, &[64; 1100], false);
        let (x, y) = (trial.block(32, 20_000), trial.block(32, 20_000));
        let step = Step { points: Points::Columns, a: 0.3, b: 0.7, c: -1.1 };
        sample.operator.apply(&trial.blas, step, x.view(), y.view_mut()).unwrap();
        // The first vector, cell by cell.
        let ([left, right], x) = (&sample.scalings, x.stored(0));
        let mut expected =
            Dense::from_fn(1, 20_000, |_, point| step.b * x[(0, point)] + step.c * y.stored(0)[(0, point)]);
        for (nodes, h) in &sample.cells {
            let product = h * &Dense::from_fn(64, 1, |node, _| right[nodes[node]] * x[(0, nodes[node])]);
            nodes
                .iter()
                .zip(product.values)
                .for_each(|(&point, sum)| expected.values[point] += step.a * left[point] * sum);
        }
        let found = y.read().remove(0);
        Dense::from_fn(1, 20_000, |_, point| found[(0, point)]).assert_near(&expected, 1e-12);
        found
    };
    let [one, other] = [1, 3].map(|threads| run(Device::builder().threads(threads).open().unwrap()));
    assert!(one == other);
}

#[test]
fn bad_meshes_and_blocks_are_named() {
    let (blas, invalid) = (Blas::new(&crate::support::stream()), ErrorKind::InvalidArgument);
    let (stream, mesh) = (blas.stream(), Mesh { points: 3, sizes: &[2, 1], indices: &[0, 1, 2], ..Mesh::default() });
    let plan = |mesh: Mesh<'_>| CellOperator::new(stream, &mesh, DataType::F64);
    assert_error(plan(Mesh { points: 2, ..mesh }), invalid, "cell 1 has point 2, but there are 2 points");
    assert_error(plan(Mesh { sizes: &[2, usize::MAX], ..mesh }), invalid, "but there are 3 indices");
    assert_error(plan(Mesh { points: 1 << 31, ..mesh }), invalid, "one rank can have up to");
    assert_error(plan(Mesh { left: Some(&[1.0]), ..mesh }), invalid, "the left scaling has 1 factors");
    assert_error(CellOperator::new(stream, &mesh, DataType::F16), ErrorKind::Unsupported, "H is f16");

    let (mut operator, other) = (plan(mesh).unwrap(), plan(mesh).unwrap());
    let (h, complex) =
        (Matrix::<f64>::zeros_batched(stream, 2, 2, 2).unwrap(), Matrix::<c64>::zeros(stream, 2, 2).unwrap());
    assert_error(operator.set_matrices(&blas, 0, h.view()), invalid, "H is 2x2, but cell 1 has 1 nodes");
    assert_error(operator.set_matrices(&blas, 1, h.view()), invalid, "no cells 1..3");
    assert_error(operator.set_matrices(&blas, 0, complex.view()), invalid, "H is c64 but the operator is f64");
    assert_error(operator.subset(stream, &[2]), invalid, "there is no cell 2");
    assert_error(operator.subset(stream, &[1, 1]), invalid, "cell 1 is listed twice");
    let atom = Atom { projectors: 1, points: &[3], values: &[1.0], coupling: &[1.0] };
    assert_error(operator.set_projectors(&blas, &[atom]), invalid, "atom 0 has point 3");
    assert_error(operator.set_projectors(&blas, &[Atom { projectors: 2, ..atom }]), invalid, "1 values, not 1x2");

    let (x, mut y) =
        (Matrix::<f64>::zeros(stream, 2, 3).unwrap(), Matrix::from_slice(stream, 2, 3, &[7.0; 6]).unwrap());
    let (step, foreign) = (Step::product(Points::Columns), other.subset(stream, &[0]).unwrap());
    assert_error(operator.apply_subset(&blas, &foreign, step, x.view(), y.view_mut()), invalid, "another operator");
    assert_error(operator.project(&blas, step.points, x.view(), y.view_mut()), invalid, "no projectors");
    let mut apply = |operator: &CellOperator, blas: &Blas, step| {
        operator.apply(blas, step, x.view().untyped(), y.view_mut().untyped())
    };
    assert_error(apply(&operator, &blas, Step::product(Points::Rows)), invalid, "X has 2 rows, but there are 3 points");
    assert_error(apply(&operator, &blas.with_compute(Compute::Tf32), step), ErrorKind::Unsupported, "tf32");
    let [narrow, complex] =
        [DataType::F32, DataType::C64].map(|data_type| CellOperator::new(stream, &mesh, data_type).unwrap());
    assert_error(apply(&narrow, &blas, step), ErrorKind::Unsupported, "the operator is only f32");
    assert_error(apply(&complex, &blas, step), invalid, "the operator is c64 but X is f64");
    assert_eq!(y.to_vec(stream).unwrap(), [7.0; 6]);
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[test]
fn a_plan_too_large_for_the_host_is_an_error() {
    const ADDRESS_SPACE: std::ffi::c_int = 9;
    unsafe extern "C" {
        safe fn setrlimit(resource: std::ffi::c_int, limits: &[u64; 2]) -> std::ffi::c_int;
    }
    if crate::support::alone() {
        let stream = Device::builder().name("cpu").threads(1).open().unwrap().default_stream();
        assert_eq!(setrlimit(ADDRESS_SPACE, &[4 << 30; 2]), 0);
        let mesh = Mesh { points: 2_000_000_000, sizes: &[2], indices: &[0, 1], ..Mesh::default() };
        assert_error(CellOperator::new(&stream, &mesh, DataType::F64), ErrorKind::OutOfMemory, "the host has no room");
    }
}
