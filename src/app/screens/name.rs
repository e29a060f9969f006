//! The player's generated name, nickname and rating, and the way to be forgotten.

use alkkagi_online::protocol::{Nickname, NicknameError};

use crate::app::paint::emblem;
use crate::app::profile::random_alias;
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Align, Cut, Emphasis, GAP, ROW, Ui, theme};
use crate::platform::{Keyboard, Role};

/// Enough to show what is wrong with a nickname that is too long.
const LONGEST_DRAFT: usize = 40;
const RATING: f32 = 30.0;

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
        let (mut picture, mut controls) = ui.panes(22.0 + 2.0 * (ROW + GAP) + 66.0);
        ui.header(&mut picture, &words.your_name);
        if let Some(name) = &shared.profile.settings.name {
            let side = (picture.h - 2.0 * ROW - RATING - 3.0 * GAP).min(128.0);
            let mut picture = picture.centred(picture.w, side + 2.0 * ROW + RATING + GAP);
            emblem(ui, name.alias, picture.cut_row(side).center(), side / 2.0);
            ui.say(
                "alias",
                Role::Status,
                &words.alias(name.alias),
                picture.cut_top(ROW),
                theme::LABEL.sized(22.0),
            );
            let row = picture.cut_top(RATING).cut_top(20.0);
            if let Some(rating) = online.rating {
                ui.say(
                    "rating",
                    Role::Paragraph,
                    &words.own_rating(rating),
                    row,
                    theme::CAPTION.sized(14.0),
                );
            }
            let button = picture.centred(170.0, ROW);
            ui.small_button(Message::Another, &words.another_name, button, Emphasis::Plain);
        }

        ui.text(&words.nickname, controls.cut_top(22.0), theme::CAPTION.aligned(Align::Left));
        ui.field(Message::Edit, &words.nickname, &self.draft, controls.cut_row(ROW));
        let (note, error) = (controls.cut_row(66.0), self.draft.parse::<Nickname>().err());
        let plain = theme::CAPTION.sized(14.0);
        match (error.and_then(|error| words.nickname_error(error)), online.out_of_reach()) {
            (Some(error), _) => ui.warning(error, note),
            (_, Some(server)) => {
                ui.warning(&words.not_forgotten.fill(&[("server", &server.name())]), note)
            }
            _ if !shared.profile.servers.retired.is_empty() => {
                ui.paragraph("hint", &words.forgetting, note, plain)
            }
            _ if self.has_forgotten => ui.paragraph("hint", &words.forgotten, note, plain),
            _ => ui.paragraph("hint", &words.nickname_hint, note, plain),
        }
        // It would throw the player out of the room that they are in.
        if online.connection().is_none() {
            ui.small_button(
                Message::Forget,
                &words.forget_me,
                controls.cut_top(ROW),
                Emphasis::Quiet,
            );
        }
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
