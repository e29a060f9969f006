//! Rows and columns that measure what is in them, so that one description of a screen serves every
//! size of window and of text.
//!
//! Layout takes two passes. In `measure`, each block is given a width by its parent, and answers
//! with the least height that it needs and the most that it can use. In `place`, each is given its
//! rectangle and draws itself. Spare height goes to pictures, and then to [`Block::stretched`] ones.

use macroquad::math::{Rect, Vec2, vec2};

use super::text::TextBlock;
use super::{Cut, Ui};

type Painter<'a> = Box<dyn FnOnce(&mut Ui, Rect) + 'a>;
/// Draws the block that a wrapper is round.
pub type Inside<'a> = Box<dyn FnOnce(&mut Ui) + 'a>;
type Wrapper<'a> = Box<dyn FnOnce(&mut Ui, Rect, Inside) + 'a>;

#[derive(Default)]
pub struct Block<'a> {
    content: Content<'a>,
    is_stretched: bool,
    is_filling: bool,
    widest: Option<f32>,
    // These three are set by `measure`.
    width: f32,
    least_height: f32,
    most_height: f32,
}

#[derive(Default)]
enum Content<'a> {
    /// Takes no room, and no gap either.
    #[default]
    Nothing,
    Text(TextBlock),
    Picture {
        least: Vec2,
        tallest: f32,
        paint: Painter<'a>,
    },
    Padded {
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
    /// A row that may wrap. `measure` turns it into a column of lines.
    Row {
        blocks: Vec<Block<'a>>,
        gap: f32,
        columns: Option<usize>,
    },
}

impl<'a> From<Content<'a>> for Block<'a> {
    fn from(content: Content<'a>) -> Self {
        Self { content, ..Self::default() }
    }
}

impl From<TextBlock> for Block<'_> {
    fn from(words: TextBlock) -> Self {
        Content::Text(words).into()
    }
}

fn without_empty(mut blocks: Vec<Block>) -> Option<Vec<Block>> {
    blocks.retain(|block| !block.is_nothing());
    Some(blocks).filter(|blocks| !blocks.is_empty())
}

pub fn column(gap: f32, blocks: Vec<Block>) -> Block {
    without_empty(blocks).map(|blocks| Content::Column { blocks, gap }).unwrap_or_default().into()
}

/// Side by side, each as wide as it needs. Those that are [`Block::filling`] share the rest.
pub fn line(gap: f32, blocks: Vec<Block>) -> Block {
    without_empty(blocks).map(|blocks| Content::Line { blocks, gap }).unwrap_or_default().into()
}

/// Side by side, wrapping onto more lines if they do not fit. The blocks are equally wide, unless
/// unequal widths would keep them on one line.
pub fn row(gap: f32, blocks: Vec<Block>) -> Block {
    let row = |blocks| Content::Row { blocks, gap, columns: None };
    without_empty(blocks).map(row).unwrap_or_default().into()
}

/// As [`row`], with at most `columns` to a line. Blocks in a short last line are no wider than the rest.
pub fn grid(columns: usize, gap: f32, blocks: Vec<Block>) -> Block {
    let row = |blocks| Content::Row { blocks, gap, columns: Some(columns) };
    without_empty(blocks).map(row).unwrap_or_default().into()
}

/// Lines of `to_a_line` equally wide blocks, whether or not their contents fit.
pub fn in_lines(to_a_line: usize, gap: f32, mut blocks: Vec<Block>) -> Vec<Block> {
    let mut lines = Vec::new();
    while !blocks.is_empty() {
        let cells = blocks.drain(..to_a_line.min(blocks.len())).map(Block::filling);
        lines.push(line(gap, cells.collect()));
    }
    lines
}

/// An area for `paint` to draw in. It grows from `least` to `tallest` if there is height to spare.
pub fn picture<'a>(least: Vec2, tallest: f32, paint: impl FnOnce(&mut Ui, Rect) + 'a) -> Block<'a> {
    Content::Picture { least, tallest, paint: Box::new(paint) }.into()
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
        matches!(self.content, Content::Nothing)
    }

    pub fn only_if(self, is_shown: bool) -> Self {
        if is_shown { self } else { Self::default() }
    }

    /// Makes the block take the height that is left in its column.
    pub fn stretched(self) -> Self {
        let block = if self.is_nothing() { space(0.0, 0.0) } else { self };
        Self { is_stretched: true, ..block }
    }

    /// Makes the block take the width that is left in its line.
    pub fn filling(self) -> Self {
        Self { is_filling: true, ..self }
    }

    pub fn no_wider_than(self, widest: f32) -> Self {
        Self { widest: Some(widest), ..self }
    }

    /// Adds `padding` on each side, and more if the block would be smaller than `least`.
    pub fn padded(self, padding: Vec2, least: Vec2) -> Self {
        Content::Padded { inside: Box::new(self), padding, least, wrap: None }.into()
    }

    /// `wrap` is given the block's rectangle and a function that draws the block, so it can draw round it.
    pub fn wrapped(self, wrap: impl FnOnce(&mut Ui, Rect, Inside) + 'a) -> Self {
        self.wrapped_by(Box::new(wrap))
    }

    /// Draws the block over a background, which `paint` draws in the same rectangle.
    pub fn over(self, paint: impl FnOnce(&mut Ui, Rect) + 'a) -> Self {
        self.wrapped(|ui, rect, inside| {
            paint(ui, rect);
            inside(ui);
        })
    }

    fn wrapped_by(self, wrap: Wrapper<'a>) -> Self {
        let (padding, least) = (Vec2::ZERO, Vec2::ZERO);
        Content::Padded { inside: Box::new(self), padding, least, wrap: Some(wrap) }.into()
    }

    /// The least width at which no text in the block wraps.
    fn natural_width(&self, ui: &Ui) -> f32 {
        let widest = |blocks: &[Block]| widest_of(blocks, ui);
        let gaps = |blocks: &[Block], gap| gap * (blocks.len() - 1) as f32;
        match &self.content {
            Content::Nothing => 0.0,
            Content::Text(words) => words.natural_width(ui),
            Content::Picture { least, .. } => least.x,
            Content::Padded { inside, padding, least, .. } => {
                (inside.natural_width(ui) + 2.0 * padding.x).max(least.x)
            }
            Content::Column { blocks, .. } => widest(blocks),
            Content::Line { blocks, gap } => {
                blocks.iter().map(|it| it.natural_width(ui)).sum::<f32>() + gaps(blocks, gap)
            }
            Content::Row { blocks, gap, .. } => {
                widest(blocks) * blocks.len() as f32 + gaps(blocks, gap)
            }
        }
    }

    /// Fits the block to `width`. Returns the least height that it needs, and the most that it can use.
    pub(super) fn measure(&mut self, ui: &Ui, width: f32) -> (f32, f32) {
        let width = self.widest.map_or(width, |widest| widest.min(width));
        if let Content::Row { blocks, gap, columns } = &mut self.content {
            self.content = break_into_lines(std::mem::take(blocks), *gap, *columns, width, ui);
        }
        let (least, most) = match &mut self.content {
            Content::Nothing | Content::Row { .. } => (0.0, 0.0),
            Content::Text(words) => (words.measure(ui, width), 0.0),
            Content::Picture { least, tallest, .. } => (least.y, *tallest),
            Content::Padded { inside, padding, least, .. } => {
                let (low, high) = inside.measure(ui, width - 2.0 * padding.x);
                (least.y.max(low + 2.0 * padding.y), high + 2.0 * padding.y)
            }
            Content::Column { blocks, gap } => {
                let heights = blocks.iter_mut().map(|block| block.measure(ui, width));
                heights.fold((-*gap, -*gap), |sum, it| (sum.0 + it.0 + *gap, sum.1 + it.1 + *gap))
            }
            Content::Line { blocks, gap } => measure_line(blocks, *gap, width, ui),
        };
        self.width = width;
        self.least_height = least;
        self.most_height = if self.is_stretched { f32::INFINITY } else { most.max(least) };
        (self.least_height, self.most_height)
    }

    /// Draws the block in the middle of `area`, which must be at least its measured size.
    pub(super) fn place(self, ui: &mut Ui, area: Rect) {
        let mut rect = area.centred(self.width, area.h);
        match self.content {
            Content::Nothing | Content::Row { .. } => {}
            Content::Text(words) => words.draw(ui, rect.centred(rect.w, self.least_height)),
            Content::Picture { tallest, least, paint } => {
                paint(ui, rect.centred(rect.w, rect.h.min(tallest.max(least.y))))
            }
            Content::Padded { inside, wrap: Some(wrap), .. } => {
                wrap(ui, rect, Box::new(move |ui| inside.place(ui, rect)))
            }
            Content::Padded { inside, padding, .. } => {
                inside.place(ui, rect.centred(rect.w - 2.0 * padding.x, rect.h - 2.0 * padding.y))
            }
            Content::Column { blocks, gap } => {
                place_column(blocks, gap, rect.h - self.least_height, rect, ui)
            }
            Content::Line { blocks, gap } => {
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
) -> Content<'a> {
    let fitting = (((width + gap + 0.01) / (widest_of(&blocks, ui) + gap)) as usize).max(1);
    let needed: f32 = blocks.iter().map(|block| block.natural_width(ui) + gap).sum();
    let spare = (width + gap - needed) / blocks.len() as f32;
    if columns.is_none() && fitting < blocks.len() && spare >= 0.0 {
        let widened = |block: Block<'a>| {
            let least = vec2(block.natural_width(ui) + spare, 0.0);
            block.padded(Vec2::ZERO, least)
        };
        return Content::Line { blocks: blocks.into_iter().map(widened).collect(), gap };
    }
    let evenly = blocks.len().div_ceil(blocks.len().div_ceil(fitting));
    let to_a_line = columns.map_or(evenly, |columns| columns.min(fitting));
    if columns.is_some() {
        blocks.resize_with(blocks.len().next_multiple_of(to_a_line), || space(0.0, 0.0));
    }
    Content::Column { blocks: in_lines(to_a_line, gap, blocks), gap }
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
    blocks.iter().fold((0.0, 0.0), |(least, most), it| {
        (it.least_height.max(least), it.most_height.max(most))
    })
}

fn place_column(blocks: Vec<Block>, gap: f32, spare: f32, mut rect: Rect, ui: &mut Ui) {
    let can_grow_by = |block: &Block| {
        if block.most_height.is_finite() { block.most_height - block.least_height } else { 0.0 }
    };
    let wanted: f32 = blocks.iter().map(can_grow_by).sum();
    let (given, left) = (spare.min(wanted), spare - spare.min(wanted));
    let stretched = blocks.iter().filter(|block| block.most_height.is_infinite()).count();
    if stretched == 0 {
        rect.cut_top(left / 2.0);
    }
    for block in blocks {
        let extra = match can_grow_by(&block) {
            _ if block.most_height.is_infinite() => left / stretched as f32,
            0.0 => 0.0,
            can_grow_by => given * can_grow_by / wanted,
        };
        let cell = rect.cut_top(block.least_height + extra);
        rect.cut_top(gap);
        block.place(ui, cell);
    }
}
