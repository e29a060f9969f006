//! The drills in `assets/drills.json`: each a position, and what one flick must do in it.

// nanoserde's derive writes a `match` where clippy wants `?`.
#![allow(clippy::question_mark)]

use std::f64::consts::FRAC_PI_2;
use std::sync::LazyLock;

use alkkagi_rules::bot::coach::{self, Advice, Finding};
use alkkagi_rules::bot::{Falls, Goal};
use alkkagi_rules::daily::Puzzle;
use alkkagi_rules::physics::{Flick, Kit, Position, RuleSet, Side, Stone, Trajectory, Vector};
use nanoserde::DeJson;

/// The drills, easiest first.
pub static DRILLS: LazyLock<Vec<Drill>> =
    LazyLock::new(|| read(include_str!("../../assets/drills.json")));

/// How many of the drills each chapter has. Their names are in `assets/strings`.
pub const CHAPTERS: [usize; 6] = [5, 6, 3, 5, 5, 6];

/// The first launch's three flicks.
pub static GUIDE: LazyLock<Vec<Drill>> =
    LazyLock::new(|| read(include_str!("../../assets/guide.json")));

/// A guided flick that is aimed further than this from the solution, in radians, is not played.
const WIDEST_STEADIED: f64 = 0.9;

fn read(json: &str) -> Vec<Drill> {
    let written = Vec::<Written>::deserialize_json(json);
    written.expect("the bundled drills are whole").into_iter().map(Drill::from).collect()
}

#[derive(Clone)]
pub struct Drill {
    /// Progress is stored under this id, so it must never change.
    pub id: String,
    /// The key of the drill's title and text in `assets/strings`.
    pub kind: String,
    pub position: Position,
    pub take: usize,
    pub may_lose: usize,
    pub park: Option<Circle>,
    pub solution: Flick,
}

/// Where the striker's centre must stop.
#[derive(Debug, Clone, Copy)]
pub struct Circle {
    pub centre: Vector,
    pub radius: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lack {
    /// Nothing was taken, or something was lost.
    Fault(Finding),
    TooFew,
    NotParked,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shortfall {
    pub lack: Lack,
    /// Present if a change to the power alone, or to the aim alone, would have solved the drill.
    pub advice: Option<Advice>,
}

/// Why a guided flick was not played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stray {
    /// The finger went the wrong way, as a newcomer's swipe at the target does.
    Backwards,
    Wide,
}

impl Drill {
    /// A drill whose goal is to match `shot`. If the shot took nothing, the goal is to take one
    /// stone and lose none.
    pub fn after(shot: &Trajectory) -> Self {
        let position = shot.start().clone();
        let falls = Falls::between(shot.start(), shot.end(), shot.side());
        let (take, may_lose, solution) = match falls.taken {
            1.. => (falls.taken, falls.lost, shot.flick()),
            _ => (1, 0, coach::hint(&position, shot.side(), Goal::Win).unwrap_or(shot.flick())),
        };
        Self {
            id: String::new(),
            kind: String::new(),
            position,
            take,
            may_lose,
            park: None,
            solution,
        }
    }

    /// The side that flicks.
    pub fn side(&self) -> Side {
        self.position.stones()[self.solution.stone()].side
    }

    /// Corrects `flick` towards the solution, just far enough to solve the drill.
    pub fn steadied(&self, flick: Flick) -> Result<Flick, Stray> {
        let turn = Vector::from_angle(self.solution.angle() - flick.angle()).angle();
        match turn.abs() {
            ..WIDEST_STEADIED => {}
            FRAC_PI_2.. => return Err(Stray::Backwards),
            _ => return Err(Stray::Wide),
        }
        let mut nearer = (0..40).map(|step| f64::from(step) / 40.0).map(|share| {
            let power = flick.power() + share * (self.solution.power() - flick.power());
            Flick::nearest(flick.stone(), flick.angle() + share * turn, power)
        });
        let solves =
            |flick: &Flick| self.position.after(*flick).is_ok_and(|end| self.is_solved_by(&end));
        Ok(nearer.find(solves).unwrap_or(self.solution))
    }

    pub fn judge(&self, shot: &Trajectory) -> Result<(), Shortfall> {
        if self.is_solved_by(shot.end()) {
            return Ok(());
        }
        let lack = match Falls::between(&self.position, shot.end(), self.side()) {
            Falls { taken, lost } if self.take > 0 && (lost > self.may_lose || taken == 0) => {
                Lack::Fault(coach::finding(shot))
            }
            Falls { taken, .. } if taken < self.take => Lack::TooFew,
            _ => Lack::NotParked,
        };
        let advice = coach::mend(&self.position, shot.flick(), |end| self.is_solved_by(end));
        Err(Shortfall { lack, advice })
    }

    fn is_solved_by(&self, end: &Position) -> bool {
        let Falls { taken, lost } = Falls::between(&self.position, end, self.side());
        let is_parked =
            |circle: Circle| end.stones()[0].at().distance(circle.centre) <= circle.radius;
        taken >= self.take && lost <= self.may_lose && self.park.is_none_or(is_parked)
    }
}

/// A daily puzzle earns no stars, and so needs no id.
impl From<Puzzle> for Drill {
    fn from(Puzzle { position, take, solution }: Puzzle) -> Self {
        let kind = ["single", "double", "triple"][take - 1].to_owned();
        Self { id: String::new(), kind, position, take, may_lose: 0, park: None, solution }
    }
}

#[derive(DeJson)]
struct Written {
    id: String,
    kind: String,
    rules: String,
    black: [f64; 2],
    white: Vec<[f64; 2]>,
    /// The sizes of the janggi pieces, Black's first.
    sizes: Option<Vec<String>>,
    take: usize,
    /// The circle to stop in: x, y and the radius.
    park: Option<[f64; 3]>,
    angle: f64,
    power: f64,
}

impl From<Written> for Drill {
    fn from(
        Written { id, kind, rules, black, white, sizes, take, park, angle, power }: Written,
    ) -> Self {
        let stone = |side, [x, y]: [f64; 2]| Stone::new(side, Vector::new(x, y));
        let mut stones = vec![stone(Side::Black, black)];
        stones.extend(white.into_iter().map(|at| stone(Side::White, at)));
        for (stone, size) in stones.iter_mut().zip(sizes.iter().flatten()) {
            stone.size = Some(size.parse().expect("it is a size"));
        }
        let rules: RuleSet = rules.parse().expect("it is a rule set");
        let position =
            Position::new(if sizes.is_some() { Kit::Janggi } else { rules.into() }, &stones);
        let position = position.expect("drills are legal");
        let park = park.map(|[x, y, radius]| Circle { centre: Vector::new(x, y), radius });
        Self {
            id,
            kind,
            position,
            take,
            may_lose: 0,
            park,
            solution: Flick::nearest(0, angle, power),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use alkkagi_rules::physics::{EventKind, RuleSet};

    /// On a 360 dp screen the margins are about 1 dp sideways and 3 dp along a usual pull. A
    /// marble's pull is shorter, so its margins are wider.
    #[test]
    fn every_drill_is_solved_with_a_margin_that_a_finger_can_hit() {
        for drill in DRILLS.iter().chain(GUIDE.iter()) {
            let classic = drill.position.rule_set() == RuleSet::Classic;
            let (angle, power) = if classic { (0.015, 0.03) } else { (0.02, 0.05) };
            for (aside, harder) in
                (-4..=4).flat_map(|aside| (-3..=3).map(move |harder| (aside, harder)))
            {
                let angle = drill.solution.angle() + angle * f64::from(aside) / 4.0;
                let flick = Flick::nearest(
                    0,
                    angle,
                    drill.solution.power() + power * f64::from(harder) / 3.0,
                );
                let shot = drill.position.trajectory(flick).unwrap();
                assert_eq!(drill.judge(&shot), Ok(()), "{} by {flick:?}", drill.id);
                let banks = matches!(
                    shot.events().first().map(|event| event.kind),
                    Some(EventKind::Impact { target: None, .. })
                );
                assert_eq!(banks, ["bank", "hinge"].contains(&drill.kind.as_str()), "{}", drill.id);
            }
        }
    }

    #[test]
    fn there_are_30_drills_and_a_mere_nudge_solves_none() {
        assert_eq!(DRILLS.iter().map(|drill| &drill.id).collect::<HashSet<_>>().len(), 30);
        assert_eq!(CHAPTERS.iter().sum::<usize>(), 30);
        for drill in DRILLS.iter() {
            let nudge = Flick::nearest(0, drill.solution.angle(), 0.05);
            assert!(
                drill.judge(&drill.position.trajectory(nudge).unwrap()).is_err(),
                "{}",
                drill.id
            );
        }
    }
}
