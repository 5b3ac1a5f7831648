//! What stands on tiles in place of numbers.

use super::dice::Dice;

#[derive(Clone, Copy)]
pub(super) enum SymbolKind {
    Colours,
    Words { is_chinese: bool },
    Icons,
    Photographs,
}

#[derive(Clone, Copy)]
pub(super) struct Symbols {
    pub kind: SymbolKind,
    seed: u64,
}

impl Symbols {
    pub fn any(dice: &mut Dice) -> Self {
        let words = SymbolKind::Words { is_chinese: dice.chance(0.5) };
        let kinds = [(1, SymbolKind::Colours), (3, words), (3, SymbolKind::Icons), (3, SymbolKind::Photographs)];
        Self { kind: dice.weighted(&kinds), seed: dice.0.u64(..) }
    }

    /// Tiles of one rank look alike, since they are drawn with the same dice.
    pub fn dice_for(self, rank: u32) -> Dice {
        Dice::new(self.seed ^ u64::from(rank))
    }
}
