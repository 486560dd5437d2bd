//! Reals of any precision in memory, as vectors of f64.

use std::mem::transmute_copy;

use super::{Real, Simd, Writer};
use crate::DataType;
use crate::backend::cpu::{halves, pointer};
use crate::scalar::round_to_odd;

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

/// Any precision, through the cache. Most conversions of 16 bits take a call, which keeps the code small.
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
        // SAFETY: the trait's contract, and a vector is lanes.
        unsafe {
            let mut singles = [0f32; 8];
            match self {
                Self::F64 => return 0f64.load::<S>(address, lanes),
                Self::F32 => return 0f32.load::<S>(address, lanes),
                // A bf16 is the upper half of an f32.
                Self::Bf16 if lanes.is_none() => (0..S::LANES).for_each(|lane| {
                    singles[lane] = f32::from_bits(u32::from(*pointer::<u16>(address).add(lane)) << 16);
                }),
                _ => cast(
                    [self, Self::F32],
                    [address, (&raw mut singles).expose_provenance()],
                    lanes.unwrap_or(S::LANES),
                ),
            }
            S::widen(transmute_copy(&singles))
        }
    }

    #[inline(always)]
    unsafe fn store<S: Simd>(self, vector: S::Vector, address: usize, lanes: Option<usize>, _: Option<&Writer>) {
        // SAFETY: the trait's contract, and a vector is lanes.
        unsafe {
            match self {
                Self::F64 => return 0f64.store::<S>(vector, address, lanes, None),
                Self::F32 => return 0f32.store::<S>(vector, address, lanes, None),
                _ => {}
            }
            let mut singles = [0f32; 8];
            (0..S::LANES).for_each(|lane| singles[lane] = round_to_odd(*(&raw const vector).cast::<f64>().add(lane)));
            if self == Self::Bf16 && lanes.is_none() {
                return (0..S::LANES)
                    .for_each(|lane| pointer::<u16>(address).add(lane).write(halves::nearest_bf16(singles[lane])));
            }
            cast([Self::F32, self], [(&raw const singles).expose_provenance(), address], lanes.unwrap_or(S::LANES));
        }
    }
}

/// # Safety
/// As for [`halves::convert`].
#[inline(never)]
unsafe fn cast(types: [DataType; 2], addresses: [usize; 2], count: usize) {
    // SAFETY: the same contract.
    unsafe { halves::convert(types, addresses, count) };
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
