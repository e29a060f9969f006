//! Setting out a formation: by dragging, or by choosing a stone with keys and nudging it.

use alkkagi_rules::game::Formation;
use alkkagi_rules::physics::{RuleSet, Vector};

use super::{BoardView, Key, KeyPress, Phase, Touch};

const NUDGE: f64 = 0.25;
const FINE_NUDGE: f64 = 0.05;
/// In dp. A finger this near a stone picks it up, however small the board.
const REACH: f64 = 24.0;

#[derive(Debug, Clone, Default)]
pub struct Arranging {
    selected: Option<usize>,
    drag: Option<Drag>,
}

#[derive(Debug, Clone)]
struct Drag {
    touch: u64,
    /// From the finger to the stone's centre, on the board, so that the stone does not jump.
    offset: Vector,
    formation: Formation,
}

impl Arranging {
    pub fn selected(&self) -> Option<usize> {
        self.selected
    }

    /// The formation with a stone in mid-drag.
    pub fn dragged(&self) -> Option<&Formation> {
        self.drag.as_ref().map(|drag| &drag.formation)
    }

    /// The stone goes back to where it was picked up.
    pub fn cancel(&mut self) {
        self.drag = None;
    }

    /// Returns the new formation when a stone is put down. Only the first finger counts.
    pub fn touch(
        &mut self,
        touch: Touch,
        formation: &Formation,
        view: BoardView,
    ) -> Option<Formation> {
        let at = view.to_board(touch.at);
        if touch.phase == Phase::Down
            && self.drag.as_ref().is_none_or(|drag| drag.touch == touch.id)
        {
            let reach = RuleSet::Classic.rules().diameter.max(REACH / view.scale);
            let near = formation
                .places()
                .iter()
                .enumerate()
                .filter(|(_, place)| place.distance(at) <= reach);
            let (stone, place) =
                near.min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at)))?;
            self.selected = Some(stone);
            self.drag =
                Some(Drag { touch: touch.id, offset: *place - at, formation: formation.clone() });
        }
        let drag = self.drag.as_mut().filter(|drag| drag.touch == touch.id)?;
        drag.formation = drag.formation.with_stone_at(self.selected?, at + drag.offset);
        match touch.phase {
            Phase::Down | Phase::Move => None,
            Phase::Up => self.drag.take().map(|drag| drag.formation),
            Phase::Cancel => self.drag.take().and(None),
        }
    }

    /// Returns the new formation when a stone is nudged.
    pub fn key(
        &mut self,
        press: KeyPress,
        formation: &Formation,
        view: BoardView,
    ) -> Option<Formation> {
        let (count, stone) = (formation.places().len(), *self.selected.get_or_insert(0));
        let (x, y) = match press.key {
            _ if self.drag.is_some() => return None,
            Key::Left => (-1.0, 0.0),
            Key::Right => (1.0, 0.0),
            Key::Up => (0.0, -1.0),
            Key::Down => (0.0, 1.0),
            Key::Previous | Key::Next => {
                self.selected =
                    Some((stone + if press.key == Key::Next { 1 } else { count - 1 }) % count);
                return None;
            }
            Key::Confirm | Key::Back | Key::Tab => return None,
        };
        let step = view.turn(Vector::new(x, y)) * if press.shift { FINE_NUDGE } else { NUDGE };
        Some(formation.with_stone_at(stone, *formation.places().get(stone)? + step))
    }
}
