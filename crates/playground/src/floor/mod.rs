//! A domino floor on the page.

mod edit;
mod play;
mod review;
pub mod scene;

use scene::Picture;
use tiltile_i18n::{Language, grouped, say};
use tiltile_puzzles::domino::explain::Survey;
use tiltile_puzzles::domino::{Floor, Tile};
use tiltile_puzzles::draw::floor_picture;
use tiltile_puzzles::messages::explain;
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::search::GaveUp;

use super::asked::ProblemInput;
use super::reply::{Answer, Canvas, Frame, Game, Hint, Summary, Target, Tone};
use super::request::{Attempt, Kind, Place, PuzzleEdit};
use super::{Cached, Context, PuzzleSession, RequestError, cached, claim, fingerprint};

pub struct FloorSession {
    floor: Floor,
    survey: Cached<Survey>,
    checked: claim::Cache<Tile>,
}

impl FloorSession {
    pub fn new(floor: Floor) -> Self {
        Self { floor, survey: None, checked: None }
    }

    fn surveyed(&mut self, context: &Context) -> Result<(&Floor, &Survey), GaveUp> {
        Ok((&self.floor, cached(&mut self.survey, || self.floor.survey(&context.search))?))
    }
}

impl PuzzleSession for FloorSession {
    fn puzzle(&self) -> Puzzle {
        Puzzle::Floor(self.floor.clone())
    }

    fn summary(&self, language: Language) -> Summary {
        let (size, tiles) = (self.floor.size(), grouped(self.floor.dominoes().len()));
        let title = say!(language, playground::floor_title, size, tiles);
        let fingerprint = fingerprint(&self.floor);
        Summary { kind: Kind::Floor, title, rows: size, columns: size, fingerprint }
    }

    fn canvas(&self, centre: Place, context: &Context) -> Canvas {
        let scene = scene::around(&scene::bare(&self.floor), centre, context.span, |_| {});
        Canvas { scene, partial: self.floor.size() > context.span }
    }

    fn edit(&self, edit: &PuzzleEdit, language: Language) -> Result<Puzzle, RequestError> {
        edit::apply(&self.floor, edit, language).map(Puzzle::Floor)
    }

    fn play(
        &self,
        moves: Vec<u32>,
        attempt: Option<Attempt>,
        target: Option<Target>,
        context: &Context,
    ) -> Game {
        play::game(&self.floor, &moves, attempt, target, context)
    }

    fn answer(&mut self, context: &Context) -> Result<Answer, GaveUp> {
        let asked = ProblemInput::new(self.puzzle(), context.problem);
        let (language, (_, survey)) = (context.language, self.surveyed(context)?);
        let (count, goal) = (survey.path.len(), survey.goal());
        Ok(Answer {
            length: count as i64,
            unit: match count {
                1 => say!(language, playground::unit_tile),
                _ => say!(language, playground::unit_tiles, goal),
            },
            judged: Vec::from_iter(asked.valid().map(|problem| (problem.id(), count as i64))),
            problem: asked.valid().map(Problem::id),
            remark: asked.objection(language),
            target: Target { best: Some(count), goal: Some(goal.0) },
        })
    }

    fn solution(&mut self, step: usize, context: &Context) -> Result<Frame, GaveUp> {
        let (floor, survey) = self.surveyed(context)?;
        let mut frame = replay(&floor_picture(floor, survey, None), &survey.path, step, context);
        let verdict = explain::floor::verdict(floor, survey, None, context.language);
        frame.notes = verdict.into_iter().map(|line| Tone::Plain.note(line)).collect();
        Ok(frame)
    }

    fn level(&mut self, step: usize, context: &Context) -> Result<Frame, GaveUp> {
        let (language, (floor, survey)) = (context.language, self.surveyed(context)?);
        let last = survey.levels.len() - 1;
        let step = step.min(last);
        let total = grouped(survey.levels[..=step].iter().sum::<u32>());
        let (length, count) = (grouped(step + 1), grouped(survey.levels[step]));
        let caption =
            Tone::Plain.note(say!(language, playground::level_floor, length, count, total));
        let mut frame = Frame::new(scene::level(floor, survey, step), step, last, caption);
        let goal_is_known =
            if survey.is_fallback() { step == last } else { step + 1 >= survey.path.len() };
        if goal_is_known {
            let verdict = explain::floor::verdict(floor, survey, None, language);
            frame.notes = verdict.into_iter().map(|line| Tone::Good.note(line)).collect();
        }
        Ok(frame.with_bars(|step| survey.levels[step] as usize))
    }

    fn review(
        &mut self,
        entry: &str,
        step: Option<usize>,
        context: &Context,
    ) -> Result<Frame, GaveUp> {
        let (floor, key) = (&self.floor, (entry.into(), None, context.language));
        let survey = cached(&mut self.survey, || floor.survey(&context.search))?;
        let check = || review::check(floor, survey, entry, context);
        let checked = claim::cached(&mut self.checked, key, check)?;
        let picture = Picture {
            rival: &checked.route,
            flagged: checked.flagged,
            ..floor_picture(floor, survey, None)
        };
        let mut frame =
            replay(&picture, &checked.route, step.or(checked.flagged).unwrap_or(0), context);
        (frame.notes, frame.suspects) = (checked.notes.clone(), checked.suspects.clone());
        Ok(frame)
    }

    fn hint(&mut self, moves: &[u32], context: &Context) -> Result<Hint, GaveUp> {
        let (floor, survey) = self.surveyed(context)?;
        play::hint(floor, moves, survey.goal(), context)
    }

    fn picture(&mut self, context: &Context) -> Result<String, GaveUp> {
        let (floor, survey) = self.surveyed(context)?;
        Ok(floor_picture(floor, survey, None).draw(context.language).to_svg())
    }
}

/// The whole floor at step 0, and after that the walker on each tile of `route`.
fn replay(picture: &Picture, route: &[Tile], step: usize, context: &Context) -> Frame {
    let (step, language) = (step.min(route.len()), context.language);
    let (scene, caption) = match route[..step] {
        [] => (scene::overview(picture, language), say!(language, playground::whole_floor)),
        [.., tile] => {
            let caption = say!(language, playground::on_tile, step = grouped(step), tile);
            (scene::walking(picture, &route[..step], context.span, &[]), caption)
        }
    };
    Frame::new(scene, step, route.len(), Tone::Plain.note(caption))
        .with_chips(|step| route[step - 1].to_string(), picture.flagged)
}
