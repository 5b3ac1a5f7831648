//! Touching: sending as many of the planned touches as the rules allow before the board is read in full.

use std::time::Duration;

use super::context::{Context, Rule};
use super::gestures::{self, Unfit};
use super::progress::Progress;
use super::protocol::{Action, Burst, Observation};
use super::turn::{End, Question, Turn};
use crate::agent::event::Event;
use crate::agent::look::{ButtonWatch, Focus, Look, Sight};
use crate::agent::problem::Problem;
use crate::agent::report::Outcome;
use crate::device::Gesture;
use crate::games::{Faces, Touch};
use crate::grid::Board;

/// How many earlier moves may still be gliding in a frame.
const MOVES_IN_FLIGHT: usize = 4;

/// A stream shows a cover at once, so few gestures go out between its frames.
const STREAMED_GROUP: usize = 2;
/// Some games garble a picture whose piece is touched while another glides, and that cannot be undone.
const PIECE_GLIDE: Duration = Duration::from_millis(160);

pub(super) struct Touching {
    touches: Vec<Touch>,
    /// The board before each touch, and after the last.
    boards: Vec<Board>,
    sent: usize,
    /// How many more are on their way.
    sending: usize,
    /// How many go out in one call.
    group: usize,
    /// The least time between calls.
    gap: Duration,
    /// Whether the screen is watched while they go out. Each frame is then from no earlier than the start of its own
    /// half burst and must pass before the next goes, so no more than a burst follows any look.
    is_watched: bool,
    /// The newest frame that allows touches: when it was taken, and the cells that it did not show.
    taken_at: Duration,
    unseen: Vec<usize>,
}

impl Touching {
    pub fn new(context: &Context<'_>, game: &Progress<'_>, mut steps: Vec<(Touch, Board)>) -> Self {
        let pace = &context.pace;
        let is_one_at_a_time = context.settings.delay.is_some() || game.may_be_under_sheet(context, &game.seen);
        let gap = if game.seen.faces == Faces::Picture { pace.gap.max(PIECE_GLIDE) } else { pace.gap };
        let burst = if is_one_at_a_time { 1 } else { pace.burst(gap) };
        let is_watched =
            steps.len() > burst && burst >= 2 && pace.is_trusted() && gap.is_zero() && context.abilities.can_overlap;
        let group = match (is_watched, gap.is_zero()) {
            (true, _) => burst / 2,
            (false, true) => burst,
            (false, false) => 1,
        };
        if !is_watched {
            steps.truncate(burst);
        }
        let (touches, mut boards): (Vec<Touch>, Vec<Board>) = steps.into_iter().unzip();
        boards.insert(0, game.board().clone());
        let unseen = game.seen.unseen.clone();
        Self { touches, boards, sent: 0, sending: 0, group, gap, is_watched, taken_at: game.seen_at, unseen }
    }

    pub fn step(&mut self, context: &mut Context<'_>, game: &mut Progress<'_>, observation: Observation) -> Turn {
        match observation {
            Observation::Sent { began, at, failure } => {
                if failure.is_none() {
                    context.pace.sent(self.sending, at.saturating_sub(began));
                }
                self.count_sent(context, game);
                game.undelivered = failure;
                // After a failure the touches may have landed, so only a look can tell what to do next.
                if game.undelivered.is_some() { self.check() } else { self.send_more(context, game) }
            }
            Observation::Looked(look) => self.watched(context, game, look),
            _ => {
                game.late_frames += 1;
                self.check()
            }
        }
    }

    pub fn send_more(&mut self, context: &Context<'_>, game: &Progress<'_>) -> Turn {
        let (gestures, unfit) = self.next_gestures(context, game);
        match (gestures.len(), unfit) {
            (0, Some(Unfit::Unseen(cell))) if self.sent == 0 => return Turn::Check(Question::Uncovered(cell)),
            (0, _) if self.sent == 0 => return Turn::End(End::seen(Outcome::Stuck).because(Problem::Ignored)),
            (0, _) => return self.check(),
            (count, _) => self.sending = count,
        }
        let end = self.sent + self.sending;
        let is_last = end == self.touches.len();
        Turn::Act(Action::Touch(Burst {
            touches: self.touches[self.sent..end].to_vec(),
            gestures,
            expected: self.boards[end].clone(),
            not_before: context.touched_at + self.gap,
            deadline: context.deadline(self.taken_at),
            watching: (self.is_watched && !is_last).then(|| self.passing(game, end)),
        }))
    }

    /// The next group, up to the first touch that cannot be made.
    fn next_gestures(&self, context: &Context<'_>, game: &Progress<'_>) -> (Vec<Gesture>, Option<Unfit>) {
        let unseen: &[usize] = if context.keeps(Rule::SeenCell) { &self.unseen } else { &[] };
        let group = if self.is_watched && context.is_streaming { self.group.min(STREAMED_GROUP) } else { self.group };
        let mut gestures = Vec::new();
        for &touch in self.touches[self.sent..].iter().take(group) {
            match gestures::gesture(touch, game.seen.lattice, unseen, context.pace.swipe) {
                Ok(gesture) => gestures.push(gesture),
                Err(unfit) => return (gestures, Some(unfit)),
            }
        }
        (gestures, None)
    }

    fn watched(&mut self, context: &mut Context<'_>, game: &mut Progress<'_>, look: Look) -> Turn {
        let has_sent = self.sending > 0;
        self.count_sent(context, game);
        let Sight::InMotion { unseen } = look.sight else { return self.check() };
        self.taken_at = look.taken_at;
        self.unseen = unseen;
        let board = self.boards[self.sent].clone();
        context.events.push(Event::Underway { board, sent: self.sent, of: self.touches.len() });
        // A tile was gliding over the next cell. One more look costs less than letting the board come to rest.
        if has_sent && self.next_gestures(context, game).0.is_empty() {
            return Turn::Act(Action::Look {
                not_before: context.now,
                focus: self.passing(game, self.sent),
                buttons: ButtonWatch::default(),
            });
        }
        self.send_more(context, game)
    }

    fn count_sent(&mut self, context: &mut Context<'_>, game: &mut Progress<'_>) {
        let count = std::mem::take(&mut self.sending);
        if count > 0 {
            self.sent += count;
            context.touched_at = context.now;
            game.gestures += count as u64;
            game.late_frames = 0;
        }
    }

    fn passing(&self, game: &Progress<'_>, end: usize) -> Focus {
        Focus::Passing(game.place(), self.boards[self.sent.saturating_sub(MOVES_IN_FLIGHT)..=end].to_vec())
    }

    fn check(&self) -> Turn {
        Turn::Check(match self.sent {
            0 => Question::Unchanged,
            sent => Question::Landing(self.touches[..sent].to_vec(), self.boards[sent].clone()),
        })
    }
}
