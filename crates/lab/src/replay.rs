//! A game as `alkkagi-lab replay` prints it.

use std::error::Error;

use alkkagi_online::protocol::{DataError, InviteError, Link, LinkError};
use alkkagi_rules::game::{Game, Outcome, Seat};
use alkkagi_rules::physics::{Flick, Position};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Line {
    #[serde(flatten)]
    position: Position,
    /// In a match: 0 and 1 for its games, and 2 for the tiebreak.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u32>,
    turn: usize,
    seat: Option<Seat>,
    flick: Option<Flick>,
    result: Option<Outcome>,
}

/// The game in a replay's link or a move's. A tiebreak's flick that is still secret is left out.
pub(super) fn find(text: &str) -> Result<Game, Box<dyn Error>> {
    match Link::find(text) {
        Ok(Link::Replay(replay)) => Ok(replay.0),
        Ok(Link::Move(link)) => Ok(link.game.open_record().try_into()?),
        Err(LinkError::Data(_, error)) => Err(error.into()),
        Err(LinkError::Invite(InviteError::TooLong)) => Err(DataError::TooLong.into()),
        _ => Err("there is no replay link in that text".into()),
    }
}

/// A line for each turn, and one wherever the stones are set out: at the start, for a match's
/// second game, and for each flick of its tiebreak.
pub(super) fn lines(game: &Game) -> Vec<Line> {
    let history = game.history();
    let mut lines = Vec::new();
    let part = |game: &Game| game.standing().map(|standing| standing.part() as u32);
    for (index, after) in history.iter().enumerate() {
        let (before, result) = (&history[index.saturating_sub(1)], after.outcome());
        if let Some(last) = after.last_turn() {
            lines.push(Line {
                position: last.after(),
                game: part(before),
                turn: before.turns_in_part() + 1,
                seat: Some(last.seat),
                flick: last.flick,
                result,
            });
        }
        if lines.last().is_none_or(|line| line.position != *after.position()) {
            let (position, turn) = (after.position().clone(), after.turns_in_part());
            lines.push(Line { position, game: part(after), turn, seat: None, flick: None, result });
        }
    }
    lines
}
