//! A card that tells the player of something that went wrong, or that they have asked about.

use alkkagi_online::protocol::{DataError, Impossible, InviteError};

use crate::app::saves::{Fault, Save, SaveTrouble};
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Back, Ui};
use crate::strings::Strings;

pub enum Notice {
    Saves(SaveTrouble),
    BadInvite(InviteError),
    BadReplay(DataError),
    BadShot(DataError),
    BadMove(DataError),
    BadTransfer(DataError),
    ImpossibleProgress(Impossible),
    BrowserForgets,
    MoveContradicts,
    MoveMustWait,
    ReplayMustWait,
    /// For a player with no server, and so no privacy page.
    Privacy,
}

impl Screen for Notice {
    type Message = Back;
    const LAYER: Layer = Layer::Notice;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let (title, text) = words(ui.strings, self);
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
        Notice::BadInvite(error) => (&strings.cannot_join, strings.invite_error(*error)),
        Notice::BadReplay(error) => {
            (&strings.cannot_open_replay, strings.data_error(*error).to_owned())
        }
        Notice::BadShot(error) => {
            (&strings.cannot_open_shot, strings.data_error(*error).to_owned())
        }
        Notice::BadMove(error) => {
            (&strings.link.cannot_open, strings.data_error(*error).to_owned())
        }
        Notice::BadTransfer(error) => {
            (&strings.transfer.cannot_open, strings.data_error(*error).to_owned())
        }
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
        Notice::MoveContradicts => (&strings.link.cannot_open, strings.link.contradicts.clone()),
        Notice::MoveMustWait => (&strings.link.cannot_open, strings.replay_must_wait.clone()),
        Notice::ReplayMustWait => (&strings.cannot_open_replay, strings.replay_must_wait.clone()),
        Notice::Saves(SaveTrouble::ReplaysSetAside { new_name }) => {
            (&strings.replays_set_aside, strings.replays_set_aside_why.fill(&[("file", new_name)]))
        }
        Notice::Saves(SaveTrouble::SetAside { save, fault, new_name }) => {
            let title = match save {
                Save::Game | Save::Retry | Save::Links => &strings.game_set_aside,
                Save::Stars | Save::History | Save::Progress => &strings.progress_set_aside,
                Save::Settings | Save::Servers => &strings.settings_set_aside,
            };
            let text = match fault {
                Fault::Damaged => &strings.damaged,
                Fault::Newer => &strings.newer,
            };
            (title, text.fill(&[("file", new_name)]))
        }
    }
}
