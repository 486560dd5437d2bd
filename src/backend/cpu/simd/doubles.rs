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

    /// [`Self::load`], where the other lanes may be anything. One element alone then needs no mask, which is slow.
    #[inline(always)]
    unsafe fn load_loosely<S: Simd>(self, address: usize, lanes: Option<usize>) -> S::Vector {
        // SAFETY: the same contract.
        unsafe { self.load::<S>(address, lanes) }
    }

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
    unsafe fn load_loosely<S: Simd>(self, address: usize, lanes: Option<usize>) -> S::Vector {
        // SAFETY: the trait's contract.
        unsafe {
            let read = |lane| pointer::<R>(address).add(lane).read().to_c64().re;
            match lanes {
                Some(count @ 1..=2) => S::splat_pair([read(0), read(count - 1)]),
                _ => self.load::<S>(address, lanes),
            }
        }
    }

    #[inline(always)]
    unsafe fn store<S: Simd>(self, vector: S::Vector, address: usize, lanes: Option<usize>, writer: Option<&Writer>) {
        let bytes = lanes.map(|lanes| lanes * size_of::<R>());
        // SAFETY: the trait's contract, and a vector has two lanes at least.
        unsafe {
            if let (Some(count @ 1..=2), None) = (lanes, writer) {
                let [first, second] = transmute_copy::<_, [f64; 2]>(&vector);
                pointer::<R>(address).add(count - 1).write(R::from_c64(second.into()));
                return pointer::<R>(address).write(R::from_c64(first.into()));
            }
            match R::IS_DOUBLE {
                true => S::write(vector, address, bytes, writer),
                false => S::write(S::narrow(vector), address, bytes, writer),
            }
        }
    }
}

/// Any precision, through the cache.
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
        // SAFETY: the trait's contract.
        unsafe {
            match self {
                Self::F64 => 0f64.load::<S>(address, lanes),
                Self::F32 => 0f32.load::<S>(address, lanes),
                _ => {
                    let read =
                        |lane| if lane < lanes.unwrap_or(S::LANES) { *pointer::<u16>(address).add(lane) } else { 0 };
                    S::widen_halves(
                        [read(0), read(1), read(2), read(3), read(4), read(5), read(6), read(7)],
                        self == Self::F16,
                    )
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn store<S: Simd>(self, vector: S::Vector, address: usize, lanes: Option<usize>, _: Option<&Writer>) {
        // SAFETY: the trait's contract.
        unsafe {
            match self {
                Self::F64 => 0f64.store::<S>(vector, address, lanes, None),
                Self::F32 => 0f32.store::<S>(vector, address, lanes, None),
                _ => {
                    let (bits, to) = (S::narrow_halves(vector, self == Self::F16), pointer::<u16>(address));
                    match lanes.unwrap_or(S::LANES) {
                        1 => to.write(bits[0]),
                        count => to.copy_from_nonoverlapping(bits.as_ptr(), count),
                    }
                }
            }
        }
    }
}

/// [`Simd::widen_halves`] on `count` lanes. The call keeps its callers small.
#[inline(never)]
pub(super) fn widen_each(bits: [u16; 8], is_f16: bool, count: usize) -> [f64; 8] {
    let widen = |bits| if is_f16 { f16::from_bits(bits).into() } else { bf16::from_bits(bits).into() };
    std::array::from_fn(|lane| if lane < count { widen(bits[lane]) } else { 0.0 })
}

/// [`Simd::narrow_halves`], in the same way.
#[inline(never)]
pub(super) fn narrow_each(lanes: &[f64], is_f16: bool) -> [u16; 8] {
    let narrow = |&value: &f64| {
        if is_f16 { f16::from_c64(value.into()).to_bits() } else { bf16::from_c64(value.into()).to_bits() }
    };
    std::array::from_fn(|lane| lanes.get(lane).map_or(0, narrow))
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
