//! Turns `locales/*.toml` into one struct a message, so that the compiler checks every use of the
//! catalogue: a wrong key or a missing argument does not build.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

/// The web page looks its messages up by name at run time, so they need no structs.
const LOOKED_UP_BY_NAME: &str = "page";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=locales");
    let mut files = fs::read_dir("locales")?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    files.sort();

    let (mut code, mut areas) = (String::new(), String::new());
    for path in files {
        let area = path.file_stem().unwrap_or_default().to_string_lossy();
        let messages = fs::read_to_string(&path)?.parse();
        let messages = messages.map_err(|error| format!("{}: {error}", path.display()))?;
        write_area(&mut code, &area, &messages)?;
        write!(areas, "({area:?}, {area}::ENTRIES),")?;
    }
    writeln!(code, "#[cfg(test)] pub const AREAS: &[(&str, &[super::Entry])] = &[{areas}];")?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("catalogue.rs"), code)?)
}

fn write_area(code: &mut String, area: &str, messages: &toml::Table) -> std::fmt::Result {
    writeln!(code, "pub mod {area} {{")?;
    let mut entries = String::new();
    for (key, message) in messages {
        // A missing language is left empty here and named by the catalogue's test.
        let [en, ko] = ["en", "ko"]
            .map(|language| message.get(language).and_then(|text| text.as_str()).unwrap_or(""));
        let entry = format!("crate::Entry {{ key: {key:?}, en: {en:?}, ko: {ko:?} }}");
        write!(entries, "{entry},")?;
        if area != LOOKED_UP_BY_NAME {
            write_message(code, key, &entry, &placeholders(en))?;
        }
    }
    writeln!(code, "pub const ENTRIES: &[crate::Entry] = &[{entries}]; }}")
}

fn write_message(
    code: &mut String,
    key: &str,
    entry: &str,
    names: &BTreeSet<&str>,
) -> std::fmt::Result {
    let (declared, elided) = if names.is_empty() { ("", "") } else { ("<'a>", "<'_>") };
    let (mut fields, mut arguments) = (String::new(), String::new());
    for name in names {
        write!(fields, "pub {name}: &'a dyn std::fmt::Display,")?;
        write!(arguments, "({name:?}, self.{name}),")?;
    }
    writeln!(code, "pub struct {key}{declared} {{ {fields} }}")?;
    writeln!(
        code,
        "impl {key}{elided} {{ pub fn say(&self, language: crate::Language) -> String {{ \
         {entry}.fill(language, &[{arguments}]) }} }}"
    )
}

fn placeholders(template: &str) -> BTreeSet<&str> {
    template.split('{').skip(1).filter_map(|rest| rest.split(['}', '|']).next()).collect()
}
