//! Games played through the mirror alone, with all that it says checked against the physics.

use alkkagi_rules::physics::{EventKind, Position, Side};

use super::phone::{FROM_ROWS, Phone};

fn hear(phone: &Phone, id: &str) -> String {
    phone.nodes().iter().find(|node| node.id == id).unwrap().label.clone()
}

/// With five a side, Black's are the first five.
fn name(position: &Position, stone: usize) -> String {
    let side = if position.stones()[stone].side == Side::Black { "Black" } else { "White" };
    format!("{side} stone {}", stone % 5 + 1)
}

#[test]
fn a_whole_game_is_played_unseen_and_all_that_is_heard_is_true() {
    let mut phone = Phone::playing("Two on one device", &FROM_ROWS);
    let mut falls = 0;
    for turn in 0..60 {
        let steps = [("NextStone", 1 + turn % 2), ("NextTarget", turn % 3), ("Harder", 4)];
        for (step, times) in steps {
            for _ in 0..times {
                phone.activate(&format!("unseen-{step}"));
            }
        }
        let aimed = hear(&phone, "target");
        phone.activate("unseen-Flick");
        let shot = phone.table().shot.unwrap().trajectory.clone();
        let (start, end) = (shot.start(), shot.end());
        if let Some(EventKind::Impact { target: Some(target), .. }) =
            shot.events().first().map(|event| event.kind)
        {
            let pair = format!("{} at {},", name(start, shot.flick().stone()), name(start, target));
            assert!(aimed.starts_with(&pair), "{aimed:?}, and it was {pair:?}");
        }
        phone.settle();
        if phone.table().outcome.is_some() {
            assert!(falls >= 4 && phone.page.button("Review").is_some());
            return;
        }
        for stone in 0..10 {
            let fell = end.stones()[stone].fallen && !start.stones()[stone].fallen;
            assert_eq!(hear(&phone, "fell").contains(&name(start, stone)), fell);
            falls += usize::from(fell);
        }
        for side in [Side::Black, Side::White] {
            let places = hear(&phone, &format!("places-{side}"));
            assert_eq!(places.matches("Number").count(), end.stones_of(side).count());
        }
    }
    panic!("the game never ended");
}

#[test]
fn left_and_right_and_near_and_far_are_the_players_own() {
    let mut phone = Phone::playing("Play the computer", &[]);
    assert!(hear(&phone, "places-black").contains("Number 1: 3 across, 2 away"));
    assert!(hear(&phone, "places-white").contains("Number 1: 8 across, 9 away"));
    phone.activate("unseen-NextStone");
    assert!(hear(&phone, "target").ends_with("full on"));
    for _ in 0..3 {
        phone.activate("unseen-Left");
    }
    assert!(hear(&phone, "target").ends_with("on its left"));
    for _ in 0..8 {
        phone.activate("unseen-Harder");
    }
    phone.activate("unseen-Flick");
    let shot = &phone.table().shot.unwrap().trajectory;
    let Some(EventKind::Impact { target: Some(target), .. }) =
        shot.events().first().map(|event| event.kind)
    else {
        panic!("it missed")
    };
    let line =
        shot.start().stones()[target].at() - shot.start().stones()[shot.flick().stone()].at();
    let went = shot.end().stones()[target].at() - shot.start().stones()[target].at();
    assert!(line.x * went.y - line.y * went.x < 0.0, "struck on its left, it goes right");
}
