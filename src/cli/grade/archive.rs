//! Lists and unpacks the members of a zip archive.

use std::collections::HashMap;
use std::io::{Read, Seek};

use encoding_rs::{EUC_KR, UTF_8};
use tiltile_i18n::encoding_of;
use unicode_normalization::UnicodeNormalization;
use zip::ZipReadOptions;
use zip::read::{Config, ZipFileEntry};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::intake::ReadError;

/// The general purpose flag that says a name is UTF-8.
const UTF8_FLAG: u16 = 1 << 11;

pub struct Member {
    name: String,
    /// Whether the name is neither UTF-8 nor CP949, so that it may be misread.
    pub is_name_doubtful: bool,
    pub header: ZipFileEntry<'static>,
}

impl Member {
    /// Returns the parts of its path. Fails if that leads out of the archive's folder.
    pub fn path(&self) -> Result<Vec<String>, ReadError> {
        let parts = self.name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
        match parts.clone().any(|part| part == "..") {
            true => Err(ReadError::Escapes(self.name.clone())),
            false => Ok(parts.map(str::to_owned).collect()),
        }
    }
}

/// Every member, in the archive's order. `ZipArchive` would keep only one of those that share a name.
pub fn members(reader: &mut (impl Read + Seek)) -> Result<Vec<Member>, ReadError> {
    let headers = ZipIterable::try_new(reader, Config::default())
        .and_then(|mut archive| archive.files()?.collect::<Result<Vec<_>, _>>())
        .map_err(|_| ReadError::Damaged)?;
    // Korean Windows writes names in CP949 and macOS in decomposed UTF-8, and neither flags them. A
    // short name can be valid in both, so all the names that one system wrote are detected together.
    let writer = |header: &ZipFileEntry| {
        (header.flags().as_u16() & UTF8_FLAG == 0).then(|| header.system() as u8)
    };
    let mut names = HashMap::<_, Vec<u8>>::new();
    for header in &headers {
        names.entry(writer(header)).or_default().extend(header.name_raw().iter().chain(b"\n"));
    }
    let encodings: HashMap<_, _> = names.iter().map(|(key, all)| (key, encoding_of(all))).collect();
    let member = |header: ZipFileEntry<'static>| {
        let encoding = encodings[&writer(&header)];
        let (name, is_malformed) = encoding.decode_without_bom_handling(header.name_raw());
        let is_name_doubtful = is_malformed || ![UTF_8, EUC_KR].contains(&encoding);
        Member { name: name.nfc().collect(), is_name_doubtful, header }
    };
    Ok(headers.into_iter().map(member).collect())
}

/// Fails if the content is not of the size that its header states.
pub fn unpack(
    reader: &mut (impl Read + Seek),
    header: ZipFileEntry<'static>,
) -> Result<Vec<u8>, ReadError> {
    let size = header.size();
    let file = header.with_reader(reader, ZipReadOptions::new()).map_err(|error| match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => ReadError::Locked,
        _ => ReadError::Damaged,
    })?;
    let mut bytes = Vec::new();
    let read = file.take(size + 1).read_to_end(&mut bytes);
    read.ok().filter(|&count| count as u64 == size).map(|_| bytes).ok_or(ReadError::Damaged)
}
