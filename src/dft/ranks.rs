//! Sums over ranks, and how a failure on one of them ends a call on all.
//!
//! Ranks meet before each sum, before each application of an operator, and at the end of a call. A
//! meeting is a sum of seven numbers, so any two match. A rank that fails goes straight to the end of
//! its call, and the others learn of it at whichever meeting is their next.

use std::cell::Cell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::error::{error, routine};
use crate::{Error, ErrorKind, Result};

/// The processes that share a problem's points.
pub trait Ranks {
    /// This one, counted from 0.
    fn index(&self) -> usize;

    /// How many there are.
    fn count(&self) -> usize;

    /// Replaces each value by its sum over all ranks. Every rank must get the same bits.
    fn sum(&self, values: &mut [f64]) -> Result<()>;
}

/// The ranks of an MPI communicator.
#[cfg(feature = "mpi")]
impl Ranks for mpi::topology::SimpleCommunicator {
    fn index(&self) -> usize {
        mpi::traits::Communicator::rank(self) as usize
    }

    fn count(&self) -> usize {
        mpi::traits::Communicator::size(self) as usize
    }

    fn sum(&self, values: &mut [f64]) -> Result<()> {
        use mpi::collective::{CommunicatorCollectives, SystemOperation};
        // MPI counts in 32 bits.
        for part in values.chunks_mut(1 << 24) {
            let own = smallvec::SmallVec::<[f64; 8]>::from_slice(part);
            self.all_reduce_into(&own[..], part, SystemOperation::sum());
        }
        Ok(())
    }
}

/// What a rank is about to do.
#[derive(Clone, Copy, Hash)]
pub(super) enum Next {
    Return,
    /// Overwrite X, in a call that has had no other meeting.
    Write,
    /// On this many vectors.
    Apply(usize),
    /// This many values.
    Sum(usize),
}

/// An error's kind crosses between ranks as its place here, and its message is cut to this length.
const KINDS: [ErrorKind; 9] = {
    use ErrorKind::*;
    [
        DeviceFailure,
        InvalidArgument,
        Unsupported,
        OutOfMemory,
        DeviceUnavailable,
        NotFinite,
        NotPositiveDefinite,
        Singular,
        NoConvergence,
    ]
};
const MESSAGE_BYTES: usize = 400;

#[derive(Default)]
pub(super) struct Team<'a> {
    /// Absent where there is only one.
    ranks: Option<&'a dyn Ranks>,
    /// Whether the ranks have had their last meeting of this call.
    has_parted: Cell<bool>,
    /// The digest of this call's routine and settings.
    call: Cell<u64>,
}

/// The hasher has no random key, so equal values have one digest in every process.
fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

impl<'a> Team<'a> {
    pub(super) fn new(ranks: &'a dyn Ranks) -> Self {
        Self { ranks: Some(ranks).filter(|ranks| ranks.count() > 1), ..Self::default() }
    }

    pub(super) fn is_alone(&self) -> bool {
        self.ranks.is_none()
    }

    pub(super) fn index(&self) -> usize {
        self.ranks.map_or(0, Ranks::index)
    }

    /// Runs the body of a public routine, which then fails on every rank or on none. All must have the same `settings`.
    pub(super) fn call<T>(&self, name: &str, settings: impl Hash, body: impl FnOnce() -> Result<T>) -> Result<T> {
        // A callback may make a call within this one.
        let outer = self.call.replace(digest((name, settings)));
        let outcome = routine(name, || self.end(body()));
        self.call.set(outer);
        outcome
    }

    pub(super) fn end<T>(&self, outcome: Result<T>) -> Result<T> {
        let met = if self.has_parted.get() { Ok(()) } else { self.meet_with(Next::Return, outcome.as_ref().err()) };
        self.has_parted.set(false);
        outcome.and_then(|value| met.map(|()| value))
    }

    /// Fails if another rank has, or is about to do something else.
    pub(super) fn meet(&self, next: Next) -> Result<()> {
        self.meet_with(next, None)
    }

    pub(super) fn sum(&self, values: &mut [f64]) -> Result<()> {
        self.meet(Next::Sum(values.len()))?;
        self.ranks.map_or(Ok(()), |ranks| ranks.sum(values))
    }

    fn meet_with(&self, next: Next, failure: Option<&Error>) -> Result<()> {
        let Some(ranks) = self.ranks else { return Ok(()) };
        // Pieces of 16 bits keep the sums of squares exact.
        let tag = digest((self.call.get(), next));
        let [a, b, c] = [0, 16, 32].map(|shift| f64::from((tag >> shift) as u16));
        let own = [f64::from(failure.is_some()), a, b, c, a * a, b * b, c * c];
        let (count, mut sums) = (ranks.count() as f64, own);
        self.has_parted.set(true);
        ranks.sum(&mut sums)?;
        if sums[0] > 0.0 {
            return Err(first_failure(ranks, failure)?);
        }
        // Every rank finds the sums as it expects only if all the tags are equal.
        if sums != own.map(|number| count * number) {
            return Err(error!(
                InvalidArgument,
                "the ranks disagree; all must make the same call, with the same settings and number of vectors"
            ));
        }
        self.has_parted.set(false);
        Ok(())
    }
}

/// The error of the lowest rank that has one.
fn first_failure(ranks: &dyn Ranks, own: Option<&Error>) -> Result<Error> {
    let mut flags: Vec<_> = (0..ranks.count()).map(|rank| f64::from(rank == ranks.index() && own.is_some())).collect();
    ranks.sum(&mut flags)?;
    let (first, mut words) = (flags.iter().position(|&flag| flag > 0.0).unwrap_or(0), [0.0; 1 + MESSAGE_BYTES]);
    if let Some(error) = own.filter(|_| first == ranks.index()) {
        words[0] = KINDS.iter().position(|&kind| kind == error.kind()).unwrap_or(0) as f64;
        words[1..].iter_mut().zip(error.to_string().bytes()).for_each(|(word, byte)| *word = byte.into());
    }
    ranks.sum(&mut words)?;
    let text: Vec<_> = words[1..].iter().map(|&word| word as u8).take_while(|&byte| byte != 0).collect();
    let kind = *KINDS.get(words[0] as usize).unwrap_or(&KINDS[0]);
    Ok(Error::new(kind, format_args!("rank {first} failed: {}", String::from_utf8_lossy(&text))))
}
