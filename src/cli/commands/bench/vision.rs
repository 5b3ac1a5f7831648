//! `tilepilot bench vision`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::timing::timed;
use crate::Screenshot;
use crate::cli::output::{Output, rounded};
use crate::device::{Device, SimulatedPhone};
use crate::games::sliding::Goal;
use crate::grid::{Area, Grid};
use crate::messages::help as words;
use crate::perception::patch::Patch;
use crate::vision::{Hints, Reader};

const RUNS: usize = 15;

#[derive(Args)]
pub(super) struct Arguments {
    #[arg(help = words::BENCH_VISION_IMAGE)]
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
        ("load", output.language.stage_load(), &|| Reader::new().is_ok()),
        ("find", output.language.stage_find(), &|| afresh(&|| reader.read(&screenshot, Hints::default()).is_ok())),
        ("find_4x", output.language.stage_find_large(), &|| {
            afresh(&|| reader.read(&doubled, Hints::default()).is_ok())
        }),
        ("new_tiles", output.language.stage_new_tiles(), &|| {
            afresh(&|| reader.read_again(&screenshot, &reading).is_ok())
        }),
        ("seen_tiles", output.language.stage_seen_tiles(), &|| reader.read_again(&screenshot, &reading).is_ok()),
    ];
    for (stage, description, work) in stages {
        let mut runs = [(); RUNS].map(|()| timed(work));
        runs.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (is_read, median) = runs[RUNS / 2];
        let mark = if is_read { String::new() } else { output.language.refused() };
        output.result(&json!({"stage": stage, "median_ms": rounded(median, 2), "ok": is_read}), || {
            format!("{median:7.2} ms  {description}{mark}")
        })?;
    }
    Ok(())
}
