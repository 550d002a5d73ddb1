//! The form of Samsung's SW Expert Academy: a count of cases before the input, and `#1` before the
//! first answer.

const LABELS: [&[u8]; 2] = [b"#1", b"#2"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CaseCountHeader {
    #[default]
    Plain,
    /// The input gets the count, and the output stays as it is.
    Count,
    CountAndLabel,
}

/// Returns one input that holds both cases.
pub fn two_cases(first: &str, second: &str) -> String {
    format!("2\n{first}{second}")
}

pub fn without_label(output: &[u8]) -> Vec<u8> {
    output
        .split_inclusive(|&byte| byte == b'\n')
        .flat_map(|line| after_label(line).unwrap_or(line))
        .copied()
        .collect()
}

pub fn after_label(line: &[u8]) -> Option<&[u8]> {
    let rest = LABELS.iter().find_map(|&label| line.strip_prefix(label))?;
    let is_whole = rest.first().is_some_and(|&byte| byte.is_ascii_whitespace() || byte == b':');
    is_whole.then(|| rest.trim_ascii_start().strip_prefix(b":").unwrap_or(rest).trim_ascii_start())
}
