//! Reals of any precision in memory, as vectors of f64.

use std::mem::transmute_copy;

use super::{Real, Simd, Writer};
use crate::backend::cpu::pointer;
use crate::{DataType, Element, bf16, f16};

/// Vectors as lanes of f64. The methods have the contract of [`Simd`].
pub(crate) trait Doubles: Simd {
    const LANES: usize = Self::BYTES / size_of::<f64>();

    /// Reads a vector or a half, or only its first bytes, with zeros for the rest.
    #[inline(always)]
    unsafe fn read<T: Copy>(address: usize, bytes: Option<usize>) -> T {
        // SAFETY: the trait's contract, and `T` is the start of a vector.
        unsafe {
            match bytes {
                None => pointer::<T>(address).read_unaligned(),
                Some(bytes) => transmute_copy(&Self::load_masked(address, Self::mask(bytes))),
            }
        }
    }

    /// Writes a vector or a half, or only its first bytes. The memory must suit the writer.
    #[inline(always)]
    unsafe fn write<T: Copy>(value: T, address: usize, bytes: Option<usize>, writer: Option<&Writer>) {
        // SAFETY: as above.
        unsafe {
            match (bytes, writer) {
                (None, None) => pointer::<T>(address).write_unaligned(value),
                (None, Some(writer)) => writer.write(value, pointer(address)),
                (Some(bytes), Some(writer)) => writer.copy([value].as_ptr().cast(), pointer(address), bytes),
                (Some(bytes), None) => Self::store_masked(address, Self::mask(bytes), transmute_copy(&[value; 2])),
            }
        }
    }
}

impl<S: Simd> Doubles for S {}

/// How reals are stored. The methods have the contract of [`Simd`], and take a whole vector or its first `lanes`.
pub(crate) trait Stored: Copy {
    /// For the parts of a type that it can stand for.
    fn new(data_type: DataType) -> Self;

    fn size(self) -> usize;

    /// The other lanes are zero.
    unsafe fn load<S: Simd>(self, address: usize, lanes: Option<usize>) -> S::Vector;

    /// Rounds each lane once. The memory must suit the writer.
    unsafe fn store<S: Simd>(self, vector: S::Vector, address: usize, lanes: Option<usize>, writer: Option<&Writer>);
}

/// A number stands for its type.
impl<R: Real> Stored for R {
    #[inline(always)]
    fn new(_: DataType) -> Self {
        R::zeroed()
    }

    #[inline(always)]
    fn size(self) -> usize {
        size_of::<R>()
    }

    #[inline(always)]
    unsafe fn load<S: Simd>(self, address: usize, lanes: Option<usize>) -> S::Vector {
        let bytes = lanes.map(|lanes| lanes * size_of::<R>());
        // SAFETY: the trait's contract.
        unsafe { if R::IS_DOUBLE { S::read(address, bytes) } else { S::widen(S::read(address, bytes)) } }
    }

    #[inline(always)]
    unsafe fn store<S: Simd>(self, vector: S::Vector, address: usize, lanes: Option<usize>, writer: Option<&Writer>) {
        let bytes = lanes.map(|lanes| lanes * size_of::<R>());
        // SAFETY: the trait's contract.
        unsafe {
            match R::IS_DOUBLE {
                true => S::write(vector, address, bytes, writer),
                false => S::write(S::narrow(vector), address, bytes, writer),
            }
        }
    }
}

/// The instance of a function for a real type.
macro_rules! for_precision {
    ($data_type:expr, $function:ident) => {
        match $data_type {
            DataType::F64 => $function::<f64>,
            DataType::F32 => $function::<f32>,
            DataType::F16 => $function::<f16>,
            _ => $function::<bf16>,
        }
    };
}

/// Any precision, a lane at a time and through the cache.
impl Stored for DataType {
    #[inline(always)]
    fn new(data_type: DataType) -> Self {
        data_type.real()
    }

    #[inline(always)]
    fn size(self) -> usize {
        self.alignment()
    }

    #[inline(always)]
    unsafe fn load<S: Simd>(self, address: usize, lanes: Option<usize>) -> S::Vector {
        #[inline(never)]
        unsafe fn widen<T: Element>(address: usize, values: &mut [f64]) {
            for (lane, value) in values.iter_mut().enumerate() {
                // SAFETY: the trait's contract.
                *value = unsafe { pointer::<T>(address).add(lane).read() }.to_c64().re;
            }
        }
        let mut values = [0.0; 8];
        // SAFETY: the trait's contract, and no vector has more lanes.
        unsafe {
            for_precision!(self, widen)(address, &mut values[..lanes.unwrap_or(S::LANES)]);
            transmute_copy(&values)
        }
    }

    #[inline(always)]
    unsafe fn store<S: Simd>(self, vector: S::Vector, address: usize, lanes: Option<usize>, _: Option<&Writer>) {
        #[inline(never)]
        unsafe fn narrow<T: Element>(values: *const f64, count: usize, address: usize) {
            // SAFETY: the trait's contract.
            (0..count).for_each(|lane| unsafe {
                pointer::<T>(address).add(lane).write(T::from_c64((*values.add(lane)).into()))
            });
        }
        // SAFETY: the trait's contract.
        unsafe { for_precision!(self, narrow)((&raw const vector).cast(), lanes.unwrap_or(S::LANES), address) };
    }
}

/// A real weight for each lane, or for each pair of lanes.
///
/// # Safety
/// As for [`Stored::load`].
#[inline(always)]
pub(crate) unsafe fn load_weights<S: Simd, R: Real>(
    address: usize,
    lanes: Option<usize>,
    for_pairs: bool,
) -> S::Vector {
    // SAFETY: the same contract.
    unsafe {
        if !for_pairs {
            return R::zeroed().load::<S>(address, lanes);
        }
        let weights = R::zeroed().load::<S>(address, Some(lanes.unwrap_or(S::LANES) / 2));
        S::interleave(size_of::<f64>(), weights, weights)[0]
    }
}
