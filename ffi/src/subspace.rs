//! The Chebyshev filter, the subspace steps and the eigensolver.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::rc::Rc;

use devblas::dft::{Filter, Goal, Progress, Ranks, Solver};
use devblas::{DataType, Points, Result, Stream};

use crate::callback::outcome;
use crate::memory::settle;
use crate::operands::{Raw, arrangement, convert, devblas_layout, on_stream};
use crate::operators::devblas_operator;
use crate::runtime::devblas_stream;
use crate::status::{boundary, devblas_status, invalid};
use crate::types::{
    DEVBLAS_COMPUTE_DEFAULT, compute_type, create, destroy, devblas_compute_type, devblas_data_type, given, size,
};

/// The filter and the subspace steps on one stream, with their scratch. It serves one thread at a time.
/// With ranks every call on it is collective, and fails on all of them or on none.
pub struct devblas_solver {
    /// It borrows the ranks, so it drops first.
    solver: Solver<'static>,
    stream: Stream,
    layout: Points,
    _ranks: Option<Rc<devblas_ranks>>,
}

/// Replaces `count` values in host memory by their sums over all ranks, as an in-place MPI_Allreduce does. The count
/// fits an int. It returns as a devblas_callback does.
pub type devblas_sum_callback =
    Option<unsafe extern "C" fn(data: *mut c_void, values: *mut f64, count: i64) -> *const c_char>;

/// The processes that share a problem's points.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct devblas_ranks {
    /// This one, counted from 0.
    pub index: i64,
    /// How many there are.
    pub count: i64,
    /// It must give every rank the same bits.
    pub sum: devblas_sum_callback,
    /// What `sum` is given.
    pub data: *mut c_void,
}

impl Ranks for devblas_ranks {
    fn index(&self) -> usize {
        self.index as usize
    }

    fn count(&self) -> usize {
        self.count as usize
    }

    fn sum(&self, values: &mut [f64]) -> Result<()> {
        // SAFETY: the caller vouches for the callback and its data.
        unsafe { outcome(given("sum", self.sum)?(self.data, values.as_mut_ptr(), values.len() as i64)) }
    }
}

/// A block of vectors in the solver's layout, in device memory.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct devblas_block {
    /// The first element.
    pub data: *mut c_void,
    /// One of the four types of BLAS.
    pub data_type: devblas_data_type,
    /// This rank's points.
    pub points: i64,
    /// The same on every rank.
    pub vectors: i64,
    /// The leading dimension.
    pub ld: i64,
}

/// The Chebyshev polynomial p that is smallest from `cut` to `highest`, scaled so that p(lowest) = 1.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct devblas_polynomial {
    /// An estimate of the lowest eigenvalue.
    pub lowest: f64,
    /// Where the unwanted part of the spectrum starts.
    pub cut: f64,
    /// No eigenvalue may be above it.
    pub highest: f64,
    /// How many times the operator is applied.
    pub degree: i64,
}

/// What devblas_lowest_eigenpairs must reach, and what it may spend.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct devblas_goal {
    /// How many of the lowest pairs must converge. Give X a fifth more vectors, and at least 4 more.
    pub wanted: i64,
    /// The largest residual norm allowed.
    pub tolerance: f64,
    /// The most filter passes, or 0 for 100.
    pub iterations: i64,
    /// The highest degree of a pass, or 0 for 200.
    pub degree: i64,
}

/// Where an eigensolve stands.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct devblas_progress {
    /// Filter passes so far.
    pub iterations: i64,
    /// The sum of their degrees.
    pub steps: i64,
    /// How many of the lowest pairs are within the tolerance.
    pub converged: i64,
    /// The largest residual norm of a wanted pair.
    pub residual: f64,
    /// The precision of the last pass.
    pub compute: devblas_compute_type,
}

/// It returns null to go on, or a message that ends the solve.
pub type devblas_progress_callback =
    Option<unsafe extern "C" fn(data: *mut c_void, progress: *const devblas_progress) -> *const c_char>;

impl devblas_polynomial {
    fn filter(self, compute: devblas_compute_type) -> Result<Filter> {
        let Self { lowest, cut, highest, degree } = self;
        Ok(Filter { lowest, cut, highest, degree: size("degree", degree)?, compute: compute_type(compute)? })
    }
}

/// A block, and the shape of what goes with it.
struct Block {
    raw: Raw,
    data_type: DataType,
    vectors: usize,
}

impl Block {
    /// A real number for each vector.
    fn column(&self, pointer: *const c_void) -> Raw {
        Raw::packed(pointer, self.data_type.real(), (self.vectors, 1))
    }

    fn square(&self, pointer: *const c_void, name: &str, leading: i64) -> Result<Raw> {
        Ok(Raw::matrix(pointer, self.data_type, (self.vectors, self.vectors), size(name, leading)?))
    }
}

/// The body converts its arguments, and then gives the outcome of its collective call. If it fails before
/// that call, the other ranks are told.
fn on_solver(
    name: &str,
    solver: Option<&devblas_solver>,
    x: devblas_block,
    body: impl FnOnce(&Solver<'_>, Block) -> Result<Result<()>>,
) -> devblas_status {
    boundary(name, || {
        let (devblas_solver { solver, layout, .. }, devblas_block { data, data_type, points, vectors, ld }) =
            (given("solver", solver)?, x);
        let call = || {
            convert!(points, vectors, ld; data_type);
            body(
                solver,
                Block { raw: Raw::matrix(data, data_type, layout.arrange((points, vectors)), ld), data_type, vectors },
            )
        };
        call().unwrap_or_else(|error| Err(solver.abandon(error)))
    })
}

/// Makes a solver that gives an operator up to `panel` vectors at once, or 256 for 0. Null `ranks` means one process.
/// A `metric` S, which must outlive the solver and be near the identity, makes the problem H x = lambda S x.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn devblas_solver_create(
    stream: Option<&devblas_stream>, layout: devblas_layout, panel: i64, ranks: Option<&devblas_ranks>,
    metric: *const devblas_operator, solver: Option<&mut MaybeUninit<*mut devblas_solver>>,
) -> devblas_status {
    on_stream("solver_create", stream, |blas| create("solver", solver, || {
        let (layout, ranks) = (arrangement(layout)?, ranks.copied().map(Rc::new));
        let mut solver = Solver::new(blas.stream(), layout);
        if size("panel", panel)? > 0 {
            solver = solver.with_panel(panel as usize);
        }
        if let Some(ranks) = &ranks {
            if !(0..ranks.count).contains(&ranks.index) || ranks.sum.is_none() {
                return Err(invalid(format_args!("this is rank {} of {}; it must be one of them, and have a sum", ranks.index, ranks.count)));
            }
            // SAFETY: the handle keeps the ranks for as long as the solver.
            solver = solver.with_ranks(unsafe { &*Rc::as_ptr(ranks) });
        }
        // SAFETY: the C caller keeps the metric for as long as the solver.
        if let Some(metric) = unsafe { metric.as_ref() } {
            solver = solver.with_metric(devblas_operator::get(Some(metric))?);
        }
        Ok(devblas_solver { solver, stream: blas.stream().clone(), layout, _ranks: ranks })
    }))
}

/// Lets go of a solver and its scratch. Work already queued still runs.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_solver_destroy(solver: Option<Box<devblas_solver>>) -> devblas_status {
    destroy("solver_destroy", solver)
}

/// devblas_settle_stream on a solver's stream. It is not collective.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn devblas_settle_solver(
    solver: Option<&devblas_solver>,
    arrays: *const *const c_void,
    count: i64,
) -> devblas_status {
    // SAFETY: the C caller passes that many.
    boundary("settle_solver", || unsafe { settle(solver.map(|solver| &solver.stream), arrays, count) })
}

/// Fills X with parts from -1/2 to 1/2, which depend on the seed and the rank.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn devblas_randomize(
    solver: Option<&devblas_solver>,
    seed: i64,
    x: devblas_block,
) -> devblas_status {
    // SAFETY: the C caller vouches for the memory.
    on_solver("randomize", solver, x, |solver, x| Ok(solver.randomize(seed as u64, unsafe { x.raw.write() })))
}

/// From about 20 Lanczos steps: the lowest Ritz value, and a number that is in practice above every eigenvalue.
/// They go to host memory.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub extern "C" fn devblas_lanczos_bounds(
    solver: Option<&devblas_solver>, h: Option<&devblas_operator>, data_type: devblas_data_type, points: i64, steps: i64,
    lowest: Option<&mut MaybeUninit<f64>>, highest: Option<&mut MaybeUninit<f64>>,
) -> devblas_status {
    let model = devblas_block { data: std::ptr::null_mut(), data_type, points, vectors: 0, ld: 0 };
    on_solver("lanczos_bounds", solver, model, |solver, model| {
        let (lowest, highest) = (given("lowest", lowest)?, given("highest", highest)?);
        Ok(solver.bounds(devblas_operator::get(h)?, model.data_type, points as usize, size("steps", steps)?).map(|bounds| {
            lowest.write(bounds.lowest);
            highest.write(bounds.highest);
        }))
    })
}

/// X = p(H) X, in X's own type.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn devblas_filter(
    solver: Option<&devblas_solver>, h: Option<&devblas_operator>, p: devblas_polynomial, x: devblas_block, compute: devblas_compute_type,
) -> devblas_status {
    // SAFETY: the C caller vouches for the memory.
    on_solver("filter", solver, x, |solver, x| Ok(solver.filter(devblas_operator::get(h)?, &p.filter(compute)?, unsafe { x.raw.write() })))
}

/// X = p(H) X for Ritz vectors with the real values w. It runs on their residuals, so with DEVBLAS_COMPUTE_32F or
/// DEVBLAS_COMPUTE_32F_FAST_TF32 a 64-bit X still converges in 64 bits.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn devblas_residual_filter(
    solver: Option<&devblas_solver>, h: Option<&devblas_operator>, p: devblas_polynomial, x: devblas_block,
    w: *const c_void, compute: devblas_compute_type,
) -> devblas_status {
    // SAFETY: the C caller vouches for the memory.
    on_solver("residual_filter", solver, x, |solver, x| unsafe {
        Ok(solver.residual_filter(devblas_operator::get(h)?, &p.filter(compute)?, x.raw.write(), x.column(w).read()))
    })
}

/// S = X^H X, with any metric between the two, in both triangles. With a 32-bit compute type, only the diagonal
/// blocks of a 64-bit S, each a panel wide, are in full precision.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn devblas_overlap(
    solver: Option<&devblas_solver>, x: devblas_block, s: *mut c_void, lds: i64, compute: devblas_compute_type,
) -> devblas_status {
    // SAFETY: the C caller vouches for the memory.
    on_solver("overlap", solver, x, |solver, x| unsafe { Ok(solver.overlap(compute_type(compute)?, x.raw.read(), x.square(s, "lds", lds)?.write())) })
}

/// A = X^H H X for a Hermitian H, as in devblas_overlap.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn devblas_subspace_matrix(
    solver: Option<&devblas_solver>, h: Option<&devblas_operator>, x: devblas_block, a: *mut c_void, lda: i64, compute: devblas_compute_type,
) -> devblas_status {
    // SAFETY: the C caller vouches for the memory.
    on_solver("subspace_matrix", solver, x, |solver, x| unsafe {
        Ok(solver.subspace_matrix(devblas_operator::get(h)?, compute_type(compute)?, x.raw.read(), x.square(a, "lda", lda)?.write()))
    })
}

/// X = X U in place, for a square U. With a 32-bit compute type, only U's diagonal is in full precision.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn devblas_rotate(
    solver: Option<&devblas_solver>, x: devblas_block, u: *const c_void, ldu: i64, compute: devblas_compute_type,
) -> devblas_status {
    // SAFETY: the C caller vouches for the memory.
    on_solver("rotate", solver, x, |solver, x| unsafe { Ok(solver.rotate(compute_type(compute)?, x.raw.write(), x.square(u, "ldu", ldu)?.read())) })
}

/// Makes the vectors orthonormal by Cholesky passes. A rank-deficient block gives DEVBLAS_SINGULAR.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn devblas_orthonormalize(
    solver: Option<&devblas_solver>,
    x: devblas_block,
    compute: devblas_compute_type,
) -> devblas_status {
    // SAFETY: the C caller vouches for the memory.
    on_solver("orthonormalize", solver, x, |solver, x| unsafe {
        Ok(solver.orthonormalize(compute_type(compute)?, x.raw.write()))
    })
}

/// Replaces X, which need not be orthonormal, by the Ritz vectors of its span, and the real w by their values.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn devblas_rayleigh_ritz(
    solver: Option<&devblas_solver>, h: Option<&devblas_operator>, x: devblas_block, w: *mut c_void, compute: devblas_compute_type,
) -> devblas_status {
    // SAFETY: the C caller vouches for the memory.
    on_solver("rayleigh_ritz", solver, x, |solver, x| unsafe {
        Ok(solver.rayleigh_ritz(devblas_operator::get(h)?, compute_type(compute)?, x.raw.write(), x.column(w).write()))
    })
}

/// The norm of H x - w S x for each vector, as a real number in device memory.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn devblas_residual_norms(
    solver: Option<&devblas_solver>, h: Option<&devblas_operator>, x: devblas_block, w: *const c_void, norms: *mut c_void,
) -> devblas_status {
    // SAFETY: the C caller vouches for the memory.
    on_solver("residual_norms", solver, x, |solver, x| unsafe {
        Ok(solver.residual_norms(devblas_operator::get(h)?, x.raw.read(), x.column(w).read(), x.column(norms).write()))
    })
}

/// The lowest eigenpairs of a Hermitian H, from a guess X of full rank, with a filter in the compute type. The real w
/// gets a value for each vector. Unless it is null, `report` is called before the first pass and after each. After
/// DEVBLAS_NO_CONVERGENCE, X and w hold the last pairs.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn devblas_lowest_eigenpairs(
    solver: Option<&devblas_solver>, h: Option<&devblas_operator>, goal: devblas_goal, x: devblas_block, w: *mut c_void,
    compute: devblas_compute_type, report: devblas_progress_callback, data: *mut c_void,
) -> devblas_status {
    on_solver("lowest_eigenpairs", solver, x, |solver, x| {
        let devblas_goal { wanted, tolerance, iterations, degree } = goal;
        convert!(wanted, iterations, degree);
        let (usual, or) = (Goal::new(wanted, tolerance), |given, usual| if given == 0 { usual } else { given });
        let goal = Goal { iterations: or(iterations, usual.iterations), degree: or(degree, usual.degree), compute: compute_type(compute)?, ..usual };
        let report = |now: &Progress| {
            let [iterations, steps, converged] = [now.iterations, now.steps, now.converged].map(|count| count as i64);
            let now = devblas_progress { iterations, steps, converged, residual: now.residual, compute: DEVBLAS_COMPUTE_DEFAULT + now.compute as i32 };
            // SAFETY: the C caller vouches for the callback and its data.
            report.map_or(Ok(()), |report| unsafe { outcome(report(data, &now)) })
        };
        // SAFETY: the C caller vouches for the memory.
        let (values, x) = unsafe { (x.column(w).write(), x.raw.write()) };
        Ok(solver.lowest_eigenpairs(devblas_operator::get(h)?, &goal, x, values, report).map(drop))
    })
}
