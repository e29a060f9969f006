//! Where the board is on the screen, and whose stones may be picked up.

use alkkagi_rules::physics::{Position, Side, Vector};

/// In dp. On a small board a shorter pull would leave no room to judge the power.
const LEAST_FULL_PULL: f64 = 80.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BoardView {
    /// The board's centre on the screen.
    pub centre: Vector,
    /// dp for each unit of length on the board.
    pub scale: f64,
    /// The side whose edge is at the bottom of the screen.
    pub near: Side,
}

impl BoardView {
    pub fn to_screen(self, point: Vector) -> Vector {
        self.centre + self.turn(point) * self.scale
    }

    pub fn to_board(self, point: Vector) -> Vector {
        self.turn(point - self.centre) / self.scale
    }

    /// The same view on a screen `factor` times the size.
    pub fn magnified(self, factor: f64) -> Self {
        Self { centre: self.centre * factor, scale: self.scale * factor, ..self }
    }

    /// Turns a direction on the board into one on the screen, or the other way: the two are
    /// mirror images.
    pub fn turn(&self, direction: Vector) -> Vector {
        match self.near {
            Side::Black => Vector::new(direction.x, -direction.y),
            Side::White => Vector::new(-direction.x, direction.y),
        }
    }
}

/// What input needs to know of the turn: the stones, whose they are and where they are drawn.
#[derive(Debug, Clone, Copy)]
pub struct Hand<'a> {
    pub position: &'a Position,
    pub side: Side,
    pub view: BoardView,
}

impl Hand<'_> {
    /// The length of a full-power pull, in dp.
    pub fn full_pull(&self) -> f64 {
        (self.position.rules().full_pull * self.view.scale).max(LEAST_FULL_PULL)
    }

    /// The nearest own stone within one diameter of a point on the screen.
    pub(super) fn stone_at(&self, point: Vector) -> Option<usize> {
        // A small janggi piece is as easy to take hold of as a stone.
        let reach = |stone| {
            self.position.diameter(stone).max(self.position.rules().diameter) * self.view.scale
        };
        self.position
            .stones_of(self.side)
            .map(|(stone, at)| (stone, self.view.to_screen(at).distance(point)))
            .filter(|(stone, distance)| *distance <= reach(*stone))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(stone, _)| stone)
    }

    pub(super) fn stones(&self) -> Vec<usize> {
        self.position.stones_of(self.side).map(|(stone, _)| stone).collect()
    }
}
