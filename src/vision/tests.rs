use image::imageops::{self, FilterType};

use super::*;
use crate::Screenshot;
use crate::device::SimulatedPhone;
use crate::draw::{Canvas, hex};
use crate::games::sliding::Goal;
use crate::grid::{Area, Board, Grid, Lattice, Rect};
use crate::synth::trial::{self, Kind, Verdict};
use crate::synth::{Fonts, Kit};

fn verdicts(kind: Kind, count: u64) -> Vec<Verdict> {
    let (kit, reader) = (Kit::new(Fonts::default(), 1, 12), Reader::new().unwrap());
    let judge = |seed| {
        let trial = trial::run(&kit, &reader, kind, seed);
        assert!(
            trial.verdict != Verdict::Wrong,
            "seed {seed} on {:?}: {} ({:?})",
            trial.screenshot.size(),
            trial.detail,
            trial.confidence
        );
        println!("seed {seed}: {:?}: {}", trial.verdict, trial.detail);
        trial.verdict
    };
    (0..count).map(judge).collect()
}

#[test]
fn generated_games_are_read() {
    assert!(verdicts(Kind::Games, 60).iter().filter(|&&verdict| verdict == Verdict::Right).count() >= 56);
}

#[test]
fn generated_keypads_calendars_and_menus_are_not() {
    assert!(verdicts(Kind::Decoys, 30).iter().all(|&verdict| verdict == Verdict::Refused));
}

#[test]
fn dialogs_and_half_moves_are_mostly_refused_and_never_misread() {
    assert!(verdicts(Kind::Troubled, 30).iter().filter(|&&verdict| verdict == Verdict::Refused).count() >= 20);
}

#[test]
fn a_board_that_is_cut_off_or_has_a_tiny_number_is_never_misread() {
    assert!(verdicts(Kind::Hindered, 40).iter().filter(|&&verdict| verdict == Verdict::Refused).count() >= 25);
}

#[test]
fn a_last_row_past_the_edge_is_named() {
    let puzzle = SimulatedPhone::sliding("7 3 5 11/2 9 0 10/6 1 4 8/12 13 14 15".parse().unwrap()).unwrap();
    let reader = Reader::new().unwrap();
    for (phone, height) in [(puzzle.clone(), 682), (puzzle, 710)] {
        let cut = imageops::crop_imm(&phone.screenshot().unwrap().0, 0, 0, 540, height).to_image();
        assert_eq!(reader.read(&Screenshot(cut), Hints::default()).unwrap_err().cause, Cause::CutOff, "{height}");
    }
}

#[test]
fn a_last_row_under_a_sheet_leaves_no_smaller_board() {
    let phone = SimulatedPhone::sliding("7 3 5 11/2 9 0 10/6 1 4 8/12 13 14 15".parse().unwrap()).unwrap();
    let (reader, bounds) = (Reader::new().unwrap(), phone.bounds());
    for hidden in [0.15, 0.2] {
        let top = bounds.bottom as f32 - hidden * (bounds.bottom - bounds.top) as f32;
        let mut screenshot = phone.screenshot().unwrap();
        let under_sheet = screenshot.0.enumerate_pixels_mut().filter(|(_, y, _)| *y as f32 > top);
        under_sheet.for_each(|(_, _, pixel)| pixel.0 = [48, 49, 52]);
        assert!(reader.read(&screenshot, Hints::default()).is_err(), "{hidden}");
    }
}

/// A square board of 2048 whose last row lies under a sheet, all but this share of it.
fn under_sheet(side: usize, shown: f32, [page, frame, sheet]: [u32; 3]) -> Screenshot {
    let mut canvas = Canvas::new((540, 1200), hex(page)).unwrap();
    let lattice = Lattice { grid: Grid::new(side, side).unwrap(), area: Area::new(50.0, 340.0, 440.0, 440.0) };
    canvas.fill_box(lattice.area.grown(5.0, 5.0), 10.0, hex(frame));
    let mut random = fastrand::Rng::with_seed(side as u64);
    for cell in lattice.cells() {
        let rank = random.usize(..6);
        let colour = [0x605870, 0x58b8e8, 0x70c890, 0xe8c860, 0xf09060, 0xd878b8][rank];
        canvas.fill_box(cell.scaled(0.9), 4.0, hex(colour));
        if rank > 0 {
            canvas.write(&(1 << rank).to_string(), cell.scaled(0.4), hex(0x202020));
        }
    }
    let top = lattice.area.bottom() - (1.0 - shown) * lattice.pitch().1;
    canvas.fill_box(Area { top, ..canvas.area() }, 20.0, hex(sheet));
    Screenshot(canvas.to_image())
}

#[test]
fn a_sliver_of_a_last_row_keeps_2048_from_being_read_as_oblong() {
    let reader = Reader::new().unwrap();
    let mut misread = Vec::new();
    for colours in [[0x201830, 0x403080, 0x303134], [0xfaf8f0, 0xb8a898, 0xffffff], [0x000000, 0x202420, 0xf0f0f4]] {
        for side in 4..=6 {
            assert!(reader.read(&under_sheet(side, 2.0, colours), Hints::default()).is_ok(), "{side} {colours:x?}");
            for shown in [0.1, 0.15, 0.2, 0.3, 0.4] {
                let result = reader.read(&under_sheet(side, shown, colours), Hints::default());
                misread.extend(result.ok().map(|reading| format!("{shown} {colours:x?}: {}", reading.board())));
            }
        }
    }
    assert_eq!(misread, [""; 0]);
}

#[test]
fn a_keypad_with_any_key_hidden_is_no_board() {
    let reader = Reader::new().unwrap();
    for layout in ["123456789 0 ", "7894561230  "] {
        for hidden in "123456789".chars() {
            let mut canvas = Canvas::new((540, 1080), hex(0xfafafa)).unwrap();
            let keypad = Lattice { grid: Grid::new(4, 3).unwrap(), area: Area::new(45.0, 400.0, 450.0, 600.0) };
            for (key, cell) in layout.chars().zip(keypad.cells()).filter(|&(key, _)| key != hidden && key != ' ') {
                canvas.fill_box(cell.scaled(0.9), 14.0, hex(0xdde3ec));
                canvas.write(&key.to_string(), cell.scaled(0.35), hex(0x202020));
            }
            let result = reader.read(&Screenshot(canvas.to_image()), Hints::default());
            assert!(result.is_err(), "{layout} without {hidden}: {result:?}");
        }
    }
}

/// Square tiles with these labels, of which `.` leaves a gap.
fn tiles(rows: usize, labels: &str) -> Screenshot {
    let labels: Vec<&str> = labels.split(' ').collect();
    let grid = Grid::new(rows, labels.len() / rows).unwrap();
    let lattice = Lattice { grid, area: Area::new(45.0, 300.0, 450.0, 450.0 * rows as f32 / grid.cols() as f32) };
    let mut canvas = Canvas::new((540, 1080), hex(0xfafafa)).unwrap();
    canvas.fill_box(lattice.area.grown(8.0, 8.0), 12.0, hex(0xb8a898));
    for (label, cell) in labels.into_iter().zip(lattice.cells()).filter(|&(label, _)| label != ".") {
        canvas.fill_box(cell.scaled(0.9), 10.0, hex(0xf2e4d0));
        canvas.write(label, cell.scaled(0.4), hex(0x202020));
    }
    Screenshot(canvas.to_image())
}

#[test]
fn grids_of_numbers_that_fit_neither_game_are_no_board() {
    let reader = Reader::new().unwrap();
    for (name, rows, labels) in [
        ("a scrambled keypad", 4, "7 0 3 5 1 8 2 6 4 . 9 ."),
        ("a keypad with 0 where a blank could be", 4, "3 4 8 1 0 7 2 6 5 . 9 ."),
        ("a keypad with its last key aside", 4, "5 1 7 4 2 8 6 3 0 . . 9"),
        ("a Schulte table", 5, "9 2 16 11 7 12 15 20 25 10 13 14 17 1 18 23 6 5 4 21 22 8 3 24 19"),
        ("a Sudoku", 4, "1 . . 4 . 4 1 . 2 . . 3 . 3 2 ."),
        ("Minesweeper", 5, ". . . . . 1 1 1 . . 1 2 2 . . . 1 1 . . . . . 1 1"),
        ("episodes", 3, "8 7 6 5 4 3 2 1 ."),
        ("prices", 3, "10 20 30 50 100 200 300 500 ."),
    ] {
        let result = reader.read(&tiles(rows, labels), Hints::default());
        assert!(result.is_err(), "{name}: {result:?}");
    }
}

#[test]
fn a_puzzle_may_leave_out_another_tile_than_the_last() {
    let screenshot = tiles(4, "7 3 5 11 2 9 . 10 16 1 4 8 15 13 12 14");
    let reading = Reader::new().unwrap().read(&screenshot, Hints::default()).unwrap();
    assert_eq!(reading.board().to_string(), "7 3 5 11/2 9 0 10/16 1 4 8/15 13 12 14");
    assert_eq!(reading.blank, Some(5));
}

#[test]
fn an_oblong_puzzle_on_a_card_is_whole() {
    let reader = Reader::new().unwrap();
    let board: Board = "5 0 7 2/11 4 9 1/6 10 3 8".parse().unwrap();
    for [page, card, tile] in
        [[0xf0f0f0, 0xffffff, 0xffffff], [0x6070d0, 0xffffff, 0xf0c060], [0x101418, 0x283038, 0x90c8f0]]
    {
        let mut canvas = Canvas::new((540, 1200), hex(page)).unwrap();
        let lattice = Lattice { grid: board.grid(), area: Area::new(80.0, 400.0, 380.0, 285.0) };
        canvas.fill_box(Area::new(50.0, 280.0, 440.0, 620.0), 10.0, hex(card));
        canvas.write("Puzzle", Area::new(130.0, 320.0, 280.0, 40.0), hex(0x808080));
        canvas.write("Moves 0", Area::new(190.0, 730.0, 160.0, 24.0), hex(0x808080));
        canvas.fill_box(Area::new(170.0, 800.0, 200.0, 60.0), 6.0, hex(0x2080c0));
        for (value, cell) in board.cells().iter().zip(lattice.cells()).filter(|(value, _)| **value != 0) {
            canvas.fill_box(cell, 0.0, hex(tile));
            canvas.outline_box(cell, 0.0, 3.0, hex(0xb0b0b0));
            canvas.write(&value.to_string(), cell.scaled(0.4), hex(0x202020));
        }
        let result = reader.read(&Screenshot(canvas.to_image()), Hints::default());
        assert_eq!(result.map(|reading| reading.board).map_err(|refusal| refusal.cause), Ok(board.clone()), "{page:x}");
    }
}

#[test]
fn numbers_on_a_cluttered_picture_are_read_by_the_colour_of_the_clear_ones() {
    let reader = Reader::new().unwrap();
    let board: Board = "3 1 6 8/9 15 2 11/5 7 4 0/13 10 14 12".parse().unwrap();
    let lattice = Lattice { grid: board.grid(), area: Area::new(30.0, 360.0, 480.0, 480.0) };
    for seed in 0..4 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut canvas = Canvas::new((540, 1200), hex(0xf4f4f4)).unwrap();
        canvas.write("Fifteen", Area::new(130.0, 240.0, 280.0, 50.0), hex(0x202020));
        for (value, cell) in board.cells().iter().zip(lattice.cells()).filter(|(value, _)| **value != 0) {
            canvas.fill_box(cell, 0.0, hex(0xf8e8c0));
            for _ in 0..if value % 3 == 0 { 0 } else { 6 } {
                let shape = cell.scaled(0.45).shifted(60.0 * (rng.f32() - 0.5), 60.0 * (rng.f32() - 0.5));
                canvas.fill_box(shape, 20.0, hex([0xf08020, 0xffffff, 0xd02010][rng.usize(..3)]));
                canvas.outline_box(shape, 20.0, 4.0, hex(0x101010));
            }
            canvas.outline_box(cell, 0.0, 4.0, hex(0x101010));
            canvas.write(&value.to_string(), cell.scaled(0.4), hex(0x10a8e0));
        }
        let result = reader.read(&Screenshot(canvas.to_image()), Hints::default());
        assert_eq!(result.map(|reading| reading.board).map_err(|refusal| refusal.cause), Ok(board.clone()), "{seed}");
    }
}

#[test]
fn a_proposal_in_one_corner_of_a_large_board_is_judged_as_all_of_it() {
    let phone = SimulatedPhone::shuffled("8x8".parse().unwrap(), &Goal::Classic, 1).unwrap();
    let (reader, screenshot) = (Reader::new().unwrap(), phone.screenshot().unwrap());
    let board = Lattice { grid: phone.board().grid(), area: phone.bounds().into() };
    let judgement = propose::judge(reader.scene(&screenshot), board.part(0, 0, Grid::FOUR)).unwrap().unwrap();
    assert!(judgement.extents()[0].0.is_same_as(board), "{:?}", judgement.extents()[0]);
}

#[test]
fn two_tiles_on_a_bare_panel_give_the_panels_grid() {
    let reader = Reader::new().unwrap();
    for (rows, cols) in [(3, 3), (4, 4), (5, 5), (6, 6), (5, 4)] {
        let mut canvas = Canvas::new((540, 1080), hex(0x24345c)).unwrap();
        let area = Area::new(40.0, 300.0, 460.0, 460.0 * rows as f32 / cols as f32);
        let lattice = Lattice { grid: Grid::new(rows, cols).unwrap(), area };
        canvas.fill_box(area.grown(8.0, 8.0), 12.0, hex(0x46598c));
        for (cell, text) in [(0, "2"), (cols + 1, "4")] {
            canvas.fill_box(lattice.cell(cell).scaled(0.9), 8.0, hex(0xf2b179));
            canvas.write(text, lattice.cell(cell).scaled(0.4), hex(0x202020));
        }
        match reader.read(&Screenshot(canvas.to_image()), Hints::default()) {
            Ok(reading) => {
                assert_eq!(reading.board().grid(), lattice.grid);
                assert_eq!((reading.board().cells()[0], reading.board().cells()[cols + 1]), (2, 4));
            }
            Err(refusal) => assert_ne!(rows, cols, "{refusal}"),
        }
    }
}

/// A fresh 4x4 game with a 2 in each of `tiles`, whose cells take this share of a square frame each way.
fn fresh_2048(share: f32, has_slots: bool, tiles: &[usize]) -> Screenshot {
    let mut canvas = Canvas::new((540, 1080), hex(0xf4f4f8)).unwrap();
    let frame = Area::new(30.0, 300.0, 480.0, 480.0);
    canvas.fill_box(frame.grown(8.0, 8.0), 12.0, hex(0xb8a898));
    let lattice =
        Lattice { grid: Grid::FOUR, area: Area { width: share * frame.width, height: share * frame.height, ..frame } };
    for (cell, area) in lattice.cells().enumerate() {
        if tiles.contains(&cell) {
            canvas.fill_box(area.scaled(0.88), 6.0, hex(0xf2e4d0));
            canvas.write("2", area.scaled(0.4), hex(0x504030));
        } else if has_slots {
            canvas.fill_box(area.scaled(0.88), 6.0, hex(0xcfc2b4));
        }
    }
    Screenshot(canvas.to_image())
}

#[test]
fn a_fresh_2048_is_read_with_few_tiles_or_in_a_large_frame() {
    let reader = Reader::new().unwrap();
    for (name, share, has_slots, tiles) in [
        ("one tile", 1.0, true, &[2][..]),
        ("two along one side of a bare panel", 1.0, false, &[3, 15]),
        ("a frame with room for 8x8", 0.5, true, &[0, 9]),
        ("a frame with room for 6x6", 0.667, true, &[1, 6]),
    ] {
        let reading = reader.read(&fresh_2048(share, has_slots, tiles), Hints::default());
        let cells: Vec<u32> = (0..16).map(|cell| if tiles.contains(&cell) { 2 } else { 0 }).collect();
        assert_eq!(reading.unwrap_or_else(|refusal| panic!("{name}: {refusal}")).board().cells(), cells, "{name}");
    }
}

#[test]
fn a_screenshot_reads_the_same_however_it_was_handled() {
    let reader = Reader::new().unwrap();
    for phone in [
        SimulatedPhone::shuffled(Grid::FOUR, &Goal::Classic, 1).unwrap(),
        SimulatedPhone::twenty48(Grid::FOUR, 1).unwrap(),
    ] {
        let clean = phone.screenshot().unwrap().0;
        let mut night = clean.clone();
        night.pixels_mut().for_each(|pixel| pixel.0 = [pixel[0] / 2, pixel[1] / 3, pixel[2] / 5]);
        let mut landscape = image::RgbImage::from_pixel(1300, 600, clean[(0, 0)]);
        imageops::replace(&mut landscape, &clean, 600, -260);
        let mut jpeg = Vec::new();
        image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 35).encode_image(&clean).unwrap();
        for (name, image) in [
            ("half", imageops::resize(&clean, 270, 540, FilterType::Triangle)),
            ("triple", imageops::resize(&clean, 1620, 3240, FilterType::Nearest)),
            ("cropped", imageops::crop_imm(&clean, 30, 320, 480, 480).to_image()),
            ("JPEG", Screenshot::decode(jpeg).unwrap().0),
            ("night", night),
            ("landscape", landscape),
        ] {
            let reading =
                reader.read(&Screenshot(image), Hints::default()).unwrap_or_else(|refusal| panic!("{name}: {refusal}"));
            assert_eq!(reading.board(), phone.board(), "{name}");
        }
    }
}

#[test]
fn rough_bounds_are_put_right() {
    let phone = SimulatedPhone::shuffled("6x6".parse().unwrap(), &Goal::Classic, 1).unwrap();
    let hints = Hints {
        grid: Some(phone.board().grid()),
        bounds: Some(Rect { left: 45, top: 295, right: 550, bottom: 790 }),
        game: None,
    };
    let reading = Reader::new().unwrap().read(&phone.screenshot().unwrap(), hints).unwrap();
    assert_eq!(reading.board(), phone.board());
    assert!(reading.lattice.area.overlap(phone.bounds().into()) > 0.96);
}

#[test]
fn images_of_any_shape_are_refused_without_a_panic() {
    let reader = Reader::new().unwrap();
    for (width, height) in [(1, 1), (1, 5000), (5000, 2), (33, 31)] {
        let noise = image::RgbImage::from_fn(width, height, |x, y| [(x * 97 + y * 61) as u8; 3].into());
        let bounded =
            Hints { grid: Some(Grid::FOUR), bounds: Some(Area::of_size((width, height)).rounded()), game: None };
        for hints in [Hints::default(), bounded] {
            assert!(reader.read(&Screenshot(noise.clone()), hints).is_err());
        }
    }
}
