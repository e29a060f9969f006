//! Language, sound, haptics, motion, the flick's gesture, the player's name, the server and its privacy page.

use alkkagi_online::protocol::Origin;

use super::{name::NameScreen, notice::Notice, server_address::ServerAddress};
use crate::app::screen::{Go, Screen};
use crate::app::settings::LanguageChoice;
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Cut, Emphasis, GAP, ROW, Ui};

pub struct SettingsScreen;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Language(LanguageChoice),
    Sound,
    Haptics,
    Motion,
    Push,
    Server,
    Name,
    Privacy,
}

impl Screen for SettingsScreen {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let settings = &shared.profile.settings;
        let (strings, content) = (ui.strings, ui.content());
        let mut area =
            content.centred(content.w.min(if ui.is_wide() { 580.0 } else { 420.0 }), content.h);
        ui.header(&mut area, &strings.settings);
        area.cut_top(if ui.is_wide() { 0.0 } else { 2.0 * GAP });

        let languages = [
            (LanguageChoice::System, &strings.system),
            (LanguageChoice::English, &strings.english),
            (LanguageChoice::Korean, &strings.korean),
        ];
        let languages = languages
            .map(|(l, name)| (Message::Language(l), name.as_str(), l == settings.language));
        ui.choices(&strings.language, area.cut_row(ROW + 22.0), &languages);
        let switches = [
            (Message::Sound, &strings.sound, settings.sound),
            (Message::Haptics, &strings.haptics, settings.haptics),
            (Message::Motion, &strings.reduced_motion, ui.reduced_motion),
            (Message::Push, &strings.push_to_flick, settings.pushes),
        ];
        for group in switches.chunks(if ui.is_wide() { 2 } else { 1 }) {
            let row = area.cut_row(ROW);
            for (index, &(message, label, is_on)) in group.iter().enumerate() {
                ui.switch(message, label, row.column(index, group.len(), GAP), is_on);
            }
        }
        let mut server = area.cut_row(ROW);
        let pair = if ui.is_wide() {
            let beside = server.cut_right(270.0);
            server.cut_right(GAP);
            beside
        } else {
            area.cut_row(ROW)
        };
        let name = shared.profile.home_server().map_or(strings.friends.none.as_str(), Origin::name);
        ui.setting(Message::Server, &strings.server, name, server);
        let buttons =
            [(Message::Name, &strings.people.your_name), (Message::Privacy, &strings.privacy)];
        for (index, (message, label)) in buttons.into_iter().enumerate() {
            ui.small_button(message, label, pair.column(index, 2, GAP), Emphasis::Plain);
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let settings = &mut cx.profile.settings;
        match message {
            Message::Language(language) => settings.language = language,
            Message::Sound => settings.sound ^= true,
            Message::Haptics => settings.haptics ^= true,
            Message::Push => settings.pushes ^= true,
            Message::Motion => {
                settings.reduced_motion = Some(!settings.reduces_motion(&cx.platform.preferences()))
            }
            Message::Server => return Go::open(ServerAddress::new(cx.profile.home_server())),
            Message::Name => return Go::open(NameScreen::new(cx)),
            Message::Privacy => {
                let Some(server) = cx.profile.home_server() else {
                    return Go::open(Notice::Privacy);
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
