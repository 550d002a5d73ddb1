//! Seeded property tests, on formats that have every shape and rule between them.

use fastrand::Rng;

use super::parsed;
use crate::{Assumption, Format, InputModel, Phase, Schedule, Statement, infer};

const FORMATS: [&str; 18] = [
    "N  N 2..4\nx[N]  x 0.1..0.9, x decimals 1, x distinct",
    "N  N in 1 3 9\nN lines: t  t \"00:00\"..\"23:59\"",
    "A B  A -10^18..10^18, B -A^2..0-(A-3)*2, A+B != 7",
    "N K  N 1..50, K 1..N, N % 2 == 1\na[N]  a -9..1000000000, a distinct, a sorted\nb[K]  b 0..N-index",
    "N  N 1..40\np[N]  p 1..N, p permutation\nq[N]  q -1..N-1, q parents",
    "V E  V 2..30, E 1..60\nE lines: u v w  u v 1..V, w 1..10, u v simple, u v connected",
    "N  N 1..30\nN-1 lines: u v  u v 0..N-1, u < v, u v tree",
    "N M  N 2..20, M 0..40\nM lines: u v  u v 1..N, u v acyclic, u v distinct",
    "N M  N M 3..10\nN lines: s  s of \"#.RBO\", s length M, s border \"#\", s has 1 of \"R\", s has 1 of \"B\", s has 1..2 of \"O\"",
    "N  N 1..12\nN lines: a[N]  a 0..99, a symmetric, a diagonal 0",
    "N M  N M 2..9\nN lines: a[M]  a in 0 1 2, a first 0, a last 0, a has 1 or more of 2",
    "T  T 1..5\nT cases:\n  N M  N 1..9, M 1..50\n  a[N]  a 0..20, a sum >= M\n  blank",
    "cases until \"0\":\n  M  M 1..20\n  M lines: \"L\" | \"D\" | \"P\" c  c of \"a-z\", c length 1",
    "lines until end: k a[k] x  k 0..5, a 1..9, a distinct in each line, x -1..1, x decimals 3",
    "s  s of \"A-Z \\\"\\\\-\", s length 1..30\nt  t of \"AB\", t length 1..length(s)",
    "N  N 1..9\nN lines: w d  w of \"a-c\", w length 1..3, w distinct, d in \"up\" \"down\"",
    "N  N 1..9\nN lines: t a[until \"-1\"]  t 1..99, t decreasing, a 1..min(N, 5)",
    "N  N 2..9?\nN lines: a[index]  a 1..9?\nb[4]  b 0..9, b sum == N-1\nno other rules?",
];
const SCHEDULE: Schedule = Schedule { count: 160 };

fn inputs(model: &InputModel, seed: u64) -> Vec<String> {
    (0..SCHEDULE.count as u64).filter_map(|number| model.generate(SCHEDULE, seed, number)).collect()
}

#[test]
fn a_format_accepts_what_it_generates_and_generates_most_of_the_time() {
    for text in FORMATS {
        let model = InputModel::new(parsed(text), &[]);
        let mut made = inputs(&model, 1);
        assert_eq!(made, inputs(&model, 1));
        assert_ne!(made, inputs(&model, 2));
        for input in &made {
            assert_eq!(model.format().validate(input), Ok(()), "{text}\n{input}");
        }
        made.sort();
        made.dedup();
        assert!(made.len() > SCHEDULE.count / 3, "{} from {text}", made.len());
    }
}

#[test]
fn a_format_accepts_what_it_shrinks_to_and_shrinking_ends_small() {
    let mut random = Rng::with_seed(1);
    for text in FORMATS {
        let model = InputModel::new(parsed(text), &[]);
        let mut input = inputs(&model, 3).into_iter().max_by_key(String::len).unwrap();
        loop {
            let simpler = model.simpler(&input);
            let mut candidates =
                Vec::from_iter(simpler.cuts.iter().chain(&simpler.simplifications));
            random.shuffle(&mut candidates);
            let found = Vec::from_iter(candidates.iter().filter_map(|make| make()).take(8));
            for smaller in &found {
                assert_eq!(model.format().validate(smaller), Ok(()), "{text}\n{smaller}");
                assert!((smaller.len(), smaller) < (input.len(), &input));
            }
            let Some(smallest) = found.into_iter().min_by_key(String::len) else { break };
            input = smallest;
        }
        assert!(input.len() <= 40, "{text}\n{input}");
    }
}

#[test]
fn a_printed_format_reads_back_the_same() {
    let mut random = Rng::with_seed(1);
    let (mut read, mut refused) = (0, 0);
    // Each text is changed at random too, so that odd formats are printed and broken ones parsed.
    for (text, changes) in
        FORMATS.iter().flat_map(|text| (0..400).map(move |turn| (text, turn % 3)))
    {
        let mut characters = Vec::from_iter(text.chars());
        for _ in 0..changes {
            let at = random.usize(..characters.len());
            match random.choice("0159-+*/^%()?,. Naiu\n".chars().collect::<Vec<_>>()) {
                Some(new) if random.bool() => characters.insert(at, new),
                _ => drop(characters.remove(at)),
            }
        }
        let text = String::from_iter(characters);
        match Format::parse(&text) {
            Ok(format) => {
                assert_eq!(
                    Format::parse(&format.to_string()).as_ref(),
                    Ok(&format),
                    "{text}\n{format}"
                );
                let model = InputModel::new(format, &[]);
                if let Some(input) =
                    model.generate(SCHEDULE, 0, random.u64(..60)).filter(|it| it.len() < 300)
                {
                    model.simpler(&input).cuts.iter().take(5).for_each(|make| drop(make()));
                }
                read += usize::from(changes > 0);
            }
            Err(error) => {
                assert!(error.marked(&text).ends_with('^'));
                refused += 1;
            }
        }
    }
    assert!(read > 300 && refused > 300, "{read} {refused}");
}

#[test]
fn an_inferred_format_accepts_its_samples_and_reads_back_the_same() {
    for text in FORMATS {
        let made = inputs(&InputModel::new(parsed(text), &[]), 4);
        for samples in made[40..46].chunks(2) {
            let samples = Vec::from_iter(samples.iter().map(String::as_str));
            for format in infer(&samples, &Statement::default(), &[]) {
                assert_eq!(parsed(&format.to_string()), format);
                assert!(
                    format.has_guesses() && samples.iter().all(|it| format.validate(it).is_ok())
                );
            }
        }
    }
}

#[test]
fn no_statement_makes_inference_panic() {
    let words = "N M i A_i x1 N2 ≤ < ≥ ≠ , ( ) { } $ | ^ - * / … 0 1 109 1,000 1e99 0.5 999999999999999999999999999999999999999 \
                 줄 개의 이하 이상 보다 작거나 은 는 의 길이 자연수 부터 까지 at most between and lines min \\frac \\le ' \" . \n 입력 <p> </p> <sup>";
    let (words, mut random) = (Vec::from_iter(words.split(' ')), Rng::with_seed(1));
    let page = |_| {
        String::from_iter((0..60).flat_map(|_| {
            [words[random.usize(..words.len())], if random.bool() { " " } else { "" }]
        }))
    };
    let check = |page: &String| {
        let sample = "3 2\n1 2 3\nab\n";
        let formats = infer(&[sample], &Statement::read(page), &[]);
        assert!(
            !formats.is_empty()
                && formats.iter().all(|it| parsed(&it.to_string()).validate(sample).is_ok()),
            "{page}"
        );
    };
    let pages = Vec::from_iter((0..400).map(page));
    std::thread::scope(|scope| {
        for pages in pages.chunks(100) {
            scope.spawn(move || pages.iter().for_each(check));
        }
    });
}

#[test]
fn the_last_inputs_have_the_largest_sizes_and_values() {
    let model = InputModel::new(parsed("N  N 1..5000\na[N]  a 1..10^9"), &[]);
    let schedule = Schedule { count: 2000 };
    let (small, largest) =
        (0..40, (0..2000).filter(|&it| schedule.place_of(it).0 == Phase::Largest));
    assert!(small.filter_map(|it| model.generate(schedule, 0, it)).all(|input| input.len() < 20));
    let largest = Vec::from_iter(largest.filter_map(|it| model.generate(schedule, 0, it)));
    assert!(largest.contains(&format!("5000\n{}\n", ["1000000000"; 5000].join(" "))));
    assert!(largest.contains(&format!("5000\n{}\n", ["1"; 5000].join(" "))));
    // Sizes that no input could hold are cut down, and do not end the phase.
    let huge = InputModel::new(parsed("N  N 1..10^9\nN lines: s  s of \"01\", s length N"), &[]);
    assert!(
        huge.generate(schedule, 0, 1988)
            .is_some_and(|input| (200_000..3_000_000).contains(&input.len()))
    );
}

#[test]
fn an_input_leans_only_on_the_guesses_that_the_samples_do_not_cover() {
    let format = parsed("N  N 1..9\na[N]  a 0..99?\nno other rules?");
    let model = InputModel::new(format, &["6\n9 3 4 8 5 7\n"]);
    let codes = |input| Vec::from_iter(model.assumptions(input).iter().map(Assumption::code));
    assert_eq!(codes("2\n4 3\n"), ["no other rules?"]);
    assert_eq!(codes("2\n50 3\n"), ["a 0..99?", "no other rules?"]);
    assert_eq!(codes("2\n3 3\n"), ["no rule: a distinct?", "no other rules?"]);
    let simpler = model.simpler("3\n9 4 6\n");
    let all = Vec::from_iter(
        simpler.cuts.iter().chain(&simpler.simplifications).filter_map(|make| make()),
    );
    assert!(
        all.len() > 3
            && all.iter().all(|input| model.assumptions(input) == [Assumption::NoOtherRules])
    );

    let assumptions = |text| InputModel::new(parsed(text), &["1\n"]).assumptions("1\n");
    assert_eq!(
        (assumptions("N  N 1..9").len(), assumptions("N  N 1..9, N % 2 == 1?").len()),
        (0, 1)
    );
}
