//! Every board, in every way to play.

use alkkagi_rules::bot::{self, Level, Thought, Tuning};
use alkkagi_rules::physics::{Flick, Kit, Position, Side, Trajectory};
use strum::VariantArray;

use super::by_link;
use super::network::World;
use super::phone::Phone;
use super::pretend::Pretend;
use crate::app::sound::{Cue, Material};
use crate::app::table::Shot;
use crate::platform::Event;
use crate::strings::{Language, Strings};

fn name(kit: Kit) -> &'static str {
    Strings::of(Language::English).kit(kit).0
}

fn attack(phone: &mut Phone, position: &Position, side: Side) {
    let thought = Thought::new(Level::Normal.into(), position, side, Tuning::default()).unwrap();
    phone.play_at(position, thought.finish(&mut bot::dice(1)).intended);
}

#[test]
fn every_board_is_played_in_a_room() {
    for &kit in Kit::VARIANTS {
        let mut world = World::playing(2, &[name(kit)]);
        for mover in [0, 1] {
            world.until(mover, "Your turn");
            let position = world.view(mover).position;
            attack(&mut world[mover], &position, Side::BOTH[mover]);
        }
        world.until(0, "Your turn");
        world.run(5.0);
        world[1].expect("Turn 3 of 100");
        assert_eq!(world.view(1).position.kit(), kit);
        world.assert_screens_agree();
    }
}

#[test]
fn every_board_is_played_to_its_end_by_link_and_opens_as_a_replay() {
    for &kit in Kit::VARIANTS {
        let mut phones = [by_link::phone(0, "Mina"), by_link::phone(100, "Jun")];
        phones[0].tap_all(&["Friends", "By link", "Other board", name(kit), "Start"]);
        phones[0].activate("unseen-NextStone");
        phones[0].activate("unseen-Flick");
        phones[0].settle();
        for mover in [1, 0].into_iter().cycle() {
            let message = by_link::send(&mut phones[1 - mover]);
            let phone = &mut phones[mover];
            by_link::open(phone, &message);
            let game = phone.shared.profile.links.listed()[0].link.game.clone();
            if game.outcome().is_some() {
                break;
            }
            attack(phone, game.position(), game.to_move().side());
            phone.settle();
        }
        let [ours, theirs] = phones.each_ref().map(|it| &it.shared.profile.history()[0].replay);
        assert!(ours == theirs && ours.0.setup().kit() == kit);

        let mut stranger = Pretend::phone().launch();
        stranger.send(Event::Link(format!("alkkagi://replay#{ours}")));
        assert_eq!(stranger.navigator.front_name(), "Replay");
        stranger.tap("Play");
        while !stranger.shows("Play") {
            stranger.wait(0.25);
        }
        let winner = ours.0.outcome().unwrap().winner;
        let verdict = winner.map_or("Draw".to_owned(), |side| {
            format!("{} wins", Strings::of(Language::English).side(kit, side))
        });
        assert!(stranger.said("remark").unwrap().starts_with(&verdict), "{kit}");
    }
}

fn straight_at_fixture(opening: &Position, number: usize) -> Option<Trajectory> {
    let fixture = &opening.kit().fixtures()[number];
    let target = (fixture.ends[0] + fixture.ends[1]) * 0.5;
    let shots = opening.stones().iter().enumerate().map(|(stone, it)| {
        opening.trajectory(Flick::nearest(stone, (target - it.at()).angle(), 0.8)).unwrap()
    });
    shots.into_iter().find(|shot| fixture.distance(shot.events()[0].at).abs() < 1e-6)
}

#[test]
fn a_fixture_sounds_like_what_it_is_made_of() {
    for (kit, expected) in [
        (Kit::Posts, Material::Brass),
        (Kit::Eraser, Material::Rubber),
        (Kit::Caps, Material::Tin),
        (Kit::Rulers, Material::Plastic),
    ] {
        let opening = alkkagi_rules::game::Setup::usual(kit).opening();
        let (mut shot, mut cues) =
            (Shot::at(straight_at_fixture(&opening, 0).unwrap(), 0.0), Vec::new());
        shot.advance(30.0, &mut cues);
        assert!(matches!(cues[0], Cue::Impact { material, .. } if material == expected), "{kit}");
    }
}
