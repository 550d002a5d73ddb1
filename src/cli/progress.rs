//! Progress on standard error, for long work at a terminal only.

use std::io::IsTerminal;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use tiltile_i18n::{Language, Localize, byte_size, grouped, say};
use tiltile_judge::StageProgress;
use tiltile_puzzles::search::Progress;

/// Quicker work would only make the line flicker.
const DELAY: Duration = Duration::from_millis(300);

/// One line that is rewritten in place, and wiped when this is dropped.
pub struct StatusLine {
    started: Instant,
    bar: OnceLock<Option<ProgressBar>>,
}

impl StatusLine {
    pub fn new() -> Self {
        Self { started: Instant::now(), bar: OnceLock::new() }
    }

    pub fn show(&self, text: impl FnOnce() -> String) {
        // The line would be drawn over the debug log.
        if self.started.elapsed() < DELAY || log::log_enabled!(log::Level::Debug) {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let style =
                ProgressStyle::with_template("{spinner} {wide_msg}").ok()?.tick_chars(r"-\|/ ");
            std::io::stderr().is_terminal().then(|| ProgressBar::new_spinner().with_style(style))
        });
        if let Some(bar) = bar {
            bar.set_message(text());
            bar.tick();
        }
    }

    /// Takes the line away while `print` writes.
    pub fn suspend(&self, print: impl FnOnce()) {
        match self.bar.get() {
            Some(Some(bar)) => bar.suspend(print),
            _ => print(),
        }
    }

    pub fn show_stage(&self, progress: StageProgress, name: &str, language: Language) {
        const BAR: usize = 20;
        self.show(|| {
            let filled = "#".repeat((progress.done * BAR as f64) as usize);
            format!("[{filled:-<BAR$}] {}  {name}", progress.localize(language))
        });
    }

    pub fn show_search(&self, progress: Progress, language: Language) {
        let Progress { depth, positions, memory, .. } = progress;
        self.show(|| {
            say!(
                language,
                cli::searching,
                depth,
                positions = grouped(positions),
                memory = byte_size(memory)
            )
        });
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if let Some(Some(bar)) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}
