//! Training samples, as the fixed-size records that `models/vision/records.py` reads.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::content::Subject;
use super::dice::Dice;
use super::kit::Kit;
use super::scene::{Order, Scene};
use super::truth::TileTruth;
use super::{dialog, labels};
use crate::draw::Canvas;
use crate::grid::Area;
use crate::perception::cells::ink;
use crate::perception::cells::spotter::{self, Sight};
use crate::perception::patch::Patch;
use crate::perception::text::words;

/// The shapes in which the finder sees screens, each with the span of its boards.
const VIEWS: [((u32, u32), (f32, f32)); 4] =
    [((192, 384), (0.42, 1.0)), ((256, 256), (0.45, 1.0)), ((192, 192), (0.55, 0.9)), ((352, 224), (0.25, 1.0))];

/// A label has at most this many characters.
const LONGEST_LABEL: usize = 24;

fn create(folder: &Path, name: &str) -> io::Result<BufWriter<File>> {
    File::create(folder.join(name)).map(BufWriter::new)
}

fn write_numbers(file: &mut impl Write, numbers: impl IntoIterator<Item = f32>) -> io::Result<()> {
    numbers.into_iter().try_for_each(|number| file.write_all(&number.to_le_bytes()))
}

/// Whole screens, each followed by two grids (edges, rows, columns, whether a game) and the cover's edges.
pub(crate) fn write_screens(kit: &Kit, seeds: std::ops::Range<u64>, folder: &Path) -> io::Result<()> {
    let open = |&((width, height), _): &_| create(folder, &format!("screens-{width}x{height}.bin"));
    let mut files = VIEWS.iter().map(open).collect::<io::Result<Vec<_>>>()?;
    for seed in seeds {
        let (dice, view) = (&mut Dice::new(seed), seed as usize % VIEWS.len());
        let (game, decoy) = (Subject::any_game(dice), Subject::any_decoy(dice));
        let subject = dice.weighted(&[
            (64, Some(game)),
            (13, Some(Subject::Pieces)),
            (7, Some(Subject::Symbols)),
            (13, Some(decoy)),
            (3, None),
        ]);
        let (size, span) = VIEWS[view];
        let Some(mut scene) =
            kit.draw(dice, Order { size, subject, span, trouble: 0.13, hindrance: None, legible: false })
        else {
            continue;
        };
        scene.wear(dice);
        files[view].write_all(&scene.image)?;
        for index in 0..2 {
            let numbers = scene.panels.get(index).map_or([0.0; 7], |panel| {
                let ([left, top, right, bottom], grid) = (panel.lattice.area.into(), panel.lattice.grid);
                [
                    left,
                    top,
                    right,
                    bottom,
                    grid.rows() as f32,
                    grid.cols() as f32,
                    panel.content.game().is_some().into(),
                ]
            });
            write_numbers(&mut files[view], numbers)?;
        }
        write_numbers(&mut files[view], <[f32; 4]>::from(scene.cover.unwrap_or_default()))?;
    }
    files.iter_mut().try_for_each(Write::flush)
}

/// Cells, each followed by its sight and its number's edges; and lifted numbers, each followed by its value or -1.
pub(crate) fn write_cells(kit: &Kit, seeds: std::ops::Range<u64>, folder: &Path) -> io::Result<()> {
    let mut cells = create(folder, "cells.bin")?;
    let mut lines = [create(folder, "lines-50.bin")?, create(folder, "lines-100.bin")?];
    for seed in seeds {
        let dice = &mut Dice::new(seed);
        let (game, decoy) = (Subject::any_game(dice), Subject::any_decoy(dice));
        let subject = Some(dice.weighted(&[(70, game), (8, decoy), (22, Subject::Figures)]));
        let side = dice.scale(170.0, 460.0) as u32;
        let order =
            Order { size: (side, side), subject, span: (0.85, 1.0), trouble: 0.3, hindrance: None, legible: true };
        let Some(mut scene) = kit.draw(dice, order) else { continue };
        scene.wear(dice);
        let panel = &scene.panels[0];
        let mut tiles: Vec<_> = panel.tiles.iter().zip(panel.lattice.cells()).collect();
        dice.0.shuffle(&mut tiles);
        let mut taken = [0; 4];
        for (tile, cell) in tiles {
            let Some(sight) = tile.sight else { continue };
            let is_illegible = sight == Sight::Number && tile.text.height < 5.0;
            taken[sight as usize] += 1;
            if is_illegible || taken[sight as usize] > if sight == Sight::Number { 10 } else { 3 } {
                continue;
            }
            let cell = shaken(dice, cell, 0.08 * cell.width, 0.08 * cell.height);
            if taken[sight as usize] <= 6 {
                let window = spotter::window(cell);
                cells.write_all(&Patch::cut(&scene.image, window, (spotter::SIDE, spotter::SIDE)).to_image())?;
                let text = tile.text.mapped(window, Area::of_size((1, 1)));
                write_numbers(&mut cells, [f32::from(sight as u8)].into_iter().chain(<[f32; 4]>::from(text)))?;
            }
            write_line(&mut lines, dice, &scene, tile, cell)?;
        }
    }
    lines.iter_mut().chain([&mut cells]).try_for_each(Write::flush)
}

/// Lifted labels in a file for each width, each followed by its characters' classes and then zeros.
pub(crate) fn write_labels(kit: &Kit, seeds: std::ops::Range<u64>, folder: &Path) -> io::Result<()> {
    let open = |width| create(folder, &format!("labels-{width}.bin"));
    let mut files = [50, 100, 150, 200].map(open).into_iter().collect::<io::Result<Vec<_>>>()?;
    for (line, text) in seeds.filter_map(|seed| label(kit, &mut Dice::new(seed))) {
        let padded = padded(&line);
        let file = &mut files[padded.width() as usize / 50 - 1];
        file.write_all(&padded)?;
        let classes = words::classes(&text).into_iter().chain(std::iter::repeat(0));
        write_numbers(file, classes.take(LONGEST_LABEL).map(|class| class as f32))?;
    }
    files.iter_mut().try_for_each(Write::flush)
}

fn label(kit: &Kit, dice: &mut Dice) -> Option<(image::GrayImage, String)> {
    let mut text = labels::any(dice);
    let height = dice.scale(11.0, 28.0);
    let size = (height * (1.6 * text.chars().count() as f32 + 6.0), 2.6 * height);
    let face = dice.colour();
    let mut canvas = Canvas::new((size.0 as u32, size.1 as u32), face)?;
    let whole = canvas.area();
    kit.textures.surface(dice, [12, 4, 1, 0]).cover(&mut canvas, whole, 0.0, face, whole);
    let room = Area::around(whole.centre(), whole.width - 5.0 * height, height);
    let mut line = kit.write_label(&mut canvas, dice, &text, room, face)?;
    if dice.chance(0.08) {
        let (side, is_first) = (line.height * dice.between(0.7, 1.4), dice.chance(0.5));
        let reach = line.width / 2.0 + side * dice.between(0.6, 1.1);
        let icon = Area::around(line.centre(), side, side).shifted(if is_first { -reach } else { reach }, 0.0);
        dialog::badge(&mut canvas, dice, icon, face);
        line = line.union(icon);
        text.insert(if is_first { 0 } else { text.len() }, '?');
    }
    let mut scene = Scene { image: canvas.to_image(), ..Scene::default() };
    scene.wear(dice);
    let mut lifted = words::lift(&scene.image, shaken(dice, line, 0.15 * line.height, 0.12 * line.height));
    if dice.chance(0.02) {
        image::imageops::invert(&mut lifted);
    }
    Some((lifted, text))
}

/// With black on the right, as ocrs pads it.
fn padded(line: &image::GrayImage) -> image::GrayImage {
    let mut padded = image::GrayImage::new(line.width().next_multiple_of(50), line.height());
    image::imageops::replace(&mut padded, line, 0, 0);
    padded
}

fn write_line(
    files: &mut [impl Write; 2],
    dice: &mut Dice,
    scene: &Scene,
    tile: &TileTruth,
    cell: Area,
) -> io::Result<()> {
    let text = if tile.text.height >= 5.0 {
        shaken(dice, tile.text, 0.22 * tile.text.height, 0.16 * tile.text.height)
    } else if tile.sight == Some(Sight::Picture) || tile.sight == Some(Sight::Empty) && dice.chance(0.3) {
        let height = cell.height * dice.between(0.15, 0.7);
        Area::around(cell.centre(), height * dice.between(0.6, 1.3), height)
    } else {
        return Ok(());
    };
    let mut line = ink::lift(&scene.image, text);
    // An outlined number has both light and dark ink, so either may come out as the dark one.
    if dice.chance(0.05) {
        image::imageops::invert(&mut line);
    }
    let padded = padded(&line);
    let file = &mut files[usize::from(padded.width() > 50)];
    file.write_all(&padded)?;
    write_numbers(file, [tile.value.map_or(-1.0, |value| value as f32)])
}

fn shaken(dice: &mut Dice, area: Area, x: f32, y: f32) -> Area {
    let [left, top, right, bottom] = area.into();
    let (left, top) = (left + dice.jitter(x), top + dice.jitter(y));
    [left, top, (right + dice.jitter(x)).max(left + 1.0), bottom + dice.jitter(y)].into()
}
