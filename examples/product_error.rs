//! The error of one product of random square matrices, in each storage and compute type.

use clap::Parser;
use devblas::{Blas, Compute, Device, Element, Matrix, Result, bf16, c16, c32, c64, cbf16, f16};

/// Every input is a multiple of 1 / SCALE, in any type, so the exact product can be summed in integers.
const SCALE: f64 = (1u64 << 52) as f64;
const SAMPLES: usize = 1000;

/// Prints the root-mean-square error of a product's elements, over their root-mean-square size.
#[derive(Parser)]
struct Arguments {
    /// The order of the matrices
    #[arg(default_value_t = 4096, value_parser = clap::value_parser!(u16).range(1..))]
    order: u16,
}

fn main() -> Result<()> {
    let (order, device) = (Arguments::parse().order.into(), Device::from_env()?);
    println!("{device}, order {order}\n{:<14} {:>8} {:>8}", "precision", "real", "complex");
    for (label, [real, complex]) in rows(&Blas::new(&device.default_stream()), order)? {
        println!("{label:<14} {real:>8.1e} {complex:>8.1e}");
    }
    Ok(())
}

fn rows(blas: &Blas, order: usize) -> Result<Vec<(String, [f64; 2])>> {
    use Compute::{Bf16, Emulated, F16, Full, Tf32};
    let double = [Full, Emulated].map(|compute| row::<f64, c64>(&blas.with_compute(compute), order));
    let single = [Full, Emulated, Tf32, F16, Bf16].map(|compute| row::<f32, c32>(&blas.with_compute(compute), order));
    let half = [row::<f16, c16>(blas, order), row::<bf16, cbf16>(blas, order)];
    double.into_iter().chain(single).chain(half).collect()
}

fn row<Real: Element, Complex: Element>(blas: &Blas, order: usize) -> Result<(String, [f64; 2])> {
    let label = format!("{}/{}", Real::DATA_TYPE, blas.compute());
    Ok((label, [error::<Real>(blas, order)?, error::<Complex>(blas, order)?]))
}

/// The inputs are uniform from −1 to 1, and rounded to `T` before the exact product is taken.
fn error<T: Element>(blas: &Blas, order: usize) -> Result<f64> {
    let (stream, mut random) = (blas.stream(), fastrand::Rng::with_seed(1));
    let mut part = || random.i64(-1 << 52..1 << 52) as f64 / SCALE;
    let [a, b] = [(); 2].map(|()| Vec::from_iter((0..order * order).map(|_| T::from_c64(c64::new(part(), part())))));
    let (left, right) = (Matrix::from_slice(stream, order, order, &a)?, Matrix::from_slice(stream, order, order, &b)?);
    let mut c = Matrix::<T>::zeros(stream, order, order)?;
    blas.gemm(1.0, left.view(), right.view(), 0.0, c.view_mut())?;
    let c = c.to_vec(stream)?;

    let whole = |value: T, scale: f64| {
        let scaled = value.to_c64() * scale;
        num_complex::Complex::new(scaled.re as i128, scaled.im as i128)
    };
    let square = |value: num_complex::Complex<i128>| (value.re as f64).powi(2) + (value.im as f64).powi(2);
    let (mut errors, mut sizes) = (0.0, 0.0);
    for _ in 0..SAMPLES {
        let (i, j) = (random.usize(..order), random.usize(..order));
        let exact = (0..order).map(|l| whole(a[i + l * order], SCALE) * whole(b[l + j * order], SCALE)).sum();
        sizes += square(exact);
        errors += square(whole(c[i + j * order], SCALE * SCALE) - exact);
    }
    Ok((errors / sizes).sqrt())
}

#[test]
fn each_error_is_near_its_roundoff() {
    let rows = rows(&Blas::new(&Device::open("cpu").unwrap().default_stream()), 64).unwrap();
    for ((label, errors), bits) in rows.into_iter().zip([53, 53, 24, 24, 11, 11, 8, 11, 8]) {
        assert!(errors.iter().all(|error| (0.1..8.0).contains(&(error * 2f64.powi(bits)))), "{label}: {errors:?}");
    }
}
