//! Running a checked product: in place on the CPU, or on copies in a device's memory.

use std::ffi::c_void;
use std::sync::Once;

use devblas::{Blas, Buffer, DataType, ErrorKind, Layout, Op, Result, Stream, Triangle, Untyped, View, ViewMut, c64};

use crate::arguments::warn;
use crate::devices::Devices;
use crate::fork::between_forks;

/// Rates that decide whether a product moves: a core's real multiply-adds a second in f64, the bytes
/// a second between ordinary host memory and a GPU, and the seconds that a trip there takes anyway.
const CORE_RATE: f64 = 3e10;
const COPY_RATE: f64 = 8e9;
const LATENCY: f64 = 1e-4;

#[derive(Clone, Copy)]
pub(crate) struct Call {
    pub symbol: &'static str,
    pub data_type: DataType,
    /// When it is zero, the inputs are not read.
    pub alpha: c64,
    /// When it is zero, the output is not read.
    pub beta: c64,
}

/// A matrix, in the memory of the caller or of a device.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    pub pointer: *const c_void,
    pub layout: Layout,
    pub op: Op,
}

pub(crate) struct Product<'a> {
    pub call: Call,
    /// One or two.
    pub inputs: &'a [Placed],
    pub output: Placed,
    /// The only part of the output that may be written.
    pub triangle: Option<Triangle>,
    /// Multiply-adds for each element of the output.
    pub depth: usize,
}

/// The routine, on its inputs and its output. A single input comes twice.
type Body<'a> = &'a dyn Fn(&Blas, [View<'_, Untyped>; 2], ViewMut<'_, Untyped>) -> Result<()>;

impl Product<'_> {
    /// BLAS has no way to report a failure, and going on would give wrong results, so one ends the process.
    ///
    /// # Safety
    /// The matrices are valid as far as the routine uses them, and nothing else writes them.
    pub(crate) unsafe fn run(&self, body: Body<'_>) {
        between_forks(|| {
            // SAFETY: the same contract.
            if let Err(error) = unsafe { self.attempt(body) } {
                warn(format_args!("{}: {error}", self.call.symbol));
                std::process::exit(1);
            }
        });
    }

    unsafe fn attempt(&self, body: Body<'_>) -> Result<()> {
        if self.output.layout.is_empty() {
            return Ok(());
        }
        let Devices { cpu, other, always } = Devices::get()?;
        // SAFETY: the caller's contract. A refused call has written nothing of the caller's.
        unsafe {
            if let Some(blas) = other.as_ref().filter(|_| *always || self.pays_to_move(cpu)) {
                match self.on_copies(blas, body) {
                    Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                        static WARNED: Once = Once::new();
                        WARNED.call_once(|| warn(format_args!("{error}; products this large run on the CPU")));
                    }
                    result => return self.deliver(blas.stream(), &result?),
                }
            }
            match self.apply(cpu, body, |index| self.inputs[index], self.output) {
                // LAPACK may put the output in an input's unused triangle, which devblas takes for an alias.
                Err(error) if error.kind() == ErrorKind::InvalidArgument => {
                    self.deliver(cpu.stream(), &self.on_copies(cpu, body)?)
                }
                outcome => outcome,
            }
        }
    }

    fn pays_to_move(&self, cpu: &Blas) -> bool {
        let (data_type, count) =
            (self.call.data_type, |matrix: &Placed| (matrix.layout.rows * matrix.layout.cols) as f64);
        let trips = if self.call.beta == c64::ZERO { 1.0 } else { 2.0 };
        let bytes =
            (self.inputs.iter().map(count).sum::<f64>() + trips * count(&self.output)) * data_type.size() as f64;
        let cost = data_type.size() as f64 / 8.0 * if data_type.is_complex() { 2.0 } else { 1.0 };
        let cores = cpu.stream().device().threads().unwrap_or(1) as f64;
        let on_cpu = count(&self.output) * self.depth as f64 * cost / (cores * CORE_RATE);
        self.call.alpha != c64::ZERO && on_cpu > LATENCY + bytes / COPY_RATE
    }

    unsafe fn apply(&self, blas: &Blas, body: Body<'_>, input: impl Fn(usize) -> Placed, output: Placed) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe { body(blas, [0, self.inputs.len() - 1].map(|index| self.view(input(index))), self.view_mut(output)) }
    }

    /// The output, in the memory of the handle's device.
    unsafe fn on_copies(&self, blas: &Blas, body: Body<'_>) -> Result<Buffer<u8>> {
        let upload = |matrix: Placed, is_read: bool| -> Result<Buffer<u8>> {
            let bytes = (matrix.layout.rows * matrix.layout.cols).saturating_mul(self.call.data_type.size());
            let copy = Buffer::zeros(blas.stream(), bytes)?;
            if is_read {
                // SAFETY: the caller's contract, and the copy has room.
                unsafe {
                    blas.stream()
                        .copy(self.view(Placed { op: Op::N, ..matrix }), self.view_mut(matrix.moved_to(&copy)))?
                };
            }
            Ok(copy)
        };
        let inputs = self
            .inputs
            .iter()
            .map(|&matrix| upload(matrix, self.call.alpha != c64::ZERO))
            .collect::<Result<Vec<_>>>()?;
        let output = upload(self.output, self.call.beta != c64::ZERO)?;
        // SAFETY: the copies are freed on this stream, after the work.
        unsafe {
            self.apply(blas, body, |index| self.inputs[index].moved_to(&inputs[index]), self.output.moved_to(&output))?
        };
        Ok(output)
    }

    /// Copies the result to the caller's output, and waits.
    unsafe fn deliver(&self, stream: &Stream, result: &Buffer<u8>) -> Result<()> {
        let Some(triangle) = self.triangle else {
            // SAFETY: the caller's contract.
            unsafe { stream.copy(self.view(self.output.moved_to(result)), self.view_mut(self.output))? };
            return stream.synchronize();
        };
        // Another thread may be using the other triangle.
        let (Layout { rows: order, leading_dimension, .. }, size) = (self.output.layout, self.call.data_type.size());
        for (j, column) in result.to_vec(stream)?.chunks(order * size).enumerate() {
            let bytes = if triangle == Triangle::Lower { j * size..order * size } else { 0..(j + 1) * size };
            let to =
                self.output.pointer.cast::<u8>().cast_mut().wrapping_add(j * leading_dimension * size + bytes.start);
            // SAFETY: the run lies in the output's triangle.
            unsafe { to.copy_from_nonoverlapping(column[bytes.clone()].as_ptr(), bytes.len()) };
        }
        Ok(())
    }

    unsafe fn view<'a>(&self, matrix: Placed) -> View<'a, Untyped> {
        // SAFETY: the caller's contract.
        unsafe { View::from_raw(matrix.pointer, self.call.data_type, matrix.layout) }.op(matrix.op)
    }

    unsafe fn view_mut<'a>(&self, matrix: Placed) -> ViewMut<'a, Untyped> {
        // SAFETY: the caller's contract.
        unsafe { ViewMut::from_raw(matrix.pointer.cast_mut(), self.call.data_type, matrix.layout) }
    }
}

impl Placed {
    /// The same matrix with no gaps, in a buffer.
    fn moved_to(self, buffer: &Buffer<u8>) -> Self {
        Self { pointer: buffer.as_ptr().cast(), layout: Layout::new(self.layout.rows, self.layout.cols), ..self }
    }
}
