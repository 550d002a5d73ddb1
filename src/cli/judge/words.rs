//! The judge's facts and troubles, in words.

use std::time::Duration;

use crate::cli::{Exit, Failure};
use crate::judge::process::{Ending, signal_name};
use crate::judge::{Clue, Report, Stage, Toolchain, Trouble, Verdict, Warning};
use crate::messages::{Language, grouped, printable, say};

pub fn bold(text: &str) -> String {
    format!("\x1b[1m{text}\x1b[0m")
}

pub fn coloured(verdict: Verdict, text: &str) -> String {
    format!("\x1b[1;{}m{text}\x1b[0m", if verdict == Verdict::Accepted { 32 } else { 31 })
}

pub fn time(time: Duration) -> String {
    format!("{} ms", grouped(time.as_micros().div_ceil(1000)))
}

pub fn verdict(verdict: Verdict, language: Language) -> String {
    match verdict {
        Verdict::Accepted => say!(language, judge::accepted),
        Verdict::WrongAnswer => say!(language, judge::wrong_answer),
        Verdict::TimeLimit => say!(language, judge::time_limit_exceeded),
        Verdict::MemoryLimit => say!(language, judge::memory_limit_exceeded),
        Verdict::RuntimeError => say!(language, judge::runtime_error),
        Verdict::OutputLimit => say!(language, judge::output_limit_exceeded),
        Verdict::CompileError => say!(language, judge::compile_error),
    }
}

pub fn stage(stage: Stage, language: Language) -> String {
    match stage {
        Stage::Building => say!(language, judge::building),
        Stage::Identifying => say!(language, judge::identifying),
        Stage::Suite => say!(language, judge::running_suite),
        Stage::Random => say!(language, judge::running_random),
        Stage::Confirming => say!(language, judge::confirming),
        Stage::Diagnosing => say!(language, judge::diagnosing),
        Stage::Shrinking => say!(language, judge::shrinking),
    }
}

pub fn problem(report: &Report, language: Language) -> Option<String> {
    let (problem, clue) = report.problem?;
    Some(match clue {
        Clue::Asked => say!(language, judge::problem_asked, problem),
        Clue::Path => say!(language, judge::problem_by_path, problem),
        Clue::Comment => say!(language, judge::problem_by_comment, problem),
        Clue::Answers => say!(language, judge::problem_by_answers, problem),
    })
}

/// How a program that crashed came to its end, and what usually causes that.
pub fn crash(ending: Ending, language: Language) -> Option<String> {
    const ACCESS_VIOLATION: u32 = 0xc000_0005;
    const DIVIDE_BY_ZERO: u32 = 0xc000_0094;
    const STACK_OVERFLOW: u32 = 0xc000_00fd;
    let (said, is_memory, is_division) = match ending {
        Ending::Exited(code) => {
            let exception = code.cast_unsigned();
            let code = if code < 0 { format!("{exception:#X}") } else { code.to_string() };
            let is_memory = matches!(exception, ACCESS_VIOLATION | STACK_OVERFLOW);
            (say!(language, judge::exited, code), is_memory, exception == DIVIDE_BY_ZERO)
        }
        Ending::Signalled(number) => {
            let signal = signal_name(number).map_or(number.to_string(), str::to_owned);
            let is_memory = matches!(signal.as_str(), "SIGSEGV" | "SIGBUS");
            (say!(language, judge::signalled, signal), is_memory, signal == "SIGFPE")
        }
        _ => return None,
    };
    Some(match (is_memory, is_division) {
        (true, _) => format!("{said} {}", say!(language, judge::bad_memory_access)),
        (_, true) => format!("{said} {}", say!(language, judge::division_by_zero)),
        _ => said,
    })
}

/// What the user should know beside the verdict.
pub fn notes(report: &Report, language: Language) -> Vec<String> {
    let warn = |warning: &Warning| match warning {
        Warning::ClassNotMain(name) => say!(language, judge::class_not_main, name),
        Warning::Package(name) => say!(language, judge::package, name),
        Warning::FixedInput(name) => say!(language, judge::fixed_input, name),
        Warning::FixedOutput(name) => say!(language, judge::fixed_output, name),
    };
    let mut notes: Vec<_> = report.warnings.iter().map(warn).collect();
    if let Some(tally) = report.findings.as_ref().map(|findings| &findings.tally) {
        if let Some(first) = tally.invalid_tests.first() {
            notes.push(say!(
                language,
                judge::invalid_tests,
                count = tally.invalid_tests.len(),
                first
            ));
        }
        if tally.skipped > 0 {
            notes.push(say!(language, judge::out_of_time, count = tally.skipped));
        }
    }
    notes.iter().map(|note| printable(note)).collect()
}

pub fn failure(trouble: &Trouble, name: &str, language: Language) -> Failure {
    let said = |exit, message: String| Failure::new(exit, printable(&format!("{name}: {message}")));
    match trouble {
        Trouble::Interrupted => Failure::new(Exit::Interrupted, say!(language, judge::interrupted)),
        Trouble::Unreadable(error) => {
            let error = std::io::Error::new(error.kind(), error.to_string());
            Failure::input(&error.into(), &printable(name), language)
        }
        Trouble::UnknownLanguage => said(Exit::BadInput, say!(language, judge::unknown_language))
            .with_note(say!(language, judge::known_languages)),
        Trouble::UnclearProblem => said(Exit::Usage, say!(language, judge::unclear_problem))
            .with_note(say!(language, judge::name_the_problem)),
        Trouble::MissingTool { tool, toolchain } => said(
            Exit::BadInput,
            say!(language, judge::missing_tool, tool),
        )
        .with_note(say!(language, judge::install, how = installation(*toolchain))),
        Trouble::NoSuchCommand(command) => {
            said(Exit::BadInput, say!(language, judge::no_such_command, command))
        }
        Trouble::CannotStart { program, message } => {
            said(Exit::BadInput, say!(language, judge::cannot_start, program, message))
        }
        Trouble::System(message) => {
            said(Exit::BadInput, say!(language, judge::system_failed, message))
        }
    }
}

fn installation(toolchain: Toolchain) -> &'static str {
    let [windows, macos, linux] = match toolchain {
        Toolchain::C | Toolchain::Cpp => [
            "winget install BrechtSanders.WinLibs.POSIX.UCRT",
            "xcode-select --install",
            "sudo apt install g++",
        ],
        Toolchain::Java => [
            "winget install EclipseAdoptium.Temurin.21.JDK",
            "brew install --cask temurin",
            "sudo apt install default-jdk",
        ],
        Toolchain::Kotlin => [
            "https://kotlinlang.org/docs/command-line.html",
            "brew install kotlin",
            "sudo apt install kotlin",
        ],
        Toolchain::Python => {
            ["winget install Python.Python.3.13", "brew install python", "sudo apt install python3"]
        }
        Toolchain::PyPy => {
            ["https://pypy.org/download.html", "brew install pypy3", "sudo apt install pypy3"]
        }
        Toolchain::Node => {
            ["winget install OpenJS.NodeJS.LTS", "brew install node", "sudo apt install nodejs"]
        }
        Toolchain::Rust => ["https://rustup.rs"; 3],
        Toolchain::Go => {
            ["winget install GoLang.Go", "brew install go", "sudo apt install golang-go"]
        }
    };
    match std::env::consts::OS {
        "windows" => windows,
        "macos" => macos,
        _ => linux,
    }
}
