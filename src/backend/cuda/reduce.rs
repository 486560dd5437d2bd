//! Reductions, in one launch or two, with no atomics.

use super::kernels::{Template, Variant, looping_grid};
use super::queue::{GpuQueue, Resources};
use crate::Result;
use crate::ops::reduce::{Reduce, Vectors};

pub(super) static TEMPLATE: Template = Template {
    entry: c"reduce",
    sources: &[
        include_str!("kernels/types.cuh"),
        include_str!("kernels/number.cuh"),
        include_str!("kernels/reduce.cu"),
    ],
    parameters: &["ELEMENT", "REDUCTION", "PACK", "ACROSS", "ALIGNED", "MERGING"],
};

const THREADS: usize = 256;
/// The most that a `State` in `reduce.cu` takes.
const STATE_BYTES: usize = 24;

/// `Reduce` in `reduce.cu`.
#[repr(C)]
struct Arguments {
    sizes: [usize; 3],
    /// X, Y, the weights and the result.
    operands: [Vectors; 4],
    states: usize,
    slices: usize,
    slice_length: usize,
    /// The width, and whether the result is complex.
    flags: [u32; 2],
}

/// How threads walk the vectors.
#[derive(Clone, Copy)]
struct Walk {
    /// The length and the count, in packets.
    sizes: [usize; 2],
    pack: usize,
    across: bool,
    /// How many vectors, or packets of them, a block takes.
    width: usize,
}

impl Walk {
    /// A thread on one vector has about `each` packets.
    fn new(mut sizes: [usize; 2], pack: usize, across: bool, each: usize) -> Self {
        sizes[usize::from(across)] /= pack;
        let [length, count] = sizes;
        let width = match across {
            true if count <= THREADS / 2 => count,
            true => count.div_ceil(count.div_ceil(64)).next_multiple_of(8),
            false => (THREADS / (length / each).next_power_of_two().clamp(4, THREADS)).min(count.next_power_of_two()),
        };
        Self { sizes, pack, across, width }
    }

    /// Long vectors are cut until there are enough blocks. Each block across vectors leaves many states.
    fn slices(&self, batch: usize) -> usize {
        let ([length, count], blocks) = (self.sizes, if self.across { 1584 } else { 4096 });
        (blocks / (count.div_ceil(self.width) * batch)).min(length / (THREADS / self.width * 16)).max(1)
    }
}

/// How many elements make a packet: 16 bytes if every packet is then whole and aligned, and else one.
fn pack(Reduce { data_type, sizes, x, y, .. }: &Reduce, across: bool) -> usize {
    let (pack, inner) = (16 / data_type.size(), usize::from(across));
    let fits = |Vectors { address, steps, .. }: &Vectors| {
        address % 16 == 0 && steps[inner] == 1 && (sizes[inner] | steps[1 - inner] | steps[2]) % pack == 0
    };
    if fits(x) && fits(y) { pack } else { 1 }
}

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run), with the context current.
pub(super) unsafe fn run(queue: &GpuQueue, resources: &mut Resources, reduce: &Reduce) -> Result<()> {
    let Reduce { reduction, data_type, sizes: [length, count, batch], x, y, weights, result, .. } = *reduce;
    let aligned = (x.address | y.address).is_multiple_of(data_type.size());
    let launch = |x: Vectors, Walk { sizes, pack, across, width }: Walk, (states, slices), merging: bool| {
        let arguments = Arguments {
            sizes: [sizes[0], sizes[1], batch],
            operands: [x, y, weights, result],
            states,
            slices,
            slice_length: sizes[0].div_ceil(slices).next_multiple_of(if across { 1 } else { 32 }),
            flags: [width as u32, reduce.result_is_complex.into()],
        };
        let flags = [across, aligned || merging, merging].map(u32::from);
        let values = [data_type as u32, reduction as u32, pack as u32].into_iter().chain(flags).collect();
        let kernel = queue.kernel(&Variant { template: &TEMPLATE, values })?;
        // SAFETY: the caller's contract. The kernel takes any grid, the packets fit, and there is room for the states.
        unsafe { queue.launch(kernel, looping_grid(sizes[1].div_ceil(width) * slices * batch), &arguments) }
    };
    let across = reduce.is_interleaved();
    let walk = Walk::new([length, count], pack(reduce, across), across, 16);
    let slices = walk.slices(batch);
    if slices == 1 {
        return launch(x, walk, (0, 1), false);
    }
    let states = resources.addresses.reserve(queue, slices * count * batch * STATE_BYTES)?;
    launch(x, walk, (states, slices), false)?;
    let x = Vectors { address: states, steps: [1, slices, slices * count], ..x };
    launch(x, Walk::new([slices, count], 1, false, 4), (0, 1), true)
}

#[cfg(test)]
#[test]
#[ignore = "needs NVRTC"]
fn every_form_compiles() {
    let forms = |reduction| [[0, reduction, 1, 0, 1, 1], [1, reduction, 4, 1, 1, 0], [4, reduction, 1, 0, 0, 0]];
    TEMPLATE.compile_all((0..6).flat_map(forms));
}
