//! What a grid of tiles shows: a position of either game, or a look-alike that must not be played.

use super::dice::Dice;
use crate::grid::{Board, GameKind, Grid};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Face {
    /// No tile.
    Hole,
    /// A tile with nothing on it.
    Bare,
    Icon,
    Number(u32),
    Word(String),
    /// A piece of a picture, with the cell where it belongs.
    Piece(usize),
    /// A 2048 tile of this rank, with no number.
    Symbol(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    Game(GameKind),
    /// A sliding puzzle that is cut from a picture.
    Pieces,
    /// 2048 with words, icons, photographs or bare colours.
    Symbols,
    Keypad,
    Calculator,
    Calendar,
    Levels,
    Launcher,
    /// Any numbers at all, so that the digit model learns digits and not the two games' values.
    Figures,
}

impl Subject {
    pub fn game(self) -> Option<GameKind> {
        match self {
            Self::Game(game) => Some(game),
            Self::Pieces => Some(GameKind::Sliding),
            Self::Symbols => Some(GameKind::Twenty48),
            _ => None,
        }
    }

    pub fn any_game(dice: &mut Dice) -> Self {
        Self::Game(*dice.pick(&[GameKind::Sliding, GameKind::Twenty48]))
    }

    pub fn any_decoy(dice: &mut Dice) -> Self {
        *dice.pick(&[Self::Keypad, Self::Keypad, Self::Calculator, Self::Calendar, Self::Levels, Self::Launcher])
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
            Subject::Game(GameKind::Sliding) => {
                game_shape(dice, &[(2, 2), (28, 3), (34, 4), (14, 5), (7, 6), (4, 7), (4, 8), (3, 9), (4, 10)], 0.14)
            }
            Subject::Game(_) => game_shape(dice, &[(10, 3), (60, 4), (15, 5), (8, 6), (3, 7), (4, 8)], 0.05),
            Subject::Pieces => game_shape(dice, &[(45, 3), (38, 4), (12, 5), (5, 6)], 0.12),
            Subject::Symbols => game_shape(dice, &[(1, 3), (16, 4), (2, 5), (1, 6)], 0.02),
            Subject::Keypad => (4, 3),
            Subject::Calculator => (dice.0.usize(4..6), dice.0.usize(3..6)),
            Subject::Calendar => (6, 7),
            Subject::Levels | Subject::Launcher | Subject::Figures => (dice.0.usize(3..7), dice.0.usize(3..6)),
        };
        let grid = Grid::new(rows, cols).unwrap_or(Grid::FOUR);
        let count = grid.cell_count();
        let mut faces = match subject {
            Subject::Game(GameKind::Sliding) => sliding(dice, count),
            Subject::Game(_) => twenty48(dice, count),
            Subject::Pieces => pieces(dice, count),
            Subject::Symbols => twenty48(dice, count).into_iter().map(as_symbol).collect(),
            Subject::Keypad | Subject::Calculator => keys(dice, grid, subject),
            Subject::Calendar => {
                let (first, days) = (dice.0.u32(..7), dice.0.u32(28..32));
                let day = |cell: u32| cell.checked_sub(first).filter(|&day| day < days);
                (0..42).map(|cell| day(cell).map_or(Face::Hole, |day| Face::Number(day + 1))).collect()
            }
            Subject::Levels => {
                let (page, open) = (dice.weighted(&[(3, 0), (1, 1), (1, 2)]), dice.0.usize(1..2 * count));
                let level =
                    |cell| if cell < open { Face::Number((page * count + cell + 1) as u32) } else { Face::Icon };
                (0..count).map(level).collect()
            }
            Subject::Launcher => (0..count).map(|_| if dice.chance(0.6) { Face::Icon } else { word(dice) }).collect(),
            Subject::Figures => (0..count).map(|_| figure(dice)).collect(),
        };
        if subject.game().is_none() && dice.chance(0.5) {
            faces[dice.0.usize(..count)] = dice.pick(&[Face::Hole, Face::Bare]).clone();
        }
        Self { subject, grid, faces }
    }

    pub fn game(&self) -> Option<GameKind> {
        self.subject.game()
    }

    pub fn board(&self) -> Board {
        Board::from_fn(self.grid, |cell| if let Face::Number(value) = self.faces[cell] { value } else { 0 })
    }
}

fn game_shape(dice: &mut Dice, sides: &[(u32, usize)], oblong: f32) -> (usize, usize) {
    let side = dice.weighted(sides);
    let other = if dice.chance(oblong) { side.saturating_sub(dice.0.usize(1..3)).max(side.min(3)) } else { side };
    if dice.chance(0.5) { (side, other) } else { (other, side) }
}

fn sliding(dice: &mut Dice, count: usize) -> Vec<Face> {
    let blank = dice.weighted(&[(15, &Face::Hole), (2, &Face::Bare), (4, &Face::Icon), (1, &Face::Number(0))]);
    let mut faces: Vec<Face> = (1..count as u32).map(Face::Number).chain([blank.clone()]).collect();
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

fn twenty48(dice: &mut Dice, count: usize) -> Vec<Face> {
    let empty = dice.weighted(&[(15, &Face::Hole), (1, &Face::Number(0))]);
    let tiles = if dice.chance(0.25) { dice.0.usize(2..4) } else { dice.0.usize(3..=count) };
    let top = if tiles < 4 { 2 } else { dice.0.u32(3..18) };
    let tile = |dice: &mut Dice| Face::Number(1 << (dice.between(0.0, 1.0).powf(1.4) * top as f32 + 1.0) as u32);
    let mut faces: Vec<Face> = (0..count).map(|cell| if cell < tiles { tile(dice) } else { empty.clone() }).collect();
    // Players heap tiles along one side, which leaves whole rows empty.
    let mixed = if dice.chance(0.4) { (tiles + 3).min(count) } else { count };
    dice.0.shuffle(&mut faces[..mixed]);
    if dice.chance(0.5) {
        faces.reverse();
    }
    faces
}

fn keys(dice: &mut Dice, grid: Grid, subject: Subject) -> Vec<Face> {
    let (top, zero_col) = (grid.rows() - 4, if subject == Subject::Keypad { 1 } else { dice.0.usize(..2) });
    let sparse = subject == Subject::Keypad && dice.chance(0.4);
    let key = |cell| match grid.row_col(cell) {
        (row, col) if row == top + 3 && col == zero_col => Face::Number(0),
        (row, col) if (top..top + 3).contains(&row) && col < 3 => {
            let line = if subject == Subject::Keypad { row - top } else { top + 2 - row };
            Face::Number((3 * line + col + 1) as u32)
        }
        _ if sparse => Face::Hole,
        _ if dice.chance(0.3) => Face::Icon,
        _ => Face::Word((*dice.pick(&["*", "#", "+", "=", "%", "AC", "DEL", "x", "<", "+/-"])).to_owned()),
    };
    (0..grid.cell_count()).map(key).collect()
}

fn word(dice: &mut Dice) -> Face {
    let size = dice.0.u8(2..10);
    Face::Word(if dice.chance(0.2) { format!("{size}x{size}") } else { dice.word() })
}

fn figure(dice: &mut Dice) -> Face {
    let digits = dice.weighted(&[(3, 1), (4, 2), (3, 3), (2, 4), (1, 5), (1, 6)]);
    Face::Number(dice.0.u32(..10u32.pow(digits)))
}
