//! The ladder. `docs/lab.md` has each rank's score against the next, which takes too long for a test.

use alkkagi_rules::bot::{self, Choice, Falls, Level, Opponent, Rank, Thought, Tuning};
use alkkagi_rules::game;
use alkkagi_rules::physics::{Kit, Position, Side};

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
