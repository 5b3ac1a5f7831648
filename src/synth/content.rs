//! What a grid of tiles shows: a position of either game, or a look-alike that must not be played.

use super::dice::Dice;
use super::face::Face;
use super::lookalike::Lookalike;
use crate::games::twenty48::Rule;
use crate::games::{GameName, sliding, twenty48};
use crate::grid::{Board, Grid};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    Game(GameName),
    /// A sliding puzzle that is cut from a picture.
    Pieces,
    /// 2048 with words, icons, photographs or bare colours.
    Symbols,
    Other(Lookalike),
}

impl Subject {
    pub fn game(self) -> Option<GameName> {
        match self {
            Self::Game(game) => Some(game),
            Self::Pieces => Some(sliding::NAME),
            Self::Symbols => Some(twenty48::NAME),
            Self::Other(_) => None,
        }
    }

    pub fn any_game(dice: &mut Dice) -> Self {
        Self::Game(dice.pick::<&str>(&[sliding::NAME, twenty48::NAME]))
    }

    pub fn any_lookalike(dice: &mut Dice) -> Self {
        Self::Other(Lookalike::any(dice))
    }
}

pub(crate) struct Content {
    pub subject: Subject,
    pub grid: Grid,
    pub faces: Vec<Face>,
}

impl Content {
    pub fn new(dice: &mut Dice, subject: Subject) -> Self {
        let (rows, cols) = match subject {
            Subject::Game(sliding::NAME) => {
                game_shape(dice, &[(2, 2), (28, 3), (34, 4), (14, 5), (7, 6), (4, 7), (4, 8), (3, 9), (4, 10)], 0.14)
            }
            Subject::Game(_) => game_shape(dice, &[(10, 3), (60, 4), (15, 5), (8, 6), (3, 7), (4, 8)], 0.08),
            Subject::Pieces => game_shape(dice, &[(45, 3), (38, 4), (12, 5), (5, 6)], 0.12),
            Subject::Symbols => game_shape(dice, &[(1, 3), (32, 4), (3, 5), (1, 6)], 0.01),
            Subject::Other(lookalike) => lookalike.shape(dice),
        };
        let grid = Grid::new(rows, cols).unwrap_or(Grid::FOUR);
        let count = grid.cell_count();
        let faces = match subject {
            Subject::Game(sliding::NAME) => sliding(dice, count),
            Subject::Game(_) if grid == Grid::FOUR && dice.aside().chance(0.06) => relative_of_2048(dice, count),
            Subject::Game(_) => twenty48(dice, count),
            Subject::Pieces => pieces(dice, count),
            Subject::Symbols => twenty48(dice, count).into_iter().map(as_symbol).collect(),
            Subject::Other(lookalike) => lookalike.faces(dice, grid),
        };
        Self { subject, grid, faces }
    }

    pub fn game(&self) -> Option<GameName> {
        self.subject.game()
    }

    pub fn board(&self) -> Board {
        Board::from_fn(self.grid, |cell| if let Face::Number(value) = self.faces[cell] { value } else { 0 })
    }
}

fn game_shape(dice: &mut Dice, sides: &[(u32, usize)], oblong: f32) -> (usize, usize) {
    let side = dice.weighted(sides);
    let other = if dice.chance(oblong) { side.saturating_sub(dice.weighted(&[(3, 1), (2, 2)])).max(2) } else { side };
    if dice.chance(0.5) { (side, other) } else { (other, side) }
}

fn sliding(dice: &mut Dice, count: usize) -> Vec<Face> {
    let blank = dice.weighted(&[(15, &Face::Hole), (2, &Face::Bare), (4, &Face::Icon), (1, &Face::Number(0))]);
    let missing = if dice.chance(0.04) { dice.0.usize(..count) } else { count - 1 };
    let face = |cell: usize| if cell == missing { blank.clone() } else { Face::Number(cell as u32 + 1) };
    let mut faces: Vec<Face> = (0..count).map(face).collect();
    let in_place = dice.weighted(&[(8, 0), (1, count / 2), (1, count)]);
    dice.0.shuffle(&mut faces[in_place..]);
    faces
}

fn pieces(dice: &mut Dice, count: usize) -> Vec<Face> {
    let mut faces: Vec<Face> = (0..count - 1).map(Face::Piece).chain([Face::Hole]).collect();
    let in_place = dice.weighted(&[(5, 0), (1, count / 2)]);
    dice.0.shuffle(&mut faces[in_place..]);
    faces
}

fn as_symbol(face: Face) -> Face {
    match face {
        Face::Number(value @ 1..) => Face::Symbol(value.ilog2()),
        _ => Face::Hole,
    }
}

/// Such as Threes, whose ones, twos and threes must not pass for those of Minesweeper.
fn relative_of_2048(dice: &mut Dice, count: usize) -> Vec<Face> {
    let faces = twenty48(dice, count);
    let tiles: Vec<u32> = dice.pick(&Rule::ALL[1..]).tiles().take_while(|&tile| tile < 100_000).collect();
    let of_same_rank = |face| match face {
        Face::Number(value @ 1..) => Face::Number(tiles[(value.ilog2() as usize - 1) % tiles.len()]),
        empty => empty,
    };
    faces.into_iter().map(of_same_rank).collect()
}

fn twenty48(dice: &mut Dice, count: usize) -> Vec<Face> {
    let empty = dice.weighted(&[(15, &Face::Hole), (1, &Face::Number(0))]);
    let tiles = if dice.chance(0.25) { dice.0.usize(2..4) } else { dice.0.usize(3..=count) };
    let tiles = if (count, tiles) == (16, 2) && dice.aside().chance(0.2) { 1 } else { tiles };
    let top = if tiles < 4 { 2 } else { dice.0.u32(3..18) };
    let tile = |dice: &mut Dice| Face::Number(1 << (dice.between(0.0, 1.0).powf(1.4) * top as f32 + 1.0) as u32);
    let mut faces: Vec<Face> = (0..count).map(|cell| if cell < tiles { tile(dice) } else { empty.clone() }).collect();
    // A game always holds the tile that was dealt last.
    faces[tiles - 1] = Face::Number(dice.weighted(&[(9, 2), (1, 4)]));
    // Players heap tiles along one side, which leaves whole rows empty.
    let mixed = if dice.chance(0.4) { (tiles + 3).min(count) } else { count };
    dice.0.shuffle(&mut faces[..mixed]);
    if dice.chance(0.5) {
        faces.reverse();
    }
    faces
}
