//! This crate's facts, put into English or Korean.

mod build_error;
mod change_reason;
mod warnings;
