//! Plays a flick from event to event.
//!
//! Events at the same instant go in a fixed order: stops and falls first, then contacts by the
//! moving stone's number. For one stone, still stones come first by number, then fixtures in
//! their board's order, then moving stones.

use arrayvec::ArrayVec;

use super::{
    Fixture, Flick, FlickError, MAX_STONES, Position, Rules, Size, Vector, Version, contact,
    impact, leg::Leg,
};

/// After this many impacts every stone stops where it is. It is the guarantee that a shot ends.
/// It takes a line of touching janggi pieces, jammed against a hinge, to reach it.
const MAX_IMPACTS: usize = 4096;

/// Told of each event in order. Times and speeds are on the glide law's clock.
pub(super) trait Observer {
    fn sets_off(&mut self, _leg: Leg) {}
    fn comes_to_end(&mut self, _leg: Leg) {}
    fn impact(&mut self, _clock: f64, _at: Vector, _closing: f64, _target: Option<usize>) {}
}

impl Observer for () {}

#[derive(Clone, Copy)]
enum Next {
    End { stone: usize },
    Stones { striker: usize, target: usize },
    Fixture { striker: usize, fixture: &'static Fixture },
}

/// Compiled once for pieces with sizes and once for equal stones, which then do not pay for sizes.
struct Simulation<'a, O, const SIZED: bool> {
    rules: &'static Rules,
    fixtures: &'static [Fixture],
    /// Every stone's place at `now`.
    position: Position,
    /// The moving stones, by number.
    legs: ArrayVec<Leg, MAX_STONES>,
    /// A bit for each stone that is in play and at rest.
    still: u32,
    /// For each moving stone, a bit for each stone near its path. Only those are tested for
    /// contact.
    in_the_way: [u32; MAX_STONES],
    /// The same for fixtures.
    fixtures_in_the_way: [u32; MAX_STONES],
    now: f64,
    observer: &'a mut O,
}

impl Position {
    /// Where everything ends up. It allocates nothing, since the computer calls it very often.
    pub fn after(&self, flick: Flick) -> Result<Self, FlickError> {
        self.striker(flick)?;
        Ok(run(self, flick, &mut ()))
    }
}

/// Plays the flick by the position's version of the physics. `flick` must name a stone in play.
pub(super) fn run(position: &Position, flick: Flick, observer: &mut impl Observer) -> Position {
    let flick = match position.physics() {
        Version::One => flick,
        #[cfg(test)]
        Version::HalfPower => Flick::nearest(flick.stone(), flick.angle(), flick.power() / 2.0),
    };
    if position.kit().has_sizes() {
        run_bounded::<true>(position, flick, MAX_IMPACTS, observer)
    } else {
        run_bounded::<false>(position, flick, MAX_IMPACTS, observer)
    }
}

fn run_bounded<const SIZED: bool>(
    position: &Position,
    flick: Flick,
    mut impacts_left: usize,
    observer: &mut impl Observer,
) -> Position {
    let rules = position.rules();
    let mut simulation = Simulation::<_, SIZED> {
        rules,
        fixtures: position.kit().fixtures(),
        position: position.clone(),
        legs: ArrayVec::new(),
        still: bits(&position.stones, |stone| !stone.fallen),
        in_the_way: [0; MAX_STONES],
        fixtures_in_the_way: [0; MAX_STONES],
        now: 0.0,
        observer,
    };
    simulation.set_off(flick.stone(), flick.heading() * rules.launch_speed(flick.power()));

    while let Some((clock, next)) = simulation.next_event() {
        simulation.advance(clock);
        match next {
            Next::End { stone } => {
                simulation.end(stone);
                continue;
            }
            _ if impacts_left == 0 => break,
            Next::Stones { striker, target } => simulation.strike_stone(striker, target),
            Next::Fixture { striker, fixture } => simulation.bounce(striker, fixture),
        }
        impacts_left -= 1;
    }
    for leg in simulation.legs {
        simulation.observer.comes_to_end(leg.cut_short(simulation.now));
    }
    simulation.position
}

impl<O: Observer, const SIZED: bool> Simulation<'_, O, SIZED> {
    fn next_event(&self) -> Option<(f64, Next)> {
        let first_to_end = self.legs.iter().min_by(|a, b| a.end.total_cmp(&b.end))?;
        let horizon = first_to_end.end;
        let mut earliest = (horizon, Next::End { stone: first_to_end.stone });
        let mut consider = |clock: Option<f64>, next: Next| match clock {
            Some(clock) if clock < earliest.0 => earliest = (clock, next),
            _ => {}
        };

        let now = self.now;
        for (index, leg) in self.legs.iter().enumerate() {
            let (striker, at) = (leg.stone, self.place(leg.stone));
            let radius = self.diameter(striker) / 2.0;
            for target in numbers(self.in_the_way[striker] & self.still) {
                let reach = self.reach(striker, target);
                let clock = contact::with_still(leg, now, at, self.place(target), reach);
                consider(clock, Next::Stones { striker, target });
            }
            for fixture in numbers(self.fixtures_in_the_way[striker]).map(|it| &self.fixtures[it]) {
                let clock = contact::with_fixture(leg, now, at, fixture, fixture.radius + radius);
                consider(clock, Next::Fixture { striker, fixture });
            }
            for other in &self.legs[index + 1..] {
                let reach = self.reach(striker, other.stone);
                let clock = contact::with_moving(leg, other, now, horizon, reach);
                consider(clock, Next::Stones { striker, target: other.stone });
            }
        }
        Some(earliest)
    }

    fn advance(&mut self, clock: f64) {
        self.now = clock;
        // Rounding must not carry a stone past an edge that it only reaches.
        let edge = self.rules.width / 2.0;
        for leg in &self.legs {
            let (at, stone) = (leg.place(clock), &mut self.position.stones[leg.stone]);
            stone.x = at.x.clamp(-edge, edge);
            stone.y = at.y.clamp(-edge, edge);
        }
    }

    fn end(&mut self, stone: usize) {
        if let Ok(index) = self.leg_index(stone) {
            let leg = self.legs.remove(index);
            self.position.stones[stone].fallen = leg.falls;
            self.still |= u32::from(!leg.falls) << stone;
            for stones in &mut self.in_the_way {
                *stones |= 1 << stone;
            }
            self.observer.comes_to_end(leg);
        }
    }

    fn strike_stone(&mut self, striker: usize, target: usize) {
        let before = [self.velocity(striker), self.velocity(target)];
        let normal =
            self.report_impact(striker, self.place(target), before[0] - before[1], Some(target));
        // Mass goes with the square of the diameter.
        let ratio = if SIZED { self.diameter(target) / self.diameter(striker) } else { 1.0 };
        let after = impact::between_stones(self.rules, normal, before, ratio * ratio);
        self.set_off(striker, after[0]);
        self.set_off(target, after[1]);
    }

    fn bounce(&mut self, striker: usize, fixture: &Fixture) {
        let before = self.velocity(striker);
        let normal =
            self.report_impact(striker, fixture.nearest(self.place(striker)), before, None);
        self.set_off(striker, impact::off_fixture(self.rules, fixture.restitution, normal, before));
    }

    /// Tells the observer, and returns the unit vector from the striker's centre to `other`.
    fn report_impact(
        &mut self,
        striker: usize,
        other: Vector,
        velocity: Vector,
        target: Option<usize>,
    ) -> Vector {
        let from = self.place(striker);
        let normal = (other - from).unit();
        let at = from + normal * (self.diameter(striker) / 2.0);
        self.observer.impact(self.now, at, normal.dot(velocity), target);
        normal
    }

    fn set_off(&mut self, stone: usize, velocity: Vector) {
        let leg = Leg::new(self.rules, stone, self.now, self.place(stone), velocity);
        match self.leg_index(stone) {
            Ok(index) => self.legs[index] = leg,
            Err(index) => self.legs.insert(index, leg),
        }
        self.still &= !(1 << stone);
        let radius = self.diameter(stone) / 2.0;
        let widest = if SIZED { radius + Size::King.diameter() / 2.0 } else { self.rules.diameter };
        self.in_the_way[stone] =
            bits(&self.position.stones, |other| leg.may_pass_within(widest, other.at()));
        self.fixtures_in_the_way[stone] =
            bits(self.fixtures, |it| leg.may_meet(it.radius + radius, it.ends));
        self.observer.sets_off(leg);
    }

    fn leg_index(&self, stone: usize) -> Result<usize, usize> {
        self.legs.binary_search_by_key(&stone, |leg| leg.stone)
    }

    fn diameter(&self, stone: usize) -> f64 {
        if SIZED { self.position.diameter(stone) } else { self.rules.diameter }
    }

    fn reach(&self, one: usize, other: usize) -> f64 {
        if SIZED { self.position.reach(one, other) } else { self.rules.diameter }
    }

    fn place(&self, stone: usize) -> Vector {
        self.position.stones[stone].at()
    }

    fn velocity(&self, stone: usize) -> Vector {
        self.leg_index(stone).map_or(Vector::ZERO, |index| self.legs[index].velocity(self.now))
    }
}

fn bits<T>(items: &[T], is_wanted: impl Fn(&T) -> bool) -> u32 {
    items.iter().rfold(0, |bits, item| bits << 1 | u32::from(is_wanted(item)))
}

/// The numbers of the bits that are set, lowest first.
fn numbers(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest as usize)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::physics::{RuleSet, Side, Stone};

    #[test]
    fn at_the_bound_on_impacts_every_stone_stops_where_it_is() {
        let stones = [0.0, 1.0, 2.0].map(|x| Stone::new(Side::Black, Vector::new(x, 0.0)));
        let position = Position::new(RuleSet::Classic, &stones).unwrap();

        let end = run_bounded::<false>(&position, Flick::nearest(0, 0.0, 1.0), 1, &mut ());

        // The second stone was stopped as it reached the third, one diameter short of it.
        assert!((end.stones()[1].x - (2.0 - 0.76)).abs() < 1e-9);
        assert_eq!(end.stones()[2], stones[2]);
        assert!(Position::new(RuleSet::Classic, end.stones()).is_ok());
    }
}
