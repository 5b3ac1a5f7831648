//! `tilepilot read`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use image::{ImageFormat, RgbImage};
use serde_json::{Value, json};

use super::options::{BoardOptions, Vision};
use super::output::{Output, Status, printable, rounded};
use super::view;
use crate::language::tr;
use crate::screenshot::{self, MAX_FILE_BYTES, Screenshot};
use crate::store::{self, FileError};
use crate::vision::Reading;
use crate::vision::pictures::{self, Stages};

pub(super) const EXAMPLES: [&str; 3] = ["read shot.png", "read shot.png --overlay seen.png", "read a.png b.jpg --json"];

pub(super) fn about() -> String {
    tr!("Print the board in each screenshot", "打印每张截图里的棋盘")
}

#[derive(Args)]
pub(super) struct Arguments {
    #[arg(required = true, value_name = "IMAGE", help = tr!("PNG, JPEG, WebP, BMP, GIF or raw screencap; - is stdin", "PNG、JPEG、WebP、BMP、GIF 或 screencap 原始文件；- 表示标准输入"))]
    images: Vec<PathBuf>,
    #[arg(long, value_name = "FILE", help = tr!(
        "Save a picture of the grid and each cell's reading; numbered for several images", "保存标有网格和每格读数的图片；多张时会编号"))]
    overlay: Option<PathBuf>,
    #[arg(long, value_name = "DIR", help = tr!("Save a picture of each stage here", "把每个阶段的图片保存到这里"))]
    debug: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let (vision, mut status) = (arguments.board.load()?, Status::Done);
    for (index, path) in arguments.images.iter().enumerate() {
        let number = (arguments.images.len() > 1).then_some(index + 1);
        match read(arguments, &vision, path, number) {
            Ok(reading) => output.result(&fields(path, &reading), || describe(path, &reading))?,
            Err(error) => status = status.max(output.fail(&error, refusal_fields(path))),
        }
    }
    Ok(status)
}

pub(super) fn open(path: &Path) -> Result<Screenshot, FileError> {
    if path != Path::new("-") {
        return Screenshot::open(path);
    }
    let bytes =
        store::read_limited(std::io::stdin(), MAX_FILE_BYTES).map_err(|error| FileError::reading(path, &error))?;
    Screenshot::decode(bytes).map_err(|error| FileError::new(path, error))
}

fn read(arguments: &Arguments, vision: &Vision, path: &Path, number: Option<usize>) -> Result<Reading> {
    let screenshot = open(path)?;
    let (hints, mut stages) = (vision.hints_for(&screenshot)?, Stages::default());
    let result = match &arguments.debug {
        Some(_) => vision.reader.read_in_stages(&screenshot, hints, &mut stages),
        None => vision.reader.read(&screenshot, hints),
    };
    if let Some(folder) = &arguments.debug {
        stages.0.push(("overlay", pictures::overlay(&screenshot, &result)));
        let folder = number.map_or(folder.clone(), |number| folder.join(number.to_string()));
        for ((name, picture), place) in stages.0.iter().zip(1..) {
            screenshot::save_png(picture, &folder.join(format!("{place:02}-{name}.png")))?;
        }
    }
    if let Some(overlay) = &arguments.overlay {
        let stem = overlay.file_stem().unwrap_or_default().to_string_lossy();
        let ending = overlay.extension().unwrap_or("png".as_ref()).to_string_lossy();
        let overlay =
            number.map_or(overlay.clone(), |number| overlay.with_file_name(format!("{stem}-{number}.{ending}")));
        save_overlay(&pictures::overlay(&screenshot, &result), &overlay, &arguments.images)?;
    }
    Ok(result?)
}

pub(super) fn save_overlay(picture: &RgbImage, path: &Path, inputs: &[PathBuf]) -> Result<()> {
    if path
        .canonicalize()
        .is_ok_and(|target| inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == target)))
    {
        bail!(tr!(
            "the overlay would replace the screenshot: give it another name",
            "叠加图会覆盖原截图：请换一个名字"
        ));
    }
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(
        &mut bytes,
        ImageFormat::from_path(path).ok().filter(ImageFormat::writing_enabled).unwrap_or(ImageFormat::Png),
    )?;
    Ok(store::write_atomically(path, |file| file.write_all(bytes.get_ref()))?)
}

pub(super) fn fields(path: &Path, reading: &Reading) -> Value {
    let grid = reading.board().grid();
    json!({
        "file": path.to_string_lossy(), "game": reading.game(), "rows": grid.rows(), "cols": grid.cols(),
        "bounds": reading.bounds(), "cells": reading.board(), "confidence": rounded(reading.confidence(), 3),
    })
}

pub(super) fn refusal_fields(path: &Path) -> Value {
    json!({"file": path.to_string_lossy(), "game": null})
}

pub(super) fn describe(path: &Path, reading: &Reading) -> String {
    let (board, game) = (reading.board(), reading.game());
    tr!(
        "{}: {}, at {}, confidence {:.2}\n{}",
        "{}：{}，位于 {}，置信度 {:.2}\n{}",
        printable(&path.to_string_lossy()),
        view::title(board, game),
        reading.bounds(),
        reading.confidence(),
        view::board_text(board, game)
    )
}
