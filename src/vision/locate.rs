//! Goes from the whole screen to the one lattice that is a board: propose, zoom in, and let the rules choose.

use super::finder::Maps;
use super::fit::{self, Proposal};
use super::pictures::Stages;
use super::{Cause, Hints, MAX_SIDE, Reader, Reading, Refusal, extent, frame, impostor};
use crate::Screenshot;
use crate::grid::{Area, GameKind, Lattice};

/// The sizes at which the whole screen is looked at: the second finds small boards on large screens.
const GLANCE_PIXELS: [f32; 2] = [74_000.0, 260_000.0];
/// A close look scales cells to about this many pixels, which is what the finder is best at.
const ZOOMED_PITCH: f32 = 40.0;
const MOST_PROPOSALS: usize = 3;
const MOST_EXTENTS: usize = 5;

pub(super) struct Locator<'a> {
    pub reader: &'a Reader,
    pub screenshot: &'a Screenshot,
    pub hints: Hints,
    pub stages: Option<&'a mut Stages>,
}

impl Locator<'_> {
    pub fn read(mut self) -> Result<Reading, Refusal> {
        if let Some(bounds) = self.hints.bounds {
            return self.read_near(bounds.into());
        }
        let mut first_refusal = None;
        // A small second board shows the goal, and must never stand in for a main one that is covered.
        let mut least_size = 0.0;
        for pixels in GLANCE_PIXELS {
            let maps = self.map(self.screen(), pixels)?;
            for proposal in fit::proposals(&maps).into_iter().take(MOST_PROPOSALS) {
                if proposal.area.size() < least_size {
                    break;
                }
                match self.read_proposed(proposal.area, proposal.lattices.first().map(|(lattice, _)| *lattice)) {
                    Ok(reading) => return Ok(reading),
                    Err(refusal) => {
                        if refusal.is_mostly_numbers() {
                            least_size = f32::max(least_size, 0.25 * proposal.area.size());
                        }
                        first_refusal.get_or_insert(refusal);
                    }
                }
                if maps.mean(proposal.area, |block| block.game * block.inside) > 0.4 {
                    least_size = f32::max(least_size, 0.6 * proposal.area.size());
                }
            }
        }
        Err(first_refusal.unwrap_or(Cause::NoGrid.into()))
    }

    fn screen(&self) -> Area {
        Area::of_size(self.screenshot.size())
    }

    fn map(&mut self, window: Area, pixels: f32) -> Result<Maps, Refusal> {
        let maps = self.reader.finder.map(&self.screenshot.0, window, pixels)?;
        self.stages.iter_mut().for_each(|stages| stages.add_maps(&maps));
        Ok(maps)
    }

    /// Looks closely at `area`, which holds about `cells`, and gives the grid that best matches it.
    fn zoom(&mut self, area: Area, cells: usize) -> Result<(Maps, Option<Proposal>), Refusal> {
        let pitch = (area.size() / cells as f32).sqrt();
        let margin = (0.7 * pitch).max(0.14 * area.shorter_side());
        let window = area.grown(margin, margin).intersection(self.screen());
        let zoomed_pitch = ZOOMED_PITCH * (16.0 / cells as f32).powf(0.16);
        let maps = self.map(window, window.size() * (zoomed_pitch / pitch).powi(2))?;
        let matching =
            fit::proposals(&maps).into_iter().max_by(|a, b| a.area.overlap(area).total_cmp(&b.area.overlap(area)));
        Ok((maps, matching))
    }

    fn read_proposed(&mut self, mut area: Area, mut expected: Option<Lattice>) -> Result<Reading, Refusal> {
        let mut result = Err(Cause::NoGrid.into());
        // Each look is framed by the last, so two that agree were not swayed by the framing.
        for _ in 0..3 {
            let (maps, Some(proposal)) = self.zoom(area, expected.map_or(16, |lattice| lattice.grid.cell_count()))?
            else {
                break;
            };
            let found = proposal.lattices.first().map(|(lattice, _)| *lattice);
            let is_confirmed =
                found.zip(expected).is_some_and(|(a, b)| a.grid == b.grid && a.area.overlap(b.area) > 0.85);
            result = self.choose(&maps, &proposal, is_confirmed);
            if result.is_ok() || is_confirmed {
                break;
            }
            (area, expected) = (found.map_or(proposal.area, |lattice| lattice.area), found);
        }
        result
    }

    fn read_near(&mut self, bounds: Area) -> Result<Reading, Refusal> {
        let visible = bounds.intersection(self.screen());
        if visible.size() < 0.7 * bounds.size() || visible.shorter_side() < 8.0 {
            return Err(Cause::OffScreen.into());
        }
        let Some(grid) = self.hints.grid else { return self.read_proposed(visible, None) };
        let (maps, proposal) = self.zoom(visible, grid.cell_count())?;
        let lattices = proposal.map(|proposal| proposal.lattices).unwrap_or_default();
        let near = lattices
            .iter()
            .map(|(lattice, _)| *lattice)
            .find(|found| found.grid == grid && found.area.overlap(visible) > 0.7);
        let refined = near.map(|lattice| self.read_lattice(&maps, lattice));
        match refined {
            Some(Ok(reading)) => Ok(reading),
            _ => self.read_lattice(&maps, Lattice { grid, area: visible }).map_err(|refusal| match lattices.first() {
                Some(&(other, _)) if near.is_none() && other.grid != grid => {
                    Refusal { lattice: Some(other), ..Cause::WrongGrid.into() }
                }
                _ => refined.and_then(Result::err).unwrap_or(refusal),
            }),
        }
    }

    /// A permutation proves its own extent. Any part of a 2048 board is legal too, so that needs more care.
    fn choose(&mut self, maps: &Maps, proposal: &Proposal, is_confirmed: bool) -> Result<Reading, Refusal> {
        let wanted = self.hints.grid;
        let mut extents = proposal.lattices.clone();
        extents.retain(|(lattice, _)| wanted.is_none_or(|grid| grid == lattice.grid));
        // Nearly every 2048 board is square.
        let doubt = |&(lattice, shortfall): &(Lattice, f32)| {
            shortfall + 0.5 * f32::from(lattice.grid.rows() != lattice.grid.cols())
        };
        extents.sort_by(|a, b| doubt(a).total_cmp(&doubt(b)));
        let is_clear = match extents.as_slice() {
            [best, next, ..] => doubt(next) - doubt(best) > 0.5 && best.0.grid.rows() == best.0.grid.cols(),
            _ => true,
        };
        let is_sure = is_clear && (is_confirmed || wanted.is_some()) && proposal.coherence > 0.5;

        let Some(&(best, _)) = extents.first() else {
            let other = proposal.lattices.first().map(|(lattice, _)| *lattice);
            return Err(Refusal { lattice: other, ..other.map_or(Cause::NoGrid, |_| Cause::WrongGrid).into() });
        };
        let result = self.read_lattice(maps, best);
        if result.as_ref().is_ok_and(|reading| reading.game == GameKind::Sliding) || best.grid.longer_side() > MAX_SIDE
        {
            return result;
        }
        let survey = self.reader.survey(self.screenshot, best)?;
        if self.hints.game != Some(GameKind::Sliding) {
            let framed = frame::around(&self.screenshot.0, &survey);
            let framed = framed.filter(|whole| wanted.is_none_or(|grid| grid == whole.grid));
            for whole in framed.into_iter().chain(extent::of_2048(self, maps, &survey, is_sure)?) {
                if let Ok(reading @ Reading { game: GameKind::Twenty48, .. }) = self.read_lattice(maps, whole) {
                    return Ok(reading);
                }
            }
        }
        // A panel beside the board can pass for more of it. Then the numbers show where it is.
        let others = extent::numbered_part(&survey).into_iter().chain(extents.iter().map(|(lattice, _)| *lattice));
        let may_be_puzzle =
            |other: &Lattice| other.grid.cell_count() >= 9 && wanted.is_none_or(|grid| grid == other.grid);
        for other in others.filter(|other| *other != best && may_be_puzzle(other)).take(MOST_EXTENTS) {
            // But the first rows of any menu or calendar are a puzzle that is in order.
            if let Ok(reading @ Reading { game: GameKind::Sliding, .. }) = self.read_lattice(maps, other)
                && !reading.board.cells().iter().filter(|&&tile| tile != 0).is_sorted()
            {
                return Ok(reading);
            }
        }
        result.and(Err(Refusal { lattice: Some(best), ..Cause::UnclearEdges.into() }))
    }

    fn read_lattice(&mut self, maps: &Maps, lattice: Lattice) -> Result<Reading, Refusal> {
        if lattice.grid.longer_side() > MAX_SIDE {
            return Err(Refusal { lattice: Some(lattice), ..Cause::WrongGrid.into() });
        }
        let survey = self.reader.survey_as(self.screenshot, lattice, self.hints.game)?;
        self.stages.iter_mut().for_each(|stages| stages.add_cells(self.screenshot, &survey));
        let is_covered = |&cell: &usize| maps.mean(lattice.cell(cell).scaled(0.5), |block| block.covered) > 0.5;
        let covered: Vec<usize> = (0..lattice.grid.cell_count()).filter(is_covered).collect();
        let game_chance = maps.mean(lattice.area, |block| block.game);
        match survey.read(self.hints.game) {
            // A flat dialog passes for empty cells, but it cannot make up a whole permutation.
            Ok(reading)
                if covered
                    .iter()
                    .any(|&cell| reading.game != GameKind::Sliding || reading.board.cells()[cell] == 0) =>
            {
                Err(survey.refusal(Cause::NotNow, covered))
            }
            Ok(reading) if impostor::is_one(self, &survey, &reading, game_chance)? => {
                Err(survey.refusal(Cause::NotAGame, Vec::new()))
            }
            Err(_) if !covered.is_empty() => Err(survey.refusal(Cause::NotNow, covered)),
            Err(_) if game_chance < 0.2 => Err(survey.refusal(Cause::NotAGame, Vec::new())),
            result => result,
        }
    }
}
