//! Bytes to lines with positions, and the errors of reading.

mod buffer;
mod error;
mod likeness;
mod line;
mod lines;
mod spelling;
mod wrapper;

pub use error::{Cause, InputError, Place};
pub use line::{Glyph, Kind, Line};
pub use lines::Lines;
pub use spelling::Spelling;
