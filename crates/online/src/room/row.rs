//! A room as a row of the store. Format 3 is a [`Room`]'s own JSON. Formats 1 and 2 kept each person
//! in several lists, and are turned into members as they are read.

use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{Seat, Series};
use serde::Deserialize;

use super::bracket::{Bout, Party};
use super::stakes::Stakes;
use super::table::{Occupant, SeatState, Stage, Table, Wish};
use super::{Activity, Attendance, Member, Members, Place, PlayerId, Room, ServerId};
use crate::protocol::{Features, Millis, Name, PersonNumber};

/// For a player who was here in a row that names no servers. No live server has this id.
const UNKNOWN_SERVER: ServerId = ServerId(-1);

impl Room {
    /// The format that [`Room::to_row`] writes.
    pub const FORMAT: i64 = 3;

    pub fn to_row(&self) -> String {
        serde_json::to_string(self).expect("a room is plain data")
    }

    /// `None` if the row is damaged, or is of a later format.
    pub fn from_row(format: i64, json: &str) -> Option<Self> {
        let room: Self = match format {
            1 | 2 => serde_json::from_str::<Listed>(json).ok()?.into_room()?,
            Self::FORMAT => serde_json::from_str(json).ok()?,
            _ => return None,
        };
        let is_in_order = room.members.0.is_sorted_by(|a, b| a.number < b.number);
        let has_host = room.host.is_none_or(|host| room.members.get(host).is_some());
        (is_in_order && has_host).then_some(room)
    }
}

/// A room of format 1 or 2. A party's boards were rooms too.
#[derive(Deserialize)]
struct Listed {
    seq: u64,
    stage: Stage,
    /// In the order in which they sat down.
    players: Vec<ListedPlayer>,
    #[serde(default)]
    watchers: Vec<PlayerId>,
    #[serde(default)]
    servers: Vec<(PlayerId, ServerId)>,
    #[serde(default)]
    disconnected: Vec<PlayerId>,
    series: Series,
    #[serde(default)]
    kind: Kind,
    #[serde(default)]
    people: People,
    deserted_since: Option<Millis>,
    stored_by: Option<ServerId>,
    stored_at: Option<Millis>,
}

/// A person with an `id`, or a `computer`.
#[derive(Deserialize)]
struct ListedPlayer {
    id: Option<PlayerId>,
    computer: Option<Level>,
    seat: Seat,
    away_since: Option<Millis>,
    wish: Wish,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    #[default]
    Friends,
    Rated(Box<Stakes>),
    Party(ListedParty),
    Bout,
}

#[derive(Deserialize)]
struct ListedParty {
    bracket: Vec<Option<PersonNumber>>,
    boards: Vec<(usize, Listed)>,
    breaks: Vec<(usize, Millis)>,
    viewing: Vec<(PersonNumber, usize)>,
    boards_made: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct People {
    persons: Vec<Person>,
    cast: Vec<Option<PersonNumber>>,
    line: Vec<PlayerId>,
    benched_host: Option<PlayerId>,
    locked: bool,
    held: bool,
}

#[derive(Deserialize)]
struct Person {
    id: PlayerId,
    number: PersonNumber,
    name: Name,
    features: Features,
    wins: u32,
    games: u32,
    #[serde(default)]
    removed: bool,
}

impl Listed {
    fn into_room(self) -> Option<Room> {
        let mut members = self.members();
        let benched = self.people.benched_host.filter(|host| self.watchers.contains(host));
        let host = benched.or(self.players.iter().find_map(|player| player.id));
        let host = host.and_then(|host| members.find(host)).map(|host| host.number);
        let activity = match &self.kind {
            Kind::Friends => Activity::Friends(self.table(&members, &self.people.cast)),
            Kind::Rated(stakes) => {
                Activity::Rated(self.table(&members, &self.people.cast), stakes.clone())
            }
            Kind::Party(party) => Activity::Party(self.party(party, &mut members)?),
            Kind::Bout => return None,
        };
        Some(Room {
            nearby: None,
            seq: self.seq,
            host: host.filter(|_| !matches!(activity, Activity::Rated(..))),
            is_locked: self.people.locked,
            activity,
            deserted_since: self.deserted_since,
            had_player_here: members.is_any_player_here(),
            members,
            stored_by: self.stored_by,
            stored_at: self.stored_at,
        })
    }

    fn members(&self) -> Members {
        let remembered = self.people.persons.iter().map(|person| Member {
            name: person.name.clone(),
            features: person.features,
            wins: person.wins,
            games: person.games,
            is_removed: person.removed,
            ..Member::new(person.id, person.number)
        });
        let mut members = Members(remembered.collect());
        let mut place = |id: PlayerId, place: Place, away_since: Option<Millis>| {
            let server = self.servers.iter().find(|(it, _)| *it == id).map(|(_, server)| *server);
            let has_socket = server.is_some() && !self.disconnected.contains(&id);
            let number = members.find_or_add(id);
            if members[number].place.is_some() || members[number].is_removed {
                return;
            }
            members.set_place(number, place);
            members[number].server = server.or(away_since.is_none().then_some(UNKNOWN_SERVER));
            members[number].attendance = match away_since {
                None => Attendance::Here,
                Some(since) if has_socket => Attendance::Away(since),
                Some(since) => Attendance::Disconnected(since),
            };
        };
        let is_party = matches!(self.kind, Kind::Party(_));
        for player in &self.players {
            if let Some(id) = player.id {
                let own = if is_party { Place::Guest } else { Place::Seat(player.seat) };
                place(id, own, player.away_since);
            }
        }
        // Someone in line who had lost their connection was not among the watchers.
        for id in &self.people.line {
            let is_watching = self.watchers.contains(id);
            place(*id, Place::Line, (!is_watching).then(|| self.stored_at.unwrap_or_default()));
        }
        for id in &self.watchers {
            place(*id, Place::Watching, None);
        }
        members
    }

    /// `cast` is empty in a lobby, and in some rows of format 1. Those who sit there now stand in.
    fn table(&self, members: &Members, cast: &[Option<PersonNumber>]) -> Table {
        let mut table = Table::friendly(self.series.clone());
        for (index, seat) in table.setup().seating().seats().enumerate() {
            let player = self.players.iter().find(|player| player.seat == seat);
            let (computer, wish) =
                player.map_or((None, Wish::Undecided), |it| (it.computer, it.wish));
            let seated = player.and_then(|player| members.find(player.id?)).map(|it| it.number);
            let person = cast.get(index).copied().unwrap_or(seated);
            table.seats[index] = SeatState {
                computer,
                wish,
                missed: 0,
                is_vacated: player.is_none() && self.stage != Stage::Lobby,
            };
            table.cast.push(person.map(Occupant::Person).or(computer.map(Occupant::Computer)));
        }
        table.stage = self.stage.clone();
        table.is_strict = !matches!(self.kind, Kind::Friends);
        table.is_held = self.people.held;
        table
    }

    fn party(&self, party: &ListedParty, members: &mut Members) -> Option<Party> {
        for member in members.placed_mut() {
            let chosen = party.viewing.iter().find(|(viewer, _)| *viewer == member.number);
            member.viewing = chosen.map(|(_, bout)| *bout);
        }
        let bout = |(number, board): &(usize, Listed)| {
            let cast = party.bracket.get(2 * number..2 * number + 2)?;
            // A board counted an absence from when it was called, if that was later.
            let called_at = board.players.iter().filter_map(|player| player.away_since).min();
            Some(Bout {
                number: *number,
                players: [cast[0]?, cast[1]?],
                called_at: called_at.unwrap_or_default(),
                table: board.table(members, cast),
            })
        };
        Some(Party {
            setup: self.series.game.setup(),
            bracket: party.bracket.clone(),
            bouts: party.boards.iter().map(bout).collect::<Option<_>>()?,
            breaks: party.breaks.clone(),
            bouts_called: party.boards_made,
        })
    }
}
