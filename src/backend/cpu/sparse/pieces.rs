//! A task's share of the lists, read once into the form in which the loops take it.

use std::ops::Range;

use devblas_lapack::with_stack;
use faer::dyn_stack::StackReq;

use crate::Result;
use crate::backend::cpu::pointer;
use crate::ops::indexed::Sparse;

/// Pieces that are alike, and whose targets follow each other. A piece is `width` consecutive points,
/// each of whose `terms` takes as many consecutive sources.
#[derive(Clone, Copy, Default)]
pub(super) struct Stretch {
    /// Of the first point, in the lists and in the output.
    pub row: usize,
    pub target: usize,
    pub count: usize,
    /// 1, 2, 4 or 8.
    pub width: usize,
    pub terms: usize,
}

pub(super) struct Pieces<'a> {
    pub stretches: &'a [Stretch],
    /// The first source of each term of each piece.
    pub sources: &'a [usize],
    /// For each of those, a weight for each point.
    pub weights: &'a [f64],
}

/// Lends `body` some rows as pieces of at most `widest` points.
///
/// # Safety
/// The descriptor's lists and factors are valid, and have the rows.
pub(super) unsafe fn with_pieces(
    sparse: &Sparse,
    rows: Range<usize>,
    widest: usize,
    body: impl FnOnce(Pieces<'_>),
) -> Result<()> {
    let lists = sparse.lists;
    // SAFETY: the caller's contract. Only listed rows and their terms are asked for.
    let (target, start, source) = unsafe {
        (
            |row| entry(lists.targets, row).unwrap_or(row),
            |row| entry(lists.starts, row).unwrap_or(row),
            |term| entry(lists.sources, term).unwrap_or(0),
        )
    };
    let weight = |row: usize, term: usize| {
        let scaled = if sparse.scales_sources { source(term) } else { target(row) };
        // SAFETY: as above, and there is a factor for each entry of the map.
        unsafe {
            let factor = sparse.factors.and_then(|(list, is_f64)| match is_f64 {
                true => entry::<f64>(list, scaled),
                false => entry::<f32>(list, scaled).map(f64::from),
            });
            sparse.alpha * entry(lists.weights, term).unwrap_or(1.0) * factor.unwrap_or(1.0)
        }
    };
    let count = start(rows.end) - start(rows.start);
    let room = StackReq::new::<Stretch>(rows.len()).and(StackReq::new::<usize>(count)).and(StackReq::new::<f64>(count));
    Ok(with_stack(room, |stack| {
        let (mut stretches, stack) = stack.make_with(rows.len(), |_| Stretch::default());
        let (mut sources, stack) = stack.make_with(count, |_| 0);
        let (mut weights, _) = stack.make_with(count, |_| 0.0);
        let (mut row, mut stretch_count, mut source_count) = (rows.start, 0usize, 0);
        while row < rows.end {
            let (first, terms) = (start(row), start(row + 1) - start(row));
            let follows = |&point: &usize| {
                (target(row + point), start(row + point + 1)) == (target(row) + point, first + (point + 1) * terms)
                    && (first..first + terms).all(|term| source(term + point * terms) == source(term) + point)
            };
            let width = 1 << (1 + (1..widest.min(rows.end - row)).take_while(follows).count()).ilog2();
            for term in 0..terms {
                sources[source_count + term] = source(first + term);
                let weights = &mut weights[first - start(rows.start) + term * width..][..width];
                (0..width).for_each(|point| weights[point] = weight(row + point, first + point * terms + term));
            }
            match stretches[..stretch_count].last_mut() {
                Some(last)
                    if (last.width, last.terms, last.target + last.count * width) == (width, terms, target(row)) =>
                {
                    last.count += 1
                }
                _ => {
                    stretches[stretch_count] = Stretch { row, target: target(row), count: 1, width, terms };
                    stretch_count += 1;
                }
            }
            (row, source_count) = (row + width, source_count + terms);
        }
        body(Pieces { stretches: &stretches[..stretch_count], sources: &sources[..source_count], weights: &weights });
    })?)
}

/// An entry of a list that may be absent.
///
/// # Safety
/// The list, if it is there, has the entry.
#[inline(always)]
pub(super) unsafe fn entry<T>(list: usize, index: usize) -> Option<T> {
    // SAFETY: the caller's contract.
    (list != 0).then(|| unsafe { pointer::<T>(list).add(index).read() })
}
