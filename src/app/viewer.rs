//! A finished game being watched, or gone through with the coach.

use alkkagi_rules::bot::Goal;
use alkkagi_rules::bot::coach::{self, Advice, Finding};
use alkkagi_rules::game::Game;
use alkkagi_rules::physics::{Flick, Position, Trajectory};

use super::sound::Cue;
use super::table::{PastGame, Shot};
use super::thinking::{Answer, Job, Thinking};

/// How long each turn's arrow, or the word that it was passed, shows before the turn is played.
const LEAD_SECONDS: f64 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ViewerAction {
    Previous,
    Next,
    PlayOrPause,
    Review,
    /// Shows the coach's flick in place of the one that was played, or the other way.
    Better,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    Still,
    /// Playing to the end of this turn only.
    Stepping,
    Playing,
}

pub struct Review {
    pub played: Flick,
    pub finding: Finding,
    pub advice: Option<Advice>,
}

impl Review {
    /// A flick that the coach cannot better has no fault.
    fn of(shot: &Trajectory, advice: Option<Advice>) -> Self {
        let finding = coach::finding(shot);
        let is_blameless = finding == Finding::Exposed && advice.is_none();
        Self {
            played: shot.flick(),
            finding: if is_blameless { Finding::Took(1) } else { finding },
            advice,
        }
    }
}

pub struct Viewer {
    pub game: PastGame,
    /// The turn on show, from 1. At 0 it is the opening.
    pub turn: usize,
    pub is_reviewing: bool,
    pub review: Option<Review>,
    pub shows_better: bool,
    next_review: Thinking,
    history: Vec<Game>,
    shot: Option<Shot>,
    /// Seconds until the shot begins.
    lead: f64,
    motion: Motion,
}

impl Viewer {
    pub fn new(game: PastGame, is_reviewing: bool) -> Self {
        let (history, motion) = (game.replay.0.history(), Motion::Still);
        let mut viewer = Self {
            game,
            turn: 0,
            is_reviewing,
            review: None,
            shows_better: false,
            next_review: Thinking::default(),
            history,
            shot: None,
            lead: 0.0,
            motion,
        };
        if is_reviewing {
            viewer.act(ViewerAction::Next);
        }
        viewer
    }

    pub fn turns(&self) -> usize {
        self.history.len() - 1
    }

    /// The game after the turn on show.
    pub fn after(&self) -> &Game {
        &self.history[self.turn]
    }

    pub fn before(&self) -> &Game {
        &self.history[self.turn.saturating_sub(1)]
    }

    /// The turn's shot, and whether it has begun to play.
    pub fn shot(&self) -> Option<(&Shot, bool)> {
        self.shot.as_ref().map(|shot| (shot, self.lead <= 0.0))
    }

    /// Where the stones last stood still.
    pub fn position(&self) -> &Position {
        match &self.shot {
            Some(shot) if shot.is_sliding() => shot.trajectory.start(),
            Some(shot) => shot.trajectory.end(),
            None => self.after().position(),
        }
    }

    pub fn is_moving(&self) -> bool {
        self.motion != Motion::Still
    }

    pub fn is_playing(&self) -> bool {
        self.motion == Motion::Playing
    }

    pub fn is_at_end(&self) -> bool {
        self.turn == self.turns() && self.has_settled()
    }

    pub fn act(&mut self, action: ViewerAction) {
        match action {
            ViewerAction::Previous => self.jump_to(self.turn.saturating_sub(1)),
            ViewerAction::Next => self.go_to(self.turns().min(self.turn + 1), Motion::Stepping),
            ViewerAction::PlayOrPause if self.is_playing() => self.motion = Motion::Still,
            ViewerAction::PlayOrPause if self.is_at_end() => self.go_to(0, Motion::Playing),
            ViewerAction::PlayOrPause => self.motion = Motion::Playing,
            ViewerAction::Review => {
                self.is_reviewing = true;
                self.go_to(self.turn.max(1).min(self.turns()), Motion::Stepping);
            }
            ViewerAction::Better => {
                let better = self.better().filter(|_| !self.shows_better);
                self.shows_better = better.is_some();
                self.show(better.or_else(|| self.played()), Motion::Stepping);
            }
        }
    }

    /// Shows that turn as it ended.
    pub fn jump_to(&mut self, turn: usize) {
        self.go_to(turn.min(self.turns()), Motion::Still);
        self.shot = self.played().map(Shot::finished);
        self.lead = 0.0;
    }

    pub fn advance(&mut self, seconds: f64, has_slow_motion: bool, cues: &mut Vec<Cue>) {
        self.collect_review();
        if let Some(shot) = self.shot.as_mut().filter(|shot| shot.seconds == 0.0) {
            shot.has_slow_motion = has_slow_motion;
        }
        match &mut self.shot {
            _ if self.motion == Motion::Still => return,
            shot if self.lead > 0.0 => {
                self.lead -= seconds;
                cues.extend(
                    shot.as_ref()
                        .filter(|_| self.lead <= 0.0)
                        .into_iter()
                        .flat_map(Shot::opening_cues),
                );
            }
            Some(shot) => shot.advance(seconds, cues),
            None => {}
        }
        match self.motion {
            _ if !self.has_settled() => {}
            Motion::Playing if self.turn < self.turns() => {
                self.go_to(self.turn + 1, Motion::Playing)
            }
            _ => self.motion = Motion::Still,
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.next_review.is_busy()
    }

    fn collect_review(&mut self) {
        if let Some(answer) = self.next_review.take_answer() {
            let advice = if let Answer::Advice(advice) = answer { Some(advice) } else { None };
            self.review = self.played().map(|shot| Review::of(&shot, advice));
            // After a restart the coach's flick was on show before it had been worked out again.
            if self.shows_better {
                self.shows_better = self.better().is_some();
                self.shot = self.better().or_else(|| self.played()).map(Shot::finished);
            }
        }
    }

    fn has_settled(&self) -> bool {
        self.lead <= 0.0 && self.shot.as_ref().is_none_or(|shot| shot.settled_for() >= 0.0)
    }

    /// The flick that the coach advises for the turn on show.
    pub fn better(&self) -> Option<Trajectory> {
        self.before().position().trajectory(self.review.as_ref()?.advice?.fix).ok()
    }

    fn played(&self) -> Option<Trajectory> {
        self.after().last_turn()?.trajectory()
    }

    fn go_to(&mut self, turn: usize, motion: Motion) {
        self.turn = turn;
        self.shows_better = false;
        let played = self.played();
        let reviewed =
            played.as_ref().filter(|_| self.is_reviewing && !self.before().is_in_tiebreak());
        let job = reviewed.map(|shot| {
            Job::Advice(shot.start().clone(), shot.flick(), Goal::of(self.after().setup()))
        });
        self.review = None;
        self.next_review = job.map(Thinking::about).unwrap_or_default();
        self.show(played, motion);
    }

    fn show(&mut self, trajectory: Option<Trajectory>, motion: Motion) {
        self.shot = trajectory.map(|trajectory| Shot::at(trajectory, 0.0));
        self.lead = LEAD_SECONDS;
        self.motion = motion;
    }
}
