//! A table as one person may see it.

use alkkagi_rules::game::Seat;

use super::{Occupant, SeatMap, Stage, Table, Wish};
use crate::protocol::{
    Invite, Millis, PeopleView, PersonNumber, Phase, PlacingView, Presence, RoomView, SeatView,
    TURN_TIME,
};

impl Table {
    /// For `people.you`. The room fills in `seq` and `watchers`.
    pub fn view(
        &self,
        seat_map: &SeatMap,
        people: PeopleView,
        invite: &Invite,
        now: Millis,
    ) -> RoomView {
        let (game, setup) = (&self.series.game, self.setup());
        let seat = seat_map.seat_of(people.you);
        let placement = match &self.stage {
            Stage::Placing { placement, .. } => Some(placement),
            _ => None,
        };
        let is_clocked = matches!(self.stage, Stage::Placing { .. } | Stage::Playing { .. });
        let stopped_clock = if is_clocked { TURN_TIME } else { 0 };
        let may_see_last =
            |mover: Seat| !game.is_last_turn_secret() || seat.map(Seat::side) == Some(mover.side());
        let first_seated = seat_map.seated().next().map_or(Seat::FIRST, |(seat, _)| seat);
        RoomView {
            code: invite.code.clone(),
            invite_url: invite.to_string(),
            seq: 0,
            setup,
            phase: self.phase(),
            seat,
            host: people.host.and_then(|host| seat_map.seat_of(host)).unwrap_or(first_seated),
            seats: self.all_seats().map(|seat| self.seat_view(seat_map, seat, now)).collect(),
            watchers: 0,
            placing: placement.map(|placement| PlacingView {
                ready: placement.ready,
                yours: seat.is_some_and(|seat| self.placer(seat_map, seat.side()) == Some(seat)),
            }),
            game: self.series.number(),
            turn: game.turns_in_part(),
            to_move: game.to_move(),
            ms_left: self.next_change().map_or(stopped_clock, |at| at.saturating_sub(now)),
            position: match placement {
                Some(placement) => placement.seen_by(self.setup().kit(), seat.map(Seat::side)),
                None => game.position().clone(),
            },
            last: game.last_turn().filter(|last| may_see_last(last.seat)).cloned(),
            result: game.outcome(),
            may_end_match: seat.is_some_and(|seat| self.may_end_match(seat_map, seat)),
            score: self.score_for(seat_map),
            record: (self.stage == Stage::Over || setup.is_match()).then(|| game.open_record()),
            people,
        }
    }

    /// By seat, who plays the game on show. In the lobby, that is whoever sits there now.
    pub fn cast_view(&self, seat_map: &SeatMap) -> Vec<Option<PersonNumber>> {
        let cast = if self.stage == Stage::Lobby { &self.occupants(seat_map) } else { &self.cast };
        let number = |occupant: &Option<Occupant>| match occupant {
            Some(Occupant::Person(number)) => Some(*number),
            _ => None,
        };
        cast.iter().map(number).collect()
    }

    /// The game's number, the turn and the phase, a change in which must reach clients at once. `None`
    /// in the lobby and the countdown, which one member can change again and again.
    pub fn progress(&self) -> Option<(u32, usize, Phase)> {
        let is_gathering = matches!(self.stage, Stage::Lobby | Stage::Countdown { .. });
        (!is_gathering)
            .then(|| (self.series.number(), self.series.game.turns_in_part(), self.phase()))
    }

    fn phase(&self) -> Phase {
        match self.stage {
            Stage::Lobby => Phase::Lobby,
            Stage::Countdown { .. } => Phase::Countdown,
            Stage::Placing { .. } => Phase::Placing,
            Stage::Playing { .. } => Phase::Playing,
            Stage::Over => Phase::Over,
        }
    }

    fn seat_view(&self, seat_map: &SeatMap, seat: Seat, now: Millis) -> SeatView {
        let state = self.seats[seat.index()];
        let is_taken = self.occupant(seat_map, seat).is_some();
        let away_since = seat_map.at(seat).and_then(|player| player.away_since);
        let is_willing = state.wish != Wish::Undecided || state.computer.is_some();
        SeatView {
            state: match (is_taken, away_since) {
                (false, _) if self.stage == Stage::Lobby => Presence::Free,
                (false, _) => Presence::Left,
                _ if self.is_strict
                    && self.has_left(seat)
                    && !self.series.game.has_ended_early() =>
                {
                    Presence::Left
                }
                (true, None) => Presence::Here,
                (true, Some(_)) => Presence::Away,
            },
            away_ms: away_since.map_or(0, |since| now.saturating_sub(since)),
            missed: state.missed,
            rematch: self.stage == Stage::Over && is_taken && is_willing,
            newcomer: is_taken && state.wish == Wish::FirstGame,
            computer: state.computer,
        }
    }
}
