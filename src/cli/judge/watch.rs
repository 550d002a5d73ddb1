//! `tiltile judge --watch`.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use tiltile_exec::native::{ProgramSpec, files_of};
use tiltile_i18n::{printable_path, say};
use tiltile_judge::report::Report;
use tiltile_judge::wording::changes;

use super::options::Options;
use super::outputs::Output;
use super::terminal::bold;
use super::{Round, judge_alone};
use crate::cli::failure::{note, print_with_exit};
use crate::cli::files::read_regular;
use crate::cli::{Exit, Failure, interrupt};

/// How often the files are read. That sees every way in which an editor saves, on any kind of disk.
const POLL_INTERVAL: Duration = Duration::from_millis(200);
const MAX_RETRIED: usize = 8;

/// What a round has shown of the inputs that the next one tries first.
enum Retry {
    Failed {
        input: String,
        mistakes: Vec<&'static str>,
    },
    /// The earlier counterexamples pass now.
    Passed,
    Unknown,
}

/// The files of a program, as they were.
struct Snapshot {
    files: RefCell<HashMap<PathBuf, Option<Vec<u8>>>>,
    last_poll: Cell<Instant>,
    is_stale: Cell<bool>,
}

impl Snapshot {
    fn of(path: &Path) -> Self {
        let files = HashMap::from([(path.into(), read_regular(path))]).into();
        Self { files, last_poll: Instant::now().into(), is_stale: false.into() }
    }

    fn include(&self, path: PathBuf) {
        self.files.borrow_mut().entry(path).or_insert_with_key(|path| read_regular(path));
    }

    fn is_stale(&self) -> bool {
        if !self.is_stale.get() && self.last_poll.get().elapsed() >= POLL_INTERVAL {
            self.last_poll.set(Instant::now());
            let files = self.files.borrow();
            self.is_stale.set(files.iter().any(|(path, old)| read_regular(path) != *old));
        }
        self.is_stale.get()
    }
}

/// Judges on every save. It ends only with Ctrl-C, with a closed pipe, or if the first round finds
/// nothing to judge.
pub fn keep_judging(
    path: &Path,
    mut options: Options,
    outputs: &[Output],
) -> Result<Exit, Failure> {
    let (spec, language) = (ProgramSpec::Source(path.into()), options.language);
    spec.prepare(&options.overrides)
        .map_err(|it| super::failure(&it, &super::name(&spec), language))?;
    // The mistakes beside the last counterexample, until that passes.
    let mut open: Option<Vec<&str>> = None;
    loop {
        let (snapshot, last) = (Snapshot::of(path), Cell::new(Retry::Unknown));
        let news = |report: &Report| {
            for file in report.submission.iter().flat_map(|it| files_of(it, path)) {
                snapshot.include(file);
            }
            // Do not retry a two-case failure: its second case passes alone, which would look like
            // a fix.
            let found = report
                .counterexample()
                .filter(|it| it.build_error().is_none() && it.first_case.is_none());
            let has_passed = report.counts().is_some_and(|counts| counts.retried > 0);
            last.set(match found {
                Some(found) => Retry::Failed { input: found.input(), mistakes: report.mistakes() },
                None if has_passed => Retry::Passed,
                None => Retry::Unknown,
            });
            changes(report, open.as_deref(), language)
        };
        let round = Round { is_stale: &|| snapshot.is_stale(), preface: &news };
        match judge_alone(&spec, &options, outputs, round) {
            Err(failure) if failure.is_closed_pipe() || interrupt::is_requested() => {
                return Err(failure);
            }
            _ if interrupt::is_requested() => return Ok(Exit::Interrupted),
            Err(failure) if !snapshot.is_stale() => drop(failure.report(language)),
            _ => {}
        }
        match last.into_inner() {
            Retry::Failed { input, mistakes } => {
                let retried = &mut options.settings.retried;
                retried.retain(|known| *known != input);
                retried.insert(0, input);
                retried.truncate(MAX_RETRIED);
                open = Some(mistakes);
            }
            Retry::Passed => open = None,
            Retry::Unknown => {}
        }

        if !snapshot.is_stale() {
            note(language, say!(language, watch::waiting, name = printable_path(path)));
        }
        while !snapshot.is_stale() {
            thread::sleep(POLL_INTERVAL);
        }
        // An editor may empty or remove the file before it writes it.
        thread::sleep(POLL_INTERVAL);
        if !options.is_json {
            let heading = bold(&format!("==== {}", say!(language, watch::saved)));
            print_with_exit(Exit::Done, &format!("\n{heading}\n\n"))?;
        }
    }
}
