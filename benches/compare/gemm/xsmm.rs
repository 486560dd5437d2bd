//! A CPU peer: a kernel that libxsmm compiles for the case's shape beforehand, called on each member.

use std::path::Path;

use devblas::{DataType, Op};
use libloading::Library;

use super::cases::{Case, Form, Kind};
use super::{Addresses, Call, Peer};
use crate::Result;

/// `libxsmm_gemm_shape`: m, n and k, the leading dimensions, and the types of A, B, C and the sums.
#[repr(C)]
struct Shape([i32; 3], [i32; 3], [i32; 4]);

/// `libxsmm_gemm_param`: the operation's state, then A, B and C, each of which starts with its address.
#[derive(Default)]
#[repr(C)]
struct Arguments([usize; 4], [[usize; 6]; 3]);

type Kernel = unsafe extern "C" fn(&Arguments);
type Dispatch = unsafe extern "C" fn(Shape, u32, u32) -> Option<Kernel>;

pub struct Xsmm(Dispatch);

impl Xsmm {
    pub fn load(path: &Path) -> Result<Self> {
        // SAFETY: the user named this library to be run. The signature is libxsmm 2's, and it stays loaded.
        Ok(Self(unsafe { *Box::leak(Box::new(Library::new(path)?)).get::<Dispatch>("libxsmm_dispatch_gemm")? }))
    }

    fn kernel(&self, kind: Kind, case: &Case) -> Option<Kernel> {
        // Its kernels have offsets of 32 bits, and transpose A on the stack.
        let is_large =
            case.sizes.iter().any(|&size| size > 4096) || case.ops[0] != Op::N && case.strides()[0] > 1 << 17;
        if kind.data_type.is_complex() || case.form == Form::Variable || is_large {
            return None;
        }
        let narrow = |sizes: [usize; 3]| sizes.map(|size| size as i32);
        let types = [i32::from(kind.data_type == DataType::F32); 4];
        // The flags are for a transposed A, a transposed B, and β = 0.
        let flags = u32::from(case.ops[0] != Op::N) | (u32::from(case.ops[1] != Op::N) << 1) | 4;
        // SAFETY: the call only compiles a kernel.
        unsafe { self.0(Shape(narrow(case.sizes), narrow(case.member(0).leading_dimensions), types), flags, 0) }
    }
}

impl Peer for Xsmm {
    fn serves(&self, kind: Kind, case: &Case) -> bool {
        self.kernel(kind, case).is_some()
    }

    fn call(&self, kind: Kind, case: &Case, addresses: Addresses) -> Result<Call<'_>> {
        let kernel = self.kernel(kind, case).ok_or("libxsmm has no such kernel")?;
        let (strides, count) = (case.strides().map(|stride| stride * kind.data_type.size()), case.count);
        Ok(Box::new(move || {
            let mut arguments = Arguments::default();
            for index in 0..count {
                (0..3)
                    .for_each(|operand| arguments.1[operand][0] = addresses.arrays[operand] + index * strides[operand]);
                // SAFETY: the operands hold every member of the case, and nothing else is running.
                unsafe { kernel(&arguments) };
            }
            Ok(())
        }))
    }
}
