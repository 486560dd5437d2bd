//! The solver on points that are split over ranks: threads, or with the `mpi` feature processes too.

use std::cell::Cell;
use std::ops::Range;
use std::sync::mpsc;
use std::time::Duration;

use devblas::dft::{Filter, Goal, Operator, Ranks, Solver, Step};
use devblas::{Blas, Compute, DataType, Error, ErrorKind, Layout, Matrix, Points, Result, Untyped, View, ViewMut};

use crate::support::{assert_error, stream};

const POINTS: usize = 64;

/// tridiag(−1, 2, −1) on one rank's points, with a well at the middle point. It fails after a number of applications.
struct Chain<'a> {
    ranks: &'a dyn Ranks,
    own: Range<usize>,
    depth: Cell<f64>,
    applications_left: Cell<usize>,
}

impl Operator for Chain<'_> {
    fn apply(&self, blas: &Blas, step: Step, x: View<'_, Untyped>, y: ViewMut<'_, Untyped>) -> Result<()> {
        let (stream, vectors, own) = (blas.stream(), x.rows(), self.own.start * x.rows()..self.own.end * x.rows());
        let mut local = Matrix::<f64>::zeros(stream, vectors, self.own.len())?;
        blas.copy(x, local.view_mut())?;
        let mut all = vec![0.0; (POINTS + 2) * vectors];
        stream.copy(
            local.view(),
            ViewMut::from_slice(&mut all[vectors..][own.clone()], Layout::new(vectors, x.cols()))?,
        )?;
        self.ranks.sum(&mut all)?;
        if self.applications_left.replace(self.applications_left.get().saturating_sub(1)) == 0 {
            return Err(Error::new(ErrorKind::OutOfMemory, "the operator broke"));
        }
        let row = |at: usize| {
            let diagonal = if at / vectors == POINTS / 2 { 2.0 - self.depth.get() } else { 2.0 };
            step.a * (diagonal * all[at + vectors] - all[at] - all[at + 2 * vectors]) + step.b * all[at + vectors]
        };
        local.upload(stream, &Vec::from_iter(own.map(row)))?;
        blas.axpby(1.0, local.view(), step.c, y)
    }
}

/// What every rank runs. The first of three has no points.
fn solve_and_fail(ranks: &dyn Ranks) {
    let edges: &[usize] = [&[0, POINTS][..], &[0, 32, POINTS], &[0, 0, 21, POINTS]][ranks.count() - 1];
    let (stream, own, is_last) =
        (stream(), edges[ranks.index()]..edges[ranks.index() + 1], ranks.index() + 1 == ranks.count());
    let solver = Solver::new(&stream, Points::Columns).with_ranks(ranks).with_panel(8);
    let chain = Chain { ranks, own: own.clone(), depth: Cell::new(0.0), applications_left: Cell::new(usize::MAX) };
    let [mut x, mut values] = [own.len(), 1].map(|cols| Matrix::<f64>::zeros(&stream, 12, cols).unwrap());
    let mut solve = |goal: Goal, report: &dyn Fn() -> Result<()>| {
        solver.randomize(0, x.view_mut())?;
        solver.lowest_eigenpairs(&chain, &goal, x.view_mut(), values.view_mut(), |_| report())?;
        values.to_vec(&stream)
    };
    let goal = Goal { compute: Compute::F32, ..Goal::new(8, 1e-10) };

    // A failure in each phase, on the last rank alone.
    let named =
        |cause: &str| if is_last { cause.to_owned() } else { format!("rank {} failed: {cause}", ranks.count() - 1) };
    for applications in [0, 3, 10, 30] {
        chain.applications_left.set(if is_last { applications } else { usize::MAX });
        assert_error(solve(goal, &|| Ok(())), ErrorKind::OutOfMemory, &named("the operator broke"));
    }
    chain.applications_left.set(usize::MAX);
    let stop = || if is_last { Err(Error::new(ErrorKind::Unsupported, "enough")) } else { Ok(()) };
    assert_error(solve(goal, &stop), ErrorKind::Unsupported, &named("enough"));
    let bad = Goal { wanted: if is_last { 13 } else { 8 }, ..goal };
    assert_error(solve(bad, &|| Ok(())), ErrorKind::InvalidArgument, &named("13 pairs are wanted"));
    if ranks.count() > 1 {
        let lax = Goal { tolerance: if is_last { 1e9 } else { 1e-10 }, ..goal };
        assert_error(solve(lax, &|| Ok(())), ErrorKind::InvalidArgument, "the ranks disagree");
        disagree(ranks, &chain, is_last);
    }

    // The state in a deep well is projected out of the filter.
    chain.depth.set(1000.0);
    let lowest = solve(Goal { iterations: 20, ..goal }, &|| Ok(())).unwrap()[0];
    assert!((lowest - 2.0 + f64::hypot(1000.0, 2.0)).abs() < 1e-10, "{lowest}");
    chain.depth.set(0.0);

    // The same solver still works.
    for compute in [Compute::Full, Compute::Emulated, Compute::F32] {
        let found = solve(Goal { compute, ..goal }, &|| Ok(())).unwrap();
        for (index, value) in found[..8].iter().enumerate() {
            let exact = 2.0 - 2.0 * (std::f64::consts::PI * (index + 1) as f64 / (POINTS + 1) as f64).cos();
            assert!((value - exact).abs() < 1e-12, "{index}: {value}, not {exact}");
        }
    }
    let mut overlap = Matrix::<f64>::zeros(&stream, 12, 12).unwrap();
    Blas::new(&stream).scal(1e-200, x.view_mut()).unwrap();
    solver.orthonormalize(Compute::Full, x.view_mut()).unwrap();
    solver.overlap(Compute::Emulated, x.view(), overlap.view_mut()).unwrap();
    let overlap = overlap.to_vec(&stream).unwrap();
    assert!(overlap.iter().enumerate().all(|(index, value)| (value - f64::from(index % 13 == 0)).abs() < 1e-13));
    stream.fill(1.0, x.view_mut()).unwrap();
    assert_error(solver.orthonormalize(Compute::Full, x.view_mut()), ErrorKind::Singular, "rank-deficient");
}

/// Calls in which one rank differs from the others in one thing. Each must fail before it writes X.
fn disagree(ranks: &dyn Ranks, chain: &Chain<'_>, differs: bool) {
    let (stream, count) = (&stream(), chain.own.len());
    let solver = Solver::new(stream, Points::Columns).with_ranks(ranks);
    let ones = |rows, cols| Matrix::from_slice(stream, rows, cols, &vec![1.0; rows * cols]).unwrap();
    let (mut x, mut square, mut values) = (ones(4, count), ones(4, 4), ones(4, 1));
    let (compute, vectors) = if differs { (Compute::F32, 3) } else { (Compute::Full, 4) };
    let filter = Filter { lowest: 0.0, cut: 1.0, highest: 4.0, degree: 3, compute: Compute::Full };
    let goal = Goal { degree: vectors, ..Goal::new(2, 1e-6) };
    let mut single = Matrix::<f32>::zeros(stream, 4, count).unwrap();
    let outcomes = [
        solver.filter(chain, &Filter { cut: 1.0 + f64::from(differs), ..filter }, x.view_mut()),
        solver.residual_filter(chain, &Filter { compute, ..filter }, x.view_mut(), values.view()),
        if differs {
            solver.randomize(0, x.view_mut())
        } else {
            solver.rotate(Compute::Full, x.view_mut(), square.view())
        },
        solver.rotate(
            Compute::Full,
            x.view_mut().block(..vectors, ..).unwrap(),
            square.view().block(..vectors, ..vectors).unwrap(),
        ),
        solver.rotate(compute, x.view_mut(), square.view()),
        solver.overlap(compute, x.view(), square.view_mut()),
        solver
            .orthonormalize(Compute::Full, if differs { single.view_mut().untyped() } else { x.view_mut().untyped() }),
        solver.lowest_eigenpairs(chain, &goal, x.view_mut(), values.view_mut(), |_| Ok(())).map(drop),
        solver.bounds(chain, if differs { DataType::F32 } else { DataType::F64 }, count, 5).map(drop),
        if differs { solver.with_metric(chain) } else { solver }.filter(chain, &filter, x.view_mut()),
    ];
    outcomes.into_iter().for_each(|outcome| assert_error(outcome, ErrorKind::InvalidArgument, "the ranks disagree"));
    assert_eq!(x.to_vec(stream).unwrap(), vec![1.0; 4 * count]);
}

/// A thread that has a channel to each rank, and one from each.
struct ThreadRank {
    index: usize,
    outgoing: Vec<mpsc::Sender<Vec<f64>>>,
    incoming: Vec<mpsc::Receiver<Vec<f64>>>,
}

impl Ranks for ThreadRank {
    fn index(&self) -> usize {
        self.index
    }

    fn count(&self) -> usize {
        self.incoming.len()
    }

    fn sum(&self, values: &mut [f64]) -> Result<()> {
        self.outgoing.iter().for_each(|rank| rank.send(values.to_vec()).unwrap());
        values.fill(0.0);
        for rank in &self.incoming {
            let terms = rank.recv_timeout(Duration::from_secs(120)).expect("a rank hangs");
            assert_eq!(terms.len(), values.len());
            values.iter_mut().zip(terms).for_each(|(value, term)| *value += term);
        }
        Ok(())
    }
}

#[test]
fn threads_as_ranks() {
    for count in 1..=3 {
        let mut ranks: Vec<_> =
            (0..count).map(|index| ThreadRank { index, outgoing: Vec::new(), incoming: Vec::new() }).collect();
        for (from, to) in (0..count * count).map(|pair| (pair / count, pair % count)) {
            let (sender, receiver) = mpsc::channel();
            ranks[from].outgoing.push(sender);
            ranks[to].incoming.push(receiver);
        }
        std::thread::scope(|scope| {
            for rank in ranks {
                scope.spawn(move || solve_and_fail(&rank));
            }
        });
    }
}

/// It starts itself again under Open MPI's `mpirun`.
#[cfg(feature = "mpi")]
#[test]
fn processes_as_ranks() {
    if std::env::var_os("OMPI_COMM_WORLD_SIZE").is_some() {
        let universe = mpi::initialize().unwrap();
        return solve_and_fail(&universe.world());
    }
    for count in 1..=3 {
        let mut command = std::process::Command::new("mpirun");
        command
            .args(["--oversubscribe", "--timeout", "300", "-n", &count.to_string()])
            .arg(std::env::current_exe().unwrap());
        let output = command.args(["--exact", "ranks::processes_as_ranks"]).output().unwrap();
        let [report, errors] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        assert!(output.status.success() && report.matches("1 passed").count() == count, "{report}\n{errors}");
    }
}
