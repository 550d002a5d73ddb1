//! A language's host at work: a runtime that stays warm in a seat, under the same watch as any run.

use std::io::{BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Halt;
use super::process::{Channel, Launcher, TICK};
use super::sandbox::Confinement;
use super::seat::{STREAM_FILES, Seat};
use crate::judge::executor::{Ending, Limits, Usage};
use crate::toolchain::Invocation;

const START_TIME: Duration = Duration::from_secs(20);
/// Each case has a limit of its own, so the host has none.
const LIFETIME: Duration = Duration::from_secs(u32::MAX as u64);
const LONGEST_REPLY: u64 = 16;

pub struct RunningHost {
    orders: Box<dyn Write + Send>,
    replies: Receiver<String>,
    stop: Halt,
    supervisor: Option<JoinHandle<()>>,
}

impl RunningHost {
    /// There is none if it cannot be started, for whatever reason.
    pub fn start(
        host: Invocation,
        confinement: &Confinement,
        seat: &Seat,
        limits: Limits,
        closing: &Halt,
    ) -> Option<Self> {
        let (mut launcher, Channel { orders, replies }) = Launcher::with_channel().ok()?;
        let job = seat.job(
            &host.with(STREAM_FILES),
            confinement,
            Limits { time: LIFETIME, ..limits },
            None,
        );
        let (replies, stop) = (lines(replies)?, Halt::default());
        let told_to_stop = stop.clone();
        let supervise = move || drop(launcher.run(job, &|| told_to_stop.is_set()));
        let supervisor = Some(thread::Builder::new().spawn(supervise).ok()?);
        let host = Self { orders, replies, stop, supervisor };
        (host.reply(START_TIME, &|| closing.is_set())? == "ready").then_some(host)
    }

    /// Runs the case that is laid out in `seat`. After `None`, the host is of no more use.
    pub fn run(&mut self, seat: &Seat, limit: Duration, closing: &Halt) -> Option<Usage> {
        let began = Instant::now();
        self.orders.write_all(b"\n").ok()?;
        let code = self.reply(limit, &|| closing.is_set() || seat.is_flooded())?.parse().ok()?;
        let usage = Usage { ending: Ending::Exited(code), time: began.elapsed(), memory: 0 };
        (!seat.is_flooded()).then_some(usage)
    }

    fn reply(&self, patience: Duration, gives_up: &dyn Fn() -> bool) -> Option<String> {
        let began = Instant::now();
        loop {
            match self.replies.recv_timeout(TICK) {
                Ok(reply) => return Some(reply),
                Err(RecvTimeoutError::Timeout) if began.elapsed() < patience && !gives_up() => {}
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

/// The thread ends when the host does. No line is read before the last one has been taken.
fn lines(replies: impl Read + Send + 'static) -> Option<Receiver<String>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    let mut replies = BufReader::new(replies);
    let relay = move || {
        let mut line = String::new();
        while (&mut replies).take(LONGEST_REPLY).read_line(&mut line).is_ok_and(|read| read > 0)
            && sender.send(line.trim_end().to_owned()).is_ok()
        {
            line.clear();
        }
    };
    thread::Builder::new().spawn(relay).ok().map(|_| receiver)
}
