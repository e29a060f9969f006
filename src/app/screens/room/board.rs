//! A room's board, with its result card and the questions that come up over it.

use alkkagi_online::protocol::{PeopleView, RoomKind};

use super::message::Message;
use super::{Room, people};
use crate::app::play::{self, Menu, Places, result};
use crate::app::shared::Shared;
use crate::app::table::TableView;
use crate::app::ui::{Emphasis, Icon, Ui};
use crate::strings::Strings;

impl Room {
    pub(super) fn show_table(&self, ui: &mut Ui, table: &TableView, shared: &Shared) {
        let (strings, Some(room)) = (ui.strings, table.online()) else { return };
        let is_seated = room.me.is_some();
        let menu = match room.people.kind {
            RoomKind::Party if !is_seated => {
                Menu { message: Message::Bracket, icon: Icon::Back, label: &strings.people.bracket }
            }
            _ => Menu { message: Message::Menu, icon: Icon::Menu, label: &strings.menu },
        };
        self.play.show(ui, table, shared, menu, Message::Tool);
        if is_seated && table.placing.is_none() {
            let place = Places::new(ui, table).react;
            ui.icon_button(
                Message::Reactions,
                Icon::Speech,
                &strings.react,
                place,
                Emphasis::Plain,
            );
        }
        let is_outgoing = room.me.is_some_and(|me| room.people.outgoing.contains(&me));
        result::show(
            ui,
            &self.play,
            table,
            shared,
            &buttons(strings, room.people, is_seated, is_outgoing),
        );

        // Each question below is asked once, and never in the middle of a pull.
        if self.play.is_touched() || ui.is_covered {
            return;
        }
        let is_due = !self.waits_for_absent && room.may_drop;
        if let Some(title) = play::online::absence(strings, table).filter(|_| is_due) {
            let choices = [
                (Message::KeepWaiting, strings.keep_waiting.as_str()),
                (Message::DropAbsent, &strings.go_on_without),
            ];
            ui.dialog(f32::MAX, &title, &strings.away_a_minute, &choices);
        } else if !self.takes_turns && room.people.covered.is_some() {
            let words = &strings.people;
            let choices = [
                (Message::TakeTurns, words.take_turns.as_str()),
                (Message::AddComputer, &words.call_computer),
            ];
            ui.dialog(f32::MAX, &words.partner_left, &words.partner_left_why, &choices);
        }
    }
}

fn buttons<'a>(
    strings: &'a Strings,
    people: &PeopleView,
    is_seated: bool,
    is_outgoing: bool,
) -> result::Buttons<'a, Message> {
    let words = &strings.people;
    let again = match people.kind {
        RoomKind::Rated => Some((Message::AnotherMatch, &words.another_match)),
        RoomKind::Party => Some((Message::Bracket, &words.bracket)),
        _ if is_seated => (!is_outgoing).then_some((Message::PlayAgain, &strings.play_again)),
        _ => Some(people::line_button(strings, people, Message::LineUp)),
    };
    let list = if people.are_you_host() { &words.manage } else { &words.people };
    result::Buttons {
        tool: Message::Tool,
        review_and_share: Some([Message::Review, Message::ShareReplay]),
        people: (people.kind == RoomKind::Friends).then_some((Message::People, list.as_str())),
        react: is_seated.then_some(Message::React),
        way_out: (Message::Leave, &strings.leave),
        again: again.map(|(message, label)| (message, label.as_str())),
    }
}
