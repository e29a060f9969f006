//! The table for one drill, day's shot, shot of a run, guided flick, shared shot or missed chance, tried
//! until it is solved. A try that fails sets the stones back by itself.

use alkkagi_online::protocol::SharedShot;
use alkkagi_rules::bot::coach::Chance;
use alkkagi_rules::daily::Date;
use alkkagi_rules::game::{Game, LastTurn, Seat, Seating, Setup};
use alkkagi_rules::physics::Flick;
use serde::{Deserialize, Serialize};

use super::{CoachView, GameState, Playback, Player, Table, TableView};
use crate::app::drills::{Drill, Shortfall, Stray};
use crate::app::sound::Cue;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DrillName {
    /// An index into `DRILLS`.
    Number(usize),
    Day(Date),
    /// With the run as it stood before this shot.
    Run(Run),
    /// An index into `GUIDE`.
    Guide(usize),
    Shared(Box<SharedShot>),
    /// From a lost game, whose board is under the puzzle's.
    Missed {
        chance: Box<Chance>,
        has_rematch: bool,
    },
}

/// The shots that follow a day's own, until the third miss.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub date: Date,
    pub made: u32,
    pub misses: u32,
}

impl Run {
    pub const MOST_MISSES: u32 = 3;

    pub fn is_over(self) -> bool {
        self.misses >= Self::MOST_MISSES
    }

    fn with_misses(self, more: u32) -> Self {
        Self { misses: self.misses.saturating_add(more), ..self }
    }
}

/// How a drill has gone so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Tries {
    pub count: u32,
    pub last: Option<Flick>,
    /// Whether a hint or the map was used.
    pub helped: bool,
    /// Whether the player had never flicked or been helped in this drill before.
    pub is_first_go: bool,
}

pub struct DrillTable {
    pub name: DrillName,
    pub drill: Drill,
    pub tries: Tries,
    /// Why the last guided flick was not played, if it was not.
    pub strayed: Option<Stray>,
    /// The last try's result, which is known before the stones stop.
    result: Option<Result<(), Shortfall>>,
    playback: Playback,
}

impl DrillTable {
    pub fn new(name: DrillName, drill: Drill, tries: Tries) -> Self {
        let state = state_of(&drill, tries.last);
        let last = state.last.as_ref().and_then(LastTurn::trajectory);
        let result = last.map(|shot| drill.judge(&shot));
        Self { name, drill, tries, strayed: None, result, playback: Playback::new(state, false) }
    }

    /// The last try counts as it is let go, so that leaving before the stones stop changes nothing.
    pub fn is_solved(&self) -> bool {
        self.result == Some(Ok(()))
    }

    /// What solving a drill now would earn.
    pub fn stars(&self) -> u8 {
        match self.tries {
            Tries { helped: true, .. } => 1,
            Tries { count: 2.., .. } => 2,
            _ => 3,
        }
    }

    /// The run that this shot is part of, counting every try that has been let go.
    pub fn run(&self) -> Option<Run> {
        let DrillName::Run(before) = self.name else { return None };
        let solved = u32::from(self.is_solved());
        let made = before.made.saturating_add(solved);
        Some(Run { made, ..before.with_misses(self.tries.count.saturating_sub(solved)) })
    }

    /// As [`DrillTable::run`], without giving away a try that has yet to settle.
    pub fn run_as_shown(&self) -> Option<Run> {
        let DrillName::Run(before) = self.name else { return None };
        match self.result() {
            Some(_) => self.run(),
            None => Some(before.with_misses(self.tries.count.saturating_sub(1))),
        }
    }

    /// Seconds since the miss that ended the run came to rest.
    pub fn run_over_for(&self) -> Option<f32> {
        self.settled_for().filter(|_| self.run().is_some_and(Run::is_over))
    }

    /// Seconds since the try that solved it came to rest.
    pub fn solved_for(&self) -> Option<f32> {
        self.settled_for().filter(|_| self.is_solved())
    }

    /// The last try's result, once its stones have settled.
    pub fn result(&self) -> Option<Result<(), Shortfall>> {
        self.settled_for().and(self.result)
    }

    fn settled_for(&self) -> Option<f32> {
        Some(self.playback.view().shot?.settled_for() as f32).filter(|seconds| *seconds >= 0.0)
    }
}

/// The drill as a game whose every turn is played from the same position.
fn state_of(drill: &Drill, last: Option<Flick>) -> GameState {
    let (side, position) = (drill.side(), drill.position.clone());
    let seat = Seating::Singles.seats().find(|seat| seat.side() == side).unwrap_or(Seat::FIRST);
    let game = Game::new(Setup::new(position.kit(), Seating::Singles, 0), seat);
    GameState {
        turns: last.iter().count(),
        last: last.map(|flick| LastTurn { seat, flick: Some(flick), before: position.clone() }),
        position,
        ..GameState::of(&game, Player::you_as(side), side)
    }
}

impl Table for DrillTable {
    fn view(&self) -> TableView<'_> {
        let view = self.playback.view();
        let standing = view.shot.filter(|_| !matches!(self.result(), Some(Err(_))));
        let has_coach = !matches!(self.name, DrillName::Guide(_) | DrillName::Run(_));
        TableView {
            position: standing
                .filter(|shot| !shot.is_sliding())
                .map_or(&self.drill.position, |shot| shot.trajectory.end()),
            turn: self.tries.count as usize + usize::from(standing.is_none()),
            may_flick: standing.is_none() && !self.run().is_some_and(Run::is_over),
            great_flick: None,
            coach: has_coach.then_some(CoachView { may_undo: None, has_helped: self.tries.helped }),
            drill: Some(self),
            ..view
        }
    }

    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }

    fn advance(&mut self, seconds: f64, cues: &mut Vec<Cue>) {
        let was_settled = self.result().is_some();
        self.playback.advance(seconds, cues);
        match self.result().filter(|_| !was_settled) {
            Some(Ok(())) => cues.push(Cue::Won),
            Some(Err(_)) => self.playback.open_turn(),
            None => {}
        }
    }

    fn flick(&mut self, flick: Flick, cues: &mut Vec<Cue>) {
        let is_guided = matches!(self.name, DrillName::Guide(_));
        let flick = if is_guided { self.drill.steadied(flick) } else { Ok(flick) };
        self.strayed = flick.err();
        let Ok(flick) = flick else { return self.playback.open_turn() };
        if self.view().may_flick
            && let Ok(trajectory) = self.drill.position.trajectory(flick)
        {
            self.result = Some(self.drill.judge(&trajectory));
            self.playback.play_ahead(trajectory, cues);
            self.tries.count = self.tries.count.saturating_add(1);
            self.tries.last = Some(flick);
        }
    }

    fn note_help(&mut self) {
        self.tries.helped = true;
    }
}
