//! The bugs that can be planted in the solution for boards.

use Bug::*;

/// A number names a direction, in the order L, R, U, D, and so does each of some letters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    SizesSwapped,
    ReadsOneDigitSizes,
    ArraysOfNine,
    BoundsUseRowsTwice,
    BoundsUseColumnsTwice,
    ElseIfFindsOneMarbleARow,
    StartCellsStayWalls,
    BlueStartStaysWall,
    RedStartStaysWall,
    HoleIsZero,
    RollsAtMostSix(usize),
    BlueRollsAtMostSix,
    StepsBackWrongMarble(&'static str),
    RearRollsFirst(&'static str),
    RedRollsFirst(&'static str),
    BlueRollsFirst(&'static str),
    MarblesOverlap(&'static str),
    BothDropWins(&'static str),
    RollsOverHole(&'static str),
    /// Each direction starts from where the one before it left the marbles.
    TiltsNotUndone,
    /// One board holds the letters of all branches, and they stay in the way.
    LettersNotErased,
    /// Red rolls on past the hole, and a win counts only if it then rests somewhere new.
    WinNeedsNewEnd,
    /// Red walks cell by cell, and may turn anywhere.
    CountsTurns,
    AlwaysStepsBackRed,
    AlwaysStepsBackBlue,
    DistanceFromStart,
    StepsBackBeforeHoleTest,
    CollisionIsDiscarded,
    NeverTilts(usize),
    FirstTiltNever(usize),
    SkipsWhenRedIsStill,
    SkipsWhenBlueIsStill,
    BlueDropBreaksLoop,
    BothDropEndsSearch,
    NeverRepeatsDirectionInTwo,
    BlueDropEndsSearch,
    SeenRedOnly,
    SeenSeparately,
    SeenIgnoresColours,
    SeenLacksBlueColumn,
    SeenLacksBlueRow,
    SeenKeyIsSum,
    SeenKeyUsesRowsAsStride,
    SeenKeyInBaseSeven,
    RedNeverReturnsToStart,
    QueueOf(usize),
    NoSeenSet,
    GivesUpAfter(usize),
    /// The limit is tested after a position's four tilts, of which this one is tried first.
    LimitTestedLast(usize),
    EmptyQueuePrints(&'static str),
    LimitPrints(&'static str),
    EmptyQueuePrintsDepth,
    LimitPrintsDepth,
    CountsFromZero,
    IgnoresInput,
    PrintsQueue,
    LettersSwapped,
    RouteBackwards,
    RouteLacksLastTilt,
    RouteBufferOfNine,
    RouteAfterMinusOne,
}

/// One direction, or any two.
pub const SOME_DIRECTIONS: [&str; 10] = ["L", "R", "U", "D", "LR", "UD", "LU", "RD", "LD", "RU"];

pub fn bugs(problem: &str) -> Vec<Bug> {
    let mut bugs = vec![
        SizesSwapped,
        ReadsOneDigitSizes,
        ArraysOfNine,
        BoundsUseRowsTwice,
        BoundsUseColumnsTwice,
        ElseIfFindsOneMarbleARow,
        StartCellsStayWalls,
        BlueStartStaysWall,
        RedStartStaysWall,
        HoleIsZero,
        TiltsNotUndone,
        LettersNotErased,
        WinNeedsNewEnd,
        CountsTurns,
        BlueDropEndsSearch,
        SeenRedOnly,
        SeenSeparately,
        EmptyQueuePrintsDepth,
        IgnoresInput,
        PrintsQueue,
        BlueRollsAtMostSix,
        AlwaysStepsBackRed,
        AlwaysStepsBackBlue,
        DistanceFromStart,
        StepsBackBeforeHoleTest,
        CollisionIsDiscarded,
        SkipsWhenRedIsStill,
        SkipsWhenBlueIsStill,
        BlueDropBreaksLoop,
        BothDropEndsSearch,
        NeverRepeatsDirectionInTwo,
        SeenIgnoresColours,
        SeenLacksBlueColumn,
        SeenLacksBlueRow,
        SeenKeyIsSum,
        SeenKeyUsesRowsAsStride,
        SeenKeyInBaseSeven,
        RedNeverReturnsToStart,
        QueueOf(100),
        QueueOf(256),
    ];
    for bug in [RollsAtMostSix, NeverTilts, FirstTiltNever] {
        bugs.extend((0..4).map(bug));
    }
    for bug in [
        StepsBackWrongMarble,
        RearRollsFirst,
        RedRollsFirst,
        BlueRollsFirst,
        MarblesOverlap,
        BothDropWins,
        RollsOverHole,
    ] {
        bugs.extend(SOME_DIRECTIONS.map(bug));
    }
    let failures = [if problem == "13459" { "-1" } else { "0" }, "None", ""];
    bugs.extend(failures.map(EmptyQueuePrints));
    if problem != "15653" {
        bugs.extend(failures.map(LimitPrints));
        bugs.extend([LimitPrintsDepth, GivesUpAfter(9), GivesUpAfter(11)]);
        bugs.extend((0..4).map(LimitTestedLast));
    }
    if problem != "13459" {
        bugs.push(CountsFromZero);
    }
    match problem {
        "15653" => bugs.extend([NoSeenSet, GivesUpAfter(20), GivesUpAfter(64), GivesUpAfter(100)]),
        "15644" => bugs.extend([
            LettersSwapped,
            RouteBackwards,
            RouteLacksLastTilt,
            RouteBufferOfNine,
            RouteAfterMinusOne,
        ]),
        _ => {}
    }
    bugs
}
