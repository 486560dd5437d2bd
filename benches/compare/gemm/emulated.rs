//! The emulated compute type beside native cuBLAS, on normal data. It must not have the larger error.

use devblas::{Blas, Compute, DataType, Element, Layout, Matrix, Op, Stream, Triangle, View, ViewMut, c32, c64};
use rand::prelude::*;
use rayon::prelude::*;

use super::cases::{Case, Form, KINDS, Kind};
use super::operands::Operands;
use super::{Addresses, Peer};
use crate::report::Row;
use crate::solver::check_columns;
use crate::timing::{Side, interleaved};
use crate::{Bench, Result};

/// Errors are sampled where this many rows of C cross as many columns, which leaves about 2% of chance in a ratio.
const SAMPLED_LINES: usize = 96;

pub fn run(bench: &mut Bench, peer: &dyn Peer) -> Result<()> {
    run_kind::<f64>(bench, peer, KINDS[0])?;
    run_kind::<c64>(bench, peer, KINDS[1])?;
    run_kind::<f32>(bench, peer, KINDS[2])?;
    run_kind::<c32>(bench, peer, KINDS[3])
}

fn cases(kind: Kind, seed: u64) -> Vec<Case> {
    let adjoint = if kind.data_type.is_complex() { Op::C } else { Op::T };
    let squares = [1024, 2048, 4096, 8192].into_iter().chain((kind.data_type == DataType::F64).then_some(16_384));
    let mut cases: Vec<_> = squares.map(|n| Case::new("square", [Op::N; 2], [n; 3], 1)).collect();
    for ops in [[adjoint, Op::N], [Op::N, adjoint]] {
        cases.push(Case { form: Form::Gram, ..Case::new("overlap", ops, [3600, 3600, 72_000], 1) });
    }
    let random = &mut StdRng::seed_from_u64(seed);
    cases.extend((0..8).map(|_| {
        let sizes = [8000f64, 8000.0, 20_000.0].map(|most| random.random_range(500f64.ln()..most.ln()).exp() as usize);
        Case::new("random", [(); 2].map(|()| if random.random() { Op::N } else { adjoint }), sizes, 1)
    }));
    cases.into_iter().map(|case| Case { group: "emulated", ..case }).collect()
}

fn run_kind<T: Element>(bench: &mut Bench, peer: &dyn Peer, kind: Kind) -> Result<()> {
    let (stream, mut cases) = (&bench.stream.clone(), cases(kind, bench.arguments.seed));
    cases.retain(|case| bench.wants(case.group, &case.name(), kind.name));
    if cases.is_empty() {
        return Ok(());
    }
    let lengths = [0, 1, 2].map(|operand| cases.iter().map(|case| case.lengths()[operand]).fold(0, usize::max));
    let normal = |random: &mut StdRng| {
        c64::from_polar(
            (-2.0 * (1.0 - random.random::<f64>()).ln()).sqrt(),
            random.random_range(0.0..std::f64::consts::TAU),
        )
    };
    let mut operands = Operands::<T>::drawn(stream, lengths, normal)?;
    for case in &cases {
        match compare(stream, peer, kind, case, &mut operands) {
            Ok((note, [ours, peer])) => bench.report.add(Row {
                group: case.group,
                case: format!("{} {note}", case.name()),
                data_type: kind.name.into(),
                ours,
                peer,
                tuned_peer: None,
                floor: (case.lengths().iter().sum::<usize>() * size_of::<T>()) as f64 / bench.bandwidth,
            })?,
            Err(error) => bench.report.fail(&case.name(), kind.name, &*error),
        }
    }
    Ok(())
}

/// Checks one case. Returns its error over cuBLAS's in words, our time, and cuBLAS's best.
fn compare<T: Element>(
    stream: &Stream,
    peer: &dyn Peer,
    kind: Kind,
    case: &Case,
    operands: &mut Operands<T>,
) -> Result<(String, [f64; 2])> {
    let (native, [m, n, k]) = (&Blas::new(stream), case.sizes);
    let emulated = &native.with_compute(Compute::Emulated);
    let (is_gram, layouts, [a, b, c]) = (case.form == Form::Gram, case.member(0).layouts(), operands.addresses());
    let addresses = Addresses { arrays: [a, if is_gram { a } else { b }, c], tables: [0; 3] };
    let mut theirs = vec![peer.call(kind, case, addresses)?];
    theirs.extend(if is_gram { peer.triangle(kind, case, addresses)? } else { None });
    let ours = |blas: &Blas, triangle, operands: &mut Operands<T>| -> Result<()> {
        let [a, b, c] = &mut operands.buffers;
        let (a, c) = (a.view(0, layouts[0])?.op(case.ops[0]), c.view_mut(0, layouts[2])?);
        Ok(if is_gram {
            blas.herk(triangle, 1.0, a, 0.0, c)
        } else {
            blas.gemm(1.0, a, b.view(0, layouts[1])?.op(case.ops[1]), 0.0, c)
        }?)
    };
    let (samples, mut expected) = (Samples::new(operands, case), Matrix::<T>::zeros(stream, m, n)?);
    let error = |operands: &Operands<T>| samples.error(stream, operands.buffers[2].view(0, layouts[2])?);

    theirs[0]()?;
    let their_error = error(operands)?;
    stream.copy(operands.buffers[2].view(0, layouts[2])?, expected.view_mut())?;
    ours(native, Triangle::Lower, operands)?;
    let native_error = error(operands)?;
    stream.memset(0xff, operands.buffers[2].view_mut(0, layouts[2])?)?;
    if is_gram {
        ours(native, Triangle::Upper, operands)?;
    }
    ours(emulated, Triangle::Lower, operands)?;
    let our_error = error(operands)?;

    // Every column must be cuBLAS's, to a few times the typical error of one long sum.
    let roundoff = 0.5f64.powi(if kind.data_type.real() == DataType::F64 { 53 } else { 24 });
    check_columns(
        native,
        operands.buffers[2].view(0, layouts[2])?,
        expected.view_mut(),
        8.0 * roundoff * (k as f64).sqrt(),
    )?;
    // A product that was declined has the native bits. Its sums are ordered otherwise than cuBLAS's, or just the same.
    let (path, allowed) = if our_error == native_error { ("native ", 1.3) } else { ("", 1.0) };
    let ratio = our_error / their_error;
    if ratio > allowed {
        return Err(format!("the {path}error is {ratio:.2} times cuBLAS's").into());
    }

    let mut call = || ours(emulated, Triangle::Lower, operands);
    let mut sides: Vec<Side<'_>> = vec![&mut call];
    sides.extend(theirs.iter_mut().map(|call| &mut **call as _));
    let seconds = interleaved(stream, &mut sides)?;
    Ok((format!("{path}error {ratio:.2}"), [seconds[0], seconds[1..].iter().copied().fold(f64::MAX, f64::min)]))
}

/// Some columns of C, each with some rows and their exact elements. Of a Gram matrix they are below the diagonal.
struct Samples(Vec<(usize, Vec<(usize, Exact)>)>);

/// A number as a sum of two.
type Exact = [c64; 2];

impl Samples {
    fn new<T: Element>(operands: &Operands<T>, case: &Case) -> Self {
        let (random, member) = (&mut StdRng::seed_from_u64(1), &case.member(0));
        let [rows, columns] =
            [member.m, member.n].map(|count| rand::seq::index::sample(random, count, SAMPLED_LINES).into_vec());
        let row = |i| (i, Vec::from_iter(operands.terms(case, member, i, 0).map(|(x, _)| x)));
        let rows: Vec<_> = rows.into_par_iter().map(row).collect();
        let column = |j| {
            let column = Vec::from_iter(operands.terms(case, member, 0, j).map(|(_, y)| y));
            let written = rows.iter().filter(|(i, _)| case.form != Form::Gram || *i > j);
            (j, written.map(|(i, row)| (*i, exact_dot(row, &column))).collect())
        };
        Self(columns.into_par_iter().map(column).collect())
    }

    /// The norm of their errors in `c`.
    fn error<T: Element>(&self, stream: &Stream, c: View<'_, T>) -> Result<f64> {
        let (mut column, mut squares) = (vec![T::zeroed(); c.rows()], 0.0);
        for &(j, ref rows) in &self.0 {
            stream.copy(c.block(.., j..=j)?, ViewMut::from_slice(&mut column, Layout::new(c.rows(), 1))?)?;
            squares += rows.iter().map(|&(i, [high, low])| (column[i].to_c64() - high - low).norm_sqr()).sum::<f64>();
        }
        Ok(squares.sqrt())
    }
}

/// Each part is summed with its rounding errors kept apart.
fn exact_dot(row: &[c64], column: &[c64]) -> Exact {
    let mut parts = [[0.0; 2]; 2];
    for (x, y) in row.iter().zip(column) {
        for (part, x, y) in [(0, x.re, y.re), (0, -x.im, y.im), (1, x.re, y.im), (1, x.im, y.re)] {
            let ([high, low], product) = (parts[part], x * y);
            let (sum, absorbed) = (high + product, high + product - high);
            parts[part] = [sum, low + x.mul_add(y, -product) + (high - (sum - absorbed)) + (product - absorbed)];
        }
    }
    [0, 1].map(|half| c64::new(parts[0][half], parts[1][half]))
}
