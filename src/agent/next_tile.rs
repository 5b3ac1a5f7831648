//! Tells which tile is dealt next, in a game whose screen turns out to show that.

use image::RgbImage;

use crate::games::Round;
use crate::grid::{Area, Board};
use crate::perception::preview::{PreviewModel, Surroundings};

/// A guess is believed after this many in a row were right.
const MIN_RIGHT_GUESSES: u32 = 5;
/// If none is believed within this many deals, the screen has no preview.
const MAX_TRIAL_DEALS: u32 = 40;

#[derive(Default)]
pub(super) struct NextTile {
    model: PreviewModel,
    /// The last board, and the screen around it if all of that was captured.
    last: Option<(Board, Option<Surroundings>)>,
    deals: u32,
    right_guesses: u32,
    has_preview: bool,
}

impl NextTile {
    pub fn needs_whole_screen(&self) -> bool {
        self.has_preview || (1..MAX_TRIAL_DEALS).contains(&self.deals)
    }

    /// Takes each board that a move is to be chosen for, with its frame and its place there.
    pub fn follow(&mut self, round: &dyn Round, board: &Board, image: &RgbImage, place: Area) -> Option<u32> {
        let surroundings = self.needs_whole_screen().then(|| Surroundings::of(image, place));
        if let Some((before, shown)) = self.last.take()
            && let Some(dealt) = round.dealt_tile(&before, board)
        {
            self.deals = self.deals.saturating_add(1);
            shown.inspect(|shown| self.learn(shown, dealt));
        }
        let guess = surroundings.as_ref().and_then(|surroundings| self.model.guess(surroundings));
        self.last = Some((board.clone(), surroundings));
        guess.filter(|_| self.right_guesses >= MIN_RIGHT_GUESSES)
    }

    fn learn(&mut self, shown: &Surroundings, dealt: u32) {
        let was_right = self.model.guess(shown) == Some(dealt);
        self.right_guesses = if was_right { self.right_guesses + 1 } else { 0 };
        self.has_preview |= self.right_guesses >= MIN_RIGHT_GUESSES;
        self.model.learn(shown, dealt);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Canvas, hex};
    use crate::games::twenty48::{Rule, Twenty48};
    use crate::games::{Game, Setup};

    const PLACE: Area = Area { left: 20.0, top: 300.0, width: 500.0, height: 500.0 };
    const PREVIEW: Area = Area { left: 300.0, top: 200.0, width: 50.0, height: 50.0 };

    /// What it says before each of 60 deals, what is dealt, and whether it still needs the whole screen.
    fn told(draw_preview: impl Fn(&mut Canvas, u32)) -> (Vec<Option<u32>>, Vec<u32>, bool) {
        let mut setup = Setup::default();
        setup.twenty48.rule = Some(Rule::Threes);
        let boards = ["0 0 6 0/0 0 0 0/0 0 0 0/0 0 0 0", "0 6 0 1/0 0 0 0/0 0 0 0/0 0 0 0"];
        let round = Twenty48.begin(&boards[0].parse().unwrap(), &setup);
        let (mut next_tile, mut rng) = (NextTile::default(), fastrand::Rng::with_seed(1));
        let dealt: Vec<u32> = (0..60).map(|_| rng.u32(1..=3)).collect();
        let mut tell = |(moves, &tile): (usize, &u32)| {
            let mut canvas = Canvas::new((540, 1080), hex(0xfaf7f0)).unwrap();
            canvas.write(&(37 * moves).to_string(), Area::new(100.0, 80.0, 340.0, 60.0), hex(0x222222));
            canvas.fill_box(Area::new(0.0, 900.0, 540.0, 180.0), 0.0, hex([0x3050c0, 0xe0c020][moves / 4 % 2]));
            draw_preview(&mut canvas, tile);
            let image = canvas.to_image();
            let said = next_tile.follow(&*round, &boards[0].parse().unwrap(), &image, PLACE);
            let after = boards[1].replacen('1', &tile.to_string(), 1).parse().unwrap();
            next_tile.follow(&*round, &after, &image, PLACE);
            said
        };
        let said = dealt.iter().enumerate().map(&mut tell).collect();
        (said, dealt, next_tile.needs_whole_screen())
    }

    #[test]
    fn a_colour_or_a_number_is_learned_beside_a_score_and_a_changing_advert() {
        let colours = [0x66ccff, 0xff6680, 0xffffff];
        let by_colour = told(|canvas, tile| canvas.fill_box(PREVIEW, 6.0, hex(colours[tile as usize - 1])));
        let by_number = told(|canvas, tile| canvas.write(&tile.to_string(), PREVIEW, hex(0x222222)));
        for (said, dealt, is_watching) in [by_colour, by_number] {
            assert_eq!(said[30..], dealt[30..].iter().copied().map(Some).collect::<Vec<_>>());
            assert!(is_watching);
        }
    }

    #[test]
    fn a_screen_with_no_preview_tells_nothing_and_is_left_alone() {
        let (said, _, is_watching) = told(|_, _| {});
        assert_eq!((said, is_watching), (vec![None; 60], false));
    }
}
