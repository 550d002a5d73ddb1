//! The wording of the known mistakes.

use tiltile_i18n::{Language, Localize, say};

use crate::problem::mistakes::Mistake;

/// One sentence on how the program behaves.
impl Localize for Mistake {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::ExtraTilt => say!(language, mistakes::extra_tilt),
            Self::SeenRedOnly => say!(language, mistakes::seen_red_only),
            Self::SeenSeparately => say!(language, mistakes::seen_separately),
            Self::BothDropWins => say!(language, mistakes::both_drop_wins),
            Self::BlueDropEndsSearch => say!(language, mistakes::blue_drop_ends_search),
            Self::BlueDropIgnored => say!(language, mistakes::blue_drop_ignored),
            Self::RedRollsFirst => say!(language, mistakes::red_rolls_first),
            Self::BlueRollsFirst => say!(language, mistakes::blue_rolls_first),
            Self::MarblesOverlap => say!(language, mistakes::marbles_overlap),
            Self::RollsOverHole => say!(language, mistakes::rolls_over_hole),
            Self::TiltTooFew => say!(language, mistakes::tilt_too_few),
            Self::NoMoveLimit => say!(language, mistakes::no_move_limit),
            Self::StaleMoveLimit => say!(language, mistakes::stale_move_limit),
            Self::CountsHalves => say!(language, mistakes::counts_halves),
            Self::NoFallback => say!(language, mistakes::no_fallback),
            Self::WrongFallback => say!(language, mistakes::wrong_fallback),
            Self::NeverUpward => say!(language, mistakes::never_upward),
            Self::NeverLeftward => say!(language, mistakes::never_leftward),
            Self::WrapsRows => say!(language, mistakes::wraps_rows),
            Self::WrongCount => say!(language, mistakes::wrong_count),
            Self::ReversedPath => say!(language, mistakes::reversed_path),
            Self::FirstRouteFound => say!(language, mistakes::first_route_found),
            Self::HoleNeverSeen => say!(language, mistakes::hole_never_seen),
            Self::StartLettersBlock => say!(language, mistakes::start_letters_block),
            Self::WrongMarbleFirst => say!(language, mistakes::wrong_marble_first),
            Self::WrongFailureOutput => say!(language, mistakes::wrong_failure_output),
            Self::OffByOne => say!(language, mistakes::off_by_one),
            Self::TiltDiscarded => say!(language, mistakes::tilt_discarded),
            Self::TiltEndsEarly => say!(language, mistakes::tilt_ends_early),
            Self::SeenEndsLoop => say!(language, mistakes::seen_ends_loop),
            Self::TiltNotUndone => say!(language, mistakes::tilt_not_undone),
            Self::EndlessRoll => say!(language, mistakes::endless_roll),
            Self::ShortPath => say!(language, mistakes::short_path),
            Self::CopiesPaths => say!(language, mistakes::copies_paths),
            Self::MissingDirection => say!(language, mistakes::missing_direction),
            Self::NoVisitedSet => say!(language, mistakes::no_visited_set),
            Self::OutOfBounds => say!(language, mistakes::out_of_bounds),
            Self::IgnoresInput => say!(language, mistakes::ignores_input),
            Self::ExtraOutput => say!(language, mistakes::extra_output),
        }
    }
}

impl Mistake {
    /// What to look for in the code.
    pub fn advice(self, language: Language) -> String {
        match self {
            Self::ExtraTilt => say!(language, mistakes::extra_tilt_advice),
            Self::SeenRedOnly => say!(language, mistakes::seen_red_only_advice),
            Self::SeenSeparately => say!(language, mistakes::seen_separately_advice),
            Self::BothDropWins => say!(language, mistakes::both_drop_wins_advice),
            Self::BlueDropEndsSearch => say!(language, mistakes::blue_drop_ends_search_advice),
            Self::BlueDropIgnored => say!(language, mistakes::blue_drop_ignored_advice),
            Self::RedRollsFirst | Self::BlueRollsFirst => {
                say!(language, mistakes::red_rolls_first_advice)
            }
            Self::MarblesOverlap => say!(language, mistakes::marbles_overlap_advice),
            Self::RollsOverHole => say!(language, mistakes::rolls_over_hole_advice),
            Self::TiltTooFew => say!(language, mistakes::tilt_too_few_advice),
            Self::NoMoveLimit => say!(language, mistakes::no_move_limit_advice),
            Self::StaleMoveLimit => say!(language, mistakes::stale_move_limit_advice),
            Self::CountsHalves => say!(language, mistakes::counts_halves_advice),
            Self::NoFallback => say!(language, mistakes::no_fallback_advice),
            Self::WrongFallback => say!(language, mistakes::wrong_fallback_advice),
            Self::NeverUpward | Self::NeverLeftward => {
                say!(language, mistakes::never_upward_advice)
            }
            Self::WrapsRows => say!(language, mistakes::wraps_rows_advice),
            Self::WrongCount => say!(language, mistakes::wrong_count_advice),
            Self::ReversedPath => say!(language, mistakes::reversed_path_advice),
            Self::FirstRouteFound => say!(language, mistakes::first_route_found_advice),
            Self::HoleNeverSeen => say!(language, mistakes::hole_never_seen_advice),
            Self::StartLettersBlock => say!(language, mistakes::start_letters_block_advice),
            Self::WrongMarbleFirst => say!(language, mistakes::wrong_marble_first_advice),
            Self::WrongFailureOutput => say!(language, mistakes::wrong_failure_output_advice),
            Self::OffByOne => say!(language, mistakes::off_by_one_advice),
            Self::TiltDiscarded => say!(language, mistakes::tilt_discarded_advice),
            Self::TiltEndsEarly => say!(language, mistakes::tilt_ends_early_advice),
            Self::SeenEndsLoop => say!(language, mistakes::seen_ends_loop_advice),
            Self::TiltNotUndone => say!(language, mistakes::tilt_not_undone_advice),
            Self::EndlessRoll => say!(language, mistakes::endless_roll_advice),
            Self::ShortPath => say!(language, mistakes::short_path_advice),
            Self::CopiesPaths => say!(language, mistakes::copies_paths_advice),
            Self::MissingDirection => say!(language, mistakes::missing_direction_advice),
            Self::NoVisitedSet => say!(language, mistakes::no_visited_set_advice),
            Self::OutOfBounds => say!(language, mistakes::out_of_bounds_advice),
            Self::IgnoresInput => say!(language, mistakes::ignores_input_advice),
            Self::ExtraOutput => say!(language, mistakes::extra_output_advice),
        }
    }
}
