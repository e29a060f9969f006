//! Language, sound, haptics, motion, the flick's gesture, the player's name, the server and its privacy page.

use alkkagi_online::protocol::Origin;

use crate::app::route::{Notice, Route};
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{
    Choice, Emphasis, GAP, Ui, choices, grid, radio, setting, small_button, small_buttons, switch,
};
use crate::strings::Language;

pub struct SettingsScreen;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Language(Option<Language>),
    Sound,
    Haptics,
    Motion,
    Push,
    AimGuide,
    Commentary,
    Server,
    Name,
    Transfer,
    Privacy,
}

impl Screen for SettingsScreen {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, settings) = (ui.strings, &shared.profile.settings);
        let languages = [None].into_iter().chain(Language::all().map(Some)).map(|it| {
            let name = it.map_or(strings.system.as_str(), |it| it.own_name());
            radio(Message::Language(it), name, Choice::chosen_if(it == settings.language))
        });
        let server =
            shared.profile.home_server().map_or(strings.friends.none.as_str(), Origin::name);
        let rows = vec![
            switch(Message::Sound.into(), &strings.sound, settings.sound),
            switch(Message::Haptics.into(), &strings.haptics, settings.haptics),
            switch(Message::Motion.into(), &strings.reduced_motion, ui.reduced_motion),
            switch(Message::Push.into(), &strings.push_to_flick, settings.pushes),
            switch(Message::AimGuide.into(), &strings.aim_guide, settings.aim_guide),
            switch(Message::Commentary.into(), &strings.commentary.title, settings.commentary),
            setting(Message::Server.into(), &strings.server, server),
            small_button(Message::Transfer, &strings.transfer.title, Emphasis::Plain),
        ];
        let columns = if ui.is_wide() { 2 } else { 1 };
        ui.list(
            240.0 + 180.0 * columns as f32,
            vec![
                ui.header(&strings.settings),
                choices(&strings.language, languages.collect()),
                grid(columns, GAP, rows),
                small_buttons(&[
                    (Message::Name, &strings.people.your_name),
                    (Message::Privacy, &strings.privacy),
                ]),
            ],
        );
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let settings = &mut cx.profile.settings;
        match message {
            Message::Language(language) => settings.language = language,
            Message::Sound => settings.sound ^= true,
            Message::Haptics => settings.haptics ^= true,
            Message::Push => settings.pushes ^= true,
            Message::AimGuide => settings.aim_guide ^= true,
            Message::Commentary => settings.commentary ^= true,
            Message::Motion => {
                settings.reduced_motion = Some(!settings.reduces_motion(&cx.platform.preferences()))
            }
            Message::Server => {
                let address = cx.profile.home_server().map(Origin::to_string).unwrap_or_default();
                return Go::Open(Route::ServerAddress(address));
            }
            Message::Name => return Go::Open(Route::Name(None)),
            Message::Transfer => return Go::Open(Route::SendProgress { has_rating: false }),
            Message::Privacy => {
                let Some(server) = cx.profile.home_server() else {
                    return Go::Open(Route::Notice(Notice::Privacy));
                };
                let page = format!("{server}/privacy");
                if !cx.platform.browse(&page) {
                    cx.copy(&page, &cx.strings().cannot_copy_link);
                }
            }
        }
        Go::Stay
    }
}
