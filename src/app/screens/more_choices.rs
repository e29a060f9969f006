//! The set-up screen's rarer choices.

use alkkagi_rules::game::Handicap;
use alkkagi_rules::physics::{Kit, Side};
use macroquad::math::Rect;

use super::setup::Mode;
use crate::app::online::{Connection, RoomEvent};
use crate::app::screen::{Go, Screen};
use crate::app::settings::Settings;
use crate::app::shared::{Context, Shared};
use crate::app::ui::{Align, Cut, Emphasis, GAP, ROW, Ui, theme};
use crate::platform::Role;

/// The height of a control and two lines of text under it.
const CHOICE: f32 = ROW + 48.0;

pub struct MoreChoices(pub Mode);

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Scatter,
    Match,
    FaceToFace,
    /// The handicap goes a stone in that side's favour.
    Favour(Side),
    Done,
}

impl Screen for MoreChoices {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, settings, content) = (ui.strings, &shared.profile.settings, ui.content());
        let columns = if ui.is_wide() { 2 } else { 1 };
        let mut area = content.centred(content.w.min(columns as f32 * 340.0 + 60.0), content.h);
        ui.header(&mut area, &strings.more_choices_title);
        area.cut_top(GAP);
        let done = area.cut_bottom(ROW + 4.0).cut_top(ROW);
        let cell = |index: usize| {
            Rect { y: area.y + CHOICE * (index / columns) as f32, h: CHOICE, ..area }.column(
                index % columns,
                columns,
                2.0 * GAP,
            )
        };
        let mut switches = vec![
            (
                Message::Scatter,
                &strings.scatter,
                &strings.about_scatter,
                settings.setup().is_scattered(),
            ),
            (Message::Match, &strings.a_match, &strings.about_match, settings.is_match),
        ];
        if self.0 == Mode::OneDevice {
            switches.push((
                Message::FaceToFace,
                &strings.face_to_face,
                &strings.about_face_to_face,
                settings.face_to_face,
            ));
        }
        let is_party = shared.tables.online.connection().and_then(Connection::party).is_some();
        if self.0 == Mode::OneDevice || self.0 == Mode::Change && !is_party {
            handicap(ui, cell(switches.len()).cut_top(ROW), settings);
        }
        for (index, (message, label, about, is_on)) in switches.into_iter().enumerate() {
            let mut cell = cell(index);
            ui.switch(message, label, cell.cut_top(ROW), is_on);
            ui.paragraph(
                &format!("about-{message:?}"),
                about,
                cell.inset(4.0),
                theme::CAPTION.aligned(Align::Left),
            );
        }
        ui.button(
            Message::Done,
            &strings.done,
            done.centred(done.w.min(340.0), ROW),
            Emphasis::Main,
        );
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let settings = &mut cx.profile.settings;
        match message {
            Message::Scatter if settings.setup().is_scattered() => settings.scatter = false,
            // Scatter needs Classic, and excludes free placement.
            Message::Scatter => {
                settings.choose(Kit::Classic);
                settings.scatter = true;
                settings.free_placement = false;
            }
            Message::Match => settings.is_match ^= true,
            Message::FaceToFace => settings.face_to_face ^= true,
            Message::Favour(side) => {
                settings.handicap = favouring(side, settings);
                settings.free_placement = false;
            }
            Message::Done => return Go::Close,
        }
        Go::Stay
    }

    fn on_room_event(&mut self, _: &RoomEvent, cx: &mut Context) -> Go {
        Go::close_if(self.0 == Mode::Change && !cx.tables.online.may_rearrange())
    }
}

fn favouring(side: Side, settings: &Settings) -> Option<Handicap> {
    Some(match settings.one_device_setup().handicap() {
        Some(own) if own.side == side => Handicap { side, stones: own.stones - 1 },
        theirs => Handicap { side: side.other(), stones: theirs.map_or(1, |it| it.stones + 1) },
    })
}

fn handicap(ui: &mut Ui, row: Rect, settings: &Settings) {
    let (strings, setup) = (ui.strings, settings.one_device_setup());
    let [black, white] =
        Side::BOTH.map(|side| strings.favour.fill(&[("side", &strings.side(setup.kit(), side))]));
    let step =
        |side: Side, label| (Message::Favour(side), label, setup.stones_of(side.other()) > 1);
    let middle = ui.stepper(row, [step(Side::White, white.as_str()), step(Side::Black, &black)]);
    let words = strings.handicap(setup).unwrap_or(strings.no_handicap.clone());
    ui.say("handicap", Role::Status, &words, middle, theme::LABEL.sized(16.0));
}
