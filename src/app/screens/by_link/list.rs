//! The games by link, the player's to move first.

use crate::app::choices::Choices;
use crate::app::paint::{Board, emblem_of};
use crate::app::route::{Mode, Route};
use crate::app::saves::LinkGames;
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{KnownGame, Stage};
use crate::app::ui::theme::{self, GOLD, MUTED};
use crate::app::ui::{
    Align, Block, Emphasis, GAP, Ui, badge, button, column, label, line, paragraph, pressable,
    small_buttons,
};
use crate::strings::Strings;

pub struct LinkList;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Open(u32),
    NewGame,
    OtherBoard,
    Paste,
    Name,
}

impl Screen for LinkList {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, words, links) = (ui.strings, &ui.strings.link, &shared.profile.links);
        let entries: Vec<_> =
            links.listed().into_iter().map(|game| entry(strings, game, links)).collect();
        let list = match entries.is_empty() {
            true => vec![Board::cover(), paragraph("about", &words.about, theme::BODY)],
            false => entries.into_iter().chain([Block::default().stretched()]).collect(),
        };
        let others = [
            (Message::Paste, strings.paste.as_str()),
            (Message::Name, &strings.people.your_name),
            (Message::OtherBoard, &words.other_board),
        ];
        let controls =
            vec![small_buttons(&others), button(Message::NewGame, &words.new_game, Emphasis::Main)];
        let list = column(6.0, list).no_wider_than(420.0 * ui.growth);
        ui.panes(ui.header(&words.title), list, column(GAP, controls));
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Open(id) => {
                let link = cx.profile.links.get(id).map(|game| Box::new(game.link.clone()));
                link.map_or(Go::Stay, |link| Go::Open(Route::LinkGame(link)))
            }
            Message::NewGame => Go::Open(cx.new_link_game(Choices::fair().setup(), None)),
            Message::OtherBoard => Go::Open(Route::setup(Mode::ByLink)),
            Message::Name => Go::Open(Route::Name(None)),
            Message::Paste => {
                cx.platform.paste();
                Go::Stay
            }
        }
    }
}

fn entry<'a>(strings: &Strings, game: &KnownGame, links: &LinkGames) -> Block<'a> {
    let words = &strings.link;
    let name_of = |side| game.link.friend(side).map(|it| strings.people.name(&it.name));
    let name = match (game.you, game.sides().map(name_of)) {
        (None, [Some(near), Some(far)]) => {
            strings.people.versus.fill(&[("near", &near), ("far", &far)])
        }
        (None, [Some(name), None]) | (Some(_), [_, Some(name)]) => name,
        _ => words.unanswered.to_string(),
    };
    let (stage, colour) = match game.stage() {
        Stage::YourMove => (&words.your_move, GOLD),
        Stage::NotSent => (&words.not_sent, GOLD),
        Stage::TheirMove => (&words.their_move, MUTED),
        Stage::Watching => (&strings.watching, MUTED),
        Stage::Over => (&strings.game_over, MUTED),
    };
    // A result that has yet to be watched is not given away.
    let (before, points) = (links.score_before(game), game.points());
    let is_known = game.stage() != Stage::YourMove;
    let [wins, losses] =
        [0, 1].map(|at| before[at].saturating_add(points[at] * u32::from(is_known)));
    let score = format!("{wins} : {losses}");
    // An invitation that nobody has answered is known by its board and its date.
    let (setup, [near, _]) = (game.link.game.setup(), game.sides());
    let opening =
        || badge(36.0, move |ui, rect| _ = Board::thumbnail(ui, rect, &setup.opening(), near));
    let portrait = game.friend().map_or_else(opening, |friend| emblem_of(friend.name.alias, 36.0));
    let begun: Vec<_> =
        game.date.map(|it| strings.date(it)).into_iter().chain([strings.variety(setup)]).collect();
    let begun = paragraph(
        &format!("begun-{}", game.link.id),
        &begun.join(" · "),
        theme::CAPTION.aligned(Align::Left),
    );
    let about = column(
        0.0,
        vec![
            label(&name, theme::LABEL.sized(16.0).aligned(Align::Left)),
            label(stage, theme::CAPTION.coloured(colour).aligned(Align::Left)),
            begun,
        ],
    );
    let face = line(8.0, vec![portrait, about.filling(), label(&score, theme::LABEL.sized(19.0))]);
    pressable(
        Message::Open(game.link.id),
        &format!("{name}, {stage}, {} {score}", strings.score),
        Emphasis::Plain,
        face,
    )
}
