//! Buttons, choices and switches, as blocks.
//!
//! The generic functions only turn their message into a [`Press`] and pass it on, so that the web
//! client does not carry a copy of each widget for each screen.

use macroquad::math::{Rect, Vec2, vec2};

use super::theme::{self, GOLD, INK, RADIUS, TEXT, alpha, mix};
use super::{
    Align, Block, Cut, Emphasis, GAP, Icon, Press, ROW, Shape, badge, column, label, line,
    paragraph, picture, row,
};
use crate::platform::{Field, Keyboard, Role};

const TARGET: Vec2 = Vec2::splat(ROW);
const PADDING: Vec2 = vec2(6.0, 6.0);
const WELL_PADDING: Vec2 = vec2(14.0, 6.0);

/// A button with anything on it. `name` is what the mirror calls it.
pub fn pressable<'a>(
    press: impl Into<Press>,
    name: &str,
    emphasis: Emphasis,
    face: Block<'a>,
) -> Block<'a> {
    on_button(press.into(), name, emphasis, face.padded(vec2(GAP, 7.0), TARGET))
}

pub fn button<'a>(press: impl Into<Press>, text: &str, emphasis: Emphasis) -> Block<'a> {
    labelled(press.into(), text, emphasis, 17.0)
}

pub fn small_button<'a>(press: impl Into<Press>, text: &str, emphasis: Emphasis) -> Block<'a> {
    labelled(press.into(), text, emphasis, 15.0)
}

/// A row of small plain buttons.
pub fn small_buttons<'a, M: Into<Press> + Copy>(buttons: &[(M, &str)]) -> Block<'a> {
    row(6.0, buttons.iter().map(|&(it, text)| small_button(it, text, Emphasis::Plain)).collect())
}

fn labelled<'a>(press: Press, text: &str, emphasis: Emphasis, size: f32) -> Block<'a> {
    let words = label(text, theme::LABEL.sized(size).coloured(emphasis.ink()));
    on_button(press, text, emphasis, words.padded(PADDING, TARGET))
}

/// As [`pressable`], with no padding.
pub fn on_button<'a>(press: Press, name: &str, emphasis: Emphasis, face: Block<'a>) -> Block<'a> {
    let name = name.to_owned();
    face.over(move |ui, rect| ui.blank_button(press, &name, rect, emphasis))
}

pub fn icon_button<'a>(
    press: impl Into<Press>,
    icon: Icon,
    name: &str,
    emphasis: Emphasis,
) -> Block<'a> {
    fn block<'a>(press: Press, icon: Icon, name: String, emphasis: Emphasis) -> Block<'a> {
        badge(ROW, move |ui, rect| ui.icon_button(press, icon, &name, rect, emphasis))
    }
    block(press.into(), icon, name.to_owned(), emphasis)
}

/// Keys touch each other, so that no tap falls between two, and are drawn with a gap.
pub fn key<'a>(press: Press, name: &str, icon: Option<Icon>) -> Block<'a> {
    let face = match icon {
        Some(icon) => badge(ROW, move |ui, rect| ui.icon(icon, rect.center(), 7.0, TEXT)),
        None => label(name, theme::LABEL.sized(18.0)).padded(Vec2::ZERO, TARGET),
    };
    let name = name.to_owned();
    face.over(move |ui, rect| {
        let light = if ui.is_pressed(&press) { 0.3 } else { 0.1 };
        ui.target(press, Role::Button, &name, rect, Emphasis::Plain);
        ui.draw(Shape::rounded(rect.inset(2.5), 10.0, alpha(TEXT, light)));
    })
}

/// The end of `text`, as much as fits, on one line of the player's size.
fn tail<'a>(text: &str, style: super::Style, has_caret: bool) -> Block<'a> {
    let text = text.to_owned();
    label(" ", style).over(move |ui, rect| {
        let grown = style.sized(style.size * ui.growth);
        let shown = ui.tail(&text, rect.w - 4.0, grown);
        ui.text(&shown, rect, style);
        if has_caret {
            let caret = Rect { x: rect.x + ui.text_width(&shown, grown) + 2.0, w: 2.0, ..rect };
            ui.draw(Shape::rounded(caret.centred(2.0, 1.3 * grown.size), 1.0, GOLD));
        }
    })
}

/// A line of text with the caret at its end.
pub fn field<'a>(press: Press, name: &str, text: &str, keyboard: Keyboard) -> Block<'a> {
    let label = format!("{name}: {text}");
    let field = Field { name: name.to_owned(), text: text.to_owned(), keyboard };
    let words = tail(text, theme::BODY.aligned(Align::Left), true);
    words.padded(WELL_PADDING, TARGET).over(move |ui, rect| {
        ui.well(rect);
        ui.draw(Shape::rounded(rect, RADIUS, GOLD).outline(1.5));
        ui.target(press, Role::Button, &label, rect, Emphasis::Plain).field = Some(field);
    })
}

/// A row that shows a value, and leads to where it is changed.
pub fn setting<'a>(press: Press, name: &str, value: &str) -> Block<'a> {
    let style = theme::BODY.sized(15.0).coloured(GOLD).aligned(Align::Right);
    let title = label(name, theme::BODY.aligned(Align::Left));
    let words = line(GAP, vec![title, tail(value, style, false).filling()]);
    let name = format!("{name}: {value}");
    words.padded(WELL_PADDING, TARGET).over(move |ui, rect| {
        ui.well(rect);
        ui.target(press, Role::Button, &name, rect, Emphasis::Plain);
    })
}

/// A radio button's state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Chosen,
    Open,
    Impossible,
}

impl Choice {
    pub fn chosen_if(is_chosen: bool) -> Self {
        if is_chosen { Self::Chosen } else { Self::Open }
    }

    pub fn possible_if(self, is_possible: bool) -> Self {
        if is_possible { self } else { Self::Impossible }
    }
}

pub fn radio<'a>(press: impl Into<Press>, text: &str, choice: Choice) -> Block<'a> {
    radio_under(Block::default(), press.into(), text, choice)
}

/// A radio button with a picture above its label.
pub fn radio_under<'a>(picture: Block<'a>, press: Press, text: &str, choice: Choice) -> Block<'a> {
    let emphasis = Emphasis::enabled_if(choice != Choice::Impossible);
    // The chosen one is no bolder, so that choosing does not change how the labels wrap.
    let ink = if choice == Choice::Chosen { INK } else { emphasis.ink() };
    let words = label(text, theme::LABEL.sized(15.0).coloured(ink));
    let name = text.to_owned();
    column(0.0, vec![picture, words]).padded(vec2(6.0, 7.0), TARGET).over(move |ui, rect| {
        let face = Shape::rounded(rect.inset(3.0), RADIUS - 3.0, TEXT);
        if choice == Choice::Chosen {
            ui.draw(face.fading_to(mix(TEXT, GOLD, 0.3)));
        } else if ui.is_pressed(&press) {
            ui.draw(Shape { colours: [alpha(TEXT, 0.1); 2], ..face });
        }
        ui.target(press, Role::Radio, &name, rect, emphasis).checked =
            Some(choice == Choice::Chosen);
    })
}

/// A group of radio buttons on one sunken panel. `name` is what the mirror calls them all.
pub fn choices<'a>(name: &str, radios: Vec<Block<'a>>) -> Block<'a> {
    let name = name.to_owned();
    row(0.0, radios).over(move |ui, rect| {
        ui.describe(name.as_str(), Role::Paragraph, &name, rect);
        ui.well(rect);
    })
}

pub fn caption<'a>(id: &str, text: &str) -> Block<'a> {
    paragraph(id, text, theme::CAPTION.aligned(Align::Left)).padded(vec2(4.0, 0.0), Vec2::ZERO)
}

/// A button on either side of `middle`. Each has a message, a name, and whether it can be pressed.
pub fn between<'a>(
    icons: [Icon; 2],
    steps: [(Press, &str, bool); 2],
    middle: Block<'a>,
) -> Block<'a> {
    let [(less, less_name, may_less), (more, more_name, may_more)] = steps;
    let less = icon_button(less, icons[0], less_name, Emphasis::enabled_if(may_less));
    let more = icon_button(more, icons[1], more_name, Emphasis::enabled_if(may_more));
    line(4.0, vec![less, middle.filling(), more])
}

pub fn switch<'a>(press: Press, text: &str, is_on: bool) -> Block<'a> {
    let track = picture(vec2(48.0, 28.0), 0.0, move |ui, track| {
        ui.draw(Shape::rounded(track, 14.0, if is_on { GOLD } else { alpha(TEXT, 0.16) }));
        let knob = track.center() + vec2(if is_on { 10.0 } else { -10.0 }, 0.0);
        ui.draw(Shape::disc(knob, 10.5, if is_on { INK } else { theme::MUTED }));
    });
    let (words, name) = (label(text, theme::BODY.aligned(Align::Left)), text.to_owned());
    line(4.0, vec![words.filling(), track]).padded(WELL_PADDING, TARGET).over(move |ui, rect| {
        ui.well(rect);
        ui.target(press, Role::Switch, &name, rect, Emphasis::Plain).checked = Some(is_on);
    })
}

/// A slider works only by touch, so buttons must offer the same.
pub fn slider<'a>(share: f32) -> Block<'a> {
    picture(TARGET, 0.0, move |ui, rect| {
        let track = rect.centred(rect.w - 32.0, 4.0);
        ui.draw(Shape::rounded(track, 2.0, alpha(TEXT, 0.16)));
        ui.draw(Shape::rounded(Rect { w: track.w * share, ..track }, 2.0, GOLD));
        ui.draw(Shape::disc(vec2(track.x + track.w * share, track.center().y), 9.0, GOLD));
        ui.page.slider = Some(track.centred(track.w, ROW));
    })
}
