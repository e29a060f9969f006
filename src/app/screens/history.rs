//! The last games played on this device.

use alkkagi_rules::physics::Side;

use crate::app::paint::Board;
use crate::app::route::{Mode, Route};
use crate::app::screen::{Go, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::{PastGame, Player};
use crate::app::ui::theme::{self, GOLD, MUTED};
use crate::app::ui::{
    Align, Block, Emphasis, GAP, Ui, badge, button, column, label, line, paragraph, pressable,
};
use crate::strings::Strings;

pub struct History;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Watch(usize),
    Play,
}

impl Screen for History {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, history) = (ui.strings, shared.profile.history());
        if history.is_empty() {
            let controls = vec![
                paragraph("empty", &strings.no_replays, theme::BODY.coloured(MUTED)),
                button(Message::Play, &strings.play_computer, Emphasis::Main),
            ];
            return ui.panes(ui.header(&strings.replays), Board::cover(), column(GAP, controls));
        }
        let entries = history.iter().enumerate().map(|(index, game)| entry(strings, index, game));
        ui.list(460.0, vec![ui.header(&strings.replays), column(6.0, entries.collect())]);
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Watch(index) => {
                let game = cx.profile.history().get(index);
                game.map_or(Go::Stay, |game| Go::Open(Route::replay(game.clone(), false)))
            }
            Message::Play => Go::Open(Route::setup(Mode::Computer)),
        }
    }
}

fn entry<'a>(strings: &Strings, index: usize, past: &'a PastGame) -> Block<'a> {
    let PastGame { replay, players, watched, by_link, is_retry, helped, date, cast } = past;
    let game = &replay.0;
    let (rules, winner) = (game.setup().kit(), game.outcome().and_then(|outcome| outcome.winner));
    let title = strings.verdict(rules, *players, winner);
    let opponent = match (players.black, players.white) {
        _ if *watched => strings.watched.clone(),
        _ if *by_link => strings.link.title.clone(),
        (_, Player::Computer(opponent)) | (Player::Computer(opponent), _) => {
            strings.opponent(opponent).1
        }
        (Player::Person, Player::Person) => strings.one_device.clone(),
        _ => strings.online.clone(),
    };
    let detail = strings.replay_entry.fill(&[
        ("opponent", &opponent),
        ("rules", &strings.kit(rules).0),
        ("turns", &game.turns_played()),
    ]);
    let near = past.your_side().unwrap_or(Side::Black);
    let [ours, theirs] = [near, near.other()].map(|side| {
        game.standing().map_or(game.position().count(side), |standing| standing.total(side))
    });
    let names = match [near, near.other()].map(|side| strings.people.side(cast, side)) {
        [near, Some(far)] if near.is_some() || past.your_side().is_some() => {
            let near = near.unwrap_or(strings.you.clone());
            Some(strings.people.versus.fill(&[("near", &near), ("far", &far)]))
        }
        _ => None,
    };
    let notes = date
        .map(|date| strings.date(date))
        .into_iter()
        .chain(names)
        .chain(game.setup().is_match().then(|| strings.a_match.clone()))
        .chain(is_retry.then(|| strings.a_retry.clone()))
        .chain(helped.then(|| strings.with_help.clone()));
    let notes = notes.collect::<Vec<_>>().join(" · ");
    let small = theme::CAPTION.aligned(Align::Left);
    let verdict = strings.named_verdict(rules, *players, cast, winner);
    let words = column(
        0.0,
        vec![
            line(
                6.0,
                vec![
                    label(&verdict, theme::LABEL.sized(16.0).aligned(Align::Left)).filling(),
                    label(&format!("{ours} : {theirs}"), theme::LABEL.sized(18.0).coloured(GOLD)),
                ],
            ),
            label(&detail, small),
            paragraph(&format!("notes-{index}"), &notes, small).only_if(!notes.is_empty()),
        ],
    );
    let end = badge(56.0, move |ui, rect| _ = Board::thumbnail(ui, rect, game.position(), near));
    let face = line(GAP, vec![end, words.filling()]);
    pressable(Message::Watch(index), &format!("{title} · {detail}"), Emphasis::Plain, face)
}
