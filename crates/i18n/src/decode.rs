//! Turns bytes into text. Libraries choose the encoding and decode it.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// How much the detector reads after the leading ASCII. A long output would take it seconds.
const SAMPLE_BYTES: usize = 1 << 16;

/// Decodes `bytes` from their [own encoding](encoding_of). What is malformed becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    encoding_of(bytes).decode(bytes).0.into_owned()
}

/// Returns the encoding that a byte-order mark names, or else the detector's choice for a Korean
/// user: UTF-8 or CP949 if the bytes are valid in it. They may end inside a character.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        // The detector would say the same, but far more slowly.
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            let end = Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES;
            detector.feed(&bytes[..end.min(bytes.len())], false);
            detector.guess(Some(b"kr"), Utf8Detection::Allow)
        }
    }
}

/// Wraps a stream, to drop its byte-order mark and turn the UTF-16 that one announces into UTF-8.
/// Other bytes pass through with no copy.
pub fn decoding_reader<R: Read>(input: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

#[cfg(test)]
mod tests {
    use encoding_rs::EUC_KR;

    use super::*;

    #[test]
    fn one_korean_name_is_enough_in_either_encoding() {
        for syllable in '가'..='힣' {
            let name = format!("김{syllable}.c");
            assert_eq!(decode(&EUC_KR.encode(&name).0), name);
            assert_eq!(decode(name.as_bytes()), name);
        }
    }

    #[test]
    fn output_that_was_cut_inside_a_character_keeps_its_encoding() {
        for bytes in ["정답은 하나".as_bytes(), &EUC_KR.encode("정답은 하나").0] {
            assert_eq!(decode(&bytes[..bytes.len() - 1]), "정답은 하\u{fffd}");
        }
    }
}
