//! The streams' timeline, in the JSON trace format that Perfetto opens.
//!
//! Events are written as they finish, and the format lets the closing bracket be missing.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::Step;
use crate::Result;
use crate::backend::{Queue, Signal};

pub(super) struct Trace {
    /// Time zero.
    pub origin: Instant,
    path: String,
    /// The file, until a write fails or the trace ends.
    file: io::Result<BufWriter<File>>,
    process: u32,
    lanes: u32,
}

/// A stream's row in the trace.
pub(super) struct Lane {
    device: String,
    /// Given when the stream first has work.
    number: Option<u32>,
    /// A signal on the stream, and when it completed.
    anchor: (Arc<dyn Signal>, Duration),
    /// Where its last slice ends.
    end: Duration,
}

impl Lane {
    /// Waits for the stream once, to set its device's clock against the host's.
    pub(super) fn new(device: String, queue: &dyn Queue, origin: Instant) -> Result<Self> {
        let signal = queue.record_new(true)?;
        signal.synchronize()?;
        Ok(Self { device, number: None, anchor: (signal, origin.elapsed()), end: Duration::ZERO })
    }

    fn time_of(&mut self, signal: &Arc<dyn Signal>) -> Duration {
        let elapsed = signal.elapsed_since(&*self.anchor.0).unwrap_or_default();
        let time = self.anchor.1 + elapsed;
        // CUDA measures in f32, so the anchor must stay near.
        if elapsed > Duration::from_millis(100) {
            self.anchor = (signal.clone(), time);
        }
        time
    }
}

impl Trace {
    /// Creates `STEM.json` or `STEM.rank3.json`. No file is replaced: a taken name gains `.2`, `.3` and so on.
    pub(super) fn create(stem: &str, rank: Option<u32>, title: &str) -> io::Result<Self> {
        let stem = rank.map_or(stem.into(), |rank| format!("{stem}.rank{rank}"));
        let (mut path, mut copy) = (format!("{stem}.json"), 1u64);
        let mut file = loop {
            match File::create_new(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => copy += 1,
                outcome => break outcome?,
            }
            path = format!("{stem}.{copy}.json");
        };
        let process = std::process::id();
        let name =
            json!({"ph": "M", "name": "process_name", "pid": process, "args": {"name": format!("devblas, {title}")}});
        file.write_all(format!("[{name}").as_bytes())?;
        Ok(Self { origin: Instant::now(), path, file: Ok(BufWriter::new(file)), process, lanes: 0 })
    }

    /// Adds a step's slice.
    pub(super) fn add(&mut self, lane: &mut Lane, Step { call, work, path, start, .. }: &Step, time: Duration) {
        let process = self.process;
        let number = *lane.number.get_or_insert_with(|| {
            self.lanes += 1;
            let name = format!("stream on {}", lane.device);
            self.write(
                json!({"ph": "M", "name": "thread_name", "pid": process, "tid": self.lanes, "args": {"name": name}}),
            );
            self.lanes
        });
        let microseconds = |time: Duration| time.as_nanos() as f64 / 1e3;
        // Perfetto drops a slice that overlaps another, as rounding or two threads could make it.
        let start = lane.time_of(start).max(lane.end);
        lane.end = start + time;
        self.write(json!({
            "ph": "X", "name": call.routine, "cat": work.kind, "pid": process, "tid": number,
            "ts": microseconds(start), "dur": microseconds(time),
            "args": {"shape": work.shape, "type": work.types, "path": path, "flops": work.flops, "bytes": work.bytes},
        }));
    }

    fn write(&mut self, event: Value) {
        // In one piece, so that the file of a process that is killed ends on a whole event.
        if let Ok(file) = &mut self.file
            && let Err(cause) = file.write_all(format!(",\n{event}").as_bytes())
        {
            self.file = Err(cause);
        }
    }

    /// Closes the file, and says how that went.
    pub(super) fn finish(&mut self) -> String {
        let file = std::mem::replace(&mut self.file, Err(io::ErrorKind::BrokenPipe.into()));
        match file.and_then(|mut file| file.write_all(b"]\n").and_then(|()| file.flush())) {
            Ok(()) => format!("wrote {}", self.path),
            Err(cause) => format!("{} is incomplete: {cause}", self.path),
        }
    }
}
