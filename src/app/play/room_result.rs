//! The lines of text on a room's result card: who played, and what comes next.

use alkkagi_online::protocol::{
    MOST_MISSED_TURNS, Name, PeopleView, Presence, RoomKind, StakesView,
};
use alkkagi_rules::game::Seat;
use alkkagi_rules::physics::Side;

use super::online;
use crate::app::table::{OnlineView, TableView};
use crate::app::ui::{Align, Block, GAP, label, line, paragraph, theme};
use crate::strings::Strings;

/// The number of a party's last bout.
const FINAL: usize = 1;

/// Who has won the party, if this is its final.
pub fn champion<'a>(table: &TableView<'a>) -> Option<&'a Name> {
    table.online?.people.party.as_ref().filter(|party| party.shown == Some(FINAL))?;
    table.cast.get(table.outcome?.winner? as usize)?.as_ref()
}

/// "Mina 2 : 1 Jun", with Black's side first as in the line above it.
pub fn named_score<'a>(strings: &Strings, table: &TableView) -> Block<'a> {
    let style = theme::LABEL.sized(14.0);
    let [black, white] = Side::BOTH.map(|side| {
        let unnamed = if table.online.is_some() { &strings.computer } else { &strings.friend };
        let names = strings.people.side(table.cast, side).unwrap_or(unnamed.to_string());
        label(&names, style.aligned([Align::Right, Align::Left][side as usize])).filling()
    });
    let score = format!("{} : {}", table.score.black, table.score.white);
    line(GAP, vec![black, label(&score, style.coloured(theme::MUTED)), white])
}

pub fn what_next(strings: &Strings, table: &TableView, room: &OnlineView) -> String {
    match room.people {
        _ if !room.connected => strings.cut_off(room.people),
        PeopleView { stakes: Some(stakes), .. } => new_rating(strings, stakes, room),
        PeopleView { party: Some(party), .. } => {
            let winner = table.outcome.and_then(|it| strings.people.side(table.cast, it.winner?));
            match winner {
                None => strings.people.drawn_bout.clone(),
                // The card's title says so.
                Some(_) if party.shown == Some(FINAL) => String::new(),
                Some(name) => strings.people.goes_through.fill(&[("name", &name)]),
            }
        }
        _ => awaited_winner(strings, table, room)
            .or_else(|| change_of_players(strings, room))
            .unwrap_or_else(|| rematch_news(strings, table, room)),
    }
}

/// The line cannot move while someone who is to stay on is away.
fn awaited_winner(strings: &Strings, table: &TableView, room: &OnlineView) -> Option<String> {
    let outgoing = &room.people.outgoing;
    let mut away = online::others_who_are(Presence::Away, table).into_iter();
    let seat = away.find(|seat| !outgoing.is_empty() && !outgoing.contains(seat))?;
    let name = strings.people.seat(table.cast, seat).unwrap_or(strings.seat(table.setup, seat));
    Some(strings.people.winner_away.fill(&[("name", &name)]))
}

/// Tells those whom an absent winner holds up that the wait has an end.
pub fn end_of_wait<'a>(strings: &Strings, table: &TableView) -> Block<'a> {
    let is_held_up = table.online.is_some_and(|room| {
        room.may_drop_in.is_some()
            && !room.may_drop()
            && awaited_winner(strings, table, &room).is_some()
    });
    paragraph("wait", &strings.people.may_go_on, theme::CAPTION).only_if(is_held_up)
}

/// Why the game ended, if it was for missed turns.
pub fn missed_too_many(strings: &Strings, table: &TableView) -> Option<String> {
    let room = table.online.filter(|room| room.people.kind != RoomKind::Friends)?;
    let has_missed = |seat: &Seat| room.seats[seat.index()].missed >= MOST_MISSED_TURNS;
    let seat = table.setup.seating().seats().find(has_missed)?;
    Some(strings.people.has_missed_turns.fill(&[("seat", &strings.seat(table.setup, seat))]))
}

/// Who will take a loser's seat, or has taken that of someone who left.
fn change_of_players(strings: &Strings, room: &OnlineView) -> Option<String> {
    let (words, people) = (&strings.people, room.people);
    let (phrase, person) = if people.outgoing.is_empty() {
        let is_new = |seat: Seat| room.seats.get(seat.index()).is_some_and(|it| it.newcomer);
        (&words.newcomer, people.persons.iter().find(|person| person.seat.is_some_and(is_new))?)
    } else {
        (&words.up_next, people.person(*people.line.first()?)?)
    };
    Some(phrase.fill(&[("name", &words.name(&person.name))]))
}

fn new_rating(strings: &Strings, stakes: &StakesView, room: &OnlineView) -> String {
    let words = &strings.people;
    match (stakes.after, room.me.map(|seat| seat.side())) {
        (None, _) => words.not_rated.clone(),
        (_, None) => String::new(),
        (Some(after), Some(side)) => words.rating_change(stakes.before[side], after[side]),
    }
}

fn rematch_news(strings: &Strings, table: &TableView, room: &OnlineView) -> String {
    let people =
        table.setup.seating().seats().zip(room.seats).filter(|(_, it)| it.computer.is_none());
    let willing: Vec<_> = people.filter_map(|(seat, view)| view.rematch.then_some(seat)).collect();
    let players = room.seats.iter().filter(|seat| seat.computer.is_none()).count();
    match willing[..] {
        [seat] if Some(seat) != room.me => {
            strings.wants_rematch.fill(&[("seat", &strings.seat(table.setup, seat))])
        }
        [] => online::absence(strings, table).unwrap_or_default(),
        [_] => online::absence(strings, table).unwrap_or(strings.waiting_for_others.clone()),
        _ => strings.want_rematch.fill(&[("count", &willing.len()), ("players", &players)]),
    }
}
