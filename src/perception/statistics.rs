//! Figures that sum up many samples.

/// Above this chance a thing is likelier than not.
pub(crate) const EVEN: f32 = 0.5;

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

pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub(crate) fn log_sum_exp(logits: impl Iterator<Item = f32> + Clone) -> f32 {
    let highest = logits.clone().fold(f32::MIN, f32::max);
    highest + logits.map(|logit| (logit - highest).exp()).sum::<f32>().ln()
}

/// Chances that add up to 1, in proportion to the exponentials.
pub(crate) fn softmax(logits: &[f32]) -> Vec<f32> {
    let total = log_sum_exp(logits.iter().copied());
    logits.iter().map(|logit| (logit - total).exp()).collect()
}

pub(crate) fn ln_factorial(count: usize) -> f32 {
    (2..=count).map(|factor| (factor as f32).ln()).sum()
}
