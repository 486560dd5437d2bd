//! A table as the CPU reads it: in pieces of consecutive points, which move as vectors.

use bytemuck::{Pod, Zeroable};

use super::table::HostLists;

/// No stretch crosses a multiple of this many rows, so that tasks can start there.
pub(crate) const SECTION: usize = 4096;
/// The most points in a piece.
const WIDEST: usize = 16;

/// Pieces that are alike, and whose targets follow each other. A piece is `width` consecutive points with one
/// offset, each of whose `terms` takes as many consecutive sources with one weight.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Stretch {
    /// Of the first point, in the lists and in the output.
    pub row: usize,
    pub target: usize,
    /// Of the first term, in the lists and among the pieces' sources.
    pub term: usize,
    pub source: usize,
    pub count: usize,
    pub width: usize,
    pub terms: usize,
}

/// The addresses of [`HostPieces`]'s lists, where 0 means that one is empty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pieces {
    pub stretches: usize,
    pub sources: usize,
    pub sorted: usize,
    /// Of the stretches, and of the sources.
    pub counts: [usize; 2],
}

#[derive(Default)]
pub(super) struct HostPieces {
    pub stretches: Vec<Stretch>,
    /// The first source of each term of each piece.
    pub sources: Vec<usize>,
    /// The same, with each section's in the order of memory, in which they are best fetched.
    pub sorted: Vec<usize>,
}

impl HostPieces {
    pub(super) fn new(lists: &HostLists) -> Self {
        let mut pieces = Self::default();
        for first in (0..lists.count()).step_by(SECTION) {
            let (mut row, end) = (first, lists.count().min(first + SECTION));
            while row < end {
                let width = (0..WIDEST.min(end - row)).take_while(|&point| follows(lists, row, point)).count();
                let (own, target, source) = (lists.terms(row), lists.target(row), pieces.sources.len());
                match pieces.stretches.last_mut().filter(|_| row > first) {
                    Some(last) if (last.width, last.terms, last.end()) == (width, own.len(), target) => last.count += 1,
                    _ => pieces.stretches.push(Stretch {
                        row,
                        target,
                        term: own.start,
                        source,
                        count: 1,
                        width,
                        terms: own.len(),
                    }),
                }
                pieces.sources.extend(&lists.sources[own]);
                row += width;
            }
            let start = pieces.sorted.len();
            pieces.sorted.extend(&pieces.sources[start..]);
            pieces.sorted[start..].sort_unstable();
        }
        pieces
    }
}

impl Stretch {
    /// The target after its last.
    pub(crate) fn end(&self) -> usize {
        self.target + self.count * self.width
    }

    /// Without its first pieces.
    #[inline(always)]
    pub(crate) fn after(self, pieces: usize) -> Self {
        let Self { row, target, term, source, count, width, terms } = self;
        let (points, source, count) = (pieces * width, source + pieces * terms, count - pieces);
        Self { row: row + points, target: target + points, term: term + points * terms, source, count, width, terms }
    }
}

/// Whether a piece that starts at `row` can have the point that many rows on.
fn follows(lists: &HostLists, row: usize, point: usize) -> bool {
    let bits = |numbers: &[f64], index: usize| numbers.get(index).map(|number| number.to_bits());
    let (own, other) = (lists.terms(row), lists.terms(row + point));
    lists.target(row + point) == lists.target(row) + point
        && bits(&lists.offsets, row) == bits(&lists.offsets, row + point)
        && own.len() == other.len()
        && own.zip(other).all(|(own, other)| {
            lists.sources[other] == lists.sources[own] + point
                && bits(&lists.weights, own) == bits(&lists.weights, other)
        })
}
