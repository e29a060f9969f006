//! Both sides setting out their stones before a game, each unseen by the other.

use serde::{Deserialize, Serialize};

use super::{Formation, Pattern, Setup, TurnError, formation};
use crate::physics::{BySide, Kit, Position, Side};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub formations: BySide<Formation>,
    pub ready: BySide<bool>,
}

impl Placement {
    /// Both sides start from the standard rows.
    pub fn new(setup: Setup) -> Self {
        let formations = BySide::from_fn(|side| Formation::preset(Pattern::Rows, side, setup));
        Self { formations, ready: BySide::default() }
    }

    /// A side that is ready cannot change its mind, though saying the same again does no harm.
    pub fn arrange(
        &mut self,
        side: Side,
        formation: Formation,
        ready: bool,
    ) -> Result<(), TurnError> {
        let old = &self.formations[side];
        let formation = fitted(&formation, side, old.setup()).ok_or(TurnError::Formation)?;
        if self.ready[side] && formation != *old {
            return Err(TurnError::Formation);
        }
        self.formations[side] = formation;
        self.ready[side] |= ready;
        Ok(())
    }

    /// Whether each side has its own formation, of the right size. A damaged save may not.
    pub fn suits(&self, setup: Setup) -> bool {
        fit(&self.formations, setup).is_some_and(|fitted| fitted == self.formations)
    }

    pub fn is_complete(&self) -> bool {
        self.ready.black && self.ready.white
    }

    /// The board as `viewer` may see it: the standard rows stand in for any formation but their
    /// own.
    pub fn seen_by(&self, kit: Kit, viewer: Option<Side>) -> Position {
        position(
            kit,
            &BySide::from_fn(|side| match &self.formations[side] {
                own if viewer == Some(side) && own.side() == side => own.clone(),
                hidden => Formation::preset(Pattern::Rows, side, hidden.setup()),
            }),
        )
    }
}

/// The same places for that game's stones or pieces, if each side's are legal there.
pub(super) fn fit(formations: &BySide<Formation>, setup: Setup) -> Option<BySide<Formation>> {
    let [black, white] = Side::BOTH.map(|side| fitted(&formations[side], side, setup));
    Some(BySide { black: black?, white: white? })
}

fn fitted(formation: &Formation, side: Side, setup: Setup) -> Option<Formation> {
    let places = formation.places();
    if formation.side() != side || places.len() != setup.stones() {
        return None;
    }
    Formation::new(setup.kit(), places.iter().copied()).ok()
}

/// Both formations on one board. Each must be on its own side's half.
pub(super) fn position(kit: Kit, formations: &BySide<Formation>) -> Position {
    formation::position(kit, &[&formations.black, &formations.white])
        .expect("the two halves are a stone's width apart")
}
