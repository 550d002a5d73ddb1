use std::time::Duration;

use super::inferred;
use crate::{Sample, Statement};

fn sample(input: &str, answer: &str) -> Sample {
    Sample { input: input.into(), answer: Some(answer.into()) }
}

#[test]
fn samples_and_limits_come_from_a_page_in_either_language() {
    let korean = "문제\n문제집\n합 성공\n시간 제한\t메모리 제한\t제출\n1.5 초 (추가 시간 없음)\t128 MB\t99\n문제\n더하시오.\n입력\n두 수\n출력\n합\n\
                  예제 입력 1 복사\n1 2\n\n3\n예제 출력 1 복사\n6\n예제 입력 2 \n4 5\n예제 출력 2 \n9\n출처\n어딘가";
    let english = "A. Sum\ntime limit per test1500 ms\nmemory limit per test128 megabytes\nAdd.\nInput\nNumbers.\nOutput\nThe sum.\n\
                   Examples\ninputCopy\n1 2\n\n3\noutputCopy\n6\nInput\nCopy\n4 5\nOutput\nCopy\n9\nNote\nEasy.";
    let markdown = "Time Limit: 1.5 sec / Memory Limit: 128 MiB\n### Input\nNumbers.\n## Sample Input 1\n\n```\n1 2\n\n3\n```\n\
                    ## Sample Output 1\n```\n6\n```\nIt is 1+2+3.\n**Sample Input 2:**\n4 5\n\n**Sample Output 2:**\n9\n";
    for page in [korean, english, markdown] {
        let statement = Statement::read(page);
        assert_eq!(
            statement.samples,
            [sample("1 2\n\n3\n", "6\n"), sample("4 5\n", "9\n")],
            "{page}"
        );
        assert_eq!(
            (statement.time_limit, statement.memory_limit),
            (Some(Duration::from_millis(1500)), Some(128 << 20))
        );
        assert_eq!(statement.is_time_exact, page == korean);
    }
    assert_eq!(Statement::pasted("Add.\nSample Input 1\tSample Output 1\n1 2\n3\n").samples, []);
    assert_eq!(Statement::pasted(korean).samples.len(), 2);
    assert_eq!(
        Statement::pasted("\n3\n1 2 3").samples,
        [Sample { input: "3\n1 2 3\n".into(), answer: None }]
    );
}

#[test]
fn a_readme_of_baekjoonhub_gives_bounds_and_no_limits() {
    let readme = "# [Silver] 합 - 1\n### 성능 요약\n메모리: 31120 KB, 시간: 40 ms\n### 문제 설명\n<p>더하시오.</p>\n### 입력 \n\
                  <p>첫째 줄에 N(1 &le; N &lt; 10<sup>5</sup>), 둘째 줄에 A<sub>i</sub>가 주어진다. <mjx-container><mjx-math>7</mjx-math>\
                  <span>$|A_i| \\le 109$</span></mjx-container></p>\n### 출력 \n<p>합</p>";
    let statement = Statement::read(readme);
    assert!(
        statement.samples.is_empty()
            && statement.time_limit.is_none()
            && statement.memory_limit.is_none()
    );
    let format = crate::infer(&["3\n5 1 5\n"], &statement, &[])[0].to_string();
    assert_eq!(format, "N      N 1..99999\nA[N]   A -109..109\nno other rules?\n");
}

#[test]
fn several_answers_and_a_tolerance_are_told_apart() {
    let read = |title: &str, output: &str| {
        let statement = Statement::read(&format!("{title}\n문제\n가\n입력\n나\n출력\n{output}"));
        (statement.has_several_answers, statement.tolerance)
    };
    assert_eq!(read("합", "여러 개이면 가장 작은 것을 출력한다."), (false, None));
    assert_eq!(read("합", "답이 여러 가지이면 아무거나 출력한다."), (true, None));
    assert_eq!(read("Sum", "If there are several, print any of them."), (true, None));
    assert_eq!(read("Sum", "Do not print anything else. Do not output any spaces."), (false, None));
    assert_eq!(read("합 스페셜 저지", "경로를 출력한다."), (true, None));
    assert_eq!(read("합 스페셜 저지", "절대/상대 오차는 10-9까지 허용한다."), (false, Some(1e-9)));
    assert_eq!(
        read("Sum", "An absolute error of at most \n$10^{-4}$ is allowed."),
        (false, Some(1e-4))
    );
    assert_eq!(read("Sum", "Print \"error\" if there is none."), (false, None));
}

#[test]
fn bounds_are_read_as_statements_write_them() {
    for description in [
        "N(2 ≤ N ≤ 100,000)과 K가 주어진다. (0 ≤ K < N)",
        "N과 K가 주어진다. (0 <= K < N, 2 ≤ N ≤ 105)",
        "첫째 줄에 \n$N$과 \n$K$가 주어진다. \n$(2 \\le N \\leq 100\\,000;$ \n$0 \\le K \\lt N)$",
        "N과 K가 주어진다. N은 2 이상 10만 이하이고, K는 0보다 크거나 같고 N보다 작은 정수이다.",
        "A line with N and K (1 < N ≤ 10^5, 0 ≤ K ≤ N − 1).",
        "One line has N and K. N is between 2 and 100 000. K is at least 0 and less than N.",
    ] {
        assert_eq!(
            inferred(description, &["5 3\n"], &[]),
            "N K N 2..100000, K 0..N-1",
            "{description}"
        );
    }
    assert_eq!(inferred("h가 주어진다. (1 ≤ h ≤ 231)", &["5\n"], &[]), "h h 1..2147483648?");
    // A bound that a sample breaks has been misread.
    assert_eq!(inferred("N이 주어진다. (10 ≤ N ≤ 20)", &["5\n"], &[]), "a a 1..5?");
}
