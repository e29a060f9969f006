//! Fingers: select a stone, pull away from the target, and let go.

use alkkagi_rules::physics::{Flick, Vector};

use super::trail::Trail;
use super::{Aim, Hand, Phase, Touch, power_between};

/// The radius, in dp, of the ring round a press. Letting go inside it never fires.
pub const RING: f64 = 10.0;

/// Radians for each dp that another finger slides sideways.
const TRIM_PER_DP: f64 = 0.001;

/// The touch that holds the stone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pull {
    id: u64,
    pub stone: usize,
    /// Where it was pressed, which is the ring's centre.
    pub from: Vector,
    pub to: Vector,
    trim: f64,
    pushes: bool,
}

impl Pull {
    /// What letting go now would play. `None` inside the ring.
    pub fn aim(&self, hand: &Hand) -> Option<Aim> {
        let length = self.from.distance(self.to);
        (length > RING).then(|| Aim {
            stone: self.stone,
            angle: hand
                .view
                .turn(if self.pushes { self.to - self.from } else { self.from - self.to })
                .angle()
                + self.trim,
            power: power_between(RING, hand.full_pull(), length),
        })
    }
}

/// A touch that is not holding the stone.
#[derive(Debug, Clone, Copy)]
struct Finger {
    id: u64,
    role: Role,
}

#[derive(Debug, Clone, Copy)]
enum Role {
    /// Still inside its ring, so it may be a tap, a pull to come or a resting palm.
    Resting {
        from: Vector,
        stone: Option<usize>,
    },
    Trimming {
        x: f64,
    },
}

/// One turn's touches. A touch that it did not see begin is ignored.
#[derive(Debug, Clone, Default)]
pub struct Gesture {
    pub(super) selected: Option<usize>,
    pull: Option<Pull>,
    fingers: Vec<Finger>,
    /// Whether the finger goes towards the target, and not away from it.
    pub(super) pushes: bool,
    /// Whether the player sits across the screen, so that their right is its left.
    pub(super) is_across: bool,
    trail: Trail,
}

impl Gesture {
    pub fn selected(&self) -> Option<usize> {
        self.selected
    }

    pub fn pull(&self) -> Option<&Pull> {
        self.pull.as_ref()
    }

    /// The centre of the ring to draw: the pull's, or that of the latest press that could start one.
    pub fn ring(&self) -> Option<Vector> {
        self.pull.map(|pull| pull.from).or_else(|| {
            self.fingers.iter().rev().find_map(|finger| match finger.role {
                Role::Resting { from, stone } => stone.map(|_| from),
                Role::Trimming { .. } => None,
            })
        })
    }

    /// Lets go of every touch without firing. The stone stays selected.
    pub fn cancel(&mut self) {
        self.pull = None;
        self.fingers.clear();
    }

    /// `seconds` is the event's own timestamp, on any clock. A finger that had been resting fires
    /// the aim that it held.
    pub fn touch(&mut self, touch: Touch, seconds: f64, hand: &Hand) -> Option<Flick> {
        match touch.phase {
            Phase::Down => {
                // A second `Down` for one touch means that its `Up` was lost.
                self.lift(touch.id);
                self.press(touch, hand);
            }
            Phase::Move => self.slide(touch, seconds),
            Phase::Up => {
                self.slide(touch, seconds);
                let lifted = self.lift(touch.id).filter(|pull| pull.aim(hand).is_some())?;
                let held = Pull { to: self.trail.held().unwrap_or(lifted.to), ..lifted };
                return held.aim(hand).map(Flick::from);
            }
            Phase::Cancel => _ = self.lift(touch.id),
        }
        None
    }

    fn press(&mut self, touch: Touch, hand: &Hand) {
        let role = if self.pull.is_some() {
            Role::Trimming { x: touch.at.x }
        } else {
            self.selected = hand.stone_at(touch.at).or(self.selected);
            Role::Resting { from: touch.at, stone: self.selected }
        };
        self.fingers.push(Finger { id: touch.id, role });
    }

    fn slide(&mut self, Touch { id, at, .. }: Touch, seconds: f64) {
        if let Some(pull) = self.pull.as_mut().filter(|pull| pull.id == id) {
            pull.to = at;
            self.trail.add(seconds, at);
        }
        let Some(index) = self.fingers.iter().position(|finger| finger.id == id) else { return };
        match (self.fingers[index].role, &mut self.pull) {
            (Role::Resting { from, .. }, _) if from.distance(at) <= RING => {}
            (Role::Resting { from, stone }, None) => {
                self.fingers.remove(index);
                self.selected = stone.or(self.selected);
                let pushes = self.pushes;
                self.pull =
                    self.selected.map(|stone| Pull { id, stone, from, to: at, trim: 0.0, pushes });
                self.trail = Trail::default();
                self.trail.add(seconds, at);
            }
            (Role::Resting { from: Vector { x, .. }, .. } | Role::Trimming { x }, Some(pull)) => {
                // Sliding right turns the aim clockwise, as the Right key does.
                pull.trim -= if self.is_across { x - at.x } else { at.x - x } * TRIM_PER_DP;
                self.fingers[index].role = Role::Trimming { x: at.x };
            }
            (Role::Trimming { .. }, None) => {}
        }
    }

    /// Returns the pull, if this touch held it. The fingers beside a pull end with it, so that
    /// none of them takes over.
    fn lift(&mut self, id: u64) -> Option<Pull> {
        let pull = self.pull.take_if(|pull| pull.id == id);
        self.fingers.retain(|finger| finger.id != id && pull.is_none());
        pull
    }
}
