//! Edits a file in its own encoding.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use tiltile_i18n::encoding_of;

use super::Edit;

/// Makes `edits` to the text that `bytes` decode to. They must be in order, and apart.
/// Every other byte stays, even a malformed one.
pub fn splice(bytes: &[u8], edits: &[Edit]) -> Vec<u8> {
    let encoding = encoding_of(bytes);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut read = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    let mut decoded = 0;
    // Decodes byte by byte up to an offset in the text, and returns the offset in `bytes`.
    let mut byte_offset = |offset: usize| {
        while decoded < offset && read < bytes.len() {
            decoded += decoder.decode_to_utf8(&bytes[read..=read], &mut [0; 16], false).2;
            read += 1;
        }
        // A malformed sequence comes out only with the character after it.
        read - usize::from(decoded > offset)
    };
    let (mut spliced, mut copied) = (Vec::new(), 0);
    for edit in edits {
        spliced.extend(&bytes[copied..byte_offset(edit.range.start)]);
        spliced.extend(encode(&edit.text, encoding));
        copied = byte_offset(edit.range.end);
    }
    spliced.extend(&bytes[copied..]);
    spliced
}

fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::EUC_KR;
    use tiltile_i18n::decode;

    use super::*;

    #[test]
    fn an_edit_changes_no_other_byte_in_any_encoding() {
        let forms: [fn(&str) -> Vec<u8>; 7] = [
            |text| text.into(),
            |text| format!("\u{feff}{text}").into(),
            |text| encode(text, EUC_KR),
            |text| encode(&format!("\u{feff}{text}"), UTF_16LE),
            |text| encode(&format!("\u{feff}{text}"), UTF_16BE),
            |text| [b"\xff\xfc \xe2\x82 ", text.as_bytes(), b" \xff"].concat(),
            |text| {
                let (before, after) = text.split_once('>').unwrap();
                [b"\xef\xbb\xbf\xff", before.as_bytes(), b"\xe2\x82>", after.as_bytes()].concat()
            },
        ];
        for form in forms {
            let bytes = form("// 횟수\r\nif (n > 10) 끝();\r\n");
            let text = decode(&bytes);
            let at = text.find('>').unwrap();
            let spliced = splice(&bytes, &[Edit::new(at..at + 1, ">=")]);
            assert_eq!(spliced, form("// 횟수\r\nif (n >= 10) 끝();\r\n"));
        }
    }
}
