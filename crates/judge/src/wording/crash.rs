//! Words how a program crashed, and what usually causes that.

use tiltile_exec::Ending;
use tiltile_i18n::{Language, say};

const SIGNALS: [(i32, &str); 11] = [
    (2, "SIGINT"),
    (4, "SIGILL"),
    (5, "SIGTRAP"),
    (6, "SIGABRT"),
    (SIGFPE, "SIGFPE"),
    (9, "SIGKILL"),
    (Ending::SIGBUS, "SIGBUS"),
    (Ending::SIGSEGV, "SIGSEGV"),
    (13, "SIGPIPE"),
    (15, "SIGTERM"),
    (25, "SIGXFSZ"),
];
const SIGFPE: i32 = 8;
const DIVIDE_BY_ZERO: i32 = 0xc000_0094_u32.cast_signed();
const STACK_OVERFLOW: i32 = 0xc000_00fd_u32.cast_signed();

pub fn crash(ending: Ending, language: Language) -> Option<String> {
    match ending {
        Ending::Exited(code) => {
            let code =
                if code < 0 { format!("{:#X}", code.cast_unsigned()) } else { code.to_string() };
            Some(say!(language, judge::exited, code))
        }
        Ending::Signalled(number) => {
            let known = SIGNALS.iter().find(|(known, _)| *known == number);
            let signal = known.map_or(number.to_string(), |(_, name)| (*name).to_owned());
            Some(say!(language, judge::signalled, signal))
        }
        _ => None,
    }
}

/// Returns the usual causes of such an ending.
pub fn crash_advice(ending: Ending, language: Language) -> Option<String> {
    if ending.is_bad_address() || ending == Ending::Exited(STACK_OVERFLOW) {
        Some(say!(language, judge::bad_memory_access))
    } else if matches!(ending, Ending::Exited(DIVIDE_BY_ZERO) | Ending::Signalled(SIGFPE)) {
        Some(say!(language, judge::division_by_zero))
    } else {
        None
    }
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
