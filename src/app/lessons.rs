//! The pictures in "How to play". Each is a real position and real flicks, so it cannot disagree
//! with the physics. The words are in `assets/strings`, in the same order.

use alkkagi_rules::bot::{self, Level};
use alkkagi_rules::physics::{Flick, Position, RuleSet, Side, Stone, Trajectory, Vector};

pub struct Lesson {
    rules: RuleSet,
    black: &'static [(f64, f64)],
    white: &'static [(f64, f64)],
    moves: &'static [Move],
    /// Where a ghost finger presses, as an offset from the stone.
    pub finger: Option<Vector>,
}

enum Move {
    /// A stone, the point that it is aimed at, and the power.
    At(usize, (f64, f64), f64),
    Computer,
}

const fn classic(
    black: &'static [(f64, f64)],
    white: &'static [(f64, f64)],
    moves: &'static [Move],
) -> Lesson {
    Lesson { rules: RuleSet::Classic, black, white, moves, finger: None }
}

pub const LESSONS: [Lesson; 8] = [
    Lesson {
        finger: Some(Vector::ZERO),
        ..classic(
            &[(-0.55, -1.1), (-3.3, -3.3)],
            &[(0.55, 3.3), (-2.75, 3.85)],
            &[Move::At(0, (0.55, 3.3), 0.6)],
        )
    },
    Lesson {
        finger: Some(Vector::new(4.4, -0.5)),
        ..classic(
            &[(-1.65, -0.55), (-3.85, -3.3)],
            &[(-2.75, 3.3), (2.2, 3.85)],
            &[Move::At(0, (-2.75, 3.3), 0.6)],
        )
    },
    classic(
        &[(-2.75, -3.3), (1.65, -3.3)],
        &[(-2.75, 2.2), (2.2, 2.2)],
        &[Move::At(0, (-2.75, 2.2), 0.7), Move::At(1, (1.47, 2.2), 0.7)],
    ),
    classic(
        &[(2.2, 1.1), (3.85, -3.85)],
        &[(4.4, 3.85), (1.1, -1.65)],
        &[Move::At(0, (3.3, 4.4), 0.45), Move::At(1, (0.3, -2.2), 0.45)],
    ),
    classic(
        &[(-1.65, 1.005), (1.65, 1.005)],
        &[(-1.65, 5.005), (1.65, 5.005)],
        &[Move::At(0, (-1.65, 5.0), 0.3), Move::At(1, (1.65, 5.0), 0.35)],
    ),
    classic(
        &[(-1.65, -3.65), (0.0, -3.65), (1.65, -3.65), (-1.65, -2.5), (1.65, -2.5)],
        &[(-1.65, 3.65), (0.0, 3.65), (1.65, 3.65)],
        &[Move::At(3, (-1.65, 3.65), 0.6), Move::At(1, (0.0, 3.65), 0.65)],
    ),
    classic(
        &[(4.4, 0.0), (-0.55, -1.1), (-3.3, -3.3)],
        &[(1.65, 2.75), (-2.75, 3.85)],
        &[Move::Computer],
    ),
    Lesson {
        rules: RuleSet::Marbles,
        ..classic(
            &[(-120.0, -183.4), (110.0, 20.0)],
            &[(-120.0, 183.4), (130.0, 183.4)],
            &[Move::At(0, (-120.0, 183.4), 0.7), Move::At(1, (130.0, 183.4), 0.7)],
        )
    },
];

/// The picture on the Replays screen while there are no replays.
pub const COVER: Lesson = classic(
    &[(-1.1, -2.75), (-3.85, -1.65), (1.65, -3.85), (3.85, -2.2)],
    &[(1.65, 2.75), (-1.1, 3.85), (-3.3, 2.2), (3.85, 1.1), (-0.55, 1.1)],
    &[Move::At(0, (1.62, 2.75), 0.66)],
);

impl Lesson {
    /// The lesson's shots, played one after another on the same board.
    pub fn shots(&self) -> Vec<Trajectory> {
        let stones = |side, places: &'static [(f64, f64)]| {
            places.iter().map(move |&(x, y)| Stone::new(side, Vector::new(x, y)))
        };
        let stones: Vec<_> =
            stones(Side::Black, self.black).chain(stones(Side::White, self.white)).collect();
        let mut position = Position::new(self.rules, &stones).expect("lessons are legal");
        let play = |next: &Move| {
            let shot = position.trajectory(next.flick(&position)).expect("lessons are legal");
            position = shot.end().clone();
            shot
        };
        self.moves.iter().map(play).collect()
    }
}

impl Move {
    fn flick(&self, position: &Position) -> Flick {
        match *self {
            Self::At(stone, (x, y), power) => Flick::nearest(
                stone,
                (Vector::new(x, y) - position.stones()[stone].at()).angle(),
                power,
            ),
            Self::Computer => {
                let choice = bot::choose(position, Side::White, Level::Hard, &mut bot::dice(0));
                choice.expect("lessons are legal").intended
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_picture_shows_what_its_words_say() {
        let fallen = |lesson: &Lesson| -> Vec<usize> {
            let end = lesson.shots().pop().unwrap().end().clone();
            (0..end.stones().len()).filter(|&n| end.stones()[n].fallen).collect()
        };
        let expected: [&[usize]; 8] = [
            &[2],    // the target falls
            &[2],    // and again, pulled from elsewhere
            &[1, 2], // the full hit takes its target, and the glancing striker runs off
            &[0],    // the miss towards the edge falls, and the miss away from it stays
            &[3],    // 30% leaves its target overhanging, and 35% takes it
            &[5, 6], // the front stone and the one aimed past it each take one
            &[0],    // the computer takes the stone by the rim
            &[3],    // the same power takes the near marble and not the far one
        ];
        assert_eq!(LESSONS.iter().map(fallen).collect::<Vec<_>>(), expected);
    }
}
