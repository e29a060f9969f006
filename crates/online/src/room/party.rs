//! A party's room: its guests, the host's start, and which board each person watches.

use alkkagi_rules::game::{Seating, Setup};
use rand::seq::SliceRandom;

use super::bracket::{Party, draw};
use super::{Activity, Place, Room, Visitor};
use crate::protocol::{Millis, PersonNumber, Refusal};

impl Room {
    /// A party whose first guest is its host.
    pub fn for_party(setup: Setup, host: &Visitor) -> Self {
        let party = Party {
            setup: Self::party_setup(setup),
            bracket: Vec::new(),
            bouts: Vec::new(),
            breaks: Vec::new(),
            bouts_called: 0,
        };
        Self::hosted(Activity::Party(party), host, Place::Guest)
    }

    /// A party plays matches, one against one and on level terms.
    pub fn party_setup(wanted: Setup) -> Setup {
        Setup::new(wanted.kit(), Seating::Singles, wanted.stones())
            .with_free_placement(wanted.has_free_placement())
            .with_scatter(wanted.is_scattered())
            .with_match(true)
    }

    /// Returns whether anything happened from which more may follow.
    pub(super) fn advance_party(&mut self, now: Millis) -> bool {
        let Activity::Party(party) = &mut self.activity else { return false };
        // A knock-out that every guest has abandoned has no champion.
        if party.is_running() && self.members.players().next().is_none() {
            party.bracket.clear();
            party.bouts.clear();
        }
        if !party.is_running() {
            party.breaks.clear();
            return self.fill_seats_from_line(now);
        }
        party.advance(&mut self.members, now);
        !party.is_running()
    }

    pub(super) fn start_knock_out(&mut self) -> Result<(), Refusal> {
        let mut entrants: Vec<_> = self.members.players().map(|guest| guest.number).collect();
        if entrants.len() < 2 {
            return Err(Refusal::TooFewPlayers);
        }
        entrants.shuffle(&mut self.members.dice(self.seq));
        let party = self.activity.party_mut()?;
        party.bracket = draw(&entrants);
        party.bouts.clear();
        for member in self.members.placed_mut() {
            member.viewing = None;
        }
        Ok(())
    }

    /// Those who are playing stay at their own board.
    pub(super) fn view_board(&mut self, person: PersonNumber, bout: usize) -> Result<(), Refusal> {
        let party = self.activity.party_mut()?;
        if party.live().any(|bout| bout.seat_map(&self.members).seat_of(person).is_some()) {
            return Err(Refusal::AlreadyPlaying);
        }
        self.members[person].viewing = Some(party.bout(bout).ok_or(Refusal::OutOfPlace)?.number);
        Ok(())
    }
}
