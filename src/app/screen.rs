//! What the navigator asks of a screen, and what a screen answers with.

use std::any::Any;

use alkkagi_online::protocol::Link;
use alkkagi_rules::physics::Vector;

use super::board_buttons::{Step, Tool};
use super::online::RoomEvent;
use super::route::{Question, Route};
use super::shared::{Context, Shared};
use super::ui::{Message, Ui};
use crate::input::{BoardView, KeyPress, Touch};

/// A screen owns its data and its messages. Closing it drops both.
pub trait Screen: Send + 'static {
    /// What its buttons send.
    type Message: Message;
    const LAYER: Layer = Layer::Page;

    /// Describes the screen, and changes nothing.
    fn show(&self, ui: &mut Ui, shared: &Shared);
    fn update(&mut self, message: Self::Message, cx: &mut Context) -> Go;

    /// The route that would open the screen as it now stands. `None` if that is still the route that
    /// opened it.
    fn route(&self) -> Option<Route> {
        None
    }

    /// What stays in sight over a card that covers this screen.
    fn show_over_cards(&self, _ui: &mut Ui, _shared: &Shared) {}

    /// For the system's Back, Escape, and the arrow in a header.
    fn back(&mut self, _cx: &mut Context) -> Go {
        Go::Close
    }

    /// Only the screen in front gets input.
    fn input(&mut self, _input: Input, _cx: &mut Context) -> Go {
        Go::Stay
    }

    /// Every open screen hears what happens in the room.
    fn on_room_event(&mut self, _event: &RoomEvent, _cx: &mut Context) -> Go {
        Go::Stay
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    /// Fills the window, and fades in.
    Page,
    /// Fills the window at once.
    Board,
    /// Lies over the screen below.
    Card,
    /// A card that stays in front until it is dismissed, whatever opens or closes meanwhile.
    Notice,
}

/// What reaches a screen, apart from its own buttons' messages.
#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    /// These seconds have passed. They do so only for the screen in front, while the app is in sight.
    Time(f64),
    Tool(Tool),
    /// The player has said yes to a question that this screen asked.
    Agreed(Question),
    /// A touch, with its timestamp in seconds.
    Touch(Touch, f64, BoardView),
    Key(KeyPress, BoardView),
    Stick(Vector, BoardView),
    /// From a screen reader.
    Step(Step, BoardView),
    /// A finger has the slider at this share of its length.
    Slide(f32),
    Typed(String),
    Erase,
    /// Only a screen that takes text gets this. Elsewhere the text is opened as a link.
    Pasted(String),
    /// The text from the system's dialog for typing in.
    Answered(String),
    /// The whole text of the screen's field, as it stands while it is being typed.
    Edited(String),
    /// No touch that is in progress will end properly.
    Interrupted,
    /// "Play again" was pressed on a puzzle that was opened from this board's result.
    Rematch,
    /// The player has switched to something else.
    SwitchedAway,
}

impl Input {
    /// Where the board is on the screen, for input that is meant for it.
    pub fn board(&self) -> Option<BoardView> {
        match self {
            Self::Touch(.., view)
            | Self::Key(_, view)
            | Self::Stick(_, view)
            | Self::Step(_, view) => Some(*view),
            _ => None,
        }
    }
}

/// Where to go next.
pub enum Go {
    Stay,
    Open(Route),
    Replace(Route),
    Close,
    /// Closes this card, and gives the screen under it that input.
    Reply(Input),
    /// Closes every screen that is over this one.
    ToFront,
    /// Closes every screen but Home.
    Home,
    /// Closes every screen but Home, and opens this one.
    FromHome(Route),
    /// Stays, and opens the share sheet.
    Share(Box<Link>),
}

impl Go {
    pub fn share(link: Link) -> Self {
        Self::Share(Box::new(link))
    }

    pub fn close_if(condition: bool) -> Self {
        if condition { Self::Close } else { Self::Stay }
    }
}

/// A [`Screen`] with the type of its messages hidden, so that one stack can hold them all. A screen
/// that is made of several others implements this directly.
pub trait AnyScreen: Send {
    #[cfg(test)]
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>().rsplit("::").next().unwrap_or_default()
    }

    fn layer(&self) -> Layer;
    fn route(&self) -> Option<Route>;
    fn show(&self, ui: &mut Ui, shared: &Shared);
    fn show_over_cards(&self, ui: &mut Ui, shared: &Shared);
    fn update(&mut self, message: &dyn Any, cx: &mut Context) -> Go;
    fn back(&mut self, cx: &mut Context) -> Go;
    fn input(&mut self, input: Input, cx: &mut Context) -> Go;
    fn on_room_event(&mut self, event: &RoomEvent, cx: &mut Context) -> Go;
}

impl<S: Screen> AnyScreen for S {
    fn layer(&self) -> Layer {
        S::LAYER
    }

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        Screen::show(self, ui, shared);
    }

    fn show_over_cards(&self, ui: &mut Ui, shared: &Shared) {
        Screen::show_over_cards(self, ui, shared);
    }

    /// The screen may have changed since the button was drawn, and then its message does nothing.
    fn update(&mut self, message: &dyn Any, cx: &mut Context) -> Go {
        message.downcast_ref().map_or(Go::Stay, |message| Screen::update(self, *message, cx))
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        Screen::back(self, cx)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        Screen::input(self, input, cx)
    }

    fn route(&self) -> Option<Route> {
        Screen::route(self)
    }

    fn on_room_event(&mut self, event: &RoomEvent, cx: &mut Context) -> Go {
        Screen::on_room_event(self, event, cx)
    }
}
