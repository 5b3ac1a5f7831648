//! How a sliding puzzle is to be played.

use super::goal::Goal;
use super::solver::Metric;
use crate::games::Controls;

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// With `None`, the classic goal is assumed.
    pub goal: Option<Goal>,
    pub metric: Metric,
    /// With `None`, they are learned.
    pub controls: Option<Controls>,
}
