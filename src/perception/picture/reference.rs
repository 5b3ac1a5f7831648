//! Matches pieces against the finished picture: a file, or a preview that is found on the screen.

use image::RgbImage;
use pathfinding::matrix::Matrix;
use pathfinding::prelude::kuhn_munkres_min;

use super::sums::Sums;
use crate::grid::{Area, Grid, Lattice};
use crate::perception::colour::{self, Colour};
use crate::perception::locate::tiling::Tiling;
use crate::perception::patch::Patch;
use crate::perception::statistics::median;

/// A piece is compared with a place at this many samples each way.
const DETAIL: usize = 6;
/// A preview is at least this share of the screen's shorter side.
const MIN_SIZE: f32 = 0.1;
/// Each size that is tried is this many times the last.
const GROWTH: f32 = 1.1;
/// Places are tried at steps of this share of the size.
const STRIDE: f32 = 0.07;
/// A preview's mean colour is this near the pieces', allowing for the one that is missing.
const SAME_MEAN: f32 = 24.0;
/// No more than this share of a preview lies on the board.
const MAX_ON_BOARD: f32 = 0.05;
/// A candidate with more than this share of itself on a better one is dropped.
const SAME_CANDIDATE: f32 = 0.6;
/// How many of the best candidates are refined.
const MAX_CANDIDATES: usize = 5;
/// A candidate's edges are moved by each of these shares of its size in turn, for as long as that helps.
const NUDGES: [f32; 4] = [0.04, 0.02, 0.01, 0.004];
/// How each move changes the left, top, right and bottom edges, and the fill. The edges also move together, or a
/// candidate that is only too small would be bent out of shape.
const MOVES: [[f32; 5]; 8] = [
    [-0.5, -0.5, 0.5, 0.5, 0.0],
    [1.0, 0.0, 1.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 1.0, 0.0],
    [1.0, 0.0, 0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 0.0, 0.0],
    [0.0, 0.0, 1.0, 0.0, 0.0],
    [0.0, 0.0, 0.0, 1.0, 0.0],
    [0.0, 0.0, 0.0, 0.0, 2.0],
];
/// The most moves of each size.
const MAX_NUDGES: usize = 8;
/// Keeps a perfect match from counting without limit, in squared levels.
const NOISE: f32 = 3.0;
/// It is the picture if the usual piece's error at its own place is under this share of its error elsewhere.
const TRUE_MATCH: f32 = 0.15;
/// The assignment works in whole numbers, so the logarithms are scaled by this.
const LOG_SCALE: f32 = 1e4;

/// How badly each piece suits each place of the finished picture, as the logarithm of its squared error.
pub(crate) struct Placings(pub Vec<Vec<f32>>);

/// Where a picture lies, and the share of each of its places that a piece shows. Gaps may hide the rest.
#[derive(Clone, Copy)]
struct Placement {
    area: Area,
    fill: f32,
}

struct Matcher {
    grid: Grid,
    pieces: Vec<Vec<Colour>>,
    sums: Sums,
}

impl Placings {
    /// `None` if the pieces are not of this picture.
    pub fn in_file(screen: &RgbImage, tiling: &Tiling, picture: &RgbImage) -> Option<Self> {
        let matcher = Matcher::new(screen, tiling, picture);
        let (whole, board) = (matcher.sums.whole, tiling.lattice.area);
        let scale = (whole.width / board.width).min(whole.height / board.height);
        // A game stretches a picture to its board, or crops it. The file may also be a screenshot with the picture in it.
        let cropped = Area::around(whole.centre(), scale * board.width, scale * board.height);
        matcher.best_of(&[whole, cropped]).or_else(|| matcher.best_of(&matcher.candidates(board, Area::default())))
    }

    /// `None` if the screen shows no preview.
    pub fn in_preview(screen: &RgbImage, tiling: &Tiling) -> Option<Self> {
        let matcher = Matcher::new(screen, tiling, screen);
        matcher.best_of(&matcher.candidates(tiling.lattice.area, tiling.lattice.area))
    }
}

impl Matcher {
    fn new(screen: &RgbImage, tiling: &Tiling, picture: &RgbImage) -> Self {
        let grid = tiling.lattice.grid;
        let piece = |cell| Patch::cut(screen, tiling.inside(cell), (DETAIL, DETAIL)).pixels;
        Self { grid, pieces: (0..grid.cell_count()).map(piece).collect(), sums: Sums::of(picture) }
    }

    /// Areas of this shape whose places have the pieces' mean colours, in any order.
    fn candidates(&self, shape: Area, taken: Area) -> Vec<Area> {
        let means: Vec<Colour> = self.pieces.iter().map(|piece| colour::mean(piece)).collect();
        let (overall, whole) = (colour::mean(&means), self.sums.whole);
        let tolerance = SAME_MEAN + f32::from(u8::MAX) / means.len() as f32 / 2.0;
        let widths = std::iter::successors(Some(MIN_SIZE * whole.shorter_side()), |width| Some(width * GROWTH));
        let mut scored = Vec::new();
        for width in widths.take_while(|&width| width <= whole.width) {
            let height = width * shape.height / shape.width;
            let starts = |room: f32| {
                (0..).map(move |step| step as f32 * (STRIDE * width).max(1.0)).take_while(move |&start| start <= room)
            };
            let areas = starts(whole.height - height)
                .flat_map(|top| starts(whole.width - width).map(move |left| Area::new(left, top, width, height)));
            let hopeful = areas.filter(|&area| {
                area.share_within(taken) < MAX_ON_BOARD && colour::distance(self.sums.mean(area), overall) < tolerance
            });
            scored.extend(hopeful.filter_map(|area| Some((self.rough_error(area, &means)?, area))));
        }
        scored.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best: Vec<Area> = Vec::new();
        for (_, area) in scored {
            if best.len() < MAX_CANDIDATES && best.iter().all(|other| other.overlap(area) < SAME_CANDIDATE) {
                best.push(area);
            }
        }
        best
    }

    /// `None` for a blank area.
    fn rough_error(&self, area: Area, means: &[Colour]) -> Option<f32> {
        if colour::distance(self.sums.mean(area), self.sums.mean(area.scaled(0.5))) == 0.0 {
            return None;
        }
        let places: Vec<Colour> =
            Lattice { grid: self.grid, area }.cells().map(|place| self.sums.mean(place)).collect();
        let nearest = |colour: &Colour, others: &[Colour]| {
            others.iter().map(|other| colour::distance(*colour, *other)).fold(f32::MAX, f32::min)
        };
        let one_way = |from: &[Colour], to: &[Colour]| sum_but_worst(from.iter().map(|colour| nearest(colour, to)));
        Some(one_way(means, &places) + one_way(&places, means))
    }

    fn best_of(&self, areas: &[Area]) -> Option<Placings> {
        let refined = areas.iter().map(|&area| self.refined(Placement { area, fill: 1.0 }));
        let (_, frame) = refined.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let errors = self.errors(frame);
        // Each piece needs a place of its own, or a plain button would do for a picture of the sky.
        let costs =
            Matrix::from_rows(errors.iter().map(|piece| piece.iter().map(|error| (LOG_SCALE * error.ln()) as i64)));
        let (_, places) = kuhn_munkres_min(&costs.ok()?);
        let share = |(piece, place): (&Vec<f32>, usize)| piece[place] / median(piece.iter().copied());
        let is_picture = median(errors.iter().zip(places).map(share)) < TRUE_MATCH;
        is_picture
            .then(|| Placings(errors.iter().map(|piece| piece.iter().map(|error| error.ln()).collect()).collect()))
    }

    fn refined(&self, frame: Placement) -> (f32, Placement) {
        let mut best = self.scored(frame);
        for nudge in NUDGES {
            for _ in 0..MAX_NUDGES {
                let before = best.0;
                for way in MOVES {
                    best = self.best_among(best, [nudge, -nudge].map(|share| nudged(best.1, way, share)));
                }
                if best.0 == before {
                    break;
                }
            }
        }
        // Most pieces fit just as well on a frame that is off by a whole place.
        let (area, fill) = (best.1.area, best.1.fill);
        let (across, down) = Lattice { grid: self.grid, area }.pitch();
        let shifts = [(across, 0.0), (-across, 0.0), (0.0, down), (0.0, -down)];
        self.best_among(best, shifts.map(|(x, y)| Placement { area: area.shifted(x, y), fill }))
    }

    fn scored(&self, frame: Placement) -> (f32, Placement) {
        (sum_but_worst(self.errors(frame).iter().map(|piece| least(piece).ln())), frame)
    }

    fn best_among(&self, best: (f32, Placement), others: impl IntoIterator<Item = Placement>) -> (f32, Placement) {
        let others = others.into_iter().map(|frame| self.scored(frame));
        others.fold(best, |best, other| if other.0 < best.0 { other } else { best })
    }

    /// The mean squared error of each piece at each place.
    fn errors(&self, Placement { area, fill }: Placement) -> Vec<Vec<f32>> {
        let sampled = |place: Area| -> Vec<Colour> {
            let part = place.scaled(fill);
            let (width, height) = (part.width / DETAIL as f32, part.height / DETAIL as f32);
            let sample = |index: usize| {
                Area::new(
                    part.left + (index % DETAIL) as f32 * width,
                    part.top + (index / DETAIL) as f32 * height,
                    width,
                    height,
                )
            };
            (0..DETAIL * DETAIL).map(|index| self.sums.mean(sample(index))).collect()
        };
        let places: Vec<Vec<Colour>> = Lattice { grid: self.grid, area }.cells().map(sampled).collect();
        let error = |piece: &[Colour], place: &[Colour]| {
            let squares = piece.as_flattened().iter().zip(place.as_flattened()).map(|(a, b)| (a - b) * (a - b));
            squares.sum::<f32>() / (3 * piece.len()) as f32 + NOISE
        };
        self.pieces.iter().map(|piece| places.iter().map(|place| error(piece, place)).collect()).collect()
    }
}

fn nudged(frame: Placement, [left, top, right, bottom, fill]: [f32; 5], share: f32) -> Placement {
    let (edges, step): ([f32; 4], f32) = (frame.area.into(), share * frame.area.shorter_side());
    let moved: [f32; 4] = std::array::from_fn(|edge| edges[edge] + step * [left, top, right, bottom][edge]);
    Placement { area: moved.into(), fill: (frame.fill + share * fill).min(1.0) }
}

fn least(errors: &[f32]) -> f32 {
    errors.iter().copied().fold(f32::MAX, f32::min)
}

/// One cell is the blank, and one place has no piece.
fn sum_but_worst(errors: impl Iterator<Item = f32>) -> f32 {
    let (sum, worst) = errors.fold((0.0, f32::MIN), |(sum, worst), error| (sum + error, worst.max(error)));
    sum - worst
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Canvas, hex};

    const BOARD: Lattice =
        Lattice { grid: Grid::THREE, area: Area { left: 30.0, top: 400.0, width: 480.0, height: 480.0 } };

    fn draw_pieces(canvas: &mut Canvas, area: Area) {
        for (cell, index) in (Lattice { area, ..BOARD }).cells().zip(0..) {
            canvas.fill_box(cell, 0.0, [50 + 6 * index, 90 + 9 * index, 130 + 8 * index, 255]);
        }
    }

    fn has_preview(add: impl Fn(&mut Canvas)) -> bool {
        let mut canvas = Canvas::new((540, 1080), hex(0x101018)).unwrap();
        draw_pieces(&mut canvas, BOARD.area);
        add(&mut canvas);
        let screen = canvas.to_image();
        Placings::in_preview(&screen, &Tiling::fit(&screen, BOARD)).is_some()
    }

    #[test]
    fn a_preview_is_found_and_a_button_in_the_pieces_colour_is_none() {
        assert!(has_preview(|canvas| draw_pieces(canvas, Area::new(190.0, 120.0, 150.0, 150.0))));
        assert!(!has_preview(|canvas| canvas.fill_box(Area::new(170.0, 940.0, 200.0, 60.0), 12.0, hex(0x4a7ea2))));
    }
}
