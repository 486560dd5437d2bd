//! Block operations and reductions. Their peer is a plain copy that moves as many bytes.

use devblas::DataType::{C32, C64, F32, F64};
use devblas::{Blas, Buffer, Constraint, Constraints, DataType, IndexMap, Layout, Points, Update, c64};
use rand::prelude::*;

use super::arrays::{Array, check};
use super::{Call, from_c};
use crate::timing::interleaved;
use crate::{Bench, Result};

#[rustfmt::skip]
const ROUTINES: [&str; 22] = [
    "axpy", "scal", "convert", "hadamard", "reciprocal", "split", "join", "transpose",
    "update", "khatri_rao", "gather", "scatter", "scatter_add", "distribute", "dotc", "nrm2", "asum", "amax", "density",
    "axpy from-c", "update from-c", "nrm2 from-c",
];

/// The nodes along one edge of a cell, which are consecutive points.
const RUN: usize = 8;

pub fn run(bench: &mut Bench) -> Result<()> {
    let on_gpu = bench.stream.device().is_gpu();
    let large = if on_gpu { 409_600 } else { 204_800 };
    // Each has its points, its vectors, and the gap after each column.
    let narrow =
        [(32_768, 1, 0), (10_240, 3, 0), (6400, 5, 0), (2560, 13, 0), (1024, 32, 0), (4096, 8, 2), (2560, 13, 3)];
    let sizes = [("block", (large, 200, 0)), ("few", (4096, 8, 0))].into_iter();
    let others = [(large * 16, 5, 0), (large * 3 / 2, 77, 0), (large, 100, 4)].map(|size| ("uneven", size));
    // A GPU takes no longer over a narrow block than over its launch.
    let narrow = narrow.into_iter().filter(|_| !on_gpu);
    for (group, size @ (count, vectors, gap)) in sizes.chain(narrow.map(|size| ("narrow", size))).chain(others) {
        for data_type in [F64, C64, F32, C32] {
            for routine in ROUTINES {
                for (points, name) in [(Points::Columns, "columns"), (Points::Rows, "rows")] {
                    let has_no_layout = ROUTINES[..8].iter().any(|other| routine.starts_with(other));
                    let needs_complex = matches!(routine, "split" | "join");
                    let takes_no_gaps = gap > 0 && routine.ends_with("from-c");
                    if !(takes_no_gaps
                        || has_no_layout && points == Points::Rows
                        || needs_complex && !data_type.is_complex())
                    {
                        let case = format!("{routine} {name} {count}x{vectors}");
                        let case = if gap > 0 { format!("{case}+{gap}") } else { case };
                        bench.routine((group, case, data_type), |bench| {
                            measure(bench, routine, data_type, points, size)
                        })?;
                    }
                }
            }
        }
    }
    Ok(())
}

/// Runs of consecutive points, in a random order. If they repeat, each comes twice.
fn cells(count: usize, repeats: bool) -> Vec<usize> {
    let mut runs: Vec<_> = (0..count / RUN).map(|run| if repeats { run / 2 } else { run }).collect();
    // A mesh numbers its points so that a cell's are near each other.
    runs.chunks_mut(512).for_each(|nearby| nearby.shuffle(&mut StdRng::seed_from_u64(0)));
    runs.into_iter().flat_map(|run| run * RUN..(run + 1) * RUN).collect()
}

fn measure(
    bench: &Bench,
    routine: &str,
    data_type: DataType,
    points: Points,
    (count, vectors, gap): (usize, usize, usize),
) -> Result<[f64; 3]> {
    let (blas, real, (routine, caller)) =
        (&Blas::new(&bench.stream), data_type.real(), routine.split_once(' ').unwrap_or((routine, "")));
    let new = |data_type, shape: (usize, usize), seed| {
        let (rows, cols) = points.arrange(shape);
        let gap = if rows.min(cols) > 1 { gap } else { 0 };
        Array::random(blas, data_type, Layout::new(rows, cols).with_leading_dimension(rows + gap), seed)
    };
    let (block, narrow) = ((count, vectors), if data_type.is_complex() { C32 } else { F32 });
    let (x_form, y_form, z_form) = match routine {
        "convert" => (
            (data_type, block),
            (real, (1, 1)),
            (if data_type == narrow { if narrow == F32 { F64 } else { C64 } } else { narrow }, block),
        ),
        "split" => ((data_type, block), (real, block), (real, block)),
        "join" => ((real, block), (real, block), (data_type, block)),
        "transpose" => ((data_type, (vectors, count)), (real, (1, 1)), (data_type, block)),
        "khatri_rao" => ((data_type, (count / 64, vectors)), (data_type, (64, vectors)), (data_type, block)),
        "dotc" => ((data_type, block), (data_type, block), (data_type, (1, vectors))),
        "nrm2" | "asum" | "amax" => ((data_type, block), (real, (1, 1)), (real, (1, vectors))),
        "density" => ((data_type, block), (data_type, block), (real, (count, 1))),
        "update" | "hadamard" => ((data_type, block), (data_type, block), (data_type, block)),
        _ => ((data_type, block), (real, (1, 1)), (data_type, block)),
    };
    let (x, y, z) = (&new(x_form.0, x_form.1, 0)?, &new(y_form.0, y_form.1, 1)?, &new(z_form.0, z_form.1, 2)?);
    let (r, u) = (&new(real, (count, 1), 3)?, &new(real, (1, vectors), 4)?);
    let [x_at, y_at, z_at] = [x, y, z].map(|array| move |i: usize, j: usize| array.at(points.arrange((i, j))));
    let indices = &cells(count, routine == "scatter_add");
    let map = &IndexMap::new(blas.stream(), indices, count)?;
    let entries = |point: usize| (0..count).filter(move |&k| indices[k] == point);
    // One running sum over millions of terms would itself miss the tolerance.
    let sum = |term: &dyn Fn(usize) -> c64| {
        (0..count).step_by(1024).map(|first| (first..count.min(first + 1024)).map(term).sum::<c64>()).sum::<c64>()
    };
    // The second half of the points are periodic images of the first.
    let tie = |point: usize| Constraint { point, offset: 0.0, terms: vec![(point - count / 2, 0.5)] };
    let constraints = &Constraints::new(blas.stream(), &Vec::from_iter((count / 2..count).map(tie)), count)?;

    macro_rules! case {
        ($call:expr, $bytes:expr, $expected:expr) => {
            (Box::new(move || Ok($call?)) as Call<'_>, $bytes, Box::new($expected) as Box<dyn Fn(usize, usize) -> c64>)
        };
    }
    let (all, twice) = (x.bytes() + y.bytes() + z.bytes(), 2 * z.bytes());
    let terms = Update {
        r: r.view().into(),
        u: u.view().into(),
        v: u.view().into(),
        y: y.view().into(),
        ..Update::new(x.view())
    };
    let terms = Update { alpha: 0.5.into(), beta: (-2.0).into(), ..terms };
    #[rustfmt::skip]
    let (mut ours, bytes, expected) = match routine {
        "axpy" => case!(blas.axpy(0.5, x.view(), z.view_mut()), all + z.bytes(), |i, j| 0.5 * x_at(i, j) + z_at(i, j)),
        "scal" => case!(blas.scal(-1.0, z.view_mut()), twice, |i, j| -z_at(i, j)),
        "convert" => case!(blas.copy(x.view(), z.view_mut()), all, x_at),
        "hadamard" => case!(blas.hadamard(x.view().adjoint().transpose(), y.view(), z.view_mut()), all,
            |i, j| x_at(i, j).conj() * y_at(i, j)),
        "reciprocal" => case!(blas.reciprocal(z.view_mut()), twice, |i, j| z_at(i, j).inv()),
        "split" => case!(blas.split(x.view(), y.view_mut(), z.view_mut()), all, |i, j| x_at(i, j).im.into()),
        "join" => case!(blas.join(x.view(), y.view(), z.view_mut()), all, |i, j| x_at(i, j) + c64::I * y_at(i, j)),
        "transpose" => case!(blas.geam(0.5, x.view().transpose(), 0.0, z.view_mut()), all, |i, j| 0.5 * x_at(j, i)),
        "update" => case!(blas.update(terms, z.view_mut()), all,
            |i, j| u.at_first(j) * (0.5 * r.at_first(i) * x_at(i, j) - 2.0 * y_at(i, j))),
        "khatri_rao" => case!(blas.khatri_rao(points, x.view(), y.view(), z.view_mut()), all,
            |i: usize, j| x_at(i / 64, j) * y_at(i % 64, j)),
        "gather" => case!(blas.gather(points, map, 1.0, Some(r.view()), x.view(), z.view_mut()), all,
            |k, j| r.at_first(k) * x_at(indices[k], j)),
        "scatter" => case!(blas.scatter(points, map, 1.0, None, x.view(), z.view_mut()), all,
            |i, j| entries(i).map(|k| x_at(k, j)).sum()),
        "scatter_add" => case!(blas.scatter_add(points, map, 1.0, None, x.view(), z.view_mut()), all,
            |i, j| z_at(i, j) + entries(i).map(|k| x_at(k, j)).sum::<c64>()),
        "distribute" => case!(blas.distribute(points, constraints, z.view_mut()), z.bytes(),
            |i, j| if i < count / 2 { z_at(i, j) } else { 0.5 * z_at(i - count / 2, j) }),
        "dotc" => case!(blas.dotc(x.view(), y.view(), z.view_mut()), all, |_, j| sum(&|i| x_at(i, j).conj() * y_at(i, j))),
        "nrm2" => case!(blas.nrm2(x.view(), z.view_mut()), all, |_, j| sum(&|i| x_at(i, j).norm_sqr().into()).sqrt()),
        "asum" => case!(blas.asum(x.view(), z.view_mut()), all, |_, j| sum(&|i| x_at(i, j).l1_norm().into())),
        "amax" => case!(blas.amax(x.view(), z.view_mut()), all,
            |_, j| (0..count).map(|i| x_at(i, j).l1_norm()).fold(0.0, f64::max).into()),
        _ => case!(blas.density(u.view(), x.view(), y.view(), z.view_mut()), all,
            |i, _| (0..vectors).map(|j| u.at_first(j) * x_at(i, j).conj() * y_at(i, j)).sum::<c64>().re.into()),
    };
    if !caller.is_empty() {
        ours = from_c::call(routine, points, [x, y, z], [r, u])?;
    }

    ours()?;
    let Layout { rows, cols, leading_dimension, .. } = z.layout;
    let samples = (0..=6).map(|sample: usize| (rows * cols - 1) * sample / 6);
    let read = |index: usize| Ok(z.read(blas, index % rows + index / rows * leading_dimension, 1)?[0]);
    let found = samples.clone().map(read).collect::<Result<Vec<_>>>()?;
    let expected = samples.map(|index| points.arrange((index % rows, index / rows))).map(|(i, j)| expected(i, j));
    check(&found, &expected.collect::<Vec<_>>(), if real == F64 && routine != "convert" { 1e-12 } else { 1e-6 })?;

    let half = Layout::new(bytes / 16, 1);
    let (from, mut to) = (Array::random(blas, F64, half, 0)?, Buffer::<f64>::zeros(blas.stream(), half.rows)?);
    let mut copy = || Ok(blas.stream().copy(from.view(), to.view_mut(0, half)?.untyped())?);
    let seconds = interleaved(blas.stream(), &mut [&mut *ours, &mut copy])?;
    Ok([seconds[0], seconds[1], bytes as f64 / bench.bandwidth])
}
