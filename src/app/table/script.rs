//! How a shot is timed for the eye: a hold on each hard hit, and slow motion as a deciding stone
//! nears the edge. Unless the game ends with it, the time is made up, so the next turn opens no later.
//! Where no clock runs, the end of a slide in which nothing more happens is cut short.

use alkkagi_rules::bot::{Feat, overhangs};
use alkkagi_rules::physics::{EventKind, Stone, Trajectory, Vector};

/// A hit is hard from this share of a full-power launch.
pub const HARD: f64 = 0.55;
/// About three frames.
const HOLD_SECONDS: f64 = 0.05;
const MOST_HOLDS: usize = 2;
/// How many seconds before the edge are slowed, and by what factor.
const SLOW_SECONDS: f64 = 0.22;
const SLOWING: f64 = 3.5;
/// The most that a shot is sped up to make up time. If it needs more, it gets no effects at all.
const MOST_HASTE: f64 = 1.4;
/// The least that the camera takes to go in or out, in seconds of the trajectory.
const CAMERA_SECONDS: f64 = 0.3;

/// A tail that begins at a flick or a hit starts this much faster, since speeds change there anyway.
const TAIL_HEAD_START: f64 = 1.25;
/// The most that a tail is sped up after that, and in how many steps it gets there.
const TAIL_HASTE: f64 = 2.5;
const TAIL_STEPS: u8 = 24;

/// Pairs of seconds on the screen and seconds into the trajectory. Between them time runs evenly.
pub struct Script(Vec<[f64; 2]>);

impl Script {
    /// With no effects.
    pub fn plain() -> Self {
        Self(vec![[0.0; 2]])
    }

    pub fn of(shot: &Trajectory) -> Self {
        let top_speed = shot.start().rules().top_speed();
        let is_hard =
            |kind| matches!(kind, EventKind::Impact { speed, .. } if speed >= HARD * top_speed);
        let holds = shot.events().iter().filter(|event| is_hard(event.kind)).take(MOST_HOLDS);
        let holds: Vec<_> = holds.map(|event| event.seconds).collect();
        let slow = climax(shot).map(|(climax, _)| (climax - SLOW_SECONDS).max(0.0)..climax);

        let mut moments = [holds.as_slice(), &[shot.seconds()]].concat();
        moments.extend(slow.iter().flat_map(|slow| [slow.start, slow.end]));
        moments.sort_by(f64::total_cmp);
        let (mut pairs, mut shown, mut played) = (vec![[0.0; 2]], 0.0, 0.0);
        for moment in moments {
            let is_slow = slow.as_ref().is_some_and(|slow| slow.contains(&played));
            shown += (moment - played) * if is_slow { SLOWING } else { 1.0 };
            played = moment;
            pairs.push([shown, played]);
            if holds.contains(&moment) {
                shown += HOLD_SECONDS;
                pairs.push([shown, played]);
            }
        }
        if !shot.end().is_decided() {
            let haste = shown / played;
            if !(1.0..=MOST_HASTE).contains(&haste) {
                return Self::plain();
            }
            for [shown, _] in &mut pairs {
                *shown /= haste;
            }
        }
        Self(pairs)
    }

    /// The same, but after the last hit or fall the stones keep their speed for longer and then slow more
    /// sharply. None is ever seen to speed up.
    pub fn with_quick_tail(mut self, shot: &Trajectory, close_up: Option<CloseUp>) -> Self {
        // In a tiebreak, and on the rim, where a stone stops is the whole story.
        if shot.start().is_decided() || teetering(shot).next().is_some() {
            return self;
        }
        let last = shot.events().last();
        let last_event = last.map_or(0.0, |event| event.seconds);
        let from = last_event.max(close_up.map_or(0.0, |close_up| close_up.moments[2]));
        let has_fallen = last.is_some_and(|event| matches!(event.kind, EventKind::Fall { .. }));
        let head_start = if from == last_event && !has_fallen { TAIL_HEAD_START } else { 1.0 };
        let step = (shot.seconds() - from) / f64::from(TAIL_STEPS);
        if step > 0.0 {
            let pace = (self.shown(shot.seconds()) - self.shown(from + step))
                / (shot.seconds() - from - step);
            // After any hold on that hit.
            let mut shown = self.shown(from + step) - pace * step;
            self.0.retain(|pair| pair[1] <= from);
            self.0.push([shown, from]);
            for done in (0..TAIL_STEPS).map(f64::from) {
                let share = (1.0 - done / f64::from(TAIL_STEPS)).max(1.0 / TAIL_HASTE);
                shown += share * pace * step / head_start;
                self.0.push([shown, from + (done + 1.0) * step]);
            }
        }
        self
    }

    /// Converts seconds on the screen to seconds into the trajectory.
    pub fn played(&self, shown: f64) -> f64 {
        self.convert(shown, 0, 1)
    }

    /// Converts seconds into the trajectory to the time when that moment is first on the screen.
    pub fn shown(&self, played: f64) -> f64 {
        self.convert(played, 1, 0)
    }

    fn convert(&self, seconds: f64, from: usize, to: usize) -> f64 {
        let span =
            self.0.windows(2).find(|span| span[0][from] < seconds && seconds <= span[1][from]);
        match (span, self.0.last().filter(|_| seconds > 0.0)) {
            (Some(&[a, b]), _) => {
                a[to] + (b[to] - a[to]) * (seconds - a[from]) / (b[from] - a[from])
            }
            (_, Some(end)) => end[to] + seconds - end[from],
            _ => seconds,
        }
    }
}

/// The camera's move towards a deciding stone, or the last fall of a great flick.
#[derive(Debug, Clone, Copy)]
pub struct CloseUp {
    pub at: Vector,
    /// Seconds into the trajectory at which it sets out, is nearest, and is back.
    pub moments: [f64; 3],
}

impl CloseUp {
    pub fn of(shot: &Trajectory) -> Option<Self> {
        let is_great = Feat::of(shot).is_some_and(|feat| feat >= Feat::Bank);
        let last_fall = shot.events().iter().rfind(|it| matches!(it.kind, EventKind::Fall { .. }));
        let (moment, at) =
            climax(shot).or(last_fall.filter(|_| is_great).map(|it| (it.seconds, it.at)))?;
        // Whoever is next may aim as soon as the stones stop.
        let latest = if shot.end().is_decided() { f64::MAX } else { shot.seconds() };
        let until = (moment + 2.0 * CAMERA_SECONDS).min(latest);
        let nearest = moment.min(until - CAMERA_SECONDS);
        (nearest > CAMERA_SECONDS)
            .then_some(Self { at, moments: [nearest - CAMERA_SECONDS, nearest, until] })
    }
}

/// When and where a side's last stone goes over the edge, or stops just short of doing so.
fn climax(shot: &Trajectory) -> Option<(f64, Vector)> {
    let (start, end) = (shot.start(), shot.end());
    if start.is_decided() {
        return None;
    }
    let is_wiped_out = |stone: usize| end.count(start.stones()[stone].side) == 0;
    let is_last_fall = |kind| matches!(kind, EventKind::Fall { stone, .. } if is_wiped_out(stone));
    let fall = shot.events().iter().rfind(|event| is_last_fall(event.kind));
    let escape = teetering(shot).find(|(_, stone)| end.count(stone.side) <= 1);
    let fall = fall.map(|fall| (fall.seconds, fall.at));
    fall.or_else(|| escape.map(|(number, stone)| (stopping_time(shot, number), stone.at())))
}

/// The stones that the flick has moved and left overhanging the rim.
fn teetering(shot: &Trajectory) -> impl Iterator<Item = (usize, &Stone)> {
    let (before, end) = (shot.start().stones(), shot.end());
    end.in_play().filter(move |&(number, stone)| *stone != before[number] && overhangs(end, number))
}

/// When a stone stops, to the nearest hundredth of a second.
pub fn stopping_time(shot: &Trajectory, stone: usize) -> f64 {
    let mut moments =
        (0..=(shot.seconds() * 100.0) as u32).rev().map(|step| f64::from(step) / 100.0);
    moments.find(|at| shot.velocity(stone, *at).length() > 0.0).unwrap_or_default()
}
