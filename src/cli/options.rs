//! Groups of options that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output;
use crate::agent::USUAL_2048_THINK;
use crate::device::Button;
use crate::games::Controls;
use crate::games::sliding::{AutoSolver, Goal, Metric};
use crate::games::twenty48::ntuple::Network;
use crate::games::twenty48::{self, Player, Strategy};
use crate::grid::{GameKind, Grid, Point, Rect, notation};
use crate::language::tr;
use crate::profile::{self, Named, Profile};
use crate::store::Folder;
use crate::vision::{self, Hints, Reader};
use crate::{Screenshot, Stop};

/// Parses one of a few names, which help and completions then list.
pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let choose =
        move |name: String| choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or("unknown");
    PossibleValuesParser::new(choices.map(|choice| choice.0)).try_map(choose)
}

pub(super) fn game() -> impl TypedValueParser<Value = GameKind> {
    one_of([("sliding", GameKind::Sliding), ("2048", GameKind::Twenty48)])
}

pub(super) fn controls() -> impl TypedValueParser<Value = Controls> {
    one_of(Controls::ALL.map(|controls| (controls.name(), controls)))
}

fn time(text: &str, unit: f64) -> Result<Duration, String> {
    // About a year, which keeps sums of times far from overflowing.
    let seconds = notation::plain(text)
        .parse()
        .ok()
        .map(|count: f64| count * unit)
        .filter(|seconds| (0.0..3e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| tr!("give a number that is 0 or more", "请给出不小于 0 的数"))
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    time(text, 1.0)
}

pub(super) fn milliseconds(text: &str) -> Result<Duration, String> {
    time(text, 1e-3)
}

pub(super) fn delay(text: &str) -> Result<RangeInclusive<Duration>, String> {
    let plain = notation::plain(text);
    let (least, most) = plain.split_once(['-', '~']).unwrap_or((&plain, &plain));
    let range = milliseconds(least)?..=milliseconds(most)?;
    if range.is_empty() {
        Err(tr!("put the shorter time first, as in 500-1500", "请把较短的时间写在前面，如 500-1500"))
    } else {
        Ok(range)
    }
}

pub(super) fn tile(text: &str) -> Result<u32, String> {
    let tile = notation::plain(text).parse().ok().filter(|&tile: &u32| tile >= 4 && tile.is_power_of_two());
    tile.ok_or_else(|| tr!("give a 2048 tile, such as 2048 or 4096", "请给出 2048 的数字块，如 2048 或 4096"))
}

pub(super) fn button(text: &str) -> Result<(Button, Point), String> {
    let (button, place) = match notation::plain(text).split_once('=') {
        Some(("restart", place)) => (Button::Restart, place.parse::<Point>()),
        Some(("continue", place)) => (Button::Continue, place.parse()),
        _ => return Err(tr!("write restart=X,Y or continue=X,Y", "请写成 restart=X,Y 或 continue=X,Y")),
    };
    place.map(|point| (button, point)).map_err(|error| error.to_string())
}

#[derive(Args)]
#[command(next_help_heading = tr!("The board (each is found by itself when left out)", "棋盘（省略时自动识别）"))]
pub(super) struct BoardOptions {
    #[arg(long, value_parser = game(), help = tr!("Which game it is", "是哪种游戏"))]
    pub game: Option<GameKind>,
    #[arg(long, value_name = "ROWSxCOLS", help = tr!("Its rows and columns, as in 4x4", "行数和列数，如 4x4"))]
    pub grid: Option<Grid>,
    #[arg(long, value_name = "L,T,R,B", allow_hyphen_values = true, help = tr!(
        "Roughly where it is, in screenshot pixels", "它的大致位置，单位是截图像素"))]
    pub bounds: Option<Rect>,
    #[arg(long, value_name = "NAME|FILE", help = tr!("A profile from `calibrate`, or qq-huarongdao", "`calibrate` 保存的配置，或 qq-huarongdao"))]
    pub profile: Option<String>,
    #[arg(long, value_name = "FILE", help = tr!("Read digits with another ocrs recognition model", "用别的 ocrs 识别模型来读数字"))]
    pub ocr_model: Option<PathBuf>,
}

/// What reading needs, loaded and checked before any device is opened.
pub(super) struct Vision {
    pub reader: Reader,
    pub given: Hints,
    pub profile: Option<Named>,
}

impl BoardOptions {
    pub fn load(&self) -> Result<Vision> {
        let most = if self.game == Some(GameKind::Twenty48) { twenty48::MAX_SIDE } else { vision::MAX_SIDE };
        if let Some(grid) = self.grid.filter(|grid| grid.longer_side() > most) {
            bail!(tr!(
                "{grid} is over the limit of {most}x{most} for a board on screen",
                "{grid} 超过了屏幕上棋盘 {most}x{most} 的上限"
            ));
        }
        Ok(Vision {
            profile: self.profile.as_deref().map(profile::load).transpose()?,
            reader: match &self.ocr_model {
                Some(path) => Reader::with_ocr_model(path)?,
                None => Reader::new()?,
            },
            given: Hints { game: self.game, grid: self.grid, bounds: self.bounds },
        })
    }
}

impl Vision {
    /// Options beat the profile.
    pub fn hints(&self, profile: &Profile) -> Hints {
        let Hints { game, grid, bounds } = self.given;
        Hints { game: game.or(profile.game), grid: grid.or(profile.grid), bounds: bounds.or(profile.bounds) }
    }

    /// The profile that was asked for, in this screenshot's pixels. With none it is empty.
    pub fn profile_for(&self, screenshot: &Screenshot) -> Result<Profile> {
        let Some(Named { name, profile, .. }) = &self.profile else { return Ok(Profile::default()) };
        let misfit = |reason| {
            anyhow!(tr!("the profile {name} cannot be used here: {reason}", "配置 {name} 不能用在这里：{reason}"))
        };
        let mut fitted = profile.fitted(screenshot.size()).map_err(misfit)?;
        // A boundary for a screen of unknown size is only a guess on this one.
        if profile.screen.is_none() && self.reader.read(screenshot, self.hints(&fitted)).is_err() {
            fitted.bounds = None;
        }
        Ok(fitted)
    }

    pub fn hints_for(&self, screenshot: &Screenshot) -> Result<Hints> {
        Ok(self.hints(&self.profile_for(screenshot)?))
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = tr!("Choosing moves", "走法"))]
pub(super) struct MindOptions {
    #[arg(long, value_name = "GOAL", help = tr!(
        "Sliding: classic (the default), blank-first, snake, spiral, or a board", "华容道：classic（默认）、blank-first、snake、spiral，或一个棋盘"))]
    pub goal: Option<Goal>,
    #[arg(long, value_parser = one_of([("tiles", Metric::Tiles), ("lines", Metric::Lines)]), help = tr!(
        "Sliding: what to minimise; `lines` counts a whole line's slide as one", "华容道：要最少化什么；`lines` 把整行滑动算作一步"))]
    pub metric: Option<Metric>,
    #[arg(long, value_parser = one_of(Strategy::ALL.map(|strategy| (strategy.name(), strategy))), help = tr!(
        "2048: how to play [default: ntuple]", "2048：用哪种策略 [默认：ntuple]"))]
    pub strategy: Option<Strategy>,
    #[arg(long, value_name = "MS", value_parser = milliseconds, help = tr!(
        "Time to spend on a board; for sliding, 0 means until proven shortest [default: 700; 5 for 2048]",
        "每个棋盘的思考时间；华容道里 0 表示直到证明最短 [默认：700；2048 为 5]"))]
    pub think: Option<Duration>,
    #[arg(long, value_name = "FILE", help = tr!("2048: weights from `train`", "2048：`train` 生成的权重"))]
    pub weights: Option<PathBuf>,
    #[arg(long, value_name = "N", help = tr!("Makes whatever is random repeatable", "让随机的部分可以重现"))]
    pub seed: Option<u64>,
}

impl MindOptions {
    pub fn solver(&self, stop: &Stop) -> AutoSolver {
        let solver = self
            .think
            .map_or_else(AutoSolver::default, |think| AutoSolver::new(Some(think).filter(|think| !think.is_zero())));
        let bar = OnceLock::new();
        let report = move |done, total| {
            let bar = bar.get_or_init(|| {
                output::progress_bar(total, tr!("building the 4x4 tables, once", "正在生成 4x4 的表（只需一次）"))
            });
            bar.inc(done);
            if bar.position().is_multiple_of(total) {
                bar.finish_and_clear();
            }
        };
        solver.with_cache(Folder::Cache.path()).with_stop(stop.clone()).with_report(Box::new(report))
    }

    pub fn load_weights(&self) -> Result<Option<Arc<Network>>> {
        if self.weights.is_some() && self.strategy.is_some_and(|strategy| strategy != Strategy::Ntuple) {
            bail!(tr!(
                "only --strategy ntuple uses weights: leave out one of the two",
                "只有 --strategy ntuple 使用权重：请去掉其中一个选项"
            ));
        }
        Ok(self.weights.as_deref().map(Network::load).transpose()?.map(Arc::new))
    }

    pub fn player(
        &self,
        strategy: Strategy,
        seed: u64,
        weights: Option<Arc<Network>>,
        stop: &Stop,
    ) -> Box<dyn Player + Send> {
        strategy.player_with(self.think.unwrap_or(USUAL_2048_THINK), seed, weights, stop)
    }

    /// The player that the options name.
    pub fn chosen_player(&self, weights: Option<Arc<Network>>, stop: &Stop) -> Box<dyn Player + Send> {
        self.player(self.strategy.unwrap_or_default(), self.seed.unwrap_or_else(|| fastrand::u64(..)), weights, stop)
    }
}
