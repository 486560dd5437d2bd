//! The Chebyshev filters and their bounds.

use devblas::DataType::F64;
use devblas::dft::{CellOperator, Filter, Mesh, Solver};
use devblas::{Blas, Compute, Points, c64};

use super::{ORDER, Setting, column, dense_operator, with_spectrum};
use crate::support::trial::{Trial, trials};

#[test]
fn both_filters_apply_the_scaled_chebyshev_polynomial() {
    trials(24, |trial| {
        let (setting, normal, degree) = (Setting::new(trial), trial.dense(ORDER, 1), trial.pick(&[0, 1, 2, 3, 4, 9]));
        let filter = Filter { lowest: -1.0, cut: 10.0, highest: 100.0, degree, compute: Compute::Full };
        let chebyshev = |t: f64| (degree as f64 * c64::from((t - 55.0) / 45.0).acos()).cos().re;
        let operator = dense_operator(trial, &with_spectrum(&normal, |i| i as f64));
        let start = trial.dense(ORDER, 20);
        let expected = &with_spectrum(&normal, |i| chebyshev(i as f64) / chebyshev(-1.0)) * &start;

        let x = setting.upload(trial, &start);
        setting.solver.filter(&operator, &filter, x.view_mut()).unwrap();
        setting.read(&x).assert_near(&expected, trial.tolerance(100));
        // The residual form is the same polynomial whatever the values are.
        for (compute, allowed) in [(Compute::Full, trial.tolerance(100)), (Compute::F32, 1e-4), (Compute::Tf32, 0.05)] {
            let (x, values) = (setting.upload(trial, &start), column(trial, 20));
            setting
                .solver
                .residual_filter(&operator, &Filter { compute, ..filter }, x.view_mut(), values.view())
                .unwrap();
            setting.read(&x).assert_near(&expected, allowed);
        }
    });
}

#[test]
fn lanczos_bounds_enclose_the_top_of_the_spectrum() {
    trials(12, |trial| {
        let (setting, order) = (Setting::new(trial), trial.pick(&[1, 5, ORDER, ORDER]));
        let h = with_spectrum(&trial.dense(order, 1), |i| i as f64 - 7.0);
        let bounds = setting.solver.bounds(&dense_operator(trial, &h), trial.data_type, order, 20).unwrap();
        let (top, width) = (order as f64 - 8.0, order as f64);
        assert!((-7.001..-6.0).contains(&bounds.lowest), "{bounds:?}");
        assert!((top - 1e-3..top + width / 2.0).contains(&bounds.highest), "{bounds:?}");
    });
}

#[test]
fn scratch_is_bounded_by_the_panel_and_kept() {
    let device = devblas::Device::from_env().unwrap();
    let trial = &mut Trial::new(&Blas::new(&device.default_stream()), F64, 0);
    let (count, indices) = (4096, Vec::from_iter(0..4096));
    let mesh = Mesh { points: count, sizes: &[2; 2048], indices: &indices, ..Mesh::default() };
    let operator = CellOperator::new(trial.blas.stream(), &mesh, F64).unwrap();
    let (solver, x, values) =
        (Solver::new(trial.blas.stream(), Points::Columns).with_panel(32), trial.block(256, count), column(trial, 256));
    let filter = Filter { lowest: 0.0, cut: 1.0, highest: 2.0, degree: 4, compute: Compute::F32 };
    let before = device.memory_usage().unwrap().live;
    let [cold, warm] = [(); 2].map(|()| {
        solver.residual_filter(&operator, &filter, x.view_mut(), values.view()).unwrap();
        device.memory_usage().unwrap()
    });
    assert!(cold.peak - before < 2 * 32 * count * 8, "{cold:?}");
    assert_eq!((cold.live, cold.peak), (warm.live, warm.peak));
}
