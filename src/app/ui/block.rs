//! Rows and columns that measure what is in them, so that one description of a screen serves every
//! size of window and of text.
//!
//! Widths go down the tree and heights come back up. Any height to spare goes to pictures, and then
//! to blocks that are [`Block::stretched`].

use macroquad::math::{Rect, Vec2, vec2};

use super::text::Words;
use super::{Cut, Ui};

type Painter<'a> = Box<dyn FnOnce(&mut Ui, Rect) + 'a>;
/// Draws what is inside a frame.
pub type Inside<'a> = Box<dyn FnOnce(&mut Ui) + 'a>;
type Wrapper<'a> = Box<dyn FnOnce(&mut Ui, Rect, Inside) + 'a>;

#[derive(Default)]
pub struct Block<'a> {
    form: Form<'a>,
    is_stretched: bool,
    is_filling: bool,
    widest: Option<f32>,
    // These three are set by `measure`.
    width: f32,
    least: f32,
    most: f32,
}

#[derive(Default)]
enum Form<'a> {
    /// Takes no room, and no gap either.
    #[default]
    Nothing,
    Words(Words),
    Picture {
        least: Vec2,
        tallest: f32,
        paint: Painter<'a>,
    },
    Frame {
        inside: Box<Block<'a>>,
        padding: Vec2,
        least: Vec2,
        wrap: Option<Wrapper<'a>>,
    },
    Column {
        blocks: Vec<Block<'a>>,
        gap: f32,
    },
    Line {
        blocks: Vec<Block<'a>>,
        gap: f32,
    },
    /// `measure` turns it into a column of lines.
    Cells {
        blocks: Vec<Block<'a>>,
        gap: f32,
        columns: Option<usize>,
    },
}

impl<'a> From<Form<'a>> for Block<'a> {
    fn from(form: Form<'a>) -> Self {
        Self { form, ..Self::default() }
    }
}

impl From<Words> for Block<'_> {
    fn from(words: Words) -> Self {
        Form::Words(words).into()
    }
}

fn present(mut blocks: Vec<Block>) -> Option<Vec<Block>> {
    blocks.retain(|block| !block.is_nothing());
    Some(blocks).filter(|blocks| !blocks.is_empty())
}

pub fn column(gap: f32, blocks: Vec<Block>) -> Block {
    present(blocks).map(|blocks| Form::Column { blocks, gap }).unwrap_or_default().into()
}

/// Side by side, each as wide as it needs. Those that are [`Block::filling`] share the rest.
pub fn line(gap: f32, blocks: Vec<Block>) -> Block {
    present(blocks).map(|blocks| Form::Line { blocks, gap }).unwrap_or_default().into()
}

/// Side by side, on as many lines as it takes for each to fit. They are equally wide, unless that
/// alone would break the line.
pub fn row(gap: f32, blocks: Vec<Block>) -> Block {
    let cells = |blocks| Form::Cells { blocks, gap, columns: None };
    present(blocks).map(cells).unwrap_or_default().into()
}

/// As [`row`], with at most that many to a line. A short last line keeps the others' width.
pub fn grid(columns: usize, gap: f32, blocks: Vec<Block>) -> Block {
    let cells = |blocks| Form::Cells { blocks, gap, columns: Some(columns) };
    present(blocks).map(cells).unwrap_or_default().into()
}

/// That many to a line and equally wide, whatever is in them.
pub fn in_lines(to_a_line: usize, gap: f32, mut blocks: Vec<Block>) -> Vec<Block> {
    let mut lines = Vec::new();
    while !blocks.is_empty() {
        let cells = blocks.drain(..to_a_line.min(blocks.len())).map(Block::filling);
        lines.push(line(gap, cells.collect()));
    }
    lines
}

/// Something painted, which takes any height to spare until it is `tallest`.
pub fn picture<'a>(least: Vec2, tallest: f32, paint: impl FnOnce(&mut Ui, Rect) + 'a) -> Block<'a> {
    Form::Picture { least, tallest, paint: Box::new(paint) }.into()
}

/// A square picture of one size.
pub fn badge<'a>(side: f32, paint: impl FnOnce(&mut Ui, Rect) + 'a) -> Block<'a> {
    picture(Vec2::splat(side), side, move |ui, rect| paint(ui, rect.centred(side, side)))
}

pub fn space<'a>(width: f32, height: f32) -> Block<'a> {
    picture(vec2(width, height), height, |_, _| {})
}

impl<'a> Block<'a> {
    pub(super) fn is_nothing(&self) -> bool {
        matches!(self.form, Form::Nothing)
    }

    pub fn only_if(self, is_shown: bool) -> Self {
        if is_shown { self } else { Self::default() }
    }

    /// In a column, it takes the height that is left.
    pub fn stretched(self) -> Self {
        let block = if self.is_nothing() { space(0.0, 0.0) } else { self };
        Self { is_stretched: true, ..block }
    }

    /// In a line, it takes the width that is left.
    pub fn filling(self) -> Self {
        Self { is_filling: true, ..self }
    }

    pub fn no_wider_than(self, widest: f32) -> Self {
        Self { widest: Some(widest), ..self }
    }

    /// With this much room on each side, and at least `least` in all.
    pub fn padded(self, padding: Vec2, least: Vec2) -> Self {
        Form::Frame { inside: Box::new(self), padding, least, wrap: None }.into()
    }

    /// `wrap` is given the block's place, and the means to draw it there.
    pub fn wrapped(self, wrap: impl FnOnce(&mut Ui, Rect, Inside) + 'a) -> Self {
        self.wrapped_by(Box::new(wrap))
    }

    pub fn over(self, paint: impl FnOnce(&mut Ui, Rect) + 'a) -> Self {
        self.wrapped(|ui, rect, inside| {
            paint(ui, rect);
            inside(ui);
        })
    }

    fn wrapped_by(self, wrap: Wrapper<'a>) -> Self {
        let (padding, least) = (Vec2::ZERO, Vec2::ZERO);
        Form::Frame { inside: Box::new(self), padding, least, wrap: Some(wrap) }.into()
    }

    /// The width that it needs for nothing in it to wrap.
    fn natural_width(&self, ui: &Ui) -> f32 {
        let widest = |blocks: &[Block]| widest_of(blocks, ui);
        let gaps = |blocks: &[Block], gap| gap * (blocks.len() - 1) as f32;
        match &self.form {
            Form::Nothing => 0.0,
            Form::Words(words) => words.natural_width(ui),
            Form::Picture { least, .. } => least.x,
            Form::Frame { inside, padding, least, .. } => {
                (inside.natural_width(ui) + 2.0 * padding.x).max(least.x)
            }
            Form::Column { blocks, .. } => widest(blocks),
            Form::Line { blocks, gap } => {
                blocks.iter().map(|it| it.natural_width(ui)).sum::<f32>() + gaps(blocks, gap)
            }
            Form::Cells { blocks, gap, .. } => {
                widest(blocks) * blocks.len() as f32 + gaps(blocks, gap)
            }
        }
    }

    /// Fits it to `width`, and returns the least height that it needs and the most that it can use.
    pub(super) fn measure(&mut self, ui: &Ui, width: f32) -> (f32, f32) {
        let width = self.widest.map_or(width, |widest| widest.min(width));
        if let Form::Cells { blocks, gap, columns } = &mut self.form {
            self.form = break_into_lines(std::mem::take(blocks), *gap, *columns, width, ui);
        }
        let (least, most) = match &mut self.form {
            Form::Nothing | Form::Cells { .. } => (0.0, 0.0),
            Form::Words(words) => (words.measure(ui, width), 0.0),
            Form::Picture { least, tallest, .. } => (least.y, *tallest),
            Form::Frame { inside, padding, least, .. } => {
                let (low, high) = inside.measure(ui, width - 2.0 * padding.x);
                (least.y.max(low + 2.0 * padding.y), high + 2.0 * padding.y)
            }
            Form::Column { blocks, gap } => {
                let heights = blocks.iter_mut().map(|block| block.measure(ui, width));
                heights.fold((-*gap, -*gap), |sum, it| (sum.0 + it.0 + *gap, sum.1 + it.1 + *gap))
            }
            Form::Line { blocks, gap } => measure_line(blocks, *gap, width, ui),
        };
        self.width = width;
        self.least = least;
        self.most = if self.is_stretched { f32::INFINITY } else { most.max(least) };
        (self.least, self.most)
    }

    /// Draws it in the middle of `area`, which is at least as large as it was measured to be.
    pub(super) fn place(self, ui: &mut Ui, area: Rect) {
        let mut rect = area.centred(self.width, area.h);
        match self.form {
            Form::Nothing | Form::Cells { .. } => {}
            Form::Words(words) => words.draw(ui, rect.centred(rect.w, self.least)),
            Form::Picture { tallest, least, paint } => {
                paint(ui, rect.centred(rect.w, rect.h.min(tallest.max(least.y))))
            }
            Form::Frame { inside, wrap: Some(wrap), .. } => {
                wrap(ui, rect, Box::new(move |ui| inside.place(ui, rect)))
            }
            Form::Frame { inside, padding, .. } => {
                inside.place(ui, rect.centred(rect.w - 2.0 * padding.x, rect.h - 2.0 * padding.y))
            }
            Form::Column { blocks, gap } => {
                place_column(blocks, gap, rect.h - self.least, rect, ui)
            }
            Form::Line { blocks, gap } => {
                let used: f32 = blocks.iter().map(|block| block.width + gap).sum();
                rect = rect.centred(used - gap, rect.h);
                for block in blocks {
                    let cell = rect.cut_left(block.width);
                    rect.cut_left(gap);
                    block.place(ui, cell);
                }
            }
        }
    }
}

fn widest_of(blocks: &[Block], ui: &Ui) -> f32 {
    blocks.iter().map(|block| block.natural_width(ui)).fold(0.0, f32::max)
}

fn break_into_lines<'a>(
    mut blocks: Vec<Block<'a>>,
    gap: f32,
    columns: Option<usize>,
    width: f32,
    ui: &Ui,
) -> Form<'a> {
    let fitting = (((width + gap + 0.01) / (widest_of(&blocks, ui) + gap)) as usize).max(1);
    let needed: f32 = blocks.iter().map(|block| block.natural_width(ui) + gap).sum();
    let spare = (width + gap - needed) / blocks.len() as f32;
    if columns.is_none() && fitting < blocks.len() && spare >= 0.0 {
        let widened = |block: Block<'a>| {
            let least = vec2(block.natural_width(ui) + spare, 0.0);
            block.padded(Vec2::ZERO, least)
        };
        return Form::Line { blocks: blocks.into_iter().map(widened).collect(), gap };
    }
    let evenly = blocks.len().div_ceil(blocks.len().div_ceil(fitting));
    let to_a_line = columns.map_or(evenly, |columns| columns.min(fitting));
    if columns.is_some() {
        blocks.resize_with(blocks.len().next_multiple_of(to_a_line), || space(0.0, 0.0));
    }
    Form::Column { blocks: in_lines(to_a_line, gap, blocks), gap }
}

fn measure_line(blocks: &mut [Block], gap: f32, width: f32, ui: &Ui) -> (f32, f32) {
    let (mut left, mut fillers) = (width - gap * (blocks.len() - 1) as f32, 0.0);
    for block in blocks.iter_mut() {
        if block.is_filling {
            fillers += 1.0;
        } else {
            block.measure(ui, block.natural_width(ui).min(left));
            left -= block.width;
        }
    }
    for block in blocks.iter_mut().filter(|block| block.is_filling) {
        block.measure(ui, left / fillers);
    }
    blocks.iter().fold((0.0, 0.0), |(least, most), it| (it.least.max(least), it.most.max(most)))
}

fn place_column(blocks: Vec<Block>, gap: f32, spare: f32, mut rect: Rect, ui: &mut Ui) {
    let appetite =
        |block: &Block| if block.most.is_finite() { block.most - block.least } else { 0.0 };
    let wanted: f32 = blocks.iter().map(appetite).sum();
    let (given, left) = (spare.min(wanted), spare - spare.min(wanted));
    let stretched = blocks.iter().filter(|block| block.most.is_infinite()).count();
    if stretched == 0 {
        rect.cut_top(left / 2.0);
    }
    for block in blocks {
        let extra = match appetite(&block) {
            _ if block.most.is_infinite() => left / stretched as f32,
            0.0 => 0.0,
            appetite => given * appetite / wanted,
        };
        let cell = rect.cut_top(block.least + extra);
        rect.cut_top(gap);
        block.place(ui, cell);
    }
}
