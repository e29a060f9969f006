//! A line about a flick, now and then, as if it were a title match.

use alkkagi_rules::bot::{Call, Rank};
use alkkagi_rules::physics::Trajectory;

use crate::app::table::TableView;
use crate::strings::Strings;

/// How many flicks go by between two lines, for a rare call and for an everyday one.
const SILENCES: [usize; 2] = [1, 3];

#[derive(Default)]
pub struct Commentary {
    line: Option<Line>,
    /// Only a flick that was watched is called.
    is_watching: bool,
    flicks_since_line: usize,
    lines_said: usize,
}

#[derive(Clone, Copy)]
struct Line {
    call: Call,
    /// The rank that made the flick, if one did.
    rank: Option<Rank>,
    /// Picks among the wordings.
    number: usize,
}

impl Commentary {
    pub fn follow(&mut self, table: &TableView) {
        let was_watching = std::mem::replace(&mut self.is_watching, table.is_sliding());
        let is_in_play = table.outcome.is_none() && !table.is_at_break() && !table.is_in_tiebreak();
        let shot = table.shot.filter(|shot| shot.trajectory.end() == table.position);
        match shot.filter(|_| is_in_play && table.drill.is_none() && !self.is_watching) {
            None => self.line = None,
            Some(shot) if was_watching => self.call(&shot.trajectory, table),
            Some(_) => {}
        }
    }

    fn call(&mut self, shot: &Trajectory, table: &TableView) {
        let is_due = |call: &Call| self.flicks_since_line >= SILENCES[usize::from(!call.is_rare())];
        let (rank, number) = (table.players[shot.side()].rank(), self.lines_said + table.turn);
        self.line = Call::of(shot).filter(is_due).map(|call| Line { call, rank, number });
        self.flicks_since_line = if self.line.is_some() { 0 } else { self.flicks_since_line + 1 };
        self.lines_said += usize::from(self.line.is_some());
    }

    pub fn words<'a>(&self, strings: &'a Strings) -> Option<&'a str> {
        let Line { call, rank, number } = self.line?;
        let own = rank.and_then(|rank| strings.commentary.of_rank(rank, call));
        let lines = strings.commentary.of_call(call);
        Some(own.filter(|_| self.lines_said % 2 == 1).unwrap_or(&lines[number % lines.len()]))
    }
}
