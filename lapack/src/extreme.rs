//! Division by tiny and huge numbers. faer multiplies by reciprocals, which leave the range where the quotient need not.

use faer::traits::math_utils::{abs1, eps, mul_real, recip, sqrt_min_positive};
use faer::{ColMut, MatRef};

use crate::Lapack;

/// Whether the square underflows.
pub(crate) fn is_tiny<T: Lapack>(value: &T) -> bool {
    abs1(value) < sqrt_min_positive()
}

/// Whether the square of the reciprocal underflows.
fn is_huge<T: Lapack>(value: &T) -> bool {
    abs1(value) > recip(&sqrt_min_positive::<T::Real>())
}

/// Whether a solve with this matrix must not take the reciprocals of its diagonal.
pub fn has_extreme_diagonal<T: Lapack>(a: MatRef<'_, T>) -> bool {
    a.diagonal().column_vector().iter().any(|value| is_tiny(value) || is_huge(value))
}

/// The value over ε. That is exact, and is never subnormal.
pub(crate) fn lifted<T: Lapack>(value: &T) -> T {
    mul_real(value, &recip(&eps::<T::Real>()))
}

/// x ← x / divisor
pub(crate) fn divide<T: Lapack>(x: ColMut<'_, T>, divisor: T) {
    if is_tiny(&divisor) || is_huge(&divisor) {
        let scale = if is_tiny(&divisor) { recip(&eps::<T::Real>()) } else { eps::<T::Real>() };
        let factor = recip(&mul_real(&divisor, &scale));
        faer::zip!(x).for_each(|faer::unzip!(x)| *x = mul_real(&(*x * factor), &scale));
    } else {
        let factor = recip(&divisor);
        faer::zip!(x).for_each(|faer::unzip!(x)| *x *= factor);
    }
}
