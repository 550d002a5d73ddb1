//! Gets a set of steps into a run: by rewriting a script, by setting switches, or by a build of its own.

use std::collections::HashMap;
use std::time::Duration;

use super::Halt;
use crate::judge::executor::{BuildId, Built};
use crate::judge::lab::{Lab, Stage};
use crate::repair::{Draft, Move, Patch, Step, Switchboard};
use crate::source::Edit;
use crate::toolchain::checks::Profile;
use crate::toolchain::{SWITCH_FILE, Submission, Switching};

/// A compiler finds its errors in several passes, and each costs a build.
const MOST_BUILDS: usize = 6;
const MOST_BOARDS: usize = 5;

/// What a run may burn, and whether its probes report.
#[derive(Clone, Copy)]
pub struct Ration {
    pub fuel: u64,
    pub is_loud: bool,
}

/// The build to run, and the file to put beside it.
pub type Setup = (BuildId, Option<(String, String)>);

pub struct Rig<'a> {
    pub draft: Draft<'a>,
    submission: &'a Submission,
    /// Where a script is rewritten.
    script: Option<BuildId>,
    boards: Vec<Board<'a>>,
    boards_tried: usize,
    /// Builds for one set of steps each. There is none if the compiler refused.
    own: HashMap<Vec<Step<'a>>, Option<BuildId>>,
    own_profile: Profile,
    /// Whether a run takes so long that optimising a board pays.
    is_optimised: bool,
    pub can_run_warm: bool,
}

struct Board<'a> {
    built_in: Vec<Step<'a>>,
    switches: Switchboard<'a>,
    build: BuildId,
}

impl<'a> Rig<'a> {
    pub fn new(draft: Draft<'a>, submission: &'a Submission, is_optimised: bool) -> Self {
        let (boards, own) = (Vec::new(), HashMap::new());
        Self {
            draft,
            submission,
            script: None,
            boards,
            boards_tried: 0,
            own,
            own_profile: Profile::Draft,
            is_optimised,
            can_run_warm: false,
        }
    }

    /// Makes it possible to try any of `moves` on top of `base`, as far as the compiler allows.
    pub async fn prepare(
        &mut self,
        lab: &mut Lab<'_>,
        moves: &[&Move<'a>],
        base: &[&Step<'a>],
        cutoff: Duration,
    ) -> Result<(), Halt> {
        if self.script.is_some() || self.boards_tried >= MOST_BOARDS {
            return Ok(());
        }
        self.boards_tried += 1;
        let profile = if self.is_optimised { Profile::Judged } else { Profile::Draft };
        let earlier = self.boards.last().map(|board| &board.switches);
        let Some(mut switches) = Switchboard::new(self.draft.code, moves, base, earlier) else {
            let build = lab.build(Profile::Draft, &[]);
            self.script =
                (!self.await_build(lab, build, cutoff).await?.is_refused).then_some(build);
            return Ok(());
        };
        for _ in 0..MOST_BUILDS {
            let edits = self.draft.switched(base, &switches);
            let build = lab.build(profile, &edits);
            let built = self.await_build(lab, build, cutoff).await?;
            if !built.is_refused {
                self.boards.push(Board {
                    built_in: base.iter().copied().cloned().collect(),
                    switches,
                    build,
                });
                return Ok(());
            }
            let copy = self.submission.copy(&[&lab.redirections[..], &edits].concat());
            if !switches.drop_refused(&copy, &self.submission.lines_with_errors(&built.messages)) {
                break;
            }
        }
        // Another board would fare no better.
        self.boards_tried = MOST_BOARDS;
        Ok(())
    }

    /// From now on every change is built as the online judge would, since a draft does not fail.
    pub fn distrust_drafts(&mut self) {
        (self.boards_tried, self.own_profile, self.script) = (MOST_BOARDS, Profile::Judged, None);
        self.boards.clear();
        self.own.clear();
    }

    /// Whether `steps` can be tried without a build of their own.
    pub fn is_shared(&self, steps: &[&Step<'a>]) -> bool {
        self.script.is_some() || self.boards.iter().any(|board| board.settings(steps).is_some())
    }

    /// Builds, side by side, those that need it.
    pub async fn build_each(
        &mut self,
        lab: &mut Lab<'_>,
        sets: &[Vec<&Step<'a>>],
        cutoff: Duration,
    ) -> Result<(), Halt> {
        let mut started = Vec::new();
        for steps in sets {
            let key: Vec<_> = steps.iter().copied().cloned().collect();
            if !self.is_shared(steps) && !self.own.contains_key(&key) {
                let edits = Patch::new(self.draft.code, &self.submission.source, steps).edits;
                self.own.insert(key.clone(), None);
                started.push((key, lab.build(self.own_profile, &edits)));
            }
        }
        for (key, build) in started {
            let is_refused = self.await_build(lab, build, cutoff).await?.is_refused;
            self.own.insert(key, (!is_refused).then_some(build));
        }
        Ok(())
    }

    /// There is none unless `steps` are shared, or have been built.
    pub fn setup(
        &self,
        steps: &[&Step<'a>],
        ration: Ration,
        redirections: &[Edit],
    ) -> Option<Setup> {
        let (fuel, loudness) = (ration.fuel, u8::from(ration.is_loud));
        if let (Some(build), Switching::Rewrite { start }) =
            (self.script, &self.draft.code.dialect.switching)
        {
            let edits = self.draft.script(
                steps,
                &start.replace('#', &format!("{fuel}, {loudness}")),
                ration.is_loud,
            );
            let text = self.submission.copy(&[redirections, &edits].concat()).text;
            return Some((build, Some((self.submission.file_name.clone(), text))));
        }
        let Some((build, settings)) =
            self.boards.iter().find_map(|it| Some((it.build, it.settings(steps)?)))
        else {
            return Some((
                (*self.own.get(&Vec::from_iter(steps.iter().copied().cloned()))?)?,
                None,
            ));
        };
        let pairs: String =
            settings.iter().map(|[switch, setting]| format!(" {switch} {setting}")).collect();
        Some((build, Some((SWITCH_FILE.into(), format!("{fuel} {loudness}{pairs}\n")))))
    }

    async fn await_build(
        &mut self,
        lab: &mut Lab<'_>,
        build: BuildId,
        cutoff: Duration,
    ) -> Result<Built, Halt> {
        let built = lab.built(build, Stage::Mending, Some(cutoff)).await?.ok_or(Halt::OutOfTime)?;
        self.can_run_warm |= built.can_run_warm;
        Ok(built)
    }
}

impl<'a> Board<'a> {
    fn settings(&self, steps: &[&Step<'a>]) -> Option<Vec<[usize; 2]>> {
        let switched: Vec<_> =
            steps.iter().copied().filter(|step| !self.built_in.contains(step)).collect();
        self.switches
            .settings(&switched)
            .filter(|_| switched.len() + self.built_in.len() == steps.len())
    }
}
