//! Grids that are neither game: keypads, menus, galleries and other games.

use super::dice::Dice;
use super::face::Face;
use crate::grid::Grid;

/// Characters of the kind that keys, tiles and captions have.
const CHINESE: &str = "开始游戏重新继续下一关确定取消挑战成功分数时间步难度选择广告登录红包领奖金币分享";

const CALCULATOR_DIGITS: [u32; 10] = [7, 8, 9, 4, 5, 6, 1, 2, 3, 0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lookalike {
    Keypad,
    Calculator,
    Calendar,
    /// Levels or episodes, counted from one.
    Levels,
    Launcher,
    Gallery,
    Sudoku,
    Minesweeper,
    Seats,
    Prices,
    Klotski,
    /// Counters on a board, as in draughts or noughts and crosses.
    Counters,
    /// Cards or sweets to match.
    Cards,
    /// A word game or a keyboard.
    Letters,
    /// A Schulte table: every number once, and no gap.
    Schulte,
    /// Bare colours, as in a colour picker, a nonogram or a block puzzle.
    Colours,
    /// Any numbers at all, so that the digit model learns digits and not the two games' values.
    Table,
}

impl Lookalike {
    pub fn any(dice: &mut Dice) -> Self {
        dice.weighted(&[
            (10, Self::Keypad),
            (4, Self::Calculator),
            (4, Self::Calendar),
            (8, Self::Levels),
            (7, Self::Launcher),
            (9, Self::Gallery),
            (5, Self::Sudoku),
            (6, Self::Minesweeper),
            (4, Self::Seats),
            (4, Self::Prices),
            (4, Self::Klotski),
            (6, Self::Counters),
            (5, Self::Cards),
            (4, Self::Letters),
            (1, Self::Schulte),
            (5, Self::Colours),
            (3, Self::Table),
        ])
    }

    /// Rows and columns.
    pub fn shape(self, dice: &mut Dice) -> (usize, usize) {
        let square = |side| (side, side);
        match self {
            Self::Keypad => dice.weighted(&[(10, (4, 3)), (3, (4, 4)), (1, (3, 4)), (1, (2, 5))]),
            Self::Calculator => (dice.0.usize(4..7), dice.0.usize(3..6)),
            Self::Calendar => (dice.0.usize(5..7), 7),
            Self::Sudoku => square(dice.weighted(&[(3, 4), (1, 5), (2, 6), (3, 9)])),
            Self::Klotski => dice.weighted(&[(4, (5, 4)), (1, (6, 6))]),
            Self::Schulte => square(dice.0.usize(3..7)),
            Self::Prices | Self::Table => (dice.0.usize(2..6), dice.0.usize(2..6)),
            Self::Levels | Self::Launcher | Self::Gallery => (dice.0.usize(2..8), dice.0.usize(3..6)),
            Self::Counters => dice.weighted(&[(4, (3, 3)), (2, (8, 8)), (1, (6, 7)), (1, (5, 5)), (1, (10, 10))]),
            _ if dice.chance(0.4) => square(dice.0.usize(4..10)),
            _ => (dice.0.usize(4..13), dice.0.usize(4..10)),
        }
    }

    /// The width of a cell over its height.
    pub fn aspect(self, dice: &mut Dice) -> f32 {
        match self {
            Self::Keypad | Self::Prices | Self::Table if dice.chance(0.75) => dice.scale(1.0, 2.6),
            Self::Calculator | Self::Calendar | Self::Levels if dice.chance(0.5) => dice.scale(0.75, 1.7),
            Self::Launcher => dice.scale(0.68, 1.0),
            Self::Gallery | Self::Cards | Self::Letters | Self::Seats if dice.chance(0.35) => dice.scale(0.6, 1.3),
            _ => 1.0,
        }
    }

    /// How often its cells are drawn as tiles, and not straight on the page.
    pub fn chance_of_tiles(self) -> f32 {
        match self {
            Self::Launcher | Self::Sudoku | Self::Counters | Self::Calendar => 0.25,
            Self::Keypad | Self::Calculator | Self::Table | Self::Cards | Self::Schulte => 0.65,
            Self::Levels | Self::Prices | Self::Letters => 0.9,
            Self::Gallery | Self::Minesweeper | Self::Seats | Self::Klotski | Self::Colours => 1.0,
        }
    }

    /// Whether it is a list that may run past the bottom of the screen.
    pub fn scrolls(self) -> bool {
        matches!(self, Self::Levels | Self::Launcher | Self::Gallery | Self::Minesweeper | Self::Seats | Self::Colours)
    }

    pub fn faces(self, dice: &mut Dice, grid: Grid) -> Vec<Face> {
        let count = grid.cell_count();
        // The share of cells that are filled, and how many are left when the last row is short.
        let (filled, listed) = (dice.between(0.15, 1.1), count - dice.0.usize(..grid.cols()));
        let (kinds, is_chinese) = (dice.0.u32(2..8), dice.chance(0.4));
        let mut each = |face: &dyn Fn(&mut Dice, usize) -> Face| (0..count).map(|cell| face(dice, cell)).collect();
        match self {
            Self::Keypad => keypad(dice, grid),
            Self::Calculator => keys(dice, grid, &CALCULATOR_DIGITS),
            Self::Calendar => calendar(dice, count),
            Self::Levels => levels(dice, count, listed),
            Self::Minesweeper => minesweeper(dice, grid),
            Self::Sudoku => sudoku(dice, grid, 0.6 * filled + 0.2),
            Self::Klotski => klotski(dice, grid),
            Self::Schulte => {
                let mut faces: Vec<Face> = (1..=count as u32).map(Face::Number).collect();
                dice.0.shuffle(&mut faces);
                faces
            }
            Self::Launcher => each(&|dice, _| if dice.chance(filled + 0.2) { Face::Icon } else { Face::Hole }),
            Self::Gallery => each(&|_, cell| if cell < listed { Face::Photo } else { Face::Hole }),
            Self::Seats => each(&|dice, cell| match grid.row_col(cell) {
                _ if dice.chance(0.2) => Face::Coloured(dice.0.u32(1..3)),
                (_, col) if kinds == 2 && col == grid.cols() / 2 => Face::Hole,
                (_, col) if kinds == 3 => Face::Number(col as u32 + 1),
                (row, col) if kinds == 4 => Face::Word(format!("{}{}", char::from(b'A' + row as u8), col + 1)),
                _ if kinds == 5 => Face::Symbol(dice.weighted(&[(4, 0), (1, 1)])),
                _ => Face::Bare,
            }),
            Self::Prices => each(&|dice, cell| match price(dice, cell) {
                _ if cell >= listed => Face::Hole,
                amount if kinds % 2 == 0 => Face::Number(amount),
                amount => Face::Word(format!(
                    "{}{amount}{}",
                    if is_chinese { "" } else { "$" },
                    if is_chinese { "元" } else { "" }
                )),
            }),
            Self::Counters => {
                each(&|dice, _| if dice.chance(0.7 * filled) { Face::Symbol(dice.0.u32(..2)) } else { Face::Hole })
            }
            Self::Cards => each(&|dice, _| Face::Symbol(if dice.chance(filled) { dice.0.u32(..kinds) } else { 0 })),
            Self::Letters => each(&|dice, cell| {
                if (cell as f32) < (filled + 0.2) * count as f32 {
                    Face::Word(letter(dice, is_chinese))
                } else {
                    Face::Hole
                }
            }),
            Self::Colours => each(&|dice, _| {
                if dice.chance(filled + 0.2) { Face::Coloured(dice.0.u32(..kinds)) } else { Face::Hole }
            }),
            Self::Table => each(&|dice, _| match dice.0.u8(..20) {
                0..13 => figure(dice),
                13..17 => mixed_word(dice),
                _ => Face::Word(caption(dice)),
            }),
        }
    }
}

/// In the order of a telephone, or scrambled as on a payment screen.
fn keypad(dice: &mut Dice, grid: Grid) -> Vec<Face> {
    let mut digits = if dice.aside().chance(0.3) { CALCULATOR_DIGITS } else { [1, 2, 3, 4, 5, 6, 7, 8, 9, 0] };
    if dice.chance(0.5) {
        dice.0.shuffle(&mut digits);
    }
    if grid.rows() == 4 {
        return keys(dice, grid, &digits);
    }
    digits.into_iter().map(Face::Number).chain([Face::Icon, Face::Hole]).take(grid.cell_count()).collect()
}

/// Three rows of three digits with the tenth below them, among other keys.
fn keys(dice: &mut Dice, grid: Grid, digits: &[u32; 10]) -> Vec<Face> {
    let (top, last_col) = (grid.rows() - 4, dice.weighted(&[(1, 0), (5, 1)]));
    let key = |cell| match grid.row_col(cell) {
        (row, col) if row == top + 3 && col == last_col => Face::Number(digits[9]),
        (row, col) if (top..top + 3).contains(&row) && col < 3 => Face::Number(digits[3 * (row - top) + col]),
        _ => match dice.0.u8(..if grid.cols() == 3 { 8 } else { 4 }) {
            0 | 4 => Face::Icon,
            5 | 6 => Face::Hole,
            7 => Face::Bare,
            _ => Face::Word((*dice.pick(&["*", "#", "+", "=", "%", "AC", "DEL", "x", "<", "+/-", "."])).to_owned()),
        },
    };
    let mut faces: Vec<Face> = (0..grid.cell_count()).map(key).collect();
    // With one key hidden, the other eight are a puzzle.
    let mut aside = dice.aside();
    if aside.chance(0.3) {
        faces[(top + aside.0.usize(..3)) * grid.cols() + aside.0.usize(..3)] = Face::Hole;
    }
    faces
}

fn calendar(dice: &mut Dice, count: usize) -> Vec<Face> {
    let (first, days, shows_other_months) = (dice.0.u32(..7), dice.0.u32(28..32), dice.chance(0.4));
    let day = |cell: u32| {
        let is_this_month = (first..first + days).contains(&cell);
        if is_this_month || shows_other_months { Face::Number((cell + days - first) % days + 1) } else { Face::Hole }
    };
    (0..count as u32).map(day).collect()
}

fn levels(dice: &mut Dice, count: usize, listed: usize) -> Vec<Face> {
    let (page, open) = (dice.weighted(&[(4, 0), (1, 1), (1, 2)]), dice.0.usize(1..2 * count));
    let level = |cell| match cell {
        _ if cell >= listed => Face::Hole,
        _ if cell >= open => Face::Symbol(0),
        _ => Face::Number((page * count + cell + 1) as u32),
    };
    (0..count).map(level).collect()
}

/// Part of a Latin square, with a clue of every number but the first.
fn sudoku(dice: &mut Dice, grid: Grid, filled: f32) -> Vec<Face> {
    let side = grid.rows();
    let [rows, cols, numbers] = [(); 3].map(|()| {
        let mut order: Vec<usize> = (0..side).collect();
        dice.0.shuffle(&mut order);
        order
    });
    let face = |cell| {
        let (row, col) = grid.row_col(cell);
        let place = (rows[row] + cols[col]) % side;
        let is_clue = place == row && row > 0 || dice.chance(filled);
        if is_clue { Face::Number(numbers[place] as u32 + 1) } else { Face::Hole }
    };
    (0..grid.cell_count()).map(face).collect()
}

/// Open ground around one cell, numbers along its border, and closed cells beyond.
fn minesweeper(dice: &mut Dice, grid: Grid) -> Vec<Face> {
    let (centre, reach) = (dice.0.usize(..grid.cell_count()), dice.0.usize(1..=grid.longer_side()));
    let face = |cell| match grid.distance(centre, cell) + dice.0.usize(..2) {
        distance if distance + 1 < reach => Face::Hole,
        distance if distance <= reach => Face::Number(dice.weighted(&[(8, 1), (4, 2), (2, 3), (1, 4)])),
        _ if dice.chance(0.08) => Face::Symbol(0),
        _ => Face::Bare,
    };
    (0..grid.cell_count()).map(face).collect()
}

fn klotski(dice: &mut Dice, grid: Grid) -> Vec<Face> {
    let mut faces = vec![Face::Hole; grid.cell_count()];
    let mut is_free = vec![true; grid.cell_count()];
    for (cell, face) in faces.iter_mut().enumerate() {
        let (row, col) = grid.row_col(cell);
        let (rows, cols) = dice.weighted(&[(2, (2, 2)), (5, (2, 1)), (2, (1, 2)), (4, (1, 1))]);
        let under: Vec<usize> = (0..rows * cols).map(|part| cell + part / cols * grid.cols() + part % cols).collect();
        if row + rows <= grid.rows() && col + cols <= grid.cols() && under.iter().all(|&cell| is_free[cell]) {
            *face = Face::Block(rows, cols);
            under.into_iter().for_each(|cell| is_free[cell] = false);
        }
    }
    faces
}

fn price(dice: &mut Dice, place: usize) -> u32 {
    [1, 2, 5][place % 3] * 10u32.pow(place as u32 / 3 % 4) * dice.weighted(&[(4, 1), (1, 6)])
}

pub(super) fn letter(dice: &mut Dice, is_chinese: bool) -> String {
    let letters: Vec<char> = if is_chinese { CHINESE.chars().collect() } else { ('A'..='Z').collect() };
    dice.pick(&letters).to_string()
}

/// A short word with no digit, in English or Chinese.
pub(super) fn caption(dice: &mut Dice) -> String {
    if dice.chance(0.4) { dice.word() } else { (0..dice.0.u8(1..4)).map(|_| letter(dice, true)).collect() }
}

fn figure(dice: &mut Dice) -> Face {
    let digits = dice.weighted(&[(3, 1), (4, 2), (3, 3), (2, 4), (1, 5), (1, 6)]);
    Face::Number(dice.0.u32(..10u32.pow(digits)))
}

/// A number with something more, which must never be read as the number alone.
fn mixed_word(dice: &mut Dice) -> Face {
    let (number, other) = (dice.scale(1.0, 600.0) as u32, dice.0.u8(1..10));
    Face::Word(match dice.0.u8(..8) {
        0 => format!("{other}x{other}"),
        1 => format!("{number}.{other}{}", dice.pick(&["", "K", "k"])),
        2 | 3 => format!("{}{number}", dice.pick(&["$", "+", "x", "#", "A", "L", "-"])),
        4 | 5 => format!("{number}{}", dice.pick(&["%", "+", "s", "x", "h", "G", "P", "E", "元", "关"])),
        _ => format!("{number}{}", dice.pick(&["K", "k", "M"])),
    })
}
