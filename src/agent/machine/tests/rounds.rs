//! Which buttons are pressed, and how one game leads to the next.

use std::time::Duration;

use super::script::*;
use crate::agent::{NamedButton, Settings};
use crate::games::Controls;
use crate::perception::Role;

fn two_games() -> Settings {
    Settings { games: 2, ..usual() }
}

fn won() -> Screen {
    dialog().offering("share", None).offering("play again", Some(Role::Restart))
}

fn alert() -> Screen {
    dialog().offering("ok", Some(Role::Dismiss))
}

fn beside(screen: Screen, role: Role) -> Screen {
    screen.with(button("shuffle", Some(role), false))
}

/// A game that is won, these screens, and a second game.
fn between(screens: &[Screen]) -> Vec<Screen> {
    [&after_a_win(screens)[..], &[board("1 2 3/4 5 0/7 8 6").times(2), board(SOLVED)]].concat()
}

fn after_a_win(screens: &[Screen]) -> Vec<Screen> {
    [&[board(ONE_TO_GO), board(SOLVED)], screens].concat()
}

#[test]
fn harmless_buttons_lead_to_the_next_game_in_as_many_steps_as_it_takes() {
    let page = beside(board(SOLVED), Role::Start);
    check(
        &two_games(),
        [
            ("no button is needed", &between(&[]), "tap 8, Solved, tap 8, Solved"),
            ("play again", &between(&[won()]), "tap 8, Solved, press Restart, tap 8, Solved"),
            (
                "the next level comes first",
                &between(&[won().offering("next", Some(Role::Next))]),
                "tap 8, Solved, press Next, tap 8, Solved",
            ),
            (
                "an alert, then a shuffle",
                &between(&[alert(), page.clone().times(7)]),
                "tap 8, Solved, press Dismiss, press Start, tap 8, Solved",
            ),
            (
                "the page's button waits for a dialog",
                &between(&[page.times(3), won()]),
                "tap 8, Solved, press Restart, tap 8, Solved",
            ),
            (
                "a lost press",
                &between(&[won().losing_presses(), won().times(7)]),
                "tap 8, Solved, press Restart, press Restart, tap 8, Solved",
            ),
            (
                "a game that misses a quick one",
                &between(&[won().times(8)]),
                "tap 8, Solved, press Restart, hold Restart, tap 8, Solved",
            ),
            ("an advert", &after_a_win(&[advert()]), "tap 8, Solved, Stuck NoNewGame"),
            ("an old frame", &after_a_win(&[won().then_asleep(5), dialog()]), "tap 8, Solved, Stuck NoNewGame"),
        ],
    );
    let two_buttons = board(SOLVED).offering("reset", Some(Role::Restart)).offering("shuffle", Some(Role::Start));
    let in_turn = "tap 8, Solved, press Restart, press Start, tap 8, Solved";
    check(&two_games(), [("the first does nothing", &between(&[two_buttons.times(9)]), in_turn)]);
    let patient = Settings { patience: Some(Duration::from_secs(30)), ..two_games() };
    let deaf = "tap 8, Solved, press Restart, hold Restart, hold Restart, Stuck NoNewGame";
    check(&patient, [("a button that does nothing", &after_a_win(&[won()]), deaf)]);
    let held = Settings { controls: Some(Controls::Hold), ..two_games() };
    check(
        &held,
        [("a phone that needs a held press", &between(&[won()]), "hold 8, Solved, hold Restart, hold 8, Solved")],
    );
}

#[test]
fn only_named_buttons_are_pressed_if_the_user_says_so_or_the_game_is_alive() {
    let buttons = [(Role::Restart, NamedButton::At(PLACE.middle()))].into();
    let named = Settings { buttons, finds_buttons: false, ..two_games() };
    check(
        &named,
        [
            ("a label", &after_a_win(&[won()]), "tap 8, Solved, Stuck NoNewGame"),
            (
                "the named one",
                &between(&[advert().times(9), dialog().named(Role::Restart, true)]),
                "tap 8, Solved, press Restart, tap 8, Solved",
            ),
        ],
    );
    let stopped =
        |screen: Screen| [board(ROOMY), board(ROOMY_SWIPED), screen, board(ROOMY).times(2), board(ROOMY_SWIPED)];
    let alive = board(ROOMY_SWIPED);
    check(
        &Settings { max_moves: Some(1), ..two_games() },
        [(
            "a label",
            &stopped(alive.clone().offering("new game", Some(Role::Restart))),
            "swipe D, MaxMoves, Stuck NoNewGame",
        )],
    );
    check(
        &Settings { max_moves: Some(1), ..named },
        [(
            "the named one",
            &stopped(alive.named(Role::Restart, false)),
            "swipe D, MaxMoves, press Restart, swipe D, MaxMoves",
        )],
    );
}

#[test]
fn a_game_is_dealt_only_if_that_was_asked_for() {
    let waiting = beside(board(SOLVED), Role::Start);
    let unsolvable = beside(board("2 1 3/4 5 6/7 0 8"), Role::Restart);
    let dealt = |screen: Screen| [screen.times(2), board(ONE_TO_GO).times(2), board(SOLVED)];
    check(
        &usual(),
        [
            ("undealt", std::slice::from_ref(&waiting), "NotStarted NotStarted"),
            ("unsolvable", std::slice::from_ref(&unsolvable), "Unsolvable Game"),
            (
                "an alert in mid-game",
                &[board(TWO_TO_GO), alert().times(6), board(ONE_TO_GO), board(SOLVED)],
                "tap 7, press Dismiss, tap 8, Solved",
            ),
        ],
    );
    check(
        &Settings { start: true, ..usual() },
        [
            ("undealt", &dealt(waiting), "press Start, tap 8, Solved"),
            ("unsolvable", &dealt(unsolvable), "press Restart, tap 8, Solved"),
            ("unsolvable, with no button", &[board("2 1 3/4 5 6/7 0 8")], "Unsolvable Game"),
            ("dealt", &[beside(board(ONE_TO_GO), Role::Start), board(SOLVED)], "tap 8, Solved"),
        ],
    );
}

#[test]
fn a_run_ends_at_its_tile_or_its_time() {
    let reached = [board(ABOUT_TO_WIN), board("2048 4 8/2 8 16/2 4 8")];
    check(&Settings { games: 3, until: Some(2048), ..usual() }, [("the first try", &reached, "swipe U, Reached")]);
    let timed = Settings { games: 0, time_limit: Some(Duration::from_secs(3)), ..usual() };
    check(
        &timed,
        [
            ("in a game", &[board(ROOMY), board(ROOMY_SWIPED).then_asleep(4)], "swipe D, TimeUp"),
            ("between games", &after_a_win(&[advert()]), "tap 8, Solved"),
        ],
    );
}

#[test]
fn a_game_that_is_under_way_sits_out_a_long_advert() {
    let screens = [board("1 2 3/0 5 6/4 7 8"), board(ONE_TO_GO), advert().times(500), board(SOLVED)];
    check(&Settings { patience: None, ..usual() }, [("four minutes", &screens, "tap 6, tap 7, tap 8, Solved")]);
    check(&usual(), [("with --patience", &screens, "tap 6, tap 7, tap 8, Unconfirmed LastMoveHidden")]);
}
