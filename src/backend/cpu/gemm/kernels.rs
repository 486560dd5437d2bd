//! The compiled kernels of each instruction set, and the choice of one.

use std::sync::LazyLock;

use super::columns::ByColumns;
use super::dots::Dots;
use super::hermitian::{Mirror, Pass};
use super::job::Job;
use super::outer::Outer;
use super::pack::{Lines, Pairing, Straight, Transposing};
use super::pairs::Pairs;
use super::simd::*;
use super::solve::Substitute;
use super::tile::{Multiply, Tiles};
use crate::error::error;
use crate::{DataType, Result};

/// A kernel's tiles, by height and then by width in columns, both from 1. Taller tiles are never wider.
pub(super) type Family = &'static [&'static [Compiled<Tiles>]];

/// What one instruction set has for one type of element.
pub(super) struct Kernels {
    /// Bytes in an element.
    pub size: usize,
    /// Reals in an element.
    pub parts: usize,
    pub vector_bytes: usize,
    /// How much of the second-level cache a block of A may take.
    pub block_bytes: usize,
    /// Heights are in vectors, and for dots in rows.
    pub tiles: Family,
    pub pairs: Family,
    pub dots: Family,
    /// The height of the best tiles. Taller ones are for few rows or few columns.
    pub strip: usize,
    /// By height in vectors, from 1.
    pub copies: [Compiled<Lines>; 6],
    pub transpose: Compiled<Lines>,
    /// To pairs, from a row-major matrix and from a column-major one.
    pub transpose_pairs: Compiled<Lines>,
    pub pair: Compiled<Lines>,
    pub outer: Compiled<Job>,
    pub by_columns: Compiled<Job>,
    pub mirror: Compiled<Pass>,
    /// For the best tiles.
    pub substitute: Compiled<usize>,
}

impl Kernels {
    /// The vectors that `length` elements take.
    #[inline]
    pub(super) fn vectors(&self, length: usize) -> usize {
        (length * self.size + self.vector_bytes - 1) >> self.vector_bytes.trailing_zeros()
    }

    /// The bytes of those vectors.
    #[inline]
    pub(super) fn line(&self, length: usize) -> usize {
        self.vectors(length) * self.vector_bytes
    }

    /// How much of the last of those vectors they fill.
    #[inline]
    pub(super) fn last_bytes(&self, length: usize) -> usize {
        ((length * self.size - 1) & (self.vector_bytes - 1)) + 1
    }

    /// The elements in `bytes`.
    #[inline]
    pub(super) fn elements(&self, bytes: usize) -> usize {
        bytes >> self.size.trailing_zeros()
    }

    /// The elements in a vector.
    #[inline]
    pub(super) fn lanes(&self) -> usize {
        self.elements(self.vector_bytes)
    }

    /// The bytes in a column of the best tile.
    #[inline]
    pub(super) fn strip_bytes(&self) -> usize {
        self.strip * self.vector_bytes
    }
}

pub(super) struct InstructionSet {
    pub name: &'static str,
    is_available: fn() -> bool,
    /// For f64, f32, c64 and c32.
    kernels: [Kernels; 4],
    /// For f32 sums of bf16 products, where an element of A or B is a pair along k.
    pub bf16_pairs: Option<Kernels>,
    /// Whether the kernels are known to keep up with faer on large products.
    pub is_tuned: bool,
}

/// Each bracket lists the widths of one height of tile.
macro_rules! kernels {
    ($simd:ty, $real:ty, $parts:literal, $block_bytes:expr, {
        strip: $strip:literal,
        tiles: {$($height:literal: [$($width:literal)+])+},
        pairs: {$($pairs_height:literal: [$($pairs_width:literal)+])*},
        dots: {$($rows:literal: [$($dots_width:literal)+])*} $(,)?
    }) => {
        Kernels {
            size: $parts * size_of::<$real>(),
            parts: $parts,
            vector_bytes: <$simd>::BYTES,
            block_bytes: $block_bytes,
            tiles: &[$(&[$(<$simd>::compiled::<Multiply<$real, $parts, $height, $width>>),+]),+],
            pairs: &[$(&[$(<$simd>::compiled::<Pairs<$real, $parts, $pairs_height, $pairs_width, { usize::div_ceil($pairs_height, 2) }>>),+]),*],
            dots: &[$(&[$(<$simd>::compiled::<Dots<$real, $parts, $rows, $dots_width>>),+]),*],
            strip: $strip,
            substitute: <$simd>::compiled::<Substitute<$real, $parts, $strip>>,
            outer: <$simd>::compiled::<Outer<$real, $parts>>,
            by_columns: <$simd>::compiled::<ByColumns<$real, $parts>>,
            mirror: <$simd>::compiled::<Mirror<$real, $parts>>,
            copies: [
                <$simd>::compiled::<Straight<1>>,
                <$simd>::compiled::<Straight<2>>,
                <$simd>::compiled::<Straight<3>>,
                <$simd>::compiled::<Straight<4>>,
                <$simd>::compiled::<Straight<5>>,
                <$simd>::compiled::<Straight<6>>,
            ],
            transpose: <$simd>::compiled::<Transposing<$real, { <$simd>::BYTES / $parts / size_of::<$real>() }>>,
            transpose_pairs: <$simd>::compiled::<Transposing<$real, { <$simd>::BYTES / 2 / size_of::<$real>() }>>,
            pair: <$simd>::compiled::<Pairing<$real, $parts>>,
        }
    };
    ($simd:ty, $block_bytes:expr, real $real:tt, complex $complex:tt) => {
        [
            kernels!($simd, f64, 1, $block_bytes, $real),
            kernels!($simd, f32, 1, $block_bytes, $real),
            kernels!($simd, f64, 2, $block_bytes, $complex),
            kernels!($simd, f32, 2, $block_bytes, $complex),
        ]
    };
}

#[cfg(target_arch = "x86_64")]
const AVX512: InstructionSet = InstructionSet {
    name: "avx512",
    is_available: || is_x86_feature_detected!("avx512f"),
    kernels: kernels!(
        Avx512,
        448 << 10,
        real {
            strip: 4,
            tiles: {1: [1 2 3 4 5 6 7 8] 2: [1 2 3 4 5 6 7 8] 3: [1 2 3 4 5 6 7 8] 4: [1 2 3 4 5 6] 5: [1 2 3 4 5] 6: [1 2 3 4]},
            pairs: {1: [1 2 3 4 5 6 7 8] 2: [1 2 3 4 5 6 7 8] 3: [1 2 3 4 5 6 7 8] 4: [1 2 3 4 5 6] 5: [1 2 3 4 5] 6: [1 2 3 4]},
            dots: {1: [1 2 3 4 5 6] 2: [1 2 3 4 5 6] 3: [1 2 3 4 5 6] 4: [1 2 3 4 5 6]},
        },
        complex {
            strip: 4,
            tiles: {1: [1 2 3 4 5 6] 2: [1 2 3 4] 3: [1 2 3 4] 4: [1 2 3] 5: [1 2] 6: [1 2]},
            pairs: {1: [1 2 3 4 5 6 7 8] 2: [1 2 3 4 5 6 7 8] 3: [1 2 3 4 5 6 7 8]},
            dots: {1: [1 2 3 4 5 6] 2: [1 2 3 4 5 6]},
        }
    ),
    bf16_pairs: None,
    is_tuned: true,
};

/// Best first.
static INSTRUCTION_SETS: &[InstructionSet] = &[
    #[cfg(target_arch = "x86_64")]
    InstructionSet {
        name: "avx512-bf16",
        is_available: || is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bf16"),
        bf16_pairs: Some(kernels!(
            Avx512Bf16, f32, 1, 448 << 10,
            {strip: 4, tiles: {1: [1 2 3 4 5 6] 2: [1 2 3 4 5 6] 3: [1 2 3 4 5 6] 4: [1 2 3 4 5 6]}, pairs: {}, dots: {}}
        )),
        ..AVX512
    },
    #[cfg(target_arch = "x86_64")]
    AVX512,
    #[cfg(target_arch = "x86_64")]
    InstructionSet {
        name: "avx2",
        is_available: || is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma"),
        kernels: kernels!(
            Avx2,
            160 << 10,
            real {
                strip: 2,
                tiles: {1: [1 2 3 4 5 6 7 8] 2: [1 2 3 4 5 6]},
                pairs: {1: [1 2 3 4 5 6] 2: [1 2 3 4 5 6]},
                dots: {1: [1 2 3 4] 2: [1 2 3 4]},
            },
            complex {strip: 2, tiles: {1: [1 2 3 4] 2: [1 2 3]}, pairs: {}, dots: {1: [1 2 3 4]}}
        ),
        bf16_pairs: None,
        is_tuned: false,
    },
    InstructionSet {
        name: "portable",
        is_available: || true,
        kernels: kernels!(
            Portable,
            160 << 10,
            real {strip: 3, tiles: {1: [1 2 3 4] 2: [1 2 3 4] 3: [1 2 3 4]}, pairs: {}, dots: {1: [1 2 3 4] 2: [1 2 3 4]}},
            complex {strip: 3, tiles: {1: [1 2] 2: [1 2] 3: [1 2]}, pairs: {}, dots: {1: [1 2 3 4]}}
        ),
        bf16_pairs: None,
        is_tuned: false,
    },
];

impl InstructionSet {
    /// The one that `DEVBLAS_SIMD` names, or else the best. The processor has it.
    #[inline]
    pub(super) fn chosen() -> Result<&'static Self> {
        static CHOSEN: LazyLock<Result<&InstructionSet>> = LazyLock::new(|| {
            let available = || INSTRUCTION_SETS.iter().filter(|set| (set.is_available)());
            let name = std::env::var("DEVBLAS_SIMD").unwrap_or_default();
            available().find(|set| name.is_empty() || set.name == name).ok_or_else(|| {
                let names: Vec<_> = available().map(|set| set.name).collect();
                error!(InvalidArgument, "DEVBLAS_SIMD is {name:?}; this processor has {}", names.join(", "))
            })
        });
        CHOSEN.clone()
    }

    /// The kernels that sum products of `data_type`.
    #[inline]
    pub(super) fn kernels(&self, data_type: DataType) -> &Kernels {
        &self.kernels[usize::from(data_type.real() != DataType::F64) + 2 * usize::from(data_type.is_complex())]
    }
}
