//! Cutting a length into parts.

/// Some parts of one length, then some of a shorter one.
#[derive(Clone, Copy)]
pub(in crate::backend::cpu) struct Split {
    /// Each is a count and a length.
    pub runs: [(usize, usize); 2],
}

impl Split {
    /// Parts that differ by one at most.
    #[inline]
    pub(in crate::backend::cpu) fn into_parts(length: usize, count: usize) -> Self {
        let (shortest, longer) = (length / count, length % count);
        Self { runs: [(longer, shortest + 1), (count - longer, shortest)] }
    }

    /// One part.
    #[inline]
    pub(super) fn whole(length: usize) -> Self {
        Self { runs: [(0, 0), (1, length)] }
    }

    /// As few such parts as can be, but at least one.
    #[inline]
    pub(in crate::backend::cpu) fn at_most(length: usize, longest: usize) -> Self {
        // Small products notice a division.
        if length <= longest {
            return Self::whole(length);
        }
        Self::into_parts(length, length.div_ceil(longest))
    }

    /// Parts of one length, and a last one that may be shorter.
    #[inline]
    pub(super) fn exactly(length: usize, part: usize) -> Self {
        let count = (length - 1) / part;
        Self { runs: [(count, part), (1, length - count * part)] }
    }

    #[inline]
    pub(in crate::backend::cpu) fn count(self) -> usize {
        self.runs[0].0 + self.runs[1].0
    }

    #[inline]
    pub(in crate::backend::cpu) fn longest(self) -> usize {
        self.part(0).1
    }

    /// Where a part starts, and its length.
    #[inline]
    pub(in crate::backend::cpu) fn part(self, index: usize) -> (usize, usize) {
        let [(count, longer), (_, shorter)] = self.runs;
        if index < count { (index * longer, longer) } else { (count * longer + (index - count) * shorter, shorter) }
    }

    #[inline]
    pub(in crate::backend::cpu) fn parts(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.count()).map(move |index| self.part(index))
    }
}
