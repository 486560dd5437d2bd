//! Products on one thread, block by block, with the next block on its way from memory.

use std::cell::Cell;

use super::grid::{Grid, Room};
use super::job::{Job, Members, Stored, advance, locate};
use super::kernels::Kernels;
use super::plan::Plan;
use super::prefetch::Prefetch;
use super::scratch::{Scratch, with_scratch};
use super::shape::Method;
use super::simd::{CACHE_LINE, finish_bypassing};
use super::tile::{Repeat, Tiles};
use crate::c64;

/// A call that touches more than this pushes its own output out of the cache.
const UNCACHED_BYTES: f64 = 64e6;
/// How far ahead a prefetch must be to hide the memory's latency.
const LEAD_BYTES: usize = 16 << 10;

thread_local! {
    static PACKED: Scratch = const { Cell::new(Vec::new()) };
}

/// Runs `job` on each of `members`.
///
/// # Safety
/// The processor has the kernels, whose elements are as large as the job's. Every member's memory is
/// valid, and nothing else touches its output.
pub(super) unsafe fn multiply(kernels: &Kernels, job: &Job, members: Members<'_>) {
    let plan = &Plan::new(kernels, job);
    let members = if plan.shape.is_flipped { members.flipped() } else { members };
    let [m, n, k] = plan.shape.sizes;
    let member_bytes = (m * k + k * n + m * n) * kernels.size;
    // Then a large C goes straight to memory, which saves reading each line before it is overwritten.
    let bypasses_cache =
        job.footprint > UNCACHED_BYTES && 4 * m * n >= k * (m + n) && writes_whole_lines_once(plan, job, members);
    let tiles = &mut Tiles::new(plan.shape.steps, plan.shape.conjugated, job.alpha, job.beta);
    tiles.bypasses_cache = bypasses_cache;
    let (is_whole, copies) = (plan.block == plan.shape.sizes, plan.copy_bytes());
    // The smallest members go in groups.
    let group = match members {
        Members::Strided { strides, count: 2.., .. } if is_whole && job.band.is_none() => {
            let bytes = member_bytes.max(copies.iter().sum());
            Repeat { count: (LEAD_BYTES / bytes).clamp(1, members.count()), steps: strides }
        }
        _ => Repeat::ONCE,
    };
    let mut run = |room: &Room| {
        let walk = Walk { plan, job, members, room };
        // SAFETY: the caller's contract, and the room has the plan's copies for each member of a group.
        unsafe {
            if is_whole {
                walk.small_members(tiles, group, member_bytes);
            } else {
                (0..members.count()).for_each(|index| walk.large_member(tiles, index));
            }
        }
    };
    if plan.packs == [false; 3] {
        run(&Room::default());
    } else {
        let [a, b, c] = advance([0; 3], copies, group.count);
        with_scratch(&PACKED, a + b + c, |room| {
            let start = room.as_mut_ptr().expose_provenance();
            run(&Room { addresses: [start, start + a, start + a + b], strides: copies });
        });
    }
    if bypasses_cache {
        finish_bypassing();
    }
}

fn writes_whole_lines_once(plan: &Plan, job: &Job, members: Members<'_>) -> bool {
    let (Members::Strided { first, strides, .. }, shape) = (members, &plan.shape) else { return false };
    let boundaries = first[2] | strides[2] | shape.steps[2][1] | (shape.sizes[0] * plan.kernels.size);
    boundaries.is_multiple_of(CACHE_LINE)
        && (job.beta == c64::ZERO && plan.block[2] == shape.sizes[2])
        && (job.band.is_none() && shape.method != Method::Dots && !plan.packs[2])
}

/// The way through a batch. Its methods have the contract of [`multiply`].
struct Walk<'a> {
    plan: &'a Plan<'a>,
    job: &'a Job,
    members: Members<'a>,
    room: &'a Room,
}

impl Walk<'_> {
    /// Each member is one block, so all that matters is worked out once.
    #[inline]
    unsafe fn small_members(&self, tiles: &mut Tiles, group: Repeat, member_bytes: usize) {
        let (Self { plan, members, .. }, count) = (self, self.members.count());
        let grid = Grid::new(plan, plan.block, self.room);
        let ahead = (plan.prefetches && count > 1 && group.count * member_bytes >= LEAD_BYTES / 8).then(|| {
            let [first, second] = [members.addresses(0), members.addresses(1)];
            let matrices = std::array::from_fn(|operand| match plan.shape.stored(operand, 0, plan.block).joined() {
                // An operand that the members share is in the cache.
                _ if first[operand] == second[operand] || operand == 2 && tiles.bypasses_cache => Stored::default(),
                whole @ Stored { columns: 1, .. } => {
                    Stored { columns: group.count, step: group.steps[operand], ..whole }
                }
                scattered => scattered,
            });
            let lead = LEAD_BYTES.div_ceil(group.count * member_bytes) * group.count;
            (lead, Prefetch::new(matrices, group.count * grid.steps()))
        });
        let mut index = 0;
        while index < count {
            if let Some((lead, prefetch)) = &ahead
                && index + lead < count
            {
                tiles.prefetch = prefetch.at(members.addresses(index + lead));
            }
            let (addresses, members) =
                (members.addresses(index), Repeat { count: group.count.min(count - index), ..group });
            // SAFETY: the contract of `multiply`, and the group ends with the batch.
            unsafe {
                if plan.packs[0] {
                    grid.pack_a(addresses[0], members);
                }
                grid.multiply(tiles, addresses, self.job.band, members);
            }
            index += group.count;
        }
    }

    /// Goes along n first, then along the shorter of m and k.
    unsafe fn large_member(&self, tiles: &mut Tiles, index: usize) {
        let Self { plan: plan @ Plan { shape, block, .. }, job, members, .. } = *self;
        let order = if shape.sizes[0] > shape.sizes[2] { [1, 2, 0] } else { [1, 0, 2] };
        let clipped = |at: [usize; 3]| [0, 1, 2].map(|axis| block[axis].min(shape.sizes[axis] - at[axis]));
        // The block that follows once the axes before `axes` have run out.
        let following = |mut at: [usize; 3], axes: &[usize]| {
            for &axis in axes {
                at[axis] += block[axis];
                if at[axis] < shape.sizes[axis] {
                    return Some(at);
                }
                at[axis] = 0;
            }
            None
        };
        // An operand of that block, which after the last is the next member's first.
        let upcoming = |operand: usize, at: Option<[usize; 3]>| {
            let (index, at) = at.map_or((index + 1, [0; 3]), |at| (index, at));
            if index == members.count() {
                return Stored::default();
            }
            shape.stored(operand, locate(members.addresses(index), &shape.steps, at)[operand], clipped(at))
        };
        // The next block of A is fetched a few columns with each block of B.
        let (mut next_a, mut columns_of_a) = (Stored::default(), 0);
        let mut position = Some([0; 3]);
        let mut grid = Grid::new(plan, *block, self.room);
        while let Some(at @ [i, j, l]) = position {
            position = following(at, &order);
            if grid.sizes != clipped(at) {
                grid = Grid::new(plan, clipped(at), self.room);
            }
            let addresses = locate(members.addresses(index), &shape.steps, at);
            if j == 0 && plan.packs[0] {
                // SAFETY: the contract of `multiply`, and the block is within the member.
                unsafe { grid.pack_a(addresses[0], Repeat::ONCE) };
            }
            if plan.prefetches && j == 0 {
                next_a = upcoming(0, following(at, &order[1..]));
                columns_of_a = next_a.columns.div_ceil(shape.sizes[1].div_ceil(block[1]));
            }
            // Half of a triangle's tiles are skipped.
            let steps = grid.steps() >> usize::from(job.band.is_some());
            if plan.prefetches && !plan.b_is_a {
                let c_is_next =
                    !tiles.bypasses_cache && position.is_none_or(|[next_i, next_j, _]| (next_i, next_j) != (i, j));
                let c = if c_is_next { upcoming(2, position) } else { Stored::default() };
                tiles.prefetch = Prefetch::new([upcoming(1, position), next_a.take(columns_of_a), c], steps);
            } else if plan.prefetches && j == 0 {
                tiles.prefetch =
                    Prefetch::new([next_a, Stored::default(), Stored::default()], steps * shape.sizes[1] / block[1]);
            }
            tiles.set_beta(if l == 0 { job.beta } else { c64::ONE });
            grid.first_column = j;
            // SAFETY: as above.
            unsafe { grid.multiply(tiles, addresses, job.band.map(|band| band.seen_from(i, j)), Repeat::ONCE) };
        }
    }
}
