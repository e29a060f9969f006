//! The question for a nearby room's host after its address has changed: who has just come to the door?

use alkkagi_online::client::Status;
use alkkagi_online::protocol::{ArrivalView, PeopleView, PersonNumber, Phase, ToServer};

use crate::app::online::Connection;
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Emphasis, GAP, Message, Ui, button, card_title, paragraph, row, theme};
use crate::platform::CAN_HOST;

/// How long "Not now" puts the question off, so that no stream of strangers can cover the screen.
const PUT_OFF_SECONDS: f64 = 20.0;

#[derive(Debug, Clone, Copy)]
pub enum Answer {
    /// The person at the door, and the missing player who they are, if they are one.
    Identify(PersonNumber, Option<PersonNumber>),
    NotNow,
}

/// Shows a screen, with the question over it if one is due. `message` wraps the answers.
pub fn ask_over<M: Message>(
    ui: &mut Ui,
    shared: &Shared,
    message: fn(Answer) -> M,
    show_screen: impl FnOnce(&mut Ui),
) {
    let connection = shared.tables.online.connection().filter(|_| CAN_HOST && !ui.is_covered);
    let Some((connection, (arrival, people))) = connection.and_then(|it| Some((it, question(it)?)))
    else {
        return show_screen(ui);
    };
    if shared.now < connection.door_put_off_until {
        ui.page.change_in(connection.door_put_off_until - shared.now);
        return show_screen(ui);
    }
    ui.is_covered = true;
    show_screen(ui);
    ui.is_covered = false;
    ui.page.scene.push("door");

    let (strings, words) = (ui.strings, &ui.strings.friends);
    // An app keeps its name at the new address, though a browser does not.
    let mut missing: Vec<_> = people.missing.iter().filter_map(|it| people.person(*it)).collect();
    missing.sort_by_key(|player| player.name.alias != arrival.name.alias);
    let title = words.who_is.fill(&[("name", &strings.people.name(&arrival.name))]);
    let answer = |player| message(Answer::Identify(arrival.number, player));
    // No answer is the main one, since only the host can tell which is right.
    let players = missing.iter().map(|player| {
        button(answer(Some(player.number)), &strings.people.name(&player.name), Emphasis::Plain)
    });
    let newcomer = if people.locked { &words.keep_out } else { &words.someone_new };
    let others = vec![
        button(answer(None), newcomer, Emphasis::Plain),
        button(message(Answer::NotNow), &strings.not_now, Emphasis::Plain),
    ];
    let words = [card_title(&title), paragraph("words", &words.who_is_why, theme::BODY)];
    ui.card(f32::MAX, words.into_iter().chain(players).chain([row(GAP, others)]).collect());
}

pub fn answer(answer: Answer, cx: &mut Context) {
    let Some(connection) = cx.tables.online.connection_mut() else { return };
    match answer {
        Answer::Identify(person, player) => connection.send(ToServer::Identify { person, player }),
        Answer::NotNow => connection.door_put_off_until = cx.now + PUT_OFF_SECONDS,
    }
}

/// In a party the host's own clock may be running, and then the question waits for their move.
fn question(connection: &Connection) -> Option<(&ArrivalView, &PeopleView)> {
    let room = connection.latest().filter(|_| connection.status() == Status::Seated)?;
    let is_our_move = match room.phase {
        Phase::Playing => room.seat == Some(room.to_move),
        Phase::Placing => room.seat.is_some(),
        _ => false,
    };
    let arrival = room.people.arrival.as_ref()?;
    (!is_our_move || room.people.waits_for_missing()).then_some((arrival, &room.people))
}
