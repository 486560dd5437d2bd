//! The order in which cells write their points. It depends on the mesh alone, so every run gives the same bits.

use std::sync::{Arc, OnceLock};

use super::composed::{Composition, Piece};
use crate::dft::host;
use crate::memory::{Access, Owner};
use crate::ops::cells::{Cell, CellTables, FIRST_TOUCH};
use crate::{Buffer, Result, Stream};

/// A mesh on the host. A cell's `nodes` counts into `indices`.
#[derive(Default)]
pub(super) struct Topology {
    pub points: usize,
    pub cells: Vec<Cell>,
    pub indices: Vec<u32>,
}

impl Topology {
    fn points_of(&self, cell: &Cell) -> &[u32] {
        &self.indices[cell.nodes..][..cell.size]
    }

    /// Gives each cell in turn the lowest colour that none of its points has yet, 64 colours at a time.
    fn colour(&self, cells: &[Cell]) -> Result<Vec<Vec<Cell>>> {
        let (mut colours, mut waiting) = (Vec::new(), host::collect(cells.iter().copied())?);
        while !waiting.is_empty() {
            let (mut taken, mut round) = (host::filled(0u64, self.points)?, [const { Vec::new() }; 64]);
            for cell in std::mem::take(&mut waiting) {
                let points = self.points_of(&cell).iter().map(|&point| point as usize);
                let colour = points.clone().fold(0, |all, point| all | taken[point]).trailing_ones() as usize;
                let Some(members) = round.get_mut(colour) else {
                    host::push(&mut waiting, cell)?;
                    continue;
                };
                host::push(members, cell)?;
                points.for_each(|point| taken[point] |= 1 << colour);
            }
            host::extend(&mut colours, round.into_iter().filter(|members| !members.is_empty()))?;
        }
        Ok(colours)
    }
}

/// Some cells of one [`CellOperator`](super::CellOperator), planned to run by themselves.
pub struct CellSubset {
    pub(super) topology: Arc<Topology>,
    members: Vec<Cell>,
    /// Absent if a cell names a point twice: its nodes could not write at the same time.
    pub(super) tables: Option<CellTables>,
    cells: Buffer<Cell>,
    /// The nodes, then the idle points.
    nodes: Buffer<u32>,
    composition: OnceLock<Composition>,
}

impl CellSubset {
    pub(super) fn new(stream: &Stream, topology: &Arc<Topology>, mut members: Vec<Cell>) -> Result<Self> {
        members.retain(|cell| cell.size > 0);
        let (mut cells, mut nodes, mut colours) = (Vec::new(), Vec::new(), vec![0]);
        let (mut last_writer, mut repeats) = (host::filled(usize::MAX, topology.points)?, false);
        for colour in topology.colour(&members)? {
            for cell in colour {
                host::push(&mut cells, Cell { nodes: nodes.len(), ..cell })?;
                for &point in topology.points_of(&cell) {
                    let writer = std::mem::replace(&mut last_writer[point as usize], cells.len());
                    repeats |= writer == cells.len();
                    host::push(&mut nodes, if writer == usize::MAX { point | FIRST_TOUCH } else { point })?;
                }
            }
            host::push(&mut colours, cells.len())?;
        }
        let (entries, largest) = (nodes.len(), cells.iter().map(|cell| cell.size).max().unwrap_or(0));
        let idle = (0..).zip(last_writer).filter(|&(_, writer)| writer == usize::MAX).map(|(point, _)| point);
        host::extend(&mut nodes, idle)?;
        let (cells, nodes) = (Buffer::from_slice(stream, &cells)?, Buffer::<u32>::from_slice(stream, &nodes)?);
        let tables = (!repeats).then(|| CellTables {
            cells: cells.as_ptr().addr(),
            colours: colours.into(),
            nodes: nodes.as_ptr().addr(),
            idle: (nodes.as_ptr().wrapping_add(entries).addr(), nodes.len() - entries),
            largest,
            totals: (topology.points - (nodes.len() - entries), members.iter().map(|cell| cell.size * cell.size).sum()),
        });
        Ok(Self { topology: topology.clone(), members, tables, cells, nodes, composition: OnceLock::new() })
    }

    /// What a fused step reads of the plan.
    pub(super) fn accesses(&self, stream: &Stream) -> Result<[(Owner<'_>, Access); 2]> {
        self.nodes.check_device(stream).map_err(|error| error.within("the plan"))?;
        Ok([self.cells.owner(), self.nodes.owner()].map(|owner| (owner, Access::Read)))
    }

    /// The plan for a back end that does not fuse, made on first use.
    pub(super) fn composition(&self, stream: &Stream) -> Result<&Composition> {
        if let Some(composition) = self.composition.get() {
            return Ok(composition);
        }
        let piece = |cell| {
            let points = self.topology.points_of(cell);
            Piece { inputs: points, outputs: points, matrix: cell.matrix }
        };
        let mut pieces = host::collect(self.members.iter().map(piece))?;
        pieces.sort_unstable_by_key(|piece| piece.matrix);
        let composition = Composition::new(stream, &pieces, [self.topology.points; 2])?;
        Ok(self.composition.get_or_init(|| composition))
    }
}

impl std::fmt::Debug for CellSubset {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} cells on {} points", self.members.len(), self.topology.points)
    }
}
