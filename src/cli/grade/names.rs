//! What the name of a file or a folder says about it.

use std::ffi::OsStr;

use tiltile_folder::name_words;
use tiltile_i18n::decode;
use tiltile_lang::toolchain::Toolchain;
use tiltile_puzzles::problem::Problem;
use unicode_normalization::UnicodeNormalization;

use super::attempts;

/// What students call a program, a version of it, or a part of its project.
const PROGRAM_WORDS: &str = "main sol solution solve solver answer code source src app program \
    project lib util utils test tests old new final copy backup temp draft v ver version boj \
    baekjoon problem marble marbles domino bfs dfs c cpp java py python js \
    풀이 코드 소스 정답 답안 최종 수정 수정본 복사본 백업 연습 백준 문제 번 구슬 탈출 구슬탈출 과외맨";
/// What teachers call a folder of several students' work.
const GROUP_WORDS: &str = "hw homework assignment assignments lab task week class all late \
    submissions students download downloads export 과제 숙제 실습 주차 제출 제출물 과제제출 지각 전체";
/// What a teacher or a platform leaves beside the students' work.
const MATERIAL_NAMES: &str = "readme index manifest metadata input output sample samples example \
    examples test tests testcases problem grades notes lib include 명단 문제 안내 예제";
const MATERIAL_EXTENSIONS: &str = "csv tsv xls xlsx json xml yml yaml toml ini log in out ans";
/// A number of this many digits may be a student's.
pub const STUDENT_NUMBER_DIGITS: usize = 5;

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Decodes a name on the disk. macOS stores Hangul decomposed, and `unzip` leaves CP949 as it is.
pub fn decode_name(name: &OsStr) -> String {
    decode(name.as_encoded_bytes()).nfc().collect()
}

/// Returns the extension, in small letters.
pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

/// Removes a second extension, since Notepad saves `Main.java` as `Main.java.txt`.
pub fn without_txt(name: &str) -> &str {
    let shorter = name.get(..name.len().saturating_sub(4)).filter(|_| extension(name) == "txt");
    shorter.filter(|it| Toolchain::of_source(it.as_ref()).is_some()).unwrap_or(name)
}

pub fn toolchain(name: &str) -> Option<&'static Toolchain> {
    Toolchain::of_source(without_txt(name).as_ref())
}

pub fn stem(name: &str) -> &str {
    let name = without_txt(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Removes the number of a copy. A browser calls a second download `kim (1)` or `kim(1)`.
pub fn without_copy_number(stem: &str) -> &str {
    let parts = stem.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let parts = parts.filter(|(_, number)| is_number(number) && number.len() <= 3);
    parts.map_or(stem, |(name, _)| name.trim_end())
}

/// The runs of letters and the runs of digits, in small letters.
pub fn words(name: &str) -> Vec<String> {
    name_words(&name.to_lowercase())
}

/// Whether `name`, found in the folder called `parent`, may stand for a student. `kim_v2` in `kim`
/// does not, while `main (1)` may be a second student's download.
pub fn may_be_student(name: &str, parent: &str) -> bool {
    let (own, inherited) = (words(name), words(parent));
    let is_bare_number = own.iter().all(|word| is_number(word));
    let is_impersonal = |word: &String| match is_number(word) {
        _ if inherited.contains(word) => true,
        true if word.parse().ok().and_then(Problem::from_id).is_some() => true,
        true => word.len() < STUDENT_NUMBER_DIGITS && !is_bare_number,
        false => is_about_work(word),
    };
    without_copy_number(name) != name || !own.iter().all(is_impersonal)
}

/// Whether it names a folder of several students' work, as `late` or `hw1` does.
pub fn is_group(name: &str) -> bool {
    !may_be_student(name, "") && words(name).iter().any(|word| is_listed(GROUP_WORDS, word))
}

/// Whether a name marks work as late. The mark must come after any other words but those about the
/// work, so `kim_late_v2` does and `late_fee` does not.
pub fn says_late(name: &str) -> bool {
    let is_late =
        |word: &str| word == "late" || ["지각", "지각제출"].iter().any(|it| word.ends_with(it));
    let is_passed_over = |word: &str| {
        is_number(word) || is_about_work(word) || attempts::without_marks(word).is_empty()
    };
    let name =
        if toolchain(name).is_some() || extension(name) == "zip" { stem(name) } else { name };
    words(name)
        .iter()
        .rfind(|word| is_late(word) || !is_passed_over(word))
        .is_some_and(|word| is_late(word))
}

/// Whether a word in small letters says what the work is, and not whose.
pub fn is_about_work(word: &str) -> bool {
    is_listed(PROGRAM_WORDS, word) || is_listed(GROUP_WORDS, word)
}

/// Whether it names a section, as `1분반`, `A반` or `Section 2` does.
pub fn is_section(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_mark = |character: char| character.is_ascii_digit() || " _-".contains(character);
    let lettered = name
        .strip_suffix('반')
        .is_some_and(|it| it.ends_with(|it: char| it.is_ascii_alphanumeric()));
    lettered || ["분반", "section"].contains(&name.trim_matches(is_mark))
}

/// Whether a file or folder that holds no program is the teacher's or the platform's.
pub fn is_course_material(name: &str) -> bool {
    let mut words = words(stem(name));
    words.retain(|word| !is_number(word));
    is_listed(MATERIAL_EXTENSIONS, &extension(name))
        || words.iter().any(|word| word == "metadata")
        || !words.is_empty() && words.iter().all(|word| is_listed(MATERIAL_NAMES, word))
}

/// A name that every system allows for one file, and that leads nowhere else.
pub fn file_name(text: &str) -> String {
    const MAX_BYTES: usize = 120;
    let is_plain = |it: char| !it.is_control() && !r#"<>:"/\|?*"#.contains(it);
    let name = String::from_iter(text.chars().map(|it| if is_plain(it) { it } else { '_' }));
    // The end has the extension.
    let name = name[name.ceil_char_boundary(name.len().saturating_sub(MAX_BYTES))..]
        .trim_matches([' ', '.']);
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_device = ["", "CON", "PRN", "AUX", "NUL"].contains(&stem.as_str())
        || matches!(
            stem.as_bytes(),
            [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9']
        );
    format!("{}{name}", if is_device { "_" } else { "" })
}
