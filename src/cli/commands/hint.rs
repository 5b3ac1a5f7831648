//! `tilepilot hint`

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::Screenshot;
use crate::agent::Problem;
use crate::cli::adviser::{Advice, Adviser};
use crate::cli::options::{self, BoardOptions, MindOptions, Vision};
use crate::cli::output::{No, Output, Status, note};
use crate::cli::target::PhoneOptions;
use crate::cli::view::steps;
use crate::device::{Device, DeviceError, Foreground};
use crate::games::sliding::{self, without_reversals};
use crate::games::twenty48::USUAL_THINK;
use crate::grid::{Board, Direction, GameKind};
use crate::messages::Words;
use crate::messages::help as words;
use crate::perception::Role;
use crate::vision::Reading;

pub(crate) const EXAMPLES: [&str; 2] = ["hint", "hint --metric lines"];

/// Short enough that a hint follows its frame within 200 ms.
const SLIDING_THINK: Duration = Duration::from_millis(120);
const LOOK_INTERVAL: Duration = Duration::from_millis(30);
/// A board that is gone for this long is worth a word, and a look for the dialog that ends a game.
const BRIEF: Duration = Duration::from_secs(1);

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = options::seconds, help = words::PATIENCE)]
    patience: Duration,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    mind: MindOptions,
    #[command(flatten)]
    phone: PhoneOptions,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let vision = arguments.board.load(output.language)?;
    let stop = crate::cli::interrupt::stop_on_ctrl_c();
    let [for_sliding, for_2048] = [SLIDING_THINK, USUAL_THINK]
        .map(|think| MindOptions { think: arguments.mind.think.or(Some(think)), ..arguments.mind.clone() });
    let advisers = [Adviser::new(&for_sliding, output.language)?, Adviser::new(&for_2048, output.language)?];
    let mut coach = Coach { vision: &vision, output, advisers, last: None };
    let (mut phone, _) = arguments.phone.open(&stop, output)?;
    let mut seen_at = Instant::now();
    let mut has_spoken = false;
    while !stop.is_requested() {
        match coach.look(&mut phone, seen_at.elapsed() >= BRIEF)? {
            Sight::Board(reading) => {
                (seen_at, has_spoken) = (Instant::now(), false);
                if let Some(status) = coach.advise(*reading)? {
                    return Ok(status);
                }
            }
            Sight::Over => return Ok(Status::Done),
            Sight::Hidden(problem) if seen_at.elapsed() >= arguments.patience.max(BRIEF) => {
                return Err(match problem {
                    Problem::Device(error) => error.into(),
                    problem => No(problem.words(output.language)).into(),
                });
            }
            Sight::Hidden(problem) if seen_at.elapsed() >= BRIEF && !has_spoken => {
                note(&output.language.waiting(crate::cli::output::printable(&problem.words(output.language))));
                has_spoken = true;
            }
            Sight::Hidden(_) => {}
        }
        std::thread::sleep(LOOK_INTERVAL);
    }
    Ok(Status::Interrupted)
}

enum Sight {
    Board(Box<Reading>),
    Hidden(Problem),
    /// The game's own dialog offers a new one.
    Over,
}

struct Coach<'a> {
    vision: &'a Vision,
    output: Output,
    /// For sliding puzzles, and for 2048.
    advisers: [Adviser<'a>; 2],
    /// The last board that got a hint, and that hint.
    last: Option<(Reading, Advice)>,
}

impl Coach<'_> {
    /// `is_lost` says that the board has not been in its place for a while.
    fn look(&self, phone: &mut dyn Device, is_lost: bool) -> Result<Sight> {
        let screenshot = match phone.capture() {
            Err(error @ DeviceError::Passing(_)) => return Ok(Sight::Hidden(Problem::Device(error))),
            captured => captured?,
        };
        match phone.foreground() {
            Foreground::Locked => return Ok(Sight::Hidden(Problem::Locked)),
            _ if screenshot.is_black() => return Ok(Sight::Hidden(Problem::Dark)),
            _ => {}
        }
        let result = match &self.last {
            Some((earlier, _)) => match self.vision.reader.read_again(&screenshot, earlier) {
                Err(_) if is_lost => self.vision.reader.read(&screenshot, self.vision.given),
                result => result,
            },
            None => self.vision.read(&screenshot, self.vision.hints_for(&screenshot)?),
        };
        Ok(match result {
            Ok(reading) => Sight::Board(Box::new(reading)),
            Err(_) if is_lost && self.last.is_some() && self.shows_final_dialog(&screenshot)? => Sight::Over,
            Err(refusal) => Sight::Hidden(Problem::NoBoard(refusal)),
        })
    }

    /// The button must lie on the board, since many games have one beside it all along.
    fn shows_final_dialog(&self, screenshot: &Screenshot) -> Result<bool> {
        let mut buttons = self.vision.reader.buttons(screenshot)?;
        buttons
            .retain(|button| self.last.as_ref().is_some_and(|(reading, _)| reading.bounds().contains(button.place())));
        let offers = |role| buttons.iter().any(|button| button.role == Some(role));
        Ok(offers(Role::Restart) && !offers(Role::Continue))
    }

    /// Shows the hint if the board is new. Gives the exit status once the game has ended.
    fn advise(&mut self, reading: Reading) -> Result<Option<Status>> {
        let (board, game, language) = (reading.board(), reading.game(), self.output.language);
        if self.last.as_ref().is_some_and(|(last, _)| last.board() == board) {
            return Ok(None);
        }
        let advice = match self.advisers[usize::from(game == GameKind::Twenty48)].advise(board, game, reading.blank()) {
            Err(over) if over.is::<No>() => {
                self.output.result(&json!({"game": game, "moves": "", "cells": board}), || over.to_string())?;
                return Ok(Some(Status::Done));
            }
            advice => self.no_longer_than_last(board, advice?),
        };
        let mut fields = advice.fields();
        fields["cells"] = json!(board);
        let picture = steps::board_with_arrow(board, game, &advice).join("\n");
        self.output.result(&fields, || format!("{picture}\n{}\n", steps::next_step(board, &advice, language)))?;
        let is_solved = advice.moves().is_empty();
        self.last = Some((reading, advice));
        Ok(is_solved.then_some(Status::Done))
    }

    /// A quick search may answer differently each time, and could then lead a player round in circles.
    fn no_longer_than_last(&self, board: &Board, fresh: Advice) -> Advice {
        let (Some((last, earlier)), Advice::Solution { moves, metric, .. }) = (&self.last, &fresh) else {
            return fresh;
        };
        let mut along = last.board().clone();
        let arrives = |way: &Direction| sliding::slide(&mut along, *way) && along == *board;
        let ahead = earlier.moves().iter().position(arrives).map(|made| earlier.moves()[made + 1..].to_vec());
        let undoes = |way: &Direction| {
            let mut back = board.clone();
            sliding::slide(&mut back, *way) && back == *last.board()
        };
        let by_undoing = Direction::ALL
            .into_iter()
            .find(undoes)
            .map(|way| without_reversals([way].iter().chain(earlier.moves()).copied()));
        match ahead.or(by_undoing) {
            Some(kept) if metric.count(&kept) < metric.count(moves) => {
                Advice::Solution { moves: kept, is_optimal: false, metric: *metric }
            }
            _ => fresh,
        }
    }
}
