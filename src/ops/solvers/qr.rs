//! The thin QR factorisation.

use super::scaling::{Scaling, limits};
use super::{OVERFLOWS, Task, require_finite};
use crate::error::{require, routine};
use crate::memory::Operand;
use crate::ops::geam::{Form, Source};
use crate::ops::workspace::Temporary;
use crate::{Blas, DataType, Result, Triangle, ViewMut};

impl Blas {
    /// Factors each m × n member, m ≥ n, as Q R by Householder reflections. Q replaces A.
    ///
    /// Q has orthonormal columns whatever the rank of A. R is n × n, with zeros below its diagonal.
    /// The phase of each column of Q, and so of each row of R, depends on the device.
    pub fn qr<T>(&self, a: ViewMut<'_, T>, r: ViewMut<'_, T>) -> Result<()> {
        routine("qr", || self.factor_qr(a.0, r.0))
    }

    fn factor_qr(&self, a: Operand<'_>, r: Operand<'_>) -> Result<()> {
        let (rows, cols) = a.shape();
        a.check_standard_type("A")?;
        r.check_type("R", a.data_type)?;
        require!(rows >= cols, "A is {rows}x{cols}; it must have at least as many rows as columns");
        r.check_shape("R", (cols, cols))?;
        if !self.check_operands(&[("A", &a), ("R", &r)], &[], false)? {
            return Ok(());
        }
        let upper = Temporary::like(self.stream(), &r)?;
        // SAFETY: checked above.
        let surveys = unsafe { self.check_finite("A", a, None)? };
        let units = surveys.iter().map(|survey| unit(survey.size(a.data_type), a.data_type));
        let scaling = units.clone().any(|unit| unit != 1.0).then(|| Scaling::new(self.stream(), units)).transpose()?;
        let copy = Form { triangle: Some(Triangle::Upper), ..Form::copy(Source::General(Default::default())) };
        // SAFETY: checked above, `upper` has R's shape, and there is a factor for each member.
        unsafe {
            scaling.iter().try_for_each(|scaling| self.overwrite(scaling.divide(), a))?;
            self.with_aligned(a, |a| self.solve(Task::Qr { r: upper.operand().placement() }, a, None))?;
            self.overwrite(Form::fill(0.0), r)?;
            let Some(scaling) = scaling else { return self.combine(copy, upper.operand(), r) };
            self.combine(scaling.restore(copy), upper.operand(), r)?;
            require_finite("R", &r, &self.survey(r, None)?, OVERFLOWS)
        }
    }
}

/// What to divide a matrix of this size by, so that its rounding errors are normal and its norms finite.
/// It is 1 for all but extreme sizes.
fn unit(size: f64, data_type: DataType) -> f64 {
    let [smallest, epsilon] = limits(data_type);
    size / size.clamp(smallest.sqrt() / epsilon, epsilon / smallest)
}
