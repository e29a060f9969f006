//! Watchers who wait for a seat: the winner stays on.

use alkkagi_rules::game::Seat;

use super::{Occupant, PlayerId, Room, Stage, Who, Wish};

impl Room {
    /// Those of the line who are here to take a seat, the next first.
    pub(super) fn line(&self) -> impl Iterator<Item = PlayerId> {
        self.people.line.iter().copied().filter(|id| self.roster.watchers.contains(id))
    }

    pub(super) fn line_up(&mut self, id: PlayerId) {
        if !self.people.line.contains(&id) {
            self.people.line.push(id);
        }
    }

    /// Makes a player a watcher, unless they have no socket to watch on.
    pub(super) fn bench(&mut self, id: PlayerId) {
        if self.connected_to(id).is_some() {
            if self.host() == Some(id) {
                self.people.benched_host = Some(id);
            }
            self.roster.watchers.push(id);
        }
        self.roster.occupants.retain(|occupant| occupant.player_id() != Some(id));
    }

    pub(super) fn fill_seats_from_line(&mut self) {
        for id in self.line().collect::<Vec<_>>() {
            _ = self.give_seat(Who::Player(id));
        }
    }

    /// Once a game is over, the seats that go to the line: computers', and then the losers'.
    pub(super) fn outgoing(&self) -> Vec<Seat> {
        let Some(outcome) = self.series.game.outcome() else { return Vec::new() };
        let played = || self.roster.players().filter(|player| player.wish != Wish::FirstGame);
        let has_won = |player: &Occupant| outcome.winner == Some(player.seat.side());
        // With no winner to stay on, nobody would be left to say when the next game begins.
        let losers = played().filter(|player| !has_won(player) && played().any(has_won));
        let computers = self.roster.occupants.iter().filter(|it| it.computer().is_some());
        computers.chain(losers).zip(self.line()).map(|(occupant, _)| occupant.seat).collect()
    }

    /// Whether everyone who is to stay wants the next game.
    pub(super) fn is_next_game_wanted(&self) -> bool {
        let (outgoing, mut occupants) = (self.outgoing(), self.roster.occupants.iter());
        self.stage == Stage::Over
            && occupants.all(|it| it.wants_next_game() || outgoing.contains(&it.seat))
    }

    /// The losers go to the back of the line.
    pub(super) fn rotate(&mut self) {
        for seat in self.outgoing() {
            self.send_to_line(seat);
        }
        self.fill_seats_from_line();
    }

    /// A computer just goes.
    pub(super) fn send_to_line(&mut self, seat: Seat) {
        if let Some(id) = self.roster.in_seat(seat).and_then(Occupant::player_id) {
            self.bench(id);
            self.line_up(id);
        }
        self.unseat(seat);
    }
}
