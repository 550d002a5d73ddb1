//! The messages of tiltile, in English and Korean.
//!
//! Every sentence lives in `locales/AREA.toml`, and `say!(language, AREA::key, name = value)` fills
//! it in. `{name}` is replaced by its value. `{name|first|second}` chooses a form by the value: in
//! English the first is the singular, and in Korean it is the particle that follows a consonant.

mod characters;
mod decode;
mod shorten;
mod system_error;

use std::fmt::{self, Debug, Display};
use std::rc::Rc;

pub use characters::{is_display_control, plain_form};
pub use decode::{decode, decoding_reader, encoding_of};
pub use shorten::{clipped, excerpt, is_clipped, opening, some_of};
pub use system_error::{Protected, error_of_kind, system_error};

/// One struct for each message. `build.rs` writes them.
#[allow(non_camel_case_types)]
pub mod catalogue {
    include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));
}

/// Returns a message of the catalogue, with its placeholders filled in.
#[macro_export]
macro_rules! say {
    ($language:expr, $area:ident::$key:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::catalogue::$area::$key {
            $($name: $crate::say!(@value $name $(= $value)?)),*
        }
        .say($language)
    };
    (@value $name:ident) => { &$name };
    (@value $name:ident = $value:expr) => { &$value };
}

/// A language that tiltile speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Korean.
    Korean,
}

impl Language {
    /// Returns its tag for a web page.
    #[doc(hidden)]
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }

    /// The language of a locale name such as `ko`, `ko-KR` or `ko_KR.UTF-8`; English for any other.
    #[doc(hidden)]
    pub fn of_locale(locale: &str) -> Self {
        let language = locale.split(['-', '_', '.', ':', '@']).next().unwrap_or_default();
        if language.eq_ignore_ascii_case("ko") { Self::Korean } else { Self::English }
    }
}

/// Something that can be worded in each [`Language`]. An error's `Display` is its English wording.
pub trait Localize {
    /// One line for a person to read. The wording may change between releases.
    fn localize(&self, language: Language) -> String;
}

/// A sentence that is put into words only when its reader's language is known.
#[derive(Clone)]
pub struct Message(Rc<dyn Fn(Language) -> String>);

impl Message {
    pub fn new(words: impl Fn(Language) -> String + 'static) -> Self {
        Self(Rc::new(words))
    }

    pub fn of(fact: impl Localize + 'static) -> Self {
        Self::new(move |language| fact.localize(language))
    }
}

impl Localize for Message {
    fn localize(&self, language: Language) -> String {
        self.0(language)
    }
}

impl Debug for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.localize(Language::English), formatter)
    }
}

/// One message of the catalogue.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub key: &'static str,
    pub en: &'static str,
    pub ko: &'static str,
}

impl Entry {
    pub fn template(&self, language: Language) -> &'static str {
        match language {
            Language::English => self.en,
            Language::Korean => self.ko,
        }
    }

    /// Values are never scanned for placeholders, so users' text stays text.
    pub fn fill(&self, language: Language, arguments: &[(&str, &dyn Display)]) -> String {
        let mut pieces = self.template(language).split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (placeholder, literal) = piece.split_once('}').unwrap_or((piece, ""));
            let mut parts = placeholder.split('|');
            let name = parts.next().unwrap_or_default();
            let argument = arguments.iter().find(|(other, _)| *other == name);
            debug_assert!(argument.is_some(), "{} has no value for {name}", self.key);
            let value = argument.map(|(_, value)| value.to_string()).unwrap_or_default();
            text += match (parts.next(), parts.next()) {
                (Some(first), Some(_)) if takes_first_form(&value, first, language) => first,
                (Some(_), Some(second)) => second,
                _ => &value,
            };
            text += literal;
        }
        text
    }
}

fn takes_first_form(value: &str, first_form: &str, language: Language) -> bool {
    const RIEUL: u32 = 8;
    if language == Language::English {
        return value == "1";
    }
    // The final consonant of the value as it is read aloud, numbered as in Unicode; 0 for none.
    let last = value.chars().rfind(|letter| letter.is_alphanumeric());
    let consonant = match last.map(|letter| letter.to_ascii_uppercase()) {
        Some(syllable @ '가'..='힣') => (syllable as u32 - '가' as u32) % 28,
        Some('1' | '7' | '8' | 'L' | 'R') => RIEUL,
        Some('0' | '3' | '6' | 'M' | 'N') => 1,
        _ => 0,
    };
    consonant != 0 && !(consonant == RIEUL && first_form.starts_with('으'))
}

/// A count with commas between thousands, as both languages write it.
pub fn grouped(count: impl Display) -> String {
    let digits = count.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// An amount of memory, such as `512 MiB` or `1.5 GiB`.
pub fn byte_size(bytes: u64) -> String {
    let scale = (bytes.max(1).ilog2() / 10).min(4);
    let amount = format!("{:.1}", bytes as f64 / (1u64 << (10 * scale)) as f64);
    let unit = ["B", "KiB", "MiB", "GiB", "TiB"][scale as usize];
    format!("{} {unit}", amount.trim_end_matches(".0"))
}

/// Users' text, made safe to show: nothing in it can move a terminal's cursor or reorder a line.
pub fn printable(text: &str) -> String {
    let shown = |letter: char| match letter {
        '\t' => ' ',
        _ if is_display_control(letter) => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(shown).collect()
}

/// A path as messages name it.
pub fn printable_path(path: &std::path::Path) -> String {
    printable(&path.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn placeholders(template: &str) -> BTreeSet<&str> {
        template.split('{').skip(1).filter_map(|rest| rest.split(['}', '|']).next()).collect()
    }

    #[test]
    fn every_message_has_both_languages_and_the_same_placeholders() {
        for (area, entries) in catalogue::AREAS {
            for Entry { key, en, ko } in *entries {
                assert!(!en.trim().is_empty(), "{area}.{key} lacks English");
                assert!(!ko.trim().is_empty(), "{area}.{key} lacks Korean");
                assert_eq!(placeholders(en), placeholders(ko), "{area}.{key}");
                let is_hangul = |letter| ('가'..='힣').contains(&letter);
                let literal = |piece: &str| piece.rsplit('}').next().unwrap().to_owned();
                let words = en.split('{').map(literal).collect::<String>();
                let is_sentence = words.split(' ').filter(|word| word.len() > 2).count() > 3;
                assert!(!is_sentence || ko.contains(is_hangul), "{area}.{key} is not translated");
            }
        }
    }

    fn sources(folder: &std::path::Path, text: &mut String) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                sources(&path, text);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                *text += &std::fs::read_to_string(path).unwrap();
            }
        }
    }

    #[test]
    fn every_message_is_used() {
        let (root, mut text) = (concat!(env!("CARGO_MANIFEST_DIR"), "/../.."), String::new());
        for folder in ["src", "crates"] {
            sources(&std::path::Path::new(root).join(folder), &mut text);
        }
        let words = text.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
        let paths = BTreeSet::from_iter(words);
        // The web page's own test looks for the uses of its messages.
        for (area, entries) in catalogue::AREAS.iter().filter(|(area, _)| *area != "page") {
            for Entry { key, .. } in *entries {
                assert!(paths.contains(&*format!("{area}::{key}")), "{area}.{key} is unused");
            }
        }
    }

    #[test]
    fn forms_follow_the_value() {
        let entry =
            Entry { key: "", en: "{n} {n|tilt|tilts}", ko: "{n}{n|을|를} {n}{n|으로|로}" };
        let fill = |language, value: &str| entry.fill(language, &[("n", &value)]);
        assert_eq!(fill(Language::English, "1"), "1 tilt");
        assert_eq!(fill(Language::English, "11"), "11 tilts");
        assert_eq!(fill(Language::English, "{n}"), "{n} tilts");
        assert_eq!(fill(Language::Korean, "3"), "3을 3으로");
        assert_eq!(fill(Language::Korean, "7"), "7을 7로");
        assert_eq!(fill(Language::Korean, "위"), "위를 위로");
        assert_eq!(fill(Language::Korean, "왼쪽"), "왼쪽을 왼쪽으로");
    }

    #[test]
    fn numbers_are_readable() {
        assert_eq!([0, 999, 1000, 1234567].map(grouped), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!([0, 1536, 2 << 30].map(byte_size), ["0 B", "1.5 KiB", "2 GiB"]);
    }
}
