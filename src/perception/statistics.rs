//! Figures that sum up many samples.

/// 0 for no values.
pub(super) fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    if values.is_empty() {
        return 0.0;
    }
    let rank = ((values.len() - 1) as f32 * share).round() as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

/// 0 for no values.
pub(crate) fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    quantile(values.into_iter().collect(), 0.5)
}
