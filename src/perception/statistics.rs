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

/// The value at 0 and the slope of the line that fits most points. `None` if they all have one first coordinate.
pub(super) fn line_through(points: &[(f32, f32)]) -> Option<(f32, f32)> {
    let pairs = points.iter().flat_map(|a| points.iter().filter(move |b| b.0 > a.0).map(move |b| (a, b)));
    let slopes: Vec<f32> = pairs.map(|(a, b)| (b.1 - a.1) / (b.0 - a.0)).collect();
    let slope = (!slopes.is_empty()).then(|| median(slopes))?;
    Some((median(points.iter().map(|(x, y)| y - slope * x)), slope))
}
