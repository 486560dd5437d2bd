//! Reductions. Sums run in f64, and the result does not depend on the threads.

mod scan;
mod state;
mod terms;

use std::cell::Cell;
use std::ops::Range;

use devblas_lapack::with_stack;
use faer::dyn_stack::StackReq;
use scan::{GROUP, Scan};
use state::State;

use super::convert::{Array, convert};
use super::dense::share;
use super::runs::offset;
use super::scratch::{Scratch, with_scratch};
use super::simd::Writer;
use super::{Threads, pointer};
use crate::ops::reduce::{Reduce, Reduction};
use crate::{DataType, Result};

/// Long vectors are cut into slices until there are this many tasks.
const TASKS: usize = 64;

thread_local! {
    static SUMS: Scratch = const { Cell::new(Vec::new()) };
}

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run).
pub(super) unsafe fn run(threads: &Threads, reduce: &Reduce) -> Result<()> {
    let ([length, count, batch], scan) = (reduce.sizes, Scan::new(reduce));
    let width = count.min(scan.most_vectors());
    let groups = count.div_ceil(width);
    let slices = (TASKS / (groups * batch)).min((length * width) >> 16).max(1);
    let slice_length = length.div_ceil(slices).next_multiple_of(GROUP);
    let (kept, work) =
        (if slices > 1 { slices * count * batch } else { 0 }, slice_length * width * reduce.data_type.size());
    with_stack(StackReq::new::<State>(kept), |stack| {
        let (mut states, _) = stack.make_with(kept, |_| State::default());
        let address = states.as_mut_ptr().expose_provenance();
        share(threads, groups * slices * batch, work as f64, &|task, _| {
            let (first, slice, member) = (task % groups * width, task / groups % slices, task / groups / slices);
            let places = length.min(slice * slice_length)..length.min((slice + 1) * slice_length);
            let vectors = first..count.min(first + width);
            // SAFETY: the caller's contract, and each slice of each vector is visited once.
            with_scratch(&SUMS, scan::ROOM, |room| unsafe {
                let [re, im] = scan.run(member, vectors.clone(), places.clone(), bytemuck::cast_slice_mut(room));
                let state = |vector, sums| State::new(reduce, [vector, member], places.clone(), sums);
                if slices > 1 {
                    for (vector, (&re, &im)) in vectors.zip(re.iter().zip(&*im)) {
                        let index = (member * count + vector) * slices + slice;
                        pointer::<State>(address).add(index).write(state(vector, [re, im]));
                    }
                    return;
                }
                if matches!(reduce.reduction, Reduction::Norm | Reduction::IndexOfLargest) {
                    for (vector, sum) in vectors.clone().zip(&mut *re) {
                        [*sum, _] = state(vector, [*sum, 0.0]).result(reduce.reduction);
                    }
                }
                store(reduce, member, vectors, [re, im]);
            });
            Ok(())
        })?;
        for (index, slices) in states.chunks(slices).enumerate() {
            let state = slices.iter().fold(State::default(), |state, &other| state.merged(reduce.reduction, other));
            let (vector, [re, im]) = (index % count, state.result(reduce.reduction));
            // SAFETY: the caller's contract.
            unsafe { store(reduce, index / count, vector..vector + 1, [&[re], &[im]]) };
        }
        Ok(())
    })?
}

/// Writes the results of some vectors, from their real and their imaginary parts.
///
/// # Safety
/// The result has those vectors, and nothing else touches them.
unsafe fn store(reduce: &Reduce, member: usize, vectors: Range<usize>, parts: [&[f64]; 2]) {
    let (result, real) = (reduce.result, reduce.data_type.real());
    let first = offset([0, vectors.start, member], result.steps);
    if reduce.reduction == Reduction::IndexOfLargest {
        for (index, &place) in parts[0].iter().enumerate() {
            // SAFETY: the caller's contract.
            unsafe { pointer::<i64>(result.address).add(first + index * result.steps[1]).write(place as i64) };
        }
        return;
    }
    let reals = 1 + usize::from(reduce.result_is_complex);
    for (part, values) in parts[..reals].iter().enumerate() {
        let from = Array { address: values.as_ptr().expose_provenance(), steps: [1, 0], data_type: DataType::F64 };
        let address = result.address + (first * reals + part) * real.size();
        let to = Array { address, steps: [result.steps[1] * reals, 0], data_type: real };
        // SAFETY: the caller's contract.
        unsafe { convert(from, to, [vectors.len(), 1], false, Writer::CACHED) };
    }
}
