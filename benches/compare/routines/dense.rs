//! Levels 2 and 3 and the solvers, beside direct calls of cuBLAS and cuSOLVER, or of faer.
//!
//! Every routine uses the lower triangle. Both sides start from the same arrays, and their results
//! must agree. Restoring an array that a routine overwrites is timed apart, and taken off both.

use std::time::Instant;

use devblas::DataType::{C32, C64, F32, F64};
use devblas::Diagonal::NonUnit;
use devblas::Triangle::Lower;
use devblas::{Blas, DataType, Layout, Points, Side, Update, View, c64};

use super::arrays::{Array, check};
use super::{Call, faer_calls, from_c};
use crate::timing::interleaved;
use crate::{Bench, Result};

const LEVELS: [&str; 12] = [
    "gemv",
    "hemv",
    "ger",
    "geam",
    "hemm",
    "herk",
    "her2k",
    "trmm",
    "trsm",
    "gemm_mixed",
    "herk from-c",
    "trsm from-c",
];
#[rustfmt::skip]
const SOLVERS: [&str; 13] = [
    "potrf", "potrs", "trtri", "getrf", "gesv", "inverse", "qr", "heevd", "heevd-values", "heevd-lowest", "hegvd",
    "potrf from-c", "heevd from-c",
];

/// A routine on matrices of order n. Those that are not square have k rows or columns.
pub struct Case {
    pub routine: &'static str,
    pub n: usize,
    pub k: usize,
    /// A is Hermitian and well conditioned, unless it is tall. B is random. C and D are written.
    pub arrays: [Array; 4],
    pub values: Array,
}

/// The ways that a peer can do a case, and which array then has the result.
pub type Peer<'a> = (Vec<Call<'a>>, usize);

pub fn run(bench: &mut Bench) -> Result<()> {
    let on_gpu = bench.stream.device().is_gpu();
    let (large, tall) = if on_gpu { (2000, 912_673) } else { (1000, 100_000) };
    let mut cases = Vec::new();
    for n in [32, 500, large] {
        let group = |name| if n < 500 { "little" } else { name };
        cases.extend(LEVELS.map(|routine| (group("dense"), routine, n, n, 1)));
        // faer has no such product in place.
        cases.extend(on_gpu.then_some((group("dense"), "trmm-in-place", n, n, 1)));
        cases.extend(SOLVERS.map(|routine| (group("solver"), routine, n, if routine == "qr" { 4 * n } else { n }, 1)));
    }
    cases.extend([1001, 3001].into_iter().filter(|_| on_gpu).map(|n| ("dense", "gemv", n, n, 1)));
    cases.extend([32, 200].map(|n| ("dense", "trsm-right", n, tall, 1)));
    cases.extend([32, 200].into_iter().filter(|_| on_gpu).map(|n| ("dense", "trsm", n, tall, 1)));
    cases.extend([("solver", "potrf", 100, 100, 64), ("solver", "heevd", 100, 100, 64)]);
    for n in [32, 64, 128, 200, 1000].into_iter().filter(|&n| on_gpu || n < 1000) {
        cases.extend(["herk", "herk-c", "gemmt"].map(|routine| ("gram", routine, n, tall, 1)));
    }
    for data_type in [F64, C64, F32, C32].into_iter().take(if on_gpu { 4 } else { 2 }) {
        let mut peak = None;
        for &(group, routine, n, k, batch) in
            cases.iter().filter(|case| data_type.is_complex() || case.1 != "gemm_mixed")
        {
            let name = format!(
                "{routine} n={n}{}",
                if batch > 1 {
                    format!(" *{batch}")
                } else if k != n {
                    format!(" k={k}")
                } else {
                    String::new()
                }
            );
            bench.routine((group, name, data_type), |bench| {
                let (blas, (routine, caller)) =
                    (&Blas::new(&bench.stream), routine.split_once(' ').unwrap_or((routine, "")));
                let peak = *peak.insert(peak.map_or_else(|| peak_rate(blas, data_type), Ok)?);
                let case = Case::new(blas, routine, data_type, [n, k, batch])?;
                let [ours, peer] = case.measure(blas, !caller.is_empty())?;
                let [a, b, c, _] = case.arrays.each_ref().map(Array::bytes);
                let bytes = b + c + if matches!(routine, "herk" | "herk-c" | "geam") { 0 } else { a };
                Ok([ours, peer, (bytes as f64 / bench.bandwidth).max(case.multiply_adds() / peak)])
            })?;
        }
    }
    Ok(())
}

/// The peer's multiply-adds a second on a large square, which the floor takes as the hardware's.
fn peak_rate(blas: &Blas, data_type: DataType) -> Result<f64> {
    let n = if blas.stream().device().is_gpu() { 6144 } else { 1024 };
    let case = Case::new(blas, "peak", data_type, [n, n, 1])?;
    let (mut calls, _) = case.peer(blas)?;
    Ok(case.multiply_adds() / interleaved(blas.stream(), &mut [&mut *calls[0]])?[0])
}

/// Leaves out each warm call that takes 10 ms more than twice the fastest, which could only lengthen the run.
fn contenders<'a>(blas: &Blas, mut calls: Vec<Call<'a>>) -> Result<Vec<Call<'a>>> {
    if calls.len() == 1 {
        return Ok(calls);
    }
    let time = |call: &mut Call<'a>| -> Result<f64> {
        let start = Instant::now();
        call()?;
        blas.stream().synchronize()?;
        Ok(start.elapsed().as_secs_f64())
    };
    let seconds = calls.iter_mut().map(time).collect::<Result<Vec<_>>>()?;
    let limit = 2.0 * seconds.iter().copied().fold(f64::INFINITY, f64::min) + 0.01;
    Ok(calls.into_iter().zip(seconds).filter_map(|(call, seconds)| (seconds <= limit).then_some(call)).collect())
}

impl Case {
    fn new(blas: &Blas, routine: &'static str, data_type: DataType, [n, k, batch]: [usize; 3]) -> Result<Self> {
        let square = (n, n);
        let shapes = match routine {
            "gemv" | "hemv" => [square, (n, 1), (n, 1), square],
            "ger" => [square, (n, 1), square, square],
            "herk" => [square, (n, k), square, square],
            "herk-c" => [square, (k, n), square, square],
            "gemmt" => [(n, k), (n, k), square, square],
            "trsm" => [square, (n, k), (n, k), square],
            "trsm-right" => [square, (k, n), (k, n), square],
            "qr" => [square, (k, n), (k, n), (k, n)],
            _ => [square; 4],
        };
        let new = |seed: usize| {
            Array::random(blas, data_type, Layout::new(shapes[seed].0, shapes[seed].1).batched(batch), seed)
        };
        let arrays = [new(0)?, new(1)?, new(2)?, new(3)?];
        if routine != "gemmt" {
            let (a, scale) = (&arrays[0], 0.25 / (n as f64).sqrt());
            let noise = Array::random(blas, data_type, a.layout, 4)?;
            blas.geam(scale, noise.view(), 0.0, a.view_mut())?;
            blas.geam(scale, noise.view().adjoint(), 1.0, a.view_mut())?;
            let diagonal = Layout { rows: 1, leading_dimension: n + 1, ..a.layout };
            blas.update(Update { beta: 1.0.into(), ..Update::new(1.0) }, a.part(0, diagonal))?;
        }
        let values = Array::random(blas, data_type.real(), Layout::new(n, 1).batched(batch), 0)?;
        Ok(Self { routine, n, k, arrays, values })
    }

    /// How many eigenvalues are wanted.
    pub fn wanted(&self) -> usize {
        if self.routine == "heevd-lowest" { self.n / 4 } else { self.n }
    }

    fn multiply_adds(&self) -> f64 {
        let cube = (self.n * self.n * self.k * self.values.layout.batch) as f64;
        cube * match self.routine {
            "peak" | "hemm" | "her2k" | "potrs" | "inverse" => 1.0,
            "gemv" | "hemv" | "ger" | "geam" => 0.0,
            "potrf" | "trtri" => 1.0 / 6.0,
            "getrf" => 1.0 / 3.0,
            "gesv" => 4.0 / 3.0,
            "heevd-values" | "heevd-lowest" => 2.0 / 3.0,
            "qr" | "heevd" | "hegvd" => 5.0 / 3.0,
            _ => 0.5,
        }
    }

    /// Puts back what C and D hold before the routine.
    fn restore(&self, blas: &Blas) -> Result<()> {
        let [a, b, c, d] = &self.arrays;
        let sources: &[&Array] = match self.routine {
            "potrf" | "trtri" | "ger" | "heevd" | "heevd-values" | "heevd-lowest" => &[a],
            "trmm" | "trmm-in-place" | "trsm" | "trsm-right" | "potrs" | "getrf" | "inverse" | "qr" => &[b],
            "gesv" | "hegvd" => &[b, a],
            _ => &[],
        };
        sources.iter().zip([c, d]).try_for_each(|(from, to)| blas.stream().copy(from.view(), to.view_mut()))?;
        if self.routine == "hegvd" {
            blas.geam(1.0, b.view().adjoint(), 1.0, c.view_mut())?;
        }
        Ok(())
    }

    /// As for the peer, the routine is chosen beforehand where the call may be as short as its launch.
    fn bind<'a>(&'a self, blas: &'a Blas, pivots: &'a mut [i64]) -> Call<'a> {
        let (a, b, c) = (self.arrays[0].view(), self.arrays[1].view(), &self.arrays[2]);
        match self.routine {
            "gemv" => Box::new(move || Ok(blas.gemv(1.0, a, b, 0.0, c.view_mut())?)),
            "hemv" => Box::new(move || Ok(blas.hemv(Lower, 1.0, a, b, 0.0, c.view_mut())?)),
            "ger" => Box::new(move || Ok(blas.ger(1.0, b, b.adjoint(), c.view_mut())?)),
            "geam" => Box::new(move || Ok(blas.geam(1.0, b.adjoint(), 0.0, c.view_mut())?)),
            _ => Box::new(move || Ok(self.ours(blas, pivots)?)),
        }
    }

    fn ours(&self, blas: &Blas, pivots: &mut [i64]) -> devblas::Result<()> {
        let [a, b] = [0, 1].map(|index| self.arrays[index].view());
        let ([c, d], w) =
            ([2, 3].map(|index| self.arrays[index].view_mut()), self.values.view_mut().block(..self.wanted(), ..)?);
        match self.routine {
            "hemm" => blas.hemm(Side::Left, Lower, 1.0, a, b, 0.0, c),
            "herk" => blas.herk(Lower, 1.0, b, 0.0, c),
            "herk-c" => blas.herk(Lower, 1.0, b.adjoint(), 0.0, c),
            "gemmt" => blas.gemmt(Lower, 1.0, a, b.adjoint(), 0.0, c),
            "her2k" => blas.her2k(Lower, 1.0, a, b, 0.0, c),
            "gemm_mixed" => {
                // SAFETY: a complex A has room for a real matrix of its shape.
                let real = unsafe { View::from_raw(a.as_ptr(), a.data_type().real(), a.layout()) };
                blas.gemm_mixed(1.0, b, real, 0.0, c)
            }
            "trmm" | "trmm-in-place" => blas.trmm(Side::Left, Lower, NonUnit, 1.0, a, c),
            "trsm" => blas.trsm(Side::Left, Lower, NonUnit, 1.0, a, c),
            "trsm-right" => blas.trsm(Side::Right, Lower, NonUnit, 1.0, a.adjoint(), c),
            "potrf" => blas.potrf(Lower, c),
            "potrs" => blas.potrs(Lower, a, c),
            "trtri" => blas.trtri(Lower, NonUnit, c),
            "getrf" => blas.getrf(c, pivots),
            "gesv" => blas.gesv(c, d),
            "inverse" => blas.inverse(c),
            "qr" => blas.qr(c, d.block(..self.n, ..)?),
            "heevd-values" => blas.heevd_values(Lower, c.view(), w),
            "hegvd" => blas.hegvd(Lower, c, d, w),
            _ => blas.heevd(Lower, c, w),
        }
    }

    fn peer(&self, blas: &Blas) -> Result<Peer<'_>> {
        match blas.stream().device().threads() {
            Some(threads) => Ok(faer_calls::peer(self, threads)),
            #[cfg(feature = "cuda")]
            None => super::vendor::peer(self, blas),
            #[cfg(not(feature = "cuda"))]
            None => Err("a GPU needs the cuda feature".into()),
        }
    }

    /// The eigenvalues, or some columns of an array from the diagonal down, in the last member.
    fn result(&self, blas: &Blas, array: usize) -> Result<Vec<c64>> {
        let (array, last) = (&self.arrays[array], self.values.layout.batch - 1);
        if self.routine.contains("vd") {
            return self.values.read(blas, last * self.n, self.wanted());
        }
        let (Layout { rows, cols, stride, .. }, mut values) = (array.layout, Vec::new());
        for col in [0, cols / 2, cols - 1] {
            let top = col % rows;
            let mut column = array.read(blas, last * stride + col * rows + top, (rows - top).min(4096))?;
            if self.routine == "gemmt" {
                // cuBLAS's herkx makes the diagonal real.
                column[0].im = 0.0;
            }
            values.extend(column);
        }
        // A column of Q has any phase.
        Ok(values.into_iter().map(|value| if self.routine == "qr" { value.norm().into() } else { value }).collect())
    }

    /// Holds three eigenvectors of the last member to A x = λ B x and xᴴ B x = 1. It restores C.
    fn check_vectors(&self, blas: &Blas, values: &[c64], tolerance: f64) -> Result<()> {
        let (n, [_, _, c, d]) = (self.n, &self.arrays);
        let last = |array: &Array| array.read(blas, (array.layout.batch - 1) * n * n, n * n);
        let vectors = last(c)?;
        self.restore(blas)?;
        let (a, b) = (last(c)?, (self.routine == "hegvd").then(|| last(d)).transpose()?);
        let dot = |x: &[c64], y: &[c64]| x.iter().zip(y).map(|(x, y)| x.conj() * y).sum::<c64>();
        // The matrices are Hermitian, so their columns serve as rows.
        let times = |matrix: &[c64], x: &[c64]| Vec::from_iter(matrix.chunks(n).map(|column| dot(column, x)));
        let (mut found, mut expected) = (Vec::new(), Vec::new());
        for pair in [0, values.len() / 2, values.len() - 1] {
            let x = &vectors[pair * n..][..n];
            let weighted = b.as_ref().map_or_else(|| x.to_vec(), |b| times(b, x));
            check(&[dot(x, &weighted)], &[c64::ONE], tolerance)?;
            found.extend(times(&a, x));
            expected.extend(weighted.iter().map(|element| values[pair] * element));
        }
        check(&found, &expected, tolerance)
    }

    /// Our time, and the peer's best.
    fn measure(&self, blas: &Blas, is_from_c: bool) -> Result<[f64; 2]> {
        let ([a, b, c, _], mut pivots, (mut calls, array)) = (&self.arrays, vec![0; self.n], self.peer(blas)?);
        let mut ours: Call<'_> = match is_from_c {
            true => from_c::call(self.routine, Points::Rows, [a, b, c], [&self.values; 2])?,
            false => self.bind(blas, &mut pivots),
        };
        self.restore(blas).and_then(|()| ours())?;
        let found = self.result(blas, 2 + usize::from(self.routine == "gesv"))?;
        // A random B has a condition number of about n.
        let condition = if matches!(self.routine, "getrf" | "gesv" | "inverse") { self.n as f64 } else { 1.0 };
        let tolerance = condition * if a.data_type.real() == F64 { 1e-11 } else { 2e-4 };
        if matches!(self.routine, "heevd" | "heevd-lowest" | "hegvd") {
            self.check_vectors(blas, &found, tolerance)?;
        }
        for call in &mut calls {
            self.restore(blas).and_then(|()| call())?;
            check(&found, &self.result(blas, array)?, tolerance.min(0.1))?;
        }
        let calls = contenders(blas, calls)?;
        let mut sides: Vec<Call<'_>> = ([Box::new(|| Ok(())), ours].into_iter().chain(calls))
            .map(|mut call| Box::new(move || self.restore(blas).and_then(|()| call())) as _)
            .collect();
        let seconds =
            interleaved(blas.stream(), &mut sides.iter_mut().map(|side| &mut **side as _).collect::<Vec<_>>())?;
        Ok([seconds[1], seconds[2..].iter().copied().fold(f64::INFINITY, f64::min)].map(|time| time - seconds[0]))
    }
}
