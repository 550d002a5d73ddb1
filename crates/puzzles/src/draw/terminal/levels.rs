//! A search's levels as a bar chart.

use tiltile_i18n::grouped;
use unicode_width::UnicodeWidthStr;

use super::Ink;

const MAX_BARS: usize = 20;
const MAX_BAR_WIDTH: usize = 40;

/// A bar for each level, counted from `first`. Many levels share bars, which then show their sums.
pub fn draw<T: Copy + Into<u64>>(
    levels: &[T],
    first: usize,
    headings: [String; 2],
    width: usize,
) -> String {
    let each = levels.len().div_ceil(MAX_BARS).max(1);
    let bars = levels.chunks(each).zip((first..).step_by(each)).map(|(levels, low)| {
        let label = match levels.len() {
            1 => low.to_string(),
            count => format!("{low}-{}", low + count - 1),
        };
        let sum: u64 = levels.iter().map(|&count| count.into()).sum();
        ([label, grouped(sum)], sum)
    });
    let rows: Vec<_> = std::iter::once((headings, 0)).chain(bars).collect();
    let widths =
        [0, 1].map(|at| rows.iter().map(|(cells, _)| cells[at].width()).max().unwrap_or(0));
    let largest = rows.iter().map(|&(_, sum)| sum).max().unwrap_or(0).max(1);
    let room = width.saturating_sub(widths[0] + widths[1] + 6).min(MAX_BAR_WIDTH) as u64;

    let mut text = String::new();
    for (cells, sum) in rows {
        for (cell, width) in cells.iter().zip(widths) {
            text += &(" ".repeat(2 + width - cell.width()) + cell);
        }
        let bar = (sum * room.min(2 * largest)).div_ceil(largest);
        if bar > 0 {
            text += &format!("  {}", Ink::Shortest.paint(&"=".repeat(bar as usize)));
        }
        text.push('\n');
    }
    text
}
