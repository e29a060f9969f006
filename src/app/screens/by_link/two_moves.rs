//! Two different moves have come for one turn. The player sees both, and keeps one.

use alkkagi_online::protocol::LinkGame;
use alkkagi_rules::physics::Side;
use macroquad::math::vec2;

use crate::app::paint::Board;
use crate::app::route::Route;
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::Shot;
use crate::app::ui::{
    Back, Block, Emphasis, GAP, Ui, button, card_title, column, label, paragraph, picture,
    pressable, row, theme,
};

pub struct TwoMoves {
    /// The link that was known, and the one that has just come.
    links: [LinkGame; 2],
    /// The flick in which they differ, as each has it, unless that must stay unseen.
    shots: Option<[Shot; 2]>,
    near: Side,
}

/// An index into the two links.
#[derive(Debug, Clone, Copy)]
pub struct Keep(usize);

impl TwoMoves {
    pub fn new(link: LinkGame, cx: &Context) -> Option<Self> {
        let known = cx.profile.links.get(link.id)?;
        let shots = known.link.first_difference(&link).and_then(|[ours, theirs]| {
            Some([ours.trajectory()?, theirs.trajectory()?].map(Shot::finished))
        });
        Some(Self { links: [known.link.clone(), link], shots, near: known.sides()[0] })
    }

    fn choice<'a>(&'a self, ui: &Ui, index: usize) -> Block<'a> {
        let (strings, words, link) = (ui.strings, &ui.strings.link, &self.links[index]);
        let shot = self.shots.as_ref().map(|shots| &shots[index]);
        let side = shot.map_or(link.sender, |shot| shot.trajectory.side());
        let name = link
            .friend(side)
            .map_or(strings.friend.to_string(), |it| strings.people.name(&it.name));
        let which = [&words.earlier_move, &words.new_move][index];
        let sketch = shot.map(|shot| {
            picture(vec2(72.0, 72.0), 124.0, move |ui, area| {
                Board::sketch(ui, area, shot, self.near)
            })
        });
        let words = [label(&name, theme::LABEL.sized(15.0)), label(which, theme::CAPTION)];
        let face = column(2.0, sketch.into_iter().chain(words).collect());
        pressable(Keep(index), &format!("{which}: {name}"), Emphasis::Plain, face)
    }
}

impl Screen for TwoMoves {
    type Message = Keep;

    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let (strings, words) = (ui.strings, &ui.strings.link);
        let blocks = vec![
            card_title(&words.two_moves),
            paragraph("words", &words.two_moves_why, theme::BODY),
            row(GAP, vec![self.choice(ui, 0), self.choice(ui, 1)]),
            button(Back, &strings.not_now, Emphasis::Plain),
        ];
        ui.card(ui.age, blocks);
    }

    fn update(&mut self, Keep(index): Keep, cx: &mut Context) -> Go {
        let link = Box::new(self.links[index].clone());
        if index > 0 {
            let Some(game) = cx.profile.links.replaced_by((*link).clone()) else {
                return Go::Replace(Route::LinkSeat(link));
            };
            cx.profile.keep_link_game(game);
        }
        Go::Replace(Route::LinkGame(link))
    }
}
