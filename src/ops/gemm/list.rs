//! Batches whose members have one shape and lie anywhere.

use std::cell::Cell;
use std::ffi::c_void;
use std::fmt;
use std::sync::Arc;

use super::{Batch, Gemm};
use crate::backend::{self, Location};
use crate::error::{error, require, routine};
use crate::memory::overlap::find_conflict;
use crate::memory::{Operand, Orientation, Owner};
use crate::ops::Operation;
use crate::{Blas, DataType, Layout, Op, Result, Scalar, View, ViewMut};

/// An array of raw pointers to matrices of one shape, as `cublasGemmBatchedEx` takes.
#[derive(Clone, Copy, Debug)]
pub struct PointerArray {
    /// The array, in host memory or in the memory of the stream's GPU.
    pub pointers: *const *const c_void,
    /// The element type of the matrices.
    pub data_type: DataType,
    /// How each matrix is stored. Its batch is the length of the array, and its stride is ignored.
    pub layout: Layout,
    /// What the product does to each matrix. For the output it must be [`Op::N`].
    pub op: Op,
}

/// Prints as `A[3]`.
#[derive(Clone, Copy)]
pub(super) struct MemberName(pub &'static str, pub usize);

impl fmt::Display for MemberName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}[{}]", self.0, self.1)
    }
}

pub(super) const NAMES: [&str; 3] = ["A", "B", "C"];

thread_local! {
    /// The last call's list of addresses, kept so that the next need not allocate.
    static ADDRESSES: Cell<Option<Arc<Vec<usize>>>> = const { Cell::new(None) };
}

impl Blas {
    /// C\[i\] ← α A\[i\] B\[i\] + β C\[i\], for single matrices that lie anywhere.
    ///
    /// The members of a list have one shape, leading dimension and op. Each call checks them all,
    /// so a batch that is used many times is cheaper as a [`GemmPlan`](super::GemmPlan).
    pub fn gemm_batched<A, B, C>(
        &self,
        alpha: impl Into<Scalar>,
        a: &[View<'_, A>],
        b: &[View<'_, B>],
        beta: impl Into<Scalar>,
        c: &mut [ViewMut<'_, C>],
    ) -> Result<()> {
        routine("gemm_batched", || {
            check_lengths([a.len(), b.len(), c.len()])?;
            let member = |index: usize| [a[index].0, b[index].0, c[index].0];
            with_list(c.len(), |list| self.gemm_listed(alpha.into(), c.len(), &member, beta.into(), list))
        })
    }

    /// [`Self::gemm_batched`] on arrays of raw pointers.
    ///
    /// Arrays in ordinary host memory are read, and their members checked, before the call returns.
    /// A GPU reads arrays in its own, pinned or managed memory when the work runs, unchecked.
    ///
    /// # Safety
    /// Each array holds as many pointers as its layout's batch, and each pointer is fit for
    /// [`View::from_raw`] or [`ViewMut::from_raw`]. In arrays that a GPU reads, the pointers must
    /// also be aligned to the size of an element, and no output may overlap another matrix.
    pub unsafe fn gemm_pointer_arrays(
        &self,
        alpha: impl Into<Scalar>,
        a: PointerArray,
        b: PointerArray,
        beta: impl Into<Scalar>,
        c: PointerArray,
    ) -> Result<()> {
        let (alpha, beta, arrays) = (alpha.into(), beta.into(), [a, b, c]);
        routine("gemm_batched", || {
            check_lengths(arrays.map(|array| array.layout.batch))?;
            require!(c.op == Op::N, "the op of C is {:?}; an output cannot be transposed", c.op);
            let count = c.layout.batch;
            let shapes = arrays.map(|array| Operand {
                orientation: Orientation::default().then(array.op),
                ..Operand::new(
                    array.pointers.expose_provenance(),
                    array.data_type,
                    array.layout.strided(1, 0),
                    Owner::Caller,
                )
            });
            let gemm = self.describe_gemm(alpha, &shapes, beta)?;
            for (name, shape) in NAMES.into_iter().zip(&shapes) {
                shape.check_layout(name)?;
            }
            if count == 0 || gemm.changes_nothing() {
                return Ok(());
            }
            let first_used = if gemm.reads_inputs() { 0 } else { 2 };
            if self.check_pointer_arrays(&shapes, first_used, count)? != Location::Host {
                // SAFETY: the arrays are checked, and the caller vouches for their members.
                return unsafe {
                    self.stream().submit(
                        &Operation::Gemm(Gemm { batch: Batch::Indirect { count, multiples: None }, ..gemm }),
                        [],
                    )
                };
            }
            // SAFETY: each array that is used is in host memory, aligned, and `count` long.
            let pointers = |operand: usize| unsafe { std::slice::from_raw_parts(arrays[operand].pointers, count) };
            if first_used == 0 && self.are_plainly_valid(&shapes, [0, 1, 2].map(pointers)) {
                return with_list(count, |list| {
                    Arc::make_mut(list).extend((0..3).flat_map(pointers).map(|pointer| pointer.expose_provenance()));
                    // SAFETY: every member is checked above.
                    unsafe {
                        self.stream().submit(&Operation::Gemm(Gemm { batch: Batch::Listed(list.clone()), ..gemm }), [])
                    }
                });
            }
            let member = |index: usize| {
                let mut operands = shapes;
                for (operand, pointers) in operands.iter_mut().skip(first_used).zip((first_used..3).map(pointers)) {
                    operand.address = pointers[index].expose_provenance();
                }
                operands
            };
            with_list(count, |list| self.gemm_listed(alpha, count, &member, beta, list))
        })
    }

    /// Settles the usual batch in one quick pass: valid pointers, ascending outputs, and inputs elsewhere.
    /// Any other is checked member by member, which also names what is wrong.
    fn are_plainly_valid(&self, shapes: &[Operand<'_>; 3], pointers: [&[*const c_void]; 3]) -> bool {
        let device = self.stream().device().location();
        let [a, b, c] = [0, 1, 2].map(|operand| {
            let (mut low, mut high, mut bits) = (usize::MAX, 0, 0);
            for address in pointers[operand].iter().map(|pointer| pointer.addr()) {
                (low, high, bits) = (low.min(address), high.max(address), bits | address);
                if backend::locate_expecting(address, device).is_some_and(|location| location != device) {
                    return None;
                }
            }
            let [first, last] = [low, high].map(|address| Operand { address, ..shapes[operand] });
            let is_valid = bits % first.data_type.alignment() == 0
                && first.check_memory("").is_ok()
                && last.check_memory("").is_ok();
            is_valid.then(|| (low..last.region().end(), last.region().end() - high))
        });
        let (Some((a, _)), Some((b, _)), Some((c, bytes))) = (a, b, c) else { return false };
        pointers[2].is_sorted_by(|one, next| one.addr() + bytes <= next.addr())
            && [a, b].iter().all(|input| input.end <= c.start || input.start >= c.end)
    }

    /// Checks the arrays themselves, and finds the one place where they all are.
    fn check_pointer_arrays(&self, arrays: &[Operand<'_>; 3], first_used: usize, count: usize) -> Result<Location> {
        let device = self.stream().device().location();
        let locate = |array: &Operand<'_>| backend::locate(array.address).unwrap_or(device);
        for (name, array) in NAMES.into_iter().zip(arrays).skip(first_used) {
            let pointers = Operand { data_type: DataType::F64, layout: Layout::new(count, 1), ..*array };
            pointers.check_memory(format_args!("the array {name}"))?;
        }
        let place = locate(&arrays[2]);
        require!(
            place == Location::Host || place == device,
            "the array C is in the memory of {place}, but the stream is on {device}"
        );
        for (name, array) in NAMES.into_iter().zip(&arrays[..2]).skip(first_used) {
            let location = locate(array);
            require!(
                location == place,
                "the array {name} is in the memory of {location}, but the array C is in that of {place}"
            );
        }
        Ok(place)
    }

    fn gemm_listed<'a>(
        &self,
        alpha: Scalar,
        count: usize,
        member: &dyn Fn(usize) -> [Operand<'a>; 3],
        beta: Scalar,
        list: &mut Arc<Vec<usize>>,
    ) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        let first = member(0);
        let gemm = self.describe_gemm(alpha, &first, beta)?;
        let addresses = Arc::make_mut(list);
        addresses.resize(3 * count, 0);

        let mut has_raw_pointers = false;
        for index in 0..count {
            let operands = member(index);
            for (position, (operand, first)) in operands.iter().zip(&first).enumerate() {
                let name = MemberName(NAMES[position], index);
                require!(
                    operand.layout.batch == 1,
                    "{name} is a batch of {}; it must be one matrix",
                    operand.layout.batch
                );
                let form = |operand: &Operand<'_>| (operand.data_type, operand.layout.tidied(), operand.orientation);
                require!(
                    form(operand) == form(first),
                    "{name} ({} {}) differs from the first ({} {}) in type, layout or op; use a plan for mixed sizes",
                    operand.data_type,
                    operand.layout,
                    first.data_type,
                    first.layout
                );
                addresses[position * count + index] = operand.address;
                has_raw_pointers |= matches!(operand.owner, Owner::Caller);
            }
            self.check_gemm_memory(&gemm, &operands, NAMES.map(|name| MemberName(name, index)))?;
        }
        if gemm.changes_nothing() {
            return Ok(());
        }
        // Between borrowed views, the borrow checker has already ruled out any overlap.
        if has_raw_pointers {
            check_conflicts(count, gemm.reads_inputs(), |position, index| {
                Operand { address: addresses[position * count + index], ..first[position] }.region()
            })?;
        }

        let accesses = (0..count).map(member).flat_map(|[a, b, c]| [a.read(), b.read(), c.written()]);
        let operation = Operation::Gemm(Gemm { batch: Batch::Listed(list.clone()), ..gemm });
        // SAFETY: every member is checked above.
        unsafe { self.stream().submit(&operation, accesses) }
    }
}

/// Lends this thread's list of addresses, empty and with room for `count` members.
fn with_list(count: usize, work: impl FnOnce(&mut Arc<Vec<usize>>) -> Result<()>) -> Result<()> {
    let mut list = ADDRESSES.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let addresses = Arc::make_mut(&mut list);
    addresses.clear();
    addresses
        .try_reserve(count.saturating_mul(3))
        .map_err(|_| error!(OutOfMemory, "the host has no room to list {count} members"))?;
    let outcome = work(&mut list);
    let _ = ADDRESSES.try_with(|cell| cell.set(Some(list)));
    outcome
}

fn check_lengths([a, b, c]: [usize; 3]) -> Result<()> {
    require!(a == c && b == c, "A has {a} members, B has {b} and C has {c}; they must agree");
    Ok(())
}

/// Checks that no member of C overlaps another, nor, if `with_inputs`, a member of A or B.
/// `region` takes the operand (0 to 2) and the member.
pub(super) fn check_conflicts(
    count: usize,
    with_inputs: bool,
    region: impl Fn(usize, usize) -> crate::memory::overlap::Region,
) -> Result<()> {
    // Outputs come first: C, then B, then A.
    let split = |index: usize| (2 - index / count, index % count);
    let total = if with_inputs { 3 * count } else { count };
    let conflict = find_conflict(count, total, |index| {
        let (operand, member) = split(index);
        region(operand, member)
    });
    let name = |(operand, member): (usize, usize)| MemberName(NAMES[operand], member);
    conflict.map_or(Ok(()), |(output, other)| {
        Err(error!(
            InvalidArgument,
            "{} overlaps {}; an output must overlap nothing",
            name(split(output)),
            name(split(other))
        ))
    })
}
