//! `tilepilot synth`, for those who train the vision models. It is built only with the `synth` feature.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, Subcommand};
use serde_json::json;

use crate::cli::output::{Output, Status, note};
use crate::screenshot::{self, Screenshot};
use crate::synth::dialog::{Kind, Marks};
use crate::synth::trial::{self, Verdict};
use crate::synth::{Fonts, Kit, samples};
use crate::vision::Reader;

/// How many textures the screens draw from.
const TEXTURES: usize = 200;

/// Draw synthetic screens, to train the vision models or to measure them
#[derive(Args)]
pub(crate) struct Arguments {
    /// A folder of font families, from models/fetch-fonts
    #[arg(long)]
    fonts: PathBuf,
    /// The seed of the first screen; each later one takes the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many screens
    #[arg(long)]
    count: u64,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Write samples for the finder
    Screens { folder: PathBuf },
    /// Write samples for the verifier
    Windows { folder: PathBuf },
    /// Write samples for the classifier and the digit model
    Cells { folder: PathBuf },
    /// Write samples for the label model
    Labels { folder: PathBuf },
    /// Write samples for the model of what lies around a label
    Buttons { folder: PathBuf },
    /// Read the buttons of dialogs, and count those found and those mistaken
    Dialogs {
        /// Save each miss here
        #[arg(long)]
        misses: Option<PathBuf>,
    },
    /// Read screens and count the verdicts
    Score {
        #[arg(value_parser = crate::cli::options::one_of([("games", trial::Kind::Games), ("decoys", trial::Kind::Decoys), ("troubled", trial::Kind::Troubled), ("hindered", trial::Kind::Hindered)]))]
        kind: trial::Kind,
        /// Save each miss here
        #[arg(long)]
        misses: Option<PathBuf>,
    },
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let kit = Kit::new(Fonts::load(&arguments.fonts)?, arguments.seed + 1, TEXTURES);
    let seeds = arguments.seed..arguments.seed + arguments.count;
    match &arguments.task {
        Task::Screens { folder } => samples::write_screens(&kit, seeds, folder)?,
        Task::Windows { folder } => samples::write_windows(&kit, seeds, folder)?,
        Task::Cells { folder } => samples::write_cells(&kit, seeds, folder)?,
        Task::Labels { folder } => samples::write_labels(&kit, seeds, folder)?,
        Task::Buttons { folder } => samples::write_buttons(&kit, seeds, folder)?,
        Task::Dialogs { misses } => {
            let fields = json!(score_dialogs(&kit, seeds, misses.as_deref())?);
            output.result(&fields, || fields.to_string())?;
        }
        Task::Score { kind, misses } => {
            let reader = Reader::new()?;
            let judge = |seed| -> Result<(Verdict, Option<f32>)> {
                let tried = trial::run(&kit, &reader, *kind, seed);
                if tried.verdict == Verdict::Wrong || tried.verdict == Verdict::Refused && *kind == trial::Kind::Games {
                    note(&format!("{seed}: {:?}: {}", tried.verdict, tried.detail));
                    misses.iter().try_for_each(|folder| {
                        screenshot::save_png(&tried.screenshot.0, &folder.join(format!("{seed}.png")))
                    })?;
                }
                Ok((tried.verdict, tried.confidence))
            };
            let verdicts: Vec<_> = seeds.map(judge).collect::<Result<_>>()?;
            let count = |wanted, least: f32, most: f32| {
                verdicts
                    .iter()
                    .filter(|(verdict, sure)| {
                        *verdict == wanted && sure.is_none_or(|sure| (least..most).contains(&sure))
                    })
                    .count()
            };
            let [right, refused, wrong] =
                [Verdict::Right, Verdict::Refused, Verdict::Wrong].map(|verdict| count(verdict, 0.0, 2.0));
            let bands = [(0.0, 0.99), (0.99, 0.999), (0.999, 2.0)].map(|(least, most)| {
                json!({"from": format!("{least}"), "right": count(Verdict::Right, least, most), "wrong": count(Verdict::Wrong, least, most)})
            });
            let fields = json!({"right": right, "refused": refused, "wrong": wrong, "by_confidence": bands});
            output.result(&fields, || fields.to_string())?;
        }
    }
    Ok(Status::Done)
}

fn score_dialogs(kit: &Kit, seeds: Range<u64>, misses: Option<&Path>) -> Result<BTreeMap<Kind, Marks>> {
    let reader = Reader::new()?;
    let mut by_kind = BTreeMap::<Kind, Marks>::new();
    for (seed, dialog) in seeds.filter_map(|seed| Some((seed, kit.dialog(seed)?))) {
        let read = reader.buttons(&Screenshot(dialog.image.clone()))?;
        let marks = by_kind.entry(dialog.kind).or_default();
        let before = *marks;
        dialog.add_marks(&read, marks);
        let is_wrong = marks.wrong > before.wrong;
        if is_wrong || marks.harmless - marks.found > before.harmless - before.found {
            let drawn: Vec<_> = dialog.buttons.iter().map(|drawn| (&drawn.text, drawn.role)).collect();
            let read: Vec<_> = read.iter().map(|button| (&button.label, button.role, button.has_badge)).collect();
            note(&format!(
                "{seed}: {} {:?}: {read:?} | {drawn:?}",
                if is_wrong { "Wrong" } else { "Missed" },
                dialog.kind
            ));
            if let Some(folder) = misses {
                screenshot::save_png(&dialog.image, &folder.join(format!("{seed}.png")))?;
            }
        }
    }
    Ok(by_kind)
}
