//! One look at the device: what is in front, and the board if there is one.

use std::fmt;
use std::sync::Arc;

use crate::Screenshot;
use crate::device::adb::advice;
use crate::device::{Device, DeviceError, Foreground, Statement};
use crate::grid::{Board, GameKind, Lattice};
use crate::language::tr;
use crate::vision::{Hints, Reader, Reading, Refusal};

/// How much beyond the cells is captured and logged, as a share of a cell. Reading looks a little past them.
pub(crate) const MARGIN: f32 = 0.3;

pub(crate) struct Look {
    /// `None` if there is none, or it may show another app.
    pub screenshot: Option<Arc<Screenshot>>,
    /// Where the board was read, or was expected.
    pub lattice: Option<Lattice>,
    pub seen: Result<Seen, Obstacle>,
}

#[derive(Clone)]
pub(crate) struct Seen {
    pub game: GameKind,
    pub board: Board,
    pub doubtful: Vec<usize>,
    pub statement: Option<Statement>,
}

/// Why nothing may be touched.
#[derive(Clone)]
pub(crate) enum Obstacle {
    Device(DeviceError),
    Dark,
    Locked,
    OtherApp(String),
    NoBoard(Refusal),
    /// Tiles are on their way as planned. It is no reading, but touches may go on.
    InMotion,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Device(error) => error.to_string(),
            Self::Dark => advice::black_screen(),
            Self::Locked => tr!("the lock screen is up: unlock the phone", "手机已锁屏：请解锁"),
            Self::OtherApp(app) => tr!("{app} is in front: go back to the game", "当前在前台的是 {app}：请回到游戏"),
            Self::NoBoard(refusal) => refusal.to_string(),
            Self::InMotion => tr!("tiles are moving", "方块正在移动"),
        })
    }
}

/// How closely to look.
#[derive(Clone, Copy)]
pub(super) enum Focus<'a> {
    /// At the known place, hoping for this board.
    Expecting(&'a Board),
    /// At the known place, for any moment of this series of boards.
    Passing(&'a [&'a Board]),
    /// At the whole screen, for a board that moved or something over it.
    Whole,
}

pub(super) struct Eyes<'a> {
    reader: &'a Reader,
    hints: Hints,
    /// The last board that was found, and on what size of screen.
    tracked: Option<(Reading, (u32, u32))>,
    /// The app that showed the first board, and the screen's size then.
    app: Option<String>,
    first_size: Option<(u32, u32)>,
    is_turned: bool,
    /// What the round before was.
    last_game: Option<GameKind>,
}

impl<'a> Eyes<'a> {
    pub fn new(reader: &'a Reader, hints: Hints) -> Self {
        Self { reader, hints, tracked: None, app: None, first_size: None, is_turned: false, last_game: None }
    }

    pub fn lattice(&self) -> Option<Lattice> {
        self.tracked.as_ref().map(|(reading, _)| reading.lattice)
    }

    /// Whether the screen has another shape than at first, so that places named by the user no longer hold.
    pub fn is_turned(&self) -> bool {
        self.is_turned
    }

    /// Gets ready for the next round, whose grid may be larger.
    pub fn forget_board(&mut self) {
        self.last_game = self.tracked.take().map(|(reading, _)| reading.game).or(self.last_game);
    }

    pub fn aim(&self, device: &mut dyn Device, focus: Focus<'_>) {
        let lattice = self.lattice().filter(|_| !matches!(focus, Focus::Whole));
        device.watch(lattice.map(|lattice| lattice.area.grown(0.0, (MARGIN + 0.05) * lattice.pitch().1).rounded()));
    }

    pub fn stated(statement: Statement) -> Look {
        let seen = Seen {
            game: GameKind::Twenty48,
            board: statement.board.clone(),
            doubtful: Vec::new(),
            statement: Some(statement),
        };
        Look { screenshot: None, lattice: None, seen: Ok(seen) }
    }

    pub fn blind(obstacle: Obstacle) -> Look {
        Look { screenshot: None, lattice: None, seen: Err(obstacle) }
    }

    pub fn read(&mut self, screenshot: Screenshot, foreground: Foreground, focus: Focus<'_>) -> Look {
        let app = match foreground {
            Foreground::Dark => return Self::blind(Obstacle::Dark),
            Foreground::Locked => return Self::blind(Obstacle::Locked),
            Foreground::App(app) if self.app.as_ref().is_some_and(|game| *game != app) => {
                return Self::blind(Obstacle::OtherApp(app));
            }
            _ if screenshot.is_black() => return Self::blind(Obstacle::Dark),
            Foreground::App(app) => Some(app),
            Foreground::Unknown => None,
        };
        self.is_turned = self.first_size.is_some_and(|size| size != screenshot.size());
        let in_place = self.tracked.clone().filter(|(_, size)| *size == screenshot.size()).map(|(reading, _)| reading);
        let seen = match (&in_place, focus) {
            (Some(earlier), Focus::Expecting(board)) => self.read_in_place(&screenshot, earlier, &[board], false),
            (Some(earlier), Focus::Passing(boards)) => self.read_in_place(&screenshot, earlier, boards, true),
            _ => self.locate(&screenshot, in_place.as_ref()).map_err(Obstacle::NoBoard),
        };
        // The focus is on no window for a moment between two apps, so then the frame may be anyone's.
        let is_the_game = seen.is_ok() || app.is_some() || self.app.is_none();
        if seen.is_ok() {
            self.first_size.get_or_insert(screenshot.size());
            self.app = self.app.take().or(app);
        }
        let lattice = self.lattice().filter(|_| seen.is_ok() || in_place.is_some());
        Look { screenshot: is_the_game.then(|| Arc::new(screenshot)), lattice, seen }
    }

    fn read_in_place(
        &self,
        screenshot: &Screenshot,
        earlier: &Reading,
        boards: &[&Board],
        is_passing: bool,
    ) -> Result<Seen, Obstacle> {
        let (game, survey) = (earlier.game, self.reader.survey_as(screenshot, earlier.lattice, Some(earlier.game)));
        let survey = survey.map_err(|error| Obstacle::NoBoard(error.into()))?;
        if is_passing && survey.is_passing_through(game, boards) {
            return Err(Obstacle::InMotion);
        }
        survey.read(Some(game)).map(|reading| seen(&reading)).or_else(|refusal| {
            // A 2048 board is expected without its new tile, which could be the very cell that is unclear.
            let board = boards.iter().find(|board| game == GameKind::Sliding && survey.shows(game, board));
            let trusted = |board: &&Board| Seen {
                game,
                board: (*board).clone(),
                doubtful: refusal.doubtful.clone(),
                statement: None,
            };
            board.map(trusted).ok_or(Obstacle::NoBoard(refusal))
        })
    }

    fn locate(&mut self, screenshot: &Screenshot, in_place: Option<&Reading>) -> Result<Seen, Refusal> {
        let reading = match &self.tracked {
            None => self.reader.read(screenshot, self.hints).or_else(|refusal| match self.last_game {
                None => Err(refusal),
                game => self.reader.read(screenshot, Hints { game, ..Hints::default() }),
            })?,
            Some((earlier, _)) => {
                let anywhere = Hints { game: Some(earlier.game), grid: Some(earlier.lattice.grid), bounds: None };
                let nearby = in_place
                    .map(|earlier| self.reader.read(screenshot, Hints { bounds: Some(earlier.bounds()), ..anywhere }));
                match nearby {
                    Some(Ok(reading)) => reading,
                    // Only a board of about the same size can be the same one: a small one shows the goal.
                    _ => match (self.reader.read(screenshot, anywhere), nearby) {
                        (Ok(reading), Some(Err(refusal)))
                            if reading.lattice.area.size() < 0.5 * earlier.lattice.area.size() =>
                        {
                            return Err(refusal);
                        }
                        (result, _) => result?,
                    },
                }
            }
        };
        let seen = seen(&reading);
        self.tracked = Some((reading, screenshot.size()));
        Ok(seen)
    }
}

fn seen(reading: &Reading) -> Seen {
    Seen { game: reading.game, board: reading.board.clone(), doubtful: reading.doubtful_cells(), statement: None }
}
