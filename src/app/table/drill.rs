//! One drill, day's shot, shot of a run, guided flick or shared shot, tried until it is solved. A
//! try that fails sets the stones back by itself.

use alkkagi_rules::daily::Date;
use alkkagi_rules::game::{Seat, Seating, Setup};
use alkkagi_rules::physics::{BySide, Flick};

use super::{Player, Shot, Table, TableEvent, TableKind, TableView};
use crate::app::drills::{Drill, Shortfall, Stray};
use crate::app::saves::Run;
use crate::app::sound::Cue;

#[derive(Debug, Clone, Copy)]
pub enum DrillName {
    /// An index into `DRILLS`.
    Number(usize),
    Day(Date),
    /// With the run as it stood before this shot.
    Run(Run),
    /// An index into `GUIDE`.
    Guide(usize),
    Shared,
}

pub struct DrillTable {
    pub name: DrillName,
    pub drill: Drill,
    /// Whether a hint or the map was used.
    pub helped: bool,
    pub tries: u32,
    /// Why the last guided flick was not played, if it was not.
    pub strayed: Option<Stray>,
    /// The last try and its result, which is known before the stones stop.
    shot: Option<(Shot, Result<(), Shortfall>)>,
    events: Vec<TableEvent>,
}

impl DrillTable {
    pub fn new(name: DrillName, drill: Drill) -> Self {
        let events = vec![TableEvent::TurnChanged];
        Self { name, drill, helped: false, tries: 0, strayed: None, shot: None, events }
    }

    /// The last try counts as it is let go, so that leaving before the stones stop changes nothing.
    pub fn is_solved(&self) -> bool {
        matches!(self.shot, Some((_, Ok(()))))
    }

    /// What solving a drill now would earn.
    pub fn stars(&self) -> u8 {
        match self {
            Self { helped: true, .. } => 1,
            Self { tries: 2.., .. } => 2,
            _ => 3,
        }
    }

    /// The run that this shot is part of, counting every try that has been let go.
    pub fn run(&self) -> Option<Run> {
        let DrillName::Run(Run { date, made, misses }) = self.name else { return None };
        let solved = u32::from(self.is_solved());
        Some(Run { date, made: made.saturating_add(solved), misses: misses + self.tries - solved })
    }

    /// As [`DrillTable::run`], without giving away a try that has yet to settle.
    pub fn run_as_shown(&self) -> Option<Run> {
        let DrillName::Run(before) = self.name else { return None };
        match self.result() {
            Some(_) => self.run(),
            None => Some(Run { misses: before.misses + self.tries.saturating_sub(1), ..before }),
        }
    }

    /// Seconds since the miss that ended the run came to rest.
    pub fn run_over_for(&self) -> Option<f32> {
        let (shot, _) =
            self.shot.as_ref().filter(|_| self.run_as_shown().is_some_and(Run::is_over))?;
        Some(shot.settled_for() as f32)
    }

    /// Seconds since the try that solved it came to rest.
    pub fn solved_for(&self) -> Option<f32> {
        let (shot, _) = self.shot.as_ref().filter(|_| self.result() == Some(Ok(())))?;
        Some(shot.settled_for() as f32)
    }

    /// The last try's result, once its stones have settled.
    pub fn result(&self) -> Option<Result<(), Shortfall>> {
        self.shot.as_ref().filter(|(shot, _)| shot.settled_for() >= 0.0).map(|(_, result)| *result)
    }
}

impl Table for DrillTable {
    fn view(&self) -> TableView<'_> {
        let (position, shot) = (&self.drill.position, self.shot.as_ref().map(|(shot, _)| shot));
        let side = self.drill.side();
        let standing = shot.filter(|_| !matches!(self.result(), Some(Err(_))));
        TableView {
            setup: Setup::new(position.kit(), Seating::Singles, 0),
            position: standing
                .filter(|shot| !shot.is_sliding())
                .map_or(position, |shot| shot.trajectory.end()),
            shot,
            to_move: Seating::Singles
                .seats()
                .find(|seat| seat.side() == side)
                .unwrap_or(Seat::FIRST),
            turn: self.tries as usize + usize::from(standing.is_none()),
            score: BySide::default(),
            outcome: None,
            record: None,
            players: BySide::from_fn(|of| if of == side { Player::You } else { Player::Person }),
            near: side,
            may_flick: standing.is_none() && !self.run().is_some_and(Run::is_over),
            other_aim: None,
            busy: standing.is_some_and(Shot::is_sliding),
            placing: None,
            contest: None,
            kind: TableKind::Drill(self),
        }
    }

    fn advance(&mut self, seconds: f64, cues: &mut Vec<Cue>) {
        let was_settled = self.result().is_some();
        if let Some((shot, _)) = &mut self.shot {
            shot.advance(seconds, cues);
        }
        match self.result().filter(|_| !was_settled) {
            Some(Ok(())) => cues.push(Cue::Won),
            Some(Err(_)) => self.events.push(TableEvent::TurnChanged),
            None => {}
        }
    }

    fn take_events(&mut self) -> Vec<TableEvent> {
        std::mem::take(&mut self.events)
    }

    fn flick(&mut self, flick: Flick, cues: &mut Vec<Cue>) {
        let flick = if let DrillName::Guide(_) = self.name {
            self.drill.steadied(flick)
        } else {
            Ok(flick)
        };
        self.strayed = flick.err();
        let Ok(flick) = flick else { return self.events.push(TableEvent::TurnChanged) };
        if let (true, Ok(trajectory)) =
            (self.view().may_flick, self.drill.position.trajectory(flick))
        {
            let result = self.drill.judge(&trajectory);
            self.shot = Some((Shot::start(trajectory, cues), result));
            self.tries = self.tries.saturating_add(1);
            self.events.push(TableEvent::TurnChanged);
        }
    }

    fn play_again(&mut self) {
        *self = Self::new(self.name, self.drill.clone());
    }

    fn shot_mut(&mut self) -> Option<&mut Shot> {
        self.shot.as_mut().map(|(shot, _)| shot)
    }

    fn note_help(&mut self) {
        self.helped = true;
    }
}
