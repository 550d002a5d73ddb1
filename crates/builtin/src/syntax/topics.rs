//! Finds the code that a mistake is about, by how such code usually looks.

use tiltile_lang::mutation::{
    Code, Span, Variables, is_visited, puts_into_queue, takes_from_queue,
};
use tiltile_lang::source::{Edit, Kind, Node, Slot};
use tiltile_puzzles::problem::mistakes::Mistake;

use super::BoardNode;

/// The move limit of a heavy program's instrumented builds. Trying every sequence then takes a
/// thousandth of the time.
pub const LOWERED_LIMIT: usize = 5;

/// A part that most programs have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Limit,
    Visited,
    /// Where a square is compared with the hole.
    Hole,
    /// What is done when blue drops.
    BlueDrop,
    /// The loop that rolls a marble.
    Roll,
    /// Where two marbles meet, or one is chosen to go first.
    Collision,
    /// Where a square is compared with the floor.
    Floor,
    Directions,
    /// Where the search takes its next position.
    Taking,
    /// Where a whole path goes into the queue.
    PathCopy,
    Answer,
    Failure,
    /// Where the input's sizes get their values.
    Input,
}

/// Returns the key, where `set` is used as in `set[key]`, `key in set` or `set.has(key)`.
fn key_of(set: Node) -> Option<Node> {
    let user = set.parent()?;
    let [first, last] = user.sides()?;
    match user.kind() {
        Kind::Index if first == set => Some(last.bare()),
        Kind::Binary if last == set && user.operator().ends_with("in") => Some(first.bare()),
        Kind::Member if first == set => user.parent()?.arguments()?.named_children().next(),
        _ => None,
    }
}

/// Returns the spans that look like `topic`, the likeliest first.
pub fn spans_about(code: Code, topic: Topic) -> Vec<Span> {
    let nodes: Vec<_> = match topic {
        Topic::Limit => limit_tests(code),
        Topic::Visited => visited_set(code),
        Topic::Hole => holes(code),
        Topic::BlueDrop => blue_drops(code),
        Topic::Roll => code.root.all(Kind::Loop).filter(|it| it.is_roll()).collect(),
        Topic::Collision => collisions(code),
        Topic::Floor => code.comparisons().filter(|it| it.mentions_square(".")).collect(),
        Topic::Directions => direction_tables(code),
        Topic::Taking => code.root.descendants().filter(|&it| takes_from_queue(it)).collect(),
        Topic::PathCopy => path_copies(code),
        Topic::Answer => {
            code.printed_values().into_iter().rev().filter(|it| it.text() != "-1").collect()
        }
        Topic::Failure => failures(code),
        Topic::Input => fixed_boards(code),
    };
    nodes.into_iter().map(|node| Span(node.head())).collect()
}

/// Returns the value of `node`, if it is near enough to ten to be the move limit.
pub fn about_ten(code: Code, node: Node) -> Option<usize> {
    usize::try_from(code.number(node)?).ok().filter(|it| (9..=12).contains(it))
}

fn limit_tests<'a>(code: Code<'a>) -> Vec<Node<'a>> {
    let is_about_ten =
        |node: &Node| node.named_children().any(|part| about_ten(code, part).is_some());
    let ranges =
        code.root.all(Kind::Call).filter(|it| it.callee() == "range").filter_map(Node::arguments);
    let mut tests: Vec<_> = code.comparisons().chain(ranges).filter(is_about_ten).collect();
    // Prefer tests in branches: a loop up to ten is usually over the board's rows.
    let is_in_branch = |test: &Node| {
        test.statement().is_some_and(|it| !it.is(Kind::Loop) || it.operator() == "while")
    };
    if tests.iter().any(is_in_branch) {
        tests.retain(is_in_branch);
    }
    tests
}

/// Returns the edits that make the search stop at [`LOWERED_LIMIT`] tilts where it stopped at
/// ten.
pub fn with_lowered_limit(code: Code) -> Vec<Edit> {
    let tests = limit_tests(code).into_iter().filter(|it| it.ancestors().any(Node::is_search));
    let lowered = |part: Node| {
        Some(Edit::new(part.range(), (about_ten(code, part)? + LOWERED_LIMIT - 10).to_string()))
    };
    tests.flat_map(Node::named_children).filter_map(lowered).collect()
}

/// Returns where the visited set's key is made, where the set is tested, and then its other
/// uses. Its name alone is not enough, since `c` may be a counter or the board, and `check` a
/// flag.
fn visited_set<'a>(code: Code<'a>) -> Vec<Node<'a>> {
    let is_name = |it: &Node| it.is_variable() || it.is(Kind::Declared);
    let names = code.root.descendants().filter(|it| is_name(it) && is_visited(*it));
    let whole =
        |name: Node<'a>| name.ancestors().take_while(|it| *it == name || it.is(Kind::Index)).last();
    let uses = |name: Node<'a>| names.clone().filter(move |it| it.text() == name.text());
    let is_board = |name: Node<'a>| {
        let test = whole(name).and_then(Node::parent).filter(|it| it.is_comparison());
        test.is_some_and(|it| it.named_children().any(|part| part.square().is_some()))
    };
    let is_set =
        |name: &Node<'a>| uses(*name).any(|it| key_of(it).is_some()) && !uses(*name).any(is_board);
    let is_tested = |name: &Node| name.ancestors().any(|it| it.slot() == Slot::Condition);
    let (tested, others): (Vec<_>, Vec<_>) = names.clone().filter(is_set).partition(is_tested);
    let keys = Vec::from_iter(tested.iter().chain(&others).filter_map(|&name| key_of(name)));
    let made = keys.iter().find_map(|&key| value_of_key(code, key, &keys));
    made.into_iter().chain(tested.into_iter().chain(others).filter_map(whole)).collect()
}

/// Returns the expression that `key` holds, if it is a variable that is set once and used only
/// among the `keys`.
fn value_of_key<'a>(code: Code<'a>, key: Node<'a>, keys: &[Node<'a>]) -> Option<Node<'a>> {
    let is_same =
        |it: &Node| matches!(it.kind(), Kind::Name | Kind::Declared) && it.text() == key.text();
    let mut others = code.root.descendants().filter(|it| is_same(it) && !keys.contains(it));
    let target = others.next().filter(|_| others.next().is_none())?;
    let setting =
        target.parent().filter(|it| matches!(it.kind(), Kind::Assignment | Kind::Declarator))?;
    let [name, value] = setting.sides()?;
    (name == target && value != target).then_some(value)
}

fn holes<'a>(code: Code<'a>) -> Vec<Node<'a>> {
    let misspelt: Vec<_> = code.comparisons().filter(|it| it.mentions_square("0o")).collect();
    if misspelt.is_empty() {
        code.comparisons().filter(|it| it.mentions_square("O")).collect()
    } else {
        misspelt
    }
}

fn blue_drops<'a>(code: Code<'a>) -> Vec<Node<'a>> {
    let is_blue = |it: Node| {
        it.is_variable() && it.text().to_lowercase().contains('b') && !it.text().contains("board")
    };
    let is_about_drop = |test: &Node| {
        let is_flag = |it: Node| {
            it.is_variable()
                && !it.parent().is_some_and(Node::is_comparison)
                && it.slot() != Slot::Object
        };
        let flags = test.all(Kind::Index).next().is_none()
            && test.descendants().any(|it| is_flag(it) && is_blue(it));
        flags || test.mentions_square("O") && test.descendants().any(is_blue)
    };
    let branches = code.root.descendants().filter(|it| matches!(it.kind(), Kind::If | Kind::Elif));
    let branches = branches.filter(|it| !it.enclosing(Kind::Loop).is_some_and(Node::is_roll));
    branches.filter_map(Node::condition).filter(is_about_drop).collect()
}

/// Returns the comparison that orders the marbles, and then the test for their meeting.
fn collisions<'a>(code: Code<'a>) -> Vec<Node<'a>> {
    let is_literal = |it: Node| matches!(it.kind(), Kind::Text | Kind::Number | Kind::Bool);
    let is_equality = |it: Node| {
        it.is_comparison()
            && it.operator().starts_with("==")
            && !it.named_children().any(is_literal)
    };
    let is_meeting = |test: &Node| {
        test.descendants().filter(|&it| is_equality(it)).count() >= 2
            || is_equality(*test) && test.all(Kind::List).count() == 2
    };
    let tests_meeting = |branch: &Node| branch.condition().is_some_and(|test| is_meeting(&test));
    let meetings = Vec::from_iter(code.root.all(Kind::If).filter(tests_meeting));
    let is_order = |it: &Node| {
        it.is_comparison()
            && it.operator().starts_with(['<', '>'])
            && it.named_children().all(|it| !it.is(Kind::Number))
    };
    let mut choices: Vec<_> =
        meetings.iter().flat_map(|it| it.descendants().filter(is_order)).collect();
    if choices.is_empty() {
        let variables = Variables::new(code);
        let is_of_twins = |it: &Node<'a>| {
            it.sides()
                .is_some_and(|[one, other]| variables.look_alikes(one).contains(&(0, other.text())))
        };
        choices.extend(code.comparisons().filter(is_order).filter(is_of_twins));
    }
    choices.extend(meetings.into_iter().filter_map(Node::condition));
    choices
}

fn direction_tables<'a>(code: Code<'a>) -> Vec<Node<'a>> {
    let is_table = |list: &Node| {
        let leaves = list.descendants().filter(|it| !matches!(it.kind(), Kind::List | Kind::Token));
        leaves.clone().all(|it| matches!(it.integer(), Some(-2..=2)))
            && leaves.clone().count() >= 3
            && leaves.clone().any(|it| it.integer() != Some(0))
    };
    code.root.all(Kind::List).filter(|it| is_table(it) && !it.has_parent(Kind::List)).collect()
}

fn path_copies<'a>(code: Code<'a>) -> Vec<Node<'a>> {
    let is_in_search = |it: &Node| {
        it.ancestors()
            .any(|outer| outer.is(Kind::Loop) && outer.descendants().any(takes_from_queue))
    };
    let puts = code.root.descendants().filter(|it| puts_into_queue(*it) && is_in_search(it));
    let mut puts: Vec<_> = puts.collect();
    puts.sort_by_key(|put| {
        !["path", "route", "list", "trace"].iter().any(|it| put.text().to_lowercase().contains(it))
    });
    puts
}

/// Returns where the answer gets its first value, where it is printed, and the search loop.
fn failures<'a>(code: Code<'a>) -> Vec<Node<'a>> {
    let printed = code.printed_values();
    let is_answer =
        |name: &Node| printed.iter().any(|it| it.text() == name.text() && it.is_variable());
    let is_setting = |it: &Node| matches!(it.kind(), Kind::Assignment | Kind::Declarator);
    let settings = code.root.descendants().filter(is_setting);
    let starts = settings.filter(|it| {
        it.sides().is_some_and(|[name, value]| is_answer(&name) && value.is(Kind::Number))
    });
    let searches = code.root.all(Kind::Loop).filter(|it| it.descendants().any(takes_from_queue));
    starts.take(1).chain(printed.iter().rev().copied().take(1)).chain(searches.take(1)).collect()
}

fn fixed_boards<'a>(code: Code<'a>) -> Vec<Node<'a>> {
    code.root.all(Kind::Text).filter(|it| it.text().contains("###")).take(1).collect()
}

/// Returns the parts of a program that a mistake is about.
pub fn topics(mistake: Mistake) -> &'static [Topic] {
    use Mistake::*;
    match mistake {
        ExtraTilt | TiltTooFew | StaleMoveLimit => &[Topic::Limit],
        NoMoveLimit => &[Topic::Limit, Topic::Taking],
        SeenRedOnly | SeenSeparately | SeenEndsLoop => &[Topic::Visited],
        FirstRouteFound | NoVisitedSet => &[Topic::Taking, Topic::Visited],
        BothDropWins | HoleNeverSeen => &[Topic::Hole],
        BlueDropEndsSearch | BlueDropIgnored => &[Topic::BlueDrop],
        RedRollsFirst | BlueRollsFirst | WrongMarbleFirst | MarblesOverlap => &[Topic::Collision],
        RollsOverHole | EndlessRoll | TiltEndsEarly => &[Topic::Roll],
        StartLettersBlock => &[Topic::Floor],
        MissingDirection | NeverUpward | NeverLeftward | WrapsRows => &[Topic::Directions],
        WrongFailureOutput => &[Topic::Failure],
        OffByOne | WrongCount | ReversedPath | ShortPath => &[Topic::Answer],
        CopiesPaths => &[Topic::PathCopy],
        IgnoresInput => &[Topic::Input],
        TiltDiscarded | TiltNotUndone | CountsHalves | NoFallback | WrongFallback | OutOfBounds
        | ExtraOutput => &[],
    }
}
