//! The CPU's loop, which gives a kernel a vector of reals for each value, or a pair of them.

use std::marker::PhantomData;
use std::ops::{Add, Div, Mul, Neg, Sub};

use super::program::{Arrays, Form};
use super::value::{Pair, real_value, with_functions};
use super::{Kernel, Real, Value};
use crate::backend::cpu::simd::{self, CACHE_LINE, Doubles, Routine, Simd, Writer, prefetch_once};

/// The type of a lane.
pub(super) trait Number: Real + simd::Real {}

impl<R: Real + simd::Real> Number for R {}

/// Only a routine compiled for `S` names this type, so the processor has `S`.
struct Lanes<S: Simd, R>(S::Vector, PhantomData<R>);

impl<S: Simd, R> Clone for Lanes<S, R> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Simd, R> Copy for Lanes<S, R> {}

/// Lanes from an operation of the instruction set.
macro_rules! lanes {
    ($vector:expr) => {
        // SAFETY: the processor has the instruction set of any `Lanes`.
        Lanes(unsafe { $vector }, PhantomData)
    };
}

macro_rules! operators {
    ($($trait:ident::$method:ident $operation:ident),*) => {$(
        impl<S: Simd, R: Number> $trait for Lanes<S, R> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                lanes!(S::$operation::<R>(self.0, other.0))
            }
        }
    )*};
}

operators!(Add::add add, Sub::sub subtract, Mul::mul multiply, Div::div divide);

impl<S: Simd, R: Number> Neg for Lanes<S, R> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        lanes!(S::flip(self.0, Self::nearest(-0.0).0))
    }
}

real_value!(Lanes<S, R>, S: Simd, R: Number);

macro_rules! by_lane {
    (abs $_cuda:ident(), $($name:ident $_other:ident($($argument:ident)?)),*) => {$(
        #[inline(always)]
        fn $name(mut self $(, mut $argument: Self)?) -> Self {
            for lane in 0..Self::COUNT {
                self.numbers()[lane] = R::$name(self.numbers()[lane] $(, $argument.numbers()[lane])?);
            }
            self
        }
    )*};
}

impl<S: Simd, R: Number> Real for Lanes<S, R> {
    #[inline(always)]
    fn nearest(value: f64) -> Self {
        lanes!(S::splat(R::nearest(value)))
    }

    #[inline(always)]
    fn choose(left: Self, right: Self, then: Self, otherwise: Self) -> Self {
        lanes!(S::choose::<R>(left.0, right.0, then.0, otherwise.0))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        lanes!(S::abs::<R>(self.0))
    }

    with_functions!(by_lane);
}

impl<S: Simd, R: Number> Lanes<S, R> {
    const COUNT: usize = S::BYTES / size_of::<R>();

    /// From the order of memory to that of the lanes of complex elements.
    #[inline(always)]
    fn shuffled(self) -> Self {
        lanes!({
            let [low, high] = S::interleave(size_of::<R>(), self.0, self.0);
            S::separate_locally::<R>(low, high)[0]
        })
    }

    /// Its inverse.
    #[inline(always)]
    fn unshuffled(self) -> Self {
        lanes!({
            let [low, high] = S::interleave_locally::<R>(self.0, self.0);
            S::separate::<R>(low, high)[0]
        })
    }

    #[inline(always)]
    fn numbers(&mut self) -> &mut [R] {
        // SAFETY: a vector is that many lanes, and is aligned for one.
        unsafe { std::slice::from_raw_parts_mut((&raw mut self.0).cast(), Self::COUNT) }
    }
}

/// A value with an element in each lane. Its methods need valid memory, and take all the lanes or the first `count`.
trait Elements<S: Simd, R: Number>: Value<Real = Lanes<S, R>> {
    const PARTS: usize;
    const SIZE: usize = Self::PARTS * size_of::<R>();

    /// The bytes of those elements in each of two vectors.
    #[inline(always)]
    fn bytes(count: Option<usize>) -> [Option<usize>; 2] {
        let bytes = count.map(|count| count * Self::SIZE);
        [bytes.map(|bytes| bytes.min(S::BYTES)), bytes.map(|bytes| bytes.saturating_sub(S::BYTES))]
    }

    #[inline(always)]
    unsafe fn load(address: usize, count: Option<usize>) -> Self {
        let bytes = Self::bytes(count);
        // SAFETY: the trait's contract.
        unsafe {
            let first = S::read(address, bytes[0]);
            let [re, im] = if Self::PARTS == 1 {
                [first; 2]
            } else {
                S::separate_locally::<R>(first, S::read(address + S::BYTES, bytes[1]))
            };
            Self::from_parts(Lanes(re, PhantomData), Lanes(im, PhantomData))
        }
    }

    /// One element in every lane.
    #[inline(always)]
    unsafe fn repeat(address: usize) -> Self {
        let parts = std::ptr::with_exposed_provenance::<R>(address);
        Self::from_parts(lanes!(S::splat(*parts)), lanes!(S::splat(*parts.add(Self::PARTS - 1))))
    }

    #[inline(always)]
    unsafe fn store(self, address: usize, count: Option<usize>, writer: Option<&Writer>) {
        let (bytes, re, im) = (Self::bytes(count), self.re().0, self.im().0);
        // SAFETY: the trait's contract.
        unsafe {
            let vectors = if Self::PARTS == 1 { [re; 2] } else { S::interleave_locally::<R>(re, im) };
            for part in 0..Self::PARTS {
                S::write(vectors[part], address + part * S::BYTES, bytes[part], writer);
            }
        }
    }
}

impl<S: Simd, R: Number> Elements<S, R> for Lanes<S, R> {
    const PARTS: usize = 1;
}

impl<S: Simd, R: Number> Elements<S, R> for Pair<Lanes<S, R>> {
    const PARTS: usize = 2;
}

/// The body of a [`Loop`](super::program::Loop). It takes the count and the writer's address.
pub(super) struct Apply<K, T, const IS_COMPLEX: bool, const R: usize, const N: usize, const O: usize>(
    PhantomData<(K, T)>,
);

impl<K: Kernel<R, N, O>, T: Number, const IS_COMPLEX: bool, const R: usize, const N: usize, const O: usize> Routine
    for Apply<K, T, IS_COMPLEX, R, N, O>
{
    type Setup = Arrays;

    #[inline(always)]
    unsafe fn run<S: Simd>(arrays: &mut Arrays, count: usize, writer: usize, _: usize) {
        // SAFETY: the routine's contract.
        unsafe {
            let writer = &*std::ptr::with_exposed_provenance::<Writer>(writer);
            if IS_COMPLEX {
                Self::all::<S, Pair<Lanes<S, T>>, 2>(arrays, count, writer);
            } else {
                Self::all::<S, Lanes<S, T>, 4>(arrays, count, writer);
            }
        }
    }
}

impl<K: Kernel<R, N, O>, T: Number, const IS_COMPLEX: bool, const R: usize, const N: usize, const O: usize>
    Apply<K, T, IS_COMPLEX, R, N, O>
{
    const KEEPS_REAL_PARTS: bool = matches!(K::FORM, Form::RealOutputs);

    /// Single vectors take what comes before the output's first whole line, and what is left at the end.
    #[inline(always)]
    unsafe fn all<S: Simd, V: Elements<S, T>, const TOGETHER: usize>(arrays: &Arrays, count: usize, writer: &Writer) {
        let (lanes, size) = (Lanes::<S, T>::COUNT, if Self::KEEPS_REAL_PARTS { size_of::<T>() } else { V::SIZE });
        let (mut first, mut end) = (0, (writer.bytes_to_line(arrays.addresses[R + N]) / size).min(count));
        let writer = writer.bypasses_cache().then_some(writer);
        while first < count {
            while first < end {
                let length = lanes.min(end - first);
                // SAFETY: the loop's contract.
                unsafe { Self::step::<S, V, 1>(arrays, first, Some(length), writer) };
                first += length;
            }
            while first + TOGETHER * lanes <= count {
                if let Some(wanted) = &arrays.wanted {
                    for (input, &address) in wanted[..R + N].iter().enumerate() {
                        let size = if input < R { size_of::<T>() } else { V::SIZE };
                        if address != 0 {
                            (0..TOGETHER * lanes * size)
                                .step_by(CACHE_LINE)
                                .for_each(|line| prefetch_once(address.wrapping_add(first * size + line)));
                        }
                    }
                }
                // SAFETY: the loop's contract.
                unsafe { Self::step::<S, V, TOGETHER>(arrays, first, None, writer) };
                first += TOGETHER * lanes;
            }
            end = count;
        }
    }

    #[inline(always)]
    unsafe fn step<S: Simd, V: Elements<S, T>, const TOGETHER: usize>(
        arrays: &Arrays,
        first: usize,
        count: Option<usize>,
        writer: Option<&Writer>,
    ) {
        // SAFETY: the loop's contract.
        unsafe {
            let reals = read::<S, T, V::Real, R, TOGETHER>(arrays, 0, first, count, IS_COMPLEX);
            let values = read::<S, T, V, N, TOGETHER>(arrays, R, first, count, false);
            let mut results = [[V::constant(0.0); O]; TOGETHER];
            for vector in 0..TOGETHER {
                results[vector] = K::apply(reals[vector], values[vector]);
            }
            // Each call is compiled apart, so that the usual one has no tests.
            match writer {
                None => Self::write(arrays, &results, first, count, None),
                writer => Self::write(arrays, &results, first, count, writer),
            }
        }
    }

    #[inline(always)]
    unsafe fn write<S: Simd, V: Elements<S, T>, const TOGETHER: usize>(
        arrays: &Arrays,
        results: &[[V; O]; TOGETHER],
        first: usize,
        count: Option<usize>,
        writer: Option<&Writer>,
    ) {
        for (output, &address) in arrays.addresses[R + N..][..O].iter().enumerate() {
            for (vector, results) in results.iter().enumerate() {
                let index = first + vector * Lanes::<S, T>::COUNT;
                // SAFETY: the loop's contract.
                unsafe {
                    match Self::KEEPS_REAL_PARTS && IS_COMPLEX {
                        true => {
                            results[output].re().unshuffled().store(address + index * size_of::<T>(), count, writer)
                        }
                        false => results[output].store(address + index * V::SIZE, count, writer),
                    }
                }
            }
        }
    }
}

/// Some vectors of `N` inputs, from the one numbered `start`. Real ones are shuffled to go with complex ones.
///
/// # Safety
/// Each array has those elements.
#[inline(always)]
unsafe fn read<S: Simd, T: Number, V: Elements<S, T>, const N: usize, const TOGETHER: usize>(
    arrays: &Arrays,
    start: usize,
    first: usize,
    count: Option<usize>,
    shuffles: bool,
) -> [[V; N]; TOGETHER] {
    let mut vectors = [[V::constant(0.0); N]; TOGETHER];
    for input in 0..N {
        let (address, mask) = (arrays.addresses[start + input], arrays.masks[start + input]);
        if mask == 0 {
            // SAFETY: the caller's contract.
            let value = unsafe { V::repeat(address) };
            vectors.iter_mut().for_each(|vector| vector[input] = value);
            continue;
        }
        for (index, vector) in vectors.iter_mut().enumerate() {
            // SAFETY: the caller's contract.
            vector[input] =
                unsafe { V::load(address + ((first & mask) + index * Lanes::<S, T>::COUNT) * V::SIZE, count) };
        }
        if shuffles {
            for vector in &mut vectors {
                vector[input] = V::from_real(vector[input].re().shuffled());
            }
        } else if V::PARTS == 2 && arrays.conjugated[start + input] {
            for vector in &mut vectors {
                vector[input] = vector[input].conj();
            }
        }
    }
    vectors
}
