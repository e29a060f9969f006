//! A game in progress as the screens meet it. They draw a [`TableView`], hand back
//! flicks, and hear [`TableEvent`]s.

mod computer;
mod drill;
mod incident;
mod link;
mod live_aim;
mod local;
mod past_game;
mod remote;
pub mod script;
mod shot;

pub use drill::{DrillName, DrillTable};
pub use incident::Incident;
pub use link::LinkTable;
pub use local::{LocalGame, LocalTable};
pub use past_game::PastGame;
pub use remote::RemoteTable;
pub use shot::{FALL_SECONDS, Shot};

use alkkagi_online::protocol::{Name, PeopleView, Reaction, Replay, SeatView};
use alkkagi_rules::bot::{Opponent, Rank};
use alkkagi_rules::game::{Formation, Game, Outcome, Part, Record, Seat, Setup, Standing};
use alkkagi_rules::physics::{BySide, Flick, Position, Side};
use serde::{Deserialize, Serialize};

use super::sound::Cue;
use crate::input::{Aim, BoardView, Hand};

pub trait Table {
    fn view(&self) -> TableView<'_>;
    fn advance(&mut self, seconds: f64, cues: &mut Vec<Cue>);
    /// What has happened since the last call.
    fn take_events(&mut self) -> Vec<TableEvent>;
    /// Does nothing unless [`TableView::may_flick`].
    fn flick(&mut self, flick: Flick, cues: &mut Vec<Cue>);
    /// Does nothing until there is an outcome to see.
    fn play_again(&mut self);
    fn shot_mut(&mut self) -> Option<&mut Shot>;
    /// See [`Shot::has_slow_motion`].
    fn set_slow_motion(&mut self, has_slow_motion: bool) {
        if let Some(shot) = self.shot_mut() {
            shot.has_slow_motion = has_slow_motion;
        }
    }
    /// Ends a match's break.
    fn go_on(&mut self) {}
    /// Does nothing unless there is a [`TableView::own_formation`].
    fn arrange(&mut self, _formation: Formation, _ready: bool) {}
    /// Does nothing unless it is a [`TableKind::Local`] that allows it.
    fn undo(&mut self) {}
    /// A hint or the map has been shown.
    fn note_help(&mut self) {}
}

#[derive(Debug, Clone, PartialEq)]
pub enum TableEvent {
    /// A turn has ended or opened, or the stones have been set out afresh.
    TurnChanged,
    GameOver(Box<PastGame>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    You,
    Computer(Opponent),
    /// Any other person. The screen calls them by their seat.
    Person,
}

impl Player {
    pub fn computer(self) -> Option<Opponent> {
        if let Self::Computer(opponent) = self { Some(opponent) } else { None }
    }

    pub fn rank(self) -> Option<Rank> {
        self.computer()?.rank()
    }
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
    /// The game's record, once it is over.
    pub record: Option<&'a Record>,
    pub players: BySide<Player>,
    /// The side at the bottom of the screen.
    pub near: Side,
    /// Whether it is the turn of someone at this screen, with everything still.
    pub may_flick: bool,
    /// The aim of a player who is not at this screen.
    pub other_aim: Option<Aim>,
    /// Whether stones are sliding or someone else's arrow is moving.
    pub busy: bool,
    pub placing: Option<Placing>,
    pub contest: Option<MatchView<'a>>,
    pub kind: TableKind<'a>,
}

#[derive(Clone, Copy)]
pub enum TableKind<'a> {
    Local {
        may_undo: bool,
        helped: bool,
        is_retry: bool,
    },
    Online(OnlineView<'a>),
    /// With the players' names, by seat.
    Link(&'a [Option<Name>]),
    Drill(&'a DrillTable),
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
    /// By seat, the names of those who play the game on the board.
    pub cast: &'a [Option<Name>],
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
    /// Whether someone has been away, or idle, long enough to go on without.
    pub may_drop: bool,
    pub reactions: &'a [ShownReaction],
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

    pub fn online(&self) -> Option<OnlineView<'a>> {
        match self.kind {
            TableKind::Online(room) => Some(room),
            TableKind::Local { .. } | TableKind::Link(_) | TableKind::Drill(_) => None,
        }
    }

    /// The players' names, by seat. Empty unless the game is in a room or by link.
    pub fn cast(&self) -> &'a [Option<Name>] {
        match self.kind {
            TableKind::Online(OnlineView { cast, .. }) | TableKind::Link(cast) => cast,
            TableKind::Local { .. } | TableKind::Drill(_) => &[],
        }
    }

    /// The game as the history keeps it, once it is over.
    pub fn past_game(&self) -> Option<PastGame> {
        Some(PastGame {
            replay: Replay(Game::try_from(self.record?.clone()).ok()?),
            players: self.players,
            watched: self.online().is_some() && self.players[self.near] != Player::You,
            by_link: matches!(self.kind, TableKind::Link(_)),
            helped: self.was_helped(),
            date: None,
            cast: self.cast().to_vec(),
        })
    }

    pub fn was_helped(&self) -> bool {
        matches!(self.kind, TableKind::Local { helped: true, .. })
    }

    /// The formation that someone at this screen may change now.
    pub fn own_formation(&self) -> Option<&Formation> {
        self.placing.as_ref().filter(|placing| placing.may_arrange)?.formation.as_ref()
    }

    /// There is none against a person who is elsewhere, in the guide or in a run.
    pub fn has_coach(&self) -> bool {
        match self.kind {
            TableKind::Local { .. } => true,
            TableKind::Drill(drill) => {
                !matches!(drill.name, DrillName::Guide(_) | DrillName::Run(_))
            }
            TableKind::Online(_) | TableKind::Link(_) => false,
        }
    }

    /// Whether the coach may help with this turn. It never does in a tiebreak.
    pub fn is_coached(&self) -> bool {
        self.may_flick && self.has_coach() && !self.is_in_tiebreak()
    }

    pub fn is_at_break(&self) -> bool {
        self.contest.is_some_and(|contest| contest.is_at_break)
    }

    /// Whether the board shows a tiebreak. The break before the first try does not count.
    pub fn is_in_tiebreak(&self) -> bool {
        self.contest.is_some_and(|MatchView { standing, is_at_break, .. }| {
            standing.part() == Part::Tiebreak && !(is_at_break && standing.tries().is_empty())
        })
    }

    /// The rank that the player is challenging. A retry challenges nobody.
    pub fn rank(&self) -> Option<Rank> {
        let is_retry = matches!(self.kind, TableKind::Local { is_retry: true, .. });
        self.players[self.near.other()].rank().filter(|_| !is_retry)
    }

    /// As [`PastGame::rank_beaten`].
    pub fn rank_beaten(&self) -> Option<Rank> {
        self.rank().filter(|_| {
            !self.was_helped() && self.outcome.and_then(|it| it.winner) == Some(self.near)
        })
    }

    pub fn is_sliding(&self) -> bool {
        self.shot.is_some_and(Shot::is_sliding)
    }

    pub fn is_moving(&self) -> bool {
        self.busy || self.shot.is_some_and(|shot| shot.settled_for() < 0.0)
    }

    fn closing_tune(&self) -> Option<Cue> {
        Some(match self.mood()? {
            Mood::Won => Cue::Won,
            Mood::Lost => Cue::Lost,
            Mood::Drawn => Cue::Drawn,
        })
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

    /// Whether both sides are played on this device.
    pub fn is_shared(&self) -> bool {
        matches!(self.kind, TableKind::Local { .. }) && self.players[self.near] == Player::Person
    }

    /// Whether the side at the top of a shared device is to move.
    pub fn is_far_players_turn(&self) -> bool {
        self.is_shared() && self.to_move.side() != self.near && self.outcome.is_none()
    }

    pub fn may_undo(&self) -> bool {
        matches!(self.kind, TableKind::Local { may_undo: true, .. })
    }

    /// Stones on the board at this moment. In a tiebreak, those left over both games.
    pub fn count(&self, side: Side) -> usize {
        match self.shot.filter(|shot| shot.is_sliding()) {
            _ if self.is_in_tiebreak() => self.contest.map_or(0, |it| it.standing.total(side)),
            Some(shot) => shot.stones().filter(|stone| stone.side == side && !stone.fallen).count(),
            None => self.position.count(side),
        }
    }
}
