//! JSON that is safe to show on a terminal, and to split into lines.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use tiltile_i18n::is_display_control;

/// One value, with no line end.
pub fn json_line(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    write_json(&mut bytes, value).expect("it is in memory, and our maps have text for keys");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// As [`json_line`], for a value too large to hold as text.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, EscapingControls))?)
}

/// JSON itself has only the controls below U+0020 escaped.
struct EscapingControls;

impl Formatter for EscapingControls {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (at, character) in
            text.char_indices().filter(|&(_, character)| is_display_control(character))
        {
            write!(out, "{}\\u{:04x}", &text[written..at], u32::from(character))?;
            written = at + character.len_utf8();
        }
        out.write_all(&text.as_bytes()[written..])
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::json_line;

    #[test]
    fn controls_are_escaped_in_keys_and_values_and_read_back() {
        let ranges =
            [0x7f..=0x9f, 0x61c..=0x61c, 0x200e..=0x200f, 0x2028..=0x202e, 0x2066..=0x2069];
        for code in ranges.into_iter().flatten() {
            let text = format!("한{}\n", char::from_u32(code).unwrap());
            let value = json!({ &text: [&text] });
            let line = json_line(&value);
            assert_eq!(line, format!(r#"{{"한\u{code:04x}\n":["한\u{code:04x}\n"]}}"#));
            assert_eq!(serde_json::from_str::<Value>(&line).unwrap(), value);
        }
    }

    #[test]
    fn their_neighbours_are_left_alone() {
        let text = "~\u{a0}\u{200d}\u{2027}\u{202f}😀";
        assert_eq!(json_line(&text), format!("\"{text}\""));
    }
}
