//! Subspace steps with the emulated compute type. The peer is the same step in full precision.

use devblas::dft::Solver;
use devblas::{Blas, Compute, DataType, Layout, Points};

use super::check_columns;
use crate::report::Row;
use crate::routines::arrays::Array;
use crate::timing::interleaved;
use crate::{Bench, Result};

pub fn run(bench: &mut Bench) -> Result<()> {
    let (count, vectors) = if bench.stream.device().is_gpu() { (72_000, 3600) } else { (3000, 300) };
    for (name, rotates) in [("overlap", false), ("rotation", true)] {
        let case = format!("subspace {name} {count}x{vectors}");
        if bench.wants("emulated", &case, "c64") {
            match compare(&Blas::new(&bench.stream), Layout::new(count, vectors), rotates) {
                Ok([ours, peer]) => {
                    let floor = (count * vectors * (16 << usize::from(rotates))) as f64 / bench.bandwidth;
                    bench.report.add(Row {
                        group: "emulated",
                        case,
                        data_type: "c64".into(),
                        ours,
                        peer,
                        tuned_peer: None,
                        floor,
                    })?;
                }
                Err(error) => bench.report.fail(&case, "c64", &*error),
            }
        }
    }
    Ok(())
}

/// The seconds that X ← X U or else S ← Xᴴ X takes, emulated and not.
fn compare(blas: &Blas, block: Layout, rotates: bool) -> Result<[f64; 2]> {
    let (solver, order) = (Solver::new(blas.stream(), Points::Rows), block.cols);
    let operands = || -> Result<[Array; 2]> {
        let square = Array::random(blas, DataType::C64, Layout::new(order, order), 1)?;
        // Columns of about unit length keep X's size through many rotations.
        blas.scal((6.0 / order as f64).sqrt(), square.view_mut())?;
        Ok([Array::random(blas, DataType::C64, block, 0)?, square])
    };
    let step = |compute, [x, square]: &[Array; 2]| -> Result<()> {
        Ok(match rotates {
            true => solver.rotate(compute, x.view_mut(), square.view()),
            false => solver.overlap(compute, x.view(), square.view_mut()),
        }?)
    };
    let (ours, theirs, result) = (operands()?, operands()?, usize::from(!rotates));
    step(Compute::Emulated, &ours)?;
    step(Compute::Full, &theirs)?;
    check_columns(blas, ours[result].view(), theirs[result].view_mut(), 2e-13)?;
    let seconds =
        interleaved(blas.stream(), &mut [&mut || step(Compute::Emulated, &ours), &mut || step(Compute::Full, &ours)])?;
    Ok([seconds[0], seconds[1]])
}
