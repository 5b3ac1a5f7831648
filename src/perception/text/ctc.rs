//! Decodes the steps that a CTC model gives for a line.

use std::collections::BTreeMap;

/// The beam search keeps this many spellings.
const BEAM: usize = 12;
/// It drops any that is less likely than this.
const MIN_CHANCE: f32 = 1e-7;

/// The likeliest spellings with their chances, the best first. Class 0 is the blank.
pub(super) fn beam_search(steps: &[Vec<f32>]) -> Vec<(Vec<usize>, f32)> {
    // A spelling has two chances: of the paths that end in a blank, and of those that end in its last class.
    let mut beam = vec![(Vec::new(), [1.0, 0.0])];
    for step in steps {
        let mut next = BTreeMap::<Vec<usize>, [f32; 2]>::new();
        for (spelling, [after_blank, after_class]) in beam {
            let (either, last) = (after_blank + after_class, spelling.last().copied());
            for (class, chance) in step.iter().enumerate().skip(1) {
                let longer = chance * if last == Some(class) { after_blank } else { either };
                if longer > MIN_CHANCE {
                    next.entry([&spelling[..], &[class]].concat()).or_default()[1] += longer;
                }
            }
            let same = next.entry(spelling).or_default();
            same[0] += either * step[0];
            same[1] += last.map_or(0.0, |last| after_class * step[last]);
        }
        beam = next.into_iter().collect();
        beam.sort_by(|(_, a), (_, b)| (b[0] + b[1]).total_cmp(&(a[0] + a[1])));
        beam.truncate(BEAM);
    }
    beam.into_iter().map(|(spelling, [after_blank, after_class])| (spelling, after_blank + after_class)).collect()
}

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
    collapse(likeliest(steps), blank)
}

/// The other spellings that differ from the best path at one step, by a class with at least `min_chance` there.
pub(super) fn near_paths(steps: &[impl AsRef<[f32]>], blank: usize, min_chance: f32) -> Vec<Vec<usize>> {
    let best = likeliest(steps);
    let mut spellings = vec![collapse(best.clone(), blank)];
    for (place, step) in steps.iter().take(best.len()).enumerate() {
        for (class, _) in step.as_ref().iter().enumerate().filter(|&(_, &chance)| chance >= min_chance) {
            let mut path = best.clone();
            path[place] = class;
            let spelling = collapse(path, blank);
            if !spellings.contains(&spelling) {
                spellings.push(spelling);
            }
        }
    }
    spellings.split_off(1)
}

fn likeliest(steps: &[impl AsRef<[f32]>]) -> Vec<usize> {
    let likeliest = |step: &[f32]| (0..step.len()).max_by(|&a, &b| step[a].total_cmp(&step[b]));
    steps.iter().filter_map(|step| likeliest(step.as_ref())).collect()
}

fn collapse(mut path: Vec<usize>, blank: usize) -> Vec<usize> {
    path.dedup();
    path.retain(|&class| class != blank);
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_beam_search_gives_each_spelling_its_whole_chance() {
        let steps = [vec![0.1, 0.9, 0.0], vec![0.3, 0.7, 0.0], vec![0.0, 0.98, 0.02], vec![0.6, 0.0, 0.4]];
        let spellings = beam_search(&steps);
        assert_eq!(spellings[0].0, [1]);
        for (spelling, chance) in spellings {
            assert!((chance - likelihood(&steps, spelling, 0)).abs() < 1e-6);
        }
    }

    #[test]
    fn a_doubtful_step_gives_another_spelling() {
        let steps = [[0.0, 1.0, 0.0], [0.3, 0.7, 0.0], [0.0, 0.98, 0.02], [0.6, 0.0, 0.4]];
        assert_eq!(best_path(&steps, 0), [1]);
        assert_eq!(near_paths(&steps, 0, 0.05), [vec![1, 1], vec![1, 2]]);
    }
}
