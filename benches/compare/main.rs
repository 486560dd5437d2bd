//! Times devblas beside its peer in one run, on random data, and checks each result.
//!
//! `DEVBLAS_DEVICE` chooses the device. The peer is cuBLAS on a GPU, and on the CPU the fastest of plain
//! faer and the libraries that `scripts/fetch-peers` installs.

mod c_library;
mod gemm;
mod host_library;
mod host_solvers;
mod languages;
mod report;
mod routines;
mod runtime;
mod solver;
mod timing;

use std::path::PathBuf;

use clap::Parser;
use devblas::{Device, Stream};
use report::Report;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Times devblas beside its peer.
#[derive(Parser)]
struct Arguments {
    /// Run only the cases whose "group case type" has all of these words. `a,b` means either
    filter: Vec<String>,
    /// Where to write the table as CSV
    #[arg(long, default_value = "benchmark.csv")]
    csv: PathBuf,
    /// Also time the best of cuBLASLt's first 12 algorithms
    #[arg(long)]
    best_algorithm: bool,
    /// The seed of the sweep's random shapes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A folder that has a folder of shared libraries for each CPU peer
    #[arg(long, default_value = "target/peers")]
    libraries: PathBuf,
    /// The shared library of libxsmm 2, as one more peer for real products on one thread
    #[arg(long)]
    libxsmm: Option<PathBuf>,
    /// Time only these CPU peers: `faer`, or the names of those folders
    #[arg(long, value_delimiter = ',')]
    peers: Vec<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// What each family of cases is given.
struct Bench {
    arguments: Arguments,
    stream: Stream,
    /// Bytes read plus bytes written each second, in a large copy.
    bandwidth: f64,
    report: Report,
}

impl Bench {
    fn wants_peer(&self, name: &str) -> bool {
        self.arguments.peers.is_empty() || self.arguments.peers.iter().any(|peer| peer == name)
    }

    fn wants(&self, group: &str, case: &str, data_type: &str) -> bool {
        let words: Vec<_> = [group, data_type].into_iter().chain(case.split(' ')).collect();
        (self.arguments.filter.iter().flat_map(|filter| filter.split_whitespace()))
            .all(|choices| choices.split(',').any(|choice| words.contains(&choice)))
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let stream = Device::from_env()?.default_stream();
    let bandwidth = timing::copy_bandwidth(&stream)?;
    println!("{}, copy {:.0} GB/s", stream.device(), bandwidth / 1e9);
    let mut bench = Bench { report: Report::new(&arguments.csv)?, arguments, stream, bandwidth };
    let peers = gemm::peers(&bench)?;
    gemm::run(&mut bench, &peers)?;
    host_solvers::run(&mut bench)?;
    runtime::run(&mut bench)?;
    routines::run(&mut bench)?;
    solver::run(&mut bench, &peers)?;
    languages::run(&mut bench)?;
    bench.report.finish()
}
