//! Everything on a screen but the grid: titles, scores, buttons and dialogs.

use super::dice::{Dice, faded};
use super::fonts::{Effect, Lettering};
use super::kit::Kit;
use super::surface;
use crate::draw::{Canvas, Colour, hex};
use crate::grid::{Area, Lattice};

/// What lies over a screen.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cover {
    /// Of no size if there is nothing.
    pub area: Area,
    pub is_opaque: bool,
}

/// Score boxes or buttons that line up with the grid's cells, and so look like one more row. Returns all that is taken.
pub(crate) fn aligned_rows(
    canvas: &mut Canvas,
    kit: &Kit,
    dice: &mut Dice,
    page: Colour,
    lattice: Lattice,
    frame: Area,
) -> Area {
    let (mut taken, lettering) = (frame, kit.fonts.lettering(dice));
    for sign in [-1.0, 1.0] {
        if !dice.chance(0.12) {
            continue;
        }
        let (kind, colour, (width, height)) = (dice.0.u8(..3), dice.beside(page, 10.0), lattice.pitch());
        let (gap, height) = (height * dice.scale(0.03, 0.4), height * dice.between(0.35, 0.95));
        let y = frame.centre().1 + sign * (frame.height / 2.0 + gap + height / 2.0);
        for cell in lattice.cells().take(lattice.grid.cols()) {
            let area = Area::around((cell.centre().0, y), 0.9 * width, height);
            widget(canvas, dice, lettering, kind, (page, colour), area);
            taken = taken.union(area);
        }
    }
    taken
}

/// Stacks rows of widgets on each side of `board`. `unit` is the height of an ordinary button.
pub(crate) fn surround(canvas: &mut Canvas, kit: &Kit, dice: &mut Dice, page: Colour, board: Area, unit: f32) {
    let (screen, lettering) = (canvas.area(), kit.fonts.lettering(dice));
    // A side panel or a window's margin, which is no part of the board however well it lines up.
    if dice.chance(0.2) {
        let (gap, reach) = (unit * dice.scale(0.02, 1.0), unit * dice.sometimes(0.6, 0.0, 3.0));
        let left = if dice.chance(0.5) { board.right() + gap } else { board.left - gap - screen.width };
        canvas.fill_box(Area { left, width: screen.width, ..board.grown(0.0, reach) }, 0.0, dice.beside(page, 8.0));
    }
    if dice.chance(0.3) {
        window_frame(canvas, dice, page, board, unit);
    }
    let span = if dice.chance(0.7) { board } else { screen.scaled(0.95) };
    for sign in [-1.0, 1.0] {
        let (mut y, rows) = (
            if sign < 0.0 { board.top } else { board.bottom() },
            dice.weighted(&[(3, 0), (2, 1), (2, 2), (2, 3), (2, 6)]),
        );
        for _ in 0..rows {
            let height = unit * dice.scale(0.5, 2.0);
            y += sign * (unit * dice.scale(0.05, 1.6) + height);
            let strip = Area::new(span.left, y.min(y - sign * height), span.width, height);
            if strip.intersection(screen).size() > 0.0 {
                row(canvas, dice, lettering, page, strip);
            }
        }
    }
    let gap = unit * dice.scale(0.1, 1.5);
    for (left, right) in [(0.0, board.left - gap), (board.right() + gap, screen.width)] {
        let mut y = board.top + dice.jitter(2.0 * unit);
        while right - left > unit && y < board.bottom() && dice.chance(0.75) {
            let (width, height) = ((right - left).min(unit * dice.between(2.0, 7.0)), unit * dice.scale(0.5, 2.0));
            let strip = Area::new(if left > 0.0 { left } else { right - width }, y, width, height);
            let (kind, colour) = (dice.0.u8(..5), dice.beside(page, 10.0));
            widget(canvas, dice, lettering, kind, (page, colour), strip);
            y += height + unit * dice.scale(0.1, 1.5);
        }
    }
}

/// Status, title and navigation bars, or a window's border, which leave plain stretches of page that are no board.
fn window_frame(canvas: &mut Canvas, dice: &mut Dice, page: Colour, board: Area, unit: f32) {
    let (screen, colour) = (canvas.area(), dice.beside(page, 8.0));
    let mut depth = |room: f32, most: f32| (unit * dice.sometimes(0.7, 0.03, most)).min(room);
    let [top, bottom] = [board.top, screen.height - board.bottom()].map(|room| depth(room, 1.5));
    let [left, right] = [board.left, screen.width - board.right()].map(|room| depth(room, 0.3));
    for bar in [
        Area { height: top, ..screen },
        Area { top: screen.height - bottom, ..screen },
        Area { width: left, ..screen },
        Area { left: screen.width - right, ..screen },
    ] {
        canvas.fill_box(bar, 0.0, colour);
    }
}

fn row(canvas: &mut Canvas, dice: &mut Dice, lettering: Lettering<'_>, mut page: Colour, strip: Area) {
    if dice.chance(0.18) {
        page = dice.beside(page, 8.0);
        canvas.fill_box(Area { left: 0.0, width: canvas.area().width, ..strip }, 0.0, page);
    }
    let (count, colour, fill) = (dice.0.u8(1..6), dice.beside(page, 10.0), dice.between(0.6, 0.97));
    let (mut kind, width) = (dice.0.u8(..5), strip.width / f32::from(count));
    for index in 0..count {
        let slot = Area { left: strip.left + f32::from(index) * width, width, ..strip };
        if dice.chance(0.85) {
            widget(canvas, dice, lettering, kind, (page, colour), slot.grown((fill - 1.0) * width / 2.0, 0.0));
        }
        if dice.chance(0.25) {
            kind = dice.0.u8(..5);
        }
    }
}

fn widget(
    canvas: &mut Canvas,
    dice: &mut Dice,
    lettering: Lettering<'_>,
    kind: u8,
    (page, colour): (Colour, Colour),
    area: Area,
) {
    let (ink, page_ink) = (dice.ink(colour), dice.ink(page));
    let line = |share: f32, down: f32| {
        Area::around(area.centre(), 0.85 * area.width, share * area.height).shifted(0.0, down * area.height)
    };
    let radius = area.height * dice.pick(&[0.0, 0.08, 0.2, 0.5]);
    match kind {
        0 => {
            canvas.fill_box(area, radius, colour);
            lettering.write(canvas, &dice.word(), line(0.3, 0.0), ink);
        }
        1 => {
            canvas.fill_box(area, radius / 2.0, colour);
            lettering.write(canvas, &dice.word(), line(0.16, -0.25), ink);
            lettering.write(canvas, &dice.figure(), line(0.3, 0.15), ink);
        }
        2 => {
            let square = Area::around(area.centre(), area.shorter_side(), area.shorter_side());
            let backed = dice.chance(0.6);
            canvas.fill_box(square, radius, faded(colour, f32::from(backed)));
            surface::icon(canvas, dice, square.scaled(0.55), if backed { ink } else { page_ink });
        }
        3 => {
            let title = if dice.chance(0.3) { "2048".to_owned() } else { dice.figure() };
            lettering.write(canvas, &title, line(dice.between(0.3, 0.8), 0.0), page_ink);
        }
        _ => {
            let words = format!("{} {} {}", dice.word(), dice.word(), dice.figure());
            lettering.write(canvas, &words, line(dice.between(0.2, 0.5), 0.0), page_ink);
        }
    }
}

/// Draws a dialog or a banner over the board.
pub(crate) fn cover(canvas: &mut Canvas, kit: &Kit, dice: &mut Dice, board: Area) -> Cover {
    let lettering = kit.fonts.lettering(dice);
    let centre = board.shifted(dice.jitter(0.1 * board.width), dice.jitter(0.4 * board.height)).centre();
    if dice.chance(0.3) {
        let veil = dice.colour();
        canvas.fill_box(board, 0.0, faded(veil, dice.between(0.1, 0.7)));
        let room = Area::around(centre, board.width * 0.85, board.height * dice.between(0.06, 0.13));
        if let Some(banner) = lettering.set(&format!("{} {}", dice.word(), dice.word()), room) {
            banner.draw(canvas, dice.ink(veil), Effect::Plain);
            return Cover { area: banner.area, is_opaque: false };
        }
    }
    let width = if dice.chance(0.35) { dice.between(0.95, 1.15) } else { dice.between(0.3, 1.0) };
    let dialog = Area::around(centre, board.width * width, board.height * dice.between(0.2, 0.8));
    let dims = dice.chance(0.65);
    draw_dialog(canvas, kit, dice, dialog, dims)
}

/// A sheet with a handle and a list of options. It has no shadow, and leaves the rest of the screen as bright as it was.
pub(crate) fn draw_menu_sheet(canvas: &mut Canvas, kit: &Kit, dice: &mut Dice, sheet: Area) {
    let (lettering, unit) = (kit.fonts.lettering(dice), canvas.area().shorter_side());
    let paper = paper(dice);
    let ink = dice.ink(paper);
    canvas.fill_box(sheet, unit * dice.between(0.0, 0.06), paper);
    let handle = Area::around((sheet.centre().0, sheet.top + 0.025 * unit), 0.1 * unit, 0.01 * unit);
    canvas.fill_box(handle, unit, faded(ink, dice.sometimes(0.7, 0.3, 1.0)));
    let (pitch, height) = (unit * dice.between(0.08, 0.16), unit * dice.between(0.025, 0.05));
    for row in 1..dice.0.u8(2..7) {
        let word = dice.word();
        let line = Area::new(0.05 * unit, sheet.top + f32::from(row) * pitch, word.len() as f32 * 0.8 * height, height);
        lettering.write(canvas, &word, line, ink);
    }
}

/// The colour of a dialog or a sheet.
fn paper(dice: &mut Dice) -> Colour {
    let any = dice.colour();
    dice.weighted(&[(3, hex(0xffffff)), (2, hex(0xf0f0f4)), (2, hex(0x303134)), (3, any)])
}

/// A dialog or a sheet with a title, a line and a button.
pub(crate) fn draw_dialog(canvas: &mut Canvas, kit: &Kit, dice: &mut Dice, area: Area, dims: bool) -> Cover {
    let (lettering, screen) = (kit.fonts.lettering(dice), canvas.area());
    if dims {
        canvas.fill_box(screen, 0.0, faded(hex(0), dice.between(0.2, 0.7)));
    }
    let paper = paper(dice);
    let radius = dice.between(0.0, 0.06) * screen.shorter_side();
    canvas.fill_box(area.grown(1.0, 1.0), radius, faded(hex(0), 0.3));
    canvas.fill_box(area, radius, paper);
    let seen = area.intersection(screen);
    let line_height = (0.22 * seen.height).min(0.14 * screen.shorter_side());
    for (kind, down) in [(4, -0.3), (dice.0.u8(2..5), -0.02), (0, 0.3)] {
        let strip = Area::around(seen.centre(), seen.width * dice.between(0.4, 0.9), line_height);
        let (strip, count) = (strip.shifted(0.0, down * seen.height), if kind == 0 { dice.0.u8(1..3) } else { 1 });
        for place in 0..count {
            let (width, colour) = (strip.width / f32::from(count), dice.beside(paper, 20.0));
            let slot = Area { left: strip.left + f32::from(place) * width, width, ..strip };
            widget(canvas, dice, lettering, kind, (paper, colour), slot.scaled(0.92));
        }
    }
    Cover { area, is_opaque: true }
}
