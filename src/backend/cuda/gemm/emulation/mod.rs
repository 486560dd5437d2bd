//! Large floating-point products on the int8 tensor cores, by Ozaki's second scheme.
//!
//! Each line of A and B is scaled by a power of two and rounded to integers. Their product is computed
//! exactly modulo several coprime numbers up to 256, and rebuilt by the Chinese remainder theorem.
//!
//! With λ the limit on a scaled line's length, the rounding moves an element of the product by at most
//! 1.5 (‖a‖₂ ‖b‖₁ + ‖a‖₁ ‖b‖₂) / λ. Enough moduli are used to keep that below k u |a|·|b| / 2.

mod blocks;
mod launch;
mod moduli;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::LazyLock;

use blocks::{Blocks, DEPTH, LONGEST_SUM, has_same_lines, is_hermitian, pieces, strips};
use launch::{NORMS_BYTES, Pass, Planes};
use moduli::{MOST, Moduli};

use super::arguments::LIMIT;
use super::cost::Machine;
use super::route;
use crate::backend::cuda::cublas::CublasHandle;
use crate::backend::cuda::queue::{GpuQueue, Resources};
use crate::device::setting;
use crate::error::error;
use crate::memory::Orientation;
use crate::ops::gemm::{Batch, Gemm, Precision, Product};
use crate::{DataType, Op, Result, Triangle, c64};

/// When to emulate.
#[derive(Clone, Copy)]
struct Policy {
    /// The most scratch, a power of two.
    workspace: usize,
    /// The least estimated speed-up.
    gain: f64,
}

static POLICY: LazyLock<Result<Policy>> = LazyLock::new(|| {
    const NAME: &str = "DEVBLAS_EMULATION_WORKSPACE_MIB";
    let mebibytes = setting(NAME).map_or(Ok(4096), |text| {
        let number = text.parse::<usize>().ok().filter(|number| (1..=1 << 20).contains(number));
        number.ok_or_else(|| error!(InvalidArgument, "{NAME} is {text:?}; use a whole number from 1 to 1048576"))
    })?;
    Ok(Policy { workspace: 1 << (20 + mebibytes.ilog2()), gain: 1.1 })
});

/// Whether a product of sizes m, n and k would be emulated if its data allowed. With a triangle, the product is X Xᴴ.
pub(crate) fn is_likely(
    machine: &Machine,
    data_type: DataType,
    [m, n, k]: [usize; 3],
    triangle: Option<Triangle>,
) -> bool {
    let gemm = Gemm {
        precision: Precision::full(data_type),
        orientations: [Op::N, if triangle.is_some() { Op::C } else { Op::N }]
            .map(|op| Orientation::default().then(op).for_data(data_type)),
        alpha: c64::ONE,
        beta: c64::ZERO,
        product: Product { m, n, k, ..Product::default() },
        batch: Batch::Strided { count: 1, strides: [0; 3] },
        triangle,
    };
    // A bad setting is reported by the product.
    POLICY.as_ref().map_or(true, |policy| policy.tries(machine, &gemm))
}

/// Runs each member of a product whose caller allows emulation, emulated if that is safe and faster.
///
/// # Safety
/// As for [`super::run`].
pub(super) unsafe fn run(queue: &GpuQueue, resources: &mut Resources, gemm: &Gemm) -> Result<()> {
    let (policy, machine) = (POLICY.clone()?, &queue.gpu.machine);
    let native = Gemm { precision: Precision { emulated: false, ..gemm.precision }, ..gemm.clone() };
    // SAFETY: the caller's contract, and each member is a part of the product.
    unsafe {
        if !policy.tries(machine, &native) {
            return super::run(queue, resources, &native);
        }
        let mut emulated = 0;
        for product in (0..gemm.count()).filter_map(|index| gemm.member(index)) {
            let member = Gemm { product, batch: Batch::Strided { count: 1, strides: [0; 3] }, ..native.clone() };
            match policy.emulate(queue, resources, &member)? {
                Some(_) => emulated += 1,
                None => super::run(queue, resources, &member)?,
            }
        }
        if emulated > 0 {
            crate::profile::note_path(&format_args!(
                "{}emulated",
                if emulated < gemm.count() { "partly-" } else { "" }
            ));
        }
    }
    Ok(())
}

/// The scratch before the planes: the range check's result, then the norms of A's lines and of B's.
fn heading_bytes(gemm: &Gemm) -> usize {
    (NORMS_BYTES * (1 + gemm.product.m + gemm.product.n)).next_multiple_of(1024)
}

impl Policy {
    /// Whether the product would be emulated if its data had the best of ranges.
    fn tries(&self, machine: &Machine, gemm: &Gemm) -> bool {
        let Product { m, n, k, .. } = gemm.product;
        (m.min(n).min(k) >= 512 && m.max(n) <= LIMIT && k <= 1 << 24)
            && (machine.is_hopper && matches!(gemm.batch, Batch::Strided { .. }) && route::has_compiler())
            && self.plan(machine, gemm, 0.0).is_some()
    }

    /// The moduli and blocks for data whose range check gave `ratio`, unless the native product is better.
    fn plan(&self, machine: &Machine, gemm: &Gemm, ratio: f64) -> Option<(Moduli, Blocks)> {
        let (Product { m, n, k, .. }, data_type) = (gemm.product, gemm.precision.input);
        let roundoff = 0.5f64.powi(if data_type.real() == DataType::F64 { 53 } else { 24 });
        // The second limit makes the typical error, and not only the bound, no larger than the native one.
        let limit = (3.0 * ratio / k as f64).max(LEAST_LIMIT * (most_slices(machine, gemm) as f64).sqrt());
        let moduli = Moduli::reaching(limit / roundoff, data_type.is_complex())?;
        let (blocks, time) =
            Blocks::best(machine, gemm, moduli.planes(), self.workspace.checked_sub(heading_bytes(gemm))?)?;
        let [m, n, k] = [m, n, k].map(|size| size as f64);
        let lines = if has_same_lines(gemm) { m } else { m + n };
        let checking = 100.0 + (lines * k * 1.3 * data_type.size() as f64 + 12.0 * m * n) / machine.bandwidth;
        let multiply_adds = m * n * k * if data_type.is_complex() { 4.0 } else { 1.0 };
        // A triangle is half the work, at a lower rate.
        let native = machine.arithmetic(multiply_adds, if gemm.triangle.is_some() { 2.0 * 50.0 } else { 59.0 });
        (self.gain * (time + checking) < native).then_some((moduli, blocks))
    }

    /// Queues the product and returns its moduli, or writes nothing and returns `None`.
    ///
    /// # Safety
    /// As for [`super::run`], on a single product with k from 512 to 2²⁴, and m and n within [`LIMIT`].
    unsafe fn emulate(&self, queue: &GpuQueue, resources: &mut Resources, gemm: &Gemm) -> Result<Option<Moduli>> {
        let (Product { m, n, k, .. }, machine, heading) = (gemm.product, &queue.gpu.machine, heading_bytes(gemm));
        // No plan needs more than all the planes of the whole product.
        let [rows, columns, depth] = [m, n, k].map(|size| size.next_multiple_of(1024) as f64);
        let whole = (2 * MOST) as f64 * (4.0 * rows * columns + (rows + columns) * depth);
        let room = self.workspace.min((whole as usize).saturating_add(heading));
        let (Some(planes_room), Ok(start)) = (room.checked_sub(heading), resources.products.reserve(queue, room))
        else {
            return Ok(None);
        };
        let norms = [start + NORMS_BYTES, start + NORMS_BYTES * if has_same_lines(gemm) { 1 } else { 1 + m }];
        let mut job = Job { queue, cublas: resources.cublas(queue)?, norms, planes: start + heading };
        let policy = Self { workspace: room, ..*self };
        // SAFETY: the caller's contract, and the scratch holds the heading and the planes of any blocks that fit its room.
        unsafe {
            (0..2)
                .filter(|&input| input == 0 || norms[1] != norms[0])
                .try_for_each(|input| launch::norms(queue, gemm, input, norms[input]))?;
            // Any part of the sum gives a lower bound, and for most data a short part gives one good enough.
            let (least, mut plan) = (policy.plan(machine, gemm, 0.0).map(|(moduli, _)| moduli), None);
            for depth in [(k / 16).clamp(256, LONGEST_SUM), k.min(LONGEST_SUM)] {
                let part = Gemm { product: Product { k: depth, ..gemm.product }, ..gemm.clone() };
                let Some((blocks, _)) = Blocks::best(machine, &part, 1, planes_room) else { break };
                let ratio = job.worst_ratio(&part, blocks, start)?;
                plan = policy.plan(machine, gemm, ratio);
                if plan.map(|(moduli, _)| moduli) == least || ratio == OUT_OF_RANGE {
                    break;
                }
            }
            plan.map(|(moduli, blocks)| job.multiply(gemm, blocks, Pass::Product(moduli)).map(|()| moduli)).transpose()
        }
    }
}

/// λ u is at least this. Rounding to integers then errs less than one long floating-point sum typically does.
const LEAST_LIMIT: f64 = 2.9;

/// How many slices a native product may cut its sums into, which makes it err less by the square root of that.
/// It does so to keep the GPU busy, where C has fewer than four tiles of 128 × 128 for each multiprocessor.
fn most_slices(machine: &Machine, gemm: &Gemm) -> usize {
    let Product { m, n, k, .. } = gemm.product;
    if m * n < 4 * 128 * 128 * machine.multiprocessors { (k / 256).clamp(1, 128) } else { 1 }
}

/// The ratio that `rebuild.cu` reports for a line that is not finite, or is too large or small to scale.
const OUT_OF_RANGE: f64 = f64::from_bits((1000 + 1023) << 52);

/// Where one product's work is queued and kept.
struct Job<'a> {
    queue: &'a GpuQueue,
    cublas: &'a mut CublasHandle,
    norms: [usize; 2],
    planes: usize,
}

impl Job<'_> {
    /// The largest (‖a‖₂ ‖b‖₁ + ‖a‖₁ ‖b‖₂) / (|a|·|b|), or more. It waits for the stream.
    ///
    /// # Safety
    /// As for [`Self::multiply`], with room for a number at `address`.
    unsafe fn worst_ratio(&mut self, gemm: &Gemm, blocks: Blocks, address: usize) -> Result<f64> {
        let (driver, stream, mut ratio) = (self.queue.gpu.driver, self.queue.stream.0, 0.0);
        // SAFETY: the caller's contract. A copy to ordinary host memory has finished when it returns.
        unsafe {
            driver.cuMemsetD8Async(address as u64, 0, 8, stream)?;
            self.multiply(gemm, blocks, Pass::Magnitudes(address))?;
            driver.cuMemcpyAsync((&raw mut ratio).expose_provenance() as u64, address as u64, 8, stream)?;
            driver.cuStreamSynchronize(stream)?;
        }
        Ok(ratio)
    }

    /// # Safety
    /// As for [`Policy::emulate`], once the norms are queued, with room for the blocks' planes.
    unsafe fn multiply(&mut self, gemm: &Gemm, blocks: Blocks, pass: Pass) -> Result<()> {
        let (count, mut next) = (pass.planes(), self.planes);
        let [a, b, sums] = [0, 1, 2].map(|operand| {
            let (bytes, pitch) = (blocks.plane_bytes()[operand], blocks.0[if operand == 2 { 0 } else { 2 }]);
            next += count * bytes;
            Planes { address: next - count * bytes, pitch, bytes }
        });
        // What each input's planes hold.
        let mut held = [(0..0, 0..0), (0..0, 0..0)];
        for [rows, columns] in blocks.outputs(gemm) {
            let block = |depths: &Range<usize>| Gemm {
                product: gemm.block(&gemm.product, rows.clone(), columns.clone(), depths.clone()),
                triangle: gemm.triangle.filter(|_| rows == columns),
                ..gemm.clone()
            };
            let norms = [self.norms[0] + NORMS_BYTES * rows.start, self.norms[1] + NORMS_BYTES * columns.start];
            let shares_planes = rows == columns && has_same_lines(gemm);
            let mirrored = shares_planes && is_hermitian(gemm) && count > 1;
            for sum in pieces(0..gemm.product.k, LONGEST_SUM) {
                for depths in pieces(sum.clone(), blocks.0[2]) {
                    for (input, lines) in [&rows, &columns].into_iter().enumerate().take(2 - usize::from(shares_planes))
                    {
                        if std::mem::replace(&mut held[input], (lines.clone(), depths.clone())) != held[input] {
                            // SAFETY: the caller's contract.
                            unsafe {
                                launch::residues(self.queue, &block(&depths), input, norms[input], pass, [a, b][input])?
                            };
                        }
                    }
                    // Conjugating swaps a number's two planes.
                    let right = if shares_planes {
                        Planes { address: a.address + usize::from(mirrored) * a.bytes, ..a }
                    } else {
                        b
                    };
                    let step = 1 + usize::from(mirrored);
                    let batch = (count / step, [a.bytes, right.bytes, sums.bytes / 4].map(|stride| stride * step));
                    let triangle = block(&depths).triangle.filter(|_| !mirrored);
                    for [rows, columns] in strips([rows.len(), columns.len()], triangle) {
                        let product = Product {
                            m: rows.len(),
                            n: columns.len(),
                            k: depths.len().next_multiple_of(DEPTH),
                            addresses: [
                                a.address + rows.start * a.pitch,
                                right.address + columns.start * right.pitch,
                                sums.address + 4 * (rows.start + columns.start * sums.pitch),
                            ],
                            leading_dimensions: [a.pitch, right.pitch, sums.pitch],
                        };
                        // SAFETY: the padded sizes are within the planes.
                        unsafe { self.cublas.integer_products(self.queue, &product, batch, depths.start > sum.start)? };
                    }
                }
                let finished = Gemm { beta: if sum.start > 0 { c64::ONE } else { gemm.beta }, ..block(&sum) };
                // SAFETY: the planes hold this block's sums.
                unsafe { launch::rebuild(self.queue, &finished, norms, pass, sums, mirrored)? };
            }
        }
        Ok(())
    }
}
