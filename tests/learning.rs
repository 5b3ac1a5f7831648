//! Games with no numbers, played through real pixels by the real agent.
#![allow(clippy::unwrap_used)]

use image::{Rgb, RgbImage};
use tilepilot::agent::{Agent, Outcome, Report, Settings};
use tilepilot::device::{Device, DeviceError, Foreground, Frame, Gesture, Request, SimulatedPhone};
use tilepilot::games::TileStyle;
use tilepilot::games::twenty48::Rule;
use tilepilot::vision::Reader;
use tilepilot::{Clock, Screenshot};

/// The colour of a tile at a place on it, which runs from 0 to 1 each way.
type Paint = fn(u32, f32, f32) -> [u8; 3];

/// The simulated phone with other faces on its tiles.
struct Disguised(SimulatedPhone, Paint);

impl Device for Disguised {
    fn capture(&mut self, request: &Request<'_>) -> Result<Frame, DeviceError> {
        let plain = self.0.screenshot()?;
        let (width, height) = plain.size();
        let mut image = RgbImage::from_raw(width, height, plain.rgb().to_vec()).unwrap();
        let (bounds, cols) = (self.0.bounds(), self.0.board().grid().cols() as u32);
        let pitch = (bounds.right - bounds.left) as u32 / cols;
        let gap = pitch / 24;
        let side = pitch - 2 * gap;
        for (&tile, cell) in self.0.board().cells().iter().zip(0..).filter(|(tile, _)| **tile != 0) {
            let (left, top) =
                (bounds.left as u32 + cell % cols * pitch + gap, bounds.top as u32 + cell / cols * pitch + gap);
            for (x, y) in (0..side * side).map(|index| (index % side, index / side)) {
                image[(left + x, top + y)] = Rgb(self.1(tile, x as f32 / side as f32, y as f32 / side as f32));
            }
        }
        let screenshot = Screenshot::from_rgb(width, height, image.into_raw()).unwrap();
        Ok(Frame::new(screenshot, request.clock.now(), Foreground::Unknown))
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        self.0.send(gestures)
    }
}

fn piece(tile: u32, x: f32, y: f32) -> [u8; 3] {
    let (x, y) = (((tile - 1) % 3) as f32 + x, ((tile - 1) / 3) as f32 + y);
    [5.0 * (x - 1.1).hypot(y - 1.7), 3.0 * x + (2.0 * y).sin(), 1.3 * x * y + 1.5 * y]
        .map(|phase| (130.0 + 100.0 * phase.sin()) as u8)
}

/// A flower whose colour and petals tell nothing of its rank.
fn symbol(tile: u32, x: f32, y: f32) -> [u8; 3] {
    let kind = tile * 7 % 23;
    let reach = 0.3 + 0.1 * ((y - 0.5).atan2(x - 0.5) * (3 + kind % 5) as f32).sin();
    if (x - 0.5).hypot(y - 0.5) < reach {
        [kind * 53 % 200, kind * 101 % 200, kind * 37 % 200].map(|level| level as u8)
    } else {
        [250; 3]
    }
}

fn play(device: &mut dyn Device, change: impl FnOnce(&mut Settings)) -> Report {
    let mut settings = Settings::default();
    change(&mut settings);
    Agent::new(device, &Reader::new().unwrap()).with_settings(settings).with_clock(Clock::fake()).play().remove(0)
}

fn shuffled() -> SimulatedPhone {
    SimulatedPhone::sliding("4 1 3/7 2 6/0 5 8".parse().unwrap()).unwrap()
}

#[test]
fn a_picture_is_put_together_by_its_seams() {
    let mut phone = Disguised(shuffled(), piece);
    let report = play(&mut phone, |_| {});
    assert_eq!((report.outcome, report.faces, report.moves), (Outcome::Solved, TileStyle::Picture, 6));
    assert_eq!(phone.0.board().to_string(), "1 2 3/4 5 6/7 8 0");
}

#[test]
fn typed_cells_make_any_look_playable() {
    let mut phone = Disguised(shuffled(), symbol);
    let cells = phone.0.board().clone();
    let report = play(&mut phone, |settings| settings.cells = Some(cells));
    assert_eq!((report.outcome, phone.0.board().to_string().as_str()), (Outcome::Solved, "1 2 3/4 5 6/7 8 0"));
}

#[test]
fn the_ranks_of_symbols_are_learned_by_playing() {
    let mut phone = Disguised(SimulatedPhone::twenty48("4x4".parse().unwrap(), 1).unwrap(), symbol);
    let report = play(&mut phone, |settings| settings.max_moves = Some(40));
    assert_eq!(
        (report.outcome, report.faces, report.board.as_ref()),
        (Outcome::MaxMoves, TileStyle::Symbols, Some(phone.0.board()))
    );
}

#[test]
fn the_rule_is_found_from_the_moves() {
    for rule in [Rule::Ones, Rule::Fibonacci, Rule::Threes, Rule::LongThrees] {
        let mut phone = SimulatedPhone::relative(rule, "4x4".parse().unwrap(), 1).unwrap();
        let report = play(&mut phone, |settings| settings.max_moves = Some(20));
        assert_eq!(
            (report.outcome, report.rule, report.board.as_ref()),
            (Outcome::MaxMoves, Some(rule.to_string()), Some(phone.board()))
        );
    }
}

#[test]
fn a_game_whose_tiles_go_against_the_finger_is_followed() {
    struct Reversed(SimulatedPhone);
    impl Device for Reversed {
        fn capture(&mut self, request: &Request<'_>) -> Result<Frame, DeviceError> {
            self.0.capture(request)
        }

        fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
            let reversed = |gesture: &Gesture| match *gesture {
                Gesture::Swipe { from, to, duration } if from.x == to.x => {
                    Gesture::Swipe { from: to, to: from, duration }
                }
                other => other,
            };
            self.0.send(&gestures.iter().map(reversed).collect::<Vec<_>>())
        }
    }
    let report = play(&mut Reversed(SimulatedPhone::twenty48("4x4".parse().unwrap(), 1).unwrap()), |settings| {
        settings.max_moves = Some(30)
    });
    assert!(report.outcome == Outcome::MaxMoves && report.gestures <= 34, "{report:?}");
}

#[test]
fn hurrying_takes_fewer_looks_and_keeps_count() {
    let mut phone = SimulatedPhone::twenty48("4x4".parse().unwrap(), 1).unwrap();
    let mut settings = Settings::default();
    (settings.hurry, settings.until) = (true, Some(128));
    let mut looks = 0;
    let agent_reader = Reader::new().unwrap();
    let agent = Agent::new(&mut phone, &agent_reader).with_settings(settings).with_clock(Clock::fake());
    let report = agent
        .play_with_events(|event| looks += u64::from(matches!(event, tilepilot::agent::Event::Looked(_))))
        .remove(0);
    assert_eq!((report.outcome, report.board.as_ref()), (Outcome::Reached, Some(phone.board())));
    assert!(2 * looks < report.moves, "{looks} looks for {report:?}");
}
