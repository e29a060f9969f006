//! The player's generated name, nickname and rating, and the way to be forgotten.

use alkkagi_online::protocol::{Nickname, NicknameError};
use macroquad::math::Vec2;

use crate::app::paint::emblem;
use crate::app::profile::random_alias;
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme;
use crate::app::ui::{
    Align, Emphasis, Ui, column, field, hint_or_warning, label, paragraph, picture, small_button,
    status,
};
use crate::platform::Keyboard;

/// Enough to show what is wrong with a nickname that is too long.
const LONGEST_DRAFT: usize = 40;

pub struct NameScreen {
    /// The nickname as typed. It is saved whenever it is valid.
    draft: String,
    is_asking: bool,
    has_forgotten: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Another,
    /// Opens the system's keyboard. The text comes back as [`Input::Pasted`].
    Edit,
    Forget,
    Delete,
    NotNow,
}

impl NameScreen {
    pub fn new(cx: &mut Context) -> Self {
        cx.tables.online.look_up_rating(cx.profile);
        let nickname = cx.profile.name(cx.platform).nickname.as_ref();
        Self {
            draft: nickname.map(Nickname::to_string).unwrap_or_default(),
            is_asking: false,
            has_forgotten: false,
        }
    }
}

/// For the system's answer to [`Message::Edit`], if it comes after this screen has been closed.
pub fn take_late_nickname(text: &str, cx: &mut Context) {
    if !std::mem::take(&mut cx.profile.is_editing_nickname) {
        return;
    }
    match text.parse::<Nickname>().map_err(|error| cx.strings().people.nickname_error(error)) {
        Err(Some(error)) => cx.toast(error),
        read => cx.profile.name(cx.platform).nickname = read.ok(),
    }
}

impl Screen for NameScreen {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, words, online) = (ui.strings, &ui.strings.people, &shared.tables.online);
        ui.page.takes_text = !self.is_asking;
        let portrait = shared.profile.settings.name.as_ref().map(|name| {
            let alias = name.alias;
            let rating = online.rating.map(|rating| words.own_rating(rating)).unwrap_or_default();
            column(
                4.0,
                vec![
                    picture(Vec2::splat(48.0), 128.0, move |ui, area| {
                        emblem(ui, alias, area.center(), area.h / 2.0)
                    }),
                    status("alias", &words.alias(alias), theme::LABEL.sized(22.0), 1),
                    paragraph("rating", &rating, theme::CAPTION.sized(14.0))
                        .only_if(!rating.is_empty()),
                    small_button(Message::Another, &words.another_name, Emphasis::Plain)
                        .no_wider_than(170.0 * ui.growth),
                ],
            )
        });
        let error =
            self.draft.parse::<Nickname>().err().and_then(|error| words.nickname_error(error));
        let unreached =
            online.out_of_reach().map(|it| words.not_forgotten.fill(&[("server", &it.name())]));
        let hint = match self.has_forgotten {
            _ if !shared.profile.servers.retired.is_empty() => &words.forgetting,
            true => &words.forgotten,
            false => &words.nickname_hint,
        };
        let controls = vec![
            label(&words.nickname, theme::CAPTION.aligned(Align::Left)),
            field(Message::Edit.into(), &words.nickname, &self.draft, Keyboard::Words),
            hint_or_warning(hint, error.or(unreached.as_deref())),
            // It would throw the player out of the room that they are in.
            small_button(Message::Forget, &words.forget_me, Emphasis::Quiet)
                .only_if(online.connection().is_none()),
        ];
        ui.panes(ui.header(&words.your_name), portrait.unwrap_or_default(), column(6.0, controls));
        if self.is_asking {
            let seat = shared.profile.servers.seat.as_ref().map(|_| strings.leaves_room.as_str());
            let why =
                [words.forget_why.as_str()].into_iter().chain(seat).collect::<Vec<_>>().join(" ");
            let choices =
                [(Message::NotNow, strings.not_now.as_str()), (Message::Delete, &words.forget)];
            ui.dialog(f32::MAX, &words.forget_me, &why, &choices);
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        self.is_asking = matches!(message, Message::Forget);
        match message {
            Message::Another => cx.profile.name(cx.platform).alias = random_alias(cx.platform),
            Message::Edit => {
                let prompt = cx.prompt(&cx.strings().people.nickname, &self.draft);
                cx.profile.is_editing_nickname = true;
                cx.platform.edit(prompt, Keyboard::Words);
            }
            Message::Delete => {
                cx.profile.forget_player(cx.platform);
                cx.tables.online.look_up_rating(cx.profile);
                self.has_forgotten = true;
                self.draft.clear();
            }
            Message::Forget | Message::NotNow => {}
        }
        Go::Stay
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        cx.profile.is_editing_nickname = false;
        Go::close_if(!std::mem::take(&mut self.is_asking))
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let draft = match input {
            Input::Typed(text) => format!("{}{text}", self.draft).trim_start().to_owned(),
            Input::Edited(text) => text,
            Input::Erase => {
                self.draft.chars().take(self.draft.chars().count().saturating_sub(1)).collect()
            }
            Input::Pasted(text) => {
                text.parse::<Nickname>().map_or(text.trim().to_owned(), |it| it.to_string())
            }
            _ => return Go::Stay,
        };
        self.draft = draft.chars().take(LONGEST_DRAFT).collect();
        cx.profile.is_editing_nickname = false;
        self.has_forgotten = false;
        if let read @ (Ok(_) | Err(NicknameError::Empty)) = self.draft.parse() {
            cx.profile.name(cx.platform).nickname = read.ok();
        }
        Go::Stay
    }
}
