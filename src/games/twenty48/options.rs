//! How 2048 is to be played.

use super::rule::Rule;
use crate::grid::Board;

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// The tile to stop at.
    pub until: Option<u32>,
    /// With `None`, it is found from the moves.
    pub rule: Option<Rule>,
    /// Whether several swipes may go out between looks.
    pub hurries: bool,
    /// The boards at which earlier runs stopped, each with its score.
    pub stopped_games: Vec<(Board, u64)>,
}
