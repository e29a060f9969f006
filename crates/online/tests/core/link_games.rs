//! A game by link: its bytes, and what two links of one game come to.

use alkkagi_online::protocol::{
    Alias, Contradiction, DataError, Friend, Link, LinkGame, Name, Site,
};
use alkkagi_rules::game::{Formation, Pattern, Setup};
use alkkagi_rules::physics::{BySide, Flick, Side};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

const VERSION_1: &str = include_str!("../../../../tests/samples/moves/1.txt");

fn friend(id: u32, nickname: &str) -> Friend {
    Friend {
        id,
        name: Name { alias: Alias::from_random(id.into()), nickname: nickname.parse().ok() },
    }
}

fn begun(setup: Setup) -> LinkGame {
    LinkGame::new(7, setup.with_seed(9), friend(1, "김민아"), Some(friend(2, "Jun-ho")))
}

fn after(mut link: LinkGame, flicks: usize, power: f64) -> LinkGame {
    for _ in 0..flicks {
        link.sender = link.to_act().unwrap();
        let (stone, _) = link.game.position().stones_of(link.sender).next().unwrap();
        link.game.flick(Flick::nearest(stone, 0.0, power)).unwrap();
    }
    link
}

fn usual_match(flicks: usize) -> LinkGame {
    after(begun(Setup::default().with_scatter(true).with_match(true)), flicks, 0.04)
}

fn resigned(mut link: LinkGame, side: Side) -> LinkGame {
    link.resign(side);
    link
}

#[test]
fn version_1_opens_whole_and_is_written_the_same() {
    assert_eq!(
        Link::Move(usual_match(3)).url(&"https://pages.example/alkkagi/".parse().unwrap()),
        VERSION_1.trim()
    );
    assert_eq!(Link::find(VERSION_1), Ok(Link::Move(usual_match(3))));
}

#[test]
fn a_score_follows_the_game_where_a_reader_that_knows_nothing_of_it_never_looks() {
    let link = LinkGame { earlier_wins: BySide { black: 2, white: 300 }, ..usual_match(3) };
    let [plain, with_score] =
        [&usual_match(3), &link].map(|it| URL_SAFE_NO_PAD.decode(it.to_string()).unwrap());
    assert_eq!(with_score[0], 1, "it is still format 1");
    assert_eq!(with_score[10..], [&plain[10..], &[0, 2, 1, 44, 0]].concat());
    assert_eq!(link.to_string().parse(), Ok(link));
}

#[test]
fn a_usual_match_stays_under_300_characters() {
    assert!(
        Link::Move(usual_match(30)).url(&"https://alkkagi.example".parse().unwrap()).len() < 300
    );
}

#[test]
fn of_several_moves_in_a_text_the_last_is_meant() {
    let [old, new] = [1, 2].map(|turns| Link::Move(usual_match(turns)));
    let text = format!("{}\n{}", old.url(&Site::App), new.url(&"x.test".parse().unwrap()));
    assert_eq!(Link::find(&text), Ok(new));
}

#[test]
fn a_link_that_is_cut_off_anywhere_says_so() {
    let mut placed = begun(Setup::default().with_free_placement(true));
    assert!(
        placed
            .place(Side::Black, Formation::preset(Pattern::Ring, Side::Black, placed.game.setup()))
    );
    for link in [usual_match(4), placed] {
        let data = link.to_string();
        assert_eq!(data.parse(), Ok(link));
        for length in 0..data.len() {
            assert_eq!(data[..length].parse::<LinkGame>(), Err(DataError::CutOff), "{length}");
        }
    }
}

#[test]
fn of_two_links_the_later_stands_and_a_flick_that_was_changed_is_a_contradiction() {
    let (earlier, later) = (usual_match(2), usual_match(5));
    assert_eq!(earlier.merged_with(&later).as_ref(), Ok(&later));
    assert_eq!(later.merged_with(&earlier).as_ref(), Ok(&later));
    assert_eq!(later.merged_with(&after(earlier.clone(), 1, 0.05)), Err(Contradiction));
    assert_eq!(earlier.merged_with(&begun(Setup::default())), Err(Contradiction));
}

#[test]
fn a_formation_cannot_be_changed_once_it_has_been_sent() {
    let placed = |mut link: LinkGame, side, pattern| {
        assert!(link.place(side, Formation::preset(pattern, side, link.game.setup())));
        link
    };
    let start = begun(Setup::default().with_free_placement(true));
    let [ring, wedge] =
        [Pattern::Ring, Pattern::Wedge].map(|it| placed(start.clone(), Side::Black, it));
    let answered = placed(ring.clone(), Side::White, Pattern::Wedge);
    assert_eq!(ring.merged_with(&answered).as_ref(), Ok(&answered));
    assert_eq!(answered.merged_with(&ring).as_ref(), Ok(&answered));
    assert_eq!(wedge.merged_with(&answered), Err(Contradiction));
    assert_eq!(
        answered.merged_with(&placed(ring.clone(), Side::White, Pattern::Ring)),
        Err(Contradiction)
    );
    assert_eq!(ring.merged_with(&resigned(ring.clone(), Side::White)).unwrap().to_act(), None);
}

#[test]
fn a_resignation_that_crosses_a_move_ends_the_game_for_both() {
    let (gave_up, moved) = (resigned(usual_match(1), Side::Black), usual_match(2));
    for merged in [gave_up.merged_with(&moved), moved.merged_with(&gave_up)] {
        assert_eq!(merged.unwrap().game.outcome().unwrap().winner, Some(Side::White));
    }
}
