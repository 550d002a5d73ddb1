//! Makes mutations of a source, instruments it, and finds the code that a mistake is about.
//!
//! Nothing here runs a program. `judge::repair` tries the mutations.

mod code;
mod coverage;
mod instrumented;
mod node_edit;
mod omissions;
mod operators;
mod patch;
mod schema;
#[cfg(all(test, unix, feature = "parsers"))]
mod schema_tests;
mod switch_site;
#[cfg(all(test, feature = "parsers"))]
mod tests;
mod topics;
mod tracing;
mod variables;

pub use code::Code;
pub use coverage::Coverage;
pub use instrumented::InstrumentedSource;
pub use node_edit::NodeEdit;
pub use operators::{Mutation, Purpose, Suspects};
pub use patch::{ChangedSpan, Patch};
pub use schema::MutantSchema;
pub use topics::{LOWERED_LIMIT, Span, Topic};
