//! Which kernel runs a product, and whether on its transpose.

use super::job::{AXES, Job, Steps, Stored};
use super::kernels::Kernels;

/// A product as the kernels see it.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub sizes: [usize; 3],
    pub steps: Steps,
    pub conjugated: [bool; 2],
    /// Whether it is Cᵀ = Bᵀ Aᵀ, whose vectors run along the job's n.
    pub is_flipped: bool,
    pub method: Method,
}

/// Which kernel runs, and so what a vector of A holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    /// Part of a column.
    Tiles,
    /// Part of two columns.
    Pairs,
    /// Part of a row.
    Dots,
}

impl Shape {
    /// The way that takes the fewest instructions. It depends only on the sizes and the steps.
    #[inline]
    pub(super) fn new(kernels: &Kernels, job: &Job) -> Self {
        let conjugated = [job.orientations[0].conjugated, job.orientations[1].conjugated];
        let plain =
            Self { sizes: job.sizes(), steps: job.steps(), conjugated, is_flipped: false, method: Method::Tiles };
        let [m, n, k] = plain.sizes;
        // Where whole vectors run down A as it lies, counting would only cost time.
        let fills_vectors = kernels.line(m) == m * kernels.size && plain.steps[0][0] == kernels.size;
        let is_settled = fills_vectors && if m > kernels.lanes() { n >= 4 } else { (8..24).contains(&n) };
        if k == 0 || is_settled || kernels.dots.is_empty() {
            return plain;
        }
        let is_triangle = job.band.is_some();
        let flipped = if is_triangle { plain } else { plain.flipped() };
        // Dots hold A in the cache while B goes past, so A is the smaller, unless only a panel can take that whole.
        let fits_panel = (kernels.dots.len() + 1..=kernels.dots[0].len()).contains(&m.min(n));
        let dots = if (m <= n) != fits_panel { &plain } else { &flipped };
        // A close call goes to the plain way, the more so if the operands must come from far.
        let sixteenths = if m.max(n) * k * kernels.size > kernels.block_bytes { 14 } else { 15 };
        let mut best = (plain.cost(kernels, Method::Tiles, is_triangle) / 16 * sixteenths, &plain, Method::Tiles);
        let mut consider = |shape, method| {
            let cost = Self::cost(shape, kernels, method, is_triangle);
            if cost < best.0 {
                best = (cost, shape, method);
            }
        };
        consider(&flipped, Method::Tiles);
        consider(dots, Method::Dots);
        for shape in [&plain, &flipped] {
            // Real pairs lie down the columns of B, and complex ones are made from the columns of A.
            let fits_tile = kernels.vectors(2 * shape.sizes[0]) <= kernels.pairs.len();
            if fits_tile && shape.steps[usize::from(kernels.parts == 1)][0] == kernels.size && !is_triangle {
                consider(shape, Method::Pairs);
            }
        }
        Self { method: best.2, ..*best.1 }
    }

    #[inline]
    fn flipped(self) -> Self {
        let (Self { sizes: [m, n, k], steps: [a, b, c], conjugated, .. }, turn) = (self, |[x, y]: [usize; 2]| [y, x]);
        let steps = [turn(b), turn(a), turn(c)];
        Self { sizes: [n, m, k], steps, conjugated: [conjugated[1], conjugated[0]], is_flipped: true, ..self }
    }

    /// Whether the kernel cannot use A, B or C as it lies.
    #[inline]
    pub(super) fn needs_copy(&self, size: usize) -> [bool; 3] {
        let [a, b, c] = self.steps;
        match self.method {
            Method::Tiles => [a[0] != size, false, c[0] != size],
            Method::Pairs => [true, false, c[0] != size],
            Method::Dots => [a[1] != size, b[0] != size, false],
        }
    }

    /// Roughly how long a method takes, in eighths of a vector multiply-add. The weights are fitted to timings.
    #[inline(always)]
    fn cost(&self, kernels: &Kernels, method: Method, is_triangle: bool) -> usize {
        let [m, n, k] = [self.sizes[0].min(4096), self.sizes[1].min(4096), self.sizes[2].min(4096)];
        let (&Kernels { size, parts, .. }, lanes, [a, b, c]) = (kernels, kernels.lanes(), self.steps);
        let transposing = |is_needed: bool, rows: usize, cols: usize| match is_needed {
            true => {
                // A large matrix comes from further away.
                let load = if rows * cols * size > kernels.block_bytes { 80 } else { 40 };
                kernels.vectors(rows) * (load * lanes * kernels.vectors(cols) + 8 * lanes.ilog2() as usize * cols)
            }
            false => 0,
        };
        match method {
            Method::Tiles => {
                let (vectors, panels) = (kernels.vectors(m), (n * parts).div_ceil(8));
                let sums = if is_triangle { (vectors + 1) * n * 9 / 16 } else { vectors * n } * parts;
                // Loads hold back a tile of one vector, the more if B's rows are far apart, and latency a tile of few sums.
                let loads = 6 * vectors * panels
                    + if vectors > 1 { 0 } else { sums + n * usize::from(b[0] > kernels.strip_bytes()) };
                let (strips, copies) =
                    (vectors.div_ceil(4), transposing(a[0] != size, m, k) + transposing(c[0] != size, n, m));
                k * (8 * sums + loads + 4 * (8 * strips).saturating_sub(sums))
                    + 16 * sums
                    + 112 * strips * panels
                    + copies
            }
            Method::Pairs => {
                let (vectors, steps) = (kernels.vectors(2 * m), (k * parts).div_ceil(2));
                // Repeating 16 bytes is slower than repeating 8.
                let loads = if 4 * vectors * parts <= size { 2 * n } else { 0 };
                let copies = 48 * vectors * steps + transposing(c[0] != size, n, m);
                steps * ((8 * vectors * n).max(64) + 6 * vectors * n.div_ceil(8) + loads)
                    + 8 * vectors * n
                    + 250 * n.div_ceil(8)
                    + copies
            }
            Method::Dots => {
                let rows = if is_triangle { m / 2 + 3 } else { m };
                let (sums, strips, panels) = (rows * n * parts, (rows * parts).div_ceil(4), n.div_ceil(6));
                // A load that straddles two cache lines takes twice as long.
                let load = if kernels.line(k) == k * size { 3 } else { 6 };
                // A tile ends by adding up the lanes of its sums, once for each block along k.
                let ends = if m.min(n) > 32 { k.div_ceil(256) } else { k.div_ceil(1024) };
                let copies = transposing(a[1] != size, k, m) + transposing(b[0] != size, k, n);
                kernels.vectors(k) * (8 * sums + load * (strips * n + panels * rows))
                    + ends * (22 * sums + 180 * strips * panels)
                    + copies
            }
        }
    }

    /// The bytes of one operand in a block of `sizes`.
    #[inline]
    pub(super) fn stored(&self, operand: usize, address: usize, sizes: [usize; 3]) -> Stored {
        let [rows, cols] = AXES[operand];
        Stored::new(address, [sizes[rows], sizes[cols]], self.steps[operand])
    }
}
