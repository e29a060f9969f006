//! The words for each of the game's own values.

use alkkagi_online::protocol::{
    CodeError, DataError, InviteError, Name, PeopleView, Reaction, Refusal,
};
use alkkagi_rules::bot::coach::{Advice, Cause, Finding};
use alkkagi_rules::bot::{Falls, Feat, Level, Opponent, Rank};
use alkkagi_rules::daily::Date;
use alkkagi_rules::game::{Outcome, Pattern, Reason, Seat, Seating, Setup};
use alkkagi_rules::physics::{Flick, Kit, Side, Surface};
use chrono::Datelike;

use super::{Phrase, Strings};

impl Strings {
    pub fn side(&self, kit: Kit, side: Side) -> &str {
        match (kit.surface(), side) {
            (Surface::Go, Side::Black) => &self.black,
            (Surface::Go, Side::White) => &self.white,
            (Surface::Folding, Side::Black) => &self.cho,
            (Surface::Folding, Side::White) => &self.han,
            (Surface::Marbles, Side::Black) => &self.red,
            (Surface::Marbles, Side::White) => &self.blue,
        }
    }

    pub fn stone_set(&self, rank: Rank) -> &str {
        &self.ladder.stone_sets[rank.number() - 1]
    }

    /// The kit's name, and a line that describes it.
    pub fn kit(&self, kit: Kit) -> (&str, &str) {
        let board = &self.boards[kit as usize];
        (&board.name, &board.about_board)
    }

    /// "Classic · 1 : 1 · 5 stones a side".
    pub fn setup(&self, setup: Setup) -> String {
        let players = setup.seating().players() / 2;
        self.room_setup.fill(&[
            ("rules", &self.variety(setup)),
            ("players", &players),
            ("stones", &setup.stones()),
        ])
    }

    /// "Classic", or "Scatter · Match".
    pub fn variety(&self, setup: Setup) -> String {
        let opening = [
            (setup.has_free_placement(), &self.free_placement),
            (setup.is_scattered(), &self.scatter),
        ];
        let opening =
            opening.into_iter().find_map(|(is_chosen, name)| is_chosen.then_some(name.as_str()));
        // The other openings are Classic's unless they say otherwise.
        let kit = Some(self.kit(setup.kit()).0)
            .filter(|_| opening.is_none() || setup.kit() != Kit::Classic);
        let length = setup.is_match().then_some(self.a_match.as_str());
        [kit, opening, length, self.handicap(setup).as_deref()]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" · ")
    }

    /// "White starts 2 short"
    pub fn handicap(&self, setup: Setup) -> Option<String> {
        let handicap = setup.handicap()?;
        Some(
            self.handicap_of.fill(&[
                ("side", &self.side(setup.kit(), handicap.side)),
                ("count", &handicap.stones),
            ]),
        )
    }

    /// "Black", or in 2 : 2 "Black 2".
    pub fn seat(&self, setup: Setup, seat: Seat) -> String {
        let side = self.side(setup.kit(), seat.side());
        match setup.seating() {
            Seating::Singles => side.to_owned(),
            Seating::Doubles => format!("{side} {}", seat.partner_number()),
        }
    }

    pub fn reaction(&self, reaction: Reaction) -> &str {
        match reaction {
            Reaction::Hi => &self.hi,
            Reaction::Nice => &self.nice,
            Reaction::Wow => &self.wow,
            Reaction::Oops => &self.oops,
            Reaction::Gg => &self.gg,
        }
    }

    /// A server's own message is never shown: it is in English, and could say anything.
    pub fn refusal(&self, refusal: Refusal) -> &str {
        match refusal {
            Refusal::NoSuchRoom => &self.no_such_room,
            Refusal::TooManyWatchers => &self.too_many_watchers,
            Refusal::RoomFull => &self.room_full,
            Refusal::AlreadyPlaying => &self.already_playing,
            Refusal::SeatLost => &self.seat_lost_why,
            Refusal::GameLost => &self.lost_while_away,
            Refusal::UpdateNeeded => &self.update_needed,
            Refusal::TooManyGuesses => &self.too_many_guesses,
            Refusal::TooManyRooms | Refusal::TooManySockets => &self.network_busy,
            Refusal::NotHost => &self.not_host,
            Refusal::TooFast => &self.too_fast,
            Refusal::StorageFailed => &self.storage_failed,
            Refusal::WrongTurn | Refusal::NotYourTurn => &self.too_late,
            Refusal::Locked => &self.people.is_locked,
            Refusal::Removed => &self.people.was_removed,
            Refusal::OlderApp => &self.people.older_app,
            Refusal::QueueFull => &self.people.queue_full,
            Refusal::TooFewPlayers => &self.people.too_few,
            _ => &self.refused,
        }
    }

    pub fn invite_error(&self, error: InviteError) -> String {
        match error {
            InviteError::Code(CodeError::LookAlike(letter)) => {
                self.look_alike.fill(&[("letter", &letter)])
            }
            InviteError::Code(CodeError::Foreign) => self.code_foreign.clone(),
            InviteError::Code(CodeError::Length) => self.code_length.clone(),
            InviteError::Server(_) => self.bad_server.clone(),
            InviteError::NoServer => self.friends.code_needs_server.clone(),
            InviteError::Missing => self.no_invite.clone(),
            InviteError::Several => self.several_invites.clone(),
            InviteError::TooLong => self.invite_too_long.clone(),
        }
    }

    pub fn level(&self, level: Level) -> &str {
        match level {
            Level::Easy => &self.easy,
            Level::Normal => &self.normal,
            Level::Hard => &self.hard,
            Level::Master => &self.master,
        }
    }

    /// "9 kyu" up to "1 kyu", and then "1 dan" to "3 dan".
    pub fn rank(&self, rank: Rank) -> String {
        match rank.number() {
            number @ ..=9 => self.kyu.fill(&[("number", &(10 - number))]),
            number => self.dan.fill(&[("number", &(number - 9))]),
        }
    }

    pub fn rank_name(&self, rank: Rank) -> &str {
        &self.rank_names[rank.number() - 1]
    }

    /// "Computer" and "Hard", or a rank's name and "9 kyu".
    pub fn opponent(&self, opponent: Opponent) -> (&str, String) {
        match opponent {
            Opponent::Level(level) => (&self.computer, self.level(level).to_owned()),
            Opponent::Rank(rank) => (self.rank_name(rank), self.rank(rank)),
        }
    }

    pub fn feat(&self, feat: Feat) -> &str {
        &self.feats[feat as usize]
    }

    pub fn pattern(&self, pattern: Pattern) -> &str {
        match pattern {
            Pattern::Rows => &self.rows,
            Pattern::Wedge => &self.wedge,
            Pattern::Spread => &self.spread,
            Pattern::Ring => &self.ring,
        }
    }

    pub fn reason(&self, kit: Kit, outcome: Outcome) -> String {
        match (outcome.reason, outcome.winner.map(|winner| self.side(kit, winner.other()))) {
            (Reason::TurnLimit, _) => self.turn_limit.clone(),
            (Reason::NoStones, Some(loser)) => self.no_stones.fill(&[("side", &loser)]),
            (Reason::Forfeit, loser) => self.forfeit.fill(&[("side", &loser.unwrap_or_default())]),
            (Reason::NoStones, None) => self.both_out.clone(),
        }
    }

    /// Fills a phrase such as "Stones left · Black 2 : 1 White".
    pub fn tally<T: std::fmt::Display>(
        &self,
        phrase: &Phrase,
        kit: Kit,
        figure: impl Fn(Side) -> T,
    ) -> String {
        let [black, white] = Side::BOTH.map(|side| self.side(kit, side));
        phrase.fill(&[
            ("black", &black),
            ("black_count", &figure(Side::Black)),
            ("white_count", &figure(Side::White)),
            ("white", &white),
        ])
    }

    pub fn finding(&self, finding: Finding) -> String {
        let words = match finding {
            Finding::Took(1) => &self.took_one,
            Finding::Took(count) => return self.took_more.fill(&[("count", &count)]),
            Finding::Traded(falls) => {
                return self.traded.fill(&[("taken", &falls.taken), ("lost", &falls.lost)]);
            }
            Finding::Exposed => &self.exposed,
            Finding::StoppedShort => &self.stopped_short,
            Finding::Missed => &self.missed,
            Finding::FellOffFarEdge => &self.missed_and_fell,
            Finding::FellOffNearEdge => &self.ran_off,
            Finding::FellOff => &self.fell_off,
            Finding::OffFixture { kind, fell } => {
                let phrase = if fell { &self.off_fixture_and_fell } else { &self.off_fixture };
                return phrase.fill(&[("thing", &self.fixtures[kind as usize])]);
            }
            Finding::StruckOwn => &self.struck_own,
            Finding::LostOwn => &self.lost_own,
            Finding::LeftOnRim => &self.left_on_rim,
            Finding::StayedOn => &self.stayed_on,
        };
        words.to_string()
    }

    /// As [`Strings::finding`], for a flick that was not the player's own.
    pub fn finding_of(&self, name: &str, finding: Finding) -> String {
        let phrase = match finding {
            Finding::StruckOwn => &self.struck_own_of,
            Finding::LostOwn => &self.lost_own_of,
            Finding::Exposed => &self.exposed_of,
            _ => return self.finding(finding),
        };
        phrase.fill(&[("name", &name)])
    }

    /// "Too soft: 60% takes 2." `falls` is what the advised flick brings down.
    pub fn advice(&self, advice: Advice, played: Flick, falls: Falls) -> String {
        let result = match falls {
            Falls { taken: 0, lost: 0 } => self.fix_saves.clone(),
            Falls { taken: 0, lost } => self.fix_loses.fill(&[("lost", &lost)]),
            Falls { taken, lost: 0 } => self.fix_takes.fill(&[("taken", &taken)]),
            Falls { taken, lost } => self.fix_trades.fill(&[("taken", &taken), ("lost", &lost)]),
        };
        let (percent, turn) = ((advice.fix.power() * 100.0).round(), advice.turn_from(played));
        let degrees = format!("{:.1}", turn.abs().to_degrees());
        let by_power = |phrase: &Phrase| phrase.fill(&[("percent", &percent), ("result", &result)]);
        let by_aim = |phrase: &Phrase| phrase.fill(&[("degrees", &degrees), ("result", &result)]);
        match advice.cause {
            Cause::TooSoft => by_power(&self.fix_soft),
            Cause::TooHard => by_power(&self.fix_hard),
            Cause::Aim if turn > 0.0 => by_aim(&self.fix_left),
            Cause::Aim => by_aim(&self.fix_right),
            Cause::Other => self.fix_other.fill(&[("result", &result)]),
        }
    }

    /// The advice without its figure, which would give a drill away.
    pub fn nudge(&self, advice: Advice, played: Flick) -> Option<&str> {
        Some(match advice.cause {
            Cause::TooSoft => &self.nudge_harder,
            Cause::TooHard => &self.nudge_softer,
            Cause::Aim if advice.turn_from(played) > 0.0 => &self.nudge_left,
            Cause::Aim => &self.nudge_right,
            Cause::Other => return None,
        })
    }

    /// "You had a double here"
    pub fn chance(&self, take: usize) -> &str {
        &self.chances[take.clamp(1, self.chances.len()) - 1]
    }

    pub fn solved_at(&self, tries: u32, was_helped: bool) -> String {
        let phrase = match (tries, was_helped) {
            (0, _) => &self.solved,
            (_, true) => &self.solved_with_help,
            (_, false) => &self.solved_at_try,
        };
        phrase.fill(&[("number", &tries)])
    }

    /// "Try 2". Korean counts the first ten in words.
    pub fn attempt(&self, number: usize) -> String {
        let word = self.try_numbers.get(number.wrapping_sub(1)).cloned();
        self.try_count.fill(&[("number", &word.unwrap_or_else(|| number.to_string()))])
    }

    /// "Jan 31"
    pub fn date(&self, date: Date) -> String {
        let month = &self.months[date.month0() as usize];
        self.month_and_day.fill(&[("month", month), ("day", &date.day())])
    }

    pub fn data_error(&self, error: DataError) -> &str {
        match error {
            DataError::CutOff => &self.replay_cut_off,
            DataError::TooLong => &self.invite_too_long,
            DataError::Altered => &self.replay_altered,
            DataError::Newer => &self.replay_newer,
        }
    }

    /// What to say while the connection to a room is down.
    pub fn cut_off(&self, people: &PeopleView) -> String {
        let host = people.nearby_host().filter(|_| !people.are_you_host());
        host.map_or(self.reconnecting.clone(), |host| self.waiting_for(&host.name))
    }

    pub fn waiting_for(&self, name: &Name) -> String {
        self.friends.waiting_for.fill(&[("name", &self.people.name(name))])
    }
}
