//! Holds a running program to its limits, in the same way on every platform.

use std::fs::File;
use std::io;
use std::time::{Duration, Instant};

use super::{Cancel, Job, LaunchError, Reply};
use crate::{Ending, Usage};

/// How often a program is checked. Runaway memory or output overshoots by some tens of megabytes in
/// this time.
pub const TICK: Duration = Duration::from_millis(20);
/// A program is stopped after this many times its limit on the clock, however little processor time
/// it got.
const STARVED_FACTOR: u32 = 20;
const NULL_DEVICE: &str = if cfg!(windows) { r"\\.\NUL" } else { "/dev/null" };

/// What all of a program's processes have used.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    /// Whether any thread is running, or would be on a free processor.
    pub is_busy: bool,
}

/// A started program with all its descendants. Each platform has its own.
pub trait ProcessTree {
    /// Waits for about a [`TICK`] at most, and tells whether the first process has ended.
    fn wait(&mut self) -> bool;

    fn sample(&mut self) -> Sample;

    /// Ends every process that is left. Returns how the first one ended, and the final totals.
    fn finish(self) -> io::Result<(Ending, Sample)>;
}

/// A program's standard input, output and error. On Windows a pipe is a `File` too.
pub type Streams = [File; 3];

/// Starts a job and holds it to its limits. `channel` gives the program's ends of the launcher's
/// channel, for a job with no files.
pub fn supervise<Tree: ProcessTree>(
    job: &Job,
    channel: impl FnOnce() -> io::Result<[File; 2]>,
    start: impl FnOnce(Streams) -> Result<Tree, LaunchError>,
    cancel: Cancel,
) -> Reply {
    let mut written = Vec::new();
    let streams = if let Some([stdin, stdout, stderr]) = &job.files {
        written = vec![File::create(stdout)?, File::create(stderr)?];
        [File::open(stdin)?, written[0].try_clone()?, written[1].try_clone()?]
    } else {
        let [stdin, stdout] = channel()?;
        [stdin, stdout, File::options().write(true).open(NULL_DEVICE)?]
    };

    let mut processes = start(streams)?;
    let mut meter = Meter::new();
    let exceeded = |meter: &Meter| {
        let is_long =
            |file: &File| file.metadata().is_ok_and(|metadata| metadata.len() > job.limits.output);
        if written.iter().any(is_long) { Some(Ending::OverOutput) } else { meter.exceeded(job) }
    };
    let mut stopped = None;
    while stopped.is_none() && !processes.wait() {
        if cancel() {
            return Ok(processes.finish().map(|_| None)?);
        }
        meter.record(processes.sample());
        stopped = exceeded(&meter);
    }
    meter.elapsed = meter.started.elapsed();
    let (ending, total) = processes.finish()?;
    meter.raise(total);
    let ending = stopped.or_else(|| exceeded(&meter)).unwrap_or(ending);
    Ok(Some(Usage { ending, time: meter.time(), memory: meter.memory }))
}

struct Meter {
    started: Instant,
    elapsed: Duration,
    cpu: Duration,
    asleep: Duration,
    memory: u64,
}

impl Meter {
    fn new() -> Self {
        let zero = Duration::ZERO;
        Self { started: Instant::now(), elapsed: zero, cpu: zero, asleep: zero, memory: 0 }
    }

    fn record(&mut self, sample: Sample) {
        let now = self.started.elapsed();
        if !sample.is_busy {
            // Cap a long gap: it means that tiltile itself was kept waiting.
            self.asleep += (now - self.elapsed).min(2 * TICK);
        }
        self.elapsed = now;
        self.raise(sample);
    }

    fn raise(&mut self, sample: Sample) {
        self.cpu = self.cpu.max(sample.cpu);
        self.memory = self.memory.max(sample.memory);
    }

    /// Returns the program's time. It is capped by the clock, so that a runtime's helper threads on
    /// spare cores cost nothing.
    fn time(&self) -> Duration {
        (self.cpu + self.asleep).min(self.elapsed)
    }

    fn exceeded(&self, job: &Job) -> Option<Ending> {
        let limit = job.limits.time;
        if self.memory > job.limits.memory {
            Some(Ending::OverMemory)
        } else if self.time() > limit || self.elapsed > limit.max(TICK * 50) * STARVED_FACTOR {
            Some(if self.asleep > self.cpu { Ending::Stalled } else { Ending::OverTime })
        } else {
            None
        }
    }
}
