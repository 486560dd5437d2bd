//! Bad arguments are named, and leave the output as it was.

use std::ffi::c_void;

use devblas::DataType::{C32, F16, F32, F64};
use devblas::ErrorKind::{InvalidArgument, Unsupported};
use devblas::{
    Blas, Buffer, Compute, DataType, Device, GemmMember, GemmPlan, Layout, Matrix, Op, PointerArray, View, ViewMut, c64,
};

use crate::support::{assert_error, stream};

/// A good 2 x 2 product in one buffer of ones, for a test to spoil.
#[derive(Clone, Copy)]
struct Call {
    /// In bytes. `None` is a null pointer.
    offsets: [Option<usize>; 3],
    types: [DataType; 3],
    layouts: [Layout; 3],
    scalars: [c64; 2],
    compute: Compute,
}

fn attempt(spoil: impl FnOnce(&mut Call)) -> devblas::Result<()> {
    let stream = stream();
    let memory = Buffer::from_slice(&stream, &[1.0; 96]).unwrap();
    let mut call = Call {
        offsets: [Some(0), Some(256), Some(512)],
        types: [F64; 3],
        layouts: [Layout::new(2, 2); 3],
        scalars: [c64::ONE; 2],
        compute: Compute::Full,
    };
    spoil(&mut call);
    let Call { types, layouts, scalars: [alpha, beta], .. } = call;
    let [a, b, c] = call.offsets.map(|offset| {
        offset.map_or(std::ptr::null(), |offset| memory.as_ptr().wrapping_byte_add(offset).cast::<c_void>())
    });
    // SAFETY: a call that passes its checks lies within `memory`.
    let (a, b, c) = unsafe {
        (
            View::from_raw(a, types[0], layouts[0]),
            View::from_raw(b, types[1], layouts[1]),
            ViewMut::from_raw(c.cast_mut(), types[2], layouts[2]),
        )
    };
    let outcome = Blas::new(&stream).with_compute(call.compute).gemm(alpha, a, b, beta, c);
    assert!(outcome.is_ok() || memory.to_vec(&stream).unwrap() == [1.0; 96], "a failed call wrote to memory");
    outcome
}

#[test]
fn sizes() {
    attempt(|_| ()).unwrap();
    let message = "gemm: op(A) is 2x2 but op(B) is 3x2; the inner sizes must agree";
    assert_error(attempt(|call| call.layouts[1] = Layout::new(3, 2)), InvalidArgument, message);
    assert_error(
        attempt(|call| call.layouts[2] = Layout::new(2, 3)),
        InvalidArgument,
        "op(A) op(B) is 2x2 but C is 2x3",
    );
    assert_error(
        attempt(|call| call.layouts[0] = Layout::new(2, 2).batched(3)),
        InvalidArgument,
        "A has 3 batch members but C has 1",
    );
    for (operand, name) in ["A", "B", "C"].into_iter().enumerate() {
        let message = format!("the leading dimension of {name} is 1, less than its 2 rows");
        assert_error(attempt(|call| call.layouts[operand].leading_dimension = 1), InvalidArgument, &message);
        for leading_dimension in [usize::MAX, 1 << 61, (1 << 60) - 3] {
            let message = format!("the extent of {name} overflows");
            assert_error(
                attempt(|call| call.layouts[operand].leading_dimension = leading_dimension),
                InvalidArgument,
                &message,
            );
        }
        assert_error(
            attempt(|call| call.offsets[operand] = None),
            InvalidArgument,
            &format!("{name} is a null pointer"),
        );
        assert_error(attempt(|call| call.offsets[operand] = Some(132)), InvalidArgument, "f64 needs 8-byte alignment");
    }
    assert_error(
        attempt(|call| call.layouts[2] = Layout::new(2, 2).strided(1 << 40, 1 << 40)),
        InvalidArgument,
        "the extent of C overflows",
    );
}

#[test]
fn what_is_never_touched_may_be_anything() {
    attempt(|call| (call.scalars, call.offsets) = ([0.0, 2.0].map(c64::from), [None, Some(512), Some(512)])).unwrap();
    attempt(|call| (call.layouts, call.offsets) = ([Layout::new(2, 2).batched(0); 3], [None; 3])).unwrap();
    attempt(|call| call.layouts = [Layout::new(1, 1).with_leading_dimension(usize::MAX).strided(1, usize::MAX); 3])
        .unwrap();
}

#[test]
fn types_and_scalars() {
    assert_error(attempt(|call| call.types[1] = F32), Unsupported, "A is f64, B is f32 and C is f64");
    assert_error(attempt(|call| call.types = [F16, F16, C32]), Unsupported, "A is f16, B is f16 and C is c32");
    assert_error(attempt(|call| call.compute = Compute::Tf32), Unsupported, "compute type tf32 does not apply to f64");
    assert_error(
        attempt(|call| (call.types, call.compute) = ([F32; 3], Compute::F64)),
        Unsupported,
        "f64 does not apply to f32",
    );
    assert_error(attempt(|call| call.scalars[0].im = 2.0), InvalidArgument, "alpha is 1+2i but the data is real (f64)");
    assert_error(attempt(|call| call.scalars[1].im = 1e-300), InvalidArgument, "beta is");
}

#[test]
fn overlaps() {
    for stride in [0, 1, 3] {
        assert_error(
            attempt(|call| call.layouts[2] = Layout::new(2, 2).strided(2, stride)),
            InvalidArgument,
            "the members of C overlap",
        );
    }
    assert_error(attempt(|call| call.offsets[2] = Some(24)), InvalidArgument, "overlaps A (2x2");
    assert_error(attempt(|call| call.offsets[2] = Some(256)), InvalidArgument, "overlaps B (2x2");
}

#[test]
fn lists() {
    let stream = stream();
    let blas = Blas::new(&stream);
    let memory = Buffer::from_slice(&stream, &[1.0; 32]).unwrap();
    let attempt = |offsets: [[Option<usize>; 2]; 3]| {
        let pointers = offsets.map(|list| {
            list.map(|offset| offset.map_or(std::ptr::null(), |offset| memory.as_ptr().wrapping_add(offset)))
        });
        let layout = Layout::new(2, 2).batched(2);
        let [a, b, c] = pointers.each_ref().map(|list| PointerArray {
            pointers: list.as_ptr().cast(),
            data_type: F64,
            layout,
            op: Op::N,
        });
        // SAFETY: every pointer that passes the checks lies within `memory`.
        unsafe { blas.gemm_pointer_arrays(1.0, a, b, 1.0, c) }
    };
    let inputs = [Some(0), Some(4)];
    assert_error(
        attempt([inputs, [Some(0), None], [Some(16), Some(20)]]),
        InvalidArgument,
        "gemm_batched: B[1] is a null pointer",
    );
    assert_error(attempt([inputs, inputs, [Some(19), Some(16)]]), InvalidArgument, "C[1] overlaps C[0]");
    assert_error(attempt([inputs, [Some(0); 2], [Some(7), Some(16)]]), InvalidArgument, "C[0] overlaps A[1]");
    assert_eq!(memory.to_vec(&stream).unwrap(), [1.0; 32]);

    let [small, large] = [2, 3].map(|n| Matrix::<f64>::zeros(&stream, n, n).unwrap());
    let mut outputs = [2, 3].map(|n| Matrix::<f64>::zeros(&stream, n, n).unwrap());
    let (inputs, outputs) = ([small.view(), large.view()], &mut outputs.each_mut().map(Matrix::view_mut));
    assert_error(blas.gemm_batched(1.0, &inputs, &inputs, 0.0, outputs), InvalidArgument, "A[1] (f64 3x3");
    assert_error(
        blas.gemm_batched(1.0, &inputs[..1], &inputs, 0.0, outputs),
        InvalidArgument,
        "A has 1 members, B has 2 and C has 2",
    );
}

#[test]
fn plans() {
    let stream = stream();
    let member = |offsets| GemmMember::new([Op::N; 2], 2, 2, 2, offsets);
    let plan = |second| GemmPlan::new(&stream, &[member([0, 0, 8]), second]);
    assert_error(plan(member([0, 0, 11])), InvalidArgument, "gemm_plan: C[0] overlaps C[1]");
    assert_error(plan(member([0, usize::MAX, 0])), InvalidArgument, "the offset of B[1] overflows");
    assert_error(plan(GemmMember { k: 3, ..member([0; 3]) }), InvalidArgument, "the leading dimension of B[1] is 2");

    let blas = Blas::new(&stream);
    let (x, mut y) =
        (Matrix::<f64>::zeros(&stream, 4, 4).unwrap(), Matrix::from_slice(&stream, 16, 1, &[1.0; 16]).unwrap());
    let too_long = plan(member([0, 0, 13])).unwrap();
    assert_error(
        blas.gemm_planned(&too_long, 1.0, x.view(), x.view(), 0.0, y.view_mut()),
        InvalidArgument,
        "C has 16 elements but the plan needs 17",
    );
    let gapped = x.view().block(..3, ..).unwrap();
    assert_error(
        blas.gemm_planned(&too_long, 1.0, gapped, x.view(), 0.0, y.view_mut()),
        InvalidArgument,
        "must be a plain array",
    );

    // In one array, only a real overlap between members is refused.
    let (pointer, whole) = (y.view_mut().as_mut_ptr(), Layout::new(16, 1));
    // SAFETY: the views are of `y`, which only this stream uses.
    let (input, mut output) = unsafe { (View::from_raw(pointer, F64, whole), ViewMut::from_raw(pointer, F64, whole)) };
    let aliased = plan(member([4, 4, 2])).unwrap();
    assert_error(
        blas.gemm_planned(&aliased, 1.0, input, input, 0.0, output.view_mut()),
        InvalidArgument,
        "C[1] overlaps",
    );
    let apart = plan(member([12, 12, 4])).unwrap();
    blas.gemm_planned(&apart, 1.0, input, input, 0.0, output.view_mut()).unwrap();
    // The plan remembers that placement, and no other.
    let moved = output.block(4.., ..).unwrap();
    assert_error(blas.gemm_planned(&apart, 1.0, input, input, 0.0, moved), InvalidArgument, "C[0] overlaps");
    assert_eq!(y.to_vec(&stream).unwrap(), [[1.0; 4], [2.0; 4], [2.0; 4], [1.0; 4]].concat());
}

#[test]
#[ignore = "needs a GPU"]
fn operands_on_another_device() {
    let [gpu, cpu] = ["cuda", "cpu"].map(|name| Device::open(name).unwrap().default_stream());
    for (here, there, message) in [
        (&gpu, &cpu, "B is in the memory of cpu, but the stream is on cuda:0"),
        (&cpu, &gpu, "B is in the memory of cuda:0"),
    ] {
        let [a, b, mut c] = [here, there, here].map(|stream| Matrix::from_slice(stream, 1, 1, &[1.0]).unwrap());
        let blas = Blas::new(here);
        assert_error(blas.gemm(1.0, a.view(), b.view(), 1.0, c.view_mut()), InvalidArgument, message);
        // SAFETY: the view is read only on its own device, while B lives.
        let raw = unsafe { View::from_raw(b.view().as_ptr(), F64, Layout::new(1, 1)) };
        // A pointer that one device has accepted is still refused by the other.
        let mut square = Matrix::<f64>::zeros(there, 1, 1).unwrap();
        (0..2).for_each(|_| Blas::new(there).gemm(1.0, raw, raw, 0.0, square.view_mut()).unwrap());
        assert_eq!(square.to_vec(there).unwrap(), [1.0]);
        assert_error(blas.gemm(1.0, a.view(), raw, 1.0, c.view_mut()), InvalidArgument, message);
        let plan = GemmPlan::new(there, &[]).unwrap();
        assert_error(blas.gemm_planned(&plan, 1.0, a.view(), a.view(), 1.0, c.view_mut()), InvalidArgument, "the plan");
        assert_eq!(c.to_vec(here).unwrap(), [1.0]);
    }
}
