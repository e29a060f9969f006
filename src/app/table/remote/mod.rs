//! A game that a server referees. Our own flick plays at once; the others' are replayed in order;
//! and the stones always settle where the server has them.

mod view;

use std::collections::VecDeque;

use alkkagi_online::protocol::{
    MATCH_BREAK, Name, PeopleView, Phase, Presence, Reaction, RoomView, ToServer,
};
use alkkagi_rules::game::{Formation, Game, LastTurn, Seat, Standing};
use alkkagi_rules::physics::Flick;

use super::live_aim::{AimIn, AimOut};
use super::{Incident, Shot, ShownReaction, Table, TableEvent, TableView};
use crate::app::sound::Cue;

/// If the board falls more than this many turns behind the server, it skips to the present.
const MOST_QUEUED: usize = 3;
const REACTION_SECONDS: f64 = 3.0;
const INCIDENT_SECONDS: f64 = 3.0;

pub struct RemoteTable {
    connected: bool,
    pub requests: Vec<ToServer>,
    /// The room as far as the board has shown it.
    shown: RoomView,
    /// The names in `shown`, by seat.
    cast: Vec<Option<Name>>,
    /// The game in `shown`, if it is a match.
    shown_match: Option<Game>,
    /// Seconds left of a match's break.
    break_left: Option<f64>,
    /// The turns still to be shown: the latest view of the room for each.
    queue: VecDeque<RoomView>,
    shot: Option<Shot>,
    /// Whether `shot` is the turn after `shown`, and not one already settled.
    ahead: bool,
    /// Seconds since the newest room arrived.
    since_news: f64,
    /// The incident on show and its seconds left, which do not pass while the app is hidden.
    incident: Option<(Incident, f64)>,
    is_hidden: bool,
    reactions: Vec<ShownReaction>,
    aim_out: AimOut,
    aim_in: Option<AimIn>,
    /// Our formation and whether it is ready, as last sent while placing.
    draft: Option<(Formation, bool)>,
    /// Our side's formation in the last game, from which the next placing starts.
    last_formation: Option<Formation>,
    /// Our flick in the turn that `shown` has open.
    sent: Option<Flick>,
    events: Vec<TableEvent>,
}

fn moment(room: &RoomView) -> (u32, usize) {
    (room.game, room.turn)
}

/// Whether `next` is one turn on from `room`. That may be the start of a match's next game.
fn follows(room: &RoomView, next: &RoomView) -> bool {
    let goes_on = next.setup.is_match()
        && room.result.is_none()
        && moment(next) == (room.game.wrapping_add(1), 0);
    goes_on || moment(next) == (room.game, room.turn + 1)
}

fn match_in(room: &RoomView) -> Option<Game> {
    room.record.clone().filter(|record| record.setup.is_match())?.try_into().ok()
}

impl RemoteTable {
    pub fn new(room: RoomView) -> Self {
        let mut table = Self {
            cast: Vec::new(),
            connected: true,
            incident: Incident::of(&room).map(|incident| (incident, INCIDENT_SECONDS)),
            requests: Vec::new(),
            shown_match: match_in(&room),
            break_left: None,
            shown: room,
            queue: VecDeque::new(),
            shot: None,
            ahead: false,
            since_news: 0.0,
            is_hidden: false,
            reactions: Vec::new(),
            aim_out: AimOut::default(),
            aim_in: None,
            draft: None,
            last_formation: None,
            sent: None,
            events: Vec::new(),
        };
        table.report();
        // A game that was over before we came is not one of our past games.
        if table.shown.people.your_part().is_none() {
            table.events.retain(|event| !matches!(event, TableEvent::GameOver(_)));
        }
        table
    }

    pub fn is_connected(&self) -> bool {
        self.connected
    }

    /// On reconnecting, the aim and the formation are sent again.
    pub fn set_connected(&mut self, connected: bool) {
        if !std::mem::replace(&mut self.connected, connected) && connected {
            self.aim_out.send_again();
            if let Some((formation, ready)) = self.draft.clone() {
                self.send_draft(formation, ready);
            }
        }
    }

    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.is_hidden = is_hidden;
    }

    /// Undoes what was shown ahead of the server's answer.
    pub fn refused(&mut self, message: &ToServer) {
        match (message, &mut self.draft) {
            (ToServer::Flick { .. }, _) if self.sent.take().is_some() => {
                self.take_back();
                self.events.push(TableEvent::TurnChanged);
            }
            (ToServer::Place { ready: true, .. }, Some((_, ready))) => *ready = false,
            _ => {}
        }
    }

    pub fn share_aim(&mut self, flick: Option<Flick>) {
        if !self.view().may_flick || self.view().is_in_tiebreak() {
            self.aim_out.forget();
        } else if self.aim_out.offer(flick) {
            self.requests.push(ToServer::Aim { turn: self.shown.turn, flick });
        }
    }

    pub fn aim_held_for(&self) -> Option<f64> {
        self.aim_out.held_for()
    }

    pub fn see_aim(&mut self, turn: usize, flick: Option<Flick>) {
        let earlier = self.aim_in.take();
        self.aim_in =
            flick.map(|flick| AimIn::new((self.latest().game, turn), flick.into(), earlier));
    }

    pub fn latest(&self) -> &RoomView {
        self.queue.back().unwrap_or(&self.shown)
    }

    /// Seconds left of the countdown or the turn.
    pub fn seconds_left(&self) -> f64 {
        (self.latest().ms_left as f64 / 1000.0 - self.since_news).max(0.0)
    }

    /// Whether to show the lobby. A player who wants a rematch sees it too, if the players have
    /// changed.
    pub fn is_gathering(&self) -> bool {
        let RoomView { phase, seat, seats, .. } = &self.shown;
        let changed = seats.iter().any(|seat| seat.state == Presence::Left || seat.newcomer);
        matches!(phase, Phase::Lobby | Phase::Countdown)
            || seat.is_some_and(|seat| seats[seat.index()].rematch) && changed
    }

    /// Takes a view of the room from the server. `is_live` is false for what happened while the app
    /// was hidden, which is not replayed.
    pub fn receive(&mut self, room: RoomView, is_live: bool, cues: &mut Vec<Cue>) {
        self.since_news = 0.0;
        self.draft.take_if(|_| room.placing.is_none() || room.game != self.shown.game);
        self.queue.pop_back_if(|queued| moment(queued) == moment(&room));
        if !is_live && moment(&room) != moment(&self.shown) || self.queue.len() >= MOST_QUEUED {
            self.queue.clear();
            self.take_back();
            self.show(room, true, cues);
        } else if moment(&room) == moment(&self.shown) && room.phase == self.shown.phase {
            self.shown = room;
            self.name_cast();
        } else {
            self.queue.push_back(room);
            self.catch_up(cues);
        }
    }

    /// Changes what people are called, in every view of the room that is yet to be shown too.
    pub fn rename(&mut self, rename: impl Fn(&mut PeopleView)) {
        for room in self.queue.iter_mut().chain([&mut self.shown]) {
            rename(&mut room.people);
        }
        self.name_cast();
    }

    pub fn react(&mut self, seat: Seat, reaction: Reaction, cues: &mut Vec<Cue>) {
        self.reactions.retain(|said| said.seat.side() != seat.side());
        self.reactions.push(ShownReaction { seat, reaction, seconds_left: REACTION_SECONDS });
        cues.push(Cue::Reaction);
    }

    /// Puts the stones back where the server has them.
    fn take_back(&mut self) {
        self.shot = None;
        self.ahead = false;
    }

    fn send_draft(&mut self, formation: Formation, ready: bool) {
        self.requests.push(ToServer::Place {
            game: self.shown.game,
            stones: formation.clone(),
            ready,
        });
        self.draft = Some((formation, ready));
    }

    fn is_sliding(&self) -> bool {
        self.shot.as_ref().is_some_and(Shot::is_sliding)
    }

    fn catch_up(&mut self, cues: &mut Vec<Cue>) {
        while !self.is_sliding()
            && let Some(next) = self.queue.pop_front()
        {
            let last = next.last.as_ref().filter(|_| follows(&self.shown, &next));
            let played = last.and_then(LastTurn::trajectory);
            let seen =
                self.shot.as_ref().filter(|_| self.ahead).map(|shot| shot.trajectory.flick());
            match played {
                Some(played) if seen != Some(played.flick()) => {
                    self.shot = Some(Shot::start(played, cues));
                    self.ahead = true;
                    self.break_left = None;
                    self.queue.push_front(next);
                    continue;
                }
                Some(_) => self.ahead = false,
                None => self.take_back(),
            }
            self.show(next, self.is_hidden || !self.connected, cues);
        }
        // In a tiebreak the server reveals the first flick only together with the second.
        let is_second = self.view().contest.is_some_and(|contest| contest.has_secret_flick);
        if let Some(shot) =
            self.shot.as_mut().filter(|shot| is_second && self.ahead && shot.beside.is_none())
        {
            shot.beside = self
                .queue
                .front()
                .and_then(match_in)
                .and_then(|game| game.revealed_turn()?.trajectory());
        }
    }

    fn show(&mut self, room: RoomView, was_away: bool, cues: &mut Vec<Cue>) {
        let incident = Incident::between(&self.shown, &room, self.sent.take(), was_away);
        self.incident.take_if(|_| room.game != self.shown.game);
        self.incident = incident.map(|incident| (incident, INCIDENT_SECONDS)).or(self.incident);
        let finished =
            |game: &Option<Game>| game.as_ref().and_then(Game::standing).map(Standing::finished);
        let earlier = std::mem::replace(&mut self.shown_match, match_in(&room));
        let is_at_break = finished(&self.shown_match) > finished(&earlier) && room.result.is_none();
        self.break_left = is_at_break.then_some(MATCH_BREAK as f64 / 1000.0);
        let fit = |it: &RoomView| (it.setup.kit(), it.setup.stones(), it.seat.map(Seat::side));
        self.last_formation.take_if(|_| fit(&room) != fit(&self.shown));
        self.shown = room;
        self.report();
        let view = self.view();
        cues.extend(view.closing_tune().or(view.may_flick.then_some(Cue::YourTurn)));
    }

    /// Updates `cast`, unless turns are queued: those may be of another game, with other players.
    fn name_cast(&mut self) {
        if self.queue.is_empty() {
            let people = &self.shown.people;
            let name = |seat| people.cast_as(seat).map(|person| person.name.clone());
            self.cast = self.shown.setup.seating().seats().map(name).collect();
        }
    }

    /// Updates the names and raises the events for a new `shown`.
    fn report(&mut self) {
        self.name_cast();
        self.events.push(TableEvent::TurnChanged);
        self.events.extend(self.view().past_game().map(Box::new).map(TableEvent::GameOver));
        if let (Some(record), Some(seat)) = (&self.shown.record, self.shown.seat) {
            self.last_formation =
                record.formations.as_ref().map(|formations| formations[seat.side()].clone());
        }
        if self.view().own_formation().is_some()
            && let Some(formation) = self.last_formation.take()
        {
            self.send_draft(formation, false);
        }
    }
}

impl Table for RemoteTable {
    fn view(&self) -> TableView<'_> {
        self.table_view()
    }

    fn advance(&mut self, seconds: f64, cues: &mut Vec<Cue>) {
        self.since_news += seconds;
        if !self.is_hidden {
            self.incident = self
                .incident
                .map(|(incident, left)| (incident, left - seconds))
                .filter(|(_, left)| *left > 0.0);
        }
        self.break_left = self.break_left.map(|left| left - seconds);
        if self.break_left.is_some_and(|left| left <= 0.0) {
            self.go_on();
        }
        self.aim_out.advance(seconds);
        if let Some(aim) = &mut self.aim_in {
            aim.advance(seconds);
        }
        self.reactions.retain_mut(|said| {
            said.seconds_left -= seconds;
            said.seconds_left > 0.0
        });
        if let Some(shot) = &mut self.shot {
            shot.advance(seconds, cues);
        }
        self.catch_up(cues);
        self.share_aim(self.aim_out.wanted());
    }

    fn take_events(&mut self) -> Vec<TableEvent> {
        std::mem::take(&mut self.events)
    }

    fn flick(&mut self, flick: Flick, cues: &mut Vec<Cue>) {
        if let (true, Ok(trajectory)) =
            (self.view().may_flick, self.shown.position.trajectory(flick))
        {
            self.shot = Some(Shot::start(trajectory, cues));
            self.ahead = true;
            self.sent = Some(flick);
            self.events.push(TableEvent::TurnChanged);
            self.requests.push(ToServer::Flick {
                game: self.shown.game,
                turn: self.shown.turn,
                flick,
            });
        }
    }

    fn arrange(&mut self, formation: Formation, ready: bool) {
        if self.view().own_formation().is_some() {
            self.send_draft(formation, ready);
        }
    }

    fn shot_mut(&mut self) -> Option<&mut Shot> {
        self.shot.as_mut()
    }

    fn go_on(&mut self) {
        if self.break_left.take().is_some() {
            self.take_back();
            self.events.push(TableEvent::TurnChanged);
        }
    }

    fn play_again(&mut self) {
        if self.shown.phase == Phase::Over {
            self.requests.push(ToServer::Rematch);
        }
    }
}
