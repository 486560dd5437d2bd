//! Element-wise kernels, written once for every device and element type.
//!
//! ```
//! use devblas::kernel::{Input, Kernel, Value};
//! use devblas::{Device, Matrix, c64};
//!
//! /// y ← α r x + y
//! struct Update;
//!
//! impl Kernel<1, 3, 1> for Update {
//!     #[inline(always)]
//!     fn apply<V: Value>([r]: [V::Real; 1], [alpha, x, y]: [V; 3]) -> [V; 1] {
//!         [alpha * x.scale(r) + y]
//!     }
//! }
//!
//! let stream = Device::from_env()?.default_stream();
//! let r = Matrix::from_slice(&stream, 2, 1, &[1.0, 10.0])?;
//! let x = Matrix::from_slice(&stream, 2, 3, &[c64::I; 6])?;
//! let mut y = Matrix::<c64>::zeros(&stream, 2, 3)?;
//! stream.map(Update, [r.view().into()], [2.0.into(), x.view().into(), Input::Output(0)], [y.view_mut()])?;
//! assert_eq!(y.to_vec(&stream)?[5], 20.0 * c64::I);
//! # Ok::<(), devblas::Error>(())
//! ```

mod descriptor;
mod lanes;
pub(crate) mod program;
mod symbol;
mod value;

pub(crate) use descriptor::{MAX_OPERANDS, Map, Slot};
use program::{Form, Program};
pub use value::{Real, Value};

use crate::error::routine;
use crate::{Element, Result, Scalar, Stream, Untyped, View, ViewMut};

/// What to do to each element. Given numbers it is the CPU's loop, and given symbols it prints a GPU's.
///
/// The kernel takes `REALS` inputs that are always real, and `VALUES` inputs that are complex if any
/// view among the operands is. There may be 12 operands in all.
pub trait Kernel<const REALS: usize, const VALUES: usize, const OUTPUTS: usize> {
    #[doc(hidden)]
    const FORM: Form = Form::General;

    /// The outputs at one position, from the inputs there. It must depend on nothing else. Mark it
    /// `#[inline(always)]`, so that the CPU's loop is fast.
    fn apply<V: Value>(reals: [V::Real; REALS], values: [V; VALUES]) -> [V; OUTPUTS];
}

/// Where a kernel's input comes from. Views and numbers convert to it.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// Device memory, with any op. A single row, column or member is repeated to the outputs' size,
    /// so a 1 × 1 view is a scalar that stays on the device.
    View(View<'a, Untyped>),
    /// One number for every position. Changing it compiles nothing.
    Scalar(Scalar),
    /// What this output held before the call.
    Output(usize),
}

impl<'a, T> From<View<'a, T>> for Input<'a> {
    fn from(view: View<'a, T>) -> Self {
        Self::View(view.untyped())
    }
}

impl<T: Element> From<T> for Input<'_> {
    fn from(value: T) -> Self {
        Self::Scalar(value.into())
    }
}

impl From<Scalar> for Input<'_> {
    fn from(value: Scalar) -> Self {
        Self::Scalar(value)
    }
}

impl Stream {
    /// Applies a kernel at every position of the outputs, which have one size.
    ///
    /// Operands may have any types; for outputs that differ, use [`ViewMut::untyped`]. The kernel
    /// computes in f64 if any view is f64 or c64, and otherwise in f32. Each result is rounded once
    /// to its output's type, and a real output takes the real part.
    pub fn map<K: Kernel<R, N, O>, T, const R: usize, const N: usize, const O: usize>(
        &self,
        kernel: K,
        reals: [Input<'_>; R],
        values: [Input<'_>; N],
        outputs: [ViewMut<'_, T>; O],
    ) -> Result<()> {
        routine("map", || self.apply(kernel, reals, values, outputs))
    }

    /// [`Self::map`] for a routine that puts its own name on errors.
    pub(crate) fn apply<K: Kernel<R, N, O>, T, const R: usize, const N: usize, const O: usize>(
        &self,
        _kernel: K,
        reals: [Input<'_>; R],
        values: [Input<'_>; N],
        outputs: [ViewMut<'_, T>; O],
    ) -> Result<()> {
        const { assert!(O > 0 && R + N + O <= MAX_OPERANDS, "a kernel has an output, and at most 12 operands") };
        self.submit_map(Program::new::<K, R, N, O>, &reals, &values, &outputs.map(|output| output.0))
    }
}
