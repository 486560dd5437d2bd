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
    /// The first source of each term of each piece, and then `ahead` more.
    pub sources: &'a [usize],
    /// How many sources ahead memory is fetched.
    pub ahead: usize,
    /// For each term, a weight for each point.
    pub weights: &'a [f64],
    /// Whether every weight is α. Then there are only those of one term.
    pub is_uniform: bool,
}

/// How a loop takes the pieces.
pub(super) struct Reach {
    /// The most points in a piece.
    pub widest: usize,
    /// How many terms ahead it fetches. Without a number it fetches the next round, in the order of memory.
    pub ahead: Option<usize>,
    /// What it adds to a source when it goes round again.
    pub lap: usize,
}

/// Lends `body` some rows as pieces.
///
/// # Safety
/// The descriptor's lists and factors are valid, and have the rows.
pub(super) unsafe fn with_pieces(
    sparse: &Sparse,
    rows: Range<usize>,
    Reach { widest, ahead, lap }: Reach,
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
    let is_uniform = sparse.factors.is_none() && lists.weights == 0;
    let source_room = count + ahead.unwrap_or(count);
    let weight_count = if is_uniform { widest } else { count };
    let room = StackReq::all_of(&[
        StackReq::new::<Stretch>(rows.len()),
        StackReq::new::<usize>(source_room),
        StackReq::new::<f64>(weight_count),
    ]);
    Ok(with_stack(room, |stack| {
        let (mut stretches, stack) = stack.make_with(rows.len(), |_| Stretch::default());
        let (mut sources, stack) = stack.make_with(source_room, |_| 0);
        let (mut weights, _) = stack.make_with(weight_count, |_| sparse.alpha);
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
                if is_uniform {
                    continue;
                }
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
        let (sorts, ahead) = (ahead.is_none(), ahead.unwrap_or(source_count));
        for index in 0..ahead {
            sources[source_count + index] = sources[index].wrapping_add(lap);
        }
        if sorts {
            sources[source_count..][..ahead].sort_unstable();
        }
        let (stretches, sources) = (&stretches[..stretch_count], &sources[..source_count + ahead]);
        body(Pieces { stretches, sources, weights: &weights, is_uniform, ahead });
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
