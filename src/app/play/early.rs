//! A press that came while the stones still moved. If it is still down when the turn opens, it
//! becomes the pull.

use crate::app::table::TableView;
use crate::input::{Aiming, BoardView, Phase, Touch};

#[derive(Default)]
pub struct EarlyPress(Option<Held>);

struct Held {
    /// The touch's first event and its latest, each with its time.
    events: [(Touch, f64); 2],
    view: BoardView,
}

impl EarlyPress {
    pub fn touch(&mut self, touch: Touch, seconds: f64, view: BoardView) {
        let held = self.0.as_mut().filter(|held| held.events[0].0.id == touch.id);
        match (touch.phase, held) {
            (Phase::Down, _) => {
                let events = [touch, Touch { phase: Phase::Move, ..touch }].map(|it| (it, seconds));
                self.0 = Some(Held { events, view });
            }
            (Phase::Move, Some(held)) => held.events[1] = (touch, seconds),
            (Phase::Up | Phase::Cancel, Some(_)) => self.0 = None,
            (_, None) => {}
        }
    }

    /// Turns the held press into a pull, once the turn has opened.
    pub fn hand_to(&mut self, aiming: &mut Aiming, table: &TableView) {
        let Some(Held { events, view }) = self.0.take_if(|_| table.may_flick) else { return };
        if let Some(hand) = table.hand(view) {
            for (touch, seconds) in events {
                aiming.touch(touch, seconds, &hand);
            }
        }
    }
}
