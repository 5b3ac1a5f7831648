//! `tilepilot bench vision`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::timing::timed;
use crate::Screenshot;
use crate::cli::output::{Output, rounded};
use crate::device::SimulatedPhone;
use crate::games::sliding::Goal;
use crate::grid::{Area, Grid};
use crate::messages::help as words;
use crate::perception::patch::Patch;
use crate::vision::{Hints, Reader};

/// Each step is timed this many times.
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
            &SimulatedPhone::shuffled(Grid::FOUR, &Goal::Classic, 1)?.screenshot()?,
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
    let picture = picture_puzzle();
    let pieces = reader.read(&picture, Hints::default());
    let stages: [(&str, String, &dyn Fn() -> bool); 7] = [
        ("load", output.language.stage_load(), &|| Reader::new().is_ok()),
        ("find", output.language.stage_find(), &|| afresh(&|| reader.read(&screenshot, Hints::default()).is_ok())),
        ("find_4x", output.language.stage_find_large(), &|| {
            afresh(&|| reader.read(&doubled, Hints::default()).is_ok())
        }),
        ("new_tiles", output.language.stage_new_tiles(), &|| {
            afresh(&|| reader.read_again(&screenshot, &reading).is_ok())
        }),
        ("seen_tiles", output.language.stage_seen_tiles(), &|| reader.read_again(&screenshot, &reading).is_ok()),
        ("find_picture", output.language.stage_find_picture(), &|| {
            afresh(&|| reader.read(&picture, Hints::default()).is_ok())
        }),
        ("known_picture", output.language.stage_known_picture(), &|| {
            pieces.as_ref().is_ok_and(|pieces| reader.read_again(&picture, pieces).is_ok())
        }),
    ];
    let is_wanted = |stage: &str| arguments.image.is_none() || !stage.ends_with("picture");
    for (stage, description, work) in stages.into_iter().filter(|(stage, ..)| is_wanted(stage)) {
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

/// A 4x4 of rings and waves, with no preview.
fn picture_puzzle() -> Screenshot {
    const ORDER: [u32; 16] = [5, 1, 2, 3, 9, 6, 12, 0, 13, 10, 8, 4, 14, 7, 11, 15];
    const CORNER: (u32, u32) = (60, 700);
    const PITCH: u32 = 240;
    const GAP: u32 = 6;
    let pixel = |x: u32, y: u32| {
        let (x, y) =
            (x.checked_sub(CORNER.0).filter(|&x| x < 4 * PITCH)?, y.checked_sub(CORNER.1).filter(|&y| y < 4 * PITCH)?);
        if x % PITCH < GAP || y % PITCH < GAP {
            return None;
        }
        let place = ORDER[(y / PITCH * 4 + x / PITCH) as usize].checked_sub(1)?;
        let (x, y) = ((place % 4 * PITCH + x % PITCH) as f32, (place / 4 * PITCH + y % PITCH) as f32);
        let waves = [(x - 300.0).hypot(y - 420.0) / 47.0, x / 83.0 + (y / 131.0).sin(), x * y / 52_000.0 + y / 170.0];
        Some(waves.map(|phase| (130.0 + 100.0 * phase.sin()) as u8))
    };
    Screenshot(image::RgbImage::from_fn(1080, 2400, |x, y| pixel(x, y).unwrap_or([245; 3]).into()))
}
