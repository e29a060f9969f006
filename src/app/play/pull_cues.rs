//! The sounds of a pull: a tick for each step of power, and a click as the aim comes onto a stone.

use alkkagi_rules::physics::{EventKind, Position};

use crate::app::sound::{Cue, TENSIONS};
use crate::input::Aim;

#[derive(Default)]
pub struct PullCues {
    aim: Option<Aim>,
    /// The stone that the aim is on.
    target: Option<usize>,
}

fn tension(aim: Aim) -> usize {
    (aim.power * (TENSIONS - 1) as f64) as usize
}

impl PullCues {
    pub fn follow(&mut self, aim: Option<Aim>, position: &Position, cues: &mut Vec<Cue>) {
        if aim == self.aim {
            return;
        }
        // At full power, so that the click is about the direction alone.
        let shot = aim.and_then(|aim| position.trajectory(Aim { power: 1.0, ..aim }.into()).ok());
        let target = shot.and_then(|shot| match shot.events().first()?.kind {
            EventKind::Impact { target, .. } => target,
            EventKind::Fall { .. } => None,
        });
        if let Some((before, now)) = self.aim.zip(aim) {
            cues.extend((tension(now) != tension(before)).then_some(Cue::Tension(tension(now))));
            cues.extend(target.filter(|_| target != self.target).map(|_| Cue::OnTarget));
        }
        *self = Self { aim, target };
    }
}
