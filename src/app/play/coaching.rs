//! The help that is on the board in an offline game: a hint, and the map of a stone's flicks.

use alkkagi_rules::bot::Goal;
use alkkagi_rules::physics::{Flick, Position};

use crate::app::paint::Map;
use crate::app::table::{Shot, TableView};
use crate::app::thinking::{Answer, Job, Thinking};
use crate::input::Aiming;

#[derive(Default)]
pub struct Coaching {
    /// The hint's shot, already played to its end. It lasts for one turn.
    pub hint: Option<Shot>,
    next_hint: Thinking,
    pub wants_map: bool,
    next_map: Thinking,
    /// The map, which is empty until it has been worked out, and the position that it is for.
    map: Option<(Map, Position)>,
}

impl Coaching {
    pub fn is_showing(&self) -> bool {
        self.hint.is_some() || self.map.is_some()
    }

    pub fn map(&self) -> Option<&Map> {
        self.map.as_ref().map(|(map, ..)| map)
    }

    pub fn is_busy(&self) -> bool {
        self.next_map.is_busy() || self.next_hint.is_busy()
    }

    /// Takes up whatever has been worked out since the last call.
    pub fn collect(&mut self, table: &TableView, aiming: &mut Aiming) {
        if let Some(Answer::Flick(flick)) = self.next_hint.take_answer() {
            self.show_hint(flick, table, aiming);
        }
        if let Some((Answer::Patches(patches), (map, _))) =
            self.next_map.take_answer().zip(self.map.as_mut())
        {
            map.patches = patches;
        }
    }

    pub fn drop_hint(&mut self) {
        self.hint = None;
        self.next_hint = Thinking::default();
    }

    pub fn toggle_hint(&mut self, table: &TableView, aiming: &mut Aiming) {
        match table.drill {
            _ if self.hint.is_some() || !table.is_coached() => self.drop_hint(),
            Some(drill) => self.show_hint(drill.drill.solution, table, aiming),
            _ if self.next_hint.is_busy() => {}
            _ => {
                let job =
                    Job::Hint(table.position.clone(), table.to_move.side(), Goal::of(table.setup));
                self.next_hint = Thinking::about(job);
                self.collect(table, aiming);
            }
        }
    }

    /// Shows the hint and moves the keys' aim to it, so that one press plays it. A hint that
    /// arrives after the flick, or during a pull, is dropped.
    fn show_hint(&mut self, flick: Flick, table: &TableView, aiming: &mut Aiming) {
        let is_wanted = table.is_coached() && aiming.gesture().pull().is_none();
        if let Some(trajectory) = table.position.trajectory(flick).ok().filter(|_| is_wanted) {
            aiming.suggest(flick.into(), table.to_move.side());
            self.hint = Some(Shot::finished(trajectory));
            self.follow(table, aiming);
        }
    }

    /// Keeps the map on the chosen stone, and chooses one if the player has not.
    pub fn follow(&mut self, table: &TableView, aiming: &mut Aiming) {
        if !(self.wants_map && table.is_coached()) {
            self.map = None;
            self.next_map = Thinking::default();
            return;
        }
        let position = table.position;
        let Some(stone) = aiming.ensure_selection(position, table.to_move.side()) else { return };
        if self
            .map
            .as_ref()
            .is_none_or(|(map, made_for)| map.stone != stone || made_for != position)
        {
            self.map = Some((Map { stone, patches: Vec::new() }, position.clone()));
            self.next_map = Thinking::about(Job::Map(position.clone(), stone));
        }
    }
}
