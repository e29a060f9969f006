//! What a connection knows of its room.

use alkkagi_online::protocol::{Invite, PartyView, PeopleView, RatingView, RoomView};

use super::Connection;
use super::event::is_being_played;
use crate::app::saves::HeldSeat;
use crate::app::table::{RemoteTable, Table};

impl Connection {
    /// From a rated match's first flick to its end: the player's rating, and what a loss would make it.
    pub fn rating_at_stake(&self) -> Option<[RatingView; 2]> {
        let (stakes, side) = (self.people()?.stakes?, self.latest()?.seat?.side());
        Some([stakes.before[side], stakes.if_lost?[side]])
    }

    pub fn people(&self) -> Option<&PeopleView> {
        self.latest().map(|room| &room.people)
    }

    pub fn party(&self) -> Option<&PartyView> {
        self.people()?.party.as_ref()
    }

    /// The room as the server last sent it. The board may still be showing an earlier turn.
    pub fn latest(&self) -> Option<&RoomView> {
        self.room.as_ref().map(|(table, _)| table.latest())
    }

    /// Whether seats and rules may be changed.
    pub fn is_between_games(&self) -> bool {
        self.party().map_or(self.latest().is_some_and(|it| !is_being_played(it)), |party| {
            !party.is_running()
        })
    }

    pub fn is_watching(&self) -> bool {
        self.held_seat().is_some_and(|seat| seat.watching)
    }

    /// Stays true while the client is reconnecting.
    pub fn is_in_room(&self) -> bool {
        self.room.is_some() && !self.has_stopped()
    }

    pub(super) fn is_under_way(&self) -> bool {
        let is_over = self.table().is_some_and(|table| table.view().outcome.is_some());
        self.was_admitted && !is_over && !self.has_stopped()
    }

    pub fn held_seat(&self) -> Option<HeldSeat> {
        // A party's guest keeps their place between boards.
        let is_guest = self.people().and_then(|it| it.person(it.you)?.seat).is_some();
        self.room.as_ref().map(|(table, link)| HeldSeat {
            room: Invite { server: self.server.clone(), code: link.code.clone() },
            link: link.clone(),
            watching: table.latest().seat.is_none() && !is_guest,
            is_finished: match self.party() {
                Some(party) => party.champion().is_some(),
                None => table.latest().result.is_some(),
            },
            hidden_nicknames: self.names.hidden.clone(),
            nearby_host: self.nearby_host.clone(),
            own_secret: self.is_hosted_here().then(|| self.client.secret()),
        })
    }

    /// The room, while its players are gathering.
    pub fn lobby(&self) -> Option<&RemoteTable> {
        self.room.as_ref().map(|(table, _)| table).filter(|table| table.is_gathering())
    }

    /// The room, while there is a game to see.
    pub fn table(&self) -> Option<&RemoteTable> {
        self.room.as_ref().map(|(table, _)| table).filter(|table| !table.is_gathering())
    }

    pub fn table_mut(&mut self) -> Option<&mut RemoteTable> {
        self.room.as_mut().map(|(table, _)| table)
    }
}
