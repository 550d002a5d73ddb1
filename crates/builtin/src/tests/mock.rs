//! An executor and a clock of make-believe: a program is a function, and time passes on request.

use std::cell::Cell;
use std::collections::VecDeque;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use tiltile_exec::{Subject, *};
use tiltile_judge::report::Report;
use tiltile_judge::{Observer, Settings, StageProgress, judge};
use tiltile_lang::source::Edit;
use tiltile_lang::toolchain::Submission;
use tiltile_lang::toolchain::checks::Profile;
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::puzzle::Puzzle;

use crate::choose_problem;

const TICK: Duration = Duration::from_millis(100);

/// What a program is asked to do.
pub struct Call<'a> {
    pub puzzle: &'a Puzzle,
    /// The cases before it in the same input.
    pub earlier: &'a [Puzzle],
    pub start: Start,
    pub profile: Profile,
    pub edits: &'a [Edit],
    /// The source as it is run, or nothing for a command.
    pub text: &'a str,
    /// How many runs came before it.
    pub number: usize,
}

/// What it does.
#[derive(Clone)]
pub struct Act {
    pub output: String,
    pub errors: String,
    pub time: Duration,
    pub ending: Ending,
}

pub type Behaviour<'a> = &'a dyn Fn(Call) -> Act;

impl Act {
    pub fn prints(output: impl Into<String>) -> Self {
        let (time, ending) = (Duration::from_millis(10), Ending::Exited(0));
        Self { output: output.into(), errors: String::new(), time, ending }
    }

    pub fn taking(self, milliseconds: u64) -> Self {
        Self { time: Duration::from_millis(milliseconds), ..self }
    }
}

#[derive(Default)]
struct MockClock(Cell<Duration>);

impl Clock for MockClock {
    fn now(&self) -> Duration {
        self.0.get()
    }
}

pub struct Mock<'a> {
    pub slots: usize,
    pub can_run_warm: bool,
    /// Whether the program wants a count of cases first. It crashes on the other form of input.
    pub reads_count: bool,
    pub interrupt_at: Option<Duration>,
    /// Each run's input and start, in the order in which they took a slot.
    pub history: Vec<(Puzzle, Start)>,
    program: Behaviour<'a>,
    asked: Option<Problem>,
    submission: Option<Arc<Submission>>,
    builds: Vec<Build>,
    events: VecDeque<Event>,
    waiting: VecDeque<(RunId, Run)>,
    running: Vec<(Duration, RunId, Option<RunOutput>)>,
    runs: usize,
    has_yielded: bool,
}

struct Build {
    profile: Profile,
    edits: Vec<Edit>,
    text: String,
}

pub struct Judged {
    pub outcome: Result<Report, JudgeError>,
    pub took: Duration,
    pub progress: Vec<StageProgress>,
    /// When each report before the last came, and that report.
    pub told: Vec<(Duration, Report)>,
}

impl<'a> Mock<'a> {
    pub fn new(program: Behaviour<'a>) -> Self {
        Self {
            slots: 2,
            can_run_warm: false,
            reads_count: false,
            interrupt_at: None,
            history: Vec::new(),
            program,
            asked: Some(super::PROBLEM),
            submission: None,
            builds: Vec::new(),
            events: VecDeque::new(),
            waiting: VecDeque::new(),
            running: Vec::new(),
            runs: 0,
            has_yielded: false,
        }
    }

    /// Sets the problem that the user names.
    pub fn asked(self, asked: Option<Problem>) -> Self {
        Self { asked, ..self }
    }

    /// Drives the judge as a page would: one poll for each thing that happens.
    pub fn judge(&mut self, subject: &Subject, settings: &Settings) -> Judged {
        self.submission.clone_from(&subject.submission);
        let (clock, progress) = (MockClock::default(), std::cell::RefCell::new(Vec::new()));
        let show = |shown| progress.borrow_mut().push(shown);
        let told = std::cell::RefCell::new(Vec::new());
        let tell = |report: &Report| told.borrow_mut().push((clock.now(), report.clone()));
        let choice = choose_problem(subject, self.asked);
        let observer = Observer { show: &show, tell: &tell, ..Observer::NONE };
        let mut timed = Timed { mock: self, clock: &clock };
        let outcome = {
            let mut judging = pin!(judge(subject, &choice, settings, &mut timed, &clock, observer));
            loop {
                if let Poll::Ready(done) =
                    judging.as_mut().poll(&mut Context::from_waker(Waker::noop()))
                {
                    break done;
                }
            }
        };
        assert!(self.interrupt_at.is_some() || self.running.is_empty() && self.waiting.is_empty());
        Judged { outcome, took: clock.now(), progress: progress.take(), told: told.take() }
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

    fn slot(&mut self, id: RunId, run: Run, now: Duration) {
        assert!(run.start != Start::Alone || self.running.is_empty() && self.waiting.is_empty());
        assert!(run.start != Start::Warm || self.can_run_warm);
        let Some(mut cases) = self.read(&run.input) else {
            let usage = Usage { ending: Ending::Exited(1), time: TICK, memory: 0 };
            let ran =
                RunOutput { usage, output: Vec::new(), errors: String::new(), files: Vec::new() };
            return self.running.push((now + TICK, id, Some(ran)));
        };
        let (Build { profile, edits, text }, number) =
            (&self.builds[run.build.0], self.history.len());
        let text = run.files.first().map_or(text, |file| &file.text);
        let acts = cases.iter().enumerate().map(|(at, puzzle)| {
            let earlier = &cases[..at];
            (self.program)(Call {
                puzzle,
                earlier,
                start: run.start,
                profile: *profile,
                edits,
                text,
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
        let ran = Some(RunOutput { usage, output, errors: act.errors, files: Vec::new() });
        self.running.push((now + time, id, ran.filter(|_| !is_over || run.start != Start::Warm)));
    }
}

struct Timed<'m, 'a> {
    mock: &'m mut Mock<'a>,
    clock: &'m MockClock,
}

impl Executor for Timed<'_, '_> {
    fn slots(&self) -> usize {
        self.mock.slots
    }

    fn is_confined(&self) -> bool {
        true
    }

    fn add_program(&mut self, _: Arc<Submission>) -> Result<ProgramId, JudgeError> {
        panic!("a built-in problem runs no program of its own")
    }

    fn build(&mut self, _: ProgramId, profile: Profile, edits: &[Edit]) -> BuildId {
        let id = BuildId(self.mock.builds.len());
        let text = self.mock.submission.as_ref().map(|it| it.copy(edits).text).unwrap_or_default();
        self.mock.builds.push(Build { profile, edits: edits.into(), text });
        let built = BuildOutput { can_run_warm: self.mock.can_run_warm, ..BuildOutput::default() };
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

    fn poll(&mut self, _: &mut Context) -> Poll<Result<Event, JudgeError>> {
        let (mock, now) = (&mut *self.mock, self.clock.now());
        mock.has_yielded = !mock.has_yielded;
        if mock.has_yielded {
            return Poll::Pending;
        } else if mock.interrupt_at.is_some_and(|time| now >= time) {
            return Poll::Ready(Err(JudgeError::Interrupted));
        } else if let Some(event) = mock.events.pop_front() {
            return Poll::Ready(Ok(event));
        }
        while mock.running.len() < mock.slots
            && let Some((id, run)) = mock.waiting.pop_front()
        {
            mock.slot(id, run, now);
        }
        mock.running.sort_by_key(|(end, ..)| std::cmp::Reverse(*end));
        let ended = mock.running.pop_if(|(end, ..)| *end <= now + TICK);
        self.clock.0.set(ended.as_ref().map_or(now + TICK, |(end, ..)| *end));
        Poll::Ready(Ok(ended.map_or(Event::Tick, |(_, id, ran)| Event::Ran(id, ran))))
    }
}
