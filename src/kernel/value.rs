//! The values that a kernel computes with. Complex arithmetic is written once, over any real.

use std::ops::{Add, Div, Mul, Neg, Sub};

pub(super) mod private {
    pub trait Sealed {}
}

/// A real or complex value, in f32 or f64.
pub trait Value:
    private::Sealed
    + Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// The type of its parts.
    type Real: Real;

    /// re + i im. A real value drops `im`.
    fn from_parts(re: Self::Real, im: Self::Real) -> Self;

    /// The real part.
    fn re(self) -> Self::Real;

    /// The imaginary part, which is 0 for a real value.
    fn im(self) -> Self::Real;

    /// |x|²
    fn norm_sqr(self) -> Self::Real;

    /// re + 0i
    #[inline(always)]
    fn from_real(re: Self::Real) -> Self {
        Self::from_parts(re, Self::Real::nearest(0.0))
    }

    /// A number that is compiled into the kernel. Pass one that changes as an input.
    #[inline(always)]
    fn constant(value: f64) -> Self {
        Self::from_real(Self::Real::nearest(value))
    }

    /// The complex conjugate.
    #[inline(always)]
    fn conj(self) -> Self {
        Self::from_parts(self.re(), -self.im())
    }

    /// Each part times a real factor.
    #[inline(always)]
    fn scale(self, factor: Self::Real) -> Self {
        Self::from_parts(self.re() * factor, self.im() * factor)
    }

    /// 1 / x
    #[inline(always)]
    fn recip(self) -> Self {
        Self::constant(1.0) / self
    }

    /// `then` if `left < right`, else `otherwise`. It stands in for a branch.
    #[inline(always)]
    fn if_less(left: Self::Real, right: Self::Real, then: Self, otherwise: Self) -> Self {
        let choose = |then, otherwise| Self::Real::choose(left, right, then, otherwise);
        Self::from_parts(choose(then.re(), otherwise.re()), choose(then.im(), otherwise.im()))
    }
}

/// Hands `$declare` the functions of a real value: Rust's name, CUDA's, and any second argument.
macro_rules! with_functions {
    ($declare:ident) => {
        $declare! {
            abs fabs(), sqrt sqrt(), cbrt cbrt(), exp exp(), ln log(), sin sin(), cos cos(), tanh tanh(),
            floor floor(), powf pow(exponent), min fmin(other), max fmax(other), hypot hypot(other), atan2 atan2(other)
        }
    };
}
pub(super) use with_functions;

macro_rules! declare {
    ($($name:ident $_cuda:ident($($argument:ident)?)),*) => {$(
        #[doc = concat!("As [`f64::", stringify!($name), "`].")]
        fn $name(self $(, $argument: Self)?) -> Self;
    )*};
}

/// A real value, in f32 or f64.
pub trait Real: Value<Real = Self> {
    #[doc(hidden)]
    fn nearest(value: f64) -> Self;

    #[doc(hidden)]
    fn choose(left: Self, right: Self, then: Self, otherwise: Self) -> Self;

    with_functions!(declare);
}

/// Makes a real type a [`Value`].
macro_rules! real_value {
    ($type:ty $(, $parameter:ident: $bound:ident)*) => {
        impl<$($parameter: $bound),*> $crate::kernel::value::private::Sealed for $type {}

        impl<$($parameter: $bound),*> Value for $type {
            type Real = Self;

            #[inline(always)]
            fn from_parts(re: Self, _im: Self) -> Self {
                re
            }
            #[inline(always)]
            fn re(self) -> Self {
                self
            }
            #[inline(always)]
            fn im(self) -> Self {
                Self::nearest(0.0)
            }
            #[inline(always)]
            fn norm_sqr(self) -> Self {
                self * self
            }
        }
    };
}
pub(super) use real_value;

macro_rules! forward {
    ($($name:ident $_cuda:ident($($argument:ident)?)),*) => {$(
        #[inline(always)]
        fn $name(self $(, $argument: Self)?) -> Self {
            Self::$name(self $(, $argument)?)
        }
    )*};
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        real_value!($type);

        impl Real for $type {
            #[inline(always)]
            fn nearest(value: f64) -> Self {
                value as Self
            }
            #[inline(always)]
            fn choose(left: Self, right: Self, then: Self, otherwise: Self) -> Self {
                if left < right { then } else { otherwise }
            }
            with_functions!(forward);
        }
    )*};
}

numbers!(f32, f64);

/// A complex value.
#[derive(Clone, Copy)]
pub(crate) struct Pair<R>(R, R);

impl<R> private::Sealed for Pair<R> {}

impl<R: Real> Value for Pair<R> {
    type Real = R;

    #[inline(always)]
    fn from_parts(re: R, im: R) -> Self {
        Self(re, im)
    }
    #[inline(always)]
    fn re(self) -> R {
        self.0
    }
    #[inline(always)]
    fn im(self) -> R {
        self.1
    }
    #[inline(always)]
    fn norm_sqr(self) -> R {
        self.0 * self.0 + self.1 * self.1
    }
}

macro_rules! operators {
    ($($trait:ident::$method:ident($x:pat, $y:pat) $body:block)*) => {$(
        impl<R: Real> $trait for Pair<R> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($x, $y) = (self, other);
                $body
            }
        }
    )*};
}

operators! {
    Add::add(Pair(a, b), Pair(c, d)) { Pair(a + c, b + d) }
    Sub::sub(Pair(a, b), Pair(c, d)) { Pair(a - c, b - d) }
    Mul::mul(Pair(a, b), Pair(c, d)) { Pair(a * c - b * d, a * d + b * c) }
    // Smith's method never squares the divisor. Both sides are first turned by −i if |c| < |d|.
    Div::div(x, y) {
        let turned = |z: Self| Self::if_less(y.0.abs(), y.1.abs(), Pair(z.1, -z.0), z);
        let (Pair(a, b), Pair(c, d)) = (turned(x), turned(y));
        let ratio = d / c;
        let divisor = c + d * ratio;
        Pair((a + b * ratio) / divisor, (b - a * ratio) / divisor)
    }
}

impl<R: Real> Neg for Pair<R> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}
