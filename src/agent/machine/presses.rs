//! Which button to press, if any. It must show in the last look, and pressing it has a limit.

use std::time::Duration;

use super::context::{Context, Rule};
use super::protocol::{Action, Press};
use crate::agent::look::Look;
use crate::device::Button;
use crate::perception::{ButtonSight, LabelledButton, Role};

/// A button that this many presses did not work is not where it was said to be.
const MOST_PRESSES: u32 = 3;
const PRESS_INTERVAL: Duration = Duration::from_millis(1500);

/// The presses of one wait.
#[derive(Clone, Default)]
pub(super) struct Presses {
    pub count: u32,
    last_at: Duration,
    /// A label that did not do what it says is never pressed again.
    spent_labels: Vec<String>,
    offered_label: Option<String>,
}

impl Presses {
    /// The press that was last offered has gone out.
    pub fn record(&mut self, at: Duration) {
        self.count += 1;
        self.last_at = at;
        self.spent_labels.extend(self.offered_label.take());
    }

    /// The button that the user named if it shows, or else one of these roles, or else the device's own.
    pub fn next(&mut self, context: &Context<'_>, button: Button, roles: &[Role], look: &Look) -> Option<Action> {
        if self.count > 0 && (self.count >= MOST_PRESSES || context.since(self.last_at) <= self.count * PRESS_INTERVAL)
        {
            return None;
        }
        let deadline = context.deadline(look.taken_at);
        let press = match (context.settings.buttons.get(&button), self.labelled(roles, look)) {
            (Some(&place), _) if is_visible(button, look) || !context.keeps(Rule::VisibleButton) => {
                Press { button, place: Some(place), label: None, deadline }
            }
            (Some(_), _) => return None,
            (None, _) if !context.settings.finds_buttons => return None,
            (None, Some((role, found))) => {
                Press { button: role.into(), place: Some(found.place()), label: Some(found.label.clone()), deadline }
            }
            (None, None) => Press { button, place: None, label: None, deadline },
        };
        self.offered_label.clone_from(&press.label);
        Some(Action::Press(press))
    }

    fn labelled<'l>(&self, roles: &[Role], look: &'l Look) -> Option<(Role, &'l LabelledButton)> {
        let new_ones = look.labels.iter().filter(|button| button.is_new).count();
        let may_press = |role: Role, button: &LabelledButton| match role {
            // Beside another button, "OK" agrees to something.
            Role::Dismiss => button.is_new && new_ones == 1,
            Role::Continue => button.is_new,
            // A dialog takes the touches that would go to the page behind it.
            Role::Start | Role::Restart => button.is_new || new_ones == 0,
        };
        let unspent = || look.labels.iter().filter(|button| !self.spent_labels.contains(&button.label));
        roles.iter().find_map(|&role| {
            Some((role, unspent().find(|button| button.role == Some(role) && may_press(role, button))?))
        })
    }
}

fn is_visible(button: Button, look: &Look) -> bool {
    match look.button {
        ButtonSight::New => true,
        // A continue button belongs to a dialog, so it was not there during the game.
        ButtonSight::AsBefore => matches!(button, Button::Restart | Button::Start),
        ButtonSight::Absent => false,
    }
}
