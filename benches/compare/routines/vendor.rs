//! The GPU's peer: cuBLAS and cuSOLVER, called directly with their workspace made beforehand.
//! A factorisation reads its `info` back, as any caller must.

use std::sync::OnceLock;

use cudarc::driver::CudaContext;
use devblas::{Blas, Buffer, DataType, Layout};

use super::Call;
use super::arrays::Array;
use super::dense::{Case, Peer};
use crate::Result;

// The values of NVIDIA's enums.
const N: usize = 0;
const C: usize = 2;
const LOWER: usize = 0;
const LEFT: usize = 0;
const RIGHT: usize = 1;
const NON_UNIT: usize = 0;
const INDEX_RANGE: usize = 1002;

/// cuBLAS needs a complex scalar aligned to its size.
#[repr(align(16))]
struct Aligned<T>([T; 2]);

static ONE_64: Aligned<f64> = Aligned([1.0, 0.0]);
static ONE_32: Aligned<f32> = Aligned([1.0, 0.0]);
static ZERO: Aligned<f64> = Aligned([0.0; 2]);

/// The handles of cuBLAS and cuSOLVER, on stream 0, for the life of the process.
static HANDLES: OnceLock<[usize; 2]> = OnceLock::new();

fn address<T>(value: &mut T) -> usize {
    std::ptr::from_mut(value).expose_provenance()
}

/// A function of either library with its arguments, which are all integers and addresses.
fn bind(name: &str, arguments: &[usize]) -> Result<Call<'static>> {
    type Function = unsafe extern "C" fn(
        usize,
        usize,
        usize,
        usize,
        usize,
        usize,
        usize,
        usize,
        usize,
        usize,
        usize,
        usize,
        usize,
        usize,
        usize,
        usize,
        usize,
    ) -> u32;
    // SAFETY: on 64-bit Linux, each such argument takes one register or stack slot, and a function ignores extra ones.
    let function = *unsafe {
        if name.starts_with("cublas") { cudarc::cublas::sys::culib() } else { cudarc::cusolver::sys::culib() }
            .get::<Function>(name)
    }?;
    let (name, x) = (name.to_owned(), std::array::from_fn::<_, 17, _>(|index| *arguments.get(index).unwrap_or(&0)));
    // SAFETY: the arguments are those that NVIDIA documents, on arrays that outlive the call.
    #[rustfmt::skip]
    return Ok(Box::new(move || match unsafe {
        function(x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7], x[8], x[9], x[10], x[11], x[12], x[13], x[14], x[15], x[16])
    } {
        0 => Ok(()),
        status => Err(format!("{name}: status {status}").into()),
    }));
}

fn handles(blas: &Blas) -> Result<[usize; 2]> {
    if let Some(handles) = HANDLES.get() {
        return Ok(*handles);
    }
    // This makes the GPU's context current, as it would be in a CUDA program.
    std::mem::forget(CudaContext::new(blas.stream().device().gpu_index().ok_or("cuBLAS needs a GPU")?)?);
    let mut handles = [0; 2];
    bind("cublasCreate_v2", &[address(&mut handles[0])])?()?;
    bind("cusolverDnCreate", &[address(&mut handles[1])])?()?;
    Ok(*HANDLES.get_or_init(|| handles))
}

/// The name of a complex routine, as the routine for this type.
fn typed(name: &str, data_type: DataType) -> String {
    let letter =
        ["D", "S", "Z", "C"][usize::from(data_type.real() == DataType::F32) + 2 * usize::from(data_type.is_complex())];
    let real = [("?he", "?sy"), ("?gerc", "?ger"), ("?un", "?or")]
        .iter()
        .fold(name.to_owned(), |name, (from, to)| name.replace(from, to));
    if data_type.is_complex() { name } else { &real }.replace('?', letter)
}

#[rustfmt::skip]
pub fn peer<'a>(case: &'a Case, blas: &Blas) -> Result<Peer<'a>> {
    let (&Case { n, k, .. }, [a, b, c, _], data_type) = (case, case.arrays.each_ref().map(Array::address), case.arrays[0].data_type);
    let one = if data_type.real() == DataType::F64 { ONE_64.0.as_ptr().expose_provenance() } else { ONE_32.0.as_ptr().expose_provenance() };
    let (zero, [handle, _]) = (ZERO.0.as_ptr().expose_provenance(), handles(blas)?);
    let call = |name: &str, arguments: &[usize]| bind(&typed(&format!("cublas?{name}"), data_type), &[&[handle], arguments].concat());
    // A real routine may refuse the conjugate transpose.
    let adjoint = if data_type.is_complex() { C } else { 1 };
    let calls = match case.routine {
        "peak" => vec![call("gemm_v2", &[adjoint, N, n, n, n, one, a, n, b, n, zero, c, n])?],
        "gemv" => vec![call("gemv_v2", &[N, n, n, one, a, n, b, 1, zero, c, 1])?],
        "hemv" => vec![call("hemv_v2", &[LOWER, n, one, a, n, b, 1, zero, c, 1])?],
        "ger" => vec![call("gerc_v2", &[n, n, one, b, 1, b, 1, c, n])?],
        "geam" => vec![call("geam", &[adjoint, N, n, n, one, b, n, zero, c, n, c, n])?],
        "hemm" => vec![call("hemm_v2", &[LEFT, LOWER, n, n, one, a, n, b, n, zero, c, n])?],
        "herk" => vec![call("herk_v2", &[LOWER, N, n, k, one, b, n, zero, c, n])?, call("gemm_v2", &[N, adjoint, n, n, k, one, b, n, b, n, zero, c, n])?],
        "herk-c" => vec![call("herk_v2", &[LOWER, adjoint, n, k, one, b, k, zero, c, n])?, call("gemm_v2", &[adjoint, N, n, n, k, one, b, k, b, k, zero, c, n])?],
        "gemmt" => vec![call("herkx", &[LOWER, N, n, k, one, a, n, b, n, zero, c, n])?, call("gemm_v2", &[N, adjoint, n, n, k, one, a, n, b, n, zero, c, n])?],
        "her2k" => vec![call("her2k_v2", &[LOWER, N, n, n, one, a, n, b, n, zero, c, n])?],
        // The best that a user can do is a real product with twice the rows.
        "gemm_mixed" => vec![bind(&typed("cublas?gemm_v2", data_type.real()), &[handle, N, N, 2 * n, n, n, one, b, 2 * n, a, n, zero, c, 2 * n])?],
        "trmm" => vec![call("trmm_v2", &[LEFT, LOWER, N, NON_UNIT, n, n, one, a, n, b, n, c, n])?],
        "trmm-in-place" => vec![call("trmm_v2", &[LEFT, LOWER, N, NON_UNIT, n, n, one, a, n, c, n, c, n])?],
        "trsm" => vec![call("trsm_v2", &[LEFT, LOWER, N, NON_UNIT, n, k, one, a, n, c, n])?],
        "trsm-right" => vec![call("trsm_v2", &[RIGHT, LOWER, adjoint, NON_UNIT, k, n, one, a, n, c, k])?],
        _ => return solver(case, blas),
    };
    Ok((calls, 2))
}

#[rustfmt::skip]
fn solver<'a>(case: &'a Case, blas: &Blas) -> Result<Peer<'a>> {
    let (&Case { n, k, .. }, [a, _, c, d], data_type) = (case, case.arrays.each_ref().map(Array::address), case.arrays[0].data_type);
    let (blas, [_, handle], w, batch) = (blas.clone(), handles(blas)?, case.values.address(), case.values.layout.batch);
    let members: Vec<_> = (0..batch).map(|member| c + member * n * n * data_type.size()).collect();
    let buffers = (Buffer::<u8>::zeros(blas.stream(), 1 << 30)?, Buffer::<u8>::zeros(blas.stream(), 16 * n)?, Buffer::from_slice(blas.stream(), &members)?);
    let (statuses, mut on_host) = (Buffer::<i32>::zeros(blas.stream(), batch)?, vec![0; batch]);
    let [work, extra, table, info] = [buffers.0.as_ptr().addr(), buffers.1.as_ptr().addr(), buffers.2.as_ptr().addr(), statuses.as_ptr().addr()];
    let call = |name: &str, arguments: &[usize]| bind(&typed(&format!("cusolverDn{name}"), data_type), &[&[handle], arguments].concat());
    let size = |name: &str, arguments: &[usize]| -> Result<usize> {
        let (mut size, mut on_host) = (0usize, 0usize);
        call(&format!("{name}_bufferSize"), &[arguments, &[address(&mut size), address(&mut on_host)]].concat())?()?;
        if size * data_type.size() > buffers.0.len() { Err("the peer's workspace is too small".into()) } else { Ok(size) }
    };
    let with_work = |name: &str, arguments: &[usize]| call(name, &[arguments, &[work, size(name, arguments)?, info]].concat());
    // `cudaDataType`, and room on the host that the libraries may write at any time.
    let tag = |data_type: DataType| usize::from(data_type.real() == DataType::F64) + 4 * usize::from(data_type.is_complex());
    let (tag, real_tag, host) = (tag(data_type), tag(data_type.real()), address(&mut Vec::leak(vec![0u128; 1 << 16])[0]));
    let factor = || call("?getrf", &[n, n, c, n, work, extra, info]);
    let solve = || call("?getrs", &[N, n, n, c, n, extra, d, n, info]);
    let mut steps = match (case.routine, batch) {
        ("potrf", 1) => vec![with_work("?potrf", &[LOWER, n, c, n])?],
        ("potrf", _) => vec![call("?potrfBatched", &[LOWER, n, table, n, info, batch])?],
        ("potrs", _) => return Ok((vec![call("?potrs", &[LOWER, n, n, a, n, c, n, Box::leak(Box::new(statuses)).as_ptr().addr()])?], 2)),
        ("trtri", _) => vec![call("Xtrtri", &[LOWER, NON_UNIT, n, tag, c, n, work, size("Xtrtri", &[LOWER, NON_UNIT, n, tag, c, n])?, host, 1 << 20, info])?],
        ("getrf", _) => vec![factor()?],
        ("gesv", _) => vec![factor()?, solve()?],
        ("inverse", _) => {
            let (stream, d) = (blas.stream().clone(), &case.arrays[3]);
            let diagonal = Layout::new(1, n).with_leading_dimension(n + 1);
            let identity = move || Ok(stream.memset(0, d.view_mut()).and_then(|()| stream.fill(1.0, d.part(0, diagonal)))?);
            vec![factor()?, Box::new(identity), solve()?]
        }
        ("qr", _) => vec![call("?geqrf", &[k, n, c, k, extra, work, size("?geqrf", &[k, n, c, k])?, info])?, with_work("?ungqr", &[k, n, n, c, k, extra])?],
        ("hegvd", _) => vec![with_work("?hegvd", &[1, 1, LOWER, n, c, n, d, n, w])?],
        // The bounds of an index range are not read, and being floats they take no integer's place.
        ("heevd-lowest", _) => vec![with_work("?heevdx", &[1, INDEX_RANGE, LOWER, n, c, n, 1, case.wanted(), host, w])?],
        (routine, 1) => vec![with_work("?heevd", &[(routine == "heevd").into(), LOWER, n, c, n, w])?],
        _ => vec![call("XsyevBatched", &[0, 1, LOWER, n, tag, c, n, real_tag, w, tag, work, buffers.0.len(), host, 1 << 20, info, batch])?],
    };
    let all = move || {
        let _alive = &buffers;
        steps.iter_mut().try_for_each(|step| step())?;
        statuses.download(blas.stream(), &mut on_host)?;
        if on_host.iter().all(|&status| status == 0) { Ok(()) } else { Err(format!("the peer's info is {on_host:?}").into()) }
    };
    Ok((vec![Box::new(all)], if matches!(case.routine, "gesv" | "inverse") { 3 } else { 2 }))
}
