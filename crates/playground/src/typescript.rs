//! Keeps `web/src/library.ts` alike with the types here. `UPDATE_TYPESCRIPT=1` rewrites it.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use super::reply::Reply;
use super::request::Request;

struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let Self(config, found) = self;
        if T::output_path().is_none() || found.contains_key(&T::ident(config)) {
            return;
        }
        let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(config));
        found.insert(T::ident(config), declaration);
        T::visit_dependencies(self);
    }
}

#[test]
fn the_page_has_the_types_of_the_requests_and_replies() {
    let mut declarations = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    declarations.visit::<Request>();
    declarations.visit::<Reply>();
    let heading =
        "// Generated from crates/playground by ts-rs. See typescript.rs there.".to_owned();
    let text =
        Vec::from_iter([heading].into_iter().chain(declarations.1.into_values())).join("\n\n");
    let text: String = text.lines().map(|line| format!("{}\n", line.trim_end())).collect();

    let path = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).join("web/src/library.ts");
    if std::env::var_os("UPDATE_TYPESCRIPT").is_some() {
        std::fs::write(&path, &text).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == text, "run this test with UPDATE_TYPESCRIPT=1");
}
