//! Colours. The hues follow Okabe and Ito's set for colour-blind readers, and the ramp is viridis.

pub const PAPER: &str = "#f7f5f0";
pub const WHITE: &str = "#fff";
pub const INK: &str = "#22272e";
pub const MUTED: &str = "#636c76";
pub const RULE: &str = "#d5d2ca";
pub const WALL: &str = "#98a2ae";
pub const UNREACHED: &str = "#e6e3dc";
pub const FADED: &str = "#a09d96";

pub const RED: &str = "#d55e00";
pub const BLUE: &str = "#0072b2";
pub const GREEN: &str = "#009e73";
pub const SKY: &str = "#8ccbf0";
pub const ORANGE: &str = "#e69f00";
pub const PALE_YELLOW: &str = "#fbeeb8";
pub const FAULT: &str = "#b3235e";

/// From near to far.
pub const RAMP: [&str; 16] = [
    "#fde725", "#d2e21b", "#a5db36", "#7ad151", "#54c568", "#35b779", "#22a884", "#1f988b",
    "#23888e", "#2a788e", "#31688e", "#39568c", "#414487", "#472f7d", "#481a6c", "#440154",
];
