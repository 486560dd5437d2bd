//! The CPU's workers: callers share them, and a warm call allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use devblas::{Blas, Device, Matrix};

use crate::support::alone;

struct Counting;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each method passes its call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        // SAFETY: the same contract.
        unsafe { System.dealloc(address, layout) }
    }
}

fn cpu(threads: usize) -> Device {
    Device::builder().name("cpu").threads(threads).open().unwrap()
}

#[test]
fn a_warm_threaded_call_allocates_nothing() {
    if !alone() {
        return;
    }
    let stream = cpu(2).default_stream();
    let (blas, [a, b, mut c]) =
        (Blas::new(&stream), [(); 3].map(|()| Matrix::<f64>::zeros(&stream, 400, 400).unwrap()));
    let mut count_a_round = || {
        let before = ALLOCATIONS.load(Relaxed);
        for _ in 0..5 {
            blas.gemm(1.0, a.view(), b.view(), 0.0, c.view_mut()).unwrap();
            blas.axpy(0.5, a.view(), c.view_mut()).unwrap();
        }
        ALLOCATIONS.load(Relaxed) - before
    };
    // A worker is warm only once it has had its turn, which may be in any round.
    let counts: Vec<_> = (0..20).map(|_| count_a_round()).collect();
    assert!(counts.iter().filter(|&&count| count > 0).count() <= 5, "{counts:?}");
}

#[test]
fn several_callers_share_the_workers() {
    let (device, length) = (cpu(3), 1 << 19);
    thread::scope(|scope| {
        for caller in 1..=4 {
            let stream = device.create_stream().unwrap();
            scope.spawn(move || {
                let x = Matrix::from_slice(&stream, length, 1, &vec![f64::from(caller); length]).unwrap();
                let mut y = Matrix::<f64>::zeros(&stream, length, 1).unwrap();
                (0..20).for_each(|_| Blas::new(&stream).axpy(1.0, x.view(), y.view_mut()).unwrap());
                assert!(y.to_vec(&stream).unwrap().iter().all(|&sum| sum == f64::from(20 * caller)));
            });
        }
    });
}
