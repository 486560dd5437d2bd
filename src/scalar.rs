//! Element types, their run-time tags, and the scalar that multiplies them.

use std::fmt;

use half::{bf16, f16};
use num_complex::Complex;

/// A complex number of two `f64`.
#[expect(non_camel_case_types)]
pub type c64 = Complex<f64>;
/// A complex number of two `f32`.
#[expect(non_camel_case_types)]
pub type c32 = Complex<f32>;
/// A complex number of two [`f16`](struct@f16).
#[expect(non_camel_case_types)]
pub type c16 = Complex<f16>;
/// A complex number of two [`bf16`].
#[expect(non_camel_case_types)]
pub type cbf16 = Complex<bf16>;

/// How an element is stored. Complex elements interleave the real and imaginary parts.
// The GPU kernels read the discriminant: precision + 4 · complex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DataType {
    /// `f64`
    F64,
    /// `f32`
    F32,
    /// [`f16`](struct@f16)
    F16,
    /// [`bf16`]
    Bf16,
    /// [`c64`]
    C64,
    /// [`c32`]
    C32,
    /// [`c16`]
    C16,
    /// [`cbf16`]
    Cbf16,
}

impl DataType {
    /// Whether an element has an imaginary part.
    pub const fn is_complex(self) -> bool {
        matches!(self, Self::C64 | Self::C32 | Self::C16 | Self::Cbf16)
    }

    /// The type of the real part.
    pub const fn real(self) -> Self {
        match self {
            Self::F64 | Self::C64 => Self::F64,
            Self::F32 | Self::C32 => Self::F32,
            Self::F16 | Self::C16 => Self::F16,
            Self::Bf16 | Self::Cbf16 => Self::Bf16,
        }
    }

    /// The alignment an element needs, in bytes: that of its real part.
    pub const fn alignment(self) -> usize {
        match self.real() {
            Self::F64 => 8,
            Self::F32 => 4,
            _ => 2,
        }
    }

    /// Bytes per element.
    pub const fn size(self) -> usize {
        self.alignment() << self.is_complex() as u32
    }
}

impl fmt::Display for DataType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

mod private {
    pub trait Sealed {}
}

/// One of the eight types that a matrix can hold.
pub trait Element: private::Sealed + bytemuck::Pod + Send + Sync + PartialEq + fmt::Debug {
    /// The run-time tag of this type.
    const DATA_TYPE: DataType;

    /// The nearest element, rounded once. A real type drops the imaginary part.
    fn from_c64(value: c64) -> Self;

    /// The same value, exactly.
    fn to_c64(self) -> c64;
}

/// Stands for the element type of a view whose type is known only at run time.
#[derive(Debug)]
pub enum Untyped {}

/// Rounds to the neighbour whose last bit is odd. A second rounding to fewer bits then gives the
/// same result as one direct rounding would.
fn round_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    let widened = f64::from(nearest);
    let toward_zero = nearest.to_bits() - u32::from(widened.abs() > value.abs());
    f32::from_bits(toward_zero | u32::from(widened != value))
}

macro_rules! elements {
    ($($real:ty: $real_tag:ident, $complex_tag:ident, $narrow:expr;)*) => {$(
        impl private::Sealed for $real {}
        impl Element for $real {
            const DATA_TYPE: DataType = DataType::$real_tag;
            #[inline]
            fn from_c64(value: c64) -> Self {
                $narrow(value.re)
            }
            #[inline]
            fn to_c64(self) -> c64 {
                c64::new(self.into(), 0.0)
            }
        }

        impl private::Sealed for Complex<$real> {}
        impl Element for Complex<$real> {
            const DATA_TYPE: DataType = DataType::$complex_tag;
            #[inline]
            fn from_c64(value: c64) -> Self {
                Self::new($narrow(value.re), $narrow(value.im))
            }
            #[inline]
            fn to_c64(self) -> c64 {
                c64::new(self.re.into(), self.im.into())
            }
        }
    )*};
}

elements! {
    f64: F64, C64, |value| value;
    f32: F32, C32, |value| value as f32;
    f16: F16, C16, |value| f16::from_f32(round_to_odd(value));
    bf16: Bf16, Cbf16, |value| bf16::from_f32(round_to_odd(value));
}

/// Evaluates the body with `$T` as the Rust type of a [`DataType`].
macro_rules! with_type {
    ($data_type:expr, $T:ident => $body:expr) => {
        with_type!($data_type, $T => $body; F64 f64, F32 f32, F16 $crate::f16, Bf16 $crate::bf16,
            C64 $crate::c64, C32 $crate::c32, C16 $crate::c16, Cbf16 $crate::cbf16)
    };
    ($data_type:expr, $T:ident => $body:expr; $($tag:ident $type:ty),*) => {
        match $data_type {
            $($crate::DataType::$tag => {
                type $T = $type;
                $body
            })*
        }
    };
}
pub(crate) use with_type;

/// A factor such as alpha or beta. Any [`Element`] converts to it, and a routine rounds it to the
/// precision that it sums in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scalar(pub c64);

impl<T: Element> From<T> for Scalar {
    fn from(value: T) -> Self {
        Self(value.to_c64())
    }
}

impl Scalar {
    /// The value as a routine on `data_type` will use it: only f64 and c64 sum in f64.
    #[inline]
    pub(crate) fn for_data(self, name: &str, data_type: DataType) -> crate::Result<c64> {
        let Self(value) = self;
        crate::error::require!(
            value.im == 0.0 || data_type.is_complex(),
            "{name} is {value} but the data is real ({data_type})"
        );
        Ok(if data_type.real() == DataType::F64 { value } else { c32::from_c64(value).to_c64() })
    }
}
