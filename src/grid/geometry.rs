//! Places on the screen, in screenshot pixels.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::error::{Mistake, NotationError};
use super::text;

/// Far beyond any screen, and small enough that sums and products of coordinates cannot overflow.
const FARTHEST: f64 = 1e6;

/// A pixel, written `X,Y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Point {
    /// From the left edge.
    pub x: i32,
    /// From the top edge.
    pub y: i32,
}

impl From<[i32; 2]> for Point {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [i32; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Point {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        coordinates(text).map(Self::from).ok_or_else(|| NotationError(Mistake::NotAPoint(text.to_owned())))
    }
}

/// A rectangle, written `LEFT,TOP,RIGHT,BOTTOM`. The right and bottom edges are outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[i32; 4]", into = "[i32; 4]")]
pub struct Rect {
    /// The first column inside.
    pub left: i32,
    /// The first row inside.
    pub top: i32,
    /// The first column past it.
    pub right: i32,
    /// The first row past it.
    pub bottom: i32,
}

impl Rect {
    /// Whether the point is inside.
    pub fn contains(self, point: Point) -> bool {
        (self.left..self.right).contains(&point.x) && (self.top..self.bottom).contains(&point.y)
    }
}

impl TryFrom<[i32; 4]> for Rect {
    type Error = NotationError;

    fn try_from(edges @ [left, top, right, bottom]: [i32; 4]) -> Result<Self, NotationError> {
        let rect = Self { left, top, right, bottom };
        if left < right && top < bottom && edges.iter().all(|&edge| f64::from(edge).abs() <= FARTHEST) {
            return Ok(rect);
        }
        Err(NotationError(Mistake::EmptyBounds { rect: rect.to_string() }))
    }
}

impl From<Rect> for [i32; 4] {
    fn from(rect: Rect) -> Self {
        [rect.left, rect.top, rect.right, rect.bottom]
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{}", self.left, self.top, self.right, self.bottom)
    }
}

impl FromStr for Rect {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let edges: [i32; 4] = coordinates(text).ok_or_else(|| NotationError(Mistake::NotBounds(text.to_owned())))?;
        edges.try_into()
    }
}

/// Also takes brackets, as in `(30,550)-(1100,1620)`, which is how boundaries get published.
fn coordinates<const N: usize>(text: &str) -> Option<[i32; N]> {
    let plain = text::plain(text).replace(")-", ",");
    let words = plain.split([',', ' ', '\t', '(', ')', '[', ']']).filter(|word| !word.is_empty());
    let numbers = words.map(|word| word.parse().ok().filter(|n: &f64| n.abs() <= FARTHEST).map(|n| n.round() as i32));
    numbers.collect::<Option<Vec<i32>>>()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_are_taken_as_people_write_them() {
        let expected = Rect { left: 30, top: 550, right: 1100, bottom: 1620 };
        for text in ["30,550,1100,1620", "(30,550)-(1100,1620)", "[30, 550, 1100, 1620.2]", "３０，550，1100，1620"]
        {
            assert_eq!(text.parse::<Rect>().unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn impossible_bounds_are_refused() {
        for text in ["", "1,2,3", "30,550,20,1620", "0,0,NaN,5", "0,0,1e30,5", "a,b,c,d"] {
            assert!(text.parse::<Rect>().is_err(), "{text}");
        }
    }
}
