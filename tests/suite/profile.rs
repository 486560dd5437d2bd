//! The profile, the timeline and the report.

use std::fs;
use std::time::Duration;

use devblas::ErrorKind::InvalidArgument;
use devblas::dft::{DenseOperator, Filter, Solver};
use devblas::{Blas, Compute, Device, Matrix, Points, Stream, Triangle, c32};
use serde_json::Value;

use crate::support::{DEVICE, assert_error, hold, in_environment, is_second_run, run_again};

const PAUSE: Duration = Duration::from_millis(150);

fn multiply(stream: &Stream) {
    let (a, b) = (Matrix::<c32>::zeros(stream, 300, 100).unwrap(), Matrix::<c32>::zeros(stream, 300, 200).unwrap());
    let mut c = Matrix::<c32>::zeros(stream, 100, 200).unwrap();
    Blas::new(stream).with_compute(Compute::Tf32).gemm(1.0, a.adjoint(), b.view(), 0.0, c.view_mut()).unwrap();
}

/// Three products after a pause on one stream, then a factorisation on another, which is never dropped.
fn work() {
    let (first, second) = (DEVICE.create_async_stream().unwrap(), DEVICE.default_stream());
    let pause = || {
        std::thread::sleep(PAUSE);
        Ok(())
    };
    first.call(pause).unwrap();
    (0..3).for_each(|_| multiply(&first));
    second.wait(&first.record().unwrap()).unwrap();
    let mut a = Matrix::from_slice(&second, 2, 2, &[4.0, 2.0, 2.0, 5.0]).unwrap();
    Blas::new(&second).potrf(Triangle::Lower, a.view_mut()).unwrap();
    assert_eq!(a.to_vec(&second).unwrap(), [2.0, 1.0, 2.0, 2.0]);
}

fn row<'a>(table: &'a str, routine: &str) -> Vec<&'a str> {
    let mut rows = table.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    rows.find(|row| row.first() == Some(&routine)).unwrap_or_else(|| panic!("no {routine} in\n{table}"))
}

#[test]
fn the_table_has_calls_times_and_rates() {
    if is_second_run() {
        return work();
    }
    let table = run_again(&[("DEVBLAS_PROFILE", Some("1"))]);
    let (gemm, number) = (row(&table, "gemm"), |cell: &str| cell.parse::<f64>().unwrap());
    assert_eq!([gemm[1], gemm[2], gemm[5]], ["100x200x300,CN", "c32/tf32", "3"], "{table}");
    assert!(DEVICE.to_string().starts_with(gemm[3]), "{table}");
    let milliseconds = number(gemm[6]);
    for (rate, amount) in [(gemm[8], 8.0 * 100.0 * 200.0 * 300.0), (gemm[9], 8.0 * (30e3 + 60e3 + 20e3))] {
        let expected = 3.0 * amount / milliseconds / 1e6;
        assert!((number(rate) - expected).abs() <= 0.01 + 0.05 * expected, "{table}");
    }
    // The time is the stream's: the pause was only queued by its call.
    assert!(number(row(&table, "call")[6]) >= 0.99e3 * PAUSE.as_secs_f64(), "{table}");
    let potrf = row(&table, "potrf");
    assert_eq!([potrf[1], potrf[2], potrf[5]], ["2x2", "f64", "1"], "{table}");
    assert_eq!(run_again(&[("DEVBLAS_PROFILE", Some("0"))]), "");
}

/// The most memory that the process has had, in KiB.
fn peak_memory() -> usize {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn neither_a_long_call_nor_changing_shapes_fill_the_memory() {
    if is_second_run() {
        let stream = DEVICE.default_stream();
        let mut x = Matrix::<f32>::zeros(&stream, 11_000, 1).unwrap();
        let h = DenseOperator::new(&Blas::new(&stream), x.view().block(..1, ..).unwrap()).unwrap();
        let mut peak_after = |degree| {
            let filter = Filter { lowest: 0.0, cut: 1.0, highest: 2.0, degree, compute: Compute::Full };
            Solver::new(&stream, Points::Rows).filter(&h, &filter, x.view_mut().block(..1, ..).unwrap()).unwrap();
            peak_memory()
        };
        let (short, long) = (peak_after(10), peak_after(50_000));
        assert!(long < short + 4096, "{short} KiB grew to {long}");
        return (1..=11_000).for_each(|rows| stream.fill(1.0, x.view_mut().block(..rows, ..).unwrap()).unwrap());
    }
    let table = run_again(&[("DEVBLAS_PROFILE", Some("1")), ("DEVBLAS_DEVICE", Some("cpu"))]);
    let fills = Vec::from_iter(table.lines().filter(|line| line.starts_with("fill ")).map(|line| row(line, "fill")));
    assert!(fills.len() <= 10_001 && fills.iter().any(|fill| fill[1] == "others"));
    assert_eq!(fills.iter().map(|fill| fill[5].parse::<usize>().unwrap()).sum::<usize>(), 11_000);
    assert_eq!(row(&table, "filter")[5], "2");
}

#[test]
fn the_timeline_keeps_the_order_of_streams_and_replaces_no_file() {
    if is_second_run() {
        return work();
    }
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("a \"run\".rank7.json"), "kept").unwrap();
    let said = run_again(&[("DEVBLAS_PROFILE", Some(&path("a \"run\".json"))), ("OMPI_COMM_WORLD_RANK", Some("7"))]);
    let written = path("a \"run\".rank7.2.json");
    assert_eq!(said, format!("devblas profile of rank 7: wrote {written}\n"));
    assert_eq!(fs::read_to_string(path("a \"run\".rank7.json")).unwrap(), "kept");

    let events: Vec<Value> = serde_json::from_slice(&fs::read(written).unwrap()).unwrap();
    let named = |name: &str| Vec::from_iter(events.iter().filter(|event| event["name"] == name));
    let (pause, products, potrf) = (named("call")[0], named("gemm"), named("potrf")[0]);
    assert_eq!((named("thread_name").len(), products.len()), (2, 3));
    assert!(products[2]["tid"] == pause["tid"] && potrf["tid"] != pause["tid"]);
    let start = |event: &Value| event["ts"].as_f64().unwrap();
    let end = |event: &Value| start(event) + event["dur"].as_f64().unwrap();
    for pair in [&[pause], &products[..]].concat().windows(2) {
        assert!(end(pair[0]) <= start(pair[1]) + 1e-6, "{pair:?}");
    }
    // Each stream's clock is set on its own, by a thread that may be descheduled.
    assert!(start(potrf) > (start(pause) + end(pause)) / 2.0, "{pause} {potrf}");
}

#[test]
fn an_exit_does_not_wait_for_a_stream() {
    if is_second_run() {
        let stream = DEVICE.create_async_stream().unwrap();
        let gate = hold(&stream);
        return std::mem::forget((gate, stream));
    }
    let table = run_again(&[("DEVBLAS_PROFILE", Some("1")), ("DEVBLAS_DEVICE", Some("cpu"))]);
    assert!(table.ends_with("had not finished: 1 calls\n"), "{table}");
}

#[test]
fn a_bad_setting_is_an_error() {
    for (value, message) in [("yes", "use 0, 1 or FILE.json"), ("/dev/null/run.json", "cannot be created")] {
        if in_environment(&[("DEVBLAS_PROFILE", Some(value))]) {
            assert_error(Device::from_env(), InvalidArgument, message);
        }
    }
}

#[test]
fn the_report_names_devices_and_settings() {
    let variables = [("NVIDIA_TF32_OVERRIDE", "1"), ("DEVBLAS_NUM_THREADS", "3"), ("DEVBLAS_SIMD", "portable")];
    if in_environment(&variables.map(|(name, value)| (name, Some(value)))) {
        let report = devblas::report();
        let default = format!("default device: {}\n", *DEVICE);
        for part in
            [&default, "3 threads", "set: portable\n", "NVIDIA_TF32_OVERRIDE=\"1\" (this can change the precision"]
        {
            assert!(report.contains(part), "no {part:?} in\n{report}");
        }
        assert!(!DEVICE.is_gpu() || report.contains("/libcublas.so"), "{report}");
    }
    if in_environment(&[("DEVBLAS_DEVICE", Some("cuda:4000"))]) {
        assert!(devblas::report().contains("default device: unavailable: cannot use cuda:4000: "));
    }
}
