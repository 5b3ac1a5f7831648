//! Gestures as WebDriver actions, by a mouse or by a finger.

use std::time::Duration;

use serde_json::{Value, json};

use crate::device::Gesture;
use crate::grid::{Direction, Point};

/// Some pages listen only for a mouse, and some only for touch. So each gesture that comes to nothing is made the other
/// way next time, until one has made a move.
#[derive(Default)]
pub(super) struct Pointer {
    /// Where the mouse was last used in vain.
    tried_by_mouse: Vec<Stroke>,
    is_finger: bool,
    is_settled: bool,
}

/// A gesture without its duration, which the agent varies.
type Stroke = (Point, Option<Point>);

impl Pointer {
    /// Chooses for a burst, by its first gesture.
    pub fn choose(&mut self, gestures: &[Gesture]) {
        let stroke = match gestures.first() {
            _ if self.is_settled => return,
            Some(&Gesture::Tap(point)) => (point, None),
            Some(&Gesture::Swipe { from, to, .. }) => (from, Some(to)),
            _ => return,
        };
        self.is_finger = self.tried_by_mouse.contains(&stroke);
        if self.is_finger {
            self.tried_by_mouse.retain(|tried| *tried != stroke);
        } else {
            self.tried_by_mouse.push(stroke);
        }
    }

    pub fn confirm(&mut self, has_landed: bool) {
        self.is_settled |= has_landed;
    }

    /// `ratio` is the screenshot's pixels to a page pixel.
    pub fn actions(&self, gesture: Gesture, ratio: f64) -> Value {
        let go = |point: Point, time: Duration| {
            let [x, y] = [point.x, point.y].map(|place| (f64::from(place) / ratio) as i64);
            json!({"type": "pointerMove", "x": x, "y": y, "duration": time.as_millis() as u64})
        };
        let [down, up] = ["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0}));
        let actions = match gesture {
            Gesture::Tap(point) => json!([go(point, Duration::ZERO), down, up]),
            Gesture::Swipe { from, to, duration } => {
                let halfway = Point { x: from.x.midpoint(to.x), y: from.y.midpoint(to.y) };
                json!([go(from, Duration::ZERO), down, go(halfway, duration / 2), go(to, duration / 2), up])
            }
            Gesture::Key(direction) => return key(direction),
        };
        let kind = if self.is_finger { "touch" } else { "mouse" };
        json!({"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": actions})
    }
}

fn key(direction: Direction) -> Value {
    // WebDriver's codes for the arrow keys.
    let key = match direction {
        Direction::Left => "\u{e012}",
        Direction::Up => "\u{e013}",
        Direction::Right => "\u{e014}",
        Direction::Down => "\u{e015}",
    };
    let strokes = ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
    json!({"type": "key", "id": "keys", "actions": strokes})
}
