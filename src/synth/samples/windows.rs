//! Samples for the verifier.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use super::record::{create, write_numbers};
use crate::grid::{Area, Grid, Lattice};
use crate::perception::locate::verifier::GridKind;
use crate::perception::locate::verifier::input::{self, Input, WINDOW_SIDES};
use crate::synth::content::Subject;
use crate::synth::dice::Dice;
use crate::synth::hindrance::Hindrance;
use crate::synth::kit::Kit;
use crate::synth::scene::{Order, Panel, Scene, ScreenLayout};
use crate::synth::wear;

/// Small copies of phones, a tablet, a window and a crop.
const SCREENS: [(u32, ScreenLayout); 6] = [
    (8, ((234, 520), (0.55, 1.0))),
    (4, ((252, 448), (0.55, 1.0))),
    (1, ((540, 252), (0.55, 0.97))),
    (2, ((300, 400), (0.5, 1.0))),
    (2, ((420, 300), (0.4, 0.95))),
    (2, ((240, 250), (0.75, 1.0))),
];

/// Windows in a file for each size. Each is followed by the whole screen in small, the grid's kind, and the edges
/// of the grid and of any cover, in cells of the window.
pub(crate) fn write_windows(kit: &Kit, seeds: Range<u64>, folder: &Path) -> io::Result<()> {
    let open = |side| create(folder, &format!("windows-{side}.bin"));
    let mut files = WINDOW_SIDES.map(open).into_iter().collect::<io::Result<Vec<_>>>()?;
    for seed in seeds {
        let dice = &mut Dice::new(seed);
        let Some(scene) = draw(kit, dice) else { continue };
        let truth = if dice.chance(0.06) { None } else { scene.panels.first() };
        let proposal = match truth {
            Some(panel) if dice.chance(0.7) => filling_frame(panel).and_then(|lattice| roughly(dice, lattice)),
            Some(panel) => roughly(dice, panel.lattice),
            None => Some(misplaced(dice, &scene)),
        };
        let Some(window) = proposal.and_then(input::window_around) else { continue };
        let side = window.grid.rows();
        let Some(file) = WINDOW_SIDES.iter().position(|&other| other == side).map(|place| &mut files[place]) else {
            continue;
        };
        for patch in [Input::of_window(&scene.image, window), Input::of_screen(&scene.image, window)] {
            file.write_all(patch.pixels.as_flattened())?;
        }
        let kind = truth.map_or(GridKind::Nothing, |panel| kind_of(panel.content.subject));
        write_numbers(file, [f32::from(kind as u8)])?;
        for area in [truth.map_or(Area::default(), |panel| panel.lattice.area), scene.cover.area] {
            write_numbers(file, <[f32; 4]>::from(area.mapped(window.area, Area::of_size((side as u32, side as u32)))))?;
        }
    }
    files.iter_mut().try_for_each(Write::flush)
}

fn draw(kit: &Kit, dice: &mut Dice) -> Option<Scene> {
    let (game, lookalike) = (Subject::any_game(dice), Subject::any_lookalike(dice));
    let subject = dice.weighted(&[
        (52, Some(game)),
        (10, Some(Subject::Pieces)),
        (8, Some(Subject::Symbols)),
        (36, Some(lookalike)),
        (2, None),
    ]);
    let hiding = Hindrance::any(dice);
    let hindrance =
        dice.weighted(&[(71, None), (18, Some(hiding)), (5, Some(Hindrance::Sheet)), (6, Some(Hindrance::Scrim))]);
    let plain = Order::new(dice.weighted(&SCREENS), subject);
    // Few boards are oblong, but they are the hardest to tell from part of a square one.
    let oblong = subject == Some(game) && dice.chance(0.12);
    let trouble = if hindrance.is_none() { 0.16 } else { 0.0 };
    let mut scene = kit.draw(dice, Order { trouble, hindrance, oblong, legible: false, ..plain })?;
    wear::apply(&mut scene.image, dice);
    Some(scene)
}

fn kind_of(subject: Subject) -> GridKind {
    match subject {
        Subject::Game(_) => GridKind::Numbers,
        Subject::Pieces => GridKind::Picture,
        Subject::Symbols => GridKind::Symbols,
        Subject::Other(_) => GridKind::Other,
    }
}

/// The panel's lattice, continued as far as its frame has room.
fn filling_frame(Panel { lattice, frame, .. }: &Panel) -> Option<Lattice> {
    let (across, down) = lattice.pitch();
    let [rows, cols] = [(frame.bottom() - lattice.area.top) / down, (frame.right() - lattice.area.left) / across];
    Some(lattice.part(0, 0, Grid::new((rows + 0.3) as usize, (cols + 0.3) as usize).ok()?))
}

/// The lattice as the finder may propose it: a little off, and often with a line too many or some too few.
fn roughly(dice: &mut Dice, lattice: Lattice) -> Option<Lattice> {
    let mut surplus = || dice.weighted(&[(36, 0), (6, 1), (6, -1), (1, -2), (1, -3)]);
    let [top, left, bottom, right] = [-surplus(), -surplus(), surplus(), surplus()];
    let count = |count: usize, change: i32| count.saturating_add_signed(change as isize).clamp(2, 10);
    let grid = Grid::new(count(lattice.grid.rows(), bottom - top), count(lattice.grid.cols(), right - left)).ok()?;
    let (across, down) = lattice.pitch();
    let error = dice.weighted(&[(4, 0.08), (1, 0.25)]);
    let area = lattice.area.grown(dice.jitter(error) * across, dice.jitter(error) * down);
    let area = area.shifted(dice.jitter(error) * across, dice.jitter(error) * down);
    Some(Lattice { area, ..lattice }.part(top, left, grid))
}

/// A lattice whose cells are not those of any grid on the screen.
fn misplaced(dice: &mut Dice, scene: &Scene) -> Lattice {
    let screen = Area::of_size(scene.image.dimensions());
    let area = match scene.panels.first() {
        Some(panel) => {
            let (across, down) = panel.lattice.pitch();
            let scale = 4.0 * dice.scale(1.22, 1.8).powf(*dice.pick(&[-1.0, 1.0]));
            let area = Area::around(panel.lattice.area.centre(), scale * across, scale * down);
            area.shifted(dice.jitter(across), dice.jitter(down))
        }
        None => {
            let side = screen.shorter_side() * dice.between(0.4, 1.0);
            Area::around(screen.centre(), side, side).shifted(0.0, dice.jitter(0.4 * screen.height))
        }
    };
    Lattice { grid: Grid::FOUR, area }
}
