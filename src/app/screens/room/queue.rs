//! Waiting for a stranger, with something to do meanwhile.

use alkkagi_online::client::Status;
use alkkagi_online::protocol::Alias;
use alkkagi_rules::game::Seating;

use super::trouble;
use crate::app::online::Connection;
use crate::app::paint::emblem;
use crate::app::screen::{Go, Screen};
use crate::app::screens::{drills::Drills, game::Game};
use crate::app::shared::{Context, Shared};
use crate::app::table::{LocalGame, LocalTable};
use crate::app::ui::theme::{self, GOLD, TEXT, alpha};
use crate::app::ui::{Cut, Emphasis, GAP, ROW, Shape, Ui};
use crate::platform::Role;

pub struct Queue;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Drills,
    PlayComputer,
}

impl Screen for Queue {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let name = shared.profile.settings.name.as_ref();
        if let Some((connection, name)) = shared.tables.online.connection().zip(name) {
            let has_game = shared.tables.local.is_some();
            ui.entering(ui.age, 10.0, |ui| waiting(ui, connection, name.alias, has_game));
        }
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Drills => Go::open(Drills),
            Message::PlayComputer => play_computer(cx),
        }
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        trouble::go_back(cx)
    }
}

/// Opens the saved game if there is one, since a new game would replace it.
fn play_computer(cx: &mut Context) -> Go {
    if cx.tables.local.is_none() {
        let setup = cx.profile.settings.setup_for(Seating::Singles);
        let level = cx.profile.settings.level;
        cx.tables.local =
            Some(LocalTable::new(LocalGame::new(setup, Some(level.into()), cx.seed())));
    }
    Go::open(Game::new(cx))
}

fn waiting(ui: &mut Ui, connection: &Connection, alias: Alias, has_game: bool) {
    ui.page.scene.push("queue");
    ui.page.keeps_awake = true;
    let (strings, words, client) = (ui.strings, &ui.strings.people, connection.client());
    let (mut picture, mut controls) = ui.panes(96.0 + ROW + 2.0 * GAP);
    ui.header(&mut picture, &words.quick_match);

    let side = (picture.w / 2.0 - 36.0).min(104.0);
    let mut picture = picture.centred(picture.w, side + 66.0);
    let pair = picture.cut_row(side).centred(2.0 * side + 32.0, side);
    emblem(ui, alias, pair.column(0, 2, 32.0).center(), side / 2.0);
    let unknown = pair.column(1, 2, 32.0);
    ui.draw(Shape::rounded(unknown, side * 0.2, alpha(TEXT, 0.3)).outline(2.0));
    ui.text("?", unknown, theme::LABEL.sized(side / 2.0).coloured(theme::MUTED));
    ui.say("alias", Role::Paragraph, &words.alias(alias), picture.cut_top(32.0), theme::LABEL);
    if let Some(rating) = client.rating() {
        ui.say(
            "rating",
            Role::Paragraph,
            &words.own_rating(rating),
            picture,
            theme::CAPTION.sized(14.0),
        );
    }

    let held_for = connection.held_back_for();
    let (status, count) = match client.waiting() {
        Some(_) if held_for > 0.0 => {
            ui.page.change_in(held_for - (held_for.ceil() - 1.0));
            (&words.held_back, words.held_back_why.fill(&[("seconds", &held_for.ceil())]))
        }
        Some(..=1) => (&words.searching, words.only_you.clone()),
        Some(count) => (&words.searching, words.waiting_count.fill(&[("count", &count)])),
        None if client.status() == Status::Retrying => (&strings.reconnecting, String::new()),
        None => (&strings.connecting, connection.server.name().to_owned()),
    };
    ui.say(
        "status",
        Role::Status,
        status,
        controls.cut_top(34.0),
        theme::HEADING.sized(22.0).coloured(GOLD),
    );
    ui.say_named("count", Role::Status, &count, controls.cut_row(26.0), theme::BODY.sized(15.0));
    let buttons = controls.cut_bottom(ROW);
    ui.say(
        "meanwhile",
        Role::Paragraph,
        &words.meanwhile,
        controls.cut_bottom(30.0),
        theme::CAPTION,
    );
    let game = if has_game { &strings.continue_game } else { &strings.play_computer };
    let offers = [(Message::Drills, &strings.drills), (Message::PlayComputer, game)];
    for (index, (message, label)) in offers.into_iter().enumerate() {
        ui.small_button(message, label, buttons.column(index, 2, GAP), Emphasis::Plain);
    }
}
