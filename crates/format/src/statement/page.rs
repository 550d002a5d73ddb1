//! Splits a page into its sections, and reads its samples and limits.

use std::time::Duration;

use super::markup::{plain_math, without_html};
use super::{Sample, Statement};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    /// What stands before the first heading.
    Top,
    Story,
    Input,
    Output,
    Limits,
    /// Under it, the headings of input and output are those of samples.
    Examples,
    SampleInput,
    SampleOutput,
    Other,
}

/// Each is in lower case, with no spaces or number.
const HEADINGS: [(Section, &str); 6] = [
    (Section::Story, "문제 문제설명 problem problemstatement statement description"),
    (Section::Input, "입력 입력형식 입력설명 input inputformat inputspecification theinput"),
    (Section::Output, "출력 출력형식 출력설명 output outputformat outputspecification theoutput"),
    (Section::Limits, "제한 제한사항 제약조건 제약사항 constraints limits"),
    (Section::Examples, "예제 입출력예 입출력예시 example examples sample samples"),
    (
        Section::Other,
        "힌트 노트 출처 알고리즘분류 분류 서브태스크 메모 예제설명 채점및기타정보 비슷한문제 성능요약 제출일자 \
         시간제한 메모리제한 hint hints note notes explanation source scoring subtasks",
    ),
];
const MAX_HEADING_WORDS: usize = 6;
/// The heading of a sample has one of these, and a word for input or output.
const SAMPLE_WORDS: [&str; 4] = ["예제", "예시", "sample", "example"];
const LINKING_WORDS: [&str; 3] = ["for", "the", "예"];
const TIME_LABELS: [&str; 2] = ["시간 제한", "time limit"];
const TIME_UNITS: [(&str, f64); 4] = [("ms", 1e-3), ("millis", 1e-3), ("초", 1.0), ("s", 1.0)];
const MEMORY_UNITS: [(&str, f64); 8] = [
    ("mb", 1.0),
    ("mib", 1.0),
    ("mega", 1.0),
    ("gb", 1024.0),
    ("gib", 1024.0),
    ("giga", 1024.0),
    ("kb", 1.0 / 1024.0),
    ("kib", 1.0 / 1024.0),
];
const SPECIAL_JUDGE: [&str; 2] = ["스페셜 저지", "special judge"];
const ERROR_WORDS: [&str; 5] = ["오차", " error", "precision", "accura", "within"];
const ANY_ANSWER: [&str; 12] = [
    "아무거나",
    "아무 거나",
    "아무것이나",
    "아무 것이나",
    "임의의 순서",
    "순서는 상관",
    "any of them",
    "any one of",
    "print any ",
    "output any ",
    "any order",
    "any will be accepted",
];
const ANY_CASE: [&str; 4] =
    ["any case", "case-insensitive", "case insensitive", "대소문자를 구분하지"];
/// The error that is allowed where a statement speaks of one, and its size cannot be read.
const WIDEST_TOLERANCE: f64 = 1e-2;

impl Statement {
    /// Reads a page. With no heading, all of it is taken to describe the input.
    pub fn read(page: &str) -> Self {
        let page = without_html(page);
        let sections = sections(&page);
        let text_of = |wanted: &[Section]| {
            let own = sections.iter().filter(|(section, _)| wanted.contains(section));
            plain_math(&String::from_iter(own.map(|(_, text)| format!("{text}\n"))))
        };
        // A site's menu may have the story's heading too.
        let story = sections.iter().rfind(|it| it.0 == Section::Story).unwrap_or(&sections[0]);
        let (story, output) = (plain_math(&story.1), text_of(&[Section::Output]));
        let has_input = sections.iter().any(|it| it.0 == Section::Input);
        let input = text_of(&[Section::Input, Section::Limits]);
        let lowercase = page.to_lowercase();
        // The labels stand beside the title, just above the limits.
        let limits =
            TIME_LABELS.iter().filter_map(|label| lowercase.find(label)).min().unwrap_or(0);
        let title = &lowercase[lowercase.floor_char_boundary(limits.saturating_sub(300))
            ..lowercase.floor_char_boundary(limits + 200)];
        let is_special = SPECIAL_JUDGE.iter().any(|label| title.contains(label));
        let about_output = output.to_lowercase();
        let is_said = |phrase: &&str| {
            about_output.match_indices(phrase).any(|(at, _)| !about_output[..at].ends_with("not "))
        };
        let tolerance = tolerance(&about_output)
            .or_else(|| tolerance(&story.to_lowercase()).filter(|_| is_special));
        Self {
            samples: samples(&sections),
            time_limit: amount(&lowercase, TIME_LABELS, &TIME_UNITS).map(Duration::from_secs_f64),
            is_time_exact: title.contains("(추가 시간 없음)"),
            memory_limit: amount(&lowercase, ["메모리 제한", "memory limit"], &MEMORY_UNITS)
                .map(|megabytes| (megabytes * f64::from(1 << 20)) as u64),
            has_several_answers: is_special && tolerance.is_none()
                || ANY_ANSWER.iter().any(is_said),
            ignores_case: ANY_CASE.iter().any(is_said),
            is_compared_exactly: !is_special && title.contains("정답 비율"),
            is_interactive: title.contains("인터랙티브")
                || lowercase.contains("is an interactive problem"),
            tolerance,
            input: if has_input { input } else { story.clone() + &input },
            story,
            output,
        }
    }

    /// Reads what a user has pasted: a page with its samples, or else one sample's input.
    pub fn pasted(text: &str) -> Self {
        let plain = without_html(text);
        let page_sections = [Section::Input, Section::Examples, Section::SampleInput];
        if sections(&plain).iter().any(|(section, _)| page_sections.contains(section)) {
            return Self::read(text);
        }
        let samples =
            Vec::from_iter(sample_text(&plain).map(|input| Sample { input, answer: None }));
        Self { samples, ..Self::default() }
    }
}

fn sections(page: &str) -> Vec<(Section, String)> {
    let mut sections = vec![(Section::Top, String::new())];
    for line in page.lines() {
        let has_had = |wanted| sections.iter().any(|(section, _)| *section == wanted);
        let are_samples = has_had(Section::Examples) || has_had(Section::SampleInput);
        let next = match (heading(line), sections[sections.len() - 1].0) {
            (Some(Section::Input), _) if are_samples => Some(Section::SampleInput),
            (Some(Section::Output), _) if are_samples => Some(Section::SampleOutput),
            // A site's menu may have such a word, and so may a sample.
            (Some(Section::Examples), Section::Top) if line.len() < 10 => None,
            (Some(Section::Story | Section::Other), Section::SampleInput) => None,
            _ if line.split_whitespace().count() > MAX_HEADING_WORDS => None,
            (Some(Section::Story), _) if has_had(Section::Input) => Some(Section::Other),
            (Some(Section::Other), Section::Top) if !line.starts_with('#') => None,
            (next, _) => next,
        };
        match (next, sections.last_mut()) {
            (None, Some((_, text))) => text.extend([line.trim_end(), "\n"]),
            (next, _) => sections.extend(next.map(|section| (section, String::new()))),
        }
    }
    sections
}

fn heading(line: &str) -> Option<Section> {
    let is_decoration =
        |it: char| it.is_whitespace() || it.is_ascii_digit() || "#*:[]<>".contains(it);
    let words = line.get(..line.len().min(80))?.to_lowercase().replace(is_decoration, "");
    let words = words.trim_end_matches("복사").trim_end_matches("copy");
    let known = HEADINGS.iter().find(|(_, known)| known.split(' ').any(|it| it == words));
    let [inputs, outputs] = [["입력", "input"], ["출력", "output"]];
    let parts = SAMPLE_WORDS.iter().chain(&inputs).chain(&outputs).chain(&LINKING_WORDS);
    let is_of_sample = parts.fold(words.to_owned(), |rest, part| rest.replace(part, "")).is_empty();
    let place = |wanted: [&str; 2]| wanted.iter().find_map(|word| words.find(word));
    known.map(|it| it.0).or(match (place(inputs), place(outputs)) {
        _ if !is_of_sample => None,
        // An input and its output side by side are copied as one text, which cannot be split.
        (Some(input), Some(output)) if input < output => Some(Section::Examples),
        (_, Some(_)) => Some(Section::SampleOutput),
        (input, None) => input.map(|_| Section::SampleInput),
    })
}

fn samples(sections: &[(Section, String)]) -> Vec<Sample> {
    let mut samples = Vec::new();
    for (number, (_, text)) in
        sections.iter().enumerate().filter(|it| it.1.0 == Section::SampleInput)
    {
        let answer = sections.get(number + 1).filter(|it| it.0 == Section::SampleOutput);
        let answer = answer.and_then(|(_, text)| sample_text(text));
        samples.extend(sample_text(text).map(|input| Sample { input, answer }));
    }
    samples
}

/// Returns a sample without the button above it, a code fence, or empty lines round it.
fn sample_text(text: &str) -> Option<String> {
    let is_padding =
        |line: &&str| ["", "Copy", "복사"].contains(&line.trim()) || line.starts_with("```");
    let lines = text.lines().skip_while(is_padding).take_while(|line| !line.starts_with("```"));
    let text = Vec::from_iter(lines).join("\n");
    (!text.trim().is_empty()).then(|| format!("{}\n", text.trim_end()))
}

/// Returns the first amount in one of `units` that comes soon after one of the `labels`.
fn amount(page: &str, labels: [&str; 2], units: &[(&str, f64)]) -> Option<f64> {
    let after = &page[labels.iter().filter_map(|label| page.find(label)).min()?..];
    let near = &after[..after.floor_char_boundary(240)];
    let is_numeric = |it: char| it.is_ascii_digit() || it == '.';
    let mut rest = near;
    while let Some(start) = rest.find(|it: char| it.is_ascii_digit()) {
        let number;
        (number, rest) = rest[start..].split_at(rest[start..].find(|it| !is_numeric(it))?);
        if let Some((_, factor)) =
            units.iter().find(|(unit, _)| rest.trim_start_matches(' ').starts_with(unit))
        {
            return Some(number.parse::<f64>().ok()? * factor)
                .filter(|it| (0.001..=86_400.0).contains(it));
        }
    }
    None
}

/// Reads the error in a sentence such as "an absolute error of 10^-6 is allowed".
fn tolerance(prose: &str) -> Option<f64> {
    let is_about_error = |line: &&str| ERROR_WORDS.iter().any(|word| line.contains(word));
    let sentence = prose.replace("\n$", "$");
    let sentence = sentence.lines().find(is_about_error)?.replace(['^', '{', '}', '$'], "");
    let mut words = sentence.split(|it: char| !it.is_ascii_digit() && !".-e".contains(it));
    let error =
        |word: &str| word.trim_matches(['.', 'e']).replace("10-", "1e-").parse::<f64>().ok();
    let stated = words.find_map(|word| error(word).filter(|&error| error > 0.0 && error < 1.0));
    let is_of_numbers =
        ["절대", "상대", "absolute", "relative"].iter().any(|it| sentence.contains(it));
    stated.or(is_of_numbers.then_some(WIDEST_TOLERANCE))
}
