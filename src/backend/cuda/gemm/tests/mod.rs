//! Each kernel is compiled, and forced to run at its edges. The suite sees only the routes that its shapes take.

mod cells;
mod compiled;
mod forced;
#[allow(dead_code)]
#[path = "../../../../../tests/suite/support/mod.rs"]
pub(super) mod support;
mod whole;

pub(super) use cells::forced_tiling;
pub(super) use forced::forced;

use super::problem::Class;
use super::shapes::{Shape, Team};
use crate::ops::gemm::Precision;

fn precision((input, output, compute): support::product::Precision) -> Precision {
    Precision { input, output, compute, emulated: false }
}

/// The shapes of equals and of crews.
fn shapes(types: support::product::Precision, k: usize) -> impl Iterator<Item = Shape> {
    let class = Class::of(precision(types));
    class.shapes(Team::Equals, k).chain(class.shapes(Team::Crew, k).filter(move |_| types.0.alignment() > 2))
}

/// The precisions that the engine has different code for: reduced compute types all share tf32's.
fn engine_precisions() -> impl Iterator<Item = (support::product::Precision, Class)> {
    let distinct = |types: &support::product::Precision| matches!(types.2, crate::Compute::Full | crate::Compute::Tf32);
    support::product::PRECISIONS.into_iter().filter(distinct).map(|types| (types, Class::of(precision(types))))
}
