//! How well the edges of two pieces join.
//!
//! The step of colour across a true seam is like the steps just inside each piece. This follows the idea of the
//! Mahalanobis gradient compatibility in Gallagher's "Jigsaw puzzles with pieces of unknown orientation" (2012).

use image::RgbImage;

use crate::perception::colour::{self, Colour};
use crate::perception::locate::tiling::Tiling;
use crate::perception::patch::Patch;
use crate::perception::statistics::median;

/// A piece is sampled this many times each way.
const SIDE: usize = 48;
/// This many samples at each end of an edge are left out, for round corners.
const CORNER: usize = 3;
/// Every step is taken to vary by at least this much, in squared levels.
const MIN_VARIANCE: f32 = 1.0;
/// Keeps a perfect seam from counting without limit.
const NOISE: f32 = 0.15;

/// Two seams whose fits differ by this much are e times as likely as each other.
const SPREAD: f32 = 0.45;

/// What it says for one piece to lie beside another. 0 is no better than chance, and less is better.
#[derive(Clone, Copy)]
pub(crate) struct Seam {
    /// Against the usual seam of its two edges.
    pub fit: f32,
    /// Against their best rivals. A plain edge joins every other plain one, and so proves nothing.
    pub cost: f32,
}

/// For each piece and each other, the seam with that one lying to its right, and below it.
pub(crate) struct Seams {
    pub across: Vec<Vec<Seam>>,
    pub down: Vec<Vec<Seam>>,
    /// How much each piece's colour changes from one sample to the next. A blank's hardly does.
    pub grain: Vec<f32>,
}

/// One side of a piece.
struct Edge {
    colours: Vec<Colour>,
    /// The mean and the variance of the step outwards.
    step: Colour,
    variance: Colour,
}

impl Seams {
    pub fn of(image: &RgbImage, tiling: &Tiling) -> Self {
        let cells = 0..tiling.lattice.grid.cell_count();
        let pieces: Vec<Patch> = cells.map(|cell| Patch::cut(image, tiling.inside(cell), (SIDE, SIDE))).collect();
        let edges =
            |place: fn(usize, usize) -> usize| pieces.iter().map(|piece| Edge::of(piece, place)).collect::<Vec<_>>();
        let rights = edges(|along, depth| along * SIDE + SIDE - 1 - depth);
        let lefts = edges(|along, depth| along * SIDE + depth);
        let bottoms = edges(|along, depth| (SIDE - 1 - depth) * SIDE + along);
        let tops = edges(|along, depth| depth * SIDE + along);
        Self {
            across: seams(&fits(&rights, &lefts)),
            down: seams(&fits(&bottoms, &tops)),
            grain: pieces.iter().map(grain).collect(),
        }
    }
}

impl Edge {
    /// `place` gives a sample's index from how far along the edge and how far in it is.
    fn of(piece: &Patch, place: fn(usize, usize) -> usize) -> Self {
        let line = |depth: usize| (CORNER..SIDE - CORNER).map(move |along| piece.pixels[place(along, depth)]);
        let steps: Vec<Colour> = line(0)
            .zip(line(1))
            .map(|(outer, inner)| [0, 1, 2].map(|channel| outer[channel] - inner[channel]))
            .collect();
        let step = colour::mean(&steps);
        let squares: Vec<Colour> =
            steps.iter().map(|each| [0, 1, 2].map(|channel| (each[channel] - step[channel]).powi(2))).collect();
        Self {
            colours: line(0).collect(),
            step,
            variance: colour::mean(&squares).map(|variance| variance + MIN_VARIANCE),
        }
    }

    /// How many deviations the steps to `other` are from those inside, on average.
    fn surprise(&self, other: &Self) -> f32 {
        let deviations = |(here, there): (&Colour, &Colour)| {
            let square =
                |channel: usize| (there[channel] - here[channel] - self.step[channel]).powi(2) / self.variance[channel];
            (0..3).map(square).sum::<f32>().sqrt()
        };
        self.colours.iter().zip(&other.colours).map(deviations).sum::<f32>() / self.colours.len() as f32
    }
}

fn seams(fits: &[Vec<f32>]) -> Vec<Vec<Seam>> {
    let count = fits.len();
    let rivalry = |piece: usize, fit: &dyn Fn(usize) -> f32| {
        let likelihoods = (0..count).filter(|&other| other != piece).map(|other| (-fit(other) / SPREAD).exp());
        SPREAD * (likelihoods.sum::<f32>() / count as f32).ln()
    };
    let of_firsts: Vec<f32> = (0..count).map(|first| rivalry(first, &|second| fits[first][second])).collect();
    let of_seconds: Vec<f32> = (0..count).map(|second| rivalry(second, &|first| fits[first][second])).collect();
    let seam = |first: usize, second: usize| {
        let fit = fits[first][second];
        Seam { fit, cost: fit + of_firsts[first].midpoint(of_seconds[second]) }
    };
    (0..count).map(|first| (0..count).map(|second| seam(first, second)).collect()).collect()
}

fn fits(firsts: &[Edge], seconds: &[Edge]) -> Vec<Vec<f32>> {
    let cost =
        |first: &Edge, second: &Edge| (first.surprise(second) + NOISE).ln() + (second.surprise(first) + NOISE).ln();
    let raw: Vec<Vec<f32>> =
        firsts.iter().map(|first| seconds.iter().map(|second| cost(first, second)).collect()).collect();
    let usual_firsts: Vec<f32> = raw.iter().map(|row| median(row.iter().copied())).collect();
    let usual_seconds: Vec<f32> = (0..raw.len()).map(|second| median(raw.iter().map(|row| row[second]))).collect();
    let relative = |first: usize| {
        (0..raw.len()).map(|second| raw[first][second] - usual_firsts[first].midpoint(usual_seconds[second])).collect()
    };
    (0..raw.len()).map(relative).collect()
}

fn grain(piece: &Patch) -> f32 {
    let inner = piece.middle(1.0 - 2.0 * CORNER as f32 / SIDE as f32);
    let side = inner.len().isqrt();
    let change = |index: usize| {
        colour::distance(inner[index], inner[index + 1]).max(colour::distance(inner[index], inner[index + side]))
    };
    let places = (0..inner.len() - side).filter(|index| (index + 1) % side != 0);
    places.map(change).sum::<f32>() / inner.len() as f32
}
