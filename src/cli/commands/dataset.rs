//! `tilepilot dataset`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::cli::options::one_of;
use crate::cli::output::{Output, Status};
use crate::games::sliding::dataset::{self, Layer};
use crate::grid::{Direction, Grid};
use crate::messages::help as words;
use crate::store;

pub(crate) const EXAMPLES: [&str; 2] =
    ["dataset --grid 3x3 --format csv --output 3x3.csv", "dataset --grid 4x4 --depth 20 --counts"];

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Text,
    Csv,
    JsonLines,
}

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(long, value_name = "ROWSxCOLS", default_value = "3x3", help = words::DATASET_GRID)]
    grid: Grid,
    #[arg(long, value_name = "N", help = words::DATASET_DEPTH)]
    depth: Option<usize>,
    #[arg(long, help = words::DATASET_COUNTS)]
    counts: bool,
    #[arg(long, conflicts_with = "json", value_parser = one_of([("text", Format::Text), ("csv", Format::Csv), ("jsonl", Format::JsonLines)]),
        help = words::DATASET_FORMAT)]
    format: Option<Format>,
    #[arg(long, short, value_name = "FILE", help = words::DATASET_OUTPUT)]
    output: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    crate::cli::interrupt::exit_on_ctrl_c();
    store::check_outputs(arguments.output.clone(), [])?;
    let mut layers = dataset::layers(arguments.grid, arguments.depth)?;
    let by_ending =
        match arguments.output.as_ref().and_then(|path| path.extension()).map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "csv" => Format::Csv,
            Some(ending) if ending == "jsonl" => Format::JsonLines,
            _ => Format::Text,
        };
    let format = if output.json { Format::JsonLines } else { arguments.format.unwrap_or(by_ending) };
    let mut write = |out: &mut dyn Write| {
        match (format, arguments.counts) {
            (Format::Csv, true) => writeln!(out, "depth,count")?,
            (Format::Csv, false) => writeln!(
                out,
                "depth,{}action",
                (0..arguments.grid.cell_count()).map(|cell| format!("cell{cell},")).collect::<String>()
            )?,
            _ => {}
        }
        layers.try_for_each(|layer| {
            if arguments.counts { write_count(out, &layer, format) } else { write_positions(out, &layer, format) }
        })?;
        out.flush()
    };
    match &arguments.output {
        Some(path) => store::write_atomically(path, write)?,
        None => write(&mut BufWriter::with_capacity(1 << 16, io::stdout().lock()))?,
    }
    Ok(Status::Done)
}

fn write_count(out: &mut dyn Write, layer: &Layer, format: Format) -> io::Result<()> {
    let (depth, count) = (layer.depth(), layer.positions().len());
    match format {
        Format::Text => writeln!(out, "{depth} {count}")?,
        Format::Csv => writeln!(out, "{depth},{count}")?,
        Format::JsonLines => writeln!(out, "{}", json!({"depth": depth, "count": count}))?,
    }
    out.flush()
}

fn write_positions(out: &mut dyn Write, layer: &Layer, format: Format) -> io::Result<()> {
    let depth = layer.depth();
    for (mut board, direction) in layer.positions() {
        let count = board.cells().len() as u32;
        board.cells_mut().iter_mut().filter(|tile| **tile == 0).for_each(|blank| *blank = count);
        // The blank goes against the tile.
        let action = match direction {
            Direction::Up => 0,
            Direction::Down => 1,
            Direction::Right => 2,
            Direction::Left => 3,
        };
        match format {
            Format::Text => {
                writeln!(out, "deep:{depth}")?;
                board.rows().try_for_each(|row| {
                    row.iter().try_for_each(|tile| write!(out, "{tile} ")).and_then(|()| writeln!(out))
                })?;
                writeln!(out, "action:{action}")?;
            }
            Format::Csv => {
                write!(out, "{depth},")?;
                board.cells().iter().try_for_each(|tile| write!(out, "{tile},"))?;
                writeln!(out, "{action}")?;
            }
            Format::JsonLines => writeln!(out, "{}", json!({"depth": depth, "cells": board, "action": action}))?,
        }
    }
    Ok(())
}
