//! A trajectory being played back.

use crate::app::sound::{Cue, Material};
use crate::physics::{Event, EventKind, Kit, Position, Size, Stone, Trajectory};

/// How long a stone takes to drop out of sight.
pub const FALL_SECONDS: f64 = 0.6;

#[derive(Debug, Clone)]
pub struct Shot {
    pub trajectory: Trajectory,
    /// Since the flick. It runs on after the stones stop.
    pub seconds: f64,
    /// In a tiebreak, the other side's flick, which is played at the same time.
    pub beside: Option<Trajectory>,
}

impl Shot {
    pub fn at(trajectory: Trajectory, seconds: f64) -> Self {
        Self { trajectory, seconds, beside: None }
    }

    pub fn start(trajectory: Trajectory, cues: &mut Vec<Cue>) -> Self {
        let shot = Self::at(trajectory, 0.0);
        cues.push(shot.flick_cue());
        shot
    }

    pub fn finished(trajectory: Trajectory) -> Self {
        let seconds = trajectory.seconds() + 2.0 * FALL_SECONDS;
        Self::at(trajectory, seconds)
    }

    pub fn flick_cue(&self) -> Cue {
        Cue::Flick { strength: self.trajectory.flick().power() as f32 }
    }

    pub fn advance(&mut self, seconds: f64, cues: &mut Vec<Cue>) {
        let passed = self.seconds..self.seconds + seconds;
        self.seconds = passed.end;
        let events =
            self.trajectory.events().iter().filter(|event| passed.contains(&event.seconds));
        cues.extend(events.map(|event| match event.kind {
            EventKind::Fall { .. } => Cue::Fall,
            EventKind::Impact { speed, target } => {
                let material = match self.trajectory.start().kit() {
                    _ if target.is_none() => Material::Brass,
                    Kit::Classic => Material::Stone,
                    Kit::Janggi => Material::Wood(self.heaviest_at(event).unwrap_or(Size::Large)),
                    Kit::Marbles | Kit::Extreme => Material::Glass,
                };
                Cue::Impact { strength: self.strength(speed), material }
            }
        }));
    }

    /// A speed as a share of a full-power launch.
    pub fn strength(&self, speed: f64) -> f32 {
        (speed / self.trajectory.start().rules().top_speed()).clamp(0.0, 1.0) as f32
    }

    pub fn stones(&self) -> impl Iterator<Item = Stone> {
        self.trajectory.stones(self.seconds)
    }

    pub fn is_sliding(&self) -> bool {
        self.seconds < self.length()
    }

    /// Where it left the stones, for as long as that should stay in sight: a match sets them out
    /// afresh as soon as a game or a tiebreak's flick is over.
    pub fn lingering_end(&self, is_at_break: bool) -> Option<&Position> {
        let lingers = !self.is_sliding() && (is_at_break || self.settled_for() < 0.0);
        lingers.then(|| self.trajectory.end())
    }

    /// The heavier of the janggi pieces in that impact.
    fn heaviest_at(&self, event: &Event) -> Option<Size> {
        let start = self.trajectory.start();
        let touching =
            self.trajectory.stones(event.seconds).enumerate().filter(|(number, stone)| {
                !stone.fallen && stone.at().distance(event.at) < 0.51 * start.diameter(*number)
            });
        touching.filter_map(|(number, _)| start.size(number)).max()
    }

    fn length(&self) -> f64 {
        self.trajectory.seconds().max(self.beside.as_ref().map_or(0.0, Trajectory::seconds))
    }

    /// Seconds since the last fall could have ended; negative before then.
    pub fn settled_for(&self) -> f64 {
        self.seconds - self.length() - FALL_SECONDS
    }
}
