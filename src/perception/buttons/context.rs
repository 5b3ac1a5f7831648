//! Runs the network that judges what lies around a label.

use image::{GrayImage, RgbImage};
use rten::Model;

use super::window::{HEIGHT, WIDTH, Window};
use crate::grid::Area;
use crate::perception::model::{self, ModelError};

/// A wrong press costs more than a missed one, so a thing is taken to be there from this chance up.
const MIN_CHANCE: f32 = 0.1;

/// What there may be around a label.
pub(super) struct Context {
    /// An icon or a tag, on the button or at its corner.
    pub has_badge: bool,
    /// A price, small print or the rest of a longer label.
    pub has_more_text: bool,
    /// Another button in the same dialog, however faint.
    pub has_other_button: bool,
}

pub(super) struct ContextModel(Model);

impl ContextModel {
    pub fn new() -> Result<Self, ModelError> {
        model::embedded(include_bytes!("../../../models/buttons.onnx")).map(Self)
    }

    /// `changes` are those of `image`.
    pub fn judge(&self, image: &RgbImage, changes: &GrayImage, label: Area) -> Result<Context, ModelError> {
        let mut planes = model::planes(&Window::around(label).pixels(image, changes));
        // The network is trained on mirror images too, and seldom overlooks a thing in both.
        planes.extend_from_within(..);
        planes.rchunks_mut(WIDTH).take(4 * HEIGHT).for_each(<[f32]>::reverse);
        let chances = model::run::<2>(&self.0, [2, 4, HEIGHT, WIDTH], planes)?;
        let is_there = |thing| chances[[0, thing]].max(chances[[1, thing]]) >= MIN_CHANCE;
        let [has_badge, has_more_text, has_other_button] = [0, 1, 2].map(is_there);
        Ok(Context { has_badge, has_more_text, has_other_button })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Canvas, hex};
    use crate::perception::buttons::regions;

    const FACE: Area = Area { left: 170.0, top: 330.0, width: 200.0, height: 60.0 };
    const LABEL: Area = Area { left: 232.0, top: 350.0, width: 76.0, height: 20.0 };

    /// Whether there is a badge, more text and another button, once `add` has drawn on an alert.
    fn judged(face: u32, add: impl Fn(&mut Canvas)) -> [bool; 3] {
        judged_as(LABEL, face, add)
    }

    /// The same for a label that was traced as `line`.
    fn judged_as(line: Area, face: u32, add: impl Fn(&mut Canvas)) -> [bool; 3] {
        let mut canvas = Canvas::new((540, 700), hex(0x777777)).unwrap();
        canvas.fill_box(Area::new(30.0, 220.0, 480.0, 270.0), 12.0, hex(0xffffff));
        canvas.write("12345678", Area::new(170.0, 255.0, 200.0, 20.0), hex(0x222222));
        canvas.fill_box(FACE, 12.0, hex(face));
        canvas.write("23457", LABEL, hex(0x1a53c8));
        add(&mut canvas);
        let image = canvas.to_image();
        let context = ContextModel::new().unwrap().judge(&image, &regions::changes(&image), line).unwrap();
        [context.has_badge, context.has_more_text, context.has_other_button]
    }

    #[test]
    fn a_badge_shows_on_either_corner_and_at_the_end_of_the_face() {
        assert_eq!(judged(0x90d0f0, |_| {}), [false; 3]);
        for place in [(188.0, 333.0), (352.0, 333.0), (348.0, 360.0)] {
            let badge = |canvas: &mut Canvas| canvas.fill_box(Area::around(place, 24.0, 24.0), 12.0, hex(0xe0a000));
            assert_eq!(judged(0x90d0f0, badge), [true, false, false], "{place:?}");
        }
    }

    #[test]
    fn a_badge_shows_even_if_it_was_traced_as_part_of_the_label() {
        for x in [LABEL.left + 4.0, LABEL.right() - 4.0] {
            let badge = Area::around((x, LABEL.top - 9.0), 22.0, 22.0);
            let add = |canvas: &mut Canvas| canvas.fill_box(badge, 11.0, hex(0xe0a000));
            assert!(judged_as(LABEL.union(badge), 0x90d0f0, add)[0], "{x}");
        }
    }

    #[test]
    fn small_print_and_a_price_are_more_text() {
        for place in [Area::around((270.0, 380.0), 40.0, 9.0), Area::around((342.0, 360.0), 30.0, 20.0)] {
            assert!(judged(0x90d0f0, |canvas| canvas.write("50", place, hex(0x1a53c8)))[1], "{place:?}");
        }
    }

    #[test]
    fn faint_ink_beside_or_below_a_bare_label_is_another_button() {
        assert_eq!(judged(0xffffff, |_| {}), [false; 3]);
        for (x, y) in [(-170.0, 0.0), (170.0, 0.0), (0.0, 80.0)] {
            for ink in [0xe4e4e4, 0xf7f7f7] {
                assert!(
                    judged(0xffffff, |canvas| canvas.write("7070", LABEL.shifted(x, y), hex(ink)))[2],
                    "{x},{y},{ink:x}"
                );
            }
        }
    }

    #[test]
    fn a_button_above_it_in_the_ink_of_the_message_shows_by_its_place() {
        let has_other_button = |above: Option<Area>| {
            let label = Area::new(400.0, 560.0, 36.0, 20.0);
            let mut canvas = Canvas::new((540, 1080), hex(0x777777)).unwrap();
            canvas.fill_box(Area::new(60.0, 400.0, 420.0, 260.0), 12.0, hex(0xffffff));
            canvas.write("12345678", Area::new(90.0, 430.0, 200.0, 20.0), hex(0x222222));
            canvas.write("00", label, hex(0x1a73e8));
            above.inspect(|&above| canvas.write("77", above, hex(0x222222)));
            let image = canvas.to_image();
            ContextModel::new().unwrap().judge(&image, &regions::changes(&image), label).unwrap().has_other_button
        };
        assert_eq!([None, Some(Area::new(400.0, 500.0, 36.0, 20.0))].map(has_other_button), [false, true]);
    }

    #[test]
    fn a_button_above_it_is_no_part_of_the_message() {
        let above = LABEL.shifted(0.0, -55.0);
        for ink in [0x1a53c8, 0xf7f7f7] {
            assert!(judged(0xffffff, |canvas| canvas.write("7070", above, hex(ink)))[2], "{ink:x}");
        }
        let on_face = |canvas: &mut Canvas| {
            canvas.fill_box(above.grown(50.0, 14.0), 8.0, hex(0xeeeeee));
            canvas.write("7070", above, hex(0x222222));
        };
        assert!(judged(0xffffff, on_face)[2]);
    }
}
