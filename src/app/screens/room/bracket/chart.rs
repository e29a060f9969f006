//! The chart of a party's bracket: whole on a big screen, and three rounds at a time on a small one.

use alkkagi_online::protocol::{PartyView, PeopleView};
use macroquad::math::{Rect, Vec2, vec2};

use super::Message;
use crate::app::paint::emblem;
use crate::app::ui::theme::{self, GOLD, MUTED, TEXT, alpha};
use crate::app::ui::{
    Align, Block, Cut, Emphasis, Icon, ROW, Shape, Ui, between, picture, rect_around, status,
};
use crate::platform::Role;
use crate::strings::Strings;

const ROUNDS_A_PAGE: u32 = 3;
const NARROWEST_COLUMN: f32 = 84.0;
const WIDEST_BOUT: f32 = 220.0;
/// The gap between one round and the next, for the lines that join them.
const GUTTER: f32 = 10.0;

fn rounds(party: &PartyView) -> u32 {
    party.bracket.len().ilog2() - 1
}

pub struct Chart<'a> {
    people: &'a PeopleView,
    party: &'a PartyView,
    /// Whether the whole bracket fits with its two halves facing each other.
    is_two_sided: bool,
    is_wide: bool,
    /// The page on show, if it needs several.
    page: Option<usize>,
}

impl<'a> Chart<'a> {
    /// With no page chosen, it is the one with the player's own bout, or else the first undecided one.
    pub fn new(ui: &Ui, people: &'a PeopleView, party: &'a PartyView, page: Option<usize>) -> Self {
        let (columns, rows) = (2 * rounds(party) - 1, party.bracket.len() / 8);
        let is_two_sided = ui.is_wide()
            && ui.content().w >= columns as f32 * NARROWEST_COLUMN
            && ui.content().h >= (rows + 2) as f32 * (ROW + 2.0);
        let page = (!is_two_sided && rounds(party) > ROUNDS_A_PAGE).then(|| {
            let parts = parts(party);
            let own = party.place_of(people.you).filter(|place| *place >= 2 * parts);
            let is_open = |page: &usize| party.bracket[parts + page].is_none();
            let own =
                own.map(|place| (place >> (place.ilog2() - parts.ilog2())) - parts).filter(is_open);
            page.or(own).or((0..parts).find(is_open)).unwrap_or(parts).min(parts)
        });
        Self { people, party, is_two_sided, is_wide: ui.is_wide(), page }
    }

    pub fn pager<'b>(&self, strings: &Strings) -> Block<'b> {
        let Some(page) = self.page else { return Block::default() };
        let parts = parts(self.party);
        let steps = [
            (
                Message::BracketPage(page.wrapping_sub(1)).into(),
                strings.previous.as_str(),
                page > 0,
            ),
            (Message::BracketPage(page + 1).into(), &strings.next, page < parts),
        ];
        let name = strings.people.bracket_part.fill(&[("page", &(page + 1)), ("pages", &parts)]);
        let name = if page == parts { &strings.people.last_rounds } else { &name };
        between(
            [Icon::Back, Icon::Forward],
            steps,
            status("page", name, theme::CAPTION.sized(14.0), 1),
        )
    }

    pub fn picture(self) -> Block<'a> {
        let Self { people, party, is_two_sided, is_wide, page } = self;
        let shown = rounds(party).min(ROUNDS_A_PAGE);
        let rows = match is_wide {
            _ if is_two_sided => (party.bracket.len() / 8).max(1),
            true => 1 << (shown - 1),
            false => (1 << shown) - 1,
        };
        picture(vec2(0.0, rows as f32 * ROW), 2000.0, move |ui, area| {
            let root =
                page.filter(|page| *page < parts(party)).map_or(1, |page| parts(party) + page);
            let places = match is_two_sided {
                true => two_sided(area, rounds(party)),
                false => one_sided(area, root, shown, !is_wide),
            };
            for (bout, from) in &places {
                if let Some((_, to)) = places.iter().find(|(next, _)| *next == bout / 2) {
                    join(ui, *from, *to, party.bracket[*bout].is_some());
                }
            }
            for (number, rect) in places {
                bout(ui, rect, people, party, number);
            }
        })
    }
}

/// How many pages the first rounds take. The last rounds have one more.
fn parts(party: &PartyView) -> usize {
    1 << (rounds(party) - ROUNDS_A_PAGE)
}

/// Yields `root` and the bouts that lead to it as (bout, rounds before `root`, share of the height
/// from the top).
fn tree(root: usize, rounds: u32) -> impl Iterator<Item = (usize, f32, f32)> {
    (0..rounds).rev().flat_map(move |depth| {
        let count = 1 << depth;
        (0..count)
            .map(move |at| (root * count + at, depth as f32, (at as f32 + 0.5) / count as f32))
    })
}

/// On an upright screen each bout has a row to itself, so the rounds can overlap and be wide.
fn one_sided(area: Rect, root: usize, rounds: u32, is_staggered: bool) -> Vec<(usize, Rect)> {
    let (slots, later_rounds) = ((1 << rounds) as f32, (rounds - 1) as f32);
    let width = if is_staggered { area.w * 0.66 } else { area.w / rounds as f32 - 2.0 * GUTTER };
    let width = width.min(WIDEST_BOUT);
    let row = if is_staggered { area.h / (slots - 1.0) } else { area.h / slots }.min(ROW + 16.0);
    let area = area.centred(area.w.min((width + 3.0 * GUTTER) * later_rounds + width), row * slots);
    let step = (area.w - width) / later_rounds.max(1.0);
    let place = |(bout, depth, down)| {
        let centre = vec2(area.right() - width / 2.0 - step * depth, area.y + area.h * down);
        (bout, rect_around(centre, width, ROW))
    };
    tree(root, rounds).map(place).collect()
}

fn two_sided(area: Rect, rounds: u32) -> Vec<(usize, Rect)> {
    let step = ((area.w + GUTTER) / (2 * rounds - 1) as f32).min(WIDEST_BOUT + GUTTER);
    let half = |(root, side): (usize, f32)| {
        tree(root, rounds - 1).map(move |(bout, depth, down)| {
            (bout, vec2(area.center().x + side * step * (depth + 1.0), area.y + area.h * down))
        })
    };
    let centres = [(2, -1.0), (3, 1.0)].into_iter().flat_map(half).chain([(1, area.center())]);
    centres.map(|(bout, centre)| (bout, rect_around(centre, step - GUTTER, ROW))).collect()
}

/// Draws the line from one bout to the next.
fn join(ui: &mut Ui, from: Rect, to: Rect, is_decided: bool) {
    let is_rightwards = to.x > from.x;
    let start = vec2(if is_rightwards { from.right() } else { from.x }, from.center().y);
    let is_level = (to.y..to.bottom()).contains(&start.y);
    let corner = match (is_level, is_rightwards) {
        (true, _) => start.x.clamp(to.x, to.right()),
        (false, true) => (start.x + GUTTER).max(to.x + 2.0 * GUTTER),
        (false, false) => to.right() - 2.0 * GUTTER,
    };
    let colour = theme::mix(theme::PANEL, if is_decided { GOLD } else { TEXT }, 0.4);
    let [corner, end] = [start.y, start.y.clamp(to.y, to.bottom())].map(|y| vec2(corner, y));
    ui.draw(Shape::line(start, corner, 1.5, colour));
    if !is_level {
        ui.draw(Shape::line(corner, end, 1.5, colour));
    }
}

fn bout(ui: &mut Ui, rect: Rect, people: &PeopleView, party: &PartyView, bout: usize) {
    let words = &ui.strings.people;
    let winner = party.bracket[bout];
    let is_live = party.live.contains(&bout);
    let players = [2 * bout, 2 * bout + 1].map(|place| people.person(party.bracket[place]?));
    let absent = if winner.is_some() { words.bye.as_str() } else { "…" };
    let names = players.map(|it| it.map_or(absent.to_owned(), |person| words.name(&person.name)));
    let both = words.versus.fill(&[("near", &names[0]), ("far", &names[1])]);
    let face = rect.inset(1.0);
    ui.draw(Shape::rounded(face, 9.0, if is_live { alpha(GOLD, 0.16) } else { alpha(TEXT, 0.07) }));
    if is_live {
        ui.draw(Shape::rounded(face, 9.0, GOLD).outline(1.5));
        let label = words.watch_bout.fill(&[("names", &both)]);
        ui.target(Message::ViewBoard(bout).into(), Role::Button, &label, rect, Emphasis::Plain);
    } else {
        let won = winner.and_then(|number| people.person(number)).map(|it| words.name(&it.name));
        let label = won.map(|name| words.bout_won.fill(&[("names", &both), ("winner", &name)]));
        ui.describe(format!("bout-{bout}"), Role::Paragraph, &label.unwrap_or(both), rect);
    }
    let mut inside = face.centred(face.w - 10.0, face.h - 4.0);
    for (player, name) in players.into_iter().zip(names) {
        let (mut line, number) = (inside.cut_top(21.0), player.map(|person| person.number));
        let is_out = number.is_none() || winner.is_some() && winner != number;
        if let Some(person) = player.filter(|_| rect.w > 120.0) {
            let centre = line.cut_left(23.0).center() - vec2(2.0, 0.0);
            ui.faded(if is_out { 0.45 } else { 1.0 }, Vec2::ZERO, |ui| {
                emblem(ui, person.name.alias, centre, 8.5)
            });
        }
        let style = if is_out { theme::BODY.coloured(MUTED) } else { theme::LABEL };
        let style = if number == Some(people.you) { style.coloured(GOLD) } else { style };
        ui.named_text(
            &name,
            line,
            style.sized(if rect.w > 120.0 { 14.0 } else { 12.0 }).aligned(Align::Left),
        );
    }
}
