//! Samples for the classifier and the digit model.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use super::lines::LineFiles;
use super::record::{create, shaken, write_numbers};
use crate::grid::Area;
use crate::perception::cells::classifier::{self, CellClass};
use crate::perception::cells::ink;
use crate::perception::text::{digits, transcript};
use crate::synth::content::Subject;
use crate::synth::dice::Dice;
use crate::synth::hindrance::Hindrance;
use crate::synth::kit::Kit;
use crate::synth::lookalike::Lookalike;
use crate::synth::scene::{Order, Scene};
use crate::synth::truth::TileTruth;
use crate::synth::wear;

/// A number has at most this many characters.
const MAX_CHARACTERS: usize = 8;
/// Text lower than this many pixels is not taught.
const MIN_TEXT_PIXELS: f32 = 5.0;
/// From this height on it is still taught as writing, so that its tile does not pass for an empty cell.
const MIN_VISIBLE_PIXELS: f32 = 1.5;

/// Cells, each followed by its class and its number's edges; and lifted numbers, each followed by its characters.
pub(crate) fn write_cells(kit: &Kit, seeds: Range<u64>, folder: &Path) -> io::Result<()> {
    let mut cells = create(folder, "cells.bin")?;
    let mut lines = LineFiles::create(folder, "lines", digits::WIDTH_STEP, ink::MAX_WIDTH, MAX_CHARACTERS)?;
    for seed in seeds {
        let dice = &mut Dice::new(seed);
        let (game, lookalike) = (Subject::any_game(dice), Subject::any_lookalike(dice));
        let table = Subject::Other(Lookalike::Table);
        let subject = Some(dice.weighted(&[(68, game), (9, lookalike), (3, Subject::Pieces), (20, table)]));
        let side = dice.scale(170.0, 460.0) as u32;
        let hindrance = dice.chance(0.15).then_some(Hindrance::TinyNumber);
        let order = Order { trouble: 0.3, hindrance, trails: 30, ..Order::new(((side, side), (0.85, 1.0)), subject) };
        let Some(mut scene) = kit.draw(dice, order) else { continue };
        wear::apply(&mut scene.image, dice);
        let panel = &scene.panels[0];
        let mut tiles: Vec<_> = panel.tiles.iter().zip(panel.lattice.cells()).collect();
        dice.0.shuffle(&mut tiles);
        // A screen has only one number that is too small, so that comes first.
        tiles.sort_by_key(|(tile, _)| tile.text_area.height >= MIN_TEXT_PIXELS);
        let mut taken = [0; 4];
        for (tile, cell) in tiles {
            let Some(class) = tile.class else { continue };
            let is_invisible = class == CellClass::Number && tile.text_area.height < MIN_VISIBLE_PIXELS;
            taken[class as usize] += 1;
            if is_invisible || taken[class as usize] > if class == CellClass::Number { 10 } else { 3 } {
                continue;
            }
            let cell = shaken(dice, cell, 0.08 * cell.width, 0.08 * cell.height);
            if taken[class as usize] <= 6 {
                cells.write_all(&classifier::cut(&scene.image, cell).to_image())?;
                let text = tile.text_area.mapped(classifier::window(cell), Area::of_size((1, 1)));
                write_numbers(&mut cells, [f32::from(class as u8)].into_iter().chain(<[f32; 4]>::from(text)))?;
            }
            write_line(&mut lines, dice, &scene, tile, cell)?;
        }
    }
    cells.flush()?;
    lines.flush()
}

fn write_line(files: &mut LineFiles, dice: &mut Dice, scene: &Scene, tile: &TileTruth, cell: Area) -> io::Result<()> {
    let text = if tile.text_area.height >= MIN_TEXT_PIXELS {
        // The classifier's box is now and then far enough off to leave only part of a digit.
        let error = tile.text_area.height * dice.weighted(&[(5, 0.12), (4, 0.22), (1, 0.42)]);
        shaken(dice, tile.text_area, error, 0.7 * error)
    } else if tile.class == Some(CellClass::Picture) || tile.class == Some(CellClass::Empty) && dice.chance(0.3) {
        let height = cell.height * dice.between(0.15, 0.7);
        Area::around(cell.centre(), height * dice.between(0.6, 1.3), height)
    } else {
        return Ok(());
    };
    // A lone letter is often a digit's twin, as O and I are.
    if tile.text.len() == 1 && "OISZBGD".contains(&tile.text) {
        return Ok(());
    }
    let mut line = ink::lift(&scene.image, text);
    // An outlined number has both light and dark ink, so either may come out as the dark one.
    if dice.chance(0.05) {
        image::imageops::invert(&mut line);
    }
    // What has no digit at all is taught as the empty text.
    let has_digit = tile.text.contains(|character: char| character.is_ascii_digit());
    let classes = if has_digit { tile.text.chars().map(transcript::class_of).collect() } else { Vec::new() };
    files.write(&line, &classes)
}
