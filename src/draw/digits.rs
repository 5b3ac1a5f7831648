//! A typeface of pen strokes, so that drawing a number needs no font file.

use tiny_skia::{Path, PathBuilder};

/// A pen's start, and then a control point and an end for each curve.
type PenStroke = &'static [(i8, i8)];

/// The strokes of a character in a box 60 wide and 100 high.
#[rustfmt::skip]
fn strokes(character: char) -> &'static [PenStroke] {
    match character {
        '0' => &[&[(30, 0), (58, 0), (58, 50), (58, 100), (30, 100), (2, 100), (2, 50), (2, 0), (30, 0)]],
        '1' => &[&[(10, 20), (26, 13), (36, 0), (36, 50), (36, 100)]],
        '2' => &[&[(3, 24), (5, 0), (30, 0), (56, 0), (56, 26), (56, 44), (34, 66), (18, 83), (3, 100), (30, 100), (59, 100)]],
        '3' => &[&[(4, 18), (9, 0), (30, 0), (55, 0), (55, 24), (55, 47), (26, 47), (58, 47), (58, 74), (58, 100), (30, 100), (7, 100), (2, 80)]],
        '4' => &[&[(45, 100), (45, 50), (45, 0), (22, 36), (0, 72), (30, 72), (61, 72)]],
        '5' => &[&[(54, 0), (32, 0), (11, 0), (8, 23), (6, 47), (16, 37), (31, 37), (58, 37), (58, 68), (58, 100), (29, 100), (8, 100), (3, 82)]],
        '6' => &[&[(48, 0), (2, 2), (2, 62), (2, 100), (31, 100), (58, 100), (58, 69), (58, 39), (32, 39), (9, 39), (2, 62)]],
        '7' => &[&[(2, 0), (30, 0), (58, 0), (36, 45), (20, 100)]],
        '8' => &[
            &[(30, 46), (6, 46), (6, 23), (6, 0), (30, 0), (54, 0), (54, 23), (54, 46), (30, 46)],
            &[(30, 46), (2, 46), (2, 73), (2, 100), (30, 100), (58, 100), (58, 73), (58, 46), (30, 46)],
        ],
        '9' => &[&[(12, 100), (58, 98), (58, 38), (58, 0), (29, 0), (2, 0), (2, 31), (2, 61), (28, 61), (51, 61), (58, 38)]],
        '?' => &[&[(4, 22), (6, 0), (30, 0), (55, 0), (55, 24), (55, 38), (42, 47), (30, 55), (30, 68)], &[(30, 97), (30, 98), (30, 100)]],
        _ => &[],
    }
}

/// The outline of `text`, about 1 high, drawn with a pen `weight` wide. `None` if it has no digit or `?`.
pub(crate) fn outline(text: &str, weight: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (index, character) in text.chars().enumerate() {
        let place = |(x, y): (i8, i8)| (index as f32 * (0.7 + weight) + f32::from(x) / 100.0, f32::from(y) / 100.0);
        for (start, curves) in strokes(character).iter().filter_map(|stroke| stroke.split_first()) {
            let (x, y) = place(*start);
            path.move_to(x, y);
            for curve in curves.as_chunks::<2>().0 {
                let [(control_x, control_y), (x, y)] = curve.map(place);
                path.quad_to(control_x, control_y, x, y);
            }
        }
    }
    path.finish()?.stroke(&super::pen(weight), 200.0)
}
