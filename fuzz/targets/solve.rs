//! Whatever is read can be solved, and the route replays by the plain rule. Errors can be worded.

#![no_main]

use tiltile::marble::Status;
use tiltile::{Language, Localize, Outcome, Puzzle, Reader, Search};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let search = Search::new().max_memory(1 << 18);
    for puzzle in Reader::new(bytes) {
        match puzzle {
            Ok(Puzzle::Board(board)) => {
                if let Ok(Outcome::Solved(route)) = board.solve(&search) {
                    let tilts = board.replay(&route).expect("the route ends with the game");
                    assert_eq!(tilts.last().map(|tilt| tilt.status()), Some(Status::Won));
                }
            }
            Ok(Puzzle::Floor(floor)) => {
                if let Ok(Outcome::Solved(path)) = floor.solve(&search) {
                    assert_eq!(floor.replay(path.tiles()), Ok(path.goal()));
                }
            }
            Err(error) => assert!(!error.localize(Language::Korean).contains(char::is_control)),
        }
    }
});
