//! The nonlocal term Σ P D Pᴴ, as two sums of small blocks: to the atoms' coefficients, and back.

use super::composed::{Composition, Piece};
use super::{CellOperator, narrowed};
use crate::dft::storage::Matrices;
use crate::dft::{Step, host};
use crate::error::{error, require, routine};
use crate::memory::Operand;
use crate::ops::workspace::Temporary;
use crate::{Blas, Buffer, DataType, Element, Layout, Points, Result, View, ViewMut, c64};

/// An atom's points are cut into pieces of this many, so that all their products run as one batch.
const PIECE: usize = 256;

/// One atom's term P D Pᴴ, in host memory.
#[derive(Clone, Copy, Debug)]
pub struct Atom<'a, T> {
    /// The number of projectors.
    pub projectors: usize,
    /// The points where they are not zero. A point that is listed twice has the sum of its rows.
    pub points: &'a [usize],
    /// P, column-major, with a row for each listed point and a column for each projector.
    pub values: &'a [T],
    /// D, column-major and square.
    pub coupling: &'a [T],
}

#[derive(Debug)]
pub(super) struct Projectors {
    /// Of all atoms.
    count: usize,
    /// D Pᴴ R
    projecting: Sum,
    /// L P
    expanding: Sum,
}

#[derive(Debug)]
struct Sum {
    matrices: Matrices,
    composition: Composition,
}

/// A [`Sum`] on the host.
#[derive(Default)]
struct HostSum<'a> {
    pieces: Vec<Piece<'a>>,
    elements: Vec<c64>,
}

impl<'a> HostSum<'a> {
    fn push(&mut self, inputs: &'a [u32], outputs: &'a [u32], weight: impl Fn(usize, usize) -> c64) -> Result<()> {
        let piece = Piece { inputs, outputs, matrix: self.elements.len() };
        for output in 0..outputs.len() {
            let padded = (0..inputs.len()).map(|input| weight(input, output)).chain(std::iter::repeat(c64::ZERO));
            host::extend(&mut self.elements, padded.take(piece.layout().leading_dimension))?;
        }
        host::push(&mut self.pieces, piece)
    }

    fn upload(&self, blas: &Blas, data_type: DataType, counts: [usize; 2]) -> Result<Sum> {
        let (stream, layout) = (blas.stream(), Layout::new(self.elements.len(), 1));
        let (wide, mut matrices) =
            (Buffer::from_slice(stream, &self.elements)?, Matrices::zeros(stream, data_type, layout.rows)?);
        let wide = wide.view(0, layout)?.0;
        // The real parts of a complex column are every other element.
        let reals =
            Operand { data_type: DataType::F64, layout: Layout::new(1, layout.rows).with_leading_dimension(2), ..wide };
        let from = if data_type.is_complex() { wide.view() } else { reals.view().transpose() };
        matrices.set(blas, (0, layout), |to| blas.copy(from, to.view_mut()))?;
        Ok(Sum { matrices, composition: Composition::new(stream, &self.pieces, counts)? })
    }
}

impl Sum {
    /// Y ← a H X + c Y, on checked blocks.
    fn apply(&self, blas: &Blas, step: Step, [x, y]: [Operand<'_>; 2]) -> Result<()> {
        let matrices = self.matrices.for_vectors(blas, x.data_type)?;
        step.update(blas, x, y)?;
        self.composition.add(blas, step.points, step.a, [matrices, x, y])
    }
}

impl Projectors {
    /// The coefficients of a checked block, in a workspace.
    pub(super) fn project_aside<'a>(&self, blas: &'a Blas, points: Points, x: Operand<'_>) -> Result<Temporary<'a>> {
        let shape = points.arrange((self.count, points.arrange(x.shape()).1));
        let coefficients = Temporary::new(blas.stream(), x.data_type, shape, 1)?;
        self.projecting.apply(blas, Step::product(points), [x, coefficients.operand()])?;
        Ok(coefficients)
    }
}

impl CellOperator {
    /// Replaces the nonlocal term by the sum of the atoms'. It is scaled as the cells are, and may be
    /// complex where they are real. With no atoms there is no term.
    pub fn set_projectors<T: Element>(&mut self, blas: &Blas, atoms: &[Atom<'_, T>]) -> Result<()> {
        self.projectors =
            routine("set_projectors", || {
                let (widened, mut arrays) =
                    (|values: &[T]| host::collect(values.iter().map(|value| value.to_c64())), Vec::new());
                for atom in atoms {
                    host::push(&mut arrays, (widened(atom.values)?, widened(atom.coupling)?))?;
                }
                let atoms = atoms.iter().zip(&arrays).map(|(&Atom { projectors, points, .. }, (values, coupling))| {
                    Atom { projectors, points, values, coupling }
                });
                self.plan_projectors(blas, &host::collect(atoms)?, T::DATA_TYPE)
            })?;
        Ok(())
    }

    fn plan_projectors(&self, blas: &Blas, atoms: &[Atom<'_, c64>], data_type: DataType) -> Result<Option<Projectors>> {
        let (mut planned, mut count) = (Vec::new(), 0);
        for (index, atom @ &Atom { projectors, points, values, coupling }) in atoms.iter().enumerate() {
            for (name, array, rows) in [("values", values, points.len()), ("couplings", coupling, projectors)] {
                let length = array.len();
                require!(
                    length == rows.saturating_mul(projectors),
                    "atom {index} has {length} {name}, not {rows}x{projectors}"
                );
            }
            let (listed, padding) = (
                narrowed(points, self.points(), format_args!("atom {index}"))?,
                points.first().map_or(0, |&point| point as u32),
            );
            let padded =
                host::collect(listed.chain(std::iter::repeat(padding)).take(points.len().next_multiple_of(PIECE)))?;
            let coefficients = host::collect((count..count + projectors).map(|index| index as u32))?;
            host::push(&mut planned, (atom, padded, coefficients))?;
            count += projectors;
        }
        planned.retain(|(atom, ..)| atom.projectors > 0);
        planned.sort_unstable_by_key(|(atom, _, coefficients)| (atom.projectors, coefficients[0]));

        let (mut projecting, mut expanding) = (HostSum::default(), HostSum::default());
        for &(&Atom { projectors, points, values, coupling }, ref padded, ref coefficients) in &planned {
            for (index, piece) in padded.chunks(PIECE).enumerate() {
                // L P on side 0, and R P on side 1. The rows that pad the last piece are zero.
                let scaled = |side: usize, node: usize, projector: usize| {
                    let row = index * PIECE + node;
                    points.get(row).map_or(c64::ZERO, |&point| {
                        let factor = self.scalings[side].as_ref().map_or(1.0, |scaling| scaling.at_points[point]);
                        factor * values[row + projector * points.len()]
                    })
                };
                projecting.push(piece, coefficients, |node, i| {
                    (0..projectors).map(|j| coupling[i + j * projectors] * scaled(1, node, j).conj()).sum()
                })?;
                expanding.push(coefficients, piece, |projector, node| scaled(0, node, projector))?;
            }
        }
        if atoms.is_empty() {
            return Ok(None);
        }
        let projecting = projecting.upload(blas, data_type, [self.points(), count])?;
        Ok(Some(Projectors {
            count,
            projecting,
            expanding: expanding.upload(blas, data_type, [count, self.points()])?,
        }))
    }

    /// The number of projectors, of all atoms.
    pub fn projectors(&self) -> usize {
        self.projectors.as_ref().map_or(0, |projectors| projectors.count)
    }

    /// Y ← D Pᴴ R X: a block with a point for each projector, atom after atom.
    ///
    /// Where atoms span ranks, sum Y over them before [`Self::add_projected`].
    pub fn project<T>(&self, blas: &Blas, points: Points, x: View<'_, T>, y: ViewMut<'_, T>) -> Result<()> {
        routine("project", || {
            let (projectors, step) = (self.nonlocal_term()?, Step::product(points));
            step.check(blas, [self.points(), projectors.count], &x.0, &y.0)?;
            projectors.projecting.apply(blas, step, [x.0, y.0])
        })
    }

    /// Y += a L P X, where X comes from [`Self::project`].
    pub fn add_projected<T>(
        &self,
        blas: &Blas,
        points: Points,
        a: f64,
        x: View<'_, T>,
        y: ViewMut<'_, T>,
    ) -> Result<()> {
        routine("add_projected", || {
            let (projectors, step) = (self.nonlocal_term()?, Step { points, a, b: 0.0, c: 1.0 });
            step.check(blas, [projectors.count, self.points()], &x.0, &y.0)?;
            projectors.expanding.apply(blas, step, [x.0, y.0])
        })
    }

    fn nonlocal_term(&self) -> Result<&Projectors> {
        self.projectors.as_ref().ok_or_else(|| error!(InvalidArgument, "the operator has no projectors"))
    }
}
