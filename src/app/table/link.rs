//! A game by link. The friend's latest move is played back, and then the player makes their own.

use alkkagi_online::protocol::Name;
use alkkagi_rules::game::{Formation, Game, LastTurn, Pattern, Record, Standing, Turn};
use alkkagi_rules::physics::{BySide, Flick, Side};

use super::{MatchView, Placing, Player, Shot, Table, TableEvent, TableKind, TableView};
use crate::app::saves::KnownGame;
use crate::app::sound::Cue;

/// Seconds for which the board stands still before each of the friend's flicks.
const PAUSE: f64 = 1.0;

pub struct LinkTable {
    /// A flick counts, and is saved, as it is let go.
    known: KnownGame,
    /// The game after the turns that have been shown.
    shown: Game,
    /// The latest shot, and the game as it stood before it.
    shot: Option<(Shot, Game)>,
    /// The player's wins and losses against this friend in other games.
    earlier_score: [u32; 2],
    cast: Vec<Option<Name>>,
    /// The player's formation, until they are ready.
    draft: Formation,
    paused_for: f64,
    is_at_break: bool,
    events: Vec<TableEvent>,
}

impl LinkTable {
    pub fn new(known: KnownGame, earlier_score: [u32; 2]) -> Self {
        let record = known.link.game.record();
        let turns = record.turns.iter().copied().take(known.seen).collect();
        Self {
            shown: Record { turns, ..record.clone() }
                .try_into()
                .expect("a game's start is legal too"),
            shot: None,
            earlier_score,
            cast: Side::BOTH.map(|side| Some(known.link.friend(side)?.name.clone())).into(),
            draft: Formation::preset(Pattern::Rows, known.you, record.setup),
            paused_for: 0.0,
            is_at_break: false,
            events: vec![TableEvent::TurnChanged],
            known,
        }
    }

    pub fn known(&self) -> &KnownGame {
        &self.known
    }

    /// Whether all that the player can do is done and shown, so that the link is ready to go.
    pub fn may_send(&self) -> bool {
        let is_still = self.unseen().is_none() && !self.is_at_break && !self.view().is_sliding();
        is_still && self.known.link.to_act() != Some(self.known.you)
    }

    pub fn note_sent(&mut self) {
        self.known.has_news = false;
    }

    pub fn resign(&mut self) {
        let mut known = self.known.clone();
        known.link.resign(known.you);
        known.has_news |= known.link != self.known.link;
        known.seen = known.link.game.record().turns.len();
        *self = Self::new(known, self.earlier_score);
    }

    fn unseen(&self) -> Option<Turn> {
        self.known.link.game.record().turns.get(self.shown.record().turns.len()).copied()
    }

    fn show_next_turn(&mut self, cues: &mut Vec<Cue>) {
        let (Some(turn), before) = (self.unseen(), self.shown.clone()) else { return };
        self.shown.play(turn).expect("each turn of a record is legal");
        self.known.seen = self.shown.record().turns.len();
        self.paused_for = 0.0;
        self.events.push(TableEvent::TurnChanged);

        let finished = |game: &Game| game.standing().map(Standing::finished);
        self.is_at_break =
            finished(&self.shown) != finished(&before) && self.shown.outcome().is_none();
        let is_hidden =
            self.shown.is_last_turn_secret() && before.to_move().side() != self.known.you;
        let last = self.shown.last_turn().filter(|_| matches!(turn, Turn::Flick(_)) && !is_hidden);
        self.shot = last.and_then(LastTurn::trajectory).map(|trajectory| {
            let mut shot = Shot::start(trajectory, cues);
            shot.beside = self.shown.revealed_turn().and_then(LastTurn::trajectory);
            (shot, before)
        });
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

impl Table for LinkTable {
    fn view(&self) -> TableView<'_> {
        let (you, shot) = (self.known.you, self.shot.as_ref().map(|(shot, _)| shot));
        let sliding = self.shot.as_ref().filter(|(shot, _)| shot.is_sliding());
        let game = sliding.map_or(&self.shown, |(_, before)| before);
        let (outcome, is_at_break) = (game.outcome(), self.is_at_break && sliding.is_none());
        let busy = sliding.is_some() || self.unseen().is_some() && !is_at_break;
        let has_won = |side| outcome.is_some_and(|outcome| outcome.winner == Some(side));
        TableView {
            setup: game.setup(),
            position: shot
                .and_then(|shot| shot.lingering_end(is_at_break))
                .unwrap_or(game.position()),
            shot,
            to_move: game.to_move(),
            turn: game.turns_in_part() + usize::from(outcome.is_none()),
            score: BySide::from_fn(|side| {
                self.earlier_score[usize::from(side != you)].saturating_add(has_won(side).into())
            }),
            outcome,
            record: outcome.map(|_| game.record()),
            players: BySide::from_fn(|side| if side == you { Player::You } else { Player::Person }),
            near: you,
            may_flick: !busy
                && !is_at_break
                && !game.awaits_placement()
                && self.known.link.to_act() == Some(you),
            other_aim: None,
            busy,
            placing: self.placing(),
            contest: game.standing().map(|standing| MatchView {
                standing,
                is_at_break,
                has_secret_flick: game.is_last_turn_secret(),
            }),
            kind: TableKind::Link(&self.cast),
        }
    }

    fn advance(&mut self, seconds: f64, cues: &mut Vec<Cue>) {
        let was_sliding = self.view().is_sliding();
        if let Some((shot, _)) = &mut self.shot {
            shot.advance(seconds, cues);
        }
        if was_sliding && !self.view().is_sliding() {
            cues.extend(self.view().closing_tune());
            self.events.push(TableEvent::TurnChanged);
        } else if !was_sliding && !self.is_at_break {
            // A long frame, as when the app opens, must not use up the pause.
            self.paused_for += seconds.min(PAUSE / 4.0);
            if self.paused_for >= PAUSE {
                self.show_next_turn(cues);
            }
        }
    }

    fn take_events(&mut self) -> Vec<TableEvent> {
        std::mem::take(&mut self.events)
    }

    fn flick(&mut self, flick: Flick, cues: &mut Vec<Cue>) {
        if self.view().may_flick && self.known.link.game.flick(flick).is_ok() {
            self.known.link.sender = self.known.you;
            self.known.has_news = true;
            self.show_next_turn(cues);
        }
    }

    fn arrange(&mut self, formation: Formation, ready: bool) {
        if !ready {
            self.draft = formation;
        } else if self.known.link.place(self.known.you, formation) {
            self.known.has_news = true;
            *self = Self::new(self.known.clone(), self.earlier_score);
        }
    }

    fn go_on(&mut self) {
        if self.view().is_at_break() {
            *self = Self::new(self.known.clone(), self.earlier_score);
        }
    }

    fn shot_mut(&mut self) -> Option<&mut Shot> {
        self.shot.as_mut().map(|(shot, _)| shot)
    }

    /// A rematch is a game of its own, which the screen starts.
    fn play_again(&mut self) {}
}
