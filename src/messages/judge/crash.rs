//! How a program that crashed came to its end, and what usually causes that.

use crate::judge::executor::Ending;
use crate::messages::{Language, say};

const SIGNALS: [(i32, &str); 11] = [
    (2, "SIGINT"),
    (4, "SIGILL"),
    (5, "SIGTRAP"),
    (6, "SIGABRT"),
    (8, "SIGFPE"),
    (9, "SIGKILL"),
    (Ending::SIGBUS, "SIGBUS"),
    (Ending::SIGSEGV, "SIGSEGV"),
    (13, "SIGPIPE"),
    (15, "SIGTERM"),
    (25, "SIGXFSZ"),
];
const DIVIDE_BY_ZERO: u32 = 0xc000_0094;
const STACK_OVERFLOW: u32 = 0xc000_00fd;

/// The usual causes are left out when the real one `is_explained`.
pub fn crash(ending: Ending, is_explained: bool, language: Language) -> Option<String> {
    let (said, is_overflow, is_division) = match ending {
        Ending::Exited(code) => {
            let exception = code.cast_unsigned();
            let code = if code < 0 { format!("{exception:#X}") } else { code.to_string() };
            (
                say!(language, judge::exited, code),
                exception == STACK_OVERFLOW,
                exception == DIVIDE_BY_ZERO,
            )
        }
        Ending::Signalled(number) => {
            let known = SIGNALS.iter().find(|(known, _)| *known == number);
            let signal = known.map_or(number.to_string(), |(_, name)| (*name).to_owned());
            (say!(language, judge::signalled, signal), false, signal == "SIGFPE")
        }
        _ => return None,
    };
    Some(match (is_overflow || ending.is_bad_address(), is_division) {
        _ if is_explained => said,
        (true, _) => format!("{said} {}", say!(language, judge::bad_memory_access)),
        (_, true) => format!("{said} {}", say!(language, judge::division_by_zero)),
        _ => said,
    })
}

#[cfg(all(test, unix))]
#[test]
fn the_signals_have_this_systems_numbers() {
    use libc::*;
    let numbers = [
        SIGINT, SIGILL, SIGTRAP, SIGABRT, SIGFPE, SIGKILL, SIGBUS, SIGSEGV, SIGPIPE, SIGTERM,
        SIGXFSZ,
    ];
    assert_eq!(SIGNALS.map(|(number, _)| number), numbers);
}
