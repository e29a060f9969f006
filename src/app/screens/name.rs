//! The player's generated name, nickname and rating, and the way to be forgotten.

use alkkagi_online::protocol::{Nickname, NicknameError};
use macroquad::math::Vec2;

use crate::app::paint::emblem;
use crate::app::profile::random_alias;
use crate::app::route::{NicknameDraft, Question, Route};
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
    draft: NicknameDraft,
    has_forgotten: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Another,
    /// Opens the system's keyboard. The text comes back as [`Input::Answered`].
    Edit,
    Forget,
}

impl NameScreen {
    pub fn new(draft: Option<NicknameDraft>, cx: &mut Context) -> Self {
        cx.tables.online.look_up_rating(cx.profile);
        let earlier = cx.profile.name(cx.platform).nickname.clone();
        let text = earlier.as_ref().map(Nickname::to_string).unwrap_or_default();
        Self { draft: draft.unwrap_or(NicknameDraft { text, earlier }), has_forgotten: false }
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
        let (words, online) = (&ui.strings.people, &shared.tables.online);
        ui.page.takes_text = !ui.is_covered;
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
            self.draft.text.parse::<Nickname>().err().and_then(|error| words.nickname_error(error));
        let unreached = online
            .unreachable_server()
            .map(|it| words.not_forgotten.fill(&[("server", &it.name())]));
        let hint = match self.has_forgotten {
            _ if !shared.profile.servers.retired.is_empty() => &words.forgetting,
            true => &words.forgotten,
            false => &words.nickname_hint,
        };
        let controls = vec![
            label(&words.nickname, theme::CAPTION.aligned(Align::Left)),
            field(Message::Edit.into(), &words.nickname, &self.draft.text, Keyboard::Words),
            hint_or_warning(hint, error.or(unreached.as_deref())),
            // Forgetting would throw the player out of the room that they are in.
            small_button(Message::Forget, &words.forget_me, Emphasis::Quiet)
                .only_if(online.connection().is_none()),
        ];
        ui.panes(ui.header(&words.your_name), portrait.unwrap_or_default(), column(6.0, controls));
    }

    fn route(&self) -> Option<Route> {
        Some(Route::Name(Some(self.draft.clone())))
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Another => cx.profile.name(cx.platform).alias = random_alias(cx.platform),
            Message::Edit => {
                let prompt = cx.prompt(&cx.strings().people.nickname, &self.draft.text);
                cx.profile.is_editing_nickname = true;
                cx.platform.edit(prompt, Keyboard::Words);
            }
            Message::Forget => return Go::Open(Route::Ask(Question::Forget)),
        }
        Go::Stay
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        cx.profile.is_editing_nickname = false;
        Go::Close
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let draft = match input {
            Input::Typed(text) => format!("{}{text}", self.draft.text).trim_start().to_owned(),
            Input::Edited(text) => text,
            Input::Erase => {
                self.draft.text.pop();
                self.draft.text.clone()
            }
            Input::Pasted(text) | Input::Answered(text) => {
                text.parse::<Nickname>().map_or(text.trim().to_owned(), |it| it.to_string())
            }
            Input::Agreed(Question::Forget) => {
                cx.profile.forget_player(cx.platform);
                *self = Self { has_forgotten: true, ..Self::new(None, cx) };
                return Go::Stay;
            }
            _ => return Go::Stay,
        };
        self.draft.text = draft.chars().take(LONGEST_DRAFT).collect();
        cx.profile.is_editing_nickname = false;
        self.has_forgotten = false;
        cx.profile.name(cx.platform).nickname = match self.draft.text.parse() {
            Ok(nickname) => Some(nickname),
            Err(NicknameError::Empty) => None,
            Err(_) => self.draft.earlier.clone(),
        };
        Go::Stay
    }
}
