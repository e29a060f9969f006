//! A card that tells the player of something that went wrong, or that they have asked about.

use alkkagi_online::protocol::{Impossible, LinkError, LinkKind};

use crate::app::route::Notice;
use crate::app::save_trouble::{Fault, Save, SaveTrouble};
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Back, Ui};
use crate::strings::Strings;

pub struct NoticeCard(pub Notice);

impl Screen for NoticeCard {
    type Message = Back;
    const LAYER: Layer = Layer::Notice;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let (title, text) = words(ui.strings, &self.0);
        ui.dialog(ui.age, title, &text, &[(Back, &ui.strings.ok)]);
    }

    fn update(&mut self, _: Back, _: &mut Context) -> Go {
        Go::Close
    }
}

fn words<'a>(strings: &'a Strings, notice: &Notice) -> (&'a str, String) {
    match notice {
        Notice::Saves(SaveTrouble::CannotSave) => {
            (&strings.cannot_save, strings.cannot_save_why.clone())
        }
        Notice::BadLink(LinkError::Invite(error)) => {
            (&strings.cannot_join, strings.invite_error(*error))
        }
        Notice::BadLink(LinkError::Data(kind, error)) => {
            (cannot_open(strings, *kind), strings.data_error(*error).to_owned())
        }
        Notice::BadLink(LinkError::Unknown) => {
            (&strings.cannot_open_link, strings.unknown_link.to_string())
        }
        Notice::MustWait(kind) => (cannot_open(strings, *kind), strings.replay_must_wait.clone()),
        Notice::ImpossibleProgress(why) => {
            let text = match why {
                Impossible::Ranks => &strings.transfer.too_many_ranks,
                Impossible::Stars => &strings.transfer.too_many_stars,
                Impossible::FutureDays => &strings.transfer.future_days,
            };
            (&strings.transfer.cannot_open, text.to_string())
        }
        Notice::BrowserForgets => {
            (&strings.transfer.keep_safe, strings.transfer.keep_safe_why.clone())
        }
        Notice::Privacy => (&strings.privacy, strings.friends.privacy.clone()),
        Notice::GameLongOver => (&strings.game_over, strings.link.long_over.to_string()),
        Notice::Saves(SaveTrouble::ReplaysSetAside { new_name }) => {
            (&strings.replays_set_aside, strings.replays_set_aside_why.fill(&[("file", new_name)]))
        }
        Notice::Saves(SaveTrouble::SetAside { save, fault, new_name }) => {
            let title = match save {
                Save::Game | Save::Retry | Save::Links => &strings.game_set_aside,
                Save::Stars | Save::History | Save::Progress => &strings.progress_set_aside,
                Save::Settings | Save::Servers | Save::Route => &strings.settings_set_aside,
            };
            let text = match fault {
                Fault::Damaged => &strings.damaged,
                Fault::Newer => &strings.newer,
            };
            (title, text.fill(&[("file", new_name)]))
        }
    }
}

fn cannot_open(strings: &Strings, kind: LinkKind) -> &str {
    match kind {
        LinkKind::Invite => &strings.cannot_open_link,
        LinkKind::Replay => &strings.cannot_open_replay,
        LinkKind::Shot => &strings.cannot_open_shot,
        LinkKind::Move => &strings.link.cannot_open,
        LinkKind::Progress => &strings.transfer.cannot_open,
    }
}
