//! Where the player can go, as plain data. A screen names a route, and only the router knows which
//! screen that is. The open screens are saved as their routes.

use alkkagi_online::protocol::{
    Impossible, Invite, LinkError, LinkGame, LinkKind, Name, Nickname, Origin, PersonNumber,
    Secret, SharedShot, Transfer,
};
use alkkagi_rules::bot::Rank;
use alkkagi_rules::game::Setup;
use serde::{Deserialize, Serialize};

use super::choices::Opening;
use super::save_trouble::SaveTrouble;
use super::table::{DrillName, LocalGame, Loss, PastGame, Tries};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    Guide,
    Setup(Mode, SetupView),
    Ranks(Rank),
    /// The game on this device.
    Game,
    Retry,
    Pause,
    /// The hint, the map and undo, in a rank's game.
    Coach,

    Friends,
    NeedServer,
    /// With what has been typed.
    Join(String),
    WhichRoom(Vec<Destination>),
    /// Asks before a room is entered.
    EntryQuestion {
        room: Destination,
        is_over_game: bool,
    },
    LinkGames,
    /// The game as far as that link has it, or as this device knows it if that is further.
    LinkGame(Box<LinkGame>),
    /// The menu of the game by link with that id.
    LinkMenu(u32),
    /// Asks who the player is in that game.
    LinkSeat(Box<LinkGame>),
    /// Asks which to keep: that link's move, or the different one that is known.
    TwoMoves(Box<LinkGame>),

    Learn,
    /// With the page that is open.
    Help(usize),
    Drills,
    /// With no tries, it begins from the player's progress.
    Puzzle(DrillName, Option<Tries>),
    /// With how many pages it has been turned back.
    Calendar(u16),
    History,
    Replay(Box<ReplayPlace>),
    Shot(Box<SharedShot>),

    Settings,
    /// `None` until something has been typed.
    Name(Option<NicknameDraft>),
    ServerAddress(String),
    SendProgress {
        has_rating: bool,
    },
    TakeProgress(Box<Transfer>),

    /// Asks whether to go by another phone's name, and then about any of its secrets.
    WhichName(Box<(Name, Vec<(Origin, Secret)>)>),

    Ask(Question),

    // These do something, and lead on to a screen. Of a room, only the way back into it is saved.
    Enter(Destination),
    /// Returns to the seat that is held.
    BackToRoom,
    /// Takes the place of the saved game, or of the saved retry if it is one.
    #[serde(skip)]
    NewGame(Box<LocalGame>),
    /// Whatever was typed, pasted or shared.
    #[serde(skip)]
    Link(String),
    /// A route that the player has been asked about.
    #[serde(skip)]
    Agreed(Box<Route>),

    #[serde(skip)]
    Room(Arrival),
    /// A page or a card over a room.
    #[serde(skip)]
    InRoom(RoomPage),
    /// A notice is about something that has just happened, and so is not saved.
    #[serde(skip)]
    Notice(Notice),
}

impl Route {
    pub fn setup(mode: Mode) -> Self {
        Self::Setup(mode, SetupView::default())
    }

    pub fn puzzle(name: DrillName) -> Self {
        Self::Puzzle(name, None)
    }

    pub fn new_game(game: LocalGame) -> Self {
        Self::NewGame(Box::new(game))
    }

    pub fn replay(game: PastGame, is_reviewing: bool) -> Self {
        Self::Replay(Box::new(ReplayPlace { game, is_reviewing, turn: None, shows_better: false }))
    }

    pub fn agreed(self) -> Self {
        Self::Agreed(Box::new(self))
    }
}

/// Whom a game that is being set up is against.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Computer,
    OneDevice,
    Online,
    /// A room that this device serves.
    Nearby,
    ByLink,
    /// The host changes the game of the room that they are in.
    Change,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SetupView {
    pub has_options: bool,
    pub topic: Option<SetupTopic>,
}

/// What was last chosen on the set-up page, which the line under its pictures explains.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SetupTopic {
    Rules,
    Opening(Opening),
    Length,
    FaceToFace,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ReplayPlace {
    pub game: PastGame,
    pub is_reviewing: bool,
    /// `None` starts from the beginning.
    pub turn: Option<usize>,
    /// Whether the coach's flick is shown in place of the one that was played.
    pub shows_better: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NicknameDraft {
    pub text: String,
    /// The nickname before the typing began, which stands while `text` is not a valid one.
    pub earlier: Option<Nickname>,
}

/// A room that the player has asked to go to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    New {
        setup: Setup,
        is_party: bool,
        is_nearby: bool,
    },
    /// A quick match, in whichever room the queue assigns.
    Stranger,
    /// A code that was typed or pasted, and so may be wrong.
    Code(Invite),
    /// A link that a server made, so the room did once exist.
    Link(Invite),
    LinkToWatch(Invite),
}

impl Destination {
    pub fn invite(&self) -> Option<&Invite> {
        match self {
            Self::New { .. } | Self::Stranger => None,
            Self::Code(invite) | Self::Link(invite) | Self::LinkToWatch(invite) => Some(invite),
        }
    }
}

/// How the player came to a room, which decides what to say if it does not exist.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    ByLink,
    ByHand,
    FromQueue,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RoomPage {
    Menu,
    Invitation,
    People,
    Person(PersonNumber),
    Reactions,
    AddComputer,
    Leave,
}

/// Asked before something is lost or given away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    ReplaceGame(Box<LocalGame>, Loss),
    Resign,
    Forget,
    SendRating,
    /// Another phone's secrets, for servers on which this one has its own.
    ReplaceRating(Vec<(Origin, Secret)>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Notice {
    Saves(SaveTrouble),
    BadLink(LinkError),
    ImpossibleProgress(Impossible),
    GameLongOver,
    /// A link of that kind must wait until the online game is over.
    MustWait(LinkKind),
    BrowserForgets,
    /// For a player with no server, and so no privacy page.
    Privacy,
}
