//! C ← f (α A + β C).

use smallvec::smallvec;

use super::kernels::{Grid, Template, Variant};
use super::queue::GpuQueue;
use crate::ops::arguments::Placement;
use crate::ops::geam::{Geam, Source};
use crate::{Result, Triangle, c64};

pub(super) static TEMPLATE: Template = Template {
    entry: c"geam",
    sources: &[include_str!("kernels/types.cuh"), include_str!("kernels/number.cuh"), include_str!("kernels/geam.cu")],
    parameters: &["ELEMENT", "SOURCE"],
};

/// `Geam` in `geam.cu`.
#[repr(C)]
struct Arguments {
    sizes: [usize; 3],
    placements: [Placement; 2],
    scalars: [c64; 2],
    factors: usize,
    flags: [i32; 3],
}

/// A triangle as `number.cuh` has it.
pub(super) fn triangle_sign(triangle: Option<Triangle>) -> i32 {
    triangle.map_or(0, |triangle| if triangle == Triangle::Lower { 1 } else { -1 })
}

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run), with the context current.
pub(super) unsafe fn run(queue: &GpuQueue, geam: &Geam) -> Result<()> {
    let Geam { data_type, sizes: sizes @ [rows, cols, batch], a, c, form } = *geam;
    let (source, conjugated, stored) = match form.source {
        Source::Ones => (0, false, None),
        Source::General(orientation) => (1 + u32::from(orientation.transposed), orientation.conjugated, None),
        Source::Mirrored(mirror) => (3, mirror.hermitian, Some(mirror.stored)),
    };
    let arguments = Arguments {
        sizes,
        placements: [a, c],
        scalars: [form.alpha, form.beta],
        factors: form.factors.unwrap_or(0),
        flags: [conjugated.into(), triangle_sign(stored), triangle_sign(form.triangle)],
    };
    let kernel = queue.kernel(&Variant { template: &TEMPLATE, values: smallvec![data_type as u32, source] })?;
    // No GPU's memory holds a column of more tiles than a grid's first side can count.
    let blocks = [rows.div_ceil(32), cols.div_ceil(32).min(65_535), batch.min(65_535)].map(|count| count as u32);
    // SAFETY: the caller's contract. The grid covers the rows, and the kernel loops over the rest.
    unsafe {
        queue.launch(
            kernel,
            Grid { blocks, threads: if data_type.size() == 4 { 128 } else { 256 }, shared_bytes: 0 },
            &arguments,
        )
    }
}

#[cfg(test)]
#[test]
#[ignore = "needs NVRTC"]
fn every_form_compiles() {
    TEMPLATE.compile_all([0, 1, 4, 5].into_iter().flat_map(|element| (0..4).map(move |source| [element, source])));
}
