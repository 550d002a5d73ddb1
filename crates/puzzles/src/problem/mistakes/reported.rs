//! Recognises an online judge's verdict, or the message of a crash, where an output was expected.

use super::Mistake;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportedVerdict {
    TimeLimit,
    MemoryLimit,
    /// A crash that a bad index may be behind.
    Crash,
    Other,
}

/// The verdicts' letters, and phrases in lower case with no spaces. The first that fits decides.
const SIGNS: [(ReportedVerdict, &str, &str); 4] = [
    (ReportedVerdict::TimeLimit, "tle", "시간초과 timelimit timeout"),
    (
        ReportedVerdict::MemoryLimit,
        "mle",
        "메모리초과 memorylimit memoryerror outofmemory bad_alloc recursionerror stackoverflow callstack",
    ),
    (
        ReportedVerdict::Other,
        "wa ce ole pe",
        "틀렸 wronganswer 출력초과 출력형식 컴파일에러 compil syntaxerror nameerror valueerror zerodivision \
         modulenotfound filenotfound numberformat eoferror",
    ),
    (
        ReportedVerdict::Crash,
        "re rte",
        "런타임 runtimeerror traceback exceptioninthread indexerror typeerror outofbounds segfault \
         segmentationfault",
    ),
];

impl ReportedVerdict {
    pub fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(char::is_whitespace, "");
        let fits = |(_, codes, phrases): &&(Self, &str, &str)| {
            codes.split(' ').any(|code| code == text)
                || phrases.split(' ').any(|it| text.contains(it))
        };
        SIGNS.iter().find(fits).map(|it| it.0)
    }

    /// Whether a program with that mistake can get it.
    pub fn fits(self, mistake: Mistake) -> bool {
        match self {
            Self::TimeLimit => mistake.verdict() == Some("TLE"),
            Self::MemoryLimit => matches!(mistake, Mistake::NoVisitedSet | Mistake::CopiesPaths),
            Self::Crash => mistake.verdict() == Some("RE"),
            Self::Other => false,
        }
    }
}
