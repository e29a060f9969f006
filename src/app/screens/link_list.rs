//! The games by link, the player's to move first.

use alkkagi_rules::game;
use macroquad::math::Rect;

use super::link_board::LinkBoard;
use super::name::NameScreen;
use super::open_link;
use super::setup::{Mode, Setup};
use crate::app::lessons::COVER;
use crate::app::paint::{Board, emblem};
use crate::app::saves::{KnownGame, LinkGames, Stage};
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme::{self, GOLD, MUTED};
use crate::app::ui::{Align, Cut, Emphasis, GAP, ROW, Ui};

const ENTRY: f32 = 56.0;
const STEP: f32 = ENTRY + 6.0;

#[derive(Default)]
pub struct LinkList {
    page: usize,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Open(u32),
    Page(usize),
    NewMatch,
    OtherBoard,
    Paste,
    Name,
}

impl Screen for LinkList {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, words, links) = (ui.strings, &ui.strings.link, &shared.profile.links);
        let (list, mut controls) = ui.panes(2.0 * (ROW + GAP) + 4.0);
        let mut list = list.centred(list.w.min(420.0), list.h);
        ui.header(&mut list, &words.title);
        list.cut_top(GAP);
        match links.listed() {
            games if games.is_empty() => {
                let height = ui.paragraph_height(&words.about, list.w, theme::BODY);
                ui.paragraph(
                    "about",
                    &words.about,
                    list.cut_bottom(height + 2.0 * GAP),
                    theme::BODY,
                );
                // The huge age shows the finished diagram, with no animation.
                Board::demo(ui, &COVER, list.inset(14.0), f32::MAX);
            }
            games => self.list(ui, list, &games, links),
        }

        let row = controls.cut_row(ROW);
        let others = [
            (Message::Paste, &strings.paste),
            (Message::Name, &strings.people.your_name),
            (Message::OtherBoard, &words.other_board),
        ];
        for (index, (message, label)) in others.into_iter().enumerate() {
            ui.small_button(message, label, row.column(index, 3, 6.0), Emphasis::Plain);
        }
        ui.button(Message::NewMatch, &words.new_match, controls.cut_top(ROW + 4.0), Emphasis::Main);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Open(id) => {
                return cx
                    .profile
                    .links
                    .get(id)
                    .cloned()
                    .map_or(Go::Stay, |game| Go::open(LinkBoard::open(game, cx)));
            }
            Message::Page(page) => self.page = page,
            Message::NewMatch => {
                let setup = game::Setup::default().with_scatter(true).with_match(true);
                return Go::open(LinkBoard::start(setup, None, cx));
            }
            Message::OtherBoard => return Go::open(Setup(Mode::ByLink)),
            Message::Paste => cx.platform.paste(),
            Message::Name => return Go::open(NameScreen::new(cx)),
        }
        Go::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Input::Pasted(text) = input { open_link(&text, cx) } else { Go::Stay }
    }
}

impl LinkList {
    fn list(&self, ui: &mut Ui, mut area: Rect, games: &[&KnownGame], links: &LinkGames) {
        for game in ui.page_of(games, self.page, STEP, &mut area, Message::Page) {
            entry(ui, area.cut_top(STEP).cut_top(ENTRY), game, links);
        }
    }
}

fn entry(ui: &mut Ui, rect: Rect, game: &KnownGame, links: &LinkGames) {
    let (strings, words) = (ui.strings, &ui.strings.link);
    let name = game.friend().map_or(words.unanswered.clone(), |it| strings.people.name(&it.name));
    let (stage, colour) = match game.stage() {
        Stage::YourMove => (&words.your_move, GOLD),
        Stage::NotSent => (&words.not_sent, GOLD),
        Stage::TheirMove => (&words.their_move, MUTED),
        Stage::Over => (&strings.game_over, MUTED),
    };
    // A result that has yet to be watched is not given away.
    let (before, points) = (links.score_before(game), game.points());
    let is_known = game.stage() != Stage::YourMove;
    let [wins, losses] =
        [0, 1].map(|at| before[at].saturating_add(points[at] * u32::from(is_known)));
    let score = format!("{wins} : {losses}");
    let label = format!("{name}, {stage}, {} {score}", strings.score);
    let mut inside =
        ui.button_face(Message::Open(game.link.id), &label, rect, Emphasis::Plain).0.inset(8.0);
    if let Some(friend) = game.friend() {
        emblem(ui, friend.name.alias, inside.cut_left(38.0).center(), 18.0);
    }
    inside.cut_left(8.0);
    ui.text(&score, inside.cut_right(56.0), theme::LABEL.aligned(Align::Right));
    ui.text(stage, inside.cut_bottom(17.0), theme::CAPTION.coloured(colour).aligned(Align::Left));
    ui.named_text(&name, inside, theme::LABEL.sized(16.0).aligned(Align::Left));
}
