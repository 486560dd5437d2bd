//! The cell operator forced onto each tile shape, against the same operator on the CPU.

use std::cell::Cell;

use rand::prelude::*;
use rayon::prelude::*;

use super::super::shapes::Team;
use super::super::tiles::Tiling;
use super::engine_precisions;
use super::support::{decode, encode, unit_roundoff};
use crate::dft::{CellOperator, Forcing, Mesh, Operator, Step};
use crate::{Blas, Buffer, Compute, DataType, Device, Layout, Points, View, ViewMut, c64};

thread_local! {
    pub(super) static TILING: Cell<Option<Tiling>> = const { Cell::new(None) };
}

/// The tiling that this thread's next step must take.
pub(in super::super) fn forced_tiling() -> Option<Tiling> {
    TILING.take()
}

/// Y after one step on cells of `size` nodes and fewer, which overlap and leave some points idle.
fn step(
    device: &Device,
    (data_type, compute): (DataType, Compute),
    [vectors, size]: [usize; 2],
    seed: u64,
) -> Vec<c64> {
    let (stream, random) = (device.create_stream().unwrap(), &mut StdRng::seed_from_u64(seed));
    let (blas, sizes, points) =
        (Blas::new(&stream).with_compute(compute), [size, size, size, 5, size - 1], 2 * size + 40);
    let indices: Vec<_> = sizes.iter().flat_map(|&size| rand::seq::index::sample(random, points - 40, size)).collect();
    let mut operator =
        CellOperator::new(&stream, &Mesh { points, sizes: &sizes, indices: &indices, ..Mesh::default() }, data_type)
            .unwrap();
    let block = Layout::new(vectors, points).with_leading_dimension(vectors + 4);
    let [h, x, y, z, d] = [size * size, block.span(), block.span(), block.span(), vectors].map(|length| {
        let values: Vec<_> =
            (0..length).map(|_| c64::new(random.random_range(-1.0..1.0), random.random_range(-1.0..1.0))).collect();
        Buffer::from_slice(&stream, &encode(data_type, &values)).unwrap()
    });
    // SAFETY: each layout lies within its buffer, which only this stream uses.
    let view =
        |buffer: &Buffer<u8>, data_type, layout| unsafe { View::from_raw(buffer.as_ptr().cast(), data_type, layout) };
    for (index, size) in sizes.into_iter().enumerate() {
        operator.set_matrices(&blas, index, view(&h, data_type, Layout::new(size, size))).unwrap();
    }
    // SAFETY: the same.
    let output = unsafe { ViewMut::from_raw(y.as_ptr().cast_mut().cast(), data_type, block) };
    let (step, input) = (Step { points: Points::Columns, a: 0.5, b: -0.25, c: 0.75 }, view(&x, data_type, block));
    let forcing =
        Forcing { z: view(&z, data_type, block), weights: view(&d, data_type.real(), Layout::new(vectors, 1)) };
    if random.random() {
        operator.apply_forced(&blas, step, forcing, input, output)
    } else {
        operator.apply(&blas, step, input, output)
    }
    .unwrap();
    decode(data_type, &y.to_vec(&stream).unwrap())
}

#[test]
#[ignore = "needs a Hopper GPU"]
fn cells_on_every_tile_shape() {
    let [gpu, cpu] = ["cuda", "cpu"].map(|name| Device::builder().name(name).threads(1).open().unwrap());
    let precisions = engine_precisions().filter(|(types, _)| types.0.alignment() > 2);
    let cases: Vec<_> = precisions
        .flat_map(|((input, _, compute), class)| {
            class.shapes(Team::Crew, 128).map(move |shape| ((input, compute), shape))
        })
        .collect();
    cases.into_par_iter().enumerate().with_max_len(1).for_each(|(index, (types, shape))| {
        let (sizes, seed) = ([shape.tile()[0] + [1, 4][index % 2], shape.tile()[1] + 9], index as u64);
        let run = || {
            TILING.set(Some(Tiling { shape, slices: 1, turns: 1 }));
            let found = step(&gpu, types, sizes, seed);
            assert!(TILING.get().is_none(), "the step was not fused");
            found
        };
        let (found, roundoff) = (run(), if types.1 == Compute::Tf32 { 2e-4 } else { 8.0 * unit_roundoff(types.0) });
        assert!(found == run(), "the bits differ between runs");
        for (found, expected) in found.into_iter().zip(step(&cpu, types, sizes, seed)) {
            assert!(
                (found - expected).norm() <= roundoff * sizes[1] as f64,
                "{found} is not {expected} with {types:?} on {shape:?}"
            );
        }
    });
}
