//! `tiltile judge --watch`.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tiltile_exec::native::{ProgramSpec, files_of};
use tiltile_i18n::{printable_path, say};
use tiltile_judge::report::Report;
use tiltile_judge::wording::changes;

use super::options::Options;
use super::outputs::Output;
use super::terminal::bold;
use super::{Round, judge_alone};
use crate::cli::failure::{note, print_keeping};
use crate::cli::{Exit, Failure, interrupt};

/// How often the files are read. That sees every way in which an editor saves, on any kind of disk.
const LOOK: Duration = Duration::from_millis(200);
const MAX_RETRIED: usize = 8;

/// The files of a program, as they were.
struct Snapshot {
    files: RefCell<HashMap<PathBuf, Option<Vec<u8>>>>,
    looked: Cell<Instant>,
    is_stale: Cell<bool>,
}

impl Snapshot {
    fn of(path: &Path) -> Self {
        let files = HashMap::from([(path.into(), contents(path))]).into();
        Self { files, looked: Instant::now().into(), is_stale: false.into() }
    }

    fn include(&self, path: PathBuf) {
        self.files.borrow_mut().entry(path).or_insert_with_key(|path| contents(path));
    }

    fn is_stale(&self) -> bool {
        if !self.is_stale.get() && self.looked.get().elapsed() >= LOOK {
            self.looked.set(Instant::now());
            self.is_stale.set(self.files.borrow().iter().any(|(path, old)| contents(path) != *old));
        }
        self.is_stale.get()
    }
}

fn contents(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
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
        let (snapshot, last) = (Snapshot::of(path), Cell::new(None));
        let news = |report: &Report| {
            report
                .submission
                .iter()
                .flat_map(|it| files_of(it, path))
                .for_each(|file| snapshot.include(file));
            // Do not retry a two-case failure: its second case passes alone, which would look like
            // a fix.
            let found = report
                .counterexample()
                .filter(|it| it.build_error().is_none() && it.first_case.is_none());
            let has_passed = report.counts().is_some_and(|counts| counts.retried > 0);
            last.set(Some((found.map(|it| (it.input(), report.mistakes())), has_passed)));
            changes(report, open.as_deref(), language)
        };
        let round = Round { is_stale: &|| snapshot.is_stale(), preface: &news };
        match judge_alone(&spec, &options, outputs, round) {
            Err(failure) if failure.is_closed_pipe() || interrupt::has_come() => {
                return Err(failure);
            }
            _ if interrupt::has_come() => return Ok(Exit::Interrupted),
            Err(failure) if !snapshot.is_stale() => drop(failure.report(language)),
            _ => {}
        }
        match last.take() {
            Some((Some((input, mistakes)), _)) => {
                let retried = &mut options.settings.retried;
                retried.retain(|known| *known != input);
                retried.insert(0, input);
                retried.truncate(MAX_RETRIED);
                open = Some(mistakes);
            }
            Some((None, true)) => open = None,
            Some((None, false)) | None => {}
        }

        if !snapshot.is_stale() {
            note(language, say!(language, watch::waiting, name = printable_path(path)));
        }
        while !snapshot.is_stale() {
            thread::sleep(LOOK);
        }
        // An editor may empty or remove the file before it writes it.
        thread::sleep(LOOK);
        if !options.is_json {
            let heading = bold(&format!("==== {}", say!(language, watch::saved)));
            print_keeping(Exit::Done, &format!("\n{heading}\n\n"))?;
        }
    }
}
