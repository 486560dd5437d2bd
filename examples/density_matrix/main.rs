//! The density matrix of Kohn-Sham Hamiltonians by second-order spectral projection, which is all
//! GEMM, in each precision.

mod hamiltonian;
mod projection;

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use devblas::{Blas, Compute, Device, Element, bf16, c16, c32, c64, cbf16, f16};
use hamiltonian::Hamiltonian;
use projection::project;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Computes density matrices in each precision. With no file, it runs benzene and silicon.
#[derive(Parser)]
struct Arguments {
    /// A .npy file with a Hermitian matrix, or a stack of them, in an orthonormal basis
    #[arg(requires = "occupied")]
    file: Option<PathBuf>,
    /// The number of doubly occupied states in each matrix
    #[arg(long, requires = "file", value_name = "N")]
    occupied: Option<usize>,
}

/// The name, Hamiltonian and PySCF reference of a system in `examples/data`.
macro_rules! system {
    ($name:literal) => {
        (
            $name,
            &include_bytes!(concat!("../data/", $name, "/hamiltonian.npy"))[..],
            include_str!(concat!("../data/", $name, "/reference.json")),
        )
    };
}

fn main() -> ExitCode {
    run(Arguments::parse()).map_or_else(
        |error| {
            eprintln!("density_matrix: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(arguments: Arguments) -> Result<()> {
    let device = Device::from_env()?;
    let blas = Blas::new(&device.default_stream());
    println!("device: {device}");
    if let (Some(path), Some(occupied)) = (arguments.file, arguments.occupied) {
        let read = || Hamiltonian::read(BufReader::new(File::open(&path)?), occupied);
        let hamiltonian = read().map_err(|error| format!("{}: {error}", path.display()))?;
        return report(&blas, &path.to_string_lossy(), &hamiltonian, None).map(drop);
    }
    for system in [system!("benzene"), system!("silicon")] {
        run_system(&blas, system)?;
    }
    Ok(())
}

fn run_system(blas: &Blas, (name, matrix, reference): (&str, &[u8], &str)) -> Result<()> {
    let reference: serde_json::Value = serde_json::from_str(reference)?;
    let field = |key| reference[key].as_f64().ok_or(format!("{name}'s reference has no {key}"));
    let (occupied, expected) = (field("occupied")? as usize, field("band_energy")?);
    let energy = report(blas, name, &Hamiltonian::read(matrix, occupied)?, Some(expected))?;
    if energy.is_nan() || (energy - expected).abs() > 1e-9 {
        return Err(format!("{name}'s band energy in full precision is more than 1e-9 hartree from PySCF's").into());
    }
    Ok(())
}

/// Prints a row for each precision, and returns the band energy in the highest.
fn report(blas: &Blas, name: &str, hamiltonian: &Hamiltonian, pyscf: Option<f64>) -> Result<f64> {
    let Hamiltonian { size, count, occupied, is_complex, .. } = *hamiltonian;
    let kind = if is_complex { "complex" } else { "real" };
    println!("\n{name}: {count} {kind} {size}x{size}, {occupied} occupied");
    let against = if pyscf.is_some() { "error vs PySCF" } else { "error vs first" };
    println!("{:<10} {:>10} {:>10} {:>20} {against:>15}", "precision", "iterations", "time (ms)", "band energy (Ha)");
    if is_complex {
        rows::<c64, c32, c16, cbf16>(blas, hamiltonian, pyscf)
    } else {
        rows::<f64, f32, f16, bf16>(blas, hamiltonian, pyscf)
    }
}

fn rows<Double: Element, Single: Element, Half: Element, Brain: Element>(
    blas: &Blas,
    hamiltonian: &Hamiltonian,
    pyscf: Option<f64>,
) -> Result<f64> {
    let energy = row::<Double>(blas, hamiltonian, pyscf)?.ok_or(format!(
        "the spectrum has no gap above state {}, so the density matrix is not defined",
        hamiltonian.occupied
    ))?;
    let reference = pyscf.or(Some(energy));
    for compute in [Compute::Full, Compute::Tf32, Compute::F16, Compute::Bf16] {
        row::<Single>(&blas.with_compute(compute), hamiltonian, reference)?;
    }
    row::<Half>(blas, hamiltonian, reference)?;
    row::<Brain>(blas, hamiltonian, reference)?;
    Ok(energy)
}

fn row<T: Element>(blas: &Blas, hamiltonian: &Hamiltonian, reference: Option<f64>) -> Result<Option<f64>> {
    // One step first, so that the time leaves out loading libraries and compiling kernels.
    project::<T>(blas, hamiltonian, 1)?;
    let outcome = project::<T>(blas, hamiltonian, 150)?;
    let label = match blas.compute() {
        Compute::Full => T::DATA_TYPE.to_string(),
        compute => format!("{}/{compute}", T::DATA_TYPE),
    };
    print!("{label:<10} {:>10} {:>10.2} ", outcome.iterations, outcome.time.as_secs_f64() * 1e3);
    match (outcome.band_energy, reference) {
        (Some(energy), Some(reference)) => println!("{energy:>20.10} {:>15.1e}", (energy - reference).abs()),
        (Some(energy), None) => println!("{energy:>20.10}"),
        (None, _) => println!("  did not converge: this precision is too coarse for the gap"),
    }
    Ok(outcome.band_energy)
}

#[cfg(test)]
mod tests;
