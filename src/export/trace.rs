//! Frame times in the Trace Event Format, which Perfetto and Chrome open.

use std::{path::Path, time::Instant};

use serde_json::{Value, json};

use super::ExportError;
use crate::{files, gpu::PassTime};

const CPU: u32 = 1;
const GPU: u32 = 2;

/// A timeline with one track for the CPU and one for the GPU.
#[doc(hidden)]
pub struct Trace {
    origin: Instant,
    events: Vec<Value>,
}

impl Trace {
    pub fn new(device: &str) -> Self {
        let name = |what, track, name: &str| json!({ "ph": "M", "name": what, "pid": 1, "tid": track, "args": { "name": name } });
        let events = vec![
            name("process_name", CPU, "celwright"),
            name("thread_name", CPU, "CPU"),
            name("thread_name", GPU, &format!("GPU: {device}")),
        ];
        Self { origin: Instant::now(), events }
    }

    /// Adds a frame, from when it was started, posed and finished.
    ///
    /// The GPU's clock is not the CPU's, so its last pass is taken to end when the frame does.
    pub fn add_frame(&mut self, number: u32, moments: [Instant; 3], passes: &[PassTime]) {
        let [start, posed, end] = moments.map(|moment| moment.duration_since(self.origin).as_micros() as i64);
        self.add(CPU, &format!("frame {number}"), start, end);
        self.add(CPU, "pose", start, posed);
        self.add(CPU, "record and wait", posed, end);
        let microseconds = |milliseconds: f32| (milliseconds * 1e3) as i64;
        let first = end - passes.last().map_or(0, |last| microseconds(last.end));
        for pass in passes {
            self.add(GPU, pass.name, first + microseconds(pass.start), first + microseconds(pass.end));
        }
    }

    fn add(&mut self, track: u32, name: &str, start: i64, end: i64) {
        self.events.push(json!({ "ph": "X", "name": name, "pid": 1, "tid": track, "ts": start, "dur": end - start }));
    }

    pub fn save(self, path: &Path) -> Result<(), ExportError> {
        let text = json!({ "displayTimeUnit": "ms", "traceEvents": self.events }).to_string();
        files::write_whole(path, text.as_bytes()).map_err(|cause| ExportError::Write { path: path.into(), cause })
    }
}
