//! A fork waits for the calls in progress, and holds back new ones.
//!
//! The child has only the thread that forked. Whatever another thread was half-way through, such as a `LazyLock` in
//! devblas or in a dependency, a global lock, or `exit`, would stay that way and hang the child's first call.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// A call that has run this long is past its setting up. It may also be waiting for the fork, as when a signal handler
/// starts a debugger.
const PATIENCE: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_micros(100);

/// The calls in progress. Threads count in cache lines of their own, so that small calls scale.
static CALLS: [Count; 256] = [const { Count(AtomicUsize::new(0)) }; 256];
static THREADS: AtomicUsize = AtomicUsize::new(0);
/// The forks in progress.
static FORKS: AtomicUsize = AtomicUsize::new(0);

#[repr(align(128))]
struct Count(AtomicUsize);

thread_local! {
    static OWN_CALLS: &'static AtomicUsize = &CALLS[THREADS.fetch_add(1, SeqCst) % CALLS.len()].0;
}

/// Runs `call` while no fork is in progress.
pub(crate) fn between_forks(call: impl FnOnce()) {
    let calls = OWN_CALLS.with(|calls| *calls);
    // A call and a fork each count themselves before they look for the other, so at least one of them waits.
    calls.fetch_add(1, SeqCst);
    while FORKS.load(SeqCst) > 0 {
        calls.fetch_sub(1, SeqCst);
        while FORKS.load(SeqCst) > 0 {
            sleep(PAUSE);
        }
        calls.fetch_add(1, SeqCst);
    }
    call();
    calls.fetch_sub(1, SeqCst);
}

extern "C" fn before() {
    FORKS.fetch_add(1, SeqCst);
    let start = Instant::now();
    while CALLS.iter().any(|calls| calls.0.load(SeqCst) > 0) && start.elapsed() < PATIENCE {
        sleep(PAUSE);
    }
}

extern "C" fn in_parent() {
    FORKS.fetch_sub(1, SeqCst);
}

extern "C" fn in_child() {
    CALLS.iter().for_each(|calls| calls.0.store(0, SeqCst));
    FORKS.store(0, SeqCst);
    crate::devices::forget();
}

/// The loader runs this, since handlers that the first call registered could miss a fork that had begun.
#[used]
// SAFETY: the section holds pointers to functions such as this.
#[unsafe(link_section = ".init_array")]
static REGISTER: extern "C" fn() = {
    unsafe extern "C" {
        safe fn pthread_atfork(before: extern "C" fn(), in_parent: extern "C" fn(), in_child: extern "C" fn()) -> i32;
    }
    extern "C" fn register() {
        pthread_atfork(before, in_parent, in_child);
    }
    register
};
