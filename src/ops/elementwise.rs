//! Level 1 and the block operations that act on each element by itself.
//!
//! Operands may have any of the eight types. Arithmetic is in f64 if any of them is 64-bit, and
//! each result is rounded once.

use crate::error::{error, require, routine};
use crate::kernel::program::Form;
use crate::kernel::{Input, Kernel, Value};
use crate::memory::Operand;
use crate::{Blas, Layout, Points, Result, View, ViewMut, c64};

/// Declares kernels, each as its name, its real and its other inputs, any special form, and its outputs.
macro_rules! kernels {
    ($($name:ident<$reals:literal, $values:literal, $outputs:literal>($real:pat, $value:pat) $(as $form:ident)? => $body:expr;)*) => {$(
        pub(super) struct $name;

        impl Kernel<$reals, $values, $outputs> for $name {
            $(const FORM: Form = Form::$form;)?

            #[inline(always)]
            fn apply<V: Value>($real: [V::Real; $reals], $value: [V; $values]) -> [V; $outputs] {
                $body
            }
        }
    )*};
}

kernels! {
    Same<0, 1, 1>([], [x]) as Copy => [x];
    Exchange<0, 2, 2>([], [x, y]) => [y, x];
    Product<0, 2, 1>([], [x, y]) => [x * y];
    RealProduct<1, 1, 1>([r], [x]) => [x.scale(r)];
    Sum<0, 4, 1>([], [alpha, x, beta, y]) => [alpha * x + beta * y];
    AddProduct<0, 4, 1>([], [alpha, x, y, z]) => [alpha * x * y + z];
    RealSum<2, 2, 1>([alpha, beta], [x, y]) => [x.scale(alpha) + y.scale(beta)];
    OneTerm<2, 2, 1>([r, u], [alpha, x]) => [alpha * x.scale(r * u)];
    TwoTerms<3, 4, 1>([r, u, v], [alpha, x, beta, y]) => [alpha * x.scale(r * u) + beta * y.scale(v)];
    Reciprocal<0, 1, 1>([], [x]) => [x.recip()];
    Split<0, 1, 2>([], [z]) as RealOutputs => [V::from_real(z.re()), V::from_real(z.im())];
    Join<2, 0, 1>([re, im], []) => [V::from_parts(re, im)];
}

/// The terms of Z ← α r u X + β v Y, for [`Blas::update`].
///
/// A factor is a number, or a view with one row, one column or one element, which is repeated. So
/// the same fields serve both layouts. X or Y may be [`Input::Output`]`(0)`, which is Z itself.
#[derive(Clone, Copy, Debug)]
pub struct Update<'a> {
    /// When it is the number 0, X is not read.
    pub alpha: Input<'a>,
    /// Real.
    pub r: Input<'a>,
    /// Real.
    pub u: Input<'a>,
    /// As large as Z.
    pub x: Input<'a>,
    /// When it is the number 0, Y is not read.
    pub beta: Input<'a>,
    /// Real.
    pub v: Input<'a>,
    /// As large as Z.
    pub y: Input<'a>,
}

impl<'a> Update<'a> {
    /// Z ← X: β is 0, the other factors are 1, and Y is Z.
    pub fn new(x: impl Into<Input<'a>>) -> Self {
        let one = Input::from(1.0);
        Self { alpha: one, r: one, u: one, x: x.into(), beta: 0.0.into(), v: one, y: Input::Output(0) }
    }
}

/// What a routine asks of an input.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It has the output's shape.
    Block,
    /// It may be repeated to the output's shape.
    Factor,
    RealFactor,
}

use Role::{Block, Factor, RealFactor};

fn is_zero(input: &Input<'_>) -> bool {
    matches!(input, Input::Scalar(scalar) if scalar.0 == c64::ZERO)
}

fn is_real(input: &Input<'_>, output: &Operand<'_>) -> bool {
    match input {
        Input::View(view) => !view.data_type().is_complex(),
        Input::Scalar(scalar) => scalar.0.im == 0.0,
        Input::Output(_) => !output.data_type.is_complex(),
    }
}

/// Checks inputs under the routine's own names. A real output would silently drop a complex one.
fn check((output_name, output): (&str, &Operand<'_>), inputs: &[(&str, Role, Input<'_>)]) -> Result<()> {
    output.check_memory(output_name)?;
    let (m, n) = output.shape();
    for (name, role, input) in inputs {
        if !is_real(input, output) && (*role == RealFactor || !output.data_type.is_complex()) {
            return Err(error!(
                InvalidArgument,
                "{name} is complex but must be real; {output_name} is {}", output.data_type
            ));
        }
        if let Input::View(view) = input {
            let (rows, cols) = view.0.shape();
            let fits = |own: usize, full: usize| own == full || (own == 1 && *role != Block);
            require!(fits(rows, m) && fits(cols, n), "{name} is {rows}x{cols} but {output_name} is {m}x{n}");
            view.0.check_memory(*name)?;
        }
    }
    Ok(())
}

impl Blas {
    /// Y ← X, in Y's type. X may be transposed or conjugated through its view.
    pub fn copy<X, Y>(&self, x: View<'_, X>, y: ViewMut<'_, Y>) -> Result<()> {
        routine("copy", || {
            check(("Y", &y.0), &[("X", Block, x.into())])?;
            self.stream().apply(Same, [], [x.into()], [y.untyped()])
        })
    }

    /// Exchanges X and Y.
    pub fn swap<T>(&self, x: ViewMut<'_, T>, y: ViewMut<'_, T>) -> Result<()> {
        routine("swap", || {
            x.0.check_type("X", y.data_type())?;
            check(("Y", &y.0), &[("X", Block, x.view().into())])?;
            self.stream().apply(Exchange, [], [Input::Output(0), Input::Output(1)], [x.untyped(), y.untyped()])
        })
    }

    /// X ← α X. Here and in [`Self::axpby`], a factor is a number or a view on the device: one
    /// element, one row with a factor for each column, or one column with a factor for each row.
    pub fn scal<'a, T>(&self, alpha: impl Into<Input<'a>>, x: ViewMut<'_, T>) -> Result<()> {
        let alpha = alpha.into();
        routine("scal", || {
            check(("X", &x.0), &[("alpha", Factor, alpha)])?;
            self.multiply_elements(alpha, Input::Output(0), x.0)
        })
    }

    /// Y ← α X + Y
    pub fn axpy<'a, X, Y>(&self, alpha: impl Into<Input<'a>>, x: View<'_, X>, y: ViewMut<'_, Y>) -> Result<()> {
        routine("axpy", || self.add_scaled(alpha.into(), x.into(), 1.0.into(), y.0))
    }

    /// Y ← α X + β Y. With the number 0 for α, X is not read; with 0 for β, Y is not.
    pub fn axpby<'a, X, Y>(
        &self,
        alpha: impl Into<Input<'a>>,
        x: View<'_, X>,
        beta: impl Into<Input<'a>>,
        y: ViewMut<'_, Y>,
    ) -> Result<()> {
        routine("axpby", || self.add_scaled(alpha.into(), x.into(), beta.into(), y.0))
    }

    /// Z ← α r u X + β v Y, element by element.
    pub fn update<Z>(&self, update: Update<'_>, z: ViewMut<'_, Z>) -> Result<()> {
        routine("update", || self.update_block(update, z.0))
    }

    /// Z ← X ∘ Y, element by element. For conj(X) ∘ Y, pass `x.adjoint().transpose()`. Either input
    /// may be real, or be repeated as a factor is.
    pub fn hadamard<X, Y, Z>(&self, x: View<'_, X>, y: View<'_, Y>, z: ViewMut<'_, Z>) -> Result<()> {
        routine("hadamard", || {
            check(("Z", &z.0), &[("X", Factor, x.into()), ("Y", Factor, y.into())])?;
            self.multiply_elements(x.into(), y.into(), z.0)
        })
    }

    /// The Kronecker product of each pair of vectors: Z\[i · q + k\] ← X\[i\] Y\[k\], where Y has q points.
    pub fn khatri_rao<X, Y, Z>(&self, points: Points, x: View<'_, X>, y: View<'_, Y>, z: ViewMut<'_, Z>) -> Result<()> {
        routine("khatri_rao", || self.multiply_points(points, x.0, y.0, z.0))
    }

    /// X ← 1 / X, element by element.
    pub fn reciprocal<T>(&self, x: ViewMut<'_, T>) -> Result<()> {
        routine("reciprocal", || {
            check(("X", &x.0), &[])?;
            self.stream().apply(Reciprocal, [], [Input::Output(0)], [x.untyped()])
        })
    }

    /// The real and the imaginary parts of Z.
    pub fn split<Z, R>(&self, z: View<'_, Z>, re: ViewMut<'_, R>, im: ViewMut<'_, R>) -> Result<()> {
        routine("split", || {
            let parts =
                [("the real part", RealFactor, re.view().into()), ("the imaginary part", RealFactor, im.view().into())];
            re.0.check_shape("the real part", z.0.shape())?;
            check(("Z", &z.0), &parts)?;
            self.stream().apply(Split, [], [z.into()], [re.untyped(), im.untyped()])
        })
    }

    /// Z ← re + i im
    pub fn join<R, Z>(&self, re: View<'_, R>, im: View<'_, R>, z: ViewMut<'_, Z>) -> Result<()> {
        routine("join", || {
            require!(z.data_type().is_complex(), "Z is {} but must be complex", z.data_type());
            check(
                ("Z", &z.0),
                &[("the real part", RealFactor, re.into()), ("the imaginary part", RealFactor, im.into())],
            )?;
            self.stream().apply(Join, [re.into(), im.into()], [], [z.untyped()])
        })
    }

    /// A real factor scales each part, which halves the flops and leaves an infinite part to itself.
    fn multiply_elements(&self, x: Input<'_>, y: Input<'_>, z: Operand<'_>) -> Result<()> {
        match (is_real(&x, &z), is_real(&y, &z)) {
            (true, _) => self.stream().apply(RealProduct, [x], [y], [z.view_mut()]),
            (_, true) => self.stream().apply(RealProduct, [y], [x], [z.view_mut()]),
            _ => self.stream().apply(Product, [], [x, y], [z.view_mut()]),
        }
    }

    fn add_scaled(&self, alpha: Input<'_>, x: Input<'_>, beta: Input<'_>, y: Operand<'_>) -> Result<()> {
        let x = if is_zero(&alpha) { alpha } else { x };
        check(("Y", &y), &[("alpha", Factor, alpha), ("X", Block, x), ("beta", Factor, beta)])?;
        if is_zero(&beta) {
            self.multiply_elements(alpha, x, y)
        } else if is_real(&alpha, &y) && is_real(&beta, &y) {
            self.stream().apply(RealSum, [alpha, beta], [x, Input::Output(0)], [y.view_mut()])
        } else {
            self.stream().apply(Sum, [], [alpha, x, beta, Input::Output(0)], [y.view_mut()])
        }
    }

    fn update_block(&self, Update { alpha, r, u, x, beta, v, y }: Update<'_>, z: Operand<'_>) -> Result<()> {
        let x = if is_zero(&alpha) { alpha } else { x };
        check(("Z", &z), &[("alpha", Factor, alpha), ("r", RealFactor, r), ("u", RealFactor, u), ("X", Block, x)])?;
        if is_zero(&beta) {
            return self.stream().apply(OneTerm, [r, u], [alpha, x], [z.view_mut()]);
        }
        check(("Z", &z), &[("beta", Factor, beta), ("v", RealFactor, v), ("Y", Block, y)])?;
        self.stream().apply(TwoTerms, [r, u, v], [alpha, x, beta, y], [z.view_mut()])
    }

    /// The product is element-wise on a box of (k, i, vector), or of (vector, k, i).
    fn multiply_points(&self, points: Points, x: Operand<'_>, y: Operand<'_>, z: Operand<'_>) -> Result<()> {
        let ((p, vectors), (q, _)) = (points.arrange(x.shape()), points.arrange(y.shape()));
        for (name, block, count) in [("X", &x, p), ("Y", &y, q), ("Z", &z, p.saturating_mul(q))] {
            super::indexed::check_block(name, block, points, count)?;
            block.check_shape(name, points.arrange((count, vectors)))?;
            require!(
                z.data_type.is_complex() || !block.data_type.is_complex(),
                "{name} is complex but Z is {}",
                z.data_type
            );
        }
        if !self.check_operands(&[("Z", &z)], &[("X", &x), ("Y", &y)], true)? {
            return Ok(());
        }
        let [x, y, z] = [(x, p, 1), (y, 1, q), (z, p, q)].map(|(block, outer, inner)| {
            let leading = block.placement().leading_dimension;
            let layout = match points {
                Points::Rows => Layout::new(inner, outer).strided(vectors, leading),
                Points::Columns => Layout::new(vectors, inner).with_leading_dimension(leading).batched(outer),
            };
            Operand { layout, ..block }
        });
        self.multiply_elements(x.view().into(), y.view().into(), z)
    }
}
