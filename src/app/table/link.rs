//! The table for a game by link. The friend's latest move is played back, and then the player makes
//! their own. A flick counts, and is saved, as it is let go.

use alkkagi_rules::game::{Formation, Game, Pattern, Record, Turn};
use alkkagi_rules::physics::{BySide, Flick};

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
            draft: Formation::preset(Pattern::Rows, known.you, record.setup),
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
        is_still && self.known.link.to_act() != Some(self.known.you)
    }

    pub fn resign(&mut self) {
        let mut known = self.known.clone();
        known.link.resign(known.you);
        known.has_news |= known.link != self.known.link;
        known.seen = known.link.game.record().turns.len();
        *self = Self::new(KnownGame { is_at_break: false, ..known }, self.earlier_score);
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
        let may_arrange = link.to_act() == Some(self.known.you);
        link.game.awaits_placement().then(|| Placing {
            formation: if may_arrange {
                Some(self.draft.clone())
            } else {
                link.waiting_formation.clone().filter(|it| it.side() == self.known.you)
            },
            may_arrange,
            ready: BySide { black: link.waiting_formation.is_some(), white: false },
        })
    }
}

fn state_of(seen: &Game, KnownGame { link, you, .. }: &KnownGame, score: [u32; 2]) -> GameState {
    let past_game = PastGame::by_link(link, *you);
    let has_won = |side| seen.outcome().is_some_and(|outcome| outcome.winner == Some(side));
    let state = GameState::of(seen, past_game.players, *you);
    GameState {
        score: BySide::from_fn(|side| {
            score[usize::from(side != *you)].saturating_add(has_won(side).into())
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
        let is_ours = self.known.link.to_act() == Some(self.known.you) && placing.is_none();
        TableView { may_flick: view.may_flick && !busy && is_ours, busy, placing, ..view }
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
            self.known.link.sender = self.known.you;
            self.known.has_news = true;
            self.begin_next_turn(cues);
        }
    }

    fn arrange(&mut self, formation: Formation, ready: bool) {
        if !ready {
            self.draft = formation;
        } else if self.known.link.place(self.known.you, formation) {
            self.known.has_news = true;
            *self = Self::new(self.known(), self.earlier_score);
        }
    }
}
