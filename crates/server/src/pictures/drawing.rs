//! A shot as a diagram: the stones where they stood, and the path of each that moved.

use std::f32::consts::TAU;

use alkkagi_rules::physics::{Fixture, Kit, Side, Surface, Trajectory, Vector};
use tiny_skia::{
    FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, StrokeDash, Transform,
};

/// The size that chat apps ask for. Some crop it to a square, so the board is in the middle.
const SIZE: (u32, u32) = (1200, 630);
const BOARD: f32 = 560.0;

const TABLE: u32 = 0x2b2019;
const INK: u32 = 0x2b1c08;
const CREAM: u32 = 0xfbf3e2;
const VERMILION: u32 = 0xd23a1e;

struct Canvas {
    pixels: Pixmap,
    /// Pixels for each of the board's lengths. It is negative with White's edge at the bottom.
    scale: f32,
}

pub(super) fn png(shot: &Trajectory) -> Vec<u8> {
    let start = shot.start();
    let scale =
        BOARD / start.rules().width as f32 * if shot.side() == Side::Black { 1.0 } else { -1.0 };
    let mut canvas = Canvas { pixels: Pixmap::new(SIZE.0, SIZE.1).expect("it has a size"), scale };
    canvas.board(start.kit());
    for fixture in start.kit().fixtures() {
        canvas.fixture(fixture);
    }
    let dots = Stroke { dash: StrokeDash::new(vec![0.1, 13.0], 0.0), ..pen(7.0) };
    for (number, _) in
        start.in_play().filter(|(number, stone)| shot.end().stones()[*number] != **stone)
    {
        let colour = if number == shot.flick().stone() { VERMILION } else { CREAM };
        canvas.line(shot.path(number, shot.seconds()), colour, &dots);
        let end = shot.end().stones()[number];
        if end.fallen {
            canvas.cross(end.at());
        } else {
            let (x, y) = canvas.place(end.at());
            let ring =
                PathBuilder::from_circle(x, y, start.diameter(number) as f32 / 2.0 * scale.abs());
            canvas.stroke(ring, colour, &pen(3.0));
        }
    }
    for (number, stone) in start.in_play() {
        canvas.stone(start.kit(), stone.side, stone.at(), start.diameter(number) / 2.0);
    }
    canvas.pixels.encode_png().expect("writing to memory cannot fail")
}

impl Canvas {
    fn board(&mut self, kit: Kit) {
        let rect =
            |x, y, width, height| Rect::from_xywh(x, y, width, height).map(PathBuilder::from_rect);
        let (left, top) = ((SIZE.0 as f32 - BOARD) / 2.0, (SIZE.1 as f32 - BOARD) / 2.0);
        self.fill(rect(0.0, 0.0, SIZE.0 as f32, SIZE.1 as f32), TABLE);
        self.fill(rect(left, top + BOARD, BOARD, 18.0), 0x74491f);
        self.fill(
            rect(left, top, BOARD, BOARD),
            if kit.surface() == Surface::Folding { 0xb97a3c } else { 0xe2b569 },
        );

        let (files, ranks) = match kit.surface() {
            Surface::Go => (19, 19),
            Surface::Folding => (9, 10),
            Surface::Marbles => (15, 15),
        };
        let reach = 0.46 * kit.rule_set().rules().width;
        let across = |lines: u32| {
            (0..lines).map(move |line| reach * (2.0 * f64::from(line) / f64::from(lines - 1) - 1.0))
        };
        let files = across(files).map(|x| [Vector::new(x, -reach), Vector::new(x, reach)]);
        for ends in
            files.chain(across(ranks).map(|y| [Vector::new(-reach, y), Vector::new(reach, y)]))
        {
            self.line(ends.into_iter(), 0x8a5e28, &pen(1.2));
        }
    }

    fn fixture(&mut self, fixture: &Fixture) {
        let colour = fixture.kind.colour();
        if fixture.axis().is_none() {
            return self.disc(fixture.ends[0], fixture.radius, INK, colour);
        }
        let width = 2.0 * fixture.radius as f32 * self.scale.abs();
        self.line(fixture.ends.into_iter(), INK, &pen(width));
        self.line(fixture.ends.into_iter(), colour, &pen(width - 3.0));
    }

    fn stone(&mut self, kit: Kit, side: Side, at: Vector, radius: f64) {
        let colour = match kit.surface() {
            Surface::Go => [0x1b1c21, CREAM],
            Surface::Folding => [0x0b6b45, 0xb81c14],
            Surface::Marbles => [0xd8321f, 0x2a7fe0],
        }[side as usize];
        let ((x, y), size) = (self.place(at), radius as f32 * self.scale.abs());
        if kit.surface() == Surface::Folding {
            for (share, colour) in [(1.04, colour), (0.82, CREAM), (0.45, colour)] {
                self.fill(octagon(x, y, share * size), colour);
            }
        } else {
            self.disc(at, radius, INK, colour);
            self.fill(
                PathBuilder::from_circle(x - 0.3 * size, y - 0.35 * size, 0.14 * size),
                0xffffff,
            );
        }
    }

    fn cross(&mut self, at: Vector) {
        let pixel = f64::from(1.0 / self.scale.abs());
        self.disc(at, 19.0 * pixel, CREAM, VERMILION);
        for arm in [Vector::new(7.0, 7.0) * pixel, Vector::new(7.0, -7.0) * pixel] {
            self.line([at - arm, at + arm].into_iter(), CREAM, &pen(4.5));
        }
    }

    fn disc(&mut self, at: Vector, radius: f64, rim: u32, colour: u32) {
        let ((x, y), radius) = (self.place(at), radius as f32 * self.scale.abs());
        self.fill(PathBuilder::from_circle(x, y, radius), rim);
        self.fill(PathBuilder::from_circle(x, y, radius - 1.5), colour);
    }

    fn line(&mut self, corners: impl Iterator<Item = Vector>, colour: u32, pen: &Stroke) {
        let path = through(corners.map(|corner| self.place(corner)));
        self.stroke(path, colour, pen);
    }

    /// A path of no length is `None`, and draws nothing.
    fn stroke(&mut self, path: Option<Path>, colour: u32, pen: &Stroke) {
        if let Some(path) = path {
            self.pixels.stroke_path(&path, &paint(colour), pen, Transform::identity(), None);
        }
    }

    fn fill(&mut self, path: Option<Path>, colour: u32) {
        if let Some(path) = path {
            self.pixels.fill_path(
                &path,
                &paint(colour),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }

    fn place(&self, at: Vector) -> (f32, f32) {
        (
            SIZE.0 as f32 / 2.0 + at.x as f32 * self.scale,
            SIZE.1 as f32 / 2.0 - at.y as f32 * self.scale,
        )
    }
}

fn octagon(x: f32, y: f32, radius: f32) -> Option<Path> {
    let corners = (0..8_u8).map(|corner| ((f32::from(corner) + 0.5) * TAU / 8.0).sin_cos());
    through(corners.map(|(sin, cos)| (x + radius * cos, y + radius * sin)))
}

fn through(mut points: impl Iterator<Item = (f32, f32)>) -> Option<Path> {
    let mut path = PathBuilder::new();
    let (x, y) = points.next()?;
    path.move_to(x, y);
    for (x, y) in points {
        path.line_to(x, y);
    }
    path.finish()
}

fn pen(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, ..Stroke::default() }
}

fn paint(colour: u32) -> Paint<'static> {
    let [_, red, green, blue] = colour.to_be_bytes();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}
