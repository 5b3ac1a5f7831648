//! `tilepilot bench vision`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::timed;
use crate::Screenshot;
use crate::cli::output::{Output, rounded};
use crate::device::{Device, SimulatedPhone};
use crate::games::sliding::Goal;
use crate::grid::{Area, Grid};
use crate::language::tr;
use crate::vision::patch::Patch;
use crate::vision::{Hints, Reader};

const RUNS: usize = 15;

#[derive(Args)]
pub(super) struct Arguments {
    #[arg(help = tr!("A screenshot to use [default: a drawn 4x4 puzzle]", "要用的截图 [默认：画出来的 4x4 华容道]"))]
    image: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let resampled = |from: &Screenshot, window, size| Screenshot(Patch::cut(&from.0, window, size).to_image());
    let screenshot = match &arguments.image {
        Some(path) => Screenshot::open(path)?,
        None => resampled(
            &SimulatedPhone::shuffled(Grid::FOUR, &Goal::Classic, 1)?.capture()?,
            Area::of_size((540, 1200)),
            (1080, 2400),
        ),
    };
    let (width, height) = screenshot.size();
    let doubled = resampled(
        &screenshot,
        Area::of_size((width, height)),
        (2 * width.min(2500) as usize, 2 * height.min(2500) as usize),
    );
    let reader = Reader::new()?;
    let reading = reader.read(&screenshot, Hints::default())?;
    let afresh = |work: &dyn Fn() -> bool| {
        reader.forget();
        work()
    };
    let stages: [(&str, String, &dyn Fn() -> bool); 5] = [
        ("load", tr!("load the models", "加载模型"), &|| Reader::new().is_ok()),
        ("find", tr!("find and read", "寻找并识别"), &|| {
            afresh(&|| reader.read(&screenshot, Hints::default()).is_ok())
        }),
        ("find_4x", tr!("the same with four times the pixels", "同上，像素为四倍"), &|| {
            afresh(&|| reader.read(&doubled, Hints::default()).is_ok())
        }),
        ("new_tiles", tr!("read in place, every tile new", "原位识别，方块都是新的"), &|| {
            afresh(&|| reader.read_again(&screenshot, &reading).is_ok())
        }),
        ("seen_tiles", tr!("read in place, tiles seen before", "原位识别，方块都见过"), &|| {
            reader.read_again(&screenshot, &reading).is_ok()
        }),
    ];
    for (stage, description, work) in stages {
        let mut runs = [(); RUNS].map(|()| timed(work));
        runs.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (is_read, median) = runs[RUNS / 2];
        let mark = if is_read { String::new() } else { tr!(" (refused)", "（未识别）") };
        output.result(&json!({"stage": stage, "median_ms": rounded(median, 2), "ok": is_read}), || {
            format!("{median:7.2} ms  {description}{mark}")
        })?;
    }
    Ok(())
}
