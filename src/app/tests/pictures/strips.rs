//! Strips of frames: a miss, a single, a double, a teeter and a win, with each kind of piece.

use alkkagi_rules::bot::{self, Falls, Level, overhangs};
use alkkagi_rules::game::Setup;
use alkkagi_rules::physics::{EventKind, Flick, Kit, Side, Trajectory};

use super::camera::{Camera, Rows};
use super::halved;
use crate::app::table::{LocalGame, LocalTable, Shot};
use crate::app::tests::pretend::Pretend;

/// Seconds on the screen from a flick's last fall, or from its end if nothing falls.
const MOMENTS: [f32; 6] = [-0.4, -0.15, 0.05, 0.2, 0.4, 1.0];

type IsWanted = fn(&Trajectory) -> bool;

const FLICKS: [IsWanted; 5] = [
    |shot| shot.events().len() == 1 && falls(shot).lost == 1,
    |shot| falls(shot) == Falls { taken: 1, lost: 0 },
    |shot| falls(shot) == Falls { taken: 2, lost: 0 } && !shot.end().is_decided(),
    |shot| {
        let teeters = |(stone, _)| overhangs(shot.end(), stone) && !overhangs(shot.start(), stone);
        let is_last = shot.start().count(Side::White) == 1;
        is_last && falls(shot).lost == 0 && shot.end().stones_of(Side::White).any(teeters)
    },
    |shot| shot.end().count(Side::White) == 0 && falls(shot) == Falls { taken: 1, lost: 0 },
];

pub fn take_all(camera: &mut Camera) -> [(String, Rows); 3] {
    [Kit::Classic, Kit::Janggi, Kit::Marbles].map(|kit| {
        let strips = FLICKS.map(|is_wanted| strip(camera, kit, is_wanted));
        (format!("strips-{kit}"), strips.concat())
    })
}

fn falls(shot: &Trajectory) -> Falls {
    Falls::between(shot.start(), shot.end(), Side::Black)
}

/// The first such flick that Black has in games between two Normals, and the game before it.
fn find(kit: Kit, is_wanted: IsWanted) -> (LocalGame, Trajectory) {
    let dice = &mut bot::dice(0);
    for _ in 0..50 {
        let mut local = LocalGame::new(Setup::usual(kit), Some(Level::Hard.into()), 0);
        while local.series.game.outcome().is_none() {
            let (position, side) =
                (local.series.game.position(), local.series.game.to_move().side());
            let stones = position.stones_of(side).filter(|_| side == Side::Black);
            let flicks = stones.flat_map(|(stone, _)| {
                [1.0, 0.8, 0.6, 0.4].into_iter().flat_map(move |power| {
                    (90..250).map(move |it| Flick::nearest(stone, f64::from(it) / 100.0, power))
                })
            });
            let found = flicks.flat_map(|flick| position.trajectory(flick)).find(is_wanted);
            if let Some(shot) = found.filter(|_| local.series.game.turns_played() > 2) {
                return (local, shot);
            }
            let flick = bot::choose(position, side, Level::Normal, dice).unwrap().played;
            local.series.game.flick(flick).unwrap();
        }
    }
    panic!("there is no such flick with {kit}");
}

fn strip(camera: &mut Camera, kit: Kit, is_wanted: IsWanted) -> Rows {
    let (game, shot) = find(kit, is_wanted);
    let last_fall = shot.events().iter().rfind(|it| matches!(it.kind, EventKind::Fall { .. }));
    let climax = last_fall.map_or(shot.seconds(), |fall| fall.seconds);

    let mut phone = Pretend::sized(360.0, 780.0).launch();
    phone.shared.tables.local = Some(LocalTable::new(game));
    phone.frame();
    phone.tap("Continue");
    phone.wait(1.0);
    phone.play(shot.flick());
    assert!(is_wanted(&phone.table().shot.unwrap().trajectory));
    let frames = MOMENTS.map(|moment| {
        let is_early =
            |shot: &&Shot| shot.trajectory.side() == Side::Black && shot.since(climax) < moment;
        while phone.table().shot.filter(is_early).is_some() {
            phone.wait(0.025);
        }
        halved(&camera.take(&phone, 1.0)[56..600].to_vec())
    });
    (0..frames[0].len()).map(|y| frames.iter().flat_map(|it| it[y].clone()).collect()).collect()
}
