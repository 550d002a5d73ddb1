//! Makes mutations of a source, and instruments it. The judge's repair stage tries the mutations.

mod code;
mod coverage;
mod idioms;
mod instrumented;
mod node_edit;
mod operators;
mod patch;
mod reason;
mod schema;
#[cfg(all(test, unix))]
mod schema_tests;
mod slice;
mod span;
mod switch_site;
#[cfg(test)]
mod tests;
mod types;
mod variables;

pub use code::Code;
pub use coverage::Coverage;
pub use idioms::{is_visited, puts_into_queue, takes_from_queue};
pub use instrumented::InstrumentedSource;
pub use node_edit::NodeEdit;
pub use operators::{
    FailureSigns, Guidance, Misprint, Mutation, MutationGenerator, Operator, Purpose, is_flag,
    terms,
};
pub use patch::{ChangedSpan, Patch};
pub use reason::ChangeReason;
pub use schema::MutantSchema;
pub use span::Span;
pub use variables::Variables;
