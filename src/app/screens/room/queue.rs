//! Waiting for a stranger, with something to do meanwhile.

use alkkagi_online::client::Status;
use alkkagi_online::protocol::Alias;
use macroquad::math::vec2;

use super::trouble;
use crate::app::online::Connection;
use crate::app::paint::emblem;
use crate::app::route::Route;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::LocalGame;
use crate::app::ui::theme::{self, GOLD, MUTED, TEXT, alpha};
use crate::app::ui::{
    Cut, GAP, Shape, Ui, column, paragraph, picture, small_buttons, space, status,
};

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
            Message::Drills => Go::Open(Route::Drills),
            Message::PlayComputer => play_computer(cx),
        }
    }

    fn back(&mut self, cx: &mut Context) -> Go {
        trouble::go_back(cx)
    }
}

/// Opens the saved game if there is one, since a new game would replace it.
fn play_computer(cx: &mut Context) -> Go {
    if cx.tables.local.is_some() {
        return Go::Open(Route::Game);
    }
    let (setup, level) = (cx.profile.settings.computer.for_two(), cx.profile.settings.level);
    Go::Open(Route::new_game(LocalGame::new(setup, Some(level.into()), cx.seed())))
}

fn waiting(ui: &mut Ui, connection: &Connection, alias: Alias, has_game: bool) {
    ui.page.scene.push("queue");
    ui.page.keeps_awake = true;
    let (strings, words, client) = (ui.strings, &ui.strings.people, connection.client());
    let pair = picture(vec2(0.0, 56.0), 104.0, move |ui, area| {
        let side = area.h.min(area.w / 2.0 - 16.0);
        let pair = area.centred(2.0 * side + 32.0, side);
        emblem(ui, alias, pair.column(0, 2, 32.0).center(), side / 2.0);
        let unknown = pair.column(1, 2, 32.0);
        ui.draw(Shape::rounded(unknown, side * 0.2, alpha(TEXT, 0.3)).outline(2.0));
        ui.centred_text(
            "?",
            unknown.center(),
            theme::LABEL.sized((side / 2.0).round()).coloured(MUTED),
        );
    });
    let rating = client
        .rating()
        .map(|it| paragraph("rating", &words.own_rating(it), theme::CAPTION.sized(14.0)));
    let player = vec![
        pair,
        paragraph("alias", &words.alias(alias), theme::LABEL),
        rating.unwrap_or_default(),
    ];

    let held_for = connection.held_back_for();
    let (standing, count) = match client.waiting() {
        Some(_) if held_for > 0.0 => {
            ui.page.change_in(held_for - (held_for.ceil() - 1.0));
            (&words.held_back, words.held_back_why.fill(&[("seconds", &held_for.ceil())]))
        }
        Some(..=1) => (&words.searching, words.only_you.clone()),
        Some(count) => (&words.searching, words.waiting_count.fill(&[("count", &count)])),
        None if client.status() == Status::Retrying => (&strings.reconnecting, String::new()),
        None => (&strings.connecting, connection.server.name().to_owned()),
    };
    let game = if has_game { &strings.continue_game } else { &strings.play_computer };
    let controls = vec![
        status("status", standing, theme::HEADING.sized(22.0).coloured(GOLD), 1),
        status("count", &count, theme::BODY.sized(15.0), 1),
        space(0.0, GAP),
        paragraph("meanwhile", &words.meanwhile, theme::CAPTION),
        small_buttons(&[(Message::Drills, &strings.drills), (Message::PlayComputer, game)]),
    ];
    ui.panes(ui.header(&words.quick_match), column(6.0, player), column(4.0, controls));
}
