//! A runtime that stays warm in a slot, under the same limits and sandbox as any run.

use std::io::{BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tiltile_lang::toolchain::{Host, Invocation};

use super::StopFlag;
use super::process::{Channel, Launcher, TICK};
use super::sandbox::Confinement;
use super::slot::{STREAM_FILES, WorkerSlot};
use crate::{Ending, Limits, Usage};

const START_TIME: Duration = Duration::from_secs(20);
/// Each case has a limit of its own, so the host has none.
const LIFETIME: Duration = Duration::from_secs(u32::MAX as u64);
const MAX_REPLY_BYTES: u64 = 16;

pub struct RunningHost {
    orders: Box<dyn Write + Send>,
    replies: Receiver<String>,
    stop: StopFlag,
    supervisor: Option<JoinHandle<()>>,
}

impl RunningHost {
    /// Starts the host. Returns `None` if that fails, for whatever reason.
    pub fn start(
        host: Invocation,
        confinement: &Confinement,
        slot: &WorkerSlot,
        limits: Limits,
        closing: &StopFlag,
    ) -> Option<Self> {
        let (mut launcher, Channel { orders, replies }) = Launcher::with_channel().ok()?;
        let limits = Limits { time: LIFETIME, ..limits };
        let job = slot.job(&host.with(STREAM_FILES), confinement, limits, None);
        let (replies, stop) = (lines(replies)?, StopFlag::default());
        let told_to_stop = stop.clone();
        let supervise = move || drop(launcher.run(job, &|| told_to_stop.is_set()));
        let supervisor = Some(thread::Builder::new().spawn(supervise).ok()?);
        let host = Self { orders, replies, stop, supervisor };
        (host.reply(START_TIME, &|| closing.is_set())? == "ready").then_some(host)
    }

    /// Runs the case whose input is in `slot`. After `None`, the host cannot be used again.
    pub fn run(
        &mut self,
        slot: &WorkerSlot,
        order: &str,
        limits: Limits,
        closing: &StopFlag,
    ) -> Option<Usage> {
        let began = Instant::now();
        self.orders.write_all(order.as_bytes()).ok()?;
        let gives_up = || closing.is_set() || slot.is_over_output_limit(limits);
        let code = self.reply(limits.time, &gives_up)?.parse().ok()?;
        let usage = Usage { ending: Ending::Exited(code), time: began.elapsed(), memory: 0 };
        (!slot.is_over_output_limit(limits)).then_some(usage)
    }

    fn reply(&self, timeout: Duration, gives_up: &dyn Fn() -> bool) -> Option<String> {
        let began = Instant::now();
        loop {
            match self.replies.recv_timeout(TICK) {
                Ok(reply) => return Some(reply),
                Err(RecvTimeoutError::Timeout) if began.elapsed() < timeout && !gives_up() => {}
                Err(_) => return None,
            }
        }
    }
}

impl Drop for RunningHost {
    fn drop(&mut self) {
        self.stop.set();
        self.supervisor.take().map(JoinHandle::join);
    }
}

/// Returns the line that orders a run with `arguments`, or `None` if a host would misread it.
pub fn order_for(arguments: &[String]) -> Option<String> {
    let is_word = |word: &String| !word.is_empty() && word.bytes().all(|it| it.is_ascii_graphic());
    let order = arguments.join(" ") + "\n";
    (arguments.iter().all(is_word) && order.len() <= Host::MAX_ORDER_BYTES).then_some(order)
}

/// Relays the host's replies from a thread, one line at a time. The thread ends when the host does.
fn lines(replies: impl Read + Send + 'static) -> Option<Receiver<String>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    let mut replies = BufReader::new(replies);
    let relay = move || {
        let mut line = String::new();
        while (&mut replies).take(MAX_REPLY_BYTES).read_line(&mut line).is_ok_and(|read| read > 0)
            && sender.send(line.trim_end().to_owned()).is_ok()
        {
            line.clear();
        }
    };
    thread::Builder::new().spawn(relay).ok().map(|_| receiver)
}
