//! Rectangles and lattices to a fraction of a pixel.

use serde::{Deserialize, Serialize};

use super::geometry::{Point, Rect};
use super::shape::Grid;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 4]", into = "[f32; 4]")]
pub(crate) struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { left, top, width, height }
    }

    pub fn around((x, y): (f32, f32), width: f32, height: f32) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    pub fn of_size((width, height): (u32, u32)) -> Self {
        Self::new(0.0, 0.0, width as f32, height as f32)
    }

    pub fn right(self) -> f32 {
        self.left + self.width
    }

    pub fn bottom(self) -> f32 {
        self.top + self.height
    }

    pub fn centre(self) -> (f32, f32) {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    pub fn size(self) -> f32 {
        self.width * self.height
    }

    pub fn shorter_side(self) -> f32 {
        self.width.min(self.height)
    }

    /// With `x` more on the left and on the right, and `y` more above and below.
    pub fn grown(self, x: f32, y: f32) -> Self {
        Self::around(self.centre(), self.width + 2.0 * x, self.height + 2.0 * y)
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self::around(self.centre(), self.width * factor, self.height * factor)
    }

    pub fn shifted(self, x: f32, y: f32) -> Self {
        Self { left: self.left + x, top: self.top + y, ..self }
    }

    /// Of no size where the two do not meet.
    pub fn intersection(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(left, top, (right - left).max(0.0), (bottom - top).max(0.0))
    }

    /// The smallest area that holds both.
    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self::from([left, top, self.right().max(other.right()), self.bottom().max(other.bottom())])
    }

    /// Whether it lies inside `other`, to the nearest pixel.
    pub fn is_within(self, other: Self) -> bool {
        self.union(other).rounded() == other.rounded()
    }

    /// How much of it lies inside `other`, from 0 to 1.
    pub fn share_within(self, other: Self) -> f32 {
        self.intersection(other).size() / self.size().max(f32::MIN_POSITIVE)
    }

    /// Intersection over union.
    pub fn overlap(self, other: Self) -> f32 {
        let shared = self.intersection(other).size();
        shared / (self.size() + other.size() - shared).max(f32::MIN_POSITIVE)
    }

    /// Where this lands when `from` is stretched onto `to`.
    pub fn mapped(self, from: Self, to: Self) -> Self {
        let (across, down) = (to.width / from.width, to.height / from.height);
        let (left, top) = (to.left + (self.left - from.left) * across, to.top + (self.top - from.top) * down);
        Self::new(left, top, self.width * across, self.height * down)
    }

    pub fn rounded(self) -> Rect {
        let [left, top, right, bottom] = <[f32; 4]>::from(self).map(|edge| edge.round() as i32);
        Rect { left, top, right, bottom }
    }

    pub fn middle(self) -> Point {
        let (x, y) = self.centre();
        Point { x: x as i32, y: y as i32 }
    }
}

impl From<[f32; 4]> for Area {
    fn from([left, top, right, bottom]: [f32; 4]) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }
}

impl From<Area> for [f32; 4] {
    fn from(area: Area) -> Self {
        [area.left, area.top, area.right(), area.bottom()]
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        <[i32; 4]>::from(rect).map(|edge| edge as f32).into()
    }
}

/// A grid's place on the screen. Each cell includes half of the gap around its tile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lattice {
    pub(crate) grid: Grid,
    #[serde(rename = "bounds")]
    pub(crate) area: Area,
}

impl Lattice {
    /// Two lattices that overlap by more than this mean the same board.
    const SAME_PLACE: f32 = 0.7;

    pub(crate) fn is_same_as(self, other: Self) -> bool {
        self.grid == other.grid && self.area.overlap(other.area) > Self::SAME_PLACE
    }

    /// The distance between the centres of neighbouring cells, across and down.
    pub(crate) fn pitch(self) -> (f32, f32) {
        (self.area.width / self.grid.cols() as f32, self.area.height / self.grid.rows() as f32)
    }

    pub(crate) fn cell(self, index: usize) -> Area {
        let (row, col) = self.grid.row_col(index);
        self.at(row as i32, col as i32)
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Area> {
        (0..self.grid.cell_count()).map(move |index| self.cell(index))
    }

    /// The lattice goes on past the board, so the row and column may lie outside it.
    pub(crate) fn at(self, row: i32, col: i32) -> Area {
        let (width, height) = self.pitch();
        Area::new(self.area.left + col as f32 * width, self.area.top + row as f32 * height, width, height)
    }

    /// The cells of this grid that start at this row and column, which may lie outside the lattice.
    pub(crate) fn part(self, row: i32, col: i32, grid: Grid) -> Self {
        let corner = self.at(row, col);
        let (width, height) = (corner.width * grid.cols() as f32, corner.height * grid.rows() as f32);
        Self { grid, area: Area { width, height, ..corner } }
    }

    /// Where it lies once a screen of this height has made a quarter turn clockwise.
    pub(crate) fn turned(self, screen_height: f32) -> Self {
        let Area { left, width, height, .. } = self.area;
        let grid = Grid::new(self.grid.cols(), self.grid.rows()).unwrap_or(self.grid);
        Self { grid, area: Area::new(screen_height - self.area.bottom(), left, height, width) }
    }

    pub(crate) fn cell_at(self, point: Point) -> Option<usize> {
        (0..self.grid.cell_count()).find(|&index| self.cell(index).rounded().contains(point))
    }
}
