//! Contrast and colour blindness. A page is drawn with some marks and again without them, and the
//! pixel that changes most gives a mark's colour and that of its ground.

use macroquad::math::{Mat3, Rect, Vec2, Vec3, vec2};

use super::camera::{Camera, Rows};
use super::scenes;
use crate::app::tests::phone::Phone;
use crate::app::ui::{Hatch, Kind, Shape};

/// Pixels in a dp, as on a cheap phone. With fewer, no pixel of a thin letter is wholly inked.
const DENSITY: f32 = 2.0;

/// In linear light, by rows: full colour, then protanopia, deuteranopia and tritanopia as given by
/// Machado, Oliveira and Fernandes (2009).
const EYES: [[f32; 9]; 4] = [
    [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
    [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
    [0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969],
    [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
];

/// WCAG's contrast ratio, at its worst among [`EYES`].
fn contrast(colours: [[u8; 4]; 2]) -> f32 {
    let linear = |level: u8| match f32::from(level) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => libm::powf((light + 0.055) / 1.055, 2.4),
    };
    let ratio = |eye: [f32; 9]| {
        let [a, b] = colours.map(|colour| {
            let light = Vec3::from_slice(&colour.map(linear));
            let seen = Mat3::from_cols_array(&eye).transpose() * light;
            seen.clamp(Vec3::ZERO, Vec3::ONE).dot(Vec3::new(0.2126, 0.7152, 0.0722)) + 0.05
        });
        a.max(b) / a.min(b)
    };
    EYES.map(ratio).into_iter().fold(f32::MAX, f32::min)
}

/// The page as it is, and without the marks.
fn take_pair(
    camera: &mut Camera,
    phone: &mut Phone,
    is_mark: impl Fn(&Shape) -> bool,
) -> [Rows; 2] {
    let with = camera.take(phone, DENSITY);
    phone.page.shapes.retain(|shape| !is_mark(shape));
    let without = camera.take(phone, DENSITY);
    phone.frame();
    [with, without]
}

/// `None` if `area`, in dp, is out of sight.
fn contrast_in([with, without]: &[Rows; 2], area: Rect) -> Option<f32> {
    let span = |from: f32, to: f32| (from * DENSITY) as usize..(to * DENSITY) as usize;
    let pixels = span(area.top(), area.bottom()).flat_map(|y| {
        span(area.left(), area.right())
            .filter_map(move |x| Some([*with.get(y)?.get(x)?, without[y][x]]))
    });
    let sum = |[red, green, blue, _]: [u8; 4]| i32::from(red) + i32::from(green) + i32::from(blue);
    pixels.max_by_key(|[mark, ground]| sum(*mark).abs_diff(sum(*ground))).map(contrast)
}

/// Each line of text that is meant to be read, with the place of its first few letters. As in WCAG,
/// that leaves out disabled buttons, and a screen that is dimmed behind a card.
fn lines(phone: &Phone) -> Vec<(String, Rect)> {
    let screen = Rect::new(0.0, 0.0, phone.viewport.width, phone.viewport.height);
    let fills_screen = |shape: &&Shape| (2.0 * shape.half + 1.0).cmpge(screen.size()).all();
    let disabled = phone.page.buttons.iter().filter(|button| !button.enabled);
    let in_front = phone.page.shapes.iter().rev().take_while(|shape| !fills_screen(shape));
    let lines = in_front.filter_map(|shape| {
        let Kind::Text { text, face, size } = &shape.kind else { return None };
        text.split_whitespace().next()?;
        let width = phone.fonts.width(text, *face, *size).min(3.0 * size);
        let far_corner = shape.centre + shape.axis.rotate(vec2(width, -0.8 * size));
        let (corner, size) = (shape.centre.min(far_corner), (far_corner - shape.centre).abs());
        Some((text.clone(), Rect::new(corner.x, corner.y, size.x, size.y)))
    });
    let is_read = |(_, area): &(String, Rect)| {
        area.bottom() < screen.h && !disabled.clone().any(|it| it.rect.contains(area.center()))
    };
    lines.filter(is_read).collect()
}

#[test]
fn black_on_white_has_a_contrast_of_21() {
    assert!((contrast([[0; 4], [255; 4]]) - 21.0).abs() < 0.1);
}

#[test]
fn all_text_stands_out_for_every_kind_of_eye() {
    let (mut camera, mut faint) = (Camera::new(), Vec::new());
    scenes::visit_all(&mut |scene, phone| {
        let pair = take_pair(&mut camera, phone, |shape| matches!(shape.kind, Kind::Text { .. }));
        let lines = lines(phone);
        assert!(!lines.is_empty(), "no text in {scene}");
        for (text, area) in lines {
            if let Some(ratio) = contrast_in(&pair, area).filter(|ratio| *ratio < 4.5) {
                faint.push(format!("{scene}: {text:?} has {ratio:.2}"));
            }
        }
    });
    assert!(faint.is_empty(), "{faint:#?}");
}

#[test]
fn each_mark_of_the_map_stands_out_from_the_wood_for_every_kind_of_eye() {
    let (mut camera, mut phone) = (Camera::new(), scenes::map());
    let [x, y, w, h] = phone.nodes().iter().find(|node| node.label == "Board").unwrap().rect;
    for pattern in [Hatch::Solid, Hatch::Dots, Hatch::Stripes, Hatch::Net] {
        let is_mark = |shape: &Shape| {
            matches!(shape.kind, Kind::Sector { hatch, .. } if hatch == pattern)
                && Rect::new(x, y, w, h).contains(shape.centre)
        };
        let marks = phone.page.shapes.iter().filter(|shape| is_mark(shape));
        let largest = marks.max_by_key(|shape| shape.half.element_product() as u32);
        let corner = largest.unwrap_or_else(|| panic!("no {pattern:?}")).centre - Vec2::splat(4.0);
        let pair = take_pair(&mut camera, &mut phone, is_mark);
        let ratio = contrast_in(&pair, Rect::new(corner.x, corner.y, 8.0, 8.0)).unwrap();
        assert!(ratio >= 3.0, "{pattern:?} has {ratio}");
    }
}
