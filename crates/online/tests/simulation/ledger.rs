//! The checks. The ledger sees every flick made, every write and every screen, and compares them.

use std::collections::{BTreeMap, BTreeSet};

use alkkagi_online::client::{Failure, Goal, Status};
use alkkagi_online::protocol::{
    Invite, Millis, PATIENCE, Phase, Presence, Refusal, RoomView, TURN_TIME, ToServer,
};
use alkkagi_online::room::{Room, SEAT_HELD};
use alkkagi_rules::game::{Game, LastTurn, Seat};
use alkkagi_rules::physics::{Flick, Position};
use alkkagi_test_support::server::{LINGER, player_with};
use serde::Deserialize;

use crate::phone::Phone;
use crate::tally::{Sight, Tally};
use crate::turn_timer::{TurnTimer, UNNOTICED};
use crate::world::{phone_of, secret_of};

/// From the last trouble until every dead wire has been noticed and replaced: a server drops
/// one after 45 seconds.
const HEALING: Millis = 60_000;
/// For a slide, a poll and the network.
const SLACK: Millis = 10_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Breach {
    FlickLost,
    /// Or played in any turn but the one that it was made for.
    FlickRepeated,
    ScreensDisagree,
    SeatStolen,
    GameStuck,
    /// By a server's absence, or by a clock.
    TurnCutShort,
    /// A client says that it has left, and still has its seat.
    LeaveLost,
    /// A refusal was put down to a message that cannot have caused it.
    WrongBlame,
    /// A tally, a bracket or a rating is not what the games made it.
    Miscounted,
    /// Someone is in two places, or in a room that should have kept them out.
    Misplaced,
}

#[derive(Default)]
pub struct Ledger {
    pub tally: Tally,
    pub breaches: Vec<(Breach, String)>,
    pub turn_timer: TurnTimer,
    /// The phones that have had a seat ever since they set out to leave. Once one has lost it, a
    /// join that was still on its way may take another.
    pub yet_to_leave: BTreeSet<usize>,
    /// Long enough to hold a join until its client has stopped expecting it.
    pub had_long_freeze: bool,
    made: Vec<(u32, usize, Seat, Flick)>,
    /// Each different thing that a screen has shown of a game's turn.
    announced: BTreeMap<(u32, usize), Vec<(LastTurn, Position)>>,
    /// The room as last stored during each game.
    games: BTreeMap<u32, Room>,
    /// By phone, as are the next two.
    away_since: BTreeMap<usize, Millis>,
    leaving: BTreeSet<usize>,
    ever_unseated: BTreeSet<usize>,
    /// When someone last asked to go on without the absent, which they may between games too.
    drop_asked_at: Millis,
    troubled_until: Millis,
    pub written_at: Millis,
    progressed_at: Millis,
}

/// As someone in it sees it.
pub fn any_view(room: &Room, invite: &Invite, now: Millis) -> Option<RoomView> {
    room.view(room.members().next()?, invite, now)
}

pub fn timeless(mut view: RoomView) -> RoomView {
    view.ms_left = 0;
    view.seats.iter_mut().for_each(|seat| seat.away_ms = 0);
    view
}

impl Ledger {
    pub fn excuse_until(&mut self, time: Millis) {
        self.troubled_until = self.troubled_until.max(time);
    }

    pub fn see_flick_made(&mut self, game: u32, turn: usize, seat: Seat, flick: Flick) {
        self.made.push((game, turn, seat, flick));
    }

    pub fn see_leaving(&mut self, phone: usize) {
        self.leaving.insert(phone);
    }

    pub fn see_drop_asked(&mut self, now: Millis) {
        self.drop_asked_at = now;
    }

    pub fn see_left(&mut self, phone: usize) {
        self.tally.count(Sight::LeaveConfirmed);
        if self.yet_to_leave.remove(&phone) {
            self.breach(Breach::LeaveLost, format!("phone {phone} still has its seat"));
        }
    }

    pub fn see_refused(&mut self, phone: usize, message: &ToServer, refusal: Refusal) {
        self.tally.count(Sight::RequestRefused);
        let is_possible = match refusal {
            Refusal::NobodyAbsent => {
                matches!(message, ToServer::DropAbsent | ToServer::FreeSeat { .. })
            }
            Refusal::TooFast => matches!(message, ToServer::React { .. }),
            Refusal::BadFormation => matches!(message, ToServer::Place { .. }),
            Refusal::WrongTurn | Refusal::NotYourTurn => {
                matches!(message, ToServer::Flick { .. } | ToServer::Place { .. })
            }
            Refusal::RoomFull | Refusal::AlreadyPlaying => !matches!(
                message,
                ToServer::Flick { .. }
                    | ToServer::Place { .. }
                    | ToServer::React { .. }
                    | ToServer::DropAbsent
                    | ToServer::Rematch
            ),
            _ => true,
        };
        if !is_possible {
            self.breach(Breach::WrongBlame, format!("phone {phone}: {refusal:?} for {message:?}"));
        }
    }

    pub fn see_screen(&mut self, phone: usize, before: Option<&RoomView>, room: &RoomView) {
        if before.is_some_and(|before| before.seq > room.seq) {
            self.breach(
                Breach::ScreensDisagree,
                format!("phone {phone} went back to {}", room.seq),
            );
        }
        if room.seat.is_none() {
            self.tally.count(Sight::WatcherTold);
        }
        if let Some(last) = &room.last {
            let versions = self.announced.entry((room.game, room.turn)).or_default();
            if !versions.iter().any(|(turn, after)| turn == last && *after == room.position) {
                versions.push((last.clone(), room.position.clone()));
            }
        }
    }

    /// A client that stops waits for its player, so it needs a true reason.
    pub fn see_stop(&mut self, phone: &Phone, failure: Failure, is_stored: bool, now: Millis) {
        let is_true = match failure {
            Failure::Refused(Refusal::NoSuchRoom) => !is_stored,
            Failure::Refused(Refusal::SeatLost | Refusal::GameLost) => {
                self.ever_unseated.contains(&phone.number)
            }
            // What the app's last run left on a slow wire cannot be told from a second tab.
            Failure::Refused(Refusal::Replaced) => {
                self.had_long_freeze || phone.quit_at.is_some_and(|quit| now < quit + HEALING)
            }
            _ => !matches!(phone.goal, Goal::Resume(_) | Goal::Watch(_)),
        };
        if !is_true {
            self.breach(Breach::SeatStolen, format!("phone {} got {failure:?}", phone.number));
        }
    }

    pub fn see_write(&mut self, old: &Room, new: Option<&Room>, invite: &Invite, now: Millis) {
        let before = any_view(old, invite, now);
        let is_under_way = |it: &RoomView| matches!(it.phase, Phase::Placing | Phase::Playing);
        let held = if before.as_ref().is_some_and(is_under_way) { PATIENCE } else { SEAT_HELD };
        self.check_seats(old, new, held, now);
        self.written_at = now;
        let Some(new) = new else { return };
        let after = any_view(new, invite, now);
        let stage = |view: &RoomView| (view.game, view.turn, view.phase);
        if before.as_ref().map(stage) != after.as_ref().map(stage)
            || old.seats_taken() != new.seats_taken()
        {
            self.progressed_at = now;
        }
        let Some(after) = after else { return };
        self.games.insert(after.game, new.clone());
        if let Some(before) = before.filter(|before| stage(before) != stage(&after)) {
            self.see_progress(old, &before, &after, now);
            self.turn_timer.begin(now);
        }
    }

    /// Whether all has been well for long enough that every screen must be right.
    pub fn is_at_rest(&self, now: Millis) -> bool {
        now >= self.healed_at().max(self.written_at + SLACK)
    }

    /// Returns false if the room has stood still for longer than any of its clocks allows.
    pub fn check_progress(&mut self, room: &Room, invite: &Invite, now: Millis) -> bool {
        let phase = any_view(room, invite, now).map(|view| view.phase);
        let is_anyone_here = room.players().any(|person| !room.is_away(person));
        let is_anyone_away = room.players().any(|person| room.is_away(person));
        let longest = match phase {
            _ if !is_anyone_here => LINGER,
            Some(Phase::Lobby) if is_anyone_away => SEAT_HELD,
            // Someone has yet to think of filling a seat.
            Some(Phase::Lobby) => 5 * TURN_TIME,
            _ => TURN_TIME,
        };
        let is_moving = now <= self.healed_at().max(self.progressed_at) + longest + SLACK;
        if !is_moving {
            self.breach(Breach::GameStuck, format!("{phase:?} since {}", self.progressed_at));
        }
        is_moving
    }

    /// Every app that is running shows the stored room, and the room knows who is there.
    pub fn check_screen(&mut self, phone: &Phone, stored: Option<&Room>, invite: &Invite) {
        let person = player_with(secret_of(phone.number));
        let agrees = match (phone.status(), stored) {
            (None, _) => stored.is_none_or(|room| !room.includes(person) || room.is_away(person)),
            (Some(Status::Stopped(Failure::Refused(Refusal::NoSuchRoom))), None) => true,
            (Some(Status::Seated), Some(room)) => {
                let shown = phone.screen.as_deref().cloned().map(timeless);
                shown == room.view(person, invite, 0).map(timeless)
                    && phone.unconfirmed.is_none()
                    && !room.is_away(person)
            }
            _ => false,
        };
        if !agrees {
            let seqs = (phone.screen.as_ref().map(|view| view.seq), stored.map(Room::seq));
            let what = format!("phone {} is {:?}; seqs {seqs:?}", phone.number, phone.status());
            self.breach(Breach::ScreensDisagree, what);
        }
    }

    /// Plays each stored game again from its record.
    pub fn check_flicks(&mut self) {
        for (number, room) in std::mem::take(&mut self.games) {
            let stored =
                &serde_json::to_value(room).unwrap()["activity"]["friends"]["series"]["game"];
            let history = Game::deserialize(stored).unwrap().history();
            // The room numbers each part of a match as a game.
            let part = |game: &Game| game.standing().map_or(0, |standing| standing.part() as u32);
            let first = number - part(history.last().unwrap());
            for (before, game) in history.iter().zip(&history[1..]) {
                let (last, moment) =
                    (game.last_turn().unwrap(), (first + part(game), game.turns_in_part()));
                if let Some(versions) = self.announced.get_mut(&moment) {
                    versions.retain(|(told, after)| told != last || after != game.position());
                }
                let (number, turn) = (first + part(before), before.turns_in_part());
                let played = last.flick.map(|flick| (number, turn, last.seat, flick));
                if played.is_some_and(|played| !self.made.contains(&played)) {
                    self.breach(Breach::FlickRepeated, format!("game {number}, turn {turn}"));
                }
            }
        }
        for ((game, turn), unstored) in std::mem::take(&mut self.announced) {
            if !unstored.is_empty() {
                self.breach(Breach::FlickLost, format!("game {game}, turn {turn}"));
            }
        }
    }

    fn check_seats(&mut self, old: &Room, new: Option<&Room>, held: Millis, now: Millis) {
        for person in old.players() {
            let phone = phone_of(person);
            if new.and_then(|new| new.seat_of(person)) == old.seat_of(person) {
                continue;
            }
            self.ever_unseated.insert(phone);
            let is_overdue = |&since: &Millis| {
                let held = if self.drop_asked_at > since { PATIENCE } else { held };
                now + UNNOTICED >= since + held
            };
            if self.away_since.get(&phone).is_some_and(is_overdue) {
                self.tally.count(Sight::AbsentPlayerUnseated);
            } else if !self.leaving.remove(&phone) {
                self.breach(Breach::SeatStolen, format!("phone {phone} at {now}"));
            }
        }
        let away = new.iter().flat_map(|new| new.players().filter(|person| new.is_away(*person)));
        let since = |phone| (phone, self.away_since.get(&phone).copied().unwrap_or(now));
        self.away_since = away.map(phone_of).map(since).collect();
    }

    /// A time-out would hide a player or a computer that cannot move, so in the calm it is a breach.
    fn see_progress(&mut self, old: &Room, before: &RoomView, after: &RoomView, now: Millis) {
        if after.phase == Phase::Over {
            self.tally.count(Sight::GameFinished);
        }
        let Some(last) = after.last.as_ref().filter(|_| after.turn > before.turn) else { return };
        let mover = before.seats[last.seat.index()];
        self.tally.count(match (last.flick, mover.computer) {
            (None, _) => Sight::TurnTimedOut,
            (Some(_), None) => Sight::FlickPlayed,
            (Some(_), Some(_)) => Sight::ComputerFlicked,
        });
        let player = old.players().find(|player| old.seat_of(*player) == Some(last.seat));
        if last.flick.is_none() && !self.turn_timer.was_whole(old, player, now) {
            self.breach(Breach::TurnCutShort, format!("{:?} at {now}", last.seat));
        }
        if last.flick.is_none() && mover.state == Presence::Here && now >= self.healed_at() {
            self.breach(Breach::GameStuck, format!("{:?} could not move by {now}", last.seat));
        }
    }

    pub fn healed_at(&self) -> Millis {
        self.troubled_until + HEALING
    }

    pub fn breach(&mut self, breach: Breach, detail: String) {
        self.breaches.push((breach, detail));
    }
}
