//! Who plays a side.

use alkkagi_rules::bot::{Opponent, Rank};
use alkkagi_rules::physics::{BySide, Side};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    You,
    Computer(Opponent),
    /// Any other person. The screen calls them by their seat.
    Person,
}

impl Player {
    /// The player on `side`, against another person.
    pub fn you_as(side: Side) -> BySide<Self> {
        BySide::from_fn(|of| if of == side { Self::You } else { Self::Person })
    }

    pub fn computer(self) -> Option<Opponent> {
        if let Self::Computer(opponent) = self { Some(opponent) } else { None }
    }

    pub fn rank(self) -> Option<Rank> {
        self.computer()?.rank()
    }
}
