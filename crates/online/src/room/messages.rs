//! What each message from a member does to a room, and who may send it.

use alkkagi_rules::game::{Seat, Setup};

use super::table::{SeatMap, Table};
use super::{Activity, Place, PlayerId, Room};
use crate::protocol::{Features, Millis, PersonNumber, Refusal, ToServer};

impl Room {
    pub(super) fn handle_message(
        &mut self,
        id: PlayerId,
        message: &ToServer,
        now: Millis,
    ) -> Result<(), Refusal> {
        let sender = self.members.placed().find(|member| member.id == id);
        let sender = sender.ok_or(Refusal::SeatLost)?.number;
        let is_host = self.host == Some(sender);
        match *message {
            ToServer::Profile { name: Some(ref name) } => self.rename(sender, name),
            ToServer::Away => self.members[sender].set_presence(Some(false), now),
            ToServer::Back => self.members[sender].set_presence(Some(true), now),
            ToServer::Leave => self.members[sender].leave(),
            _ if self.members[sender].is_stranger => return Err(Refusal::OutOfPlace),
            ToServer::Place { game, ref stones, ready } => {
                let (table, seat_map, seat) = self.table_of(sender)?;
                table.place(&seat_map, seat, game, stones.clone(), ready)?;
            }
            ToServer::Flick { game, turn, flick } => {
                let (table, seat_map, seat) = self.table_of(sender)?;
                table.flick(table.seat_played_by(&seat_map, seat), (game, turn), flick, now)?;
            }
            ToServer::EndMatch => {
                let (table, seat_map, seat) = self.table_of(sender)?;
                table.end_match(&seat_map, seat)?;
            }
            ToServer::DropAbsent => self.drop_absent(sender, now)?,

            _ if self.is_rated() => return Err(Refusal::OutOfPlace),
            ToServer::Rematch => {
                let seat = self.members[sender].seat().ok_or(Refusal::OutOfPlace)?;
                self.activity.friends_mut()?.ask_for_rematch(seat)?;
            }
            ToServer::LineUp { wanted } => self.line_up(sender, wanted)?,
            ToServer::CallComputer { level } => self.call_computer(sender, level)?,
            ToServer::ViewBoard { bout } => self.view_board(sender, bout)?,
            ToServer::Sit { seat, person: None } => self.sit(sender, seat, is_host, now)?,

            _ if !is_host => return Err(Refusal::NotHost),
            ToServer::Lock { locked } => self.is_locked = locked,
            ToServer::Remove { person } => self.remove(self.placed(person)?)?,
            ToServer::Identify { person, player } => self.identify(self.placed(person)?, player)?,
            ToServer::AddComputer { level } => self.add_computer(level)?,
            ToServer::RemoveComputer { seat } => {
                self.activity.friends_mut()?.remove_computer(seat)?
            }

            _ if self.activity.is_under_way() => return Err(Refusal::AlreadyPlaying),
            ToServer::Sit { seat, person: Some(person) } => {
                if self.members[self.placed(person)?].is_stranger {
                    return Err(Refusal::OutOfPlace);
                }
                self.sit(person, seat, is_host, now)?
            }
            ToServer::ChangeSetup(setup) => self.change_setup(setup, now)?,
            ToServer::FreeSeat { seat } => {
                let absent = self.members.in_seat(seat).filter(|member| !member.is_here());
                let number = absent.ok_or(Refusal::NobodyAbsent)?.number;
                self.members[number].leave();
            }
            ToServer::Start if self.is_party() => self.start_knock_out()?,
            ToServer::Start => self.activity.friends_mut()?.is_held = false,
            _ => return Err(Refusal::OutOfPlace),
        }
        Ok(())
    }

    /// Checks that the person with that number is in the room.
    fn placed(&self, number: PersonNumber) -> Result<PersonNumber, Refusal> {
        let member = self.members.get(number).filter(|member| member.place.is_some());
        member.map(|_| number).ok_or(Refusal::OutOfPlace)
    }

    /// The table at which that person has a game to play.
    fn table_of(&mut self, person: PersonNumber) -> Result<(&mut Table, SeatMap, Seat), Refusal> {
        let tables = self.activity.tables_mut(&self.members).into_iter();
        let mut under_way = tables.filter(|(table, _)| table.is_under_way());
        let own = under_way
            .find_map(|(table, seat_map)| Some((table, seat_map, seat_map.seat_of(person)?)));
        own.ok_or(Refusal::OutOfPlace)
    }

    fn line_up(&mut self, person: PersonNumber, wants_seat: bool) -> Result<(), Refusal> {
        match (self.members[person].is_player(), wants_seat) {
            (true, true) => {}
            (true, false) if self.activity.is_under_way() => return Err(Refusal::AlreadyPlaying),
            (_, false) => self.members.set_place(person, Place::Watching),
            (false, true) => self.members.set_place(person, Place::Line),
        }
        Ok(())
    }

    /// A party's guest may be removed at any time, since one idle guest could hold up all the others.
    fn remove(&mut self, person: PersonNumber) -> Result<(), Refusal> {
        if self.host == Some(person) {
            return Err(Refusal::OutOfPlace);
        }
        if self.members[person].seat().is_some() && self.activity.is_under_way() {
            return Err(Refusal::AlreadyPlaying);
        }
        self.members[person].leave();
        self.members[person].is_removed = true;
        Ok(())
    }

    /// A watcher who has lost their connection does not stand in the way: they are told on their return.
    fn change_setup(&mut self, setup: Setup, now: Millis) -> Result<(), Refusal> {
        let setup = if self.is_party() { Self::party_setup(setup) } else { setup };
        let needed = Features::needed_for(setup);
        let affected = self.members.placed().filter(|it| it.is_player() || it.is_connected());
        if !affected.map(|member| member.features).all(|features| features.contains(needed)) {
            return Err(Refusal::OlderApp);
        }
        match &mut self.activity {
            Activity::Party(party) => party.setup = setup,
            _ => self.change_table(setup, now)?,
        }
        Ok(())
    }
}
