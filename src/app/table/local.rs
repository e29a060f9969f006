//! The table for a game on this device. A flick counts, and is saved, as it is let go.

use alkkagi_rules::game::{Formation, Game};
use alkkagi_rules::physics::{Flick, Side};

use super::computer::ComputerTurn;
use super::{Challenge, CoachView, LocalGame, PastGame, Placing, Playback, Table, TableView};
use crate::app::sound::Cue;
use crate::app::thinking::Job;

pub struct LocalTable {
    game: LocalGame,
    playback: Playback,
    computer: Option<ComputerTurn>,
    /// What Undo would lead to.
    undone: Option<Game>,
    /// A game that has just ended, until it has been filed.
    unfiled: Option<PastGame>,
}

impl LocalTable {
    pub fn new(mut game: LocalGame) -> Self {
        game.update_placement();
        // From here on the playback knows whether there is a break.
        let is_at_break = std::mem::take(&mut game.is_at_break);
        let mut playback = Playback::resume(&game.series.game, game.state(), is_at_break);
        playback.has_quick_tails = true;
        Self {
            computer: computer_turn(&game, &playback),
            playback,
            undone: game.undone(),
            unfiled: None,
            game,
        }
    }

    pub fn game(&self) -> &LocalGame {
        &self.game
    }

    pub fn to_save(&self) -> LocalGame {
        LocalGame { is_at_break: self.playback.has_break(), ..self.game.clone() }
    }

    /// Hands over a game that has just ended. `file` answers whether it has opened a rank.
    pub fn file_finished_game(&mut self, file: impl FnOnce(PastGame) -> bool) {
        if let Some(game) = self.unfiled.take() {
            self.game.is_promotion = file(game);
        }
    }

    pub fn note_result_seen(&mut self) {
        self.game.has_unseen_result = false;
    }

    /// The side that the device must be passed to before it may place its stones.
    pub fn awaited_side(&self) -> Option<Side> {
        (self.game.is_handing_over && self.game.placement.is_some()).then_some(Side::White)
    }

    pub fn note_handed_over(&mut self) {
        self.game.is_handing_over = false;
    }

    /// Does nothing until there is an outcome to see. `seed` is for a retry's computer.
    pub fn play_again(&mut self, seed: u64) {
        if self.view().outcome.is_some() {
            *self = Self::new(self.game.next(seed));
        }
    }

    fn play(&mut self, flick: Flick, cues: &mut Vec<Cue>) {
        if self.game.series.game.flick(flick).is_ok() {
            self.follow_game(cues);
        }
    }

    fn follow_game(&mut self, cues: &mut Vec<Cue>) {
        let state = self.game.state();
        self.unfiled.clone_from(&state.past_game);
        self.game.has_unseen_result = state.outcome.is_some();
        self.playback.offer(state, cues);
        self.computer = computer_turn(&self.game, &self.playback);
        self.undone = self.game.undone();
    }

    /// On one device Black places first, and then White.
    fn placing(&self) -> Option<Placing> {
        let placement = self.game.placement.as_ref()?;
        let side = if placement.ready.black { Side::White } else { Side::Black };
        Some(Placing {
            formation: Some(placement.formations[side].clone()),
            may_arrange: true,
            ready: placement.ready,
        })
    }
}

/// Each turn has its own dice, so restarting the app does not roll them again.
fn computer_turn(local: &LocalGame, playback: &Playback) -> Option<ComputerTurn> {
    let (game, side) = (&local.series.game, local.you.other());
    let is_due =
        game.to_move().side() == side && game.outcome().is_none() && !game.awaits_placement();
    let (computer, position) = (local.computer.filter(|_| is_due)?, game.position().clone());
    let turn = u64::from(local.series.number()) << 32 | game.turns_played() as u64;
    let job = Job::Turn(computer, game.setup(), position, side, local.seed ^ turn);
    Some(ComputerTurn::new(job, playback.view().shot))
}

impl Table for LocalTable {
    fn view(&self) -> TableView<'_> {
        let (view, game) = (self.playback.view(), &self.game);
        let may_flick = view.may_flick && self.computer.is_none() && game.placement.is_none();
        let is_aim_secret =
            view.is_in_tiebreak() && !view.match_view.is_some_and(|it| it.has_secret_flick);
        let is_promotion = game.is_promotion && view.outcome.is_some();
        TableView {
            may_flick,
            busy: view.busy || self.computer.is_some() && !view.is_at_break(),
            is_thinking: self.computer.as_ref().is_some_and(ComputerTurn::is_thinking),
            other_aim: self
                .computer
                .as_ref()
                .and_then(ComputerTurn::aim)
                .filter(|_| !is_aim_secret),
            placing: self.placing(),
            coach: Some(CoachView {
                may_undo: Some(may_flick && self.undone.is_some()),
                has_helped: game.helped,
            }),
            is_shared: game.computer.is_none(),
            challenge: game.rank().map(|rank| Challenge { rank, is_promotion }),
            ..view
        }
    }

    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }

    fn advance(&mut self, seconds: f64, cues: &mut Vec<Cue>) {
        let is_turn_open = self.playback.view().may_flick;
        self.playback.advance(seconds, cues);
        if let Some(turn) = &mut self.computer {
            turn.collect_answer();
        }
        if self.playback.awaits_state() {
            self.playback.offer(self.game.state(), cues);
        } else if is_turn_open
            && let Some(flick) = self.computer.as_mut().and_then(|turn| turn.advance(seconds))
        {
            self.play(flick, cues);
        }
    }

    fn flick(&mut self, flick: Flick, cues: &mut Vec<Cue>) {
        if self.view().may_flick {
            self.play(flick, cues);
        }
    }

    fn arrange(&mut self, formation: Formation, ready: bool) {
        let Some(placement) = &mut self.game.placement else { return };
        if placement.arrange(formation.side(), formation, ready).is_ok() && ready {
            let is_handing_over = !placement.is_complete();
            *self = Self::new(LocalGame { is_handing_over, ..self.game.clone() });
        }
    }

    fn undo(&mut self) {
        if let Some(earlier) = self.undone.clone().filter(|_| self.view().may_flick) {
            self.game.series.game = earlier;
            *self = Self::new(LocalGame { helped: true, ..self.game.clone() });
        }
    }

    fn end_match(&mut self, cues: &mut Vec<Cue>) {
        if self.view().may_end_match && self.game.series.game.end_early() {
            self.follow_game(cues);
        }
    }

    fn note_help(&mut self) {
        self.game.helped |= !self.game.is_over();
    }
}
