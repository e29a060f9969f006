//! The table for a game by link. The friend's latest move is played back, and then the player makes
//! their own. A flick counts, and is saved, as it is let go.

use alkkagi_rules::game::{Formation, Game, Pattern, Record, Turn};
use alkkagi_rules::physics::{BySide, Flick, Side};

use super::{GameState, KnownGame, PastGame, Placing, Playback, Table, TableView};
use crate::app::sound::Cue;

/// Seconds for which the board stands still before each of the friend's flicks.
const PAUSE: f64 = 1.0;

pub struct LinkTable {
    known: KnownGame,
    /// The game after the turns that have been seen.
    seen: Game,
    playback: Playback,
    /// The player's wins and losses against this friend in other games.
    earlier_score: [u32; 2],
    /// The player's formation, until they are ready.
    draft: Formation,
    paused_for: f64,
}

impl LinkTable {
    pub fn new(known: KnownGame, earlier_score: [u32; 2]) -> Self {
        let record = known.link.game.record();
        let turns = record.turns.iter().copied().take(known.seen).collect();
        let seen =
            Record { turns, ..record.clone() }.try_into().expect("a game's start is legal too");
        let state = state_of(&seen, &known, earlier_score);
        Self {
            playback: Playback::resume(&seen, state, known.is_at_break),
            draft: Formation::preset(Pattern::Rows, known.sides()[0], record.setup),
            paused_for: 0.0,
            earlier_score,
            seen,
            known,
        }
    }

    pub fn known(&self) -> KnownGame {
        KnownGame { is_at_break: self.playback.has_break(), ..self.known.clone() }
    }

    /// Whether all that the player can do is done and shown, so that the link is ready to go.
    pub fn may_send(&self) -> bool {
        let is_still = !self.view().busy && !self.playback.has_break();
        is_still && self.known.you.is_some() && !self.is_our_turn()
    }

    /// Whether the turn on show was someone else's flick, which can be played again.
    pub fn may_watch_again(&self) -> bool {
        let view = self.view();
        let is_theirs = view.shot.is_some_and(|it| Some(it.trajectory.side()) != self.known.you);
        is_theirs && !view.is_moving() && view.outcome.is_none() && !view.is_at_break()
    }

    pub fn watch_again(&mut self) {
        if self.may_watch_again() {
            *self = Self::new(
                KnownGame { seen: self.known.seen - 1, ..self.known() },
                self.earlier_score,
            );
        }
    }

    pub fn resign(&mut self) {
        let Some(you) = self.known.you.filter(|_| !self.known.is_over()) else { return };
        self.known.link.resign(you);
        self.note_own_move(you);
        let mut known = self.known.clone();
        known.seen = known.link.game.record().turns.len();
        *self = Self::new(KnownGame { is_at_break: false, ..known }, self.earlier_score);
    }

    fn is_our_turn(&self) -> bool {
        self.known.you.is_some() && self.known.link.to_act() == self.known.you
    }

    /// The link then has news, and carries the score as this device knows it.
    fn note_own_move(&mut self, you: Side) {
        let wins = self.earlier_score.map(|count| count.try_into().unwrap_or(u16::MAX));
        self.known.link.earlier_wins = BySide::from_fn(|side| wins[usize::from(side != you)]);
        self.known.link.sender = you;
        self.known.has_news = true;
    }

    fn unseen(&self) -> Option<Turn> {
        self.known.link.game.record().turns.get(self.seen.record().turns.len()).copied()
    }

    fn begin_next_turn(&mut self, cues: &mut Vec<Cue>) {
        let Some(turn) = self.unseen() else { return };
        self.seen.play(turn).expect("each turn of a record is legal");
        self.known.seen = self.seen.record().turns.len();
        self.paused_for = 0.0;
        self.offer_state(cues);
    }

    fn offer_state(&mut self, cues: &mut Vec<Cue>) {
        self.playback.offer(state_of(&self.seen, &self.known, self.earlier_score), cues);
    }

    fn placing(&self) -> Option<Placing> {
        let link = &self.known.link;
        let may_arrange = self.is_our_turn();
        link.game.awaits_placement().then(|| Placing {
            formation: if may_arrange {
                Some(self.draft.clone())
            } else {
                link.waiting_formation.clone().filter(|it| Some(it.side()) == self.known.you)
            },
            may_arrange,
            ready: BySide { black: link.waiting_formation.is_some(), white: false },
        })
    }
}

fn state_of(seen: &Game, known: &KnownGame, score: [u32; 2]) -> GameState {
    let (past_game, [near, _]) = (PastGame::by_link(&known.link, known.you), known.sides());
    let has_won = |side| seen.outcome().is_some_and(|outcome| outcome.winner == Some(side));
    let state = GameState::of(seen, past_game.players, near);
    GameState {
        score: BySide::from_fn(|side| {
            score[usize::from(side != near)].saturating_add(has_won(side).into())
        }),
        cast: past_game.cast.clone(),
        past_game: seen.outcome().map(|_| past_game),
        ..state
    }
}

impl Table for LinkTable {
    fn view(&self) -> TableView<'_> {
        let (view, placing) = (self.playback.view(), self.placing());
        let busy = view.busy || self.unseen().is_some() && !view.is_at_break();
        let is_ours = self.is_our_turn() && placing.is_none();
        let leader = self.known.link.game.out_of_reach();
        let is_behind = leader.is_some_and(|leader| self.known.you == Some(leader.other()));
        let may_end_match = view.may_end_match && is_behind;
        TableView {
            may_flick: view.may_flick && !busy && is_ours,
            may_end_match,
            busy,
            placing,
            ..view
        }
    }

    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }

    fn advance(&mut self, seconds: f64, cues: &mut Vec<Cue>) {
        self.playback.advance(seconds, cues);
        if self.playback.awaits_state() {
            self.offer_state(cues);
        } else if !self.playback.is_sliding() && !self.playback.has_break() {
            // A long frame, as when the app opens, must not use up the pause.
            self.paused_for += seconds.min(PAUSE / 4.0);
            if self.paused_for >= PAUSE {
                self.begin_next_turn(cues);
            }
        }
    }

    fn flick(&mut self, flick: Flick, cues: &mut Vec<Cue>) {
        if self.view().may_flick && self.known.link.game.flick(flick).is_ok() {
            self.note_own_move(self.known.sides()[0]);
            self.begin_next_turn(cues);
        }
    }

    fn end_match(&mut self, _: &mut Vec<Cue>) {
        if self.view().may_end_match {
            self.resign();
        }
    }

    fn arrange(&mut self, formation: Formation, ready: bool) {
        let [you, _] = self.known.sides();
        if !ready {
            self.draft = formation;
        } else if self.is_our_turn() && self.known.link.place(you, formation) {
            self.note_own_move(you);
            *self = Self::new(self.known(), self.earlier_score);
        }
    }
}
