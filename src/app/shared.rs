//! What every screen may see and use: the profile, the tables, and the system.

use alkkagi_online::protocol::{Link, Origin, Replay, SharedShot, Site};
use alkkagi_rules::daily::Date;
use alkkagi_rules::physics::Trajectory;

use super::online::Online;
use super::profile::Profile;
use super::sound::Cue;
use super::table::{LocalTable, Table, TableView};
use super::ui::Ui;
use crate::input::Device;
use crate::platform::{Platform, Prompt};
use crate::strings::Strings;

const TOAST_SECONDS: f64 = 3.0;

/// What outlasts any screen. Screens are shown from it, and change it through a [`Context`].
pub struct Shared {
    pub profile: Profile,
    pub tables: Tables,
    /// Sounds and haptics to play at the end of the frame.
    pub cues: Vec<Cue>,
    pub toast: Option<Toast>,
    /// In seconds.
    pub now: f64,
}

/// The games that outlast their screens. A drill or a retry belongs to its own screen.
#[derive(Default)]
pub struct Tables {
    /// The game on this device, which is saved.
    pub local: Option<LocalTable>,
    /// Whether the board of `local` is among the open screens.
    pub is_local_open: bool,
    pub online: Online,
}

impl Tables {
    pub fn has_unfinished_game(&self) -> bool {
        self.local.as_ref().is_some_and(|table| table.view().outcome.is_none())
    }
}

/// A remark in passing, over any screen.
pub struct Toast {
    pub text: String,
    pub until: f64,
}

pub struct Context<'a> {
    pub profile: &'a mut Profile,
    pub tables: &'a mut Tables,
    pub cues: &'a mut Vec<Cue>,
    pub platform: &'a mut dyn Platform,
    /// What the player last pressed a button with.
    pub device: Device,
    pub now: f64,
    toast: &'a mut Option<Toast>,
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
        table.is_shared() && self.profile.settings.face_to_face
    }

    pub fn context<'a>(
        &'a mut self,
        platform: &'a mut dyn Platform,
        device: Device,
    ) -> Context<'a> {
        let Self { profile, tables, cues, toast, now } = self;
        Context { profile, tables, cues, platform, device, now: *now, toast }
    }
}

impl Context<'_> {
    pub fn strings(&self) -> &'static Strings {
        self.profile.settings.language.resolve(&self.platform.preferences()).strings()
    }

    pub fn toast(&mut self, text: &str) {
        *self.toast = Some(Toast { text: text.to_owned(), until: self.now + TOAST_SECONDS });
    }

    pub fn seed(&mut self) -> u64 {
        u128::from_le_bytes(self.platform.entropy()) as u64
    }

    /// `failure` is what to say if the clipboard is out of reach.
    pub fn copy(&mut self, link: &str, failure: &str) {
        let copied = self.platform.copy(link);
        self.toast(if copied { &self.strings().link_copied } else { failure });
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

    /// Opens the share sheet, or copies the link where there is none.
    pub fn share(&mut self, link: &str, failure: &str) {
        self.share_text(link, &self.strings().link_copied, failure);
    }

    /// As [`Context::share`], with what to say once it has been copied. Returns whether either worked.
    pub fn share_text(&mut self, text: &str, copied: &str, failure: &str) -> bool {
        if self.platform.share(text) {
            return true;
        }
        let is_copied = self.platform.copy(text);
        self.toast(if is_copied { copied } else { failure });
        is_copied
    }

    pub fn share_replay(&mut self, replay: &Replay) {
        self.share_link(&Link::Replay(replay.clone()));
    }

    pub fn share_shot(&mut self, shot: &Trajectory) {
        if let Some(shot) = SharedShot::of(shot) {
            self.share_link(&Link::Shot(shot));
        }
    }

    pub fn share_link(&mut self, link: &Link) {
        self.share(&self.url(link), &self.strings().cannot_copy_link);
    }

    /// Only a replay or a shot leads to the server of the room that we are in. That server may be a
    /// stranger's, and its page could read a move's names or the secrets in progress.
    pub fn url(&self, link: &Link) -> String {
        let is_public = matches!(link, Link::Replay(_) | Link::Shot(_));
        let room = self.tables.online.connection().filter(|it| is_public && it.is_our_room);
        let server = room.filter(|it| it.nearby_host.is_none()).map(|it| &it.server);
        link.url(&self.site_of(server.or(self.profile.home_server())))
    }

    pub fn home_site(&self) -> Site {
        self.site_of(self.profile.home_server())
    }

    /// This device's own address is no use to a friend, and a phone's does not outlast its room.
    fn site_of(&self, server: Option<&Origin>) -> Site {
        let server = server.filter(|server| !self.profile.servers.nearby.contains(server));
        let public = server.map(|server| self.profile.public_address(server, self.platform));
        let page = self.platform.own_site().filter(|_| !self.platform.is_page_from_phone());
        match public.filter(|public| !public.is_loopback() || page.is_some()) {
            Some(server) => Site::Server(server),
            None => {
                let place = page.as_deref().or(option_env!("ALKKAGI_SITE"));
                place.and_then(|place| place.parse().ok()).unwrap_or(Site::App)
            }
        }
    }
}
