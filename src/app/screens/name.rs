//! The player's generated name and nickname, and the way to be forgotten.

use alkkagi_online::protocol::{Nickname, NicknameError};

use crate::app::online::Forgetting;
use crate::app::paint::emblem;
use crate::app::profile::random_alias;
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Align, Cut, Emphasis, GAP, ROW, Ui, theme};
use crate::platform::{Keyboard, Role};

/// Enough to show what is wrong with a nickname that is too long.
const LONGEST_DRAFT: usize = 40;

pub struct NameScreen {
    /// The nickname as typed. It is saved whenever it is valid.
    draft: String,
    is_asking: bool,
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
        cx.tables.online.forgetting = None;
        let nickname = cx.profile.name(cx.platform).nickname.as_ref();
        Self { draft: nickname.map(Nickname::to_string).unwrap_or_default(), is_asking: false }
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
            let side = (picture.h - 2.0 * ROW - 3.0 * GAP).min(128.0);
            let mut picture = picture.centred(picture.w, side + 2.0 * ROW + GAP);
            emblem(ui, name.alias, picture.cut_row(side).center(), side / 2.0);
            ui.say(
                "alias",
                Role::Status,
                &words.alias(name.alias),
                picture.cut_top(ROW),
                theme::HEADING,
            );
            let button = picture.centred(170.0, ROW);
            ui.small_button(Message::Another, &words.another_name, button, Emphasis::Plain);
        }

        ui.text(&words.nickname, controls.cut_top(22.0), theme::CAPTION.aligned(Align::Left));
        ui.field(Message::Edit, &words.nickname, &self.draft, controls.cut_row(ROW));
        let (note, error) = (controls.cut_row(66.0), self.draft.parse::<Nickname>().err());
        let plain = theme::CAPTION.sized(14.0);
        match (error.and_then(|error| words.nickname_error(error)), online.forgetting) {
            (Some(error), _) => ui.warning(error, note),
            (_, Some(Forgetting::Failed)) => ui.warning(&words.not_forgotten, note),
            (_, Some(Forgetting::Asking)) => ui.paragraph("hint", &words.forgetting, note, plain),
            (_, Some(Forgetting::Done)) => ui.paragraph("hint", &words.forgotten, note, plain),
            (_, None) => ui.paragraph("hint", &words.nickname_hint, note, plain),
        }
        // The app has one socket, and in a room it is in use.
        if online.connection().is_none() {
            ui.small_button(
                Message::Forget,
                &words.forget_me,
                controls.cut_top(ROW),
                Emphasis::Quiet,
            );
        }
        if self.is_asking {
            let why = words.forget_why.fill(&[("server", &shared.profile.home_server().name())]);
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
                cx.platform.edit(prompt, Keyboard::Words);
            }
            Message::Delete => {
                cx.tables.online.forget(cx.profile);
                cx.profile.name(cx.platform);
                self.draft.clear();
            }
            Message::Forget | Message::NotNow => {}
        }
        Go::Stay
    }

    fn back(&mut self, _: &mut Context) -> Go {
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
        cx.tables.online.forgetting.take_if(|it| *it == Forgetting::Done);
        if let read @ (Ok(_) | Err(NicknameError::Empty)) = self.draft.parse() {
            cx.profile.name(cx.platform).nickname = read.ok();
        }
        Go::Stay
    }
}
