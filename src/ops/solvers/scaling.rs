//! Scaling each member by a power of two, which is exact, to a size that a solver can take.

use smallvec::SmallVec;

use super::Survey;
use crate::ops::geam::Form;
use crate::ops::workspace::Workspace;
use crate::{DataType, Result, Stream};

/// A factor for each member on the device, and then their reciprocals.
pub(super) struct Scaling<'a> {
    factors: Workspace<'a>,
    members: usize,
}

impl<'a> Scaling<'a> {
    /// `units` has what each member is divided by.
    pub(super) fn new(stream: &'a Stream, units: impl Iterator<Item = f64> + Clone) -> Result<Self> {
        let factors: SmallVec<[f64; 16]> = units.clone().map(f64::recip).chain(units).collect();
        Ok(Self { factors: Workspace::from_slice(stream, &factors)?, members: factors.len() / 2 })
    }

    /// Divides a batch by its units, in place.
    pub(super) fn divide(&self) -> Form {
        Form { factors: Some(self.factors.address()), ..Form::scale(1.0.into()) }
    }

    /// `form`, with its result multiplied by the units.
    pub(super) fn restore(&self, form: Form) -> Form {
        Form { factors: Some(self.factors.address() + self.members * size_of::<f64>()), ..form }
    }
}

/// The smallest normal number of a type, and its ε.
pub(super) fn limits(data_type: DataType) -> [f64; 2] {
    match data_type.real() {
        DataType::F64 => [f64::MIN_POSITIVE, f64::EPSILON],
        _ => [f32::MIN_POSITIVE, f32::EPSILON].map(f64::from),
    }
}

impl Survey {
    /// The power of two at or below the largest part, held to where it and its inverse are normal in the type.
    pub(super) fn size(&self, data_type: DataType) -> f64 {
        let [smallest, _] = limits(data_type);
        f64::from_bits(self.largest.to_bits() & f64::INFINITY.to_bits()).clamp(smallest, smallest.recip())
    }
}
