//! Reads a grid whose tiles show no digits: by templates, from what the user says, or by a game's guess.

use super::hints::TileHints;
use crate::games::{Game, GridView, Guess, ImageGrid, MAX_SIDE, MIN_CONFIDENCE, Reading, TileStyle};
use crate::grid::Lattice;
use crate::perception::locate::tiling::Tiling;
use crate::perception::locate::verifier::{GridKind, Judgement};
use crate::perception::{Cause, Detail, EVEN, Refusal, Scene};

#[derive(Clone, Copy)]
pub(super) struct ImageTileReader<'a> {
    pub scene: Scene<'a>,
    pub games: &'a [&'a dyn Game],
    pub tile_hints: TileHints<'a>,
    pub is_game_named: bool,
}

impl ImageTileReader<'_> {
    /// `refusal` is what came of reading the grid as digits. `extents` are those allowed, the likeliest first.
    pub fn read(
        &self,
        refusal: Refusal,
        judgement: &Judgement,
        extents: &[(Lattice, f32)],
    ) -> Result<Reading, Refusal> {
        let Some(&(rough, chance)) = extents.first() else { return Err(refusal) };
        if judgement.is_cut_off(rough) || rough.grid.longer_side() > MAX_SIDE {
            return Err(refusal);
        }
        let tiling = Tiling::fit(self.scene.image, rough);
        let lattice = tiling.lattice_or(rough);
        let thumbnails = self.scene.thumbnails(lattice);
        match (self.tile_hints, self.games) {
            (TileHints { templates: templates @ Some(_), .. }, [game]) => {
                return game.read(&GridView { templates, ..GridView::new(self.scene, lattice) });
            }
            (TileHints { cells: Some(board), .. }, [game]) if board.grid() == lattice.grid => {
                return Ok(Reading::from_guess(game.name(), lattice, &thumbnails, Guess::new(board.clone())));
            }
            (TileHints { cells: Some(_), .. } | TileHints { templates: Some(_), .. }, _) => return Err(refusal),
            _ if refusal.is_final() => return Err(refusal),
            _ => {}
        }
        let images = ImageGrid {
            image: self.scene.image,
            tiling,
            judgement,
            grid_cells: &self.scene.grid_cells(rough)?,
            thumbnails: &thumbnails,
            picture: self.tile_hints.picture,
            is_named: self.is_game_named,
        };
        let weighed =
            |game: &&dyn Game| game.guess(&images).map(|guess| (chance_of(&guess, judgement), game.name(), guess));
        let best = self.games.iter().filter_map(weighed).max_by(|a, b| a.0.total_cmp(&b.0));
        let chance_of_extent = chance / extents.iter().map(|(_, chance)| chance).sum::<f32>();
        let Some((_, game, guess)) = best.filter(|(chance, ..)| *chance >= MIN_CONFIDENCE && chance_of_extent > EVEN)
        else {
            return Err(refusal);
        };
        if guess.is_sure || self.tile_hints.may_guess {
            return Ok(Reading::from_guess(game, lattice, &thumbnails, guess));
        }
        let detail = if guess.faces == TileStyle::Picture { Detail::UnsurePicture } else { Detail::Symbols };
        Err(Refusal::at(rough, Cause::UnclearCells).with(detail))
    }
}

/// The chance that the grid is the game that was guessed, and not a gallery, a launcher or the like.
fn chance_of(guess: &Guess, judgement: &Judgement) -> f32 {
    match guess.faces {
        TileStyle::Picture => judgement.chance_given(&[GridKind::Picture], guess.evidence),
        // The verifier sees too few pixels to tell words from numbers.
        _ => judgement.chance_given(&[GridKind::Symbols, GridKind::Numbers], guess.evidence),
    }
}
