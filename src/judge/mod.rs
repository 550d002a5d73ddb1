//! Judges other people's programs.
