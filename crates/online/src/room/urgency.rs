//! Who needs to hear of a change. In a party, most changes are at other boards.

use super::view::presence;
use super::{Activity, Member, Room};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Urgency {
    /// Their view is as it was.
    None,
    /// Only the newest of several such changes matters, so in a crowd they can be sent together.
    Low,
    /// A turn or a phase has gone by at their board, or they are shown another.
    High,
}

/// The change from one room to the next. This is worked out once for all members.
pub(super) struct RoomChange<'a> {
    before: &'a Room,
    after: &'a Room,
    /// What everyone hears of.
    general: Urgency,
    /// What those who are shown each bout hear of.
    bouts: Vec<(usize, Urgency)>,
}

impl<'a> RoomChange<'a> {
    pub fn new(before: &'a Room, after: &'a Room) -> Self {
        let (Activity::Party(old), Activity::Party(new)) = (&before.activity, &after.activity)
        else {
            let progress =
                |room: &Room| room.activity.tables().next().map(|table| table.progress());
            let general =
                if progress(before) == progress(after) { Urgency::Low } else { Urgency::High };
            return Self { before, after, general, bouts: Vec::new() };
        };
        let are_people_same = before.members == after.members;
        let bouts = new.bouts.iter().map(|bout| {
            let has_same_watchers = || {
                are_people_same
                    || before.watcher_count(Some(bout.number))
                        == after.watcher_count(Some(bout.number))
            };
            let urgency = match old.bout(bout.number) {
                Some(old) if old == bout && has_same_watchers() => Urgency::None,
                Some(old) if old.table.progress() == bout.table.progress() => Urgency::Low,
                _ => Urgency::High,
            };
            (bout.number, urgency)
        });
        let is_same = (old.setup, &old.bracket) == (new.setup, &new.bracket)
            && old.live().map(|bout| bout.number).eq(new.live().map(|bout| bout.number))
            && (before.host, before.is_locked) == (after.host, after.is_locked)
            && (are_people_same || have_same_people(before, after));
        let general = if is_same { Urgency::None } else { Urgency::Low };
        Self { before, after, general, bouts: bouts.collect() }
    }

    pub fn urgency_for(&self, member: &Member) -> Urgency {
        let shown = self.after.bout_shown_to(member);
        let earlier = self.before.members.get(member.number);
        if earlier.and_then(|earlier| self.before.bout_shown_to(earlier)) != shown {
            return Urgency::High;
        }
        let at_board = self.bouts.iter().find(|(bout, _)| Some(*bout) == shown);
        at_board.map_or(self.general, |(_, urgency)| self.general.max(*urgency))
    }
}

/// Whether the two have the same list of people, and the same line.
fn have_same_people(before: &Room, after: &Room) -> bool {
    fn look(member: &Member) -> impl PartialEq + '_ {
        let Member { number, name, wins, games, .. } = member;
        (number, name, presence(member), member.is_player(), wins, games)
    }
    before.listed().map(look).eq(after.listed().map(look))
        && before.members.line() == after.members.line()
        && (before.missing(), before.arrival()) == (after.missing(), after.arrival())
        && before.watcher_count(None) == after.watcher_count(None)
}
