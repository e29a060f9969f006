//! A trajectory being played back.

use alkkagi_rules::bot::Feat;
use alkkagi_rules::physics::{Event, EventKind, Side, Size, Stone, Surface, Trajectory, Vector};

use super::script::{CloseUp, Script};
use crate::app::sound::{Cue, Material};

/// How long a stone takes from the edge until it lies still.
pub const FALL_SECONDS: f64 = 0.7;
/// When it meets the floor, as shares of that time.
pub const BOUNCES: [f64; 2] = [0.36, 0.62];
/// Seconds, and more than any shot with its stamp and its confetti takes.
const LONG_AFTER: f64 = 600.0;

/// How many times faster a hurried shot plays.
const HURRY: f64 = 4.0;

pub struct Shot {
    pub trajectory: Trajectory,
    /// Seconds into the trajectory. The count runs on after the stones stop.
    pub seconds: f64,
    /// In a tiebreak, the other side's flick, which is played at the same time.
    pub beside: Option<Trajectory>,
    /// False with reduced motion.
    pub has_slow_motion: bool,
    pub is_hurried: bool,
    /// Without slow motion, and with it.
    scripts: [Script; 2],
    pub close_up: Option<CloseUp>,
    /// Seconds on the screen.
    shown: f64,
}

impl Shot {
    pub fn at(trajectory: Trajectory, seconds: f64) -> Self {
        let scripts = [Script::plain(), Script::of(&trajectory)];
        let close_up = CloseUp::of(&trajectory);
        Self {
            trajectory,
            seconds,
            beside: None,
            has_slow_motion: false,
            is_hurried: false,
            scripts,
            close_up,
            shown: seconds,
        }
    }

    pub fn with_quick_tail(self) -> Self {
        let scripts = self.scripts.map(|it| it.with_quick_tail(&self.trajectory, self.close_up));
        Self { scripts, ..self }
    }

    /// The shot as it is once every effect of it has passed.
    pub fn finished(trajectory: Trajectory) -> Self {
        Self::at(trajectory, LONG_AFTER)
    }

    pub fn opening_cues(&self) -> [Cue; 2] {
        let flick = self.trajectory.flick();
        let strength = flick.power() as f32;
        let x = self.across(self.trajectory.start().stones()[flick.stone()].at());
        [
            Cue::Flick { strength, x },
            Cue::Slide { strength, seconds: self.shown_at(self.trajectory.seconds()) as f32, x },
        ]
    }

    pub fn advance(&mut self, seconds: f64, cues: &mut Vec<Cue>) {
        let left = self.shown_at(self.length()) - self.shown;
        let hurried = if self.is_hurried { seconds.min(left.max(0.0) / HURRY) } else { 0.0 };
        let on_screen = self.shown..self.shown + seconds + hurried * (HURRY - 1.0);
        self.shown = on_screen.end;
        let passed = self.seconds..self.script().played(self.shown).max(self.seconds);
        self.seconds = passed.end;
        let kit = self.trajectory.start().kit();
        for event in self.trajectory.events() {
            let (x, is_due) = (self.across(event.at), passed.contains(&event.seconds));
            match event.kind {
                EventKind::Impact { speed, target } if is_due => {
                    let material = match target {
                        Some(target) => Some(self.material(self.heavier_at(event, target))),
                        None => kit.fixture_near(event.at).map(|fixture| fixture.kind.into()),
                    };
                    let strength = self.strength(speed);
                    cues.extend(material.map(|material| Cue::Impact { strength, material, x }));
                }
                EventKind::Impact { .. } => {}
                EventKind::Fall { stone, .. } => {
                    if is_due {
                        cues.push(Cue::Fall { x });
                        cues.extend(self.taken_before(event, stone).map(Cue::Taken));
                    }
                    if on_screen
                        .contains(&(self.shown_at(event.seconds) + BOUNCES[0] * FALL_SECONDS))
                    {
                        cues.push(Cue::Clatter { material: self.material(stone), x });
                    }
                }
            }
        }
        if passed.contains(&self.trajectory.seconds()) && Feat::of(&self.trajectory).is_some() {
            cues.push(Cue::Stamp);
        }
    }

    /// How many stones the flick had taken before this one. `None` if it is the flicker's own.
    fn taken_before(&self, fall: &Event, stone: usize) -> Option<usize> {
        let (start, side) = (self.trajectory.start(), self.trajectory.side());
        let is_theirs = |stone: usize| start.stones()[stone].side != side;
        let earlier = self.trajectory.events().iter().take_while(|it| !std::ptr::eq(*it, fall));
        let taken = earlier
            .filter(|it| matches!(it.kind, EventKind::Fall { stone, .. } if is_theirs(stone)));
        is_theirs(stone).then(|| taken.count())
    }

    /// Seconds on the screen since that moment of the trajectory. They go on through a hold.
    pub fn since(&self, moment: f64) -> f32 {
        (self.shown - self.shown_at(moment)) as f32
    }

    /// A speed as a share of a full-power launch.
    pub fn strength(&self, speed: f64) -> f32 {
        (speed / self.trajectory.start().rules().top_speed()).clamp(0.0, 1.0) as f32
    }

    pub fn stones(&self) -> impl Iterator<Item = Stone> {
        self.trajectory.stones(self.seconds)
    }

    /// Each stone that is on its way down: its fall, its number, and how far it has got from 0 to 1.
    pub fn falling(&self) -> impl Iterator<Item = (&Event, usize, f32)> {
        self.trajectory.events().iter().filter_map(|event| {
            let EventKind::Fall { stone, .. } = event.kind else { return None };
            let share = self.since(event.seconds) / FALL_SECONDS as f32;
            (0.0..1.0).contains(&share).then_some((event, stone, share))
        })
    }

    pub fn is_sliding(&self) -> bool {
        self.seconds < self.length()
    }

    /// Seconds since the last fall could have ended; negative before then.
    pub fn settled_for(&self) -> f64 {
        self.seconds - self.length() - FALL_SECONDS
    }

    fn shown_at(&self, moment: f64) -> f64 {
        self.script().shown(moment)
    }

    fn script(&self) -> &Script {
        &self.scripts[usize::from(self.has_slow_motion)]
    }

    /// The heavier of the two stones in an impact, or the target if they are equal.
    fn heavier_at(&self, event: &Event, target: usize) -> usize {
        let start = self.trajectory.start();
        let touching =
            self.trajectory.stones(event.seconds).enumerate().filter(|(number, stone)| {
                !stone.fallen && stone.at().distance(event.at) < 0.51 * start.diameter(*number)
            });
        touching
            .map(|(number, _)| number)
            .chain([target])
            .max_by_key(|number| start.stones()[*number].size)
            .unwrap_or(target)
    }

    fn material(&self, stone: usize) -> Material {
        let start = self.trajectory.start();
        match (start.stones()[stone].size, start.kit().surface(), start.stones()[stone].side) {
            (Some(Size::Small), ..) => Material::SmallWood,
            (Some(Size::Large), ..) => Material::LargeWood,
            (Some(Size::King), ..) => Material::KingWood,
            (None, Surface::Marbles, _) => Material::Glass,
            (None, _, Side::Black) => Material::Slate,
            (None, _, Side::White) => Material::Shell,
        }
    }

    /// How far across the board a point is, from −1 to 1.
    fn across(&self, at: Vector) -> f32 {
        (2.0 * at.x / self.trajectory.start().rules().width) as f32
    }

    fn length(&self) -> f64 {
        self.trajectory.seconds().max(self.beside.as_ref().map_or(0.0, Trajectory::seconds))
    }
}
