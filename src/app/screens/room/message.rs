//! What the buttons of a room send, in its lobby, at its board and on its cards.

use alkkagi_online::protocol::Reaction;
use alkkagi_rules::game::Seat;

use crate::app::play::Tool;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    CopyLink,
    ShareLink,
    TakeSeat,
    AddComputer,
    RemoveComputer(Seat),
    Sit(Seat),
    LineUp(bool),
    Start,
    People,

    Drills,
    PlayComputer,

    Bracket,
    BracketPage(usize),
    ViewBoard(usize),

    Tool(Tool),
    Menu,
    Reactions,
    KeepWaiting,
    DropAbsent,
    TakeTurns,

    Review,
    ShareReplay,
    React(Reaction),
    PlayAgain,
    AnotherMatch,
    Leave,

    TryAgain,
    Watch,
    MakeRoom,
    Back,
}
