//! The profile that `DEVBLAS_PROFILE` switches on, and NVTX ranges.
//!
//! A call is an outermost public routine. Its steps are the work that it queues, each between two
//! timed signals. The signals are read once they have completed, so no call waits for the profile,
//! and only unfinished steps are kept.

mod nvtx;
mod table;
mod tally;
mod trace;
mod track;
mod work;

use std::cell::RefCell;
use std::ffi::c_int;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Weak};
use std::{mem, process};

use parking_lot::Mutex;

use crate::backend::{Backend, Location};
use crate::device::setting;
use crate::error::error;
use crate::{Result, Stream};
use table::Table;
use tally::Tally;
use trace::Trace;
use track::Step;
pub(crate) use track::Track;
pub(crate) use work::Work;

/// Where the launchers put a process's rank in the whole job.
const RANK_VARIABLES: [&str; 5] = ["OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "PALS_RANKID", "SLURM_PROCID"];

/// Whether there is a profile or an NVTX tool. Without either, a call reads this and does no more.
static IS_ON: AtomicBool = AtomicBool::new(false);

static PROFILE: LazyLock<Result<Option<Profile>>> = LazyLock::new(Profile::from_env);

thread_local! {
    static CURRENT: RefCell<Current> = RefCell::default();
}

unsafe extern "C" {
    safe fn atexit(handler: extern "C" fn()) -> c_int;
}

struct Profile {
    process: u32,
    /// The process, in words.
    title: String,
    output: Mutex<Output>,
    tracks: Mutex<Vec<Weak<Track>>>,
}

enum Output {
    Table(Table),
    Trace(Trace),
}

/// The call that a thread is in.
#[derive(Default)]
struct Current {
    routine: Option<String>,
    /// A call that uses several streams counts once on each.
    tallies: Vec<(Weak<Track>, Arc<Tally>)>,
    /// What the back end said of the step that it is queueing.
    path: Option<String>,
}

impl Current {
    fn tally_on(&mut self, track: &Arc<Track>) -> Option<Arc<Tally>> {
        if let Some((_, tally)) = self.tallies.iter().find(|(other, _)| other.as_ptr() == Arc::as_ptr(track)) {
            return Some(tally.clone());
        }
        let tally = Arc::new(Tally::new(self.routine.clone()?, track.device.clone()));
        self.tallies.retain(|(other, _)| other.strong_count() > 0);
        self.tallies.push((Arc::downgrade(track), tally.clone()));
        Some(tally)
    }
}

impl Profile {
    fn from_env() -> Result<Option<Self>> {
        let Some(value) = setting("DEVBLAS_PROFILE").filter(|value| value != "0") else { return Ok(None) };
        let (process, rank) = (process::id(), RANK_VARIABLES.into_iter().find_map(|name| setting(name)?.parse().ok()));
        let title = rank.map_or(format!("process {process}"), |rank: u32| format!("rank {rank}"));
        let output = match value.strip_suffix(".json") {
            Some(stem) => Output::Trace(Trace::create(stem, rank, &title).map_err(|cause| {
                error!(InvalidArgument, "DEVBLAS_PROFILE is {value:?}, which cannot be created: {cause}")
            })?),
            None if value == "1" => Output::Table(Table::default()),
            None => return Err(error!(InvalidArgument, "DEVBLAS_PROFILE is {value:?}; use 0, 1 or FILE.json")),
        };
        atexit(finish);
        Ok(Some(Self { process, title, output: output.into(), tracks: Mutex::default() }))
    }

    /// The profile, unless this process is a fork of the one that keeps it.
    fn own() -> Option<&'static Self> {
        PROFILE.as_ref().ok()?.as_ref().filter(|profile| profile.process == process::id())
    }

    /// Reads every step that has finished, and returns how many calls have not.
    fn collect(&self) -> usize {
        let tracks: Vec<_> = self.tracks.lock().iter().filter_map(Weak::upgrade).collect();
        tracks.iter().for_each(|track| track.collect());
        tracks.iter().map(|track| track.unfinished_calls()).sum()
    }
}

/// Reads the settings when a device opens.
pub(crate) fn start(backend: &dyn Backend) -> Result<()> {
    extern "C" fn collect() {
        Profile::own().map(Profile::collect);
    }
    static HAS_SEEN_GPU: AtomicBool = AtomicBool::new(false);
    let is_wanted = PROFILE.as_ref().map_err(Clone::clone)?.is_some();
    // Handlers run last first, so this one comes before the driver shuts down.
    if is_wanted && backend.location() != Location::Host && !HAS_SEEN_GPU.swap(true, Relaxed) {
        atexit(collect);
    }
    IS_ON.store(is_wanted || nvtx::is_wanted(), Relaxed);
    Ok(())
}

/// Ends the profile. It does not wait for a stream, which may be held by the thread that exits.
extern "C" fn finish() {
    let Some(profile) = Profile::own() else { return };
    let (unfinished, title) = (profile.collect(), &profile.title);
    let mut text = match &mut *profile.output.lock() {
        Output::Table(table) => format!("devblas profile of {title}\n{table}"),
        Output::Trace(trace) => format!("devblas profile of {title}: {}\n", trace.finish()),
    };
    if unfinished > 0 {
        text += &format!("left out, because they had not finished: {unfinished} calls\n");
    }
    // One write, so that the tables of several ranks do not interleave.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Looks at this thread's call. There is none while the thread is being torn down.
fn with_current<T>(action: impl FnOnce(&mut Current) -> T) -> Option<T> {
    CURRENT.try_with(|current| action(&mut current.borrow_mut())).ok()
}

/// An outermost routine, from its start until this drops.
pub(crate) struct Call(());

impl Call {
    #[inline]
    pub(crate) fn enter(routine: &str) -> Option<Self> {
        if IS_ON.load(Relaxed) { Self::begin(routine) } else { None }
    }

    #[cold]
    fn begin(routine: &str) -> Option<Self> {
        with_current(|current| current.routine.is_none().then(|| current.routine = Some(routine.into())))??;
        nvtx::push(routine);
        Some(Self(()))
    }
}

impl Drop for Call {
    #[cold]
    fn drop(&mut self) {
        nvtx::pop();
        with_current(mem::take);
    }
}

/// Says which code runs the step being queued. `Tiles(..)` reads as `tiles`.
#[cfg(feature = "cuda")]
#[inline]
pub(crate) fn note_path(path: &dyn std::fmt::Debug) {
    if IS_ON.load(Relaxed) {
        let variant = format!("{path:?}").split(['(', ' ']).next().map(str::to_lowercase);
        with_current(|current| current.path = variant);
    }
}

impl Stream {
    /// Runs `enqueue` as one step of the current call.
    #[inline]
    pub(crate) fn step(&self, work: impl FnOnce() -> Work, enqueue: impl FnOnce() -> Result<()>) -> Result<()> {
        let Some(track) = self.track() else { return enqueue() };
        let work = work();
        let _call = Call::enter(work.kind);
        // Work goes ahead even if it cannot be timed.
        let start = self.queue().record_new(true);
        with_current(|current| current.path = None);
        enqueue()?;
        if let (Ok(start), Ok(end)) = (start, self.queue().record_new(true))
            && let Some((Some(call), path)) = with_current(|current| (current.tally_on(track), current.path.take()))
        {
            track.push(Step { call, path: path.unwrap_or_else(|| work.path.into()), work, start, end });
        }
        Ok(())
    }
}
