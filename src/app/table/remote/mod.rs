//! A game that a server referees. Our own flick plays at once; the others' are replayed in order;
//! and the stones always settle where the server has them.

mod view;

use std::collections::VecDeque;

use alkkagi_online::protocol::{
    MATCH_BREAK, PeopleView, Phase, Presence, Reaction, RoomView, ToServer,
};
use alkkagi_rules::game::{Formation, Seat};
use alkkagi_rules::physics::Flick;

use super::live_aim::{AimIn, AimOut};
use super::{Incident, PastGame, Playback, ShownReaction, Table, TableView};
use crate::app::sound::Cue;
use view::state_of;

/// If the board falls more than this many turns behind the server, it skips to the present.
const MOST_QUEUED: usize = 3;
const REACTION_SECONDS: f64 = 3.0;
const INCIDENT_SECONDS: f64 = 3.0;

pub struct RemoteTable {
    connected: bool,
    pub requests: Vec<ToServer>,
    /// The room as far as the board has shown it.
    shown: RoomView,
    playback: Playback,
    /// The turns still to be shown: the latest view of the room for each.
    queue: VecDeque<RoomView>,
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
    /// A game that has just ended, until it has been filed.
    unfiled: Option<PastGame>,
}

fn moment(room: &RoomView) -> (u32, usize) {
    (room.game, room.turn)
}

impl RemoteTable {
    pub fn new(room: RoomView) -> Self {
        let mut table = Self {
            connected: true,
            incident: None,
            requests: Vec::new(),
            playback: Playback::new(state_of(&room), false),
            shown: room,
            queue: VecDeque::new(),
            since_news: 0.0,
            is_hidden: false,
            reactions: Vec::new(),
            aim_out: AimOut::default(),
            aim_in: None,
            draft: None,
            last_formation: None,
            sent: None,
            unfiled: None,
        };
        table.follow_shown_room();
        // A game that was over before we came is not one of our past games.
        table.unfiled.take_if(|_| table.shown.people.your_part().is_none());
        table
    }

    pub fn take_finished_game(&mut self) -> Option<Box<PastGame>> {
        self.unfiled.take().map(Box::new)
    }

    pub fn ask_for_rematch(&mut self) {
        if self.shown.phase == Phase::Over {
            self.requests.push(ToServer::Rematch);
        }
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
            (ToServer::Flick { .. }, _) if self.sent.take().is_some() => self.playback.take_back(),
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
            self.playback.skip_to(state_of(&room), cues);
            self.note_shown(room, true, cues);
        } else if moment(&room) == moment(&self.shown) && room.phase == self.shown.phase {
            self.playback.amend(state_of(&room));
            self.shown = room;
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
        self.playback.amend(state_of(&self.shown));
    }

    pub fn react(&mut self, seat: Seat, reaction: Reaction, cues: &mut Vec<Cue>) {
        self.reactions.retain(|said| said.seat.side() != seat.side());
        self.reactions.push(ShownReaction { seat, reaction, seconds_left: REACTION_SECONDS });
        cues.push(Cue::Reaction);
    }

    /// Seconds until a match's break ends by itself.
    fn break_left(&self) -> Option<f64> {
        self.playback.break_age().map(|age| MATCH_BREAK as f64 / 1000.0 - age)
    }

    fn send_draft(&mut self, formation: Formation, ready: bool) {
        self.requests.push(ToServer::Place {
            game: self.shown.game,
            stones: formation.clone(),
            ready,
        });
        self.draft = Some((formation, ready));
    }

    fn catch_up(&mut self, cues: &mut Vec<Cue>) {
        while let Some(next) =
            self.queue.pop_front_if(|next| self.playback.offer(state_of(next), cues))
        {
            self.note_shown(next, self.is_hidden || !self.connected, cues);
        }
    }

    /// Follows up the playback's move to the state of `room`.
    fn note_shown(&mut self, room: RoomView, was_away: bool, cues: &mut Vec<Cue>) {
        let incident = Incident::between(&self.shown, &room, self.sent.take(), was_away);
        self.incident.take_if(|_| room.game != self.shown.game);
        self.incident = incident.map(|incident| (incident, INCIDENT_SECONDS)).or(self.incident);
        let fit = |it: &RoomView| (it.setup.kit(), it.setup.stones(), it.seat.map(Seat::side));
        self.last_formation.take_if(|_| fit(&room) != fit(&self.shown));
        self.shown = room;
        self.follow_shown_room();
        cues.extend(self.view().may_flick.then_some(Cue::YourTurn));
    }

    /// Keeps a finished game to be filed, and starts placing from the last game's formation.
    fn follow_shown_room(&mut self) {
        self.unfiled = self.playback.shown().past_game.clone().or(self.unfiled.take());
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
        self.playback.advance(seconds, cues);
        if self.break_left().is_some_and(|left| left <= 0.0) {
            self.playback.end_break();
        }
        self.aim_out.advance(seconds);
        if let Some(aim) = &mut self.aim_in {
            aim.advance(seconds);
        }
        self.reactions.retain_mut(|said| {
            said.seconds_left -= seconds;
            said.seconds_left > 0.0
        });
        if !self.playback.is_sliding() {
            self.catch_up(cues);
        }
        self.share_aim(self.aim_out.wanted);
    }

    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }

    fn flick(&mut self, flick: Flick, cues: &mut Vec<Cue>) {
        if let (true, Ok(trajectory)) =
            (self.view().may_flick, self.shown.position.trajectory(flick))
        {
            self.playback.play_ahead(trajectory, cues);
            self.sent = Some(flick);
            self.requests.push(ToServer::Flick {
                game: self.shown.game,
                turn: self.shown.turn,
                flick,
            });
        }
    }

    fn end_match(&mut self, _: &mut Vec<Cue>) {
        if self.view().may_end_match {
            self.requests.push(ToServer::EndMatch);
        }
    }

    fn arrange(&mut self, formation: Formation, ready: bool) {
        if self.view().own_formation().is_some() {
            self.send_draft(formation, ready);
        }
    }
}
