//! Asks who the player is in a game by link. Anyone in a chat may open its links.

use alkkagi_online::protocol::LinkGame;
use alkkagi_rules::physics::Side;

use crate::app::route::Route;
use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::Ui;

pub struct LinkSeat(pub LinkGame);

#[derive(Debug, Clone, Copy)]
pub enum Answer {
    PlayAs(Side),
    JustWatch,
    NotNow,
}

impl Screen for LinkSeat {
    type Message = Answer;

    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let (strings, words, Self(link)) = (ui.strings, &ui.strings.link, self);
        let colour = |side| strings.side(link.game.setup().kit(), side).to_owned();
        let given = |side| link.friend(side).map(|friend| strings.people.name(&friend.name));
        let name = |side: Side| match given(side) {
            Some(name) if given(side.other()).as_ref() == Some(&name) => {
                format!("{name} ({})", colour(side))
            }
            name => name.unwrap_or(colour(side)),
        };
        let first = link.to_act().unwrap_or(link.sender.other());
        let [first, second] =
            [first, first.other()].map(|side| (side, words.play_as.fill(&[("name", &name(side))])));
        let text = match link.white {
            Some(_) => words
                .game_between
                .fill(&[("black", &name(Side::Black)), ("white", &name(Side::White))]),
            None => words.game_begun_by.fill(&[("name", &name(Side::Black))]),
        };
        let choices = [
            (Answer::PlayAs(first.0), first.1.as_str()),
            (Answer::PlayAs(second.0), &second.1),
            (Answer::JustWatch, &words.just_watch),
            (Answer::NotNow, &strings.not_now),
        ];
        ui.dialog(ui.age, &words.who_are_you, &text, &choices);
    }

    fn update(&mut self, answer: Answer, cx: &mut Context) -> Go {
        let you = match answer {
            Answer::PlayAs(side) => Some(side),
            Answer::JustWatch => None,
            Answer::NotNow => return Go::Close,
        };
        let game = cx.profile.links.seated(&self.0, you, cx.profile.today);
        let link = Box::new(game.link.clone());
        cx.profile.keep_link_game(game);
        Go::Replace(Route::LinkGame(link))
    }
}
