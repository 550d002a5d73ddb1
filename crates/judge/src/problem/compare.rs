//! Compares an output with the expected answer, for a problem that has no checker.

use tiltile_i18n::Message;

use super::TestCase;

/// The class of an output that holds the right answer and more. It is also that mistake's name.
pub const EXTRA_OUTPUT: &str = "extra-output";

/// Why an output is wrong.
#[derive(Clone, Debug)]
pub struct Rejection {
    /// The kind of failure. Shrinking keeps it, so that one fault does not turn into another.
    pub class: &'static str,
    /// `None` if the two answers say it all.
    pub reason: Option<Message>,
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

pub fn by_words(case: &TestCase, output: &[u8]) -> Option<Rejection> {
    let is_right = |output: &[u8]| words(output).eq(words(case.expected.as_bytes()));
    let class = match output.trim_ascii() {
        output if is_right(output) => return None,
        b"" => "empty",
        output if first_and_last_lines(case, output).into_iter().any(is_right) => EXTRA_OUTPUT,
        _ => "different",
    };
    Some(Rejection { class, reason: None })
}

/// Returns as many lines as the expected answer has, from each end of `output`.
pub fn first_and_last_lines<'o>(case: &TestCase, output: &'o [u8]) -> [&'o [u8]; 2] {
    let (output, count) = (output.trim_ascii(), case.expected.trim().lines().count());
    let lengths = || output.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::len);
    let first: usize = lengths().take(count).sum();
    let last: usize = lengths().rev().take(count).sum();
    [&output[..first], &output[output.len() - last..]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_space_does_not_matter_and_extra_lines_are_told_from_a_wrong_answer() {
        let case = TestCase::new("", "2\n1 3\n");
        for (output, class) in [
            ("2\r\n1  3", None),
            ("2 1 3\n\n", None),
            (" \n", Some("empty")),
            ("debug\n2\n1 3\n", Some(EXTRA_OUTPUT)),
            ("2\n1 3\ndone", Some(EXTRA_OUTPUT)),
            ("2\n1 3 4\n", Some("different")),
            ("2\n13\n", Some("different")),
        ] {
            let found = by_words(&case, output.as_bytes()).map(|rejection| rejection.class);
            assert_eq!(found, class, "{output:?}");
        }
    }
}
