//! Products with a triangular or a mirrored matrix, on cuBLAS.

use std::ffi::c_void;
use std::ptr::with_exposed_provenance_mut;

use super::api::blas::{cublasDiagType_t, cublasFillMode_t, cublasSideMode_t};
use super::cublas::{HostScalar, operation};
use super::gemm::{Machine, emulation, has_compiler};
use super::queue::{GpuQueue, Resources};
use super::substitution;
use super::typed_api::TypedCublas;
use crate::ops::arguments::Placement;
use crate::ops::matrix_vector::Hemv;
use crate::ops::squarish::{Role, Squarish};
use crate::ops::triangular::Triangular;
use crate::{DataType, Diagonal, Result, Side, Triangle};

/// Above this order a member fills the GPU by itself.
pub(super) const LARGEST_BATCHED: usize = 512;

fn fill_mode(triangle: Triangle) -> cublasFillMode_t {
    match triangle {
        Triangle::Lower => cublasFillMode_t::CUBLAS_FILL_MODE_LOWER,
        Triangle::Upper => cublasFillMode_t::CUBLAS_FILL_MODE_UPPER,
    }
}

fn side_mode(side: Side) -> cublasSideMode_t {
    match side {
        Side::Left => cublasSideMode_t::CUBLAS_SIDE_LEFT,
        Side::Right => cublasSideMode_t::CUBLAS_SIDE_RIGHT,
    }
}

impl Placement {
    pub(super) fn pointer(&self, member: usize, data_type: DataType) -> *mut c_void {
        with_exposed_provenance_mut(self.member(member, data_type))
    }
}

/// Puts the addresses of each operand's members in device memory, one operand after another.
pub(super) fn list_members(
    queue: &GpuQueue,
    resources: &mut Resources,
    operands: &[Placement],
    data_type: DataType,
    batch: usize,
) -> Result<*mut *mut c_void> {
    let members = operands.iter().flat_map(|operand| (0..batch).map(|member| operand.member(member, data_type)));
    let addresses: smallvec::SmallVec<[usize; 256]> = members.collect();
    let (from, bytes) = (addresses.as_ptr().expose_provenance(), size_of_val(&addresses[..]));
    let table = resources.addresses.reserve(queue, bytes)?;
    // SAFETY: both sides have `bytes` bytes, and the driver has read ordinary host memory when it returns.
    unsafe { queue.gpu.driver.cuMemcpyAsync(table as u64, from as u64, bytes, queue.stream.0)? };
    Ok(with_exposed_provenance_mut(table))
}

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run), with the context current.
pub(super) unsafe fn triangular(queue: &GpuQueue, resources: &mut Resources, triangular: &Triangular) -> Result<()> {
    if substitution::accepts(queue, triangular) {
        // SAFETY: the same contract.
        return unsafe { substitution::run(queue, resources, triangular) };
    }
    let Triangular { data_type, sizes: [rows, cols, batch], action, a, b, source, .. } = *triangular;
    let (library, handle) = (TypedCublas::get()?, resources.cublas(queue)?.raw());
    let side = side_mode(action.side);
    let diagonal = match action.diagonal {
        Diagonal::NonUnit => cublasDiagType_t::CUBLAS_DIAG_NON_UNIT,
        Diagonal::Unit => cublasDiagType_t::CUBLAS_DIAG_UNIT,
    };
    let (fill, op) = (fill_mode(action.triangle), operation(triangular.orientation));
    let scalar = HostScalar::new(triangular.alpha, data_type);
    let (alpha, [m, n, lda, ldb]) =
        (scalar.as_ptr(), [rows, cols, a.leading_dimension, b.leading_dimension].map(|size| size as i64));
    if action.solves && batch > 1 && rows.max(cols) <= LARGEST_BATCHED {
        let a = list_members(queue, resources, &[a, b], data_type, batch)?;
        // SAFETY: the caller's contract, and B's addresses follow A's.
        return Ok(unsafe {
            library.trsm_batched(
                data_type,
                handle,
                side,
                fill,
                op,
                diagonal,
                m,
                n,
                alpha,
                a.cast(),
                lda,
                a.wrapping_add(batch),
                ldb,
                batch as i64,
            )
        }?);
    }
    for member in 0..batch {
        let [a, b, from] = [a, b, source].map(|operand| operand.pointer(member, data_type));
        let leading = source.leading_dimension as i64;
        // SAFETY: the caller's contract.
        unsafe {
            match action.solves {
                true => library.trsm(data_type, handle, side, fill, op, diagonal, m, n, alpha, a, lda, b, ldb)?,
                false => library
                    .trmm(data_type, handle, side, fill, op, diagonal, m, n, alpha, a, lda, from, leading, b, ldb)?,
            }
        }
    }
    Ok(())
}

/// # Safety
/// As for [`triangular`].
pub(super) unsafe fn hemv(queue: &GpuQueue, resources: &mut Resources, hemv: &Hemv) -> Result<()> {
    let Hemv { data_type, order, mirror, operands, .. } = *hemv;
    let (library, handle, fill) = (TypedCublas::get()?, resources.cublas(queue)?.raw(), fill_mode(mirror.stored));
    let scalars = [hemv.alpha, hemv.beta].map(|value| HostScalar::new(value, data_type));
    let [alpha, beta] = scalars.each_ref().map(HostScalar::as_ptr);
    let [lda, incx, incy] = operands.map(|operand| operand.leading_dimension as i64);
    let multiply = if mirror.hermitian { TypedCublas::hemv } else { TypedCublas::symv };
    for member in 0..hemv.batch {
        let [a, x, y] = operands.map(|operand| operand.pointer(member, data_type));
        // SAFETY: the caller's contract.
        unsafe { multiply(library, data_type, handle, fill, order as i64, alpha, a, lda, x, incx, beta, y, incy)? };
    }
    Ok(())
}

/// Whether cuBLAS's own routine is faster than our products would be.
pub(super) fn is_faster(machine: &Machine, call: &Squarish) -> bool {
    let Squarish { data_type, role, sizes: [rows, cols], .. } = *call;
    let (order, other) = if role == Role::Factor(Side::Right) { (cols, rows) } else { (rows, cols) };
    let (sizes, triangle) = match role {
        Role::Factor(_) => ([rows, cols, order], None),
        _ => ([rows, rows, cols], Some(call.mirror.stored)),
    };
    if call.emulated && emulation::is_likely(machine, data_type, sizes, triangle) {
        return false;
    }
    let is_squarish = other <= 4 * order;
    match (role, data_type) {
        _ if !has_compiler() => true,
        _ if !machine.is_hopper => is_squarish && order >= if role == Role::Update { 512 } else { 256 },
        // One launch, where ours make two or three.
        (Role::Factor(_), _) if order.max(other) <= 100 => true,
        (_, DataType::C64 | DataType::C32) if order.max(other) <= 100 => true,
        // Ours multiply these on the f64 tensor cores.
        (_, DataType::F32 | DataType::C32) => false,
        (Role::Factor(_), _) => is_squarish && (256..=768).contains(&order),
        (Role::PairedUpdate, _) => is_squarish && order >= 256,
        // C has tiles enough to need no split of a long sum.
        (Role::Update, _) if order >= 1900 => other < 1 << 31,
        // On smaller ones, `herk` is up to six times slower than `gemm`.
        (Role::Update, DataType::F64) => order.min(other) >= 512 && other <= 2 * order,
        (Role::Update, _) => is_squarish && order >= 384,
    }
}

/// # Safety
/// As for [`triangular`].
#[rustfmt::skip]
pub(super) unsafe fn squarish(queue: &GpuQueue, resources: &mut Resources, call: &Squarish) -> Result<()> {
    let Squarish { data_type, mirror, operands, .. } = *call;
    let (library, handle, fill) = (TypedCublas::get()?, resources.cublas(queue)?.raw(), fill_mode(mirror.stored));
    let scalars = [call.alpha, call.beta].map(|value| HostScalar::new(value, data_type));
    let ([alpha, beta], [m, n]) = (scalars.each_ref().map(HostScalar::as_ptr), call.sizes.map(|size| size as i64));
    let ([a, b, c], op) = (operands.map(|operand| operand.pointer(0, data_type)), operation(call.orientation));
    let [lda, ldb, ldc] = operands.map(|operand| operand.leading_dimension as i64);
    // SAFETY: the caller's contract. A real scalar is the first half of a complex one.
    Ok(unsafe {
        match call.role {
            Role::Factor(side) => (if mirror.hermitian { TypedCublas::hemm } else { TypedCublas::symm })(
                library, data_type, handle, side_mode(side), fill, m, n, alpha, a, lda, b, ldb, beta, c, ldc,
            ),
            Role::Update => (if mirror.hermitian { TypedCublas::herk } else { TypedCublas::syrk })(
                library, data_type, handle, fill, op, m, n, alpha, a, lda, beta, c, ldc,
            ),
            Role::PairedUpdate => (if mirror.hermitian { TypedCublas::her2k } else { TypedCublas::syr2k })(
                library, data_type, handle, fill, op, m, n, alpha, a, lda, b, ldb, beta, c, ldc,
            ),
        }
    }?)
}
