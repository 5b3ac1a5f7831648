//! Goes from the whole screen to the one lattice that is a board: propose, zoom in, and let the games choose.

use super::interpret;
use super::reading::{Hints, Reading};
use super::refusal::{Cause, Detail, Refusal};
use super::study::Student;
use crate::games::{Game, LARGEST_SIDE};
use crate::grid::{Area, Grid, Lattice};
use crate::perception::locate::edges;
use crate::perception::locate::finder::Maps;
use crate::perception::locate::fit::{self, Proposal};
use crate::perception::{self, Candidate, Scene, Survey, Told};

/// The sizes at which the whole screen is looked at: the second finds small boards on large screens.
const GLANCE_PIXELS: [f32; 2] = [74_000.0, 260_000.0];
const MOST_PROPOSALS: usize = 3;
/// A small second board shows the goal, and must never stand in for a main one that did not read. After a grid that
/// is mostly numbers, or one that looks like a game, another must have this share of its size.
const AFTER_NUMBERS: f32 = 0.25;
const AFTER_GAME: f32 = 0.6;
/// Above this the finder takes a proposal for a game.
const LOOKS_LIKE_GAME: f32 = 0.4;
/// Below this, a grid that does not read is called a keypad or a menu.
const NO_GAME: f32 = 0.2;

/// Each close look is framed by the last, so two that overlap by this much were not swayed by the framing.
const MOST_CLOSE_LOOKS: usize = 3;
const SAME_FRAMING: f32 = 0.85;
/// Bounds that were given must have this share on the screen, and this many pixels each way.
const LEAST_VISIBLE: f32 = 0.7;
const LEAST_PIXELS: f32 = 8.0;
/// A lattice that overlaps given bounds by more than this is the one that they mean.
const NEAR_BOUNDS: f32 = 0.7;

/// Nearly every board is square, so an oblong extent needs this much more support.
const OBLONG_HANDICAP: f32 = 0.5;
/// An extent is clearly the best when it leads the next by this much, and its cells fall this evenly.
const CLEAR_LEAD: f32 = 0.5;
const LEAST_COHERENCE: f32 = 0.5;

/// A grid with fewer numbers that read is not worth a softer look.
const LEAST_DIGITS: usize = 2;

pub(super) struct Locator<'a> {
    pub scene: Scene<'a>,
    /// Those that the hints allow. There are none if the faces are not to be read as numbers.
    pub games: &'a [&'a dyn Game],
    pub hints: Hints,
    /// Gets each grid that does not read as numbers.
    pub student: Student<'a>,
}

impl<'a> Locator<'a> {
    pub fn read(&self) -> Result<Reading, Refusal> {
        match self.hints.bounds {
            Some(bounds) => self.read_near(bounds.into()).or_else(|refusal| self.student.study(refusal)),
            None => self.read_anywhere(),
        }
    }

    fn read_anywhere(&self) -> Result<Reading, Refusal> {
        let mut first_refusal = None;
        let mut least_size: f32 = 0.0;
        for pixels in GLANCE_PIXELS {
            let maps = self.scene.map(self.scene.screen(), pixels)?;
            for proposal in fit::proposals(&maps).into_iter().take(MOST_PROPOSALS) {
                if proposal.area.size() < least_size {
                    break;
                }
                let refusal = match self
                    .read_proposed(proposal.area, proposal.best())
                    .or_else(|refusal| self.student.study(refusal))
                {
                    Err(refusal) if refusal.cause != Cause::CutOff && refusal.detail != Some(Detail::UnsurePicture) => {
                        refusal
                    }
                    result => return result,
                };
                if refusal.is_mostly_numbers() {
                    least_size = least_size.max(AFTER_NUMBERS * proposal.area.size());
                }
                if maps.mean(proposal.area, |block| block.game * block.inside) > LOOKS_LIKE_GAME {
                    least_size = least_size.max(AFTER_GAME * proposal.area.size());
                }
                first_refusal.get_or_insert(refusal);
            }
        }
        Err(first_refusal.unwrap_or(Cause::NoGrid.into()))
    }

    fn read_proposed(&self, mut area: Area, mut expected: Option<Lattice>) -> Result<Reading, Refusal> {
        let mut result = Err(Cause::NoGrid.into());
        for _ in 0..MOST_CLOSE_LOOKS {
            let grid = expected.map_or(Grid::FOUR, |lattice| lattice.grid);
            let maps = self.scene.close_up(area, grid.cell_count())?;
            let Some(proposal) = fit::proposal_at(&maps, area) else { break };
            let found = proposal.best();
            let is_same = |(a, b): (Lattice, Lattice)| a.grid == b.grid && a.area.overlap(b.area) > SAME_FRAMING;
            let is_confirmed = found.zip(expected).is_some_and(is_same);
            result = self.choose_extent(&maps, &proposal, is_confirmed);
            if result.is_ok() || is_confirmed {
                break;
            }
            area = found.map_or(proposal.area, |lattice| lattice.area);
            expected = found;
        }
        result
    }

    fn read_near(&self, bounds: Area) -> Result<Reading, Refusal> {
        let visible = bounds.intersection(self.scene.screen());
        if visible.size() < LEAST_VISIBLE * bounds.size() || visible.shorter_side() < LEAST_PIXELS {
            return Err(Cause::OffScreen.into());
        }
        let Some(grid) = self.hints.grid else { return self.read_proposed(visible, None) };
        let maps = self.scene.close_up(visible, grid.cell_count())?;
        let lattices = fit::proposal_at(&maps, visible).map(|proposal| proposal.lattices).unwrap_or_default();
        let is_meant = |found: &Lattice| found.grid == grid && found.area.overlap(visible) > NEAR_BOUNDS;
        let read = |lattice| {
            self.read_lattice(&maps, lattice, false)
                .map(|(_, reading)| reading)
                .or_else(|refusal| self.read_softened(&maps, lattice, &refusal).ok_or(refusal))
        };
        let as_given = || read(Lattice { grid, area: visible });
        match lattices.iter().map(|(lattice, _)| *lattice).find(is_meant) {
            Some(refined) => read(refined).or_else(|refusal| as_given().or(Err(refusal))),
            None => as_given().map_err(|refusal| match lattices.first() {
                Some(&(other, _)) if other.grid != grid && !self.games.is_empty() => {
                    Refusal::at(other, Cause::WrongGrid)
                }
                _ => refusal,
            }),
        }
    }

    /// A self-checking board proves its own extent. Any part of another kind is legal too, so its game is asked.
    fn choose_extent(&self, maps: &Maps, proposal: &Proposal, is_confirmed: bool) -> Result<Reading, Refusal> {
        let (extents, is_clear) = ranked_extents(proposal, self.hints.grid);
        let Some(&best) = extents.first() else {
            return Err(proposal.best().map_or(Cause::NoGrid.into(), |other| Refusal::at(other, Cause::WrongGrid)));
        };
        let refusal = match self.read_lattice(maps, best, false) {
            Ok((game, reading)) if game.is_self_checking() => return Ok(reading),
            Ok(_) => Refusal::at(best, Cause::UnclearEdges),
            Err(refusal) if best.grid.longer_side() > LARGEST_SIDE || self.games.is_empty() => return Err(refusal),
            Err(refusal) => refusal,
        };
        let survey = self.scene.survey(best)?;
        let is_sure = is_clear && (is_confirmed || self.hints.grid.is_some());
        let candidate = Candidate { rivals: &extents, is_sure, ..self.candidate(maps, &survey) };
        let (self_checking, others): (Vec<&dyn Game>, _) = self.games.iter().partition(|game| game.is_self_checking());
        for game in others.into_iter().chain(self_checking) {
            for extent in game.extents(&candidate)? {
                if let Ok((found, reading)) = self.read_lattice(maps, extent, game.is_self_checking())
                    && found.name() == game.name()
                {
                    return Ok(reading);
                }
            }
        }
        self.read_softened(maps, best, &refusal).ok_or(refusal)
    }

    /// A blur loses detail, so only a self-checking board is believed through one, and only beyond doubt.
    fn read_softened(&self, maps: &Maps, lattice: Lattice, refusal: &Refusal) -> Option<Reading> {
        let has_digits = refusal.seen.iter().flatten().filter(|&&value| value != 0).count() >= LEAST_DIGITS;
        if !has_digits
            || !matches!(refusal.cause, Cause::NotNow | Cause::UnclearCells)
            || refusal.detail == Some(Detail::Covered)
        {
            return None;
        }
        let image = &perception::soften(self.scene.image, lattice);
        let locator = Locator { scene: Scene { image, ..self.scene }, ..*self };
        let (game, reading) = locator.read_lattice(maps, lattice, false).ok()?;
        let is_sure = game.is_self_checking() && reading.doubtful_cells().is_empty() && reading.unseen.is_empty();
        is_sure.then_some(Reading { is_softened: true, ..reading })
    }

    fn candidate<'c>(&'c self, maps: &'c Maps, survey: &'c Survey) -> Candidate<'c> {
        let told = Told { game: self.hints.game.is_some(), bounds: self.hints.bounds.is_some(), grid: self.hints.grid };
        Candidate { scene: self.scene, maps, survey, told, rivals: &[], is_sure: false }
    }

    /// `is_part` says that the lattice was cut out of a larger grid.
    fn read_lattice(&self, maps: &Maps, lattice: Lattice, is_part: bool) -> Result<(&'a dyn Game, Reading), Refusal> {
        if lattice.grid.longer_side() > LARGEST_SIDE {
            return Err(Refusal::at(lattice, Cause::WrongGrid));
        }
        if self.games.is_empty() {
            return Err(Refusal::at(lattice, Cause::UnclearCells));
        }
        let survey = interpret::survey(self.scene, lattice, self.games)?;
        if let Some(stages) = self.scene.stages {
            stages.borrow_mut().add_cells(self.scene.image, &survey);
        }
        let candidate = self.candidate(maps, &survey);
        let covered = maps.covered_cells(lattice);
        let (game, mut reading) = match interpret::read(&survey, self.games) {
            Ok(found) => found,
            Err(refusal) => return Err(self.explain(refusal, &candidate, covered)),
        };
        // A flat dialog passes for empty cells, but it cannot make up a self-checking board's tiles.
        if covered.iter().any(|&cell| !game.is_self_checking() || reading.board.cells()[cell] == 0) {
            return Err(Refusal::of(&survey, Cause::NotNow, covered).with(Detail::Covered));
        }
        if game.is_impostor(&candidate, &reading.board, is_part)? {
            return Err(Refusal::of(&survey, Cause::NotAGame, Vec::new()));
        }
        if self.is_cut_off(lattice) {
            return Err(Refusal::of(&survey, Cause::CutOff, Vec::new()));
        }
        reading.unseen.extend(covered);
        Ok((game, reading))
    }

    fn is_cut_off(&self, lattice: Lattice) -> bool {
        self.hints.grid.is_none() && edges::may_go_on(self.scene.image, lattice)
    }

    /// Gives a refusal the reason that the surroundings show.
    fn explain(&self, refusal: Refusal, candidate: &Candidate<'_>, covered: Vec<usize>) -> Refusal {
        let survey = candidate.survey;
        if !covered.is_empty() {
            return Refusal::of(survey, Cause::NotNow, covered).with(Detail::Covered);
        }
        if candidate.game_chance() < NO_GAME && refusal.detail.is_none() {
            return Refusal::of(survey, Cause::NotAGame, Vec::new());
        }
        if self.is_cut_off(survey.lattice) {
            return Refusal::of(survey, Cause::CutOff, Vec::new());
        }
        match refusal.cause {
            // A tile between two cells spoils both.
            Cause::NotNow if refusal.doubtful.len() > 1 => refusal.with(Detail::Moving),
            _ => refusal,
        }
    }
}

/// The proposal's lattices of the wanted grid, the likeliest first, and whether that one is clearly the best.
fn ranked_extents(proposal: &Proposal, wanted: Option<Grid>) -> (Vec<Lattice>, bool) {
    let with_doubt = |&(lattice, shortfall): &(Lattice, f32)| {
        (lattice, if lattice.grid.is_square() { shortfall } else { shortfall + OBLONG_HANDICAP })
    };
    let mut extents: Vec<(Lattice, f32)> = proposal.lattices.iter().map(with_doubt).collect();
    extents.retain(|(lattice, _)| wanted.is_none_or(|grid| grid == lattice.grid));
    extents.sort_by(|a, b| a.1.total_cmp(&b.1));
    let has_lead = match extents[..] {
        [(best, doubt), (_, next_doubt), ..] => next_doubt - doubt > CLEAR_LEAD && best.grid.is_square(),
        _ => true,
    };
    let lattices = extents.into_iter().map(|(lattice, _)| lattice).collect();
    (lattices, has_lead && proposal.coherence > LEAST_COHERENCE)
}
