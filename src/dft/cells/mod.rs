//! An operator that is a sum of dense cell matrices.

mod composed;
mod projectors;
mod schedule;

use std::sync::Arc;

use composed::Piece;
pub use projectors::Atom;
use projectors::Projectors;
pub use schedule::CellSubset;
use schedule::Topology;

use super::storage::Matrices;
use super::{Forcing, Operator, Step, host};
use crate::error::{require, routine};
use crate::memory::Operand;
use crate::ops::Operation;
use crate::ops::cells::{Cell, CellStep, FIRST_TOUCH, ForcingTerm};
use crate::ops::gemm::Precision;
use crate::{Blas, Buffer, DataType, Layout, Points, Result, Stream, Untyped, Update, View, ViewMut};

/// Which points each cell has, and the diagonal scalings in H = L (Σ cells + projectors) R.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mesh<'a> {
    /// The number of points, which is less than 2³¹.
    pub points: usize,
    /// The number of nodes in each cell.
    pub sizes: &'a [usize],
    /// The point of each node, counted from 0, cell after cell.
    pub indices: &'a [usize],
    /// L: a factor for each point, such as the inverse mass or its square root.
    pub left: Option<&'a [f64]>,
    /// R: a factor for each point.
    pub right: Option<&'a [f64]>,
}

/// A sum of dense cell matrices, planned once and applied through [`Operator`].
///
/// Where points are columns, an application is one pass with no temporaries. Each run gives the same bits.
#[derive(Debug)]
pub struct CellOperator {
    all: CellSubset,
    /// Each cell's (L H R)ᵀ. Cells of one size are neighbours, in their own order.
    matrices: Matrices,
    /// L and R.
    scalings: [Option<Scaling>; 2],
    projectors: Option<Projectors>,
}

#[derive(Debug)]
struct Scaling {
    at_points: Vec<f64>,
    at_nodes: Buffer<f64>,
}

impl Mesh<'_> {
    /// Checks the mesh. Returns it with the number of elements that its matrices take.
    fn topology(&self) -> Result<(Topology, usize)> {
        let Self { points, sizes, indices, .. } = *self;
        require!(points < FIRST_TOUCH as usize, "there are {points} points; one rank can have up to 2^31 - 1");
        let nodes = sizes.iter().fold(0usize, |sum, &size| sum.saturating_add(size));
        require!(
            nodes == indices.len(),
            "the cells have {nodes} nodes in all, but there are {} indices",
            indices.len()
        );
        let mut topology = Topology { points, ..Topology::default() };
        for (index, &size) in sizes.iter().enumerate() {
            let nodes = topology.indices.len();
            host::push(&mut topology.cells, Cell { size, matrix: 0, nodes })?;
            host::extend(
                &mut topology.indices,
                narrowed(&indices[nodes..][..size], points, format_args!("cell {index}"))?,
            )?;
        }
        let (mut by_size, mut length) = (host::collect(&mut topology.cells)?, 0usize);
        by_size.sort_unstable_by_key(|cell| (cell.size, cell.nodes));
        for cell in by_size {
            cell.matrix = length;
            length = length.saturating_add(cell.size.saturating_mul(Cell::leading_dimension(cell.size)));
        }
        Ok((topology, length))
    }

    fn scaling(&self, stream: &Stream, name: &str, factors: Option<&[f64]>) -> Result<Option<Scaling>> {
        let Some(factors) = factors else { return Ok(None) };
        let (count, points) = (factors.len(), self.points);
        require!(count == points, "the {name} scaling has {count} factors, but there are {points} points");
        let at_nodes = host::collect(self.indices.iter().map(|&point| factors[point]))?;
        Ok(Some(Scaling {
            at_points: host::collect(factors.iter().copied())?,
            at_nodes: Buffer::from_slice(stream, &at_nodes)?,
        }))
    }
}

/// Indices that are checked to be among `points` points.
fn narrowed<'a>(
    indices: &'a [usize],
    points: usize,
    owner: std::fmt::Arguments<'_>,
) -> Result<impl Iterator<Item = u32> + use<'a>> {
    for point in indices {
        require!(*point < points, "{owner} has point {point}, but there are {points} points, counted from 0");
    }
    Ok(indices.iter().map(|&point| point as u32))
}

impl CellOperator {
    /// Plans an operator whose matrices have `data_type`, and start as zeros.
    ///
    /// A real operator applies to complex vectors too, and one in 64 bits to vectors in 32.
    pub fn new(stream: &Stream, mesh: &Mesh<'_>, data_type: DataType) -> Result<Self> {
        routine("cell_operator", || {
            let (topology, length) = mesh.topology()?;
            let scalings = [mesh.scaling(stream, "left", mesh.left)?, mesh.scaling(stream, "right", mesh.right)?];
            let (matrices, cells) =
                (Matrices::zeros(stream, data_type, length)?, host::collect(topology.cells.iter().copied())?);
            Ok(Self { all: CellSubset::new(stream, &Arc::new(topology), cells)?, matrices, scalings, projectors: None })
        })
    }

    /// The number of points.
    pub fn points(&self) -> usize {
        self.all.topology.points
    }

    /// Copies a batch of matrices to the cells from `first` on, which must all have the batch's order.
    ///
    /// Element (i, j) takes node j to node i. The batch may have any type, op and stride, including 0.
    pub fn set_matrices<T>(&mut self, blas: &Blas, first: usize, matrices: View<'_, T>) -> Result<()> {
        routine("set_matrices", || self.copy_matrices(blas, first, matrices.0))
    }

    fn copy_matrices(&mut self, blas: &Blas, first: usize, from: Operand<'_>) -> Result<()> {
        let (Topology { cells, indices, .. }, order, count) =
            (&*self.all.topology, from.order("H")?, from.layout.batch);
        let (end, own) = (first.saturating_add(count), self.matrices.data_type);
        require!(end <= cells.len(), "there are {} cells, so there are no cells {first}..{end}", cells.len());
        for (index, cell) in cells.iter().enumerate().take(end).skip(first) {
            require!(cell.size == order, "H is {order}x{order}, but cell {index} has {} nodes", cell.size);
        }
        require!(own.is_complex() || !from.data_type.is_complex(), "H is {} but the operator is {own}", from.data_type);
        from.check("H", blas.stream())?;
        let Some(cell) = cells[first..end].first() else { return Ok(()) };
        let mut update = Update::new(from.view().transpose());
        for (side, factor) in [&mut update.u, &mut update.r].into_iter().enumerate() {
            if let Some(scaling) = &self.scalings[side] {
                let along = if side == 0 { Layout::new(1, order) } else { Layout::new(order, 1) };
                *factor = scaling.at_nodes.view(cell.nodes, along.batched(count))?.into();
            }
        }
        let points = &indices[cell.nodes..][..order];
        let layout = Piece { inputs: points, outputs: points, matrix: cell.matrix }.layout().batched(count);
        self.matrices.set(blas, (cell.matrix, layout), |to| blas.update(update, to.view_mut()))
    }

    /// Plans some of the cells for [`Self::apply_subset`]. The subset follows later changes of their matrices.
    pub fn subset(&self, stream: &Stream, cells: &[usize]) -> Result<CellSubset> {
        routine("subset", || {
            let (all, mut members) = (&self.all.topology.cells, Vec::new());
            let mut is_listed = host::filled(false, all.len())?;
            for &index in cells {
                require!(index < all.len(), "there are {} cells, so there is no cell {index}", all.len());
                require!(!std::mem::replace(&mut is_listed[index], true), "cell {index} is listed twice");
                host::push(&mut members, all[index])?;
            }
            CellSubset::new(stream, &self.all.topology, members)
        })
    }

    /// Y ← a H X + b X + c Y at every point, where H has only the subset's cells, and no projectors.
    ///
    /// With b = 0, X is read only at the subset's points. With c = 1 too, Y is touched only there.
    pub fn apply_subset<T>(
        &self,
        blas: &Blas,
        subset: &CellSubset,
        step: Step,
        x: View<'_, T>,
        y: ViewMut<'_, T>,
    ) -> Result<()> {
        routine("apply_subset", || {
            require!(Arc::ptr_eq(&subset.topology, &self.all.topology), "the subset is of another operator");
            self.apply_cells(blas, subset, step, None, [x.0, y.0])
        })
    }

    fn apply_all(&self, blas: &Blas, step: Step, forcing: Option<Forcing<'_>>, [x, y]: [Operand<'_>; 2]) -> Result<()> {
        routine("apply", || {
            let Some(projectors) = self.projectors.as_ref().filter(|_| step.a != 0.0) else {
                return self.apply_cells(blas, &self.all, step, forcing, [x, y]);
            };
            step.check(blas, [self.points(); 2], &x, &y)?;
            let coefficients = projectors.project_aside(blas, step.points, x)?;
            self.apply_cells(blas, &self.all, step, forcing, [x, y])?;
            self.add_projected(blas, step.points, step.a, coefficients.operand().view(), y.view_mut())
        })
    }

    fn apply_cells(
        &self,
        blas: &Blas,
        subset: &CellSubset,
        step: Step,
        forcing: Option<Forcing<'_>>,
        [x, y]: [Operand<'_>; 2],
    ) -> Result<()> {
        let has_elements = step.check(blas, [self.points(); 2], &x, &y)?;
        forcing.map_or(Ok(()), |forcing| forcing.check(blas, step.points, &y))?;
        let (matrices, plan) = (self.matrices.for_vectors(blas, x.data_type)?, subset.accesses(blas.stream())?);
        let precision = Precision::new([matrices.data_type; 3], blas.compute())?;
        if !has_elements {
            return Ok(());
        }
        if let Some(tables) = subset.tables.as_ref().filter(|_| step.points == Points::Columns && step.a != 0.0) {
            let widening = x.data_type.size() / matrices.data_type.size();
            let locate = |block: Operand<'_>| (block.address, block.placement().leading_dimension * widening);
            let mut fused = CellStep {
                precision,
                vectors: x.layout.rows * widening,
                factors: [step.a, step.b, step.c],
                blocks: [x, y].map(locate),
                forcing: forcing.map(|Forcing { z, weights }| ForcingTerm {
                    block: locate(z.0),
                    weights: weights.0.address,
                    parts: 1 + usize::from(x.data_type.is_complex()),
                }),
                matrices: matrices.address,
                tables: tables.clone(),
            };
            if (step.b, step.c) == (0.0, 1.0) && forcing.is_none() {
                fused.tables.idle.1 = 0;
            }
            if blas.stream().queue().fuses(&fused) {
                let [z, weights] = forcing.map_or([x; 2], |forcing| [forcing.z.0, forcing.weights.0]);
                let accesses = [plan[0], plan[1], matrices.read(), x.read(), z.read(), weights.read(), y.written()];
                // SAFETY: the blocks are checked above, and have every point of the plan, whose matrices these are.
                return unsafe { blas.stream().submit(&Operation::Cells(fused), accesses) };
            }
        }
        let composition = subset.composition(blas.stream())?;
        step.update(blas, x, y)?;
        forcing.map_or(Ok(()), |forcing| forcing.add_to(blas, step.points, y))?;
        if step.a == 0.0 { Ok(()) } else { composition.add(blas, step.points, step.a, [matrices, x, y]) }
    }
}

impl Operator for CellOperator {
    fn apply(&self, blas: &Blas, step: Step, x: View<'_, Untyped>, y: ViewMut<'_, Untyped>) -> Result<()> {
        self.apply_all(blas, step, None, [x.0, y.0])
    }

    fn apply_forced(
        &self,
        blas: &Blas,
        step: Step,
        forcing: Forcing<'_>,
        x: View<'_, Untyped>,
        y: ViewMut<'_, Untyped>,
    ) -> Result<()> {
        self.apply_all(blas, step, Some(forcing), [x.0, y.0])
    }
}
