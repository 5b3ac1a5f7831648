//! Whether a lattice ends where it seems to, or goes on past the screen's edge or under a sheet.
//!
//! Lengths are in cells. A depth is measured outwards from one side of the lattice.

use std::ops::Range;

use image::RgbImage;

use crate::grid::{Area, Direction, Lattice};
use crate::perception::colour::{self, Colour};
use crate::perception::patch::Patch;

/// With this much room beyond a side, the verifier has seen the middle of any further line of cells.
const ROOM_FOR_A_LINE: f32 = 0.7;
/// A line of cells shows between these depths. Nearer, there are only gaps, shadows and the lattice's own error.
const SLIVER: Range<f32> = 0.08..0.4;
/// A cut-off line of cells is certain when this many strips repeat the board's cells.
const SURE_SLIVER: usize = 3;
/// A cut-off line would be visible if this many strips of the board's last line show its cells.
const CLEAR_SLIVER: usize = 4;
/// With this much room, even a line that draws no borders would show its numbers.
const AMPLE_ROOM: f32 = 0.55;
/// Margins are compared up to this depth.
const MAX_MARGIN: f32 = 0.35;
/// Two strips show the same cells when their changes of colour correlate better than this.
const SAME_PATTERN: f32 = 0.7;
/// A board that is as far from both edges of the screen, to within this, was laid out to fit between them.
const CENTRED: f32 = 0.04;
/// A narrower margin may be only the gap before the next line.
const MIN_MARGIN: f32 = 0.05;
/// Two margins are alike if their colours are closer than this.
const SAME_MARGIN: f32 = 25.0;
/// Strips are this thick, and tried at every such step.
const STEP: f32 = 0.03;
/// A strip is sampled this many times across each cell.
const SAMPLES_PER_CELL: usize = 24;
/// The samples of a cell that are clear of its borders, with the roundest corners and the widest gaps.
const CELL_MIDDLE: Range<usize> = 9..15;
/// A border between cells changes the colour by at least this much.
const MIN_BORDER: f32 = 5.0;
/// A border also changes it by at least this multiple of the change within cells.
const BORDER_OVER_GRAIN: f32 = 2.0;
/// A strip crosses cells if this share of their borders show.
const MIN_BORDER_SHARE: f32 = 0.6;
/// A sheet's colour differs from the page's by more than this.
const OTHER_SURFACE: f32 = 10.0;
/// The sheet and the page are sampled in this share of the screen at each end.
const SCREEN_RIM: f32 = 0.02;
/// The page is sampled at this depth, which is beside the board.
const BESIDE: f32 = -0.3;

pub(crate) fn may_go_on(image: &RgbImage, lattice: Lattice) -> bool {
    let screen = Area::of_size(image.dimensions()).rounded();
    if lattice.cells().any(|cell| !screen.contains(cell.middle())) {
        return true;
    }
    Direction::ALL.into_iter().any(|direction| Side { image, lattice, direction }.may_go_on())
}

#[derive(Clone, Copy)]
struct Side<'a> {
    image: &'a RgbImage,
    lattice: Lattice,
    direction: Direction,
}

impl Side<'_> {
    fn may_go_on(self) -> bool {
        let room = self.room_to_sheet().unwrap_or(self.room_to_edge());
        if room >= ROOM_FOR_A_LINE {
            return false;
        }
        let slivers = || steps(SLIVER.start..SLIVER.end.min(room - STEP / 2.0));
        if slivers().filter(|&depth| self.repeats_cells(depth)).count() >= SURE_SLIVER {
            return true;
        }
        // Nearly every board is square, so one that is short on this side must be seen to end there.
        let is_short = self.length().pow(2) > self.lattice.grid.cell_count();
        if !is_short || self.panel_ends() {
            return false;
        }
        let strip = |depth| self.sample(self.lattice.area, depth, self.length() * SAMPLES_PER_CELL);
        let is_plain = || slivers().all(|depth| colour::contrast(&strip(depth)) < OTHER_SURFACE);
        let would_show = || slivers().filter(|depth| self.crosses_cells(depth - 1.0)).count() >= CLEAR_SLIVER;
        slivers().any(|depth| self.crosses_cells(depth))
            || !(would_show() && is_plain() || room >= AMPLE_ROOM || self.mirrors_opposite(room))
    }

    fn opposite(self) -> Self {
        Self { direction: self.direction.opposite(), ..self }
    }

    /// Whether the panel gives way to the page here just as it does on the opposite side.
    fn panel_ends(self) -> bool {
        let colour_at = |side: Self, depth| colour::usual(&side.sample(self.lattice.area, depth, SAMPLES_PER_CELL));
        let deepest = MAX_MARGIN.min(self.room_to_edge()).min(self.opposite().room_to_edge()) - STEP;
        let edge = |side: Self| {
            let changes =
                |&depth: &f32| colour::distance(colour_at(side, depth), colour_at(side, -STEP / 2.0)) > OTHER_SURFACE;
            steps(0.0..deepest).find(changes)
        };
        let Some((here, there)) = edge(self).zip(edge(self.opposite())) else { return false };
        let beyond = here.max(there) + STEP;
        let is_same_page =
            colour::distance(colour_at(self, beyond), colour_at(self.opposite(), beyond)) < OTHER_SURFACE;
        (here - there).abs() < 2.0 * STEP && is_same_page && !self.crosses_cells(beyond)
    }

    /// Whether both ends have the same margin to the screen's edge, in width and in look.
    fn mirrors_opposite(self, room: f32) -> bool {
        let opposite = self.opposite();
        if room != self.room_to_edge() || room < MIN_MARGIN || (opposite.room_to_edge() - room).abs() > CENTRED {
            return false;
        }
        let [here, there] =
            [self, opposite].map(|side| side.sample(self.lattice.area, side.room_to_edge() - STEP, SAMPLES_PER_CELL));
        !self.crosses_cells(room - STEP)
            && here.into_iter().zip(there).all(|(here, there)| colour::distance(here, there) < SAME_MARGIN)
    }

    fn is_level(self) -> bool {
        matches!(self.direction, Direction::Up | Direction::Down)
    }

    /// How many cells lie along it.
    fn length(self) -> usize {
        if self.is_level() { self.lattice.grid.cols() } else { self.lattice.grid.rows() }
    }

    /// The strip at this depth, as long as `span` is.
    fn strip(self, span: Area, depth: f32) -> Area {
        let (board, (across, down)) = (self.lattice.area, self.lattice.pitch());
        match self.direction {
            Direction::Up => Area { top: board.top - (depth + STEP) * down, height: STEP * down, ..span },
            Direction::Down => Area { top: board.bottom() + depth * down, height: STEP * down, ..span },
            Direction::Left => Area { left: board.left - (depth + STEP) * across, width: STEP * across, ..span },
            Direction::Right => Area { left: board.right() + depth * across, width: STEP * across, ..span },
        }
    }

    fn sample(self, span: Area, depth: f32, count: usize) -> Vec<Colour> {
        Patch::cut(self.image, self.strip(span, depth), if self.is_level() { (count, 1) } else { (1, count) }).pixels
    }

    fn room_to_edge(self) -> f32 {
        let (screen, board) = (Area::of_size(self.image.dimensions()), self.lattice.area);
        let (across, down) = self.lattice.pitch();
        match self.direction {
            Direction::Up => board.top / down,
            Direction::Down => (screen.height - board.bottom()) / down,
            Direction::Left => board.left / across,
            Direction::Right => (screen.width - board.right()) / across,
        }
    }

    /// A sheet runs from one end of the screen to the other, in another colour than the page beside the board.
    fn room_to_sheet(self) -> Option<f32> {
        let deepest = self.room_to_edge().min(ROOM_FOR_A_LINE) - STEP;
        let screen = Area::of_size(self.image.dimensions());
        let count = (1.0 / SCREEN_RIM) as usize;
        let [beside, beyond] = [BESIDE, deepest].map(|depth| self.sample(screen, depth, count));
        let paper = colour::usual(&beyond);
        let is_paper = |colour: Colour| colour::distance(colour, paper) < OTHER_SURFACE;
        if ![0, count - 1].into_iter().all(|end| is_paper(beyond[end]) && !is_paper(beside[end])) {
            return None;
        }
        let is_on_sheet = |&depth: &f32| is_paper(colour::usual(&self.sample(self.lattice.area, depth, count)));
        steps(0.0..deepest).find(is_on_sheet)
    }

    /// Whether a strip has borders in the same places and colours as the strip one cell further in.
    fn repeats_cells(self, depth: f32) -> bool {
        let [outer, inner] =
            [depth, depth - 1.0].map(|depth| self.sample(self.lattice.area, depth, self.length() * SAMPLES_PER_CELL));
        let has_same_gap = |border: usize| {
            colour::distance(outer[border * SAMPLES_PER_CELL], inner[border * SAMPLES_PER_CELL]) < SAME_MARGIN
        };
        // The root keeps one bright tile from outweighing the rest.
        let changes = |samples: &[Colour]| -> Vec<Colour> {
            samples.windows(3).map(|near| [colour::distance(near[0], near[2]).sqrt(); 3]).collect()
        };
        self.crosses_cells(depth)
            && (1..self.length()).all(has_same_gap)
            && colour::correlation(&changes(&outer), &changes(&inner)) > SAME_PATTERN
    }

    /// Whether the colour changes at the borders between cells, and not within them.
    fn crosses_cells(self, depth: f32) -> bool {
        let samples = self.sample(self.lattice.area, depth, self.length() * SAMPLES_PER_CELL);
        let change =
            |samples: &[Colour]| samples.windows(3).map(|near| colour::distance(near[0], near[2])).fold(0.0, f32::max);
        let shows_border = |border: &usize| {
            let [before, after] = [border - 1, *border].map(|cell| cell * SAMPLES_PER_CELL);
            let within = |cell: usize| change(&samples[cell + CELL_MIDDLE.start..cell + CELL_MIDDLE.end]);
            let between = change(&samples[before + CELL_MIDDLE.end..after + CELL_MIDDLE.start]);
            between > MIN_BORDER.max(BORDER_OVER_GRAIN * within(before).max(within(after)))
        };
        let borders = 1..self.length();
        borders.clone().filter(shows_border).count() as f32 >= MIN_BORDER_SHARE * borders.len() as f32
    }
}

fn steps(depths: Range<f32>) -> impl Iterator<Item = f32> {
    (0..).map(move |step| depths.start + step as f32 * STEP).take_while(move |depth| *depth < depths.end)
}
