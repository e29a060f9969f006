//! How a player's face takes what is happening.

use alkkagi_online::protocol::Reaction;
use alkkagi_rules::physics::Side;
use macroquad::math::Vec2;

use crate::app::paint::{Expression, Pose};
use crate::app::table::{LAST_LOOK_SECONDS, TableView};

/// `gaze` is the way to the stone that the side to move has chosen.
pub fn of(table: &TableView, side: Side, gaze: Option<Vec2>, is_still: bool) -> Pose {
    let reactions = table.online.iter().flat_map(|room| room.reactions);
    let said = reactions.rev().find(|said| said.seat.side() == side);
    let latest_fall = table.shot.and_then(|shot| {
        let (_, stone, share) = shot.falling().last()?;
        Some((shot.trajectory.start().stones()[stone].side, share))
    });
    let winner = table.outcome.and_then(|outcome| outcome.winner).filter(|_| !table.is_sliding());
    let expression = match (latest_fall, said.map(|said| said.reaction), winner) {
        (Some((owner, _)), ..) if owner == side => Expression::Wince,
        (Some(_), ..) | (_, Some(Reaction::Hi | Reaction::Nice), _) => Expression::Gloat,
        (_, Some(Reaction::Wow), _) => Expression::Startled,
        (_, Some(Reaction::Oops), _) => Expression::Wince,
        (_, Some(Reaction::Gg), _) => Expression::Bow,
        (.., Some(winner)) if winner == side => Expression::Gloat,
        (.., Some(_)) => Expression::Bow,
        _ if table.count(side) == 0 && !table.is_in_tiebreak() => Expression::Wince,
        _ => Expression::Calm,
    };
    let last_look = table.shot.filter(|_| winner.is_some());
    let last_look = last_look.map(|shot| (shot.settled_for() / LAST_LOOK_SECONDS) as f32);
    let stir = latest_fall.map(|(_, share)| share).or(last_look).filter(|_| !is_still);
    let is_on_last_stone = table.count(side) == 1 && table.setup.stones_of(side) > 1;
    Pose {
        expression,
        gaze: gaze.filter(|_| table.to_move.side() == side).unwrap_or_default(),
        stir: stir.map_or(0.0, |share| share.clamp(0.0, 1.0)),
        sweats: is_on_last_stone && table.outcome.is_none() && !table.is_in_tiebreak(),
    }
}
