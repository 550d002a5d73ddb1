//! Finds what a Java file must be called, and which of its classes to run.

use super::{Edit, Warning, pattern};

const NAME: &str = r"[\w$\x{aa}-\x{10ffff}]+";

pub struct Layout {
    pub file_name: String,
    pub main_class: String,
}

pub fn layout(code: &str, edits: &mut Vec<Edit>, warnings: &mut Vec<Warning>) -> Layout {
    let tokens = pattern(&format!(
        r"\b(?:class|interface|enum|record)\s+({NAME})|\bvoid\s+main\s*\(|\bpublic\b|[{{}};]"
    ));
    // For each open brace, the class whose body it begins.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public, mut public_class) = (None, false, None);
    let mut mains: Vec<Vec<&str>> = Vec::new();
    for token in tokens.captures_iter(code) {
        match (&token[0], token.get(1)) {
            (_, Some(name)) => {
                declared = Some(name.as_str());
                public_class = public_class.or(declared.filter(|_| is_public && open.is_empty()));
            }
            ("public", _) => is_public = true,
            (mark @ ("{" | "}" | ";"), _) => {
                match mark {
                    "{" => open.push(declared),
                    "}" => drop(open.pop()),
                    _ => {}
                }
                (declared, is_public) = (None, false);
            }
            _ => mains.push(open.iter().flatten().copied().collect()),
        }
    }
    mains.retain(|classes| !classes.is_empty());
    mains.sort_by_key(|classes| (*classes != ["Main"], Some(classes[0]) != public_class));
    let main = mains.first().cloned().unwrap_or(vec![public_class.unwrap_or("Main")]);
    if main != ["Main"] {
        warnings.push(Warning::ClassNotMain(main.join(".")));
    }

    let mut main_class = main.into_iter().map(ascii).collect::<Vec<_>>().join("$");
    if let Some(package) = package(code) {
        main_class = format!("{}.{main_class}", ascii(&package));
        warnings.push(Warning::Package(package));
    }
    edits.extend(renames(code));
    Layout { file_name: format!("{}.java", ascii(public_class.unwrap_or("Main"))), main_class }
}

pub fn package(code: &str) -> Option<String> {
    Some(pattern(r"(?m)^\s*package\s+([^\s;]+)").captures(code)?[1].to_owned())
}

/// Classes and packages become file names, which a JVM can spell only in the system's code page.
pub fn renames(code: &str) -> Vec<Edit> {
    let declaration = pattern(&format!(r"\b(?:class|interface|enum|record|object)\s+({NAME})"));
    let package = package(code).unwrap_or_default();
    let classes = declaration.captures_iter(code).filter_map(|found| found.get(1));
    let mut names: Vec<_> = classes.map(|name| name.as_str()).chain(package.split('.')).collect();
    names.retain(|name| !name.is_ascii());
    let words = pattern(NAME);
    let uses = words.find_iter(code).filter(|word| names.contains(&word.as_str()));
    uses.map(|word| (word.range(), ascii(word.as_str()))).collect()
}

fn ascii(name: &str) -> String {
    let spell = |letter: char| match letter.is_ascii() {
        true => letter.to_string(),
        false => format!("_u{:06x}", u32::from(letter)),
    };
    name.chars().map(spell).collect()
}

/// Undoes the renaming in what the compiler or the program says.
pub fn restore_names(message: &str) -> String {
    let restore = |found: &regex_lite::Captures| {
        let letter = u32::from_str_radix(&found[1], 16).ok().and_then(char::from_u32);
        letter.map_or(found[0].to_owned(), String::from)
    };
    pattern("_u([0-9a-f]{6})").replace_all(message, restore).into_owned()
}
