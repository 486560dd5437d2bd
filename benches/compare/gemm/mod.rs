//! Matrix products.

pub mod cases;
#[cfg(feature = "cuda")]
mod cublas;
mod emulated;
mod first_call;
mod host_blas;
mod operands;
mod plain_faer;
mod xsmm;

use std::ffi::c_void;

use cases::{Case, Form, KINDS, Kind};
use devblas::{Blas, Buffer, DataType, Element, GemmPlan, Layout, Op, PointerArray, bf16, c32, c64, f16};
use operands::Operands;

use crate::c_library::{CLibrary, Scalar};
use crate::host_library::HostLibrary;
use crate::report::Row;
use crate::timing::interleaved;
use crate::{Bench, Result};

/// Queues C ← op(A) op(B) + β C for one case.
type Call<'a> = Box<dyn FnMut() -> Result<()> + 'a>;

/// Where a case's operands are.
#[derive(Clone, Copy)]
pub struct Addresses {
    pub arrays: [usize; 3],
    /// Arrays of the members' addresses, in device memory, for the forms that use them.
    pub tables: [usize; 3],
}

/// The library that a user would otherwise call.
pub trait Peer {
    fn call(&self, kind: Kind, case: &Case, addresses: Addresses) -> Result<Call<'_>>;

    /// Whether it can make the call at all.
    fn serves(&self, _kind: Kind, _case: &Case) -> bool {
        true
    }

    /// Other ways to make the call, of which a user could search for the best.
    fn alternatives(&self, _kind: Kind, _case: &Case, _addresses: Addresses) -> Result<Vec<Call<'_>>> {
        Ok(Vec::new())
    }

    /// One triangle of a Gram matrix, which is all that a user needs of it.
    fn triangle(&self, _kind: Kind, _case: &Case, _addresses: Addresses) -> Result<Option<Call<'_>>> {
        Ok(None)
    }
}

/// Plain faer and the installed libraries, as far as the arguments allow them.
fn host_peers(bench: &Bench) -> Result<Vec<Box<dyn Peer>>> {
    let (mut names, mut peers) = (Vec::new(), Vec::<Box<dyn Peer>>::new());
    for library in HostLibrary::load_all(bench)? {
        names.push(&*library.name);
        peers.push(Box::new(library));
    }
    if bench.wants_peer("faer") {
        names.push("faer");
        peers.push(Box::new(plain_faer::PlainFaer::new(bench.stream.device())?));
    }
    if let Some(path) = &bench.arguments.libxsmm {
        names.push("libxsmm");
        peers.push(Box::new(xsmm::Xsmm::load(path)?));
    }
    println!("The peer is the fastest of: {}", names.join(", "));
    if peers.is_empty() { Err("none of the peers is installed".into()) } else { Ok(peers) }
}

pub fn peers(bench: &Bench) -> Result<Vec<Box<dyn Peer>>> {
    match bench.stream.device().is_gpu() {
        #[cfg(feature = "cuda")]
        true => Ok(vec![Box::new(cublas::Cublas::new(&bench.stream)?)]),
        _ => host_peers(bench),
    }
}

pub fn run(bench: &mut Bench, peers: &[Box<dyn Peer>]) -> Result<()> {
    let on_gpu = bench.stream.device().is_gpu();
    if on_gpu {
        first_call::run(bench, &*peers[0])?;
        emulated::run(bench, &*peers[0])?;
    }
    let mut c_library = None;
    for (index, &kind) in KINDS.iter().enumerate() {
        let mut cases = cases::cases(index, on_gpu, bench.arguments.seed);
        cases.retain(|case| bench.wants(case.group, &case.name(), kind.name));
        if c_library.is_none() && cases.iter().any(|case| case.form == Form::FromC) {
            c_library = Some(CLibrary::load()?);
        }
        let run_kind = match kind.data_type {
            _ if cases.is_empty() => continue,
            DataType::F64 => run_kind::<f64>,
            DataType::C64 => run_kind::<c64>,
            DataType::F32 => run_kind::<f32>,
            DataType::C32 => run_kind::<c32>,
            DataType::F16 => run_kind::<f16>,
            _ => run_kind::<bf16>,
        };
        run_kind(bench, peers, c_library.as_ref(), kind, &cases)?;
    }
    Ok(())
}

fn run_kind<T: Element>(
    bench: &mut Bench,
    peers: &[Box<dyn Peer>],
    c_library: Option<&CLibrary>,
    kind: Kind,
    cases: &[Case],
) -> Result<()> {
    let stream = &bench.stream.clone();
    let large = Case::new("peak", [Op::T, Op::N], [if stream.device().is_gpu() { 8192 } else { 1536 }; 3], 1);
    let lengths = std::array::from_fn(|operand| {
        cases.iter().chain([&large]).map(|case| case.lengths()[operand]).fold(0, usize::max)
    });
    let mut operands = Operands::<T>::new(stream, lengths)?;
    // No CPU peer has the reduced precisions, so there the peers multiply in f32.
    let is_reduced = !stream.device().is_gpu() && !KINDS[..4].contains(&kind);
    let mut stand_in = is_reduced.then(|| Operands::<f32>::new(stream, lengths)).transpose()?;
    let (arrays, peer_kind) = (operands.addresses(), if is_reduced { KINDS[2] } else { kind });
    let peer_arrays = stand_in.as_ref().map_or(arrays, Operands::addresses);
    // The floor takes the peer's rate on a large square as the hardware's.
    let peak = large.multiply_adds()
        / interleaved(
            stream,
            &mut [&mut *peers[0].call(peer_kind, &large, Addresses { arrays: peer_arrays, tables: [0; 3] })?],
        )?[0];

    for case in cases {
        let mut measure = || -> Result<Row> {
            let listed = if matches!(case.form, Form::Pointers | Form::Variable) { case.count } else { 0 };
            let members: Vec<_> = (0..listed).map(|index| case.member(index)).collect();
            let address = |operand: usize| {
                members.iter().map(move |member| arrays[operand] + member.offsets[operand] * size_of::<T>())
            };
            let table = Buffer::from_slice(stream, &(0..3).flat_map(address).collect::<Vec<_>>())?;
            let tables = [0, 1, 2].map(|operand| table.as_ptr().wrapping_add(operand * listed).expose_provenance());
            let addresses = Addresses { arrays, tables };

            let mut theirs = Vec::new();
            for peer in peers.iter().filter(|peer| peer.serves(peer_kind, case)) {
                let [a, b, c] = peer_arrays;
                let addresses = Addresses { arrays: [a, if case.form == Form::Gram { a } else { b }, c], tables };
                let mut call = peer.call(peer_kind, case, addresses)?;
                let checked = match &mut stand_in {
                    Some(operands) => operands.check(stream, peer_kind, case, |_| call()),
                    None => operands.check(stream, kind, case, |_| call()),
                };
                checked.map_err(|error| format!("the peer: {error}"))?;
                theirs.push(call);
                if case.form == Form::Gram
                    && let Some(mut call) = peer.triangle(kind, case, addresses)?
                {
                    operands.check_part(stream, kind, case, true, |_| call())?;
                    theirs.push(call);
                }
            }
            operands
                .check(stream, kind, case, |operands| ours(stream, c_library, kind, case, operands, addresses)?())?;
            let mut ours = ours(stream, c_library, kind, case, &mut operands, addresses)?;
            let mut tuned = None;
            for mut call in if bench.arguments.best_algorithm && !case.accumulates {
                peers[0].alternatives(kind, case, addresses)?
            } else {
                Vec::new()
            } {
                // The first call is a warm-up, and shows whether the algorithm runs at all.
                if call().is_ok() {
                    let start = stream.record()?;
                    call()?;
                    let time = stream.record()?.elapsed_since(&start)?;
                    tuned = tuned.filter(|(best, _)| *best < time).or(Some((time, call)));
                }
            }
            let mut sides: Vec<crate::timing::Side<'_>> = vec![&mut *ours];
            sides.extend(theirs.iter_mut().map(|call| &mut **call as _));
            let untuned = sides.len();
            sides.extend(tuned.as_mut().map(|(_, call)| &mut **call as _));
            let seconds = interleaved(stream, &mut sides)?;
            let [a, b, c] = case.lengths();
            let bytes = ((a + b + c * (1 + usize::from(case.accumulates))) * size_of::<T>()) as f64;
            Ok(Row {
                group: case.group,
                case: case.name(),
                data_type: kind.name.into(),
                ours: seconds[0],
                peer: seconds[1..untuned].iter().copied().fold(f64::INFINITY, f64::min),
                tuned_peer: seconds.get(untuned).copied(),
                floor: (bytes / bench.bandwidth).max(case.multiply_adds() / peak),
            })
        };
        match measure() {
            Ok(row) => bench.report.add(row)?,
            Err(error) => bench.report.fail(&case.name(), kind.name, &*error),
        }
    }
    Ok(())
}

/// The case through devblas, as a user would write it.
fn ours<'a, T: Element>(
    stream: &devblas::Stream,
    c_library: Option<&'a CLibrary>,
    kind: Kind,
    case: &Case,
    operands: &'a mut Operands<T>,
    addresses: Addresses,
) -> Result<Call<'a>> {
    let (blas, [op_a, op_b]) = (Blas::new(stream).with_compute(kind.compute), case.ops);
    let layouts: [_; 3] = std::array::from_fn(|operand| match case.form {
        Form::Variable => Layout::new(case.lengths()[operand], 1),
        _ => case.member(0).layouts()[operand].strided(case.count, case.strides()[operand]),
    });
    let [a, b, c] = &mut operands.buffers;
    let b = if case.form == Form::Gram { &*a } else { &*b };
    let (a, b, mut c) = (a.view(0, layouts[0])?.op(op_a), b.view(0, layouts[1])?.op(op_b), c.view_mut(0, layouts[2])?);
    Ok(match case.form {
        Form::Strided | Form::SharedB | Form::Gram => {
            let beta = f64::from(case.accumulates);
            Box::new(move || Ok(blas.gemm(1.0, a, b, beta, c.view_mut())?))
        }
        Form::Variable => {
            let plan = GemmPlan::new(stream, &(0..case.count).map(|index| case.member(index)).collect::<Vec<_>>())?;
            Box::new(move || Ok(blas.gemm_planned(&plan, 1.0, a, b, 0.0, c.view_mut())?))
        }
        Form::Pointers => {
            let [a, b, c] = [(0, op_a), (1, op_b), (2, Op::N)].map(|(operand, op)| PointerArray {
                pointers: std::ptr::with_exposed_provenance(addresses.tables[operand]),
                data_type: kind.data_type,
                layout: layouts[operand],
                op,
            });
            // SAFETY: the tables point into the operands, which only this stream uses.
            Box::new(move || Ok(unsafe { blas.gemm_pointer_arrays(1.0, a, b, 0.0, c) }?))
        }
        Form::FromC => from_c(c_library.ok_or("the C library is not loaded")?, kind, case, addresses)?,
    })
}

fn from_c<'a>(library: &'a CLibrary, kind: Kind, case: &Case, addresses: Addresses) -> Result<Call<'a>> {
    #[rustfmt::skip]
    type Strided = unsafe extern "C" fn(
        *mut c_void, i32, i32, i64, i64, i64, Scalar, usize, i32, i64, i64, usize, i32, i64, i64, Scalar, usize, i32, i64, i64, i64, i32,
    ) -> i32;
    // SAFETY: the signature is the header's, with addresses as integers.
    let gemm = unsafe { library.function::<Strided>("devblas_gemm_strided_batched") }?;
    // The header's constants follow the order of Rust's variants.
    let ([op_a, op_b], tag) = (case.ops.map(|op| 10 + op as i32), 20 + kind.data_type as i32);
    let compute = 40 + kind.compute as i32;
    let [[m, n, k], [lda, ldb, ldc], [stride_a, stride_b, stride_c]] =
        [case.sizes, case.member(0).leading_dimensions, case.strides()].map(|sizes| sizes.map(|size| size as i64));
    let ([a, b, c], count) = (addresses.arrays, case.count as i64);
    // SAFETY: the operands hold the case, and both sides of the library use one stream.
    #[rustfmt::skip]
    return Ok(Box::new(move || library.check(unsafe {
        gemm(library.stream, op_a, op_b, m, n, k, Scalar(1.0, 0.0), a, tag, lda, stride_a, b, tag, ldb, stride_b,
             Scalar(0.0, 0.0), c, tag, ldc, stride_c, count, compute)
    })));
}
