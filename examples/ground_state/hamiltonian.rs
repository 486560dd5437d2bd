//! H = M^−½ (−½ ∇² + V) M^−½ as cell matrices, on this rank's slab of the cube.

use std::ops::Range;

use devblas::dft::{CellOperator, Forcing, Mesh, Operator, Ranks, Step};
use devblas::{Blas, Buffer, DataType, Element, Layout, Matrix, Result, Untyped, View, ViewMut};

use crate::grid::{EDGE, Grid, ORDER, digits};
use crate::world::{Ring, World};

const NODES: usize = EDGE * EDGE * EDGE;

/// Whole layers of cells, as an operator on a range of points.
struct Layers {
    cells: Range<usize>,
    operator: CellOperator,
}

impl Layers {
    fn new(blas: &Blas, grid: &Grid, layers: Range<usize>, points: Range<usize>) -> Result<Self> {
        let cells = layers.start * grid.cells().pow(2)..layers.end * grid.cells().pow(2);
        let indices: Vec<_> = nodes(cells.clone()).map(|(cell, node)| grid.point(cell, node) - points.start).collect();
        let scaling: Vec<_> = grid.masses[points.clone()].iter().map(|mass| mass.sqrt().recip()).collect();
        let (sizes, scaling) = (&vec![NODES; cells.len()], Some(&scaling[..]));
        let mesh = Mesh { points: points.len(), sizes, indices: &indices, left: scaling, right: scaling };
        Ok(Self { cells, operator: CellOperator::new(blas.stream(), &mesh, DataType::F64)? })
    }
}

fn nodes(cells: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
    cells.flat_map(|cell| (0..NODES).map(move |node| (cell, node)))
}

pub struct Hamiltonian<'a> {
    grid: &'a Grid,
    world: &'a World,
    /// This rank's. The plane above them belongs to the next rank.
    pub points: Range<usize>,
    inner: Layers,
    /// The top layer, if it touches that plane.
    border: Option<Layers>,
    /// A column for each axis: the second derivative along it, on the reference cell.
    derivatives: Matrix<f64>,
}

impl<'a> Hamiltonian<'a> {
    pub fn new(blas: &Blas, grid: &'a Grid, world: &'a World) -> Result<Self> {
        // With more ranks than layers, the last ranks have no points.
        let (layers, plane) = (grid.cells(), grid.side().pow(2));
        let [low, high] = [0, 1].map(|next| ((world.index() + next) * layers / world.count().min(layers)).min(layers));
        let start = |layer: usize| if layer == layers { grid.masses.len() } else { layer * ORDER * plane };
        let (points, has_border) = (start(low)..start(high), high < layers);
        let inner = Layers::new(blas, grid, low..high - usize::from(has_border), points.clone())?;
        let border = has_border.then(|| Layers::new(blas, grid, high - 1..high, start(high - 1)..points.end + plane));

        let derivative = |index: usize| -> f64 {
            let [row, col, along] = digits(index, NODES);
            let ([i, j], element) = ([row, col].map(|node| digits(node, EDGE)), &grid.element);
            let factor = |axis: usize| match axis == along {
                true => element.stiffness[i[axis]][j[axis]],
                false => element.weights[i[axis]] * f64::from(i[axis] == j[axis]),
            };
            (0..3).map(factor).product()
        };
        let derivatives = Vec::from_iter((0..3 * NODES * NODES).map(derivative));
        let derivatives = Matrix::from_slice(blas.stream(), NODES * NODES, 3, &derivatives)?;
        Ok(Self { grid, world, points, inner, border: border.transpose()?, derivatives })
    }

    /// Builds the cell matrices for a potential on the whole cube, a row of cells at a time.
    pub fn set_potential(&mut self, blas: &Blas, potential: &[f64]) -> Result<()> {
        let (grid, stream, count) = (self.grid, blas.stream(), self.grid.cells());
        let half_widths = |cell| digits(cell, count).map(|index| grid.half_widths[index]);
        let kinetic = |cell| half_widths(cell).map(|own| 0.5 * half_widths(cell).iter().product::<f64>() / (own * own));
        let local = |(cell, node)| {
            let weights = digits(node, EDGE).map(|index| grid.element.weights[index]);
            potential[grid.point(cell, node)] * half_widths(cell).iter().chain(&weights).product::<f64>()
        };
        let mut matrices = Buffer::<f64>::zeros(stream, NODES * NODES * count)?;
        let diagonals = Layout::new(1, NODES).with_leading_dimension(NODES + 1).strided(count, NODES * NODES);
        for layers in std::iter::once(&mut self.inner).chain(&mut self.border) {
            for first in layers.cells.clone().step_by(count) {
                let factors =
                    Matrix::from_slice(stream, 3, count, &Vec::from_iter((first..first + count).flat_map(kinetic)))?;
                let columns = matrices.view_mut(0, Layout::new(NODES * NODES, count))?;
                blas.gemm(1.0, self.derivatives.view(), factors.view(), 0.0, columns)?;
                let values = Vec::from_iter(nodes(first..first + count).map(local));
                let values = Matrix::from_slice_batched(stream, 1, NODES, count, &values)?;
                blas.axpy(1.0, values.view(), matrices.view_mut(0, diagonals)?)?;
                let batch = matrices.view(0, Layout::new(NODES, NODES).batched(count))?;
                layers.operator.set_matrices(blas, first - layers.cells.start, batch)?;
            }
        }
        Ok(())
    }

    /// Y += a H X for the border: its top plane of X comes from the next rank, and that of Y goes there.
    fn add_border<T: Element>(
        &self,
        blas: &Blas,
        step: Step,
        x: View<'_, Untyped>,
        mut y: ViewMut<'_, Untyped>,
    ) -> Result<()> {
        if self.world.count() == 1 {
            return Ok(());
        }
        let (stream, vectors, plane) = (blas.stream(), x.rows(), self.grid.side().pow(2));
        let lowest = ..plane.min(x.cols());
        let ask = |values: &mut [f64]| {
            let mut halo = Matrix::<f64>::zeros(stream, vectors, plane)?;
            blas.copy(x.block(.., lowest)?, halo.view_mut().block(.., lowest)?)?;
            halo.download(stream, values)
        };
        let answer = |values: &mut [f64]| {
            let Some(Layers { operator, .. }) = &self.border else {
                values.fill(0.0);
                return Ok(());
            };
            let (own, top) = (ORDER * plane, x.cols() - ORDER * plane..);
            let mut halo = Matrix::from_slice(stream, vectors, plane, values)?;
            let [from, to] = [(); 2].map(|()| Matrix::<T>::zeros(stream, vectors, own + plane));
            let (mut from, mut to) = (from?, to?);
            blas.copy(x.block(.., top.clone())?, from.view_mut().block(.., ..own)?)?;
            blas.copy(halo.view(), from.view_mut().block(.., own..)?)?;
            operator.apply(blas, Step { b: 0.0, c: 0.0, ..step }, from.view().untyped(), to.view_mut().untyped())?;
            blas.axpy(1.0, to.view().block(.., ..own)?, y.view_mut().block(.., top)?)?;
            blas.copy(to.view().block(.., own..)?, halo.view_mut())?;
            halo.download(stream, values)
        };
        let halo = Matrix::from_slice(stream, vectors, plane, &self.world.exchange(vectors * plane, ask, answer)?)?;
        blas.axpy(1.0, halo.view().block(.., lowest)?, y.block(.., lowest)?)
    }

    fn finish(&self, blas: &Blas, step: Step, x: View<'_, Untyped>, y: ViewMut<'_, Untyped>) -> Result<()> {
        match x.data_type() {
            DataType::F32 => self.add_border::<f32>(blas, step, x, y),
            _ => self.add_border::<f64>(blas, step, x, y),
        }
    }
}

/// The other ranks wait for the exchange, so it runs even if the inner cells have failed.
impl Operator for Hamiltonian<'_> {
    fn apply(&self, blas: &Blas, step: Step, x: View<'_, Untyped>, mut y: ViewMut<'_, Untyped>) -> Result<()> {
        self.inner.operator.apply(blas, step, x, y.view_mut()).and(self.finish(blas, step, x, y))
    }

    fn apply_forced(
        &self,
        blas: &Blas,
        step: Step,
        forcing: Forcing<'_>,
        x: View<'_, Untyped>,
        mut y: ViewMut<'_, Untyped>,
    ) -> Result<()> {
        self.inner.operator.apply_forced(blas, step, forcing, x, y.view_mut()).and(self.finish(blas, step, x, y))
    }
}
