//! The wording of the known mistakes.

use tiltile_i18n::{Language, Localize, say};

use crate::problem::mistakes::Mistake;

/// Gives each mistake its two messages: how the program behaves, and what to look for in the code.
macro_rules! messages {
    ($($mistake:ident => mistakes::$behaviour:ident, mistakes::$advice:ident;)*) => {
        /// One sentence on how the program behaves.
        impl Localize for Mistake {
            fn localize(&self, language: Language) -> String {
                match self { $(Self::$mistake => say!(language, mistakes::$behaviour)),* }
            }
        }

        impl Mistake {
            /// What to look for in the code.
            pub fn advice(self, language: Language) -> String {
                match self { $(Self::$mistake => say!(language, mistakes::$advice)),* }
            }
        }
    };
}

messages! {
    ExtraTilt => mistakes::extra_tilt, mistakes::extra_tilt_advice;
    SeenRedOnly => mistakes::seen_red_only, mistakes::seen_red_only_advice;
    SeenSeparately => mistakes::seen_separately, mistakes::seen_separately_advice;
    BothDropWins => mistakes::both_drop_wins, mistakes::both_drop_wins_advice;
    BlueDropEndsSearch => mistakes::blue_drop_ends_search, mistakes::blue_drop_ends_search_advice;
    BlueDropIgnored => mistakes::blue_drop_ignored, mistakes::blue_drop_ignored_advice;
    RedRollsFirst => mistakes::red_rolls_first, mistakes::red_rolls_first_advice;
    BlueRollsFirst => mistakes::blue_rolls_first, mistakes::red_rolls_first_advice;
    MarblesOverlap => mistakes::marbles_overlap, mistakes::marbles_overlap_advice;
    RollsOverHole => mistakes::rolls_over_hole, mistakes::rolls_over_hole_advice;
    TiltTooFew => mistakes::tilt_too_few, mistakes::tilt_too_few_advice;
    NoMoveLimit => mistakes::no_move_limit, mistakes::no_move_limit_advice;
    StaleMoveLimit => mistakes::stale_move_limit, mistakes::stale_move_limit_advice;
    CountsHalves => mistakes::counts_halves, mistakes::counts_halves_advice;
    NoFallback => mistakes::no_fallback, mistakes::no_fallback_advice;
    WrongFallback => mistakes::wrong_fallback, mistakes::wrong_fallback_advice;
    NeverUpward => mistakes::never_upward, mistakes::never_upward_advice;
    NeverLeftward => mistakes::never_leftward, mistakes::never_upward_advice;
    WrapsRows => mistakes::wraps_rows, mistakes::wraps_rows_advice;
    WrongCount => mistakes::wrong_count, mistakes::wrong_count_advice;
    ReversedPath => mistakes::reversed_path, mistakes::reversed_path_advice;
    FirstRouteFound => mistakes::first_route_found, mistakes::first_route_found_advice;
    HoleNeverSeen => mistakes::hole_never_seen, mistakes::hole_never_seen_advice;
    StartLettersBlock => mistakes::start_letters_block, mistakes::start_letters_block_advice;
    WrongMarbleFirst => mistakes::wrong_marble_first, mistakes::wrong_marble_first_advice;
    WrongFailureOutput => mistakes::wrong_failure_output, mistakes::wrong_failure_output_advice;
    OffByOne => mistakes::off_by_one, mistakes::off_by_one_advice;
    TiltDiscarded => mistakes::tilt_discarded, mistakes::tilt_discarded_advice;
    TiltEndsEarly => mistakes::tilt_ends_early, mistakes::tilt_ends_early_advice;
    SeenEndsLoop => mistakes::seen_ends_loop, mistakes::seen_ends_loop_advice;
    TiltNotUndone => mistakes::tilt_not_undone, mistakes::tilt_not_undone_advice;
    EndlessRoll => mistakes::endless_roll, mistakes::endless_roll_advice;
    ShortPath => mistakes::short_path, mistakes::short_path_advice;
    CopiesPaths => mistakes::copies_paths, mistakes::copies_paths_advice;
    MissingDirection => mistakes::missing_direction, mistakes::missing_direction_advice;
    NoVisitedSet => mistakes::no_visited_set, mistakes::no_visited_set_advice;
    OutOfBounds => mistakes::out_of_bounds, mistakes::out_of_bounds_advice;
    IgnoresInput => mistakes::ignores_input, mistakes::ignores_input_advice;
    ExtraOutput => mistakes::extra_output, mistakes::extra_output_advice;
}
