//! The strings for names, a room's people, quick match and parties.

use alkkagi_online::protocol::{Alias, Name, NicknameError, RatingView};
use alkkagi_rules::game::Seat;
use alkkagi_rules::physics::Side;

use super::Phrase;
use super::bundled::bundled;

bundled! {
    pub struct PeopleStrings {
        pub alias: Phrase,
        pub team: Phrase,
        pub versus: Phrase,
        pub seat_is: Phrase,
        pub your_name: Phrase,
        pub another_name: Phrase,
        pub nickname: Phrase,
        pub add_nickname: Phrase,
        pub hide_nickname: Phrase,
        pub show_nickname: Phrase,
        pub nickname_hint: Phrase,
        pub nickname_too_long: Phrase,
        pub nickname_control: Phrase,
        pub nickname_undrawable: Phrase,
        pub forget_me: Phrase,
        pub forget_why: Phrase,
        pub forget: Phrase,
        pub forgetting: Phrase,
        pub forgotten: Phrase,
        pub forgotten_at_last: Phrase,
        pub not_forgotten: Phrase,
        pub people: Phrase,
        pub manage: Phrase,
        pub tally: Phrase,
        pub in_line: Phrase,
        pub gone: Phrase,
        pub guest: Phrase,
        pub change_rules: Phrase,
        pub apply: Phrase,
        pub lock: Phrase,
        pub locked: Phrase,
        pub remove: Phrase,
        pub remove_question: Phrase,
        pub remove_why: Phrase,
        pub free_the_seat: Phrase,
        pub move_to: Phrase,
        pub line_up: Phrase,
        pub leave_line: Phrase,
        pub to_the_line: Phrase,
        pub sit_out: Phrase,
        pub waiting_for_host: Phrase,
        pub now_host: Phrase,
        pub ready_to_start: Phrase,
        pub up_next: Phrase,
        pub winner_away: Phrase,
        pub may_go_on: Phrase,
        pub newcomer: Phrase,
        pub between_rounds: Phrase,
        pub partner_left: Phrase,
        pub forfeits_in: Phrase,
        pub has_missed_turns: Phrase,
        pub last_chance: Phrase,
        pub partner_left_why: Phrase,
        pub take_turns: Phrase,
        pub call_computer: Phrase,
        pub is_locked: Phrase,
        pub was_removed: Phrase,
        pub older_app: Phrase,
        pub queue_full: Phrase,
        pub too_few: Phrase,
        pub quick_match: Phrase,
        pub quick_question: Phrase,
        pub searching: Phrase,
        pub only_you: Phrase,
        pub waiting_count: Phrase,
        pub held_back: Phrase,
        pub held_back_why: Phrase,
        pub meanwhile: Phrase,
        pub left_queue: Phrase,
        pub rating: Phrase,
        pub provisional: Phrase,
        pub not_rated: Phrase,
        pub another_match: Phrase,
        pub leave_match_why: Phrase,
        pub leave_rated_why: Phrase,
        pub forfeited: Phrase,
        pub party: Phrase,
        pub create_party: Phrase,
        pub about_party: Phrase,
        pub guests: Phrase,
        pub invite: Phrase,
        pub latecomers: Phrase,
        pub next_board: Phrase,
        pub may_watch: Phrase,
        pub bracket: Phrase,
        pub bye: Phrase,
        pub watch_bout: Phrase,
        pub bout_won: Phrase,
        pub champion: Phrase,
        pub next_soon: Phrase,
        pub knocked_out: Phrase,
        pub tap_to_watch: Phrase,
        pub goes_through: Phrase,
        pub drawn_bout: Phrase,
        pub bracket_part: Phrase,
        pub last_rounds: Phrase,
        pub again_party: Phrase,
        pub leave_party_why: Phrase,
        pub adjectives: Vec<String>,
        pub animals: Vec<String>,
    }
}

impl PeopleStrings {
    pub fn alias(&self, alias: Alias) -> String {
        self.alias.fill(&[
            ("adjective", &self.adjectives[alias.adjective()]),
            ("animal", &self.animals[alias.animal()]),
            ("number", &alias.number()),
        ])
    }

    pub fn name(&self, name: &Name) -> String {
        name.nickname.as_ref().map_or_else(|| self.alias(name.alias), ToString::to_string)
    }

    /// `cast` is by seat, and is empty for a game that had no names.
    pub fn seat(&self, cast: &[Option<Name>], seat: Seat) -> Option<String> {
        cast.get(seat.index())?.as_ref().map(|name| self.name(name))
    }

    /// The people who play that side, if any do.
    pub fn side(&self, cast: &[Option<Name>], side: Side) -> Option<String> {
        let names = cast.iter().skip(side as usize).step_by(2).flatten().map(|it| self.name(it));
        names.reduce(|first, second| self.team.fill(&[("first", &first), ("second", &second)]))
    }

    /// "1500 (provisional)"
    pub fn figure(&self, RatingView { rating, provisional, .. }: RatingView) -> String {
        if provisional { self.provisional.fill(&[("rating", &rating)]) } else { rating.to_string() }
    }

    /// "Rating 1500 (provisional)"
    pub fn own_rating(&self, rating: RatingView) -> String {
        self.rating.fill(&[("rating", &self.figure(rating))])
    }

    /// "Rating 1338 (provisional) · -162"
    pub fn rating_change(&self, before: RatingView, after: RatingView) -> String {
        format!("{} · {:+}", self.own_rating(after), after.rating.saturating_sub(before.rating))
    }

    /// `None` for an empty nickname, which only means that the player wants none.
    pub fn nickname_error(&self, error: NicknameError) -> Option<&str> {
        Some(match error {
            NicknameError::Empty => return None,
            NicknameError::TooLong => &self.nickname_too_long,
            NicknameError::Control => &self.nickname_control,
            NicknameError::Undrawable(_) => &self.nickname_undrawable,
        })
    }
}
