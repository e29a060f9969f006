//! A finished game, turn by turn, with or without the coach.

use alkkagi_online::protocol::Link;
use alkkagi_rules::bot::{Falls, coach::Finding};
use alkkagi_rules::game::distance_from_centre;
use alkkagi_rules::physics::Side;
use macroquad::math::Rect;

use crate::app::paint::{Board, board_picture};
use crate::app::play::{hint_words, mirror_stones, share_shot};
use crate::app::route::{ReplayPlace, Route};
use crate::app::screen::{Go, Input, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{LocalGame, Player};
use crate::app::ui::theme::{self, GOLD};
use crate::app::ui::{
    Block, Cut, Emphasis, Icon, Ui, column, icon_button, line, row, slider, small_button, status,
};
use crate::app::viewer::{Viewer, ViewerAction};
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
    pub fn new(ReplayPlace { game, is_reviewing, turn, shows_better }: ReplayPlace) -> Self {
        let mut viewer = Viewer::new(game, is_reviewing);
        if let Some(turn) = turn {
            viewer.jump_to(turn);
            viewer.shows_better = shows_better;
        }
        Self { viewer }
    }
}

impl Screen for Replay {
    type Message = Message;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let (strings, viewer) = (ui.strings, &self.viewer);
        ui.page.keeps_awake = viewer.is_moving() && !ui.is_covered;
        ui.page.moving |= ui.page.keeps_awake || viewer.is_thinking() && !ui.is_covered;
        // A review is about one flick at a time, and so shares the flick.
        let (title, share, name, emphasis) = if viewer.is_reviewing {
            (&strings.review, Message::ShareShot, &strings.share_shot, may_share_shot(viewer))
        } else {
            (&strings.replay, Message::Share, &strings.share, Emphasis::Plain)
        };
        let share = icon_button(share, Icon::Share, name, emphasis);
        let controls = vec![
            status("status", &heading(strings, viewer), theme::HEADING.sized(20.0), 1),
            verdict(strings, viewer),
            transport(strings, viewer),
            if viewer.is_reviewing { coach(strings, viewer) } else { offers(strings, viewer) },
        ];
        let picture = board_picture(|ui, area| board(ui, area.inset(6.0), viewer));
        ui.panes(ui.header_with(title, share), picture, column(6.0, controls));
    }

    fn route(&self) -> Option<Route> {
        let Viewer { game, is_reviewing, turn, shows_better, .. } = &self.viewer;
        Some(Route::Replay(Box::new(ReplayPlace {
            game: game.clone(),
            is_reviewing: *is_reviewing,
            turn: Some(*turn),
            shows_better: *shows_better,
        })))
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Viewer(action) => self.viewer.act(action),
            Message::Share => return Go::share(Link::Replay(self.viewer.game.replay.clone())),
            Message::ShareShot => {
                return share_shot(self.viewer.shot().map(|(it, _)| &it.trajectory));
            }
            Message::Retry => {
                let players = self.viewer.game.players;
                let computer = Side::BOTH.into_iter().find_map(|side| players[side].computer());
                let opponent = computer.unwrap_or(cx.profile.settings.level.into());
                let from = self.viewer.before().clone();
                let you = self.viewer.game.your_side().unwrap_or(from.to_move().side());
                return Go::Open(Route::new_game(LocalGame::retry(from, you, opponent, cx.seed())));
            }
        }
        Go::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Input::Time(seconds) = input {
            self.viewer.advance(seconds, !cx.reduces_motion(), cx.cues);
        } else if let Input::Slide(share) = input {
            let turn = (share * self.viewer.turns() as f32).round() as usize;
            if turn != self.viewer.turn || self.viewer.is_moving() {
                self.viewer.jump_to(turn);
            }
        }
        Go::Stay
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
    viewer.after().last_turn().map_or(strings.opening.clone(), |_| {
        let turn = strings.turn_count.fill(&[("turn", &viewer.turn), ("turns", &viewer.turns())]);
        let part =
            viewer.before().standing().map(|standing| format!("{} · ", strings.part(standing)));
        format!("{}{turn} · {}", part.unwrap_or_default(), mover(strings, viewer))
    })
}

/// What the flick did, and in the same breath what would have done better.
fn verdict<'a>(strings: &Strings, viewer: &Viewer) -> Block<'a> {
    let style = theme::BODY.sized(14.0);
    let Some(review) = viewer.review.as_ref().filter(|_| !viewer.shows_better) else {
        return status("remark", &words(strings, viewer), style, 3);
    };
    let (side, game) = (viewer.before().to_move().side(), &viewer.game);
    let finding = match review.finding {
        // Praise would be at odds with advice.
        Finding::Took(count) if review.advice.is_some() => {
            strings.took_but.fill(&[("count", &count)])
        }
        finding if game.players[side] == Player::You => strings.finding(finding),
        finding => strings.finding_of(&mover(strings, viewer), finding),
    };
    match review.advice.zip(viewer.better()) {
        Some((advice, better)) => {
            let falls = Falls::between(better.start(), better.end(), side);
            let both = format!("{finding} {}", strings.advice(advice, review.played, falls));
            status("remark", &both, style.coloured(GOLD), 3)
        }
        None => status("remark", &finding, style, 3),
    }
}

/// Who made the turn on show.
fn mover(strings: &Strings, viewer: &Viewer) -> String {
    let seat = viewer.before().to_move();
    let computer = viewer.game.players[seat.side()].computer();
    let name = strings.people.seat(&viewer.game.cast, seat);
    name.or(computer.map(|it| strings.opponent(it).0.to_owned()))
        .unwrap_or_else(|| strings.seat(viewer.after().setup(), seat))
}

fn words(strings: &Strings, viewer: &Viewer) -> String {
    let (game, kit) = (viewer.after(), viewer.after().setup().kit());
    match (viewer.shot(), game.outcome().filter(|_| viewer.is_at_end())) {
        (Some((shot, _)), _) if viewer.shows_better => hint_words(strings, shot),
        (_, Some(outcome)) => format!(
            "{} · {}",
            strings.named_verdict(kit, viewer.game.players, &viewer.game.cast, outcome.winner),
            strings.grounds(game, outcome)
        ),
        (Some((shot, _)), _) if viewer.before().is_in_tiebreak() => {
            match distance_from_centre(shot.trajectory.end()) {
                f64::INFINITY => strings.fell_off.clone(),
                away => strings
                    .stopped_from_centre
                    .fill(&[("distance", &strings.distance(kit, away, 2))]),
            }
        }
        (None, _) if viewer.turn > 0 => strings.timed_out.clone(),
        _ => strings.tally(&strings.stones_left, kit, |side| viewer.position().count(side)),
    }
}

fn transport<'a>(strings: &Strings, viewer: &Viewer) -> Block<'a> {
    let step =
        |action, icon, name, emphasis| icon_button(Message::Viewer(action), icon, name, emphasis);
    let has_next = viewer.turn < viewer.turns();
    let next = if has_next { Emphasis::main_if(viewer.is_reviewing) } else { Emphasis::Disabled };
    let (icon, name) = if viewer.is_playing() {
        (Icon::Pause, &strings.pause)
    } else {
        (Icon::Play, &strings.play)
    };
    line(
        4.0,
        vec![
            // A review is read a turn at a time.
            step(ViewerAction::PlayOrPause, icon, name, Emphasis::Main)
                .only_if(!viewer.is_reviewing),
            step(
                ViewerAction::Previous,
                Icon::Back,
                &strings.previous,
                Emphasis::enabled_if(viewer.turn > 0),
            ),
            slider(viewer.turn as f32 / viewer.turns().max(1) as f32).filling(),
            step(ViewerAction::Next, Icon::Forward, &strings.next, next),
        ],
    )
}

fn offers<'a>(strings: &Strings, viewer: &Viewer) -> Block<'a> {
    row(
        6.0,
        vec![
            small_button(Message::Viewer(ViewerAction::Review), &strings.review, Emphasis::Plain),
            small_button(Message::ShareShot, &strings.share_shot, may_share_shot(viewer)),
        ],
    )
}

fn coach<'a>(strings: &Strings, viewer: &Viewer) -> Block<'a> {
    let has_better = viewer.review.as_ref().is_some_and(|review| review.advice.is_some());
    let better = if viewer.shows_better { &strings.as_played } else { &strings.better_flick };
    let may_retry = viewer.before().outcome().is_none();
    row(
        6.0,
        vec![
            small_button(
                Message::Viewer(ViewerAction::Better),
                better,
                Emphasis::enabled_if(has_better),
            ),
            small_button(Message::Retry, &strings.retry_here, Emphasis::enabled_if(may_retry)),
        ],
    )
}

fn may_share_shot(viewer: &Viewer) -> Emphasis {
    Emphasis::enabled_if(viewer.shot().is_some() && !viewer.before().is_in_tiebreak())
}
