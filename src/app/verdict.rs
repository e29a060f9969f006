//! Says who won and how a match stands, from the point of view of whoever holds this device.

use alkkagi_online::protocol::Name;
use alkkagi_rules::bot::Opponent;
use alkkagi_rules::game::{Game, Outcome, Part, Reason, Standing};
use alkkagi_rules::physics::{BySide, Kit, Side};

use super::table::{Player, TableView};
use crate::strings::Strings;

impl Strings {
    pub fn verdict(&self, kit: Kit, players: BySide<Player>, winner: Option<Side>) -> String {
        let Some(winner) = winner else { return self.draw.clone() };
        match players[winner] {
            Player::You => self.you_win.clone(),
            Player::Computer(Opponent::Level(_)) => self.computer_wins.clone(),
            _ => self.wins.fill(&[("side", &self.player(kit, players, winner))]),
        }
    }

    /// As [`Strings::verdict`], by the winners' names where `cast` has them.
    pub fn named_verdict(
        &self,
        kit: Kit,
        players: BySide<Player>,
        cast: &[Option<Name>],
        winner: Option<Side>,
    ) -> String {
        let other = winner.filter(|side| players[*side] == Player::Person);
        match other.and_then(|side| self.people.side(cast, side)) {
            Some(names) => self.wins.fill(&[("side", &names)]),
            None => self.verdict(kit, players, winner),
        }
    }

    /// What decided a game, or a match.
    pub fn grounds(&self, game: &Game, outcome: Outcome) -> String {
        let kit = game.setup().kit();
        match game.standing().filter(|_| outcome.reason != Reason::Forfeit) {
            Some(standing) => self.latest_count(kit, standing),
            None => self.early_end(game).unwrap_or_else(|| self.reason(kit, outcome)),
        }
    }

    /// Why a match was not played out, if it was decided by then.
    pub fn early_end(&self, game: &Game) -> Option<String> {
        let winner = game.out_of_reach().filter(|_| game.has_ended_early())?;
        Some(self.could_not_catch_up.fill(&[("side", &self.side(game.setup().kit(), winner))]))
    }

    /// "You won game 1"
    pub fn first_game(&self, table: &TableView, winner: Option<Side>) -> String {
        let Some(winner) = winner else { return self.first_game_drawn.clone() };
        if table.players[winner] == Player::You {
            return self.you_won_first.clone();
        }
        let side = self.player(table.setup.kit(), table.players, winner).to_owned();
        self.side_won_first.fill(&[("side", &self.people.side(table.cast, winner).unwrap_or(side))])
    }

    /// The last try's distances, or else the stones left over the finished games.
    pub fn latest_count(&self, kit: Kit, standing: &Standing) -> String {
        let Some(away) = standing.tries().last() else {
            return self.tally(&self.stones_left, kit, |side| standing.total(side));
        };
        let figure = |side, decimals| self.distance(kit, away[side], decimals);
        // As many decimals as it takes to tell the two apart.
        let differ =
            |decimals: &usize| figure(Side::Black, *decimals) != figure(Side::White, *decimals);
        let decimals = (2..6).find(differ).unwrap_or(2);
        self.tally(&self.from_centre, kit, |side| figure(side, decimals))
    }

    /// Formats a length in stones' widths.
    pub fn distance(&self, kit: Kit, length: f64, decimals: usize) -> String {
        let widths = length / kit.rule_set().rules().diameter;
        if widths.is_finite() { format!("{widths:.decimals$}") } else { self.off_board.clone() }
    }

    /// "Game 2 of 2"
    pub fn part(&self, standing: &Standing) -> String {
        match standing.part() {
            Part::Tiebreak => self.tiebreak.fill(&[("number", &(standing.tries().len() + 1))]),
            part => self.game_of_two.fill(&[("number", &(part as usize + 1))]),
        }
    }

    /// A rank's own name, or else the side's.
    pub fn player(&self, kit: Kit, players: BySide<Player>, side: Side) -> &str {
        players[side].rank().map_or(self.side(kit, side), |rank| self.rank_name(rank))
    }
}
