//! Moving grid points within and between blocks of vectors.
//!
//! Each routine is one sparse product in which every output point sums its own terms in a fixed
//! order. So there are no atomics, and each run gives the same bits.

mod constraints;
mod map;
mod pieces;
mod table;

pub use constraints::{Constraint, Constraints};
pub use map::IndexMap;
pub(crate) use pieces::{Pieces, SECTION, Stretch};
pub(crate) use table::Lists;
use table::Table;

use super::Operation;
use super::geam::Form;
use super::workspace::Temporary;
use crate::error::{error, require};
use crate::memory::{Access, Operand};
use crate::{Blas, DataType, Result};

/// Where a block of vectors has its grid points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Points {
    /// A point is a row, and each vector is contiguous, as in plane-wave codes.
    Rows,
    /// A point is a column, and the vector index is contiguous, as in finite-element codes.
    Columns,
}

impl Points {
    /// Takes (rows, columns) to (points, vectors), and back.
    pub fn arrange<T>(self, (rows, cols): (T, T)) -> (T, T) {
        if self == Self::Rows { (rows, cols) } else { (cols, rows) }
    }
}

/// For each listed point p: `to[target p] ← offset p + α Σ weight · r · from[source]`, plus what was
/// there if it accumulates. Sums run in f64. No point that is written is a source.
#[derive(Clone, Copy)]
pub(crate) struct Sparse {
    pub lists: Lists,
    /// The same lists for a CPU. With α = 0 their terms are not to be read.
    pub pieces: Pieces,
    pub points: Points,
    /// At least 1.
    pub vectors: usize,
    /// Both complex or both real.
    pub types: [DataType; 2],
    /// The address and the leading dimension of `from`, and of `to`.
    pub blocks: [(usize, usize); 2],
    pub alpha: f64,
    /// The address of r, which is contiguous, and whether it is f64 rather than f32.
    pub factors: Option<(usize, bool)>,
    /// Whether r goes with the source, and not with the target.
    pub scales_sources: bool,
    pub accumulates: bool,
}

/// The parts of a [`Sparse`] that a routine chooses.
struct Motion<'a> {
    table: &'a Table,
    points: Points,
    alpha: f64,
    factors: Option<Operand<'a>>,
    scales_sources: bool,
    accumulates: bool,
}

impl<'a> Motion<'a> {
    fn new(table: &'a Table, points: Points) -> Self {
        Self { table, points, alpha: 1.0, factors: None, scales_sources: false, accumulates: false }
    }
}

/// Checks that a block is one plain matrix with this many points, and returns how many vectors it has.
pub(crate) fn check_block(name: &str, block: &Operand<'_>, points: Points, wanted: usize) -> Result<usize> {
    block.check_as_stored(name)?;
    require!(block.layout.batch == 1, "{name} has {} batch members; it must be one matrix", block.layout.batch);
    let ((count, vectors), (unit, _)) = (points.arrange(block.shape()), points.arrange(("rows", "columns")));
    require!(count == wanted, "{name} has {count} {unit}, but there are {wanted} points");
    Ok(vectors)
}

impl Blas {
    /// # Safety
    /// The blocks and the factors have every point that the table names, and those that are used are checked.
    unsafe fn move_points(&self, motion: Motion<'_>, from: Operand<'_>, to: Operand<'_>) -> Result<()> {
        let Motion { table, points, alpha, factors, scales_sources, accumulates } = motion;
        let (location, device) = (table.location, self.stream().device().location());
        if location != device {
            return Err(error!(
                InvalidArgument,
                "the indices are in the memory of {location}, but the stream is on {device}"
            ));
        }
        if to.layout.is_empty() || table.lists.count == 0 || (alpha == 0.0 && accumulates) {
            return Ok(());
        }
        // With α = 0 no input is read: every point's terms start and end at 0, so it has none.
        let zeros = (alpha == 0.0).then(|| Temporary::new(self.stream(), DataType::F64, (table.lists.count + 1, 1), 1));
        let zeros = zeros.transpose()?;
        let (lists, from, factors) = match zeros.as_ref().map(Temporary::operand) {
            None => (table.lists, from, factors),
            Some(starts) => {
                // SAFETY: the workspace is new.
                unsafe { self.overwrite(Form::fill(0.0), starts)? };
                (Lists { starts: starts.address, ..table.lists }, to, None)
            }
        };
        let sparse = Sparse {
            lists,
            pieces: table.pieces,
            points,
            vectors: points.arrange(to.shape()).1,
            types: [from.data_type, to.data_type],
            blocks: [from, to].map(|block| (block.address, block.placement().leading_dimension)),
            alpha,
            factors: factors.map(|factors| (factors.address, factors.data_type == DataType::F64)),
            scales_sources,
            accumulates,
        };
        let reads = [(table.words.owner(), Access::Read), from.read(), factors.unwrap_or(from).read()];
        // SAFETY: the caller's contract.
        unsafe { self.stream().submit(&Operation::Sparse(sparse), reads.into_iter().chain([to.written()])) }
    }
}
