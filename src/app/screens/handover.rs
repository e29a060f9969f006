//! The card that says to pass the device on, between the two sides' formations.

use alkkagi_rules::physics::{Kit, Side};

use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::Ui;

pub struct Handover {
    /// The side that places next.
    pub side: Side,
    pub kit: Kit,
}

#[derive(Debug, Clone, Copy)]
pub struct Passed;

impl Screen for Handover {
    type Message = Passed;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let strings = ui.strings;
        let title = strings.pass_the_phone.fill(&[("side", &strings.side(self.kit, self.side))]);
        ui.dialog(ui.age, &title, &strings.pass_the_phone_why, &[(Passed, &strings.ok)]);
    }

    fn update(&mut self, _: Passed, _: &mut Context) -> Go {
        Go::Close
    }
}
