//! How much an operation has to do: the usual count of flops, and each operand's bytes once for
//! each read and write.

use crate::kernel::Map;
use crate::memory::Orientation;
use crate::ops::Operation;
use crate::ops::cells::CellStep;
use crate::ops::geam::Source;
use crate::ops::gemm::{Batch, Gemm, Precision, Product};
use crate::ops::reduce::Reduction;
use crate::ops::solvers::{Solve, Task};
use crate::ops::squarish::Role;
use crate::{Compute, DataType, Side, c64};

pub(crate) struct Work {
    pub(super) kind: &'static str,
    pub(super) shape: String,
    pub(super) types: String,
    /// The code that runs it, unless the back end says more as it does so.
    pub(super) path: &'static str,
    pub(super) flops: f64,
    pub(super) bytes: f64,
}

impl Work {
    /// Work that devblas cannot see into.
    pub(crate) fn opaque(kind: &'static str) -> Self {
        Self { kind, shape: "-".into(), types: "-".into(), path: "caller", flops: 0.0, bytes: 0.0 }
    }

    pub(crate) fn of(operation: &Operation, path: &'static str) -> Self {
        let moved = |kind, shape: [usize; 3]| {
            let bytes = shape.iter().product::<usize>();
            Self { shape: format!("{bytes}B"), bytes: real(bytes), ..Self::opaque(kind) }
        };
        let work = match operation {
            Operation::Copy(copy) => moved("copy", copy.to.shape()),
            Operation::Fill(fill) => moved("fill", fill.region.shape()),
            Operation::Gemm(gemm) => Self::product(gemm),
            Operation::Map(map) => Self::map(map),
            Operation::Solve(solve) => Self::solve(solve),
            Operation::Geam(geam) => {
                let ([m, n, _], form) = (geam.sizes.map(real), geam.form);
                let passes =
                    1 + usize::from(!matches!(form.source, Source::Ones)) + usize::from(form.beta != c64::ZERO);
                let elements = if form.triangle.is_some() { m * (n + 1.0) / 2.0 } else { m * n };
                Self::batch("geam", geam.data_type, geam.sizes, 0.0, real(passes) * elements)
            }
            Operation::Hemv(hemv) => {
                let n = real(hemv.order);
                Self::batch(
                    "hemv",
                    hemv.data_type,
                    [hemv.order, hemv.order, hemv.batch],
                    2.0 * n * n,
                    n * (n + 5.0) / 2.0,
                )
            }
            Operation::Squarish(call) => {
                let [rows, cols] = call.sizes;
                let (order, block) =
                    (real(if call.role == Role::Factor(Side::Right) { cols } else { rows }), real(rows * cols));
                let blocks = if call.role == Role::Update { 1.0 } else { 2.0 };
                let elements = order * (order + 1.0) / 2.0 + blocks * block;
                Self::batch("symmetric", call.data_type, [rows, cols, 1], blocks * order * block, elements)
            }
            Operation::Triangular(triangular) => {
                let [m, n, _] = triangular.sizes.map(real);
                let order = if triangular.action.side == Side::Left { m } else { n };
                let elements = order * (order + 1.0) / 2.0 + 2.0 * m * n;
                Self::batch("triangular", triangular.data_type, triangular.sizes, order * m * n, elements)
            }
            Operation::Reduce(reduce) => {
                let elements = real(reduce.sizes[0]) * real(reduce.sizes[1]);
                let is_dot = matches!(reduce.reduction, Reduction::Dot | Reduction::WeightedDot);
                let flops = if is_dot { 2.0 * elements } else { 0.0 };
                let inputs = if is_dot && reduce.x.address != reduce.y.address { 2.0 } else { 1.0 };
                Self::batch("reduce", reduce.data_type, reduce.sizes, flops, inputs * elements)
            }
            Operation::Sparse(sparse) => {
                let ((rows, cols), [from, to]) =
                    (sparse.points.arrange((sparse.lists.count, sparse.vectors)), sparse.types);
                let size = from.size() + to.size() * (1 + usize::from(sparse.accumulates));
                let (shape, bytes) = (format!("{rows}x{cols}"), real(rows) * real(cols) * real(size));
                Self { shape, types: conversion(from, to), bytes, ..Self::opaque("sparse") }
            }
            Operation::Cells(step) => Self::cells(step),
        };
        Self { path, ..work }
    }

    /// A batch, from the flops that one member would take if it were real, and the elements that it moves.
    fn batch(
        kind: &'static str,
        data_type: DataType,
        [rows, cols, count]: [usize; 3],
        flops: f64,
        elements: f64,
    ) -> Self {
        Self {
            shape: repeated(count, format!("{rows}x{cols}")),
            types: data_type.to_string(),
            flops: flops * flop_factor(data_type) * real(count),
            bytes: elements * real(data_type.size()) * real(count),
            ..Self::opaque(kind)
        }
    }

    fn product(gemm: &Gemm) -> Self {
        let Precision { input, output, compute, .. } = gemm.precision;
        let one = |product: &Product| {
            let [m, n, k] = [product.m, product.n, product.k.min(gemm.product.k)].map(real);
            let outputs = if gemm.triangle.is_some() { m * (n + 1.0) / 2.0 } else { m * n };
            let passes = if gemm.beta == c64::ZERO { 1.0 } else { 2.0 };
            [2.0 * outputs * k, m * k, k * n, passes * outputs]
        };
        let count = real(gemm.count());
        let ([flops, a, b, c], bound) = match &gemm.batch {
            Batch::Planned { members, .. } => {
                (std::array::from_fn(|index| members.iter().map(|member| one(member)[index]).sum()), "<=")
            }
            batch => {
                let mut totals = one(&gemm.product).map(|amount| amount * count);
                // An input that the whole batch shares counts once.
                if let Batch::Strided { strides, .. } = batch {
                    (0..2).filter(|&input| strides[input] == 0).for_each(|input| totals[input + 1] /= count);
                }
                (totals, "")
            }
        };
        let [op_a, op_b] = gemm.orientations.map(|Orientation { transposed, conjugated }| {
            ['N', 'T', 'R', 'C'][usize::from(transposed) + 2 * usize::from(conjugated)]
        });
        let Product { m, n, k, .. } = gemm.product;
        let types = conversion(input, output);
        Self {
            shape: repeated(gemm.count(), format!("{bound}{m}x{n}x{k},{op_a}{op_b}")),
            types: if compute == Compute::Full { types } else { format!("{types}/{compute}") },
            flops: flops * flop_factor(input),
            bytes: (a + b) * real(input.size()) + c * real(output.size()),
            ..Self::opaque("gemm")
        }
    }

    fn cells(step: &CellStep) -> Self {
        let (CellStep { vectors, tables, .. }, (points, elements)) = (step, step.tables.totals);
        let passes = 2 + usize::from(step.factors[2] != 0.0) + usize::from(step.forcing.is_some());
        let moved = real(elements) + real(passes) * real(points + tables.idle.1) * real(*vectors);
        let flops = 2.0 * real(elements) * real(*vectors);
        let work = Self::batch("cells", step.precision.input, [*vectors, tables.largest, 1], flops, moved);
        Self { shape: repeated(tables.colours.last().copied().unwrap_or(0), work.shape), ..work }
    }

    fn map(map: &Map) -> Self {
        let in_memory = map.slots.iter().filter(|slot| slot.scalar.is_none());
        let bytes = in_memory.map(|slot| {
            let sizes = map.shape.into_iter().zip(slot.steps).filter(|&(_, step)| step > 0);
            sizes.fold(real(slot.data_type.size()), |bytes, (size, _)| bytes * real(size))
        });
        let (shape, types) = (map.shape.iter().product::<usize>().to_string(), map.compute.to_string());
        Self { shape, types, bytes: bytes.sum(), ..Self::opaque("map") }
    }

    fn solve(solve: &Solve) -> Self {
        let [m, n, _] = solve.sizes.map(real);
        let (kind, flops, elements) = match solve.task {
            Task::Survey(part) => ("survey", 0.0, if part.is_some() { m * n / 2.0 } else { m * n }),
            Task::Cholesky => ("cholesky", n * n * n / 3.0, n * n),
            Task::Invert(..) => ("invert", n * n * n / 3.0, n * n),
            Task::Lu { .. } => ("lu", 2.0 * n * n * n / 3.0, 2.0 * n * n),
            Task::LuSolve { columns, .. } => ("lu solve", 2.0 * n * n * real(columns), n * (n + 2.0 * real(columns))),
            Task::Qr { .. } => ("qr", 4.0 * n * n * (m - n / 3.0), 2.0 * m * n),
            // The reduction to tridiagonal form and the way back. The rest depends on the spectrum.
            Task::Eigen { wanted, vectors, .. } => {
                let columns = if vectors { real(wanted) } else { 0.0 };
                ("eigen", n * n * (4.0 * n / 3.0 + 2.0 * columns), n * (n / 2.0 + columns))
            }
        };
        Self::batch(kind, solve.data_type, solve.sizes, flops, elements)
    }
}

fn real(count: usize) -> f64 {
    count as f64
}

/// A complex multiply-add is four real ones.
fn flop_factor(data_type: DataType) -> f64 {
    if data_type.is_complex() { 4.0 } else { 1.0 }
}

fn repeated(count: usize, shape: String) -> String {
    if count == 1 { shape } else { format!("{count}*{shape}") }
}

fn conversion(from: DataType, to: DataType) -> String {
    if from == to { from.to_string() } else { format!("{from}>{to}") }
}
