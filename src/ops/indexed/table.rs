//! A sparse matrix by rows, in device memory.

use std::ops::Range;

use super::pieces::{HostPieces, Pieces};
use crate::backend::Location;
use crate::error::error;
use crate::{Buffer, Result, Stream};

/// The addresses of a table's lists, where 0 means that there is no such list. The GPU kernel reads
/// this layout.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Lists {
    /// How many points are written.
    pub count: usize,
    /// Each one's index, as `usize`. Without it they are in order.
    pub targets: usize,
    /// Where each one's terms start, and where the last ends. Without it each has one term.
    pub starts: usize,
    /// Each term's point.
    pub sources: usize,
    /// Each term's weight, as `f64`. Without it they are 1.
    pub weights: usize,
    /// What each written point has added to it, as `f64`.
    pub offsets: usize,
}

#[derive(Debug)]
pub(super) struct Table {
    pub lists: Lists,
    /// Only a CPU has any.
    pub pieces: Pieces,
    pub words: Buffer<u64>,
    pub location: Location,
}

/// A table's lists on the host. An empty one is left out.
#[derive(Default)]
pub(super) struct HostLists {
    pub targets: Vec<usize>,
    pub starts: Vec<usize>,
    pub sources: Vec<usize>,
    pub weights: Vec<f64>,
    pub offsets: Vec<f64>,
}

impl HostLists {
    pub(super) fn count(&self) -> usize {
        if self.starts.is_empty() { self.sources.len() } else { self.starts.len() - 1 }
    }

    pub(super) fn terms(&self, row: usize) -> Range<usize> {
        if self.starts.is_empty() { row..row + 1 } else { self.starts[row]..self.starts[row + 1] }
    }

    pub(super) fn target(&self, row: usize) -> usize {
        *self.targets.get(row).unwrap_or(&row)
    }

    /// The transposed matrix, without the offsets. A point's terms keep their order.
    pub(super) fn transposed(&self) -> Self {
        let mut entries: Vec<_> = (0..self.count())
            .flat_map(|row| self.terms(row).map(move |term| (self.sources[term], term, row)))
            .collect();
        entries.sort_unstable();
        let mut transposed = Self::default();
        for (index, &(point, term, row)) in entries.iter().enumerate() {
            if transposed.targets.last() != Some(&point) {
                transposed.targets.push(point);
                transposed.starts.push(index);
            }
            transposed.sources.push(self.target(row));
            transposed.weights.extend(self.weights.get(term));
        }
        if transposed.targets.len() < entries.len() {
            transposed.starts.push(entries.len());
        } else {
            transposed.starts.clear();
        }
        transposed
    }

    pub(super) fn upload(&self, stream: &Stream) -> Result<Table> {
        let pieces = if stream.device().is_gpu() { HostPieces::default() } else { HostPieces::new(self) };
        let stretches = bytemuck::cast_slice(&pieces.stretches);
        let indices = [&self.targets[..], &self.starts, &self.sources, stretches, &pieces.sources, &pieces.sorted];
        let numbers = self.weights.iter().chain(&self.offsets).map(|number| number.to_bits());
        let words: Vec<_> = indices.into_iter().flatten().map(|&index| index as u64).chain(numbers).collect();
        let words = Buffer::from_slice(stream, &words)?;
        let mut next = words.as_ptr().addr();
        let mut locate = |length: usize| {
            next += length * size_of::<u64>();
            if length == 0 { 0 } else { next - length * size_of::<u64>() }
        };
        let [targets, starts, sources, stretches, firsts, sorted] = indices.map(|list| locate(list.len()));
        let [weights, offsets] = [&self.weights, &self.offsets].map(|list| locate(list.len()));
        let lists = Lists { count: self.count(), targets, starts, sources, weights, offsets };
        let counts = [pieces.stretches.len(), pieces.sources.len()];
        let pieces = Pieces { stretches, sources: firsts, sorted, counts };
        Ok(Table { lists, pieces, words, location: stream.device().location() })
    }
}

/// An index of any integer type as one of `points` points.
pub(super) fn point<I>(index: I, points: usize, name: std::fmt::Arguments<'_>) -> Result<usize>
where
    I: Copy + TryInto<usize> + std::fmt::Display,
{
    (index.try_into().ok().filter(|&point| point < points))
        .ok_or_else(|| error!(InvalidArgument, "{name} is {index}, but there are {points} points, counted from 0"))
}
