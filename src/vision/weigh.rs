//! Weighs each game, on each extent that a grid may have, against there being no game.

use crate::games::{Game, GridView, MIN_CONFIDENCE};
use crate::grid::{Grid, Lattice};
use crate::perception::locate::verifier::{GridKind, Judgement};
use crate::perception::{EVEN, GridCells, Refusal, Scene, other_grids, softmax};

/// Extents are weighed from the likeliest down, until the next is this much less likely than the first.
const FIRST_ROUND: f32 = 0.002;
/// If no game has won by then on what looks like one, this many are weighed.
const MAX_EXTENTS: usize = 24;
/// How often a game has no numbers that read, so that it fits no better than any other grid.
const UNREADABLE: f32 = 0.005;
/// The generator draws rare shapes more often than apps have them, by the inverse of this.
const RARE_SHAPE: f32 = 0.1;

/// One account of the cells.
#[derive(Clone, Copy)]
pub(super) struct Hypothesis<'a> {
    pub lattice: Lattice,
    /// `None` if they show the numbers of no game.
    pub game: Option<&'a dyn Game>,
    /// The chance that the grid ends where this lattice does, by the verifier alone.
    pub chance_of_extent: f32,
    /// Its share of all the evidence.
    pub chance: f32,
}

pub(super) struct Scales<'a> {
    pub scene: Scene<'a>,
    pub judgement: &'a Judgement,
    pub games: &'a [&'a dyn Game],
    /// By how much the user's word makes a game likelier.
    pub odds_of_game: f32,
}

impl<'a> Scales<'a> {
    /// All accounts of the extents, which come with their chances and the likeliest first. The best account is first.
    pub fn weigh(&self, extents: &[(Lattice, f32)]) -> Result<Vec<Hypothesis<'a>>, Refusal> {
        let plausible =
            extents.iter().take(MAX_EXTENTS).take_while(|(_, chance)| *chance >= FIRST_ROUND * extents[0].1);
        let hypotheses = self.compare(&extents[..plausible.count()])?;
        let has_winner = hypotheses.first().is_some_and(|best| best.game.is_some() && best.chance >= MIN_CONFIDENCE);
        if has_winner || self.judgement.likeliest_kind() != GridKind::Numbers {
            return Ok(hypotheses);
        }
        self.compare(&extents[..extents.len().min(MAX_EXTENTS)])
    }

    /// The faces on a lattice, each with the chance that it is hidden.
    pub fn cells(&self, lattice: Lattice) -> Result<GridCells, Refusal> {
        let hidden = lattice.cells().map(|cell| self.judgement.chance_hidden(cell)).collect();
        Ok(GridCells { hidden, ..self.scene.grid_cells(lattice)? })
    }

    fn compare(&self, extents: &[(Lattice, f32)]) -> Result<Vec<Hypothesis<'a>>, Refusal> {
        let no_game = self.judgement.chance_of_no_game();
        // Whether a game's tiles have numbers is told by the cells, which are seen more closely.
        let any_game = 1.0 - no_game;
        let no_numbers = no_game + UNREADABLE * any_game;
        let (mut hypotheses, mut scores) = (Vec::new(), Vec::new());
        for &(lattice, chance_of_extent) in extents {
            let grid_cells = self.cells(lattice)?;
            let view = GridView::of_cells(self.scene, &grid_cells);
            let of_no_game = Hypothesis { lattice, game: None, chance_of_extent, chance: 0.0 };
            hypotheses.push(of_no_game);
            scores.push((chance_of_extent * no_numbers).ln() + other_grids::evidence(&grid_cells));
            let prior = chance_of_extent * any_game * self.odds_of_game * self.chance_of_shape(lattice);
            for &game in self.games {
                hypotheses.push(Hypothesis { game: Some(game), ..of_no_game });
                scores.push(prior.ln() + game.evidence(&view));
            }
        }
        for (hypothesis, chance) in hypotheses.iter_mut().zip(softmax(&scores)) {
            hypothesis.chance = chance;
        }
        hypotheses.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Ok(hypotheses)
    }

    fn chance_of_shape(&self, lattice: Lattice) -> f32 {
        // What hides a whole line may hide more, and so a square.
        let hidden = lattice.cells().filter(|&cell| self.judgement.chance_hidden(cell) > EVEN).count();
        if is_rare_shape(lattice.grid) && hidden < lattice.grid.longer_side() { RARE_SHAPE } else { 1.0 }
    }
}

/// Nearly all games are square, and at least 3x3.
pub(super) fn is_rare_shape(grid: Grid) -> bool {
    !grid.is_square() || grid.rows() < 3
}
