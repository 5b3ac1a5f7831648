//! `tilepilot solve`

use std::io::{self, BufRead, Read};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::Stop;
use crate::cli::options::{self, MindOptions};
use crate::cli::output::{No, Output, Status};
use crate::cli::view::{self, Panel};
use crate::games;
use crate::games::sliding::{self, AutoSolver, Goal, Metric, Puzzle};
use crate::games::twenty48::{Player, Rule, relatives};
use crate::grid::notation;
use crate::grid::text::{self, MAX_TEXT_BYTES};
use crate::grid::{Board, Direction, GameKind, Grid};
use crate::messages::Language;
use crate::messages::help as words;
use crate::store;

pub(crate) const EXAMPLES: [&str; 3] =
    ["solve \"8 6 7/2 5 4/3 0 1\" --show", "solve \"2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 8\"", "solve --json -"];
const SHOW_INTERVAL: Duration = Duration::from_millis(300);

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(required = true, help = words::SOLVE_BOARD)]
    board: Vec<String>,
    #[arg(long, value_parser = options::game(), help = words::SOLVE_GAME)]
    game: Option<GameKind>,
    #[arg(long, value_name = "ROWSxCOLS", help = words::SOLVE_GRID)]
    grid: Option<Grid>,
    #[arg(long, conflicts_with = "json", help = words::SOLVE_SHOW)]
    show: bool,
    #[command(flatten)]
    mind: MindOptions,
}

/// Answers boards of either game.
pub(super) struct Adviser<'a> {
    options: &'a MindOptions,
    language: Language,
    solver: AutoSolver,
    player: Box<dyn Player + Send>,
}

pub(super) struct Advice {
    pub moves: Vec<Direction>,
    /// `None` for 2048.
    pub is_optimal: Option<bool>,
}

impl<'a> Adviser<'a> {
    pub fn new(options: &'a MindOptions, language: Language) -> Result<Self> {
        let stop = Stop::default();
        Ok(Self {
            options,
            language,
            solver: options.solver(&stop, language),
            player: options.chosen_player(options.load_weights(language)?, &stop),
        })
    }

    /// The rule that was named, or else the commonest that has the board's tiles.
    fn rule(&self, board: &Board) -> Result<Rule> {
        let rule = self.options.rule.or(Rule::fitting(board).next()).unwrap_or_default();
        rule.check(board)?;
        Ok(rule)
    }

    /// `blank` is the blank's place in a finished picture.
    pub fn advise(&mut self, board: &Board, game: GameKind, blank: Option<usize>) -> Result<Advice> {
        if game == GameKind::Twenty48 {
            let rule = self.rule(board)?;
            let chosen = relatives::choose(rule, board, |position| self.player.choose(&position));
            return Ok(Advice {
                moves: vec![chosen.ok_or_else(|| No(self.language.no_move_left()))?],
                is_optimal: None,
            });
        }
        let picture = blank.map(|blank| Goal::Given(Goal::with_blank_at(board.grid(), blank)));
        let puzzle = Puzzle::new(board.clone(), &picture.or(self.options.goal.clone()).unwrap_or_default())?;
        let solution =
            options::solve(&mut self.solver, &puzzle, self.options.metric.unwrap_or_default(), self.language)?;
        Ok(Advice { moves: solution.moves, is_optimal: Some(solution.optimal) })
    }
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let mut adviser = Adviser::new(&arguments.mind, output.language)?;
    if arguments.board != ["-"] {
        return answer(arguments, &mut adviser, &arguments.board.join(" "), output).map(|()| Status::Done);
    }
    let (mut status, mut input, mut line) = (Status::Done, lines_as_utf8()?, Vec::new());
    while input.by_ref().take(MAX_TEXT_BYTES as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        if line.len() > MAX_TEXT_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let text = String::from_utf8_lossy(&line);
        if !text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').is_empty() {
            match answer(arguments, &mut adviser, &text, output) {
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(error) => status = status.max(output.fail(&error, json!({}))),
                Ok(()) => {}
            }
        }
        line.clear();
    }
    Ok(status)
}

/// UTF-16 comes from a saved file, so it can be read whole. Anything else is answered line by line.
fn lines_as_utf8() -> io::Result<Box<dyn BufRead>> {
    let mut input = io::stdin().lock();
    if text::utf16_order(input.fill_buf()?).is_none() {
        return Ok(Box::new(input));
    }
    Ok(Box::new(io::Cursor::new(text::decode(&store::read_limited(input, 200 << 20)?))))
}

fn likely_game(board: &Board) -> GameKind {
    let games = games::built_in(games::Options::default());
    games::likeliest(&games, board).map_or(GameKind::Other, |game| GameKind::of(game.name()))
}

fn answer(arguments: &Arguments, adviser: &mut Adviser<'_>, text: &str, output: Output) -> Result<()> {
    let board = notation::board(text, arguments.grid)?;
    let game =
        arguments.game.or(arguments.mind.rule.map(|_| GameKind::Twenty48)).unwrap_or_else(|| likely_game(&board));
    let Advice { moves, is_optimal } = adviser.advise(&board, game, None)?;
    let rule = (game == GameKind::Twenty48).then(|| adviser.rule(&board)).transpose()?;
    if arguments.show {
        show(board, game, rule, &moves, output)?;
    }
    let (spelled, lines) = (Direction::spell(&moves), Metric::Lines.count(&moves));
    let mut fields = json!({"game": game, "moves": spelled});
    if let Some(rule) = rule {
        fields["rule"] = json!(rule);
    }
    let Some(is_optimal) = is_optimal else { return Ok(output.result(&fields, || spelled)?) };
    fields["optimal"] = is_optimal.into();
    let by_lines = arguments.mind.metric == Some(Metric::Lines);
    if by_lines {
        fields["lines"] = lines.into();
    }
    Ok(output.result(&fields, || {
        let count = if by_lines {
            output.language.count_slides(lines)
        } else {
            output.language.count_moves(moves.len() as u64)
        };
        match (moves.is_empty(), is_optimal) {
            (true, _) => output.language.already_solved(),
            (_, true) => output.language.shortest_solution(spelled, count),
            (_, false) => output.language.solution(spelled, count),
        }
    })?)
}

/// Animates the moves on a terminal, and anywhere else prints the board after each.
fn show(mut board: Board, game: GameKind, rule: Option<Rule>, moves: &[Direction], output: Output) -> Result<()> {
    let mut panel = (Panel::is_possible() && io::IsTerminal::is_terminal(&io::stdout())).then(Panel::default);
    for step in 0..=moves.len() {
        let mut caption = format!("{step}/{}", moves.len());
        if let Some(direction) = step.checked_sub(1).map(|last| moves[last]) {
            caption += &format!(" {direction}");
            if game == GameKind::Sliding {
                sliding::slide(&mut board, direction);
            } else if let Some((after, _)) = rule.and_then(|rule| rule.slide(&board, direction)) {
                board = after;
            }
        }
        let lines = [vec![caption], view::board_lines(&board, game)].concat();
        match &mut panel {
            Some(panel) => {
                panel.draw(&lines);
                std::thread::sleep(SHOW_INTERVAL.min(100 * SHOW_INTERVAL / (moves.len() as u32 + 1)));
            }
            None => output.result(&json!({}), || lines.join("\n") + "\n")?,
        }
    }
    Ok(())
}
