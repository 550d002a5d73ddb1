//! An input of the user's own, and what both programs make of it.

use tiltile_exec::{JudgeError, RunOutput};
use tiltile_folder::Trial;
use tiltile_i18n::{Language, Localize, decode, say};
use tiltile_judge::JudgeContext;
use tiltile_judge::run::Verdict;
use tiltile_judge::wording::side_by_side;
use tiltile_lang::toolchain::Submission;

use super::against::PastedProblem;
use super::no_verdict::error_blocks;
use super::report::Block;

/// How many lines of a crash's message are shown.
const ERROR_LINES: usize = 16;

pub struct TrialOutcome(Result<Trial, JudgeError>);

impl TrialOutcome {
    pub async fn of(
        context: &JudgeContext<'_>,
        judged: &Submission,
        pasted: &PastedProblem,
        input: &str,
    ) -> Self {
        // Leave the format out: an input may be tried while that is half edited.
        let trying = async { pasted.package(None)?.try_input(context, judged, input).await };
        Self(trying.await)
    }

    pub fn blocks(&self, language: Language) -> Vec<Block> {
        let Trial { accepted, judged, rejection } = match &self.0 {
            Ok(trial) => trial,
            Err(JudgeError::Interrupted) => return Vec::new(),
            Err(error) => return error_blocks(error, language),
        };
        let labels = [say!(language, against::theirs), say!(language, against::yours)];
        let failures = labels
            .iter()
            .zip([accepted, judged])
            .flat_map(|(label, ran)| failure(label, ran, language));
        let failures = Vec::from_iter(failures);
        let summary = failures.is_empty().then(|| match rejection {
            Some(_) => say!(language, playground::outputs_differ),
            None => say!(language, playground::outputs_agree),
        });
        let outputs = [tiltile_folder::plain_text(&accepted.output), decode(&judged.output)];
        let difference = rejection.as_ref().and_then(|it| it.difference.as_ref());
        let parts = side_by_side(labels, [&outputs[0], &outputs[1]], difference, language);
        let outputs = parts.into_iter().filter_map(|it| Block::of(it, language));
        summary.map(Block::text).into_iter().chain(outputs).chain(failures).collect()
    }
}

/// Returns how a run has failed, or nothing if it ended normally.
fn failure(label: &str, ran: &RunOutput, language: Language) -> Vec<Block> {
    let Some(verdict) = Verdict::of_failed_run(ran) else { return Vec::new() };
    let errors = tiltile_i18n::opening(ran.errors.trim_end(), ERROR_LINES, language);
    let said = Block::Text { label: label.trim_end().into(), text: verdict.localize(language) };
    [said].into_iter().chain((!errors.is_empty()).then(|| Block::verbatim(errors))).collect()
}
