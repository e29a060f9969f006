//! Anyone sends anything, in every kind of room, and the room's rules hold at each step.
//! `SEEDS=5000` tries more rooms.

use std::collections::{BTreeMap, BTreeSet};

use alkkagi_online::protocol::ToServer::{self, *};
use alkkagi_online::protocol::{
    COUNTDOWN, MAX_GUESTS, MAX_SERVER_FRAME, MAX_WATCHERS, Millis, PATIENCE, Phase, Presence,
    Refusal, RoomKind, RoomView, ToClient,
};
use alkkagi_online::room::{Entry, PlayerId, Profile, Room, SEAT_HELD};
use alkkagi_rules::bot::{self, Dice, Level};
use alkkagi_rules::game::{Formation, Pattern, Seating, Setup};
use alkkagi_rules::physics::{Flick as Shot, Kit};
use alkkagi_test_support::visitor;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::friends::{Friends, invite};

const STEPS: usize = 400;

struct Trial {
    friends: Friends,
    dice: Dice,
    people: u8,
    away_since: BTreeMap<PlayerId, Millis>,
    /// What was sent in this step, and by whom.
    sent: Option<(u8, ToServer)>,
    /// What has come about, so that a run in which nothing happens does not pass.
    seen: BTreeSet<&'static str>,
}

#[test]
fn whatever_anyone_sends_a_room_keeps_its_rules() {
    let seeds = std::env::var("SEEDS").map_or(36, |seeds| seeds.parse().unwrap());
    let mut seen = BTreeSet::new();
    let mut run = |mut trial: Trial, steps: usize, seed: u64| {
        let run = std::panic::AssertUnwindSafe(|| (0..steps).for_each(|_| trial.step()));
        assert!(std::panic::catch_unwind(run).is_ok(), "seed {seed}, {steps} steps");
        seen.append(&mut trial.seen);
    };
    (0..seeds).for_each(|seed| run(Trial::new(seed), STEPS, seed));
    // Random play seldom reaches a result with a line, so these start at one.
    (0..4 * seeds).for_each(|seed| run(Trial::at_result_with_line(seed), STEPS / 10, seed));
    let all = [
        "a departed seat's turn",
        "a full party",
        "a handover",
        "a host with no seat",
        "a result",
        "a seat for the line after a change of rules",
        "a seat for the line after a rematch",
        "a seat for the line after a swap",
        "not_host",
        "too_many_watchers",
    ];
    assert_eq!(seen, all.into());
}

fn id(player: u8) -> PlayerId {
    PlayerId([player; 32])
}

fn view_of(room: &Room, id: PlayerId) -> Option<RoomView> {
    room.view(id, &invite(), 0)
}

fn is_for_host(message: &ToServer) -> bool {
    matches!(
        message,
        Start
            | ChangeSetup(_)
            | Lock { .. }
            | Remove { .. }
            | FreeSeat { .. }
            | AddComputer { .. }
            | RemoveComputer { .. }
            | Sit { person: Some(_), .. }
    )
}

fn any_setup(dice: &mut Dice) -> Setup {
    let seating = *[Seating::Singles, Seating::Doubles].choose(dice).unwrap();
    Setup::new(Kit::Classic, seating, 3)
        .with_free_placement(dice.random_bool(0.2))
        .with_match(dice.random_bool(0.2))
}

impl Trial {
    /// One seed in ten starts with its room about as full as it can be.
    fn new(seed: u64) -> Self {
        let (mut dice, host) = (bot::dice(seed), &visitor(0));
        let room = match seed % 3 {
            0 => Room::new(any_setup(&mut dice), host),
            1 => Room::for_party(any_setup(&mut dice), host),
            _ => Room::rated([0, 1].map(|player| (id(player), Profile::default())), 7, 0),
        };
        let people = if seed.is_multiple_of(10) { 90 } else { 6 };
        let mut friends = Friends::gathered(room, 2);
        for player in 2..people - 2 {
            _ = friends
                .tries_to_enter(player, Entry::Join)
                .or_else(|_| friends.tries_to_enter(player, Entry::Watch));
        }
        Self::of(friends, dice, people)
    }

    fn at_result_with_line(seed: u64) -> Self {
        let mut dice = bot::dice(seed);
        let mut friends = Friends::new(any_setup(&mut dice).seating(), 6);
        friends.wait(COUNTDOWN);
        friends.wins(dice.random_range(0..2));
        (2..dice.random_range(5..=6)).for_each(|it| friends.does(it, LineUp { wanted: true }));
        Self::of(friends, dice, 6)
    }

    fn of(friends: Friends, dice: Dice, people: u8) -> Self {
        Self {
            friends,
            dice,
            people,
            away_since: BTreeMap::new(),
            sent: None,
            seen: BTreeSet::new(),
        }
    }

    fn step(&mut self) {
        let before = self.friends.room.clone();
        let host = self.host(&before);
        let player = match host {
            Some(host) if self.dice.random_bool(0.15) => host.0[0],
            _ => self.dice.random_range(0..self.people),
        };
        match self.dice.random_range(0..100) {
            0..14 => {
                let entry = *[Entry::Join, Entry::Join, Entry::Resume, Entry::Watch]
                    .choose(&mut self.dice)
                    .unwrap();
                if self.friends.tries_to_enter(player, entry) == Err(Refusal::TooManyWatchers) {
                    self.seen.insert("too_many_watchers");
                }
            }
            14..16 => self.friends.disconnects(player),
            16..28 => {
                let longest = *[4_000, 4_000, 4_000, 12_000, PATIENCE, SEAT_HELD]
                    .choose(&mut self.dice)
                    .unwrap();
                // Stop at the next change, so that each is checked.
                let next = before
                    .next_change()
                    .map_or(Millis::MAX, |at| at.saturating_sub(self.friends.now));
                self.friends.wait(longest.min(next));
            }
            28..55 => self.play_turn(player),
            _ => self.send_anything(player, host),
        }
        self.check_people();
        self.check_handover(host);
        self.check_turns(&before);
        self.check_line(&before);
    }

    fn host(&self, room: &Room) -> Option<PlayerId> {
        room.members().find(|id| view_of(room, *id).unwrap().people.are_you_host())
    }

    /// At the board that `viewer` is shown, whoever can flick does.
    fn play_turn(&mut self, viewer: u8) {
        let (room, now) = (self.friends.room.clone(), self.friends.now);
        let Some(RoomView { game, turn, to_move, position, .. }) = view_of(&room, id(viewer))
        else {
            return;
        };
        let Some((stone, _)) = position.stones_of(to_move.side()).next() else { return };
        let power = if self.dice.random_bool(0.5) { 1.0 } else { 0.01 };
        let flick = Shot::nearest(stone, to_move.side().other().straight_ahead(), power);
        match room.computer_turn() {
            Some(due) => self.friends.room = room.after_computer(&due, flick, now).unwrap(),
            None => {
                _ = room
                    .players()
                    .find(|id| self.friends.tries(id.0[0], Flick { game, turn, flick }).is_ok())
            }
        }
    }

    fn send_anything(&mut self, player: u8, host: Option<PlayerId>) {
        let Some(view) = view_of(&self.friends.room, id(player)) else {
            return assert_eq!(self.friends.tries(player, Start), Err(Refusal::SeatLost));
        };
        let message = self.any_message(&view);
        let answer = self.friends.tries(player, message.clone());
        self.sent = Some((player, message.clone()));
        let is_host = host == Some(id(player));
        assert!(is_host || !is_for_host(&message) || answer.is_err(), "a guest sent {message:?}");
        assert!(!is_host || answer != Err(Refusal::NotHost), "the host was refused {message:?}");
        self.seen.extend((answer == Err(Refusal::NotHost)).then_some("not_host"));
        if message == Leave {
            let room = &self.friends.room;
            assert!(
                answer.is_ok() && !room.includes(id(player)) && room.seat_of(id(player)).is_none()
            );
            for people in room.members().take(1).map(|id| view_of(room, id).unwrap().people) {
                let number = view.people.you;
                assert!(people.host != Some(number) && !people.line.contains(&number));
            }
        }
    }

    fn any_message(&mut self, view: &RoomView) -> ToServer {
        let dice = &mut self.dice;
        let seat = dice.random_range(0..4).try_into().unwrap();
        let (person, yes) = (dice.random_range(0..=u32::from(self.people)), dice.random());
        let side = view.seat.unwrap_or(seat).side();
        match dice.random_range(0..27) {
            0..3 => Start,
            3 => ChangeSetup(any_setup(dice)),
            4 => Lock { locked: dice.random_bool(0.2) },
            5 if dice.random_bool(0.2) => Remove { person },
            5 | 6 => FreeSeat { seat },
            7 => AddComputer { level: Level::Easy },
            8 => RemoveComputer { seat: Some(seat).filter(|_| yes) },
            9 | 10 => Sit { seat, person: Some(person).filter(|_| yes) },
            11..14 => LineUp { wanted: yes },
            14 => CallComputer { level: Level::Easy },
            15 => ViewBoard { bout: dice.random_range(0..8) },
            16 => Place {
                game: view.game,
                stones: Formation::preset(Pattern::Ring, side, view.setup),
                ready: true,
            },
            17 => DropAbsent,
            18 => EndMatch,
            19..21 => Rematch,
            21 | 22 => Away,
            23..26 => Back,
            _ => Leave,
        }
    }

    fn check_people(&mut self) {
        let room = &self.friends.room;
        let members: Vec<_> = room.members().collect();
        assert_eq!(BTreeSet::from_iter(&members).len(), members.len(), "someone is in twice");
        let guests = room.players().count();
        assert!(guests <= MAX_GUESTS && members.len() - guests <= MAX_WATCHERS);
        assert!(room.is_party() || room.seats_taken() <= room.setup().seating().players());
        self.seen.extend((guests == MAX_GUESTS).then_some("a full party"));
        let is_anyone_here = members.iter().any(|id| !room.is_away(*id));
        assert_eq!(room.expiry(SEAT_HELD).is_none(), is_anyone_here);

        let views: Vec<_> = members.iter().map(|id| view_of(room, *id).unwrap()).collect();
        let Some(first) = views.first() else { return };
        let hosts = views.iter().filter(|view| view.people.are_you_host()).count();
        assert_eq!(hosts, usize::from(first.people.kind != RoomKind::Rated));
        assert!(views.iter().all(|view| view.people.host == first.people.host));
        let seats: Vec<_> =
            views.iter().filter_map(|it| Some((it.game, it.seat?.index()))).collect();
        assert_eq!(BTreeSet::from_iter(&seats).len(), seats.len(), "a seat is shared");
        for view in &views {
            let is_in_line = view.people.line.contains(&view.people.you);
            let is_computers =
                view.seat.is_some_and(|seat| view.seats[seat.index()].computer.is_some());
            assert!(!(view.seat.is_some() && is_in_line || is_computers), "someone has two places");
            let is_benched_host =
                view.people.are_you_host() && view.seat.is_none() && !room.is_party();
            self.seen.extend(is_benched_host.then_some("a host with no seat"));
            self.seen.extend(view.result.map(|_| "a result"));
        }
        let frame = ToClient::Room(first.clone().into()).to_json();
        assert!(frame.len() < MAX_SERVER_FRAME && ToClient::parse(&frame).is_some());
    }

    /// A host keeps the role for as long as they have a place, until they have been away too long
    /// with someone else here.
    fn check_handover(&mut self, old_host: Option<PlayerId>) {
        let (room, now) = (&self.friends.room, self.friends.now);
        let (host, patience) =
            (self.host(room), if room.is_party() { PATIENCE } else { SEAT_HELD });
        if let Some(old) = old_host.filter(|old| host != Some(*old) && room.includes(*old)) {
            let since = self.away_since.get(&old).expect("a host who was here lost the role");
            let is_lost_watcher = room.connected_to(old).is_none() && room.seat_of(old).is_none();
            let least = if is_lost_watcher { PATIENCE } else { patience };
            assert!(now >= since + least, "the role went too soon");
            self.seen.insert("a handover");
        }
        let away = room.members().filter(|id| room.is_away(*id));
        self.away_since =
            away.map(|id| (id, self.away_since.get(&id).copied().unwrap_or(now))).collect();
        if host.is_some_and(|host| room.is_away(host)) && room.members().any(|id| !room.is_away(id))
        {
            assert_ne!(self.host(&room.at(now + patience)), host, "an away host keeps the role");
        }
    }

    /// However a room goes on from a result, those whom it named as next have seats. Only the host's
    /// choice of a watcher for a seat comes before them, and they then keep their place in line.
    fn check_line(&mut self, before: &Room) {
        let (room, sent) = (&self.friends.room, self.sent.take());
        let views = |id| view_of(before, id).zip(view_of(room, id));
        let Some((old, new)) = before.members().find_map(views) else { return };
        if old.people.outgoing.is_empty() || new.phase == Phase::Over {
            return;
        }
        let is_watcher = |number| old.people.person(number).is_none_or(|it| it.seat.is_none());
        let (path, picks) = match sent {
            Some((_, ChangeSetup(_))) => ("a seat for the line after a change of rules", 0),
            Some((sender, Sit { person, .. })) => {
                let mover = person.unwrap_or(view_of(before, id(sender)).unwrap().people.you);
                ("a seat for the line after a swap", usize::from(is_watcher(mover)))
            }
            _ => ("a seat for the line after a rematch", 0),
        };
        let next = old.people.line.iter().take(old.people.outgoing.len().min(new.seats.len()));
        let unseated: Vec<_> =
            next.copied().filter(|it| !new.people.cast.contains(&Some(*it))).collect();
        assert!(unseated.len() <= picks, "the line was passed over");
        assert!(new.people.line.starts_with(&unseated), "someone lost their place in line");
        self.seen.insert(path);
    }

    /// After each turn of a game it is the other side's.
    fn check_turns(&mut self, before: &Room) {
        for id in before.members().take(6) {
            let (Some(old), Some(new)) = (view_of(before, id), view_of(&self.friends.room, id))
            else {
                continue;
            };
            if [old.phase, new.phase] == [Phase::Playing; 2] && old.game == new.game {
                let has_changed_sides = old.to_move.side() != new.to_move.side();
                assert_eq!(has_changed_sides, (new.turn - old.turn) % 2 == 1, "a side plays twice");
                let is_departed = new.seats[new.to_move.index()].state == Presence::Left;
                self.seen.extend(is_departed.then_some("a departed seat's turn"));
            }
        }
    }
}
