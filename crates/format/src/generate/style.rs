//! Chooses, for one input, how each variable's values are spread.

use fastrand::Rng;

use super::Phase;
use crate::language::{Format, Item, Kind, Variable, all_items};

/// From this many redraws on, a value may be of any magnitude.
const FREE_REDRAWS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub enum Style {
    /// Within that distance of zero, or of the end of the range that is nearest to it.
    Near(i128),
    /// As `Near`, but mostly the nearest value.
    Sparse(i128),
    /// The largest value that is at most this.
    Highest(i128),
    /// Any of the few largest values.
    High,
    Lowest,
    /// The ends of the range, their neighbours, and zero.
    Ends,
    Uniform,
    AnyMagnitude,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Random,
    Rising,
    Falling,
}

pub struct Plan {
    /// Of each number, and of each text's length.
    pub styles: Vec<Style>,
    pub is_size: Vec<bool>,
    symbols: Vec<SymbolMix>,
    /// The most lines, cases or values where the format gives no count.
    pub open_count: usize,
    /// The order of lists that have none of their own, and of a tree's vertices.
    pub order: Order,
    /// The largest count or length so far.
    pub largest_count: i128,
}

/// How characters, or the values of `in`, are mixed.
#[derive(Clone, Copy)]
struct SymbolMix {
    /// The symbols in use are this many from the first, which is the commonest.
    count: usize,
    first: usize,
    /// How often, from 0 to 1, the commonest is taken outright.
    bias: f64,
}

impl Plan {
    pub fn new(
        format: &Format,
        phase: Phase,
        progress: f64,
        attempt: usize,
        size_limit: i128,
        random: &mut Rng,
    ) -> Self {
        // Rules that tiny inputs cannot meet get larger ones with each attempt.
        let size = match phase {
            Phase::Small => 2 + (progress * 9.0) as i128 + attempt as i128 / 6,
            Phase::Edges => random.i128(1..=8) + attempt as i128 / 6,
            Phase::Medium | Phase::Largest => 12 << (progress * 5.0) as u32,
        };
        // The last of the largest inputs have many small cases, or only some sizes at their limits.
        let has_many_cases = phase == Phase::Largest && progress >= 0.9;
        let is_mixed = phase == Phase::Largest && progress >= 0.6;
        let (kinds, usual) = (format.kinds(), value_style(phase, progress, random));
        let is_size = Vec::from_iter((0..kinds.len()).map(|variable| format.is_size(variable)));
        let has_cases = all_items(&format.items).iter().any(|it| matches!(it, Item::Cases(..)));
        let style = |variable: Variable| {
            if format.counts_cases(variable) {
                match phase {
                    Phase::Largest if has_many_cases => Style::Highest(size_limit),
                    Phase::Largest => Style::Highest(1),
                    _ => Style::Near(2),
                }
            } else if kinds[variable] == Kind::Number && !is_size[variable] {
                let is_free = phase != Phase::Largest && random.u8(..3) == 0 || is_mixed;
                if is_free { value_style(phase, progress, random) } else { usual }
            } else if phase != Phase::Largest {
                Style::Near(size * random.i128(1..=2))
            } else if has_many_cases && has_cases || is_mixed && random.bool() {
                Style::Near(8)
            } else if kinds[variable] == Kind::Number && !format.is_count(variable) && attempt == 0
            {
                Style::Highest(i128::MAX)
            } else {
                Style::Highest(size_limit)
            }
        };
        let styles = (0..format.names.len()).map(style).collect();
        let mix = |_| SymbolMix {
            count: [2, 3, 4, usize::MAX, usize::MAX][random.usize(..5)],
            first: random.u16(..).into(),
            bias: [0.0, 0.0, 0.0, 0.4, 0.7, 0.9][random.usize(..6)],
        };
        let symbols = (0..format.names.len()).map(mix).collect();
        let orders = [Order::Rising, Order::Falling, Order::Random];
        let order = orders[random.usize(..if phase == Phase::Largest { 4 } else { 16 }).min(2)];
        Self { styles, is_size, symbols, open_count: size.min(6) as usize, order, largest_count: 1 }
    }

    /// Returns the number of one of `count` symbols.
    pub fn symbol(
        &self,
        variable: Variable,
        count: usize,
        redraws: usize,
        random: &mut Rng,
    ) -> usize {
        let mix = self.symbols[variable];
        match redraws {
            0 if random.f64() < mix.bias => mix.first % count,
            0 => (mix.first + random.u32(..mix.count.min(count) as u32) as usize) % count,
            _ => random.u32(..count as u32) as usize,
        }
    }
}

fn value_style(phase: Phase, progress: f64, random: &mut Rng) -> Style {
    let widths: &[i128] = match progress {
        ..0.1 => &[1, 2, 3, 5, 10],
        ..0.5 => &[1, 2, 3, 5, 10, 10, 30, 100],
        _ => &[2, 5, 10, 30, 100, 300, 1000],
    };
    let near = widths[random.u8(..widths.len() as u8) as usize];
    let styles: &[Style] = match phase {
        Phase::Small => {
            &[Style::Near(near), Style::Near(near), Style::Near(near), Style::Sparse(near)]
        }
        Phase::Edges => &[
            Style::Ends,
            Style::Ends,
            Style::High,
            Style::Uniform,
            Style::AnyMagnitude,
            Style::AnyMagnitude,
        ],
        Phase::Medium => {
            &[Style::Near(near), Style::Sparse(near), Style::Uniform, Style::AnyMagnitude]
        }
        Phase::Largest => {
            let first = [Style::Uniform, Style::Highest(i128::MAX), Style::High, Style::Lowest];
            if let Some(&style) = first.get((progress * 12.0).round() as usize) {
                return style;
            }
            &[Style::Uniform, Style::Uniform, Style::Ends, Style::Sparse(near), Style::Near(near)]
        }
    };
    styles[random.u8(..styles.len() as u8) as usize]
}

impl Style {
    /// Draws from `least..=most`. Each redraw widens the choice.
    pub fn draw(self, least: i128, most: i128, redraws: usize, random: &mut Rng) -> i128 {
        let (nearest, slack) = (0.clamp(least, most), redraws as i128);
        let near = |width: i128, random: &mut Rng| {
            random.i128(least.max(nearest - width)..=most.min(nearest + width))
        };
        let drawn = match self {
            Self::Sparse(_) if redraws == 0 && random.u8(..3) > 0 => nearest,
            Self::Near(width) | Self::Sparse(width) => near(width + slack * slack, random),
            Self::Uniform if redraws < FREE_REDRAWS => random.i128(least..=most),
            _ if redraws >= FREE_REDRAWS => near(any_width(least, most, random), random),
            Self::Highest(limit) => most.min(limit) - random.i128(0..=slack),
            Self::High => most - random.i128(0..=2 + slack),
            Self::Lowest => least + random.i128(0..=slack),
            Self::Ends => {
                [least, least, least + 1, nearest, most - 1, most, most][random.u8(..7) as usize]
            }
            Self::Uniform | Self::AnyMagnitude => near(any_width(least, most, random), random),
        };
        drawn.clamp(least, most)
    }
}

/// Returns a power of two, up to the width of the range.
fn any_width(least: i128, most: i128, random: &mut Rng) -> i128 {
    1 << random.u32(..=(most - least).max(1).ilog2() + 1)
}
