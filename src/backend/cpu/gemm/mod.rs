//! Matrix products: which code runs a batch, and on how many threads.

mod band;
mod blocks;
pub(super) mod cells;
mod cholesky;
mod columns;
mod dots;
mod fallback;
mod grid;
mod hermitian;
mod job;
mod kernels;
mod outer;
mod pack;
mod pairs;
mod plan;
mod prefetch;
mod reduced;
mod shape;
mod share;
mod solve;
mod split;
mod tile;

use std::cell::Cell;
use std::ops::Range;

pub(super) use band::Band;
pub(super) use cholesky::small_cholesky;
use columns::is_by_columns;
use faer::traits::ComplexField;
use faer::{MatMut, MatRef};
use fallback::{is_for_faer, on_faer};
pub(super) use hermitian::add_hermitian_product;
pub(super) use job::advance;
use job::{Job, Members};
use kernels::InstructionSet;
use outer::is_outer;
use scratch::{Scratch, with_scratch};
pub(super) use solve::try_solve;
use split::Split;
pub(super) use tile::Repeat;

use super::dense::for_type;
use super::{Threads, pointer, scratch, simd};
use crate::memory::Orientation;
use crate::ops::gemm::{Batch, Gemm, Precision, Product};
use crate::{Compute, DataType, Element, Op, Result, Triangle, c64};

/// The work that pays for waking a thread, in f32 multiply-adds: about 80 µs.
const THREAD_WORK: f64 = 1e7;

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run).
pub(super) unsafe fn run(threads: &Threads, gemm: &Gemm) -> Result<()> {
    let (set, count, job) = (InstructionSet::chosen()?, gemm.count(), Job::new(gemm, gemm.product));
    // Only a GPU has indirect batches, so every member is known.
    let member = |index| gemm.member(index).unwrap_or_default();
    let run_members = |range: Range<usize>| {
        let members = match &gemm.batch {
            _ if !is_full(gemm.precision)
                || is_for_faer(set, &job)
                || is_outer(&job)
                || is_by_columns(&job)
                || job.band.is_some() =>
            {
                None
            }
            Batch::Strided { strides, .. } => {
                let strides = advance([0; 3], *strides, gemm.precision.input.size());
                let first = advance(job.product.addresses, strides, range.start);
                Some(Members::Strided { first, count: range.len(), strides })
            }
            Batch::Listed(lists) => Some(Members::Listed([0, 1, 2].map(|list| &lists[list * count..][range.clone()]))),
            _ => None,
        };
        // SAFETY: the batch is checked, and each member is visited once.
        unsafe {
            match members {
                Some(members) => blocks::multiply(set.kernels(gemm.precision.input), &job, members),
                None => range.for_each(|index| run_alone(set, &Job::new(gemm, member(index)))),
            }
        }
    };

    // Threads take whole members while there are enough to go round, and then share large ones.
    let [useful, useful_for_one] =
        [count, 1].map(|count| useful_threads(threads, gemm.precision.input, job.sizes(), count));
    let whole = match useful_for_one {
        _ if is_gram(&job) && count == 1 => 0,
        1 => count,
        _ if count >= 16 * useful => count,
        _ => count - count % useful,
    };
    if whole > 0 && useful == 1 {
        run_members(0..whole);
    } else if whole > 0 {
        // Short runs even out unequal members and unequal cores.
        let runs = Split::into_parts(whole, whole.min(8 * useful));
        threads.for_each(runs.count(), &|index| {
            let (first, length) = runs.part(index);
            run_members(first..first + length);
        })?;
    }
    for job in (whole..count).map(|index| Job::new(gemm, member(index))) {
        // SAFETY: as above.
        unsafe { if is_gram(&job) { gram(threads, &job) } else { multiply(threads, &job) } }?;
    }
    Ok(())
}

/// C ← α op(A) op(B) + β C, or one triangle of it, on column-major matrices of a full precision.
pub(super) fn product<T: Element>(
    threads: &Threads,
    triangle: Option<Triangle>,
    alpha: impl Into<c64>,
    [(a, op_a), (b, op_b)]: [(MatRef<'_, T>, Op); 2],
    beta: f64,
    c: MatMut<'_, T>,
) -> Result<()> {
    let orientations = [op_a, op_b].map(|op| Orientation::default().then(op).for_data(T::DATA_TYPE));
    let ((m, k), (inner, n)) = (orientations[0].apply(a.shape()), orientations[1].apply(b.shape()));
    assert!((m, n, k) == (c.nrows(), c.ncols(), inner) && [a.row_stride(), b.row_stride(), c.row_stride()] == [1; 3]);
    let addresses = [a.as_ptr(), b.as_ptr(), c.as_ptr_mut()].map(|start| start.expose_provenance());
    let leading_dimensions = [a.col_stride(), b.col_stride(), c.col_stride()].map(|stride| stride as usize);
    let precision = Precision { input: T::DATA_TYPE, output: T::DATA_TYPE, compute: Compute::Full, emulated: false };
    let (product, batch) =
        (Product { m, n, k, addresses, leading_dimensions }, Batch::Strided { count: 1, strides: [0; 3] });
    let gemm = Gemm { precision, orientations, alpha: alpha.into(), beta: beta.into(), product, batch, triangle };
    // SAFETY: the matrices are borrowed, and the job has their sizes and strides.
    unsafe { multiply(threads, &Job::new(&gemm, product)) }
}

/// Runs one product, on as many threads as pay.
///
/// # Safety
/// The job's memory is valid for its types, and nothing else touches its output.
unsafe fn multiply(threads: &Threads, job: &Job) -> Result<()> {
    let set = InstructionSet::chosen()?;
    // SAFETY: the caller's contract, and parts that run together have their own outputs.
    let run = |part: &Job| unsafe { run_alone(set, part) };
    match useful_threads(threads, job.precision.input, job.sizes(), 1) {
        1 => run(job),
        // SAFETY: the caller's contract.
        parts => unsafe { share::share(threads, parts, job, &run) }?,
    }
    Ok(())
}

/// [`multiply`] on the calling thread.
unsafe fn run_alone(set: &InstructionSet, job: &Job) {
    if job.product.m == 0 || job.product.n == 0 {
        return;
    }
    // SAFETY: the caller's contract.
    unsafe {
        if !is_full(job.precision) {
            reduced::multiply(set, job);
        } else if is_for_faer(set, job) {
            for_type!(job.precision.input, on_faer)(job);
        } else if is_outer(job) || is_by_columns(job) {
            let ([a, b, c], kernels) = (job.product.addresses, set.kernels(job.precision.input));
            (if is_outer(job) { kernels.outer } else { kernels.by_columns })(&mut { *job }, a, b, c);
        } else if let Some(band) = job.band.filter(|band| !band.is_loose && is_deep(job)) {
            on_a_copy(set, job, band);
        } else {
            blocks::multiply(set.kernels(job.precision.input), job, Members::only(job));
        }
    }
}

/// Writes a matrix of `sizes` from its transpose or its adjoint. Each is an address and a leading dimension in bytes.
///
/// # Safety
/// Both are valid for the standard type, and they are apart.
pub(super) unsafe fn transpose(
    data_type: DataType,
    sizes: [usize; 2],
    conjugates: bool,
    from: (usize, usize),
    to: (usize, usize),
) -> Result<()> {
    let kernels = InstructionSet::chosen()?.kernels(data_type);
    let mut copier = kernels.copier(sizes, [from.1, kernels.size], to.1);
    copier.lines.conjugated[0] = conjugates && data_type.is_complex();
    // SAFETY: the caller's contract, and the processor has the chosen kernels.
    unsafe { copier.run(from.0, to.0) };
    Ok(())
}

/// The name of the instruction set that products use.
pub(crate) fn instruction_set() -> Result<&'static str> {
    Ok(InstructionSet::chosen()?.name)
}

/// Whose kernels run a product.
pub(super) fn path(gemm: &Gemm) -> &'static str {
    let (job, Ok(set)) = (Job::new(gemm, gemm.product), InstructionSet::chosen()) else { return "-" };
    if is_full(job.precision) && is_for_faer(set, &job) && !is_gram(&job) { "faer" } else { set.name }
}

/// Whether k is so long that a copy of C is small and costs nothing.
fn is_deep(job: &Job) -> bool {
    let [m, n, k] = job.sizes();
    is_full(job.precision) && m * n * job.precision.output.size() <= 2 << 20 && k >= 4 * m.max(n)
}

/// Runs a triangle where its tiles need not keep to the edge.
unsafe fn on_a_copy(set: &InstructionSet, job: &Job, band: Band) {
    thread_local! {
        static COPY: Scratch = const { Cell::new(Vec::new()) };
    }
    let ([m, n, _], size, c) = (job.sizes(), job.precision.output.size(), job.stored(2));
    with_scratch(&COPY, m * n * size, |room| {
        let mut loose = Job { band: Some(band.loosened()), ..*job };
        (loose.product.addresses[2], loose.product.leading_dimensions[2]) = (room.as_mut_ptr().expose_provenance(), m);
        let (in_place, aside) = ((c.address, c.step), (loose.product.addresses[2], m * size));
        // SAFETY: the contract of `multiply`, and the room holds C.
        unsafe {
            if job.beta != c64::ZERO {
                band.copy([m, n], size, in_place, aside);
            }
            run_alone(set, &loose);
            band.copy([m, n], size, aside, in_place);
        }
    });
}

#[inline]
fn useful_threads(threads: &Threads, input: DataType, sizes: [usize; 3], count: usize) -> usize {
    if threads.count() == 1 {
        return 1;
    }
    let [m, n, k] = sizes.map(|size| size as f64);
    let cost = if input.real() == DataType::F64 { 2.0 } else { 1.0 } * if input.is_complex() { 4.0 } else { 1.0 };
    // A byte from the cache costs about one multiply-add, and the smallest member 2,000.
    let work = m * n * k * cost + (m * k + k * n + m * n) * input.size() as f64 + 2e3;
    ((work * count as f64 / THREAD_WORK) as usize).clamp(1, threads.count())
}

/// Whether the data is summed as it is stored.
#[inline]
fn is_full(precision: Precision) -> bool {
    precision.compute == Compute::Full && precision.input.alignment() >= 4
}

/// Whether the product is α XᴴX or α X Xᴴ with a real α, and large enough to gain by its symmetry.
#[inline]
fn is_gram(job: &Job) -> bool {
    let (Product { m, n, k, addresses, leading_dimensions }, [a, b]) = (job.product, job.orientations);
    (addresses[0], leading_dimensions[0], m) == (addresses[1], leading_dimensions[1], n)
        && (a.transposed != b.transposed && (a.conjugated != b.conjugated) == job.precision.input.is_complex())
        && job.band.is_none()
        && (job.alpha.im == 0.0 && job.beta == c64::ZERO && is_full(job.precision))
        && (n >= 16 && k >= 256)
}

/// Computes the lower triangle of a Hermitian product, and reflects it.
unsafe fn gram(threads: &Threads, job: &Job) -> Result<()> {
    unsafe fn reflect<T: ComplexField>(job: &Job) {
        // SAFETY: the contract of `multiply`.
        let mut c = unsafe { output::<T>(&job.product) };
        for j in 0..c.ncols() {
            c[(j, j)] = T::from_real_impl(&T::real_part_impl(&c[(j, j)]));
            (0..j).for_each(|i| c[(i, j)] = T::conj_impl(&c[(j, i)]));
        }
    }
    // SAFETY: the contract of `multiply`.
    unsafe {
        multiply(threads, &Job { band: Some(Band::new(Triangle::Lower).loosened()), ..*job })?;
        for_type!(job.precision.input, reflect)(job);
    }
    Ok(())
}

/// # Safety
/// The product's output is valid elements of `T` that nothing else touches during `'a`.
unsafe fn output<'a, T>(product: &Product) -> MatMut<'a, T> {
    let Product { m, n, addresses, leading_dimensions, .. } = *product;
    // SAFETY: the caller's contract.
    unsafe { MatMut::from_raw_parts_mut(pointer(addresses[2]), m, n, 1, leading_dimensions[2] as isize) }
}
