//! After a loss, the best chance that the player missed, which the result's card offers as a puzzle.

use alkkagi_online::protocol::RoomKind;
use alkkagi_rules::bot::coach::Chance;
use alkkagi_rules::game::Record;
use alkkagi_rules::physics::Side;
use macroquad::math::vec2;

use crate::app::paint::Board;
use crate::app::route::Route;
use crate::app::table::{DrillName, Mood, TableView};
use crate::app::thinking::{Answer, Job, Thinking};
use crate::app::ui::theme::{self, GOLD};
use crate::app::ui::{Block, column, paragraph, picture};
use crate::strings::Strings;

/// It follows from the game's record alone, so a restart finds the same chance again.
#[derive(Default)]
pub struct ChanceSearch {
    /// The lost game that is being searched, or has been.
    game: Option<Record>,
    thinking: Thinking,
    pub found: Option<Chance>,
}

impl ChanceSearch {
    /// Starts the search when a game is lost, and takes up its answer.
    pub fn follow(&mut self, table: &TableView) {
        let lost = table.past_game.filter(|_| table.mood() == Some(Mood::Lost));
        let game = lost.map(|past| &past.replay.0);
        if self.game.as_ref() != game.map(|game| game.record()) {
            let job = game.map(|game| Job::Chance(Box::new(game.clone()), table.near));
            let thinking = job.map(Thinking::about).unwrap_or_default();
            *self = Self { game: game.map(|game| game.record().clone()), thinking, found: None };
        }
        if let Some(Answer::Chance(chance)) = self.thinking.take_answer() {
            self.found = Some(*chance);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.thinking.is_busy()
    }

    pub fn puzzle(&self, table: &TableView) -> Option<Route> {
        let has_rematch = table.online.is_none_or(|room| {
            room.people.kind == RoomKind::Friends
                && room.me.is_some_and(|me| !room.people.outgoing.contains(&me))
        });
        let chance = Box::new(self.found.clone()?);
        Some(Route::puzzle(DrillName::Missed { chance, has_rematch }))
    }
}

/// The position, with nothing of its solution.
pub fn show<'a>(strings: &Strings, chance: &'a Chance, near: Side) -> Block<'a> {
    let board = picture(vec2(84.0, 84.0), 160.0, move |ui, area| {
        Board::thumbnail(ui, area, &chance.position, near);
    });
    let style = theme::LABEL.sized(15.0).coloured(GOLD);
    column(2.0, vec![board, paragraph("chance", strings.chance(chance.take), style)])
}
