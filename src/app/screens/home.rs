//! The first screen.

use macroquad::math::Rect;

use super::setup::{Mode, Setup};
use super::{
    calendar::Calendar, drills::Drills, game::Game, help::Help, history::History, join::Join,
    link::open_link, ranks::Ranks, retry::Retry, room::Room, settings::SettingsScreen,
};
use crate::app::lessons::COVER;
use crate::app::paint::Board;
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Cut, Emphasis, GAP, Icon, ROW, Ui, theme};
use crate::physics::Side;
use crate::platform::Role;

const TITLE_HEIGHT: f32 = 116.0;
const SMALLEST_COVER: f32 = 110.0;

pub struct Home;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    BackToRoom,
    /// The game on this device, or its result and running score.
    Continue,
    BackToRetry,
    Play(Mode),
    Calendar,
    Ranks,
    Join,
    Help,
    Drills,
    Replays,
    Settings,
}

impl Screen for Home {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let strings = ui.strings;
        let unfinished = [
            shared
                .profile
                .servers
                .seat
                .as_ref()
                .map(|_| (Message::BackToRoom, &strings.back_to_room)),
            shared.tables.local.as_ref().map(|_| (Message::Continue, &strings.continue_game)),
            shared.profile.retry.as_ref().map(|_| (Message::BackToRetry, &strings.back_to_retry)),
        ];
        let mut rows = vec![
            unfinished.into_iter().flatten().collect(),
            vec![(Message::Play(Mode::Computer), &strings.play_computer)],
            vec![(Message::Play(Mode::OneDevice), &strings.two_on_one)],
            vec![
                (Message::Play(Mode::Online), &strings.invite_friends),
                (Message::Join, &strings.got_a_code),
            ],
            vec![(Message::Calendar, &strings.todays_shot), (Message::Ranks, &strings.ranks)],
            vec![
                (Message::Help, &strings.how_to_play),
                (Message::Drills, &strings.drills),
                (Message::Replays, &strings.replays),
            ],
        ];
        rows.retain(|row| !row.is_empty());
        let gap = if ui.safe.h > 700.0 { GAP } else { 6.0 };
        let (picture, mut controls) = ui.panes(rows.len() as f32 * (ROW + gap) - gap);

        let width = picture.w.min(picture.h - TITLE_HEIGHT - GAP).min(420.0) * 0.94;
        let width = if width < SMALLEST_COVER { 0.0 } else { width };
        let mut picture = picture.centred(picture.w, TITLE_HEIGHT + GAP + width);
        title(ui, picture.cut_row(TITLE_HEIGHT));
        if width > 0.0 {
            cover(ui, picture);
        }

        for (row_number, row) in rows.into_iter().enumerate() {
            let strip = Rect { h: ROW, ..controls.cut_top(ROW + gap) };
            for (index, &(message, label)) in row.iter().enumerate() {
                let emphasis =
                    if row_number + index == 0 { Emphasis::Main } else { Emphasis::Plain };
                let draw = if row.len() > 2 || row.len() > 1 && row_number > 0 {
                    Ui::small_button
                } else {
                    Ui::button
                };
                draw(ui, message, label, strip.column(index, row.len(), gap), emphasis);
            }
        }
        let mut top = ui.content().cut_top(ROW);
        let corner = if ui.is_wide() { top.cut_left(ROW) } else { top.cut_right(ROW) };
        ui.icon_button(
            Message::Settings,
            Icon::Sliders,
            &strings.settings,
            corner,
            Emphasis::Plain,
        );
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::BackToRoom => Room::resume(cx),
            Message::Continue => Go::open(Game::new(cx)),
            Message::Play(mode) => Go::open(Setup(mode)),
            Message::BackToRetry => cx
                .profile
                .retry
                .clone()
                .map_or(Go::Stay, |retry| Go::open(Retry::resume(retry, cx))),
            Message::Calendar => Go::open(Calendar::default()),
            Message::Ranks => Go::open(Ranks::new(cx)),
            Message::Join => Go::open(Join::default()),
            Message::Help => Go::open(Help::new(cx)),
            Message::Drills => Go::open(Drills),
            Message::Replays => Go::open(History::default()),
            Message::Settings => Go::open(SettingsScreen),
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Input::Pasted(text) = input { open_link(&text, cx) } else { Go::Stay }
    }
}

fn title(ui: &mut Ui, mut rect: Rect) {
    let strings = ui.strings;
    ui.text(
        &strings.other_title,
        rect.cut_top(24.0),
        theme::HEADING.sized(19.0).coloured(theme::GOLD),
    );
    ui.say("title", Role::Heading, &strings.title, rect.cut_top(64.0), theme::TITLE);
    ui.text(&strings.tagline, rect, theme::CAPTION.sized(14.0));
}

/// A flick about to be made.
fn cover(ui: &mut Ui, area: Rect) {
    for shot in COVER.shots() {
        let (position, flick) = (shot.start(), shot.flick());
        let board = Board::within(area, position.kit(), Side::Black);
        board.scene(ui, position, None, |ui| board.selection(ui, position, flick.stone()));
        board.arrow(ui, position, flick.into());
    }
}
