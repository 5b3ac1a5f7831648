//! `tilepilot replay`

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use serde_json::json;

use super::options::{BoardOptions, MindOptions, Vision};
use super::output::{Output, Status, note, printable};
use super::solve::Adviser;
use super::{read, view};
use crate::journal::replay::Replayed;
use crate::journal::{self, Log, folder};
use crate::language::tr;
use crate::store::FileError;

pub(super) const EXAMPLES: [&str; 3] =
    ["replay last", "replay last --html run.html --gif run.gif", "replay screenshots/"];
const IMAGE_ENDINGS: [&str; 7] = ["png", "jpg", "jpeg", "webp", "bmp", "gif", "raw"];

pub(super) fn about() -> String {
    tr!("Read a logged run again, or plain screenshots, with no phone", "不用手机，重新识别一次记录或一批截图")
}

#[derive(Args)]
pub(super) struct Arguments {
    #[arg(required = true, value_name = "PATH", help = tr!(
        "A run's folder, `last` for the newest, screenshots, or a folder of either", "记录的文件夹、表示最新一次的 `last`、截图，或装着它们的文件夹"))]
    paths: Vec<PathBuf>,
    #[arg(long, value_name = "FILE", help = tr!("Write a page for stepping through the run", "生成可逐步查看的网页"))]
    html: Option<PathBuf>,
    #[arg(long, requires = "html", help = tr!("Show all that was logged of each frame, not only the board", "显示每帧记录下的全部画面，而不只是棋盘"))]
    whole_frames: bool,
    #[arg(long, value_name = "FILE", help = tr!("Write an animation of the board", "生成棋盘的动画"))]
    gif: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    mind: MindOptions,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let (vision, mut adviser) = (arguments.board.load()?, Adviser::new(&arguments.mind)?);
    let (mut status, mut items) = (Status::Done, Vec::new());
    for path in &arguments.paths {
        match expand(path) {
            Ok(found) => items.extend(found),
            Err(error) => status = output.fail(&error, read::refusal_fields(path)),
        }
    }
    // A shell expands *.png with 10 ahead of 2.
    items.sort_by(|a, b| folder::natural_order(a, b));
    if (arguments.html.is_some() || arguments.gif.is_some())
        && status == Status::Done
        && !matches!(&items[..], [only] if journal::is_run(only))
    {
        bail!(tr!(
            "--html and --gif take exactly one run: give its folder, or `last`",
            "--html 和 --gif 只能用于一次记录：请给出它的文件夹，或 `last`"
        ));
    }
    for path in &items {
        let result = if journal::is_run(path) {
            replay_run(arguments, &vision, path, output)
        } else {
            advise(&vision, &mut adviser, path, output)
        };
        status = status.max(result.unwrap_or_else(|error| output.fail(&error, read::refusal_fields(path))));
    }
    Ok(status)
}

/// The runs and screenshots that a path stands for.
fn expand(path: &Path) -> Result<Vec<PathBuf>> {
    if path == Path::new("last") && !path.exists() {
        let none =
            || anyhow!(tr!("no run is logged yet: try `tilepilot demo`", "还没有任何记录：可以试试 `tilepilot demo`"));
        return Ok(vec![folder::last().ok_or_else(none)?]);
    }
    if !path.is_dir() {
        let run = path
            .parent()
            .filter(|folder| journal::is_run(folder) && path.extension().is_some_and(|ending| ending == "jsonl"));
        return Ok(vec![run.unwrap_or(path).to_owned()]);
    }
    let mut found = folder::entries(path).map_err(|error| FileError::reading(path, &error))?;
    let is_image = |path: &Path| {
        // macOS leaves a "._" file beside each one that it copies.
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden
            && path
                .extension()
                .is_some_and(|ending| IMAGE_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
    };
    let is_run = journal::is_run(path);
    found.retain(|entry| journal::is_run(entry) || !is_run && is_image(entry));
    found.extend(is_run.then(|| path.to_owned()));
    if found.is_empty() {
        return Err(FileError::new(
            path,
            tr!("there is no run or screenshot in it: check the path", "里面没有记录或截图：请检查路径"),
        )
        .into());
    }
    Ok(found)
}

fn replay_run(arguments: &Arguments, vision: &Vision, folder: &Path, output: Output) -> Result<Status> {
    let log = Log::open(folder)?;
    let wrote = |path: &Path| note(&tr!("wrote {}", "已写入 {}", printable(&path.to_string_lossy())));
    if let Some(path) = &arguments.html {
        journal::page::write(&log, path, arguments.whole_frames).map(|()| wrote(path))?;
    }
    if let Some(path) = &arguments.gif {
        journal::animation::write(&log, path).map(|()| wrote(path))?;
    }
    let Replayed { steps, frames, moves, difference } = journal::replay::replay(&log, &vision.reader)?;
    let mut fields = json!({"run": folder.to_string_lossy(), "same": difference.is_none(), "steps": steps, "frames": frames, "moves": moves});
    if let Some((step, problem)) = &difference {
        (fields["step"], fields["error"]) = (json!(step), json!(problem));
    }
    let (name, moves) = (printable(&folder.to_string_lossy()), view::count_moves(moves as u64));
    output.result(&fields, || match &difference {
        Some((step, problem)) => tr!("{name}: step {step} differs: {problem}", "{name}：第 {step} 步不一致：{problem}"),
        None => tr!(
            "{name}: as logged: {steps} steps, {frames} frames read again, {moves}",
            "{name}：与记录一致：{steps} 个步骤，重读 {frames} 帧，{moves}"
        ),
    })?;
    Ok(if difference.is_some() { Status::No } else { Status::Done })
}

fn advise(vision: &Vision, adviser: &mut Adviser<'_>, path: &Path, output: Output) -> Result<Status> {
    let screenshot = read::open(path)?;
    let reading = vision.reader.read(&screenshot, vision.hints_for(&screenshot)?)?;
    let next = adviser.advise(reading.board(), reading.game()).map(|advice| advice.moves.first().copied());
    let mut fields = read::fields(path, &reading);
    fields["next"] = next.as_ref().ok().copied().flatten().map(|direction| direction.to_string()).into();
    let last_line = match &next {
        Ok(Some(direction)) => tr!("next move: {direction}", "下一步：{direction}"),
        Ok(None) => tr!("already solved", "已经是解开的状态"),
        Err(error) => {
            fields["error"] = error.to_string().into();
            error.to_string()
        }
    };
    output.result(&fields, || format!("{}\n{last_line}", read::describe(path, &reading)))?;
    Ok(next.as_ref().map_or_else(Status::from, |_| Status::Done))
}
