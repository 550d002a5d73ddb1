//! An executor and a clock of make-believe: a program is a function, and time passes on request.

use std::cell::Cell;
use std::collections::VecDeque;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use crate::judge::executor::*;
use crate::judge::{Headway, Lab, Report, Settings, Subject, judge};
use crate::puzzle::Puzzle;
use crate::source::Edit;
use crate::toolchain::checks::Profile;

const TICK: Duration = Duration::from_millis(100);

/// What a program is asked to do.
pub struct Call<'a> {
    pub puzzle: &'a Puzzle,
    /// The cases before it in the same input.
    pub earlier: &'a [Puzzle],
    pub start: Start,
    pub profile: Profile,
    pub edits: &'a [Edit],
    /// How many runs came before it.
    pub number: usize,
}

/// What it does.
#[derive(Clone)]
pub struct Act {
    pub output: String,
    pub errors: &'static str,
    pub time: Duration,
    pub ending: Ending,
}

pub type Behaviour<'a> = &'a dyn Fn(Call) -> Act;

impl Act {
    pub fn prints(output: impl Into<String>) -> Self {
        let (time, ending) = (Duration::from_millis(10), Ending::Exited(0));
        Self { output: output.into(), errors: "", time, ending }
    }

    pub fn taking(self, milliseconds: u64) -> Self {
        Self { time: Duration::from_millis(milliseconds), ..self }
    }
}

impl Clock for Cell<Duration> {
    fn now(&self) -> Duration {
        self.get()
    }
}

pub struct Mock<'a> {
    pub seats: usize,
    pub can_run_warm: bool,
    /// Whether the program wants a count of cases first. It crashes on the other form of input.
    pub reads_count: bool,
    pub interrupt_at: Option<Duration>,
    /// Each run's input and start, in the order in which they took a seat.
    pub history: Vec<(Puzzle, Start)>,
    program: Behaviour<'a>,
    builds: Vec<(Profile, Vec<Edit>)>,
    events: VecDeque<Event>,
    waiting: VecDeque<(RunId, Run)>,
    running: Vec<(Duration, RunId, Option<Ran>)>,
    runs: usize,
    has_yielded: bool,
}

pub struct Judged {
    pub outcome: Result<Report, Trouble>,
    pub took: Duration,
    pub headway: Vec<Headway>,
    /// When each report before the last came, and that report.
    pub told: Vec<(Duration, Report)>,
}

impl<'a> Mock<'a> {
    pub fn new(program: Behaviour<'a>) -> Self {
        Self {
            seats: 2,
            can_run_warm: false,
            reads_count: false,
            interrupt_at: None,
            history: Vec::new(),
            program,
            builds: Vec::new(),
            events: VecDeque::new(),
            waiting: VecDeque::new(),
            running: Vec::new(),
            runs: 0,
            has_yielded: false,
        }
    }

    /// Drives the judge as a page would: one poll for each thing that happens.
    pub fn judge(&mut self, subject: &Subject, settings: &Settings) -> Judged {
        let (clock, headway) = (Cell::new(Duration::ZERO), std::cell::RefCell::new(Vec::new()));
        let show = |shown| headway.borrow_mut().push(shown);
        let told = std::cell::RefCell::new(Vec::new());
        let tell = |report: &Report| told.borrow_mut().push((clock.get(), report.clone()));
        let mut timed = Timed { mock: self, clock: &clock };
        let outcome = {
            let mut judging =
                pin!(judge(subject, settings, Lab::new(&mut timed, &clock, &show, &tell)));
            loop {
                if let Poll::Ready(done) =
                    judging.as_mut().poll(&mut Context::from_waker(Waker::noop()))
                {
                    break done;
                }
            }
        };
        assert!(self.interrupt_at.is_some() || self.running.is_empty() && self.waiting.is_empty());
        Judged { outcome, took: clock.get(), headway: headway.take(), told: told.take() }
    }

    /// The cases of an input, unless it has a count that the program does not want, or the reverse.
    /// Only boards come with a count.
    fn read(&self, input: &str) -> Option<Vec<Puzzle>> {
        let (first_line, rest) = input.split_once('\n')?;
        if !self.reads_count {
            let has_count = first_line == "1" && rest.lines().count() > 1;
            return (!has_count).then(|| vec![input.parse().unwrap()]);
        }
        let lines = Vec::from_iter(rest.lines());
        let boards = lines.chunk_by(|_, next| next.starts_with('#'));
        let has_count = first_line.len() == 1 && rest.contains('#');
        has_count.then(|| boards.map(|lines| lines.join("\n").parse().unwrap()).collect())
    }

    fn seat(&mut self, id: RunId, run: Run, now: Duration) {
        assert!(run.start != Start::Alone || self.running.is_empty() && self.waiting.is_empty());
        assert!(run.start != Start::Warm || self.can_run_warm);
        let Some(mut cases) = self.read(&run.input) else {
            let usage = Usage { ending: Ending::Exited(1), time: TICK, memory: 0 };
            let ran = Ran { usage, output: Vec::new(), errors: String::new() };
            return self.running.push((now + TICK, id, Some(ran)));
        };
        let ((profile, edits), number) = (&self.builds[run.build.0], self.history.len());
        let acts = cases.iter().enumerate().map(|(at, puzzle)| {
            let earlier = &cases[..at];
            (self.program)(Call {
                puzzle,
                earlier,
                start: run.start,
                profile: *profile,
                edits,
                number,
            })
        });
        let act =
            acts.reduce(|first, next| Act { output: first.output + &next.output, ..next }).unwrap();
        self.history.push((cases.pop().unwrap(), run.start));
        let (time, is_over) = (act.time.min(run.limits.time), act.time > run.limits.time);
        let ending = if is_over { Ending::OverTime } else { act.ending };
        let memory = if run.start == Start::Warm { 0 } else { 1 << 20 };
        let (usage, output) = (Usage { ending, time, memory }, act.output.into_bytes());
        let ran = Some(Ran { usage, output, errors: act.errors.into() });
        self.running.push((now + time, id, ran.filter(|_| !is_over || run.start != Start::Warm)));
    }
}

struct Timed<'m, 'a> {
    mock: &'m mut Mock<'a>,
    clock: &'m Cell<Duration>,
}

impl Executor for Timed<'_, '_> {
    fn seats(&self) -> usize {
        self.mock.seats
    }

    fn is_confined(&self) -> bool {
        true
    }

    fn build(&mut self, profile: Profile, edits: &[Edit]) -> BuildId {
        let id = BuildId(self.mock.builds.len());
        self.mock.builds.push((profile, edits.into()));
        let built = Built { can_run_warm: self.mock.can_run_warm, ..Built::default() };
        self.mock.events.push_back(Event::Built(id, built));
        id
    }

    fn run(&mut self, run: Run) -> RunId {
        self.mock.runs += 1;
        self.mock.waiting.push_back((RunId(self.mock.runs), run));
        RunId(self.mock.runs)
    }

    fn abandon(&mut self, run: RunId) {
        self.mock.waiting.retain(|(id, _)| *id != run);
        self.mock.running.retain(|(_, id, _)| *id != run);
        let is_told = |event: &Event| matches!(event, Event::Ran(id, _) if *id == run);
        if !self.mock.events.iter().any(is_told) {
            self.mock.events.push_back(Event::Ran(run, None));
        }
    }

    fn poll(&mut self, _: &mut Context) -> Poll<Result<Event, Trouble>> {
        let (mock, now) = (&mut *self.mock, self.clock.get());
        mock.has_yielded = !mock.has_yielded;
        if mock.has_yielded {
            return Poll::Pending;
        } else if mock.interrupt_at.is_some_and(|time| now >= time) {
            return Poll::Ready(Err(Trouble::Interrupted));
        } else if let Some(event) = mock.events.pop_front() {
            return Poll::Ready(Ok(event));
        }
        while mock.running.len() < mock.seats
            && let Some((id, run)) = mock.waiting.pop_front()
        {
            mock.seat(id, run, now);
        }
        mock.running.sort_by_key(|(end, ..)| std::cmp::Reverse(*end));
        let ended = mock.running.pop_if(|(end, ..)| *end <= now + TICK);
        self.clock.set(ended.as_ref().map_or(now + TICK, |(end, ..)| *end));
        Poll::Ready(Ok(ended.map_or(Event::Tick, |(_, id, ran)| Event::Ran(id, ran))))
    }
}
