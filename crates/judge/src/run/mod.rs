//! Runs the judged program on cases, and keeps the results. Every stage works through this.

mod batch;
mod case_count;
pub(crate) mod growth;
mod run_log;
mod runner;
mod test_result;
mod warm_screening;

pub use batch::{Batch, BatchResult};
pub(crate) use case_count::{CaseCountHeader, after_label, two_cases, without_label};
pub use growth::Cost;
pub use runner::{Runner, Target};
pub use test_result::{TestResult, Verdict};
pub(crate) use warm_screening::WarmScreening;
