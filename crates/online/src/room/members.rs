//! Everyone who is in a room, and those whom it remembers.

use std::ops::{Index, IndexMut};

use alkkagi_rules::bot::{self, Dice};
use alkkagi_rules::game::Seat;
use serde::{Deserialize, Serialize};

use super::table::{SeatMap, SeatedPlayer};
use super::{Member, Place, PlayerId};
use crate::protocol::{MAX_WATCHERS, PersonNumber, Refusal};

/// Beyond this many members, some who have left are forgotten. A full party with its watchers is 82.
const MOST_REMEMBERED: usize = 120;

/// In order of arrival, and so of number.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Members(pub Vec<Member>);

impl Members {
    pub fn find(&self, id: PlayerId) -> Option<&Member> {
        self.0.iter().find(|member| member.id == id)
    }

    pub fn find_mut(&mut self, id: PlayerId) -> Option<&mut Member> {
        self.0.iter_mut().find(|member| member.id == id)
    }

    pub fn get(&self, number: PersonNumber) -> Option<&Member> {
        self.position(number).map(|at| &self.0[at])
    }

    /// Returns their number.
    pub fn find_or_add(&mut self, id: PlayerId) -> PersonNumber {
        if let Some(member) = self.find(id) {
            return member.number;
        }
        let number = self.0.last().map_or(1, |last| last.number + 1);
        self.0.push(Member::new(id, number));
        number
    }

    /// Those who have not left.
    pub fn placed(&self) -> impl Iterator<Item = &Member> + Clone {
        self.0.iter().filter(|member| member.place.is_some())
    }

    pub fn placed_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.0.iter_mut().filter(|member| member.place.is_some())
    }

    pub fn players(&self) -> impl Iterator<Item = &Member> {
        self.0.iter().filter(|member| member.is_player())
    }

    pub fn watchers(&self) -> impl Iterator<Item = &Member> {
        self.0.iter().filter(|member| member.is_watcher())
    }

    pub fn in_seat(&self, seat: Seat) -> Option<&Member> {
        self.0.iter().find(|member| member.seat() == Some(seat))
    }

    /// Those who wait for a seat, the next first. Someone with no socket keeps their turn, but is left out.
    pub fn line(&self) -> Vec<PersonNumber> {
        let mut line: Vec<_> = self
            .watchers()
            .filter(|it| it.place == Some(Place::Line) && it.is_connected())
            .collect();
        line.sort_by_key(|member| member.order);
        line.iter().map(|member| member.number).collect()
    }

    /// A new place puts the member last in [order](Member::order).
    pub fn set_place(&mut self, number: PersonNumber, place: Place) {
        if self[number].place != Some(place) {
            let last = self.placed().map(|member| member.order).max().unwrap_or_default();
            self[number].place = Some(place);
            self[number].order = last.saturating_add(1);
        }
    }

    pub fn is_anyone_here(&self) -> bool {
        self.placed().any(Member::is_here)
    }

    pub fn is_any_player_here(&self) -> bool {
        self.players().any(Member::is_here)
    }

    /// Keeps to the limit on watchers, by letting go of those who have lost their connection.
    pub fn limit_watchers(&mut self, host: Option<PersonNumber>) -> Result<(), Refusal> {
        while self.watchers().count() > MAX_WATCHERS {
            let gone = self.watchers().filter(|it| !it.is_connected() && Some(it.number) != host);
            let first_to_go =
                gone.min_by_key(|it| (it.place == Some(Place::Line), it.away_since()));
            let number = first_to_go.ok_or(Refusal::TooManyWatchers)?.number;
            self[number].leave();
        }
        Ok(())
    }

    /// Forgets people who have left, down to [`MOST_REMEMBERED`]. `is_shown` says whether the game or
    /// the bracket on show includes a person.
    pub fn prune(&mut self, is_shown: impl Fn(PersonNumber) -> bool) {
        while self.0.len() > MOST_REMEMBERED {
            // The last stays, so that no number is given twice.
            let gone = self.0[..self.0.len() - 1].iter().filter(|it| it.place.is_none());
            let worth = |it: &&Member| (is_shown(it.number), it.is_removed, it.games > 0);
            let Some(number) = gone.min_by_key(worth).map(|it| it.number) else { break };
            self.0.retain(|member| member.number != number);
        }
    }

    /// The people at the table of a room that is not a party.
    pub fn seat_map(&self) -> SeatMap {
        let mut seat_map = SeatMap { players: [None; 4], is_watched: self.is_anyone_here() };
        for member in &self.0 {
            if let Some(seat) = member.seat() {
                seat_map.players[seat.index()] = Some(SeatedPlayer {
                    number: member.number,
                    away_since: member.away_since(),
                    has_old_address: member.has_old_address,
                });
            }
        }
        seat_map
    }

    /// Ids are never sent, so no player can foretell these.
    pub fn dice(&self, seed: u64) -> Dice {
        let ids = self.players().flat_map(|player| player.id.0);
        bot::dice(ids.fold(seed, |seed, byte| seed.rotate_left(7) ^ u64::from(byte)))
    }

    fn position(&self, number: PersonNumber) -> Option<usize> {
        self.0.binary_search_by_key(&number, |member| member.number).ok()
    }
}

impl Index<PersonNumber> for Members {
    type Output = Member;

    fn index(&self, number: PersonNumber) -> &Member {
        self.get(number).expect("the number is a member's")
    }
}

impl IndexMut<PersonNumber> for Members {
    fn index_mut(&mut self, number: PersonNumber) -> &mut Member {
        let at = self.position(number).expect("the number is a member's");
        &mut self.0[at]
    }
}
