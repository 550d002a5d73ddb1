//! Reads a source for the lines that a mistake is about, and for small changes that may mend it.
//!
//! Nothing here runs a program. `judge::mend` tries the changes.

mod code;
mod draft;
mod landmarks;
mod moves;
mod omissions;
mod patch;
mod place;
mod step;
mod switchboard;
#[cfg(all(test, feature = "parsers"))]
mod tests;
mod tracing;
mod trail;
mod variables;

pub use code::Code;
pub use draft::Draft;
pub use landmarks::{LOWERED_LIMIT, Landmark, Topic};
pub use moves::{Move, Purpose, Suspects};
pub use patch::{Patch, Spot};
pub use step::Step;
pub use switchboard::Switchboard;
pub use trail::Trail;
