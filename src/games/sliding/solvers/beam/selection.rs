//! Picks the children that make the next layer.

use super::layer::{BeamCandidate, Children};

/// How far a position competes only with those whose blank is in the same cell, from 0 to 1. Without this the blank
/// never crosses a solved region to fetch a stray tile, and large boards stall.
const ROAMING: f32 = 0.5;
/// It grows while the beam gets no nearer, and is 1 once this share of its patience is spent.
const FULL_ROAMING_AFTER: f32 = 0.125;
/// The cut-off is judged from about this many children.
const SAMPLE: usize = 1024;

pub(super) struct Selection {
    width: usize,
    /// Parts of the hashes of positions that were kept lately.
    seen: Vec<u32>,
}

impl Selection {
    pub fn new(width: usize) -> Self {
        Self { width, seen: vec![0; (width * 8).clamp(1 << 14, 1 << 22).next_power_of_two()] }
    }

    /// Keeps about the `width` cheapest, leaving out those seen lately.
    pub fn pick(&mut self, parts: &[Children], patience_spent: f32, kept: &mut Vec<BeamCandidate>) {
        let roaming = ROAMING + (1.0 - ROAMING) * (patience_spent / FULL_ROAMING_AFTER).min(1.0);
        let floors = floors(parts, roaming);
        let excess = |child: &BeamCandidate| child.position.cost - floors[usize::from(child.position.blank)];
        let limit = self.limit(parts, excess);
        kept.clear();
        for part in parts {
            // Half of the children go each way, so copying all is quicker than a branch.
            let start = kept.len();
            let mut end = start;
            kept.extend_from_slice(&part.candidates);
            for child in &part.candidates {
                kept[end] = *child;
                end += usize::from(excess(child) <= limit);
            }
            let mut new_end = start;
            for place in start..end {
                kept[new_end] = kept[place];
                new_end += usize::from(self.is_new(kept[place].position.hash));
            }
            kept.truncate(new_end);
        }
        // Ties at the limit could make a layer of any size.
        kept.truncate(2 * self.width);
    }

    #[inline]
    fn is_new(&mut self, hash: u64) -> bool {
        let check = (hash >> 32) as u32;
        let slot = hash as usize & (self.seen.len() - 1);
        std::mem::replace(&mut self.seen[slot], check) != check
    }

    fn limit(&self, parts: &[Children], excess: impl Fn(&BeamCandidate) -> i32) -> i32 {
        let count: usize = parts.iter().map(|part| part.candidates.len()).sum();
        if count <= self.width {
            return i32::MAX;
        }
        // An odd stride does not keep meeting the same direction.
        let stride = (count / SAMPLE) | 1;
        let mut sample: Vec<i32> =
            parts.iter().flat_map(|part| part.candidates.iter().step_by(stride)).map(excess).collect();
        let place = sample.len() * self.width / count;
        *sample.select_nth_unstable(place).1
    }
}

/// For each cell of the blank, the cost that its positions are measured from.
fn floors(parts: &[Children], roaming: f32) -> [i32; 256] {
    let mut floors = [i32::MAX; 256];
    for part in parts {
        floors.iter_mut().zip(&part.floors).for_each(|(floor, &other)| *floor = other.min(*floor));
    }
    let least = floors.into_iter().min().unwrap_or(0);
    floors.map(|floor| least.saturating_add((roaming * floor.saturating_sub(least) as f32) as i32))
}
