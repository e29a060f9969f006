//! The things that lie on a board and never move.

use super::Vector;

/// Every point within `radius` of a segment. A disc's two ends are the same point.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Fixture {
    pub kind: FixtureKind,
    pub ends: [Vector; 2],
    pub radius: f64,
    pub restitution: f64,
}

/// What a fixture is, for its picture, sound and name. The physics does not ask.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum FixtureKind {
    #[strum(to_string = "a post")]
    Post,
    #[strum(to_string = "a hinge")]
    Hinge,
    #[strum(to_string = "an eraser")]
    Eraser,
    #[strum(to_string = "a ruler")]
    Ruler,
    #[strum(to_string = "a pencil")]
    Pencil,
    #[strum(to_string = "a drawing pin")]
    Pin,
    #[strum(to_string = "a bottle cap")]
    Cap,
    #[strum(to_string = "an ink stone")]
    InkStone,
    #[strum(to_string = "a stick of chalk")]
    Chalk,
}

impl FixtureKind {
    /// What it looks like from afar, in the app and in a link's picture.
    pub fn colour(self) -> u32 {
        match self {
            Self::Post => 0x8a7040,
            Self::Hinge => 0xd8b660,
            Self::Eraser => 0x2f62b8,
            Self::Ruler => 0x8fd6d0,
            Self::Pencil => 0x2c7d52,
            Self::Pin => 0xd9402b,
            Self::Cap => 0x1f8f6a,
            Self::InkStone => 0x44434c,
            Self::Chalk => 0xf3b9c6,
        }
    }
}

impl Fixture {
    pub(super) const fn disc(
        kind: FixtureKind,
        at: [f64; 2],
        radius: f64,
        restitution: f64,
    ) -> Self {
        Self::bar(kind, at, at, radius, restitution)
    }

    pub(super) const fn bar(
        kind: FixtureKind,
        from: [f64; 2],
        to: [f64; 2],
        radius: f64,
        restitution: f64,
    ) -> Self {
        let ends = [Vector::new(from[0], from[1]), Vector::new(to[0], to[1])];
        Self { kind, ends, radius, restitution }
    }

    /// This fixture, and its like turned half round the board's centre.
    pub(super) const fn and_opposite(self) -> [Self; 2] {
        let [from, to] = self.ends;
        [self, Self { ends: [Vector::new(-from.x, -from.y), Vector::new(-to.x, -to.y)], ..self }]
    }

    /// The unit vector from its first end to its second. A disc has none.
    pub fn axis(&self) -> Option<Vector> {
        let [from, to] = self.ends;
        (from != to).then(|| (to - from).unit())
    }

    /// The point of its segment that is nearest to `point`.
    pub fn nearest(&self, point: Vector) -> Vector {
        let [from, to] = self.ends;
        self.axis().map_or(from, |axis| {
            let along = axis.dot(point).clamp(axis.dot(from), axis.dot(to));
            axis * along + axis.left() * axis.cross(from)
        })
    }

    /// How far `point` is from its surface; negative inside it.
    pub fn distance(&self, point: Vector) -> f64 {
        point.distance(self.nearest(point)) - self.radius
    }
}
