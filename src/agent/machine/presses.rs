//! Which button to press, if any. It must show in the last look, and pressing it has a limit.

use std::time::Duration;

use super::context::Context;
use super::protocol::{Action, Press};
use crate::agent::look::Look;
use crate::games::Controls;
use crate::perception::{LabelledButton, Role};

/// A button that this many presses did not work does not do what it says.
const MAX_PRESSES_OF_ONE: u32 = 3;
/// No way through a game's dialogs takes more presses than this.
const MAX_PRESSES: usize = 8;
/// A press gets this long to show its effect, times the number of presses that its button has had.
const PRESS_INTERVAL: Duration = Duration::from_millis(1500);

/// The presses on the way to one board.
#[derive(Default)]
pub(super) struct Presses {
    made: Vec<Press>,
    /// The press that was last asked for.
    offered: Option<Press>,
    /// No look that was taken before this allows another.
    next_at: Duration,
}

impl Presses {
    /// The press that was last asked for has gone out. One that the device lost uses nothing up.
    pub fn record(&mut self, at: Duration, was_delivered: bool) {
        let Some(press) = self.offered.take() else { return };
        self.next_at = at + PRESS_INTERVAL * (self.count(&press) + 1);
        if was_delivered {
            self.made.push(press);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.made.is_empty()
    }

    /// Whether the last press may not have shown its effect in this look.
    pub fn is_pending(&self, look: &Look) -> bool {
        look.taken_at < self.next_at
    }

    /// Lets each button be pressed again, since the last press did what it says.
    pub fn renew(&mut self) {
        self.made.clear();
    }

    /// A press on the best of these buttons, or else on the one with the first role that the device can find itself.
    /// `roles` are in the order of preference.
    pub fn next<'l>(
        &mut self,
        context: &Context<'_>,
        roles: &[Role],
        look: &'l Look,
        is_allowed: impl Fn(&'l LabelledButton) -> bool,
    ) -> Option<Action> {
        let settings = &context.settings;
        if !settings.may_touch() || self.is_pending(look) || self.made.len() >= MAX_PRESSES {
            return None;
        }
        let may_find = |role: &Role| settings.finds_buttons && !settings.buttons.contains_key(role);
        let press_on = |role: Role, button: Option<&LabelledButton>| Press {
            role,
            place: button.map(LabelledButton::place),
            label: button.map(|button| button.label.clone()).filter(|label| !label.is_empty()),
            is_held: false,
            deadline: context.press_deadline(look.taken_at),
        };
        let mut buttons: Vec<(usize, &LabelledButton)> = (look.labels.iter())
            .filter(|button| button.is_named || button.role.as_ref().is_some_and(may_find))
            .filter(|button| is_allowed(button) && is_in_reach(button))
            .filter_map(|button| Some((roles.iter().position(|&role| button.role == Some(role))?, button)))
            .collect();
        // A dialog takes the touches that would go to the page behind it.
        if buttons.iter().any(|(_, button)| button.is_new) {
            buttons.retain(|(_, button)| button.is_new || button.is_named);
        }
        buttons.sort_by_key(|&(rank, button)| (!button.is_named, rank));
        let on_screen = buttons.into_iter().map(|(rank, button)| press_on(roles[rank], Some(button)));
        let by_device = roles.iter().find(|&&role| role != Role::Next).filter(|role| may_find(role));
        // Each button gets its turn before any is pressed again.
        let press = on_screen.min_by_key(|press| self.count(press)).or(by_device.map(|&role| press_on(role, None)));
        let mut press = press.filter(|press| self.count(press) < MAX_PRESSES_OF_ONE)?;
        // Some games miss a quick tap.
        press.is_held = context.controls == Some(Controls::Hold) || self.count(&press) > 0;
        self.offered = Some(press.clone());
        Some(Action::Press(press))
    }

    fn count(&self, press: &Press) -> u32 {
        self.made.iter().filter(|made| (made.role, &made.label) == (press.role, &press.label)).count() as u32
    }
}

/// Those that close a dialog cannot have been there during the game.
fn is_in_reach(button: &LabelledButton) -> bool {
    button.is_new || !matches!(button.role, Some(Role::Continue | Role::Dismiss))
}
