//! Samples for the finder.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use super::record::{create, write_numbers};
use crate::synth::content::Subject;
use crate::synth::dice::Dice;
use crate::synth::kit::Kit;
use crate::synth::scene::{Order, ScreenLayout};
use crate::synth::wear;

/// The shapes in which the finder sees screens, each with the span of its boards.
const VIEWS: [ScreenLayout; 4] =
    [((192, 384), (0.42, 1.0)), ((256, 256), (0.45, 1.0)), ((192, 192), (0.55, 0.9)), ((352, 224), (0.25, 1.0))];

/// Whole screens, each followed by two grids: edges, rows and columns.
pub(crate) fn write_screens(kit: &Kit, seeds: Range<u64>, folder: &Path) -> io::Result<()> {
    let open = |&((width, height), _): &_| create(folder, &format!("screens-{width}x{height}.bin"));
    let mut files = VIEWS.iter().map(open).collect::<io::Result<Vec<_>>>()?;
    for seed in seeds {
        let (dice, view) = (&mut Dice::new(seed), seed as usize % VIEWS.len());
        let (game, lookalike) = (Subject::any_game(dice), Subject::any_lookalike(dice));
        let subject = dice.weighted(&[
            (68, Some(game)),
            (14, Some(Subject::Pieces)),
            (6, Some(Subject::Symbols)),
            (9, Some(lookalike)),
            (3, None),
        ]);
        let order = Order { trouble: 0.1, legible: false, ..Order::new(VIEWS[view], subject) };
        let Some(mut scene) = kit.draw(dice, order) else { continue };
        wear::apply(&mut scene.image, dice);
        files[view].write_all(&scene.image)?;
        for index in 0..2 {
            let numbers = scene.panels.get(index).map_or([0.0; 6], |panel| {
                let ([left, top, right, bottom], grid) = (panel.lattice.area.into(), panel.lattice.grid);
                [left, top, right, bottom, grid.rows() as f32, grid.cols() as f32]
            });
            write_numbers(&mut files[view], numbers)?;
        }
    }
    files.iter_mut().try_for_each(Write::flush)
}
