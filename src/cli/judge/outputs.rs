//! The files that `tiltile judge` is asked to write.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use tiltile_exec::native::{Overrides, ProgramSpec, files_of};
use tiltile_i18n::{Language, printable_path, say};
use tiltile_judge::report::Report;
use tiltile_lang::toolchain::Toolchain;

use super::files::files_under;
use crate::cli::output::{OutputFile, Work, check_output, is_same_file};
use crate::cli::{Failure, args};
use crate::page;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Input,
    Fixed,
    Page,
    Format,
}

pub struct Output {
    pub content: Content,
    file: OutputFile,
}

impl Content {
    fn option(self) -> &'static str {
        match self {
            Self::Input => "save",
            Self::Fixed => "fixed",
            Self::Page => "report",
            Self::Format => "save-format",
        }
    }
}

/// Returns the files to write. It refuses a bad path before the judging, not after it.
pub fn wanted(
    matches: &ArgMatches,
    programs: &[ProgramSpec],
    is_class: bool,
    language: Language,
) -> Result<Vec<Output>, Failure> {
    let path_of = |option| args::path_of(matches, option);
    let mut outputs: Vec<Output> = Vec::new();
    for content in [Content::Input, Content::Fixed, Content::Page, Content::Format] {
        let Some(path) = path_of(content.option()) else { continue };
        let (option, file) = (content.option(), printable_path(path));
        let refuse = |message| Err(Failure::usage(message));
        let is_header = path.extension().is_some_and(|it| it == "h" || it == "hpp");
        let looks_like_code =
            content != Content::Fixed && (is_header || Toolchain::of_source(path).is_some());
        let mut accepted = matches.get_many::<PathBuf>("against").into_iter().flatten();
        let is_accepted = accepted.any(|source| is_same_file(path, source));
        if is_class {
            return refuse(say!(language, judge::save_needs_one, option));
        } else if looks_like_code
            || is_accepted
            || programs.iter().any(|spec| is_judged(path, spec))
        {
            return refuse(say!(language, judge::save_over_source, option, file));
        } else if outputs.iter().any(|other| is_same_place(path, other.file.path())) {
            return refuse(say!(language, judge::save_twice, file));
        }
        let tests = path_of("tests").map(|folder| files_under(folder, language)).transpose()?;
        if tests.iter().flatten().any(|test| is_same_file(path, test)) {
            return refuse(say!(language, judge::save_over_test, option, file));
        }
        let file = OutputFile::new(path, programs.first().map(|it| work(option, it)));
        file.check(None).map_err(|error| Failure::cannot_save(path, &error, language))?;
        outputs.push(Output { content, file });
    }
    Ok(outputs)
}

fn work(option: &str, spec: &ProgramSpec) -> Work {
    match spec {
        ProgramSpec::Source(source) => Work::new(option, [source]),
        ProgramSpec::Command(program, arguments) => {
            Work::new(option, [program].into_iter().chain(arguments))
        }
    }
}

fn is_judged(path: &Path, spec: &ProgramSpec) -> bool {
    match spec {
        ProgramSpec::Source(source) => {
            let files = spec.prepare(&Overrides::default()).map(|prepared| prepared.files);
            files.iter().flatten().chain([source]).any(|file| is_same_file(path, file))
        }
        ProgramSpec::Command(program, arguments) => {
            arguments.iter().chain([program]).any(|word| is_same_file(path, word.as_ref()))
        }
    }
}

fn is_same_place(one: &Path, other: &Path) -> bool {
    is_same_file(one, other) || std::path::absolute(one).ok() == std::path::absolute(other).ok()
}

impl Output {
    /// Returns the note that says what became of it, if there is anything to say.
    pub fn write(
        &self,
        report: &Report,
        name: &str,
        language: Language,
    ) -> Result<Option<String>, Failure> {
        let path = self.file.path();
        let file = printable_path(path);
        let (bytes, note) = match (self.content, report.counterexample(), report.fix()) {
            (Content::Input, Some(found), _) => {
                (found.input().into(), say!(language, judge::saved, file))
            }
            (Content::Fixed, _, Some((fix, source))) => {
                (source.edited_bytes(&fix.patch.edits), say!(language, repair::fixed_saved, file))
            }
            (Content::Fixed, _, None) => {
                return Ok(Some(say!(language, repair::nothing_fixed, file)));
            }
            (Content::Page, ..) if report.verdict().is_some() => (
                page::html(report, name, language).into(),
                say!(language, repair::report_saved, file),
            ),
            (Content::Format, ..) => match report.unknowns().and_then(|it| it.format()) {
                Some((format, _)) => (
                    format!("{}\n\n{format}", say!(language, against::format_heading)).into(),
                    say!(language, against::format_saved, file),
                ),
                None => return Ok(Some(say!(language, against::no_format_saved, file))),
            },
            (Content::Input | Content::Page, ..) => return Ok(None),
        };
        // Some of a program's files are known only once it has been built.
        let sources = report.submission.iter().flat_map(|it| files_of(it, name.as_ref()));
        let sources = Vec::from_iter(sources);
        check_output(path, &Vec::from_iter(sources.iter().map(PathBuf::as_path)))
            .and_then(|()| self.file.write(&bytes))
            .map_err(|error| Failure::cannot_save(path, &error, language))?;
        Ok(Some(note))
    }
}
