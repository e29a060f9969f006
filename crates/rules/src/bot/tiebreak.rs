//! The flick that stops a lone stone on the centre point.

use crate::physics::{Flick, MIN_POWER, Position, Vector};

/// Enough to find the power to the nearest step.
const HALVINGS: u32 = 15;

/// `None` on an empty board.
pub(super) fn to_centre(position: &Position) -> Option<Flick> {
    let (stone, from) = position.in_play().next().map(|(number, stone)| (number, stone.at()))?;
    let rules = position.rules();
    let mut soft = MIN_POWER;
    let mut hard = 1.0;
    for _ in 0..HALVINGS {
        let power = soft.midpoint(hard);
        let (slide, _) = rules.glide.slide(rules.launch_speed(power));
        if slide < from.length() {
            soft = power;
        } else {
            hard = power;
        }
    }
    Some(Flick::nearest(stone, (Vector::ZERO - from).angle(), soft))
}
