//! The products that are timed.

use devblas::{Compute, DataType, GemmMember, Op};
use rand::prelude::*;

/// A storage type and a compute type.
#[derive(Clone, Copy, PartialEq)]
pub struct Kind {
    pub name: &'static str,
    pub data_type: DataType,
    pub compute: Compute,
}

const fn kind(name: &'static str, data_type: DataType, compute: Compute) -> Kind {
    Kind { name, data_type, compute }
}

/// The first four are faer's. The first seven are the DFT set's.
pub const KINDS: [Kind; 10] = [
    kind("f64", DataType::F64, Compute::Full),
    kind("c64", DataType::C64, Compute::Full),
    kind("f32", DataType::F32, Compute::Full),
    kind("c32", DataType::C32, Compute::Full),
    kind("tf32", DataType::F32, Compute::Tf32),
    kind("c32-tf32", DataType::C32, Compute::Tf32),
    kind("bf16", DataType::Bf16, Compute::Full),
    kind("f16", DataType::F16, Compute::Full),
    kind("f32-bf16", DataType::F32, Compute::Bf16),
    kind("c32-bf16", DataType::C32, Compute::Bf16),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Strided,
    /// Strided, with one B for the whole batch.
    SharedB,
    /// Pointer arrays in device memory.
    Pointers,
    /// A plan whose members have n = k, from the case's n up to its k.
    Variable,
    /// Strided, through the C ABI.
    FromC,
    /// One product whose B is the same array as its A.
    Gram,
}

/// Dense operands, one member after another.
#[derive(Clone, Copy)]
pub struct Case {
    pub group: &'static str,
    pub purpose: &'static str,
    pub ops: [Op; 2],
    pub sizes: [usize; 3],
    pub count: usize,
    pub form: Form,
    /// Whether β is 1, and not 0. Only the GPU's strided cases have it.
    pub accumulates: bool,
}

impl Case {
    pub fn new(purpose: &'static str, ops: [Op; 2], sizes: [usize; 3], count: usize) -> Self {
        Self { group: "dft", purpose, ops, sizes, count, form: Form::Strided, accumulates: false }
    }

    pub fn name(&self) -> String {
        let (Self { purpose, ops: [a, b], sizes: [m, n, k], count, .. }, form) = (self, self.form);
        match form {
            Form::Variable => format!("{purpose} {m}x({n}..{k})^2*{count}"),
            _ => format!("{purpose} {a:?}{b:?} {m}x{n}x{k}*{count}"),
        }
    }

    pub fn strides(&self) -> [usize; 3] {
        let [m, n, k] = self.sizes;
        [m * k, if self.form == Form::SharedB { 0 } else { k * n }, m * n]
    }

    pub fn member(&self, index: usize) -> GemmMember {
        let [m, n, k] = self.sizes;
        if self.form != Form::Variable {
            return GemmMember::new(self.ops, m, n, k, self.strides().map(|stride| stride * index));
        }
        let side = |index: usize| n + index * 7919 % (k - n + 1);
        let (sides, squares) =
            (0..index).map(side).fold((0, 0), |(sides, squares), side| (sides + side, squares + side * side));
        GemmMember::new(self.ops, m, side(index), side(index), [m * sides, squares, m * sides])
    }

    /// Elements in A, B and C.
    pub fn lengths(&self) -> [usize; 3] {
        let last = self.member(self.count - 1);
        std::array::from_fn(|operand| {
            last.offsets[operand] + last.layouts()[operand].rows * last.layouts()[operand].cols
        })
    }

    pub fn multiply_adds(&self) -> f64 {
        let [m, n, k] = self.sizes;
        m as f64 * if self.form == Form::Variable { self.lengths()[1] } else { n * k * self.count } as f64
    }
}

const NN: [Op; 2] = [Op::N, Op::N];

/// The 37 shapes that finite-element DFT codes spend their time in. `shrink` divides the long sizes.
fn dft_set(adjoint: Op, shrink: usize) -> Vec<Case> {
    let batch = |purpose, ops, sizes, count: usize| Case::new(purpose, ops, sizes, count.div_ceil(shrink));
    let points = 912_673 / shrink;
    let mut cases = Vec::new();
    for (nodes, cells) in [(125, 13_824), (343, 2744), (512, 2744)] {
        cases.extend([8, 32, 200].map(|block| batch("cell", NN, [block, nodes, nodes], cells)));
    }
    cases.extend([
        batch("cell", NN, [200, 512, 512], 205),
        batch("cell", NN, [205, 343, 343], 333),
        batch("cell", NN, [200, 216, 216], 575),
        batch("cell", NN, [200, 729, 729], 140),
        batch("cell", NN, [840, 512, 512], 9),
        batch("back-project", NN, [200, 512, 18], 800),
        batch("jacobian", NN, [200, 3, 3], 50_000),
        Case { form: Form::SharedB, ..batch("assemble", [Op::N, Op::T], [512, 512, 1000], 50) },
        Case::new("panel", [Op::N, adjoint], [3600, 600, 72_000 / shrink], 1),
        Case::new("panel", NN, [600, 20_000 / shrink, 3600], 1),
        Case { form: Form::SharedB, ..batch("interpolate", NN, [200, 512, 343], 2744) },
        batch("projector", NN, [200, 18, 343], 4096),
    ]);
    cases.extend([4, 8, 16, 27, 32, 64].map(|n| batch("tiny", NN, [n; 3], 60_000_000 / n / n)));
    for n in [8, 32, 200, 1000] {
        cases.extend([
            Case::new("gram", [Op::N, adjoint], [n, n, points], 1),
            Case::new("rotate", NN, [n, points, n], 1),
        ]);
    }
    cases.extend([32, 200].map(|n| Case::new("gram", [adjoint, Op::N], [n, n, points], 1)));
    cases
}

/// Shapes that nothing was tuned to: sizes and total work are drawn evenly in their logarithms.
fn sweep(random: &mut StdRng, adjoint: Op, shrink: usize) -> Case {
    let mut draw = |low: f64, high: f64| random.random_range(low.ln()..high.ln()).exp() as usize;
    let mut sizes = [(); 3].map(|()| draw(2.0, 2000.0));
    let (elements, multiply_adds) = (draw(1e4, 1e8 / shrink as f64), 3e10 / shrink as f64);
    let [m, n, k] = sizes;
    let mut count = (elements / (m * k + k * n + m * n)).min((multiply_adds / (m * n * k) as f64) as usize).max(1);
    if random.random_bool(0.3) {
        sizes[random.random_range(0..3)] *= std::mem::replace(&mut count, 1).min(2000);
        sizes = sizes.map(|size| size + 1);
    }
    if random.random_bool(0.3) {
        sizes = sizes.map(|size| size.next_multiple_of(8));
    }
    let ops = *[NN, NN, [Op::N, adjoint], [adjoint, Op::N], [Op::T, Op::T]].choose(random).unwrap_or(&NN);
    let form = if count > 1 && random.random_bool(0.2) { Form::SharedB } else { Form::Strided };
    Case { group: "sweep", form, ..Case::new("random", ops, sizes, count) }
}

/// What the CPU is held to beyond the DFT set: batches too large for its caches, and overlap matrices.
fn host_set(adjoint: Op) -> Vec<Case> {
    let tiny = [8, 16, 27, 32].map(|n| Case::new("tiny", NN, [n; 3], 6_000_000 / n / n));
    let cells = |(nodes, count)| [8, 16, 32].map(|block| Case::new("cell", NN, [block, nodes, nodes], count));
    let cells = [(125, 1000), (343, 140)].into_iter().flat_map(cells);
    let gram = |ops, n| Case { form: Form::Gram, ..Case::new("gram", ops, [n, n, 100_000], 1) };
    let grams = [32, 256].into_iter().flat_map(|n| [gram([adjoint, Op::N], n), gram([Op::N, adjoint], n)]);
    cells.chain(tiny).chain(grams).map(|case| Case { group: "host", ..case }).collect()
}

/// Every case of one kind. The CPU gets a hundredth of the long sizes.
pub fn cases(kind_index: usize, on_gpu: bool, seed: u64) -> Vec<Case> {
    let adjoint = if KINDS[kind_index].data_type.is_complex() { Op::C } else { Op::T };
    let shrink = if on_gpu { 1 } else { 100 };
    let single = |group, n| Case { group, ..Case::new(group, NN, [n; 3], 1) };
    if !on_gpu && kind_index >= 4 {
        return if KINDS[kind_index].data_type.is_complex() { Vec::new() } else { vec![single("square", 2048)] };
    }
    let mut cases = vec![single("call", 8), Case { purpose: "from-c", form: Form::FromC, ..single("call", 8) }];
    let squares: &[usize] = if on_gpu { &[256, 1024, 2048, 4096, 4097, 8192] } else { &[64, 256, 1024, 2048] };
    cases.extend(squares.iter().map(|&n| single("square", n)));

    let dft = dft_set(adjoint, shrink);
    let samples = || [0, 5, 11, 22].into_iter().map(|index| dft[index]);
    if kind_index < 7 {
        cases.extend(&dft);
        cases.extend(samples().map(|case| Case { group: "pointers", form: Form::Pointers, ..case }));
        cases.extend(samples().skip(2).map(|case| Case { group: "from-c", form: Form::FromC, ..case }));
    } else {
        cases.extend(samples().map(|case| Case { group: "relatives", ..case }));
    }
    if kind_index < 4 {
        let variable = |sizes, count: usize| Case {
            group: "variable",
            form: Form::Variable,
            ..Case::new("cells", NN, sizes, count / shrink)
        };
        cases.extend([variable([400, 216, 260], 500), variable([32, 64, 140], 4000)]);
    }
    if !on_gpu {
        cases.extend(host_set(adjoint));
    }
    let random = &mut StdRng::seed_from_u64(seed * 100 + kind_index as u64);
    cases.extend((0..if kind_index < 7 { 30 } else { 10 }).map(|_| sweep(random, adjoint, shrink)));
    if on_gpu && kind_index < 7 {
        let updates =
            [[912_673, 72, 128], [912_673, 32, 32], [4000, 4000, 64]].map(|sizes| Case::new("update", NN, sizes, 1));
        let fixed = [1, 2, 5, 11, 14, 15, 22, 25, 30, 32].map(|index| dft[index]).into_iter().chain(updates);
        let all = fixed.chain((0..7).map(|_| sweep(random, adjoint, shrink)));
        cases.extend(all.map(|case| Case { group: "accumulate", accumulates: true, ..case }));
    }
    cases
}
