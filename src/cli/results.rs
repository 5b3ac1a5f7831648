//! What is printed when a game ends.

use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::output::{self, Output, Status, note, printable, rounded};
use super::view;
use crate::Stop;
use crate::agent::{Outcome, Report};
use crate::device::DeviceError;
use crate::language::tr;

pub(super) fn print(
    output: Output,
    report: &Report,
    log: Option<&Path>,
    plan: &str,
    serial: Option<&str>,
) -> io::Result<()> {
    let mut fields = json!({
        "outcome": report.outcome, "confirmed": report.confirmed, "game": report.game, "moves": report.moves,
        "gestures": report.gestures, "seconds": rounded(report.time.as_secs_f64(), 2), "cells": report.board,
        "log": log.map(Path::to_string_lossy),
    });
    let best_tile = report.score.and(report.board.as_ref()).map(|board| board.highest());
    let optional = json!({
        "score": report.score, "best_tile": best_tile, "page_score": report.page_score, "controls": report.controls,
        "plan": Some(plan).filter(|plan| !plan.is_empty()), "serial": serial, "error": report.problem,
    });
    for (key, value) in optional.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        fields[key] = Value::clone(value);
    }
    let prefix = serial.map(|serial| printable(serial) + ": ").unwrap_or_default();
    let board = report.board.as_ref().zip(report.game).filter(|_| serial.is_none() && report.moves > 0);
    let board = board.map(|(board, game)| view::board_text(board, game) + "\n").unwrap_or_default();
    let printed = output.result(&fields, || format!("{board}{prefix}{}", describe(report)));
    report.problem.iter().for_each(|problem| output::complain(&format!("{prefix}{problem}")));
    if let Some(log) = log.filter(|_| report.problem.is_some()) {
        let log = printable(&log.to_string_lossy());
        note(&tr!(
            "to see what happened: tilepilot replay \"{log}\" --html run.html",
            "查看经过：tilepilot replay \"{log}\" --html run.html"
        ));
    }
    printed
}

/// A device that failed before any game began still gets its line of results.
pub(super) fn unplayed(output: Output, stop: &Stop, error: anyhow::Error, serial: Option<&str>) -> Result<Status> {
    if !error.is::<DeviceError>() {
        return Err(error);
    }
    let outcome = if stop.is_requested() { Outcome::Interrupted } else { Outcome::DeviceError };
    let mut fields = json!({"outcome": outcome, "confirmed": false, "game": null, "moves": 0, "gestures": 0, "seconds": 0.0, "cells": null, "log": null});
    serial.iter().for_each(|serial| fields["serial"] = json!(serial));
    if outcome == Outcome::Interrupted {
        output.result(&fields, || tr!("interrupted", "已中断"))?;
    } else {
        output.fail(&error, fields);
    }
    Ok(outcome.into())
}

fn describe(report: &Report) -> String {
    let outcome = match report.outcome {
        Outcome::Solved => tr!("solved", "已解开"),
        Outcome::GameOver => tr!("game over", "游戏结束"),
        Outcome::Reached => tr!("reached the tile", "已合出目标数字"),
        Outcome::MaxMoves => tr!("stopped at the move limit", "已到步数上限"),
        Outcome::DryRun => return tr!("dry run: nothing was touched", "试运行：没有任何触摸"),
        Outcome::NoBoard => tr!("no board", "没有棋盘"),
        Outcome::Unsolvable => tr!("unsolvable", "无解"),
        Outcome::Stuck => tr!("stuck", "卡住了"),
        Outcome::DeviceError => tr!("the device failed", "设备故障"),
        Outcome::Interrupted => tr!("interrupted", "已中断"),
    };
    let is_hidden = !report.confirmed && report.outcome.is_finished();
    let outcome = if is_hidden {
        tr!("probably {outcome} (a dialog hid the last move)", "可能{outcome}（对话框挡住了最后一步）")
    } else {
        outcome
    };
    let score = report.score.zip(report.board.as_ref());
    let score = score
        .map(|(score, board)| tr!(", score {score}, best tile {}", "，得分 {score}，最大数字 {}", board.highest()))
        .unwrap_or_default();
    tr!(
        "{outcome}: {} in {:.1} s{score}",
        "{outcome}：{}，用时 {:.1} 秒{score}",
        view::count_moves(report.moves),
        report.time.as_secs_f32()
    )
}

pub(super) fn summary(reports: &[Report]) -> String {
    let (games, finished) = (reports.len(), reports.iter().filter(|report| report.outcome.is_finished()).count());
    let (moves, time) = (
        reports.iter().map(|report| report.moves).sum::<u64>(),
        reports.iter().map(|report| report.time).sum::<Duration>(),
    );
    let scores: Vec<u64> = reports.iter().filter_map(|report| report.score).collect();
    let scores = scores.iter().max().map(|best| {
        tr!(
            "; mean score {}, best {best}",
            "；平均得分 {}，最高 {best}",
            scores.iter().sum::<u64>() / scores.len() as u64
        )
    });
    tr!(
        "{finished} of {games} games finished: {moves} moves in {:.1} s{}",
        "{games} 局中完成 {finished} 局：共 {moves} 步，{:.1} 秒{}",
        time.as_secs_f32(),
        scores.unwrap_or_default()
    )
}
