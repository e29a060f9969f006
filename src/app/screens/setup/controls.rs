//! The controls of the set-up page, each showing the game as it would be played.

use alkkagi_rules::bot::Level;
use alkkagi_rules::game::{Seating, Setup};
use alkkagi_rules::physics::{Kit, Rules, Side};
use macroquad::math::{Vec2, vec2};
use strum::VariantArray;

use super::Message;
use crate::app::choices::Opening;
use crate::app::paint::{Board, face};
use crate::app::ui::theme::{self, GOLD, TEXT, alpha};
use crate::app::ui::{
    Block, Choice, Emphasis, Icon, Shape, badge, between, choices, column, label, picture, radio,
    radio_under, row, status,
};
use crate::platform::Role;
use crate::strings::Strings;

const BOARDS_IN_A_ROW: usize = 6;

/// A picture of each board. The chosen one shows the opening as it stands.
pub fn kits<'a>(strings: &'a Strings, setup: Setup) -> Block<'a> {
    let cell = |&kit: &Kit| {
        let (name, is_chosen) = (strings.kit(kit).0, kit == setup.kit());
        let shown = if is_chosen { setup } else { Setup::new(kit, Seating::Singles, Rules::ROW) };
        let board = picture(vec2(36.0, 38.0), 52.0, move |ui, area| {
            Board::thumbnail(ui, area, &shown.opening(), Side::Black);
        });
        board.padded(vec2(4.0, 5.0), Vec2::ZERO).over(move |ui, cell| {
            let node =
                ui.target(Message::Rules(kit).into(), Role::Radio, name, cell, Emphasis::Plain);
            node.checked = Some(is_chosen);
            if is_chosen {
                ui.draw(Shape::rounded(cell, 10.0, alpha(TEXT, 0.1)));
                ui.draw(Shape::rounded(cell, 10.0, GOLD).outline(2.0));
            }
        })
    };
    let rows =
        Kit::VARIANTS.chunks(BOARDS_IN_A_ROW).map(|kits| row(0.0, kits.iter().map(cell).collect()));
    let name = label(&summary(strings, setup), theme::LABEL.sized(14.0).coloured(GOLD));
    column(0.0, rows.chain([name]).collect()).no_wider_than(480.0).over(|ui, all| {
        _ = ui.describe(strings.rules.as_str(), Role::Paragraph, &strings.rules, all)
    })
}

/// Names whatever is unusual about the game, since its switches may be folded away.
fn summary(strings: &Strings, setup: Setup) -> String {
    let (kit, opening) = (setup.kit(), Opening::of(setup));
    let count = strings.setup.a_side.fill(&[("count", &setup.stones())]);
    let parts = [
        Some(strings.kit(kit).0.to_owned()),
        (opening != Opening::Rows).then(|| opening_name(strings, opening).to_owned()),
        setup.is_match().then(|| strings.a_match.to_string()),
        (setup.stones() != Setup::usual(kit).stones()).then_some(count),
        strings.handicap(setup),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

pub fn opening_name(strings: &Strings, opening: Opening) -> &str {
    match opening {
        Opening::Rows => &strings.rows,
        Opening::Scatter => &strings.scatter,
        Opening::FreePlacement => &strings.free_placement,
    }
}

pub fn openings<'a>(strings: &Strings, setup: Setup) -> Block<'a> {
    let option = |&opening: &Opening| {
        let choice = Choice::chosen_if(opening == Opening::of(setup))
            .possible_if(opening.suits(setup.kit()));
        radio(Message::Opening(opening), opening_name(strings, opening), choice)
    };
    choices(&strings.setup.opening, Opening::VARIANTS.iter().map(option).collect())
}

/// A party plays only matches.
pub fn lengths<'a>(strings: &Strings, setup: Setup, is_party: bool) -> Block<'a> {
    let one_game = Choice::chosen_if(!setup.is_match()).possible_if(!is_party);
    choices(
        &strings.setup.length,
        vec![
            radio(Message::Match(false), &strings.setup.one_game, one_game),
            radio(Message::Match(true), &strings.a_match, Choice::chosen_if(setup.is_match())),
        ],
    )
}

pub fn levels<'a>(strings: &Strings, chosen: Level) -> Block<'a> {
    let option = |&level: &Level| {
        let portrait = badge(36.0, move |ui, rect| face(ui, level.into(), rect.center(), 18.0));
        radio_under(
            portrait,
            Message::Level(level).into(),
            strings.level(level),
            Choice::chosen_if(level == chosen),
        )
    };
    choices(&strings.level, Level::VARIANTS.iter().map(option).collect())
}

pub fn stone_count<'a>(strings: &Strings, setup: Setup) -> Block<'a> {
    let (count, allowed) = (setup.stones(), setup.kit().stone_range());
    let steps = [
        (
            Message::FewerStones.into(),
            strings.fewer_stones.as_str(),
            allowed.contains(&(count - 1)),
        ),
        (Message::MoreStones.into(), &strings.more_stones, allowed.contains(&(count + 1))),
    ];
    let words = format!("{}: {count}", strings.stones_a_side);
    between([Icon::Minus, Icon::Plus], steps, status("stones", &words, theme::LABEL.sized(16.0), 1))
}

pub fn handicap<'a>(strings: &Strings, setup: Setup) -> Block<'a> {
    let [black, white] =
        Side::BOTH.map(|side| strings.favour.fill(&[("side", &strings.side(setup.kit(), side))]));
    let step = |side: Side, name| {
        let is_possible = setup.stones_of(side.other()) > 1 && !setup.has_free_placement();
        (Message::Favour(side).into(), name, is_possible)
    };
    let words = strings.handicap(setup).unwrap_or(strings.no_handicap.clone());
    let steps = [step(Side::White, white.as_str()), step(Side::Black, &black)];
    between(
        [Icon::Minus, Icon::Plus],
        steps,
        status("handicap", &words, theme::LABEL.sized(16.0), 1),
    )
}
