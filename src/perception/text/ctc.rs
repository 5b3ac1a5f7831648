//! The two sums over a line's steps that a CTC model calls for.

/// The chance of `classes`, summed over all the ways to lay them along the steps.
pub(super) fn likelihood(steps: &[impl AsRef<[f32]>], classes: impl IntoIterator<Item = usize>, blank: usize) -> f32 {
    let mut labels = vec![blank];
    labels.extend(classes.into_iter().flat_map(|class| [class, blank]));
    let mut reached = vec![0.0; labels.len()];
    reached[0] = 1.0;
    for step in steps {
        for place in (0..labels.len()).rev() {
            let skips_blank = place >= 2 && labels[place] != labels[place - 2];
            let sources = place.saturating_sub(1 + usize::from(skips_blank))..=place;
            reached[place] = step.as_ref()[labels[place]] * reached[sources].iter().sum::<f32>();
        }
    }
    reached.iter().rev().take(2).sum()
}

/// The classes that the likeliest of each step spell.
pub(super) fn best_path(steps: &[impl AsRef<[f32]>], blank: usize) -> Vec<usize> {
    let likeliest = |step: &[f32]| (0..step.len()).max_by(|&a, &b| step[a].total_cmp(&step[b]));
    let mut classes: Vec<usize> = steps.iter().filter_map(|step| likeliest(step.as_ref())).collect();
    classes.dedup();
    classes.retain(|&class| class != blank);
    classes
}
