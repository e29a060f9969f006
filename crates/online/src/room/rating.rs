//! How well someone plays, by Glicko-2, with each match as a rating period.

use alkkagi_rules::physics::{BySide, Side};
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};

use crate::protocol::RatingView;

/// A rating is provisional while its deviation is over this.
const SETTLED: f64 = 110.0;
/// By then any deviation has grown to a newcomer's.
const MOST_IDLE_PERIODS: u64 = 2_000;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
}

impl Rating {
    /// Both ratings after a match. No winner is a draw.
    pub fn after(before: BySide<Self>, winner: Option<Side>) -> BySide<Self> {
        let outcome = match winner {
            Some(Side::Black) => Outcomes::WIN,
            Some(Side::White) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let [black, white] = [before.black, before.white].map(Self::glicko);
        let (black, white) = glicko2(&black, &white, &outcome, &Glicko2Config::new());
        BySide { black: Self::of(black), white: Self::of(white) }
    }

    /// Less is known of someone who has not played, so the deviation grows.
    pub(super) fn after_idle_periods(self, periods: u64) -> Self {
        Self::of(
            (0..periods.min(MOST_IDLE_PERIODS)).fold(self.glicko(), |it, _| decay_deviation(&it)),
        )
    }

    fn glicko(self) -> Glicko2Rating {
        let Self { rating, deviation, volatility } = self;
        Glicko2Rating { rating, deviation, volatility }
    }

    fn of(Glicko2Rating { rating, deviation, volatility }: Glicko2Rating) -> Self {
        Self { rating, deviation, volatility }
    }
}

/// 1500, and provisional.
impl Default for Rating {
    fn default() -> Self {
        Self::of(Glicko2Rating::new())
    }
}

impl From<Rating> for RatingView {
    fn from(rating: Rating) -> Self {
        Self { rating: rating.rating.round() as i32, provisional: rating.deviation > SETTLED }
    }
}
