//! Touching: sending as many of the planned touches as the rules allow before the board is read in full.

use std::time::Duration;

use super::context::Context;
use super::game_state::GameState;
use super::gestures::{self, Unfit};
use super::pace::MAX_BURST;
use super::protocol::{Action, Burst, Observation};
use super::transition::{CheckReason, End, Transition};
use crate::agent::event::Event;
use crate::agent::look::{BoardView, Look, ReadRequest};
use crate::agent::problem::Problem;
use crate::agent::report::Outcome;
use crate::device::Gesture;
use crate::games::{TileStyle, Touch};
use crate::grid::Board;

/// How many of the last moves may still be gliding in a frame, even if they were seen to begin.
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
    /// How many of those a frame has shown to have landed.
    landed: usize,
    /// How many more are on their way.
    sending: usize,
    /// How many go out in one call.
    group: usize,
    /// The least time between calls.
    gap: Duration,
    /// Whether the screen is watched while they go out. Each move that shows then lets another gesture go, so no more
    /// than a burst is ever unconfirmed.
    is_watched: bool,
    /// When the newest frame that allows touches was taken.
    taken_at: Duration,
    /// The cells that it did not show.
    obscured: Vec<usize>,
    /// Whether the last frame did not pass.
    has_missed_frame: bool,
}

impl Touching {
    pub fn enter(context: &Context<'_>, game: &GameState, steps: Vec<(Touch, Board)>) -> (Self, Transition) {
        let mut touching = Self::new(context, game, steps);
        // The touch that may end a game goes alone, once no earlier one can still arrive. Then an ending is never
        // missed, and no touch lands on what follows it.
        while touching.touches.len() > 1 && touching.may_end(game) {
            touching.touches.pop();
            touching.boards.pop();
        }
        let transition = match !game.overdue.is_empty() && touching.may_end(game) {
            true => Transition::Check(CheckReason::Overdue),
            false => touching.send_more(context, game),
        };
        (touching, transition)
    }

    fn new(context: &Context<'_>, game: &GameState, mut steps: Vec<(Touch, Board)>) -> Self {
        let pace = &context.pace;
        let is_one_at_a_time = context.settings.delay.is_some();
        let gap = if game.seen.faces == TileStyle::Picture { pace.gap.max(PIECE_GLIDE) } else { pace.gap };
        let burst = if is_one_at_a_time { 1 } else { pace.burst(gap) };
        let is_watched =
            steps.len() > burst && burst >= 2 && pace.is_trusted() && gap.is_zero() && context.capabilities.can_overlap;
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
        let obscured = game.seen.obscured.clone();
        Self {
            touches,
            boards,
            sent: 0,
            landed: 0,
            sending: 0,
            group,
            gap,
            is_watched,
            taken_at: game.seen_at,
            obscured,
            has_missed_frame: false,
        }
    }

    pub fn step(&mut self, context: &mut Context<'_>, game: &mut GameState, observation: Observation) -> Transition {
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
                game.was_held_back = self.sent > 0;
                self.check()
            }
        }
    }

    /// Whether the touches that will not have been seen to land can end the game.
    fn may_end(&self, game: &GameState) -> bool {
        let (first, end) = (self.touches.len().saturating_sub(MAX_BURST), self.touches.len());
        game.may_end(&self.boards[first], &self.touches[first..], &self.boards[end])
    }

    fn send_more(&mut self, context: &Context<'_>, game: &GameState) -> Transition {
        let (gestures, unfit) = self.next_gestures(context, game);
        match (gestures.len(), unfit) {
            (0, Some(Unfit::Obscured(cell))) if self.sent == 0 => {
                return Transition::Check(CheckReason::Uncovered(cell));
            }
            (0, _) if self.sent == 0 => return Transition::End(End::seen(Outcome::Stuck).because(Problem::Ignored)),
            (0, _) => return self.check(),
            (count, _) => self.sending = count,
        }
        let end = self.sent + self.sending;
        let is_last = end == self.touches.len();
        Transition::Act(Action::Touch(Burst {
            touches: self.touches[self.sent..end].to_vec(),
            gestures,
            expected: self.boards[end].clone(),
            not_before: context.touched_at + self.gap,
            deadline: context.deadline(self.taken_at),
            watching: (self.is_watched && !is_last).then(|| self.passing(game, end)),
        }))
    }

    /// The next group, up to the first touch that cannot be made.
    fn next_gestures(&self, context: &Context<'_>, game: &GameState) -> (Vec<Gesture>, Option<Unfit>) {
        let group = if self.is_watched && context.is_streaming { self.group.min(STREAMED_GROUP) } else { self.group };
        let group = group.min((self.landed + MAX_BURST).saturating_sub(self.sent));
        let mut gestures = Vec::new();
        for &touch in self.touches[self.sent..].iter().take(group) {
            match gestures::gesture(touch, game.seen.lattice, &self.obscured, context.pace.swipe) {
                Ok(gesture) => gestures.push(gesture),
                Err(unfit) => return (gestures, Some(unfit)),
            }
        }
        (gestures, None)
    }

    fn watched(&mut self, context: &mut Context<'_>, game: &mut GameState, look: Look) -> Transition {
        let (first, sent_before) = (self.first_in_view(), self.sent);
        self.count_sent(context, game);
        let BoardView::InMotion { obscured, passed } = look.sight else {
            // Two gliding tiles can spell a stranger. That frame allows no touch, but the next comes at once.
            let may_look_again = look.is_streamed && !std::mem::replace(&mut self.has_missed_frame, true);
            return if may_look_again { self.look_again(context, game) } else { self.check() };
        };
        self.has_missed_frame = false;
        // A capture begins with its own gestures, so it has the earlier ones behind it. A stream may be further back.
        self.landed = if look.is_streamed { self.landed.max(first + passed).min(self.sent) } else { sent_before };
        self.taken_at = look.taken_at;
        self.obscured = obscured;
        let board = self.boards[self.sent].clone();
        context.events.push(Event::Underway { board, sent: self.sent, of: self.touches.len() });
        // A tile is gliding over the next cell, or the frames are behind. Another costs less than a full check.
        let may_look_again = match look.is_streamed {
            true => context.since(context.touched_at) < context.pace.lateness(),
            false => self.sent > sent_before,
        };
        if may_look_again && self.next_gestures(context, game).0.is_empty() {
            return self.look_again(context, game);
        }
        self.send_more(context, game)
    }

    fn look_again(&self, context: &Context<'_>, game: &GameState) -> Transition {
        let focus = self.passing(game, self.sent);
        Transition::Act(Action::Look { not_before: context.now, focus, reads_buttons: false })
    }

    fn count_sent(&mut self, context: &mut Context<'_>, game: &mut GameState) {
        let count = std::mem::take(&mut self.sending);
        if count > 0 {
            self.sent += count;
            context.touched_at = context.now;
            game.gestures += count as u64;
            game.late_frames = 0;
        }
    }

    /// The earliest of the boards that the next frame may show part of.
    fn first_in_view(&self) -> usize {
        self.landed.min(self.sent.saturating_sub(MOVES_IN_FLIGHT))
    }

    fn passing(&self, game: &GameState, end: usize) -> ReadRequest {
        ReadRequest::Moving(game.place(), self.boards[self.first_in_view()..=end].to_vec())
    }

    fn check(&self) -> Transition {
        Transition::Check(match self.sent {
            0 => CheckReason::Unchanged,
            sent => CheckReason::Touched(self.touches[..sent].to_vec(), self.boards[sent].clone()),
        })
    }
}
