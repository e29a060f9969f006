//! The ladder. `docs/lab.md` has each rank's score against the next, which takes too long for a test.

use alkkagi_rules::bot::{self, Choice, Falls, Level, Opponent, Rank, Thought, Tuning};
use alkkagi_rules::game;
use alkkagi_rules::physics::{EventKind, Kit, Position, Side, Stone, Trajectory, Vector};

fn choices(rank: usize, openings: u64) -> impl Iterator<Item = (Position, Choice)> {
    (0..openings).map(move |seed| {
        let (rank, position) =
            (Rank::new(rank).unwrap(), game::scatter(Kit::Classic, seed, 5).unwrap());
        let thought = Thought::new(rank.into(), &position, Side::Black, Tuning::default()).unwrap();
        (position, thought.finish(&mut bot::dice(seed)))
    })
}

/// The falls of a rank's intended flicks, summed over 200 openings.
fn meant(rank: usize) -> Falls {
    choices(rank, 200).fold(Falls::default(), |sum, (start, choice)| {
        let falls = Falls::between(&start, &start.after(choice.intended).unwrap(), Side::Black);
        Falls { taken: sum.taken + falls.taken, lost: sum.lost + falls.lost }
    })
}

#[test]
fn no_hand_is_steadier_than_hards_or_shakier_than_the_rank_below() {
    let hands: Vec<_> = Rank::all().map(Rank::wobble).chain([Level::Hard.wobble()]).collect();
    assert!(
        hands
            .windows(2)
            .all(|pair| pair[0].angle >= pair[1].angle && pair[0].power >= pair[1].power)
    );
}

#[test]
fn the_low_ranks_make_a_beginners_mistakes_even_with_a_perfect_hand() {
    assert!(choices(1, 20).all(|(_, choice)| choice.intended.power() == 1.0));
    assert!(choices(2, 20).all(|(_, choice)| choice.intended.power() <= 0.6));
    let [careless, trader, careful, hunter] = [3, 4, 7, 10].map(meant);
    assert!(careless.lost > 3 && trader.lost > 0 && careful.lost == 0, "{careless:?} {trader:?}");
    assert!(hunter.taken > careful.taken + 5, "{hunter:?} {careful:?}");
}

#[test]
fn an_opponent_is_named_as_people_type_it() {
    assert_eq!(" ＲＡＮＫ７ ".parse(), Ok(Opponent::Rank(Rank::new(7).unwrap())));
    assert_eq!("Hard".parse(), Ok(Opponent::Level(Level::Hard)));
    for word in ["rank0", "rank13", "rank"] {
        assert!(word.parse::<Opponent>().unwrap_err().to_string().ends_with("rank1 to rank12"));
    }
}

#[test]
fn each_rank_is_met_in_one_game_on_a_board_of_its_own() {
    let setups: Vec<_> = Rank::all().map(Rank::setup).collect();
    for setup in &setups {
        assert!(!setup.is_match());
        assert_eq!(setups.iter().filter(|other| other.kit() == setup.kit()).count(), 1);
    }
    assert!(setups.iter().filter(|setup| !setup.kit().fixtures().is_empty()).count() >= 9);
}

/// What the searching ranks, Master and the hint mean to do with Black's one stone.
fn searchers_shots(kit: Kit, black: Vector, white: Vector) -> Vec<Trajectory> {
    let stones = [Stone::new(Side::Black, black), Stone::new(Side::White, white)];
    let position = Position::new(kit, &stones).unwrap();
    let meant = Rank::all().skip(8).map(Opponent::Rank).chain([Level::Master.into()]).map(|it| {
        let thought = Thought::new(it, &position, Side::Black, Tuning::default()).unwrap();
        thought.finish(&mut bot::dice(1)).intended
    });
    let hint = bot::coach::hint(&position, Side::Black, bot::Goal::Win).unwrap();
    meant.chain([hint]).map(|flick| position.trajectory(flick).unwrap()).collect()
}

#[test]
fn with_the_way_barred_a_search_makes_a_quiet_move_that_gives_nothing_away() {
    for shot in searchers_shots(Kit::InkStone, Vector::new(0.0, -4.0), Vector::new(0.0, 2.0)) {
        assert!(shot.flick().power() <= 0.25, "{:?}", shot.flick());
        let reply = bot::choose(shot.end(), Side::White, Level::Hard, &mut bot::dice(1)).unwrap();
        assert_eq!(shot.end().after(reply.intended).unwrap().count(Side::Black), 1);
    }
}

#[test]
fn a_search_banks_where_no_straight_flick_takes_a_stone() {
    // One pencil is between the two stones, and the other is there to bank off.
    for shot in searchers_shots(Kit::Pencils, Vector::new(1.1, -1.0), Vector::new(1.7, 2.0)) {
        let Some(first) = shot.events().first() else { panic!("{:?}", shot.flick()) };
        assert!(matches!(first.kind, EventKind::Impact { target: None, .. }));
        assert_eq!(Side::BOTH.map(|side| shot.end().count(side)), [1, 0]);
    }
}
