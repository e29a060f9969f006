//! A game in progress as the screens meet it. A [`Table`] supplies the turns: from this device, from
//! links, from a room or from a drill. Its [`Playback`] shows them, and screens draw a [`TableView`].

mod computer;
mod drill;
mod game_state;
mod incident;
mod known_game;
mod link;
mod live_aim;
mod local;
mod local_game;
mod past_game;
mod playback;
mod player;
mod remote;
pub mod script;
mod shot;

pub use drill::{DrillName, DrillTable, Run, Tries};
pub use incident::Incident;
pub use known_game::{KnownGame, Stage};
pub use link::LinkTable;
pub use local::LocalTable;
pub use local_game::{LocalGame, Loss};
pub use past_game::PastGame;
pub use playback::Playback;
pub use player::Player;
pub use remote::RemoteTable;
pub use shot::{BOUNCES, FALL_SECONDS, Shot};

use alkkagi_online::protocol::{Name, PeopleView, Reaction, SeatView};
use alkkagi_rules::bot::Rank;
use alkkagi_rules::game::{Formation, Outcome, Part, Seat, Setup, Standing};
use alkkagi_rules::physics::{BySide, Flick, Position, Side, Trajectory};

use super::sound::Cue;
use crate::input::{Aim, BoardView, Hand};
use game_state::GameState;

/// After a game's last fall the board stays in view this long, for the stamp and the loser's bow.
pub const LAST_LOOK_SECONDS: f64 = 0.5;

pub trait Table {
    fn view(&self) -> TableView<'_>;

    fn playback(&mut self) -> &mut Playback;

    fn advance(&mut self, seconds: f64, cues: &mut Vec<Cue>);

    /// Does nothing unless [`TableView::may_flick`].
    fn flick(&mut self, flick: Flick, cues: &mut Vec<Cue>);

    /// Does nothing unless there is a [`TableView::own_formation`].
    fn arrange(&mut self, _formation: Formation, _ready: bool) {}

    /// Does nothing unless [`CoachView::may_undo`].
    fn undo(&mut self) {}

    /// Does nothing unless [`TableView::may_end_match`].
    fn end_match(&mut self, _cues: &mut Vec<Cue>) {}

    /// A hint or the map has been shown.
    fn note_help(&mut self) {}
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Won,
    Lost,
    Drawn,
}

/// How a match stands, as far as the stones have shown it.
#[derive(Clone, Copy)]
pub struct MatchView<'a> {
    pub standing: &'a Standing,
    /// A game has just ended, or a tiebreak's try has ended level, and the next is not yet set out.
    pub is_at_break: bool,
    /// The other side has made its flick of the tiebreak.
    pub has_secret_flick: bool,
    /// The side that can no longer be caught.
    pub out_of_reach: Option<Side>,
}

/// The game as far as the stones have shown it: nothing here gives away a shot in motion.
pub struct TableView<'a> {
    pub setup: Setup,
    /// Where the stones last stood still.
    pub position: &'a Position,
    /// The latest flick, while it slides or falls and afterwards.
    pub shot: Option<&'a Shot>,
    pub to_move: Seat,
    /// Counted from 1.
    pub turn: usize,
    pub score: BySide<u32>,
    pub outcome: Option<Outcome>,
    /// The game as the history keeps it, once it is over.
    pub past_game: Option<&'a PastGame>,
    pub players: BySide<Player>,
    /// The side at the bottom of the screen.
    pub near: Side,
    /// The players' names, by seat. Empty unless the game is in a room or by link.
    pub cast: &'a [Option<Name>],
    /// Whether it is the turn of someone at this screen, with everything still.
    pub may_flick: bool,
    /// The aim of a player who is not at this screen.
    pub other_aim: Option<Aim>,
    /// Whether stones are sliding or someone else's arrow is moving.
    pub busy: bool,
    /// The computer on this device has yet to choose its flick.
    pub is_thinking: bool,
    pub placing: Option<Placing>,
    pub match_view: Option<MatchView<'a>>,
    /// Whether a side can no longer be caught, and someone at this screen may end the match.
    pub may_end_match: bool,
    /// The latest flick that was not an opponent's, if it was a [`Feat`](alkkagi_rules::bot::Feat).
    pub great_flick: Option<&'a Trajectory>,
    /// There is none against a person who is elsewhere, in the guide or in a run.
    pub coach: Option<CoachView>,
    /// Whether both sides are played on this device.
    pub is_shared: bool,
    pub challenge: Option<Challenge>,
    pub online: Option<OnlineView<'a>>,
    pub drill: Option<&'a DrillTable>,
}

#[derive(Clone, Copy)]
pub struct CoachView {
    /// `None` where there is never anything to undo.
    pub may_undo: Option<bool>,
    pub has_helped: bool,
}

/// A game for a rank of the ladder.
#[derive(Clone, Copy)]
pub struct Challenge {
    pub rank: Rank,
    /// The game is over, and has beaten that rank for the first time.
    pub is_promotion: bool,
}

/// The placing of stones, before a game of free placement.
pub struct Placing {
    /// The one formation that this screen may see.
    pub formation: Option<Formation>,
    pub may_arrange: bool,
    pub ready: BySide<bool>,
}

/// What there is to know when other people play from their own screens.
#[derive(Clone, Copy)]
pub struct OnlineView<'a> {
    /// `None` for a watcher.
    pub me: Option<Seat>,
    pub watchers: usize,
    /// One for each seat, in order.
    pub seats: &'a [SeatView],
    pub people: &'a PeopleView,
    pub connected: bool,
    /// Our flick has come to rest, and has yet to be confirmed.
    pub sending: bool,
    /// Seconds left in the turn, once the stones have stopped. It is unknown while disconnected.
    pub clock: Option<f64>,
    /// The incident on show, and the seconds for which it stays.
    pub incident: Option<(Incident, f64)>,
    /// Seconds until a match's break ends by itself.
    pub break_left: Option<f64>,
    /// Seconds until a player who is away loses the match.
    pub forfeit_in: Option<f64>,
    /// Seconds until the others may go on without someone who is away or idle, if they stay so.
    pub may_drop_in: Option<f64>,
    pub reactions: &'a [ShownReaction],
}

impl OnlineView<'_> {
    pub fn may_drop(&self) -> bool {
        self.may_drop_in == Some(0.0)
    }
}

pub struct ShownReaction {
    pub seat: Seat,
    pub reaction: Reaction,
    pub seconds_left: f64,
}

impl<'a> TableView<'a> {
    pub fn hand(&self, view: BoardView) -> Option<Hand<'a>> {
        self.may_flick.then_some(Hand { position: self.position, side: self.to_move.side(), view })
    }

    pub fn was_helped(&self) -> bool {
        self.coach.is_some_and(|coach| coach.has_helped)
    }

    /// The formation that someone at this screen may change now.
    pub fn own_formation(&self) -> Option<&Formation> {
        self.placing.as_ref().filter(|placing| placing.may_arrange)?.formation.as_ref()
    }

    /// Whether the coach may help with this turn. It never does in a tiebreak.
    pub fn is_coached(&self) -> bool {
        self.may_flick && self.coach.is_some() && !self.is_in_tiebreak()
    }

    pub fn is_at_break(&self) -> bool {
        self.match_view.is_some_and(|it| it.is_at_break)
    }

    /// Whether the board shows a tiebreak. The break before the first try does not count.
    pub fn is_in_tiebreak(&self) -> bool {
        self.match_view.is_some_and(|MatchView { standing, is_at_break, .. }| {
            standing.part() == Part::Tiebreak && !(is_at_break && standing.tries().is_empty())
        })
    }

    pub fn is_sliding(&self) -> bool {
        self.shot.is_some_and(Shot::is_sliding)
    }

    pub fn is_moving(&self) -> bool {
        let has_ended = self.outcome.is_some() || self.is_at_break();
        let last_look = if has_ended { LAST_LOOK_SECONDS } else { 0.0 };
        self.busy || self.shot.is_some_and(|shot| shot.settled_for() < last_look)
    }

    /// The rank that has just been beaten for the first time.
    pub fn promotion(&self) -> Option<Rank> {
        self.challenge.filter(|it| it.is_promotion).map(|it| it.rank)
    }

    /// How the finished game went for this screen. A win counts as `Won` on a shared device and for
    /// a watcher.
    pub fn mood(&self) -> Option<Mood> {
        Some(match self.outcome?.winner {
            None => Mood::Drawn,
            Some(winner) if self.players[winner.other()] == Player::You => Mood::Lost,
            Some(_) => Mood::Won,
        })
    }

    /// Whether the side at the top of a shared device is to move.
    pub fn is_far_players_turn(&self) -> bool {
        self.is_shared && self.to_move.side() != self.near && self.outcome.is_none()
    }

    pub fn may_undo(&self) -> bool {
        self.coach.is_some_and(|coach| coach.may_undo == Some(true))
    }

    /// The stones that a side kept from a match's first game, from the start of its second.
    pub fn banked(&self, side: Side) -> usize {
        match self.match_view.map(|match_view| match_view.standing.games()) {
            Some([_]) if self.is_at_break() => 0,
            Some([first, ..]) if !self.is_in_tiebreak() => first[side],
            _ => 0,
        }
    }

    /// Stones on the board at this moment. In a tiebreak, those left over both games.
    pub fn count(&self, side: Side) -> usize {
        match self.shot.filter(|shot| shot.is_sliding()) {
            _ if self.is_in_tiebreak() => self.match_view.map_or(0, |it| it.standing.total(side)),
            Some(shot) => shot.stones().filter(|stone| stone.side == side && !stone.fallen).count(),
            None => self.position.count(side),
        }
    }
}
