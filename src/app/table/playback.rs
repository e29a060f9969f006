//! The game on show. A table offers each new [`GameState`], and it is shown once the flick that led
//! to it has been played, so nothing on the screen gives away a shot in motion.

use alkkagi_rules::bot::Feat;
use alkkagi_rules::game::{Game, LastTurn};
use alkkagi_rules::physics::Trajectory;

use super::{GameState, MatchView, Mood, Shot, TableView};
use crate::app::sound::Cue;

pub struct Playback {
    /// False with reduced motion.
    pub has_slow_motion: bool,
    /// False wherever a clock goes by the length of a slide.
    pub has_quick_tails: bool,
    shown: Box<GameState>,
    /// The latest flick, while it slides and afterwards.
    shot: Option<Shot>,
    /// Whether `shot` is the turn after `shown`, and not the one that led to it.
    is_ahead: bool,
    /// Seconds for which a match's break has been on show. It is 0 during the flick before it.
    break_age: Option<f64>,
    /// The latest flick of this game that was not an opponent's.
    own_flick: Option<Trajectory>,
    has_turn_changed: bool,
}

impl Playback {
    /// Shows `state` with its last flick long over, just as if it had been played here.
    pub fn new(state: GameState, is_at_break: bool) -> Self {
        let is_at_break = is_at_break && state.standing.is_some() && state.is_set_out_afresh();
        let last = state.last.as_ref().filter(|_| is_at_break || !state.is_set_out_afresh());
        let mut shot = last.and_then(LastTurn::trajectory).map(Shot::finished);
        if let Some(shot) = &mut shot {
            shot.beside = state.revealed.as_ref().and_then(LastTurn::trajectory);
        }
        Self {
            has_slow_motion: false,
            has_quick_tails: false,
            shot,
            is_ahead: false,
            break_age: is_at_break.then_some(0.0),
            own_flick: None,
            has_turn_changed: true,
            shown: Box::new(state),
        }
    }

    /// As [`Playback::new`], for the `state` of a game whose earlier turns are known.
    pub fn resume(game: &Game, state: GameState, is_at_break: bool) -> Self {
        let mut playback = Self::new(state, is_at_break);
        let (shown, history) = (&playback.shown, game.history());
        let in_game = history.iter().rev().take(shown.turns).filter_map(Game::last_turn);
        let mut own = in_game.filter(|turn| shown.is_ours(turn.seat.side()));
        playback.own_flick = own.next().and_then(LastTurn::trajectory);
        playback
    }

    pub fn shown(&self) -> &GameState {
        &self.shown
    }

    pub fn is_sliding(&self) -> bool {
        self.shot.as_ref().is_some_and(Shot::is_sliding)
    }

    /// Whether a flick has come to rest, and the state after it should now be offered.
    pub fn awaits_state(&self) -> bool {
        self.is_ahead && !self.is_sliding()
    }

    /// Whether a match is at its break, or will be once the stones stop.
    pub fn has_break(&self) -> bool {
        self.break_age.is_some()
    }

    /// Seconds for which the break has been on show.
    pub fn break_age(&self) -> Option<f64> {
        self.break_age.filter(|_| !self.is_ahead)
    }

    /// Begins the flick that leads to `next`, unless it has begun. Returns whether `next` is now on
    /// show. If not, offer it again once the stones have stopped.
    pub fn offer(&mut self, next: GameState, cues: &mut Vec<Cue>) -> bool {
        let turn = next.last.as_ref().filter(|_| next.follows(&self.shown));
        let begun = self.shot.as_ref().filter(|_| self.is_ahead).map(|it| it.trajectory.flick());
        if begun.is_none() || begun != turn.and_then(|turn| turn.flick) {
            match turn.and_then(LastTurn::trajectory) {
                _ if self.is_sliding() => return false,
                Some(trajectory) => self.play_ahead(trajectory, cues),
                None => self.take_back(),
            }
        }
        if let Some(shot) = &mut self.shot {
            shot.beside = next.revealed.as_ref().and_then(LastTurn::trajectory);
        }
        self.break_age = next.is_break_after(&self.shown).then_some(0.0);
        let is_still = !self.is_sliding();
        if is_still {
            self.show(next, cues);
        }
        is_still
    }

    /// Shows `next` at once, with no flick.
    pub fn skip_to(&mut self, next: GameState, cues: &mut Vec<Cue>) {
        self.take_back();
        self.break_age = next.is_break_after(&self.shown).then_some(0.0);
        self.show(next, cues);
    }

    /// Changes what is known of the turn on show, such as a name.
    pub fn amend(&mut self, state: GameState) {
        *self.shown = state;
    }

    /// Plays a flick before the state after it is known.
    pub fn play_ahead(&mut self, trajectory: Trajectory, cues: &mut Vec<Cue>) {
        if self.shown.is_ours(trajectory.side()) {
            self.own_flick = Some(trajectory.clone());
        }
        let shot = Shot::at(trajectory, 0.0);
        let shot = if self.has_quick_tails { shot.with_quick_tail() } else { shot };
        cues.extend(shot.opening_cues());
        self.shot = Some(shot);
        self.is_ahead = true;
        self.break_age = None;
        self.has_turn_changed = true;
    }

    /// Puts the stones back as the state on show has them.
    pub fn take_back(&mut self) {
        if std::mem::take(&mut self.is_ahead) {
            self.own_flick = None;
        }
        self.shot = None;
        self.has_turn_changed = true;
    }

    pub fn end_break(&mut self) {
        if self.break_age().is_some() {
            self.break_age = None;
            self.take_back();
        }
    }

    /// Opens the turn again, for another try at a drill.
    pub fn open_turn(&mut self) {
        self.has_turn_changed = true;
    }

    /// Speeds up the slide.
    pub fn hurry(&mut self) {
        if let Some(shot) = &mut self.shot {
            shot.is_hurried = true;
        }
    }

    pub fn advance(&mut self, seconds: f64, cues: &mut Vec<Cue>) {
        if let Some(age) = self.break_age() {
            self.break_age = Some(age + seconds);
        }
        if let Some(shot) = &mut self.shot {
            shot.has_slow_motion = self.has_slow_motion;
            shot.advance(seconds, cues);
        }
    }

    /// Whether a turn has ended or opened, or the stones have been set out, since the last call.
    pub fn take_turn_change(&mut self) -> bool {
        std::mem::take(&mut self.has_turn_changed)
    }

    /// The view of a game in which whoever is to move may flick here. Each table narrows that.
    pub fn view(&self) -> TableView<'_> {
        let (state, shot) = (&self.shown, self.shot.as_ref());
        let is_at_break = self.break_age().is_some();
        // A match sets the stones out afresh as soon as a game ends, which would hide its end.
        let shows_end = |shot: &&Shot| {
            !shot.is_sliding() && (self.is_ahead || is_at_break || shot.settled_for() < 0.0)
        };
        let has_stopped =
            !self.is_ahead || shot.is_some_and(|it| !state.is_ours(it.trajectory.side()));
        let out_of_reach = state.standing.as_ref().and_then(|it| it.out_of_reach(&state.position));
        TableView {
            setup: state.setup,
            position: shot.filter(shows_end).map_or(&state.position, |shot| shot.trajectory.end()),
            shot,
            to_move: state.to_move,
            turn: state.turns + usize::from(state.outcome.is_none()),
            score: state.score,
            outcome: state.outcome,
            past_game: state.past_game.as_ref(),
            players: state.players,
            near: state.near,
            cast: &state.cast,
            may_flick: !self.is_ahead && !is_at_break && state.outcome.is_none(),
            other_aim: None,
            busy: self.is_sliding(),
            is_thinking: false,
            placing: None,
            match_view: state.standing.as_ref().map(|standing| MatchView {
                standing,
                is_at_break,
                has_secret_flick: state.has_secret_flick(),
                out_of_reach,
            }),
            may_end_match: out_of_reach.is_some() && state.outcome.is_none() && !is_at_break,
            great_flick: self
                .own_flick
                .as_ref()
                .filter(|flick| has_stopped && state.turns > 0 && Feat::of(flick).is_some()),
            coach: None,
            is_shared: false,
            challenge: None,
            online: None,
            drill: None,
        }
    }

    fn show(&mut self, next: GameState, cues: &mut Vec<Cue>) {
        let earlier = std::mem::replace(&mut *self.shown, next);
        self.own_flick.take_if(|_| earlier.number != self.shown.number);
        self.is_ahead = false;
        self.has_turn_changed = true;
        cues.extend(self.view().mood().map(|mood| match mood {
            Mood::Won => Cue::Won,
            Mood::Lost => Cue::Lost,
            Mood::Drawn => Cue::Drawn,
        }));
    }
}
