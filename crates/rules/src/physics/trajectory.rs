//! A flick's whole motion, which can be sampled at any moment. It is worked out before the first
//! frame, so the screen's rate cannot change it.

use super::simulation::{self, Observer};
use super::{Flick, FlickError, Glide, Position, Side, Stone, Vector, leg::Leg};

/// An impact or a fall, for the sounds and the haptics.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Event {
    pub seconds: f64,
    pub at: Vector,
    pub kind: EventKind,
}

/// Speeds are lengths a second.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum EventKind {
    /// `target` is the stone struck, or `None` for a fixture, which `Kit::fixture_near` finds.
    Impact {
        speed: f64,
        target: Option<usize>,
    },
    Fall {
        stone: usize,
        velocity: Vector,
    },
}

#[derive(Debug, Clone)]
pub struct Trajectory {
    flick: Flick,
    start: Position,
    end: Position,
    log: Log,
}

impl Position {
    /// The whole motion, for drawing. It ends at [`Position::after`].
    pub fn trajectory(&self, flick: Flick) -> Result<Trajectory, FlickError> {
        self.striker(flick)?;
        let mut log =
            Log { glide: self.rules().glide, legs: Vec::new(), events: Vec::new(), seconds: 0.0 };
        let end = simulation::run(self, flick, &mut log);
        Ok(Trajectory { flick, start: self.clone(), end, log })
    }
}

impl Trajectory {
    pub fn flick(&self) -> Flick {
        self.flick
    }

    /// The side that flicked.
    pub fn side(&self) -> Side {
        self.start.stones()[self.flick.stone()].side
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn end(&self) -> &Position {
        &self.end
    }

    /// When the last stone stopped or fell.
    pub fn seconds(&self) -> f64 {
        self.log.seconds
    }

    /// In order of time.
    pub fn events(&self) -> &[Event] {
        &self.log.events
    }

    /// Every stone as it is `seconds` after the flick.
    pub fn stones(&self, seconds: f64) -> impl Iterator<Item = Stone> {
        let (clock, _) = self.log.glide.clock(seconds.min(self.seconds()));
        let over = seconds >= self.seconds();
        self.start.stones().iter().enumerate().map(move |(number, stone)| {
            match self.log.leg(number, clock) {
                _ if over => self.end.stones()[number],
                None => *stone,
                Some(leg) if leg.falls && clock >= leg.end => self.end.stones()[number],
                Some(leg) => stone.moved_to(leg.place(clock)),
            }
        })
    }

    /// The corners of a stone's path, from where it stood to where it is after `seconds`.
    pub fn path(&self, stone: usize, seconds: f64) -> impl Iterator<Item = Vector> {
        let turns = self.events().iter().map(|event| event.seconds).filter(move |at| *at < seconds);
        let moments = [0.0].into_iter().chain(turns).chain([seconds]);
        moments.filter_map(move |at| Some(self.stones(at).nth(stone)?.at()))
    }

    /// In lengths a second; zero for a stone that is still or has fallen.
    pub fn velocity(&self, stone: usize, seconds: f64) -> Vector {
        let (clock, pace) = self.log.glide.clock(seconds);
        let leg = self.log.leg(stone, clock).filter(|leg| clock < leg.end);
        leg.map_or(Vector::ZERO, |leg| leg.velocity(clock) * pace)
    }
}

#[derive(Debug, Clone)]
struct Log {
    glide: Glide,
    legs: Vec<Leg>,
    events: Vec<Event>,
    seconds: f64,
}

impl Log {
    fn leg(&self, stone: usize, clock: f64) -> Option<&Leg> {
        self.legs.iter().rfind(|leg| leg.stone == stone && leg.start <= clock)
    }

    /// The time in seconds, and the factor that turns a speed into lengths a second.
    fn real_time(&self, clock: f64) -> (f64, f64) {
        let seconds = self.glide.seconds(clock);
        (seconds, self.glide.clock(seconds).1)
    }
}

impl Observer for Log {
    fn sets_off(&mut self, leg: Leg) {
        self.legs.push(leg);
    }

    fn comes_to_end(&mut self, leg: Leg) {
        let (seconds, pace) = self.real_time(leg.end);
        self.seconds = seconds;
        if leg.falls {
            let kind = EventKind::Fall { stone: leg.stone, velocity: leg.velocity(leg.end) * pace };
            self.events.push(Event { seconds, at: leg.place(leg.end), kind });
        }
    }

    fn impact(&mut self, clock: f64, at: Vector, closing: f64, target: Option<usize>) {
        let (seconds, pace) = self.real_time(clock);
        self.events.push(Event {
            seconds,
            at,
            kind: EventKind::Impact { speed: closing * pace, target },
        });
    }
}
