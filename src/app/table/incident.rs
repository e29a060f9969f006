//! Why the board has changed, where no flick on the screen explains it.

use alkkagi_online::protocol::{Phase, RoomView};
use alkkagi_rules::game::Seat;
use alkkagi_rules::physics::Flick;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Incident {
    TimedOut,
    /// Our flick never reached the server.
    FlickLost,
    LostWhileAway,
}

impl Incident {
    /// The incident between `old` and `new`, which may be several turns apart. `sent` is our flick
    /// in `old`, and `was_away` is whether the player missed the turns between.
    pub(super) fn between(
        old: &RoomView,
        new: &RoomView,
        sent: Option<Flick>,
        was_away: bool,
    ) -> Option<Self> {
        if new.game != old.game || old.phase == Phase::Over {
            return None;
        }
        let winner = new.result.and_then(|result| result.winner);
        let lost = new.seat.is_some_and(|seat| winner == Some(seat.side().other()));
        match sent {
            Some(flick) if is_missing(flick, old, new) => Some(Self::FlickLost),
            None if lost && was_away => Some(Self::LostWhileAway),
            None if new.phase == Phase::Playing && had_a_turn(old, new) => Some(Self::TimedOut),
            _ if !was_away && has_just_timed_out(old, new) => Some(Self::TimedOut),
            _ => None,
        }
    }
}

fn has_just_timed_out(old: &RoomView, new: &RoomView) -> bool {
    let has_passed = new.last.as_ref().is_some_and(|last| last.flick.is_none());
    has_passed && new.turn > old.turn && new.phase == Phase::Playing
}

/// Every flick moves its stone. So if the stone has stayed where it was, the flick was not played.
fn is_missing(flick: Flick, old: &RoomView, new: &RoomView) -> bool {
    let later = new.last.as_ref().filter(|_| new.turn > old.turn + 1).map(|last| &last.before);
    let soonest_after = later.unwrap_or(&new.position);
    soonest_after.stones().get(flick.stone()) == old.position.stones().get(flick.stone())
}

/// Whether one of the turns in between was ours, and is not known to have had a flick.
fn had_a_turn(old: &RoomView, new: &RoomView) -> bool {
    let seats = std::iter::successors(Some(old.to_move), |seat: &Seat| {
        Some(old.setup.seating().after(*seat))
    });
    let turns = new.turn.saturating_sub(old.turn);
    // Another tab may have played the seat, but only the last turn can show that.
    let flicked =
        new.last.as_ref().is_some_and(|last| Some(last.seat) == new.seat && last.flick.is_some());
    !flicked && seats.take(turns).any(|seat| Some(seat) == new.seat)
}
