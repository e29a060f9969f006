//! A room as the screens see it.

use alkkagi_online::protocol::{
    MOST_MISSED_TURNS, PATIENCE, Phase, Presence, Replay, RoomKind, RoomView, SeatView, TURN_TIME,
};
use alkkagi_rules::game::{Formation, Game, Seat};
use alkkagi_rules::physics::{BySide, Side};

use super::{RemoteTable, moment};
use crate::app::table::live_aim::AimIn;
use crate::app::table::{GameState, OnlineView, PastGame, Placing, Player, TableView};

pub(super) fn state_of(room: &RoomView) -> GameState {
    let game = room.record.clone().and_then(|record| Game::try_from(record).ok());
    let seats = || room.setup.seating().seats();
    // Someone who took a seat after the game had ended had no part in it.
    let own_side = room.people.your_part().map(Seat::side);
    let players = BySide::from_fn(|side: Side| {
        let own_seats = seats().filter(|seat| seat.side() == side);
        let mut computers = own_seats.map(|seat| room.seats[seat.index()].computer);
        match computers.next().flatten() {
            _ if own_side == Some(side) => Player::You,
            Some(level) if computers.all(|partner| partner == Some(level)) => {
                Player::Computer(level.into())
            }
            _ => Player::Person,
        }
    });
    let name = |seat| room.people.cast_as(seat).map(|person| person.name.clone());
    let cast: Vec<_> = seats().map(name).collect();
    GameState {
        setup: room.setup,
        position: room.position.clone(),
        to_move: room.to_move,
        number: room.game,
        turns: room.turn,
        score: room.score,
        outcome: room.result,
        standing: game.as_ref().and_then(Game::standing).cloned(),
        last: room.last.clone(),
        // The record leaves out a flick that is still secret, and so ends with the try before it.
        revealed: game
            .as_ref()
            .and_then(Game::revealed_turn)
            .filter(|_| room.turn.is_multiple_of(2))
            .cloned(),
        players,
        near: own_side.or(room.seat.map(Seat::side)).unwrap_or(Side::Black),
        past_game: game.filter(|_| room.result.is_some()).map(|game| PastGame {
            players,
            watched: own_side.is_none(),
            cast: cast.clone(),
            ..PastGame::of(Replay(game))
        }),
        cast,
    }
}

impl RemoteTable {
    pub(super) fn table_view(&self) -> TableView<'_> {
        let (room, latest, view) = (&self.shown, self.latest(), self.playback.view());
        let is_still = view.may_flick && self.queue.is_empty() && room.phase == Phase::Playing;
        let other_aim = self.other_aim().filter(|_| is_still);
        TableView {
            may_flick: is_still && self.is_our_turn(),
            busy: view.busy || other_aim.is_some_and(AimIn::is_moving),
            other_aim: other_aim.map(|aim| aim.shown),
            placing: self.placing(),
            may_end_match: view.may_end_match && latest.may_end_match && self.connected,
            online: Some(OnlineView {
                me: room.seat,
                watchers: latest.watchers,
                seats: &latest.seats,
                people: &latest.people,
                connected: self.connected,
                sending: self.playback.awaits_state(),
                clock: (self.connected && (is_still || room.placing.is_some()))
                    .then(|| self.seconds_left().min(TURN_TIME as f64 / 1000.0)),
                incident: self.incident,
                break_left: self.break_left(),
                may_drop_in: self.may_drop_in(),
                forfeit_in: self
                    .patience_left(self.others().map(|(_, view)| view))
                    .filter(|_| self.has_forfeits() && !latest.people.waits_for_missing()),
                reactions: &self.reactions,
            }),
            ..view
        }
    }

    pub fn kind(&self) -> RoomKind {
        self.latest().people.kind
    }

    /// Seconds until the player may go on without someone. `None` if nobody holds them up.
    pub fn may_drop_in(&self) -> Option<f64> {
        let RoomView { phase, seat, people, .. } = self.latest();
        if !self.connected || people.kind != RoomKind::Friends {
            return None;
        }
        let others = || self.others().map(|(_, view)| view);
        match phase {
            Phase::Playing if seat.is_some() => {
                let is_idle = others().any(|it| it.missed >= MOST_MISSED_TURNS);
                if is_idle { Some(0.0) } else { self.patience_left(others()) }
            }
            Phase::Lobby | Phase::Over => {
                let is_waiting = seat.is_some() || people.line.contains(&people.you);
                let has_played = people.persons.iter().any(|person| person.games > 0);
                let server = people.nearby_host().and_then(|host| host.seat);
                let needed = self
                    .others()
                    .filter(|(seat, _)| !people.outgoing.contains(seat) && Some(*seat) != server);
                self.patience_left(needed.map(|(_, view)| view))
                    .filter(|_| is_waiting && has_played)
            }
            _ => None,
        }
    }

    fn others(&self) -> impl Iterator<Item = (Seat, &SeatView)> {
        let room = self.latest();
        room.setup.seating().seats().zip(&room.seats).filter(|(seat, _)| Some(*seat) != room.seat)
    }

    /// Seconds until whichever of those has been away longest has used up the others' patience.
    fn patience_left<'a>(&self, seats: impl Iterator<Item = &'a SeatView>) -> Option<f64> {
        let away = seats.filter(|seat| seat.state == Presence::Away);
        let longest = away.map(|seat| seat.away_ms).max()? as f64;
        Some(((PATIENCE as f64 - longest) / 1000.0 - self.since_news).max(0.0))
    }

    /// Nobody forfeits among friends, nor while every player is away.
    fn has_forfeits(&self) -> bool {
        let RoomView { people, result, .. } = self.latest();
        let is_player_here =
            people.persons.iter().any(|it| it.seat.is_some() && it.state == Presence::Here);
        self.connected && people.kind != RoomKind::Friends && result.is_none() && is_player_here
    }

    fn is_our_turn(&self) -> bool {
        let covered = self.latest().people.covered;
        [self.shown.seat, covered].contains(&Some(self.shown.to_move))
    }

    fn placing(&self) -> Option<Placing> {
        let (room, placing) = (&self.shown, self.shown.placing?);
        let side = room.seat.map(Seat::side);
        let told = side.and_then(|side| {
            Formation::new(room.setup.kit(), room.position.stones_of(side).map(|(_, at)| at)).ok()
        });
        let said_ready = self.draft.as_ref().is_some_and(|(_, ready)| *ready);
        let ready = BySide::from_fn(|of| placing.ready[of] || said_ready && side == Some(of));
        let formation = self.draft.as_ref().map(|(formation, _)| formation.clone()).or(told);
        Some(Placing {
            formation,
            may_arrange: placing.yours && side.is_some_and(|side| !ready[side]),
            ready,
        })
    }

    /// The arrow of someone else who is at their screen, on a stone that they could flick.
    fn other_aim(&self) -> Option<&AimIn> {
        let room = &self.shown;
        let is_theirs = |aim: &&AimIn| {
            room.position.stones_of(room.to_move.side()).any(|(stone, _)| stone == aim.shown.stone)
        };
        let is_aiming =
            !self.is_our_turn() && room.seats[room.to_move.index()].state != Presence::Away;
        self.aim_in.as_ref().filter(|aim| is_aiming && aim.moment == moment(room)).filter(is_theirs)
    }
}
