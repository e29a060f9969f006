//! A room as its members are told of it. Nothing that identifies a player is in it.

use alkkagi_rules::game::Seat;

use super::{Kind, Occupant, PlayerId, Room, Roster, Stage, Wish};
use crate::protocol::{
    Invite, Millis, PeopleView, Phase, PlacingView, Presence, RoomView, SeatView, TURN_TIME,
};

impl Room {
    /// `None` for someone who is not in the room.
    pub fn view(&self, player: PlayerId, invite: &Invite, now: Millis) -> Option<RoomView> {
        let board = self.includes(player).then(|| self.board_of(player))?;
        // A party with no board to show looks like an empty lobby.
        let lobby = || Self::of(Kind::Friends, self.series.clone(), Roster::default());
        let people = self.people_view(player)?;
        let view = match board {
            Some(board) => board.view_from(board.seat_of(player), people, invite, now),
            None => lobby().view_from(None, people, invite, now),
        };
        Some(RoomView { seq: self.seq, watchers: self.watchers_beside(player), ..view })
    }

    fn view_from(
        &self,
        seat: Option<Seat>,
        people: PeopleView,
        invite: &Invite,
        now: Millis,
    ) -> RoomView {
        let (game, setup) = (&self.series.game, self.setup());
        let left =
            |deadline: &Option<Millis>| deadline.map_or(TURN_TIME, |at| at.saturating_sub(now));
        let (phase, ms_left, placement) = match &self.stage {
            Stage::Lobby => (Phase::Lobby, 0, None),
            Stage::Countdown { ends } => (Phase::Countdown, ends.saturating_sub(now), None),
            Stage::Placing { deadline, placement } => {
                (Phase::Placing, left(deadline), Some(placement))
            }
            Stage::Playing { deadline } => (Phase::Playing, left(deadline), None),
            Stage::Over => (Phase::Over, 0, None),
        };
        let is_placer =
            |seat: Seat| self.roster.placer(seat.side()).is_some_and(|placer| placer.seat == seat);
        RoomView {
            code: invite.code.clone(),
            invite_url: invite.to_string(),
            seq: self.seq,
            setup,
            phase,
            seat,
            host: self.roster.host().unwrap_or(Seat::FIRST),
            seats: setup.seating().seats().map(|seat| self.seat_view(seat, now)).collect(),
            watchers: self.roster.watchers.len(),
            placing: placement.map(|placement| PlacingView {
                ready: placement.ready,
                yours: seat.is_some_and(is_placer),
            }),
            game: self.series.number(),
            turn: game.turns_in_part(),
            to_move: game.to_move(),
            ms_left,
            position: placement.map_or(game.position().clone(), |placement| {
                placement.seen_by(seat.map(Seat::side))
            }),
            last: game
                .last_turn()
                .filter(|last| {
                    !game.is_last_turn_secret() || seat.map(Seat::side) == Some(last.seat.side())
                })
                .cloned(),
            result: game.outcome(),
            score: self.series.score(),
            record: (phase == Phase::Over || setup.is_match()).then(|| game.open_record()),
            people,
        }
    }

    fn seat_view(&self, seat: Seat, now: Millis) -> SeatView {
        let occupant = self.roster.in_seat(seat);
        let away_since = occupant.and_then(|occupant| occupant.away_since);
        SeatView {
            state: match (occupant, away_since) {
                (None, _) if self.stage == Stage::Lobby => Presence::Free,
                (None, _) => Presence::Left,
                (Some(_), None) => Presence::Here,
                (Some(_), Some(_)) => Presence::Away,
            },
            away_ms: away_since.map_or(0, |since| now.saturating_sub(since)),
            rematch: self.stage == Stage::Over && occupant.is_some_and(Occupant::wants_next_game),
            newcomer: occupant.is_some_and(|occupant| occupant.wish == Wish::FirstGame),
            computer: occupant.and_then(Occupant::computer),
        }
    }
}
