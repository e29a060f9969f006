//! A room as its members are told of it. People go by number, and never by id.

use alkkagi_rules::game::Series;

use super::table::{Board, SeatMap, Table};
use super::{Activity, Member, PlayerId, Room};
use crate::protocol::{Invite, Millis, PeopleView, PersonView, Presence, RoomKind, RoomView};

impl Room {
    /// `None` for someone who is not in the room.
    pub fn view(&self, id: PlayerId, invite: &Invite, now: Millis) -> Option<RoomView> {
        let member = self.members.placed().find(|member| member.id == id && !member.is_stranger)?;
        let board = self.board_shown_to(member);
        let people = self.people_view(member, board.as_ref());
        let view = match &board {
            Some(board) => board.table.view(&board.seat_map, people, invite, now),
            // A party with no board to show looks like an empty lobby.
            None => {
                let lobby = Table::friendly(Series::new(self.setup()));
                lobby.view(&SeatMap::default(), people, invite, now)
            }
        };
        let watchers = self.watcher_count(board.and_then(|board| board.bout));
        Some(RoomView { seq: self.seq, watchers, ..view })
    }

    /// How many watch that bout of a party, or with none, the room.
    pub(super) fn watcher_count(&self, bout: Option<usize>) -> usize {
        let Some(bout) = self.activity.party().zip(bout).and_then(|(party, it)| party.bout(it))
        else {
            return self.members.watchers().filter(|watcher| watcher.is_connected()).count();
        };
        let others = self
            .members
            .placed()
            .filter(|it| !it.is_stranger)
            .filter(|it| !(it.is_player() && bout.players.contains(&it.number)));
        others.filter(|it| it.is_here() && self.bout_shown_to(it) == Some(bout.number)).count()
    }

    /// Those in the room, and those who have played in it. A watcher with no socket is left out,
    /// and so is someone removed, unless the game or the bracket on show needs their name.
    pub(super) fn listed(&self) -> impl Iterator<Item = &Member> {
        self.members.0.iter().filter(|member| {
            member.is_player()
                || member.is_watcher() && member.is_connected()
                || member.games > 0 && !member.is_removed
                || self.host == Some(member.number)
                || self.activity.shows(member.number)
        })
    }

    fn people_view(&self, you: &Member, board: Option<&Board>) -> PeopleView {
        let (kind, stakes) = match &self.activity {
            Activity::Friends(_) => (RoomKind::Friends, None),
            Activity::Rated(table, stakes) => (RoomKind::Rated, Some(stakes.view(table))),
            Activity::Party(_) => (RoomKind::Party, None),
        };
        PeopleView {
            kind,
            you: you.number,
            host: self.host,
            persons: self.listed().map(person_view).collect(),
            cast: board.map(|it| it.table.cast_view(&it.seat_map)).unwrap_or_default(),
            covered: board
                .zip(you.seat())
                .and_then(|(it, own)| it.table.covered_by(&it.seat_map, own)),
            line: self.members.line(),
            outgoing: self.outgoing(),
            locked: self.is_locked,
            nearby: self.nearby.is_some(),
            missing: self.missing(),
            arrival: self.arrival().filter(|_| self.host == Some(you.number)),
            held: board.is_some_and(|board| board.table.is_held),
            stakes,
            party: self.activity.party().map(|party| party.view(you)),
        }
    }
}

pub(super) fn presence(member: &Member) -> Presence {
    match member.place {
        None => Presence::Left,
        Some(_) if member.is_here() => Presence::Here,
        Some(_) => Presence::Away,
    }
}

fn person_view(member: &Member) -> PersonView {
    PersonView {
        number: member.number,
        name: member.name.clone(),
        state: presence(member),
        seat: member.listed_seat(),
        wins: member.wins,
        games: member.games,
        removed: member.is_removed,
    }
}
