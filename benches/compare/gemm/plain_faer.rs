//! The CPU peer: faer's `matmul` on each member, with as many threads as devblas has.

use std::ptr::with_exposed_provenance_mut;

use devblas::{DataType, Device, Element, GemmMember, Op, c32, c64};
use faer::linalg::matmul::matmul_with_conj;
use faer::traits::ComplexField;
use faer::{Accum, Conj, MatMut, MatRef, Par};

use super::cases::{Case, Form, Kind};
use super::{Addresses, Call, Peer};
use crate::Result;

pub struct PlainFaer(Par);

impl PlainFaer {
    pub fn new(device: &Device) -> Result<Self> {
        let threads = device.threads().ok_or("faer needs the CPU")?;
        rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
        Ok(Self(if threads == 1 { Par::Seq } else { Par::rayon(threads) }))
    }
}

impl Peer for PlainFaer {
    fn call(&self, kind: Kind, case: &Case, addresses: Addresses) -> Result<Call<'_>> {
        // A list of tiny members would be as much memory traffic as the matrices.
        let (listed, repeats) = if case.form == Form::Variable { (case.count, 1) } else { (1, case.count) };
        let (members, strides) = (Vec::from_iter((0..listed).map(|index| case.member(index))), case.strides());
        let multiply = match kind.data_type {
            DataType::F64 => multiply::<f64>,
            DataType::C64 => multiply::<c64>,
            DataType::F32 => multiply::<f32>,
            _ => multiply::<c32>,
        };
        Ok(Box::new(move || {
            members.iter().for_each(|member| multiply(member, (repeats, strides), addresses.arrays, self.0));
            Ok(())
        }))
    }
}

fn multiply<T: Element + ComplexField>(
    member: &GemmMember,
    (repeats, strides): (usize, [usize; 3]),
    arrays: [usize; 3],
    parallelism: Par,
) {
    let layouts = member.layouts();
    for index in 0..repeats {
        let [a, b, c] = [0, 1, 2].map(|operand| {
            let start = with_exposed_provenance_mut::<T>(arrays[operand])
                .wrapping_add(member.offsets[operand] + index * strides[operand]);
            (start, layouts[operand].rows, layouts[operand].cols)
        });
        let input = |(start, rows, cols): (*mut T, usize, usize), op| {
            // SAFETY: the operands hold every member of the case, and nothing else is running.
            let stored = unsafe { MatRef::from_raw_parts(start, rows, cols, 1, rows as isize) };
            (if op == Op::N { stored } else { stored.transpose() }, if op == Op::C { Conj::Yes } else { Conj::No })
        };
        let (a, b) = (input(a, member.ops[0]), input(b, member.ops[1]));
        // SAFETY: as for the inputs.
        let c = unsafe { MatMut::from_raw_parts_mut(c.0, c.1, c.2, 1, c.1 as isize) };
        matmul_with_conj(c, Accum::Replace, a.0, a.1, b.0, b.1, T::from_c64(c64::ONE), parallelism);
    }
}
