//! A game between two turns, in one form whether it is played here, by link or in a room.

use alkkagi_online::protocol::Name;
use alkkagi_rules::game::{Game, LastTurn, Outcome, Part, Seat, Setup, Standing};
use alkkagi_rules::physics::{BySide, Position, Side};

use super::{PastGame, Player};

pub struct GameState {
    pub setup: Setup,
    pub position: Position,
    pub to_move: Seat,
    /// The game's number in its series. Each game of a match, and its tiebreak, has its own.
    pub number: u32,
    /// The turns played in that game.
    pub turns: usize,
    pub score: BySide<u32>,
    pub outcome: Option<Outcome>,
    /// `None` unless it is a match.
    pub standing: Option<Standing>,
    /// The turn that led here, unless it is kept secret from this screen.
    pub last: Option<LastTurn>,
    /// After a tiebreak's second flick, the first, which was secret until now.
    pub revealed: Option<LastTurn>,
    pub players: BySide<Player>,
    /// The side at the bottom of the screen.
    pub near: Side,
    /// The players' names, by seat. Empty unless the game is in a room or by link.
    pub cast: Vec<Option<Name>>,
    /// The game as the history keeps it, once it is over.
    pub past_game: Option<PastGame>,
}

impl GameState {
    /// The state of a game whose whole record is on this device, with no score and no names.
    pub fn of(game: &Game, players: BySide<Player>, near: Side) -> Self {
        let may_see = |last: &&LastTurn| {
            !game.is_last_turn_secret() || players[last.seat.side()] == Player::You
        };
        Self {
            setup: game.setup(),
            position: game.position().clone(),
            to_move: game.to_move(),
            number: game.standing().map_or(0, |standing| standing.part() as u32),
            turns: game.turns_in_part(),
            score: BySide::default(),
            outcome: game.outcome(),
            standing: game.standing().cloned(),
            last: game.last_turn().filter(may_see).cloned(),
            revealed: game.revealed_turn().cloned(),
            players,
            near,
            cast: Vec::new(),
            past_game: None,
        }
    }

    /// Whether this is one turn on from `earlier`. That may be the start of a match's next game.
    pub(super) fn follows(&self, earlier: &Self) -> bool {
        let moment = (self.number, self.turns);
        let is_next_game = moment == (earlier.number.wrapping_add(1), 0);
        moment == (earlier.number, earlier.turns + 1)
            || is_next_game && self.setup.is_match() && earlier.outcome.is_none()
    }

    /// Whether a match goes on after a game, or a tiebreak's try, that has ended since `earlier`.
    pub(super) fn is_break_after(&self, earlier: &Self) -> bool {
        let finished = |state: &Self| state.standing.as_ref().map_or(0, Standing::finished);
        finished(self) > finished(earlier) && self.outcome.is_none()
    }

    /// Whether one side has made its flick of a tiebreak, and the other has yet to.
    pub(super) fn has_secret_flick(&self) -> bool {
        self.is_in_tiebreak() && self.turns % 2 == 1
    }

    /// Whether the stones have just been set out, for a game or for a tiebreak's try.
    pub(super) fn is_set_out_afresh(&self) -> bool {
        let is_new_try = self.is_in_tiebreak() && !self.has_secret_flick();
        self.turns == 0 || is_new_try && self.outcome.is_none()
    }

    /// Whether that side's flicks are this screen's to share. Only an opponent's are not.
    pub(super) fn is_ours(&self, side: Side) -> bool {
        self.players[side.other()] != Player::You
    }

    fn is_in_tiebreak(&self) -> bool {
        self.standing.as_ref().is_some_and(|standing| standing.part() == Part::Tiebreak)
    }
}
