//! Division by tiny numbers. faer multiplies by reciprocals, which overflow where the quotient need not.

use faer::traits::math_utils::{abs1, eps, mul_real, recip, sqrt_min_positive};
use faer::{ColMut, MatRef};

use crate::Lapack;

/// Whether the square underflows. The reciprocal of any other value is safe to multiply by.
pub(crate) fn is_tiny<T: Lapack>(value: &T) -> bool {
    abs1(value) < sqrt_min_positive()
}

/// Whether a solve with this matrix must not take the reciprocals of its diagonal.
pub fn has_tiny_diagonal<T: Lapack>(a: MatRef<'_, T>) -> bool {
    a.diagonal().column_vector().iter().any(is_tiny)
}

/// The value over ε. That is exact, and is never subnormal.
pub(crate) fn lifted<T: Lapack>(value: &T) -> T {
    mul_real(value, &recip(&eps::<T::Real>()))
}

/// x ← x / divisor
pub(crate) fn divide<T: Lapack>(x: ColMut<'_, T>, divisor: T) {
    if is_tiny(&divisor) {
        let factor = recip(&lifted(&divisor));
        faer::zip!(x).for_each(|faer::unzip!(x)| *x = lifted(&(*x * factor)));
    } else {
        let factor = recip(&divisor);
        faer::zip!(x).for_each(|faer::unzip!(x)| *x *= factor);
    }
}
