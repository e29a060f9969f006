//! The help that is on the board in an offline game: a hint, and the map of a stone's flicks.

use std::ops::RangeInclusive;

use alkkagi_rules::bot::{Goal, chart};
use alkkagi_rules::physics::{Flick, Position};

use crate::app::paint::Map;
use crate::app::table::{Shot, TableView};
use crate::app::thinking::{Answer, Job, Thinking};
use crate::input::Aiming;

/// The map grows outwards by this many rings at a time.
const RINGS_A_JOB: usize = 10;

#[derive(Default)]
pub struct Coaching {
    /// The hint's shot, already played to its end. It lasts for one turn.
    pub hint: Option<Shot>,
    next_hint: Thinking,
    pub wants_map: bool,
    next_rings: Thinking,
    /// The map, the position that it is for, and the rings still to be computed.
    map: Option<(Map, Position, RangeInclusive<u32>)>,
}

impl Coaching {
    pub fn is_showing(&self) -> bool {
        self.hint.is_some() || self.map.is_some()
    }

    pub fn map(&self) -> Option<&Map> {
        self.map.as_ref().map(|(map, ..)| map)
    }

    pub fn is_busy(&self) -> bool {
        let is_map_growing = self.map.as_ref().is_some_and(|(.., rings)| !rings.is_empty());
        is_map_growing || self.next_rings.is_busy() || self.next_hint.is_busy()
    }

    /// Takes up whatever has been worked out since the last call.
    pub fn collect(&mut self, table: &TableView, aiming: &mut Aiming) {
        if let Some(Answer::Flick(flick)) = self.next_hint.take_answer() {
            self.show_hint(flick, table, aiming);
        }
        let Some((Map { stone, patches }, position, rings)) = &mut self.map else { return };
        if let Some(Answer::Patches(outer)) = self.next_rings.take_answer() {
            chart::extend(patches, outer);
        }
        if !self.next_rings.is_busy() && !rings.is_empty() {
            let next = rings.take(RINGS_A_JOB).collect();
            self.next_rings = Thinking::about(&Job::Rings(position.clone(), *stone, next));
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
                self.next_hint = Thinking::about(&job);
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
            self.next_rings = Thinking::default();
            return;
        }
        let position = table.position;
        let Some(stone) = aiming.ensure_selection(position, table.to_move.side()) else { return };
        if self
            .map
            .as_ref()
            .is_none_or(|(map, made_for, _)| map.stone != stone || made_for != position)
        {
            self.map = Some((Map { stone, patches: Vec::new() }, position.clone(), chart::RINGS));
            self.next_rings = Thinking::default();
        }
    }
}
