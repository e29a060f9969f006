//! Compares what the renderer draws with the pictures in `tests/pictures`. Each picture has one
//! scene at half size, in English and in Korean, or strips of frames. `scripts/renew-pictures` stores those that differ.

mod camera;
mod contrast;
mod scenes;
mod strips;

use std::fs;
use std::path::{Path, PathBuf};

use super::phone::Phone;
use crate::app::render::SHADERS;
use crate::app::ui::{Kind, Page, Shape};
use camera::{Camera, Rows};

/// Stored colours are rounded to a multiple of this, which keeps the files small.
const STEP: u8 = 4;
/// How far any colour of any pixel may be from the stored one, out of 255. It is the rounding, and
/// a little for another processor's arithmetic.
const TOLERANCE: u8 = STEP / 2 + 2;

fn folder(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn stored_path(name: &str) -> PathBuf {
    folder("tests/pictures").join(format!("{name}.png"))
}

/// `change` may alter each language's page before it is drawn.
fn take(camera: &mut Camera, phone: &mut Phone, change: impl Fn(&mut Page)) -> Rows {
    let [korean, english] = ["ko", "en"].map(|language| {
        phone.platform.preferences.language = language.to_owned();
        phone.frame();
        change(&mut phone.page);
        halved(&camera.take(phone, 1.0))
    });
    english.into_iter().zip(korean).map(|(left, right)| [left, right].concat()).collect()
}

/// Each pixel is the mean of four.
fn halved(rows: &Rows) -> Rows {
    let pixel = |above: &[[u8; 4]], below: &[[u8; 4]]| {
        let mean = |at: usize| {
            above[0][at].midpoint(above[1][at]).midpoint(below[0][at].midpoint(below[1][at]))
        };
        [mean(0), mean(1), mean(2), u8::MAX]
    };
    let row = |two: &[Vec<_>]| {
        two[0].chunks(2).zip(two[1].chunks(2)).map(|(above, below)| pixel(above, below)).collect()
    };
    rows.chunks(2).map(row).collect()
}

fn read(path: &Path) -> Option<Rows> {
    let picture = tiny_skia::Pixmap::load_png(path).ok()?;
    let pixels = picture.data().as_chunks().0;
    Some(pixels.chunks(picture.width() as usize).map(<[_]>::to_vec).collect())
}

fn rounded(rows: &Rows) -> Rows {
    let round = |level: u8| level.checked_add(STEP / 2).map_or(u8::MAX, |it| it / STEP * STEP);
    rows.iter().map(|row| row.iter().map(|pixel| pixel.map(round)).collect()).collect()
}

fn write(path: &Path, rows: &Rows) {
    let bytes: Vec<_> = rows.iter().flatten().flat_map(|pixel| &pixel[..3]).copied().collect();
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let file = fs::File::create(path).unwrap();
    let mut encoder = png::Encoder::new(file, rows[0].len() as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Best);
    encoder.set_filter(png::FilterType::NoFilter);
    encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
}

fn is_close(a: &[u8; 4], b: &[u8; 4]) -> bool {
    a[0].abs_diff(b[0]) <= TOLERANCE
        && a[1].abs_diff(b[1]) <= TOLERANCE
        && a[2].abs_diff(b[2]) <= TOLERANCE
}

fn is_alike(stored: &Rows, actual: &Rows) -> bool {
    stored.iter().map(Vec::len).eq(actual.iter().map(Vec::len))
        && stored.concat().iter().zip(&actual.concat()).all(|(a, b)| is_close(a, b))
}

/// The actual picture, darkened, and magenta wherever it is not as stored.
fn difference(stored: &Rows, actual: &Rows) -> Rows {
    let mut marked = actual.clone();
    for (y, row) in marked.iter_mut().enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            let was = stored.get(y).and_then(|row| row.get(x));
            let is_same = was.is_some_and(|was| is_close(was, pixel));
            *pixel = if is_same { pixel.map(|level| level / 3) } else { [255, 0, 255, 255] };
        }
    }
    marked
}

#[test]
fn every_scene_looks_as_its_stored_picture_does() {
    let is_renewing = std::env::var_os("ALKKAGI_RENEW_PICTURES").is_some();
    let failures = folder("target/pictures");
    _ = fs::remove_dir_all(&failures);
    let files = fs::read_dir(folder("tests/pictures")).unwrap();
    let mut unused: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    let (mut camera, mut changed) = (Camera::new(), Vec::new());
    let mut compare = |name: &str, actual: Rows| {
        unused.retain(|path| *path != stored_path(name));

        let stored = read(&stored_path(name)).unwrap_or_default();
        if is_alike(&stored, &actual) {
            return;
        }
        if is_renewing {
            write(&stored_path(name), &rounded(&actual));
        } else {
            write(&failures.join(format!("{name}.png")), &actual);
            write(&failures.join(format!("{name}-difference.png")), &difference(&stored, &actual));
            changed.push(name.to_owned());
        }
    };
    scenes::visit_all(&mut |name, phone| compare(name, take(&mut camera, phone, |_| {})));
    for (name, strips) in strips::take_all(&mut camera) {
        compare(&name, strips);
    }
    if is_renewing {
        unused.drain(..).for_each(|path| fs::remove_file(path).unwrap());
    }
    assert!(
        changed.is_empty() && unused.is_empty(),
        "Changed: {changed:?}. Of no scene: {unused:?}.\n\
         Look in target/pictures. If the change is meant, run scripts/renew-pictures."
    );
}

#[test]
fn a_shader_that_draws_a_little_too_light_is_noticed() {
    let mut phone = scenes::aiming();
    let stored = rounded(&take(&mut Camera::new(), &mut phone, |_| {}));
    let mut passes =
        |sources| is_alike(&stored, &take(&mut Camera::with_shaders(sources), &mut phone, |_| {}));
    assert!(passes(SHADERS));
    for broken in 0..SHADERS.len() {
        let mut sources = SHADERS;
        let renamed = sources[broken].replace("void main()", "void unbroken()");
        sources[broken] =
            (renamed + "void main() { unbroken(); gl_FragColor.rgb += 0.03; }").leak();
        assert!(!passes(sources), "{}", sources[broken]);
    }
}

#[test]
fn one_missing_letter_arrowhead_or_shadow_is_noticed() {
    let (mut camera, mut phone) = (Camera::new(), scenes::aiming());
    let stored = rounded(&take(&mut camera, &mut phone, |_| {}));
    let mut passes =
        |change: &dyn Fn(&mut Page)| is_alike(&stored, &take(&mut camera, &mut phone, change));
    assert!(passes(&|_| {}));

    let without_a_letter = |page: &mut Page| {
        let texts = page.shapes.iter_mut().filter_map(|shape| match &mut shape.kind {
            Kind::Text { text, size, .. } => Some((text, *size)),
            _ => None,
        });
        texts.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0.pop();
    };
    assert!(!passes(&without_a_letter));
    assert!(!passes(&|page| page.shapes.retain(|shape| shape.kind != Kind::Wedge)));

    // The board has two, and so has each of the six stones.
    for nth in 0..14 {
        let without_a_shadow = |page: &mut Page| {
            let is_shadow = |shape: &Shape| {
                let is_dark = shape.colours[0].r < 0.5;
                is_dark && matches!(shape.kind, Kind::Rounded { blur, .. } if blur > 0.0)
            };
            let mut shadows = (0..page.shapes.len()).filter(|&it| is_shadow(&page.shapes[it]));
            page.shapes.remove(shadows.nth(nth).unwrap());
        };
        assert!(!passes(&without_a_shadow), "shadow {nth}");
    }
}
