//! A finished game, turn by turn, with or without the coach.

use alkkagi_rules::bot::{Opponent, coach::Finding};
use alkkagi_rules::game::distance_from_centre;
use alkkagi_rules::physics::Side;
use macroquad::math::Rect;

use super::retry::Retry;
use crate::app::online::RoomEvent;
use crate::app::paint::Board;
use crate::app::play::{hint_words, mirror_stones};
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::PastGame;
use crate::app::ui::{Cut, Emphasis, GAP, Icon, ROW, Ui, theme};
use crate::app::viewer::{Viewer, ViewerAction};
use crate::platform::Role;
use crate::strings::Strings;

pub struct Replay {
    viewer: Viewer,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Viewer(ViewerAction),
    Retry,
    Share,
    ShareShot,
}

impl Replay {
    pub fn watch(game: PastGame) -> Self {
        Self { viewer: Viewer::new(game, false) }
    }

    /// Opens the game with the coach's review.
    pub fn review(game: PastGame) -> Self {
        Self { viewer: Viewer::new(game, true) }
    }

    /// The computer that the game was played against, if any.
    fn opponent(&self) -> Option<Opponent> {
        Side::BOTH.into_iter().find_map(|side| self.viewer.game.players[side].computer())
    }
}

impl Screen for Replay {
    type Message = Message;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let viewer = &self.viewer;
        ui.page.keeps_awake = viewer.is_moving() && !ui.is_covered;
        ui.page.moving |= ui.page.keeps_awake || viewer.is_thinking() && !ui.is_covered;
        let strings = ui.strings;
        let (mut picture, mut controls) = ui.panes(120.0 + 2.0 * ROW + GAP);
        let share = Rect { h: ROW, ..picture }.cut_right(ROW);
        ui.header(
            &mut picture,
            if viewer.is_reviewing { &strings.review } else { &strings.replay },
        );
        ui.icon_button(Message::Share, Icon::Share, &strings.share, share, Emphasis::Plain);
        board(ui, picture.centred(picture.w, picture.h - 2.0 * GAP), viewer);

        ui.say_named(
            "status",
            Role::Status,
            &heading(strings, viewer),
            controls.cut_top(28.0),
            theme::HEADING.sized(20.0),
        );
        ui.slider(controls.cut_top(30.0), viewer.turn as f32 / viewer.turns().max(1) as f32);
        remarks(ui, controls.cut_top(62.0), viewer);
        transport(ui, controls.cut_row(ROW), viewer);
        coach(ui, controls, viewer);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Viewer(action) => self.viewer.act(action),
            Message::Share => cx.share_replay(&self.viewer.game.replay),
            Message::ShareShot => {
                if let Some((shot, _)) = self.viewer.shot() {
                    cx.share_shot(&shot.trajectory);
                }
            }
            Message::Retry => {
                let opponent = self.opponent().unwrap_or(cx.profile.settings.level.into());
                let from = self.viewer.before().clone();
                let you = self.viewer.game.your_side().unwrap_or(from.to_move().side());
                return Go::open(Retry::new(from, you, opponent, cx));
            }
        }
        Go::Stay
    }

    fn input(&mut self, input: Input, _: &mut Context) -> Go {
        if let Input::Slide(share) = input {
            let turn = (share * self.viewer.turns() as f32).round() as usize;
            if turn != self.viewer.turn || self.viewer.is_moving() {
                self.viewer.jump_to(turn);
            }
        }
        Go::Stay
    }

    fn advance(&mut self, seconds: f64, cx: &mut Context) {
        self.viewer.advance(seconds, !cx.reduces_motion(), cx.cues);
    }

    /// A rematch ends the review of the last game.
    fn on_room_event(&mut self, _: &RoomEvent, cx: &mut Context) -> Go {
        Go::close_if(cx.tables.online.is_under_way())
    }
}

fn board(ui: &mut Ui, area: Rect, viewer: &Viewer) {
    let near = viewer.game.your_side().unwrap_or(Side::Black);
    let (position, shot) = (viewer.position(), viewer.shot());
    let board = Board::within(area, position.kit(), near);
    let let_go = shot.and_then(|(shot, is_let_go)| is_let_go.then_some(shot));
    board.scene(ui, position, let_go, |ui| {
        if viewer.before().is_in_tiebreak() {
            board.centre_mark(ui);
        }
        if let Some(shot) = let_go {
            board.paths(ui, shot);
        }
    });
    if let Some((shot, false)) = shot {
        board.arrow(ui, position, shot.trajectory.flick().into());
    }
    mirror_stones(ui, &board, position, None);
}

fn heading(strings: &Strings, viewer: &Viewer) -> String {
    viewer.after().last_turn().map_or(strings.opening.clone(), |last| {
        let turn = strings.turn_count.fill(&[("turn", &viewer.turn), ("turns", &viewer.turns())]);
        let part =
            viewer.before().standing().map(|standing| format!("{} · ", strings.part(standing)));
        let name = strings.people.seat(&viewer.game.cast, last.seat);
        let mover = name.unwrap_or_else(|| strings.seat(viewer.after().setup(), last.seat));
        format!("{}{turn} · {mover}", part.unwrap_or_default())
    })
}

/// What happened, and under it what would have done better.
fn remarks(ui: &mut Ui, mut area: Rect, viewer: &Viewer) {
    let (strings, style) = (ui.strings, theme::BODY.sized(14.0));
    let review = viewer.review.as_ref().filter(|_| !viewer.shows_better);
    let advice = review.and_then(|review| Some((review.advice?, review.played)));
    if let Some((advice, played)) = advice {
        let (words, line) = (strings.advice(advice, played), area.cut_bottom(26.0).cut_top(20.0));
        ui.say("fix", Role::Status, &words, line, theme::LABEL.sized(14.0).coloured(theme::GOLD));
    }
    let is_fault =
        advice.is_some() && review.is_some_and(|it| !matches!(it.finding, Finding::Took(_)));
    let colour = if is_fault { theme::WARNING } else { theme::TEXT };
    ui.paragraph("remark", &words(strings, viewer), area, style.coloured(colour));
}

fn words(strings: &Strings, viewer: &Viewer) -> String {
    let (game, kit) = (viewer.after(), viewer.after().setup().kit());
    match (viewer.shot(), &viewer.review, game.outcome().filter(|_| viewer.is_at_end())) {
        (Some((shot, _)), _, _) if viewer.shows_better => hint_words(strings, shot),
        (_, Some(review), _) => strings.finding(review.finding),
        (_, _, Some(outcome)) => format!(
            "{} · {}",
            strings.named_verdict(kit, viewer.game.players, &viewer.game.cast, outcome.winner),
            strings.grounds(kit, outcome, game.standing())
        ),
        (Some((shot, _)), ..) if viewer.before().is_in_tiebreak() => {
            match distance_from_centre(shot.trajectory.end()) {
                f64::INFINITY => strings.fell_off.clone(),
                away => strings
                    .stopped_from_centre
                    .fill(&[("distance", &strings.distance(kit, away, 2))]),
            }
        }
        (None, _, _) if viewer.turn > 0 => strings.timed_out.clone(),
        _ => strings.tally(&strings.stones_left, kit, |side| viewer.position().count(side)),
    }
}

fn transport(ui: &mut Ui, row: Rect, viewer: &Viewer) {
    let strings = ui.strings;
    // Whichever is likelier to be pressed again and again is the main one.
    let (stepping, playing) = if viewer.is_reviewing {
        (Emphasis::Main, Emphasis::Plain)
    } else {
        (Emphasis::Plain, Emphasis::Main)
    };
    let buttons = [
        (
            ViewerAction::Previous,
            &strings.previous,
            if viewer.turn > 0 { Emphasis::Plain } else { Emphasis::Disabled },
        ),
        (
            ViewerAction::PlayOrPause,
            if viewer.is_playing() { &strings.pause } else { &strings.play },
            playing,
        ),
        (
            ViewerAction::Next,
            &strings.next,
            if viewer.turn < viewer.turns() { stepping } else { Emphasis::Disabled },
        ),
    ];
    for (index, (pressed, label, emphasis)) in buttons.into_iter().enumerate() {
        ui.button(Message::Viewer(pressed), label, row.column(index, 3, GAP), emphasis);
    }
}

fn coach(ui: &mut Ui, row: Rect, viewer: &Viewer) {
    let strings = ui.strings;
    let has_shot = viewer.shot().is_some() && !viewer.before().is_in_tiebreak();
    let mut buttons = vec![(Message::ShareShot, &strings.share_shot, has_shot)];
    if viewer.is_reviewing {
        let has_better = viewer.review.as_ref().is_some_and(|review| review.advice.is_some());
        let label = if viewer.shows_better { &strings.as_played } else { &strings.better_flick };
        buttons.insert(0, (Message::Viewer(ViewerAction::Better), label, has_better));
        buttons
            .insert(1, (Message::Retry, &strings.retry_here, viewer.before().outcome().is_none()));
    } else {
        buttons.insert(0, (Message::Viewer(ViewerAction::Review), &strings.review, true));
    }
    for (index, &(message, label, is_possible)) in buttons.iter().enumerate() {
        let emphasis = if is_possible { Emphasis::Plain } else { Emphasis::Disabled };
        ui.small_button(message, label, row.column(index, buttons.len(), 6.0), emphasis);
    }
}
