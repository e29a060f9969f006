//! A game played on this device: against the computer, or among people who pass it round.

use std::ops::Not;

use alkkagi_rules::bot::{self, Opponent, Rank};
use alkkagi_rules::game::{Formation, Game, LastTurn, Placement, Series, Setup, Standing};
use alkkagi_rules::physics::{BySide, Flick, Side};
use serde::{Deserialize, Serialize};

use super::computer::ComputerTurn;
use super::{MatchView, Placing, Player, Shot, Table, TableEvent, TableKind, TableView};
use crate::app::sound::Cue;
use crate::app::thinking::Job;

/// The part of a [`LocalTable`] that is saved.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LocalGame {
    series: Series,
    computer: Option<Opponent>,
    seed: u64,
    /// The player's side against the computer. It is White only in a retry.
    #[serde(default = "black", skip_serializing_if = "is_black")]
    you: Side,
    /// Whether a hint, the map or undo was used in the present game.
    #[serde(default, skip_serializing_if = "Not::not")]
    helped: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    placement: Option<Placement>,
    /// A game of a match has ended, and the player has yet to go on to the next.
    #[serde(default, skip_serializing_if = "Not::not")]
    is_at_break: bool,
}

fn black() -> Side {
    Side::Black
}

fn is_black(side: &Side) -> bool {
    *side == Side::Black
}

impl LocalGame {
    pub fn new(setup: Setup, computer: Option<Opponent>, seed: u64) -> Self {
        Self {
            series: Series::new(setup.with_seed(seed as u32)),
            computer,
            seed,
            you: Side::Black,
            helped: false,
            placement: None,
            is_at_break: false,
        }
    }

    pub fn for_rank(rank: Rank, seed: u64) -> Self {
        Self::new(rank.setup(), Some(rank.into()), seed)
    }

    pub fn from_here(game: Game, you: Side, opponent: Opponent, seed: u64) -> Self {
        let new = Self::new(game.setup(), Some(opponent), seed);
        Self { you, series: Series::starting_with(game), ..new }
    }

    /// A retry from `game`, with the same players.
    pub fn restarted_at(&self, game: Game, seed: u64) -> Self {
        let series = Series::starting_with(game);
        Self { series, seed, helped: false, is_at_break: false, ..self.clone() }
    }

    /// Differs from one game to the next, a match's games included.
    pub fn identity(&self) -> (u64, u32) {
        (self.seed, self.series.number())
    }

    /// Whether replacing it would lose flicks of an unfinished game.
    pub fn is_under_way(&self) -> bool {
        self.series.game.outcome().is_none() && self.series.game.turns_played() > 0
    }

    /// Starts placing if the game awaits it, and ends it once both sides are ready. The computer
    /// places at once.
    fn update_placement(&mut self) {
        let (setup, earlier) = (self.series.game.setup(), self.placement.take());
        if !self.series.game.awaits_placement() {
            return;
        }
        let earlier = earlier.filter(|placement| placement.suits(setup));
        let mut placement = earlier.unwrap_or_else(|| Placement::new(setup));
        if self.computer.is_some() {
            let dice = &mut bot::dice(!self.seed ^ u64::from(self.series.number()));
            let side = self.you.other();
            _ = placement.arrange(side, bot::formation(side, setup, dice), true);
        }
        let game = &mut self.series.game;
        if placement.is_complete() {
            game.place(placement.formations.clone()).expect("they suit the game");
        }
        self.placement = Some(placement).filter(|_| game.awaits_placement());
    }

    /// On one device Black places first, and then hands the device to White.
    fn placing(&self) -> Option<Placing> {
        let placement = self.placement.as_ref()?;
        let side = if placement.ready.black { Side::White } else { Side::Black };
        Some(Placing {
            formation: Some(placement.formations[side].clone()),
            may_arrange: true,
            ready: placement.ready,
        })
    }

    /// The game as it stood before the last flick that a person made. A match's finished games
    /// stand, as do every flick of its tiebreak and the first `fixed` turns.
    fn undone(&self, fixed: usize) -> Option<Game> {
        let latest = &self.series.game;
        let turns = if latest.is_in_tiebreak() { 0 } else { latest.turns_in_part() };
        let turns = turns.min(latest.turns_played().saturating_sub(fixed));
        let mut earlier = latest.history().into_iter().rev().skip(1).take(turns);
        earlier.find(|game| self.computer.is_none() || game.to_move().side() == self.you)
    }

    fn computer_to_move(&self) -> Option<Opponent> {
        let game = &self.series.game;
        self.computer.filter(|_| {
            game.to_move().side() != self.you
                && game.outcome().is_none()
                && !game.awaits_placement()
        })
    }

    /// Each turn has its own dice, so restarting the app does not roll them again.
    fn computer_turn(&self) -> Option<ComputerTurn> {
        let game = &self.series.game;
        let (computer, position) = (self.computer_to_move()?, game.position().clone());
        let turn = u64::from(self.series.number()) << 32 | game.turns_played() as u64;
        Some(ComputerTurn::new(Job::Turn(
            computer,
            game.setup(),
            position,
            self.you.other(),
            self.seed ^ turn,
        )))
    }
}

pub struct LocalTable {
    /// A flick counts, and is saved, as it is let go.
    game: LocalGame,
    /// The latest shot, and the series as it stood before it.
    shot: Option<(Shot, Series)>,
    computer: Option<ComputerTurn>,
    undone: Option<Game>,
    /// For a retry, how many turns had been played when it began.
    retried_after: Option<usize>,
    events: Vec<TableEvent>,
}

impl LocalTable {
    pub fn new(game: LocalGame) -> Self {
        Self::set_out(game, None)
    }

    pub fn retry(game: LocalGame, from: &Game) -> Self {
        Self::set_out(game, Some(from.turns_played()))
    }

    fn set_out(mut game: LocalGame, retried_after: Option<usize>) -> Self {
        game.update_placement();
        game.is_at_break &= game.series.game.standing().is_some_and(|it| it.finished() > 0)
            && game.series.game.outcome().is_none();
        Self {
            computer: game.computer_turn(),
            undone: game.undone(retried_after.unwrap_or(0)),
            game,
            shot: None,
            retried_after,
            events: vec![TableEvent::TurnChanged],
        }
    }

    fn set_out_again(&mut self) {
        *self = Self::set_out(self.game.clone(), self.retried_after);
    }

    pub fn game(&self) -> &LocalGame {
        &self.game
    }

    fn play(&mut self, flick: Flick, cues: &mut Vec<Cue>) {
        let before = self.game.series.clone();
        if let (Ok(trajectory), Ok(())) =
            (before.game.position().trajectory(flick), self.game.series.game.flick(flick))
        {
            let (game, finished) =
                (&self.game.series.game, |game: &Game| game.standing().map(Standing::finished));
            self.game.is_at_break =
                finished(game) != finished(&before.game) && game.outcome().is_none();
            // A secret flick is shown only to a player who is alone against the computer.
            let is_alone = self.game.computer.is_some() && trajectory.side() == self.game.you;
            let beside = game.revealed_turn().and_then(LastTurn::trajectory);
            let mut shot = Shot::start(trajectory, cues);
            shot.beside = beside;
            self.shot = (is_alone || !game.is_last_turn_secret()).then_some((shot, before));
            // The sound of a slide would give its length away.
            cues.retain(|_| self.shot.is_some());
            self.computer = self.game.computer_turn();
            self.undone = self.game.undone(self.retried_after.unwrap_or(0));
            self.events.push(TableEvent::TurnChanged);
            self.events.extend(self.view().past_game().map(Box::new).map(TableEvent::GameOver));
        }
    }
}

impl Table for LocalTable {
    fn view(&self) -> TableView<'_> {
        let sliding = self.shot.as_ref().filter(|(shot, _)| shot.is_sliding());
        let series = sliding.map_or(&self.game.series, |(_, before)| before);
        let (game, outcome) = (&series.game, series.game.outcome());
        let (latest, shot) = (&self.game.series.game, self.shot.as_ref().map(|(shot, _)| shot));
        let is_at_break = self.game.is_at_break && sliding.is_none();
        let may_flick = sliding.is_none()
            && outcome.is_none()
            && self.computer.is_none()
            && !is_at_break
            && !game.awaits_placement();
        let is_aim_secret = game.is_in_tiebreak() && !game.is_last_turn_secret();
        TableView {
            setup: game.setup(),
            position: shot
                .and_then(|shot| shot.lingering_end(is_at_break))
                .unwrap_or(game.position()),
            shot,
            to_move: game.to_move(),
            turn: game.turns_in_part() + usize::from(outcome.is_none()),
            score: series.score(),
            outcome,
            record: latest.outcome().map(|_| latest.record()),
            players: BySide::from_fn(|side| match self.game.computer {
                Some(_) if side == self.game.you => Player::You,
                Some(opponent) => Player::Computer(opponent),
                None => Player::Person,
            }),
            near: self.game.you,
            may_flick,
            kind: TableKind::Local {
                may_undo: may_flick && self.undone.is_some(),
                helped: self.game.helped,
                is_retry: self.retried_after.is_some(),
            },
            busy: sliding.is_some() || self.computer.is_some() && !is_at_break,
            placing: self.game.placing(),
            other_aim: self
                .computer
                .as_ref()
                .and_then(ComputerTurn::aim)
                .filter(|_| !is_aim_secret),
            contest: game.standing().map(|standing| MatchView {
                standing,
                is_at_break,
                has_secret_flick: game.is_last_turn_secret(),
            }),
        }
    }

    fn advance(&mut self, seconds: f64, cues: &mut Vec<Cue>) {
        let was_sliding = self.view().is_sliding();
        if let Some((shot, _)) = &mut self.shot {
            shot.advance(seconds, cues);
        }
        if was_sliding {
            cues.extend(self.view().closing_tune());
            if !self.view().is_sliding() {
                self.events.push(TableEvent::TurnChanged);
            }
        } else if !self.game.is_at_break
            && let Some(flick) = self.computer.as_mut().and_then(|turn| turn.advance(seconds))
        {
            self.play(flick, cues);
        }
    }

    fn take_events(&mut self) -> Vec<TableEvent> {
        std::mem::take(&mut self.events)
    }

    fn flick(&mut self, flick: Flick, cues: &mut Vec<Cue>) {
        if self.view().may_flick {
            self.play(flick, cues);
        }
    }

    fn arrange(&mut self, formation: Formation, ready: bool) {
        let Some(placement) = &mut self.game.placement else { return };
        if placement.arrange(formation.side(), formation, ready).is_ok() && ready {
            self.set_out_again();
        }
    }

    fn undo(&mut self) {
        if let Some(earlier) = self.undone.clone().filter(|_| self.view().may_flick) {
            self.game.series.game = earlier;
            self.game.helped = true;
            self.set_out_again();
        }
    }

    fn go_on(&mut self) {
        if self.view().is_at_break() {
            self.game.is_at_break = false;
            self.set_out_again();
        }
    }

    fn shot_mut(&mut self) -> Option<&mut Shot> {
        self.shot.as_mut().map(|(shot, _)| shot)
    }

    fn note_help(&mut self) {
        self.game.helped = true;
    }

    /// The formations of the last game are where placing starts from.
    fn play_again(&mut self) {
        if self.view().outcome.is_some() {
            let formations = self.game.series.game.record().formations.clone();
            self.game.series.play_again();
            self.game.helped = false;
            self.game.placement =
                formations.map(|formations| Placement { formations, ready: BySide::default() });
            self.set_out_again();
        }
    }
}
