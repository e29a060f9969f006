//! What every screen may see and use: the profile, the tables, and the system.

use alkkagi_online::protocol::LinkGame;
use alkkagi_rules::daily::Date;
use alkkagi_rules::game::Setup;

use super::online::Online;
use super::profile::Profile;
use super::route::Route;
use super::settings::Settings;
use super::sound::Cue;
use super::table::{KnownGame, LocalTable, TableView};
use super::ui::Ui;
use crate::input::Device;
use crate::platform::{Platform, Prompt};
use crate::strings::Strings;

const TOAST_SECONDS: f64 = 3.0;

/// What outlasts any screen. Screens are shown from it, and change it through a [`Context`].
#[derive(Default)]
pub struct Shared {
    pub profile: Profile,
    pub tables: Tables,
    /// Sounds and haptics to play at the end of the frame.
    pub cues: Vec<Cue>,
    pub toast: Option<Toast>,
    /// What the share sheet was last given, until it answers. A sheet that is closed never does.
    pub in_share_sheet: Option<Share>,
    /// In seconds.
    pub now: f64,
}

/// The games that outlast their screens. A drill or a game by link belongs to its own screen.
#[derive(Default)]
pub struct Tables {
    /// The game on this device, which is saved.
    pub local: Option<LocalTable>,
    /// A game taken up again from a review, which is saved apart.
    pub retry: Option<LocalTable>,
    pub online: Online,
}

/// A remark in passing, over any screen.
pub struct Toast {
    pub text: String,
    pub until: f64,
}

/// A text on its way to the share sheet or the clipboard.
pub struct Share {
    pub text: String,
    /// What to say if it is copied, and if it cannot be.
    pub copied: &'static str,
    pub failure: &'static str,
    /// The game by link whose move it carries.
    pub game: Option<LinkGame>,
}

pub struct Context<'a> {
    pub profile: &'a mut Profile,
    pub tables: &'a mut Tables,
    pub cues: &'a mut Vec<Cue>,
    pub platform: &'a mut dyn Platform,
    /// What the player last pressed a button with.
    pub device: Device,
    pub now: f64,
    pub in_share_sheet: &'a mut Option<Share>,
    toast: &'a mut Option<Toast>,
}

/// The part of a [`Context`] that a board uses.
pub struct BoardContext<'a> {
    pub settings: &'a mut Settings,
    pub cues: &'a mut Vec<Cue>,
    pub device: Device,
    pub now: f64,
    pub has_slow_motion: bool,
}

impl Shared {
    /// For a screen that shows the date, which is then shown afresh at midnight.
    pub fn today(&self, ui: &mut Ui) -> Option<Date> {
        if let Some(seconds) = self.profile.midnight_in {
            ui.page.change_in(seconds.max(1.0));
        }
        self.profile.today
    }

    /// Whether the far side's player is across this device from the near side's.
    pub fn is_face_to_face(&self, table: &TableView) -> bool {
        table.is_shared && self.profile.settings.face_to_face
    }

    pub fn context<'a>(
        &'a mut self,
        platform: &'a mut dyn Platform,
        device: Device,
    ) -> Context<'a> {
        let Self { profile, tables, cues, toast, in_share_sheet, now } = self;
        Context { profile, tables, cues, platform, device, now: *now, in_share_sheet, toast }
    }
}

impl Context<'_> {
    pub fn strings(&self) -> &'static Strings {
        Strings::of(self.profile.settings.language(&self.platform.preferences()))
    }

    pub fn toast(&mut self, text: &str) {
        *self.toast = Some(Toast { text: text.to_owned(), until: self.now + TOAST_SECONDS });
    }

    pub fn seed(&mut self) -> u64 {
        u128::from_le_bytes(self.platform.entropy()) as u64
    }

    /// The route to a new game by link, which the player opens. A rematch is between the same two
    /// people as the game `after` which it comes, whatever device this is.
    pub fn new_link_game(&mut self, setup: Setup, after: Option<&KnownGame>) -> Route {
        let seat = after.and_then(KnownGame::own_seat).cloned();
        let own = seat.unwrap_or_else(|| self.profile.as_friend(self.platform));
        let (seed, friend) = (self.seed(), after.and_then(KnownGame::friend).cloned());
        let link = LinkGame::new((seed >> 32) as u32, setup.with_seed(seed as u32), own, friend);
        Route::LinkGame(Box::new(link))
    }

    pub fn prompt(&self, title: &str, text: &str) -> Prompt {
        let strings = self.strings();
        let [title, text, accept, cancel] =
            [title, text, &strings.ok, &strings.back].map(str::to_owned);
        Prompt { title, text, accept, cancel }
    }

    pub fn reduces_motion(&self) -> bool {
        self.profile.settings.reduces_motion(&self.platform.preferences())
    }

    /// The tables, beside what a board needs while it has one of them in hand.
    pub fn at_board(&mut self) -> (&mut Tables, BoardContext<'_>) {
        let (has_slow_motion, device, now) = (!self.reduces_motion(), self.device, self.now);
        let (settings, cues) = (&mut self.profile.settings, &mut *self.cues);
        (self.tables, BoardContext { settings, cues, device, now, has_slow_motion })
    }
}
