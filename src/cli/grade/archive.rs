//! Lists and unpacks the members of a zip archive, and decodes file names.

use std::io::{Read, Seek};

use encoding_rs::EUC_KR;
use unicode_normalization::UnicodeNormalization;
use zip::ZipReadOptions;
use zip::read::{Config, ZipFileEntry};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::intake::Refusal;

/// The general purpose flag that says a name is UTF-8.
const UTF8_FLAG: u16 = 1 << 11;

pub struct Member {
    pub name: String,
    pub header: ZipFileEntry<'static>,
}

/// Every member, in the archive's order. `ZipArchive` would keep only one of those that share a name.
pub fn members(reader: &mut (impl Read + Seek)) -> Result<Vec<Member>, Refusal> {
    let headers = ZipIterable::try_new(reader, Config::default())
        .and_then(|mut archive| archive.files()?.collect::<Result<Vec<_>, _>>())
        .map_err(|_| Refusal::Damaged)?;
    let has_cp949 = headers.iter().any(|header| str::from_utf8(header.name_raw()).is_err());
    let member = |header: ZipFileEntry<'static>| {
        let is_flagged = header.flags().as_u16() & UTF8_FLAG != 0;
        Member { name: decode_name(header.name_raw(), has_cp949 && !is_flagged), header }
    };
    Ok(headers.into_iter().map(member).collect())
}

/// Fails if the content is not of the size that its header states.
pub fn unpack(
    reader: &mut (impl Read + Seek),
    header: ZipFileEntry<'static>,
) -> Result<Vec<u8>, Refusal> {
    let size = header.size();
    let file = header.with_reader(reader, ZipReadOptions::new()).map_err(|error| match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Refusal::Locked,
        _ => Refusal::Damaged,
    })?;
    let mut bytes = Vec::new();
    let read = file.take(size + 1).read_to_end(&mut bytes);
    read.ok().filter(|&count| count as u64 == size).map(|_| bytes).ok_or(Refusal::Damaged)
}

/// Korean Windows writes names in CP949, and macOS in decomposed UTF-8, and neither flags them. Some
/// names in CP949 are valid UTF-8 too, so it matters whether this one `may_be_cp949`.
pub fn decode_name(name: &[u8], may_be_cp949: bool) -> String {
    let has_hangul = |text: &str| text.nfc().any(|letter| ('가'..='힣').contains(&letter));
    match str::from_utf8(name) {
        Ok(text) if !may_be_cp949 || has_hangul(text) => text.nfc().collect(),
        _ => EUC_KR.decode_without_bom_handling(name).0.into_owned(),
    }
}
