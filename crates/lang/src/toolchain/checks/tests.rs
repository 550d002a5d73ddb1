use super::*;
use crate::source::Source;
use crate::toolchain::{Submission, Toolchain};

const PROGRAM: &str = "\
struct S { int k; S(int k) : k(k) {} int get() const { int t; return t; } };\r
int mark(S s)\r
{\r
    if (s.k) return 1;\r
}\r
int main() {\r
    int a = 0, b, *c, d[4][4];\r
    for (int i; i < 4; i++) { std::cin >> a; a * 2; return a; }\r
    static int e; queue<S> q; int f[2] = {1, 2};\r
}\r
";

fn submission(name: &str) -> Submission {
    let source = Source::new(name.into(), PROGRAM.as_bytes());
    Submission::new(source, Toolchain::of_source(name.as_ref()).unwrap())
}

fn brief(defects: Vec<Defect>) -> Vec<String> {
    let brief = |it: Defect| {
        format!("{} {:?} {} {:?}", it.kind.name(), it.line, it.name.unwrap_or_default(), it.witness)
    };
    defects.into_iter().map(brief).collect()
}

#[test]
fn only_variables_without_a_value_are_candidates() {
    let submission = submission("a.cpp");
    let locals = unset_locals(&submission);
    let found: Vec<_> = locals.iter().map(|local| (local.name.as_str(), local.line)).collect();
    assert_eq!(found, [("t", 1), ("b", 7), ("c", 7), ("d", 7), ("i", 8)]);
    let edits: Vec<_> = locals.into_iter().map(|local| local.zeroing).collect();
    let zeroed = "int a = 0, b={}, *c={}, d[4][4];__builtin_memset(d,0,sizeof d);\n";
    assert!(submission.copy(&edits).text.contains(zeroed));
}

#[test]
fn warnings_of_either_compiler_are_placed() {
    let messages = "\
main.cpp:5:1: warning: control reaches end of non-void function [-Wreturn-type]
main.cpp:1:71: warning: 't' is used uninitialized [-Wuninitialized]
main.cpp:8:17: warning: variable 'i' is uninitialized when used here [-Wuninitialized]
main.cpp:7:9: warning: array subscript 4 is above array bounds of 'int [4]' [-Warray-bounds=]
/usr/include/vector:7:9: warning: array subscript 4 is above array bounds [-Warray-bounds]
domain.cpp:7:9: warning: array subscript 4 is above array bounds [-Warray-bounds]
main.cpp:6:1: warning: return type defaults to 'int' [-Wreturn-type]
main.cpp:7:9: warning: unused variable 'b' [-Wunused-variable]";
    let certain = [
        "unset-variable Some(1) t Compiler",
        "unset-variable Some(8) i Compiler",
        "out-of-bounds Some(7)  Compiler",
    ];
    let found = |has_sanitizers| {
        brief(in_compiler_messages(messages, &submission("a.cpp"), has_sanitizers))
    };
    assert_eq!(found(true), certain);
    assert_eq!(found(false), [&["missing-return Some(2) mark Compiler"][..], &certain].concat());
}

#[test]
fn a_report_is_placed_at_the_first_frame_in_the_users_file() {
    let errors = "\
==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x1 at pc 0x2
READ of size 4 at 0x1 thread T0
    #0 0x1 in scanf_common ../sanitizer_common_interceptors_format.inc:342
    #1 0x2 in main main.cpp:9
    #2 0x3 in start main.cpp:6

freed by thread T0 here:
    #0 0x4 in main main.cpp:7
main.cpp:8:5: runtime error: index 9 out of bounds for type 'int [4]'
main.cpp:7:5: runtime error: signed integer overflow
==1==ERROR: AddressSanitizer: SEGV on unknown address 0x0
==1==The signal is caused by a READ memory access.
    #0 0x2 in main main.cpp:8:5
main.cpp:2:5: runtime error: execution reached the end of a value-returning function without returning a value";
    let wanted = [
        "freed-memory Some(9)  Run",
        "out-of-bounds Some(8)  Crash",
        "missing-return Some(2) mark Run",
    ];
    assert_eq!(brief(in_sanitizer_reports(errors, &submission("a.cpp"))), wanted);
}

#[test]
fn a_sanitizers_own_failure_is_no_defect() {
    let errors = "\
==1==ERROR: AddressSanitizer: SEGV on unknown address 0x0
    #0 0x2 in __asan_init asan_rtl.cpp:8
==1==ERROR: AddressSanitizer: stack-overflow on address 0x7
    #0 0x2 in main main.cpp:8
==1==ERROR: AddressSanitizer failed to allocate 0xdfff0001000 bytes";
    assert_eq!(in_sanitizer_reports(errors, &submission("a.cpp")), []);
}
