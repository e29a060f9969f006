//! The strings for the ways to play a friend, and for a nearby room.

use alkkagi_online::protocol::{Name, PeopleView};

use super::bundled::bundled;
use super::{Phrase, Strings};

bundled! {
    pub struct FriendsStrings {
        pub title: Phrase,
        pub near_or_far: Phrase,
        pub nearby: Phrase,
        pub about_nearby: Phrase,
        pub about_link: Phrase,
        pub about_one_device: Phrase,
        pub about_online: Phrase,
        pub about_code: Phrase,
        pub about_quick_match: Phrase,
        pub paste_link: Phrase,
        pub about_paste: Phrase,
        pub about_no_server: Phrase,
        pub no_server: Phrase,
        pub no_server_why: Phrase,
        pub give_address: Phrase,
        pub none: Phrase,
        pub code_needs_server: Phrase,
        pub privacy: Phrase,
        pub other_ways: Phrase,
        pub nearby_hint: Phrase,
        pub same_network: Phrase,
        pub waiting_for: Phrase,
        pub moved: Phrase,
        pub who_is: Phrase,
        pub who_is_why: Phrase,
        pub someone_new: Phrase,
        pub keep_out: Phrase,
        pub this_is: Phrase,
        pub at_door: Phrase,
        pub at_door_why: Phrase,
        pub in_other_window: Phrase,
        pub no_network: Phrase,
        pub no_network_why: Phrase,
        pub cannot_host: Phrase,
        pub cannot_host_why: Phrase,
        pub close_question: Phrase,
        pub close_why: Phrase,
        pub close_room: Phrase,
        pub closes_room: Phrase,
        pub closed_by: Phrase,
        pub room_gone: Phrase,
    }
}

impl Strings {
    /// What to say while the connection to a room is down.
    pub fn cut_off(&self, people: &PeopleView) -> String {
        let host = people.nearby_host().filter(|_| !people.are_you_host());
        host.map_or(self.reconnecting.clone(), |host| self.waiting_for(&host.name))
    }

    pub fn waiting_for(&self, name: &Name) -> String {
        self.friends.waiting_for.fill(&[("name", &self.people.name(name))])
    }
}
