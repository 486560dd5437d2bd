//! Random operands, and the check of a product of them.

use devblas::{Buffer, Compute, DataType, Element, GemmMember, Layout, Op, Stream, View, ViewMut, c64};
use rand::prelude::*;

use super::cases::{Case, Form, Kind};
use crate::Result;

/// The data repeats after this many elements, so that the host knows gigabytes of it. It is prime,
/// so that no wrong index in a case lands on the right value.
const PERIOD: usize = 1_000_003;

pub struct Operands<T> {
    pub buffers: [Buffer<T>; 3],
    periods: [Vec<T>; 2],
}

impl<T: Element> Operands<T> {
    pub fn new(stream: &Stream, lengths: [usize; 3]) -> Result<Self> {
        Self::drawn(stream, lengths, |random| c64::new(random.random_range(-0.5..0.5), random.random_range(-0.5..0.5)))
    }

    pub fn drawn(stream: &Stream, lengths: [usize; 3], draw: impl Fn(&mut StdRng) -> c64) -> Result<Self> {
        let random = &mut StdRng::seed_from_u64(0);
        let mut value = || T::from_c64(draw(random));
        let periods = [(); 2].map(|()| (0..PERIOD).map(|_| value()).collect::<Vec<_>>());
        let repeat = |period: &[T], length: usize| -> Result<Buffer<T>> {
            let (period, copies) = (Buffer::from_slice(stream, period)?, length.div_ceil(PERIOD));
            let (mut buffer, layout) = (Buffer::zeros(stream, copies * PERIOD)?, Layout::new(PERIOD, 1));
            stream.copy(period.view(0, layout.strided(copies, 0))?, buffer.view_mut(0, layout.batched(copies))?)?;
            Ok(buffer)
        };
        Ok(Self {
            buffers: [
                repeat(&periods[0], lengths[0])?,
                repeat(&periods[1], lengths[1])?,
                Buffer::zeros(stream, lengths[2])?,
            ],
            periods,
        })
    }

    pub fn addresses(&self) -> [usize; 3] {
        self.buffers.each_ref().map(|buffer| buffer.as_ptr().expose_provenance())
    }

    /// The factors of each term of C\[i, j\].
    pub fn terms(&self, case: &Case, member: &GemmMember, i: usize, j: usize) -> impl Iterator<Item = (c64, c64)> {
        let read = move |operand: usize, row: usize, col: usize| {
            let (row, col) = if member.ops[operand] == Op::N { (row, col) } else { (col, row) };
            let value = self.periods[if case.form == Form::Gram { 0 } else { operand }]
                [(member.offsets[operand] + row + col * member.leading_dimensions[operand]) % PERIOD];
            if member.ops[operand] == Op::C { value.to_c64().conj() } else { value.to_c64() }
        };
        (0..member.k).map(move |l| (read(0, i, l), read(1, l, j)))
    }

    pub fn check(
        &mut self,
        stream: &Stream,
        kind: Kind,
        case: &Case,
        product: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.check_part(stream, kind, case, false, product)
    }

    /// Sets or poisons the first, the last and some random elements of C or of its lower triangle, runs the product, and holds
    /// them to a sum in f64 on the host.
    pub fn check_part(
        &mut self,
        stream: &Stream,
        kind: Kind,
        case: &Case,
        is_lower: bool,
        product: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let random = &mut StdRng::seed_from_u64(1);
        let samples: Vec<_> = (0..if case.sizes[2] > 10_000 { 6 } else { 48 })
            .map(|sample| {
                let mut pick = |count: usize| [0, count - 1, random.random_range(0..count)][usize::min(sample, 2)];
                let member = case.member(pick(case.count));
                let (i, j) = (pick(member.m), pick(member.n));
                let (i, j) = if is_lower && i < j { (j, i) } else { (i, j) };
                (member, i, j, member.offsets[2] + i + j * member.m)
            })
            .collect();
        let before = c64::from(if case.accumulates { 0.25 } else { f64::NAN });
        let (one, mut element) = (Layout::new(1, 1), [T::from_c64(before)]);
        for &(.., offset) in &samples {
            stream.copy(View::from_slice(&element, one)?, self.buffers[2].view_mut(offset, one)?)?;
        }
        product(self)?;

        let bits = |data_type: DataType| match data_type.real() {
            DataType::F64 => 53,
            DataType::F32 => 24,
            DataType::F16 => 11,
            _ => 8,
        };
        let sum_roundoff = 0.5f64.powi(bits(kind.data_type).max(24));
        let roundoff = 0.5f64.powi(match kind.compute {
            Compute::Tf32 | Compute::F16 => 10,
            Compute::Bf16 => 8,
            _ => bits(kind.data_type),
        });
        for (member, i, j, offset) in samples {
            let terms = self.terms(case, &member, i, j).map(|(x, y)| x * y).chain(case.accumulates.then_some(before));
            let (expected, squares) =
                terms.fold((c64::ZERO, 0.0), |(sum, squares), term| (sum + term, squares + term.norm_sqr()));
            // Random terms have random errors, which add in quadrature. The worst-case bound would
            // pass any result at all on the longest sums.
            let allowed = (8.0 * roundoff + 2.0 * (member.k + 8).min(100_000) as f64 * sum_roundoff) * squares.sqrt();
            stream.copy(self.buffers[2].view(offset, one)?, ViewMut::from_slice(&mut element, one)?)?;
            let error = (element[0].to_c64() - expected).norm();
            if error.is_nan() || error > allowed + 1e-7 * f64::from(kind.data_type == DataType::F16) {
                return Err(format!(
                    "C[{i}, {j}] at {offset} is {}, not {expected} ± {allowed:e}",
                    element[0].to_c64()
                )
                .into());
            }
        }
        Ok(())
    }
}
