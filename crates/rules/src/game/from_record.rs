//! A game is read back by playing its record again, which also checks the record.

use super::{Game, Record, RecordError};
use crate::physics::Version;

impl TryFrom<Record> for Game {
    type Error = RecordError;

    fn try_from(record: Record) -> Result<Self, RecordError> {
        let physics =
            Version::from_number(record.physics).ok_or(RecordError::Physics(record.physics))?;
        if !record.setup.seating().has(record.opener) {
            return Err(RecordError::Opener);
        }
        let mut game = Self::played_by(physics, record.setup, record.opener);
        if let Some(formations) = record.formations {
            game.place(formations).map_err(|error| RecordError::Turn(0, error))?;
        }
        for (number, turn) in (1..).zip(record.turns) {
            game.play(turn).map_err(|error| RecordError::Turn(number, error))?;
        }
        Ok(game)
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        game.record().clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Placement, Seat, Setup, Turn};
    use crate::physics::Flick;

    fn played(physics: u32, free_placement: bool, power: f64) -> Result<Game, RecordError> {
        let setup = Setup::default().with_free_placement(free_placement);
        let formations = free_placement.then(|| Placement::new(setup).formations);
        let turns =
            [(0, 1.0), (5, 4.0)].map(|(n, angle)| Turn::Flick(Flick::nearest(n, angle, power)));
        Record { physics, setup, opener: Seat::FIRST, formations, turns: turns.into() }.try_into()
    }

    #[test]
    fn a_record_is_played_shown_and_written_back_by_the_version_that_it_names() {
        let other = Version::HalfPower.number();
        for free_placement in [false, true] {
            let game = played(other, free_placement, 0.4).unwrap();
            let [as_hard, half_as_hard] = [0.4, 0.2].map(|power| played(1, free_placement, power));
            assert_eq!(game.position().stones(), half_as_hard.unwrap().position().stones());
            assert_ne!(game.position().stones(), as_hard.unwrap().position().stones());

            let history = game.history();
            let turn = history[2].last_turn().unwrap();
            assert_eq!(turn.before.trajectory(turn.flick.unwrap()).unwrap().end(), game.position());
            assert_eq!(Record::from(game).physics, other);
        }
    }

    #[test]
    fn a_version_that_this_release_does_not_have_is_refused() {
        for version in [0, crate::physics::VERSION + 1, 257] {
            assert_eq!(played(version, false, 0.4), Err(RecordError::Physics(version)));
        }
    }
}
