//! From a file's bytes to text, and back.

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Edit;

/// Reads what a byte-order mark announces, else UTF-8, else CP949.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = encoding_of(bytes);
    encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned()
}

/// With the length of its byte-order mark.
fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    // A stream that was cut short may end inside a character.
    let is_utf8 = str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none());
    let is_cp949 = || EUC_KR.decode_without_bom_handling_and_without_replacement(bytes).is_some();
    Encoding::for_bom(bytes)
        .unwrap_or_else(|| (if !is_utf8 && is_cp949() { EUC_KR } else { UTF_8 }, 0))
}

/// Makes `edits` to the `text` that `bytes` were decoded to. They must be in order, and apart.
/// Every other byte stays, even one that no encoding explains.
pub fn splice(bytes: &[u8], text: &str, edits: &[Edit]) -> Vec<u8> {
    let (encoding, mark) = encoding_of(bytes);
    let byte_offset = |offset: usize| match encoding == UTF_8 {
        true => mark + offset_before_decoding(&bytes[mark..], offset),
        false => (mark + encode(&text[..offset], encoding).len()).min(bytes.len()),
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

/// Maps an offset in the text to one in `bytes`. Each run that is not UTF-8 became one replacement
/// character.
fn offset_before_decoding(bytes: &[u8], mut offset: usize) -> usize {
    let mut passed = 0;
    for chunk in bytes.utf8_chunks() {
        if offset <= chunk.valid().len() {
            return passed + offset;
        }
        offset =
            offset.saturating_sub(chunk.valid().len() + char::REPLACEMENT_CHARACTER.len_utf8());
        passed += chunk.valid().len() + chunk.invalid().len();
    }
    passed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_changes_no_other_byte_in_any_encoding() {
        let forms: [fn(&str) -> Vec<u8>; 6] = [
            |text| text.into(),
            |text| format!("\u{feff}{text}").into(),
            |text| encode(text, EUC_KR),
            |text| encode(&format!("\u{feff}{text}"), UTF_16LE),
            |text| encode(&format!("\u{feff}{text}"), UTF_16BE),
            |text| [b"\xff\xfc \xe2\x82 ", text.as_bytes(), b" \xff"].concat(),
        ];
        for form in forms {
            let bytes = form("// 횟수\r\nif (n > 10) 끝();\r\n");
            let text = decode(&bytes);
            let at = text.find('>').unwrap();
            let spliced = splice(&bytes, &text, &[Edit::new(at..at + 1, ">=")]);
            assert_eq!(spliced, form("// 횟수\r\nif (n >= 10) 끝();\r\n"));
        }
    }
}
