//! One block of a product, cut into tiles. Its rows are cut into strips and its columns into panels,
//! and a strip and a panel meet in a tile.

use super::band::Band;
use super::job::advance;
use super::pack::Copier;
use super::plan::Plan;
use super::shape::Method;
use super::simd::Compiled;
use super::split::Split;
use super::tile::{Repeat, Tiles};

/// Where the copies of A, B and C go, and the bytes from one member's to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Room {
    pub addresses: [usize; 3],
    pub strides: [usize; 3],
}

/// Its unsafe methods have the contract of [`super::blocks::multiply`], on the block.
pub(super) struct Grid<'a> {
    plan: &'a Plan<'a>,
    pub sizes: [usize; 3],
    /// Of the block, within its member.
    pub first_column: usize,
    room: &'a Room,
    /// Counted in vectors, or for dots in rows.
    strips: Split,
    panels: Split,
}

/// Strips of one height that follow each other.
#[derive(Clone, Copy)]
struct Strips {
    first: usize,
    count: usize,
    height: usize,
    /// How much of a column's last vector belongs to C.
    last_bytes: usize,
}

impl<'a> Grid<'a> {
    #[inline(always)]
    pub(super) fn new(plan: &'a Plan, sizes @ [rows, cols, _]: [usize; 3], room: &'a Room) -> Self {
        let strips = plan.strips(rows);
        let panels = Split::at_most(cols, plan.tiles()[strips.longest() - 1].len());
        Self { plan, sizes, first_column: 0, room, strips, panels }
    }

    /// The steps along k that all the tiles take.
    #[inline]
    pub(super) fn steps(&self) -> usize {
        let (kernels, depth) = (self.plan.kernels, self.sizes[2]);
        let steps = match self.plan.shape.method {
            Method::Tiles => depth,
            Method::Pairs => depth * kernels.parts / 2,
            Method::Dots => kernels.vectors(depth),
        };
        self.strips.count() * self.panels.count() * steps
    }

    /// Gives `visit` the strips by kind. A last one that ends within a vector is a kind by itself.
    #[inline(always)]
    fn for_each_kind(&self, mut visit: impl FnMut(Strips)) {
        let (kernels, rows) = (self.plan.kernels, self.sizes[0]);
        let (whole, mut first) = (kernels.vector_bytes, 0);
        let last_bytes = if self.plan.shape.method == Method::Dots { whole } else { kernels.last_bytes(rows) };
        let [(taller, tall), (shorter, short)] = self.strips.runs;
        let ragged = usize::from(last_bytes < whole);
        for (count, height, last_bytes) in
            [(taller, tall, whole), (shorter - ragged, short, whole), (ragged, short, last_bytes)]
        {
            if count > 0 {
                visit(Strips { first, count, height, last_bytes });
                first += count * height;
            }
        }
    }

    /// Copies each member's operand from where it lies to the room, or C back. A shared one is copied once.
    #[inline]
    unsafe fn copy(&self, mut copier: Copier, operand: usize, address: usize, members: Repeat, is_back: bool) {
        let (mut addresses, mut steps) =
            ([address, self.room.addresses[operand]], [members.steps[operand], self.room.strides[operand], 0]);
        if is_back {
            addresses.reverse();
            steps.swap(0, 1);
        }
        copier.lines.repeat = Repeat { count: if members.steps[operand] == 0 { 1 } else { members.count }, steps };
        copier.lines.is_padded = !is_back;
        // SAFETY: the room holds the block of each member.
        unsafe { copier.run(addresses[0], addresses[1]) };
    }

    /// Copies each member's A into the room: strip by strip, in pairs, or for dots row by row.
    pub(super) unsafe fn pack_a(&self, address: usize, members: Repeat) {
        let (Plan { kernels, shape, .. }, [rows, _, depth]) = (self.plan, self.sizes);
        let (steps @ [down, across], bytes) = (shape.steps[0], kernels.vector_bytes);
        let copier = match shape.method {
            Method::Dots => kernels.copier([depth, rows], [across, down], kernels.line(depth)),
            Method::Pairs => kernels.pairer([rows, depth], steps, shape.conjugated),
            Method::Tiles if self.strips.count() == 1 => kernels.copier([rows, depth], steps, kernels.line(rows)),
            Method::Tiles => {
                let count = if members.steps[0] == 0 { 1 } else { members.count };
                let members = Repeat { count, steps: [members.steps[0], self.room.strides[0], 0] };
                return self.for_each_kind(|Strips { first, count, height, last_bytes }| {
                    let vector_steps = [kernels.lanes() * down, bytes * depth, 0];
                    let strips = Repeat { count, steps: advance([0; 3], vector_steps, height) };
                    let rows = kernels.elements((height - 1) * bytes + last_bytes);
                    let mut copier = kernels.copier([rows, depth], steps, height * bytes);
                    let (outer, inner) = if members.count > count { (strips, members) } else { (members, strips) };
                    (copier.lines.repeat, copier.lines.is_padded) = (inner, true);
                    for [from, to, _] in outer.from(advance([address, self.room.addresses[0], 0], vector_steps, first))
                    {
                        // SAFETY: the strips are within the block, and the room holds the block of each member.
                        unsafe { copier.run(from, to) };
                    }
                });
            }
        };
        // SAFETY: the contract of `multiply`.
        unsafe { self.copy(copier, 0, address, members, false) };
    }

    /// Runs the block on each of `members`. If the plan packs A, that is done.
    #[inline(always)]
    pub(super) unsafe fn multiply(&self, tiles: &mut Tiles, given: [usize; 3], band: Option<Band>, members: Repeat) {
        let (Plan { kernels, shape, packs, b_is_a, .. }, [rows, cols, depth]) = (self.plan, self.sizes);
        let ([_, b_steps, c_steps], size) = (shape.steps, kernels.size);
        if band.is_some_and(|band| band.rows(0, rows).start >= band.rows(cols - 1, rows).end) {
            return;
        }
        let (mut addresses, mut copies) = (given, members);
        for operand in (0..3).filter(|&operand| packs[operand]) {
            addresses[operand] = self.room.addresses[operand];
            copies.steps[operand] = if members.steps[operand] == 0 { 0 } else { self.room.strides[operand] };
        }
        (tiles.depth, tiles.is_padded) = (depth, packs[0]);
        // SAFETY: the room holds the copies, and the kernels are told where each operand now is.
        unsafe {
            if packs[0] {
                // Tiles get their step across with each strip.
                tiles.steps[0] = [kernels.line(depth), size];
            }
            if packs[1] {
                self.copy(kernels.copier([depth, cols], b_steps, kernels.line(depth)), 1, given[1], members, false);
                tiles.set_b_steps([size, kernels.line(depth)]);
            } else if packs[0] && *b_is_a && shape.method == Method::Tiles {
                addresses[1] = addresses[0] + self.first_column * size * depth;
                tiles.set_b_steps([kernels.line(cols), size]);
            }
            if packs[2] {
                if tiles.reads_c {
                    self.copy(kernels.copier([rows, cols], c_steps, kernels.line(rows)), 2, given[2], members, false);
                }
                tiles.steps[2] = [size, kernels.line(rows)];
            }
            match band {
                Some(band) => self.multiply_band(tiles, addresses, band),
                None => self.multiply_tiles(tiles, addresses, copies),
            }
            if packs[2] {
                let copier = kernels.copier([cols, rows], [kernels.line(rows), size], c_steps[0]);
                self.copy(copier, 2, given[2], members, true);
            }
        }
    }

    /// Readies `tiles` for strips of a height, and gives the steps from one unit of height to the next.
    #[inline]
    fn enter_strip(&self, tiles: &mut Tiles, height: usize) -> [usize; 3] {
        let bytes = self.plan.kernels.vector_bytes;
        if self.plan.shape.method == Method::Dots {
            return [tiles.steps[0][0], 0, tiles.steps[2][0]];
        }
        if self.plan.packs[0] {
            tiles.steps[0][1] = height * bytes;
        }
        [if self.plan.packs[0] { bytes * self.sizes[2] } else { bytes }, 0, bytes]
    }

    unsafe fn multiply_band(&self, tiles: &mut Tiles, addresses: [usize; 3], band: Band) {
        let ([rows, cols, _], kernels) = (self.sizes, self.plan.kernels);
        let is_dots = self.plan.shape.method == Method::Dots;
        let unit = if is_dots { 1 } else { kernels.lanes() };
        for (first, height) in self.strips.parts() {
            let addresses = advance(addresses, self.enter_strip(tiles, height), first);
            let (band, sizes) = (band.seen_from(first * unit, 0), [(height * unit).min(rows - first * unit), cols]);
            let multiply = if is_dots { Band::multiply_dots } else { Band::multiply_strip };
            // SAFETY: the strip is within the block.
            unsafe { multiply(band, kernels, tiles, addresses, sizes) };
        }
    }

    #[inline(always)]
    unsafe fn multiply_tiles(&self, tiles: &mut Tiles, addresses: [usize; 3], members: Repeat) {
        let column_steps = [0, tiles.steps[1][1], tiles.steps[2][1]];
        self.for_each_kind(|Strips { first, count, height, last_bytes }| {
            let (unit_steps, kernels): (_, &[Compiled<Tiles>]) =
                (self.enter_strip(tiles, height), self.plan.tiles()[height - 1]);
            let strips = Repeat { count, steps: advance([0; 3], unit_steps, height) };
            let mut corner = advance(addresses, unit_steps, first);
            tiles.last_bytes = last_bytes;
            for (panels, width) in self.panels.runs {
                if panels == 0 {
                    continue;
                }
                let panels = Repeat { count: panels, steps: advance([0; 3], column_steps, width) };
                // The kernel itself takes the longest of the three loops.
                let (outer, middle, inner) = match () {
                    _ if members.count > strips.count.max(panels.count) => (strips, panels, members),
                    _ if strips.count > 1 && (panels.count == 1 || !self.plan.keeps_strip) => (members, panels, strips),
                    _ => (members, strips, panels),
                };
                tiles.repeat = inner;
                for start in outer.from(corner) {
                    // SAFETY: the tiles are within the block of a member.
                    middle.from(start).for_each(|[a, b, c]| unsafe { kernels[width - 1](tiles, a, b, c) });
                }
                corner = advance(corner, panels.steps, panels.count);
            }
        });
    }
}
