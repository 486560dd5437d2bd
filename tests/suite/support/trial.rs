//! Seeded random trials of a routine, on operands with gaps that nothing may touch.

use devblas::DataType::*;
use devblas::{
    Blas, Buffer, DataType, Device, Diagonal, Layout, Op, Side, Stream, Triangle, Untyped, View, ViewMut, c64,
};
use rand::prelude::*;

use super::dense::{Dense, NAN};
use super::{decode, encode, stream, unit_roundoff};

pub const STANDARD_TYPES: [DataType; 4] = [F64, C64, F32, C32];
pub const ALL_TYPES: [DataType; 8] = [F64, F32, F16, Bf16, C64, C32, C16, Cbf16];

/// Fills the gaps, and makes a NaN in every type.
const GUARD: u8 = 0xff;

pub struct Trial {
    pub blas: Blas,
    pub random: StdRng,
    pub data_type: DataType,
    pub batch: usize,
}

/// Runs `body` with `count` seeds, and each standard type in turn.
pub fn trials(count: u64, body: impl Fn(&mut Trial)) {
    trials_on(&stream(), count, body);
}

/// [`trials`] on the CPU whatever the device under test, for what NVIDIA's libraries cannot be held to.
pub fn cpu_trials(count: u64, body: impl Fn(&mut Trial)) {
    trials_on(&Device::open("cpu").unwrap().create_stream().unwrap(), count, body);
}

fn trials_on(stream: &Stream, count: u64, body: impl Fn(&mut Trial)) {
    let blas = Blas::new(stream);
    for seed in 0..count {
        let mut trial = Trial::new(&blas, STANDARD_TYPES[seed as usize % 4], seed);
        trial.batch = trial.pick(&[1, 1, 3]);
        println!("seed {seed}: {}, batch {}", trial.data_type, trial.batch);
        body(&mut trial);
    }
}

impl Trial {
    pub fn new(blas: &Blas, data_type: DataType, seed: u64) -> Self {
        Self { blas: blas.clone(), random: StdRng::seed_from_u64(seed), data_type, batch: 1 }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }

    pub fn size(&mut self) -> usize {
        self.pick(&[0, 1, 2, 3, 7, 8, 16, 17, 31, 33, 64, 70])
    }

    pub fn shape(&mut self) -> (Side, Triangle, Diagonal) {
        (self.pick(&[Side::Left, Side::Right]), self.triangle(), self.pick(&[Diagonal::NonUnit, Diagonal::Unit]))
    }

    pub fn triangle(&mut self) -> Triangle {
        self.pick(&[Triangle::Lower, Triangle::Upper])
    }

    /// Exact in every type, and sometimes 0 or 1.
    pub fn scalar(&mut self) -> c64 {
        let general = c64::new(-0.75, 0.5 * f64::from(self.data_type.is_complex()));
        self.pick(&[general, general, general, c64::from(1.25), c64::ONE, c64::ZERO])
    }

    /// The error allowed in a sum of `terms` products of elements.
    pub fn tolerance(&self, terms: usize) -> f64 {
        8.0 * (terms + 2) as f64 * unit_roundoff(self.data_type)
    }

    /// The first value for 64-bit parts, and the second for 32-bit ones.
    pub fn by_precision<T>(&self, double: T, single: T) -> T {
        if self.data_type.real() == F64 { double } else { single }
    }

    /// A subnormal power of two, whose reciprocal overflows.
    pub fn subnormal(&self) -> f64 {
        self.by_precision(f64::MIN_POSITIVE, f32::MIN_POSITIVE.into()) / 64.0
    }

    /// The largest power of two.
    pub fn huge(&self) -> f64 {
        2f64.powi(self.by_precision(1023, 127))
    }

    /// Parts from −1 to 1.
    pub fn dense(&mut self, rows: usize, cols: usize) -> Dense {
        let imaginary = f64::from(self.data_type.is_complex());
        let mut part = || self.random.random_range(-1.0..1.0);
        Dense::from_fn(rows, cols, |_, _| c64::new(part(), imaginary * part()))
    }

    pub fn block(&mut self, rows: usize, cols: usize) -> Block {
        self.made(|trial| trial.dense(rows, cols))
    }

    pub fn block_of(&mut self, data_type: DataType, rows: usize, cols: usize) -> Block {
        let own = std::mem::replace(&mut self.data_type, data_type);
        let block = self.block(rows, cols);
        self.data_type = own;
        block
    }

    /// An output, which is NaN if β says not to read it.
    pub fn output(&mut self, rows: usize, cols: usize, beta: c64) -> Block {
        self.made(|trial| trial.dense(rows, cols).map(|_, _, value| if beta == c64::ZERO { NAN } else { value }))
    }

    /// An input of this shape after any op. It may be shared by the batch, and is NaN if α is zero.
    pub fn input(&mut self, rows: usize, cols: usize, alpha: c64) -> Block {
        let (ops, batch) = (self.ops(), self.batch);
        let (rows, cols) = if (ops[0] == Op::N) == (ops[1] == Op::N) { (rows, cols) } else { (cols, rows) };
        self.batch = self.pick(&[batch, batch, 1]);
        let block = self.output(rows, cols, alpha);
        self.batch = batch;
        block.with_ops(ops)
    }

    /// Any orientation. The last conjugates without transposing.
    pub fn ops(&mut self) -> [Op; 2] {
        self.pick(&[[Op::N; 2], [Op::N; 2], [Op::T, Op::N], [Op::C, Op::N], [Op::C, Op::T]])
    }

    pub fn made(&mut self, mut member: impl FnMut(&mut Self) -> Dense) -> Block {
        let members: Vec<_> = (0..self.batch).map(|_| member(self)).collect();
        self.upload(&members)
    }

    pub fn upload(&mut self, members: &[Dense]) -> Block {
        let (data_type, Dense { rows, cols, .. }) = (self.data_type, &members[0]);
        let layout = Layout::new(*rows, *cols).with_leading_dimension(rows + self.pick(&[0, 0, 3]));
        let layout = layout.strided(members.len(), layout.leading_dimension * cols + self.pick(&[0, 0, 5]));
        // Half a complex element is all the alignment that C++ promises.
        let start = 64 + self.pick(&[0, 0, 0, data_type.alignment()]);
        let mut bytes = vec![GUARD; start + (layout.stride * layout.batch + 4) * data_type.size()];
        let stream = self.blas.stream().clone();
        let columns = members.iter().flat_map(|member| (0..*cols).map(|j| &member.values[j * rows..][..*rows]));
        for (range, column) in column_ranges(start, layout, data_type).zip(columns) {
            bytes[range].copy_from_slice(&encode(data_type, column));
        }
        let buffer = Buffer::from_slice(&stream, &bytes).unwrap();
        let mut block = Block { stream, buffer, start, layout, data_type, ops: [Op::N; 2], before: Vec::new() };
        block.before = block.read();
        block
    }
}

fn column_ranges(start: usize, layout: Layout, data_type: DataType) -> impl Iterator<Item = std::ops::Range<usize>> {
    (0..layout.batch * layout.cols).map(move |index| {
        let offset = index / layout.cols * layout.stride + index % layout.cols * layout.leading_dimension;
        start + offset * data_type.size()..start + (offset + layout.rows) * data_type.size()
    })
}

/// A batch on the device, among guards.
pub struct Block {
    stream: Stream,
    buffer: Buffer<u8>,
    start: usize,
    layout: Layout,
    pub data_type: DataType,
    ops: [Op; 2],
    before: Vec<Dense>,
}

impl Block {
    pub fn with_ops(self, ops: [Op; 2]) -> Self {
        Self { ops, ..self }
    }

    pub fn view(&self) -> View<'_, Untyped> {
        let pointer = self.buffer.as_ptr().wrapping_add(self.start).cast();
        // SAFETY: the layout lies within the buffer, and one stream does all the work on it.
        unsafe { View::from_raw(pointer, self.data_type, self.layout) }.op(self.ops[0]).op(self.ops[1])
    }

    pub fn view_mut(&self) -> ViewMut<'_, Untyped> {
        // SAFETY: as for `view`.
        unsafe { ViewMut::from_raw(self.view().as_ptr().cast_mut(), self.data_type, self.layout) }
    }

    /// What a member held at first, as stored.
    pub fn stored(&self, member: usize) -> &Dense {
        &self.before[member % self.before.len()]
    }

    /// What the view of a member showed at first.
    pub fn at(&self, member: usize) -> Dense {
        self.stored(member).op(self.ops[0]).op(self.ops[1])
    }

    /// The members now, after a check of the guards.
    #[track_caller]
    pub fn read(&self) -> Vec<Dense> {
        let (mut bytes, Layout { rows, cols, batch, .. }) = (self.buffer.to_vec(&self.stream).unwrap(), self.layout);
        let mut members = vec![Dense { rows, cols, values: Vec::new() }; batch];
        for (index, range) in column_ranges(self.start, self.layout, self.data_type).enumerate() {
            members[index / cols].values.extend(decode(self.data_type, &bytes[range.clone()]));
            bytes[range].fill(GUARD);
        }
        assert!(bytes.iter().all(|&byte| byte == GUARD), "a gap was written");
        members
    }

    #[track_caller]
    pub fn expect(&self, allowed: f64, expected: impl Fn(usize) -> Dense) {
        for (index, member) in self.read().iter().enumerate() {
            member.assert_near(&expected(index), allowed);
        }
    }

    #[track_caller]
    pub fn expect_unchanged(&self) {
        self.expect(0.0, |member| self.stored(member).clone());
    }
}
