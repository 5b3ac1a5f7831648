//! Learns how a screen shows the tile that comes next, from the tiles that did come.
//!
//! A preview may be a number or a bare colour, anywhere around the board. It is the part of the screen that looks
//! the same before each deal of one tile, and otherwise before another.

use std::collections::BTreeMap;

use image::RgbImage;

use super::colour;
use super::patch::Patch;
use crate::grid::{Area, Point};

/// The screen is looked at in this many blocks each way.
const BLOCKS: usize = 72;

/// The colour levels of the blocks around the board.
pub(crate) struct Surroundings(Vec<f32>);

impl Surroundings {
    pub fn of(image: &RgbImage, board: Area) -> Self {
        let screen = Area::of_size(image.dimensions());
        let board = board.mapped(screen, Area::of_size((BLOCKS as u32, BLOCKS as u32))).rounded();
        let around = |(index, colour): (usize, colour::Colour)| {
            let block = Point { x: (index % BLOCKS) as i32, y: (index / BLOCKS) as i32 };
            if board.contains(block) { [0.0; 3] } else { colour }
        };
        Self(Patch::cut(image, screen, (BLOCKS, BLOCKS)).pixels.into_iter().enumerate().flat_map(around).collect())
    }
}

/// A nearest-centroid classifier.
#[derive(Default)]
pub(crate) struct PreviewModel {
    by_tile: BTreeMap<u32, Mean>,
    /// For each level, the sum of its squared distances from the mean for its tile.
    scatter: Vec<f32>,
}

struct Mean {
    count: f32,
    levels: Vec<f32>,
}

impl PreviewModel {
    pub fn learn(&mut self, Surroundings(levels): &Surroundings, dealt: u32) {
        self.scatter.resize(levels.len(), 0.0);
        let mean = self.by_tile.entry(dealt).or_insert_with(|| Mean { count: 0.0, levels: levels.clone() });
        mean.count += 1.0;
        // Welford's method.
        for ((level, usual), scatter) in levels.iter().zip(&mut mean.levels).zip(&mut self.scatter) {
            let distance = level - *usual;
            *usual += distance / mean.count;
            *scatter += distance * (level - *usual);
        }
    }

    /// The tile before which the screen has looked most like this.
    pub fn guess(&self, Surroundings(levels): &Surroundings) -> Option<u32> {
        let weights = self.weights();
        let misfit = |mean: &Mean| -> f32 {
            let distances = levels.iter().zip(&mean.levels).map(|(level, usual)| level - usual);
            distances.zip(&weights).map(|(distance, weight)| weight * distance.powi(2)).sum()
        };
        let misfits = self.by_tile.iter().map(|(&tile, mean)| (tile, misfit(mean)));
        misfits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(tile, _)| tile)
    }

    /// Fisher's ratio of each level, over its variance. So a small preview outweighs a large advert.
    fn weights(&self) -> Vec<f32> {
        let count: f32 = self.by_tile.values().map(|mean| mean.count).sum();
        let weight = |(index, scatter): (usize, &f32)| {
            let means = || self.by_tile.values().map(|mean| mean.levels[index]);
            let spread = means().fold(0.0, f32::max) - means().fold(f32::MAX, f32::min);
            let variance = scatter / count + colour::SAME.powi(2);
            (spread / variance).powi(2)
        };
        self.scatter.iter().enumerate().map(weight).collect()
    }
}
