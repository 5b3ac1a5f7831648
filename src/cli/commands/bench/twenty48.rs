//! `tilepilot bench 2048`

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use super::timing::timed;
use crate::Stop;
use crate::cli::options::{self, SolverOptions};
use crate::cli::output::{Output, progress_bar, rounded};
use crate::games::twenty48::ntuple::Network;
use crate::games::twenty48::{LARGE_MERGES, Player, Strategy, Tally, gets_through, simulate_by, simulate_in_a_hurry};
use crate::grid::Grid;
use crate::messages::help as words;

/// How many boards `--merges` plays unless `--games` is given.
const BOARDS_PER_MERGE: u64 = 100;
/// Games are counted by the multiple of this that their tiles' total ends nearest to.
const TOTAL_STEP: u64 = 512;

#[derive(Args)]
pub(super) struct Arguments {
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..10_000_000), help = words::BENCH_TWENTY48_GAMES)]
    games: Option<u64>,
    #[arg(long, value_name = "ROWSxCOLS", default_value = "4x4", help = words::BENCH_TWENTY48_GRID)]
    grid: Grid,
    #[arg(long, value_name = "TILE", value_parser = options::tile, help = words::BENCH_TWENTY48_UNTIL)]
    until: Option<u32>,
    #[arg(long, conflicts_with_all = ["grid", "rule"], help = words::BENCH_TWENTY48_HURRY)]
    hurry: bool,
    #[arg(long, conflicts_with_all = ["grid", "rule", "hurry"], help = words::BENCH_TWENTY48_MERGES)]
    merges: bool,
    #[command(flatten)]
    mind: SolverOptions,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let mind = SolverOptions {
        think: arguments.mind.think.or(Some(std::time::Duration::from_millis(1))),
        ..arguments.mind.clone()
    };
    let (weights, first_seed) = (mind.load_weights(output.language)?, mind.seed.unwrap_or(1).wrapping_mul(1 << 32));
    if arguments.merges {
        return merges(arguments, &mind, weights, first_seed, output);
    }
    if arguments.hurry {
        let mut player = mind.chosen_player(weights, &Stop::default());
        return hurried(
            &mut *player,
            first_seed..first_seed.saturating_add(arguments.games.unwrap_or(200)),
            arguments.until.unwrap_or(2048),
            output,
        );
    }
    let until = arguments.until.or((arguments.grid.cell_count() > 16).then_some(16384));
    for strategy in Strategy::ALL.into_iter().filter(|&each| mind.strategy.is_none_or(|chosen| chosen == each)) {
        let count = arguments.games.unwrap_or(if matches!(strategy, Strategy::Expectimax | Strategy::Ntuple) {
            4
        } else {
            1000
        });
        let games = on_each_core(count, strategy.name(), &|game| {
            let seed = first_seed.wrapping_add(game);
            let mut player = mind.player(strategy, seed, weights.clone(), &Stop::default());
            let (tally, time) =
                timed(|| simulate_by(mind.rule.unwrap_or_default(), &mut *player, arguments.grid, seed, until));
            Ok((tally?, time))
        })?;
        print(strategy, &games, output)?;
    }
    Ok(())
}

/// Plays the games numbered up to `count`, with a progress bar. The results are in no order.
fn on_each_core<T: Send>(count: u64, name: &str, play: &(dyn Fn(u64) -> Result<T> + Sync)) -> Result<Vec<T>> {
    let bar = progress_bar(count, name.to_owned());
    let next_game = AtomicU64::new(0);
    let play_some = || -> Result<Vec<T>> {
        let games = std::iter::repeat_with(|| next_game.fetch_add(1, Relaxed)).take_while(|&game| game < count);
        games.map(play).inspect(|_| bar.inc(1)).collect()
    };
    // Each core plays in a pool of its own, so that a game's time is not shared with another game's search.
    let on_one_core =
        |_: rayon::BroadcastContext<'_>| rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(play_some);
    let results: Result<Vec<_>> = rayon::broadcast(on_one_core).into_iter().collect();
    bar.finish_and_clear();
    Ok(results?.into_iter().flatten().collect())
}

fn merges(
    arguments: &Arguments,
    mind: &SolverOptions,
    weights: Option<Arc<Network>>,
    first_seed: u64,
    output: Output,
) -> Result<()> {
    if arguments.until.is_some_and(|tile| !LARGE_MERGES.contains(&tile)) {
        bail!(output.language.unmeasured_merge(LARGE_MERGES.map(|tile| tile.to_string()).join(", ")));
    }
    let boards = arguments.games.unwrap_or(BOARDS_PER_MERGE);
    let strategy = mind.strategy.unwrap_or_default();
    for merge in LARGE_MERGES.into_iter().filter(|&merge| arguments.until.is_none_or(|tile| tile == merge)) {
        let results = on_each_core(boards, &merge.to_string(), &|board| {
            let seed = first_seed.wrapping_add(board);
            Ok(gets_through(&mut *mind.player(strategy, seed, weights.clone(), &Stop::default()), merge, seed)?)
        })?;
        let share = results.into_iter().filter(|&is_through| is_through).count() as f64 / boards as f64;
        let error = (share * (1.0 - share) / boards as f64).sqrt();
        let [percent, error] = [share, error].map(|share| rounded(100.0 * share, 1));
        let fields = json!({"strategy": strategy.name(), "merge": merge, "boards": boards, "got_through": percent, "standard_error": error});
        output.result(&fields, || output.language.merge_benchmark(merge, percent, error, boards))?;
    }
    Ok(())
}

fn hurried(player: &mut dyn Player, seeds: std::ops::Range<u64>, until: u32, output: Output) -> Result<()> {
    let (mut games, mut reached, mut moves, mut looks) = (0, 0, 0, 0);
    for seed in seeds {
        let (tally, its_looks) = simulate_in_a_hurry(player, seed, until)?;
        games += 1;
        reached += u32::from(tally.best_tile >= until);
        moves += tally.moves;
        looks += its_looks;
    }
    let (rate, per_look) =
        (rounded(100.0 * f64::from(reached) / f64::from(games), 1), moves as f64 / looks.max(1) as f64);
    let fields = json!({"games": games, "reached": {until.to_string(): rate}, "moves_per_look": rounded(per_look, 2)});
    Ok(output.result(&fields, || output.language.hurry_benchmark(games, rate, until, per_look))?)
}

fn print(strategy: Strategy, games: &[(Tally, f64)], output: Output) -> std::io::Result<()> {
    let count = games.len() as f64;
    let sum = |measure: &dyn Fn(&Tally) -> f64| games.iter().map(|(tally, _)| measure(tally)).sum::<f64>();
    let mean = sum(&|tally| tally.score as f64) / count;
    let error = (sum(&|tally| (tally.score as f64 - mean).powi(2)) / (count - 1.0).max(1.0) / count).sqrt();
    let per_move = games.iter().map(|(_, time)| time).sum::<f64>() / sum(&|tally| tally.moves as f64).max(1.0);
    let rate = |tile: u32| (tile, rounded(100.0 * sum(&|tally| f64::from(tally.best_tile >= tile)) / count, 1));
    let reached: BTreeMap<u32, f64> =
        games.iter().map(|(tally, _)| tally.best_tile).collect::<BTreeSet<_>>().into_iter().map(rate).collect();
    let mut ended_near: BTreeMap<u64, u64> = BTreeMap::new();
    for (tally, _) in games {
        *ended_near.entry((tally.total + TOTAL_STEP / 2) / TOTAL_STEP * TOTAL_STEP).or_default() += 1;
    }
    let name = strategy.name();
    let fields = json!({"strategy": name, "games": games.len(), "mean_score": mean.round(), "standard_error": error.round(),
        "reached": reached, "ended_near": ended_near, "ms_per_move": rounded(per_move, 4)});
    output.result(&fields, || {
        let rates = reached.iter().map(|(tile, rate)| format!("{tile}: {rate}%")).collect::<Vec<_>>().join(", ");
        output.language.strategy_benchmark(name, count, mean, error, per_move, rates)
    })
}
